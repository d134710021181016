/**
 * A key with nothing after it counts as left out, and a default is often wider than what the author meant. So every
 * such key is reported, but for the few whose absence opens nothing, and it is an error where it drops a guard.
 * The parsed file no longer shows them.
 */
import { isMap } from '../base/json';
import { error, formatPath, warning, type Path, type Problem } from '../base/problem';

/** These pass through as written, and in a patch an empty key deletes a field. */
const OPAQUE = /^(podTemplate|tolerations|settings|extraObjects|patch)$/;

const HARMLESS =
  /^metadata\.(labels|annotations)$|^spec\.(nodes|tasks|monitoring)\.(.*\.)?(labels|annotations|env|javaOptions)$|\.(accept|restart|imagePullSecrets|podTemplate|tolerations|settings|roles|extraObjects|patches)$/;

const RESTORES_ALL = 'unless something else limits the restore, it restores everything';

/** The fields that guard access or data, and what follows from leaving one out. `[]` stands for any index. */
const GUARDS: Readonly<Record<string, string>> = {
  'spec.cluster.exposure': 'the cluster would get a load balancer',
  'spec.cluster.ssl': 'there would be no TLS',
  'spec.cluster.ssl.nodeToNode': 'nodes would join without a certificate',
  'spec.cluster.traefik.terminateTls': 'Traefik would serve no TLS',
  'spec.lifecycle[].dryRun': 'the rule would run for real',
  'spec.lifecycle[].steps[].archive': 'partitions would be dropped without an archive',
  'spec.migrations.target': 'every migration would run',
  'spec.networkPolicy': 'every pod could reach the SQL ports',
};

/** What follows from leaving another field out, where the reader might not expect it. */
const EFFECTS: Readonly<Record<string, string>> = {
  'spec.backups': 'there are no backups',
  'spec.backups.drill': 'there are no drills',
  'spec.backups.drill.tables': 'the drill restores every table',
  'spec.cluster.allowedCIDRs': 'a load balancer admits all private addresses, and Traefik every address',
  'spec.cluster.restoreSnapshot.partitions': RESTORES_ALL,
  'spec.cluster.restoreSnapshot.sections': RESTORES_ALL,
  'spec.cluster.restoreSnapshot.tables': RESTORES_ALL,
};

function* report(path: Path, value: null | readonly []): Iterable<Problem> {
  const field = formatPath(path);
  const effect = EFFECTS[field];
  const unguarded = value === null && GUARDS[field.replaceAll(/\[\d+\]/g, '[]')];
  if (value === null && path.at(-3) === 'grants')
    yield error(
      path,
      `is empty, and a grant with no schema, table or view holds for the whole cluster. Name the ${path.at(-1)}, or remove the key.`,
    );
  else if (value === null && (path[1] === 'networkPolicy' || path[2] === 'callers') && typeof path[3] === 'number')
    yield error(
      path,
      'is empty, so this entry would admit other pods than you meant. Give it a value, or remove the key.',
    );
  else if (unguarded)
    yield error(path, `is empty, so ${unguarded}. Give it a value. If you mean that, remove the key.`);
  else if (effect) yield warning(path, `is empty, so ${effect}. Give it a value, or remove the key.`);
  else if (value === null && !HARMLESS.test(field))
    yield warning(path, 'is empty, so it has its default. Give it a value, or remove the key.');
}

function* walk(value: unknown, path: Path): Iterable<Problem> {
  if (value === null) yield* report(path, value);
  else if (OPAQUE.test(String(path.at(-1)))) return;
  else if (isMap(value)) for (const [key, item] of Object.entries(value)) yield* walk(item, [...path, key]);
  else if (!Array.isArray(value)) return;
  else if (value.length === 0) yield* report(path, []);
  else for (const [i, item] of value.entries()) yield* walk(item, [...path, i]);
}

/** Adds the empty keys of a file that fits the schema to its problems. A warning does not repeat what a rule has said. */
export function withBlanks(input: unknown, problems: readonly Problem[]): Problem[] {
  const isNew = ({ severity, path }: Problem): boolean =>
    severity === 'error' || !problems.some((problem) => formatPath(problem.path) === formatPath(path));
  return [...problems, ...[...walk(input, [])].filter(isNew)];
}
