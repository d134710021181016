import { PORTS, RUN_DIR, TOPOLOGY_DIR } from '../../../sidecar/shared/contract';
import { STATE_DIR } from '../../../sidecar/shared/tasks';
import { CONTAINERS, nodePrefix } from '../../kube/names';
import type { Container, Volume } from '../../kube/object';
import type { Cluster, Group } from '../../spec/cluster';
import { fieldEnv, runtimeContainer, secretEnv } from '../pod/containers';
import { serverVolumes } from '../pod/runtime';
import { credential } from '../secrets/credentials';
import { localUrl } from './crate-yml';

const TOKEN_DIR = '/etc/crate/token';

/** A native sidecar, so that it outlives CrateDB at shutdown. */
export function sidecarContainers(cluster: Cluster, group: Group): Container[] {
  if (!cluster.sidecar) return [];
  return [
    {
      name: CONTAINERS.sidecar,
      restartPolicy: 'Always',
      ...runtimeContainer(cluster, cluster.sidecar.resources, [
        { name: 'crate-run', mountPath: RUN_DIR },
        { name: 'crate-token', mountPath: TOKEN_DIR, readOnly: true },
        { name: 'crate-topology', mountPath: TOPOLOGY_DIR, readOnly: true },
        { name: 'crate-state', mountPath: STATE_DIR, readOnly: true },
      ]),
      env: [
        // The variable holds the pod until the Secret is filled. The file follows a rotation.
        secretEnv('BOOTSTRAP_TOKEN', credential(cluster, 'token')),
        { name: 'BOOTSTRAP_TOKEN_FILE', value: `${TOKEN_DIR}/token` },
        { name: 'CRATE_HTTP_URL', value: `${localUrl(cluster)}/_sql` },
        { name: 'METRICS_PORT', value: String(cluster.ports.metrics) },
        { name: 'NODE_PREFIX', value: nodePrefix(group) },
        fieldEnv('POD_NAME', 'metadata.name'),
      ],
      ports: [
        { name: 'control', containerPort: PORTS.control, protocol: 'TCP' },
        { name: 'metrics', containerPort: cluster.ports.metrics, protocol: 'TCP' },
      ],
      livenessProbe: {
        httpGet: { path: '/health', port: PORTS.control },
        periodSeconds: 10,
        timeoutSeconds: 5,
        failureThreshold: 6,
      },
    },
  ];
}

export function sidecarVolumes(cluster: Cluster): Volume[] {
  if (!cluster.sidecar) return [];
  const token = credential(cluster, 'token');
  return [
    ...serverVolumes(cluster),
    { name: 'crate-run', emptyDir: {} },
    {
      name: 'crate-token',
      secret: { secretName: token.name, items: [{ key: token.key, path: 'token' }], optional: true },
    },
  ];
}
