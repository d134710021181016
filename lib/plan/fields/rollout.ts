/** The fields that say who replaces the pods, and when. */
import { APPROVED_KEY } from '../../../sidecar/shared/rollout/contract';
import type { ClusterView } from '../../kube/reader';
import type { Reading } from './reading';

const duration = (minutes: number): string =>
  `${Math.floor(minutes / 60)}h${minutes % 60}m`.replace(/^0h|(?<=h)0m$/, '');

export const ROLLOUT_FIELDS: readonly Reading<[ClusterView]>[] = [
  {
    read: ({ rollout }) => ({ rollout: rollout === 'rolling' ? undefined : rollout }),
    covers: new RegExp(
      String.raw`updateStrategy\.(type|rollingUpdate(\.partition)?)$|cloud\.crate\.io/(rollout|hold)$|unhealthyPodEvictionPolicy$|data\.${APPROVED_KEY}$|^PrometheusRule/.*\[\w*(RolloutStalled|TaskFailed)\]`,
    ),
  },
  {
    read: ({ config }) => {
      const window = config?.rollout?.window;
      return {
        'rolloutWindow.cron': window?.cron,
        'rolloutWindow.duration': window && duration(window.minutes),
        'rolloutWindow.timeZone': window?.timeZone === 'Etc/UTC' ? undefined : window?.timeZone,
      };
    },
    covers: /config\.json\.rollout\.window/,
  },
];
