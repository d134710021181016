import type { k8s } from 'cdk8s-plus-28';
import { isError, SpecError, type Problem } from '../base/problem';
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
import { checkConnections, connectionObjects } from '../manifests/secrets/connections';
import { passwordObjects, secretObjects } from '../manifests/secrets/credentials';
import { taskConfig } from '../manifests/tasks/config';
import { tasks } from '../manifests/tasks/jobs';
import { rbac } from '../manifests/tasks/rbac';
import { rolloutAccount } from '../manifests/tasks/rollout';
import { readCluster } from '../spec';
import type { Cluster } from '../spec/cluster';
import { verify } from '../verify';
import { checkNames } from './checks';
import { extraObjects } from './extra';
import { patchedObjects } from './patches';
import { withWarnings } from './warnings';

const namespace = (cluster: Cluster): KubeObject =>
  object<k8s.KubeNamespaceProps>(
    'v1',
    'Namespace',
    { ...keptMetadata(cluster, cluster.namespace), namespace: undefined },
    {},
  );

/** Any order of applying works. This one is the quickest, since nothing has to wait for what it needs. */
export function clusterObjects(cluster: Cluster): KubeObject[] {
  const config = taskConfig(cluster);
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
    ...when(cluster.networkPolicy, networkPolicy(cluster)),
    disruptionBudget(cluster),
    ...headlessServices(cluster),
    ...(cluster.suspended ? [] : [...exposureObjects(cluster), ...tasks(cluster, config)]),
    ...cluster.groups.map((group) => statefulSet(cluster, group)),
    ...drillObjects(cluster),
    ...monitoringObjects(cluster),
  ];
}

/** Our objects after the user's patches, and the user's own beside them. */
function customized(cluster: Cluster, ours: KubeObject[]): { objects: KubeObject[]; problems: Problem[] } {
  if (cluster.patches.length === 0 && cluster.extraObjects.length === 0) return { objects: ours, problems: [] };
  const possible = cluster.suspended ? clusterObjects({ ...cluster, suspended: false }) : ours;
  const [patched, extra] = [patchedObjects(cluster, ours, possible), extraObjects(cluster, possible)];
  // kubectl applies in order, and nothing can go into a namespace before that exists.
  const first = extra.objects.filter(({ kind }) => kind === 'Namespace');
  return {
    objects: [...first, ...patched.objects, ...extra.objects.filter((each) => !first.includes(each))],
    problems: [...patched.problems, ...extra.problems],
  };
}

export interface Rendering {
  /** Absent exactly when a problem is an error. */
  readonly cluster?: Cluster;
  readonly objects: readonly KubeObject[];
  readonly problems: readonly Problem[];
}

/** From the content of a cluster file to its objects: the one path behind the CLI and the constructs. */
export function renderCluster(input: unknown): Rendering {
  const { cluster, problems: found } = readCluster(input);
  const problems = cluster ? [...found, ...checkNames(cluster), ...checkConnections(cluster)] : found;
  if (!cluster || problems.some(isError)) return { objects: [], problems };
  try {
    const ours = clusterObjects(cluster);
    const { objects, problems: custom } = customized(cluster, ours);
    const all = [...problems, ...verify(cluster, ours), ...custom];
    return all.some(isError)
      ? { objects: [], problems: all }
      : { cluster, objects: withWarnings(cluster, objects, all), problems: all };
  } catch (cause) {
    if (!(cause instanceof SpecError)) throw cause;
    return { objects: [], problems: [...problems, ...cause.problems] };
  }
}
