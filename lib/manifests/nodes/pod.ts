import { CONTROL_TLS } from '../../../sidecar/shared/control';
import { ANNOTATIONS, commonLabels, groupSelector, LABELS, names } from '../../kube/names';
import { when, type Container, type PodTemplate } from '../../kube/object';
import type { Cluster, Group } from '../../spec/cluster';
import { podSecurity, resources, SAFE_TO_EVICT } from '../pod/containers';
import { NO_MESH } from '../pod/mesh';
import { patched } from '../pod/patch';
import { crateContainer } from './crate-container';
import { crateYml } from './crate-yml';
import { placement } from './placement';
import { MAX_MAP_COUNT } from './scripts';
import { sidecarContainers, sidecarVolumes } from './sidecar';
import { storeTrustVolumes } from './store-trust';
import { keystoreVolumes } from './tls';

/** It only ever raises the host's limit, which other workloads may need higher. */
function sysctlContainer(cluster: Cluster, group: Group): Container {
  const file = '/proc/sys/vm/max_map_count';
  return {
    name: 'init-sysctl',
    image: cluster.image,
    command: ['/bin/sh', '-c', `[ "$(cat ${file})" -ge ${MAX_MAP_COUNT} ] || echo ${MAX_MAP_COUNT} >${file}`],
    resources: resources(group.resources),
    securityContext: { privileged: true, runAsUser: 0, runAsNonRoot: false },
  };
}

export const fixedLabels = (cluster: Cluster, group: Group): Record<string, string> => ({
  ...groupSelector(cluster, group),
  [LABELS.data]: String(group.data),
});

/** Nothing here may depend on the number of replicas, the exposure or the users: those change with no restart. */
export function nodePod(cluster: Cluster, group: Group): PodTemplate {
  const configField = { apiVersion: 'v1', fieldPath: `metadata.annotations['${ANNOTATIONS.config}']` };
  const template: PodTemplate = {
    metadata: {
      labels: { ...commonLabels(cluster), ...NO_MESH.labels, ...group.labels, ...fixedLabels(cluster, group) },
      annotations: {
        // An eviction is safe, but it closes connections and takes down tables without replicas. That is not worth a host.
        [SAFE_TO_EVICT]: 'false',
        ...(cluster.scc === 'nonroot-v2' && { 'openshift.io/required-scc': cluster.scc }),
        ...NO_MESH.annotations,
        ...group.annotations,
        ...(cluster.sidecar && { [CONTROL_TLS]: 'true' }),
        'kubectl.kubernetes.io/default-container': 'crate',
        // Each pod keeps its own revision of the settings, so a bad one stops one pod and a revert is atomic.
        [ANNOTATIONS.config]: crateYml(cluster, group),
        ...(group.restart && { [ANNOTATIONS.restart]: group.restart }),
      },
    },
    spec: {
      serviceAccountName: cluster.scc === 'nonroot-v2' ? names.nodes(cluster) : undefined,
      automountServiceAccountToken: false,
      enableServiceLinks: false,
      terminationGracePeriodSeconds: cluster.stopGracePeriodSeconds,
      securityContext: podSecurity(cluster.scc === 'restricted-v2' ? 'assigned' : 'own'),
      imagePullSecrets: cluster.pullSecrets.map((name) => ({ name })),
      ...placement(cluster, group),
      initContainers: [
        ...when(cluster.memoryMapping === 'sysctl', sysctlContainer(cluster, group)),
        ...sidecarContainers(cluster, group),
      ],
      containers: [crateContainer(cluster, group)],
      volumes: [
        { name: 'crate-config', downwardAPI: { items: [{ path: 'crate.yml', fieldRef: configField }] } },
        { name: 'crate-tmp', emptyDir: {} },
        { name: 'crate-topology', configMap: { name: names.topology(cluster) } },
        { name: 'crate-state', configMap: { name: names.state(cluster), optional: true } },
        ...sidecarVolumes(cluster),
        ...keystoreVolumes(cluster),
        ...storeTrustVolumes(cluster),
        ...(cluster.backupClaim
          ? [{ name: 'backups', persistentVolumeClaim: { claimName: cluster.backupClaim } }]
          : []),
        ...(cluster.restoreClaim
          ? [{ name: 'restore', persistentVolumeClaim: { claimName: cluster.restoreClaim, readOnly: true } }]
          : []),
      ],
    },
  };
  return patched(template, group.podTemplate, group.path, fixedLabels(cluster, group));
}
