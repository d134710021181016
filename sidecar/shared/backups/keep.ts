/** Which of a cluster's snapshots its backups no longer need. */
import type { BackupConfig, KeepByAge } from '../contract';
import { DAY, HOUR } from '../time';
import { isBackup, isUnreadable, isWhole, type Snapshot } from './snapshot';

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

/** The kinds of period that it counts, shortest first. */
const kindsOf = (keep: BackupConfig['keep']): (keyof typeof PERIODS)[] =>
  (Object.keys(PERIODS) as (keyof typeof PERIODS)[]).filter((kind) => byAge(keep)[kind]);

/**
 * The newest of each period, counted back from the newest of all. The longest kind of period counts only those that
 * have a backup, so the first backup after a pause does not delete all that came before it.
 */
export function kept<Each extends { readonly time: number }>(
  newestFirst: readonly Each[],
  keep: BackupConfig['keep'],
): Each[] {
  const [counts, kinds] = [byAge(keep), kindsOf(keep)];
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
function keptWithLastCopies(backups: readonly Snapshot[], keep: BackupConfig['keep']): Snapshot[] {
  const [chosen, longest] = [kept(backups, keep), kindsOf(keep).at(-1)];
  if (!longest) return chosen;
  // Until there are as many periods as it asks for, they reach back further than the oldest backup that is kept.
  const periods = new Set(chosen.map(({ time }) => PERIODS[longest](time))).size;
  const since = periods < byAge(keep)[longest]! ? -Infinity : chosen.at(-1)!.time;
  return backups.filter((each, i) => {
    const later = new Set(backups[i - 1]?.tables);
    return chosen.includes(each) || (each.time >= since && each.tables.some((table) => !later.has(table)));
  });
}

/** `own` are the snapshots of one cluster, newest first. One that cannot be read, or is under way, never expires. */
export function expired(own: readonly Snapshot[], keep: BackupConfig['keep'], now: number): Snapshot[] {
  const scheduled = own.filter(({ kind, state }) => kind === 'auto' && state === 'SUCCESS');
  // Empty and incomplete backups are counted a second time, so they expire too, and push no whole one out.
  const staying = new Set([
    ...keptWithLastCopies(scheduled.filter(isWhole), keep),
    ...keptWithLastCopies(scheduled, keep),
    own.find(isWhole),
  ]);
  const lastGood = own.find((each) => isBackup(each) && each.state === 'SUCCESS');
  return own.filter((each) => {
    if (each.state === 'IN_PROGRESS' || isUnreadable(each) || staying.has(each)) return false;
    if (each.state !== 'SUCCESS') return each.time < (lastGood?.time ?? 0);
    return each.kind === 'auto' || now - each.time > UNSCHEDULED_DAYS * DAY;
  });
}
