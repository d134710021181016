import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { flagKey } from '../../sidecar/shared/tasks';
import { ROOT } from '../support/process';
import {
  ARCHIVE,
  archives,
  BACKUPS,
  DAILY,
  DROP,
  killedAt,
  lifecycleStories,
  progress,
  rule,
  writes,
} from './support/lifecycle';
import { codes, fault, type Story } from './support/story';

// A run starts at 2026-06-15 12:01, so with 30 days no row after 2026-05-16 12:01 may go.
const story = lifecycleStories('periods');

const create = (name: string, columns: string) =>
  `CREATE TABLE ${name} (${columns}) CLUSTERED INTO 1 SHARDS PARTITIONED BY (part)`;
const stating = (period: string, fields: object = {}, step: object = DROP) =>
  rule([step], { column: 'part', period, ...fields });

async function column(db: Story, table: string, expression = 'part') {
  await db.sql(`REFRESH TABLE ${table}`);
  return db.column(`SELECT ${expression} FROM ${table} ORDER BY 1`);
}

const blocked = (db: Story) =>
  db.column("SELECT values['part'] FROM information_schema.table_partitions WHERE settings['blocks']['write']");

/** Creates the tables of a folder in test/fixtures/faults, and gives its rules. */
async function rulesOf(db: Story, folder: string): Promise<object[]> {
  const sql = readFileSync(join(ROOT, 'test/fixtures/faults', folder, 'sql/V1__tables.sql'), 'utf8');
  await db.sql(...sql.split(';').slice(0, -1));
  return fault(`${folder}/cluster.yaml`).lifecycle;
}

story('proven', 'a partition goes when its last row is old enough, whatever proves its period', async (db) => {
  const tables = {
    fortnight: ["AS date_bin(INTERVAL '14' DAY, ts, 0)", '2026-05-06T23:59Z', '2026-05-07T00:00Z'],
    minute: ["AS DATE_BIN('1 minute'::INTERVAL, ts, 0)", '2026-05-16T12:00:59Z', '2026-05-16T12:01Z'],
    origin: [
      "AS date_bin('36 hours'::INTERVAL, ts, '2026-05-15T03:00+02:00')",
      '2026-05-15T00:59Z',
      '2026-05-15T01:00Z',
    ],
    future: ["AS date_bin('-1 week'::INTERVAL, ts, '2027-01-04')", '2026-05-10T23:59Z', '2026-05-11T00:01Z'],
    words: ["TEXT AS CAST(date_trunc('month', ts) AS TEXT)", '2026-04-30T23:59Z', '2026-05-01T00:00Z'],
    number: ["BIGINT AS date_trunc('day', ts)", '2026-05-15T23:59Z', '2026-05-16T00:00Z'],
  };
  for (const [name, [part, due, kept]] of Object.entries(tables))
    await db.sql(
      create(name, `ts TIMESTAMPTZ, part ${part}`),
      `INSERT INTO ${name} (ts) VALUES ('${due}'), ('${kept}')`,
    );
  db.commit({ lifecycle: Object.keys(tables).map((table) => rule([DROP], { table, column: 'part' })) });
  expect(await db.lifecycle()).toMatchObject({ result: 'done' });
  for (const [name, [, , kept]] of Object.entries(tables))
    expect([name, await column(db, name, 'ts')]).toEqual([name, [Date.parse(kept!)]]);
});

story('period-not-date-trunc', 'date_bin works at once, and the others as the message says', async (db) => {
  const [binned, labelled, plain] = await rulesOf(db, 'period-not-date-trunc');
  const times = "('2026-01-01'), ('2026-02-01'), ('2026-06-01')";
  await db.sql(
    ...['binned (ts)', 'labelled (ts)', 'plain (part)'].map((into) => `INSERT INTO plant.${into} VALUES ${times}`),
  );
  const counts = async () => [
    ...(await column(db, 'plant.binned', 'count(*)')),
    ...(await column(db, 'plant.labelled', 'count(*)')),
    ...(await column(db, 'plant.plain', 'count(*)')),
  ];
  db.commit({ lifecycle: [binned, labelled, plain] });
  const record = await db.lifecycle();
  expect([codes(record), await counts()]).toEqual([Array(2).fill('partitions: period-unknown'), [1, 3, 3]]);
  const [, period] = /as in period: (\w+)/.exec(record.message)!;
  db.commit({ lifecycle: [binned, { ...labelled, period }, { ...plain, period }] });
  expect([(await db.lifecycle()).result, await counts()]).toEqual(['done', [1, 1, 2]]);
  expect(progress(db)[2]).toMatchObject({ unfollowed: 1 });
});

story(
  'period-message-contradicts',
  'the message blames the bigint, and seconds in it are never dropped',
  async (db) => {
    const [own] = await rulesOf(db, 'period-message-contradicts');
    await db.sql(`INSERT INTO plant.events (ts) VALUES (${Date.parse('2026-01-01')}), (${db.now}), (${db.now / 1000})`);
    db.commit({ lifecycle: [own] });
    expect((await db.lifecycle()).message).toContain("date_trunc('day', ts), and ts is bigint, not a timestamp");
    db.commit({ lifecycle: [{ ...own, period: 'day', timeColumn: 'ts' }] });
    expect(await db.lifecycle()).toMatchObject({ result: 'done', message: expect.stringContaining('1 left alone') });
    expect(await column(db, 'plant.events', "date_format('%Y-%m-%d', ts)")).toEqual(['1970-01-21', '2026-06-15']);
  },
);

story('wrong-period', 'rows that contradict the stated period stay, and are never blocked', async (db) => {
  await db.sql(
    create('t', 'ts TIMESTAMPTZ INDEX OFF, part TIMESTAMPTZ'),
    "INSERT INTO t VALUES ('2026-03-01', '2026-03-01'), ('2026-04-30', '2026-04-01'), ('2026-05-31', '2026-05-01')",
    'REFRESH TABLE t',
  );
  const left = () => column(db, 't', "date_format('%m-%d', ts)");
  db.commit({ lifecycle: [stating('day', { dryRun: true })] });
  expect([codes(await db.lifecycle()), writes(db)]).toEqual([['partitions: period-contradicted'], []]);
  expect(progress(db)).toMatchObject([{ due: { drop: 1 }, contradicted: 2 }]);

  db.commit({ lifecycle: [stating('day')] });
  const { result, message } = await db.lifecycle();
  expect([result, await left()]).toEqual(['failed', ['04-30', '05-31']]);
  expect(message).toMatch(/ts is 2026-04-30T00:00:00Z, after the period.*Give the rule a longer period/);
  expect(writes(db).filter((stmt) => stmt.includes('"blocks.write" = true'))).toHaveLength(1);

  db.commit({ lifecycle: [stating('month')] });
  expect([(await db.lifecycle()).result, await left()]).toEqual(['done', ['05-31']]);
});

story('no-time-column', 'without a time in the rows, a partition lasts until the next one begins', async (db) => {
  await db.sql(create('t', 'v INT, part TEXT'), "INSERT INTO t VALUES (1, '20260401'), (1, '20260501')");
  db.commit({ lifecycle: [stating('day')] });
  expect([(await db.lifecycle()).result, await column(db, 't')]).toEqual(['done', ['20260501']]);
  await db.sql("INSERT INTO t VALUES (1, '20260601')");
  expect((await db.lifecycle()).message).toContain('1 kept until a later partition is as old');
  db.now = Date.parse('2026-07-01T14:00Z');
  expect([(await db.lifecycle()).result, await column(db, 't')]).toEqual(['done', ['20260601']]);
});

story('coarse-time-column', "another partition column is no row's time", async (db) => {
  await db.sql(
    'CREATE TABLE t (v INT, "year" TIMESTAMPTZ, part TIMESTAMPTZ) CLUSTERED INTO 1 SHARDS PARTITIONED BY ("year", part)',
    "INSERT INTO t VALUES (4, '2026-01-01', '2026-04-01'), (5, '2026-01-01', '2026-05-01'), (6, '2026-01-01', '2026-06-01')",
    'REFRESH TABLE t',
  );
  db.commit({ lifecycle: [stating('day')] });
  expect([(await db.lifecycle()).result, await column(db, 't', 'v')]).toEqual(['done', [5, 6]]);
});

story('time-zones', 'a day of any time zone ends before it is taken to have ended', async (db) => {
  db.now = Date.parse('2026-06-15T09:00Z');
  const zones = { west: 'Etc/GMT+12', east: 'Pacific/Kiritimati' };
  for (const [name, zone] of Object.entries(zones))
    await db.sql(
      create(name, `ts TIMESTAMPTZ, part AS date_format('%Y-%m-%d', '${zone}', ts)`),
      `INSERT INTO ${name} (ts) VALUES ('2026-05-14T09:59Z'), ('2026-05-16T11:59Z')`,
    );
  db.commit({ lifecycle: Object.keys(zones).map((table) => stating('day', { table })) });
  expect((await db.lifecycle()).result).toBe('done');
  expect([await column(db, 'west'), await column(db, 'east')]).toEqual([['2026-05-15'], ['2026-05-17']]);
});

story('odd-values', 'what tells no age stays, and the printed remedies let it go', async (db) => {
  await db.sql(
    create('t', 'ts TIMESTAMPTZ, o OBJECT AS ("Until" TIMESTAMP), part TEXT'),
    "INSERT INTO t (ts, part) VALUES ('2026-01-01', 'it''s'), ('2026-01-01', ''), ('2026-01-01', NULL), (0, '1970-01')",
  );
  const pass = async (fields?: object) => {
    await db.sql('REFRESH TABLE t');
    db.commit({ lifecycle: [stating('month', fields)] });
    return codes(await db.lifecycle())
      .join()
      .replace('partitions: ', '');
  };
  expect(await pass()).toBe('values-undated');
  await db.sql(
    "INSERT INTO t (ts, part) VALUES ('2026-01-05', '2026-01'), (NULL, '2026-01'), (1770249600, '2026-02')",
    `INSERT INTO t VALUES ('2026-03-05', {"Until" = '2027-01-01'}, '2026-03')`,
  );
  expect(await pass()).toBe('rows-undated');
  expect(progress(db)).toMatchObject([{ partitions: 7, ageless: 1, undated: { partitions: 3 }, contradicted: 3 }]);
  await db.sql("UPDATE t SET ts = '2026-01-06' WHERE ts IS NULL", 'DELETE FROM t WHERE ts = 1770249600');
  expect([await pass(), await pass({ timeColumn: 'TS' }), await pass({ timeColumn: 'ts' })]).toEqual([
    'period-contradicted',
    'time-column-unknown',
    'table-tended',
  ]);
  expect(await column(db, 't')).toEqual(['', '1970-01', "it's", null]);
});

story(
  'writer',
  'a young row that arrives before any statement of the pass is kept, or its writer is told',
  async (db) => {
    await db.sql(`${create('t', 'ts TIMESTAMPTZ, part TEXT')} WITH (refresh_interval = 0)`);
    db.commit({ lifecycle: [stating('month')] });
    const outcomes = new Set<string>();
    for (let moment = 0, isReached = true; isReached; moment++) {
      await db.sql('DELETE FROM t', "INSERT INTO t VALUES ('2026-01-05', '2026-01')", 'REFRESH TABLE t');
      let [sent, isStored] = [0, false];
      isReached = false;
      const record = await db.lifecycle({
        async before(stmt) {
          // What comes before the first look at the rows, or after the drop, is no race.
          if ((sent === 0 && !stmt.includes('greatest')) || sent++ !== moment) return;
          if (db.sent.some((each) => each.includes('DELETE FROM'))) return;
          isReached = true;
          isStored = await db.sql("INSERT INTO t VALUES ('2026-06-15', '2026-01')").then(
            () => true,
            () => false,
          );
        },
      });
      db.sent.length = 0;
      expect([moment, await column(db, 't', 'count(*)'), await blocked(db)]).toEqual([moment, [isStored ? 2 : 0], []]);
      if (isReached) outcomes.add(`${isStored} ${codes(record).join()}`);
    }
    expect([...outcomes]).toEqual(['true partitions: period-contradicted', 'false partitions: table-tended']);
  },
);

story('past-the-block', 'a write that has got past the block stops the drop', async (db) => {
  await db.sql(create('t', 'ts TIMESTAMPTZ, part TEXT'), "INSERT INTO t VALUES ('2026-01-05', '2026-01')");
  db.commit({ lifecycle: [stating('month')] });
  const block = (on: boolean) => `ALTER TABLE t PARTITION (part = '2026-01') SET ("blocks.write" = ${on})`;
  let looks = 0;
  const record = await db.lifecycle({
    async before(stmt) {
      if (stmt.includes('greatest') && ++looks === 2)
        await db.sql(block(false), "INSERT INTO t VALUES ('2026-06-15', '2026-01')", block(true));
    },
  });
  expect([record.result, await column(db, 't', 'count(*)'), await blocked(db)]).toEqual(['failed', [2], []]);
});

story('killed', 'the block of a killed pass is set again, or lifted once the rule has gone', async (db) => {
  await db.sql(create('t', 'ts TIMESTAMPTZ, part TEXT'), "INSERT INTO t VALUES ('2026-01-05', '2026-01')");
  db.commit({ lifecycle: [stating('month')] });
  await killedAt(db, /DELETE FROM/);
  db.now += 120_000;
  await killedAt(db, /DELETE FROM/);
  expect(await blocked(db)).toEqual(['2026-01']);
  db.now += 120_000;
  db.commit({});
  await db.converge();
  expect([await blocked(db), await column(db, 't')]).toEqual([[], ['2026-01']]);
});

story('saved', 'a stated period is archived like any other, and a new one takes a snapshot first', async (db) => {
  await db.sql(create('t', 'ts TIMESTAMPTZ, part INT'), "INSERT INTO t VALUES ('2026-06-15', 20260615)");
  const snapshotsAfter = async (period: string) => {
    await db.sql("INSERT INTO t VALUES ('2026-01-05', 20260105)");
    db.commit({ ...BACKUPS, lifecycle: [stating(period, {}, ARCHIVE)] });
    expect([(await db.lifecycle()).result, await column(db, 't')]).toEqual(['done', [20260615]]);
    return (await db.snapshots()).filter((name) => name.includes('safety-')).length;
  };
  expect([await snapshotsAfter('week'), await snapshotsAfter('week'), await snapshotsAfter('day')]).toEqual([1, 1, 2]);
  expect(await archives(db)).toEqual(Array(3).fill(expect.stringMatching(/^archive-doc_t-20260105t000000-/)));
});

story('no-table', 'a pass waits for a table that is yet to be created, without failing', async (db) => {
  const flags = () => {
    const { data } = db.kube.objects.get('ConfigMap/crate-state-db');
    return (['failed', 'waiting'] as const).filter((flag) => data[flagKey('lifecycle', flag)]);
  };
  await db.sql(DAILY);
  db.commit({ lifecycle: [rule([DROP], { column: 'ts' })] });
  expect([(await db.lifecycle()).result, flags()]).toEqual(['failed', ['failed']]);
  db.commit({ lifecycle: [rule([DROP]), rule([DROP], { table: 'later' })] });
  const { result, message } = await db.lifecycle();
  expect([result, flags()]).toEqual(['waiting', ['waiting']]);
  expect(message).toMatch(/doc\.t: 0 partition[^]*there is no table doc\.later yet/);
  await db.sql(DAILY.replace(' t ', ' later '));
  expect([(await db.lifecycle()).result, flags()]).toEqual(['done', []]);
});
