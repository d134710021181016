import { AWARENESS } from '../../../sidecar/shared/allocation';
import type { Cluster, Group } from '../cluster';
import type { Spec } from '../schema';

/** Two data nodes leave no choice of where a shard's copies go. Attributes that the file names take the place of ours. */
export function resolveAwareness(
  options: Spec['cluster'],
  groups: readonly Group[],
): Pick<Cluster, 'zoneAwareness' | 'awareness'> {
  const dataGroups = groups.filter((group) => group.data);
  const zoneAwareness = options.zoneAwareness ?? dataGroups.every((group) => group.zone);
  const hasOwn = [options, ...groups].some(({ settings = {} }) => Object.hasOwn(settings, AWARENESS));
  if (hasOwn || dataGroups.reduce((sum, { replicas }) => sum + replicas, 0) < 3) return { zoneAwareness };
  const wherePossible = zoneAwareness || options.zoneAwareness === false ? ['host'] : ['zone', 'host'];
  return { zoneAwareness, awareness: { always: zoneAwareness ? ['zone'] : [], wherePossible } };
}
