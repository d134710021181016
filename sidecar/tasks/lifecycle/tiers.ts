/** Moves partitions to their group, and sets their replicas. */
import { attributesOf } from '../../shared/allocation';
import { isRebuildPaused } from '../../shared/away';
import { excludedNodes, liveNodes, shardActivity } from '../../shared/cluster-state';
import type { TaskConfig } from '../../shared/contract';
import { tableOf, type LifecycleRule } from '../../shared/lifecycle/contract';
import { partitionClause, type Partition, type Table } from '../../shared/lifecycle/partition';
import { Stuck, Waiting } from '../../shared/step-error';
import { convergeAwareness } from '../converge/awareness';
import { awaitedNodes, drainingNodes, nodeNames, refusalsOf, type Allocation } from '../converge/drain';
import { EXCLUDED_NAMES, groupOf } from '../converge/drain-filters';
import type { Session } from '../runtime/context';
import { withinTimeLimit, type ProgressTracker } from './progress';

/**
 * It excludes the other groups, and does not require the wanted one. A snapshot carries the setting along, and CrateDB
 * cannot restore a partition that requires a group where there is none, as in a drill or a smaller clone.
 */
function filterChanges({ groups }: TaskConfig, { wanted: { moveTo }, filters }: Partition): [string, string][] {
  if (!moveTo) return [];
  const others = groups.flatMap(({ nodePrefix }) => groupOf(nodePrefix) ?? []).filter((name) => name !== moveTo);
  // A table that keeps its new partitions on the hot group would otherwise leave this one with no node at all.
  const wanted = { exclude: others.sort().join(), require: '', include: '' };
  return (['exclude', 'require', 'include'] as const)
    .filter((kind) => (filters[kind]?.node_name ?? '') !== wanted[kind])
    .map((kind) => [`routing.allocation.${kind}.node_name`, wanted[kind]]);
}

export const needsReplicas = ({ wanted, replicas }: Partition): boolean => (wanted.replicas ?? replicas) !== replicas;

const changesOf = (config: TaskConfig, partition: Partition): [string, string][] => [
  ...filterChanges(config, partition),
  ...(needsReplicas(partition) ? [['number_of_replicas', partition.wanted.replicas] as [string, string]] : []),
];

/** The partitions that are not yet pinned to their group, or have a shard elsewhere. CrateDB accepts any pin. */
export async function unplaced(
  { sql, config }: Session,
  { path }: Table,
  partitions: readonly Partition[],
): Promise<Partition[]> {
  const moving = partitions.filter(({ wanted }) => wanted.moveTo);
  if (moving.length === 0) return [];
  const rows = await sql<{ ident: string; nodes: (string | null)[] }>(
    `SELECT partition_ident AS ident, array_agg(CASE WHEN routing_state = 'STARTED' THEN node['name'] END) AS nodes FROM sys.shards
     WHERE schema_name = ? AND table_name = ? AND ("primary" OR routing_state <> 'UNASSIGNED') GROUP BY 1`,
    path,
  );
  const nodes = new Map(rows.map((row) => [row.ident, row.nodes]));
  return moving.filter(
    (partition) =>
      filterChanges(config, partition).length > 0 ||
      !nodes.get(partition.ident)?.every((node) => groupOf(node ?? '') === partition.wanted.moveTo),
  );
}

async function openGroups({ sql, config }: Session): Promise<(string | undefined)[]> {
  const drained = await excludedNodes(sql);
  const open = (await liveNodes(sql)).flatMap(({ name }) => (drained.includes(name) ? [] : name));
  return config.groups
    .filter((group) => nodeNames(group).some((name) => open.includes(name)) && awaitedNodes(group, open).length === 0)
    .map(({ nodePrefix }) => groupOf(nodePrefix));
}

export async function applySettings(
  session: Session,
  rule: LifecycleRule,
  table: Table,
  partitions: readonly Partition[],
  tracker: ProgressTracker,
): Promise<void> {
  const { sql, config } = session;
  const outdated = partitions.filter((partition) => changesOf(config, partition).length > 0);
  if (outdated.length === 0) return;
  // With too few nodes to go to, a partition whose replicas are a range would lose them.
  const open = await openGroups(session);
  const stranded = outdated.filter(({ wanted }) => wanted.moveTo && !open.includes(wanted.moveTo));
  const draining = drainingNodes(config.groups).sort().join();
  for (const partition of withinTimeLimit(session, rule, outdated)) {
    if (stranded.includes(partition)) continue;
    const changes = changesOf(config, partition);
    // The pin would otherwise take the partition out of a drain that may already count as finished.
    if (draining && partition.wanted.moveTo && !partition.filters.exclude?._name)
      changes.push([EXCLUDED_NAMES, draining]);
    await sql(`ALTER TABLE ${partitionClause(table)} SET (${changes.map(([name]) => `"${name}" = ?`).join(', ')})`, [
      ...partition.values,
      ...changes.map(([, value]) => value),
    ]);
    if (needsReplicas(partition)) tracker.did(['replicas'], [partition]);
  }
  // It could keep the copies from a group that is on one host or in one zone.
  await convergeAwareness(session);
  if (stranded[0]) throw new Stuck({ code: 'tier-absent', table: tableOf(rule), group: stranded[0].wanted.moveTo! });
}

/** Throws, to wait for the partitions or to say why they will never arrive. */
export async function awaitMoves({ sql }: Session, rule: LifecycleRule, moving: readonly Partition[]): Promise<never> {
  const table = tableOf(rule);
  if (!(await shardActivity(sql)).recovering && !(await isRebuildPaused(sql))) {
    // `decisions` is NULL when it comes after `explanation`.
    const shards = await sql<Allocation>(
      'SELECT current_state, decisions, explanation FROM sys.allocations WHERE table_schema = ? AND table_name = ? AND partition_ident = ANY(?) LIMIT 200',
      [...rule.table, moving.slice(0, 20).map(({ ident }) => ident)],
    );
    const stuck = shards.filter(({ explanation }) => explanation?.startsWith('cannot move shard'));
    const targets = new Set(moving.map(({ wanted }) => wanted.moveTo));
    const isStill = shards.every(({ current_state: state }) => state !== 'RELOCATING');
    const attributes = moving.flatMap(({ filters }) => [filters.require, filters.include].flatMap(attributesOf));
    const attribute = attributes.find((name) => name !== 'node_name');
    if (isStill && attribute) throw new Stuck({ code: 'move-overridden', table, attribute });
    if (isStill && stuck.length > 0)
      throw new Stuck({ code: 'move-stuck', table, detail: refusalsOf(stuck, (node) => targets.has(groupOf(node))) });
  }
  throw new Waiting({ code: 'partitions-moving', table, partitions: moving.length });
}
