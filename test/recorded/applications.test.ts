import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { OWNER_LABELS } from '../../sidecar/shared/contract';
import { faultPath } from '../support/fault-files';
import { files, table } from './support/migrations';
import { HAS_0_2_0, release020, TODAY } from './support/release';
import { backUp } from './support/store';
import { codes, fault, stories, type Story } from './support/story';

const story = stories('applications');
const FALSE = 'SELECT count(*) > 0 FROM t';

const user = (name: string) => ({
  name,
  password: { secretKeyRef: { name: 'passwords', key: name } },
  connectionSecret: { name: `crate-${name}` },
  grants: [{ privileges: ['DQL'], table: 'doc.t' }],
});

/** Puts the user's connection Secret there as the manifests do, which is empty. */
function applySecret(db: Story, name: string) {
  db.kube.objects.delete(`Secret/crate-${name}`);
  db.kube.put('Secret', `crate-${name}`, {
    metadata: { labels: { [OWNER_LABELS.name]: 'db', [OWNER_LABELS.namespace]: 'data' } },
  });
}

function prepare(db: Story, name: string, password = 'first') {
  db.kube.putSecret('passwords', name, password);
  applySecret(db, name);
}

function read(db: Story, name: string, key = 'password') {
  const value = db.kube.objects.get(`Secret/crate-${name}`)?.data?.[key];
  return value && Buffer.from(value, 'base64').toString();
}

/** Runs converge, and gives the statements that it sent once the user's Secret had this password. */
async function sentAfterFilling(db: Story, name: string, password = 'first') {
  const late: string[] = [];
  const before = (stmt: string) => {
    if (read(db, name) === password) late.push(stmt);
  };
  const { result } = await db.converge({ before });
  expect([result, read(db, name)]).toEqual(['done', password]);
  return late.join('\n');
}

story('new-cluster', 'a new cluster fills the Secret only when its tables exist', async (db) => {
  const spec = fault('secret-before-tables/cluster.yaml');
  const sql = readFileSync(join(dirname(faultPath('secret-before-tables')), 'sql/V1__tables.sql'), 'utf8');
  const { password } = user('app');
  prepare(db, 'app');
  db.commit({ ...spec, migrations: files(sql), users: [{ ...spec.users[0], password }] });
  expect(await sentAfterFilling(db, 'app')).not.toMatch(/CREATE TABLE|GRANT/);
  expect(await db.as('app:first', 'SELECT * FROM plant.events')).toBe('ok');
});

story('stuck', 'a failed migration holds back a new user, and no application that has started', async (db) => {
  prepare(db, 'app');
  db.commit({ migrations: files(table('t'), FALSE), users: [user('app')] });
  const failed = await db.converge();
  expect([failed.result, read(db, 'app')]).toEqual(['failed', undefined]);
  expect(failed.message).toContain('data/crate-app of app is filled once all migrations have been applied');

  await db.sql('INSERT INTO t VALUES (1)', 'REFRESH TABLE t');
  expect(await sentAfterFilling(db, 'app')).not.toMatch(/count\(\*\) > 0|GRANT/);

  // One commit brings a user, a migration that fails, and another password.
  const later = files(table('t'), FALSE, 'SELECT count(*) > 1 FROM t');
  prepare(db, 'late');
  db.kube.putSecret('passwords', 'app', 'second');
  db.commit({ migrations: later, users: [user('app'), user('late')] });
  expect(codes(await db.converge())).toEqual(expect.arrayContaining(['users: connection-waiting']));
  expect([read(db, 'app'), await db.as('app:second'), read(db, 'late')]).toEqual(['second', 'ok', undefined]);

  applySecret(db, 'app');
  expect([(await db.converge()).result, read(db, 'app'), read(db, 'late')]).toEqual(['failed', 'second', undefined]);

  await db.sql('INSERT INTO t VALUES (2)', 'REFRESH TABLE t');
  await sentAfterFilling(db, 'late');
  db.commit({ migrations: later });
  await db.converge();
  expect(await db.column("SELECT name FROM sys.roles WHERE name LIKE 'cdk8s:connected:%'")).toEqual([]);
});

story(
  'restored',
  "after a restore, a Secret that outlived the cluster waits for the snapshot's missing tables",
  async (db) => {
    const file = { backups: { volume: { claimName: 'b' }, ifLost: 'restore' }, users: [user('app')] };
    prepare(db, 'app');
    db.commit({ ...file, migrations: files(table('t')) });
    await db.converge();
    await backUp(db);
    const survivor = db.kube.objects.get('Secret/crate-app')!;
    await db.lose();

    db.kube.objects.set('Secret/crate-app', survivor);
    db.kube.putSecret('passwords', 'app', 'second');
    db.commit({ ...file, migrations: files(table('t'), table('u')) });
    expect(await sentAfterFilling(db, 'app', 'second')).not.toMatch(/RESTORE|CREATE TABLE|GRANT/);
    expect([db.sent.join().includes('RESTORE SNAPSHOT'), await db.column('SELECT count(*) FROM u')]).toEqual([
      true,
      [0],
    ]);
  },
);

story('renamed', 'a Secret passes to another user at once, even while a migration fails', async (db) => {
  prepare(db, 'app');
  db.commit({ migrations: files(table('t')), users: [user('app')] });
  await db.converge();
  db.kube.putSecret('passwords', 'next', 'second');
  const next = { ...user('next'), connectionSecret: { name: 'crate-app' } };
  db.commit({ migrations: files(table('t'), FALSE), users: [next] });
  expect((await db.converge()).result).toBe('failed');
  expect([read(db, 'app', 'username'), await db.as(`next:${read(db, 'app')}`)]).toEqual(['next', 'ok']);
});

story('recovered', 'after a restore, a migration that fails again holds back only a new user', async (db) => {
  const backups = { volume: { claimName: 'b' }, ifLost: 'restore' };
  prepare(db, 'app');
  db.commit({ backups, migrations: files(table('t')), users: [user('app')] });
  await db.converge();
  await backUp(db);
  await db.lose();

  for (const name of ['app', 'late']) prepare(db, name);
  db.commit({ backups, migrations: files(table('t'), FALSE), users: [user('app'), user('late')] });
  expect([(await db.converge()).result, read(db, 'app'), read(db, 'late')]).toEqual(['failed', 'first', undefined]);
  expect(await db.as('app:first', 'SELECT * FROM t')).toBe('ok');
  await db.converge();
  expect(await db.column("SELECT count(*) FROM sys.roles WHERE name LIKE 'cdk8s:connected:%'")).toEqual([1]);
});

if (HAS_0_2_0)
  story('upgrade', 'a Secret of release 0.2.0 gets the new keys, even while a migration fails', async (db) => {
    prepare(db, 'app');
    db.release = release020();
    db.commit({ migrations: files(table('t')), users: [user('app')] });
    await db.converge();
    const before = db.kube.objects.get('Secret/crate-app')!.data!;
    expect(Object.keys(before)).toHaveLength(7);

    db.release = TODAY;
    db.commit({ migrations: files(table('t'), FALSE), users: [user('app')] });
    expect([(await db.converge()).result, read(db, 'app', 'http-port')]).toEqual(['failed', '4200']);
    expect(db.kube.objects.get('Secret/crate-app')!.data).toMatchObject(before);
    db.kube.putSecret('passwords', 'app', 'second');
    expect([(await db.converge()).result, read(db, 'app')]).toEqual(['failed', 'second']);
  });
