import type { k8s } from 'cdk8s-plus-28';
import { STOP_TIMES, TASK_CONFIG_KEY, TOPOLOGY, type TaskConfig } from '../../sidecar/shared/contract';
import { APPROVED_KEY } from '../../sidecar/shared/rollout/contract';
import { lineOf } from '../../sidecar/shared/version';
import { filledMetadata, metadata, names, nodePrefix } from '../kube/names';
import { object, type KubeObject } from '../kube/object';
import { ordinals, type Cluster } from '../spec/cluster';
import { runtimeData } from './pod/runtime';

export const configMap = (meta: KubeObject['metadata'], data?: Record<string, string>): KubeObject =>
  object<k8s.KubeConfigMapProps>('v1', 'ConfigMap', meta, { data });

/** What depends on the number of replicas or the exposure. It stays out of the pod template, so that those restart nothing. */
function topology(cluster: Cluster): KubeObject {
  const dataNodes = cluster.groups.reduce((sum, group) => sum + (group.data ? group.replicas : 0), 0);
  // A cluster that restarts as a whole must not wait for drained nodes, which may never have started.
  const staying = cluster.groups.reduce((sum, group) => sum + (group.data ? group.replicas - group.drain : 0), 0);
  const masters = cluster.groups
    .filter((group) => group.masterEligible)
    .flatMap((group) => ordinals(group.replicas).map((ordinal) => nodePrefix(group) + ordinal));
  return configMap(metadata(cluster, names.topology(cluster)), {
    [TOPOLOGY.dataNodes]: String(dataNodes),
    [TOPOLOGY.dataMajority]: String(Math.min(Math.floor(dataNodes / 2) + 1, Math.max(staying, 1))),
    [TOPOLOGY.initialMasters]: masters.join(','),
    [STOP_TIMES.pause]: String(cluster.stopPauseSeconds),
    [STOP_TIMES.rebuildDelay]: String(cluster.rebuildDelaySeconds),
    ...(cluster.rollout.mode !== 'supervised' && { [APPROVED_KEY]: lineOf(cluster.version) }),
  });
}

export function configMaps(cluster: Cluster, config: TaskConfig): KubeObject[] {
  return [
    configMap(filledMetadata(cluster, names.state(cluster))),
    topology(cluster),
    configMap(metadata(cluster, names.tasks(cluster)), { [TASK_CONFIG_KEY]: `${JSON.stringify(config, null, 2)}\n` }),
    ...runtimeData(cluster).map(([name, data]) => configMap(metadata(cluster, name), data)),
  ];
}
