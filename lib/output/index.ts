/** The one writer of rendered folders, behind `render -o` and `renderApp`. It writes every file or none. */
import { existsSync } from 'node:fs';
import { realPath } from '../base/files';
import type { PlanFormat } from '../plan/format';
import { commit } from './commit';
import { differences, type Difference, type Folder } from './folder';
import type { Trees } from './guard';
import { review, type Review, type ReviewOptions } from './review';
import { Staging, stagingsIn } from './staging';
import { DiskTree, proposed } from './tree';

export interface WriteOptions extends ReviewOptions {
  /** Only compare. */
  readonly check?: boolean;
  /** Set if the plan is to be printed. */
  readonly format?: PlanFormat;
}

export interface Outcome {
  /** `stale` is the answer of a check. With `refused`, nothing was written. */
  readonly result: 'current' | 'stale' | 'refused' | 'written';
  readonly differences: readonly Difference[];
  /** What the change does to the clusters of each folder. */
  readonly reviews: ReadonlyMap<Folder, Review>;
}

/** Runs `action` while no other render writes to these folders. Every render takes them in the same order. */
function exclusively<T>(folders: readonly Folder[], action: (stagingOf: (folder: Folder) => Staging) => T): T {
  const paths = new Map(folders.map((folder) => [folder, realPath(folder.path)]));
  const stagings = new Map([...paths.values()].sort().map((path) => [path, new Staging(path)]));
  try {
    for (const staging of stagings.values()) staging.open();
    return action((folder) => stagings.get(paths.get(folder)!)!);
  } finally {
    for (const staging of [...stagings.values()].reverse()) staging.close();
  }
}

function treesOf(folder: Folder, found: readonly Difference[]): Trees<DiskTree> {
  const disk = new DiskTree(folder.path);
  const removed = found.filter((each) => each.folder === folder && each.state === 'left-over').map(({ path }) => path);
  return { before: disk, after: proposed(disk, folder.files, removed) };
}

function reviewsOf(
  folders: readonly Folder[],
  found: readonly Difference[],
  options: ReviewOptions,
): Outcome['reviews'] {
  const other = folders.find(({ holdsClusters }) => !holdsClusters);
  const deploy = other && treesOf(other, found);
  return new Map(
    folders
      .filter(({ holdsClusters }) => holdsClusters)
      .map((folder) => {
        const { before, after } = treesOf(folder, found);
        return [folder, review(before, after, { ...options, deploy })];
      }),
  );
}

/** Makes the folders hold their files and no others of ours, unless `plan` refuses the change. */
export function writeFolders(all: readonly Folder[], options: WriteOptions = {}): Outcome {
  const folders = all.filter(({ path, files }) => files.length > 0 || existsSync(path));
  const judged = (found: readonly Difference[], unlessRefused: Outcome['result']): Outcome => {
    // A folder that is empty and gone may still have clusters in the baseline.
    const reviews = reviewsOf(all, found, options);
    const isRefused = [...reviews.values()].some(({ plan }) => plan.refused);
    return { result: isRefused && unlessRefused !== 'stale' ? 'refused' : unlessRefused, differences: found, reviews };
  };
  if (options.check) {
    const found = [...differences(folders)];
    // `plan` judges a folder that is up to date. It cannot see a change that was refused, and so was never written.
    if (found.length === 0 && !options.format) return { result: 'current', differences: [], reviews: new Map() };
    return judged(found, found.length > 0 ? 'stale' : 'current');
  }
  // With nothing to write there is no need for a lock, so the folders may be read-only.
  if (differences(folders).next().done && folders.every(({ path }) => stagingsIn(path).length === 0))
    return judged([], 'current');

  return exclusively(folders, (stagingOf): Outcome => {
    const outcome = judged([...differences(folders)], 'written');
    if (outcome.result === 'written') commit(outcome.differences, stagingOf);
    return outcome;
  });
}
