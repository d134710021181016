import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect } from 'vitest';
import { RECORDS } from '../../sidecar/shared/contract';
import { DRILL_KEYS } from '../../sidecar/shared/drill';
import { drill, stopDrillNode } from './support/drill';
import { filesIn, fingerprint, OWN_REPOSITORY } from './support/store';
import { codes, stories, type Story } from './support/story';

const story = stories('drill');
afterAll(stopDrillNode);

const spec = (fields: object, keep = 3) => ({ backups: { volume: { claimName: 'b', keep }, drill: fields } });
const ONE_SHARD = 'CLUSTERED INTO 1 SHARDS';
const state = (db: Story) => db.kube.objects.get('ConfigMap/crate-state-db').data;

/** A cluster with a drill, these statements' tables, and a backup, whose name this returns. */
async function backedUp(db: Story, file: object, ...statements: string[]) {
  db.commit(file);
  await db.converge();
  await db.sql(...statements);
  expect((await db.backup()).result).toBe('done');
  return db.record('goodBackup').message;
}

const TABLE = [
  `CREATE TABLE t (id INT, body TEXT) ${ONE_SHARD}`,
  'INSERT INTO t SELECT g, md5(g::TEXT) FROM generate_series(1, 2000) AS g',
];

story('good', 'the newest backup comes back with its views and functions, and calls nobody', async (db) => {
  const queries = [
    'SELECT count(*) = 2001 FROM t;',
    'WITH newest AS (SELECT n FROM "Sales".top) SELECT twice(n) = 4002 FROM newest -- through a view',
    "SELECT count(*) = 1 FROM words WHERE MATCH(body, 'ü')",
    'SELECT count(*) = 0 FROM no_partitions',
  ];
  await backedUp(
    db,
    { backups: { ...spec({ queries }).backups, skipBlobTables: true } },
    ...TABLE,
    "CREATE FUNCTION twice(INT) RETURNS INT LANGUAGE JAVASCRIPT AS 'function twice(n) { return 2 * n; }'",
    'CREATE ANALYZER lowered (TOKENIZER whitespace, TOKEN_FILTERS (lowercase))',
    `CREATE TABLE words (id INT, body TEXT INDEX USING FULLTEXT WITH (analyzer = 'lowered'), more AS twice(id))
     ${ONE_SHARD} WITH (number_of_replicas = 2)`,
    "INSERT INTO words (id, body) VALUES (1, 'Ü x')",
    'CREATE TABLE no_partitions (day INT) PARTITIONED BY (day)',
    `CREATE TABLE shut (id INT, day INT) ${ONE_SHARD} PARTITIONED BY (day)`,
    'INSERT INTO shut VALUES (1, 1), (2, 2)',
    'ALTER TABLE shut PARTITION (day = 1) CLOSE',
    `CREATE BLOB TABLE pictures ${ONE_SHARD}`,
    'CREATE VIEW "Sales".top AS SELECT max(id) AS n FROM doc.t',
    "CREATE SERVER production FOREIGN DATA WRAPPER jdbc OPTIONS (url 'jdbc:postgresql://production.invalid/')",
    'CREATE FOREIGN TABLE remote (id INT) SERVER production',
  );
  // A drain's exclusion of every node would keep each shard of an ALL restore from starting.
  await db.sql(
    "INSERT INTO t VALUES (2001, 'late')",
    'SET GLOBAL PERSISTENT "cluster.routing.allocation.exclude._name" = \'*\'',
  );
  await db.backup();
  const snapshot = db.record('goodBackup').message;
  const [repository] = await db.column(OWN_REPOSITORY);
  await db.sql(`CREATE SNAPSHOT "${repository}".by_hand TABLE words WITH (wait_for_completion = true)`);

  const before = await fingerprint(db);
  const record = await drill(db, 'good', {
    async after(column) {
      expect(await column('SELECT foreign_server_name FROM information_schema.foreign_servers')).toEqual([]);
      expect(await column('SELECT foreign_table_name FROM information_schema.foreign_tables')).toEqual([]);
      await expect(
        column(
          `DROP SNAPSHOT "${(await column("SELECT repository FROM sys.snapshots WHERE name = 'by_hand'"))[0]}".by_hand`,
        ),
      ).rejects.toThrow(/readonly/);
    },
  });
  expect(record).toMatchObject({
    result: 'done',
    message: `drill: restored 4 tables from ${snapshot}, and 4 queries returned true`,
    restarts: [],
  });
  expect(await fingerprint(db)).toBe(before);
  expect(Number(state(db)[DRILL_KEYS.passedAt])).toBe(Date.parse(record.at) / 1000);
  await db.sql(
    'DROP SERVER production CASCADE',
    'DROP VIEW "Sales".top',
    'DROP TABLE words',
    'DROP FUNCTION twice(INT)',
  );
});

story('queries', 'only true passes, and each query that fails is named', async (db) => {
  const wrong = {
    'SELECT count(*) = 7 FROM t': 'returned false, not true',
    'SELECT max(id) > 0 FROM t WHERE id < 0': 'returned NULL, not true',
    'SELECT true FROM t WHERE id < 0': 'returned no rows, not true',
    'SELECT true FROM t': 'returned several rows, not true',
    'SELECT true AS a, false AS b': 'returned several columns, not true',
    'SELECT 1': 'returned no boolean, not true',
    "SELECT 'true'": 'returned no boolean, not true',
    'SELECT true AS a, false AS a': 'returned several columns, not true',
    'SELECT count(*) > 0 FROM other': 'failed',
    'DELETE FROM t': 'failed',
    'SELECT true; SELECT false': 'failed',
  };
  const queries = [...Object.keys(wrong), 'SELECT count(*) = 2000 FROM t', "SELECT current_user = 'cdk8s_drill'"];
  await backedUp(db, spec({ queries, tables: ['t'] }), ...TABLE, `CREATE TABLE other (id INT) ${ONE_SHARD}`);
  const { result, message } = await drill(db, 'queries');
  expect(result).toBe('failed');
  expect(message.split('\n').map((line) => line.replace(/\. CrateDB says: .*/, ''))).toEqual(
    Object.entries(wrong).map(([query, words], i) => `drill: query ${i + 1} ${words}: ${query}`),
  );
  expect(state(db)).toHaveProperty(DRILL_KEYS.failed);
  expect(state(db)).not.toHaveProperty(DRILL_KEYS.passedAt);
});

story('damaged', 'one changed byte, a lost file and an unreachable rule each fail their table', async (db) => {
  const snapshot = await backedUp(
    db,
    spec({}),
    ...TABLE,
    `CREATE TABLE lost (id INT) ${ONE_SHARD}`,
    'INSERT INTO lost VALUES (1)',
    `CREATE TABLE by_address (id INT) ${ONE_SHARD}`,
    'ALTER TABLE by_address SET ("routing.allocation.require._ip" = \'192.0.2.1\')',
    `CREATE TABLE sound (id INT) ${ONE_SHARD}`,
  );
  await db.inStores((folder) => {
    const data = filesIn(folder).filter((file) => /\/__[^/]+$/.test(file));
    const [largest, ...rest] = data.sort((a, b) => statSync(b).size - statSync(a).size);
    const bytes = readFileSync(largest!);
    bytes[bytes.length >> 1]! ^= 1;
    writeFileSync(largest!, bytes);
    rmSync(rest.find((file) => join(file, '..') !== join(largest!, '..'))!);
  });
  const record = await drill(db, 'damaged');
  expect([record.result, record.restarts]).toEqual(['failed', []]);
  expect(record.message).toContain(`doc.by_address, doc.lost, doc.t cannot be restored from ${snapshot}.`);
  expect(record.message).toMatch(/CrateDB says: node does not match index setting .*192.0.2.1/);
});

story('stalled', "a shard's damaged list of files fails the drill, though CrateDB would wait for ever", async (db) => {
  const snapshot = await backedUp(db, spec({}), ...TABLE);
  await db.inStores((folder) =>
    writeFileSync(
      filesIn(folder).find((file) => /\/0\/snap-/.test(file))!,
      'damaged',
    ),
  );
  const record = await drill(db, 'stalled');
  expect(record.steps![0]!.reasons).toEqual([{ code: 'drill-stalled', snapshot, tables: ['doc.t'] }]);
});

story('unreadable', 'an older backup never stands in for a newest one that cannot be read', async (db) => {
  await backedUp(db, spec({}), ...TABLE);
  let older: string[] = [];
  await db.inStores((folder) => (older = filesIn(folder)));
  await db.backup();
  await db.inStores((folder) => {
    const own = filesIn(folder).find((file) => /cluster-\w+\/meta-[^/]+$/.test(file) && !older.includes(file))!;
    writeFileSync(own, 'damaged');
  });
  const record = await drill(db, 'unreadable');
  expect(record.steps![0]!.reasons).toEqual([{ code: 'drill-unreadable', snapshot: db.record('goodBackup').message }]);
});

story('missing-table', 'a listed table that the backup lacks fails the drill', async (db) => {
  const snapshot = await backedUp(db, spec({ tables: ['t', 'iot.typo'] }), ...TABLE);
  expect((await drill(db, 'missing-table')).message).toBe(`drill: ${snapshot} does not bring back iot.typo`);
});

story('retention', 'a backup during a drill spares its snapshot, and the next one deletes it', async (db) => {
  const snapshot = await backedUp(db, spec({ queries: ['SELECT count(*) = 2000 FROM t'] }, 1), ...TABLE);
  const names = () => db.snapshots();
  const record = await drill(db, 'retention', { before: (stmt) => / TABLES /.test(stmt) && db.backup() });
  expect([record.result, record.snapshot]).toEqual(['done', snapshot]);
  expect(await names()).toEqual([snapshot, db.record('goodBackup').message]);
  await db.backup();
  expect(await names()).toEqual([db.record('goodBackup').message]);
});

story('deleted', 'a snapshot that is dropped by hand during a drill is not called damaged', async (db) => {
  await backedUp(db, spec({}), ...TABLE);
  await db.backup();
  const [repository] = await db.column(OWN_REPOSITORY);
  const drop = `DROP SNAPSHOT "${repository}"."${db.record('goodBackup').message}"`;
  const record = await drill(db, 'deleted', { before: (stmt) => stmt.startsWith('RESET GLOBAL') && db.sql(drop) });
  expect(codes(record)).toEqual(['drill: drill-snapshot-gone']);
});

story('pinned', 'tables and partitions come back whatever nodes their rules ask for', async (db) => {
  const rule = (name: string, value: string | number) =>
    `"routing.allocation.${name}" = ${typeof value === 'string' ? `'${value}'` : value}`;
  const queries = [
    'SELECT sum(id) = 15 FROM m',
    'SELECT count(*) = 1 FROM named',
    'SELECT count(*) = 1 FROM kept_off',
    'SELECT count(*) = 50 FROM spread',
  ];
  await backedUp(
    db,
    spec({ queries }),
    `CREATE TABLE m (id INT, ts TIMESTAMPTZ, site TEXT, day AS date_trunc('day', ts)) ${ONE_SHARD} PARTITIONED BY (site, day)`,
    `INSERT INTO m (id, ts, site) VALUES (1, '2027-01-01', 'it''s'), (2, '2027-01-02', NULL), (4, '2027-01-03', 'a'), (8, '2027-01-04', 'a')`,
    `ALTER TABLE m PARTITION (site = 'it''s', day = '2027-01-01') SET (${rule('require.node_name', 'cold')})`,
    `ALTER TABLE m PARTITION (site = 'it''s', day = '2027-01-01') SET ("blocks.write" = true)`,
    `ALTER TABLE m PARTITION (site = NULL, day = '2027-01-02') SET (${rule('require.node_name', 'cold')})`,
    `ALTER TABLE m PARTITION (site = 'a', day = '2027-01-04') SET (${rule('exclude.node_name', 'hot,cold')}, ${rule('require.node_name', '')})`,
    `CREATE TABLE named (id INT) ${ONE_SHARD}`,
    'INSERT INTO named VALUES (1)',
    `ALTER TABLE named SET (${rule('include._name', 'data-hot-*, data-warm-0')})`,
    'ALTER TABLE named SET ("blocks.read_only" = true)',
    `CREATE TABLE kept_off (id INT) ${ONE_SHARD}`,
    'INSERT INTO kept_off VALUES (1)',
    `ALTER TABLE kept_off SET (${rule('exclude.node_name', 'cold')})`,
    'CREATE TABLE spread (id INT) CLUSTERED INTO 3 SHARDS',
    'INSERT INTO spread SELECT * FROM generate_series(1, 50)',
    `ALTER TABLE spread SET (${rule('total_shards_per_node', 1)})`,
    "CREATE SERVER production FOREIGN DATA WRAPPER jdbc OPTIONS (url 'jdbc:postgresql://production.invalid/')",
    'CREATE FOREIGN TABLE remote (id INT) SERVER production',
  );
  await db.sql('DROP SERVER production CASCADE', 'ALTER TABLE named SET ("blocks.read_only" = false)');
  const { message, restarts } = await drill(db, 'pinned');
  expect(message).toMatch(/restored 4 tables from \S+, and 4 queries returned true/);
  expect(restarts).toEqual([{ 'node.attr.node_name': 'cold' }, { 'node.name': 'data-hot-x' }]);
});

story('emptied', 'with no queries, a drill fails when a table comes back empty that was not', async (db) => {
  await backedUp(db, spec({}), ...TABLE, `CREATE TABLE unused (id INT) ${ONE_SHARD}`, 'REFRESH TABLE t');
  expect(db.record('goodBackup')).toMatchObject({ tables: ['doc.t', 'doc.unused'], filled: ['doc.t'] });
  expect(codes(await drill(db, 'emptied-before'))).toEqual(['drill: drill-passed']);
  await db.sql('DELETE FROM t');
  await db.backup();
  const record = await drill(db, 'emptied');
  expect([record.result, record.message]).toEqual([
    'failed',
    expect.stringMatching(/doc\.t came back empty.*last drill/),
  ]);
  expect(codes(await drill(db, 'emptied-again'))).toEqual(['drill: drill-passed']);

  // As if the snapshot had missed the rows that its backup saw.
  const annotations = { [RECORDS.goodBackup]: JSON.stringify({ ...db.record('goodBackup'), filled: ['doc.t'] }) };
  db.kube.put('ConfigMap', 'crate-state-db', { metadata: { annotations } });
  expect(codes(await drill(db, 'emptied-lost'))).toEqual(['drill: drill-rows-lost']);
});
