import { expect } from 'vitest';
import {
  BACKUPS,
  DAILY,
  DROP,
  insert,
  LABEL,
  lifecycleStories,
  progress,
  rows,
  rule,
  writes,
} from './support/lifecycle';
import { codes, type Story } from './support/story';

const story = lifecycleStories('tiers', ['data-hot-0', 'data-cold-0']);
const COLD = { after: '7d', moveTo: 'cold', replicas: '0-1', optimize: true };
const groups = (...names: string[]) => ({ data: names.map((name) => ({ name, replicas: 1 })) });
const tiered = (steps: object[], nodes: object = groups('hot', 'cold')) => ({
  ...BACKUPS,
  nodes,
  lifecycle: [rule(steps)],
});
const SETTLED = "SELECT count(*) = 0 FROM sys.shards WHERE routing_state <> 'STARTED'";

/** Each copy of a shard, as `2026-06-01 a data-cold-0`. */
const copies = (db: Story) =>
  db.column(
    `SELECT ${LABEL} || ' ' || node['name'] FROM sys.shards s JOIN information_schema.table_partitions p ON s.partition_ident = p.partition_ident ORDER BY 1`,
  );

/** A partition that is due to move, with three segments, and one that is not. Both start on the hot node. */
async function twoDays(db: Story, pin = `"routing.allocation.exclude.node_name" = 'cold'`) {
  await db.sql(`${DAILY} WITH (${pin})`, insert('t', ['2026-06-08', 'a']));
  for (const hour of [1, 2, 3]) await db.sql(insert('t', [`2026-06-07T0${hour}:00`, 'a']), 'REFRESH TABLE t');
}

const MOVED = ['2026-06-07 a data-cold-0', '2026-06-08 a data-hot-0'];

story('moves', 'exactly the due partitions move and are optimized, and the next pass only reads', async (db) => {
  await twoDays(db, `"routing.allocation.require.node_name" = 'hot', number_of_replicas = 0`);
  const before = await rows(db, 't');
  db.commit(tiered([COLD, DROP]));
  const record = await db.lifecycle();
  expect([record.message, await copies(db), await rows(db, 't')]).toEqual([
    'partitions: doc.t: 1 moved, 1 given other replicas, 1 optimized, now 2 partition(s), nothing due',
    MOVED,
    before,
  ]);
  expect(await db.column("SELECT count(*) FROM sys.segments WHERE node['name'] = 'data-cold-0'")).toEqual([1]);
  expect(await db.column('SELECT DISTINCT health FROM sys.health')).toEqual(['GREEN']);

  const idle = async () => {
    db.sent.length = 0;
    expect([(await db.lifecycle()).result, writes(db)]).toEqual(['done', []]);
    return db.sent.length;
  };
  const few = await idle();
  expect(progress(db)[0]!.last!.done).toEqual({ move: 1, replicas: 1, optimize: 1 });
  await db.sql(insert('t', ...[1, 2, 3, 4, 5, 6].map((day): [string, string] => [`2026-06-0${day}`, 'a'])));
  await db.lifecycle();
  expect(await idle()).toBe(few);
});

story(
  'overwritten',
  'a setting on the whole table pulls cold partitions back, and the next pass mends that',
  async (db) => {
    await twoDays(db);
    db.commit(tiered([COLD]));
    await db.lifecycle();
    await db.sql(`ALTER TABLE t SET ("routing.allocation.exclude.node_name" = 'cold')`);
    await db.until("SELECT count(*) = 0 FROM sys.shards WHERE node['name'] = 'data-cold-0'");
    expect([(await db.lifecycle()).result, await copies(db)]).toEqual(['done', MOVED]);
  },
);

story('absent-group', 'a group with no node gets no partition, and the run says so', async (db) => {
  await db.sql(DAILY, insert('t', ['2026-06-01', 'a']));
  await db.until("SELECT count(*) = 2 FROM sys.shards WHERE routing_state = 'STARTED'");
  db.commit(tiered([{ after: '7d', moveTo: 'frozen' }], groups('hot', 'cold', 'frozen')));
  const record = await db.lifecycle();
  expect([record.result, codes(record), writes(db)]).toEqual([
    'failed',
    ['partitions: tier-absent'],
    ['CREATE ROLE "cdk8s:rule:doc.t"'],
  ]);
  expect([(await copies(db)).length, progress(db)[0]!.due]).toEqual([2, { move: 1 }]);
});

story('too-many-copies', 'a move that CrateDB accepts and cannot make fails, until replicas is a range', async (db) => {
  await db.sql(`${DAILY} WITH (number_of_replicas = 1)`, insert('t', ['2026-06-01', 'a']));
  await db.until(SETTLED);
  db.commit(tiered([{ after: '7d', moveTo: 'cold' }]));
  const record = await db.lifecycle();
  expect([record.result, codes(record)]).toEqual(['failed', ['partitions: move-stuck']]);
  expect(record.message).toContain('already allocated to this node');
  db.commit(tiered([COLD]));
  expect([(await db.lifecycle()).result, await copies(db)]).toEqual(['done', ['2026-06-01 a data-cold-0']]);
});

story('drained-group', 'moved partitions hold up a drain of their group, until the rule moves them on', async (db) => {
  await twoDays(db);
  db.commit(tiered([COLD]));
  await db.lifecycle();
  const draining = { data: [...groups('hot').data, { name: 'cold', replicas: 1, drain: 1 }] };
  db.commit(tiered([COLD], draining));
  expect(codes(await db.converge())).toContain('drain: drain-stuck');
  db.commit(tiered([{ ...COLD, moveTo: 'hot' }], draining));
  expect([(await db.lifecycle()).result, codes(await db.converge())]).toEqual(['done', ['drain: drained']]);
});

story('new-group', 'a group that is added later is excluded by the next pass', async (db) => {
  await twoDays(db);
  db.commit(tiered([COLD]));
  await db.lifecycle();
  db.commit(tiered([COLD], groups('hot', 'cold', 'warm')));
  expect([(await db.lifecycle()).result, await copies(db)]).toEqual(['done', MOVED]);
  expect(
    await db.column(
      "SELECT settings['routing']['allocation']['exclude']['node_name'] FROM information_schema.table_partitions ORDER BY values['day']",
    ),
  ).toEqual(['hot,warm', 'cold']);
});

story('overriding-filter', "a table's own require overrides a move, and the run says so", async (db) => {
  await twoDays(db, `"routing.allocation.require._name" = 'data-hot-0'`);
  db.commit(tiered([COLD]));
  const record = await db.lifecycle();
  expect([record.result, codes(record)]).toEqual(['failed', ['partitions: move-overridden']]);
  await db.sql('ALTER TABLE t RESET ("routing.allocation.require._name")');
  expect([(await db.lifecycle()).result, (await copies(db))[0]]).toEqual(['done', MOVED[0]]);
});

story('freed', 'the statement that plan advises frees the partitions of a rule that has gone', async (db) => {
  await twoDays(db);
  db.commit(tiered([COLD]));
  await db.lifecycle();
  await db.sql('ALTER TABLE t RESET ("routing.allocation.exclude.node_name")');
  db.commit({ nodes: { data: [...groups('hot').data, { name: 'cold', replicas: 1, drain: 1 }] } });
  expect([codes(await db.converge()), await copies(db)]).toEqual([
    ['drain: drained'],
    ['2026-06-07 a data-hot-0', '2026-06-08 a data-hot-0'],
  ]);
});
