/** Holds both renders of a fleet in little memory, until each cluster is read. */
import { clusterOf, isRuntime, names } from '../kube/names';
import { hash, type KubeObject } from '../kube/object';
import { environmentOf } from '../spec/environment';

/** An object of another tool, in the folder of the cluster `namespace/name`. It is applied along with that cluster. */
export class Neighbour {
  constructor(
    readonly cluster: string,
    readonly object: KubeObject,
  ) {}
}

/** Objects from `<folder>/<namespace>/<name>/`. The folder stands for an environment, whether or not they declare one. */
export class InFolder {
  constructor(
    readonly folder: string,
    readonly objects: Iterable<unknown>,
  ) {}
}

/** An object that waits for its turn. Past the first few clusters it is JSON, since a large fleet fits in memory that way. */
type Waiting = KubeObject | string;
const FEW_CLUSTERS = 16;

export const unpacked = (objects: readonly Waiting[] = []): KubeObject[] =>
  objects.map((each) => (typeof each === 'string' ? (JSON.parse(each) as KubeObject) : each));

/** One cluster on one side of a change. */
export interface Instance {
  readonly namespace: string;
  readonly name: string;
  /** The folder that it is in, else the environment that it declares. */
  readonly environment?: string;
  /** `metadata.environment`. Unlike the folder, it is the same from wherever the render is looked at. */
  readonly declared?: string;
  readonly own: readonly Waiting[];
  readonly neighbours: readonly Waiting[];
}

/** What is in one folder under one namespace and name. The output of `cdk8s synth` has all environments in one. */
interface Bucket {
  readonly folder: string;
  readonly cluster: string;
  readonly own: { readonly declared?: string; readonly isNodes: boolean; readonly object: Waiting }[];
  readonly neighbours: Waiting[];
}

/** With a hash in place of the sidecar's code or a dashboard. */
function compact(object: KubeObject, cluster: { name: string }): KubeObject {
  const isBulky =
    object.kind === 'ConfigMap' &&
    (isRuntime(cluster, object.metadata.name) || object.metadata.name === names.dashboard(cluster));
  return isBulky ? { ...object, data: hash(object.data ?? {}) } : object;
}

function sortInto(buckets: Map<string, Bucket>, objects: Iterable<unknown>, folder: string): void {
  const bucketOf = (cluster: string): Bucket => {
    const key = `${folder}/${cluster}`;
    if (!buckets.has(key)) buckets.set(key, { folder, cluster, own: [], neighbours: [] });
    return buckets.get(key)!;
  };
  const waiting = (object: KubeObject): Waiting => (buckets.size > FEW_CLUSTERS ? JSON.stringify(object) : object);
  for (const object of objects) {
    const owner = clusterOf(object);
    if (owner) {
      const { kind, metadata } = object as KubeObject;
      bucketOf(`${owner.namespace}/${owner.name}`).own.push({
        declared: environmentOf(metadata),
        isNodes: kind === 'StatefulSet',
        object: waiting(compact(object as KubeObject, owner)),
      });
    } else if (object instanceof Neighbour) bucketOf(object.cluster).neighbours.push(waiting(object.object));
    else if (object instanceof InFolder) sortInto(buckets, object.objects, object.folder);
  }
}

/** The StatefulSets say which environments there are. An object that names none of them goes with the first. */
function instancesIn({ folder, cluster, own, neighbours }: Bucket): Instance[] {
  const [namespace = '', name = ''] = cluster.split('/');
  const nodes = own.filter(({ isNodes }) => isNodes);
  const all = [...new Set((nodes.length > 0 ? nodes : own).map(({ declared }) => declared))];
  if (all.length === 0) all.push(undefined);
  return all.map((declared, i) => ({
    namespace,
    name,
    declared,
    environment: [folder, (!folder || all.length > 1) && declared].filter(Boolean).join('/') || undefined,
    own: own.filter((each) => Math.max(all.indexOf(each.declared), 0) === i).map(({ object }) => object),
    neighbours,
  }));
}

export const titleOf = ({ environment, namespace, name }: Omit<Instance, 'own' | 'neighbours'>): string =>
  `${environment ? `${environment}/` : ''}${namespace}/${name}`;

/** The clusters of one side, by their titles. One that has only neighbours left is among them. */
export function byCluster(objects: Iterable<unknown>): Map<string, Instance> {
  const buckets = new Map<string, Bucket>();
  sortInto(buckets, objects, '');
  const side = new Map<string, Instance>();
  for (const instance of [...buckets.values()].flatMap(instancesIn)) {
    const earlier = side.get(titleOf(instance));
    side.set(titleOf(instance), earlier ? { ...earlier, own: [...earlier.own, ...instance.own] } : instance);
  }
  return side;
}
