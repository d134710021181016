/** Options and variables that reach the JVM, where they could undo crate.yml or put a secret in Git. */
import { error, shown, type Path, type Problem } from '../../base/problem';
import type { Group } from '../cluster';

/** bin/crate or the JVM itself reads more options from each of these. */
const OPTION_VARIABLES = /^(JAVA_OPTS|JAVA_TOOL_OPTIONS|JDK_JAVA_OPTIONS|_JAVA_OPTIONS)$/;

/** bin/crate collects its flags in these, and does not empty them first. */
const LAUNCHER_VARIABLES = /^(properties|javaProperties)$/;

/** `changeit` is the published password of the JDK's own trust store, and so no secret. */
const SECRET_PROPERTY = /^-D([^=]*(?:password|passwd|secret|secret[._-]?(?:access)?[._-]?key|token))=(?!changeit$)./i;

function* optionRules(path: Path, option: string): Iterable<Problem> {
  const secret = SECRET_PROPERTY.exec(option)?.[1];
  const ownedPath = /^-Des\.(path\.(data|logs|conf|home))=/.exec(option)?.[1];
  if (secret)
    yield error(
      path,
      `sets ${secret}, which would put a secret in Git. Keep the option in a Secret, mount that with podTemplate, and name its file here with -XX:VMOptionsFile=.`,
    );
  if (ownedPath)
    yield error(
      path,
      `would override ${ownedPath}, on which the start and stop of a node depend. Remove it; for existing disks, use adopt.`,
    );
}

export function* jvmRules({ path, javaOptions, env }: Group): Iterable<Problem> {
  for (const [i, option] of javaOptions.entries()) {
    const at = [...path, 'javaOptions', i];
    if (/^-(Xm[sx]|XX:(Max|Initial)HeapSize=)/.test(option))
      yield error(at, `${shown(option)} sets the heap. Use resources.heap.`);
    yield* optionRules(at, option);
  }
  for (const [name, value] of Object.entries(env)) {
    const at = [...path, 'env', name];
    if (LAUNCHER_VARIABLES.test(name))
      yield error(at, "is read by CrateDB's start script, and would override crate.yml. Use settings or javaOptions.");
    if (typeof value !== 'string') continue;
    if (name === 'PATH' && !/(^|:)(\/usr)?\/bin(:|$)/.test(value))
      yield error(at, 'lacks /usr/bin, where the stop hook finds its tools. Add that folder, or remove the variable.');
    if (OPTION_VARIABLES.test(name))
      for (const option of value.replaceAll(/['"]/g, '').split(/\s+/)) yield* optionRules(at, option);
  }
}
