/** Reads a rendered folder and its baseline into what `plan` takes. Only the clusters whose bytes differ are parsed. */
import { basename, dirname, join, sep } from 'node:path';
import { isOutput, isPart } from '../kube/marks';
import { ACCEPT_FILE, type Files, type Sides } from '../plan';
import { differ } from '../plan/change';
import type { PlanOptions } from '../plan/types';
import { InFolder } from '../plan/view';
import type { Baseline } from './baseline';
import { guardIn, type Trees } from './guard';
import { clusterLocations, neighboursAbove, neighboursIn, neighboursAmong, type ClusterLocation } from './neighbours';
import { withProgress } from './progress';
import { expectRendered, idsIn, objectsIn, withoutConflicts } from './rendered';
import { MANIFESTS } from './split';
import { holds, type Tree } from './tree';

export interface Comparison {
  readonly files: Files;
  readonly options: PlanOptions;
  /** Once the files have been read: whether either side has a cluster. */
  readonly hasClusters: () => boolean;
}

/** The files of each side. */
type Names = Record<'old' | 'next', string[]>;

/** Every source of files gives them in this order, so that a change has the same ids wherever it is read from. */
const sorted = (names: Iterable<string>): string[] =>
  [...names]
    .map((name) => name.replaceAll(sep, '\0'))
    .sort()
    .map((name) => name.replaceAll('\0', sep));

/** The files that are the same on both sides, and those of them that render wrote. */
function unchanged(before: Tree, after: Tree): Record<'same' | 'renders', Set<string>> {
  const [same, renders] = [new Set<string>(), new Set<string>()];
  for (const name of after.names) {
    const bytes = before.names.has(name) && after.read(name);
    if (!bytes || !holds(before, name, bytes)) continue;
    same.add(name);
    if (isOutput(bytes)) renders.add(name);
  }
  return { same, renders };
}

/** The ids in a rendered folder's `.accept`, and those in each environment's, which hold for that one alone. */
const acceptedIn = (tree: Tree, environments: readonly string[]): string[] =>
  environments.flatMap((environment) =>
    idsIn(tree.read(join(environment, ACCEPT_FILE))).map((id) => (environment ? `${environment}/${id}` : id)),
  );

export function comparisonOf(
  { tree: before, isSelf, versionBeforeHold, earlierTasks, wasMerged }: Baseline,
  after: Tree,
  accept: readonly string[],
  deploy: readonly Trees[] = [],
): Comparison {
  const names = [...new Set([...before.names, ...after.names])];
  const { same, renders } = unchanged(before, after);
  const homeOf = clusterLocations(names);
  const folderOf = (name: string): string => Object.values(homeOf(name) ?? [dirname(name)]).join('/');
  const environmentOf = (name: string): string => homeOf(name)?.environment ?? '';
  const environments = [...new Set(['', ...names.map(environmentOf)])];
  const differing = [...before.names].filter((name) => !same.has(name));
  before.prefetch?.([...differing, ...environments.map((environment) => join(environment, ACCEPT_FILE))]);
  const oldBytes = (name: string): Buffer => withoutConflicts((same.has(name) ? after : before).read(name));
  const newBytes = (name: string): Buffer => after.read(name);
  const touched = new Set(names.filter((name) => !same.has(name)).map(folderOf));
  const homesOf = (files: readonly string[]): Map<string, ClusterLocation> =>
    new Map(files.flatMap((name) => (homeOf(name) ? [[folderOf(name), homeOf(name)!] as const] : [])));
  const aboveIn = (tree: Tree, read: (name: string) => Buffer): ReturnType<typeof neighboursAbove> =>
    neighboursAbove(homes.size > 0 ? sorted([...tree.names].filter((name) => !homeOf(name))) : [], read);
  const homes = homesOf(names);
  const above = { old: aboveIn(before, oldBytes), next: aboveIn(after, newBytes) };
  for (const [folder, home] of homes) if (differ(above.old(home), above.next(home))) touched.add(folder);
  // Only the files of render are known to hold whole clusters in each folder, and so can be passed over unread.
  const passedOver = new Set([...renders].filter((name) => !touched.has(folderOf(name))));
  const toRead = (tree: Tree): string[] => sorted([...tree.names].filter((name) => !passedOver.has(name)));
  // A switch of layout that was killed leaves both, of which only the single file is sure to be whole.
  const isSuperseded = (name: string): boolean =>
    basename(name) !== MANIFESTS && before.names.has(join(dirname(name), MANIFESTS)) && isPart(oldBytes(name));
  const [old, next] = [toRead(before).filter((name) => !isSuperseded(name)), toRead(after)];
  let count = passedOver.size;

  function* parsed(name: string, text: string, known?: Map<string, unknown[]>): Iterable<unknown> {
    const home = homeOf(name);
    for (const object of objectsIn(name, text, known)) {
      count++;
      yield object;
    }
    if (home) yield* neighboursIn(home, name, text);
  }
  function* objects(files: Iterable<string>, read: (name: string) => Iterable<unknown>): Iterable<unknown> {
    for (const name of files) yield new InFolder(environmentOf(name), read(name));
  }
  const parsedAll = (files: Iterable<string>, read: (name: string) => Buffer): Iterable<unknown> =>
    objects(files, (name) => parsed(name, read(name).toString()));
  /** One side of one cluster. `known` has the documents of both. */
  function* clusterSide(
    files: readonly string[],
    read: (name: string) => Buffer,
    known: Map<string, unknown[]>,
  ): Iterable<unknown> {
    const texts = new Map(files.map((name) => [name, read(name).toString()]));
    for (const environment of new Set(files.map(environmentOf)))
      expectRendered(
        files.filter((name) => environmentOf(name) === environment).map((name) => texts.get(name)!),
        known,
      );
    yield* objects(files, (name) => parsed(name, texts.get(name)!, known));
  }
  const sides = (files: Names): Sides => ({
    before: parsedAll(files.old, oldBytes),
    after: parsedAll(files.next, newBytes),
  });
  function clusterSides(files: Names): Sides {
    // A cluster that has two sides is read from its text on both, so that they differ only where that does.
    if (files.old.length === 0 && files.next.every((name) => after.objectsOf?.(name)))
      return {
        before: [],
        after: objects(files.next, (name) => neighboursAmong(homeOf(name), after.objectsOf!(name)!)),
      };
    const known = new Map<string, unknown[]>();
    return { before: clusterSide(files.old, oldBytes, known), after: clusterSide(files.next, newBytes, known) };
  }

  /** Both sides get what is above a cluster, so that it does not seem to come or go with the cluster. */
  function withAbove(files: Names, own: Sides): Sides {
    function* side(which: keyof Names, objects: Iterable<unknown>): Iterable<unknown> {
      yield* objects;
      for (const home of homesOf([...files.old, ...files.next]).values())
        yield new InFolder(home.environment, above[which](home));
    }
    return { before: side('old', own.before), after: side('next', own.after) };
  }

  // A cluster's folders in all environments make one part, since it may move between them.
  const byCluster = new Map<string | undefined, Names>();
  for (const [side, files] of [
    ['old', old],
    ['next', next],
  ] as const) {
    for (const name of files) {
      const cluster = homeOf(name)?.cluster;
      if (!byCluster.has(cluster)) byCluster.set(cluster, { old: [], next: [] });
      byCluster.get(cluster)![side].push(name);
    }
  }
  function* parts(): Iterable<Sides> {
    for (const [cluster, files] of withProgress('Reading', byCluster, byCluster.size))
      yield cluster ? withAbove(files, clusterSides(files)) : sides(files);
  }

  const hasSeveral = new Set(names.map(environmentOf)).size > 1;
  return {
    files: {
      parts: parts(),
      whole: withAbove({ old, next }, sides({ old, next })),
      unread: parsedAll(hasSeveral ? passedOver : [], newBytes),
      guard: {
        before: [...guardIn(before, differing), ...deploy.flatMap((each) => guardIn(each.before))],
        after: [
          ...guardIn(
            after,
            next.filter((name) => !same.has(name)),
          ),
          ...deploy.flatMap((each) => guardIn(each.after)),
        ],
      },
    },
    options: {
      versionBeforeHold,
      earlierTasks,
      wasMerged,
      accept: [...accept, ...acceptedIn(after, environments)],
      // A folder that is its own baseline does not show which ids of its `.accept` are new.
      acceptedBefore: isSelf ? [] : acceptedIn(before, environments),
    },
    hasClusters: () => count > 0,
  };
}
