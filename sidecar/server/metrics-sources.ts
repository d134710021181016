/** What the metrics read. CrateDB does the aggregating, so no reply grows with the number of tables or shards. */
import { existsSync, readFileSync } from 'node:fs';
import type { PeerCertificate } from 'node:tls';
import { isStateHidden, liveNodes } from '../shared/cluster-state';
import { REPOSITORY_PREFIX } from '../shared/contract';
import { DRILL_KEYS } from '../shared/drill';
import { clusterTag } from '../shared/naming';
import { PROGRESS_KEY } from '../shared/rollout/contract';
import { countShards, shardLimit } from '../shared/shard-limit';
import type { Sql } from '../shared/sql';
import { flagKey, HELD_KEY, LIVE_TASKS, TRANSPORT_OPEN_KEY } from '../shared/tasks';

type Labels = Readonly<Record<string, string>>;

/** A metric, named without `cratedb_`. A name that ends in `_total` is a counter. */
export interface MetricFamily {
  readonly name: string;
  readonly help: string;
  readonly samples: readonly (readonly [Labels, number | null | undefined])[];
}

export const single = (
  name: string,
  help: string,
  value: number | null | undefined,
  labels: Labels = {},
): MetricFamily => ({
  name,
  help,
  samples: [[labels, value]],
});

/** One sample for each of `keys`, as the label `label`. */
const each = (
  name: string,
  help: string,
  label: string,
  keys: readonly string[],
  value: (key: string, index: number) => number | undefined,
): MetricFamily => ({
  name,
  help,
  samples: keys.map((key, i) => [{ [label]: key.toLowerCase() }, value(key, i) ?? 0]),
});

interface NodeRow {
  readonly version: string;
  readonly heap: { used: number; max: number };
  readonly disks: { size: number; available: number }[];
  readonly connections: Record<string, { open: number }>;
  readonly pools: { name: string; rejected: number }[];
}

export async function nodeMetrics(sql: Sql, name: string): Promise<MetricFamily[]> {
  const [node] = await sql<NodeRow>(
    "SELECT version['number'] AS version, heap, fs['disks'] AS disks, connections, thread_pools AS pools FROM sys.nodes WHERE name = ?",
    [name],
  );
  if (!node) throw new Error(`sys.nodes has no ${name}`);
  const { version, heap, disks, connections, pools } = node;
  const disk = (metric: string, help: string, field: 'size' | 'available'): MetricFamily =>
    each(metric, help, 'disk', Object.keys(disks), (_, i) => disks[i]?.[field]);
  return [
    single('node_info', 'The name and release of the node.', 1, { name, version }),
    single('heap_used_bytes', 'JVM heap in use.', heap.used),
    single('heap_max_bytes', 'JVM heap size.', heap.max),
    disk('disk_size_bytes', 'Size of a data disk.', 'size'),
    disk('disk_available_bytes', 'Free space on a data disk.', 'available'),
    each('connections', 'Open client connections.', 'protocol', ['http', 'psql'], (key) => connections[key]?.open),
    each(
      'rejected_tasks_total',
      'Tasks that a full thread pool turned away.',
      'pool',
      ['search', 'write'],
      (key) => pools.find((pool) => pool.name === key)?.rejected,
    ),
  ];
}

export const certificateMetrics = ({ valid_from: start, valid_to: end }: PeerCertificate): MetricFamily[] => [
  single(
    'certificate_start_timestamp_seconds',
    'When the certificate that the node serves began.',
    Date.parse(start) / 1000,
  ),
  single('certificate_expiry_timestamp_seconds', 'When it expires.', Date.parse(end) / 1000),
];

/** Reported from zero, since `rate` misses the first increase of a series that appears late. */
const QUERY_TYPES = ['SELECT', 'INSERT', 'UPDATE', 'DELETE', 'COPY', 'DDL', 'MANAGEMENT', 'UNDEFINED'];

export async function queryMetrics(sql: Sql, name: string): Promise<MetricFamily[]> {
  const rows = await sql<{ type: string; total: number; failed: number; seconds: number }>(
    `SELECT classification['type'] AS type, sum(total_count) AS total, sum(failed_count) AS failed,
       sum(sum_of_durations) / 1000.0 AS seconds FROM sys.jobs_metrics WHERE node['name'] = ? GROUP BY 1`,
    [name],
  );
  const types = [...new Set([...QUERY_TYPES, ...rows.map((row) => row.type)])];
  const byType = (metric: string, help: string, column: 'total' | 'failed' | 'seconds'): MetricFamily =>
    each(metric, help, 'type', types, (type) => rows.find((row) => row.type === type)?.[column]);
  return [
    byType('queries_total', 'Statements that this node handled.', 'total'),
    byType('failed_queries_total', 'Those of them that failed.', 'failed'),
    byType('query_seconds_total', 'Time that they took.', 'seconds'),
  ];
}

const RED = 3;

export async function clusterMetrics(sql: Sql): Promise<MetricFamily[]> {
  const [nodes] = await sql<{ count: number }>('SELECT count(name) AS count FROM sys.nodes');
  const size = single('cluster_nodes', 'Nodes in the cluster.', nodes?.count);
  const health = (severity: number): MetricFamily =>
    single('cluster_health', '1 is green, 2 yellow and 3 red.', severity);
  // With its tables hidden, the cluster would pass for an empty and healthy one.
  if (await isStateHidden(sql)) return [size, health(RED)];
  const [tables] = await sql<{ severity: number | null }>('SELECT max(severity) AS severity FROM sys.health');
  const shards = await sql<{ state: string; count: number }>(
    'SELECT current_state AS state, count(*) AS count FROM sys.allocations GROUP BY 1',
  );
  return [
    size,
    health(tables?.severity ?? 1),
    each(
      'cluster_shards',
      'Copies of shards in the whole cluster.',
      'state',
      ['STARTED', 'INITIALIZING', 'RELOCATING', 'UNASSIGNED'],
      (state) => shards.find((row) => row.state === state)?.count,
    ),
  ];
}

const UNREPLICATED = `SELECT count(DISTINCT name) AS count FROM (
    SELECT table_schema || '.' || table_name AS name FROM sys.allocations
    GROUP BY table_schema, table_name, partition_ident, shard_id HAVING count(*) = 1
  ) AS shards`;

/** None while the tables are hidden. */
export async function tableMetrics(sql: Sql): Promise<MetricFamily[]> {
  if (await isStateHidden(sql)) return [];
  const [shards, nodes, [unreplicated]] = await Promise.all([
    countShards(sql),
    liveNodes(sql),
    sql<{ count: number }>(UNREPLICATED),
  ]);
  return [
    single('open_shards', 'Copies of shards that count against the limit.', shards.open),
    single('shard_limit', 'How many the data nodes that are in the cluster allow.', shardLimit(shards, nodes)),
    single('unreplicated_tables', 'Tables with a shard that has no replica.', unreplicated?.count),
  ];
}

/** None in a pod that does not mount the flags, since it must not report success. */
export function taskMetrics(folder: string): MetricFamily[] {
  const flag = (name: 'failed' | 'waiting', help: string): MetricFamily =>
    each(`task_${name}`, help, 'task', LIVE_TASKS, (_, i) =>
      Number(existsSync(`${folder}/${flagKey(LIVE_TASKS[i]!, name)}`)),
    );
  if (!existsSync(folder)) return [];
  const progress = `${folder}/${PROGRESS_KEY}`;
  return [
    ...(existsSync(progress)
      ? [
          single(
            'rollout_progress_timestamp_seconds',
            'When a supervised rollout last moved.',
            Number(readFileSync(progress, 'utf8')),
          ),
        ]
      : []),
    single(
      'held',
      'Whether the cluster is blank, and waits for a restore or for its store.',
      Number(existsSync(`${folder}/${HELD_KEY}`)),
    ),
    single(
      'transport_open',
      'Whether any pod can join the cluster as a node.',
      Number(existsSync(`${folder}/${TRANSPORT_OPEN_KEY}`)),
    ),
    flag('failed', 'Whether a task has failed, and has not succeeded since.'),
    flag('waiting', 'Whether a run of it waits for something.'),
  ];
}

/** None until a restore drill has ended. */
export function drillMetrics(folder: string): MetricFamily[] {
  const [at, seconds] = [DRILL_KEYS.passedAt, DRILL_KEYS.seconds].map((key) => numberIn(`${folder}/${key}`));
  const hasFailed = existsSync(`${folder}/${DRILL_KEYS.failed}`);
  if (!at && !hasFailed) return [];
  return [
    single('drill_failed', 'Whether a restore drill has failed, and none has passed since.', Number(hasFailed)),
    single('last_drill_timestamp_seconds', 'When the last drill that passed ended, or 0.', at ?? 0),
    single('last_drill_age_seconds', 'How long ago that was.', at && Date.now() / 1000 - at),
    single('last_drill_duration_seconds', 'How long that drill took.', seconds),
  ];
}

/** Undefined if the state ConfigMap lacks the key. */
function numberIn(file: string): number | undefined {
  try {
    return Number(readFileSync(file, 'utf8')) || 0;
  } catch {
    return undefined;
  }
}

/** When the last good snapshot of the backup task began, in milliseconds, or 0. It reads the store. */
export async function lastGoodSnapshot(sql: Sql, clusterId: string): Promise<number> {
  const pattern = `${REPOSITORY_PREFIX.backup}%`;
  // sys.snapshots reads every repository, whatever the filter. A cluster without backups is spared that.
  if ((await sql('SELECT name FROM sys.repositories WHERE name LIKE ?', [pattern])).length === 0) return 0;
  const [row] = await sql<{ started: number | null }>(
    "SELECT max(started) AS started FROM sys.snapshots WHERE repository LIKE ? AND name LIKE ANY(?) AND state = 'SUCCESS'",
    [pattern, ['auto', 'manual'].map((kind) => `${kind}-${clusterTag(clusterId)}-%`)],
  );
  return row?.started ?? 0;
}
