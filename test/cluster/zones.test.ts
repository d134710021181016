import { expect, test } from 'vitest';
import { until } from '../support/process';
import { admission } from './support/admission';
import { database, labGroup, type Database } from './support/database';
import { CRATEDB, suite } from './support/lab';
import { keepDown, status } from './support/observe';

const ZONE = 'topology.kubernetes.io/zone';

/** Two nodes are in zone-a and one in zone-b. Balance alone would give each four of the twelve copies. */
async function expectCopiesApart(db: Database) {
  await db.sql('CREATE TABLE events (id INT PRIMARY KEY) CLUSTERED INTO 6 SHARDS WITH (number_of_replicas = 1)');
  await db.sql('INSERT INTO events SELECT * FROM generate_series(1, 600)');
  await until('a green table', async () => (await db.column('SELECT health FROM sys.health'))[0] === 'GREEN');
  expect(await status(db)).not.toContain('copies-on-one');
  const copies = await db.sql(
    `SELECT n.attributes['zone'], count(*), count(DISTINCT a.shard_id)
     FROM sys.allocations a JOIN sys.nodes n ON n.id = a.node_id GROUP BY 1 ORDER BY 1`,
  );
  expect(copies).toEqual([
    ['zone-a', 6, 6],
    ['zone-b', 6, 6],
  ]);
}

suite('two groups in two zones', CRATEDB, () => {
  const [a, b] = [
    labGroup({ name: 'a', zone: 'zone-a', replicas: 2 }),
    labGroup({ name: 'b', zone: 'zone-b', replicas: 1 }),
  ];
  const settings = { 'cluster.routing.allocation.awareness.force.zone.values': 'zone-a,zone-b' };
  const db = database('zones', {
    rollout: 'rolling',
    cluster: { settings, rebuildDelaySeconds: 0 },
    nodes: { data: [a, b] },
  });

  test("a group's pods run in its zone only", async () => {
    await db.accept('masters-in-one-zone');
    await db.deploy();
    expect((await db.pods()).map((pod) => pod.spec.nodeName)).toEqual(['node-a', 'node-a', 'node-b']);
    expect(await status(db)).toMatch(/\[quorum-on-one-host\]: .* node-a would stop the cluster/);
  });

  test('no shard has both copies in one', async () => {
    await expectCopiesApart(db);
  });

  test('without one zone every row is there, and its replicas wait for it', async () => {
    await db.sql('ALTER TABLE events SET ("unassigned.node_left.delayed_timeout" = 0)');
    await keepDown(db, 'crate-data-b-db-0');
    const waiting = "SELECT count(*) FROM sys.allocations WHERE explanation LIKE '%not permitted%'";
    await until('the replicas to have no place', async () => (await db.column(waiting))[0] === 6, 60);
    await db.sql('REFRESH TABLE events');
    expect(await db.column('SELECT count(*) FROM events')).toEqual([600]);
  });
});

suite("zones from the pods' labels", CRATEDB, () => {
  const db = database('zone-labels', { rollout: 'rolling', cluster: { zoneAwareness: true } });
  let labelled = false;
  // Kubernetes 1.35 copies the label from the host.
  admission(db.namespace, ({ metadata }) => {
    if (labelled) metadata.labels[ZONE] = metadata.name?.endsWith('-2') ? 'zone-b' : 'zone-a';
  });

  test('a node without the label stops, and says why', async () => {
    await db.commit();
    const message = `stopped: The pod has no ${ZONE} label, which needs Kubernetes 1.35`;
    expect(await until('the message', async () => (await status(db)).includes(message))).toBe(true);
  });

  test('with it, no shard has both copies in one zone', async () => {
    labelled = true;
    await db.follow('takeover.md', 'stopped');
    await db.settled();
    await expectCopiesApart(db);
  });
});
