/** What status asks CrateDB. The statements are sent together, and one that fails costs only its own answer. */
import { absences, type Absence } from '../../sidecar/shared/away';
import { countShards, type ShardCount } from '../../sidecar/shared/shard-limit';
import type { Sql } from '../../sidecar/shared/sql';
import type { DiskLimits } from '../../sidecar/shared/watermarks';
import { isReady, type Pod } from '../kube/reader';
import type { Reader } from './reader';
import { slowStatements, type Statement } from './statements';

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
  /** In bytes. */
  readonly heap?: { readonly used: number; readonly max: number };
  /** How many tasks each thread pool has turned away since the node started, for those that have. */
  readonly rejected: Readonly<Record<string, number>>;
}

export interface Database {
  readonly nodes: readonly NodeFacts[];
  readonly limits: DiskLimits;
  readonly blobTables: readonly string[];
  /** Every table but CrateDB's own. */
  readonly tables: readonly string[];
}

/** Each is what CrateDB says, or else why it could not be asked. */
export interface Answers {
  readonly database: Database | string;
  /** The tables that are not green. One with red and yellow partitions is there twice. */
  readonly unhealthy: readonly { table: string; health: string }[] | string;
  readonly redPartitions: readonly { table: string; values: Readonly<Record<string, unknown>> }[] | string;
  /** Each set of nodes that a shard of a table is on. A shard with an unassigned copy is left to `unhealthy`. */
  readonly holders: readonly { table: string; nodes: readonly string[] }[] | string;
  /** The nodes that are away for a planned restart. */
  readonly away: readonly Absence[] | string;
  /** The shards that count against `cluster.max_shards_per_node`, and that setting. */
  readonly shardCount: ShardCount | string;
  readonly failedChecks: readonly { description: string }[] | string;
  readonly statements: readonly Statement[] | string;
}

/** The rows of an answer, or none if there was no answer. */
export const known = <Row>(answer: readonly Row[] | string): readonly Row[] =>
  typeof answer === 'string' ? [] : answer;

/** `disks` and `paths` are in the same order, as are `pools` and `rejected`. A node that does not answer in time has none. */
interface NodeRow extends Pick<NodeFacts, 'name' | 'version' | 'master' | 'shards'> {
  readonly id: string;
  readonly disks: Omit<Disk, 'path'>[] | null;
  readonly paths: string[] | null;
  readonly heapUsed: number | null;
  readonly heapMax: number | null;
  readonly pools: string[] | null;
  readonly rejected: number[] | null;
}

const NODES = `SELECT n.id, n.name, n.version['number'] AS version, n.id = (SELECT master_node FROM sys.cluster) AS master,
    n.fs['disks'] AS disks, n.fs['data']['path'] AS paths, coalesce(a.shards, 0) AS shards,
    n.heap['used'] AS "heapUsed", n.heap['max'] AS "heapMax", n.thread_pools['name'] AS pools, n.thread_pools['rejected'] AS rejected
  FROM sys.nodes n LEFT JOIN (SELECT node_id, count(*) AS shards FROM sys.allocations GROUP BY 1) a ON a.node_id = n.id`;

const UNHEALTHY = `SELECT DISTINCT table_schema || '.' || table_name AS "table", health FROM sys.health WHERE severity > 1 ORDER BY 1`;

const RED_PARTITIONS = `SELECT p.table_schema || '.' || p.table_name AS "table", p."values"
  FROM information_schema.table_partitions p JOIN sys.health h
    ON h.table_schema = p.table_schema AND h.table_name = p.table_name AND h.partition_ident = p.partition_ident
  WHERE h.health = 'RED' ORDER BY 1, p.partition_ident`;

const HOLDERS = `SELECT DISTINCT "table", nodes FROM (
    SELECT table_schema || '.' || table_name AS "table", string_agg(node_id, ',') AS nodes FROM sys.allocations
    GROUP BY table_schema, table_name, partition_ident, shard_id HAVING count(*) = count(node_id)
  ) AS shards`;

const CLUSTER = `SELECT settings['cluster']['routing']['allocation']['disk'] AS limits,
    ARRAY(SELECT 'blob.' || table_name FROM information_schema.tables WHERE table_schema = 'blob' ORDER BY 1) AS "blobTables",
    ARRAY(SELECT table_schema || '.' || table_name FROM information_schema.tables WHERE table_type = 'BASE TABLE'
      AND table_schema NOT IN ('sys', 'information_schema', 'pg_catalog')) AS "tables"
  FROM sys.cluster`;

const FAILED_CHECKS = 'SELECT description FROM sys.checks WHERE NOT passed ORDER BY id';

const factsOf = ({ id: _, disks, paths, heapUsed, heapMax, pools, rejected, ...node }: NodeRow): NodeFacts => ({
  ...node,
  disks: (disks ?? []).map((disk, i) => ({ ...disk, path: paths?.[i] ?? '' })).filter(({ size }) => size > 0),
  heap: heapMax ? { used: heapUsed ?? 0, max: heapMax } : undefined,
  rejected: Object.fromEntries((rejected ?? []).flatMap((count, i) => (count > 0 ? [[pools![i], count]] : []))),
});

const orWhy = <Value>(answer: Promise<Value>): Promise<Value | string> => answer.catch((cause: Error) => cause.message);

export async function askDatabase(reader: Reader, pods: readonly Pod[]): Promise<Answers> {
  const pod = pods.find(isReady)?.metadata.name;
  const sql: Sql = pod ? reader.sql(pod) : () => Promise.reject(new Error('no node is ready'));
  const nodes = sql<NodeRow>(NODES);
  const [database, unhealthy, redPartitions, holders, away, shardCount, failedChecks, statements] = await Promise.all([
    orWhy(
      Promise.all([nodes, sql<Omit<Database, 'nodes'>>(CLUSTER)]).then(([rows, [cluster]]) => ({
        ...cluster!,
        nodes: rows.map(factsOf),
      })),
    ),
    orWhy(sql<{ table: string; health: string }>(UNHEALTHY)),
    orWhy(sql<{ table: string; values: Record<string, unknown> }>(RED_PARTITIONS)),
    orWhy(
      Promise.all([nodes, sql<{ table: string; nodes: string }>(HOLDERS)]).then(([rows, held]) => {
        const nameOf = new Map(rows.map(({ id, name }) => [id, name]));
        return held.map(({ table, nodes: ids }) => ({
          table,
          nodes: ids.split(',').map((id) => nameOf.get(id) ?? id),
        }));
      }),
    ),
    orWhy(absences(sql)),
    orWhy(countShards(sql)),
    orWhy(sql<{ description: string }>(FAILED_CHECKS)),
    orWhy(slowStatements(sql)),
  ]);
  return { database, unhealthy, redPartitions, holders, away, shardCount, failedChecks, statements };
}
