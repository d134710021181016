import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { DRILL_KEYS } from '../../sidecar/shared/drill';
import { PROGRESS_KEY } from '../../sidecar/shared/rollout/contract';
import { docBlock, docPage } from '../support/docs';
import { run, until } from '../support/process';
import { find } from '../support/render';
import { daemons } from './support/daemon';
import { database, labGroup } from './support/database';
import { CRATEDB, installCrds, onPath, suite } from './support/lab';

const PROMETHEUS = '127.0.0.1:19090';

async function api(path: string) {
  const { data, error }: any = await (await fetch(`http://${PROMETHEUS}/api/v1/${path}`)).json();
  if (error) throw new Error(`${path}: ${error}`);
  return data;
}

const values = async (expr: string): Promise<number[]> =>
  (await api(`query?query=${encodeURIComponent(expr)}`)).result.map((series: any) => Number(series.value[1]));

const reaches = (expr: string, value: number) =>
  until(`${expr} to be ${value}`, async () => (await values(expr))[0] === value, 60);

suite('monitoring', { ...CRATEDB, prometheus: onPath('prometheus'), promtool: onPath('promtool') }, () => {
  const db = database('monitoring', {
    cluster: { ssl: { generate: true } },
    nodes: { data: [labGroup({ replicas: 1 })] },
    backups: { volume: { claimName: 'backups' } },
    monitoring: { namespace: '*', podMonitor: true, alerts: true, dashboard: true },
  });
  const pod = 'crate-data-hot-db-0';
  const metricsUrl = async () => `http://${(await db.get('pod', pod)).status.podIP}:7071/metrics`;
  const scrape = async () => (await fetch(await metricsUrl())).text();
  const { start } = daemons();
  let backedUp = 0;

  test('the API server accepts the objects', async () => {
    await installCrds('prometheus-operator');
    db.extraKinds = ['monitoring.coreos.com/v1/PodMonitor', 'monitoring.coreos.com/v1/PrometheusRule'];
    await db.putClaim('backups');
    await db.deploy();
    for (const kind of ['PodMonitor', 'PrometheusRule'])
      expect((await db.get(kind, 'crate-db')).spec).toEqual(find(db.objects(), kind).spec);
  });

  test('the metrics are those of the manual, pass promtool, and have their port to themselves', async () => {
    await db.sql('CREATE TABLE t (id INT) CLUSTERED INTO 2 SHARDS WITH (number_of_replicas = 0)');
    backedUp = Date.now() / 1000;
    expect((await db.runTask('backup')).result).toBe('Complete');
    expect(await scrape()).not.toMatch(/drill|rollout_progress/);

    // What a drill and a rollout would record. Neither has run here.
    const record = (value: string | null) => {
      const data = { [DRILL_KEYS.passedAt]: value, [DRILL_KEYS.seconds]: value, [PROGRESS_KEY]: value };
      return db.kubectl('patch', 'configmap', 'crate-state-db', '--type=merge', '-p', JSON.stringify({ data }));
    };
    await record(String(Math.floor(backedUp)));
    const text = await until('the records to reach the pod', async () => {
      const metrics = await scrape();
      return metrics.includes('rollout_progress') ? metrics : undefined;
    });
    await record(null);
    await run('promtool', ['check', 'metrics'], { input: text });
    const named = (source: string, pattern: RegExp) => [...source.matchAll(pattern)].map(([, name]) => name!).sort();
    expect(named(text, /^# TYPE (\w+)/gm)).toEqual(named(docPage('reference/metrics.md'), /^\| `(cratedb_\w+)`/gm));
    expect(text).not.toMatch(/collector_success.* 0$/m);
    expect((await fetch(new URL('/exec', await metricsUrl()), { method: 'POST' })).status).toBe(404);
  });

  test('Prometheus finds the pod with the job of the manual, and the values are true', async () => {
    const job = parse(docBlock('monitoring.md', 'scrape'));
    Object.assign(job.kubernetes_sd_configs[0], {
      kubeconfig_file: process.env.KUBECONFIG,
      namespaces: { names: [db.namespace] },
    });
    const [config, rules] = [join(db.folder, 'prometheus.json'), join(db.folder, 'rules.json')];
    writeFileSync(rules, JSON.stringify(find(db.objects(), 'PrometheusRule').spec));
    const global = { scrape_interval: '1s', evaluation_interval: '1s' };
    writeFileSync(config, JSON.stringify({ global, rule_files: [rules], scrape_configs: [job] }));
    start('prometheus', [`--config.file=${config}`, `--web.listen-address=${PROMETHEUS}`]);

    await reaches(`cratedb_up{namespace="${db.namespace}",cratedb="db",pod="${pod}"}`, 1);
    await reaches('cratedb_cluster_shards{state="started"}', 2);
    for (const metric of ['is_master', 'cluster_health', 'cluster_nodes']) await reaches(`cratedb_${metric}`, 1);
    const [heap, disk] = (await db.sql("SELECT heap['max'], fs['total']['size'] FROM sys.nodes"))[0]!;
    await expect.poll(() => values('cratedb_heap_max_bytes'), { timeout: 60_000 }).toEqual([heap]);
    await expect.poll(() => values('cratedb_disk_size_bytes'), { timeout: 60_000 }).toEqual([disk]);
    const [age] = await values('cratedb_last_snapshot_age_seconds');
    expect(age).toBeGreaterThan(0);
    expect(age).toBeLessThan(Date.now() / 1000 - backedUp);

    for (const id of [1, 2, 3]) await db.sql('INSERT INTO t VALUES (?)', [id]);
    await expect(db.sql('SELECT nothing FROM t')).rejects.toThrow(/nothing/);
    await reaches('cratedb_queries_total{type="insert"}', 3);
    await reaches('cratedb_failed_queries_total{type="undefined"} > bool 0', 1);
    await reaches('cratedb_query_seconds_total{type="insert"} > bool 0', 1);
  });

  test('every query of the dashboard returns data', async () => {
    const [json] = Object.values<string>((await db.get('configmap', 'crate-dashboard-db')).data);
    const queries = JSON.parse(json!).panels.flatMap((panel: any) => panel.targets.map((target: any) => target.expr));
    expect(queries).toHaveLength(15);
    for (const expr of queries) {
      const found = await until(
        expr,
        async () => {
          const result = await values(expr.replaceAll('$__rate_interval', '1m'));
          return result.length > 0 ? result : undefined;
        },
        20,
      );
      expect(found.every(Number.isFinite), expr).toBe(true);
    }
  });

  test('a replica with no node shows as unassigned, and starts its alert', async () => {
    // The disk is the host's, however full that is.
    const started = 'ALERTS{alertname!~"CrateDBDisk.*"}';
    await until('no alert', async () => (await values(started)).length === 0, 30);
    await db.sql('ALTER TABLE t SET (number_of_replicas = 1)');
    await reaches('cratedb_cluster_shards{state="unassigned"}', 2);
    await reaches('cratedb_cluster_health', 2);
    await reaches('ALERTS{alertname="CrateDBShardsUnassigned"}', 1);
  });

  test('the shards are counted as CrateDB counts them, and its limit starts the alert', async () => {
    const alert = 'count(ALERTS{alertname="CrateDBShardLimit"}) or vector(0)';
    await reaches('cratedb_open_shards', 4);
    await reaches('cratedb_shard_limit', 1000);
    await reaches('cratedb_unreplicated_tables', 0);
    expect(await values(alert)).toEqual([0]);
    await db.sql('SET GLOBAL TRANSIENT cluster.max_shards_per_node = 5');
    await expect(db.sql('CREATE TABLE u (id INT) CLUSTERED INTO 2 SHARDS')).rejects.toThrow('[4]/[5] maximum shards');
    await reaches('cratedb_shard_limit', 5);
    await reaches(alert, 1);
    await db.sql('ALTER TABLE t SET (number_of_replicas = 0)');
    await reaches('cratedb_unreplicated_tables', 1);
    await reaches(alert, 0);
  });

  test("sys.jobs_log has people's statements and none of our polling, until a filter of the user's says otherwise", async () => {
    const logged = (part: string) =>
      db.column("SELECT stmt FROM sys.jobs_log WHERE username = 'crate' AND stmt LIKE ?", [`%${part}%`]);
    await db.command('sql', '-c', 'SELECT hostname FROM sys.nodes');
    expect(await db.command('status')).toMatchObject({
      stdout: expect.stringContaining('Shards: 2 of at most 5'),
    });
    expect(await logged(' sys.')).toEqual([expect.stringContaining('SELECT hostname')]);
    await db.sql("SET GLOBAL TRANSIENT stats.jobs_log_filter = 'true'");
    await until('a scrape in the log', async () => (await logged('thread_pools')).length > 0, 20);
  });

  test('a burst of scrapes leaves the sidecar running inside its memory limit', async () => {
    const [before, url] = [await db.incarnations(), await metricsUrl()];
    for (let round = 0; round < 20; round++) {
      const texts = await Promise.all(Array.from({ length: 50 }, async () => (await fetch(url)).text()));
      expect(texts.filter((text) => !text.includes('cratedb_up 1'))).toEqual([]);
    }
    console.log(await db.kubectl('exec', pod, '-c', 'crate-control', '--', 'grep', 'RssAnon', '/proc/1/status'));
    expect(await db.incarnations()).toEqual(before);
  });

  test('a node that cannot start still reports, and starts the alert', async () => {
    db.group.settings = { 'no.such.setting': 1 };
    await db.commit();
    await reaches('cratedb_up', 0);
    await reaches('ALERTS{alertname="CrateDBUnavailable"}', 1);
  });
});
