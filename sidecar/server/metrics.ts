/** GET /metrics, in Prometheus' text format. It has a port of its own, so that a scraper never reaches /exec. */
import { setTimeout as sleep } from 'node:timers/promises';
import { log, messageOf } from '../shared/log';
import type { Sql } from '../shared/sql';
import { STATE_DIR } from '../shared/tasks';
import type { LocalCrate } from './crate';
import {
  certificateMetrics,
  clusterMetrics,
  drillMetrics,
  lastGoodSnapshot,
  nodeMetrics,
  queryMetrics,
  single,
  tableMetrics,
  taskMetrics,
  type MetricFamily,
} from './metrics-sources';

export const METRICS_TYPE = 'text/plain; version=0.0.4; charset=utf-8';

/** Two of these in a row fit in Prometheus' default timeout of ten seconds. */
const TIMEOUT_MS = 4000;
const STORE_TIMEOUT_MS = 120_000;
const STORE_CACHE_MS = 300_000;

function format({ name, help, samples }: MetricFamily): string {
  const lines = samples.flatMap(([labels, value]) => {
    const pairs = Object.entries(labels).map(([label, text]) => `${label}=${JSON.stringify(text)}`);
    return typeof value === 'number' ? `cratedb_${name}${pairs.length > 0 ? `{${pairs.join()}}` : ''} ${value}\n` : [];
  });
  if (lines.length === 0) return '';
  const type = name.endsWith('_total') ? 'counter' : 'gauge';
  return `# HELP cratedb_${name} ${help}\n# TYPE cratedb_${name} ${type}\n${lines.join('')}`;
}

async function inTime<T>(work: Promise<T>): Promise<T> {
  const timer = new AbortController();
  const late = sleep(TIMEOUT_MS, undefined, timer).then(() => Promise.reject(new Error('it took too long')));
  return Promise.race([work, late]).finally(() => timer.abort());
}

/** Listing snapshots costs requests to the store, so its result, or its failure, serves for a while. */
function snapshotMetrics(sql: Sql): (clusterId: string) => Promise<MetricFamily[]> {
  let cache: { at: number; started: Promise<number> } | undefined;
  return async (clusterId) => {
    if (!cache || Date.now() - cache.at > STORE_CACHE_MS)
      cache = { at: Date.now(), started: lastGoodSnapshot(sql, clusterId) };
    const started = await cache.started;
    return [
      single('last_snapshot_timestamp_seconds', 'When the last good backup began, or 0.', started / 1000),
      single('last_snapshot_age_seconds', 'Its age.', started ? (Date.now() - started) / 1000 : undefined),
    ];
  };
}

/** Returns the scrape. It never fails: what cannot be read is left out, and `cratedb_collector_success` says so. */
export function scraper(
  crate: Pick<LocalCrate, 'sql' | 'hasTls' | 'certificate'>,
  nodeName: string,
  stateDir = STATE_DIR,
): () => Promise<string> {
  const sql = crate.sql(TIMEOUT_MS);
  const snapshots = snapshotMetrics(crate.sql(STORE_TIMEOUT_MS));

  async function collect(): Promise<MetricFamily[]> {
    const [cluster] = await sql<{ id: string; master: string | null }>(
      'SELECT id, (SELECT name FROM sys.nodes WHERE id = (SELECT master_node FROM sys.cluster)) AS master FROM sys.cluster',
    ).catch(() => []);
    const up = single('up', 'Whether the node answers SQL.', cluster ? 1 : 0);
    if (!cluster) return [up];
    const isMaster = cluster.master === nodeName;
    const collectors = Object.entries({
      node: nodeMetrics(sql, nodeName),
      queries: queryMetrics(sql, nodeName),
      ...(crate.hasTls && { certificate: crate.certificate(TIMEOUT_MS).then(certificateMetrics) }),
      // Without a master, a node's view of the cluster is stale.
      ...(cluster.master && { cluster: clusterMetrics(sql) }),
      // One node goes through the partitions and asks the store, however many there are.
      ...(isMaster && { tables: tableMetrics(sql), snapshots: snapshots(cluster.id) }),
    });
    const results = await Promise.all(
      collectors.map(([name, work]) =>
        inTime(work).catch((cause: unknown) => log.debug(`metrics: ${name}: ${messageOf(cause)}`)),
      ),
    );
    return [
      up,
      single('has_master', 'Whether the node has a master.', cluster.master ? 1 : 0),
      single('is_master', 'Whether it is the master.', isMaster ? 1 : 0),
      {
        name: 'collector_success',
        help: 'Whether a group of metrics could be read.',
        samples: collectors.map(([collector], i) => [{ collector }, results[i] ? 1 : 0]),
      },
      ...results.flatMap((families) => families ?? []),
      ...taskMetrics(stateDir),
      ...drillMetrics(stateDir),
    ];
  }

  // The port has no login. Requests that overlap share one reading, so many of them cost CrateDB no more than one.
  let running: Promise<string> | undefined;
  return () =>
    (running ??= collect()
      .then((families) => families.map(format).join(''))
      .finally(() => (running = undefined)));
}
