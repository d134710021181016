/** Sorts the objects of a render by the cluster and the environment that they belong to. */
import { isMap } from '../base/json';
import { clusterOf, isRuntime } from '../kube/names';
import type { KubeObject } from '../kube/object';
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

/** One cluster on one side of a change. */
export interface Instance {
  readonly namespace: string;
  readonly name: string;
  /** The folder that it is in, else the environment that it declares. */
  readonly environment?: string;
  /** `metadata.environment`. Unlike the folder, it is the same from wherever the render is looked at. */
  readonly declared?: string;
  readonly own: readonly KubeObject[];
  readonly neighbours: readonly KubeObject[];
}

/** What is in one folder under one namespace and name. The output of `cdk8s synth` has all environments in one. */
interface Bucket {
  readonly folder: string;
  readonly cluster: string;
  readonly own: { readonly declared?: string; readonly isNodes: boolean; readonly object: KubeObject }[];
  readonly neighbours: KubeObject[];
}

/** Our code is most of each cluster, and the same in all. So a fleet holds one copy of it, in `texts`. */
function sharingCode(object: KubeObject, cluster: { name: string }, texts: Map<unknown, unknown>): KubeObject {
  if (object.kind !== 'ConfigMap' || !isRuntime(cluster, object.metadata.name) || !isMap(object.data)) return object;
  for (const text of Object.values(object.data)) if (!texts.has(text)) texts.set(text, text);
  return {
    ...object,
    data: Object.fromEntries(Object.entries(object.data).map(([key, text]) => [key, texts.get(text)])),
  };
}

function sortInto(
  buckets: Map<string, Bucket>,
  objects: Iterable<unknown>,
  folder: string,
  texts: Map<unknown, unknown>,
): void {
  const bucketOf = (cluster: string): Bucket => {
    const key = `${folder}/${cluster}`;
    if (!buckets.has(key)) buckets.set(key, { folder, cluster, own: [], neighbours: [] });
    return buckets.get(key)!;
  };
  for (const object of objects) {
    const owner = clusterOf(object);
    if (owner) {
      const { kind, metadata } = object as KubeObject;
      bucketOf(`${owner.namespace}/${owner.name}`).own.push({
        declared: environmentOf(metadata),
        isNodes: kind === 'StatefulSet',
        object: sharingCode(object as KubeObject, owner, texts),
      });
    } else if (object instanceof Neighbour) bucketOf(object.cluster).neighbours.push(object.object);
    else if (object instanceof InFolder) sortInto(buckets, object.objects, object.folder, texts);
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
  [environment, namespace, name].filter(Boolean).join('/');

/** The clusters of one side, by their titles. One that has only neighbours left is among them. */
export function byCluster(objects: Iterable<unknown>): Map<string, Instance> {
  const buckets = new Map<string, Bucket>();
  sortInto(buckets, objects, '', new Map());
  const side = new Map<string, Instance>();
  for (const instance of [...buckets.values()].flatMap(instancesIn)) {
    const earlier = side.get(titleOf(instance));
    side.set(titleOf(instance), earlier ? { ...earlier, own: [...earlier.own, ...instance.own] } : instance);
  }
  return side;
}
