/** What can go wrong during a supervised rollout, and the way out of one. */
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { until } from '../../support/process';
import { CURRENT, PREVIOUS } from '../support/lab';
import { isReady, pidOf } from '../support/observe';
import { trustingGroup } from '../support/traffic';
import { underEachApplier } from './appliers';
import {
  awaitsApproval,
  backupsToVolume,
  commitAccepting,
  replacedSince,
  says,
  settled,
  unnoticed,
  versions,
} from './steps';

const COLD = 'crate-data-cold-db-0';

underEachApplier('mishaps of a supervised rollout', 'mishaps', (applier) => {
  const { db, commit, isHealthy } = applier;
  const cold = () => db.spec.nodes.data[1];

  async function signalTask(signal: 'SIGKILL' | 'SIGSTOP') {
    const running = ['pods', '-l', `job-name=${db.jobName('rollout')}`, '--field-selector=status.phase=Running'];
    await until('the task', async () => {
      const pid = await pidOf(db, (await db.get(...running)).items[0].metadata.name, 'task');
      return process.kill(pid, signal);
    });
  }

  test('creates the cluster, and switching supervision on restarts nothing', async () => {
    db.spec.cluster.version = PREVIOUS;
    Object.assign(db.spec, {
      rollout: 'rolling',
      ...backupsToVolume(),
      // No periodic run, which would carry on for a killed task before its Job does.
      tasks: { periodic: false },
      nodes: { data: [trustingGroup({ name: 'hot' }), trustingGroup({ name: 'cold', replicas: 1 })] },
    });
    await commit();
    await says(db, 'matches its manifests', 480);
    const before = await db.incarnations();
    db.spec.rollout = 'supervised';
    await commit();
    await settled(applier);
    expect(await db.incarnations()).toEqual(before);
  });

  test('a bad setting stops one pod, and its revert heals it', async () => {
    const before = await db.incarnations();
    await unnoticed(db, async () => {
      db.spec.cluster.settings = { 'no.such.setting': 1 };
      await commit();
      await says(db, /Stuck \[bad-setting\]: crate-data-cold-db-0[^]*/);
      await says(db, 'data-cold-0 must be in the cluster and ready first');
      expect(await isHealthy()).toBe(false);
      delete db.spec.cluster.settings;
      await commit();
      await settled(applier);
    });
    expect(await replacedSince(db, before)).toEqual([COLD]);
  });

  test('a pod that is deleted before the snapshot waits for it, through the death of the task', async () => {
    // A slow store, so that there is time to kill the task during the snapshot.
    await db.runTask('backup');
    const { name: repository, location } = await db.repository();
    await db.sql(`DROP REPOSITORY "${repository}"`);
    await db.sql(`CREATE REPOSITORY "${repository}" TYPE fs WITH (location = ?, max_snapshot_bytes_per_sec = '10kb')`, [
      location,
    ]);
    await db.sql('CREATE TABLE bulk (body TEXT) CLUSTERED INTO 1 SHARDS WITH (number_of_replicas = 1)');
    await db.sql('INSERT INTO bulk SELECT md5(g::TEXT) FROM generate_series(1, 3000) AS g');
    const snapshots = async () => (await db.snapshots()).slice(1).map(([, ...rest]) => rest);
    const before = await db.incarnations();

    await unnoticed(db, async () => {
      const closed = `0 ${(new Date().getUTCHours() + 12) % 24} * * *`;
      db.spec.rolloutWindow = { cron: closed, duration: '1h' };
      db.spec.cluster.version = CURRENT;
      await commit();
      await says(db, /the rollout window .* is closed until/);
      expect((await db.get('configmap', 'crate-state-db')).data).not.toHaveProperty('CRATE_ROLLOUT_PROGRESS');
      expect([await db.incarnations(), await snapshots()]).toEqual([before, []]);

      await signalTask('SIGSTOP');
      await db.kubectl('delete', 'pod', COLD);
      await awaitsApproval(db, COLD);
      await says(db, 'CrateDB has not been started in crate-data-cold-db-0');
      await signalTask('SIGKILL');
      await until('the snapshot', async () => (await snapshots()).length > 0);
      await signalTask('SIGKILL');
      expect([(await snapshots())[0]![0], await versions(db)]).toEqual(['IN_PROGRESS', [PREVIOUS]]);
      await until('the pod to start', async () => isReady(await db.get('pod', COLD)), 420);
      await says(db, /the rollout window .* is closed until/);
    });
    expect((await snapshots()).at(-1)).toEqual(['SUCCESS', PREVIOUS]);
    expect([await versions(db), await replacedSince(db, before)]).toEqual([[PREVIOUS, CURRENT], [COLD]]);
  });

  test('the task is killed while a pod stops and while one starts, and a second commit takes over', async () => {
    const before = await db.incarnations();
    const replaced = (count: number) =>
      until(`${count} new pods`, async () => (await replacedSince(db, before)).length >= count);
    await unnoticed(db, async () => {
      db.spec.rolloutWindow = { cron: '* * * * *', duration: '5m', timeZone: 'Europe/Vienna' };
      await commit();
      await until('a pod to stop', async () => (await db.pods()).some(({ metadata }) => metadata.deletionTimestamp));
      await signalTask('SIGKILL');
      await replaced(2);
      await signalTask('SIGKILL');
      cold().restart = 'halfway';
      await commit();
      await settled(applier);
    });
    expect([await versions(db), (await replacedSince(db, before)).length]).toEqual([[CURRENT], 4]);
  });

  test('a group that is held after the upgrade keeps its pod, and a deleted one returns on the new version', async () => {
    const before = await db.incarnations();
    await unnoticed(db, async () => {
      Object.assign(cold(), { hold: true, restart: 'held' });
      await commit();
      await settled(applier);
      await says(db, 'a held group is behind');
      expect(await db.incarnations()).toEqual(before);
      await db.kubectl('delete', 'pod', COLD);
      await says(db, /matches its manifests\n/);
    });
    expect([await versions(db), await replacedSince(db, before)]).toEqual([[CURRENT], [COLD]]);
  });

  test('leaving halfway restarts no held group, and leaving at rest restarts nothing', async () => {
    const before = await db.incarnations();
    const closed = `0 ${(new Date().getUTCHours() + 12) % 24} * * *`;
    db.spec.rolloutWindow = { cron: closed, duration: '1h' };
    db.group.restart = cold().restart = 'pending';
    delete cold().hold;
    await commit();
    await says(db, 'is closed until');

    delete db.spec.rolloutWindow;
    db.spec.rollout = 'rolling';
    await expect(commit()).rejects.toThrow('rollout-left');
    db.group.hold = true;
    await expect(commit()).rejects.toThrow('held-on-leaving');
    db.spec.rollout = 'leaving';
    await unnoticed(db, async () => {
      await commit();
      await says(db, 'matches its manifests, but a held group is behind');
    });
    expect(await replacedSince(db, before)).toEqual([COLD]);

    const rested = await db.incarnations();
    db.spec.rollout = 'supervised';
    delete db.group.hold;
    delete db.group.restart;
    await commit();
    await settled(applier);
    db.spec.rollout = 'rolling';
    await commitAccepting(applier, 'rollout-left');
    await says(db, /matches its manifests\n/);
    await sleep(5000);
    expect(await db.incarnations()).toEqual(rested);
  });
});
