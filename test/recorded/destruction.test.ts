import { expect } from 'vitest';
import { files, killAfter, ledger, reasonOf, rows, table, timesSent } from './support/migrations';
import { HAS_0_2_0, release020, TODAY } from './support/release';
import { codes, stories, type Story } from './support/story';

const story = stories('destruction');
const backups = { volume: { claimName: 'b' } };
const FIRST = `${table('t')} INSERT INTO t VALUES (1), (2)`;

story('name-of-table', 'a view or a rename that would take the name of a table is not sent', async (db) => {
  db.commit({ migrations: files(FIRST, table('u')) });
  await db.converge();
  await db.sql(
    "CREATE SERVER IF NOT EXISTS far FOREIGN DATA WRAPPER jdbc OPTIONS (url 'jdbc:postgresql://127.0.0.1:1/')",
    'CREATE FOREIGN TABLE f (id INT) SERVER far',
    table('parts', 'id INT, day INT').replace(';', ' PARTITIONED BY (day)'),
    'ALTER TABLE u CLOSE',
  );
  const views = ['t', 'DOC."t"', 'f', 'parts', 'u'].map((name) => `CREATE OR REPLACE VIEW ${name} AS SELECT 7 AS id`);
  for (const sql of [...views, 'ALTER TABLE t RENAME TO f']) {
    db.commit({ migrations: files(FIRST, table('u'), sql) });
    expect([codes(await db.converge()), timesSent(db, sql)]).toEqual([['migrations: name-of-table'], 0]);
  }
  db.commit({ schedules: [{ name: 's', cron: '0 * * * *', sql: views[0] }] });
  expect(codes(await db.schedule('s', 'job'))).toEqual(['sql: name-of-table']);

  // CrateDB refuses the rest by itself.
  for (const sql of [
    'CREATE VIEW t AS SELECT 1',
    'CREATE TABLE f AS SELECT 1',
    table('f'),
    'DROP VIEW t',
    'DROP TABLE f',
    'ALTER CLUSTER SWAP TABLE t TO f',
  ]) {
    db.commit({ migrations: files(FIRST, table('u'), sql) });
    expect([sql, reasonOf(await db.converge()).code]).toEqual([sql, 'statement-failed']);
  }
  await db.sql('DROP FOREIGN TABLE f', 'DROP SERVER far', 'ALTER TABLE u OPEN');

  const view = 'CREATE OR REPLACE VIEW t AS SELECT id FROM kept';
  db.commit({ migrations: files(FIRST, table('u'), `ALTER TABLE t RENAME TO kept; ${view}; ${view}`) });
  expect([(await db.converge()).result, await db.column('SELECT id FROM t ORDER BY 1')]).toEqual(['done', [1, 2]]);
});

const savedBy = (db: Story): any[] =>
  db.record('converge').steps!.flatMap(({ reasons }) => reasons.filter(({ code }) => code === 'statement-saved'));

/** The rows that a snapshot holds of a table. */
async function restored(db: Story, snapshot: string, name: string) {
  const [repository] = await db.column(`SELECT repository FROM sys.snapshots WHERE name = '${snapshot}'`);
  await db.sql(
    `RESTORE SNAPSHOT "${repository}"."${snapshot}" TABLE ${name} WITH (wait_for_completion = true, schema_rename_replacement = 'back', table_rename_replacement = 'copy')`,
  );
  const found = await rows(db, 'back.copy');
  await db.sql('DROP TABLE back.copy');
  return found;
}

story('saved', 'each destructive statement has a snapshot from just before it, which the record names', async (db) => {
  const harms = `UPDATE t SET id = id * 10; DELETE FROM t WHERE id = 10; ${table('u')} INSERT INTO u VALUES (7);
    ALTER CLUSTER SWAP TABLE u TO t WITH (drop_source = true); DROP TABLE IF EXISTS t; DROP TABLE IF EXISTS t;
    ${table('empty')} DROP TABLE empty; CREATE BLOB TABLE b CLUSTERED INTO 1 SHARDS; DROP BLOB TABLE b`;
  db.commit({ migrations: files(FIRST, harms), backups });
  expect((await db.converge()).result).toBe('done');
  const { message } = await db.converge();
  const found = [];
  for (const { snapshot, tables } of savedBy(db))
    for (const name of tables) {
      expect(message).toContain(`restore --table ${name} --snapshot ${snapshot}`);
      found.push([name, ...(await restored(db, snapshot, name))].join(' '));
    }
  expect(found).toEqual(['doc.t 1 2', 'doc.t 10 20', 'doc.t 20', 'doc.u 7', 'doc.t 7']);

  await db.sql("UPDATE cdk8s.ledger SET ended = now() - '15 days'::INTERVAL", table('t'), 'INSERT INTO t VALUES (1)');
  db.commit({
    migrations: files(FIRST, harms),
    backups,
    schedules: [{ name: 's', cron: '0 * * * *', sql: 'DELETE FROM t' }],
  });
  expect([codes(await db.converge()), (await db.schedule('s', 'job')).result]).toEqual([
    ['migrations: migrated'],
    'done',
  ]);
  expect(await db.column("SELECT count(*) FROM sys.snapshots WHERE name LIKE 'safety-%'")).toEqual([4]);
});

story('cascade', 'a schema is saved whole, and a failure after it still names the snapshot', async (db) => {
  const two = ['old.a', 'old."B"'].map((name) => `${table(name)} INSERT INTO ${name} VALUES (1);`).join(' ');
  db.commit({ migrations: files(FIRST, two, 'DROP SCHEMA IF EXISTS gone, old CASCADE; SELECT false'), backups });
  const record = await db.converge();
  expect(codes(record)).toEqual(['migrations: assertion-failed', 'migrations: statement-saved']);
  expect(record.message).toContain(`restore --table 'old."B"' --snapshot safety-`);
  const [{ snapshot, tables }] = savedBy(db);
  expect(tables).toEqual(['old."B"', 'old.a']);
  for (const name of tables) expect(await restored(db, snapshot, name)).toEqual([1]);
});

story('unsaved', 'a destructive statement does not run until its snapshot can be taken', async (db) => {
  db.commit({ migrations: files(FIRST), backups });
  await db.converge();
  await db.sql('ALTER TABLE t CLOSE');
  db.commit({ migrations: files(FIRST, 'DROP TABLE t'), backups });
  expect([(await db.converge()).result, timesSent(db, 'DROP TABLE t')]).toEqual(['failed', 0]);
  await db.sql('ALTER TABLE t OPEN');
  await db.until("SELECT count(*) = 0 FROM sys.health WHERE health = 'RED'");
  expect((await db.converge()).result).toBe('done');
  expect(await restored(db, savedBy(db)[0].snapshot, 'doc.t')).toEqual([1, 2]);
});

story('closing', 'a closed partition keeps a file from deleting rows, but not from closing the next', async (db) => {
  const close = (day: number) => `ALTER TABLE parts PARTITION (day = ${day}) CLOSE;`;
  const texts = [
    `${table('parts', 'id INT, day INT').replace(';', ' PARTITIONED BY (day);')} INSERT INTO parts VALUES (1, 1), (2, 2)`,
    `${close(1)} ${close(2)} ALTER TABLE parts SET (number_of_replicas = 0)`,
  ];
  db.commit({ migrations: files(...texts), backups });
  expect((await db.converge()).result).toBe('done');
  expect(await restored(db, savedBy(db)[1].snapshot, 'doc.parts PARTITION (day = 2)')).toEqual([2]);
  db.commit({ migrations: files(...texts, 'DROP TABLE parts'), backups });
  expect(codes(await db.converge())).toContain('migrations: tables-unreadable');
});

if (HAS_0_2_0)
  story('earlier-ledger', 'a ledger that release 0.2.0 wrote carries on, and no statement runs again', async (db) => {
    const texts = [FIRST, 'INSERT INTO t SELECT id + 2 FROM t; UPDATE t SET id = id * 10'];
    db.release = release020();
    db.commit({ migrations: files(...texts) });
    await db.converge({ before: killAfter('UPDATE t ') });
    expect((await ledger(db)).at(-1)).toBe('V2/2/1 started');

    db.release = TODAY;
    db.sent.length = 0;
    db.commit({ migrations: files(...texts), backups });
    expect((await db.converge()).message).toBe('migrations: at version 2');
    db.commit({ migrations: files(...texts, 'DELETE FROM t WHERE id = 10'), backups });
    expect(codes(await db.converge())).toEqual(['migrations: migrated', 'migrations: statement-saved']);
    expect([await rows(db, 't'), timesSent(db, '/* cdk8s:turn')]).toEqual([[20, 30, 40], 1]);
    expect((await ledger(db)).slice(-2)).toEqual(['V2/2/1 done 4', 'V3/1/1 done 1']);
  });
