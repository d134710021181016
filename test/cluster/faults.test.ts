import { beforeAll, expect, test } from 'vitest';
import { docBlock } from '../support/docs';
import { cli, CLI, run, until } from '../support/process';
import { startCli } from '../support/running';
import { database, labGroup, type Database } from './support/database';
import { CRATEDB, suite } from './support/lab';
import { green, keepDown, kill, masterPod, status } from './support/observe';
import { post } from './support/sql';
import { trustingGroup, underTraffic } from './support/traffic';

const NEEDS = { ...CRATEDB, 'a JDK 25 in LAB_JDK': process.env.LAB_JDK };

const repairLine = (db: Database) => ['repair-quorum', db.name, '-n', db.namespace];

/** Runs repair-quorum, and types `input` at its question. */
async function repair(db: Database, input: string, ...flags: string[]) {
  const { code, stdout, stderr } = await cli([...repairLine(db), '--format', 'json', ...flags], { input });
  expect(await db.kubectl('get', 'jobs,pods', '-o', 'name')).not.toContain('crate-repair');
  return { code, stderr, ...JSON.parse(stdout) };
}

/** Runs a block of the page on recovery that asks a question. */
const followTyping = (db: Database, id: string, input: string) =>
  run('bash', ['-euc', `cdk8s-cratedb() { node "${CLI}" "$@"; }\n${docBlock('recovery.md', id)}`], {
    env: { NAME: db.name, NAMESPACE: db.namespace },
    input,
  });

suite('a cluster returns to service by itself', NEEDS, () => {
  const db = database('faults', {
    sidecar: { callers: [{}] },
    tasks: { cron: '* * * * *' },
    nodes: { data: [trustingGroup()] },
  });
  const pod = (ordinal: number) => `crate-data-hot-db-${ordinal}`;
  const clusterId = async () => (await db.column('SELECT id FROM sys.cluster'))[0];
  const suspend = async (suspended: boolean) => {
    db.spec.suspended = suspended;
    await (suspended ? db.deploy() : db.commit());
  };
  /** After the fault the manifests are applied again, as GitOps would, and nothing else is done. */
  const survives = (fault: () => Promise<unknown>) =>
    underTraffic(db, async () => {
      const id = await clusterId();
      await fault();
      await db.apply();
      await db.settled();
      await green(db);
      expect([await clusterId(), await db.column('SELECT count(*) FROM sys.nodes')]).toEqual([id, [3]]);
    });
  beforeAll(() => db.deploy());

  test.for(['crate', 'crate-control'])('after the container %s is killed', async (container) => {
    await survives(async () => {
      const master = await masterPod(db);
      const before = (await db.incarnations())[master];
      await kill(db, master, container);
      await until('a restart', async () => (await db.incarnations())[master] !== before);
      await db.kubectl('wait', 'pod', master, '--for=condition=Ready', '--timeout=120s');
    });
  });

  test('after a task is killed halfway', async () => {
    await survives(async () => {
      // It creates the user, and then waits for the Secret.
      db.spec.users = [{ name: 'late', password: { secretKeyRef: { name: 'late', key: 'password' } }, grants: [] }];
      await db.commit();
      await until('the user', async () => (await db.column("SELECT 1 FROM sys.users WHERE name = 'late'")).length);
      await until('status to name the Secret', async () =>
        /\[missing-secret\].*the Secret late does not exist/.test(await status(db)),
      );
      const job = db.objects().find((object) => object.kind === 'Job').metadata.name;
      await kill(db, (await db.get('pods', '-l', `job-name=${job}`)).items[0].metadata.name, 'task');
      await db.putSecret('late', { password: 'at last' });
      expect([await db.jobResult(), (await db.get('job', job)).status.failed]).toEqual(['Complete', 1]);
    });
    expect(await db.column("SELECT password IS NOT NULL FROM sys.users WHERE name = 'late'")).toEqual([true]);
  });

  test('after one disk is lost', async () => {
    await survives(async () => {
      await db.kubectl('delete', 'pvc', `data0-${pod(0)}`, '--wait=false');
      await db.kubectl('delete', 'pod', pod(0), '--grace-period=1');
    });
    expect((await db.get('pvc', `data0-${pod(0)}`)).metadata.deletionTimestamp).toBeUndefined();
  });

  test('after one disk is lost while it is stopped', async () => {
    await survives(async () => {
      await suspend(true);
      await db.kubectl('delete', 'pvc', `data0-${pod(1)}`);
      await suspend(false);
    });
  });

  test('after the token Secret and the state ConfigMap are deleted', async () => {
    const before = await db.incarnations();
    await survives(async () => {
      await db.kubectl('delete', 'secret/crate-control-db', 'configmap/crate-state-db');
      await db.apply();
      const token = await until('a new token', () => db.secret('crate-control-db', 'token'));
      const url = await db.execUrl();
      await until(
        'the sidecar to take it',
        async () => (await post(url, { stmt: 'SELECT 1' }, { token })).status === 200,
      );
      await until(
        'bootstrapping to be off',
        async () => (await db.get('configmap', 'crate-state-db')).data.CRATE_INITIAL_MASTERS === '',
      );
    });
    expect(await db.incarnations()).toEqual(before);
  });

  test('after a time without a quorum, which status names', async () => {
    await survives(async () => {
      const release = await keepDown(db, pod(1), pod(2));
      await until('status to name it', async () => /\[no-quorum\].*1 of 3/.test(await status(db)));
      await release();
    });
  });

  test('a lost quorum is recovered by following the manual', async () => {
    await db.sql('CREATE TABLE everywhere (id INT) CLUSTERED INTO 2 SHARDS WITH (number_of_replicas = 2)');
    await db.sql('INSERT INTO everywhere SELECT * FROM generate_series(1, 100)');
    await db.sql('CREATE ROLE made_by_hand');
    await green(db);
    await suspend(true);
    await db.kubectl('delete', 'pvc', `data0-${pod(1)}`, `data0-${pod(2)}`);
    await suspend(false);
    await until('status to name it', async () =>
      /\[blank-disks\].*db-1, .*db-2 .*\n.*#recover-a-lost-quorum/.test(await status(db)),
    );

    await suspend(true);
    expect(await repair(db, 'y\n')).toMatchObject({
      code: 1,
      error: expect.stringContaining('nothing was changed'),
      survivor: pod(0),
      disks: [
        { holds: 'data', tables: expect.arrayContaining(['doc.everywhere']) },
        { holds: 'blank' },
        { holds: 'blank' },
      ],
    });
    expect(await followTyping(db, 'quorum', 'db\n')).toContain(`from ${pod(0)}`);
    await suspend(false);
    await db.settled();
    expect([
      await db.column('SELECT count(*) FROM everywhere'),
      await db.column('SELECT count(*) FROM sys.nodes'),
      await db.column("SELECT count(*) FROM sys.roles WHERE name = 'made_by_hand'"),
    ]).toEqual([[100], [3], [1]]);
  });

  test('after every disk is lost it stays down, and starts afresh by following the manual', async () => {
    await db.kubectl('delete', 'pvc', '--all', '--wait=false');
    await db.kubectl('delete', 'pods', pod(0), pod(1), pod(2), '--grace-period=1');
    await until('status to name it', async () => /\[blank-disks\].*\n.*#start-afresh/.test(await status(db)));

    await suspend(true);
    await db.follow('recovery.md', 'afresh');
    await suspend(false);
    await db.settled();
    expect([
      await db.column('SELECT count(*) FROM sys.health'),
      await db.column('SELECT count(*) FROM sys.nodes'),
    ]).toEqual([[0], [3]]);
  });
});

suite('a cluster with dedicated masters', NEEDS, () => {
  const db = database('masters', {
    nodes: { master: labGroup({ replicas: 3 }), data: [labGroup({ replicas: 1 })] },
  });

  test('keeps the shards of its data node through a lost quorum', async () => {
    await db.deploy();
    await db.sql('CREATE TABLE iot.parted (id INT, p INT) CLUSTERED INTO 1 SHARDS PARTITIONED BY (p)');
    await db.sql('INSERT INTO iot.parted SELECT g, g % 2 FROM generate_series(1, 100) AS g');
    db.spec.suspended = true;
    await db.deploy();

    const stopped = startCli(repairLine(db));
    await stopped.sees(/Started the Job/);
    stopped.signal();
    expect((await stopped.ended()).code).toBe(130);
    expect(await db.kubectl('get', 'jobs,pods', '-o', 'name')).not.toContain('crate-repair');

    await db.kubectl('delete', 'pvc', 'data0-crate-master-db-0', 'data0-crate-master-db-2');
    const result = await repair(db, 'db\n');
    expect(result).toMatchObject({
      code: 0,
      repaired: true,
      survivor: 'crate-master-db-1',
      detached: ['crate-data-hot-db-0'],
      lost: [],
    });
    expect(result.stderr).toMatch(/crate-data-hot-db-0 +no +data .* 2 +iot.parted\n/);
    // A second run finds nothing to repair.
    const again = await repair(db, 'db\n');
    expect([again.code, again.repaired, again.disks.map((disk: any) => disk.holds).sort()]).toEqual([
      0,
      false,
      ['data', 'detached', 'no claim', 'no claim'],
    ]);

    db.spec.suspended = false;
    await db.deploy();
    await green(db);
    expect([
      await db.column('SELECT count(*) FROM iot.parted'),
      await db.column('SELECT count(*) FROM sys.nodes'),
    ]).toEqual([[100], [4]]);
  });
});
