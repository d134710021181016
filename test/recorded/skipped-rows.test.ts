import { expect } from 'vitest';
import { files, isCount, ledger, reasonOf, rows, table, timesSent } from './support/migrations';
import { loseShard } from './support/restore';
import { codes, stories, type Story } from './support/story';

const story = stories('skipped-rows');

async function tables(db: Story) {
  await db.sql(
    table('t', 'id INT PRIMARY KEY, n INT CHECK (n > 0)'),
    table('src', 'id INT, n INT, word TEXT'),
    "INSERT INTO src VALUES (1, 1, '1'), (2, 5, 'two'), (NULL, 0, '3')",
    'CREATE VIEW v AS SELECT id, n FROM src',
  );
}

/** What a schedule with this one statement reports. */
async function outcome(db: Story, sql: string, options = {}) {
  db.commit({ schedules: [{ name: 's', cron: '0 * * * *', sql }] });
  const record = await db.schedule('s', `job-${(db.now += 1)}`, options);
  return record.result === 'done' ? record.message : `failed: ${reasonOf(record).detail}`;
}

story('wrong', 'a statement that skips a row fails, however it is spelled', async (db) => {
  await tables(db);
  await db.sql(table('parts', 'id INT, n INT CHECK (n > 0)').replace(';', ' PARTITIONED BY (id)'));
  for (const sql of [
    'INSERT INTO t VALUES (7, 1), (7, 2)',
    'INSERT INTO t (VALUES (7, 1), (7, 2))',
    'INSERT INTO t (id, n) (VALUES (7, 1), (8, 0))',
    'INSERT INTO t SELECT * FROM (VALUES (7, 1), (7, 2)) AS x',
    'INSERT INTO t VALUES (7, 1), (8, 0) ON CONFLICT (id) DO UPDATE SET n = excluded.n',
    'INSERT INTO t VALUES (1, 1), (7, 1), (8, 0) ON CONFLICT DO NOTHING',
    'INSERT INTO t SELECT id + 10, 1 FROM src',
    'INSERT INTO t SELECT id, 1 FROM src WHERE id > 0',
    'INSERT INTO t (n, id) WITH w AS (SELECT id FROM v) SELECT 1, id FROM w ON CONFLICT DO NOTHING',
    'INSERT INTO t SELECT id, count(*) FROM src GROUP BY 1 ON CONFLICT (id) DO UPDATE SET n = excluded.n',
    'INSERT INTO t SELECT n + 10, word::INT FROM src',
    'INSERT INTO t SELECT unnest([id + 10, id + 20]), 1 FROM src WHERE now() > 0',
    'INSERT INTO parts SELECT 1, n FROM src',
    'CREATE TABLE copy AS SELECT word::INT AS n FROM src',
    'UPDATE t SET n = n - 4',
    'UPDATE doc.t AS x SET n = 0 WHERE x.n < 3',
    'UPDATE t SET n = n - 4 WHERE id IN (SELECT id FROM src)',
    'UPDATE t SET n = n - 4 WHERE id IN (1, 2)',
  ]) {
    await db.sql('REFRESH TABLE t', 'DELETE FROM t WHERE n > 0', 'INSERT INTO t VALUES (1, 1), (2, 5)');
    expect.soft(await outcome(db, sql), sql).toMatch(/^failed: .*(of its \d rows|primary key|CHECK|cast)/i);
  }
});

story('right', 'a statement that skips nothing but what it says is done', async (db) => {
  await tables(db);
  const day = "id INT, ts TIMESTAMPTZ, day GENERATED ALWAYS AS date_trunc('day', ts), PRIMARY KEY (id, ts, day)";
  await db.sql(table('days', day).replace(';', ' PARTITIONED BY (day)'), table('loose'));
  for (const [sql, written] of [
    ['INSERT INTO t SELECT id, n FROM v WHERE id > 0 -- Not NULL.', 2],
    ["INSERT INTO t VALUES (1, 1), ('3', 1), (3, 2) ON CONFLICT DO NOTHING", 1],
    ['INSERT INTO t VALUES (1, 1) ON CONFLICT DO NOTHING', 0],
    ["INSERT INTO t (n, id) SELECT 1, unnest(['01', '04', '4']) ON CONFLICT (id) DO NOTHING", 1],
    ['INSERT INTO t SELECT 1, 1 FROM src ON CONFLICT (id) DO UPDATE SET n = n + 1', 3],
    ['INSERT INTO t VALUES (1, 1), (1, 2) ON CONFLICT (id) DO UPDATE SET n = n + 1', 2],
    ['INSERT INTO t SELECT id + 10, n FROM t ORDER BY id LIMIT 2', 2],
    ['INSERT INTO days (id, ts) SELECT 1, n FROM src WHERE n > 0 ON CONFLICT DO NOTHING', 2],
    ['INSERT INTO days (id, ts) SELECT 1, n FROM src ON CONFLICT DO NOTHING', 1],
    ['INSERT INTO loose SELECT 1 FROM src ON CONFLICT DO NOTHING', 3],
    ['INSERT INTO loose SELECT count(*) FROM sys.shards', 1],
    ['INSERT INTO loose SELECT a.id FROM src a JOIN t ON a.id = t.id UNION ALL SELECT 9', 3],
    ['INSERT INTO loose SELECT DISTINCT n % 2 FROM src', 2],
    ['INSERT INTO loose SELECT n FROM src UNION SELECT n FROM v', 3],
    ['INSERT INTO loose SELECT unnest(CASE WHEN n > 4 THEN [1, 2] END) FROM src', 2],
    ['INSERT INTO loose SELECT rank() OVER (ORDER BY n) FROM src GROUP BY n HAVING max(id) > 0 OFFSET 1', 1],
    ['CREATE TABLE twice AS SELECT max(n) AS a, max(n) AS b FROM src', 1],
    ['CREATE TABLE IF NOT EXISTS copy AS (SELECT * FROM src)', 3],
    ['CREATE TABLE IF NOT EXISTS copy AS (SELECT * FROM src)', 0],
    ['UPDATE t SET n = n', 6],
    ['UPDATE t SET n = (SELECT max(n) FROM src WHERE id > 0) WHERE id IN (1, 99)', 1],
    ['UPDATE src SET id = 3 WHERE id IS NULL', 1],
  ] as const)
    expect.soft(await outcome(db, sql), sql).toBe(`sql: ${written} row(s) written`);
});

story('uncountable', 'a right statement runs although CrateDB fails at counting its rows', async (db) => {
  await db.sql(table('src', 'word TEXT, n DOUBLE'), table('sums', 'word TEXT, n DOUBLE'));
  await db.sql("INSERT INTO src VALUES ('a', 1), ('a', 2), ('b', 4)");
  const sql = "INSERT INTO sums SELECT word, sum(n) FROM src GROUP BY 1 UNION ALL SELECT 'all', sum(n) FROM src";
  expect(await outcome(db, sql)).toMatch(/^sql: 3 row\(s\) written/);
  expect(await rows(db, 'sums', 'n')).toEqual([3, 4, 7]);
});

story('lost-shard', 'no statement reads a table of which a partition is missing', async (db) => {
  await db.sql(table('parts', 'id INT, day INT').replace(';', ' PARTITIONED BY (day)'), table('t'));
  await db.sql(
    'INSERT INTO parts VALUES (1, 1), (2, 2)',
    'REFRESH TABLE parts',
    'CREATE VIEW v AS SELECT id FROM parts',
  );
  await loseShard(db, 'parts', { clause: 'day = 1', where: "values['day'] = 1" });
  // CrateDB itself answers from the other partition.
  expect(await db.column('SELECT id FROM v')).toEqual([2]);
  for (const sql of [
    'INSERT INTO t SELECT id FROM v',
    'SELECT count(*) = 0 FROM v WHERE id = 1',
    'DELETE FROM parts WHERE id = 1',
  ]) {
    db.commit({ schedules: [{ name: 's', cron: '0 * * * *', sql }] });
    expect(codes(await db.schedule('s', sql, { between: () => true })), sql).toEqual(['sql: rows-unreachable']);
  }
  expect(await outcome(db, 'INSERT INTO t SELECT 1')).toBe('sql: 1 row(s) written');

  db.commit({ migrations: { ...files('CREATE TABLE copy AS SELECT id FROM v'), baseline: 0 } });
  expect(reasonOf(await db.converge({ between: () => true }))).toMatchObject({
    code: 'rows-unreachable',
    tables: ['doc.parts'],
  });
  await db.sql('DELETE FROM parts WHERE day = 1', 'INSERT INTO parts VALUES (1, 1)');
  expect([(await db.converge()).result, await rows(db, 'copy')]).toEqual(['done', [1, 2]]);
});

/** For `before`: an application's writes, between the count and the statement, and just after the statement. */
function meanwhile(db: Story, first: string[], then: string[] = []) {
  let state = 0;
  return {
    async before(stmt: string) {
      const isIt = stmt.startsWith('/*') && !isCount(stmt);
      if (state === 0 ? isIt : state === 1) await db.sql(...(state++ === 0 ? [...first, 'REFRESH TABLE src'] : then));
    },
  };
}

story('meanwhile', "an application's writes neither fail a right statement nor hide a wrong one", async (db) => {
  await tables(db);
  await db.sql(table('loose'));
  const [take, put] = ['DELETE FROM src WHERE n = 5', "INSERT INTO src VALUES (2, 5, 'two')"];
  for (const sql of ['INSERT INTO loose SELECT n FROM v', 'UPDATE src SET word = word'])
    expect(await outcome(db, sql, meanwhile(db, [take], [put]))).toMatch(/2 row\(s\) written\n.*nothing confirms/);
  const rollUp = 'INSERT INTO t SELECT id, count(*) FROM src GROUP BY 1 ON CONFLICT (id) DO UPDATE SET n = excluded.n';
  expect(await outcome(db, rollUp, meanwhile(db, [put], [put]))).toBe('failed: it wrote 2 of its 3 rows');
  const stamped = 'CREATE TABLE stamped AS SELECT gen_random_text_uuid() AS id, now() AS ts, word::INT AS n FROM src';
  expect(await outcome(db, stamped, meanwhile(db, [put], [put]))).toMatch(/^failed: it wrote 2 of/);
  const other = "INSERT INTO src VALUES (9, 9, '9')";
  expect(await outcome(db, 'UPDATE src SET n = word::INT WHERE n < 9', meanwhile(db, [other], [other]))).toMatch(
    /^failed/,
  );
});

story('migration', 'a migration stops at skipped rows, and a corrected statement goes on', async (db) => {
  await tables(db);
  db.commit({ migrations: { ...files('INSERT INTO t SELECT id, 1 FROM src', table('u')), baseline: 0 } });
  expect((await db.converge()).message).toMatch(/V1__step.sql:1 failed \(it wrote 2 of its 3 rows\)/);
  db.commit({
    migrations: files('INSERT INTO t SELECT coalesce(id, 0), 1 FROM src ON CONFLICT DO NOTHING', table('u')),
  });
  expect([(await db.converge()).message, await rows(db, 't')]).toEqual(['migrations: at version 2', [0, 1, 2]]);
  expect(await ledger(db)).toEqual(['V0/0/1 done', 'V1/1/1 failed 2', 'V1/1/2 done 1', 'V2/1/1 done 1']);
});

story('long-count', 'a count outlives its run, and one that fails sends no statement', async (db) => {
  const copy = (where: string) =>
    files(table('t'), `INSERT INTO t SELECT n FROM generate_series(1, 2) AS n WHERE ${where}`);
  db.commit({ migrations: copy('1 / (n - 1) > 0') });
  expect([codes(await db.converge()), timesSent(db, 'INTO t ')]).toEqual([['migrations: count-failed'], 0]);
  db.commit({ migrations: copy('pg_sleep(4 * n) IS NULL') });
  expect(codes(await db.converge({ between: () => true }))).toEqual(['migrations: statement-running']);
  expect([(await db.converge()).message, await rows(db, 't')]).toEqual(['migrations: at version 2', [1, 2]]);
  expect(db.sent.filter((stmt) => stmt.startsWith('/*') && stmt.includes('pg_sleep'))).toHaveLength(2);
});

story.live('no right statement fails while an application inserts, updates and deletes', async (blank) => {
  const db = await blank();
  await db.sql(
    'CREATE TABLE busy (id INT PRIMARY KEY, flag INT, ts TIMESTAMPTZ DEFAULT now()) CLUSTERED INTO 2 SHARDS WITH (refresh_interval = 50)',
    table('loose'),
    table('t', 'id INT PRIMARY KEY, n INT'),
  );
  const statements = [
    'INSERT INTO loose SELECT id FROM busy',
    "INSERT INTO loose SELECT id FROM busy WHERE ts > now() - '1 second'::INTERVAL",
    'INSERT INTO t SELECT id, 1 FROM busy ON CONFLICT DO NOTHING',
    'UPDATE busy SET flag = 1 WHERE flag = 0',
    'UPDATE busy SET flag = flag',
  ];
  const wrong = 'INSERT INTO t SELECT nullif(id % 3, 0), 1 FROM busy GROUP BY 1 ON CONFLICT (id) DO UPDATE SET n = 2';
  let [id, churns, stops] = [0, false, false];
  const application = (async () => {
    for (const goesOn = () => !stops; goesOn();) {
      await db.sql(`INSERT INTO busy (id, flag) VALUES (${++id}, 0)`);
      if (!churns) continue;
      await db.sql(`DELETE FROM busy WHERE id = ${id - 20}`, `UPDATE busy SET flag = 2 WHERE id = ${id - 5}`);
      await db.sql(`INSERT INTO t VALUES (${id}, 1) ON CONFLICT DO NOTHING`);
    }
  })();
  const outcomes: string[] = [];
  for (let round = 0; round < 6; round++) {
    churns = round >= 2;
    for (const sql of statements) outcomes.push(`${await outcome(db, sql)} ${sql}`);
    if (!churns) expect.soft(await outcome(db, wrong)).toBe('failed: it wrote 2 of its 3 rows');
  }
  stops = true;
  await application;
  console.log(
    'Unconfirmed',
    outcomes.filter((each) => each.includes('nothing confirms')).length,
    'of',
    outcomes.length,
  );
  expect(outcomes.filter((each) => each.startsWith('failed'))).toEqual([]);
});
