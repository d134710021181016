import { expect } from 'vitest';
import { run } from '../support/process';
import { files } from './support/migrations';
import { loseShard, restoreCommand } from './support/restore';
import { stories, type Story } from './support/story';

const story = stories('restore-command');
const spec = { backups: { volume: { claimName: 'b' } } };
const OLD = { clause: "day = '2027-01-10'", where: "values['day']::BIGINT = '2027-01-10'::TIMESTAMPTZ::BIGINT" };
const DAYS =
  'CREATE TABLE p (day TIMESTAMPTZ, v INT CONSTRAINT small CHECK (v < 1000)) CLUSTERED INTO 1 SHARDS PARTITIONED BY (day)';
const fill = (day: number, from: number, to: number) =>
  `INSERT INTO p (day, v) SELECT '2027-01-${day}', x FROM generate_series(${from}, ${to}) AS s (x)`;

async function start(db: Story, ...statements: string[]) {
  db.commit(spec);
  await db.converge();
  await db.sql(...statements);
  expect((await db.backup()).result).toBe('done');
  return restoreCommand(db, spec);
}

const read = async (db: Story, table: string, what = 'v') => (
  await db.sql(`REFRESH TABLE ${table}`),
  db.column(`SELECT ${what} FROM ${table} ORDER BY 1`)
);
const tables = (db: Story) =>
  db.column("SELECT table_name FROM information_schema.tables WHERE table_schema = 'doc' ORDER BY 1");
const health = (db: Story) => db.column('SELECT DISTINCT health FROM sys.health');
const upTo = (last: number) => Array.from({ length: last }, (_, i) => i + 1);

story('missing-partition', "--missing keeps the table's other rows, its definition and its grants", async (db) => {
  const restore = await start(
    db,
    DAYS,
    fill(10, 1, 3),
    fill(15, 4, 5),
    "CREATE USER app WITH (password = 'p')",
    'GRANT DQL ON TABLE p TO app',
  );
  await db.sql(
    fill(15, 6, 8),
    'ALTER TABLE p DROP CONSTRAINT small',
    'ALTER TABLE p ADD COLUMN note TEXT',
    'ALTER TABLE ONLY p SET (number_of_shards = 2)',
  );
  const definition = await db.column('SHOW CREATE TABLE p');
  await loseShard(db, 'p', OLD);
  // This backup is the newest, and lacks the partition.
  await db.backup();

  await expect(restoreCommand(db, spec, 2)({ missing: true })).rejects.toThrow('may still hold the shards');
  const { data } = await restoreCommand(db, spec, 2)({ missing: true, acceptDataLoss: true });
  expect(data.replaced).toMatchObject([{ rows: 3, snapshot: expect.stringMatching(/^auto-/) }]);
  expect([await read(db, 'p'), await tables(db), await health(db)]).toEqual([upTo(8), ['p'], ['GREEN']]);
  expect([await db.column('SHOW CREATE TABLE p'), await db.as('app:p', 'SELECT * FROM p')]).toEqual([definition, 'ok']);
  expect((await restore({ missing: true })).text).toBe('No shard is lost.');
});

story('missing-survivors', 'the shards that are left keep their newer rows, and no row is doubled', async (db) => {
  const restore = await start(db, DAYS.replace('INTO 1', 'BY (v) INTO 2'), fill(10, 1, 20));
  await db.sql(fill(10, 21, 40));
  await loseShard(db, 'p', OLD);
  const left = await db.column('SELECT v FROM p WHERE v > 20 ORDER BY 1');
  expect(left.length).toBeGreaterThan(0);
  await restore({ table: 'p', partition: ['day=2027-01-10'] });
  expect([await read(db, 'p'), await tables(db), await health(db)]).toEqual([[...upTo(20), ...left], ['p'], ['GREEN']]);
  await db.sql(fill(10, 99, 99));
  expect(await read(db, 'p')).toContain(99);
});

story('missing-tables', 'a lost table is replaced, and kept aside only if it has newer rows', async (db) => {
  const create = (name: string) => [
    `CREATE TABLE ${name} (v INT PRIMARY KEY) CLUSTERED INTO 2 SHARDS`,
    `INSERT INTO ${name} SELECT * FROM generate_series(1, 10)`,
  ];
  const restore = await start(
    db,
    ...create('quiet'),
    ...create('busy'),
    "CREATE USER app WITH (password = 'p')",
    'GRANT DQL ON TABLE quiet TO app',
  );
  await db.sql('ALTER TABLE quiet ADD COLUMN note TEXT', 'INSERT INTO busy SELECT * FROM generate_series(11, 20)');
  await loseShard(db, 'quiet');
  await loseShard(db, 'busy');
  const { data } = await restore({ missing: true });
  const { damaged } = data.replaced[0];
  expect(await tables(db)).toEqual(['busy', damaged.replace('doc.', ''), 'quiet']);
  expect([await read(db, 'busy'), await read(db, 'quiet'), await db.as('app:p', 'SELECT note FROM quiet')]).toEqual([
    upTo(10),
    upTo(10),
    'ok',
  ]);
  const reachable = [];
  for (let v = 11; v <= 20; v++)
    reachable.push(...(await db.column(`SELECT v FROM ${damaged} WHERE v = ${v}`).catch(() => [])));
  expect(reachable.length).toBeGreaterThan(0);
  expect((await restore({ missing: true })).text).toContain(`${damaged} lacks a shard and is left alone`);
});

story('missing-reloaded', 'a lost table that was loaded anew with the same keys is kept aside', async (db) => {
  const load = (text: string) => [
    'CREATE TABLE prices (v INT PRIMARY KEY, note TEXT) CLUSTERED INTO 2 SHARDS',
    `INSERT INTO prices SELECT n, ${text} FROM generate_series(1, 10) AS s (n)`,
  ];
  const restore = await start(db, ...load("'old'"));
  await db.sql('DROP TABLE prices', ...load('md5(n::TEXT)'));
  await loseShard(db, 'prices');
  const { damaged } = (await restore({ missing: true })).data.replaced[0];
  expect(await tables(db)).toEqual([damaged.replace('doc.', ''), 'prices']);
});

story('missing-bad-store', 'nothing is deleted when the snapshot does not give the partition back', async (db) => {
  const restore = await start(db, DAYS, fill(10, 1, 3));
  await loseShard(db, 'p', OLD);
  await db.inStores((folder) => run('find', [folder, '-name', '__*', '-delete']));
  await expect(restore({ missing: true })).rejects.toThrow('doc.p did not come back whole');
  expect([await tables(db), await health(db)]).toEqual([['p'], ['RED']]);
});

story('partition', '--partition takes the newest backup that has it, and overwrites no rows', async (db) => {
  const restore = await start(db, DAYS, fill(10, 1, 3), fill(15, 4, 5));
  await db.sql("DELETE FROM p WHERE day = '2027-01-10'");
  await db.backup();
  const day = (value: string) => ({ table: 'p', partition: [`day=${value}`] });
  await expect(restore(day('2027-01-15'))).rejects.toThrow('is healthy and has rows');
  await expect(restore(day('2027-01-11'))).rejects.toThrow('No backup holds doc.p (day=');
  await expect(restore({ table: 'p', partition: ['v=1'] })).rejects.toThrow('is partitioned by day');
  await restore(day('2027-01-10'));
  await restore({ ...day('2027-01-15'), as: 'beside' });
  expect([await read(db, 'p'), await read(db, 'beside')]).toEqual([upTo(5), [4, 5]]);

  await db.sql('DROP TABLE p');
  await restore(day('2027-01-10'));
  expect([await read(db, 'p'), await tables(db)]).toEqual([upTo(3), ['beside', 'p']]);
});

story('copy-back', 'the printed statements double no row, even when they run twice', async (db) => {
  const restore = await start(
    db,
    'CREATE TABLE plain (v INT, o OBJECT, a ARRAY(TEXT)) CLUSTERED INTO 1 SHARDS',
    "INSERT INTO plain VALUES (1, {x = 1, y = 'a'}, ['a']), (2, NULL, NULL), (3, NULL, [])",
    'CREATE TABLE keyed (id INT PRIMARY KEY, v INT, twice AS v * 2) CLUSTERED INTO 1 SHARDS',
    'INSERT INTO keyed (id, v) VALUES (1, 1), (2, 2)',
    'REFRESH TABLE plain, keyed',
  );
  await db.sql(
    'DELETE FROM plain WHERE v = 1',
    'UPDATE plain SET v = 30 WHERE v = 3',
    'UPDATE keyed SET v = 0',
    'DELETE FROM keyed WHERE id = 2',
  );
  const twice = (script: string) => db.sql(...`${script}; ${script}`.split('; '));
  const [plain, keyed] = [await restore({ table: 'plain' }), await restore({ table: 'keyed' })];
  await twice(plain.data.next);
  await twice(keyed.data.next);
  expect([await read(db, 'plain'), await read(db, 'keyed')]).toEqual([
    [1, 2, 30],
    [0, 2],
  ]);
  await twice(keyed.data.overwrite);
  expect(await read(db, 'keyed', 'twice')).toEqual([2, 4]);
  expect(plain.text + keyed.text).not.toMatch(/drop/i);
});

story('function', 'a table comes back with the function that it calls, and changes no other', async (db) => {
  const define = (name: string, value: string) =>
    `CREATE FUNCTION ${name}(INT, ARRAY(TEXT)) RETURNS INT LANGUAGE JAVASCRIPT AS 'function ${name}(a) { return ${value}; }'`;
  const restore = await start(
    db,
    ...['needed', 'checking', 'changed', 'unused'].map((name) => define(name, 'a + 1')),
    "CREATE TABLE t (v INT, w AS needed(v, ['x'])) CLUSTERED INTO 1 SHARDS",
    "CREATE TABLE c (v INT CHECK (checking(v, ['x']) > 0)) CLUSTERED INTO 1 SHARDS",
    'INSERT INTO t (v) VALUES (1)',
    'ALTER TABLE t SET ("blocks.write" = true)',
  );
  await db.sql('ALTER TABLE t SET ("blocks.write" = false)', 'DROP TABLE t', 'DROP TABLE c');
  await db.sql(...['needed', 'checking', 'changed', 'unused'].map((name) => `DROP FUNCTION ${name}(INT, ARRAY(TEXT))`));
  await db.sql(define('changed', '7'), define('newer', '8'));
  await restore({ table: 't' });
  await restore({ table: 'c' });
  await db.sql(
    'ALTER TABLE t SET ("blocks.write" = false)',
    'INSERT INTO t (v) VALUES (2)',
    'INSERT INTO c VALUES (1)',
  );
  expect([await read(db, 't', 'w'), await read(db, 'c')]).toEqual([[2, 3], [1]]);
  expect(await db.column("SELECT [changed(1, ['x']), newer(1, ['x'])]")).toEqual([[7, 8]]);
  expect(
    await db.column("SELECT routine_name FROM information_schema.routines WHERE routine_type = 'FUNCTION' ORDER BY 1"),
  ).toEqual(['changed', 'checking', 'needed', 'newer']);
  await db.sql('DROP TABLE t', 'DROP TABLE c');
  await db.sql(...['changed', 'checking', 'needed', 'newer'].map((name) => `DROP FUNCTION ${name}(INT, ARRAY(TEXT))`));
});

story('safety', 'it finds the snapshot from before a migration, or names it', async (db) => {
  const migrated = (...texts: string[]) => ({ ...spec, migrations: files(...texts) });
  const first = 'CREATE TABLE t (v INT) CLUSTERED INTO 1 SHARDS; CREATE TABLE u (v INT) CLUSTERED INTO 1 SHARDS';
  db.commit(migrated(first));
  await db.converge();
  await db.backup();
  await db.sql('INSERT INTO t VALUES (1), (2)', 'INSERT INTO u VALUES (1), (2)', 'REFRESH TABLE t, u');
  db.commit(migrated(first, 'DROP TABLE t', 'DELETE FROM u WHERE v = 1'));
  expect((await db.converge()).result).toBe('done');
  await db.backup();
  const restore = restoreCommand(db, spec);
  expect((await restore({ table: 't' })).data).toMatchObject({ rows: 2, snapshot: expect.stringMatching(/^safety-/) });
  const [, snapshot] = /--snapshot (safety-\S+)/.exec((await restore({ table: 'u' })).text)!;
  expect((await restore({ table: 'u', snapshot, as: 'before' })).data.rows).toBe(2);
});
