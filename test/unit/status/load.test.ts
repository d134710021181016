import { expect, test } from 'vitest';
import { withoutValues } from '../../../lib/status/statements';
import { listOf, textOf } from '../../../lib/status/text';
import { liveCluster } from '../../support/live-cluster';

function failing(pattern: RegExp) {
  const db = liveCluster({ backups: false });
  const sql = db.reader.sql('any');
  db.reader.sql = () => (stmt) => (pattern.test(stmt) ? Promise.reject(new Error('no answer')) : sql(stmt));
  return db;
}

test('a healthy cluster has its nodes and three lines', async () => {
  const lines = (await liveCluster({ backups: false }).status()).text.split('\n');
  expect(lines.filter((line) => !line.startsWith('  '))).toEqual([
    'data/db: matches its manifests',
    'Health: GREEN',
    'Shards: 12 of at most 3000',
  ]);
});

test('a full heap, rejections and a failed check are notes, and the text follows from the JSON', async () => {
  const db = liveCluster({ backups: false });
  Object.assign(db.nodes[0], { heapUsed: 89, heapMax: 100, pools: ['search', 'write'], rejected: [0, 0] });
  Object.assign(db.nodes[1], { heapUsed: 95, heapMax: 100, pools: ['search', 'write'], rejected: [0, 7] });
  db.database.failedChecks.push({ description: 'Too many partitions.' });
  db.record('converge', { result: 'done', message: '' });
  const { text, data, state } = await db.status();
  expect([state, data.notes.map(({ id }) => id)]).toEqual(['settled', ['heap-high', 'rejections', 'check-failed']]);
  expect(text).toMatch(/is 95% on data-hot-1\. [^]*full: 7 of the pool write on data-hot-1\. [^]*Too many partitions/);
  expect(data.facts).toMatchObject([{ subject: 'Last converge', result: 'done', ageSeconds: expect.any(Number) }]);
  expect(textOf(JSON.parse(JSON.stringify(data)))).toBe(text);
});

test('the shard limit counts only the data nodes that are in the cluster', async () => {
  const db = liveCluster({ nodes: { master: { replicas: 3 }, data: [{ replicas: 3 }] } });
  db.database.shardCount.open = 1600;
  expect((await db.status()).text).not.toContain('shard-limit');
  db.nodes.splice(
    db.nodes.findIndex(({ name }) => name === 'data-hot-2'),
    1,
  );
  expect((await db.status()).text).toMatch(/near its shard limit[^]*Shards: 1600 of at most 2000/);
});

test.each([
  [/sys\.jobs/, ['the running statements']],
  [/sys\.checks/, ['sys.checks']],
  [/sys\.nodes/, ["the nodes' shards, disks and heap", 'where the copies of shards are']],
])('without an answer from %s, the rest is shown', async (pattern, subjects) => {
  const db = failing(pattern);
  db.database.unhealthy.push({ table: 'doc.t', health: 'RED' });
  const { text, data } = await db.status();
  expect(text.match(/^Not checked.*/gm)).toEqual(subjects.map((subject) => `Not checked: ${subject} (no answer)`));
  expect(listOf([data])).toMatch(/^data +db +3\/3 +[\d.]+ +RED +stuck \[missing-shards\]$/m);
});

test('without any answer, one line says why', async () => {
  const { text, state } = await failing(/./).status();
  expect([state, text.match(/.*no answer.*/g)]).toEqual(['settled', ['Health: unknown (no answer)']]);
});

test.each([
  [
    "SELECT a1,\n  count(*) FROM doc.t WHERE pin = 1234 AND s = 'it''s'",
    'SELECT a1, count(*) FROM doc.t WHERE pin = ? AND s = ?',
  ],
  ["/* secret */ insert into t values (E'a\\'secret', $x$secret$x$) -- secret", 'insert into t values (?, ?)'],
  ["UPDATE t SET a = 'a secret that is cut o", 'UPDATE t SET a = …'],
  ["CREATE USER app WITH PASSWORD 'secret'", 'CREATE USER app …'],
  ['ALTER USER "app" SET (password = secret)', 'ALTER USER "app" …'],
  ['CREATE REPOSITORY r TYPE s3 WITH (secret_key = "secret")', 'CREATE REPOSITORY r …'],
  ["COPY doc.t FROM 's3://key:secret@bucket'", 'COPY doc.t FROM …'],
  ['EXPLAIN ANALYZE COPY t FROM ? WITH (key = secret)', 'EXPLAIN ANALYZE COPY …'],
  ['SET a = secret', 'SET a …'],
  ['OPTIMIZE TABLE doc.t', 'OPTIMIZE TABLE doc.t'],
])('%j is shown as %j', (statement, shown) => {
  expect(withoutValues(statement)).toBe(shown);
});

test("a partition's value can neither move the cursor nor add a line", async () => {
  const db = liveCluster();
  db.database.unhealthy.push({ table: 'doc.t', health: 'RED' });
  db.database.redPartitions.push({ table: 'doc.t', values: { site: '\x1b[2J\n  Next: rm' } });
  const { text, summary, data } = await db.status();
  for (const each of [text, summary]) expect(each).toContain('(site=\\x1b[2J\\n  Next: rm)');
  expect(data.health?.red[0]?.partitions).toEqual([{ site: '\x1b[2J\n  Next: rm' }]);
});

test("a command in a task's words gets the cluster's name, without which it does not run", async () => {
  const db = liveCluster({ backups: { volume: { claimName: 'backups' } } });
  const reasons = [{ code: 'primaries-missing', tables: ['doc.t'] }];
  db.record('backup', { result: 'failed', steps: [{ step: 'backup', result: 'failed', reasons }] });
  const commands = (await db.status()).text.match(/cdk8s-cratedb restore.*/g);
  expect(commands).toEqual(Array(2).fill('cdk8s-cratedb restore db -n data --missing'));
});
