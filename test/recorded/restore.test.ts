import { expect } from 'vitest';
import { run } from '../support/process';
import { codes, fault, stories, type Story } from './support/story';

const story = stories('restore');
const backups = { volume: { claimName: 'b', keep: 1 } };
const app = (...privileges: string[]) => [
  { name: 'app', password: { secretKeyRef: { name: 'a', key: 'k' } }, grants: [{ privileges }] },
];
const restoring = (restoreSnapshot: object) => ({ cluster: { restoreSnapshot }, backups, users: app('DQL') });
const [READ, WRITE] = ['SELECT * FROM doc.t', 'INSERT INTO doc.t VALUES (9)'];
const rows = async (db: Story) => (await db.sql('REFRESH TABLE t'), db.column('SELECT id FROM t ORDER BY 1'));

/** A live cluster with a user, a table and a snapshot of both. The user's password has changed since. */
async function backedUp(db: Story) {
  db.kube.putSecret('a', 'k', 'first');
  db.commit({ backups, users: app('ALL') });
  await db.converge();
  await db.sql('CREATE TABLE t (id INT) CLUSTERED INTO 1 SHARDS', 'INSERT INTO t VALUES (1), (2)');
  await db.backup();
  db.kube.putSecret('a', 'k', 'second');
  return db.record('goodBackup').message;
}

async function loseAll(db: Story) {
  await db.lose();
  db.kube.putSecret('a', 'k', 'second');
}

story('blank', "a restore brings back the rows, then the file's users, and never runs again", async (db) => {
  const snapshot = await backedUp(db);
  await loseAll(db);
  db.commit(restoring({ snapshot: 'latest' }));
  expect((await db.backup({ between: () => true })).result).not.toBe('done');
  expect(await db.converge()).toMatchObject({
    result: 'done',
    message: expect.stringContaining(`restored ${snapshot}`),
  });
  expect([await rows(db), await db.as('app:second', READ), await db.as('app:second', WRITE)]).toEqual([
    [1, 2],
    'ok',
    'refused',
  ]);

  await db.sql('DROP TABLE t');
  const again = await db.converge();
  expect([again.result, codes(again)]).toEqual(['done', ['restore: restore-spent']]);
  expect(await db.column('SELECT table_name FROM sys.health')).toEqual([]);
});

story('blank-fails', 'after a failed restore into a blank cluster, nobody gets in', async (db) => {
  await backedUp(db);
  await loseAll(db);
  db.commit(restoring({ snapshot: 'nightly' }));
  const record = await db.converge();
  expect([record.result, ...codes(record).slice(0, 2)]).toEqual([
    'failed',
    'restore: snapshot-not-found',
    'users: restore-first',
  ]);
  expect([await db.as('system:made-up'), await db.as('app:second')]).toEqual(['no login', 'no login']);
  const backup = await db.backup();
  expect([backup.result, codes(backup)]).toEqual(['failed', ['snapshot: restore-first']]);
});

/** Hides files of the store from CrateDB, and gives the function that brings them back. */
async function hide(db: Story, pattern: string) {
  const move = (name: string, script: string) =>
    db.inStores((folder) => run('find', [folder, '-path', name, '-exec', 'sh', '-c', script, '{}', ';']));
  await move(pattern, 'mv "$0" "$0.hidden"');
  return () => move('*.hidden', 'mv "$0" "${0%.hidden}"');
}

story('blank-broken', 'a failed restore leaves the cluster blank, so the next run can succeed', async (db) => {
  await backedUp(db);
  await db.sql(
    'CREATE VIEW v AS SELECT id FROM t',
    "CREATE USER by_hand WITH (password = 'p')",
    'GRANT DQL TO by_hand',
  );
  await db.backup();
  await loseAll(db);
  const repair = await hide(db, '*/__*');
  db.commit(restoring({ snapshot: 'latest' }));
  const logins = new Set();
  const record = await db.converge({ between: async () => void logins.add(await db.as('by_hand:p')) });
  expect([record.result, ...codes(record).slice(0, 2)]).toEqual([
    'failed',
    'restore: restore-incomplete',
    'users: restore-first',
  ]);
  expect([await db.column('SELECT health FROM sys.health'), [...logins]]).toEqual([[], ['no login']]);

  await repair();
  expect((await db.converge()).result).toBe('done');
  expect([await rows(db), await db.as('by_hand:p', 'SELECT * FROM v')]).toEqual([[1, 2], 'ok']);
});

story('stalled', 'a restore that CrateDB never begins fails, and leaves nothing', async (db) => {
  await backedUp(db);
  await db.sql('DROP TABLE t');
  await hide(db, '*/indices/*/snap-*.dat');
  db.commit(restoring({ snapshot: 'latest', tables: ['doc.t'] }));
  const record = await db.converge();
  expect([record.result, codes(record)]).toEqual(['failed', ['restore: restore-incomplete']]);
  expect(await db.column('SELECT table_name FROM sys.health')).toEqual([]);
});

story('restore-on-live-cluster', 'a restore that fails stops no password change, revoke or backup', async (db) => {
  const before = await backedUp(db);
  db.commit(restoring(fault('restore-on-live-cluster/after.yaml').cluster.restoreSnapshot));
  const record = await db.converge();
  expect([record.result, codes(record)]).toEqual(['failed', ['restore: restore-tables-exist']]);
  expect([await db.as('app:first'), await db.as('app:second', READ), await db.as('app:second', WRITE)]).toEqual([
    'no login',
    'ok',
    'refused',
  ]);
  expect((await db.backup()).result).toBe('done');
  expect(db.record('goodBackup').message).not.toBe(before);
});

story('live-spares-snapshot', 'retention spares the snapshot that a restore still needs', async (db) => {
  const snapshot = await backedUp(db);
  db.commit(restoring({ snapshot, tables: ['doc.t'] }));
  await db.sql('DROP TABLE t');
  expect((await db.backup()).result).toBe('done');
  expect([(await db.converge()).result, await rows(db)]).toEqual(['done', [1, 2]]);
  await db.backup();
  expect(await db.snapshots()).toEqual([db.record('goodBackup').message]);
});

story('live-replaces-users', 'old users that a restore brings back are corrected by the same run', async (db) => {
  await backedUp(db);
  await db.sql('DROP TABLE t');
  db.commit(restoring({ snapshot: 'latest', type: 'all' }));
  expect((await db.converge()).result).toBe('done');
  expect([await rows(db), await db.as('app:first'), await db.as('app:second', WRITE)]).toEqual([
    [1, 2],
    'no login',
    'refused',
  ]);
});

story('latest-unreadable', 'latest does not settle for an older snapshot than one that cannot be read', async (db) => {
  const older = await backedUp(db);
  db.commit({ backups: { volume: { ...backups.volume, keep: 2 } } });
  await db.backup();
  const [id] = await db.column("SELECT id FROM sys.snapshots WHERE name LIKE 'auto-%' ORDER BY name DESC");
  await db.inStores((folder) => run('find', [folder, '-name', `snap-${id}.dat`, '-exec', 'chmod', '0', '{}', ';']));
  await db.sql('DROP TABLE t');
  db.commit(restoring({ snapshot: 'latest' }));
  const record = await db.converge();
  expect([record.result, codes(record)[0]]).toEqual(['failed', 'restore: latest-unknown']);

  db.commit(restoring({ snapshot: older }));
  expect([(await db.converge()).result, await rows(db)]).toEqual(['done', [1, 2]]);
});
