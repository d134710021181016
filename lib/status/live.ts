/** The fields of live objects that status reads. */
import type { KubeObject } from '../manifests/object';

export interface Live<Spec, Status> {
  readonly kind: string;
  readonly metadata: KubeObject['metadata'] & {
    readonly generation?: number;
    readonly creationTimestamp: string;
    readonly deletionTimestamp?: string;
  };
  readonly spec: Spec;
  readonly status: Status;
}

interface Condition {
  readonly type: string;
  readonly status: string;
  readonly message?: string;
}

export interface ContainerStatus {
  readonly name: string;
  readonly ready: boolean;
  readonly state?: {
    readonly running?: object;
    readonly waiting?: { reason?: string; message?: string };
    readonly terminated?: { exitCode: number; reason?: string };
  };
  readonly lastState?: ContainerStatus['state'];
}

export type Pod = Live<
  { readonly containers: readonly { name: string; image: string }[] },
  {
    readonly conditions?: readonly Condition[];
    readonly containerStatuses?: readonly ContainerStatus[];
    readonly initContainerStatuses?: readonly ContainerStatus[];
  }
>;

export type StatefulSet = Live<
  { readonly replicas: number; readonly updateStrategy?: { rollingUpdate?: { partition?: number } } },
  { readonly observedGeneration?: number; readonly updateRevision?: string }
>;

export type Job = Live<
  { readonly template: { spec: { containers: readonly { args?: readonly string[] }[] } } },
  { readonly conditions?: readonly Condition[] }
>;

export type Claim = Live<
  { readonly storageClassName?: string; readonly resources: { requests: { storage: string } } },
  { readonly phase?: string; readonly capacity?: { storage: string } }
>;

export interface Event {
  readonly involvedObject: { readonly name: string };
  readonly reason: string;
  readonly message: string;
}

export const hasCondition = ({ status }: Pod | Job, type: string): boolean =>
  status.conditions?.some((each) => each.type === type && each.status === 'True') ?? false;

export const isReady = (pod: Pod): boolean => hasCondition(pod, 'Ready') && !pod.metadata.deletionTimestamp;

export const crateStatus = (pod: Pod): ContainerStatus | undefined =>
  pod.status.containerStatuses?.find((status) => status.name === 'crate');

export const podsOf = (set: StatefulSet, pods: readonly Pod[]): Pod[] =>
  pods.filter((pod) => pod.metadata.name.replace(/-\d+$/, '') === set.metadata.name);

export const isUpdated = (pod: Pod, set: StatefulSet): boolean =>
  pod.metadata.labels?.['controller-revision-hash'] === set.status.updateRevision;

export const isHeld = (set: StatefulSet): boolean => (set.spec.updateStrategy?.rollingUpdate?.partition ?? 0) > 0;
