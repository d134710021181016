/**
 * Unknown is not harmless. It warns of whatever is done to our objects past the fields of the cluster file, and of any
 * other object that can act on them, unless that is on one of the short lists here.
 */
import { isMap, same } from '../../base/json';
import { hides } from '../../base/secrets';
import { names, nodeSelector } from '../../kube/names';
import type { KubeObject } from '../../kube/object';
import type { ClusterView } from '../../kube/reader';
import { warn, type Change, type Found } from '../change';
import { othersOf } from '../differences';
import { objectsInWords, placeOf, shortPath, shownValues, type ObjectLeaf } from '../objects';
import { departures, isHash } from '../side';
import { inFlow } from '../values';

const POD = String.raw`^template\.spec\.`;
const CONTAINER = String.raw`${POD}(containers|initContainers)\[[^\]]+\]\.`;

/** A key without a prefix is private to the user, by Kubernetes' convention. Istio's `istio-injection` breaks that. */
const OWN_KEY = String.raw`(?!istio)([^/]+|app\.kubernetes\.io/(version|instance)|prometheus\.io/[^/]+)$`;

/** Harmless as long as it takes the place of nothing of ours. */
const HARMLESS_TO_ADD = new RegExp(
  [
    String.raw`^(template\.|spec\.jobTemplate\.)?metadata\.(labels|annotations)\.${OWN_KEY}`,
    String.raw`${POD}(priorityClassName|tolerations\[[^\]]+\]|imagePullSecrets\[[^\]]+\]|dnsConfig\.options\[[^\]]+\])$`,
    String.raw`${CONTAINER}(env\[TZ\]|terminationMessagePolicy)$`,
    String.raw`^spec\.(sessionAffinity|revisionHistoryLimit)$`,
  ].join('|'),
);

/** Harmless with these values only. */
const HARMLESS_VALUES: readonly (readonly [path: RegExp, value: RegExp])[] = [
  [/^spec\.(successful|failed)JobsHistoryLimit$/, /^[1-9]/],
  [new RegExp(`${CONTAINER}imagePullPolicy$`), /^(Always|IfNotPresent)$/],
  [/^template\.metadata\.\w+\.(sidecar\.istio\.io|linkerd\.io)\/inject$/, /^(false|disabled)$/],
];

function isHarmless(leaf: ObjectLeaf): boolean {
  const path = shortPath(leaf);
  if (leaf.before === undefined && HARMLESS_TO_ADD.test(path)) return true;
  return isHash(leaf) || HARMLESS_VALUES.some(([where, value]) => where.test(path) && value.test(String(leaf.after)));
}

/** The departures from the cluster file that the earlier render did not have. */
function newDepartures({ sides: { before, after } }: Change): ObjectLeaf[] {
  const found = after.departures.filter((leaf) => !isHarmless(leaf));
  if (found.length === 0) return [];
  const isNewCluster = before.view.objects.size === 0;
  const earlier = before.record || isNewCluster ? before.departures : departures(after.record!.plain, before.objects);
  // An item may have moved within its list. What waits for a cluster to resume has its secrets hidden.
  const place = (leaf: ObjectLeaf): string => placeOf(leaf).replace(/\[\d+\]/g, '');
  const alike = (a: unknown, b: unknown): boolean => same(a, b) || hides(a, b) || hides(b, a);
  const known = new Map<string, ObjectLeaf[]>(earlier.map((leaf) => [place(leaf), []]));
  for (const leaf of earlier) known.get(place(leaf))!.push(leaf);
  return found.filter(
    (leaf) => !known.get(place(leaf))?.some((old) => alike(old.before, leaf.before) && alike(old.after, leaf.after)),
  );
}

const MAX_LISTED = 5;
const MAX_VALUE = 100;

function inWords(leaf: ObjectLeaf): string {
  if (!leaf.path) return leaf.after ? 'is added' : 'is left out';
  const value = inFlow(shownValues(leaf)[1]);
  if (leaf.after === undefined) return `loses ${shortPath(leaf)}`;
  return `gets ${shortPath(leaf)}: ${value.length > MAX_VALUE ? `${value.slice(0, MAX_VALUE)}…` : value}`;
}

/** One warning for all objects that are changed in the same way. */
function patchFindings(found: readonly ObjectLeaf[]): Found[] {
  const byObject = new Map<string, Set<string>>();
  for (const leaf of found)
    byObject.set(leaf.object, (byObject.get(leaf.object) ?? new Set<string>()).add(inWords(leaf)));
  const byEdit = new Map<string, string[]>();
  for (const [object, edits] of byObject) {
    const rest = edits.size > MAX_LISTED ? [`has ${edits.size - MAX_LISTED} more changes`] : [];
    const text = [...[...edits].slice(0, MAX_LISTED), ...rest].join('; ');
    byEdit.set(text, [...(byEdit.get(text) ?? []), object]);
  }
  return Array.from(byEdit, ([text, objects]) =>
    warn(
      'unchecked',
      [objects, text],
      `${objects.length > 1 ? 'Each of ' : ''}${objectsInWords(objects)} ${text}. No field of the cluster file asks for that, so plan cannot tell whether it is safe.`,
      'Use a field where there is one. Otherwise review the patch by hand, and try it on a cluster that does not matter.',
    ),
  );
}

function* lostRecord({ before, after }: Change['sides']): Iterable<Found> {
  if (after.record || !(after.stored ?? before.stored)) return;
  yield warn(
    'unchecked',
    ['record'],
    `The cluster file in ConfigMap/${names.record(after.view)} is missing or cannot be read, so plan cannot tell what was patched.`,
    'Render again with this release of cdk8s-cratedb, and leave that ConfigMap as it is.',
  );
}

/** These only watch, or hold data for whoever asks for it. */
const PASSIVE =
  /^(ConfigMap|PodMonitor|ServiceMonitor|PrometheusRule|Probe|ServiceAccount|PriorityClass|StorageClass)$/;

const WORKLOAD = /^(Pod|Deployment|StatefulSet|DaemonSet|ReplicaSet|Job|CronJob)$/;

/** These act only on what they name or select. Any other kind may act on a whole namespace, as a quota or a policy does. */
const TARGETED =
  /^(Service|Ingress|(HTTP|GRPC|TCP|TLS)Route|IngressRoute(TCP)?|Middleware(TCP)?|NetworkPolicy|PodDisruptionBudget|(Horizontal|Vertical)PodAutoscaler|PersistentVolumeClaim|(Sealed|External)?Secret|SecretStore|Issuer|Certificate|Namespace)$/;

/** Each value in an object, with its key. */
function* entriesIn(value: unknown, key = ''): Iterable<readonly [key: string, value: unknown]> {
  yield [key, value];
  if (Array.isArray(value)) for (const item of value) yield* entriesIn(item, key);
  else if (isMap(value)) for (const [name, item] of Object.entries(value)) yield* entriesIn(item, name);
}

/** What another object can refer to. */
interface Targets {
  readonly namespace: string;
  /** The names of our objects and of the Secrets with our credentials. */
  readonly names: ReadonlySet<string>;
  /** Those that are meant for applications: the client Service, and the users' Secrets. */
  readonly forClients: ReadonlySet<unknown>;
  /** The names of the objects that ours refer to. */
  readonly used: ReadonlySet<unknown>;
  readonly statefulSets: readonly string[];
  /** The labels of each kind of pod. */
  readonly pods: readonly Readonly<Record<string, unknown>>[];
  readonly nodeLabels: Readonly<Record<string, string>>;
}

const podLabelsIn = (entries: readonly (readonly [string, unknown])[]): Record<string, unknown>[] =>
  entries.flatMap(([key, value]) =>
    key === 'template' && isMap(value) && isMap(value.metadata) && isMap(value.metadata.labels)
      ? [value.metadata.labels]
      : [],
  );

function targetsOf(cluster: ClusterView, ours: Iterable<KubeObject>): Targets {
  const objects = [...ours].filter(({ kind }) => kind !== 'Namespace');
  const entries = objects.flatMap(({ spec }) => [...entriesIn(spec)]);
  const { config, service } = cluster;
  const credentials = [config?.systemPassword, config?.sql.via === 'sidecar' ? config.sql.token : undefined];
  const references = entries.flatMap(([key, value]) => {
    if (/^(secret|claim|serviceAccount)Name$/.test(key)) return value;
    return /^(configMap|secret)$|Ref$/.test(key) && isMap(value) ? value.name : [];
  });
  return {
    namespace: cluster.namespace,
    names: new Set([
      ...objects.map(({ metadata }) => metadata.name),
      ...credentials.flatMap((each) => each?.name ?? []),
    ]),
    forClients: new Set([
      service?.metadata.name,
      ...(config?.principals ?? []).flatMap(({ password, connection }) => [password?.name, connection?.name]),
    ]),
    used: new Set(references),
    statefulSets: cluster.groups.map(({ statefulSet }) => statefulSet),
    pods: podLabelsIn(entries),
    nodeLabels: nodeSelector(cluster),
  };
}

/** An expression counts as a match, unless it plainly asks for other pods. */
function selects(selector: Readonly<Record<string, unknown>>, labels: Readonly<Record<string, unknown>>): boolean {
  const { matchLabels, matchExpressions, ...plain } = selector;
  const expressions = Array.isArray(matchExpressions) ? matchExpressions.filter(isMap) : [];
  return (
    Object.entries({ ...plain, ...(isMap(matchLabels) && matchLabels) }).every(
      ([key, value]) => labels[key] === value,
    ) &&
    expressions.every(({ key, operator, values }) => operator !== 'In' || [values].flat().includes(labels[String(key)]))
  );
}

/** A kustomization that only lists files changes nothing in them. */
const onlyListsFiles = (object: KubeObject): boolean =>
  Object.keys(object).every((key) => /^(apiVersion|kind|metadata|resources|(secret|configMap)Generator)$/.test(key));

/** How an object can act on the cluster, if it can. */
function effectOf(object: KubeObject, targets: Targets): string | undefined {
  const { kind, metadata, ...body } = object;
  const isWorkload = WORKLOAD.test(kind);
  if (PASSIVE.test(kind))
    return targets.names.has(metadata.name) && !/Monitor|Rule/.test(kind)
      ? 'has the name of an object of the cluster'
      : undefined;
  if (kind === 'File') return onlyListsFiles(object) ? undefined : 'may change the objects beside it';
  if (kind === 'Namespace') {
    const steers = Object.keys({ ...metadata.labels, ...metadata.annotations }).some((key) =>
      /inject|pod-security|node-selector/.test(key),
    );
    return metadata.name === targets.namespace && steers
      ? 'changes which pods may run in the namespace, or how'
      : undefined;
  }
  const entries = [...entriesIn(body)];
  const words = entries.flatMap(([, value]) => (typeof value === 'string' ? (value.match(/[\w-]+/g) ?? []) : []));
  const isOurs = (word: string): boolean =>
    targets.names.has(word) || targets.statefulSets.some((set) => `-${word}`.replace(/-\d+$/, '').endsWith(`-${set}`));
  const named = [metadata.name, ...words].find((word) => isOurs(word) && !(isWorkload && targets.forClients.has(word)));
  if (named) return `refers to ${named}`;
  if ((metadata.namespace ?? targets.namespace) !== targets.namespace) return undefined;
  if (isWorkload) {
    const labels = kind === 'Pod' ? [metadata.labels ?? {}] : podLabelsIn(entries);
    return labels.some((each) => selects(targets.nodeLabels, each))
      ? 'has pods with the labels of the nodes'
      : undefined;
  }
  const spec = isMap(body.spec) ? body.spec : {};
  const selector = kind === 'NetworkPolicy' ? (spec.podSelector ?? {}) : spec.selector;
  if (isMap(selector) && targets.pods.some((labels) => selects(selector, labels))) return 'selects pods of the cluster';
  return TARGETED.test(kind) ? undefined : "is of a kind that may act on the cluster's objects without naming them";
}

function* otherFindings(change: Change, isTold: (place: string) => boolean): Iterable<Found> {
  const [old, next] = [othersOf(change, 'before'), othersOf(change, 'after')];
  if (old.size + next.size === 0) return;
  const [earlier, targets] = (['before', 'after'] as const).map((side) =>
    targetsOf(change.asRunning[side], change.sides[side].objects.values()),
  ) as [Targets, Targets];
  for (const id of new Set([...next.keys(), ...old.keys()])) {
    const [was, is] = [old.get(id), next.get(id)];
    const [had, has] = [was && effectOf(was, earlier), is && effectOf(is, targets)];
    // The cluster's own labels and annotations go on every extra object.
    const isSame =
      same(was && { ...was, metadata: undefined }, is && { ...is, metadata: undefined }) &&
      had === has &&
      !hasNewMetadata(was, is, change);
    const isUsed = was && earlier.used.has(was.metadata.name) && targets.used.has(was.metadata.name);
    const effect = has ?? had ?? (isUsed ? 'is used by the cluster' : undefined);
    if (isSame || !effect || isTold(`${id} `)) continue;
    yield warn(
      'unchecked',
      [id, effect],
      `${id}, which ${effect}, ${was && is ? 'changes' : is ? 'is added' : 'is removed'}. plan cannot tell whether that is safe.`,
      'Review it by hand: it can change who reaches the cluster, or whether its pods run.',
    );
  }
}

/** Whether an object's metadata has changed, apart from what the cluster's `metadata` puts on all objects. */
function hasNewMetadata(was: KubeObject | undefined, is: KubeObject | undefined, { sides }: Change): boolean {
  const [a, b] = [
    [was, sides.before.stored ?? sides.after.stored],
    [is, sides.after.stored],
  ].map(([object, record]) => {
    const common = { ...record?.metadata.labels, ...record?.metadata.annotations };
    const all = { ...object?.metadata.labels, ...object?.metadata.annotations };
    return Object.fromEntries(Object.entries(all).filter(([key, value]) => common[key] !== value));
  });
  return !same(a, b);
}

/** `known` is what the other rules have found. What one of them says all about is not warned of again. */
export function unknownFindings(change: Change, known: readonly Found[]): Found[] {
  const told = known.flatMap(({ about = [] }) => about.map((place) => (place.includes(' ') ? place : `${place} `)));
  const isTold = (place: string): boolean => told.some((start) => place.startsWith(start));
  return [
    ...lostRecord(change.sides),
    ...patchFindings(newDepartures(change).filter((leaf) => !isTold(placeOf(leaf)))),
    ...otherFindings(change, isTold),
  ];
}
