import { expect } from 'vitest';
import { codes, stories, type Story } from './support/story';

const story = stories('drain', 2);
const group = (fields: object) => ({ nodes: { master: { replicas: 1 }, data: [{ replicas: 2, ...fields }] } });
const holders = (db: Story) => db.column("SELECT DISTINCT node['name'] FROM sys.shards ORDER BY 1");
const excluded = async (db: Story) =>
  (await db.column("SELECT settings['cluster']['routing']['allocation']['exclude']['_name'] FROM sys.cluster"))[0];

async function table(db: Story, replicas: number) {
  await db.sql(
    `CREATE TABLE t (id INT) CLUSTERED INTO 2 SHARDS WITH (number_of_replicas = ${replicas})`,
    'INSERT INTO t SELECT * FROM generate_series(1, 100)',
    'REFRESH TABLE t',
  );
  await db.until('SELECT max(severity) = 1 FROM sys.health');
  expect(await holders(db)).toEqual(['data-hot-0', 'data-hot-1']);
}

story('empties', "a drain moves every row, and its end leaves the user's own exclusion", async (db) => {
  await table(db, 0);
  await db.sql(`SET GLOBAL PERSISTENT "cluster.routing.allocation.exclude._name" = 'theirs'`);
  db.commit(group({ drain: 1 }));
  expect(await db.converge()).toMatchObject({ result: 'done', message: 'drain: data-hot-1 empty' });
  expect([await holders(db), await db.column('SELECT count(*) FROM t')]).toEqual([['data-hot-0'], [100]]);

  // The node has left the file, but is still in the cluster, so it must stay excluded.
  db.commit(group({ replicas: 1 }));
  expect(codes(await db.converge({ between: () => true }))).toEqual(['drain: nodes-stopping']);
  expect(await excluded(db)).toBe('theirs,data-hot-1');

  db.commit(group({}));
  expect([(await db.converge()).result, await excluded(db)]).toEqual(['done', 'theirs']);
});

story('stuck', 'a drain that cannot finish fails, and names the table', async (db) => {
  await table(db, 1);
  db.commit(group({ drain: 1 }));
  const record = await db.converge();
  expect([record.result, codes(record)]).toEqual(['failed', ['drain: drain-stuck']]);
  expect(record.message).toMatch(/data-hot-1 cannot be emptied.*doc\.t\. .*already/);
});

story('paused', 'while a planned restart pauses the rebuild, a drain waits and does not fail', async (db) => {
  await table(db, 1);
  const never = Date.UTC(2200, 0);
  const stateRole = `"cdk8s:away:data-hot-0:${never}:${never}"`;
  await db.sql(`CREATE ROLE ${stateRole}`, `SET GLOBAL TRANSIENT "cluster.routing.allocation.enable" = 'primaries'`);
  db.commit(group({ drain: 1 }));
  const seen = new Set<string>();
  let passes = 0;
  const record = await db.converge({
    async between(waiting) {
      // A drain that is stuck fails within 16 passes.
      if (++passes <= 20) seen.add(`${waiting.result} ${codes(waiting).join()}`);
      if (passes !== 20) return;
      await db.sql('ALTER TABLE t SET (number_of_replicas = 0)', 'RESET GLOBAL "cluster.routing.allocation.enable"');
      await db.sql(`DROP ROLE ${stateRole}`);
    },
  });
  expect([...seen]).toEqual(['waiting drain: drain-paused']);
  expect([record.result, await holders(db)]).toEqual(['done', ['data-hot-0']]);
});

const tiered = (pin: string) => [
  `CREATE TABLE tiered (ts TIMESTAMPTZ, day AS date_trunc('day', ts)) CLUSTERED INTO 2 SHARDS PARTITIONED BY (day)
   WITH (number_of_replicas = 0${pin})`,
  "INSERT INTO tiered (ts) VALUES ('2020-01-01')",
];
const hosts = (db: Story) => db.column("SELECT DISTINCT node['name'] FROM sys.shards ORDER BY 1");
const SETTLED = "SELECT count(*) = 0 FROM sys.shards WHERE routing_state <> 'STARTED'";
const BOTH = "SELECT count(DISTINCT node['name']) = 2 FROM sys.shards WHERE routing_state = 'STARTED'";

story('own-exclude', 'a table with an exclude of its own leaves too, and its new partitions keep off', async (db) => {
  await db.sql(...tiered(`, "routing.allocation.exclude.node_name" = 'cold'`));
  await db.until(BOTH);
  db.commit({ nodes: { data: [{ replicas: 2, drain: 1 }] } });
  expect(codes(await db.converge())).toEqual(['drain: drained']);
  await db.sql("INSERT INTO tiered (ts) VALUES ('2020-01-02')");
  await db.until(SETTLED);
  expect(await hosts(db)).toEqual(['data-hot-0']);

  db.commit({ nodes: { data: [{ replicas: 2 }] } });
  await db.converge();
  await db.until(BOTH);
  const excludes = await db.column(
    "SELECT settings['routing']['allocation']['exclude'] FROM information_schema.table_partitions",
  );
  expect(excludes).toEqual([1, 2].map(() => ({ node_name: 'cold', _name: '' })));
});

story('pinned-meanwhile', 'a partition that a rule pins during a drain keeps off the drained node', async (db) => {
  await db.sql(...tiered(''));
  const lifecycle = [{ table: 'tiered', column: 'day', steps: [{ after: '7d', moveTo: 'hot' }] }];
  db.commit({ nodes: { data: [{ replicas: 2, drain: 1 }] } });
  await db.converge();
  // The nodes of this group never join, which does not undo a drain that has begun.
  db.commit({ nodes: { data: [{ replicas: 2, drain: 1 }, { name: 'other' }] }, lifecycle });
  expect([codes(await db.converge()), (await db.lifecycle()).result]).toEqual([['drain: drained'], 'done']);
  const refusals = await db.column("SELECT decisions['explanations'] FROM sys.allocations");
  expect(refusals.map(String)).toEqual([1, 2].map(() => expect.stringContaining('data-hot-1')));
  expect(await hosts(db)).toEqual(['data-hot-0']);
});

story('own-require', 'a table whose require overrides the drain fails it, and is named', async (db) => {
  await db.sql(...tiered(`, "routing.allocation.require.node_name" = 'hot'`));
  await db.until(BOTH);
  db.commit({ nodes: { data: [{ replicas: 2, drain: 1 }] } });
  const record = await db.converge();
  expect([record.result, codes(record)]).toEqual(['failed', ['drain: drain-overridden']]);
  expect(record.message).toContain('doc.tiered');
});

for (const [recording, setting, value] of [
  ['later-require', 'require.node_name', 'hot'],
  ['later-include', 'include._name', 'data-hot-*'],
  ['later-exclude', 'exclude._name', 'theirs'],
])
  story(recording!, 'a node is not called empty while the next partition of a table could land there', async (db) => {
    await db.sql(tiered(`, "routing.allocation.${setting}" = '${value}'`)[0]!);
    db.commit({ nodes: { data: [{ replicas: 2, drain: 1 }] } });
    const record = await db.converge();
    expect([record.result, codes(record)]).toEqual(['failed', ['drain: drain-overridden']]);
    expect(record.message).toContain('doc.tiered');

    await db.sql(`ALTER TABLE tiered RESET ("routing.allocation.${setting}")`);
    expect(codes(await db.converge())).toEqual(['drain: drained']);
    await db.sql("INSERT INTO tiered (ts) VALUES ('2020-01-02')");
    await db.until(SETTLED);
    expect(await hosts(db)).toEqual(['data-hot-0']);
  });

story(
  'kept-off',
  'tables whose own filters keep them off the node, or can be made to, hold up no drain',
  async (db) => {
    const filters = { a: `require._name" = 'data-hot-0'`, b: `exclude._name" = 'x, *-1'`, c: `exclude.zone" = 'z'` };
    for (const [name, filter] of Object.entries(filters))
      await db.sql(tiered(`, "routing.allocation.${filter}`)[0]!.replace('tiered', name));
    db.commit({ nodes: { data: [{ replicas: 2, drain: 1 }] } });
    expect(codes(await db.converge())).toEqual(['drain: drained']);
    for (const name of Object.keys(filters)) await db.sql(`INSERT INTO ${name} (ts) VALUES ('2020-01-02')`);
    await db.until(SETTLED);
    expect(await hosts(db)).toEqual(['data-hot-0']);
  },
);
