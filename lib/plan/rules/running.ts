/** Checks that the nodes and the tasks can still start, find their Secrets and ConfigMaps, and reach each other. */
import type { Store } from '../../../sidecar/shared/contract';
import { parseQuantity } from '../../../sidecar/shared/quantity';
import { isLive } from '../../../sidecar/shared/tasks';
import { valueAt } from '../../base/json';
import { CONTAINERS, names } from '../../kube/names';
import type { KubeObject, PodTemplate } from '../../kube/object';
import { crateContainerOf, objectId, type ClusterView, type GroupView } from '../../kube/reader';
import { MiB } from '../../spec/quantity';
import { byName, groupTitle, refuse, warn, type Change, type Found } from '../change';
import { settingValues } from '../objects';
import { admissionObstacles } from './admission';
import { outlivesGit } from './controllers';
import {
  containersOf,
  folderOf,
  isOurs,
  leadsToNodes,
  podOf,
  referencesIn,
  secretMadeBy,
  titleOf,
  type Folder,
  type Reference,
} from './folder';
import { connects, peersOf, resolvesNames } from './policies';
import { storeSecrets } from './readers';
import { accountOf, allows, rightsIn } from './rights';

export const seedOf = (group: GroupView): string | undefined =>
  settingValues(group)['discovery.seed_hosts']?.split('.')[0];

/** Whether pods from before the change are still there after it. */
export const keepsRunning = ({ sides }: Change): boolean => !sides.before.view.suspended && !sides.after.view.suspended;

/** The least that each container can work with: cores, and bytes. CrateDB's memory is judged by its heap. */
const LEAST: Readonly<Record<string, Readonly<Record<string, number>>>> = {
  [CONTAINERS.crate]: { cpu: 0.25 },
  [CONTAINERS.sidecar]: { cpu: 0.02, memory: 64 * MiB },
  [CONTAINERS.task]: { cpu: 0.02, memory: 64 * MiB },
};

/** A pod has to get a host and its image in this time, and the task has to wait for its turn. */
const LEAST_SECONDS = 300;

/** Why a pod of ours could not work, whatever it runs. Each reason is a clause of its own. */
function* podObstacles(folder: Folder, pod: PodTemplate): Iterable<string> {
  const { dnsPolicy = 'ClusterFirst', hostNetwork, dnsConfig, schedulingGates = [] } = pod.spec ?? {};
  const usesClusterDns = dnsPolicy === 'ClusterFirstWithHostNet' || (dnsPolicy === 'ClusterFirst' && !hostNetwork);
  if (!usesClusterDns && !dnsConfig?.nameservers) yield "the host's name servers do not know Kubernetes' Services";
  if (!resolvesNames(folder, pod)) yield 'a NetworkPolicy blocks DNS';
  if (schedulingGates.length > 0) yield 'a scheduling gate holds the pods back';
  for (const { name, resources } of containersOf(pod))
    for (const [resource, least] of Object.entries(LEAST[name] ?? {})) {
      const limit = resources?.limits?.[resource];
      if (limit !== undefined && parseQuantity(limit) < least)
        yield `the ${resource} limit of ${name} is only ${limit}`;
    }
}

function* nodeObstacles(folder: Folder, group: GroupView): Iterable<string> {
  const { cluster } = folder;
  yield* podObstacles(folder, group.template);
  yield* admissionObstacles(folder, group.template, false);
  if (!cluster.groups.every(({ template }) => connects(folder, group.template, template, 'transport')))
    yield 'a NetworkPolicy keeps the nodes from each other';
  if (crateContainerOf(group.template)?.livenessProbe) yield 'a liveness probe kills nodes that are busy or recovering';
  const seed = cluster.objects.get(`Service/${seedOf(group)}`);
  if (seed && !(leadsToNodes(cluster, seed) && valueAt(seed, 'spec.publishNotReadyAddresses')))
    yield `the ${titleOf(seed)} does not list the nodes that are starting, so they do not find each other`;
}

/** Only a store with the name of a Service is a pod. */
function addressOf({ options: { endpoint } }: Store): { port: number; isPod: boolean } {
  const [, scheme, host = '', port] =
    /^(?:(https?):\/\/)?([^/]*?)(?::(\d+))?(?:\/|$)/.exec(typeof endpoint === 'string' ? endpoint : '') ?? [];
  const isPod = typeof endpoint === 'object' || /^[^.]+(\.[^.]+)?(\.svc\b|$)/.test(host);
  return { port: Number(port ?? (scheme === 'http' ? 80 : 443)), isPod };
}

function* jobObstacles(object: KubeObject, pod: PodTemplate, program: string): Iterable<string> {
  const job = valueAt(object, 'spec.jobTemplate.spec') ?? object.spec;
  const { command = [], args = [] } = byName(pod.spec?.containers)[CONTAINERS.task] ?? {};
  if (command[0] !== 'node' || !command.at(-1)?.endsWith('/crate-control.js') || args[0] !== program)
    yield 'its command is replaced, so it may do nothing and still end well';
  if (valueAt(job, 'suspend') || valueAt(job, 'parallelism') === 0 || valueAt(job, 'completions') === 0)
    yield 'its Job starts no pod';
  const seconds = Math.min(
    ...[job, pod.spec].map((spec) => Number(valueAt(spec, 'activeDeadlineSeconds') ?? Infinity)),
  );
  if (seconds < LEAST_SECONDS) yield `it is killed after ${seconds} seconds`;
  // Kubernetes looks at a CronJob every ten seconds.
  if (Number(valueAt(object, 'spec.startingDeadlineSeconds') ?? Infinity) < 10)
    yield 'its starting deadline is too short to be met';
}

/** The Secrets that a task cannot work without, and reads from the API server. */
function secretsOf({ config }: ClusterView, program: string): string[] {
  const token = config?.sql.via === 'sidecar' && isLive(program) ? [config.sql.token] : [];
  return [...token, ...storeSecrets(program === 'backup' ? config?.backup?.store : undefined)].map(({ name }) => name);
}

function* accountObstacles(folder: Folder, { spec }: PodTemplate, program: string): Iterable<string> {
  const { cluster } = folder;
  const account = cluster.objects.get(`ServiceAccount/${spec?.serviceAccountName}`);
  const hasToken = spec?.volumes?.some(({ projected }) => projected?.sources?.some((each) => each.serviceAccountToken));
  if ((spec?.automountServiceAccountToken ?? account?.automountServiceAccountToken) === false && !hasToken)
    yield 'it has no token for the API server';
  const rights = rightsIn(folder).filter(({ subject }) => subject === accountOf(cluster, spec?.serviceAccountName));
  const may = (verb: string, resource: string, target: string): boolean =>
    rights.some(({ rule }) =>
      allows(rule, { verbs: [verb], resources: [`/${resource}`], isTarget: (name) => name === target }),
    );
  const node = `${cluster.groups.find(({ replicas }) => replicas > 0)?.statefulSet}-0`;
  const needed = [
    ['get', 'configmaps', names.tasks(cluster)] as const,
    ['patch', 'configmaps', names.state(cluster)] as const,
    ...secretsOf(cluster, program).map((name) => ['get', 'secrets', name] as const),
    ...(cluster.config?.sql.via !== 'sidecar' && isLive(program) ? [['create', 'pods/exec', node] as const] : []),
  ];
  const lacking = needed.find(([verb, resource, name]) => !may(verb, resource, name));
  if (lacking) yield `no RoleBinding in this folder lets its account ${lacking.join(' ')}`;
}

function* networkObstacles(folder: Folder, pod: PodTemplate, program: string): Iterable<string> {
  const { cluster } = folder;
  const { sql, backup } = cluster.config ?? {};
  const nodes = cluster.groups.map(({ template }) => template);
  if (![443, 6443].some((port) => peersOf(folder, pod, 'Egress', port).some(({ ipBlock }) => ipBlock)))
    yield 'a NetworkPolicy keeps it from the API server';
  if (sql?.via === 'sidecar' && isLive(program)) {
    if (!nodes.every((node) => connects(folder, pod, node, 'control')))
      yield 'a NetworkPolicy keeps it from the sidecars';
    if (!leadsToNodes(cluster, cluster.objects.get(`Service/${names.control(cluster)}`)))
      yield "the sidecars' Service selects no node";
  }
  const store = program === 'backup' && backup && backup.store.type !== 'fs' && addressOf(backup.store);
  const reaches = (node: PodTemplate): boolean =>
    !store || peersOf(folder, node, 'Egress', store.port).some(({ ipBlock }) => ipBlock ?? store.isPod);
  if (!nodes.every(reaches)) yield 'a NetworkPolicy keeps the nodes from the store';
}

/** Our Jobs and CronJobs, each with the first argument that its name stands for. */
const jobsOf = ({ objects }: ClusterView): { object: KubeObject; pod: PodTemplate; program: string }[] =>
  [...objects.values()]
    .filter((object) => object.kind.endsWith('Job') && isOurs(object))
    .map((object) => ({
      object,
      pod: podOf(object) ?? {},
      program: object.metadata.name.split('-')[1]!.replace('sql', 'schedule'),
    }));

/** Why each group and each task could not work. A Job and its CronJob are one task. */
function obstaclesIn(folder: Folder, gone: Gone = () => []): Map<string, Set<string>> {
  const found = new Map<string, Set<string>>();
  const add = (who: string, needs: Reference[], ...lists: Iterable<string>[]): void => {
    const removed = gone(needs).map((id) => `${id} is removed, and is still needed`);
    found.set(who, new Set([found.get(who) ?? [], removed, ...lists].flatMap((each) => [...each])));
  };
  for (const group of folder.cluster.groups)
    add(groupTitle(group), needsOf(group.template, seedOf(group)), nodeObstacles(folder, group));
  for (const { object, pod, program } of jobsOf(folder.cluster))
    add(
      `the ${program} task`,
      [...needsOf(pod), ...secretsOf(folder.cluster, program).flatMap((name) => needOf('Secret', name))],
      podObstacles(folder, pod),
      admissionObstacles(folder, pod, true),
      jobObstacles(object, pod, program),
      accountObstacles(folder, pod, program),
      networkObstacles(folder, pod, program),
    );
  return found;
}

const needOf = (kind: string, name: string | undefined): Reference[] => (name ? [{ kind, name, keys: [] }] : []);

const needsOf = ({ spec }: PodTemplate, seed?: string): Reference[] => [
  ...referencesIn(spec).filter(({ optional }) => !optional),
  ...['ServiceAccount', 'RoleBinding'].flatMap((kind) => needOf(kind, spec?.serviceAccountName)),
  ...needOf('PriorityClass', spec?.priorityClassName),
  ...needOf('Service', seed),
];

/** Tells which of some needs the folder met, and no longer meets. What it never had comes from elsewhere. */
type Gone = (needs: readonly Reference[]) => string[];

function goneIn(change: Change): Gone {
  const byId = ({ local }: Folder): Map<string, KubeObject> =>
    new Map(local.map((each) => [`${each.kind}/${each.metadata.name}`, each]));
  const [old, next] = [byId(folderOf(change, 'before')), byId(folderOf(change, 'after'))];
  const isPruned = (id: string): boolean => old.has(id) && !next.has(id) && !outlivesGit(old.get(id)!);
  const has = (objects: typeof old, id: string, key: unknown): boolean =>
    Object.hasOwn(objects.get(id)?.data ?? {}, String(key));
  function* gone({ kind, name, keys }: Reference): Iterable<string> {
    const id = `${kind}/${name}`;
    const sourceIn = (objects: typeof old): KubeObject | undefined =>
      kind === 'Secret' ? [...objects.values()].find((each) => secretMadeBy(each) === name) : undefined;
    if (sourceIn(next)) return;
    if (isPruned(id)) yield id;
    // A Secret goes with the object that made it, unless that is ours.
    const source = sourceIn(old);
    if (source && !isOurs(source) && next.has(objectId(source))) yield id;
    else if (source && !isOurs(source) && isPruned(objectId(source))) yield objectId(source);
    for (const key of keys)
      if (next.has(id) && has(old, id, key) && !has(next, id, key)) yield `the key ${String(key)} of ${id}`;
  }
  return (needs) => [...new Set(needs.flatMap((need) => [...gone(need)]))];
}

/** The pods of a held group keep their old template. */
function* heldNeeds(change: Change, gone: Gone): Iterable<Found> {
  for (const [old, next] of change.kept.filter(([, { held }]) => held && keepsRunning(change))) {
    const ids = gone(needsOf(old.template, seedOf(old)));
    if (ids.length > 0)
      yield refuse(
        'needed-while-held',
        [old.name, ids],
        `${ids.join(', ')} would be removed, but ${groupTitle(next)} is held, and its pods still use that. One that restarts could not start or find the others.`,
        'Leave this change out while a group is held. With several data groups, make it with suspended: true and no hold, and then resume.',
      );
  }
}

export function* runningRules(change: Change): Iterable<Found> {
  const gone = goneIn(change);
  yield* heldNeeds(change, gone);
  // Without the nodes, or a renewed certificate, the cluster stops. Without the backup task its backups end. Other tasks catch up later.
  const renews = change.after.config?.certificate ? ['the converge task'] : [];
  const vital = [...change.after.groups.map(groupTitle), 'the backup task', ...renews];
  let old: ReturnType<typeof obstaclesIn> | undefined;
  for (const [who, all] of obstaclesIn(folderOf(change, 'after'), gone)) {
    const reasons = [...all].filter((why) => !(old ??= obstaclesIn(folderOf(change, 'before'))).get(who)?.has(why));
    if (reasons.length > 0)
      yield (vital.includes(who) ? refuse : warn)(
        'cannot-run',
        [who, reasons],
        `This stops ${who} from working: ${reasons.join('; ')}.`,
        'Undo that, unless something outside this folder makes up for it.',
      );
  }
}
