import { expect } from 'vitest';
import { tableMetrics } from '../../sidecar/server/metrics-sources';
import { isStateHidden } from '../../sidecar/shared/cluster-state';
import { LEASE_TAG, SESSION_TAG, sqlOver, type Sql } from '../../sidecar/shared/sql';
import { docBlock } from '../support/docs';
import { liveCluster } from '../support/live-cluster';
import { until } from '../support/process';
import { loseShard } from './support/restore';
import { stories, type Story } from './support/story';

const story = stories('status');

/** A recording needs the statements one after the other. */
function inTurn(db: Story): Sql {
  let last: Promise<unknown> = Promise.resolve();
  return sqlOver((body) => (last = last.then(() => db['tape'].ask(JSON.parse(body), 60))) as Promise<string>);
}

/** `status` of one node, whose Kubernetes is made up. */
function statusOf(db: Story) {
  const live = liveCluster({ backups: false, nodes: { data: [{ replicas: 1 }] } });
  const sql = inTurn(db);
  live.reader.sql = () => sql;
  return live.status();
}

const metricsOf = async (db: Story) =>
  Object.fromEntries((await tableMetrics(inTurn(db))).map(({ name, samples }) => [name, samples[0]![1]]));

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
  expect(await metricsOf(db)).toEqual({ open_shards: 6, shard_limit: 6, unreplicated_tables: 3 });
  await db.sql('SET GLOBAL TRANSIENT "cluster.max_shards_per_node" = 1000');
  expect((await statusOf(db)).text).not.toContain('shard-limit');
  await db.sql('RESET GLOBAL "cluster.max_shards_per_node"');
});

story('jobs-log', "sys.jobs_log leaves out our polling and no more, and a user's filter wins", async (db) => {
  let round = 0;
  /** Which of these statements, sent as `crate`, are in the log afterwards. */
  async function logged(...statements: string[]) {
    const mark = ` -- round ${++round}`;
    for (const stmt of statements) await db.sql(stmt + mark).catch(String);
    const found = await db.column(`SELECT stmt FROM sys.jobs_log WHERE stmt LIKE '%${mark}' ORDER BY 1`);
    return statements.filter((stmt) => found.includes(stmt + mark));
  }
  await db.sql('CREATE TABLE t (name TEXT)', "CREATE USER app WITH (password = 'pw')");
  const poll = 'SELECT name\n  FROM sys.nodes';
  const kept = [
    `${poll} ${SESSION_TAG}0 */`,
    'SELECT nothing FROM sys.nodes',
    'SELECT name FROM t',
    // The tasks look these up there.
    `${LEASE_TAG} 0 */ INSERT INTO t (name) SELECT name FROM sys.nodes`,
    'CREATE SNAPSHOT "none"."sys.x" ALL',
  ];
  expect(await logged(poll, 'SELECT 1 FROM information_schema.tables LIMIT 1', ...kept)).toEqual(kept);
  await db.as('app:pw', poll);
  expect(await db.column("SELECT stmt FROM sys.jobs_log WHERE username = 'app'")).toContain(poll);

  const recent = () => db.column(docBlock('monitoring.md', 'recent').trim());
  const before = await recent();
  await isStateHidden(inTurn(db));
  await metricsOf(db);
  await statusOf(db);
  expect(await recent()).toEqual(before);

  db.commit({ cluster: { settings: { 'stats.jobs_log_filter': 'true' } } });
  await db.converge();
  expect(await logged(poll)).toEqual([poll]);
  db.commit({});
  await db.converge();
  expect(await logged(poll)).toEqual([]);
  await db.sql(`SET GLOBAL PERSISTENT "stats.jobs_log_filter" = 'error IS NULL'`);
  await db.converge();
  expect(await logged(poll, 'SELECT nothing')).toEqual([poll]);
  await db.sql('RESET GLOBAL "stats.jobs_log_filter"');
});

story.live(
  "a person's slow statement is shown without its values, whatever the client, and a task's is not",
  async (blank) => {
    const db = await blank();
    await db.sql("CREATE USER app WITH (password = 'pw')");
    const slow = "SELECT 'hunter2', pg_sleep(n / n / 100.0) FROM generate_series(1, 2000) AS n";
    const running = [db.sql(`${LEASE_TAG} */ ${slow}`), db.sql(slow), db.as('app:pw', slow)].map((each) =>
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
  },
);
