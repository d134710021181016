import { expect } from 'vitest';
import { shardBytesOf } from '../../sidecar/shared/growth/draining';
import { GiB, parseQuantity } from '../../sidecar/shared/quantity';
import { backUp } from './support/store';
import { codes, stories, type Story } from './support/story';

const story = stories('growth', 2);
const ALLOCATION = 'cluster.routing.allocation';
const WATERMARKS = ['low', 'high', 'flood_stage'].map((stage) => `"${ALLOCATION}.disk.watermark.${stage}"`);
const ENABLED = `"${ALLOCATION}.disk.threshold_enabled"`;
const setLow = (db: Story, low: string) =>
  db.sql(
    `SET GLOBAL TRANSIENT ${ENABLED} = true, ${WATERMARKS[0]} = '${low}', ${WATERMARKS[1]} = '2b', ${WATERMARKS[2]} = '1b'`,
  );
const resetLow = (db: Story) => db.sql(`RESET GLOBAL ${[ENABLED, ...WATERMARKS].join()}`);
const holders = (db: Story) => db.column("SELECT DISTINCT node['name'] FROM sys.shards ORDER BY 1");

/** Two data nodes, whose claims have 32Gi. */
function commit(db: Story, disk: object, drain = 0) {
  db.commit({ nodes: { master: { replicas: 1 }, data: [{ replicas: 2, drain, resources: { disk } }] } });
  const storage = { storage: '32Gi' };
  for (const ordinal of [0, 1])
    db.kube.put('PersistentVolumeClaim', `data0-crate-data-hot-db-${ordinal}`, {
      spec: { resources: { requests: storage } },
      status: { phase: 'Bound', capacity: storage },
    });
}

story('drain', 'where disks grow, a drain waits for room, and has CrateDB try again', async (db) => {
  await db.sql('CREATE TABLE t (id INT) CLUSTERED INTO 2 SHARDS WITH (number_of_replicas = 0)');
  await db.until('SELECT max(severity) = 1 FROM sys.health');
  expect(await holders(db)).toEqual(['data-hot-0', 'data-hot-1']);
  // No shard moves before CrateDB has looked at the disks, nor afterwards until converge has asked it to.
  const throttle = `"${ALLOCATION}.node_concurrent_recoveries"`;
  await db.sql(`SET GLOBAL TRANSIENT ${throttle} = 0`);
  await setLow(db, '900tb');
  commit(db, { growTo: '32Gi' }, 1);
  const stuck: string[] = [];
  const record = await db.converge({
    async between(waiting) {
      // Without growing disks, a drain that is stuck fails within 16 passes.
      if (stuck.length < 20 && codes(waiting).includes('drain: drain-stuck') && stuck.push(waiting.result) === 20) {
        db.sent.length = 0;
        await resetLow(db);
      }
      if (stuck.length === 20 && db.sent.includes('ALTER CLUSTER REROUTE RETRY FAILED'))
        await db.sql(`RESET GLOBAL ${throttle}`);
    },
  });
  expect(stuck).toEqual(Array(20).fill('waiting'));
  expect([record.result, await holders(db)]).toEqual(['done', ['data-hot-0']]);
});

story('survey', "converge reads each node's disks and the live watermark, and keeps a sample", async (db) => {
  await db.sql('CREATE TABLE t (id INT) CLUSTERED INTO 2 SHARDS WITH (number_of_replicas = 1)');
  await db.until('SELECT max(severity) = 1 FROM sys.health');
  commit(db, { autoGrow: { upTo: '32Gi' } });
  const withLow = async (low: string) => {
    await setLow(db, low);
    return codes(await db.converge());
  };
  expect(await withLow('900tb')).toEqual(['growth: claims-at-cap']);
  const { annotations } = db.kube.objects.get('ConfigMap/crate-state-db')!.metadata;
  const sample = { copied: expect.any(Number), used: [expect.any(Number)] };
  expect(JSON.parse(annotations!['cloud.crate.io/disk-samples']!)).toMatchObject({
    'data-hot-0': sample,
    'data-hot-1': sample,
  });
  expect(await withLow('3b')).toEqual([]);
  await resetLow(db);
});

story('sizes', 'what a drain has yet to move is the size of its shards', async (db) => {
  await db.sql(
    `CREATE TABLE t (id INT) CLUSTERED INTO 2 SHARDS WITH (number_of_replicas = 0, "routing.allocation.require._name" = 'data-hot-1')`,
  );
  await db.until('SELECT max(severity) = 1 FROM sys.health');
  commit(db, { autoGrow: { upTo: '1Ti' } }, 1);
  const sizes = await shardBytesOf((stmt) => db.rows(stmt), db.config.groups);
  expect([...sizes.keys()]).toEqual(['data-hot-1']);
  expect(sizes.get('data-hot-1')).toSatisfy((bytes: number) => bytes > 0 && bytes < 1024 ** 2);
});

story(
  'restore',
  'the disks of a lost cluster grow until its backup fits, and past the cap once that is raised',
  async (db) => {
    const file = (disk: object) => ({
      backups: { volume: { claimName: 'b' }, ifLost: 'restore' },
      nodes: { master: { replicas: 1 }, data: [{ replicas: 2, resources: { disk } }] },
    });
    db.commit(file({}));
    await db.converge();
    await db.sql('CREATE TABLE t (id INT) CLUSTERED INTO 2 SHARDS', 'INSERT INTO t VALUES (1), (2)');
    await backUp(db);
    await db.lose();

    // The watermark stands for disks that are too small. The third copy of the probe shows when CrateDB heeds it.
    await setLow(db, '900tb');
    await db.sql('CREATE TABLE probe (id INT) CLUSTERED INTO 1 SHARDS WITH (number_of_replicas = 2)');
    await db.until(
      "SELECT count(*) > 0 FROM sys.allocations WHERE array_to_string(decisions[1]['explanations'], ' ') LIKE '%watermark%'",
    );
    await db.sql('DROP TABLE probe');

    const claims = [0, 1].map((ordinal) => `data0-crate-data-hot-db-${ordinal}`);
    const asked = () =>
      claims.map((name) => db.kube.objects.get(`PersistentVolumeClaim/${name}`).spec.resources.requests.storage);
    const sizes: string[] = [];
    const provide = (storage: string) => {
      sizes.push(storage);
      for (const name of claims)
        db.kube.put('PersistentVolumeClaim', name, {
          spec: { resources: { requests: { storage } } },
          status: { phase: 'Bound', capacity: { storage } },
        });
    };
    const begun: string[] = [];
    let slow = 0;
    const converge = (upTo: string) => {
      db.commit(file({ autoGrow: { upTo } }));
      return db.converge({
        // The step that looks at the disks sees empty ones of the claims' size.
        intercept(stmt) {
          const size = parseQuantity(sizes.at(-1));
          const rows = [0, 1].map((ordinal) => [`data-hot-${ordinal}`, [{ size, available: size }]]);
          if (stmt.includes("fs['disks']")) return JSON.stringify({ cols: ['name', 'disks'], rows });
          const limits = { threshold_enabled: true, watermark: { low: '85%' } };
          return stmt.includes('AS limits')
            ? JSON.stringify({ cols: ['master', 'limits'], rows: [['id', limits]] })
            : undefined;
        },
        before(stmt) {
          if (stmt.includes(' ALL WITH ')) begun.push(sizes.at(-1)!);
        },
        async between(record) {
          if (codes(record).some((code) => /awaits-disks|claim-resizing/.test(code))) db.now += 30_000;
          const [first, second] = asked();
          expect(second).toBe(first);
          // The provider takes longer than the restore waits after a resize.
          if (first === sizes.at(-1) || ++slow % 4 > 0) return;
          provide(first);
          if (parseQuantity(first) >= 512 * GiB) await resetLow(db);
        },
      });
    };

    provide('32Gi');
    const capped = await converge('128Gi');
    expect([capped.result, codes(capped)]).toEqual([
      'failed',
      ['restore: claims-at-cap', 'restore: restore-incomplete', 'users: restore-first'],
    ]);
    expect([sizes, begun]).toEqual([
      ['32Gi', '128Gi'],
      ['32Gi', '128Gi'],
    ]);

    const record = await converge('2Ti');
    expect([record.result, codes(record)[0]]).toEqual(['done', 'restore: restored']);
    expect([asked(), begun.slice(2)]).toEqual([
      ['512Gi', '512Gi'],
      ['128Gi', '512Gi'],
    ]);
    expect(await db.column('SELECT id FROM t ORDER BY 1')).toEqual([1, 2]);
  },
);
