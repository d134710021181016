import type { Cluster } from '../cluster';
import { UTC } from '../cron';
import type { Spec } from '../schema';
import { minutesOf } from '../schema/rollout';

export function resolveRollout({ rollout = 'supervised', rolloutWindow: window }: Spec): Cluster['rollout'] {
  return {
    mode: rollout,
    window: window && { cron: window.cron, minutes: minutesOf(window.duration), timeZone: window.timeZone ?? UTC },
  };
}
