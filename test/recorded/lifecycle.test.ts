import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { run } from '../support/process';
import { render } from '../support/render';
import {
  ARCHIVE,
  archives,
  BACKUPS,
  blocked,
  copies,
  DAILY,
  days,
  DROP,
  insert,
  restored,
  rule,
  asBefore,
  killedAt,
  lifecycleStories,
  progress,
  rows,
  threeDays,
  writes,
} from './support/lifecycle';
import { backUp, folderOf } from './support/store';
import { codes, type Story } from './support/story';

const story = lifecycleStories('lifecycle');
const ARCHIVES = "FROM sys.snapshots WHERE name LIKE 'archive-%'";
const GAVE_UP = '{"detail":"connection_failed: no answer within 30 s","error_type":"connection_error"}';

story('period-end', 'age counts from the end of a period, of any unit and in any time zone', async (db) => {
  // The run starts at 2026-06-15 12:01, so with 30 days a period is due if it ended by 2026-05-16 12:01.
  const tables = {
    hourly: ["'hour'", '2026-05-16T11:59Z', '2026-05-16T12:00Z'],
    daily: ["'day'", '2026-05-15T23:59Z', '2026-05-16T00:00Z'],
    weekly: ["'week'", '2026-05-10T23:59Z', '2026-05-11T00:00Z'],
    monthly: ["'MONTH'", '2026-04-30T23:59Z', '2026-05-01T00:00Z'],
    quarterly: ["'quarter'", '2026-03-31T23:59Z', '2026-04-01T00:00Z'],
    yearly: ["'year'", '2025-12-31T23:59Z', '2026-01-01T00:00Z'],
    auckland: ["'day', 'Pacific/Auckland'", '2026-05-16T11:59Z', '2026-05-16T12:00Z'],
    honolulu: ["'month', '-10:00'", '2026-05-01T09:59Z', '2026-05-01T10:00Z'],
  };
  for (const [name, [unit, due, kept]] of Object.entries(tables))
    await db.sql(
      `CREATE TABLE ${name} (ts TIMESTAMPTZ, day TIMESTAMP AS date_trunc(${unit}, ts)) CLUSTERED INTO 1 SHARDS PARTITIONED BY (day)`,
      `INSERT INTO ${name} (ts) VALUES ('${due}'), ('${kept}')`,
      `REFRESH TABLE ${name}`,
    );
  db.commit({ lifecycle: Object.keys(tables).map((table) => rule([DROP], { table })) });
  expect((await db.lifecycle()).result).toBe('done');
  for (const [name, [, , kept]] of Object.entries(tables))
    expect([name, await db.column(`SELECT ts FROM ${name}`)]).toEqual([name, [Date.parse(kept!)]]);
  // No empty partition is left behind.
  expect(await db.column('SELECT count(*) FROM information_schema.table_partitions')).toEqual([8]);
});

story('unknown-period', 'a table whose period is not proven fails the run, and the others go on', async (db) => {
  const columns = {
    plain: 'day TIMESTAMPTZ',
    seconds: "day AS date_trunc('day', n)",
    shifted: "day AS date_trunc('day', ts - INTERVAL '1 year')",
    parsed: "day AS date_trunc('day', n::TEXT::TIMESTAMPTZ)",
    binned: "day AS date_bin('7 days'::INTERVAL, n, 0)",
  };
  for (const [name, column] of Object.entries(columns))
    await db.sql(
      `CREATE TABLE ${name} (ts TIMESTAMPTZ, n BIGINT, ${column}) CLUSTERED INTO 1 SHARDS PARTITIONED BY (day)`,
      `INSERT INTO ${name} (ts, n${name === 'plain' ? ', day' : ''}) VALUES (0, 1781524800${name === 'plain' ? ', 0' : ''})`,
    );
  await db.sql("CREATE TABLE whole (ts TIMESTAMPTZ, day AS date_trunc('day', ts)) CLUSTERED INTO 1 SHARDS");
  await db.sql(DAILY, DAILY.replace(' t ', ' source '), insert('t', ['2026-01-01', 'a']));
  await db.sql(insert('source', ['2026-01-01', 'a']));
  const names = [...Object.keys(columns), 'whole', 'missing', 't'];
  db.commit({
    lifecycle: [rule([DROP], { table: 'source', column: 'ts' }), ...names.map((table) => rule([DROP], { table }))],
  });

  const record = await db.lifecycle();
  const unknown = Object.keys(columns).map(() => 'partitions: period-unknown');
  expect([record.result, codes(record)]).toEqual([
    'failed',
    ['partitions: not-partitioned-by', ...unknown, 'partitions: not-partitioned-by', 'tables: rule-tables-absent'],
  ]);
  expect(await db.column('SELECT table_name FROM information_schema.table_partitions ORDER BY 1')).toEqual(
    [...Object.keys(columns), 'source'].sort(),
  );
  expect(progress(db).map(({ table, partitions }) => [table, partitions])).toEqual([
    ['doc.missing', undefined],
    ['doc.t', 0],
  ]);
});

story('odd-partitions', 'NULL, closed, quoted, nested and large values each go exactly as they should', async (db) => {
  const table = `"It's"."Tb"`;
  await db.sql(
    `CREATE TABLE ${table} ("My Ts" TIMESTAMPTZ, o OBJECT AS (k TEXT), n BIGINT, f BOOLEAN, "Day" AS date_trunc('day', "My Ts"))
     CLUSTERED INTO 1 SHARDS PARTITIONED BY (o['k'], "Day", n, f)`,
    `INSERT INTO ${table} ("My Ts", o, n, f) VALUES (0, {k='it''s'}, 9007199254740993, true), (0, {k='it''s'}, 9007199254740992, true),
     (0, {k=NULL}, 1, false), (0, {k=''}, 1, NULL), (NULL, {k='ageless'}, 1, true), (-86400000, {k='before 1970'}, 1, true)`,
    `ALTER TABLE ${table} PARTITION (o['k'] = 'it''s', "Day" = 0, n = 9007199254740992, f = true) CLOSE`,
  );
  db.commit({ ...BACKUPS, lifecycle: [rule([ARCHIVE], { table: "It's.Tb", column: 'Day' })] });
  expect((await db.lifecycle()).result).toBe('done');
  expect(await db.column("SELECT values['n'] FROM information_schema.table_partitions ORDER BY 1")).toEqual([
    '1',
    '9007199254740992',
  ]);
  expect(progress(db)).toMatchObject([
    { partitions: 2, closed: 1, ageless: 1, last: { done: { archive: 4, drop: 4 } } },
  ]);
  expect(await db.column(`SELECT array_length(table_partitions, 1) ${ARCHIVES} ORDER BY name`)).toEqual([1, 3]);
});

story('dry-run', 'a dry run reports what is due, and only reads', async (db) => {
  await threeDays(db);
  await db.sql(insert('t', ['2026-06-01', 'a']));
  const steps = [{ after: '7d', replicas: 0 }, ARCHIVE];
  db.commit({ ...BACKUPS, lifecycle: [rule(steps, { dryRun: true })] });
  const { result, message } = await db.lifecycle();
  expect([result, writes(db)]).toEqual(['done', []]);
  expect(message).toBe(
    'partitions: doc.t: 5 partition(s), dry run, 1 to get other replicas, 3 to archive, 3 to drop (the periods that begin from 2026-01-01T00:00:00Z to 2026-01-02T00:00:00Z)',
  );
});

story('clock-ahead', "a task whose clock runs ahead goes by CrateDB's", async (db) => {
  await db.sql(DAILY, insert('t', ['2026-01-01', 'a'], ['2090-01-01', 'a']));
  db.commit({ lifecycle: [rule([DROP])] });
  db.now = Date.UTC(2099, 0);
  expect([(await db.lifecycle()).result, await days(db)]).toEqual(['done', ['2090-01-01 a']]);
});

story('late-row', 'each period gets an archive, and a late row another', async (db) => {
  await threeDays(db);
  const before = await rows(db, 't');
  expect([(await db.lifecycle()).result, await days(db)]).toEqual(['done', ['2026-06-15 a']]);
  const first = await archives(db);
  expect(first.map((name) => name.slice(0, -13))).toEqual([
    'archive-doc_t-20260101t000000',
    'archive-doc_t-20260102t000000',
  ]);
  expect([...(await restored(db, first)), ...(await rows(db, 't'))]).toEqual(before);

  // It has the same values and the same number of writes as the partition that went.
  await db.sql(insert('t', ['2026-01-02T05:00', 'a']));
  expect([(await db.lifecycle()).result, await days(db)]).toEqual(['done', ['2026-06-15 a']]);
  const added = (await archives(db)).filter((name) => !first.includes(name));
  expect(await restored(db, added)).toEqual(['2026-01-02T05:00 a']);
});

story(
  'late-partition',
  'a partition that appears in the period during its archive is not dropped with it',
  async (db) => {
    await threeDays(db);
    const statement = await killedAt(db, /DELETE FROM/);
    const [archive] = await archives(db);
    await db.sql(insert('t', ['2026-01-01', 'late']));
    // The killed run's DELETE arrives after all.
    const values = ['1767225600000', "'a'", '1767225600000', "'b'"];
    await db.sql(statement.replaceAll('?', () => values.shift()!));
    expect(await days(db)).toEqual(['2026-01-01 late', '2026-01-02 a', '2026-06-15 a']);
    expect((await db.lifecycle()).result).toBe('done');
    const others = (await archives(db)).filter((name) => name !== archive);
    expect(await restored(db, others)).toEqual(['2026-01-01T00:00 late', '2026-01-02T00:00 a']);
  },
);

for (const [moment, statement, skip] of [
  ['between-blocks', /blocks\.write" = true/, 1],
  ['before-snapshot', /\*\/ CREATE SNAPSHOT/, 0],
  ['before-verifying', /table_partitions AS partitions/, 0],
  ['while-reading', /FROM sys\.snapshot_restore/, 1],
  ['between-partitions', /^RESTORE SNAPSHOT.*PARTITION/, 1],
  ['before-drop', /DELETE FROM/, 0],
  ['after-drop', /blocks\.write" = true/, 2],
] as const)
  story(`killed-${moment}`, 'the next run ends with every row in one archive', async (db) => {
    await threeDays(db);
    const before = await rows(db, 't');
    await killedAt(db, statement, skip);
    expect([(await db.lifecycle()).result, await days(db)]).toEqual(['done', ['2026-06-15 a']]);
    expect([...(await restored(db, await archives(db))), ...(await rows(db, 't'))]).toEqual(before);
    expect(await copies(db)).toEqual([]);
  });

story('written-since', 'nothing is dropped on the strength of an archive from before a write', async (db) => {
  await threeDays(db);
  await killedAt(db, /DELETE FROM/);
  const [stale] = await archives(db);
  await expect(db.sql(insert('t', ['2026-01-01T09:00', 'a']))).rejects.toMatchObject({ code: 4035 });
  await db.sql('ALTER TABLE t SET ("blocks.write" = false)', insert('t', ['2026-01-01T09:00', 'a']));
  const before = await rows(db, 't');
  expect((await db.lifecycle()).result).toBe('done');
  const fresh = (await archives(db)).filter((name) => name !== stale);
  expect([...(await restored(db, fresh)), ...(await rows(db, 't'))]).toEqual(before);
});

story('rule-removed', "converge lifts a killed run's blocks once the rule has gone, but not the user's", async (db) => {
  await threeDays(db);
  await db.sql(`ALTER TABLE t PARTITION (day = '2026-01-01', region = 'b') SET ("blocks.write" = true)`);
  await killedAt(db, /\*\/ CREATE SNAPSHOT/);
  expect([(await db.converge()).result, await blocked(db)]).toEqual(['done', ['a', 'b']]);
  db.commit(BACKUPS);
  expect([(await db.converge()).result, await blocked(db)]).toEqual(['done', ['b']]);
});

story('rule-lengthened', 'the next run lifts the blocks of partitions that are no longer due', async (db) => {
  await threeDays(db);
  await killedAt(db, /DELETE FROM/);
  db.commit({ ...BACKUPS, lifecycle: [rule([{ ...ARCHIVE, after: '365d' }])] });
  expect([(await db.lifecycle()).result, await blocked(db), (await days(db)).length]).toEqual(['done', [], 4]);
});

story('unwritable-store', 'nothing is dropped or left blocked, and a later run catches up', async (db) => {
  await threeDays(db, { isOld: true });
  await db.backup();
  await db.inStores((folder) => run('chmod', ['-R', 'a-w', folder]));
  const record = await db.lifecycle();
  expect([record.result, codes(record)]).toEqual(['failed', ['partitions: store-unusable']]);
  expect([await blocked(db), (await days(db)).length, progress(db)[0]!.due]).toEqual([[], 4, { archive: 3, drop: 3 }]);
  await db.inStores((folder) => run('chmod', ['-R', 'a+w', folder]));
  expect([(await db.lifecycle()).result, await days(db)]).toEqual(['done', ['2026-06-15 a']]);
});

story('partial-archive', 'an archive that lacks a shard is deleted, and its partitions stay', async (db) => {
  await threeDays(db, { isOld: true });
  const backup = await backUp(db);
  const setMode = (mode: string) =>
    db.inStores((folder) => run('chmod', ['-R', mode, join(folder, folderOf(backup), 'indices')]));
  await db.sql(insert('t', ['2026-01-01T09:00', 'a']));
  await db.inStores((folder) => run('find', [folder, '-type', 'd', '-name', '0', '-exec', 'chmod', 'a-w', '{}', '+']));
  const record = await db.lifecycle();
  expect([record.result, codes(record)]).toEqual(['failed', ['partitions: archive-incomplete']]);
  expect([await blocked(db), (await days(db)).length]).toEqual([[], 4]);
  await setMode('a+w');
  const before = await rows(db, 't');
  expect((await db.lifecycle()).result).toBe('done');
  expect([...(await restored(db, await archives(db))), ...(await rows(db, 't'))]).toEqual(before);
});

story('unverified-archive', 'an archive that cannot be read or listed proves nothing, and is kept', async (db) => {
  await threeDays(db, { isOld: true });
  const slow = await db.lifecycle({ intercept: (stmt) => (stmt.includes('AS partitions') ? GAVE_UP : undefined) });
  expect([slow.result, codes(slow), await blocked(db)]).toEqual(['failed', ['partitions: store-slow'], []]);
  const [id] = await db.column(`SELECT id ${ARCHIVES}`);
  const safety = progress(db)[0]!.snapshot!;
  await db.inStores((folder) => chmodSync(join(folder, folderOf(safety), `snap-${id}.dat`), 0));
  const unread = await db.lifecycle();
  expect([unread.result, codes(unread)]).toEqual(['failed', ['partitions: store-unusable']]);
  expect([(await days(db)).length, (await archives(db)).length]).toEqual([4, 1]);
});

/** Commits a store that takes about 20 s to write what this adds to the first day. */
async function slowStore(db: Story, step: object) {
  const { data } = render({ ...BACKUPS, lifecycle: [rule([step])] }).find((object) => object.data?.['config.json']);
  const config = JSON.parse(data['config.json']);
  config.backup.store.options.max_snapshot_bytes_per_sec = '20kb';
  await asBefore(db);
  db.apply([{ data: { 'config.json': JSON.stringify(config) } }]);
  await db.sql(
    "INSERT INTO t (ts, region, body) SELECT '2026-01-01', 'a', md5(g::TEXT) FROM generate_series(1, 3500) AS g",
  );
}

story('running-backup', 'a drop waits for a snapshot, which ends in SUCCESS', async (db) => {
  await slowStore(db, DROP);
  expect(codes(await db.backup({ between: () => true }))).toEqual(['snapshot: snapshot-running']);
  const seen = new Set<string>();
  const { result } = await db.lifecycle({ between: (record) => void codes(record).map((code) => seen.add(code)) });
  expect([result, await days(db), seen.has('partitions: snapshots-busy')]).toEqual(['done', ['2026-06-15 a'], true]);
  expect(await db.column("SELECT [state, tables[1]] FROM sys.snapshots WHERE name LIKE 'auto-%'")).toEqual([
    ['SUCCESS', 'doc.t'],
  ]);
});

story('slow-archive', 'an archive that outlasts its run is adopted, and a backup waits its turn', async (db) => {
  await slowStore(db, ARCHIVE);
  expect(codes(await db.lifecycle({ between: () => true }))).toEqual(['partitions: snapshot-running']);
  expect(codes(await db.backup({ between: () => true }))).toEqual(['snapshot: turn-taken']);
  expect(codes(await db.lifecycle({ between: () => true }))).toEqual(['partitions: backup-first']);
  expect([(await db.backup()).result, (await db.lifecycle()).result, await days(db)]).toEqual([
    'done',
    'done',
    ['2026-06-15 a'],
  ]);
  expect(await db.column("SELECT state FROM sys.snapshots WHERE name ~ '(auto|archive)-.*'")).toEqual([
    'SUCCESS',
    'SUCCESS',
  ]);
  expect(await restored(db, await archives(db))).toHaveLength(3500);
});

story('two-runs', 'a second run waits while the first has the turn', async (db) => {
  await threeDays(db);
  await killedAt(db, /DELETE FROM/);
  db.now -= 60_000;
  db.sent.length = 0;
  expect([codes(await db.lifecycle({ between: () => true })), writes(db)]).toEqual([['partitions: turn-taken'], []]);
});

story('no-backup', 'backup retention and `latest` pass over archives, and a restore comes first', async (db) => {
  await threeDays(db);
  const backups = { volume: { claimName: 'b', keep: 1 } };
  const spec = { backups, lifecycle: [rule([ARCHIVE])] };
  db.commit(spec);
  await db.lifecycle();
  await db.backup();
  await db.sql(insert('t', ['2026-01-03', 'a']));
  await db.backup();
  const backup = db.record('goodBackup').message;
  await db.lifecycle();
  expect([(await archives(db)).length, (await db.snapshots()).filter((name) => name.startsWith('auto-'))]).toEqual([
    3,
    [backup],
  ]);

  await db.sql('DROP TABLE t');
  db.commit({ ...spec, cluster: { restoreSnapshot: { snapshot: 'latest', tables: ['t'] } } });
  expect(codes(await db.lifecycle({ between: () => true }))).toEqual(['partitions: lifecycle-after-restore']);
  expect((await db.converge()).message).toContain(`restored ${backup}`);
  expect(await days(db)).toEqual(['2026-01-03 a', '2026-06-15 a']);
});

story('unsynced-write', 'an archive waits for writes that are not on the disk yet, and keeps its block', async (db) => {
  await asBefore(db);
  await db.sql(`ALTER TABLE ONLY t SET ("translog.durability" = 'ASYNC', "translog.sync_interval" = '12s')`);
  await db.sql(insert('t', ['2026-01-01', 'a']));
  db.commit({ ...BACKUPS, lifecycle: [rule([ARCHIVE])] });
  expect([(await db.lifecycle()).result, await days(db)]).toEqual(['done', ['2026-06-15 a']]);
  expect(db.sent.filter((stmt) => stmt.includes('seq_no_stats AS writes')).length).toBeGreaterThan(2);
  expect(db.sent.filter((stmt) => stmt.includes('"blocks.write" ='))).toHaveLength(1);
  expect(await restored(db, await archives(db))).toEqual(['2026-01-01T00:00 a']);
});
