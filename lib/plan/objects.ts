/** Compares the objects of two renders of a cluster, leaf by leaf. */
import { TASK_CONFIG_KEY } from '../../sidecar/shared/contract';
import { leaves, same, type Leaf } from '../base/json';
import { ANNOTATIONS, isExtra, names } from '../kube/names';
import type { KubeObject } from '../kube/object';
import { objectId, type ClusterView, type GroupView, type StatefulSet } from '../kube/reader';

export interface ObjectLeaf extends Leaf {
  /** As `Kind/name`. */
  readonly object: string;
}

const parsedSettings = new WeakMap<GroupView['settings'], Record<string, string>>();

/** crate.yml, with each value as CrateDB reads it. Many rules ask, so a group's is parsed once. */
export function settingValues(group: GroupView): Readonly<Record<string, string>> {
  const plain = (json: string): string => {
    try {
      return String(JSON.parse(json));
    } catch {
      // A patch may have written plain YAML.
      return json;
    }
  };
  const values =
    parsedSettings.get(group.settings) ??
    Object.fromEntries(Object.entries(group.settings).map(([name, json]) => [name, plain(json)]));
  parsedSettings.set(group.settings, values);
  return values;
}

/** The two documents that our objects hold as text are opened, so that one value in them is one leaf. */
function opened(cluster: ClusterView, object: KubeObject): object {
  if (objectId(object) === `ConfigMap/${names.tasks(cluster)}`)
    return { ...object, data: { ...(object.data as object), [TASK_CONFIG_KEY]: cluster.config } };
  const group =
    object.kind === 'StatefulSet' && cluster.groups.find((each) => each.statefulSet === object.metadata.name);
  if (!group) return object;
  const { spec } = object as StatefulSet;
  const { metadata } = group.template;
  const annotations = { ...metadata?.annotations, [ANNOTATIONS.config]: group.settings };
  return { ...object, spec: { ...spec, template: { ...group.template, metadata: { ...metadata, annotations } } } };
}

/** A Job cannot change, so its name ends in a hash of it. Without that, it is the same object in both renders. */
const lastingId = (id: string): string => id.replace(/^(Job\/crate-(?:converge|rollout)-.+)-[0-9a-f]{10}$/, '$1');

/** The objects that `spec.patches` changes in another way than before. Some may be new, and none is gone. */
export function repatched(before: ClusterView, after: ClusterView): string[] {
  const marks = ({ objects }: ClusterView): Map<string, string | undefined> =>
    new Map([...objects].map(([id, { metadata }]) => [lastingId(id), metadata.annotations?.[ANNOTATIONS.patches]]));
  const old = marks(before);
  return [...marks(after)].flatMap(([id, mark]) => (old.get(id) === mark ? [] : id));
}

/** The differences within the renderer's own objects that both renders have. */
export function objectLeaves(before: ClusterView, after: ClusterView): ObjectLeaf[] {
  const old = new Map([...before.objects].map(([id, object]) => [lastingId(id), object]));
  return [...after.objects].flatMap(([id, next]) => {
    const object = lastingId(id);
    const previous = old.get(object);
    if (!previous || isExtra(previous) || isExtra(next) || same(previous, next)) return [];
    const found = leaves(opened(before, previous), opened(after, next));
    // What is left is a change of spelling only, such as a default that is now written out.
    return (found.length > 0 ? found : leaves(previous, next)).map((leaf) => ({ ...leaf, object }));
  });
}
