import { beforeAll, expect, test } from 'vitest';
import { database } from './support/database';
import { CRATEDB, suite } from './support/lab';
import { green } from './support/observe';
import { firstRelease, HISTORY, takeThisRelease } from './support/release';
import { basic, query } from './support/sql';
import { acrossStops, underTraffic } from './support/traffic';

suite('a cluster on the manifests of 0.1.0 takes the new ones', { ...CRATEDB, ...HISTORY }, () => {
  const user = (grants: object[]) => ({ name: 'app', password: { secretKeyRef: { name: 'app', key: 'p' } }, grants });
  const db = database('release', {
    users: [user([{ privileges: ['DQL', 'DML'], schema: 'doc' }])],
    backups: { volume: { claimName: 'backups', keep: 1 } },
  });
  const pod = 'crate-data-hot-db-2';
  const asApp = { headers: basic('app', 'from before') };
  const lasting = async () => {
    const { items } = await db.get('services,persistentvolumeclaims,secrets');
    return items.map(({ metadata, spec, data }: any) => [metadata.name, metadata.uid, spec?.clusterIP, data]);
  };
  let before: unknown;

  beforeAll(async () => {
    db.cli = await firstRelease();
    await db.putClaim('backups');
    await db.putSecret('app', { p: 'from before' });
    await db.deploy();
    await db.sql('CREATE TABLE t (id INT) CLUSTERED INTO 3 SHARDS WITH (number_of_replicas = 1)');
    await green(db);
    expect((await db.runTask('backup')).result).toBe('Complete');
    before = await lasting();
  });

  test('new tasks work through the old sidecars, and age out the old backup', async () => {
    const [pods, old] = [await db.incarnations(), (await db.snapshots()).map(([name]) => name)];
    const failures = await underTraffic(
      db,
      async () => {
        db.group.hold = true;
        await takeThisRelease(db);
        db.spec.users = [user([{ privileges: ['DQL', 'DML', 'DDL'], schema: 'doc' }])];
        await db.deploy();
        expect((await db.runTask('backup')).result).toBe('Complete');
      },
      asApp,
    );
    expect(failures).toEqual([]);
    await query(db.url, asApp.headers, 'CREATE VIEW mine AS SELECT 1 AS one');
    const snapshots = (await db.snapshots()).map(([name]) => name);
    expect([old.length, snapshots.length, snapshots.includes(old[0])]).toEqual([1, 1, false]);
    expect(await db.incarnations()).toEqual(pods);
  });

  test('new code runs in an old pod, and pauses the rebuilding of its shards', async () => {
    const restart = async () => {
      await db.kubectl('delete', 'pod', pod);
      await db.settled();
    };
    // The first restart brings the new code, and the second stops with it.
    await acrossStops(db, () => restart().then(restart), asApp);
    expect((await db.get('pod', pod)).spec.initContainers[0].command).toContain('--expose-gc');
    expect(await db.kubectl('logs', pod, '-c', 'crate-control')).toContain('after the absence of data-hot-2');
  });

  test('releasing the hold replaces every pod, and loses no write', async () => {
    delete db.group.hold;
    await acrossStops(db, () => db.deploy(), asApp);
    for (const { spec } of await db.pods()) expect(spec.containers[0].image).toMatch(/^docker\.io\//);
    expect(await lasting()).toEqual(before);
  });
});
