import { beforeAll, expect, test } from 'vitest';
import { database, labGroup } from './support/database';
import { applyObjects, CRATEDB, suite } from './support/lab';
import { status } from './support/observe';
import { basic, post } from './support/sql';

suite('one failure does not stop the other tasks', CRATEDB, () => {
  const password = { secretKeyRef: { name: 'app', key: 'password' } };
  const db = database('failures', {
    nodes: { data: [labGroup({ replicas: 1 })] },
    backups: { volume: { claimName: 'shared', keep: 2 } },
    roles: [{ name: 'readers', grants: [{ privileges: ['DQL'] }] }],
    users: [{ name: 'app', password, grants: [{ privileges: ['ALL'] }] }],
  });
  const [READ, WRITE] = ['SELECT * FROM doc.t', 'INSERT INTO doc.t VALUES (1)'];
  const as = async (user: string, secret: string, stmt: string) => {
    const reply = await post(db.url, { stmt }, basic(user, secret));
    return reply.status === 200 ? 'ok' : reply.body.startsWith('{') ? 'refused' : 'no login';
  };

  beforeAll(async () => {
    const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
    await applyObjects([
      { apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata: { name: 'shared', namespace: db.namespace }, spec },
    ]);
    await db.putSecret('app', { password: 'first' });
    await db.deploy();
    await db.sql('CREATE TABLE t (id INT) CLUSTERED INTO 1 SHARDS');
    await db.sql('CREATE BLOB TABLE pictures CLUSTERED INTO 1 SHARDS');
    await db.sql("CREATE USER by_hand WITH (password = 'theirs')");
    await db.sql('GRANT readers TO by_hand');
  });

  test('a backup names the blob table that it leaves out, and fails until the file says that this is meant', async () => {
    expect(await db.runTask('backup')).toEqual({ result: 'Failed', log: expect.stringContaining('blob.pictures') });
    expect(await status(db)).toContain('the last backup is incomplete');
    db.spec.backups.skipBlobTables = true;
    await db.deploy();
    expect((await db.runTask('backup')).result).toBe('Complete');
  });

  test('a failed restore and a refused grant stop no revoke, password change or backup', async () => {
    await db.putSecret('app', { password: 'second' });
    db.spec.cluster.restoreSnapshot = { snapshot: 'latest', tables: ['doc.t'] };
    db.spec.roles = [];
    // CrateDB refuses the second grant, because doc.t is no view.
    db.spec.users[0].grants = [
      { privileges: ['DQL'], schema: 'doc' },
      { privileges: ['DQL'], view: 'doc.t' },
    ];
    await db.commit();
    expect(await db.jobResult()).toBe('Failed');
    expect(await status(db)).toMatch(/\[task-failed\].*never overwrites[^]*refuses to grant DQL ON VIEW doc\.t/);
    expect([
      await as('app', 'first', READ),
      await as('app', 'second', READ),
      await as('app', 'second', WRITE),
      await as('by_hand', 'theirs', READ),
    ]).toEqual(['no login', 'ok', 'refused', 'refused']);
    expect((await db.runTask('backup')).result).toBe('Complete');
  });

  test('a DENY stays, and status says that it overrides a grant', async () => {
    await db.sql('DENY DQL ON SCHEMA doc TO app');
    delete db.spec.cluster.restoreSnapshot;
    db.spec.users[0].grants.pop();
    await db.deploy();
    expect(await as('app', 'second', READ)).toBe('refused');
    expect(await status(db)).toContain('a DENY forbids it');
  });

  test('a store that cannot be written fails the Job, and is named', async () => {
    const before = await db.snapshots();
    const { location } = await db.repository();
    await db.kubectl('exec', 'crate-data-hot-db-0', '-c', 'crate', '--', 'chmod', '-R', 'a-w', location);
    expect(await db.runTask('backup')).toEqual({
      result: 'Failed',
      log: expect.stringMatching(/ERROR failed.*the fs store \S+ cannot be used/),
    });
    expect(await status(db)).toContain('the last backup failed');
    expect(await db.snapshots()).toEqual(before);
  });
});
