/** A rendered folder and its baseline, as `plan` and `rehearse` take them. */
import { existsSync, statSync } from 'node:fs';
import { isWithin, realPath } from '../base/files';
import { baselineOf, type Baseline } from '../output/baseline';
import { deployPaths } from '../output/guard';
import { DiskTree } from '../output/tree';

export interface Opened {
  readonly disk: DiskTree;
  readonly baseline: Baseline;
  /** What to say about the baseline. */
  readonly notes: readonly string[];
}

/** A check that compares a commit with itself would pass whatever that commit holds. */
function checkNotItself({ git }: Baseline, disk: DiskTree, against: string | undefined): void {
  if (!git?.commit || against === 'HEAD' || git.commit !== git.repository.commitOf('HEAD')) return;
  const targets = disk.links.filter((link) => existsSync(link)).map(realPath);
  const inside = targets.filter((path) => isWithin(git.repository.top, path));
  if (
    git.repository.hasUncommitted([
      ...git.repository.pathsOf(disk.folder),
      ...inside,
      ...deployPaths(git.repository, disk.folder),
    ])
  )
    return;
  throw new Error(
    `${against ?? 'the merge base'} is HEAD itself, and ${disk.folder} has no uncommitted change. Render first, or give --against HEAD~1 for the last commit.`,
  );
}

/** With `mayBeItself`, the command has something to do even if the folder has no change to show. */
export function openFolder(folder: string, against: string | undefined, mayBeItself = false): Opened {
  if (statSync(folder, { throwIfNoEntry: false })?.isFile()) throw new Error(`${folder} is a file. Give its folder.`);
  const disk = new DiskTree(folder);
  const baseline = baselineOf(disk, disk, against);
  const { git, tree, doubt, isSelf } = baseline;
  if (doubt && !(isSelf && mayBeItself))
    throw new Error(isSelf ? `${doubt} Without Git, give --against and an earlier copy of the folder.` : doubt);
  if (!mayBeItself) checkNotItself(baseline, disk, against);
  const notes = (baseline.notes ?? []).map((note) => `note: ${note}`);
  if (git && tree.names.size === 0) {
    const reason = git.commit ? `${git.commit.slice(0, 12)} has no ${folder}` : 'this repository has no commit yet';
    notes.unshift(`warning: ${reason}, so every cluster counts as new.`);
  }
  return { disk, baseline, notes };
}

export function checkHasClusters(disk: DiskTree, hasClusters: boolean): void {
  if (!hasClusters && (disk.names.size > 0 || !existsSync(disk.folder)))
    throw new Error(`${disk.folder} holds no rendered cluster. Give the folder that render or cdk8s synth wrote.`);
}
