/** What status asks CrateDB. */
import { absences, type Absence } from '../../sidecar/shared/away';
import { isReady, type Pod } from '../kube/reader';
import type { Reader } from './reader';

/** Sizes are in bytes. */
export interface Disk {
  readonly path: string;
  readonly size: number;
  readonly available: number;
}

export interface NodeFacts {
  readonly name: string;
  readonly version: string | null;
  readonly master: boolean;
  readonly disks: readonly Disk[];
  readonly shards: number;
}

/** The live settings under `cluster.routing.allocation.disk`. */
export interface DiskLimits {
  readonly threshold_enabled: boolean;
  readonly watermark: Readonly<Record<'low' | 'high' | 'flood_stage', string>>;
}

export interface Database {
  readonly nodes: readonly NodeFacts[];
  /** The tables that are not green. */
  readonly unhealthy: readonly { table: string; health: string }[];
  readonly limits: DiskLimits;
  readonly blobTables: readonly string[];
  /** Every table but CrateDB's own. */
  readonly tables: readonly string[];
  /** Each set of nodes that a shard of a table is on. A shard with an unassigned copy is left to `unhealthy`. */
  readonly holders: readonly { table: string; nodes: readonly string[] }[];
  /** The nodes that are away for a planned restart. */
  readonly away: readonly Absence[];
}

/** The two lists are in the same order. A node that does not answer in time has neither. */
type NodeRow = Omit<NodeFacts, 'disks'> & { id: string; disks: Omit<Disk, 'path'>[] | null; paths: string[] | null };

const NODES = `SELECT n.id, n.name, n.version['number'] AS version, n.id = (SELECT master_node FROM sys.cluster) AS master,
    n.fs['disks'] AS disks, n.fs['data']['path'] AS paths, coalesce(a.shards, 0) AS shards
  FROM sys.nodes n LEFT JOIN (SELECT node_id, count(*) AS shards FROM sys.allocations GROUP BY 1) a ON a.node_id = n.id`;

const UNHEALTHY = `SELECT DISTINCT table_schema || '.' || table_name AS "table", health FROM sys.health WHERE severity > 1 ORDER BY 1`;

const HOLDERS = `SELECT DISTINCT "table", nodes FROM (
    SELECT table_schema || '.' || table_name AS "table", string_agg(node_id, ',') AS nodes FROM sys.allocations
    GROUP BY table_schema, table_name, partition_ident, shard_id HAVING count(*) = count(node_id)
  ) AS shards`;

const CLUSTER = `SELECT settings['cluster']['routing']['allocation']['disk'] AS limits,
    ARRAY(SELECT 'blob.' || table_name FROM information_schema.tables WHERE table_schema = 'blob' ORDER BY 1) AS "blobTables",
    ARRAY(SELECT table_schema || '.' || table_name FROM information_schema.tables WHERE table_type = 'BASE TABLE'
      AND table_schema NOT IN ('sys', 'information_schema', 'pg_catalog')) AS "tables"
  FROM sys.cluster`;

/** Returns why, if CrateDB cannot be asked. */
export async function askDatabase(reader: Reader, pods: readonly Pod[]): Promise<Database | string> {
  const pod = pods.find(isReady)?.metadata.name;
  if (!pod) return 'no node is ready';
  const sql = reader.sql(pod);
  try {
    const [rows, unhealthy, [cluster], away, held] = await Promise.all([
      sql<NodeRow>(NODES),
      sql<Database['unhealthy'][number]>(UNHEALTHY),
      sql<Pick<Database, 'limits' | 'blobTables' | 'tables'>>(CLUSTER),
      absences(sql),
      sql<{ table: string; nodes: string }>(HOLDERS),
    ]);
    const nodes = rows.map(({ id: _, disks, paths, ...node }) => ({
      ...node,
      disks: (disks ?? []).map((disk, i) => ({ ...disk, path: paths?.[i] ?? '' })).filter(({ size }) => size > 0),
    }));
    const nameOf = new Map(rows.map(({ id, name }) => [id, name]));
    const holders = held.map(({ table, nodes: ids }) => ({
      table,
      nodes: ids.split(',').map((id) => nameOf.get(id) ?? id),
    }));
    return { nodes, unhealthy, holders, ...cluster!, away };
  } catch (cause) {
    return (cause as Error).message;
  }
}
