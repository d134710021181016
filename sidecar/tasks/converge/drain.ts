/** Empties the nodes that `drain` names by excluding them from allocation, and later lifts that exclusion. */
import { isRebuildPaused } from '../../shared/away';
import { excludedNodes, liveNodes, shardActivity } from '../../shared/cluster-state';
import type { GroupConfig, TaskConfig } from '../../shared/contract';
import type { Reason } from '../../shared/reasons';
import type { Sql } from '../../shared/sql';
import { StateRoles } from '../../shared/state-roles';
import { PATIENT_TRIES, StepError, Stuck, Waiting } from '../../shared/step-error';
import { startsEligible, votingGroup } from '../../shared/votes';
import type { Remarks, Session } from '../runtime/context';
import { runningPod } from '../runtime/pods';
import { excludeInTables } from './drain-filters';

const SETTING = '"cluster.routing.allocation.exclude._name"';

export const nodeNames = ({ nodePrefix, replicas }: GroupConfig): string[] =>
  Array.from({ length: replicas }, (_, ordinal) => nodePrefix + ordinal);

export const isDescribed = ({ groups }: TaskConfig, name: string): boolean => groups.flatMap(nodeNames).includes(name);

const drainedPart = (group: GroupConfig): string[] => nodeNames(group).slice(group.replicas - group.drain);

/** The nodes whose shards are to move off. */
export const drainingNodes = (groups: readonly GroupConfig[]): string[] =>
  groups.filter(({ data }) => data).flatMap(drainedPart);

/** The nodes that the next commit may remove: those, and drained dedicated masters. */
export const leavingNodes = (groups: readonly GroupConfig[]): string[] => groups.flatMap(drainedPart);

/**
 * The nodes to wait for, if too few of those that stay in a group are in the cluster to hold two copies. CrateDB fits a
 * range of replicas, such as the default 0-1, to the nodes that may hold the table, and deletes the other copies at once.
 */
export function awaitedNodes(group: GroupConfig, live: readonly string[]): string[] {
  const staying = group.data ? nodeNames(group).slice(0, group.replicas - group.drain) : [];
  const absent = staying.filter((name) => !live.includes(name));
  return staying.length - absent.length < 2 ? absent : [];
}

async function setExcluded(sql: Sql, names: readonly string[]): Promise<void> {
  if (names.length === 0) {
    await sql(`RESET GLOBAL ${SETTING}`);
    return;
  }
  await sql(`SET GLOBAL PERSISTENT ${SETTING} = ?`, [names.join()]);
  // A transient value of the user's hides the persistent one.
  if ((await excludedNodes(sql)).join() !== names.join())
    await sql(`SET GLOBAL TRANSIENT ${SETTING} = ?`, [names.join()]);
}

type Sizes = Record<'spec' | 'status', { replicas: number }>;

/** The group that a node's name belongs to, and its StatefulSet, unless the file no longer has that group. */
async function groupOf({ config, kube }: Session, name: string): Promise<(Sizes & { group: GroupConfig }) | undefined> {
  const group = config.groups.find(({ nodePrefix }) => nodePrefix === name.replace(/\d+$/, ''));
  return group && { ...(await kube.get<Sizes>('StatefulSet', group.statefulSet)), group };
}

/** Whether a node that the file no longer has could still take shards: it is in the cluster, or its pod is. */
async function isStillStopping(session: Session, name: string, live: readonly string[]): Promise<boolean> {
  if (live.includes(name)) return true;
  const found = await groupOf(session, name);
  return found !== undefined && Math.max(found.spec.replicas, found.status.replicas) > found.group.replicas;
}

/**
 * The data nodes that are still in the cluster although a commit has removed them, drained or not. Their exclusion is
 * how their stop check learns that. A node that somebody has added by scaling its StatefulSet is not among them.
 */
async function removedNodes(session: Session, live: readonly string[]): Promise<string[]> {
  const removed: string[] = [];
  for (const name of live.filter((each) => /^data-.+-\d+$/.test(each) && !isDescribed(session.config, each))) {
    const found = await groupOf(session, name);
    if (!found || found.spec.replicas <= found.group.replicas) removed.push(name);
  }
  return removed;
}

interface Exclusions {
  /** The removed nodes that have to stay excluded for now. */
  readonly stopping: readonly string[];
  /** The tables whose own filters override the drain. */
  readonly pinned: readonly string[];
}

/** Makes the exclusions those of the file, plus the user's own. A drain begins only once its shards have nodes to go to. */
async function convergeExclusions(
  session: Session,
  draining: readonly string[],
  live: readonly string[],
): Promise<Exclusions> {
  const { sql, config } = session;
  const owned = await StateRoles.read(sql, 'drain');
  const removed = await removedNodes(
    session,
    live.filter((name) => !owned.names.includes(name)),
  );
  if (draining.length + removed.length + owned.names.length === 0) return { stopping: [], pinned: [] };
  const stopping = [...removed];
  const lifted: string[] = [];
  for (const name of owned.names.filter((each) => !draining.includes(each))) {
    (!isDescribed(config, name) && (await isStillStopping(session, name, live)) ? stopping : lifted).push(name);
  }
  const current = await excludedNodes(sql);
  const added = [...draining, ...removed].filter((name) => !current.includes(name));
  for (const name of added) await owned.add(name);
  const awaited = config.groups.flatMap((group) => awaitedNodes(group, live));
  const postponed = awaited.length > 0 ? added.filter((name) => draining.includes(name)) : [];
  const isDue = (name: string): boolean => !postponed.includes(name);
  const next = [...current.filter((name) => !lifted.includes(name)), ...added.filter(isDue)];
  if (next.join() !== current.join()) await setExcluded(sql, next);
  const pinned = await excludeInTables(sql, [...draining.filter(isDue), ...stopping], lifted);
  for (const name of lifted) await owned.remove(name);
  if (postponed.length > 0) throw new Waiting({ code: 'drain-needs-nodes', nodes: awaited });
  return { stopping, pinned };
}

/** A row of `sys.allocations`. */
export interface Allocation {
  readonly current_state: string;
  readonly explanation: string | null;
  readonly decisions: readonly { node_name: string; explanations: string[] | null }[] | null;
}

/** Why the nodes that could take these shards do not. Without the routing details, so that each reason is told once. */
export function refusalsOf(shards: readonly Allocation[], isCandidate: (node: string) => boolean): string {
  const reasons = shards
    .flatMap(({ decisions }) => decisions ?? [])
    .flatMap(({ node_name: node, explanations }) => (isCandidate(node) ? (explanations ?? []) : []))
    .map((reason) => reason.replace(/ \[\[.*/, ''));
  return [...new Set(reasons)].slice(0, 3).join('; ');
}

async function whyStuck(
  sql: Sql,
  nodeIds: readonly string[],
  draining: readonly string[],
  pinned: readonly string[],
): Promise<Reason | undefined> {
  // `decisions` is NULL when it comes after `explanation`, which CrateDB computes from the same cached answer.
  const shards = await sql<Allocation & { table: string }>(
    `SELECT table_schema || '.' || table_name AS "table", current_state, decisions, explanation FROM sys.allocations WHERE node_id = ANY(?) LIMIT 200`,
    [nodeIds],
  );
  const isRefused = ({ explanation }: Allocation): boolean => Boolean(explanation?.startsWith('cannot move shard'));
  const staying = shards.filter(
    (shard) => shard.current_state === 'STARTED' && (isRefused(shard) || pinned.includes(shard.table)),
  );
  if (shards.length === 0 || staying.length < shards.length) return undefined;
  const tablesOf = (some: typeof shards): string[] => [...new Set(some.map((shard) => shard.table))].sort();
  if (!shards.every(isRefused))
    return { code: 'drain-overridden', nodes: draining, tables: tablesOf(shards.filter((shard) => !isRefused(shard))) };
  const detail = refusalsOf(shards, (node) => !draining.includes(node));
  return { code: 'drain-stuck', nodes: draining, tables: tablesOf(shards), detail };
}

/** After a disk has grown, CrateDB tries again by itself only if that was past a watermark, and not if a shard was too large for it. */
async function rerouteIfIdle(sql: Sql): Promise<void> {
  const moving = await sql("SELECT 1 FROM sys.allocations WHERE current_state = 'RELOCATING' LIMIT 1");
  if (moving.length === 0) await sql('ALTER CLUSTER REROUTE RETRY FAILED');
}

async function awaitEmpty(
  { sql, config }: Session,
  draining: readonly string[],
  nodes: readonly { id: string; name: string }[],
  pinned: readonly string[],
): Promise<void> {
  const ids = nodes.filter((node) => draining.includes(node.name)).map((node) => node.id);
  const [{ shards, unassigned } = { shards: 0, unassigned: 0 }] = await sql<{ shards: number; unassigned: number }>(
    "SELECT count(*) FILTER (WHERE node_id = ANY(?)) AS shards, count(*) FILTER (WHERE current_state IN ('UNASSIGNED', 'INITIALIZING')) AS unassigned FROM sys.allocations",
    [ids],
  );
  const absent = config.groups
    .filter((group) => group.data)
    .flatMap(nodeNames)
    .filter((name) => !nodes.some((node) => node.name === name));
  // A node that is down shows no shards, but may hold the only copy of some.
  if (shards === 0 && (unassigned === 0 || absent.length === 0)) {
    // A node that is away has no attributes, so any filter seems to admit it. It restarts to give up its vote.
    const away = absent.filter((name) => draining.includes(name));
    if (pinned.length > 0 && away.length > 0) throw new Waiting({ code: 'drain-needs-nodes', nodes: away });
    // An empty node is where CrateDB puts the next partition of these, and where it rebalances their shards to.
    if (pinned.length > 0) throw new Stuck({ code: 'drain-overridden', nodes: draining, tables: pinned });
    return;
  }
  if (absent.length > 0) throw new Waiting({ code: 'drain-needs-nodes', nodes: absent });
  // No replica may move during the pause, and CrateDB would explain that as a shard with nowhere to go.
  if (await isRebuildPaused(sql)) throw new Waiting({ code: 'drain-paused', nodes: draining });
  const { recovering } = await shardActivity(sql);
  const stuck = recovering ? undefined : await whyStuck(sql, ids, draining, pinned);
  const mayGrow = config.groups.some(({ grow, autoGrow }) => grow ?? autoGrow);
  // A resize takes minutes, and CrateDB looks at the disks every 30 seconds.
  if (mayGrow && stuck?.code === 'drain-stuck' && stuck.detail.includes('watermark'))
    throw new StepError(stuck, PATIENT_TRIES);
  if (stuck) throw new Stuck(stuck);
  if (mayGrow && !recovering) await rerouteIfIdle(sql);
  throw new Waiting({ code: 'drain-moving', nodes: draining, shards });
}

/** Drained nodes stop together, so none of a group that has handed its votes on may still be master-eligible. */
async function awaitVotes(session: Session): Promise<void> {
  const { groups } = session.config;
  const nodes: string[] = [];
  for (const group of groups.filter((each) => each !== votingGroup(groups)))
    for (const node of drainedPart(group)) {
      const pod = await runningPod(session, `${group.statefulSet}-${node.slice(group.nodePrefix.length)}`);
      if (startsEligible(pod?.annotations)) nodes.push(node);
    }
  if (nodes.length > 0) throw new Waiting({ code: 'drain-votes', nodes });
}

export async function convergeDrain(session: Session): Promise<Remarks> {
  const { groups } = session.config;
  const [draining, leaving] = [drainingNodes(groups), leavingNodes(groups)];
  const nodes = await liveNodes(session.sql);
  const { stopping, pinned } = await convergeExclusions(
    session,
    draining,
    nodes.map((node) => node.name),
  );
  if (draining.length > 0) await awaitEmpty(session, draining, nodes, pinned);
  await awaitVotes(session);
  if (stopping.length > 0) throw new Waiting({ code: 'nodes-stopping', nodes: stopping });
  return leaving.length > 0 ? [{ code: 'drained', nodes: leaving }] : [];
}
