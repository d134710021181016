/** The one writer of rendered folders, behind `render -o` and `renderApp`. It writes every file or none. */
import { existsSync } from 'node:fs';
import { realPath } from '../base/files';
import type { Plan } from '../plan/types';
import { commit } from './commit';
import { differences, type Difference, type Folder } from './folder';
import { planOf } from './judge';
import { Staging, stagingsIn } from './staging';

export interface WriteOptions {
  /** Only compare. */
  readonly check?: boolean;
  /** The ids of refused changes to let through. */
  readonly accept?: readonly string[];
}

export interface Outcome {
  /** `stale` is the answer of a check. With `refused`, nothing was written. */
  readonly result: 'current' | 'stale' | 'refused' | 'written';
  readonly differences: readonly Difference[];
  /** What the change does to the clusters of each folder. */
  readonly plans: ReadonlyMap<Folder, Plan>;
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

/** Makes the folders hold their files and no others of ours, unless `plan` refuses the change. */
export function writeFolders(all: readonly Folder[], { check, accept = [] }: WriteOptions = {}): Outcome {
  const folders = all.filter(({ path, files }) => files.length > 0 || existsSync(path));
  if (check) {
    const found = [...differences(folders)];
    return { result: found.length > 0 ? 'stale' : 'current', differences: found, plans: new Map() };
  }
  // With nothing to do there is no need for a lock, so the folders may be read-only.
  if (differences(folders).next().done && folders.every(({ path }) => stagingsIn(path).length === 0))
    return { result: 'current', differences: [], plans: new Map() };

  return exclusively(folders, (stagingOf): Outcome => {
    const found = [...differences(folders)];
    const plans = new Map(folders.map((folder) => [folder, planOf(folder, found, accept)]));
    if ([...plans.values()].some(({ refused }) => refused)) return { result: 'refused', differences: found, plans };
    commit(found, stagingOf);
    return { result: 'written', differences: found, plans };
  });
}
