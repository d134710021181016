/** Where a live cluster's shards are, and where they may go. */
import { admits, copiesOn, allocationSettingsOf, type Unit } from '../../../sidecar/shared/allocation';
import type { Sql } from '../../../sidecar/shared/sql';

/** The copies of one table's or partition's shards that are on one node. */
export interface ShardsOnNode {
  readonly table: string;
  readonly node: string;
  readonly shards: number;
  readonly bytes: number;
  /** How many nodes the table needs, for a primary and its least number of replicas. */
  readonly copies: number;
  /** Whether the table's allocation rules admit a group. Only rules on the group's name are known. */
  readonly admits: (group: string) => boolean;
}

const SHARDS = `SELECT schema_name AS "schema", table_name AS name, coalesce(partition_ident, '') AS part, node['name'] AS node,
    count(*) AS shards, sum(size) AS bytes
  FROM sys.shards WHERE routing_state IN ('STARTED', 'RELOCATING') AND node['name'] IS NOT NULL GROUP BY 1, 2, 3, 4`;

export async function shardsByNode(sql: Sql): Promise<ShardsOnNode[]> {
  const [shards, demands] = await Promise.all([
    sql<Unit & Pick<ShardsOnNode, 'node' | 'shards' | 'bytes'>>(SHARDS),
    allocationSettingsOf(sql),
  ]);
  const key = ({ schema, name, part }: Unit): string => JSON.stringify([schema, name, part]);
  const rules = new Map(demands.map((each) => [key(each), each]));
  return shards.map((row) => {
    const asked = rules.get(key(row)) ?? { replicas: '0' };
    return {
      table: `${row.schema}.${row.name}`,
      node: row.node,
      shards: row.shards,
      bytes: row.bytes,
      copies: copiesOn(0, asked),
      admits: (group) => admits(asked, { node_name: group }),
    };
  });
}

/** CrateDB creates no table or partition that would take the cluster past this many shards for each data node. */
export async function shardLimitOf(sql: Sql): Promise<number> {
  const [row] = await sql<{ most: number }>(
    "SELECT settings['cluster']['max_shards_per_node'] AS most FROM sys.cluster",
  );
  return row!.most;
}
