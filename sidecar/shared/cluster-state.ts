/** Read-only questions about the cluster, which the sidecar's checks and the tasks share. */
import { isTooNew, type Sql } from './sql';
import { isEarlier } from './version';

/** The cluster's id, if this node has a master. */
export async function formedClusterId(sql: Sql): Promise<string | undefined> {
  const [cluster] = await sql<{ id: string; master_node: string | null }>('SELECT id, master_node FROM sys.cluster');
  return cluster?.master_node ? cluster.id : undefined;
}

/** Every readiness probe asks this. CrateDB 5 has no such table. */
export const CLUSTER_HEALTH = 'SELECT description FROM sys.cluster_health';

/** After a full stop, the master hides every table and user until enough data nodes are back. A master on CrateDB 5 cannot tell. */
export async function isStateHidden(sql: Sql): Promise<boolean> {
  const rows = await sql<{ description: string }>(CLUSTER_HEALTH).catch((cause: unknown) => {
    if (isTooNew(cause)) return [];
    throw cause;
  });
  return rows.some((row) => row.description.includes('state not recovered'));
}

export const liveNodes = (sql: Sql): Promise<{ id: string; name: string }[]> => sql('SELECT id, name FROM sys.nodes');

/** Whether any node is of an earlier release line. During an upgrade, the file's version does not tell. */
export async function runsBefore(sql: Sql, line: string): Promise<boolean> {
  const nodes = await sql<{ version: string | null }>("SELECT version['number'] AS version FROM sys.nodes");
  return nodes.some(({ version }) => version && isEarlier(version, line));
}

/** The names that no shard may stay on: those of a drain, and any of the user's. */
export async function excludedNodes(sql: Sql): Promise<string[]> {
  const [row] = await sql<{ names: string | null }>(
    "SELECT settings['cluster']['routing']['allocation']['exclude']['_name'] AS names FROM sys.cluster",
  );
  return (row?.names ?? '')
    .split(',')
    .map((name) => name.trim())
    .filter(Boolean);
}

/** The condition for a started shard in `sys.allocations`. */
export const IS_ACTIVE = "current_state IN ('STARTED', 'RELOCATING')";

/** Of a shard's copies: whether one has started on the given node. CrateDB 5.10 fails on a parameter inside the aggregate. */
export const IS_HERE = `? = ANY(array_agg(node_id) FILTER (WHERE ${IS_ACTIVE}))`;

/** How CrateDB explains an unassigned shard that it is about to place. */
export const ABOUT_TO_RECOVER = /can allocate the shard|temporarily throttled|still being retrieved/;

/** `recovering`: a shard is recovering, or about to. `delayed`: one waits for a node that left. Shards that cannot be placed are neither. */
export async function shardActivity(sql: Sql): Promise<{ recovering: boolean; delayed: boolean }> {
  // One statement, so that a shard which starts to recover meanwhile is seen in one state or the other.
  const rows = await sql<{ current_state: string; explanation: string | null }>(
    "SELECT DISTINCT current_state, explanation FROM sys.allocations WHERE current_state IN ('INITIALIZING', 'UNASSIGNED')",
  );
  return {
    recovering: rows.some(
      (row) => row.current_state === 'INITIALIZING' || ABOUT_TO_RECOVER.test(row.explanation ?? ''),
    ),
    delayed: rows.some((row) => row.explanation?.includes('is still waiting')),
  };
}
