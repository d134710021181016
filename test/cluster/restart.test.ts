import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, test } from 'vitest';
import { cli, until } from '../support/process';
import { database } from './support/database';
import { BOTH_LINES, CURRENT, kubectl, PREVIOUS, portableSuite } from './support/lab';
import { green, keepPending, status, watchPods } from './support/observe';
import { acrossStops, underTraffic } from './support/traffic';

portableSuite('three nodes restart from commits, with rollout: rolling', BOTH_LINES, () => {
  const db = database('restart', { rollout: 'rolling', backups: false, cluster: { version: PREVIOUS } });
  const pod = (ordinal: number) => `crate-data-hot-db-${ordinal}`;
  beforeAll(() => db.deploy());

  test('a resource change restarts them one at a time, and status --wait holds until the end', async () => {
    const before = await db.incarnations();
    await acrossStops(db, async () => {
      db.group.resources.limits.memory = '1100Mi';
      await db.render();
      // Started before the apply, as a pipeline would be.
      const waiting = cli(['status', db.rendered, '--wait']);
      await sleep(2000);
      const { leastReady } = await watchPods(db, async () => {
        await db.apply();
        const { code, stdout, stderr } = await waiting;
        expect([code, stderr]).toEqual([0, expect.stringMatching(/not applied yet[^]*rolling out, 1 of 3 updated/)]);
        expect(stdout).toMatch(
          /matches its manifests[^]*data-hot-2 +ready +6\.3\.\d+ +\d+ +\d+% of[^]*Health: \w+[^]*Last converge: done/,
        );
      });
      expect(leastReady).toBe(2);
      for (const [name, after] of Object.entries(await db.incarnations())) expect(after).not.toBe(before[name]);
    });
  });

  test('an upgrade finishes although a table cannot get its replicas until the end', async () => {
    await acrossStops(db, async () => {
      db.spec.cluster.version = CURRENT;
      await db.commit();
      await until('the first new node', async () =>
        (await db.column("SELECT version['number'] FROM sys.nodes")).includes(CURRENT),
      );
      // A primary on the upgraded node, which no older node can copy.
      await db.sql(
        `CREATE TABLE late (id INT) CLUSTERED INTO 1 SHARDS WITH (number_of_replicas = 2, "routing.allocation.require._name" = 'data-hot-2')`,
      );
      await db.sql('INSERT INTO late VALUES (1)');
      await db.sql('ALTER TABLE late RESET ("routing.allocation.require._name")');
      const refusals = await db.column(
        "SELECT decisions FROM sys.allocations WHERE table_name = 'late' AND current_state = 'UNASSIGNED'",
      );
      expect(JSON.stringify(refusals)).toMatch(/older than the primary/);
      await db.rolledOut(400);
      await db.settled();
    });
    expect(await db.column("SELECT DISTINCT version['number'] FROM sys.nodes")).toEqual([CURRENT]);
    await green(db);
  });

  test('a bad setting stops one pod only, and the revert heals it', async () => {
    const before = await db.incarnations();
    await underTraffic(db, async () => {
      db.spec.cluster.settings = { 'node.sql.readonly': true };
      await db.commit();
      await until('status to name it', async () =>
        /\[bad-setting\].*db-2.*unknown setting \[node\.sql\.readonly\]/.test(await status(db)),
      );
      delete db.spec.cluster.settings;
      await db.deploy();
    });
    const after = await db.incarnations();
    expect([0, 1, 2].map((ordinal) => after[pod(ordinal)] === before[pod(ordinal)])).toEqual([true, true, false]);
  });

  test('a rollout that starts while another node is down waits for it', async () => {
    await underTraffic(db, async () => {
      const release = await keepPending(db, pod(0));
      const before = await db.incarnations();
      db.spec.cluster.restart = '2027-01-15';
      await db.commit();
      await until('the stop to be held', async () =>
        (await db.kubectl('logs', pod(2), '-c', 'crate-control')).includes('needed for the quorum'),
      );
      await sleep(15_000);
      expect(await db.column('SELECT name FROM sys.nodes ORDER BY 1')).toEqual(['data-hot-1', 'data-hot-2']);
      expect((await db.incarnations())[pod(2)]).toBe(before[pod(2)]);
      await release();
      await db.settled();
    });
    expect((await db.pods()).map(({ metadata }) => metadata.annotations['cloud.crate.io/restart'])).toEqual(
      Array(3).fill('2027-01-15'),
    );
  });

  test('the wait ends with the grace period', async () => {
    const release = await keepPending(db, pod(0));
    const started = Date.now();
    await db.kubectl('delete', 'pod', pod(2), '--grace-period=25');
    // A stop that is not held can take 12 s and more, to pause and to leave.
    expect(Date.now() - started).toBeGreaterThan(22_000);
    await release();
    await db.settled();
  });

  test('deleting the namespace does not wait out the grace period', { timeout: 120_000 }, async () => {
    await db.follow('deploying.md', 'namespace');
    expect(await kubectl(['get', 'namespace', db.namespace, '--ignore-not-found'])).toBe('');
  });
});
