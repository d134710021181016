/** Rehearsals on a real node, which all tests here share. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { rehearse } from '../../../lib/rehearse';
import { readCatalog } from '../../../lib/rehearse/catalog';
import { changesIn } from '../../../lib/rehearse/changes';
import { OwnNode } from '../../../lib/rehearse/node';
import { insertRow } from '../../../lib/rehearse/rows';
import { Server } from '../../../lib/rehearse/server';
import type { Change } from '../../../lib/rehearse/types';
import { contentsOf, wipe } from '../../../lib/rehearse/wipe';
import { release } from '../../recorded/support/crate';
import { docBlock } from '../../support/docs';
import { CLI, cli, ROOT, until } from '../../support/process';
import { documentsIn, objectsUnder, RELEASED, renderAll } from '../../support/released';
import { file } from '../../support/render';
import { workspace } from '../../support/workspace';
import { changeOf, user, withSql } from './support';

const HAS_CRATE = Boolean(process.env.CRATEDB_DISTS);
const never = () => new AbortController().signal;
let node: OwnNode;
let server: Server;

async function resultOf(change: Change) {
  const { results } = await rehearse([change], { url: node.url, signal: never(), progress: () => undefined });
  const { findings } = results[0]!;
  const lines = findings.map(
    (each) => `${each.level} ${each.source}${each.line ? `:${each.line}` : ''}: ${each.message}`,
  );
  return { ...results[0]!, lines };
}

/** Rehearses one more file after the merged one. */
const adding = (merged: string, added: string, spec: object = {}) =>
  resultOf(changeOf(withSql([merged], spec), withSql([merged, added], spec)));

const matching = (...patterns: RegExp[]) => patterns.map((pattern) => expect.stringMatching(pattern));

const ORDERS = 'CREATE TABLE shop.orders (id INT PRIMARY KEY, code TEXT, amount INT NOT NULL CHECK (amount > 0));';
const daily = (name: string, more = '') =>
  `CREATE TABLE ${name} (ts TIMESTAMPTZ, v INT, day AS date_trunc('day', ts)) PARTITIONED BY (day) ${more};`;
const dropAfter = (table: string, after = '7d', column = 'day') => ({ table, column, steps: [{ after, drop: true }] });
const schedule = (name: string, sql: string) => ({ name, cron: '5 * * * *', sql });
const BACKUPS = { volume: { size: '1Gi' } };

test.runIf(!HAS_CRATE)('rehearsals on real CrateDB', ({ skip }) => skip('needs CRATEDB_DISTS'));

describe.runIf(HAS_CRATE)('on real CrateDB', { timeout: 600_000 }, () => {
  beforeAll(async () => {
    node = await OwnNode.start(release().home);
    server = new Server(node.url, never(), node);
    await server.open();
  }, 600_000);
  afterAll(() => node?.stop());

  test('an error has the file, the line and the words of CrateDB', async () => {
    const { lines } = await adding(
      ORDERS,
      '-- Parts.\nREFRESH TABLE shop.orders; CREATE TABLE t (a TXET,\n b INT PRIMRY KEY);',
    );
    expect(lines).toEqual(matching(/^error V2__m.sql:3: extraneous input 'PRIMRY'/, /^untried migrations: they stop/));
  });

  test.for<[string, string, RegExp]>([
    ['a generated column', 'ALTER TABLE shop.orders ADD COLUMN twice AS amount * 2', /generated column.*isn't empty/],
    [
      'an UPDATE to a value that a check forbids',
      'UPDATE shop.orders SET amount = -1',
      /Failed CONSTRAINT.*wrote 0 of its 1/,
    ],
    [
      'such an UPDATE whose WHERE misses the made-up row',
      "UPDATE shop.orders SET amount = -1, code = NULL WHERE code = 'void'",
      /Failed CONSTRAINT.*for a row that it matches/,
    ],
    [
      'a copy that leaves out a column which is NOT NULL',
      'CREATE TABLE c (id INT, unit TEXT NOT NULL); INSERT INTO c (id) SELECT id FROM shop.orders',
      /"unit" must not be null/,
    ],
    ['an assertion that is no boolean', 'SELECT amount FROM shop.orders', /does not hold: .*not one boolean/],
    [
      'an assertion on rows that the change itself writes',
      'CREATE TABLE c (id INT); INSERT INTO c VALUES (1), (2); SELECT count(*) = 3 FROM c',
      /does not hold: it returned \[\[false\]\]/,
    ],
    ['a misspelt table', 'DELETE FROM shop.ordres', /Relation 'shop.ordres' unknown/],
  ])('%s fails', async ([, sql, words]) => {
    const [first] = (await adding(ORDERS, sql)).lines;
    expect(first).toMatch(/^error V2__m.sql:1: /);
    expect(first).toMatch(words);
  });

  test('what fails only on the made-up values is no error, and the statements after it run', async () => {
    const { lines, effects } = await adding(
      `${ORDERS} CREATE TABLE events (payload OBJECT); SELECT count(*) > 100 FROM shop.orders;`,
      `CREATE TABLE c (id INT PRIMARY KEY, code INT, amount INT CHECK (amount > 1000));
       INSERT INTO c (id, code) SELECT id, code FROM shop.orders;
       INSERT INTO c (id, amount) SELECT id, amount FROM shop.orders;
       SELECT count(*) > 100 FROM shop.orders;
       CREATE VIEW temperatures AS SELECT payload['celsius'] FROM events;
       INSERT INTO shop.orders VALUES (1, 'a', 1), (2, 'b', 2);
       ALTER TABLE c ADD COLUMN note TEXT;`,
    );
    expect(lines).toEqual(
      matching(
        /^untried V2__m.sql:2: .*made-up.*may differ on the real rows/,
        /^untried V2__m.sql:3: .*Failed CONSTRAINT/,
        /^untried V2__m.sql:4: the assertion does not hold/,
        /^untried V2__m.sql:5: .*policy there is dynamic/,
        /^untried V2__m.sql:6: it has passed here, but it fails if a real row has one of these keys/,
      ),
    );
    expect(effects).toEqual(['table doc.c is added: id integer, code integer, amount integer, note text']);
  });

  test('what has passed on the made-up row, and can fail on the real ones, is listed once for each file', async () => {
    const { lines } = await adding(
      ORDERS,
      `CREATE TABLE c (code TEXT PRIMARY KEY, share INT);
       INSERT INTO c SELECT code, 100 / amount FROM shop.orders;
       UPDATE shop.orders SET code = 'a';
       UPDATE shop.orders SET amount = amount * 1000;`,
    );
    expect(lines).toEqual(matching(/^untried V2__m.sql:2: it has passed here, but a real row .* line\(s\) 4\.$/));
  });

  test('a merged statement that needs the real rows is not tried, and no warning', async () => {
    const { lines } = await adding(
      `CREATE TABLE t (o OBJECT, ts TIMESTAMPTZ, day AS date_trunc('year', ts)) PARTITIONED BY (day);
       ALTER TABLE t PARTITION (day = 0) CLOSE;
       CREATE VIEW v AS SELECT o['battery'] FROM t;`,
      'CREATE TABLE other (a INT)',
    );
    expect(lines).toEqual(matching(/^untried V1__m.sql:2: PartitionUnknown/, /^untried V1__m.sql:3: .*dynamic/));
  });

  test('a new schedule fails if its second run inserts the keys of its first', async () => {
    const tables = [`${ORDERS} CREATE TABLE sums (k TEXT PRIMARY KEY, n BIGINT);`];
    const insert = (key: string) => `INSERT INTO sums SELECT ${key}, sum(amount) FROM shop.orders GROUP BY 1`;
    const schedules = [
      schedule('again', insert('code')),
      schedule('daily', insert("date_trunc('day', now())::TEXT")),
      schedule('afresh', `DELETE FROM sums; ${insert('code')}`),
    ];
    expect((await resultOf(changeOf(withSql(tables), withSql(tables, { schedules })))).lines).toEqual(
      matching(
        /^error schedule again:1: its second run .*DuplicateKey.*Add ON CONFLICT/,
        /^untried schedule daily:1: it has passed here/,
        /^untried schedule afresh:1: it has passed here/,
      ),
    );
  });

  test('a table takes a made-up row, whatever its types and constraints', async () => {
    const definitions = [
      `(a BYTE, b SMALLINT, c REAL, d IP, e TIMESTAMP, f GEO_POINT, g GEO_SHAPE, h FLOAT_VECTOR(3), i BIT(4), j CHAR(2),
        k VARCHAR(3) NOT NULL, l NUMERIC(2, 2) NOT NULL, m BOOLEAN, n ARRAY(ARRAY(INT)), "O p" TEXT INDEX USING FULLTEXT)`,
      `(o OBJECT(STRICT) AS (id INT PRIMARY KEY, list ARRAY(OBJECT AS (name TEXT NOT NULL, tags TEXT[])), twice AS o['id'] * 2),
        free OBJECT(IGNORED) NOT NULL)`,
      `(id INT PRIMARY KEY CHECK (id BETWEEN 1000 AND 2000), state TEXT NOT NULL CHECK (state IN ('new', 'paid')),
        mail TEXT NOT NULL CHECK (mail LIKE '%@%'), iso TEXT NOT NULL CHECK (length(iso) = 3), share REAL CHECK (share < 1),
        low INT NOT NULL, high INT NOT NULL, since TIMESTAMPTZ, till TIMESTAMPTZ, odd TEXT CHECK (odd ~ 'x\\d+y'),
        CHECK (low < high), CHECK (since < till))`,
      `(code TEXT NOT NULL, number AS code::INT, ts TIMESTAMPTZ DEFAULT now(), region TEXT, day AS date_trunc('day', ts),
        PRIMARY KEY (code, region, day)) PARTITIONED BY (region, day)`,
    ];
    try {
      for (const [i, each] of definitions.entries()) await server.sql(`CREATE TABLE t${i} ${each}`);
      await server.sql('CREATE TABLE t9 (a INT NOT NULL CHECK (a > 1 AND a < 1))');
      const refusals = [];
      for (const table of (await readCatalog(server.sql)).relations.values())
        refusals.push(await insertRow(server.sql, table));
      expect(refusals).toEqual([...definitions.map(() => undefined), expect.stringContaining('Failed CONSTRAINT')]);
      await server.sql('REFRESH TABLE t0');
      expect(Object.values((await server.sql('SELECT * FROM t0'))[0]!)).not.toContain(null);
    } finally {
      await wipe(server.sql);
    }
  });

  test('a renamed column breaks the view, the schedule and the query of the drill that read it', async () => {
    const { lines, effects } = await adding(
      `${ORDERS} CREATE TABLE totals (code TEXT PRIMARY KEY, n BIGINT); CREATE VIEW codes AS SELECT code FROM shop.orders;`,
      'ALTER TABLE shop.orders RENAME COLUMN code TO sku',
      {
        schedules: [
          schedule(
            'totals',
            'REFRESH TABLE totals;\nINSERT INTO totals SELECT code, count(*) FROM shop.orders GROUP BY 1',
          ),
          schedule('sound', 'INSERT INTO totals SELECT id, amount FROM shop.orders'),
          schedule('foreign', 'REFRESH TABLE app.sessions'),
        ],
        backups: {
          ...BACKUPS,
          drill: { queries: ['SELECT count(*) > 5 FROM totals', "SELECT max(code) > '' FROM shop.orders"] },
        },
      },
    );
    expect(lines).toEqual(
      matching(
        /^error view doc.codes: .*Column code unknown/,
        /^error drill query 2: .*Column code unknown/,
        /^error schedule totals:2: .*Column code unknown/,
        /^untried schedule sound:1: it has passed here/,
        /^untried schedule foreign:1: .*No migration that ran here creates app.sessions/,
      ),
    );
    expect(effects).toEqual(['view doc.codes no longer works', 'table shop.orders gains sku text; loses code text']);
  });

  test('a table keeps its pins and the shards that it has on the real nodes', async () => {
    const pinned = `WITH ("routing.allocation.require.node_name" = 'cold', number_of_replicas = 2,
      "write.wait_for_active_shards" = 'all', "routing.allocation.total_shards_per_node" = 1)`;
    const { lines, effects } = await adding(
      `CREATE TABLE parts (id INT); ${daily('readings', pinned)}`,
      `ALTER TABLE parts SET ("blocks.write" = true); ALTER TABLE parts SET (number_of_shards = 12);
       ALTER TABLE parts RESET ("blocks.write"); INSERT INTO readings (ts, v) VALUES (1e12, 1);
       ALTER TABLE readings SET ("routing.allocation.require.node_name" = 'clod')`,
      {
        nodes: {
          data: [
            { name: 'hot', replicas: 1 },
            { name: 'cold', replicas: 2 },
          ],
        },
      },
    );
    expect(effects).toEqual([
      'table doc.parts shards 6 → 12',
      'table doc.readings allocation require.node_name = cold → require.node_name = clod',
    ]);
    expect(lines).toContainEqual(expect.stringMatching(/^warning table doc.readings: no node that stays meets/));
    expect(lines.filter((line) => line.startsWith('error'))).toEqual([]);
  });

  test('with backups, a statement fails if its safety snapshot would', async () => {
    const closed =
      'CREATE TABLE t (p INT) PARTITIONED BY (p); INSERT INTO t VALUES (1); ALTER TABLE t PARTITION (p = 1) CLOSE';
    const { lines } = await adding(closed, 'DROP TABLE t', { backups: BACKUPS });
    expect(lines).toEqual(matching(/^error V2__m.sql:1: its safety snapshot cannot be taken/));
  });

  test('tables from before a baseline are not tried, and the rest is', async () => {
    const after = withSql(['ALTER TABLE old.t ADD COLUMN a INT;\nCREATE TABLE t (a TXET)'], {
      migrations: { baseline: '0' },
    });
    expect((await resultOf(changeOf({}, after))).lines.slice(0, 2)).toEqual(
      matching(/^untried V1__m.sql:1: .*creates old.t/, /^error V1__m.sql:2: .*txet/),
    );
  });

  test('an edit of a merged file fails as on the cluster, unless the old statement has failed there', async () => {
    const edit = (from: string, to: string) => resultOf(changeOf(withSql([ORDERS, from]), withSql([ORDERS, to])));
    const add = (column: string) => `ALTER TABLE shop.orders ADD COLUMN ${column}`;
    expect((await edit(add('a INT'), add('b INT'))).lines[0]).toMatch(/^error V2__m.sql: .*differs from what has run/);
    expect(await edit(add('a AS amount * 2'), add('a INT'))).toMatchObject({
      lines: [],
      effects: ['table shop.orders gains a integer'],
    });
  });

  test('users and settings get the answers that the cluster would give', async () => {
    const cluster = { settings: { 'cluster.routing.allocation.enable': 'sometimes' } };
    const users = [user('app', { privileges: ['DQL'], table: 'shop.ordres' })];
    expect((await resultOf(changeOf(undefined, withSql([ORDERS], { cluster, users })))).lines).toEqual(
      matching(/^warning grants of app: no migration creates shop.ordres/, /^error cluster.settings: .*sometimes/i),
    );
  });

  test('a statement that reaches outside is never sent, also from manifests that were edited', async () => {
    const { cwd } = workspace();
    const change = changeOf(undefined, withSql([`${ORDERS} CREATE BLOB TABLE b WITH (blobs_path = '${cwd}/blobs')`]));
    const statements = change.after.migrations!.files[0]!.statements as object[];
    statements.push({ line: 2, sql: `COPY shop.orders TO DIRECTORY '${cwd}'` });
    expect((await resultOf(change)).lines).toEqual(
      matching(/^untried V1__m.sql:1: .*not sent.*blobs_path/, /^untried V1__m.sql:2: .*not sent.*reaches outside/),
    );
    const sent = await server.sql('SELECT stmt FROM sys.jobs_log WHERE strpos(stmt, ?) > 0', [cwd]);
    expect([sent, readdirSync(cwd)]).toEqual([[], []]);
  });

  test('a daily table reaches the shard limit, unless a rule drops its partitions', async () => {
    const { lines, shards } = await resultOf(changeOf(undefined, withSql([daily('t')])));
    expect(lines).toEqual(matching(/^warning shards: after about 250 day\(s\).*limit of 3000/));
    expect(shards).toEqual({ limit: 3000, first: 12, most: undefined, days: 250 });
    const ruled = await resultOf(changeOf(undefined, withSql([daily('t')], { lifecycle: [dropAfter('t')] })));
    expect(ruled).toMatchObject({ lines: [], shards: { most: 108 } });
  });

  /** The command on a folder of test/fixtures/faults. Its renders have no baseline, and so refuse nothing. */
  async function fault(name: string) {
    const { cli, cwd, write } = workspace();
    const folder = join(ROOT, 'test/fixtures/faults', name);
    write('before/.keep', '');
    for (const [source, output] of Object.entries({ before: 'before', after: 'after', cluster: 'after' })) {
      if (!existsSync(join(folder, `${source}.yaml`))) continue;
      const { stdout, code, stderr } = await cliAt(folder, source);
      expect(code, stderr).toBe(0);
      write(`${output}/manifests.yaml`, stdout);
    }
    return { cwd, ...(await cli('rehearse', 'after', '--against', 'before', '--url', node.url.origin)) };
  }
  const cliAt = (cwd: string, source: string) => cli(['render', `${source}.yaml`], { cwd });

  test.for<[string, number, ...RegExp[]]>([
    ['mig-pin-then-drain', 0, /Warning: table iot.readings: no node that stays meets/],
    ['mig-read-only', 0, /Warning: table iot.readings: it is left with blocks.write/],
    [
      'mig-rename-table',
      0,
      /grants of app: iot.readings is gone/,
      /iot.readings_old is the table that was iot.readings/,
    ],
    ['mig-replace-view-wider', 0, /Warning: view hr.people: through it, app can now read pay of hr.salaries/],
    ['mig-temp-table', 0, /table iot.fresh is added/, /0 error\(s\)/],
    ['period-message-contradicts', 2, /Error: lifecycle rule for plant.events: .*bigint/],
    ['reshard-leaves-read-only', 2, /Error: V2__reshard.sql:2: /, /plant.parts: it is left with blocks.write/],
    [
      'rule-contradicts-migrations',
      2,
      /Error: lifecycle rule for plant.trips: .*period/,
      /Error: lifecycle rule for plant.flights: .*not partitioned/,
      /Error: lifecycle rule for plant.mesages: .*Did you mean plant.messages/,
    ],
    [
      'swap-under-drop-rule',
      0,
      /lifecycle rule for plant.events: plant.events is now the table that was plant.history/,
    ],
    ['timeout-kills-migration', 0, /0 error\(s\)/],
    ['view-over-table', 2, /Error: V2__view.sql:1: .*would take the name of the table shop.daily_totals/],
  ])('%s exits %d', async ([name, code, ...patterns]) => {
    const result = await fault(name);
    expect(result.code, result.stdout + result.stderr).toBe(code);
    for (const pattern of patterns) expect(result.stdout).toMatch(pattern);
  });

  test.for([
    ['0.1.0', 'large', /^1 new migration.*user/],
    ['0.2.0', 'sensors', /merged migration.*1 new migration.*schedule.*lifecycle rule/],
  ] as const)('a folder of release %s serves as the baseline', async ([version, name, ran]) => {
    const cluster = documentsIn(join(RELEASED, version, 'clusters.yaml')).find(
      ({ metadata }) => metadata.name === name,
    );
    const files = { ...cluster.spec.migrations?.files, 'V99__notes.sql': 'CREATE TABLE notes (a INT)' };
    cluster.spec.migrations = { ...cluster.spec.migrations, files };
    const [change] = changesIn({
      before: objectsUnder(join(RELEASED, version, 'rendered')),
      after: renderAll([cluster]),
    });
    const result = await resultOf(change!);
    expect(result.ran.join()).toMatch(ran);
    expect(result.effects).toEqual(['table doc.notes is added: a integer']);
    expect(result.lines.filter((line) => line.startsWith('error'))).toEqual([]);
  });

  test('the output in the manual is the real one', async () => {
    const { cli, cwd, write } = workspace();
    cpSync(join(ROOT, 'examples/schema'), cwd, { recursive: true });
    await cli('render', 'cluster.yaml', '-o', 'before');
    write('sql/V3__cents.sql', docBlock('plan.md', 'file'));
    await cli('render', 'cluster.yaml', '-o', 'after');
    const { code, stdout } = await cli('rehearse', 'after', '--against', 'before', '--url', node.url.origin);
    // The release here need not be the example's.
    const anyRelease = (text: string) => text.replace(/.*names CrateDB.*\n|(?<=on CrateDB )[\d.]+|\d(?= warning)/g, '');
    expect([code, anyRelease(stdout)]).toEqual([2, anyRelease(docBlock('plan.md', 'rehearsal'))]);
  });

  /** A folder with two new clusters, of which two environments share one. */
  async function fleet(sql: string) {
    const space = workspace({
      'before/.keep': '',
      'clusters/dev.yaml': file(withSql([sql]), { environment: 'dev' }),
      'clusters/prod.yaml': file(withSql([sql]), { environment: 'prod' }),
      'clusters/other.yaml': file(withSql([`${sql}; ALTER TABLE t SET ("blocks.read_only" = true)`]), {
        name: 'other',
      }),
    });
    await space.cli('render', 'clusters', '-o', 'rendered');
    return { ...space, args: ['rehearse', 'rendered', '--against', 'before'] };
  }

  test('equal changes are rehearsed once, and the server is blank before each and at the end', async () => {
    const { cli, args } = await fleet(
      "CREATE TABLE t (a INT); CREATE ANALYZER words (TOKENIZER whitespace); CREATE FUNCTION f(INT[], DOUBLE, v VARCHAR(3)) RETURNS INT LANGUAGE JAVASCRIPT AS 'function f() { return 1; }'",
    );
    const { code, stdout, stderr } = await cli(...args, '--url', node.url.origin, '--format', 'json');
    expect(code, stdout + stderr).toBe(0);
    const clusters = JSON.parse(stdout).results.map((result: any) => result.clusters);
    expect(clusters).toEqual([['data/other'], ['dev/data/db', 'prod/data/db']]);
    expect(await contentsOf(server.sql)).toEqual([]);
  });

  test('a server that holds anything is refused, and keeps it', async () => {
    const { cli, args } = await fleet('CREATE TABLE t (a INT)');
    await server.sql('CREATE USER someone');
    try {
      expect(await cli(...args, '--url', node.url.origin)).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('has users, and was left as it is'),
      });
      expect(await contentsOf(server.sql)).toEqual(['users']);
    } finally {
      await wipe(server.sql);
    }
  });

  test('Ctrl-C ends a statement that runs for ever, and leaves the server blank', async () => {
    const { cwd, args } = await fleet(
      'CREATE TABLE t (a INT); SELECT count(*) > 0 FROM generate_series(1, 1000000) a (n), generate_series(1, 1000000) b (n) WHERE a.n + b.n < 0',
    );
    const child = spawn('node', [CLI, ...args, '--url', node.url.origin], { cwd, stdio: 'ignore' });
    const running = () => server.sql("SELECT 1 FROM sys.jobs WHERE username = 'cdk8s_sql' AND stmt LIKE '%series%'");
    await until('the statement', async () => child.exitCode !== null || (await running()).length > 0);
    expect(child.exitCode).toBeNull();
    child.kill('SIGINT');
    expect((await once(child, 'exit'))[0]).toBe(130);
    expect([await running(), await contentsOf(server.sql)]).toEqual([[], []]);
  });

  test('--keep serves the tables from a node of its own, which goes at Ctrl-C with all its files', async () => {
    const { cwd, args, write } = await fleet('CREATE TABLE t (a INT)');
    write('tmp/.keep', '');
    chmodSync(cwd, 0o755);
    const more = ['--crate-home', release().home, '--keep', '--cluster', 'prod/data/db'];
    const child = spawn('node', [CLI, ...args, ...more], { cwd, env: { ...process.env, TMPDIR: join(cwd, 'tmp') } });
    let said = '';
    child.stderr.on('data', (chunk) => (said += chunk));
    try {
      const url = await until(
        'the address',
        () => /admin UI: (\S+)/.exec(said)?.[1] ?? (child.exitCode ? said : undefined),
      );
      expect(await new Server(new URL(url), never()).sql('SELECT a FROM t WHERE a = 0')).toEqual([]);
    } finally {
      child.kill('SIGINT');
    }
    expect((await once(child, 'exit'))[0]).toBe(0);
    expect(readdirSync(join(cwd, 'tmp'))).toEqual(['.keep']);
  });
});
