import { setTimeout as sleep } from 'node:timers/promises';
import { beforeAll, expect, test } from 'vitest';
import { until } from '../support/process';
import { database } from './support/database';
import { CRATEDB, portableSuite } from './support/lab';
import { green, keepPending, nodeCount } from './support/observe';
import { acrossStops, trustingGroup } from './support/traffic';

portableSuite('a node that a planned restart keeps away', CRATEDB, () => {
  const db = database('away', { nodes: { data: [trustingGroup()] } });
  const pod = 'crate-data-hot-db-2';
  const copies = async () => {
    const rows = await db.sql(
      `SELECT concat_ws(' ', node['name'], table_name, id::TEXT), size FROM sys.shards WHERE node['name'] != 'data-hot-2'`,
    );
    return new Map(rows.map(([copy, size]) => [copy as string, size as number]));
  };
  /** The shards that the other nodes have gained since `before`. */
  const gained = async (before: Map<string, number>) => {
    const sizes = [...(await copies())].flatMap(([copy, size]) => (before.has(copy) ? [] : size));
    return { shards: sizes.length, bytes: sizes.reduce((sum, size) => sum + size, 0) };
  };
  const allocation = async () =>
    (
      await db.column("SELECT settings['cluster']['routing']['allocation']['enable'] FROM sys.cluster")
    )[0].toLowerCase();
  const balanced = async () => {
    await nodeCount(db, 3);
    await until('shards to come to rest', async () => {
      const states = await db.column('SELECT DISTINCT current_state FROM sys.allocations');
      return (
        states.join() === 'STARTED' &&
        (await db.column("SELECT 1 FROM sys.shards WHERE node['name'] = 'data-hot-2'")).length >= 5
      );
    });
  };
  /** The value travels in a mounted ConfigMap, so it arrives a little later and restarts nothing. */
  const setDelay = async (seconds: number) => {
    const before = await db.incarnations();
    db.spec.cluster.rebuildDelaySeconds = seconds;
    await db.deploy();
    const mounted = () => db.kubectl('exec', pod, '--', 'cat', '/etc/crate/topology/CRATE_REBUILD_DELAY');
    await until('the pod to see it', async () => (await mounted()) === String(seconds));
    expect(await db.incarnations()).toEqual(before);
  };
  /** Keeps the node away until its shards are rebuilt. Gives what that moved, and after how many seconds. */
  const untilRebuilt = async () => {
    let result = { shards: 0, bytes: 0, seconds: 0 };
    await acrossStops(db, async () => {
      await balanced();
      const before = await copies();
      const started = Date.now();
      const release = await keepPending(db, pod);
      await green(db);
      result = { ...(await gained(before)), seconds: (Date.now() - started) / 1000 };
      await release();
      await db.settled();
    });
    return result;
  };

  beforeAll(async () => {
    await db.deploy();
    await db.sql('CREATE TABLE t (id INT, body TEXT) CLUSTERED INTO 6 SHARDS WITH (number_of_replicas = 1)');
    await db.sql('INSERT INTO t SELECT g, md5(g::TEXT) FROM generate_series(1, 100000) AS g');
    await db.sql('OPTIMIZE TABLE t WITH (max_num_segments = 1)');
  });

  test('for three minutes has none of its shards copied, and returns to them', async () => {
    await acrossStops(db, async () => {
      await balanced();
      const before = await copies();
      const release = await keepPending(db, pod);
      await sleep(180_000);
      expect([await gained(before), await allocation()]).toEqual([{ shards: 0, bytes: 0 }, 'primaries']);
      await release();
      await db.settled();
      await green(db);
      const [resent] = await db.column(
        "SELECT sum(recovery['size']['recovered']) FROM sys.shards WHERE node['name'] = 'data-hot-2'",
      );
      console.log(`with the pause: ${JSON.stringify(await gained(before))} moved, ${resent} bytes sent to the node`);
      expect([await gained(before), await allocation()]).toEqual([{ shards: 0, bytes: 0 }, 'all']);
    });
    expect(await db.column("SELECT name FROM sys.roles WHERE name LIKE 'cdk8s:away:%'")).toEqual([]);
  });

  test('for good has them rebuilt once rebuildDelaySeconds is over', async () => {
    await setDelay(100);
    const moved = await untilRebuilt();
    console.log(`after the deadline: ${JSON.stringify(moved)}`);
    expect(moved.shards).toBeGreaterThanOrEqual(5);
    expect(moved.seconds).toBeGreaterThan(100);
    expect(await allocation()).toBe('all');
  });

  test("has them copied after CrateDB's own minute with a delay of 0", async () => {
    await setDelay(0);
    const moved = await untilRebuilt();
    console.log(`without the pause: ${JSON.stringify(moved)}`);
    expect(moved.shards).toBeGreaterThanOrEqual(5);
  });
});
