import { expect } from 'vitest';
import { sqlOver } from '../../sidecar/shared/sql';
import { liveCluster } from '../support/live-cluster';
import { until } from '../support/process';
import { loseShard } from './support/restore';
import { stories, type Story } from './support/story';

const story = stories('status');

/** `status` of one node, whose Kubernetes is made up. A recording needs the statements one after the other. */
function statusOf(db: Story) {
  const live = liveCluster({ backups: false, nodes: { data: [{ replicas: 1 }] } });
  let last: Promise<unknown> = Promise.resolve();
  live.reader.sql = () =>
    sqlOver((body) => (last = last.then(() => db['tape'].ask(JSON.parse(body), 60))) as Promise<string>);
  return live.status();
}

story('health', 'yellow is not red, and a red partition is named, since queries leave it out', async (db) => {
  await db.sql(
    'CREATE TABLE wanting (id INT) CLUSTERED INTO 1 SHARDS WITH (number_of_replicas = 1)',
    'CREATE TABLE p (day INT, site TEXT) CLUSTERED INTO 1 SHARDS PARTITIONED BY (day, site)',
    "INSERT INTO p VALUES (1, 'a'), (2, 'b')",
    'REFRESH TABLE p',
  );
  await db.until("SELECT health = 'GREEN' FROM sys.health WHERE table_name = 'p' ORDER BY 1");
  const yellow = await statusOf(db);
  expect(yellow.text).toMatch(/ \d+% +master\nHealth: YELLOW \(doc\.wanting\)\n[^]*\[single-copy\]: Shards of doc\.p /);
  expect(yellow.data).toMatchObject({ statements: [], unchecked: [] });

  await loseShard(db, 'p', { clause: "day = 2, site = 'b'", where: "values['day'] = 2" });
  expect(await db.column('SELECT count(site) FROM p')).toEqual([1]);
  const { text, data } = await statusOf(db);
  expect(text).toContain('Health: RED (doc.p), YELLOW (doc.wanting)\n');
  expect(text).toMatch(
    /\[missing-shards\]: Shards of doc\.p are .* silently leave out .* \((day=2, site=b|site=b, day=2)\)\.$/m,
  );
  expect(data.health?.red).toEqual([{ table: 'doc.p', partitions: [{ day: 2, site: 'b' }] }]);
});

story('shard-limit', 'the shards are counted as CrateDB counts them against its limit', async (db) => {
  await db.sql(
    'CREATE TABLE wanting (id INT) CLUSTERED INTO 2 SHARDS WITH (number_of_replicas = 1)',
    'CREATE TABLE shut (id INT) CLUSTERED INTO 1 SHARDS',
    'CREATE BLOB TABLE files CLUSTERED INTO 1 SHARDS',
    'CREATE TABLE p (day INT) CLUSTERED INTO 1 SHARDS PARTITIONED BY (day)',
    'INSERT INTO p VALUES (1), (2)',
    'ALTER TABLE shut CLOSE',
    'ALTER TABLE p PARTITION (day = 1) CLOSE',
    'SET GLOBAL TRANSIENT "cluster.max_shards_per_node" = 6',
  );
  await expect(db.sql('INSERT INTO p VALUES (3)')).rejects.toThrow('[6]/[6] maximum shards open');
  expect((await statusOf(db)).text).toMatch(/it is at its shard limit[^]*Shards: 6 of at most 6\n[^]*\[shard-limit\]/);
  await db.sql('SET GLOBAL TRANSIENT "cluster.max_shards_per_node" = 1000');
  expect((await statusOf(db)).text).not.toContain('shard-limit');
  await db.sql('RESET GLOBAL "cluster.max_shards_per_node"');
});

story.live("a user's slow statement is shown without its values, and ours is not", async (blank) => {
  const db = await blank();
  await db.sql("CREATE USER app WITH (password = 'pw')");
  const slow = "SELECT 'hunter2', pg_sleep(n / n / 100.0) FROM generate_series(1, 2000) AS n";
  const running = [db.sql(slow), db.sql(`${slow} /* cdk8s:sql:0 */`), db.as('app:pw', slow)].map((each) =>
    each.catch(String),
  );
  const { text, data } = await until(
    'two statements',
    async () => {
      const current = await statusOf(db);
      return current.data.statements.length > 1 ? current : undefined;
    },
    18,
  );
  expect(data.statements.map(({ user }) => user).sort()).toEqual(['app', 'crate']);
  expect(text + JSON.stringify(data)).not.toContain('hunter2');
  for (const { kill } of data.statements) await db.sql(/"(.*)"/.exec(kill)![1]!);
  expect(await Promise.all(running)).toEqual([undefined, expect.stringMatching(/killed/i), 'refused']);
});
