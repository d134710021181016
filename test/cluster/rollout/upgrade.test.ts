/** Dedicated masters and two data groups: a rollout that waits, an upgrade that is refused, and one that goes through. */
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { attempt } from '../../support/process';
import { labGroup } from '../support/database';
import { CURRENT, PREVIOUS } from '../support/lab';
import { keepPending, masterPod } from '../support/observe';
import { trustingGroup } from '../support/traffic';
import { underEachApplier } from './appliers';
import {
  awaitsApproval,
  backupsToVolume,
  commitAccepting,
  planLive,
  replacedSince,
  says,
  settled,
  statusOf,
  unnoticed,
  versions,
} from './steps';

const GRACE_SECONDS = 40;
const DATA = ['crate-data-hot-db-0', 'crate-data-cold-db-0'];

underEachApplier('a supervised upgrade', 'upgrade', (applier) => {
  const { db, commit, isHealthy } = applier;
  const spareMaster = async () => `crate-master-db-${(await masterPod(db)).endsWith('0') ? 1 : 0}`;
  const inStore = (...command: string[]) => db.kubectl('exec', DATA[0]!, '--', ...command);

  test('creates the cluster, and a task that may evict its pods and no others', async () => {
    Object.assign(db.spec.cluster, { version: PREVIOUS, stopGracePeriodSeconds: GRACE_SECONDS });
    Object.assign(db.spec, {
      rollout: 'supervised',
      ...backupsToVolume(),
      nodes: { master: labGroup(), data: ['hot', 'cold'].map((name) => trustingGroup({ name, replicas: 1 })) },
    });
    await commit();
    await settled(applier);

    const may = async (task: string, ...what: string[]) => {
      const account = `--as=system:serviceaccount:${db.namespace}:crate-${task}-db`;
      return (await attempt('kubectl', ['-n', db.namespace, 'auth', 'can-i', account, ...what])).stdout.trim();
    };
    const evict = (pod: string) => ['create', `pods/${pod}`, '--subresource=eviction'];
    expect(await may('rollout', ...evict(DATA[0]!))).toBe('yes');
    expect([
      await may('rollout', ...evict('crate-data-hot-other-0')),
      await may('rollout', 'patch', `pods/${DATA[0]}`),
      await may('rollout', 'patch', 'statefulsets/crate-data-hot-db'),
      await may('rollout', 'get', 'secrets/user-system-db'),
      await may('tasks', ...evict(DATA[0]!)),
    ]).toEqual(Array(5).fill('no'));
  });

  test('with a node down, a commit restarts nothing for longer than the grace period, and then finishes', async () => {
    await db.sql('CREATE TABLE lonely (id INT) CLUSTERED INTO 1 SHARDS WITH (number_of_replicas = 0)');
    const down = await spareMaster();
    await unnoticed(db, async () => {
      const release = await keepPending(db, down);
      await says(db, 'cannot start');
      const before = await db.incarnations();
      for (const group of db.spec.nodes.data) group.restart = 'now';
      await commit();
      const text = await says(db, `master-${down.at(-1)} must be in the cluster and ready first`);
      expect(text).toMatch(/Note \[no-replicas\]: .*doc\.lonely/);
      await sleep((GRACE_SECONDS + 5) * 1000);
      expect(await db.incarnations()).toEqual(before);
      expect((await db.pods()).filter(({ metadata }) => metadata.deletionTimestamp)).toEqual([]);
      expect(await isHealthy()).toBe(false);
      await release();
      await settled(applier);
      expect(await replacedSince(db, before)).toEqual([down, ...DATA]);
    });
    await db.sql('DROP TABLE lonely');
  });

  test('an unwritable store stops an upgrade before any pod changes, for good, and the revert is clean', async () => {
    await inStore('mkdir', '-m', '555', '/backups/locked');
    const before = await db.incarnations();
    const deleted = await spareMaster();
    await unnoticed(db, async () => {
      db.spec.cluster.version = CURRENT;
      db.spec.backups.volume.basePath = 'locked/here';
      await commitAccepting({ db, commit }, 'backups-moved');
      await says(db, /Stuck \[upgrade-refused\]: .*cannot be used/);
      expect(await db.jobResult(db.jobName('rollout'))).toBe('Failed');
      expect([(await statusOf(db, '--wait')).code, await isHealthy()]).toEqual([1, false]);
      expect(await db.incarnations()).toEqual(before);

      // Neither a mended store, nor another run, nor a deleted pod begins it after all.
      await inStore('chmod', '755', '/backups/locked');
      await db.kubectl('delete', 'pod', deleted);
      await awaitsApproval(db, deleted);
      expect(await db.runTask('rollout')).toMatchObject({ result: 'Failed', log: expect.stringContaining('refused') });
      expect(await versions(db)).toEqual([PREVIOUS]);

      db.spec.cluster.version = PREVIOUS;
      const revert = await planLive(db);
      const refusals = [...revert.stdout.matchAll(/^ *REFUSED \[(\S+)\]/gim)].map(([, id]) => id);
      expect([revert.code, refusals], revert.stdout).toEqual([2, [expect.stringMatching(/^downgrade-/)]]);
      expect(revert.stdout).toContain('The revert is clean');
      db.spec.accept = refusals;
      expect(await planLive(db)).toMatchObject({ code: 0 });
      await commit();
      delete db.spec.accept;
      await settled(applier);
    });
    expect([await versions(db), await replacedSince(db, before)]).toEqual([[PREVIOUS], [deleted]]);
  });

  test('one commit upgrades all groups after a snapshot, with the elected master last', async () => {
    const [before, elected] = [await db.incarnations(), await masterPod(db)];
    await unnoticed(db, async () => {
      db.spec.cluster.version = CURRENT;
      await commit();
      await settled(applier);
    });
    const order = await replacedSince(db, before);
    expect([order.slice(0, 2), order.length, order.at(-1)]).toEqual([DATA, 5, elected]);
    expect(await versions(db)).toEqual([CURRENT]);
    const taken = (await db.snapshots()).map(([, state, version]) => `${state} ${version}`);
    expect([...new Set(taken)]).toEqual([`SUCCESS ${PREVIOUS}`]);
  });
});
