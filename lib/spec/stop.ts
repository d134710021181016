/** How long a node may take to stop, and to come back: the fields, and their defaults. */
import { numeric, optional, type Parsed } from './schema/fields';

export const stopFields = {
  stopGracePeriodSeconds: optional(
    numeric('integer', 30, 86_400),
    "How long a node's stop may be held for the sake of its data or the quorum. Default: 600.",
  ),
  stopPauseSeconds: optional(
    numeric('integer', 4, 3600),
    'How long a stopping node goes on serving, so that balancers can stop sending it clients. A change restarts nothing. Default: 45 with `exposure: loadbalancer`, else 4.',
  ),
  rebuildDelaySeconds: optional(
    numeric('integer', 0, 86_400),
    "How long a node may be away for a restart or an eviction before its shards are rebuilt on the others. With 0, CrateDB's own delay of one minute applies. A change restarts nothing. Default: 600.",
  ),
};

type Given = { readonly [Field in keyof typeof stopFields]?: Parsed<(typeof stopFields)[Field]> };

export type StopTimes = { readonly [Field in keyof Given]-?: NonNullable<Given[Field]> };

/** The end of the grace period that is kept for the last pause, for leaving the cluster and for CrateDB's shutdown. */
export const SHUTDOWN_SECONDS = 20;

/** Long enough for kube-proxy and Traefik to drop a pod. */
export const SERVICE_PAUSE_SECONDS = 4;

/** A cloud's balancer drops a host after two or three failed checks, which are up to ten seconds apart. */
const BALANCER_PAUSE_SECONDS = 45;

/** The longest pause that leaves half of the spare grace period for waiting until the stop is safe. */
export const longestPause = (grace: number): number => Math.floor((grace - SHUTDOWN_SECONDS) / 2);

export function resolveStop(options: Given, balanced: boolean): StopTimes {
  const grace = options.stopGracePeriodSeconds ?? 600;
  return {
    stopGracePeriodSeconds: grace,
    stopPauseSeconds:
      options.stopPauseSeconds ??
      (balanced ? Math.min(BALANCER_PAUSE_SECONDS, longestPause(grace)) : SERVICE_PAUSE_SECONDS),
    rebuildDelaySeconds: options.rebuildDelaySeconds ?? 600,
  };
}
