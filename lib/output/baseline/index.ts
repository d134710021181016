/** Chooses what a rendered folder is judged against: the merge base in Git, or the folder itself where Git has none. */
import { existsSync, readFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { isWithin, mayHoldClusters, realPath } from '../../base/files';
import { isOutput } from '../../kube/marks';
import type { PlanOptions } from '../../plan/types';
import { clusterLocations } from '../neighbours';
import { DiskTree, holds, type Tree } from '../tree';
import { CommitTree, filesAt, leadsOut } from './commit-tree';
import { NotInGit, Repository } from './git';
import { earlierTasks, versionBeforeHold } from './history';
import { movedInto, fileWithSameCluster } from './moved';

export interface Baseline extends Pick<PlanOptions, 'versionBeforeHold' | 'earlierTasks' | 'wasMerged'> {
  readonly tree: Tree;
  /** Set if it is from Git. Before the first commit, that has an empty baseline. */
  readonly git?: { readonly repository: Repository; readonly commit?: string };
  /** Set if it is the folder itself, before the render. */
  readonly isSelf?: true;
  /** Why it is not the merge base. `plan` fails with this, since it has no earlier render to fall back on. */
  readonly doubt?: string;
  /** Set if the folder is not meant to be in Git, so that the doubt is no surprise. */
  readonly outside?: 'ignored' | 'no-repository';
  /** What a reviewer should know of where it was found. */
  readonly notes?: readonly string[];
}

/** A copied folder may have links that no longer lead to what it held. Its clusters would pass as new, or as unchanged. */
function checkLinks(copy: DiskTree, disk: DiskTree): void {
  const [a, b] = [realPath(copy.folder), realPath(disk.folder)];
  if (a === b) throw new Error(`--against ${copy.folder} is the same folder. Give another.`);
  if (copy.links.length + disk.links.length === 0 && !isWithin(a, b) && !isWithin(b, a)) return;
  for (const link of copy.links.filter(mayHoldClusters)) realPath(link);
  const current = new Set(disk.paths.map(realPath));
  const shared = copy.paths.find((file) => current.has(realPath(file)) && isOutput(readFileSync(file)));
  if (shared) {
    throw new Error(
      `${shared} is also a file of ${disk.folder}, so a change to it would not show. Give --against a copy made with cp -RL.`,
    );
  }
}

function copyAt(against: string, disk: DiskTree): Baseline {
  const tree = new DiskTree(against);
  checkLinks(tree, disk);
  if (/^[\w-]+$/.test(against) && existsSync('.git') && Repository.around(disk.folder)?.commitOf(against))
    throw new Error(`--against ${against} is both a folder and a Git ref. Write ./${against} or ${against}~0.`);
  return { tree };
}

const ignores = (path: string): string => `Git ignores ${relative('.', path) || '.'}, so no commit has it. Commit it.`;

/** Throws if a link of the folder leads to what no commit can hold. */
function checkTracked({ links }: DiskTree, repository: Repository): void {
  const followed = links.filter((link) => mayHoldClusters(link) && existsSync(link));
  const outside = followed.find((link) => !isWithin(repository.top, realPath(link)));
  if (outside) throw leadsOut(outside);
  const ignored = followed.length > 0 && repository.ignored(followed.map(realPath));
  if (ignored) throw new NotInGit(ignores(ignored));
}

function inGit(repository: Repository, disk: DiskTree, next: Tree, ref: string | undefined): Baseline {
  checkTracked(disk, repository);
  const { commit, doubt } = ref === undefined ? repository.mergeBase() : { commit: repository.commitOf(ref) };
  if (ref !== undefined && !commit)
    throw new Error(`--against ${ref} is neither a folder nor a commit here. Check it, or fetch it first.`);
  const [given, real] = repository.pathsOf(disk.folder);
  const asGiven = commit ? filesAt(repository, commit, given) : new Map();
  const own = commit && asGiven.size === 0 && real !== given ? filesAt(repository, commit, real) : asGiven;
  const move = commit ? movedInto(repository, commit, real, own.keys(), next.names) : undefined;
  const tree = new CommitTree(repository, new Map([...(move?.files ?? []), ...own]));
  const notes = (move?.from ?? []).map((from) => `${real} is judged against ${from || '.'}, where its clusters were.`);
  if (tree.names.size === 0) {
    const [file = 'manifests.yaml'] = next.names;
    if (repository.ignored([realPath(join(disk.folder, file))]))
      return { tree: disk, isSelf: true, doubt: ignores(disk.folder), outside: 'ignored' };
    const namesake = commit && fileWithSameCluster(repository, commit, next);
    if (namesake)
      notes.push(
        `${real} is new, and is not judged against ${namesake}, which has a cluster of the same name. If that is the same database, delete the old folder in this change.`,
      );
  }
  const tops = [real, ...(move?.from ?? [])];
  const history = commit && {
    versionBeforeHold: versionBeforeHold(repository, commit, tops),
    earlierTasks: earlierTasks(repository, commit, tops),
    wasMerged: (proof: string) => repository.everHeld(commit, tops, proof),
  };
  return { tree, git: { repository, commit }, doubt, notes, ...history };
}

function chosen(disk: DiskTree, next: Tree, against?: string): Baseline {
  if (against !== undefined && existsSync(against)) return copyAt(against, disk);
  const repository = Repository.around(disk.folder);
  try {
    if (repository) return inGit(repository, disk, next, against);
    throw new NotInGit(`${disk.folder} is not in a Git repository.`);
  } catch (cause) {
    if (!(cause instanceof NotInGit) || against !== undefined) throw cause;
    return { tree: disk, isSelf: true, doubt: cause.message, outside: repository ? undefined : 'no-repository' };
  }
}

/** A plan judges each cluster's own folder, but a kustomization above those can change any object in them. */
function unjudged(before: Tree, next: Tree): string[] {
  const files = [...new Set([...before.names, ...next.names])];
  const onlyLists = (tree: Tree, name: string): boolean =>
    !tree.names.has(name) || !/^(?!apiVersion:|kind:|resources:)[\w"{]/m.test(tree.read(name).toString());
  const kustomizations = files.filter((name) => /^kustomization\.ya?ml$/.test(basename(name)));
  const homeOf = kustomizations.length > 0 ? clusterLocations(files) : undefined;
  return kustomizations
    .filter((name) => !homeOf!(name) && !(onlyLists(before, name) && onlyLists(next, name)))
    .filter((name) => !before.names.has(name) || !next.names.has(name) || !holds(before, name, next.read(name)))
    .map(
      (name) =>
        `${name} changes, and can change the objects below it. They are judged without it, so review it by hand.`,
    );
}

/** `next` is what the folder will hold. `against` is a folder or a Git ref that the user has chosen instead. */
export function baselineOf(disk: DiskTree, next: Tree, against?: string): Baseline {
  const baseline = chosen(disk, next, against);
  return { ...baseline, notes: [...(baseline.notes ?? []), ...unjudged(baseline.tree, next)] };
}
