/** The default group moves to smaller disks of another class, in another zone, and takes its votes along. */
import { expect, test } from 'vitest';
import { until } from '../../support/process';
import { planLive } from '../rollout/steps';
import { database } from '../support/database';
import { CRATEDB, suite } from '../support/lab';
import { kill, status } from '../support/observe';
import { acrossStops, trustingGroup } from '../support/traffic';
import { reports, three, voters } from './votes';

function group(name: string, zone: string, disk: object) {
  const fields = trustingGroup({ name, zone });
  return { ...fields, resources: { ...fields.resources, disk } };
}

suite('a group is replaced', CRATEDB, () => {
  const hot = group('hot', 'zone-a', { size: '2Gi' });
  const fast = group('fast', 'zone-b', { size: '1Gi', storageClass: 'fast' });
  // No periodic run, which would carry on for a killed task before its Job does.
  const db = database('replace', { backups: false, tasks: { periodic: false }, nodes: { data: [hot] } });
  const holders = () => db.column("SELECT DISTINCT node['name'] FROM sys.shards ORDER BY 1");

  const killTask = (task: 'converge' | 'rollout') =>
    until(
      `the ${task} task`,
      async () => {
        const running = ['pods', '-l', `job-name=${db.jobName(task)}`, '--field-selector=status.phase=Running'];
        await kill(db, (await db.get(...running)).items[0].metadata.name, 'task');
        return true;
      },
      30,
    );

  test('in two commits, with both tasks killed on the way', async () => {
    await db.deploy();
    await db.sql('CREATE TABLE t (id INT) CLUSTERED INTO 3 SHARDS WITH (number_of_replicas = 0)');
    await db.sql('INSERT INTO t SELECT * FROM generate_series(1, 1000)');
    expect(await voters(db)).toEqual(three('data-hot'));

    await acrossStops(db, async () => {
      db.spec.nodes.data = [fast, { ...hot, drain: 3 }];
      await db.commit();
      await reports(db, 'rollout', /replacing crate-data-hot/);
      await Promise.all([killTask('converge'), killTask('rollout')]);
      expect(await status(db)).toMatch(/^(?![^]*drained: )[^]*The votes are moving to the group "fast"/);
      db.spec.nodes.data = [fast];
      await expect(db.render()).rejects.toThrow('drain-unproved');
      expect(await planLive(db)).toMatchObject({ code: 2, stdout: expect.stringContaining('drain-unfinished') });

      // The first moment at which anything says that the votes have moved.
      await reports(db, 'converge', /data-hot-2 empty/);
      expect(await voters(db)).toEqual(three('data-fast'));
      await db.proveDrain();
      await db.deploy();
    });

    expect([await voters(db), await holders()]).toEqual([three('data-fast'), three('data-fast')]);
    await db.sql('REFRESH TABLE t');
    expect(await db.column('SELECT count(*) FROM t')).toEqual([1000]);
    const awareness = "SELECT settings['cluster']['routing']['allocation']['awareness']['attributes'] FROM sys.cluster";
    expect(await db.column(awareness)).toEqual([['zone', 'host']]);
    expect(await status(db)).toMatch(/matches its manifests[^]*delete pvc data0-crate-data-hot-db-0/);
  });

  test('if the old voters are removed all the same, they leave one at a time', async () => {
    const last = group('last', 'zone-b', { size: '1Gi' });
    await acrossStops(db, async () => {
      // The window is closed, so no node restarts without its vote.
      db.spec.rolloutWindow = { cron: `0 ${(new Date().getUTCHours() + 12) % 24} * * *`, duration: '1h' };
      db.spec.nodes.data = [last, { ...fast, drain: 3 }];
      await db.commit();
      await reports(db, 'converge', /must restart without a vote/);
      await until('five voters', async () => (await voters(db)).length === 5);
      expect(await voters(db)).toEqual(expect.arrayContaining(three('data-fast')));
      // The old nodes learn from a mounted ConfigMap that they are no longer the master-eligible ones.
      for (const pod of three('crate-data-fast-db'))
        await until('the topology to arrive', async () =>
          (await db.kubectl('exec', pod, '--', 'cat', '/etc/crate/topology/CRATE_INITIAL_MASTERS')).includes('last'),
        );

      Object.assign(db.spec, { nodes: { data: [last] }, drained: { abandon: three('data-fast') } });
      await db.commit();
      const log = () => db.kubectl('logs', 'crate-data-fast-db-0', '-c', 'crate-control');
      await until('a node to wait for its turn', async () => (await log()).includes('gives up its own first'), 60);
      await db.settled();
    });
    expect([await voters(db), await holders()]).toEqual([three('data-last'), three('data-last')]);
  });
});
