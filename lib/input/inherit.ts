/** Applies `extends`: merges a cluster file with its base, but for the fields that are never inherited. */
import { isMap, valueAt } from '../base/json';
import { error, warning, type Path, type Problem } from '../base/problem';
import { ENVIRONMENT_LABEL } from '../spec/environment';
import { isSharedId } from '../spec/schema/migrations';
import type { Entry, Located } from '.';
import { Merge } from './merge';
import { widenings } from './widening';

type Fields = Record<string, unknown>;

/** An entry that holds a cluster file. */
export type ClusterEntry = Entry & { readonly cluster: Fields };

const ACCEPT: Path = ['spec', 'accept'];

/** Each is a decision about one cluster at one time. Inherited, it would be made for every environment. */
const NEVER_INHERITED: readonly Path[] = [
  ACCEPT,
  ['spec', 'drained'],
  ['spec', 'cluster', 'restoreSnapshot'],
  ['spec', 'migrations', 'baseline'],
  ['spec', 'migrations', 'resolve'],
];

function without(map: Fields, [key, ...rest]: Path): Fields {
  const { [key!]: inner, ...others } = map;
  if (rest.length === 0) return others;
  return isMap(inner) ? { ...map, [key!]: without(inner, rest) } : map;
}

/** The exception: the acceptance of an edit to the migrations, which all environments share. It joins the child's own. */
function withSharedIds(content: Fields, ids: readonly unknown[]): Fields {
  const own = valueAt(content, ACCEPT) ?? [];
  if (ids.length === 0 || !isMap(content.spec) || !Array.isArray(own)) return content;
  return { ...content, spec: { ...content.spec, accept: [...own, ...ids.filter((id) => !own.includes(id))] } };
}

/** Another file with this base would have the same default backup path, and a render of one does not see the other. */
function sharedBackups(merge: Merge): Problem[] {
  const isOwn = (...path: Path): boolean =>
    valueAt(merge.content, path) != null && merge.originOf(path).side === 'child';
  const backups = valueAt(merge.content, ['spec', 'backups']);
  const store = Object.keys(isMap(backups) ? backups : {}).find(
    (provider) => provider !== 'volume' && provider !== 'drill',
  );
  if (!store || ['basePath', 'bucket', 'container'].some((key) => isOwn('spec', 'backups', store, key))) return [];
  const isApart = [['name'], ['namespace'], ['environment'], ['labels', ENVIRONMENT_LABEL]].some((path) =>
    isOwn('metadata', ...path),
  );
  const message =
    'brings both the name and the backups, so every file with this base writes to the same folder of the store. Give a new cluster metadata.environment, and one that has snapshots its present basePath.';
  return isApart ? [] : [warning(['extends'], message)];
}

/** `base` has inherited already. The result has no cluster if the two cannot be merged. */
export function inherit(base: ClusterEntry, child: ClusterEntry): Entry {
  const accepted = [valueAt(base.cluster, ACCEPT) ?? []].flat();
  const withheld = NEVER_INHERITED.filter((path) =>
    path === ACCEPT ? !accepted.every(isSharedId) : valueAt(base.cluster, path) != null,
  );
  const needless = NEVER_INHERITED.filter((path) => valueAt(child.cluster, path) === null);
  const merge = new Merge(
    NEVER_INHERITED.reduce(without, base.cluster),
    [['extends'], ...needless].reduce(without, child.cluster),
  );
  const blanks = new Set(merge.removals.map(({ written }) => written).filter((path) => child.isBlank?.(path)));
  const meant = merge.removals.filter(({ written }) => !blanks.has(written));
  const mistakes = [
    ...merge.problems,
    ...[...blanks].map((path) =>
      error(path, "has nothing after it. Write null to remove the base's value, or remove the key to inherit it."),
    ),
    ...widenings(meant, base.cluster, merge.content),
  ];
  const locate = (problem: Problem): Located => {
    const { side, path } = merge.originOf(problem.path);
    return { ...(side === 'base' ? base : child).locate({ ...problem, path }), path: problem.path };
  };
  return {
    cluster: mistakes.length === 0 ? withSharedIds(merge.content, accepted.filter(isSharedId)) : undefined,
    locate,
    problems: [
      // What a base is warned of as a child holds only for a file that is rendered.
      ...base.problems.filter(({ severity, path }) => severity === 'error' || path[0] !== 'extends'),
      ...withheld.map((path) =>
        base.locate(warning(path, 'is never inherited. Move it to the file of the cluster that it is meant for.')),
      ),
      ...child.problems,
      ...[...mistakes, ...sharedBackups(merge)].map(child.locate),
    ],
  };
}
