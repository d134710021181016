/** Finds Kubernetes objects by kind, and gives each the type of that kind. */
import type { k8s } from 'cdk8s-plus-28';
import { isMap } from '../../base/json';
import { clusterOf, placedName } from '../names';
import type { KubeObject, PodTemplate, Wire } from '../object';

/** The metadata that only an object from the API server has. */
export interface Stored extends KubeObject {
  readonly metadata: KubeObject['metadata'] & {
    readonly uid?: string;
    readonly generation?: number;
    readonly resourceVersion?: string;
    readonly creationTimestamp?: string;
    readonly deletionTimestamp?: string;
    readonly finalizers?: readonly string[];
    readonly ownerReferences?: readonly { kind: string }[];
  };
}

export interface ClaimTemplate {
  readonly metadata: KubeObject['metadata'];
  readonly spec: Wire<k8s.PersistentVolumeClaimSpec> & { readonly resources: { requests: { storage: string } } };
}

export interface StatefulSet extends Stored {
  readonly spec: Omit<Wire<k8s.StatefulSetSpec>, 'template' | 'volumeClaimTemplates'> & {
    readonly template: PodTemplate;
    readonly volumeClaimTemplates?: readonly ClaimTemplate[];
  };
  readonly status?: {
    readonly observedGeneration?: number;
    readonly readyReplicas?: number;
    readonly currentRevision?: string;
    readonly updateRevision?: string;
  };
}

export interface Service extends KubeObject {
  readonly spec: Wire<k8s.ServiceSpec>;
}

export interface ConfigMap extends KubeObject {
  readonly data?: Readonly<Record<string, string>>;
}

interface Condition {
  readonly type: string;
  readonly status: string;
  readonly message?: string;
}

export interface Job extends Stored {
  readonly spec: Wire<k8s.JobSpec>;
  readonly status?: { readonly conditions?: readonly Condition[] };
}

export interface ContainerStatus {
  readonly name: string;
  readonly state?: {
    readonly running?: object;
    readonly waiting?: { reason?: string; message?: string };
    readonly terminated?: { exitCode: number; reason?: string; finishedAt?: string };
  };
  readonly lastState?: ContainerStatus['state'];
}

export interface Pod extends Stored {
  readonly spec: Wire<k8s.PodSpec>;
  readonly status: {
    readonly conditions?: readonly Condition[];
    readonly containerStatuses?: readonly ContainerStatus[];
    readonly initContainerStatuses?: readonly ContainerStatus[];
  };
}

export interface Claim extends Stored {
  readonly spec: ClaimTemplate['spec'];
  readonly status: { readonly phase?: string; readonly capacity?: { storage: string } };
}

export interface Event extends KubeObject {
  readonly involvedObject: { readonly kind: string; readonly name: string; readonly uid?: string };
  readonly reason: string;
  readonly message: string;
}

export interface EndpointSlice extends KubeObject {
  readonly endpoints: readonly { readonly nodeName?: string; readonly zone?: string }[] | null;
}

/** The type of each kind that is read. Add a kind here, in place of a cast where it is used. */
export interface Kinds {
  ConfigMap: ConfigMap;
  CronJob: KubeObject & { readonly spec: Wire<k8s.CronJobSpec> };
  EndpointSlice: EndpointSlice;
  Event: Event;
  Job: Job;
  PersistentVolumeClaim: Claim;
  Pod: Pod;
  Service: Service;
  StatefulSet: StatefulSet;
}

/** `Kind/name`, or `Kind/namespace/name` for one of ours outside its cluster's namespace. */
export const objectId = (object: Pick<KubeObject, 'kind' | 'metadata'>): string =>
  `${object.kind}/${placedName(object)}`;

export const ofKind = <Kind extends keyof Kinds>(objects: readonly KubeObject[], kind: Kind): Kinds[Kind][] =>
  objects.filter((object): object is Kinds[Kind] => object.kind === kind);

export const named = <Kind extends keyof Kinds>(
  objects: readonly KubeObject[],
  kind: Kind,
  name: string,
): Kinds[Kind] | undefined => ofKind(objects, kind).find(({ metadata }) => metadata.name === name);

/** The objects among parsed documents, with Lists unpacked. */
export const objectsOf = (documents: readonly unknown[]): KubeObject[] =>
  documents.flatMap((document) => {
    if (!isMap(document)) return [];
    if (Array.isArray(document.items)) return objectsOf(document.items);
    return isMap(document.metadata) ? [document as KubeObject] : [];
  });

export interface ClusterObjects {
  readonly namespace: string;
  readonly name: string;
  readonly objects: KubeObject[];
}

/** Our objects, by the cluster that they belong to. Those of other tools are left out. */
export function clustersIn(objects: Iterable<unknown>): ClusterObjects[] {
  const clusters = new Map<string, ClusterObjects>();
  for (const object of objects) {
    const owner = clusterOf(object);
    if (!owner) continue;
    const key = `${owner.namespace}/${owner.name}`;
    if (!clusters.has(key)) clusters.set(key, { ...owner, objects: [] });
    clusters.get(key)!.objects.push(object as KubeObject);
  }
  return [...clusters.values()];
}
