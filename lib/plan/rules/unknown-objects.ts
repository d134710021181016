/** Warns of an extra object, or one of another tool, that can act on the cluster. */
import { isMap, same } from '../../base/json';
import { nodeSelector } from '../../kube/names';
import type { KubeObject } from '../../kube/object';
import type { ClusterView } from '../../kube/reader';
import { NO_NAMESPACE } from '../../render/extra';
import { warn, type Change, type Found } from '../change';
import { othersOf } from '../differences';
import { podOf, referencesIn, secretMadeBy, selects, type Labels } from './folder';
import { storeSecrets } from './readers';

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
  /** The Secrets and claims that our pods or tasks read, as `Kind/name`. */
  readonly read: ReadonlySet<string>;
  readonly statefulSets: readonly string[];
  /** The labels of each kind of pod. */
  readonly pods: readonly Labels[];
  readonly nodeLabels: Labels;
}

/** Pull secrets are meant to be shared, and a ConfigMap holds nothing to guard. */
const readBy = (object: KubeObject): string[] =>
  referencesIn({ ...podOf(object)?.spec, imagePullSecrets: [] }).flatMap(({ kind, name }) =>
    kind === 'ConfigMap' ? [] : `${kind}/${name}`,
  );

function targetsOf(cluster: ClusterView, ours: Iterable<KubeObject>): Targets {
  const objects = [...ours].filter(({ kind }) => kind !== 'Namespace');
  const entries = objects.flatMap(({ spec }) => [...entriesIn(spec)]);
  const { config, service } = cluster;
  const credentials = [config?.systemPassword, config?.sql.via === 'sidecar' ? config.sql.token : undefined];
  const ofStores = [config?.backup, config?.restore, config?.drill].flatMap((each) => storeSecrets(each?.store));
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
    used: new Set([...references, ...[...credentials, ...ofStores].map((each) => each?.name)]),
    read: new Set([...objects.flatMap(readBy), ...ofStores.map(({ name }) => `Secret/${name}`)]),
    statefulSets: cluster.groups.map(({ statefulSet }) => statefulSet),
    pods: objects.flatMap((object) => podOf(object) ?? []).map(({ metadata }) => metadata?.labels ?? {}),
    nodeLabels: nodeSelector(cluster),
  };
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
  const isGlobal = NO_NAMESPACE.test(kind) || kind.includes('Cluster');
  if (!isGlobal && (metadata.namespace ?? targets.namespace) !== targets.namespace) return undefined;
  const shared = readBy(object).find((id) => targets.read.has(id));
  if (shared) return `shares ${shared} with the cluster`;
  if (isWorkload)
    return selects({ matchLabels: targets.nodeLabels }, podOf(object)?.metadata?.labels)
      ? 'has pods with the labels of the nodes'
      : undefined;
  const spec = isMap(body.spec) ? body.spec : {};
  const selector = kind === 'NetworkPolicy' ? (spec.podSelector ?? {}) : spec.selector;
  // That of a Service is a plain map of labels.
  const full =
    isMap(selector) && ((selector.matchLabels ?? selector.matchExpressions) ? selector : { matchLabels: selector });
  if (full && targets.pods.some((labels) => selects(full, labels))) return 'selects pods of the cluster';
  return TARGETED.test(kind) ? undefined : "is of a kind that may act on the cluster's objects without naming them";
}

/** An object without what the cluster's `metadata` puts on all of them, as on its `record`. */
function ownPart(object: KubeObject | undefined, record: KubeObject | undefined): object | undefined {
  const common = { ...record?.metadata.labels, ...record?.metadata.annotations };
  const all = Object.entries({ ...object?.metadata.labels, ...object?.metadata.annotations });
  return object && { ...object, metadata: Object.fromEntries(all.filter(([key, value]) => common[key] !== value)) };
}

export function* otherFindings(change: Change, isTold: (place: string) => boolean): Iterable<Found> {
  const { before, after } = change.sides;
  const [old, next] = [othersOf(change, 'before'), othersOf(change, 'after')];
  if (old.size + next.size === 0) return;
  const [earlier, targets] = (['before', 'after'] as const).map((side) =>
    targetsOf(change.asRunning[side], change.sides[side].objects.values()),
  ) as [Targets, Targets];
  for (const id of new Set([...next.keys(), ...old.keys()])) {
    const [was, is] = [old.get(id), next.get(id)];
    const [had, has] = [was && effectOf(was, earlier), is && effectOf(is, targets)];
    const isSame = had === has && same(ownPart(was, before.stored ?? after.stored), ownPart(is, after.stored));
    const name = was && (secretMadeBy(was) ?? was.metadata.name);
    const isUsed = was && earlier.used.has(name) && targets.used.has(name);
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
