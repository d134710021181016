/** Reads a rendered folder, and the one that it is compared with, for the plan command. */
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { filesUnder, isWithin, mayHoldClusters, realPath } from '../base/files';
import { isOutput } from '../kube/marks';
import type { Files, Sides } from '../plan';
import { InFolder } from '../plan/view';
import { homesAmong, neighboursIn } from './neighbours';
import { withProgress } from './progress';
import { objectsIn, sameText } from './rendered';

/** The manifests under a folder, by their paths within it, and the symbolic links that were met. */
interface Listing {
  readonly names: ReadonlySet<string>;
  readonly links: readonly string[];
}

function listing(folder: string | undefined): Listing {
  const links: string[] = [];
  const files = folder && existsSync(folder) ? filesUnder(folder, { onLink: (link) => links.push(link) }) : [];
  return { names: new Set(files.map((file) => relative(folder!, file))), links };
}

/** A copied folder may have links that no longer lead to what it held. Its clusters would pass as new, or as unchanged. */
function checkLinks(against: string, old: Listing, folder: string, next: Listing): void {
  const [a, b] = [realPath(against), realPath(folder)];
  if (old.links.length + next.links.length === 0 && !isWithin(a, b) && !isWithin(b, a)) return;
  for (const link of old.links.filter(mayHoldClusters)) realPath(link);
  const current = new Set([...next.names].map((name) => realPath(join(folder, name))));
  const shared = [...old.names]
    .map((name) => join(against, name))
    .find((file) => current.has(realPath(file)) && isOutput(readFileSync(file)));
  if (shared) {
    throw new Error(
      `${shared} is also a file of ${folder}, so a change to it would not show. Give --against a copy made with cp -RL.`,
    );
  }
}

/** The files that are the same on both sides, and those of them that render wrote. */
function unchanged(before: string, after: string, names: readonly string[]): Record<'same' | 'renders', Set<string>> {
  const [same, renders] = [new Set<string>(), new Set<string>()];
  for (const name of names) {
    const bytes = readFileSync(join(after, name));
    if (!sameText(readFileSync(join(before, name)), bytes)) continue;
    same.add(name);
    if (isOutput(bytes)) renders.add(name);
  }
  return { same, renders };
}

export interface Folders extends Files {
  /** The names of the environments' folders, with '' for clusters that are in none. */
  readonly environments: ReadonlySet<string>;
  /** Once the files have been read: whether there are files in `after`, and no cluster on either side. */
  readonly isForeign: () => boolean;
}

export function sidesOf(before: string | undefined, after: string, isCopy = false): Folders {
  const listings = [listing(before), listing(after)] as const;
  if (isCopy) checkLinks(before!, listings[0], after, listings[1]);
  const [{ names: oldNames }, { names: newNames }] = listings;
  const names = [...new Set([...oldNames, ...newNames])];
  const shared = names.filter((name) => oldNames.has(name) && newNames.has(name));
  const { same, renders } = unchanged(before!, after, shared);
  const homeOf = homesAmong(names);
  const folderOf = (name: string): string => Object.values(homeOf(name) ?? [dirname(name)]).join('/');
  const environmentOf = (name: string): string => homeOf(name)?.environment ?? '';
  const touched = new Set(names.filter((name) => !same.has(name)).map(folderOf));
  // Only the files of render are known to hold whole clusters in each folder, and so can be passed over unread.
  const passedOver = new Set([...renders].filter((name) => !touched.has(folderOf(name))));
  let count = passedOver.size;

  function* objectsOf(path: string, name: string, known?: Map<string, unknown[]>): Iterable<unknown> {
    const [text, home] = [readFileSync(path, 'utf8'), homeOf(name)];
    for (const object of objectsIn(path, text, known)) {
      count++;
      yield object;
    }
    if (home) yield* neighboursIn(home, name, text);
  }
  function* objects(
    folder: string | undefined,
    files: Iterable<string>,
    known?: Map<string, unknown[]>,
  ): Iterable<unknown> {
    for (const name of files) yield new InFolder(environmentOf(name), objectsOf(join(folder!, name), name, known));
  }
  const sides = (old: Iterable<string>, next: Iterable<string>, known?: Map<string, unknown[]>): Sides => ({
    before: objects(before, old, known),
    after: objects(after, next, known),
  });

  // A cluster's folders in all environments make one part, since it may move between them.
  const byCluster = new Map<string | undefined, Record<'old' | 'next', string[]>>();
  const [old, next] = [oldNames, newNames].map((side) => [...side].filter((name) => !passedOver.has(name)));
  for (const [side, files] of [
    ['old', old!],
    ['next', next!],
  ] as const) {
    for (const name of files) {
      const cluster = homeOf(name)?.cluster;
      if (!byCluster.has(cluster)) byCluster.set(cluster, { old: [], next: [] });
      byCluster.get(cluster)![side].push(name);
    }
  }
  function* parts(): Iterable<Sides> {
    for (const [cluster, files] of withProgress('Reading', byCluster, byCluster.size))
      yield sides(files.old, files.next, cluster ? new Map() : undefined);
  }

  const environments = new Set(names.map(environmentOf));
  return {
    parts: parts(),
    whole: sides(old!, next!),
    unread: objects(after, environments.size > 1 ? passedOver : []),
    environments,
    isForeign: () => count === 0 && (newNames.size > 0 || !existsSync(after)),
  };
}
