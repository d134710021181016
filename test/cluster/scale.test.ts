import { beforeAll, expect, test } from 'vitest';
import { cli, until } from '../support/process';
import { database, labGroup } from './support/database';
import { applyObjects, CRATEDB, suite } from './support/lab';
import { status } from './support/observe';
import { acrossStops, trustingGroup, underTraffic } from './support/traffic';

suite('a cluster grows and shrinks from commits', CRATEDB, () => {
  const db = database('scale', { nodes: { data: [trustingGroup({ replicas: 1 })] } });
  const excluded = async () =>
    (await db.column("SELECT settings['cluster']['routing']['allocation']['exclude']['_name'] FROM sys.cluster"))[0];
  const holders = () => db.column("SELECT DISTINCT node['name'] FROM sys.shards ORDER BY 1");
  const requests = async () => (await db.get('pvc')).items.map((claim: any) => claim.spec.resources.requests.storage);
  const count = async (table: string) =>
    (await db.sql(`REFRESH TABLE ${table}`)) && (await db.column(`SELECT count(*) FROM ${table}`))[0];
  beforeAll(() => db.deploy());

  test('stopping a single node does not wait out the grace period, even with a replica that has no place', async () => {
    await db.sql('CREATE TABLE wanting (id INT) CLUSTERED INTO 1 SHARDS WITH (number_of_replicas = 1)');
    await db.kubectl('delete', 'pod', 'crate-data-hot-db-0', '--timeout=90s');
    await db.settled();
    expect(await db.column('SELECT health FROM sys.health')).toEqual(['YELLOW']);
  });

  test('one node to three, and three to four, restart no running pod', async () => {
    const failures = await underTraffic(db, async () => {
      for (const replicas of [3, 4]) {
        const before = await db.incarnations();
        db.group.replicas = replicas;
        await db.deploy();
        expect(await db.incarnations()).toMatchObject(before);
        expect(await db.column('SELECT count(*) FROM sys.nodes')).toEqual([replicas]);
      }
    });
    expect(failures).toEqual([]);
  });

  test('growTo raises every claim with no restart, also that of a later node', async () => {
    const before = await db.incarnations();
    db.group.resources.disk.growTo = '3GiB';
    await db.deploy();
    expect(await requests()).toEqual(Array(4).fill('3Gi'));
    db.group.replicas = 5;
    await db.deploy();
    expect(await requests()).toEqual(Array(5).fill('3Gi'));
    expect(await db.incarnations()).toMatchObject(before);
  });

  test('a drain that cannot finish fails with the table and the reason, and removing it undoes it', async () => {
    await db.sql(`SET GLOBAL PERSISTENT "cluster.routing.allocation.exclude._name" = 'someone-elses'`);
    await db.sql('CREATE TABLE everywhere (id INT) CLUSTERED INTO 1 SHARDS WITH (number_of_replicas = 4)');
    db.group.drain = 2;
    await db.commit();
    const { code, stdout } = await cli(['status', db.rendered, '--wait']);
    expect(code).toBe(1);
    expect(stdout).toMatch(/\[task-failed\].*data-hot-3, data-hot-4 cannot be emptied.*doc\.everywhere\. .*already/);
    expect(await excluded()).toBe('someone-elses,data-hot-3,data-hot-4');

    delete db.group.drain;
    await db.deploy();
    expect(await excluded()).toBe('someone-elses');
    await db.sql('DROP TABLE everywhere');
  });

  test('full disks fail a drain too, and the Job can be retried as the manual says', async () => {
    await db.sql('CREATE TABLE lonely (id INT) CLUSTERED INTO 10 SHARDS WITH (number_of_replicas = 0)');
    await db.sql('INSERT INTO lonely SELECT * FROM generate_series(1, 5000)');
    await until('shards on every node', async () => (await holders()).length === 5);
    // Each disk of the lab holds nothing but these few shards.
    await db.sql(`SET GLOBAL TRANSIENT "cluster.routing.allocation.disk.watermark.low" = '0.001%'`);
    // With growTo, the drain would first wait ten minutes for a resize.
    delete db.group.resources.disk.growTo;
    db.group.drain = 2;
    await db.accept('grow-to-lowered');
    await db.commit();
    expect(await db.jobResult()).toBe('Failed');
    expect((await db.record('last-converge')).message).toMatch(/doc\.lonely.*low watermark/);

    const failures = await underTraffic(db, async () => {
      await db.sql('RESET GLOBAL "cluster.routing.allocation.disk.watermark.low"');
      await db.follow('troubleshooting.md', 'retry');
      await db.apply();
      expect(await db.follow('operations.md', 'wait')).toMatch(/data-hot-4 +ready +\S+ +0 .*drained/);
      expect(await holders()).toEqual(['data-hot-0', 'data-hot-1', 'data-hot-2']);
    });
    expect(failures).toEqual([]);
  });

  test('five nodes go to three and back to four, and a table without replicas stays whole', async () => {
    await acrossStops(db, async () => {
      await db.proveDrain();
      db.group.replicas = 3;
      delete db.group.drain;
      await db.commit();
      await until('converge to see them stopping', async () =>
        (await db.record('last-converge')).message.includes('still stopping'),
      );
      expect(await excluded()).toContain('data-hot-');
      await db.settled();
      expect([await excluded(), await count('lonely'), (await db.pods()).length]).toEqual(['someone-elses', 5000, 3]);

      db.group.replicas = 4;
      await db.deploy();
      await until('shards on the node that returned', async () => (await holders()).includes('data-hot-3'));
    });
    expect(await count('lonely')).toBe(5000);
  });
});

suite('a cluster that cannot start or grow says why', CRATEDB, () => {
  const group = labGroup({ replicas: 1, env: { EXTRA: { secretKeyRef: { name: 'extra', key: 'value' } } } });
  Object.assign(group.resources.disk, { storageClass: 'rigid', growTo: '2Gi' });
  const db = database('stuck', { nodes: { data: [group] } });
  const claim = 'data0-crate-data-hot-db-0';

  test('an unbound claim', async () => {
    await applyObjects([
      {
        apiVersion: 'storage.k8s.io/v1',
        kind: 'StorageClass',
        metadata: { name: 'rigid' },
        provisioner: 'kubernetes.io/no-provisioner',
      },
      // The lab offers no volume of this mode, so the claim stays pending.
      {
        apiVersion: 'v1',
        kind: 'PersistentVolumeClaim',
        metadata: {
          name: claim,
          namespace: db.namespace,
          labels: { 'app.kubernetes.io/component': 'cratedb', 'app.kubernetes.io/name': 'db' },
        },
        spec: {
          storageClassName: 'rigid',
          accessModes: ['ReadWriteMany'],
          resources: { requests: { storage: '1Gi' } },
        },
      },
    ]);
    await db.commit();
    expect(await status(db)).toMatch(/\[unbound-claim\].*data0-crate-data-hot-db-0.*\n +Next: .*"rigid"/);
    await db.kubectl('delete', 'pvc', claim, '--wait=false');
    await db.kubectl('delete', 'pod', 'crate-data-hot-db-0');
  });

  test('a missing Secret', async () => {
    await until('status to name it', async () => /\[missing-secret\].*secret "extra" not found/.test(await status(db)));
    expect(await cli(['status', db.rendered, '--wait', '--timeout', '1'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Gave up waiting after 1 s'),
    });
    await db.putSecret('extra', { value: 'here' });
  });

  test('a storage class that cannot expand, which does not keep the cluster from forming', async () => {
    expect(await db.jobResult()).toBe('Failed');
    expect(await status(db)).toMatch(/\[task-failed\].*storage class "rigid" cannot expand/);
    await db.rolledOut();
    expect(await until('system to log in', () => db.column('SELECT 1'))).toEqual([1]);
  });
});
