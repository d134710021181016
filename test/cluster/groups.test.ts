import { beforeAll, expect, test } from 'vitest';
import { attempt, until } from '../support/process';
import { database, labGroup } from './support/database';
import { BOTH_LINES, CURRENT, PREVIOUS, portableSuite } from './support/lab';
import { status } from './support/observe';
import { acrossStops, trustingGroup } from './support/traffic';

portableSuite('dedicated masters and two data groups', BOTH_LINES, () => {
  const nodes = {
    master: labGroup(),
    data: [trustingGroup({ name: 'hot', replicas: 2 }), trustingGroup({ name: 'cold', replicas: 1 })],
  };
  const db = database('groups', { rollout: 'rolling', backups: false, cluster: { version: PREVIOUS }, nodes });
  const upgraded = () => db.column("SELECT name FROM sys.nodes WHERE version['number'] = ? ORDER BY 1", [CURRENT]);
  const evict = (name: string) =>
    attempt('kubectl', ['create', '--raw', `/api/v1/namespaces/${db.namespace}/pods/${name}/eviction`, '-f', '-'], {
      input: JSON.stringify({ apiVersion: 'policy/v1', kind: 'Eviction', metadata: { name } }),
    });
  beforeAll(() => db.deploy());

  test('come up as one cluster, with clients and shards on the data nodes only', async () => {
    expect(await db.column('SELECT name FROM sys.nodes ORDER BY 1')).toEqual([
      'data-cold-0',
      'data-hot-0',
      'data-hot-1',
      'master-0',
      'master-1',
      'master-2',
    ]);
    expect(await db.column('SELECT n.name FROM sys.nodes n JOIN sys.cluster c ON c.master_node = n.id')).toEqual([
      expect.stringMatching(/^master-/),
    ]);
    const { items } = await db.get('endpointslices', '-l', 'kubernetes.io/service-name=crate-db');
    expect(items[0].endpoints.map(({ targetRef }: any) => targetRef.name).sort()).toEqual([
      'crate-data-cold-db-0',
      'crate-data-hot-db-0',
      'crate-data-hot-db-1',
    ]);
  });

  test('are upgraded one data group at a time with hold', async () => {
    await acrossStops(db, async () => {
      const held = (await db.incarnations())['crate-data-cold-db-0'];
      db.spec.cluster.version = CURRENT;
      nodes.data[1].hold = true;
      await db.deploy();
      expect(await upgraded()).toEqual(['data-hot-0', 'data-hot-1', 'master-0', 'master-1', 'master-2']);
      expect((await db.incarnations())['crate-data-cold-db-0']).toBe(held);
      expect(await status(db)).toMatch(/matches its manifests[^]*data-cold-0 .* held/);

      delete nodes.data[1].hold;
      await db.deploy();
      expect(await upgraded()).toHaveLength(6);
    });
  });

  test('allow one eviction, and refuse a second meanwhile, also in another group', async () => {
    const allowed = () =>
      until('the budget', async () => (await db.get('pdb', 'crate-db')).status.disruptionsAllowed === 1);
    await acrossStops(db, async () => {
      await allowed();
      const before = (await db.incarnations())['crate-data-hot-db-0'];
      expect((await evict('crate-data-hot-db-0')).code).toBe(0);
      expect((await evict('crate-data-cold-db-0')).stderr).toMatch(/violate the pod's disruption budget/);
      await db.rolledOut();
      await allowed();
      expect((await db.incarnations())['crate-data-hot-db-0']).not.toBe(before);
    });
  });
});
