import { chmodSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { run } from '../support/process';
import { render } from '../support/render';
import { backUp, folderOf, OWN_REPOSITORY } from './support/store';
import { codes, fault, stories, type Story } from './support/story';

const story = stories('backup');
const keeping = (keep: number) => ({ backups: { volume: { claimName: 'b', keep } } });
const TABLE = ['CREATE TABLE t (id INT) CLUSTERED INTO 1 SHARDS', 'INSERT INTO t VALUES (1)'];
const DAY = 86_400_000;
const snapshots = (db: Story) => db.snapshots();
const created = (db: Story) => db.sent.filter((stmt) => stmt.startsWith('CREATE SNAPSHOT "cdk8s_backup')).length;

/** Commits a store that takes about 25 s to write what this adds to the table. */
async function slowStore(db: Story) {
  const objects = render(keeping(1));
  const { data } = objects.find((object) => object.data?.['config.json']);
  const config = JSON.parse(data['config.json']);
  config.backup.store.options.max_snapshot_bytes_per_sec = '20kb';
  db.apply([{ data: { 'config.json': JSON.stringify(config) } }]);
  await db.sql('CREATE TABLE big (body TEXT) CLUSTERED INTO 1 SHARDS');
  await backUp(db);
  await db.sql('INSERT INTO big SELECT md5(g::TEXT) FROM generate_series(1, 4000) AS g');
}

story('retention', "the newest good snapshots stay, and so do the user's own", async (db) => {
  await db.sql(...TABLE);
  db.commit(keeping(2));
  await backUp(db);
  const [repository] = await db.column(OWN_REPOSITORY);
  await db.sql(`CREATE SNAPSHOT ${repository}.mine ALL WITH (wait_for_completion = true)`);
  const newest = [await backUp(db), await backUp(db)];
  expect(await snapshots(db)).toEqual([...newest, 'mine']);
});

story('by-hand', 'backups by hand and empty ones push nothing out, and those by hand go after 14 days', async (db) => {
  await db.sql(...TABLE);
  db.commit(keeping(1));
  const holding = await backUp(db);
  const manual = await backUp(db, { byHand: true });
  await db.sql('DROP TABLE t');
  await db.converge();
  await backUp(db);
  const empty = await backUp(db);
  expect(await snapshots(db)).toEqual([holding, empty, manual]);

  await db.sql(...TABLE);
  db.now += 14 * DAY;
  expect([await backUp(db)]).toEqual(await snapshots(db));
});

story(
  'by-age',
  'a frequent schedule keeps the last copy of a dropped table for as long as it keeps days',
  async (db) => {
    await db.sql(...TABLE, 'CREATE TABLE other (id INT) CLUSTERED INTO 1 SHARDS');
    db.commit({ backups: { volume: { claimName: 'b', keep: { hourly: 2, daily: 2 } } } });
    const yesterday = await backUp(db);
    db.now += DAY;
    const lastCopy = await backUp(db);
    await db.sql('DROP TABLE t');
    await backUp(db);
    const newest = await backUp(db);
    expect(await snapshots(db)).toEqual([yesterday, lastCopy, newest]);
    db.now += DAY;
    const next = await backUp(db);
    expect(await snapshots(db)).toEqual([newest, next]);
  },
);

story(
  'blob-tables',
  'a backup that leaves out blob tables fails, until the file says that this is meant',
  async (db) => {
    await db.sql(...TABLE, 'CREATE BLOB TABLE pictures CLUSTERED INTO 1 SHARDS');
    db.commit(keeping(1));
    const record = await db.backup();
    expect([record.result, codes(record), await snapshots(db)]).toEqual([
      'failed',
      ['snapshot: snapshot-taken', 'blobs: blob-tables-skipped'],
      [expect.stringMatching(/-noblobs$/)],
    ]);
    expect(record.message).toMatch(/blob\.pictures.*backups\.skipBlobTables: true/);
    db.commit({ backups: { ...keeping(1).backups, skipBlobTables: true } });
    expect([await backUp(db)]).toEqual(await snapshots(db));
  },
);

story('unreadable-snapshot', 'a good snapshot that cannot be read for a while is not deleted', async (db) => {
  await db.sql(...TABLE);
  db.commit(keeping(2));
  const first = await backUp(db);
  const [id] = await db.column("SELECT id FROM sys.snapshots WHERE name LIKE 'auto-%'");
  const setMode = (mode: number) =>
    db.inStores((folder) => chmodSync(join(folder, `${folderOf(first)}/snap-${id}.dat`), mode));
  await setMode(0);
  expect(await db.column("SELECT [state, started::TEXT] FROM sys.snapshots WHERE name LIKE 'auto-%'")).toEqual([
    ['FAILED', null],
  ]);

  const second = await backUp(db);
  expect(codes(db.record('backup'))).toContain('retention: snapshots-unreadable');
  await setMode(0o644);
  expect(
    await db.column("SELECT name FROM sys.snapshots WHERE state = 'SUCCESS' AND name LIKE 'auto-%' ORDER BY 1"),
  ).toEqual([first, second]);
});

story('backup-loops-on-unwritable-store', 'the run fails after three tries, and names the store', async (db) => {
  await db.sql(...TABLE);
  db.commit(fault('backup-loops-on-unwritable-store/cluster.yaml'));
  const good = await backUp(db);
  await db.inStores((folder) => run('chmod', ['-R', 'a-w', folder]));
  const record = await db.backup();
  expect([record.result, codes(record), created(db) - 1]).toEqual(['failed', ['snapshot: store-unusable'], 3]);
  expect(record.message).toContain('the fs store data/db cannot be used');
  expect([db.record('goodBackup').message, await snapshots(db)]).toEqual([good, [good]]);

  await db.inStores((folder) => run('chmod', ['-R', 'a+w', folder]));
  const next = await backUp(db);
  expect(await snapshots(db)).toEqual([good, next]);
});

story('folder-emptied', 'backups go on after somebody has emptied their folder', async (db) => {
  await db.sql(...TABLE);
  db.commit(keeping(2));
  const first = await backUp(db);
  await db.inStores((stores) => rmSync(join(stores, folderOf(first)), { recursive: true }));
  expect([await backUp(db)]).toEqual(await snapshots(db));
});

story('incomplete', 'what is closed or red is left out and named, and the rest is backed up', async (db) => {
  await db.sql(
    ...TABLE,
    'CREATE TABLE shut (id INT) CLUSTERED INTO 1 SHARDS',
    'CREATE TABLE shut_parts (id INT, day INT) CLUSTERED INTO 1 SHARDS PARTITIONED BY (day)',
    'CREATE TABLE p (id INT, day BIGINT) CLUSTERED INTO 1 SHARDS PARTITIONED BY (day)',
    'INSERT INTO shut_parts VALUES (1, 1)',
    'INSERT INTO p VALUES (1, 1), (2, 9007199254740993), (3, NULL)',
  );
  db.commit(keeping(1));
  const whole = await backUp(db);
  await db.sql(
    'ALTER TABLE shut CLOSE',
    'ALTER TABLE shut_parts CLOSE',
    'SET GLOBAL TRANSIENT "cluster.routing.allocation.enable" = \'none\'',
  );
  // A partition whose primary can be placed nowhere.
  const [repository] = await db.column(OWN_REPOSITORY);
  await db.sql('DELETE FROM p WHERE day = 1', `RESTORE SNAPSHOT ${repository}."${whole}" TABLE p PARTITION (day = 1)`);

  await db.backup();
  const record = await db.backup();
  expect([record.result, codes(record)]).toEqual(['failed', ['snapshot: backup-incomplete']]);
  expect(record.message).toContain('doc.p, doc.shut, doc.shut_parts');
  const [held] = await db.column(
    "SELECT {t = tables, p = table_partitions['values']} FROM sys.snapshots WHERE name LIKE 'incomplete-%'",
  );
  expect([held.t.sort(), held.p.flat().sort()]).toEqual([
    ['doc.p', 'doc.t'],
    ['9007199254740993', null],
  ]);
  expect(db.record('goodBackup').message).toBe(whole);

  await db.sql(
    'ALTER TABLE shut OPEN',
    'ALTER TABLE shut_parts OPEN',
    'RESET GLOBAL "cluster.routing.allocation.enable"',
  );
  await db.until('SELECT count(*) = 0 FROM sys.snapshot_restore');
  await db.sql('DELETE FROM p WHERE day = 1');
  expect([await backUp(db)]).toEqual(await snapshots(db));
});

story('killed-run', 'the next run adopts the snapshot of a killed one, records it and prunes', async (db) => {
  await slowStore(db);
  const before = db.record('goodBackup').message;
  expect(codes(await db.backup({ between: () => true }))).toEqual(['snapshot: snapshot-running']);
  db.sent.length = 0;
  const adopted = await backUp(db);
  expect([created(db), await snapshots(db)]).toEqual([0, [adopted]]);
  expect(adopted).not.toBe(before);
  // Once to see how it ended, and once for retention. It was not polled.
  expect(db.sent.filter((stmt) => stmt.includes('sys.snapshots'))).toHaveLength(2);
});

story('first-release-run', 'a snapshot in progress that release 0.1.0 began is adopted too', async (db) => {
  await slowStore(db);
  const [repository] = await db.column(OWN_REPOSITORY);
  const name = db.record('goodBackup').message.replace(/0000$/, 'aaaa');
  await db.sql(`CREATE SNAPSHOT ${repository}."${name}" ALL WITH (wait_for_completion = false)`);
  db.sent.length = 0;
  expect([await backUp(db), created(db), await snapshots(db)]).toEqual([name, 0, [name]]);
});

story('slow-listing', 'if the sidecar gives up on the listing, one snapshot is taken and none deleted', async (db) => {
  await db.sql(...TABLE);
  db.commit(keeping(1));
  const good = await backUp(db);
  const gaveUp = '{"detail":"connection_failed: no answer within 30 s","error_type":"connection_error"}';
  const record = await db.backup({ intercept: (stmt) => (stmt.includes('sys.snapshots') ? gaveUp : undefined) });
  expect([record.result, codes(record)]).toEqual(['failed', ['snapshot: store-slow']]);
  expect(await snapshots(db)).toEqual([good, expect.stringMatching(/^auto-/)]);
});
