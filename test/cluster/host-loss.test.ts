import { afterAll, expect, test } from 'vitest';
import { kubectlReader } from '../../lib/cli/kubectl';
import { observe } from '../../lib/status/observe';
import { until } from '../support/process';
import { database, labGroup } from './support/database';
import { CRATEDB, host, HOSTS, suite } from './support/lab';
import { green, isReady, nodeCount, status } from './support/observe';
import { trustingGroup, underTraffic } from './support/traffic';

const LAYOUTS = {
  'two groups': {
    rollout: 'supervised',
    nodes: { data: [trustingGroup({ name: 'hot' }), trustingGroup({ name: 'cold', replicas: 1 })] },
  },
  'dedicated masters with a data group': {
    rollout: 'rolling',
    nodes: { master: labGroup(), data: [trustingGroup({ replicas: 2 })] },
  },
};

for (const [layout, spec] of Object.entries(LAYOUTS))
  suite(layout, CRATEDB, () => {
    const db = database('host-loss', spec);
    let batch = 0;

    /** Two hundred rows reach every shard, and a count reads every shard. */
    async function writeEverywhere() {
      const first = ++batch * -200;
      await until('every shard to take writes and reads', async () => {
        await db.sql(
          `INSERT INTO traffic SELECT * FROM generate_series(${first}, ${first + 199}) ON CONFLICT DO NOTHING`,
        );
        await db.sql('REFRESH TABLE traffic');
        return (await db.column('SELECT count(*) FROM traffic WHERE id < 0'))[0] === batch * 200;
      });
    }

    afterAll(async () => {
      for (const name of HOSTS) await host(name, 'on');
    });

    test('after a restart of all nodes, no host or zone has the quorum or every copy of a shard', async () => {
      await db.deploy();
      await db.sql('CREATE TABLE traffic (id INT PRIMARY KEY) CLUSTERED INTO 12 SHARDS');
      await writeEverywhere();
      const before = Object.values(await db.incarnations());
      db.spec.cluster.restart = 'once';
      await db.deploy();
      await green(db);
      expect(Object.values(await db.incarnations()).filter((each) => before.includes(each))).toEqual([]);
      const report = await status(db);
      expect(report).toContain('Health: GREEN');
      expect(report).not.toMatch(/on-one-|single-copy/);
      // That silence means something only if status knows the zones.
      const { endpoints } = await observe(kubectlReader(db.namespace), { namespace: db.namespace, name: db.name });
      expect(new Set(endpoints.map(({ zone }) => zone))).toEqual(new Set(['zone-a', 'zone-b', 'zone-c']));
    });

    test.each(HOSTS)('when %s dies, no write is lost, and writes resume without it', async (name) => {
      const { length } = await db.pods();
      const isDown = async () => !(await db.pods()).some((pod) => pod.spec.nodeName === name && isReady(pod));
      await underTraffic(
        db,
        async (counts) => {
          await until('the first writes', () => counts().writes > 5);
          await host(name, 'off');
          await until(`the pods on ${name} not to be ready`, isDown, 120);
          await writeEverywhere();
          const { writes } = counts();
          await until('the clients to write again', () => counts().writes > writes + 10, 120);
        },
        { clients: 2, seconds: 5 },
      );
      await host(name, 'on');
      await nodeCount(db, length);
      await db.rolledOut();
      await green(db);
    });
  });
