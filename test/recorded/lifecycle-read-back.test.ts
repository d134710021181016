import { mkdirSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect } from 'vitest';
import { clearCopies } from '../../sidecar/tasks/lifecycle/copies';
import { connect } from '../../sidecar/tasks/runtime/connect';
import {
  ARCHIVE,
  archives,
  asBefore,
  BACKUPS,
  blocked,
  copies,
  days,
  insert,
  killedAt,
  lifecycleStories,
  restored,
  rows,
  rule,
  threeDays,
} from './support/lifecycle';
import { HAS_0_2_0, release020, TODAY as THIS_RELEASE } from './support/release';
import { backUp, filesIn, OWN_REPOSITORY } from './support/store';
import { codes, type Story } from './support/story';

const story = lifecycleStories('lifecycle-read-back');
const TODAY = ['2026-06-15 a'];

/** Takes the files of every shard whose names match out of the store, and gives the function that puts them back. */
async function loseFiles(db: Story, pattern: RegExp) {
  const moves: [string, string][] = [];
  await db.inStores((stores) => {
    mkdirSync(join(stores, 'lost'));
    for (const file of filesIn(stores).filter((each) => /\/indices\/[^/]+\/\d+\//.test(each)))
      if (pattern.test(basename(file))) moves.push([file, join(stores, 'lost', String(moves.length))]);
    for (const [from, to] of moves) renameSync(from, to);
  });
  return () => moves.forEach(([from, to]) => renameSync(to, from));
}

/** The pass fails for that reason, and leaves every row, no block, no copy and no archive. */
async function expectRefusal(db: Story, code: string, words: RegExp) {
  const before = await rows(db, 't');
  const record = await db.lifecycle();
  expect([record.result, codes(record), record.message]).toEqual([
    'failed',
    [`partitions: ${code}`],
    expect.stringMatching(words),
  ]);
  expect([await rows(db, 't'), await blocked(db), await copies(db), await archives(db)]).toEqual([before, [], [], []]);
}

async function expectArchived(db: Story) {
  const before = await rows(db, 't');
  expect([(await db.lifecycle()).message, await days(db)]).toEqual([expect.stringContaining('archived'), TODAY]);
  expect([...(await restored(db, await archives(db))), ...(await rows(db, 't'))]).toEqual(before);
  expect(await copies(db)).toEqual([]);
}

story(
  'files-put-back',
  "an archive that shares a backup's lost files drops nothing until they are back",
  async (db) => {
    await threeDays(db);
    await backUp(db);
    const putBack = await loseFiles(db, /^__/);
    await expectRefusal(db, 'archive-damaged', /Put them back.*NoSuchFileException/);
    await db.sql(insert('t', ['2026-01-01T09:00', 'a']));
    putBack();
    await expectArchived(db);
  },
);

story('another-folder', 'another basePath gets a damaged store going again', async (db) => {
  await threeDays(db);
  await backUp(db);
  await loseFiles(db, /^__/);
  await expectRefusal(db, 'archive-damaged', /another basePath/);
  db.commit({ backups: { volume: { ...BACKUPS.backups.volume, basePath: 'afresh' } }, lifecycle: [rule([ARCHIVE])] });
  await expectArchived(db);
});

story('never-begins', 'a restore that CrateDB never begins fails the pass, and the next one works', async (db) => {
  await threeDays(db);
  await killedAt(db, /^RESTORE SNAPSHOT.*PARTITION/);
  const [id] = await db.column("SELECT id FROM sys.snapshots WHERE name LIKE 'archive-%'");
  await loseFiles(db, RegExp(`^snap-${id}`));
  await expectRefusal(db, 'archive-damaged', /does not begin/);
  await expectArchived(db);
});

story('shard-limit', 'a cluster at its shard limit drops nothing, and one more shard is enough', async (db) => {
  await threeDays(db);
  await db.sql('ALTER TABLE t SET (number_of_replicas = 0)');
  await backUp(db);
  try {
    await db.sql('SET GLOBAL TRANSIENT "cluster.max_shards_per_node" = 4');
    await expectRefusal(db, 'archive-unplaced', /raise cluster.max_shards_per_node.*maximum shards open/);
    await db.sql('SET GLOBAL TRANSIENT "cluster.max_shards_per_node" = 5');
    await expectArchived(db);
  } finally {
    await db.sql('RESET GLOBAL "cluster.max_shards_per_node"');
  }
});

story('no-room', 'full disks get no copy, and nothing is dropped until they have room', async (db) => {
  await threeDays(db);
  const disk = (name: string) => `"cluster.routing.allocation.disk.${name}"`;
  const limits = { threshold_enabled: true, 'watermark.low': '9000tb', 'watermark.high': '8000tb' };
  const settings = Object.entries({ ...limits, 'watermark.flood_stage': '1kb' });
  try {
    await db.sql(`SET GLOBAL TRANSIENT ${settings.map(([name, value]) => `${disk(name)} = '${value}'`).join(', ')}`);
    await db.until("SELECT count(*) > 0 FROM sys.allocations WHERE explanation LIKE 'cannot move shard%'");
    await expectRefusal(db, 'archive-unplaced', /Grow the disks.*watermark/);
  } finally {
    await db.sql(`RESET GLOBAL ${settings.map(([name]) => disk(name)).join(', ')}`);
  }
  await expectArchived(db);
});

story(
  'lost-group',
  'a partition that is pinned to a group that has gone is archived once the pin is reset',
  async (db) => {
    await threeDays(db);
    await db.sql(`ALTER TABLE t SET ("routing.allocation.require.node_name" = 'gone')`);
    await expectRefusal(db, 'archive-unplaced', /reset the routing.allocation.*node_name:"gone"/);
    await db.sql('ALTER TABLE t RESET ("routing.allocation.require.node_name")');
    await expectArchived(db);
  },
);

story('old-node', 'nothing is blocked or archived while a node cannot restore under another name', async (db) => {
  await threeDays(db);
  const OLD = '{"cols":["name","version"],"rows":[["data-hot-0","5.10.1"],["data-hot-1","5.9.9"]]}';
  const record = await db.lifecycle({
    intercept: (stmt) => (stmt.startsWith('SELECT name, version') ? OLD : undefined),
  });
  expect([record.result, codes(record)]).toEqual(['failed', ['partitions: archive-needs-upgrade']]);
  expect([(await days(db)).length, db.sent.filter((stmt) => stmt.includes('"blocks.write"'))]).toEqual([4, []]);
});

story('node-on-6-0', 'nothing is dropped for an archive that no later release could restore', async (db) => {
  await threeDays(db);
  const MIXED = '{"cols":["name","version"],"rows":[["data-hot-0","6.0.8"],["data-hot-1","6.1.6"]]}';
  const record = await db.lifecycle({
    intercept: (stmt) => (stmt.startsWith('SELECT name, version') ? MIXED : undefined),
  });
  expect([record.result, codes(record)]).toEqual(['failed', ['partitions: archive-would-expire']]);
  expect((await days(db)).length).toBe(4);
  await expectArchived(db);
});

story('foreign-table', 'reading back leaves alone a table that has taken the name of a foreign one', async (db) => {
  await threeDays(db);
  await db.sql(
    "CREATE SERVER s FOREIGN DATA WRAPPER jdbc OPTIONS (url 'jdbc:postgresql://127.0.0.1:1/')",
    'CREATE FOREIGN TABLE f (x INT) SERVER s',
    'CREATE VIEW v AS SELECT 1 AS x',
  );
  await killedAt(db, /^RESTORE SNAPSHOT.*PARTITION/);
  await db.sql('DROP SERVER s CASCADE', 'DROP VIEW v');
  for (const name of ['f', 'v'])
    await db.sql(`CREATE TABLE ${name} (x INT) CLUSTERED INTO 1 SHARDS`, `INSERT INTO ${name} VALUES (7)`);
  expect([(await db.lifecycle()).result, await days(db)]).toEqual(['done', TODAY]);
  await db.sql('REFRESH TABLE f, v');
  expect(await db.column('SELECT x FROM f UNION ALL SELECT x FROM v')).toEqual([7, 7]);
});

story(
  'left-copy',
  "converge and a backup each drop a killed run's copy, and the next run reads only the rest",
  async (db) => {
    await threeDays(db);
    await killedAt(db, /^REFRESH TABLE.*PARTITION/, 1);
    expect(await copies(db)).toHaveLength(1);
    expect([(await db.converge()).result, await copies(db)]).toEqual(['done', []]);

    await killedAt(db, /^REFRESH TABLE.*PARTITION/);
    const pass = async (context: any) => clearCopies((await connect(context)).sql);
    await db.runTask({ name: 'backup', pass, configMap: 'tasks' }, () => db.record('backup'));
    expect(await copies(db)).toEqual([]);
    db.sent.length = 0;
    await expectArchived(db);
    expect(db.sent.filter((stmt) => /^RESTORE SNAPSHOT.*PARTITION/.test(stmt))).toHaveLength(2);
  },
);

story('state-lost', "a block outlives neither its rule nor the state ConfigMap, and the user's stays", async (db) => {
  await threeDays(db);
  await db.sql(`ALTER TABLE t PARTITION (day = '2026-01-01', region = 'b') SET ("blocks.write" = true)`);
  await killedAt(db, /\*\/ CREATE SNAPSHOT/);
  db.kube.objects.delete('ConfigMap/crate-state-db');
  db.commit({ ...BACKUPS, lifecycle: [rule([{ ...ARCHIVE, after: '365d' }])] });
  expect(await blocked(db)).toEqual(['a', 'b']);
  expect([(await db.lifecycle()).result, await blocked(db)]).toEqual(['done', ['b']]);
});

story('block-travels', 'a block that a rename or the restore of a backup has carried along is lifted', async (db) => {
  await threeDays(db);
  await killedAt(db, /\*\/ CREATE SNAPSHOT/);
  const backup = await backUp(db);
  const [repository] = await db.column(OWN_REPOSITORY);
  await db.sql(
    'ALTER TABLE t RENAME TO renamed',
    `RESTORE SNAPSHOT ${repository}."${backup}" TABLE t WITH (table_rename_replacement = 'back', wait_for_completion = true)`,
  );
  expect(await blocked(db)).toEqual(['a', 'a', 'b', 'b']);
  expect([(await db.converge()).result, await blocked(db)]).toEqual(['done', []]);
  await db.sql(insert('back', ['2026-01-01T09:00', 'a']), insert('renamed', ['2026-01-01T09:00', 'a']));
});

if (HAS_0_2_0)
  story(
    'from-0.2.0',
    "a killed pass of 0.2.0 has its block lifted, and its archives restore beside today's",
    async (db) => {
      db.release = release020();
      await threeDays(db);
      const before = await rows(db, 't');
      await backUp(db);
      await killedAt(db, /DELETE FROM/, 1);
      db.release = THIS_RELEASE;
      db.commit(BACKUPS);
      expect(await blocked(db)).toEqual(['a']);
      expect([(await db.converge()).result, await blocked(db)]).toEqual(['done', []]);
      db.commit({ ...BACKUPS, lifecycle: [rule([ARCHIVE])] });
      expect([(await db.lifecycle()).result, await days(db)]).toEqual(['done', TODAY]);
      expect([...(await restored(db, await archives(db))), ...(await rows(db, 't'))]).toEqual(before);
    },
  );

story(
  'slow-read',
  'a copy that is still arriving outlives its run and a converge, and is read only once',
  async (db) => {
    await asBefore(db);
    await db.sql(
      "INSERT INTO t (ts, region, body) SELECT '2026-01-01', 'a', md5(g::TEXT) FROM generate_series(1, 3500) AS g",
      `ALTER REPOSITORY ${(await db.column(OWN_REPOSITORY))[0]} SET (max_restore_bytes_per_sec = '20kb')`,
    );
    db.commit({ ...BACKUPS, lifecycle: [rule([ARCHIVE])] });
    await killedAt(db, /FROM sys\.snapshot_restore/, 1);
    await db.until("SELECT count(*) > 0 FROM sys.allocations WHERE current_state = 'INITIALIZING'");
    expect([(await db.converge()).result, (await copies(db)).length]).toEqual(['done', 1]);
    expect([(await db.lifecycle()).result, await days(db), await copies(db)]).toEqual(['done', TODAY, []]);
    expect(db.sent.filter((stmt) => /^RESTORE SNAPSHOT.*PARTITION/.test(stmt))).toHaveLength(1);
  },
);

story(
  'migration-meanwhile',
  "an archive's block fails no migration, and the archive has what that wrote",
  async (db) => {
    await threeDays(db, { isOld: true });
    await killedAt(db, /^RESTORE/);
    expect(await blocked(db)).toEqual(['a', 'b']);
    const migrations = { files: { 'V1__later.sql': "UPDATE t SET body = 'new'" }, baseline: 0 };
    db.commit({ ...BACKUPS, lifecycle: [rule([ARCHIVE])], migrations });
    await db.sql('REFRESH TABLE t');
    await expect(db.sql("UPDATE t SET body = 'x' WHERE region = 'b'")).rejects.toThrow(/ClusterBlock/);
    expect((await db.converge()).result).toBe('done');
    expect(await db.column("SELECT count(*) FROM t WHERE body = 'new'")).toEqual([4]);
    expect([(await db.lifecycle()).result, await days(db), await blocked(db)]).toEqual(['done', TODAY, []]);
    // The first of the three is from before the migration.
    expect(await archives(db)).toHaveLength(3);
  },
);
