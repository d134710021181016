import { Invalid, shown } from '../../base/problem';
import { cron, timeZone } from './backups';
import { choice, object, optional, required, scalar } from './fields';

const DURATION = /^(?=\d)(?:(\d{1,3})h)?(?:(\d{1,5})m)?$/;
const LONGEST_MINUTES = 7 * 24 * 60;

export function minutesOf(duration: string): number {
  const [, hours = 0, minutes = 0] = DURATION.exec(duration) ?? [];
  return Number(hours) * 60 + Number(minutes);
}

const duration = scalar({ type: 'string', pattern: DURATION.source }, (value) => {
  if (typeof value === 'string' && minutesOf(value) >= 1 && minutesOf(value) <= LONGEST_MINUTES) return value;
  throw new Invalid(`${shown(value)} is not a duration from 1m to 168h. Write hours and minutes, such as 4h or 1h30m.`);
});

export const rolloutFields = {
  rollout: optional(
    choice('supervised', 'rolling', 'leaving'),
    'Who replaces the pods after a change. With `supervised`, a task does, one node at a time across all groups, and only while the cluster is well. With `rolling`, Kubernetes does, in each group by itself; that is for an applier that cannot grant the right to evict pods. `leaving` is the way there in the middle of a rollout. Default: `supervised`.',
  ),
  rolloutWindow: optional(
    object('RolloutWindow', {
      cron: required(cron, 'When the window opens, such as `0 2 * * 6`.'),
      duration: required(duration, 'How long it stays open, such as `4h` or `1h30m`.'),
      timeZone: optional(timeZone, 'The time zone of `cron`. Default: `Etc/UTC`.'),
    }),
    'Keeps the restarts of a supervised rollout to a maintenance window. Default: any time.',
  ),
};
