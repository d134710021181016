/** What the node pods and the task pods have in common. */
import type { k8s } from 'cdk8s-plus-28';
import type { SecretKey } from '../../../sidecar/shared/contract';
import { when, type Container, type EnvVar, type Wire } from '../../kube/object';
import type { Cluster } from '../../spec/cluster';
import { formatCpu, formatSize, MiB } from '../../spec/quantity';
import type { ResourcesSpec } from '../../spec/schema/kubernetes';
import { BUNDLE_FILE } from './runtime';

/** The user of the official image, who also owns the disks that the official operator leaves. */
const UID = 1000;
const RUNTIME_DIR = '/opt/crate-control';

export const RESTRICTED: Wire<k8s.SecurityContext> = {
  allowPrivilegeEscalation: false,
  capabilities: { drop: ['ALL'] },
  readOnlyRootFilesystem: true,
};

/** Tells the Cluster Autoscaler whether it may evict a pod in order to remove its host. */
export const SAFE_TO_EVICT = 'cluster-autoscaler.kubernetes.io/safe-to-evict';

/** OpenShift's `restricted-v2` assigns the user and the group, and refuses a pod that names its own. */
export function podSecurity(user: 'own' | 'assigned'): Wire<k8s.PodSecurityContext> {
  const identity = { runAsUser: UID, runAsGroup: UID, fsGroup: UID };
  return {
    runAsNonRoot: true,
    seccompProfile: { type: 'RuntimeDefault' },
    fsGroupChangePolicy: 'OnRootMismatch',
    ...(user === 'assigned' ? {} : identity),
  };
}

export function resources({ requests, limits }: ResourcesSpec): Wire<k8s.ResourceRequirements> {
  const amounts = ({ cpu, memory }: NonNullable<typeof limits> = {}): Record<string, string> => ({
    ...(cpu && { cpu: formatCpu(cpu) }),
    ...(memory && { memory: formatSize(memory) }),
  });
  return { requests: amounts(requests), limits: amounts(limits) };
}

/** A value that arrives as written. The kubelet would expand `$(NAME)` and halve `$$`. */
export const literalEnv = (name: string, value: string): EnvVar => ({
  name,
  value: value.replaceAll('$', '$$$$') || undefined,
});

export const secretEnv = (name: string, secret: SecretKey): EnvVar => ({
  name,
  valueFrom: { secretKeyRef: { name: secret.name, key: secret.key } },
});

export const fieldEnv = (name: string, fieldPath: string): EnvVar => ({
  name,
  valueFrom: { fieldRef: { apiVersion: 'v1', fieldPath } },
});

/**
 * Only heap limits that Node documents: it does not start with a flag that it has dropped, and then no database pod would.
 * The old space gets half of the container's memory.
 */
const heapFlags = ({ limits }: ResourcesSpec): string[] => [
  '--max-semi-space-size=1',
  ...when(limits?.memory, `--max-old-space-size=${Math.ceil((limits?.memory ?? 0) / MiB / 2)}`),
];

/** The fields of a container that runs crate-control. */
export function runtimeContainer(
  { runtime }: Cluster,
  amounts: ResourcesSpec,
  mounts: readonly Wire<k8s.VolumeMount>[] = [],
): Omit<Container, 'name'> {
  return {
    image: runtime.image,
    command: ['node', ...heapFlags(amounts), `${RUNTIME_DIR}/${BUNDLE_FILE}`],
    resources: resources(amounts),
    securityContext: RESTRICTED,
    terminationMessagePolicy: 'FallbackToLogsOnError',
    volumeMounts: [...when(runtime.bundled, { name: 'runtime', mountPath: RUNTIME_DIR, readOnly: true }), ...mounts],
  };
}
