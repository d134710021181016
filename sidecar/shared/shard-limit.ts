/** How many shards count against `cluster.max_shards_per_node`, and how many it allows. For `status` and the metrics. */
import type { Sql } from './sql';

/** The share of the limit from which `status` and the alert warn. */
export const NEAR_SHARD_LIMIT = 0.8;

export interface ShardCount {
  readonly open: number;
  readonly perNode: number;
}

/** CrateDB counts every copy of an open table or partition, whether or not a node holds it. */
const SHARD_COUNT = `SELECT settings['cluster']['max_shards_per_node'] AS "perNode", (
    SELECT count(*) FROM sys.allocations WHERE concat(table_schema, '.', table_name, '.', partition_ident) NOT IN (
      SELECT concat(table_schema, '.', table_name, '.') FROM information_schema.tables WHERE closed
      UNION ALL SELECT concat(table_schema, '.', table_name, '.', partition_ident) FROM information_schema.table_partitions WHERE closed)
  ) AS "open" FROM sys.cluster`;

export const countShards = async (sql: Sql): Promise<ShardCount> => (await sql<ShardCount>(SHARD_COUNT))[0]!;

/**
 * The limit is for the whole cluster, and follows the data nodes that are in it, so it falls while one is away.
 * `sys.nodes` of CrateDB 5 has no roles, so a dedicated master is known by its name.
 */
export const shardLimit = ({ perNode }: ShardCount, liveNodes: readonly { readonly name: string }[]): number =>
  perNode * liveNodes.filter(({ name }) => !name.startsWith('master-')).length;
