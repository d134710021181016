import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { until } from '../support/process';
import { expectOnlyStopErrors } from '../support/stop-errors';
import { database } from './support/database';
import { CRATEDB, host, HOSTS, kubectl, suite } from './support/lab';
import { green, isReady, masterPod, nodeCount } from './support/observe';
import { trustingGroup, underTraffic, withRetries } from './support/traffic';

suite('hosts are drained, die and are cut off', CRATEDB, () => {
  const db = database('hosts', { rollout: 'rolling', nodes: { data: [trustingGroup()] } });
  const load = { clients: 3, pause: 100 };
  const hostOf = async (pod: string): Promise<string> => (await db.get('pod', pod)).spec.nodeName;
  const occupied = async () => [...new Set<string>((await db.pods()).map((pod) => pod.spec.nodeName))].sort();
  const notReady = (pod: string) =>
    until(`${pod} not to be ready`, async () => !isReady(await db.get('pod', pod)), 120);
  /** What one node believes, asked on its own loopback. */
  const viewOf = async (pod: string) => {
    const body = JSON.stringify({ stmt: 'SELECT id, master_node FROM sys.cluster' });
    return JSON.parse(await db.kubectl('exec', pod, '--', 'curl', '-s', '-d', body, '127.0.0.1:4200/_sql')).rows[0];
  };
  const whole = async (id: string) => {
    await nodeCount(db, 3);
    await db.rolledOut();
    await green(db);
    for (const { metadata } of await db.pods()) expect(await viewOf(metadata.name)).toEqual([id, expect.any(String)]);
  };
  const goesOnWriting = async (counts: () => { writes: number }) => {
    const { writes } = counts();
    await until('more writes', () => counts().writes > writes + 50, 120);
  };

  beforeAll(() => db.deploy());
  afterAll(async () => {
    for (const name of HOSTS) await Promise.all([host(name, 'on'), host(name, 'heal'), kubectl(['uncordon', name])]);
  });

  test(
    "the manual's client has no failure and no doubled row in 100,000 requests, while each host is drained and the nodes restart",
    { timeout: 1_800_000 },
    async () => {
      const { failures, firstFailures, requests } = await withRetries(
        db,
        async (counts) => {
          for (const name of HOSTS) {
            await kubectl(['drain', name, '--delete-emptydir-data', '--force', '--timeout=10m']);
            expect(await occupied()).not.toContain(name);
            await db.rolledOut();
            await kubectl(['uncordon', name]);
            console.log(`${counts().requests} requests after the drain of ${name}`);
          }
          let round = 0;
          do {
            db.spec.cluster.restart = `round ${++round}`;
            await db.deploy();
            console.log(`${counts().requests} requests after rolling restart ${round}`);
          } while (counts().requests < 100_000);
        },
        { clients: 6, reads: 3, pause: 5 },
      );
      expect(failures).toEqual([]);
      // Each write was followed by three reads.
      expect(await db.column('SELECT count(*) FROM traffic')).toEqual([requests / 4]);
      expectOnlyStopErrors(firstFailures, requests);
      expect(await occupied()).toEqual(HOSTS);
    },
  );

  test("the master's host dies and returns, and nobody has to act", async () => {
    const pod = await masterPod(db);
    const [[id], name] = [await viewOf(pod), await hostOf(pod)];
    await underTraffic(
      db,
      async (counts) => {
        await host(name, 'off');
        await notReady(pod);
        await goesOnWriting(counts);
        await host(name, 'on');
        await whole(id);
      },
      { ...load, seconds: 10 },
    );
  });

  test('the master is cut off: it stops being ready, founds no cluster, and rejoins', async () => {
    const pod = await masterPod(db);
    const [[id], name, before] = [await viewOf(pod), await hostOf(pod), await db.incarnations()];
    await underTraffic(
      db,
      async (counts) => {
        await host(name, 'cut');
        const started = Date.now();
        await notReady(pod);
        console.log(`the minority stopped being ready after ${(Date.now() - started) / 1000} s`);
        await nodeCount(db, 2);
        await goesOnWriting(counts);
        await sleep(15_000);
        expect(await viewOf(pod)).toEqual([id, null]);
        expect((await db.pods()).filter(isReady).map((each) => each.metadata.name)).toEqual(
          Object.keys(before).filter((each) => each !== pod),
        );
        await host(name, 'heal');
        await whole(id);
      },
      { ...load, seconds: 10 },
    );
    expect(await db.incarnations()).toEqual(before);
  });
});
