import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { attempt, scratch, until } from '../support/process';
import { find, render } from '../support/render';
import { database, labGroup, type Database } from './support/database';
import { CRATEDB, onPath, suite } from './support/lab';
import { status } from './support/observe';
import { S3, S3_KEYS, s3Store } from './support/s3';

const OURS = ['-l', 'app.kubernetes.io/component=drill'];

const labDrill = (fields: object) => ({
  cron: '0 0 29 2 *',
  resources: labGroup().resources,
  podTemplate: {
    spec: {
      initContainers: [{ name: 'drill-node', env: [{ name: 'JAVA_TOOL_OPTIONS', value: '-XX:TieredStopAtLevel=1' }] }],
    },
  },
  ...fields,
});

/** Commits a change to the drill, which needs no converge, and starts one as the manual says. */
async function start(db: Database, fields: object = {}) {
  Object.assign(db.spec.backups.drill, fields);
  await db.commit();
  const job = (await db.follow('backup.md', 'drill')).match(/job\.batch\/(\S+)/)![1]!;
  const pod = async () => (await db.get('pods', '-l', `job-name=${job}`)).items[0];
  const inNode = async (script: string) =>
    db.kubectl('exec', (await pod()).metadata.name, '-c', 'drill-node', '--', 'sh', '-c', script);
  return { job, pod, inNode, result: () => db.jobResult(job, 600) };
}

async function failure(db: Database, fields: object = {}) {
  expect(await (await start(db, fields)).result()).toBe('Failed');
  return noteOf(db);
}

const noteOf = async (db: Database) => /^Note \[drill-failed\]: (.*)/m.exec(await status(db))?.[1];

suite('restore drills of a tiered cluster on S3', { ...CRATEDB, ...S3 }, () => {
  const store = s3Store();
  const queries = ['SELECT count(*) = 3000 FROM readings', 'SELECT count(*) = 1000 FROM readings WHERE day = 0'];
  const db = database('drill', {
    nodes: { data: [labGroup({ replicas: 1 }), labGroup({ name: 'cold', replicas: 1 })] },
    backups: { aws: store.fields, drill: labDrill({ queries }) },
    monitoring: { namespace: '*' },
  });
  const metrics = async () => {
    const { podIP } = (await db.get('pod', 'crate-data-hot-db-0')).status;
    return (await fetch(`http://${podIP}:7071/metrics`)).text();
  };
  let snapshot: string;
  let stored: Awaited<ReturnType<typeof store.objects>>;

  beforeAll(async () => {
    await db.putSecret('s3', S3_KEYS[0]);
    await db.deploy();
    await db.sql('CREATE TABLE readings (id INT, day INT, body TEXT) CLUSTERED INTO 1 SHARDS PARTITIONED BY (day)');
    await db.sql('INSERT INTO readings SELECT g, g % 3, md5(g::TEXT) FROM generate_series(1, 3000) AS g');
    await db.sql(`ALTER TABLE readings PARTITION (day = 0) SET ("routing.allocation.require.node_name" = 'cold')`);
    expect((await db.runTask('backup')).result).toBe('Complete');
    snapshot = (await db.record('last-good-backup')).message;
    stored = await store.objects();
  });

  test('a good store passes, on a node that listens only on loopback and is no part of the cluster', async () => {
    const drill = await start(db);
    await until('the node', () => drill.inNode('curl -sf -u crate: http://127.0.0.1:4200/'));
    const listening = (await drill.inNode('cat /proc/net/tcp* /proc/net/udp*'))
      .split('\n')
      .map((line) => line.trim().split(/\s+/))
      .filter(([, , , state]) => state === '0A' || state === '07')
      .map(([, address]) => address!.replace(/^0{16}FFFF0000/, ''));
    // 127.0.0.1, with the ports 4200 and 4300.
    expect(listening.sort()).toEqual(['0100007F:1068', '0100007F:10CC']);
    expect(await drill.inNode('ls /var/run/secrets/kubernetes.io 2>/dev/null || echo none')).toContain('none');
    const { podIP } = (await drill.pod()).status;
    expect(JSON.stringify(await db.get('endpointslices'))).not.toContain(`"${podIP}"`);
    expect((await db.get('pdb', 'crate-db')).status.expectedPods).toBe(2);

    expect(await drill.result()).toBe('Complete');
    const text = await status(db);
    expect(text).toContain(`restored 1 table from ${snapshot}, and 2 queries returned true`);
    expect(text).toMatch(new RegExp(`Last proven restore: ${snapshot} at \\S+, \\d+ s ago; it took \\d`));
    expect(await db.column('SELECT count(*) FROM sys.nodes')).toEqual([2]);
  });

  test("the drill's account reads the store's Secret and no other", async () => {
    const may = async (...what: string[]) => {
      const account = `--as=system:serviceaccount:${db.namespace}:crate-drill-db`;
      return (await attempt('kubectl', ['-n', db.namespace, 'auth', 'can-i', account, ...what])).stdout.trim();
    };
    const secrets = ['s3', 'user-system-db', 'crate-control-db'];
    expect(await Promise.all(secrets.map((name) => may('get', `secret/${name}`)))).toEqual(['yes', 'no', 'no']);
  });

  test('a wrong key fails, and is in no record or log', async () => {
    const key = 'not/the+key';
    await db.putSecret('reader', { key });
    const credentials = {
      accessKeyId: S3_KEYS[1].id,
      secretAccessKey: { secretKeyRef: { name: 'reader', key: 'key' } },
    };
    const note = await failure(db, { credentials });
    expect(note).toMatch(/^the s3 store backups cannot be used.*(SignatureDoesNotMatch|PermissionDenied)/);
    expect(note + (await db.kubectl('logs', ...OURS, '--all-containers', '--tail=-1'))).not.toContain(key);
    await db.putSecret('reader', { key: S3_KEYS[1].key });
  });

  test('the store is as it was', async () => {
    expect(stored.length).toBeGreaterThan(10);
    expect(await store.objects()).toEqual(stored);
  });

  test('one changed bit fails, and the last proven restore stays on record', async () => {
    await store.flipBit(stored.toSorted((a, b) => b.size - a.size)[0]!.key);
    expect(await failure(db)).toMatch(
      new RegExp(`^doc.readings cannot be restored from ${snapshot}.*(?:[Cc]orrupt|checksum)`),
    );
    expect(await status(db)).toContain(`Last proven restore: ${snapshot}`);
    await until('the metric', async () => (await metrics()).includes('\ncratedb_drill_failed 1\n'), 180);
    expect(await metrics()).toMatch(
      /^cratedb_last_drill_age_seconds [1-9][^]*^cratedb_last_drill_duration_seconds [1-9]/m,
    );
  });

  test('nothing is left behind', async () => {
    await until(
      'the Jobs, pods and claims to go',
      async () => (await db.get('jobs,pods,pvc', ...OURS)).items.length === 0,
      240,
    );
    expect(await db.column("SELECT count(*) FROM sys.repositories WHERE name LIKE 'cdk8s_restore_%'")).toEqual([0]);
    expect(await noteOf(db)).toContain('cannot be restored');
  });
});

suite('restore drills from a volume, while the live cluster is down', CRATEDB, () => {
  const queries = ['SELECT count(*) = 20000 FROM t'];
  const { resources } = labGroup();
  const db = database('drill-down', {
    nodes: { data: [labGroup({ replicas: 1 })] },
    backups: { volume: { claimName: 'backups' }, drill: labDrill({ queries }) },
  });

  beforeAll(async () => {
    await db.putClaim('backups');
    await db.deploy();
    await db.sql('CREATE TABLE t (id INT, body TEXT) CLUSTERED INTO 1 SHARDS');
    const body = Array.from({ length: 8 }, (_, i) => `md5((g * 8 + ${i})::TEXT)`).join(' || ');
    await db.sql(`INSERT INTO t SELECT g, ${body} FROM generate_series(1, 20000) AS g`);
    expect((await db.runTask('backup')).result).toBe('Complete');
    // From here on, no host takes the node's pod.
    db.group.podTemplate = { spec: { nodeSelector: { 'example.com/pool': 'gone' } } };
    await db.commit();
    await until('the node to be down', async () => (await db.pods())[0]?.status.phase === 'Pending');
  });

  test('a drill passes, as user 1000 and with the volume read-only', async () => {
    const drill = await start(db);
    const probe = 'id -u; touch /backups/x 2>&1; true';
    expect(await until('the node', () => drill.inNode(probe))).toMatch(/^1000\n.*Read-only file system/);
    expect(await drill.result()).toBe('Complete');
    expect(await status(db)).toMatch(/Last proven restore: auto-/);
  });

  test('a false query fails, and is named', async () => {
    expect(await failure(db, { queries: [...queries, 'SELECT count(*) > 20000 FROM t'] })).toBe(
      'query 2 returned false, not true: SELECT count(*) > 20000 FROM t',
    );
  });

  test('a disk that is too small is named', async () => {
    expect(await failure(db, { resources: { ...resources, disk: { size: '4Mi' } } })).toContain(
      'ran out of disk space',
    );
  });

  test('a node that the kernel kills is named', async () => {
    const small = { requests: resources.requests, limits: { memory: '300Mi' }, heap: '256Mi', disk: resources.disk };
    expect(await failure(db, { resources: small })).toContain('ran out of memory');
  });

  test('status tells of a drill that cannot start, and of one whose Job is deleted', async () => {
    const tooLarge = await start(db, { resources: { limits: { memory: '900Gi' }, disk: resources.disk } });
    // If the scheduler misses that the pod's claim is bound, it looks again only after five minutes.
    const blocked = /Note \[drill-blocked\]: .*Insufficient memory/;
    await expect.poll(() => status(db), { timeout: 400_000, interval: 5000 }).toMatch(blocked);
    await db.kubectl('delete', 'job', tooLarge.job, '--cascade=foreground');

    const drill = await start(db, { resources });
    await until('its record', async () => (await db.record('last-drill')).result === 'waiting');
    await db.kubectl('delete', 'job', drill.job, '--cascade=foreground');
    expect(await noteOf(db)).toMatch(/was cut short while .*: its pod is gone/);
  });
});

suite("the drills' alerts under promtool", { promtool: onPath('promtool') }, () => {
  // Their limit is then 26 hours.
  const backups = { volume: { claimName: 'b' }, drill: { cron: '@daily', timeoutMinutes: 60 } };
  const [group] = find(render({ backups, monitoring: { alerts: true } }), 'PrometheusRule').spec.groups;
  const rules: any[] = group.rules.filter(({ alert }: any) => alert.startsWith('CrateDBDrill'));
  const PASSED = 'last_drill_timestamp_seconds';

  test.each<[string, Record<string, string>, number, string[]]>([
    ['a new cluster', {}, 25, []],
    ['drills that never start', {}, 27, ['Missing']],
    ['a first drill that fails', { drill_failed: '1x1800', [PASSED]: '0x1800' }, 1, ['Failed']],
    ['drills that always fail', { drill_failed: '1x1800', [PASSED]: '0x1800' }, 27, ['Failed', 'Missing']],
    ['a drill each day', { drill_failed: '0x1800', [PASSED]: '60x1440 86460x360' }, 29, []],
    ['drills that have stopped', { drill_failed: '0x1800', [PASSED]: '60x1800' }, 27, ['Overdue']],
  ])('%s', async (_, metrics, hour, fires) => {
    const input_series = Object.entries(metrics).map(([name, values]) => ({
      series: `cratedb_${name}{namespace="data",cratedb="db"}`,
      values,
    }));
    const alert_rule_test = rules.map(({ alert, labels, annotations }) => ({
      eval_time: `${hour}h`,
      alertname: alert,
      exp_alerts: fires.some((name) => alert.endsWith(name))
        ? [{ exp_labels: labels, exp_annotations: annotations }]
        : [],
    }));
    const cwd = scratch();
    const tests = [{ interval: '1m', input_series, alert_rule_test }];
    writeFileSync(join(cwd, 'rules.json'), JSON.stringify({ groups: [{ ...group, rules }] }));
    writeFileSync(join(cwd, 'test.json'), JSON.stringify({ rule_files: ['rules.json'], tests }));
    const { code, stdout, stderr } = await attempt('promtool', ['test', 'rules', 'test.json'], { cwd });
    expect(code, stdout + stderr).toBe(0);
  });
});
