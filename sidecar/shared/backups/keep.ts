/** Which of a cluster's snapshots its backups no longer need. */
import type { BackupConfig, KeepByAge } from '../contract';
import { isBackup, isUnreadable, isWhole, type Snapshot } from './snapshot';

const HOUR = 3_600_000;
const DAY = 24 * HOUR;

/** How long backups by hand and safety snapshots stay. */
export const UNSCHEDULED_DAYS = 14;

/** The number of the period that a time is in, in UTC. Weeks begin on Monday. */
const PERIODS = {
  hourly: (time: number): number => Math.floor(time / HOUR),
  daily: (time: number): number => Math.floor(time / DAY),
  weekly: (time: number): number => Math.floor((time / DAY + 3) / 7),
  monthly: (time: number): number => new Date(time).getUTCFullYear() * 12 + new Date(time).getUTCMonth(),
};

export const byAge = (keep: BackupConfig['keep']): KeepByAge => (typeof keep === 'number' ? { last: keep } : keep);

/**
 * The newest of each period, counted back from the newest of all. The longest kind of period counts only those that
 * have a backup, so the first backup after a pause does not delete all that came before it.
 */
export function kept<Each extends { readonly time: number }>(
  newestFirst: readonly Each[],
  keep: BackupConfig['keep'],
): Each[] {
  const counts = byAge(keep);
  const kinds = (Object.keys(PERIODS) as (keyof typeof PERIODS)[]).filter((kind) => counts[kind]);
  const chosen = new Set(newestFirst.slice(0, counts.last ?? 1));
  for (const kind of kinds) {
    const [periodOf, count] = [PERIODS[kind], counts[kind]!];
    const firsts = newestFirst.filter(
      ({ time }, i) => i === 0 || periodOf(time) !== periodOf(newestFirst[i - 1]!.time),
    );
    for (const each of firsts.slice(0, count))
      if (kind === kinds.at(-1) || periodOf(firsts[0]!.time) - periodOf(each.time) < count) chosen.add(each);
  }
  return newestFirst.filter((each) => chosen.has(each));
}

/** Thinning must not take the last copy of a table that was dropped within the time that the backups reach back. */
function lastCopies(whole: readonly Snapshot[], since: number): Snapshot[] {
  return whole.filter(({ time, tables }, i) => {
    const later = new Set(whole[i - 1]?.tables);
    return time >= since && tables.some((table) => !later.has(table));
  });
}

/** `own` are the snapshots of one cluster, newest first. One that cannot be read, or is under way, never expires. */
export function expired(own: readonly Snapshot[], keep: BackupConfig['keep'], now: number): Snapshot[] {
  const scheduled = own.filter(({ kind, state }) => kind === 'auto' && state === 'SUCCESS');
  const whole = scheduled.filter(isWhole);
  const wholeKept = kept(whole, keep);
  // Empty and incomplete backups are counted a second time, so they expire too, and push no whole one out.
  const staying = new Set([
    ...wholeKept,
    ...kept(scheduled, keep),
    ...lastCopies(whole, wholeKept.at(-1)?.time ?? Infinity),
    own.find(isWhole),
  ]);
  const lastGood = own.find((each) => isBackup(each) && each.state === 'SUCCESS');
  return own.filter((each) => {
    if (each.state === 'IN_PROGRESS' || isUnreadable(each) || staying.has(each)) return false;
    if (each.state !== 'SUCCESS') return each.time < (lastGood?.time ?? 0);
    return each.kind === 'auto' || now - each.time > UNSCHEDULED_DAYS * DAY;
  });
}
