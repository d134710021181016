import type { k8s } from 'cdk8s-plus-28';
import { CLUSTER_ID_KEY, PORTS, RUN_DIR, TOPOLOGY, TOPOLOGY_DIR } from '../../../sidecar/shared/contract';
import { APPROVED_KEY } from '../../../sidecar/shared/rollout/contract';
import { STATE_DIR } from '../../../sidecar/shared/tasks';
import { isEarlier } from '../../../sidecar/shared/version';
import { CONTAINERS, names, ZONE_LABEL } from '../../kube/names';
import { when, type Container, type EnvVar, type Wire } from '../../kube/object';
import { BACKUP_MOUNT, ordinals, RESTORE_MOUNT, type Cluster, type Group } from '../../spec/cluster';
import { MiB } from '../../spec/quantity';
import { fieldEnv, literalEnv, resources, RESTRICTED, secretEnv } from '../pod/containers';
import { diskMount } from './crate-yml';
import { readyScript, startScript, stopScript } from './scripts';
import { storeTrustEnv, storeTrustMounts } from './store-trust';
import { KEYSTORE_DIR, keystorePasswordEnv } from './tls';

export const javaOptionsFor = ({ version }: Cluster): string[] => [
  // The root is read-only, and an arbitrary user has no home. JavaScript functions unpack a library there.
  '-Duser.home=/tmp',
  // The JavaScript engine of earlier releases does not know this option, and the node would not start.
  ...when(!isEarlier(version, '5.10'), '-Dpolyglot.engine.userResourceCache=/tmp/polyglot'),
  '-Des.cgroups.hierarchy.override=/',
  // A dump is as large as the heap, and would fill a disk.
  '-XX:-HeapDumpOnOutOfMemoryError',
  '-XX:+ExitOnOutOfMemoryError',
];

/**
 * All that a node takes from the state ConfigMap. The tasks write that, so with the whole of it as its environment, they
 * could choose what the node runs. A key that is there wins over the topology's, which is how converge ends bootstrapping.
 */
export const STATE_VARIABLES: readonly string[] = [TOPOLOGY.initialMasters, CLUSTER_ID_KEY, APPROVED_KEY];

/** bin/crate passes its Java options through `eval`. */
const shellQuoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

function env(cluster: Cluster, group: Group): EnvVar[] {
  const users = Object.entries(group.env).sort(([a], [b]) => (a < b ? -1 : 1));
  return [
    fieldEnv('POD_NAME', 'metadata.name'),
    fieldEnv('POD_IP', 'status.podIP'),
    ...when(group.data, fieldEnv('CRATE_POD_HOST', 'spec.nodeName')),
    ...when(group.data && !group.zone, fieldEnv('CRATE_ZONE', `metadata.labels['${ZONE_LABEL}']`)),
    literalEnv('CRATE_HEAP_SIZE', `${group.heap / MiB}m`),
    literalEnv('CRATE_JAVA_OPTS', [...javaOptionsFor(cluster), ...group.javaOptions.map(shellQuoted)].join(' ')),
    literalEnv('CRATE_DISABLE_GC_LOGGING', 'true'),
    // The image sets no locale, and Java would then garble any variable that is not ASCII, such as a password.
    ...when(!Object.hasOwn(group.env, 'LANG'), literalEnv('LANG', 'C.UTF-8')),
    ...keystorePasswordEnv(cluster),
    ...storeTrustEnv(cluster),
    ...users.map(([name, value]) =>
      typeof value === 'string' ? literalEnv(name, value) : secretEnv(name, value.secretKeyRef),
    ),
    ...STATE_VARIABLES.filter((key) => !Object.hasOwn(group.env, key)).map((key) => ({
      name: key,
      valueFrom: { configMapKeyRef: { name: names.state(cluster), key, optional: true } },
    })),
  ];
}

/** Five failures in a row, so that a master election takes no pod out of the Service. */
function readinessProbe(cluster: Cluster): Wire<k8s.Probe> {
  const check = cluster.sidecar
    ? { httpGet: { path: '/ready', port: PORTS.control } }
    : { exec: { command: ['/bin/sh', '-c', readyScript(cluster)] } };
  return { ...check, periodSeconds: 2, timeoutSeconds: 5, failureThreshold: 5 };
}

/** It has no liveness probe: killing a node that is slow under load or in recovery makes things worse. */
export function crateContainer(cluster: Cluster, group: Group): Container {
  return {
    name: CONTAINERS.crate,
    image: cluster.image,
    command: ['/bin/sh', '-c', startScript(cluster, group)],
    workingDir: '/tmp',
    envFrom: [{ configMapRef: { name: names.topology(cluster) } }],
    env: env(cluster, group),
    ports: [
      { name: 'http', containerPort: PORTS.http, protocol: 'TCP' },
      { name: 'postgres', containerPort: PORTS.postgres, protocol: 'TCP' },
      { name: 'transport', containerPort: PORTS.transport, protocol: 'TCP' },
    ],
    resources: resources(group.resources),
    readinessProbe: readinessProbe(cluster),
    lifecycle: { preStop: { exec: { command: ['/bin/sh', '-c', stopScript(cluster, group)] } } },
    securityContext: RESTRICTED,
    terminationMessagePolicy: 'FallbackToLogsOnError',
    volumeMounts: [
      ...ordinals(group.disk.count).map((disk) => ({
        name: names.claimTemplate(group, disk),
        mountPath: diskMount(disk),
      })),
      { name: 'crate-config', mountPath: '/crate/config/crate.yml', subPath: 'crate.yml', readOnly: true },
      { name: 'crate-tmp', mountPath: '/tmp' },
      { name: 'crate-topology', mountPath: TOPOLOGY_DIR, readOnly: true },
      { name: 'crate-state', mountPath: STATE_DIR, readOnly: true },
      ...when(cluster.sidecar, { name: 'crate-run', mountPath: RUN_DIR }),
      // No subPath, or a renewed keystore would never show.
      ...when(cluster.ssl, { name: 'keystore', mountPath: KEYSTORE_DIR, readOnly: true }),
      ...when(cluster.backupClaim, { name: 'backups', mountPath: BACKUP_MOUNT }),
      ...when(cluster.restoreClaim, { name: 'restore', mountPath: RESTORE_MOUNT, readOnly: true }),
      ...storeTrustMounts(cluster),
    ],
  };
}
