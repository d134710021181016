/** Finds where a commit had the clusters that are now in another folder, so that a rename hides no change to them. */
import { posix, sep } from 'node:path';
import { isManifestName } from '../../base/files';
import { isOutput } from '../../kube/marks';
import { clusterOf, MANAGER } from '../../kube/names';
import type { KubeObject } from '../../kube/object';
import { environmentOf } from '../../spec/environment';
import { documentsOf, objectsIn, withoutConflicts } from '../rendered';
import type { Tree } from '../tree';
import { isPlainFile, isReviewed } from './commit-tree';
import type { Entry, Repository } from './git';

/** All paths here have Git's separator, and the top of the repository is `''`. */
const folderOf = (path: string): string => path.slice(0, Math.max(path.lastIndexOf('/'), 0));
const foldersOf = (names: Iterable<string>): Set<string> =>
  new Set([...names].filter(isManifestName).map((name) => folderOf(name.replaceAll(sep, '/'))));
const isUnder = (folder: string, path: string): boolean => folder === '' || path.startsWith(`${folder}/`);

/** A folder that is gone, and had a cluster's nodes. */
interface Former {
  readonly path: string;
  /** The rendered folder that it was in, as far as its own files tell. */
  readonly top: string;
}

function statefulSetsIn(bytes: Buffer): KubeObject[] {
  try {
    return documentsOf(withoutConflicts(bytes).toString())
      .filter((text) => /kind"?: "?StatefulSet/.test(text))
      .flatMap((text) => [...objectsIn('', text)] as KubeObject[])
      .filter((object) => clusterOf(object) && object.kind === 'StatefulSet');
  } catch {
    // A template that has our labels was never applied as it stands.
    return [];
  }
}

function formerFolders(git: Repository, deleted: readonly Entry[], now: string): Former[] {
  const manifests = deleted.filter(({ path }) => isManifestName(path));
  const found = new Map<string, Former>();
  for (const [i, bytes] of git.contents(manifests).entries()) {
    const path = folderOf(manifests[i]!.path);
    const [nodes] = found.has(path) ? [] : statefulSetsIn(bytes);
    if (!nodes) continue;
    // cdk8s synth puts its files at the top, and render in [<environment>/]<namespace>/<name>/.
    const above = folderOf(folderOf(path));
    const environment = environmentOf(nodes.metadata);
    const isInEnvironment = posix.basename(above) === environment && posix.basename(now) !== environment;
    found.set(path, { path, top: !isOutput(bytes) ? path : isInEnvironment ? folderOf(above) : above });
  }
  return [...found.values()];
}

/** Of several former folders, those whose paths have the most in common with the present one. */
function nearest(tops: readonly string[], now: string): string[] {
  const likeness = (top: string): number => top.split('/').filter((step) => now.split('/').includes(step)).length;
  const best = Math.max(...tops.map(likeness));
  return [...new Set(tops)].filter((top) => likeness(top) === best);
}

export interface Move {
  /** The rendered folders that the files came from. */
  readonly from: readonly string[];
  /** By their paths within the present folder. */
  readonly files: ReadonlyMap<string, Entry>;
}

/**
 * The files that have left the working tree, and whose clusters the folder `now` has gained. `old` and `next` are the
 * names of its files at the commit and after the change. If it is new, it succeeds the former folder as a whole.
 */
export function movedInto(
  git: Repository,
  commit: string,
  now: string,
  old: Iterable<string>,
  next: Iterable<string>,
): Move {
  const had = foldersOf(old);
  const gained = [...foldersOf(next)].filter((folder) => !had.has(folder));
  const deleted = (gained.length > 0 ? git.deletedSince(commit) : []).filter(
    (entry) => isPlainFile(entry) && isReviewed(posix.basename(entry.path)) && !isUnder(now, entry.path),
  );
  const formers = formerFolders(git, deleted, now);
  const matches = gained.flatMap((folder) => {
    const tops = formers.flatMap(({ path, top }) => {
      if (folder === '') return path === top ? top : [];
      return `/${path}`.endsWith(`/${folder}`) ? folderOf(path.slice(0, -folder.length)) : [];
    });
    return nearest(tops, now).map((top) => ({ top, path: posix.join(top, folder) }));
  });
  const tops =
    matches.length > 0 || had.size > 0
      ? matches.map(({ top }) => top)
      : nearest(
          formers.map(({ top }) => top),
          now,
        );
  const from = [...new Set(tops)];
  const matched = new Set(matches.map(({ path }) => path));
  const files = new Map<string, Entry>();
  for (const entry of deleted.filter(({ path }) => had.size === 0 || matched.has(folderOf(path)))) {
    const top = from.find((each) => isUnder(each, entry.path));
    const name = top ? entry.path.slice(top.length + 1) : entry.path;
    if (top === undefined || !isReviewed(name)) continue;
    const other = files.get(name);
    if (other && other.id !== entry.id && isManifestName(name))
      throw new Error(
        `${other.path} and ${entry.path} are both gone, and ${now} may succeed either. Move one folder in each change.`,
      );
    files.set(name, entry);
  }
  return { from, files };
}

const clustersIn = (bytes: Buffer): string[] =>
  statefulSetsIn(bytes).map((object) => JSON.stringify([clusterOf(object), environmentOf(object.metadata)]));

/** A file of the commit that has one of the clusters of `next`. */
export function fileWithSameCluster(git: Repository, commit: string, next: Tree): string | undefined {
  const paths = git.manifestsWith(commit, ['StatefulSet', MANAGER]);
  if (paths.size === 0) return undefined;
  const clusters = new Set([...next.names].flatMap((name) => clustersIn(next.read(name))));
  const files = git.list(commit).filter(({ path }) => paths.has(path));
  return files[git.contents(files).findIndex((bytes) => clustersIn(bytes).some((each) => clusters.has(each)))]?.path;
}
