/**
 * Where a group's pods run. The voters are one group, and a table can be tied to one, so each group spreads by itself.
 *
 * These are preferences, because a demand cannot give way. `DoNotSchedule` counts a full host, and one that the pod's
 * disk cannot reach, as a free place: adding a host to a cluster on local disks would leave its pods Pending.
 *
 * But they outweigh the load of the hosts. The scheduler stretches the sum of the anti-affinity terms over 200 points,
 * and the spread constraint over 200 more, while free resources give at most 100, and their balance 50. That holds only
 * while nothing else in the sum comes near the group's own terms, so the other groups merely break a tie.
 */
import type { k8s } from 'cdk8s-plus-28';
import { groupSelector, LABELS, nodeSelector, ZONE_LABEL } from '../../kube/names';
import { when, type Wire } from '../../kube/object';
import type { Cluster, Group } from '../../spec/cluster';

const HOST_LABEL = 'kubernetes.io/hostname';

/** A host without a zone label still counts as a host here. A spread constraint would ignore it altogether. */
const apartFrom = (matchLabels: Record<string, string>, weight: number): Wire<k8s.WeightedPodAffinityTerm>[] =>
  [HOST_LABEL, ZONE_LABEL].map((topologyKey) => ({
    weight,
    podAffinityTerm: { labelSelector: { matchLabels }, topologyKey },
  }));

export function placement(cluster: Cluster, group: Group): Partial<Wire<k8s.PodSpec>> {
  const [own, all] = [groupSelector(cluster, group), nodeSelector(cluster)];
  const sharedPool = group.nodepool === 'shared';
  const labels = { ...(sharedPool && { cratedb: 'shared' }), ...(group.zone && { [ZONE_LABEL]: group.zone }) };
  return {
    nodeSelector: Object.keys(labels).length > 0 ? labels : undefined,
    tolerations: when(sharedPool, { key: 'cratedb', operator: 'Equal', value: 'shared', effect: 'NoSchedule' }),
    affinity: {
      podAntiAffinity: {
        requiredDuringSchedulingIgnoredDuringExecution: when(group.nodepool === 'dedicated', {
          labelSelector: { matchLabels: all },
          topologyKey: HOST_LABEL,
        }),
        preferredDuringSchedulingIgnoredDuringExecution: [
          ...apartFrom(own, 100),
          ...when(group.data, ...apartFrom({ ...all, [LABELS.data]: 'true' }, 1)),
        ],
      },
    },
    topologySpreadConstraints: [
      { topologyKey: ZONE_LABEL, maxSkew: 1, whenUnsatisfiable: 'ScheduleAnyway', labelSelector: { matchLabels: own } },
    ],
  };
}
