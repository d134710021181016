import { DRILL_DIR } from '../../../sidecar/shared/drill';
import { commonLabels, CONTAINERS, names } from '../../kube/names';
import { when, type PodTemplate, type Volume } from '../../kube/object';
import type { Cluster, Drill } from '../../spec/cluster';
import { formatSize } from '../../spec/quantity';
import { DRILL_PATH } from '../../spec/rules/drill';
import { storeTrustVolumes } from '../nodes/store-trust';
import { podSecurity, runtimeContainer, SAFE_TO_EVICT } from '../pod/containers';
import { NO_MESH } from '../pod/mesh';
import { patched } from '../pod/patch';
import { taskVolumes } from '../pod/runtime';
import { TASK_ANNOTATIONS } from '../tasks/jobs';
import { drillNode } from './node';

const TOKEN_DIR = '/var/run/secrets/kubernetes.io/serviceaccount';

/** What Kubernetes would mount in every container, so that only the task gets it. */
const API_ACCESS: Volume = {
  name: 'api-access',
  projected: {
    sources: [
      { serviceAccountToken: { path: 'token', expirationSeconds: 3600 } },
      { configMap: { name: 'kube-root-ca.crt', items: [{ key: 'ca.crt', path: 'ca.crt' }] } },
      {
        downwardAPI: {
          items: [{ path: 'namespace', fieldRef: { apiVersion: 'v1', fieldPath: 'metadata.namespace' } }],
        },
      },
    ],
  },
};

/** Its claim belongs to the pod, and is deleted with it. */
const disk = (cluster: Cluster, { disk: { size, storageClass } }: Drill): Volume => ({
  name: 'data',
  ephemeral: {
    volumeClaimTemplate: {
      metadata: { labels: commonLabels(cluster, 'drill') },
      spec: {
        accessModes: ['ReadWriteOnce'],
        volumeMode: 'Filesystem',
        storageClassName: storageClass,
        resources: { requests: { storage: formatSize(size) } },
      },
    },
  },
});

/**
 * It is a component of its own, so that no Service, budget or NetworkPolicy takes it for a node. `tasks.podTemplate`
 * does not apply, since that may name an account with the rights of the other tasks.
 */
export function drillPod(cluster: Cluster, drill: Drill): PodTemplate {
  const { tasks, scc, backupClaim } = cluster;
  const labels = commonLabels(cluster, 'drill');
  const task = runtimeContainer(cluster, tasks.resources, [
    { name: 'drill-run', mountPath: DRILL_DIR },
    { name: API_ACCESS.name, mountPath: TOKEN_DIR, readOnly: true },
  ]);
  const template: PodTemplate = {
    metadata: {
      labels: { ...NO_MESH.labels, ...labels },
      annotations: {
        ...TASK_ANNOTATIONS,
        ...NO_MESH.annotations,
        // An evicted drill starts from the beginning.
        [SAFE_TO_EVICT]: 'false',
        ...(scc === 'nonroot-v2' && { 'openshift.io/required-scc': scc }),
      },
    },
    spec: {
      restartPolicy: 'Never',
      serviceAccountName: names.drill(cluster),
      automountServiceAccountToken: false,
      enableServiceLinks: false,
      securityContext: podSecurity(scc === 'restricted-v2' ? 'assigned' : 'own'),
      imagePullSecrets: [...new Set([...cluster.pullSecrets, ...tasks.pullSecrets])].map((name) => ({ name })),
      nodeSelector: Object.keys(tasks.nodeSelector ?? {}).length > 0 ? tasks.nodeSelector : undefined,
      tolerations: tasks.tolerations,
      initContainers: [drillNode(cluster, drill)],
      containers: [{ name: CONTAINERS.task, ...task, args: ['drill', names.tasks(cluster)] }],
      volumes: [
        disk(cluster, drill),
        { name: 'drill-run', emptyDir: {} },
        { name: 'drill-tmp', emptyDir: {} },
        API_ACCESS,
        ...taskVolumes(cluster, 'drill'),
        ...storeTrustVolumes(cluster),
        ...when(backupClaim, { name: 'backups', persistentVolumeClaim: { claimName: backupClaim!, readOnly: true } }),
      ],
    },
  };
  return patched(template, drill.podTemplate, DRILL_PATH, labels);
}
