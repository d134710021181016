/** What the random histories of test/model have found, each cut down to the steps that it needs. */
import { rmSync } from 'node:fs';
import { expect } from 'vitest';
import { BACKUPS, DAILY, days, DROP, insert, lifecycleStories, restored, rule } from './support/lifecycle';
import { files, rows, table } from './support/migrations';
import { restoreCommand } from './support/restore';
import { backUp, filesIn } from './support/store';
import { codes, type Story } from './support/story';

const story = lifecycleStories('histories');
const NOTES = ['CREATE TABLE notes (id INT) CLUSTERED INTO 1 SHARDS', 'INSERT INTO notes VALUES (1)'];
const restoring = (restoreSnapshot: object) => ({ ...BACKUPS, cluster: { restoreSnapshot } });

/** Returns the older backup, which lacks the second row. */
async function backUpTwice(db: Story) {
  db.commit(BACKUPS);
  await db.converge();
  await db.sql(...NOTES);
  const older = await backUp(db);
  await db.sql('INSERT INTO notes VALUES (2)');
  await backUp(db);
  return older;
}

story('failed-request', 'a request that failed on a live cluster does not restore its successor', async (db) => {
  const older = await backUpTwice(db);
  db.commit(restoring({ snapshot: older }));
  expect(codes(await db.converge())).toContain('restore: restore-tables-exist');

  await db.lose();
  db.commit(restoring({ snapshot: older }));
  expect(codes(await db.converge())).toContain('store: request-unfit');
  db.commit(restoring({ snapshot: 'latest' }));
  expect((await db.converge()).result).toBe('done');
  expect(await rows(db, 'notes')).toEqual([1, 2]);
});

story(
  'failed-after-recovery',
  'nor does one that failed on a recovered cluster before its first backup',
  async (db) => {
    const older = await backUpTwice(db);
    await db.lose();
    db.commit(restoring({ snapshot: 'latest' }));
    expect(codes(await db.converge())).toContain('restore: restored');
    db.commit(restoring({ snapshot: older }));
    expect(codes(await db.converge())).toContain('restore: restore-tables-exist');

    await db.lose();
    db.commit(restoring({ snapshot: older }));
    expect(codes(await db.converge())).toContain('store: request-unfit');
  },
);

story(
  'spent-request',
  'a spent request does not run on the successor of a cluster that had no backup yet',
  async (db) => {
    const migrations = files(table('notes'), 'INSERT INTO notes VALUES (1);', 'DROP TABLE notes;');
    db.commit({ ...BACKUPS, migrations });
    await db.converge();
    const [snapshot] = await db.snapshots();
    const spec = { ...restoring({ snapshot, tables: ['doc.notes'] }), migrations };
    db.commit(spec);
    expect(codes(await db.converge())).toContain('restore: restored');

    await db.lose();
    db.commit(spec);
    expect(codes(await db.converge())).not.toContain('restore: restored');
  },
);

story('late-request', 'a request counts as having met a live cluster before it can begin', async (db) => {
  const older = await backUpTwice(db);
  db.commit(restoring({ snapshot: older }));
  let entry: string | undefined;
  const intercept = (stmt: string) => {
    entry ??= /^CREATE SNAPSHOT \S+"(entry-[\w-]+)"/.exec(stmt)?.[1];
    return !entry && stmt.startsWith('CREATE REPOSITORY "cdk8s_restore') ? '{"detail": "Not now"}' : undefined;
  };
  expect(codes(await db.converge({ intercept }))).toContain('restore: restore-tables-exist');
  expect(entry).toMatch(/-live$/);
});

story(
  'damaged-safety',
  'a known limit: a safety snapshot is not read back, so it is only as good as the store',
  async (db) => {
    const first = [table('notes'), 'INSERT INTO notes VALUES (1);'];
    db.commit({ ...BACKUPS, migrations: files(...first) });
    await db.converge();
    await backUp(db);
    await db.inStores((stores) => filesIn(stores).forEach((file) => file.includes('/__') && rmSync(file)));
    db.commit({ ...BACKUPS, migrations: files(...first, 'DROP TABLE notes;') });
    expect(codes(await db.converge())).toContain('migrations: statement-saved');
    await expect(restoreCommand(db, BACKUPS)({ table: 'notes' })).rejects.toThrow('did not come back whole');
  },
);

story('all-dropped', 'the ledger is not in the way of a restore after every table was dropped', async (db) => {
  const migrations = files(table('notes'));
  db.commit({ ...BACKUPS, migrations });
  await db.converge();
  await db.sql('INSERT INTO notes VALUES (1)');
  await backUp(db);
  await db.sql('DROP TABLE notes');
  db.commit({ ...restoring({ snapshot: 'latest' }), migrations });
  expect(await db.converge()).toMatchObject({ result: 'done' });
  expect(await rows(db, 'notes')).toEqual([1]);
});

story('older-ledger', 'after a restore of everything, newer migrations run again and double no row', async (db) => {
  db.commit({ ...BACKUPS, migrations: files(table('notes')) });
  await db.converge();
  await backUp(db);
  const both = 'INSERT INTO extra VALUES (1); INSERT INTO notes VALUES (1);';
  const migrations = files(table('notes'), table('IF NOT EXISTS extra') + both);
  const [plain, asking] = [BACKUPS, restoring({ snapshot: 'latest' })].map((spec) => ({ ...spec, migrations }));
  db.commit(plain!);
  await db.converge();
  db.commit(asking!);
  expect((await db.converge()).message).toContain(': doc.notes, doc.extra already exist');

  await db.sql('ALTER TABLE notes RENAME TO notes_old', 'ALTER TABLE extra RENAME TO extra_old');
  for (const next of [plain!, asking!]) {
    db.commit(next);
    expect(await db.converge()).toMatchObject({ result: 'done' });
  }
  for (const name of ['notes', 'extra', 'notes_old', 'extra_old']) expect(await rows(db, name)).toEqual([1]);
});

story('absent-partition', 'a partition is not "restored" from a backup that ran without it', async (db) => {
  db.commit(BACKUPS);
  await db.converge();
  await db.sql(DAILY, insert('t', ['2026-06-14', 'a']));
  const snapshot = await backUp(db);
  const columns = [
    { name: 'day', value: '2026-06-13' },
    { name: 'region', value: 'a' },
  ];
  db.commit(restoring({ snapshot, partitions: [{ table_ident: 'doc.t', columns }] }));
  const record = await db.converge();
  expect([record.result, ...codes(record)]).toEqual(['failed', 'restore: snapshot-not-found']);
  expect(await days(db)).toEqual(['2026-06-14 a']);
});

story('newer-rows', 'a table in the way of a restore keeps the rows that no backup has', async (db) => {
  db.commit(BACKUPS);
  await db.converge();
  await db.sql(...NOTES);
  await backUp(db);
  await db.sql('INSERT INTO notes VALUES (2)');
  const spec = restoring({ snapshot: 'latest', tables: ['doc.notes'] });
  db.commit(spec);
  const { message } = await db.converge();
  expect(message).toContain('RENAME TO');
  expect(message).not.toMatch(/drop/i);

  await db.sql('ALTER TABLE notes RENAME TO newer');
  expect((await db.converge()).message).toContain('once without restoreSnapshot');
  for (const next of [BACKUPS, spec]) {
    db.commit(next);
    expect((await db.converge()).result).toBe('done');
  }
  expect([await rows(db, 'notes'), await rows(db, 'newer')]).toEqual([[1], [1, 2]]);
});

story('first-pass', "what a rule's first pass drops can be restored, and 1970 stays", async (db) => {
  db.commit({ ...BACKUPS, lifecycle: [rule([DROP])] });
  await db.converge();
  await db.sql(DAILY, insert('t', ['1970-01-20', 'a'], ['2026-01-01', 'a']));
  await db.lifecycle();
  expect(await days(db)).toEqual(['1970-01-20 a']);
  expect(await restored(db, await db.snapshots())).toEqual(['1970-01-20T00:00 a', '2026-01-01T00:00 a']);
});
