/** Shards are sent to a new group of which only the first node has joined. */
import { expect } from 'vitest';
import { BACKUPS, DAILY, insert, lifecycleStories, rule } from './support/lifecycle';
import { codes, type Story } from './support/story';

const story = lifecycleStories('joining', ['data-hot-0', 'data-hot-1', 'data-fast-0']);
const nodes = (fast: number, drain = 0) => ({
  master: { replicas: 1 },
  data: [
    { name: 'hot', replicas: 2, drain },
    { name: 'fast', replicas: fast },
  ],
});
const copies = async (db: Story) => (await db.column('SELECT count(*) FROM sys.allocations'))[0];

/** One shard, with the default range of replicas. */
async function twoCopies(db: Story) {
  await db.sql(DAILY, insert('t', ['2026-06-01', 'a']));
  await db.until("SELECT count(*) = 2 FROM sys.shards WHERE routing_state = 'STARTED'");
}

story('drain', 'a drain does not begin, and so keeps both copies, until the group has its nodes', async (db) => {
  await twoCopies(db);
  db.commit({ nodes: nodes(3, 2) });
  const record = await db.converge({ between: () => true });
  expect([codes(record), await copies(db)]).toEqual([['drain: drain-needs-nodes'], 2]);
  expect(record.message).toContain('data-fast-1, data-fast-2 must join');

  // With a group of one, CrateDB does what it would have done above.
  db.commit({ nodes: nodes(1, 2) });
  await db.converge({ between: () => true });
  expect(await copies(db)).toBe(1);
});

story('move', 'a rule moves no partition there, and so keeps both copies', async (db) => {
  await twoCopies(db);
  db.commit({ ...BACKUPS, nodes: nodes(3), lifecycle: [rule([{ after: '7d', moveTo: 'fast' }])] });
  expect([codes(await db.lifecycle()), await copies(db)]).toEqual([['partitions: tier-absent'], 2]);
});
