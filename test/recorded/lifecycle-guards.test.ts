import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { parse } from 'yaml';
import { docBlock } from '../support/docs';
import { ROOT } from '../support/process';
import {
  ARCHIVE,
  archives,
  asBefore,
  BACKUPS,
  DAILY,
  days,
  DROP,
  insert,
  lifecycleStories,
  progress,
  restored,
  rows,
  rule,
} from './support/lifecycle';
import { backUp, OWN_REPOSITORY } from './support/store';
import { codes, type Story } from './support/story';

const story = lifecycleStories('lifecycle-guards');
const TODAY = ['2026-06-15 a'];
const text = (file: string) => readFileSync(join(ROOT, file), 'utf8');
const safeties = async (db: Story) => (await db.snapshots()).filter((name) => name.includes('safety-'));

/** Runs a pass that leaves only today, and gives the rows of the snapshot that it took first, if it took one. */
async function savedByPass(db: Story) {
  const before = await safeties(db);
  const { result, message } = await db.lifecycle();
  expect([result, await days(db)]).toEqual(['done', TODAY]);
  const taken = (await safeties(db)).filter((name) => !before.includes(name));
  for (const name of taken) expect([message.includes(name), progress(db)[0]!.snapshot]).toEqual([true, name]);
  return taken.length > 0 ? restored(db, taken) : undefined;
}

story(
  'drops-more',
  'a snapshot comes before the first drop of each rule that drops more, and of no other',
  async (db) => {
    await db.sql(DAILY, insert('t', ['2026-06-15', 'a']));
    const passUnder = async (step: object, fields?: object) => {
      await db.sql(insert('t', ['2026-01-01', 'a']));
      db.commit({ ...BACKUPS, lifecycle: [rule([step], fields)] });
      return savedByPass(db);
    };
    const ALL = ['2026-01-01T00:00 a', '2026-06-15T00:00 a'];
    db.commit({ ...BACKUPS, lifecycle: [rule([DROP])] });
    expect(await savedByPass(db)).toBeUndefined();
    expect(await passUnder(DROP)).toEqual(ALL);
    db.kube.objects.delete('ConfigMap/crate-state-db');
    expect(await passUnder(DROP)).toBeUndefined();
    expect(await passUnder({ ...ARCHIVE, after: '60d' })).toBeUndefined();
    expect(await passUnder(ARCHIVE)).toEqual(ALL);
    expect(await passUnder(DROP)).toEqual(ALL);
    for (const lifecycle of [[rule([DROP], { dryRun: true })], undefined]) {
      db.commit({ ...BACKUPS, lifecycle });
      await db.converge();
      expect(await passUnder(DROP)).toEqual(ALL);
    }
  },
);

story('another-table', 'a snapshot comes first after a swap, a rename, a new table and a restore', async (db) => {
  await asBefore(db);
  const other = (name: string, region: string) => [
    DAILY.replace(' t ', ` ${name} `),
    insert(name, ['2026-01-01', region], ['2026-06-15', 'a']),
  ];
  const saved = (region: string) => [`2026-01-01T00:00 ${region}`, '2026-06-15T00:00 a'];
  await db.sql(...other('u', 'swapped'), 'ALTER CLUSTER SWAP TABLE u TO t');
  expect(await savedByPass(db)).toEqual(saved('swapped'));
  await db.sql(...other('v', 'renamed'), 'ALTER TABLE t RENAME TO w', 'ALTER TABLE v RENAME TO t');
  expect(await savedByPass(db)).toEqual(saved('renamed'));
  await db.sql('DROP TABLE t', ...other('t', 'created'));
  expect(await savedByPass(db)).toEqual(saved('created'));
  const [repository] = await db.column(OWN_REPOSITORY);
  await db.sql(
    'DROP TABLE t',
    `RESTORE SNAPSHOT ${repository}."${progress(db)[0]!.snapshot}" TABLE t WITH (wait_for_completion = true)`,
  );
  expect(await savedByPass(db)).toEqual(saved('created'));
});

story('same-table', 'a table stays the same one while its partitions come and go', async (db) => {
  db.now = Date.parse('2026-01-15T12:00Z');
  await db.sql(DAILY, insert('t', ['2025-12-01', 'a']));
  db.commit({ ...BACKUPS, lifecycle: [rule([DROP])] });
  for (const month of ['01', '03', '05']) {
    db.now = Date.parse(`2026-${month}-15T12:00Z`);
    await db.sql(insert('t', [`2026-${month}-15`, 'a']));
    expect([(await db.lifecycle()).result, await days(db)]).toEqual(['done', [`2026-${month}-15 a`]]);
  }
  // By now a backup would have deleted it.
  expect([(await safeties(db)).length, progress(db)[0]!.snapshot]).toEqual([1, undefined]);
});

story('unreadable-partitions', 'a red or closed partition holds up no other, and never goes unsaved', async (db) => {
  const pin = (group: string) => `SET ("routing.allocation.require.node_name" = '${group}')`;
  await db.sql(DAILY, insert('t', ['2026-01-01', 'a'], ['2026-01-01', 'closed'], ['2026-06-15', 'a']));
  db.commit(BACKUPS);
  await backUp(db);
  await db.sql(`ALTER TABLE t PARTITION (day = '2026-01-01', region = 'closed') CLOSE`);
  // A partition that is restored where no node takes it has no primary shard.
  await db.sql(
    insert('t', ['2026-01-01', 'red']),
    `ALTER TABLE t PARTITION (day = '2026-01-01', region = 'red') ${pin('gone')}`,
    "CREATE REPOSITORY r TYPE fs WITH (location = 'r')",
    "CREATE SNAPSHOT r.s TABLE t PARTITION (day = '2026-01-01', region = 'red') WITH (wait_for_completion = true)",
    "DELETE FROM t WHERE day = '2026-01-01' AND region = 'red'",
    "RESTORE SNAPSHOT r.s TABLE t PARTITION (day = '2026-01-01', region = 'red')",
  );
  await db.until('SELECT count(*) = 0 FROM sys.snapshot_restore');
  db.commit({ ...BACKUPS, lifecycle: [rule([DROP])] });
  const record = await db.lifecycle();
  expect([record.result, codes(record)]).toEqual(['failed', ['partitions: tables-unreadable']]);
  expect(await days(db)).toEqual(['2026-01-01 closed', '2026-01-01 red', ...TODAY]);
  expect(await restored(db, await safeties(db))).toEqual(['2026-01-01T00:00 a', '2026-06-15T00:00 a']);

  await db.sql(
    "DELETE FROM t WHERE day = '2026-01-01' AND region = 'red'",
    `ALTER TABLE t PARTITION (day = '2026-01-01', region = 'closed') OPEN`,
  );
  await db.until('SELECT count(*) = 0 FROM sys.shards WHERE "primary" AND routing_state <> \'STARTED\'');
  expect(await savedByPass(db)).toContain('2026-01-01T00:00 closed');
});

story('table-gone', 'a rule whose table has been renamed fails, until it has the new name', async (db) => {
  db.commit({ lifecycle: [rule([DROP])] });
  expect((await db.lifecycle()).result).toBe('waiting');
  await db.sql(DAILY);
  expect((await db.lifecycle()).result).toBe('done');
  await db.sql(insert('t', ['2026-01-01', 'a']), 'ALTER TABLE t RENAME TO u');
  const record = await db.lifecycle();
  expect([record.result, codes(record)]).toEqual(['failed', ['partitions: rule-table-gone']]);
  db.commit({ lifecycle: [rule([DROP], { table: 'u' })] });
  expect([(await db.lifecycle()).result, await rows(db, 'u')]).toEqual(['done', []]);
  expect(await db.column("SELECT name FROM sys.roles WHERE name LIKE 'cdk8s:rule:%'")).toEqual(['cdk8s:rule:doc.u']);
});

story('misdated', 'rows that a client has dated to 1970 go only into an archive, and hold up no others', async (db) => {
  await db.sql(DAILY, insert('t', ['2026-01-01', 'a'], ['2026-06-15', 'a'], ['0001-01-01', 'zero']));
  await db.sql("INSERT INTO t (ts, region) VALUES (1781524800, 'seconds')");
  db.commit({ lifecycle: [rule([DROP])] });
  const { result, message } = await db.lifecycle();
  expect([result, message]).toEqual(['done', expect.stringMatching(/1 dropped.*2 kept because dated before 1971/)]);
  expect(await days(db)).toEqual(['1-01-01 zero', '1970-01-21 seconds', ...TODAY]);

  db.commit({ ...BACKUPS, lifecycle: [rule([ARCHIVE])] });
  expect([(await db.lifecycle()).result, await days(db)]).toEqual(['done', TODAY]);
  expect(await restored(db, await archives(db))).toEqual(['1-01-01T00:00 zero', '1970-01-21T14:52 seconds']);
});

const COUNTS = 'CREATE TABLE counts (day TIMESTAMPTZ PRIMARY KEY, n BIGINT) CLUSTERED INTO 1 SHARDS';
const countFrom = (source: string) => ({
  name: 'counts',
  cron: '5 * * * *',
  sql: `INSERT INTO counts (day, n) SELECT day, count(*) FROM ${source} GROUP BY 1 ON CONFLICT DO NOTHING`,
});

story('roll-up', 'nothing that a roll-up has yet to read is dropped, even if it reads through views', async (db) => {
  await db.sql(DAILY, insert('t', ['2026-01-01', 'a'], ['2026-06-15', 'a']), 'REFRESH TABLE t');
  await db.sql('CREATE VIEW z AS SELECT day FROM t', 'CREATE VIEW a AS SELECT day FROM doc.z');
  const unrelated = { name: 'other', cron: '5 * * * *', sql: 'INSERT INTO x (n) SELECT n FROM counts' };
  const commit = (source: string) =>
    db.commit({ schedules: [countFrom(source), unrelated], lifecycle: [rule([DROP])] });
  const held = async () => [(await db.lifecycle()).result, progress(db)[0]!.unread, (await days(db)).length];
  const HELD = ['done', { partitions: 1, schedules: ['counts'] }, 2];
  commit('a');
  await db.converge();
  expect(await held()).toEqual(HELD);
  expect([(await db.schedule('counts', 'first')).result, await held()]).toEqual(['failed', HELD]);

  await db.sql(COUNTS);
  expect((await db.schedule('counts', 'second')).result).toBe('done');
  commit('t');
  expect(await held()).toEqual(HELD);
  commit('a');
  expect(await held()).toEqual(['done', undefined, 1]);
  expect(await db.column("SELECT n FROM counts WHERE day = '2026-01-01'")).toEqual([1]);

  // The last run succeeded, but before this day had ended.
  db.now = Date.parse('2026-07-20T12:00Z');
  expect(await held()).toEqual(['done', HELD[1], 1]);
  await db.schedule('counts', 'third');
  expect(await held()).toEqual(['done', undefined, 0]);
});

story('late-total', "one late row leaves the kept total of the manual's roll-up as it is", async (db) => {
  const { spec } = parse(docBlock('retention.md', 'roll-up'));
  await db.sql(
    "CREATE TABLE shop.orders (placed TIMESTAMPTZ, amount INT, day AS date_trunc('day', placed)) CLUSTERED INTO 1 SHARDS PARTITIONED BY (day)",
    'CREATE TABLE shop.daily_totals (day TIMESTAMPTZ PRIMARY KEY, total BIGINT, computed TIMESTAMPTZ) CLUSTERED INTO 1 SHARDS',
  );
  db.commit({ schedules: spec.schedules, lifecycle: spec.lifecycle });
  await db.converge();
  const totalAfter = async (amount: number) => {
    await db.sql(
      `INSERT INTO shop.orders (placed, amount) VALUES ('2026-01-01', ${amount})`,
      'REFRESH TABLE shop.orders',
    );
    expect((await db.schedule('totals', `job-${amount}`)).result).toBe('done');
    return (await db.column('SELECT total FROM shop.daily_totals'))[0];
  };
  expect(await totalAfter(600)).toBe(600);
  // As if that run had been on the day itself, and the schedule had failed ever since.
  await db.sql('UPDATE shop.daily_totals SET computed = day');
  expect(await totalAfter(400)).toBe(1000);
  expect((await db.lifecycle()).message).toContain('1 dropped');
  expect(await totalAfter(7)).toBe(1000);
  expect(await totalAfter(8)).toBe(1000);
});

story(
  'example-roll-up',
  "the example's roll-up makes up for missed runs, and keeps a dropped day's result",
  async (db) => {
    const { schedules } = parse(text('examples/time-series/cluster.yaml')).spec;
    await db.sql(...text('examples/time-series/sql/V1__readings.sql').split(';').slice(0, -1));
    db.commit({ schedules, lifecycle: [rule([DROP], { table: 'iot.readings' })] });
    await db.converge();
    const averagesAfter = async (job: string, ...values: [day: string, value: number][]) => {
      for (const [day, value] of values)
        await db.sql(`INSERT INTO iot.readings (sensor, ts, value) VALUES ('s', '${day}', ${value})`);
      await db.sql('REFRESH TABLE iot.readings');
      expect(await db.schedule('hourly', job)).toMatchObject({ result: 'done' });
      return db.column('SELECT average FROM iot.hourly ORDER BY hour');
    };
    expect(await averagesAfter('first', ['2026-01-01', 900])).toEqual([900]);
    await db.sql('UPDATE iot.hourly SET computed = hour', 'REFRESH TABLE iot.hourly');
    expect(await averagesAfter('second', ['2026-01-01', 1100], ['2026-01-09', 1000])).toEqual([1000, 1000]);
    expect((await db.lifecycle()).message).toContain('2 dropped');
    expect(await averagesAfter('late', ['2026-01-09', 7])).toEqual([1000, 1000]);
  },
);
