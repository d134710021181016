/** All that is applied with a cluster: our objects, its extra objects, and those of other tools in its folder. */
import { isMap, valueAt } from '../../base/json';
import { clusterOf, isExtra } from '../../kube/names';
import type { Container, KubeObject, PodTemplate } from '../../kube/object';
import { objectId, type ClusterView } from '../../kube/reader';
import { newly, type Change, type Found } from '../change';
import type { Fields } from './readers';

export type Labels = Readonly<Record<string, string>>;

export interface Folder {
  readonly cluster: ClusterView;
  readonly all: readonly KubeObject[];
  /** Those in the cluster's namespace, and those that name none. */
  readonly local: readonly KubeObject[];
}

export function folderWith(cluster: ClusterView, neighbours: Iterable<KubeObject> = []): Folder {
  const all = [...cluster.objects.values(), ...neighbours];
  return { cluster, all, local: all.filter((object) => namespaceOf(cluster, object) === cluster.namespace) };
}

export const folderOf = (change: Change, side: 'before' | 'after'): Folder =>
  folderWith(change[side], change.neighbours[side].values());

/** `newly` for an invariant of the whole folder. */
export const newlyInFolder = (change: Change, judge: (folder: Folder) => Iterable<Found>): Found[] =>
  newly(change, (cluster) => judge(folderOf(change, cluster === change.before ? 'before' : 'after')));

export const namespaceOf = (cluster: ClusterView, { metadata }: KubeObject): string =>
  metadata.namespace ?? cluster.namespace;

export const isOurs = (object: KubeObject): boolean => clusterOf(object) !== undefined && !isExtra(object);

export const titleOf = ({ kind, metadata }: KubeObject): string => `${kind} ${metadata.name}`;

/** For a finding that says what another's object does, so that no warning calls that unknown. Ours may have more patches. */
export const about = (object: KubeObject | undefined, found: Found): Found =>
  object && !isOurs(object) ? { ...found, about: [objectId(object)] } : found;

/** Nothing has checked the objects of other tools, so what is no list counts as an empty one. */
export function listAt<Item = Fields>(object: unknown, path: string): Item[] {
  const value = valueAt(object, path);
  return Array.isArray(value) ? (value.filter((item) => item !== null) as Item[]) : [];
}

/** Whether a label selector matches. An empty one matches everything. */
export function selects(selector: unknown, labels: Labels = {}): boolean {
  const holds = (term: Fields): boolean => {
    const value = labels[String(term.key)];
    const isThere = String(term.operator).endsWith('In')
      ? listAt<unknown>(term, 'values').includes(value)
      : value !== undefined;
    return isThere === (term.operator === 'In' || term.operator === 'Exists');
  };
  return (
    Object.entries(valueAt(selector, 'matchLabels') ?? {}).every(([key, value]) => labels[key] === value) &&
    listAt(selector, 'matchExpressions').every(holds)
  );
}

/** Kubernetes adds these to each pod of a StatefulSet. */
const POD_NAME = 'statefulset.kubernetes.io/pod-name';
const POD_INDEX = 'apps.kubernetes.io/pod-index';

/** Whether a Service sends connections to any node. One with no selector has no endpoints. */
export function leadsToNodes({ groups }: ClusterView, service: KubeObject | undefined): boolean {
  const selector = (valueAt(service, 'spec.selector') ?? {}) as Labels;
  const { [POD_NAME]: pod, [POD_INDEX]: _, ...matchLabels } = selector;
  const isPodOf = (set: string): boolean => pod === undefined || String(pod).replace(/-\d+$/, '') === set;
  return (
    Object.keys(selector).length > 0 &&
    groups.some(
      ({ statefulSet, template }) => isPodOf(statefulSet) && selects({ matchLabels }, template.metadata?.labels),
    )
  );
}

/** The pods that an object of any kind runs. */
export const podOf = (object: KubeObject): PodTemplate | undefined =>
  [object, valueAt(object, 'spec.template'), valueAt(object, 'spec.jobTemplate.spec.template')].find(
    (each): each is PodTemplate => isMap(each) && listAt(each, 'spec.containers').length > 0,
  );

export const containersOf = (pod: PodTemplate): Container[] => [
  ...listAt<Container>(pod, 'spec.initContainers'),
  ...listAt<Container>(pod, 'spec.containers'),
];

export interface Reference {
  readonly kind: string;
  readonly name: string;
  /** The keys of it that are named. */
  readonly keys: readonly unknown[];
  readonly optional?: boolean;
}

/** The fields of a pod that name another object, wherever they stand: in a volume, a projection, `env` or `envFrom`. */
const REFERENCE_KINDS: ReadonlyMap<string, string> = new Map([
  ...['configMap', 'configMapRef', 'configMapKeyRef'].map((field) => [field, 'ConfigMap'] as const),
  ...['secret', 'secretRef', 'secretKeyRef', 'imagePullSecrets'].map((field) => [field, 'Secret'] as const),
  ['persistentVolumeClaim', 'PersistentVolumeClaim'],
]);

function referenceOf(kind: string, value: Fields): Reference {
  const keys = [value, ...listAt(value, 'items')].flatMap(({ key }) => key ?? []);
  return {
    kind,
    name: String(value.name ?? value.secretName ?? value.claimName),
    keys,
    optional: value.optional === true,
  };
}

/** What a pod's spec mounts or reads. */
export function referencesIn(value: unknown, field = '', found: Reference[] = []): Reference[] {
  if (Array.isArray(value)) for (const item of value) referencesIn(item, field, found);
  else if (isMap(value)) {
    const kind = REFERENCE_KINDS.get(field);
    if (kind) found.push(referenceOf(kind, value));
    else for (const key of Object.keys(value)) referencesIn(value[key], key, found);
  }
  return found;
}

/** The Secret that a controller writes for this object, and deletes with it. */
export function secretMadeBy(object: KubeObject): string | undefined {
  const name = (valueAt(object, 'spec.target.name') as string | undefined) ?? object.metadata.name;
  return /^(Sealed|External)Secret$/.test(object.kind) ? name : undefined;
}
