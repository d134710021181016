import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { scraper } from '../../sidecar/server/metrics';
import { flagsPatch, STATE_DIR } from '../../sidecar/shared/tasks';
import { docPage } from '../support/docs';
import { scratch } from '../support/process';
import { find, ids, render } from '../support/render';

const ALL = { podMonitor: true, alerts: true, dashboard: true };
const backups = (cron?: string) => ({ volume: { claimName: 'backups', cron } });
const rulesOf = (spec: any): any[] => find(render(spec), 'PrometheusRule').spec.groups[0].rules;

describe('the objects', () => {
  test.each([
    ['podMonitor', 'PodMonitor/crate-db'],
    ['alerts', 'PrometheusRule/crate-db'],
    ['dashboard', 'ConfigMap/crate-dashboard-db'],
  ])('%s adds %s, and restarts nothing', (field, id) => {
    const [plain, watched] = [render(), render({ monitoring: { [field]: true } })];
    expect(ids(watched)).toEqual([...ids(plain), id]);
    expect(find(watched, 'StatefulSet')).toEqual(find(plain, 'StatefulSet'));
  });

  test('the PodMonitor selects the nodes, and a port that they have', () => {
    const objects = render({ monitoring: ALL, ports: { prometheus: 9100 } });
    const { selector, podMetricsEndpoints } = find(objects, 'PodMonitor').spec;
    const { metadata, spec } = find(objects, 'StatefulSet').spec.template;
    expect(metadata.labels).toMatchObject(selector.matchLabels);
    expect(spec.initContainers[0].ports).toContainEqual({
      name: podMetricsEndpoints[0].port,
      containerPort: 9100,
      protocol: 'TCP',
    });
  });

  test('the sidecar mounts the ConfigMap in which the tasks set their flags', () => {
    const { initContainers, volumes } = find(render(), 'StatefulSet').spec.template.spec;
    const { name } = initContainers[0].volumeMounts.find((mount: any) => mount.mountPath === STATE_DIR);
    expect(volumes).toContainEqual({ name, configMap: { name: 'crate-state-db', optional: true } });
  });

  test('a failed backup raises no alert once backups are removed', () => {
    const expr = (spec: object) =>
      rulesOf({ monitoring: ALL, ...spec }).find(({ alert }) => alert === 'CrateDBTaskFailed').expr;
    expect(expr({ backups: backups() })).toContain('backup');
    expect(expr({})).not.toContain('backup');
  });

  test('labels go on these objects only, and cannot replace the one that prunes them', () => {
    const objects = render({ monitoring: { ...ALL, labels: { release: 'stack', 'cloud.crate.io/prune': 'no' } } });
    const labelled = objects.filter((object) => object.metadata.labels.release);
    expect(labelled.map((object) => object.metadata.labels['cloud.crate.io/prune'])).toEqual(['db', 'db', 'db']);
  });

  test('a suspended cluster has no alerts', () => {
    expect(find(render({ monitoring: ALL, suspended: true }), 'PrometheusRule')).toBeUndefined();
  });

  test.each([
    ['0 2 * * *', '30h'],
    ['@hourly', '7h'],
    ['0 2 * * mon-fri', '78h'],
    ['@weekly', '174h'],
    ['0 2 1 * *', '750h'],
    ['0 2 31 * *', '1470h'],
    ['0 2 */1 * *', '30h'],
    ['0 2 * 1-12 *', '30h'],
    ['*/20 * * * *', '7h'],
  ])('a backup at %s is missed after %s', (cron, hours) => {
    expect(rulesOf({ monitoring: ALL, backups: backups(cron) }).at(-1).for).toBe(hours);
  });

  test('a drill adds its age and duration to the dashboard, in panels that fill the row', () => {
    const { data } = find(
      render({ monitoring: ALL, backups: { ...backups(), drill: {} } }),
      'ConfigMap',
      'crate-dashboard-db',
    );
    const stats = JSON.parse(Object.values<string>(data)[0]!).panels.filter(({ type }: any) => type === 'stat');
    expect(stats.map(({ gridPos }: any) => gridPos.w)).toEqual([4, 4, 4, 4, 4, 4]);
    expect(JSON.stringify(stats)).toMatch(/last_drill_age_seconds.*last_drill_duration_seconds/);
  });

  test('the manual lists every alert', () => {
    const listed = [...docPage('reference/metrics.md').matchAll(/^\| `(CrateDB\w+)` +\| (\w+)/gm)].map((row) =>
      row.slice(1),
    );
    const lifecycle = [{ table: 'iot.readings', column: 'day', steps: [{ after: '7d', drop: true }] }];
    const rules = rulesOf({
      monitoring: ALL,
      cluster: { ssl: { generate: true } },
      rollout: 'supervised',
      nodes: { data: [{ resources: { disk: { autoGrow: { upTo: '1Ti' } } } }] },
      lifecycle,
      backups: { ...backups(), drill: {} },
    });
    expect(listed).toEqual(rules.map(({ alert, labels }) => [alert, labels.severity]));
  });
});

describe('the scrape, with faults injected', () => {
  afterEach(() => void vi.useRealTimers());

  function node(overrides: Record<string, () => unknown> = {}, stateDir = '/no/such/folder') {
    const answers: Record<string, () => unknown> = {
      'AS master': () => [{ id: 'c1', master: 'data-hot-0' }],
      thread_pools: () => [{ version: '6.4.1', heap: { used: 1, max: 2 }, disks: [], connections: {}, pools: [] }],
      max_shards_per_node: () => [{ open: 7, perNode: 1000 }],
      'SELECT id, name': () => ['master-0', 'data-hot-0', 'data-master-0'].map((name) => ({ name })),
      'sys.repositories': () => [{ name: 'cdk8s_backup_1' }],
      'sys.snapshots': () => [{ started: 5000 }],
      ...overrides,
    };
    const asked: string[] = [];
    const sql: any = async (stmt: string) => {
      asked.push(stmt);
      return Object.entries(answers).find(([part]) => stmt.includes(part))?.[1]() ?? [];
    };
    const times = (part: string) => asked.filter((stmt) => stmt.includes(part)).length;
    return { scrape: scraper({ sql: () => sql } as any, 'data-hot-0', stateDir), times };
  }
  const refused = () => Promise.reject(new Error('refused'));

  test('a node that does not answer is down', async () => {
    expect((await node({ 'AS master': refused }).scrape()).match(/^cratedb.*/gm)).toEqual(['cratedb_up 0']);
  });

  test('a node without a master says nothing of the cluster', async () => {
    const text = await node({ 'AS master': () => [{ id: '_na_', master: null }] }).scrape();
    expect(text).toContain('cratedb_has_master 0');
    expect(text).toContain('cratedb_heap_used_bytes 1');
    expect(text).not.toMatch(/cratedb_(cluster|last)_/);
  });

  test('a cluster that waits for its data nodes is red', async () => {
    const { scrape } = node({ cluster_health: () => [{ description: 'state not recovered / initialized' }] });
    expect(await scrape()).toContain('cratedb_cluster_health 3');
    expect(await scrape()).not.toContain('cratedb_open_shards');
  });

  test('the master alone counts the shards, against a limit to which a dedicated master adds nothing', async () => {
    expect(await node().scrape()).toMatch(/^cratedb_open_shards 7$[^]*^cratedb_shard_limit 2000$/m);
    const other = node({ 'AS master': () => [{ id: 'c1', master: 'data-hot-1' }] });
    await other.scrape();
    expect(other.times('max_shards_per_node')).toBe(0);
  });

  test('a store that hangs costs only the snapshot metrics', async () => {
    const text = await node({ 'sys.snapshots': () => new Promise(() => undefined) }).scrape();
    expect(text).toContain('cratedb_collector_success{collector="snapshots"} 0');
    expect(text).toContain('cratedb_cluster_health 1');
  });

  test('only the master reads the store, once in five minutes', async () => {
    vi.useFakeTimers({ toFake: ['Date'], now: 65_000 });
    const [master, other] = [node(), node({ 'AS master': () => [{ id: 'c1', master: 'data-hot-1' }] })];
    await other.scrape();
    await master.scrape();
    vi.setSystemTime(305_000);
    expect(await master.scrape()).toContain('cratedb_last_snapshot_age_seconds 300\n');
    expect([master.times('sys.snapshots'), other.times('sys.snapshots')]).toEqual([1, 0]);
    vi.setSystemTime(366_000);
    await master.scrape();
    expect(master.times('sys.snapshots')).toBe(2);
  });

  test('a task counts as failed through its retries, until a run succeeds', async () => {
    const folder = scratch();
    const { scrape } = node({}, folder);
    const after = async (result: 'done' | 'waiting' | 'failed') => {
      for (const [key, value] of Object.entries(flagsPatch('converge', result).data))
        if (value) writeFileSync(join(folder, key), value);
        else rmSync(join(folder, key), { force: true });
      return (await scrape()).match(/^cratedb_task_.* 1$/gm) ?? [];
    };
    const [failed, waiting] = ['failed', 'waiting'].map((flag) => `cratedb_task_${flag}{task="converge"} 1`);
    expect(await after('waiting')).toEqual([waiting]);
    expect(await after('failed')).toEqual([failed]);
    expect(await after('waiting')).toEqual([failed, waiting]);
    expect(await after('done')).toEqual([]);
  });

  test('a pod without the flags says nothing of the tasks', async () => {
    expect(await node().scrape()).not.toContain('cratedb_task_');
  });

  test('scrapes that overlap share one reading', async () => {
    const { scrape, times } = node();
    await Promise.all([scrape(), scrape(), scrape()]);
    expect(times('AS master')).toBe(1);
  });
});
