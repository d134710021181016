/** How far back a cluster's backups reach. */
import { byAge } from '../../../sidecar/shared/backups/keep';
import type { BackupConfig } from '../../../sidecar/shared/contract';
import { runsPerDay } from '../../../sidecar/shared/cron';

const PERIOD_HOURS = { last: 0, hourly: 1, daily: 24, weekly: 168, monthly: 730 } as const;

export interface Retention {
  readonly keep: BackupConfig['keep'];
  readonly cron: string;
}

/** For each count of `keep`: the hours between the backups that it keeps, and how many hours they reach back. */
function tiersOf({ keep, cron }: Retention): { spacing: number; reach: number }[] {
  const gap = 24 / runsPerDay(cron);
  const counts = byAge(keep);
  const kinds = (Object.keys(PERIOD_HOURS) as (keyof typeof PERIOD_HOURS)[]).filter((kind) => counts[kind]);
  return kinds.map((kind) => {
    const spacing = Math.max(PERIOD_HOURS[kind], gap);
    // Only the newest, and the longest kind of period, count backups. The others count time.
    return {
      spacing,
      reach: counts[kind]! * (kind === 'last' || kind === kinds.at(-1) ? spacing : PERIOD_HOURS[kind]),
    };
  });
}

/** The days that the backups reach back before and after, where the change deletes some that would have stayed. */
export function shortenedRetention(
  before: Retention,
  after: Retention,
): readonly [from: number, to: number] | undefined {
  const next = tiersOf(after);
  const finest = Math.min(...next.map(({ spacing }) => spacing), 24 / runsPerDay(after.cron));
  // A schedule is only known by its average pace.
  const slack = before.cron === after.cron ? 1 : 1.1;
  for (const { spacing, reach } of tiersOf(before).reverse()) {
    const asFine = next.filter((tier) => tier.spacing <= Math.max(spacing, finest) * slack);
    const left = Math.max(finest, ...asFine.map((tier) => tier.reach));
    if (left * slack < reach) return [reach / 24, left / 24];
  }
  return undefined;
}
