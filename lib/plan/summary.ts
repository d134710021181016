/** Says what changes, in the terms of the cluster file. */
import { tableOf, type LifecycleStep } from '../../sidecar/shared/lifecycle/contract';
import { compareVersions, lineOf } from '../../sidecar/shared/version';
import { ANNOTATIONS, isRuntime, names } from '../kube/names';
import type { ClusterView, GroupView } from '../kube/reader';
import { ordinals } from '../spec/cluster';
import { ageInWords } from '../spec/schema/lifecycle';
import { differ, groupTitle, type Change } from './change';
import { accessChanges, inWords, principalsOf, coversGrantChanges } from './privileges';
import { isRendererOnly, templateChanges } from './restarts';
import { admittedOf, peersInWords } from './rules/policies';
import { supervisionLines } from './rules/supervision';
import type { Difference, RenderWarning } from './types';

const versionOf = ({ groups }: ClusterView): string => [...new Set(groups.map((group) => group.version))].join(', ');

const size = (group: GroupView): string => `${groupTitle(group)} with ${group.replicas} node(s)`;

const MAX_VALUE = 300;

/** Of long values, a line has the part where they begin to differ. The JSON form has them whole. */
export function differenceLine({ field, before, after }: Difference): string {
  if (before === undefined && after === undefined) return `${field}: changed`;
  const [a, b] = [before ?? 'none', after ?? 'none'];
  let common = 0;
  while (common < a.length && a[common] === b[common]) common++;
  const start = Math.max(a.length, b.length) > MAX_VALUE ? Math.max(common - 40, 0) : 0;
  const part = (text: string): string =>
    `${start > 0 ? '…' : ''}${text.slice(start, start + MAX_VALUE)}${text.length > start + MAX_VALUE ? '…' : ''}`;
  return `${field}: ${part(a)} → ${part(b)}`;
}

function* principals({ before, after }: Pick<Change, 'before' | 'after'>): Iterable<string> {
  const [old, next] = [principalsOf(before), principalsOf(after)];
  for (const { principal, gained, lost } of accessChanges(before, after)) {
    const who = `${principal.kind} ${principal.name}`;
    if (!old.has(principal.name)) yield `${who} added`;
    if (!next.has(principal.name)) yield `${who} removed`;
    if (gained.length > 0) yield `${who} gains ${inWords(gained)}`;
    if (lost.length > 0) yield `${who} loses ${inWords(lost)}`;
  }
}

function* groups(change: Change): Iterable<string> {
  const { before, after, kept } = change;
  for (const [old, next] of kept) {
    const waiting = next.held || next.running === 0 || old.running === 0 ? templateChanges(old, next) : [];
    if (waiting.length === 0) continue;
    const cause = isRendererOnly(change, old) ? ', because of a newer renderer alone' : '';
    yield `${groupTitle(next)}, once ${next.held && next.running > 0 ? 'released' : 'started'}${cause}: ${waiting.join(', ')}`;
  }
  const only = ({ groups: all }: ClusterView): GroupView[] => all.filter((group) => !kept.flat().includes(group));
  yield* only(after).map((group) => `adds ${size(group)}, as the StatefulSet ${group.statefulSet}`);
  yield* only(before).map((group) => `removes ${size(group)}; the claims stay`);
}

/** What a reviewer has to see to before the merge, although the change itself is in order. */
function* reminders({ after, kept }: Change): Iterable<string> {
  const lines = kept.map((pair) => pair.map(({ version }) => version && lineOf(version)));
  const [, line] = lines.find(([from, to]) => from && to && compareVersions(from, to) < 0) ?? [];
  if (line)
    yield `the upgrade to ${line} cannot be undone${after.config?.backup && !after.config.rollout ? ', so take a backup first' : ''}`;
  for (const [old, next] of after.suspended ? [] : kept) {
    if (next.running >= old.running) continue;
    const pods = ordinals(old.running)
      .slice(next.running)
      .map((ordinal) => `${next.statefulSet}-${ordinal}`);
    yield `stops ${pods.join(', ')} for good`;
  }
}

function* code({ before, after }: Change): Iterable<string> {
  const changed = [...after.objects].flatMap(([id, { kind, metadata, data }]) => {
    const old = before.objects.get(id)?.data;
    return kind === 'ConfigMap' && old && data && differ(old, data) ? metadata.name : [];
  });
  if (changed.includes(names.runtime(after)))
    yield "the sidecar's code: tasks use it at once, and each node from its next restart";
  else if (changed.some((name) => isRuntime(after, name))) yield "the tasks' code: they use it at once";
  if (changed.includes(names.dashboard(after))) yield 'the dashboard: changed';
}

function stepInWords({ afterHours, moveTo, replicas, optimize, drop, archive }: LifecycleStep): string {
  const actions = [
    moveTo && `moveTo ${moveTo}`,
    replicas && `replicas ${replicas}`,
    optimize && 'optimize',
    archive && 'archive',
    drop && 'drop',
  ];
  return `after ${ageInWords(afterHours)} ${actions.filter(Boolean).join(', ')}`;
}

/** For a cluster that is created. In one that exists, each of these is a difference. */
const lifecycleOutline = ({ config }: ClusterView): string[] =>
  (config?.lifecycle ?? []).map(
    (rule) =>
      `lifecycle of table ${tableOf(rule)}${rule.period ? `, period ${rule.period}` : ''}${rule.dryRun ? ', as a dry run' : ''}: ${rule.steps.map(stepInWords).join('; ')}`,
  );

function targetOutline({ config }: ClusterView): string[] {
  const target = config?.migrations?.target;
  return target === undefined ? [] : [`migrations: up to the target, version ${target}`];
}

/** What a new cluster gives to applications. In one that exists, each of these is a difference. */
function* applications(cluster: ClusterView): Iterable<string> {
  for (const { name, connection } of cluster.config?.principals ?? [])
    if (connection) yield `user ${name} gets the connection Secret ${connection.namespace}/${connection.name}`;
  const admitted = admittedOf(cluster);
  if (admitted) yield `the SQL ports admit ${peersInWords([...admitted.clients, ...admitted.exposure]) || 'nobody'}`;
}

/** What Kubernetes or CrateDB will not let change, so that a reviewer looks at it while it still can. */
function* lasting({ namespace, name, groups: all }: ClusterView): Iterable<string> {
  yield `cannot change later: the namespace ${namespace}, the name ${name} and cluster.name ${all[0]!.settings['cluster.name']}; the version can only go up`;
  for (const group of all) {
    const { storageClassName, resources } = group.claims[0]?.spec ?? {};
    const disks = `${group.claims.length} disk(s) a node, of ${resources?.requests.storage} in ${storageClassName ? `the storage class ${storageClassName}` : 'the default storage class'}`;
    yield `cannot change later in ${groupTitle(group)}: ${group.data ? 'its name, and ' : ''}${disks}; growTo can only enlarge them`;
  }
}

export function summary(change: Change, differences: readonly Difference[]): string[] {
  const { before, after } = change;
  const told = new Set(
    accessChanges(before, after)
      .filter((each) => coversGrantChanges(each, before, after))
      .map(({ principal }) => `${principal.kind} ${principal.name}, grants`),
  );
  return [
    ...(before.suspended === after.suspended ? [] : [after.suspended ? 'suspends: all nodes stop' : 'resumes']),
    ...principals(change),
    ...differences.filter(({ field }) => !told.has(field)).map(differenceLine),
    ...reminders(change),
    ...supervisionLines(change),
    ...groups(change),
    ...code(change),
  ];
}

/** For a cluster that is created or removed. */
export function outline(change: Change, cluster: ClusterView): string[] {
  if (cluster.groups.length === 0) return [];
  const { mode, allowedCIDRs } = cluster.access;
  return [
    `CrateDB ${versionOf(cluster)}, exposure ${mode}${allowedCIDRs.length > 0 ? ` for ${allowedCIDRs.join(', ')}` : ''}`,
    ...cluster.groups.map(size),
    ...(cluster === change.after
      ? [
          ...principals(change),
          ...applications(cluster),
          ...targetOutline(cluster),
          ...lifecycleOutline(cluster),
          ...lasting(cluster),
        ]
      : []),
  ];
}

const warningLines = (cluster: ClusterView): string[] =>
  cluster.objects
    .get(`ConfigMap/${names.tasks(cluster)}`)
    ?.metadata.annotations?.[ANNOTATIONS.warnings]?.trim()
    .split('\n') ?? [];

/** A warning that has only moved within a list is not new. */
export function renderWarnings({ before, after }: Change): RenderWarning[] {
  const unplaced = (line: string): string => line.replace(/\[\d+\]/g, '');
  const known = new Set(warningLines(before).map(unplaced));
  return warningLines(after).map((line) => {
    const [field = '', message = ''] = line.split(/: (.*)/);
    return { field, message, new: !known.has(unplaced(line)) };
  });
}
