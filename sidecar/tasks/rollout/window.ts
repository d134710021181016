/** Whether a maintenance window is open. */
import { nextRun } from '../../shared/cron';
import type { RolloutWindow } from '../../shared/rollout/contract';

const MINUTE = 60_000;
const YEAR = 366 * 24 * 60 * MINUTE;

export const isOpen = ({ cron, timeZone, minutes }: RolloutWindow, now: number): boolean =>
  nextRun(cron, timeZone, now - minutes * MINUTE, now) !== undefined;

/** When it next opens, if that is within a year. */
export function nextOpening({ cron, timeZone }: RolloutWindow, now: number): string | undefined {
  const time = nextRun(cron, timeZone, now, now + YEAR);
  return time === undefined ? undefined : new Date(time).toISOString();
}
