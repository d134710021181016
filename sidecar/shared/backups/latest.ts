/** What `latest` means, for restores, drills and the `restore` command alike. */
import { Failed, Stuck } from '../step-error';
import { DAY } from '../time';
import { holdsTables, isBackup, isUnreadable, isWhole, type Snapshot } from './snapshot';

/** A cluster that has gone on alone for this long is taken to be the one that counts. */
const ALONE_MS = 14 * DAY;

/** Throws if another cluster was still backing up after the one with the newest backup had begun. */
function checkOverlap(all: readonly Snapshot[], backups: readonly Snapshot[]): void {
  const { cluster, name, time } = backups[0]!;
  const began = all.findLast((each) => each.cluster === cluster)!.time;
  const oldest = backups.findLast((each) => each.cluster === cluster)!.time;
  const since = Math.max(began, Math.min(oldest, time - ALONE_MS));
  const rivals = backups.filter((each) => each.cluster !== cluster && each.time >= since);
  const newest = rivals.filter((each, i) => rivals.findIndex((other) => other.cluster === each.cluster) === i);
  if (newest.length > 0)
    throw new Failed({ code: 'histories-overlap', snapshots: [name, ...newest.map((each) => each.name)] });
}

/**
 * The backups that `latest` chooses from, newest first: those of the cluster `self`, or else those of the cluster that
 * backed up last. Unreadable ones are among them. A store that no task has written to, such as the official
 * operator's, gives all its snapshots.
 */
export function historyOf(all: readonly Snapshot[], self: string): Snapshot[] {
  if (all.every(({ cluster }) => !cluster)) return all.filter(({ kind }) => kind === 'other');
  const backups = all.filter((each) => isBackup(each) && (holdsTables(each) || isUnreadable(each)));
  const own = backups.filter(({ cluster }) => cluster === self);
  if (own.length > 0 || backups.length === 0) return own;
  checkOverlap(all, backups);
  return backups.filter(({ cluster }) => cluster === backups[0]!.cluster);
}

/** The first that `fits`. It never settles for older data because of a bad moment of the store. */
export function newestThat(history: readonly Snapshot[], fits: (snapshot: Snapshot) => boolean): Snapshot | undefined {
  const chosen = history.find((each) => each.state === 'SUCCESS' && fits(each));
  const newer = history.slice(0, chosen && history.indexOf(chosen)).filter(isUnreadable);
  if (newer.length > 0)
    throw new Stuck({ code: 'latest-unknown', snapshots: newer.map(({ name }) => name), readable: chosen?.name });
  return chosen;
}

/** The newest whole backup that `holds` what is wanted. */
export const latestBackup = (
  all: readonly Snapshot[],
  self: string,
  holds: (snapshot: Snapshot) => boolean = () => true,
): Snapshot | undefined =>
  newestThat(
    historyOf(all, self),
    (each) => (each.kind === 'other' ? holdsTables(each) : isWhole(each)) && holds(each),
  );
