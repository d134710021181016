/** Where a live cluster's shards are, and where they may go. */
import type { Sql } from '../../../sidecar/shared/sql';

/** The copies of one table's or partition's shards that are on one node. */
export interface Holding {
  readonly table: string;
  readonly node: string;
  readonly shards: number;
  readonly bytes: number;
  /** How many nodes the table needs, for a primary and its least number of replicas. */
  readonly copies: number;
  /** Whether the table's allocation rules admit a group. Only rules on the group's name are known. */
  readonly admits: (group: string) => boolean;
}

type Filters = Partial<Record<'require' | 'include' | 'exclude', { node_name?: string | null } | null>>;

interface Unit {
  readonly schema: string;
  readonly name: string;
  readonly part: string;
}

const SHARDS = `SELECT schema_name AS "schema", table_name AS name, coalesce(partition_ident, '') AS part, node['name'] AS node,
    count(*) AS shards, sum(size) AS bytes
  FROM sys.shards WHERE routing_state IN ('STARTED', 'RELOCATING') AND node['name'] IS NOT NULL GROUP BY 1, 2, 3, 4`;

const rulesOf = (source: string, part: string): string =>
  `SELECT table_schema AS "schema", table_name AS name, ${part} AS part, number_of_replicas AS replicas,
    settings['routing']['allocation'] AS filters FROM information_schema.${source} WHERE number_of_replicas IS NOT NULL`;

/** A filter's value is a list of names, which may hold `*`. */
function matches(filter: Filters['require'], group: string): boolean | undefined {
  const patterns = filter?.node_name?.split(',').map((each) => each.trim().replace(/[^\w*-]/g, '\\$&'));
  return patterns?.[0] ? patterns.some((each) => RegExp(`^${each.replaceAll('*', '.*')}$`).test(group)) : undefined;
}

export async function holdingsOf(sql: Sql): Promise<Holding[]> {
  type Rules = Unit & { replicas: string; filters: Filters | null };
  const [shards, tables, partitions] = await Promise.all([
    sql<Unit & Pick<Holding, 'node' | 'shards' | 'bytes'>>(SHARDS),
    sql<Rules>(rulesOf('tables', "''")),
    sql<Rules>(rulesOf('table_partitions', 'partition_ident')),
  ]);
  const key = ({ schema, name, part }: Unit): string => JSON.stringify([schema, name, part]);
  const rules = new Map([...tables, ...partitions].map((each) => [key(each), each]));
  return shards.map((row) => {
    const { replicas = '0', filters } = rules.get(key(row)) ?? {};
    return {
      table: `${row.schema}.${row.name}`,
      node: row.node,
      shards: row.shards,
      bytes: row.bytes,
      // A range, such as 0-1, adapts to the number of nodes.
      copies: 1 + Number.parseInt(replicas),
      admits: (group) =>
        matches(filters?.require, group) !== false &&
        matches(filters?.include, group) !== false &&
        matches(filters?.exclude, group) !== true,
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
