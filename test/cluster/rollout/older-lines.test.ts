/** Supervised rollouts on the lines before the tested ones, which a cluster has to pass on its way up. */
import { expect, test } from 'vitest';
import { database, labGroup } from '../support/database';
import { releaseOf, suite, withLines } from '../support/lab';
import { S3, S3_KEYS, s3Store } from '../support/s3';
import { replacedSince, says, versions } from './steps';

const PODS = ['crate-data-hot-db-0', 'crate-data-cold-db-0'];
const twoNodes = () => ({ data: ['hot', 'cold'].map((name) => labGroup({ name, replicas: 1 })) });

suite('a supervised restart on 5.10', withLines('5.10'), () => {
  const db = database('restart-5', {
    rollout: 'supervised',
    cluster: { version: releaseOf('5.10') },
    nodes: twoNodes(),
  });
  const ALLOCATION = '"cluster.routing.allocation.enable"';
  const PINNED = '"routing.allocation.require.node_name"';

  test("waits for a shard's only copy to get a replica, and then replaces every pod", async () => {
    await db.deploy();
    await db.sql(`CREATE TABLE t (id INT) CLUSTERED INTO 1 SHARDS WITH (number_of_replicas = 1, ${PINNED} = 'cold')`);
    await db.sql('INSERT INTO t SELECT g FROM generate_series(1, 100) AS g');
    await db.sql(`SET GLOBAL TRANSIENT ${ALLOCATION} = 'primaries'`);
    await db.sql(`ALTER TABLE t RESET (${PINNED})`);
    const before = await db.incarnations();
    db.spec.cluster.restart = 'now';
    await db.commit();
    await says(db, 'data-cold-0 is next, but has the only started copy of a shard of doc.t', 420);
    await db.sql(`RESET GLOBAL ${ALLOCATION}`);

    expect(await db.jobResult(db.jobName('rollout'), 600)).toBe('Complete');
    expect((await replacedSince(db, before)).sort()).toEqual(PODS.toSorted());
    await db.settled();
    expect(await db.column('SELECT count(*) FROM t')).toEqual([100]);
  });

  test('has a stop check that can count the shards', async () => {
    await db.sql(`ALTER TABLE t SET (number_of_replicas = 0)`);
    const [node] = await db.column('SELECT node[\'name\'] FROM sys.shards WHERE "primary"');
    const pod = `crate-${String(node).replace(/\d+$/, 'db-$&')}`;
    await db.kubectl('delete', 'pod', pod, '--wait=false');
    const log = () => db.kubectl('logs', pod, '-c', 'crate-control');
    await expect.poll(log, { timeout: 25_000, interval: 1000 }).toContain('it has the last copy of a shard');
  });
});

suite('a supervised upgrade from 6.2 to 6.3, without the sidecar', { ...withLines('6.2', '6.3'), ...S3 }, () => {
  const store = s3Store();
  const db = database('upgrade-6-2', {
    rollout: 'supervised',
    cluster: { version: releaseOf('6.2') },
    sidecar: { enabled: false },
    nodes: twoNodes(),
    backups: { aws: { ...store.fields, cron: '0 0 1 1 *' } },
  });
  const snapshots = () =>
    db.column("SELECT name FROM sys.snapshots WHERE state = 'SUCCESS' AND repository LIKE 'cdk8s_backup%'");

  test('takes its snapshot in S3 with a region, which 6.2 does not know, and backups go on', async () => {
    expect(db.spec.backups.aws.region).toBeDefined();
    await db.putSecret('s3', S3_KEYS[0]);
    await db.deploy();
    await db.sql('CREATE TABLE t (id INT) CLUSTERED INTO 1 SHARDS WITH (number_of_replicas = 1)');
    await db.sql('INSERT INTO t SELECT g FROM generate_series(1, 100) AS g');
    expect(await db.runTask('backup')).toMatchObject({ result: 'Complete' });
    const first = await snapshots();

    db.spec.cluster.version = releaseOf('6.3');
    await db.commit();
    expect(await db.jobResult(db.jobName('rollout'), 600)).toBe('Complete');
    await db.settled();
    expect(await versions(db)).toEqual([releaseOf('6.3')]);
    expect(await db.column('SELECT count(*) FROM t')).toEqual([100]);

    expect(await db.runTask('backup')).toMatchObject({ result: 'Complete' });
    const all = await snapshots();
    expect([first.length, all.length, all.includes(first[0])]).toEqual([1, 3, true]);
  });
});
