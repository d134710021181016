/** The objects of a cluster, before any patch. */
import type { k8s } from 'cdk8s-plus-28';
import { keptMetadata } from '../kube/names';
import { object, when, type KubeObject } from '../kube/object';
import { configMaps } from '../manifests/config-maps';
import { drillObjects } from '../manifests/drill';
import { exposureObjects } from '../manifests/exposure';
import { headlessServices } from '../manifests/exposure/services';
import { monitoringObjects } from '../manifests/monitoring';
import { backupClaims } from '../manifests/nodes/backup-claim';
import { sccObjects } from '../manifests/nodes/openshift';
import { disruptionBudget, networkPolicy } from '../manifests/nodes/policies';
import { statefulSet } from '../manifests/nodes/statefulset';
import { certificates } from '../manifests/secrets/certificate';
import { connectionObjects } from '../manifests/secrets/connections';
import { passwordObjects, secretObjects } from '../manifests/secrets/credentials';
import { taskConfig } from '../manifests/tasks/config';
import { tasks } from '../manifests/tasks/jobs';
import { rbac } from '../manifests/tasks/rbac';
import { rolloutAccount } from '../manifests/tasks/rollout';
import type { Cluster } from '../spec/cluster';

const namespace = (cluster: Cluster): KubeObject =>
  object<k8s.KubeNamespaceProps>(
    'v1',
    'Namespace',
    { ...keptMetadata(cluster, cluster.namespace), namespace: undefined },
    {},
  );

/** Any order of applying works. This one is the quickest, since nothing has to wait for what it needs. */
export function clusterObjects(cluster: Cluster, record?: KubeObject): KubeObject[] {
  const statefulSets = cluster.groups.map((group) => statefulSet(cluster, group));
  const config = taskConfig(cluster, statefulSets);
  return [
    ...when(cluster.createNamespace, namespace(cluster)),
    ...rbac(cluster, config),
    ...rolloutAccount(cluster, config),
    ...sccObjects(cluster),
    ...(cluster.sidecar ? secretObjects(cluster, 'token') : []),
    ...secretObjects(cluster, 'systemPassword'),
    ...cluster.logins.flatMap((login) => passwordObjects(cluster, login)),
    ...connectionObjects(cluster),
    ...certificates(cluster),
    ...backupClaims(cluster),
    ...configMaps(cluster, config),
    ...when(record, record!),
    ...when(cluster.networkPolicy, networkPolicy(cluster)),
    disruptionBudget(cluster),
    ...headlessServices(cluster),
    ...(cluster.suspended ? [] : [...exposureObjects(cluster), ...tasks(cluster, config)]),
    ...statefulSets,
    ...drillObjects(cluster),
    ...monitoringObjects(cluster),
  ];
}
