import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { HELD_KEY } from '../../sidecar/shared/tasks';
import { run } from '../support/process';
import { files, killAfter, rows, table } from './support/migrations';
import { restoreCommand } from './support/restore';
import { backUp, filesIn, fingerprint, folderOf, OWN_REPOSITORY } from './support/store';
import { codes, stories, type Story } from './support/story';

const story = stories('recovery');
const HOUR = 3_600_000;
const LATEST = { snapshot: 'latest' };

function file({ restoreSnapshot, ifLost, basePath }: any = {}) {
  return {
    cluster: { restoreSnapshot },
    backups: { volume: { claimName: 'b', basePath }, ifLost },
    migrations: files(table('t') + table('notes')),
    users: [{ name: 'app', password: { secretKeyRef: { name: 'a', key: 'k' } }, grants: [{ privileges: ['DQL'] }] }],
  };
}

function converge(db: Story, fields?: object) {
  db.kube.putSecret('a', 'k', 'pw');
  db.commit(file(fields));
  return db.converge();
}

async function write(db: Story, id: number) {
  db.now += HOUR;
  await db.sql(`INSERT INTO t VALUES (${id})`);
  return backUp(db);
}

const tables = (db: Story) =>
  db.column("SELECT table_name FROM information_schema.tables WHERE table_schema IN ('doc', 'cdk8s') ORDER BY 1");
const users = (db: Story) => db.column('SELECT name FROM sys.users ORDER BY 1');
const isHeld = (db: Story) => HELD_KEY in db.kube.objects.get('ConfigMap/crate-state-db').data;

/** A cluster that has backed up the row 1, and is then lost. */
async function lost(db: Story, fields?: object) {
  expect((await converge(db, fields)).result).toBe('done');
  const snapshot = await write(db, 1);
  await db.lose();
  return snapshot;
}

story('waits', 'a blank cluster makes nothing until one commit brings everything back, also twice', async (db) => {
  await converge(db);
  await db.sql("CREATE USER by_sql WITH (password = 'x')");
  const snapshot = await write(db, 1);
  const [repository] = await db.column(OWN_REPOSITORY);
  await db.sql(`CREATE SNAPSHOT ${repository}.newer TABLE notes WITH (wait_for_completion = true)`);
  expect(await db.column("SELECT tables FROM sys.snapshots WHERE name LIKE 'entry-%'")).toEqual([['cdk8s.entry']]);
  await db.lose();
  const store = await fingerprint(db);

  const held = await converge(db);
  expect([held.result, ...codes(held)]).toEqual([
    'failed',
    'store: backups-found',
    'users: store-first',
    'migrations: store-first',
  ]);
  expect(held.message).toMatch(/restoreSnapshot: \{snapshot: latest\}.*another basePath/);
  expect(codes(await db.backup())).toEqual(['snapshot: store-first']);
  expect([await tables(db), await users(db), isHeld(db)]).toEqual([[], ['crate'], true]);
  expect([await db.snapshots(), await fingerprint(db)]).toEqual([[snapshot, 'newer'], store]);

  const record = await converge(db, { restoreSnapshot: LATEST });
  expect([record.result, record.message]).toEqual(['done', expect.stringContaining(`restored ${snapshot}`)]);
  expect(codes(record)).toContain('recovery: passwords-renewed');
  expect([await rows(db, 't'), await db.as('app:pw'), await db.as('by_sql:x'), isHeld(db)]).toEqual([
    [1],
    'ok',
    'ok',
    false,
  ]);

  const old = await fingerprint(db, folderOf(snapshot));
  await write(db, 2);
  expect(await fingerprint(db, folderOf(snapshot))).toBe(old);
  await db.lose();
  expect((await converge(db, { restoreSnapshot: LATEST })).result).toBe('done');
  expect(await rows(db, 't')).toEqual([1, 2]);
});

story('afresh', 'a table does not end the hold, and another basePath does', async (db) => {
  await lost(db);
  const store = await fingerprint(db, 'data/db');
  await converge(db);
  await db.sql(table('stray'));
  expect([codes(await db.converge())[0], (await db.backup()).result]).toEqual(['store: backups-found', 'failed']);
  await db.sql('DROP TABLE stray');
  expect((await converge(db, { basePath: 'second' })).result).toBe('done');
  const fresh = await write(db, 7);
  expect([await rows(db, 't'), await db.snapshots(), await fingerprint(db, 'data/db')]).toEqual([[7], [fresh], store]);
});

story('automatic', 'ifLost restores with no commit, and a spent request brings no old data back', async (db) => {
  const first = await lost(db);
  const named = { restoreSnapshot: { snapshot: first } };
  expect((await converge(db, named)).result).toBe('done');
  await write(db, 2);
  await db.lose();

  const held = await converge(db, named);
  expect([held.result, codes(held)[0], await tables(db)]).toEqual(['failed', 'store: request-unfit', []]);
  expect(held.message).toContain('an earlier cluster has had it');

  expect((await converge(db, { ...named, ifLost: 'restore' })).result).toBe('done');
  expect([await rows(db, 't'), codes(await db.converge())]).toEqual([
    [1, 2],
    ['restore: restore-spent', 'migrations: migrated'],
  ]);
});

story('partial-request', 'a request for some tables runs only under another basePath, as it is told', async (db) => {
  await lost(db);
  const restoreSnapshot = { ...LATEST, tables: ['doc.t'] };
  const held = await converge(db, { restoreSnapshot });
  expect([codes(held)[0], held.message]).toEqual([
    'store: request-unfit',
    expect.stringContaining('leaves out tables'),
  ]);
  const record = await converge(db, {
    basePath: 'second',
    restoreSnapshot: { ...restoreSnapshot, basePath: 'data/db' },
  });
  expect([codes(record)[0], await rows(db, 't')]).toEqual(['restore: restored', [1]]);
});

story('unreadable', 'a store that cannot be read is not taken for an empty one', async (db) => {
  await lost(db);
  const chmod = (mode: string, path: string) =>
    db.inStores((stores) => run('sh', ['-c', `chmod ${mode} ${path}`], { cwd: stores }));
  db.kube.putSecret('a', 'k', 'pw');
  db.commit(file({ ifLost: 'restore' }));
  // CrateDB refuses to open the first, and lists the second as empty.
  for (const path of ['data/db', 'data/db/_clusters/index-*']) {
    await chmod('a-rx', path);
    const record = await db.converge({ between: () => true });
    expect([record.result, codes(record), isHeld(db), await users(db)]).toEqual([
      'waiting',
      ['store: store-unknown'],
      true,
      ['crate'],
    ]);
    await chmod('a+rx', path);
  }
  await chmod('a-r', 'data/db/cluster-*/index-*');
  expect([codes(await db.converge())[0], await tables(db)]).toEqual(['restore: latest-unknown', []]);
  await chmod('a+r', 'data/db/cluster-*/index-*');
  expect([(await db.converge()).result, await rows(db, 't')]).toEqual(['done', [1]]);
});

story('rehearsal', 'a second cluster from the same file harms nothing, and latest then asks', async (db) => {
  const fields = { ifLost: 'restore' };
  await converge(db, fields);
  const first = await write(db, 1);
  const production = await fingerprint(db, folderOf(first));

  const copy = await db.second();
  expect([(await converge(copy, fields)).result, await rows(copy, 't')]).toEqual(['done', [1]]);
  await write(copy, 99);
  expect(await fingerprint(db, folderOf(first))).toBe(production);
  db.now = copy.now;
  const real = await write(db, 2);
  copy.now = db.now;
  const rehearsed = await write(copy, 100);

  await db.lose();
  db.now = copy.now;
  const record = await converge(db, fields);
  expect([record.result, codes(record)[0], await tables(db)]).toEqual(['failed', 'store: histories-overlap', []]);
  expect(record.message).toContain(`${rehearsed}, ${real}`);
  expect((await converge(db, { ...fields, restoreSnapshot: { snapshot: real } })).result).toBe('done');
  expect(await rows(db, 't')).toEqual([1, 2]);
});

story('newer-incomplete', 'latest is the newest whole backup, and a newer incomplete one is named', async (db) => {
  await converge(db);
  const whole = await write(db, 1);
  await db.sql('INSERT INTO t VALUES (2)', 'ALTER TABLE notes CLOSE');
  await db.backup();
  await db.lose();
  const record = await converge(db, { ifLost: 'restore' });
  expect([record.result, await rows(db, 't')]).toEqual(['done', [1]]);
  expect(record.message).toMatch(new RegExp(`restored ${whole}[^]*the newer backup incomplete-auto-`));
});

story('list-lost', "the next backup writes a store's list of clusters again", async (db) => {
  await converge(db);
  await write(db, 1);
  await db.inStores((stores) =>
    filesIn(join(stores, 'data/db/_clusters')).forEach((each) => /index-/.test(each) && writeFileSync(each, 'junk')),
  );
  const record = await db.backup();
  expect([record.result, record.message]).toEqual(['failed', expect.stringContaining('Delete that folder')]);
  await db.inStores((stores) => rmSync(join(stores, 'data/db/_clusters'), { recursive: true }));
  await write(db, 2);
  await db.lose();
  expect([(await converge(db, { ifLost: 'restore' })).result, await rows(db, 't')]).toEqual(['done', [1, 2]]);
});

async function lostWithUser(db: Story) {
  await converge(db);
  await db.sql("CREATE USER by_sql WITH (password = 'x')", 'CREATE VIEW v AS SELECT id FROM t');
  await write(db, 1);
  await db.lose();
  db.kube.putSecret('a', 'k', 'pw');
  db.commit(file({ ifLost: 'restore' }));
}

story('state-lost', 'a recovery whose record is lost half-way stays held, and begins again', async (db) => {
  await lostWithUser(db);
  await db.converge({ between: (record) => codes(record).includes('restore: restore-running') });
  await db.until('SELECT count(*) = 0 FROM sys.snapshot_restore');
  db.kube.objects.delete('ConfigMap/crate-state-db');
  db.commit(file({ ifLost: 'restore' }));
  expect(codes(await db.backup({ between: () => true }))).toEqual(['snapshot: store-first']);

  const record = await converge(db, { ifLost: 'restore' });
  expect([record.result, codes(record)[0]]).toEqual(['done', 'restore: restored']);
  expect([await rows(db, 't'), await db.column('SELECT id FROM v'), await db.as('by_sql:x')]).toEqual([[1], [1], 'ok']);
});

story('killed-damaged', 'a killed recovery from a damaged store lets nobody in, and can be tried again', async (db) => {
  await lostWithUser(db);
  const move = (from: string, to: string) =>
    db.inStores((stores) =>
      filesIn(stores).forEach((each) => each.includes(from) && renameSync(each, each.replace(from, to))),
    );
  await move('/__', '/gone__');
  await db.converge({ before: killAfter(' ALL WITH ') });
  await db.until('SELECT count(*) = 0 FROM sys.snapshot_restore');
  expect(codes(await db.converge())[0]).toBe('restore: restore-incomplete');
  expect(await db.as('by_sql:x')).toBe('no login');
  expect(await tables(db)).not.toContain('t');

  await move('/gone__', '/__');
  // It came back whole, and could take rows until the second run had shut the users out.
  expect((await db.converge()).message).toContain('restore: doc.notes already exist');
  await db.sql('ALTER TABLE notes RENAME TO notes_before');
  expect((await db.converge()).message).toContain('restored auto-');
  expect(await recovered(db)).toEqual([[1], 'ok', 'ok', false]);
});

story('new-id', 'a spent request stays spent when repair-quorum gives the cluster a new id', async (db) => {
  await converge(db);
  const snapshot = await write(db, 1);
  await db.sql('DROP TABLE t');
  expect(codes(await converge(db, { restoreSnapshot: { snapshot, tables: ['doc.t'] } }))).toContain(
    'restore: restored',
  );
  await db.sql('DROP TABLE t');
  const record = await db.converge({
    alter: (question) => ({
      ...question,
      stmt: question.stmt.replace(/^SELECT id(?=.* sys\.cluster)/, "SELECT 'new' AS id"),
    }),
  });
  expect(codes(record)).toContain('restore: restore-spent');
  expect(await db.column("SELECT count(*) FROM sys.roles WHERE name LIKE 'cdk8s:restored:%'")).toEqual([2]);
  expect(await tables(db)).toEqual(['ledger', 'notes']);
});

story('by-name', 'a safety snapshot recovers no cluster, and an incomplete backup says what it lacks', async (db) => {
  await converge(db);
  await db.sql('INSERT INTO notes VALUES (5)');
  const whole = await write(db, 1);
  db.commit({ ...file(), migrations: files(table('t') + table('notes'), 'DELETE FROM t;') });
  await db.converge();
  await db.sql('INSERT INTO t VALUES (2)', 'ALTER TABLE notes CLOSE');
  await db.backup();
  const [, incomplete, safety] = await db.snapshots();
  await db.lose();
  expect(codes(await converge(db, { restoreSnapshot: { snapshot: safety } }))[0]).toBe('store: request-unfit');

  const { message } = await converge(db, { restoreSnapshot: { snapshot: incomplete } });
  expect(message).toContain(`restore --snapshot ${whole} --table`);
  await restoreCommand(db, file())({ snapshot: whole, table: 'notes' });
  expect([await rows(db, 't'), await rows(db, 'notes')]).toEqual([[2], [5]]);
});

story('reopened', 'converge opens a store whose keys or address have changed, before the next backup', async (db) => {
  await converge(db);
  const first = await write(db, 1);
  await converge(db, { basePath: 'second' });
  await write(db, 2);
  await converge(db);
  expect(await db.snapshots()).toContain(first);
});

const recovered = async (db: Story) => [
  await rows(db, 't'),
  await db.as('app:pw'),
  await db.as('by_sql:x'),
  isHeld(db),
];

story.live('an automatic recovery ends well though each run is killed after its first change', async (blank) => {
  const db = await blank();
  await lostWithUser(db);
  const seen = new Set<string>();
  for (let isKilled = true; isKilled;) {
    let isNew = (isKilled = false);
    await db.converge({
      before(stmt) {
        if (isNew) return (isKilled = true);
        const kind = stmt.replace(/cdk8s_probe_\w+|cdk8s_restoring_\w+/g, '');
        isNew = /^(RESTORE|CREATE|DROP|ALTER)/.test(stmt) && !seen.has(kind);
        seen.add(kind);
        return false;
      },
    });
  }
  expect(db.record('converge')).toMatchObject({ result: 'done' });
  expect(await recovered(db)).toEqual([[1], 'ok', 'ok', false]);
});

story.live('two runs at once recover a cluster, while a backup waits for them', async (blank) => {
  const db = await blank();
  await lostWithUser(db);
  const records = await Promise.all([db.converge(), db.converge(), db.backup()]);
  expect(records.map(({ result, message }) => result === 'done' || message)).toEqual([true, true, true]);
  expect(await recovered(db)).toEqual([[1], 'ok', 'ok', false]);
  expect(db.record('goodBackup')).toMatchObject({ tables: ['doc.notes', 'doc.t'] });
});
