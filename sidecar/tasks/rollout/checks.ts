/** What is checked before a node stops: the cluster, and the maintenance window. */
import { IS_ACTIVE, IS_HERE, excludedNodes, shardActivity } from '../../shared/cluster-state';
import { nextRun } from '../../shared/cron';
import type { Reason } from '../../shared/reasons';
import type { RolloutWindow } from '../../shared/rollout/contract';
import type { Sql } from '../../shared/sql';
import { DAY, MINUTE } from '../../shared/time';
import type { Allocation } from '../converge/drain';
import type { Member, Survey } from './members';
import { whyKeepVote, type Node } from './order';

/** The ids of `sys.node_checks` for the high, the low and the flood stage watermark. */
const DISK_CHECKS = [5, 6, 7];

/** How many copies of a shard there are, and how many of them have started. */
const COPIES = 'count(*)';
const ACTIVE = `count(*) FILTER (WHERE ${IS_ACTIVE})`;

/** A node that does not answer in time has a name and no version, and counts as away. */
export async function askNodes(sql: Sql): Promise<Node[]> {
  return sql<Node>(
    `SELECT id, name, version['number'] AS version, id = (SELECT master_node FROM sys.cluster) AS elected
       FROM sys.nodes WHERE version['number'] IS NOT NULL ORDER BY name`,
  );
}

/** The tables with a shard of that kind. */
async function tablesWhere(sql: Sql, condition: string, ...args: unknown[]): Promise<string[]> {
  const rows = await sql<{ name: string }>(
    `SELECT DISTINCT table_schema || '.' || table_name AS name FROM sys.allocations
       GROUP BY table_schema, table_name, partition_ident, shard_id HAVING ${condition} ORDER BY 1 LIMIT 50`,
    args,
  );
  return rows.map(({ name }) => name);
}

export const redTables = (sql: Sql): Promise<string[]> => tablesWhere(sql, `${ACTIVE} = 0`);

/** CrateDB's reasons against a node that come from the layout of the cluster or of a table, and so do not pass. */
const LASTING_REFUSAL =
  /is already allocated to|setting \[.*\] filters|awareness attribute|too many copies of the shard|too many shards/;

/**
 * The tables with a replica that has not started and could, now or once something passes, such as a pause in allocation.
 * One that every node refuses for good is not worth waiting for, as on a single node or in a table pinned to one.
 */
async function expectingReplicas(sql: Sql): Promise<string[]> {
  const copies = await sql<{ name: string } & Pick<Allocation, 'decisions'>>(
    `SELECT table_schema || '.' || table_name AS name, decisions FROM sys.allocations WHERE NOT ${IS_ACTIVE}`,
  );
  const hasPlace = ({ decisions }: (typeof copies)[number]): boolean =>
    !decisions?.every(({ explanations }) => explanations?.some((each) => LASTING_REFUSAL.test(each)));
  return [...new Set(copies.filter(hasPlace).map(({ name }) => name))];
}

/** The tables that have only one copy of a shard, and will get no other. */
export async function unreplicatedTables(sql: Sql): Promise<string[]> {
  const tables = await tablesWhere(sql, `${ACTIVE} = 1`);
  const expecting = tables.length > 0 ? await expectingReplicas(sql) : [];
  return tables.filter((name) => !expecting.includes(name));
}

/** The tables with a shard whose only started copy is on this node, while a replica is worth waiting for. */
async function awaitedTables(sql: Sql, nodeId: string): Promise<string[]> {
  const isAlone = `${COPIES} > 1 AND ${ACTIVE} = 1 AND ${IS_HERE}`;
  if ((await tablesWhere(sql, isAlone, nodeId)).length === 0) return [];
  const expecting = await expectingReplicas(sql);
  return tablesWhere(sql, `${isAlone} AND table_schema || '.' || table_name = ANY(?)`, nodeId, expecting);
}

/** The members that are not both in the cluster and ready. `next` need not be ready, which may be its template's fault. */
export const downNodes = (members: readonly Member[], nodes: readonly Node[], next?: Member): string[] =>
  members
    .filter(
      ({ node, phase }) =>
        !nodes.some(({ name }) => name === node) || (node === next?.node ? phase === 'stopping' : phase !== 'ready'),
    )
    .map(({ node }) => node);

/** Why this pod has to keep running, or nothing if it may stop. */
export async function whyKeep(
  sql: Sql,
  { members, shrinking }: Survey,
  nodes: readonly Node[],
  next: Member,
): Promise<Reason | undefined> {
  const down = downNodes(members, nodes, next);
  if (down.length > 0) return { code: 'rollout-nodes-down', nodes: down };
  if (shrinking) return { code: 'rollout-scaling', statefulSet: shrinking };
  const vote = whyKeepVote(members, next);
  if (vote) return vote;
  const { id, name } = nodes.find((node) => node.name === next.node)!;
  const red = await redTables(sql);
  if (red.length > 0) return { code: 'rollout-red', tables: red };

  const full = await sql<{ node_id: string }>('SELECT node_id FROM sys.node_checks WHERE id = ANY(?) AND NOT passed', [
    DISK_CHECKS,
  ]);
  const crowded = nodes.filter((node) => full.some(({ node_id }) => node_id === node.id));
  if (crowded.length > 0) return { code: 'rollout-disks-full', nodes: crowded.map((node) => node.name) };

  if ((await shardActivity(sql)).recovering) return { code: 'rollout-recovering' };
  const alone = await awaitedTables(sql, id);
  if (alone.length > 0) return { code: 'rollout-only-copy', node: name, tables: alone };
  // Its stop hook would hold it, out of the Service, until the grace period ends.
  if ((await excludedNodes(sql)).includes(name) && (await tablesWhere(sql, IS_HERE, id)).length > 0)
    return { code: 'rollout-draining', node: name };
  return undefined;
}

const YEAR = 366 * DAY;

export const isOpen = ({ cron, timeZone, minutes }: RolloutWindow, now: number): boolean =>
  nextRun(cron, timeZone, now - minutes * MINUTE, now) !== undefined;

/** When it next opens, if that is within a year. */
export function nextOpening({ cron, timeZone }: RolloutWindow, now: number): string | undefined {
  const time = nextRun(cron, timeZone, now, now + YEAR);
  return time === undefined ? undefined : new Date(time).toISOString();
}
