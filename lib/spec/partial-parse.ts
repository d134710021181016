/**
 * Lets one run report both kinds of error in a file: fields that do not fit the schema, and broken rules between fields.
 * The rules need a file that fits, so the bad fields are cut out. A rule might then complain only because of a cut, so
 * its error is kept only where no cut can have caused it. An error that is held back shows on the next run.
 */
import { isMap } from '../base/json';
import { nearest } from '../base/nearest';
import { formatPath, type Path, type Problem } from '../base/problem';
import { parse } from './parse';
import { clusterFile, type ClusterFile } from './schema';
import { RECOMMENDED_VERSION } from './version';

/** A valid placeholder for a bad name or version, which cannot be cut out, so that the other fields can still be checked. */
const PLACEHOLDERS: Readonly<Record<string, string>> = {
  'metadata.name': 'name',
  'spec.cluster.version': RECOMMENDED_VERSION,
};

const inSpec = (...fields: string[]): Path[] => fields.map((field) => ['spec', field]);
const inCluster = (...fields: string[]): Path[] => fields.map((field) => ['spec', 'cluster', field]);

/**
 * Sets of fields that rules compare with each other. Cutting a field causes no error in another set. A field that is in
 * none, such as the platform or a misspelt one, may bear on any rule. test/unit/partial-parse.test.ts checks this table.
 */
const TOPICS: readonly (readonly Path[])[] = [
  [['metadata']],
  [...inSpec('nodes', 'suspended'), ...inCluster('settings', 'zoneAwareness')],
  [
    ...inSpec('ports', 'networkPolicy'),
    ...inCluster('exposure', 'allowedCIDRs', 'externalDNS', 'gateway', 'traefik', 'service', 'ssl'),
  ],
  [...inSpec('users', 'roles', 'grandCentral', 'backups'), ...inCluster('jwt', 'restoreSnapshot', 'version')],
  inSpec('extraObjects', 'patches'),
  inSpec('sidecar', 'monitoring', 'tasks', 'secrets'),
];

/** Within a topic, the entries of these lists stand alone, apart from the fields that a rule compares across entries. */
const LISTS: readonly { readonly path: Path; readonly apartFrom: readonly string[] }[] = [
  { path: ['spec', 'nodes', 'data'], apartFrom: ['name', 'replicas', 'zone'] },
  { path: ['spec', 'users'], apartFrom: [] },
];

const isUnder = (path: Path, top: Path): boolean => top.every((key, i) => path[i] === key);
const topicOf = (path: Path): unknown => TOPICS.find((fields) => fields.some((field) => isUnder(path, field)));

function inSeparateEntries(cut: Path, path: Path): boolean {
  const list = LISTS.find((each) => isUnder(cut, each.path) && isUnder(path, each.path));
  if (!list) return false;
  const [entry, field] = cut.slice(list.path.length);
  const other = path[list.path.length];
  if (other === undefined || other === entry || typeof field !== 'string') return false;
  // A misspelt field may have been meant as one of those that count.
  return nearest(field, list.apartFrom) === undefined;
}

/** Whether an error at `path` would be there even if the field at `cut` had been written correctly. */
function isIndependent(cut: Path, path: Path): boolean {
  const [cutTopic, topic] = [topicOf(cut), topicOf(path)];
  return cutTopic !== undefined && topic !== undefined && (cutTopic !== topic || inSeparateEntries(cut, path));
}

function replaced(value: unknown, [key, ...rest]: Path, placeholder: unknown): unknown {
  if (key === undefined) return placeholder;
  if (Array.isArray(value))
    return rest.length > 0 ? value.map((item, i) => (i === key ? replaced(item, rest, placeholder) : item)) : undefined;
  if (!isMap(value)) return value;
  const { [key]: old, ...others } = value;
  // A field that is required and missing takes the map around it along.
  if (old === undefined && rest.length === 0 && placeholder === undefined) return undefined;
  const item = replaced(old, rest, placeholder);
  return item === undefined ? others : { ...others, [key]: item };
}

/** The file without its mistakes, if enough of it is left, and which errors of the rules to believe. */
export function parsePartially(
  input: unknown,
  mistakes: readonly Problem[],
): { file?: ClusterFile; isCertain: (problem: Problem) => boolean } {
  const cuts: Path[] = [];
  const isCertain = ({ path }: Problem): boolean => cuts.every((cut) => isIndependent(cut, path));
  let [rest, found] = [input, mistakes];
  // A cut may leave a required field missing one level up. A file with very many mistakes has enough said about it.
  for (let round = 0; round < 6 && found.length < 100; round++) {
    for (const { path } of found) {
      rest = replaced(rest, path, PLACEHOLDERS[formatPath(path)]);
      cuts.push(path);
    }
    const { value, problems } = parse(clusterFile, rest);
    if (value) return { file: value, isCertain };
    found = problems;
  }
  return { isCertain };
}
