import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { until } from '../support/process';
import { Database, database, labGroup } from './support/database';
import { CRATEDB, suite } from './support/lab';
import { firstRelease, HISTORY, takeThisRelease } from './support/release';
import { basic, post } from './support/sql';

const DAY = 86_400_000;
const ago = (days: number) => Date.now() - days * DAY;
const NEVER = '0 0 29 2 *';

const table = (name: string, unit: string) =>
  `CREATE TABLE iot.${name} (id INT, ts TIMESTAMPTZ, region TEXT, body TEXT, ${unit} TIMESTAMPTZ AS date_trunc('${unit}', ts))
   CLUSTERED INTO 1 SHARDS PARTITIONED BY (${unit}, region) WITH ("routing.allocation.exclude.node_name" = 'cold')`;

const lifecycle = (moveTo: string) => [
  {
    table: 'iot.daily',
    column: 'day',
    steps: [
      { after: '7d', moveTo, replicas: '0-1', optimize: true },
      { after: '30d', drop: true, archive: true },
    ],
  },
  {
    table: 'iot.monthly',
    column: 'month',
    steps: [
      { after: '7d', moveTo },
      { after: '120d', drop: true },
    ],
  },
];

const pass = (db: Database) => db.runTask('lifecycle');

/** Renders a change that plan refuses for dropping more, and deploys it with those ids accepted. */
async function deployAccepted(db: Database) {
  const refusal = await db.render().then(() => '', String);
  db.spec.accept = [...new Set(refusal.match(/drops-more-[0-9a-f]+/g))];
  expect(db.spec.accept).toHaveLength(2);
  await db.deploy();
}

suite('retention and tiering', { ...CRATEDB, ...HISTORY }, () => {
  const db = database('lifecycle', {
    nodes: { data: ['hot', 'cold'].map((name) => labGroup({ name, replicas: 1 })) },
    backups: { volume: { claimName: 'backups', cron: NEVER, keep: 1 } },
  });
  /** Of the rows that are old enough to be archived, those that CrateDB has acknowledged. */
  const archived: unknown[][] = [];
  const COLUMNS = 'id, ts, region, body';

  const placed = (name: string) =>
    db.sql(
      `SELECT DISTINCT t.id, s.node['name'] FROM iot.${name} t, information_schema.table_partitions p, sys.shards s
       WHERE p.table_name = ? AND s.table_name = p.table_name AND s.partition_ident = p.partition_ident AND t.id < 100
         AND p.values['region'] = t.region
         AND coalesce(p.values['${name === 'daily' ? 'day' : 'month'}'], '') = coalesce(t.${name === 'daily' ? 'day' : 'month'}::BIGINT::TEXT, '') ORDER BY 1`,
      [name],
    );

  async function rowsOfArchives(on: Database) {
    const rows: unknown[][] = [];
    for (const { name } of (await on.ask('snapshots', '--archives')).archives) {
      const { restoredAs } = await on.ask('restore', '--table', 'iot.daily', '--snapshot', name);
      expect(restoredAs).toMatch(/^iot\.daily_archive_\d{8}/);
      rows.push(...(await on.sql(`SELECT ${COLUMNS} FROM ${restoredAs} LIMIT 100000`)));
    }
    return rows;
  }
  const distinct = (rows: unknown[][]) => [...new Set(rows.map((row) => JSON.stringify(row)))].sort();

  test('under a writer and a backup, exactly the due partitions move and go, through the sidecars of 0.1.0', async () => {
    db.cli = await firstRelease();
    await db.putClaim('backups');
    await db.deploy();
    for (const group of db.spec.nodes.data) group.hold = true;
    await takeThisRelease(db);
    Object.assign(db.spec, { lifecycle: lifecycle('cold'), tasks: { lifecycleCron: NEVER } });
    await deployAccepted(db);
    await db.runTask('backup');

    for (const [name, unit, ages] of [
      ['daily', 'day', [null, 5, 10, 40, 41]],
      ['monthly', 'month', [null, 0, 60, 200]],
    ] as const) {
      await db.sql(table(name, unit));
      for (const [id, age] of ages.entries())
        for (const region of ['eu', 'us']) {
          const row = [id, age === null ? null : ago(age), region, `row ${id}`];
          await db.sql(`INSERT INTO iot.${name} (${COLUMNS}) VALUES (?, ?, ?, ?)`, row);
          if (name === 'daily' && id >= 3) archived.push(row);
        }
    }

    // Every other row is a late one, for a day that is being archived. CrateDB refuses those while it is blocked.
    const headers = basic('system', await db.password());
    const [fresh, late, stop] = [[] as number[], ago(40), new AbortController()];
    let [id, refused] = [100, 0];
    const writer = (async () => {
      for (; !stop.signal.aborted; id++, await sleep(500)) {
        const row = [id, id % 2 ? late : Date.now(), 'eu', `row ${id}`];
        const stmt = `INSERT INTO iot.daily (${COLUMNS}) VALUES (?, ?, ?, ?)`;
        const { status, body } = await post(db.url, { stmt, args: row }, headers);
        if (status !== 200 || JSON.parse(body).rowcount !== 1) refused += id % 2 ? 1 : Infinity;
        else if (id % 2) archived.push(row);
        else fresh.push(id);
      }
    })();

    const [repository] = await db.column("SELECT name FROM sys.repositories WHERE name LIKE 'cdk8s_backup_%'");
    await db.sql(`ALTER REPOSITORY ${repository} SET (max_snapshot_bytes_per_sec = '2kb')`);
    const backup = db.runTask('backup');
    await until('the snapshot', async () =>
      (await db.column('SELECT state FROM sys.snapshots')).includes('IN_PROGRESS'),
    );
    const first = await pass(db).finally(() => stop.abort());
    await writer;
    expect([first.result, (await backup).result]).toEqual(['Complete', 'Complete']);
    expect(first.log).toMatch(/waiting - partitions: (another snapshot|a backup task|the snapshot (auto|manual))/);
    await db.sql(`ALTER REPOSITORY ${repository} RESET (max_snapshot_bytes_per_sec)`);

    const last = [id, late, 'eu', 'after the archive'];
    await db.sql(`INSERT INTO iot.daily (${COLUMNS}) VALUES (?, ?, ?, ?)`, last);
    archived.push(last);
    expect((await pass(db)).result).toBe('Complete');

    await db.sql('REFRESH TABLE iot.daily, iot.monthly');
    const expected = [
      [0, 'data-hot-0'],
      [1, 'data-hot-0'],
      [2, 'data-cold-0'],
    ];
    expect([await placed('daily'), await placed('monthly')]).toEqual([expected, expected]);
    expect(await db.column('SELECT id FROM iot.daily WHERE id >= 100 ORDER BY 1')).toEqual(fresh);
    expect(await db.column('SELECT DISTINCT state FROM sys.snapshots')).toEqual(['SUCCESS']);
    expect(refused).toBeLessThan(Infinity);
    console.log(`${fresh.length} fresh and ${archived.length} old rows acknowledged, ${refused} late ones refused`);

    const { stdout } = await db.command('status');
    expect(stdout).toMatch(/^Last lifecycle pass: done/m);
    expect(stdout).toMatch(
      /^Table iot\.daily: 7 partition\(s\), nothing due, 2 left alone because NULL, saved .* in safety-.*1 dropped/m,
    );
  }, 900_000);

  test('a new cluster with other groups and no sidecar restores the tiers, and finds every archived row', async () => {
    await db.runTask('backup');
    db.spec.suspended = true;
    await db.deploy();
    const basePath = `${db.namespace}/${db.name}`;
    const next = new Database(db.namespace, 'next', {
      cluster: { restoreSnapshot: { snapshot: 'latest' } },
      nodes: { data: [labGroup({ name: 'main', replicas: 1 })] },
      sidecar: { enabled: false },
      backups: { volume: { claimName: 'backups', basePath, cron: NEVER, keep: 1 } },
      lifecycle: lifecycle('main'),
      tasks: { lifecycleCron: NEVER },
    });
    await next.accept('drops-more', 'store-shared');
    await next.deploy();
    expect(await next.column('SELECT DISTINCT id FROM iot.daily WHERE id < 100 ORDER BY 1')).toEqual([0, 1, 2]);

    const row = [99, ago(50), 'eu', 'late in the new cluster'];
    await next.sql(`INSERT INTO iot.daily (${COLUMNS}) VALUES (?, ?, ?, ?)`, row);
    expect((await pass(next)).result).toBe('Complete');
    expect(distinct(await rowsOfArchives(next))).toEqual(distinct([...archived, row]));

    const tables = () =>
      next.sql('SELECT table_name, count(*) FROM information_schema.table_partitions GROUP BY 1 ORDER BY 1');
    const before = await tables();
    expect([(await pass(next)).result, await tables()]).toEqual(['Complete', before]);
  }, 900_000);
});
