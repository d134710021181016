/** Every name and label. Those of the official operator are kept, so that disks and clients carry over. None may change. */
import { OWNER_LABELS } from '../../sidecar/shared/contract';
import { CRATE_YML } from '../../sidecar/shared/control';
import { TASKS, type SingleTask, type TaskName } from '../../sidecar/shared/tasks';
import { ordinals, type Cluster, type Exposed, type Group, type Identity } from '../spec/cluster';
import { NO_PRUNE_KEYS, RECREATE_KEYS, without } from '../spec/sync-keys';
import { hash, type KubeObject } from './object';

type Strings = Readonly<Record<string, string>>;
type Named = Pick<Cluster, 'name'>;

export const LABELS = {
  name: 'app.kubernetes.io/name',
  component: 'app.kubernetes.io/component',
  managedBy: 'app.kubernetes.io/managed-by',
  partOf: 'app.kubernetes.io/part-of',
  group: 'cloud.crate.io/node-name',
  data: 'cloud.crate.io/node-data',
  /** What `kubectl apply --prune` selects. Objects that hold state lack it. */
  prune: 'cloud.crate.io/prune',
  /** On the objects of `spec.extraObjects`. */
  extra: 'cloud.crate.io/extra',
} as const;

export const MANAGER = 'cdk8s-cratedb';

export const ANNOTATIONS = {
  /** On pods. */
  config: CRATE_YML,
  restart: 'cloud.crate.io/restart',
  /** On StatefulSets, for plan and status. `replicas` is the size as described, also while suspended. */
  accept: 'cloud.crate.io/accept',
  replicas: 'cloud.crate.io/replicas',
  drain: 'cloud.crate.io/drain',
  drained: 'cloud.crate.io/drained',
  growTo: 'cloud.crate.io/grow-to',
  upTo: 'cloud.crate.io/auto-grow-up-to',
  /** `false` if the file says that the cluster is meant to have none. */
  backups: 'cloud.crate.io/backups',
  masterEligible: 'cloud.crate.io/master-eligible',
  /** While suspended, when no Service or route tells: how clients will reach it, as JSON. */
  access: 'cloud.crate.io/access',
  /** On a load balancer whose other annotations do not tell its cloud. */
  platform: 'cloud.crate.io/platform',
  /** On the Service of an exposure that stands alone, if the nodes serve TLS and no route shows it. */
  tls: 'cloud.crate.io/tls',
  /** A hash of the pod template, which tells status that a commit has arrived even if it only removes a field. */
  template: 'cloud.crate.io/template-hash',
  /** On the tasks' ConfigMap: what render warned of, a line each, for plan. */
  warnings: 'cloud.crate.io/warnings',
} as const;

/** The admission policy against deletion, and the annotation by which a claim or a namespace passes it. */
export const GUARD = 'cratedb-guard';
export const ALLOW_DELETE = 'cloud.crate.io/allow-delete';

export const CONTAINERS = { crate: 'crate', sidecar: 'crate-control', task: 'task' } as const;

export const ZONE_LABEL = 'topology.kubernetes.io/zone';

export const nodePrefix = (group: Group): string => (group.data ? `data-${group.name}-` : 'master-');

/** A user's name can be any text. One that Kubernetes would not take is simplified, and a hash keeps it apart from others. */
function asLabel(text: string): string {
  if (/^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?$/.test(text)) return text;
  const words =
    text
      .slice(0, 40)
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  return [...words, hash(text)].join('-');
}

export const names = {
  statefulSet: ({ name }: Named, group: Group): string =>
    group.adopt?.statefulSet ?? `crate-${nodePrefix(group)}${name}`,
  claimTemplate: (group: Group, disk: number): string => group.adopt?.claimTemplate ?? `data${disk}`,
  service: ({ name, exposure }: Exposed): string => exposure.service.name ?? `crate-${name}`,
  discovery: ({ name, exposure }: Cluster): string => exposure.service.discoveryName ?? `crate-discovery-${name}`,
  /** The sidecar's Service and its token Secret. */
  control: ({ name }: Named): string => `crate-control-${name}`,
  systemSecret: ({ name }: Named): string => `user-system-${name}`,
  userSecret: ({ name }: Named, user: string): string => `crate-user-${asLabel(user)}-${name}`,
  /** The tasks' Role and RoleBinding in an application's namespace. Neither part can hold a dot. */
  tasksElsewhere: ({ name, namespace }: Identity): string => `crate-tasks-${name}.${namespace}`,
  /** The disruption budget and the NetworkPolicy. */
  policy: ({ name }: Named): string => `crate-${name}`,
  /** The nodes' ServiceAccount, Role and RoleBinding on OpenShift. */
  nodes: ({ name }: Named): string => `crate-nodes-${name}`,
  topology: ({ name }: Named): string => `crate-topology-${name}`,
  state: ({ name }: Named): string => `crate-state-${name}`,
  /** The ConfigMap that records the cluster file. */
  record: ({ name }: Named): string => `crate-file-${name}`,
  runtime: ({ name }: Named): string => `crate-runtime-${name}`,
  /** A part of the tasks' code. A cluster's name cannot hold a dot, so this is never another cluster's. */
  runtimePart: ({ name }: Named, part: string): string => `crate-runtime-${name}.${part}`,
  /** The tasks' ConfigMap, ServiceAccount, Role and RoleBinding. */
  tasks: ({ name }: Named): string => `crate-tasks-${name}`,
  task: ({ name }: Named, task: SingleTask): string => `crate-${task}-${name}`,
  /** The ServiceAccount that a task runs as. */
  account: ({ name }: Named, task: TaskName): string => `crate-${TASKS[task].account}-${name}`,
  /** The CronJob, ServiceAccount, Role and RoleBinding of restore drills. */
  drill: ({ name }: Named): string => `crate-drill-${name}`,
  schedule: ({ name }: Named, schedule: string): string => `crate-sql-${schedule}-${name}`,
  /** The Certificate and its Secret, and the Role and RoleBinding by which converge writes the keystore. */
  tls: ({ name }: Named): string => `crate-tls-${name}`,
  /** The Secrets that converge fills: two for `ssl.generate`, and the nodes' copy of cert-manager's. */
  tlsPart: ({ name }: Named, part: 'authority' | 'nodes' | 'copy'): string => `crate-tls-${name}.${part}`,
  route: ({ name }: Named, protocol: 'http' | 'postgres'): string =>
    `crate-${protocol === 'http' ? 'http' : 'pg'}-${name}`,
  /** The PodMonitor and the PrometheusRule. */
  monitoring: ({ name }: Named): string => `crate-${name}`,
  dashboard: ({ name }: Named): string => `crate-dashboard-${name}`,
  allowList: ({ name }: Named): string => `cratedb-allow-${name}`,
};

/** Whether a ConfigMap of that name holds our code. */
export const isRuntime = (cluster: Named, configMap: string): boolean =>
  configMap === names.runtime(cluster) || configMap.startsWith(names.runtimePart(cluster, ''));

export const podNames = (cluster: Cluster, group: Group): string[] =>
  ordinals(group.replicas).map((ordinal) => `${names.statefulSet(cluster, group)}-${ordinal}`);

export const claimNames = (cluster: Cluster, group: Group): string[] =>
  podNames(cluster, group).flatMap((pod) =>
    ordinals(group.disk.count).map((disk) => `${names.claimTemplate(group, disk)}-${pod}`),
  );

export const serviceHost = (cluster: Pick<Cluster, 'namespace' | 'domain'>, service: string): string =>
  `${service}.${cluster.namespace}.svc.${cluster.domain}`;

export const nodeSelector = ({ name }: Named): Strings => ({ [LABELS.component]: 'cratedb', [LABELS.name]: name });

export const taskSelector = ({ name }: Named): Strings => ({ [LABELS.component]: 'task', [LABELS.name]: name });

export const groupSelector = (cluster: Cluster, group: Group): Strings => ({
  ...nodeSelector(cluster),
  [LABELS.group]: group.name,
});

/** Task pods are another component, so that no Service or budget counts them as nodes. */
export const commonLabels = (
  { name }: Named,
  component: 'cratedb' | 'task' | 'backups' | 'drill' = 'cratedb',
): Strings => ({
  [LABELS.component]: component,
  [LABELS.name]: name,
  [LABELS.managedBy]: MANAGER,
  [LABELS.partOf]: 'cratedb',
});

/** The cluster that a rendered object belongs to, if it is one of ours. */
export function clusterOf(object: unknown): { namespace: string; name: string } | undefined {
  const { kind, metadata: meta } = (object ?? {}) as Partial<KubeObject>;
  if (meta?.labels?.[LABELS.managedBy] !== MANAGER) return undefined;
  const { [OWNER_LABELS.name]: owner, [OWNER_LABELS.namespace]: home, [LABELS.name]: name } = meta.labels;
  if (owner && home) return { namespace: home, name: owner };
  if (!name || meta.labels[LABELS.partOf] !== 'cratedb') return undefined;
  return { namespace: (kind === 'Namespace' ? meta.name : meta.namespace) ?? 'default', name };
}

export const isExtra = ({ metadata: meta }: Pick<KubeObject, 'metadata'>): boolean =>
  meta.labels?.[LABELS.extra] !== undefined;

/** An object's name, after its namespace if that is not its cluster's. */
export function placedName({ metadata: { name, namespace, labels } }: Pick<KubeObject, 'metadata'>): string {
  const home = labels?.[OWNER_LABELS.namespace];
  return home && namespace && namespace !== home ? `${namespace}/${name}` : name;
}

/** Flux would rewrite every `${…}` in crate.yml and the scripts. */
const NO_SUBSTITUTION = { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' };

/** Tells Argo CD and Flux never to delete an object. */
export const NEVER_PRUNE: Strings = {
  'argocd.argoproj.io/compare-options': 'IgnoreExtraneous',
  'argocd.argoproj.io/sync-options': 'Prune=false,Delete=false',
  'kustomize.toolkit.fluxcd.io/prune': 'disabled',
};

export function metadata(
  cluster: Identity,
  name: string,
  extra: { labels?: Strings; annotations?: Readonly<Record<string, string | undefined>> } = {},
): KubeObject['metadata'] {
  return {
    name,
    namespace: cluster.namespace,
    labels: {
      ...without(RECREATE_KEYS, cluster.labels),
      ...commonLabels(cluster),
      [LABELS.prune]: cluster.name,
      ...extra.labels,
    },
    annotations: { ...without(RECREATE_KEYS, cluster.annotations), ...extra.annotations, ...NO_SUBSTITUTION },
  };
}

/** For an object that lets clients in or starts tasks: it must go when it leaves Git, even in a protected cluster. */
export const prunedMetadata: typeof metadata = (cluster, name, extra) =>
  metadata(
    {
      ...cluster,
      labels: without(NO_PRUNE_KEYS, cluster.labels),
      annotations: without(NO_PRUNE_KEYS, cluster.annotations),
    },
    name,
    extra,
  );

/** For an object that holds state: it outlives its removal from Git. */
export function keptMetadata(cluster: Identity, name: string, annotations: Strings = {}): KubeObject['metadata'] {
  const { [LABELS.prune]: _, ...labels } = { ...without(RECREATE_KEYS, cluster.labels), ...commonLabels(cluster) };
  return { ...metadata(cluster, name, { annotations: { ...NEVER_PRUNE, ...annotations } }), labels };
}

/**
 * For an object that serves an application. It may be in another namespace, where the usual labels could mean another
 * cluster of the same name, so it names its own with others. Argo CD and Flux prune it.
 */
export function outerMetadata(cluster: Identity, name: string, namespace: string | undefined): KubeObject['metadata'] {
  const inherited = (entries: Strings): Strings => without(NO_PRUNE_KEYS, without(RECREATE_KEYS, entries));
  const { [LABELS.prune]: _, ...labels } = inherited(cluster.labels);
  return {
    name,
    namespace,
    labels: {
      ...labels,
      [LABELS.managedBy]: MANAGER,
      [OWNER_LABELS.name]: cluster.name,
      [OWNER_LABELS.namespace]: cluster.namespace,
    },
    annotations: { ...inherited(cluster.annotations), ...NO_SUBSTITUTION },
  };
}

/** For an object that Git renders empty and converge fills. */
export const filledMetadata = (cluster: Identity, name: string): KubeObject['metadata'] =>
  keptMetadata(cluster, name, { 'kustomize.toolkit.fluxcd.io/ssa': 'IfNotPresent' });
