import { expect } from 'vitest';
import { files, rows } from './support/migrations';
import { codes, stories, type Story } from './support/story';

const story = stories('restore-live');
const backups = { volume: { claimName: 'b' } };
const restoring = (restoreSnapshot: object, more: object = {}) => ({ cluster: { restoreSnapshot }, backups, ...more });
const TABLE = 'CREATE TABLE t (id INT) CLUSTERED INTO 1 SHARDS';
const DAYS =
  'CREATE TABLE p (day TIMESTAMPTZ, id INT CONSTRAINT small CHECK (id < 100)) CLUSTERED INTO 1 SHARDS PARTITIONED BY (day)';
const ROWS = "INSERT INTO p VALUES ('2027-01-10', 1), ('2027-01-10', 2), ('2027-01-15', 3)";
const DROP_DAY = "DELETE FROM p WHERE day = '2027-01-10'";
const day = (value: string, snapshot = 'latest') =>
  restoring({ snapshot, partitions: [{ table_ident: 'doc.p', columns: [{ name: 'day', value }] }] });
const define = (name: string, value: string) =>
  `CREATE FUNCTION ${name}(INT) RETURNS INT LANGUAGE JAVASCRIPT AS 'function ${name}(a) { return ${value}; }'`;
const tables = (db: Story) =>
  db.column("SELECT table_name FROM information_schema.tables WHERE table_schema = 'doc' ORDER BY 1");

async function backedUp(db: Story, ...statements: string[]) {
  db.commit({ backups });
  await db.converge();
  // With a user, the cluster is a live one even after its last table has been dropped.
  await db.sql('CREATE USER somebody', ...statements);
  expect((await db.backup()).result).toBe('done');
}

async function outcome(db: Story, spec: object, options?: Parameters<Story['converge']>[0]) {
  db.commit(spec);
  return codes(await db.converge(options))
    .filter((code) => code.startsWith('restore: '))
    .map((code) => code.slice(9));
}

story('partition', 'latest is the newest backup with the partition, and the table stays as it is', async (db) => {
  await backedUp(db, DAYS, ROWS);
  await db.sql(
    DROP_DAY,
    'ALTER TABLE p DROP CONSTRAINT small',
    'ALTER TABLE p ADD COLUMN n INT CHECK (n > 0)',
    "ALTER TABLE ONLY p SET (number_of_replicas = '0-2', number_of_shards = 2)",
  );
  await db.backup();
  const definition = await db.column('SHOW CREATE TABLE p');
  expect(await outcome(db, day('2027-01-11'))).toEqual(['snapshot-not-found']);
  expect(await outcome(db, day('2027-01-15'))).toEqual(['restore-has-rows']);
  expect(await outcome(db, day('2027-01-10'))).toEqual(['restored']);
  expect([await rows(db, 'p'), await db.column('SHOW CREATE TABLE p'), await tables(db)]).toEqual([
    [1, 2, 3],
    definition,
    ['p'],
  ]);
});

story('partition-unfit', 'rows that the live table would refuse fail the restore before it is touched', async (db) => {
  await backedUp(db, DAYS, ROWS);
  await db.sql('DROP TABLE p', DAYS.replace('id < 100', 'id > 1'));
  expect(await outcome(db, day('2027-01-10'))).toEqual(['restore-rows-refused']);
  expect([await rows(db, 'p'), await tables(db)]).toEqual([[], ['p']]);
  await db.sql('DROP TABLE p');
  expect(await outcome(db, day('2027-01-15'))).toEqual(['restored']);
  expect(await rows(db, 'p')).toEqual([3]);
});

story('partition-killed', 'a run that dies after copying the rows does not copy them again', async (db) => {
  await backedUp(db, DAYS, ROWS);
  await db.sql(DROP_DAY);
  await outcome(db, day('2027-01-10'), { before: () => db.sent.at(-1)!.includes('INSERT INTO "doc"."p"') });
  db.sent.push('');
  expect(await outcome(db, day('2027-01-10'))).toEqual(['restored']);
  expect([await rows(db, 'p'), await tables(db)]).toEqual([[1, 2, 3], ['p']]);
});

story('other-table', 'a table that an application creates meanwhile is not taken for the restored one', async (db) => {
  await backedUp(db, TABLE, 'INSERT INTO t VALUES (1)');
  await db.sql('DROP TABLE t');
  const request = restoring({ snapshot: 'latest', tables: ['doc.t'] });
  await outcome(db, request, { between: () => true });
  await db.sql(TABLE, 'INSERT INTO t VALUES (9)');
  expect(await outcome(db, request)).toEqual(['restore-tables-exist']);
  expect([await rows(db, 't'), await tables(db)]).toEqual([[9], ['t']]);
});

story('closed', 'a request that failed holds nothing back, and runs again only when it is made again', async (db) => {
  await backedUp(db, TABLE, 'INSERT INTO t VALUES (1)');
  const migrations = { ...files('SELECT true', 'CREATE TABLE m (id INT) CLUSTERED INTO 1 SHARDS'), baseline: 1 };
  const request = restoring({ snapshot: 'latest', tables: ['doc.t'] }, { migrations });
  expect(await outcome(db, request)).toEqual(['restore-tables-exist']);
  await db.sql('ALTER TABLE t RENAME TO aside');
  expect(await outcome(db, request)).toEqual(['restore-closed']);
  expect([db.record('converge').result, await tables(db)]).toEqual(['failed', ['aside', 'm']]);
  expect(db.record('converge').message).toContain('doc.t already exist');

  await outcome(db, { backups, migrations });
  expect([await outcome(db, request), await rows(db, 't')]).toEqual([['restored'], [1]]);
});

story('clone', "a clone gets working views, the ledger and analyzers, and none of production's users", async (db) => {
  const migrations = files(`${TABLE}; INSERT INTO t VALUES (1); CREATE VIEW v AS SELECT id FROM t`);
  db.commit({ backups, migrations });
  await db.converge();
  await db.sql(
    "CREATE USER admin WITH (password = 'p')",
    'GRANT ALL TO admin',
    'CREATE ANALYZER words (TOKENIZER whitespace)',
    "CREATE TABLE texts (body TEXT INDEX USING FULLTEXT WITH (analyzer = 'words')) CLUSTERED INTO 1 SHARDS",
    'SET GLOBAL PERSISTENT stats.jobs_log_size = 77',
  );
  await db.as('admin:p', 'CREATE VIEW theirs AS SELECT id FROM t');
  await db.backup();
  await db.lose();

  const users = [
    { name: 'app', password: { secretKeyRef: { name: 'a', key: 'k' } }, grants: [{ privileges: ['DQL'] }] },
  ];
  db.kube.putSecret('a', 'k', 'p');
  const restoreSnapshot = { snapshot: 'latest', backupProvider: 'volume', claimName: 'b', basePath: 'data/db' };
  const elsewhere = { volume: { claimName: 'b', basePath: 'clone' } };
  expect(await outcome(db, { cluster: { restoreSnapshot }, backups: elsewhere, migrations, users })).toEqual([
    'restored',
  ]);
  expect([db.record('converge').result, await rows(db, 't')]).toEqual(['done', [1]]);
  expect([await db.as('app:p', 'SELECT * FROM v, theirs'), await db.as('admin:p')]).toEqual(['ok', 'no login']);
  expect(await db.column("SELECT settings['stats']['jobs_log_size'] FROM sys.cluster")).not.toEqual([77]);
  await db.sql("CREATE TABLE more (body TEXT INDEX USING FULLTEXT WITH (analyzer = 'words')) CLUSTERED INTO 1 SHARDS");
  await db.sql('DROP ANALYZER words');
});

story(
  'no-type',
  'without a type, a live cluster keeps its users, settings, functions and foreign tables',
  async (db) => {
    await backedUp(
      db,
      define('needed', 'a + 1'),
      define('changed', '1'),
      'CREATE TABLE t (id INT, next AS needed(id)) CLUSTERED INTO 1 SHARDS',
      'CREATE VIEW v AS SELECT next FROM t',
      "CREATE SERVER s FOREIGN DATA WRAPPER jdbc OPTIONS (url 'jdbc:postgresql://127.0.0.1:1/')",
      'CREATE FOREIGN TABLE remote.t (id INT) SERVER s',
      'CREATE USER gone',
    );
    await db.sql(
      'DROP VIEW v',
      'DROP TABLE t',
      'DROP FUNCTION needed(INT)',
      'DROP USER gone',
      'CREATE USER newer',
      'DROP FUNCTION changed(INT)',
      define('changed', '2'),
    );
    await db.sql(
      "SET GLOBAL PERSISTENT stats.jobs_log_size = 5000, indices.recovery.max_bytes_per_sec = '7mb', logger.action = 'DEBUG'",
    );
    const settings = await db.column('SELECT settings FROM sys.cluster');
    expect(await outcome(db, restoring({ snapshot: 'latest' }))).toEqual(['restored']);
    await db.sql('INSERT INTO t (id) VALUES (1)', 'REFRESH TABLE t');
    expect(await db.column('SELECT [next, changed(0)] FROM v')).toEqual([[2, 2]]);
    expect(await db.column("SELECT name FROM sys.users WHERE name IN ('gone', 'newer')")).toEqual(['newer']);
    expect(await db.column('SELECT settings FROM sys.cluster')).toEqual(settings);

    await db.sql('DROP TABLE t', 'DROP FUNCTION needed(INT)');
    expect(await outcome(db, restoring({ snapshot: 'latest', tables: ['doc.t'] }))).toEqual(['restored']);
    await db.sql('INSERT INTO t (id) VALUES (1)', 'DROP TABLE t', 'DROP FOREIGN TABLE remote.t', 'DROP SERVER s');
    await db.sql('RESET GLOBAL stats.jobs_log_size, indices.recovery.max_bytes_per_sec, logger.action');
  },
);

story(
  'archive',
  'an archive comes back writable, wipes no settings, and not under the rule that dropped it',
  async (db) => {
    const lifecycle = [{ table: 'doc.p', column: 'day', steps: [{ after: '365d', drop: true, archive: true }] }];
    db.commit({ backups, lifecycle });
    await db.converge();
    await db.sql(
      "CREATE TABLE p (ts TIMESTAMPTZ, id INT, day AS date_trunc('day', ts)) CLUSTERED INTO 1 SHARDS PARTITIONED BY (day)",
      "INSERT INTO p (ts, id) VALUES ('2025-01-10', 1), ('2027-01-10', 2)",
      'REFRESH TABLE p',
    );
    await db.lifecycle();
    const snapshot = (await db.snapshots()).find((name) => name.startsWith('archive-'))!;
    await db.sql('DROP TABLE p', TABLE, 'SET GLOBAL PERSISTENT stats.jobs_log_size = 5000');
    expect(await outcome(db, restoring({ snapshot }, { lifecycle }))).toEqual(['restore-archive-ruled']);
    expect(await outcome(db, restoring({ snapshot, type: 'metadata' }))).toEqual(['restore-tables-only']);
    expect(await outcome(db, restoring({ snapshot, type: 'all' }))).toEqual(['restored', 'restore-tables-only']);
    await db.sql("INSERT INTO p (ts, id) VALUES ('2025-01-10', 3)");
    expect([
      await rows(db, 'p'),
      await db.column("SELECT settings['stats']['jobs_log_size'] FROM sys.cluster"),
    ]).toEqual([[1, 3], [5000]]);
    await db.sql('RESET GLOBAL stats.jobs_log_size');
  },
);

story.live('a run may die before any statement that changes something, and the next one finishes', async (blank) => {
  const db = await blank();
  await backedUp(db, DAYS, ROWS);
  await db.sql('ALTER TABLE p DROP CONSTRAINT small');
  const [snapshot] = await db.snapshots();
  const changes = [
    /^RESTORE.*PARTITION/,
    /^CREATE TABLE/,
    /^ALTER CLUSTER SWAP/,
    /INSERT INTO "doc"."p"/,
    /^DROP TABLE IF EXISTS "doc"/,
  ];
  await db.sql(DROP_DAY);
  for (const change of changes) {
    let died = false;
    await outcome(db, day('2027-01-10', snapshot), { before: (stmt) => (died = change.test(stmt)) });
    expect(died).toBe(true);
  }
  expect(await outcome(db, day('2027-01-10', snapshot))).toEqual(['restored']);
  expect([await rows(db, 'p'), await tables(db)]).toEqual([[1, 2, 3], ['p']]);
});
