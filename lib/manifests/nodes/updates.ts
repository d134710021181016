/** The update strategy of a group's StatefulSet. It is outside the pod template, so switching restarts nothing. */
import type { k8s } from 'cdk8s-plus-28';
import { ROLLOUT_ANNOTATIONS } from '../../../sidecar/shared/rollout/contract';
import { hash, type Wire } from '../../kube/object';
import type { Cluster, Group } from '../../spec/cluster';
import { MAX_REPLICAS } from '../../spec/schema/nodes';

const setPatches = ({ patches }: Cluster): Cluster['patches'] => patches.filter(({ kind }) => kind === 'StatefulSet');

/**
 * A partition brings a deleted pod of a held group back on the set's "current revision". Under OnDelete, Kubernetes does
 * not advance that, so it can be older than the disks. A partition is therefore safe only once the group has rolled.
 */
export function updateStrategy({ rollout: { mode } }: Cluster, { hold }: Group): Wire<k8s.StatefulSetUpdateStrategy> {
  if (mode === 'supervised' || (mode === 'leaving' && hold)) return { type: 'OnDelete' };
  return { type: 'RollingUpdate', rollingUpdate: { partition: hold ? MAX_REPLICAS : 0 } };
}

export function updateAnnotations(cluster: Cluster, group: Group, templateHash: string): Record<string, string> {
  const { mode } = cluster.rollout;
  return {
    ...(mode !== 'rolling' && { [ROLLOUT_ANNOTATIONS.mode]: mode }),
    ...(mode === 'supervised' && {
      [ROLLOUT_ANNOTATIONS.mark]: hash([templateHash, setPatches(cluster), group.hold, group.replicas]),
    }),
    ...(mode === 'supervised' && group.hold && { [ROLLOUT_ANNOTATIONS.hold]: 'true' }),
  };
}
