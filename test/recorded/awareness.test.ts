import { expect, vi } from 'vitest';
import { AWARENESS } from '../../sidecar/shared/allocation';
import { DAILY, insert, lifecycleStories, rule } from './support/lifecycle';
import { files } from './support/migrations';
import type { Story } from './support/story';

// Each group is on one host.
vi.mock(import('../../lib/rehearse/node'), async (original) => {
  const real = await original();
  const spawnNode: typeof real.spawnNode = (home, folder, settings, ...rest) =>
    real.spawnNode(home, folder, { ...settings, 'node.attr.host': settings['node.attr.node_name']! }, ...rest);
  return { ...real, spawnNode };
});

const story = lifecycleStories('awareness', ['data-hot-0', 'data-cold-0', 'data-cold-1']);
const nodes = {
  data: [
    { name: 'hot', replicas: 1 },
    { name: 'cold', replicas: 2 },
  ],
};
const IN_FORCE =
  "SELECT array_to_string(settings['cluster']['routing']['allocation']['awareness']['attributes'], ',') FROM sys.cluster";

async function converged(db: Story, spec: object = {}) {
  db.commit({ nodes, ...spec });
  expect((await db.converge()).result).toBe('done');
  return (await db.column(IN_FORCE))[0];
}

const reset = (db: Story) => db.sql(`RESET GLOBAL "${AWARENESS}"`);

story('by-hand', 'attributes that somebody sets by hand stay, and ours return when those are reset', async (db) => {
  await reset(db);
  expect(await converged(db)).toBe('host');
  await db.sql(`SET GLOBAL "${AWARENESS}" = 'node_name'`);
  expect([await converged(db), await converged(db)]).toEqual(['node_name', 'node_name']);
  await reset(db);
  expect(await converged(db)).toBe('host');
});

story('from-before', 'awareness of zones that was set by hand before ours stays', async (db) => {
  await reset(db);
  await db.sql(`SET GLOBAL PERSISTENT "${AWARENESS}" = 'zone'`);
  expect(await converged(db)).toBe('zone');
});

story('from-file', 'ours takes the place of attributes that leave the file', async (db) => {
  await reset(db);
  const own = { cluster: { settings: { [AWARENESS]: 'node_name' } } };
  expect([await converged(db), await converged(db, own), await converged(db)]).toEqual(['host', 'node_name', 'host']);
});

story('migration', 'a new table that is tied to one host gets its replica in the same run', async (db) => {
  await reset(db);
  const migrations = files(
    `CREATE TABLE t (id INT) CLUSTERED INTO 1 SHARDS WITH ("routing.allocation.require.node_name" = 'cold', number_of_replicas = 1);`,
  );
  expect([await converged(db), await converged(db, { migrations })]).toEqual(['host', '']);
  await db.until("SELECT count(*) = 2 FROM sys.shards WHERE table_name = 't' AND routing_state = 'STARTED'");
});

story('move', 'the first move to a group on one host does not wait for converge', async (db) => {
  await reset(db);
  await db.sql(`${DAILY} WITH (number_of_replicas = 1)`, insert('t', ['2026-06-01', 'a']));
  expect(await converged(db, { lifecycle: [rule([{ after: '7d', moveTo: 'cold' }])] })).toBe('host');
  await db.until(
    "SELECT count(*) = 2 AND count(*) FILTER (WHERE node['name'] = 'data-hot-0') = 1 FROM sys.shards WHERE routing_state = 'STARTED'",
  );
  expect([
    (await db.lifecycle()).result,
    await db.column("SELECT node['name'] FROM sys.shards WHERE routing_state = 'STARTED' ORDER BY 1"),
  ]).toEqual(['done', ['data-cold-0', 'data-cold-1']]);
});
