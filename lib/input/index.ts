/** Finds the clusters in the text of a file. */
import { isMap } from '../base/json';
import { manual } from '../base/manual';
import { error, warning, type Path, type Problem } from '../base/problem';
import { whyNotYaml } from '../base/yaml/mistakes';
import { COLLECTION_AS_KEY, readYaml, Unreadable, type YamlDocument } from '../base/yaml/read';
import { asWritten } from './saved';

export interface Located extends Problem {
  readonly file?: string;
  readonly line: number;
}

/** A document of the file, or an item of a list in it. */
export interface Entry {
  /** The content of a cluster file, unless this is something else or is broken. */
  readonly cluster?: Record<string, unknown>;
  readonly problems: readonly Located[];
  locate(this: void, problem: Problem): Located;
  /** Whether the key at this path has nothing after it. */
  isBlank?(this: void, path: Path): boolean;
}

const SMALL_OPERATOR = /^(k8s\.tlspu\.com|crate-operator\.limbicly\.com)\//;

/** Why an object is not a cluster, if it is not. Nothing but its kind is quoted: it may be a Secret. */
function otherKind(value: unknown): Problem | undefined {
  if (!isMap(value)) return error([], 'this is not a cluster file. It needs the fields metadata and spec.');
  const { apiVersion, kind } = value;
  const group = typeof apiVersion === 'string' ? apiVersion : '';
  if (SMALL_OPERATOR.test(group)) {
    return error(
      ['kind'],
      `this is a resource of the small "kind: Crate" operator (${group.split('/')[0]}), whose fields differ. Write a cluster file from its StatefulSet with the import command: see ${manual('takeover.md')}.`,
    );
  }
  if (typeof kind !== 'string')
    return '$schema' in value ? warning([], 'this is a JSON Schema, not a cluster, and is skipped.') : undefined;
  if (/^crate(db)?$/i.test(kind) || group.startsWith('cloud.crate.io')) return undefined;
  return warning(['kind'], `the ${kind.slice(0, 63)} here is skipped: only a CrateDB is rendered. Apply it yourself.`);
}

function* entries(document: YamlDocument, value: unknown, at: Path, file?: string): Iterable<Entry> {
  const isList = isMap(value) && /^(CrateDB)?List$/.test(String(value.kind));
  const items = isList ? (value.items ?? []) : value;
  const locate = (problem: Problem): Located => ({ ...problem, file, line: document.lineOf([...at, ...problem.path]) });
  const isBlank = (path: Path): boolean => document.isBlank([...at, ...path]);
  const faults = document.faults
    .filter(({ path }) => at.every((key, i) => path[i] === key))
    .map(({ line, path, message }) => ({ ...error(path.slice(at.length), message), file, line }));
  if (at.length === 0 && Array.isArray(items)) {
    const outer = faults.filter(({ path }) => typeof path[isList ? 1 : 0] !== 'number');
    if (outer.length > 0) yield { problems: outer, locate };
    for (const [i, item] of items.entries()) yield* entries(document, item, isList ? ['items', i] : [i], file);
  } else if (value === undefined) {
    yield { problems: faults, locate };
  } else if (value !== null) {
    const other = otherKind(value);
    // A second `kind` is a missing `---`, and may hide a cluster.
    const hiding = faults.filter(({ path }) => path.length <= 1);
    yield other
      ? { problems: [locate(other), ...hiding], locate }
      : { cluster: asWritten(value as Record<string, unknown>), problems: faults, locate, isBlank };
  }
}

function wholeFile(line: number, message: string, file?: string): Entry {
  const locate = (problem: Problem): Located => ({ ...problem, file, line });
  return { problems: [locate(error([], message))], locate };
}

/** `file` is the name that the problems get. */
export function* readEntries(text: string, file?: string): Iterable<Entry> {
  try {
    for (const document of readYaml(text)) {
      const broken =
        document.value === undefined || document.faults.some(({ message }) => message === COLLECTION_AS_KEY);
      const cause = broken ? whyNotYaml(text) : undefined;
      if (cause) return yield wholeFile(cause.line, cause.message, file);
      yield* entries(document, document.value, [], file);
    }
  } catch (cause) {
    if (!(cause instanceof Unreadable)) throw cause;
    yield wholeFile(cause.line, `this ${cause.message}`, file);
  }
}
