/** All of `rehearse` that needs no database. */
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BLANK, type Catalog, type Column, type Relation } from '../../../lib/rehearse/catalog';
import { changesIn, joined } from '../../../lib/rehearse/changes';
import { Doubts } from '../../../lib/rehearse/doubts';
import { Effect } from '../../../lib/rehearse/effect';
import { historyOf } from '../../../lib/rehearse/history';
import { formatRehearsal } from '../../../lib/rehearse/report';
import { forecast, shardWarnings } from '../../../lib/rehearse/shards';
import { forOneNode, whyUnsent } from '../../../lib/rehearse/statements';
import type { Finding, Rehearsal } from '../../../lib/rehearse/types';
import { ROOT } from '../../support/process';
import { file, render } from '../../support/render';
import { workspace } from '../../support/workspace';
import { changeOf, user, withSql } from './support';

const TABLE = 'CREATE TABLE t (a INT)';

function column(name: string, type = 'integer', more: Partial<Column> = {}): Column {
  const details = { name: name.split('[')[0]!, path: [] };
  return { name, type, isNullable: true, expression: null, default: null, length: null, details, ...more };
}

const table = (name: string, more: Partial<Relation> = {}): Relation => ({
  name: `doc.${name}`,
  path: ['doc', name],
  kind: 'table',
  columns: [column('a')],
  isDynamic: false,
  isClosed: false,
  blocks: [],
  shards: 6,
  replicas: '0-1',
  partitionedBy: [],
  pins: [],
  ids: [name],
  ...more,
});

const catalog = (...all: Relation[]): Catalog => ({ ...BLANK, relations: new Map(all.map((t) => [t.name, t])) });

describe('what is rehearsed', () => {
  const base = withSql([TABLE], { users: [user('app')] });

  test.for<[string, object, boolean]>([
    ['a new file', withSql([TABLE, 'DROP TABLE t'], { users: base.users }), true],
    ['a grant', { users: [user('app', { privileges: ['DQL'], schema: 'doc' })] }, true],
    ['the version', { cluster: { version: '6.4.9' } }, true],
    ['the number of nodes', { nodes: { data: [{ name: 'hot', replicas: 5 }] } }, true],
    ['the exposure', { cluster: { exposure: 'loadbalancer' } }, false],
    ['a password', { users: [{ ...user('app'), password: { generate: true, rotate: '2' } }] }, false],
  ])('%s', ([, change, isRehearsed]) => {
    expect(changeOf(base, { ...base, ...change }) !== undefined).toBe(isRehearsed);
  });

  test('not a cluster that has no SQL, or that is removed', () => {
    expect(changeOf({}, { cluster: { version: '6.4.9' } })).toBeUndefined();
    expect(changesIn({ before: render(base), after: [] })).toEqual([]);
  });

  test('equal changes once', () => {
    const after = [render(base, { name: 'a' }), render(withSql([TABLE]), { name: 'b' }), render(base, { name: 'c' })];
    const changes = joined(changesIn({ before: [], after: after.flat() }));
    expect(changes.map(({ clusters }) => clusters)).toEqual([['data/a', 'data/c'], ['data/b']]);
  });
});

describe('what the cluster has had', () => {
  const counts = (before: object, after: object) => {
    const { merged, edited, added, hasOtherTables, corrected } = historyOf(changeOf(before, after));
    const statements = [merged, edited, added].map((files) => files.flatMap((each) => each.statements).length);
    return [...statements, hasOtherTables, corrected?.line];
  };
  const [old, edited] = ['DROP TABLE t;\nDROP TABLE u', 'DROP TABLE t;\nDROP TABLE v'];

  test('a file that is only reformatted stays a merged one', () => {
    expect(counts(withSql([TABLE]), withSql(['CREATE TABLE t (\n  a INT\n)', old]))).toEqual([
      1,
      0,
      2,
      false,
      undefined,
    ]);
  });

  test('an edited file has run, unless the edit is accepted as a correction', () => {
    expect(counts(withSql([TABLE, old]), withSql([TABLE, edited]))).toEqual([1, 2, 2, false, undefined]);
    const accept = ['migration-changed-0123456789'];
    expect(counts(withSql([TABLE, old]), withSql([TABLE, edited], { accept }))).toEqual([1, 1, 2, false, 2]);
    expect(counts(withSql([TABLE, old], { accept }), withSql([TABLE, edited], { accept })).at(-1)).toBeUndefined();
  });

  test('the files up to a baseline have run, and without any such file there are other tables', () => {
    const from = (baseline: string) => withSql([TABLE, old], { migrations: { baseline } });
    expect(counts({}, from('1'))).toEqual([1, 0, 2, false, undefined]);
    expect(counts({}, from('0'))).toEqual([0, 0, 3, true, undefined]);
  });
});

describe('statements on one node', () => {
  test.for([
    ['CREATE TABLE s.t (a INT)', 'CREATE TABLE s.t (a INT) CLUSTERED INTO 10 SHARDS'],
    [
      'create table if not exists "t" (a INT) partitioned by (a)',
      'create table if not exists "t" (a INT) CLUSTERED INTO 10 SHARDS partitioned by (a)',
    ],
    [
      'CREATE TABLE t (a INT) CLUSTERED BY (a) WITH (x = 1)',
      'CREATE TABLE t (a INT) CLUSTERED BY (a) INTO 10 SHARDS WITH (x = 1)',
    ],
    ['CREATE TABLE t (a INT) CLUSTERED INTO 2 SHARDS'],
    ['CREATE TABLE t (LIKE u INCLUDING ALL)'],
    ['CREATE TABLE t AS (SELECT 1 AS "routing.allocation.require.a")'],
    [
      `ALTER TABLE t RESET ("routing.allocation.include.zone")`,
      `ALTER TABLE t RESET ("routing.allocation.exclude.rehearsed_include_zone")`,
    ],
    [
      `ALTER TABLE t SET ("write.wait_for_active_shards" = 'all')`,
      `ALTER TABLE t SET ("write.wait_for_active_shards" = 1)`,
    ],
    [`ALTER TABLE t SET ("write.wait_for_active_shards" = 'most')`],
  ])('%s', ([sql, sent = sql]) => expect(forOneNode(sql!, { count: 10, matters: true })).toBe(sent));

  test('where no statement depends on the number of shards, a table gets one and keeps the number', () => {
    const kept = `"routing.allocation.exclude.rehearsed_shards" = '6'`;
    const sent = (sql: string) => forOneNode(sql, { count: 6, matters: false });
    expect(sent(`${TABLE} -- Note`)).toBe(`${TABLE} CLUSTERED INTO 1 SHARDS WITH (${kept}) -- Note`);
    expect(sent(`${TABLE} WITH ("routing.allocation.require.zone" = 'a')`)).toBe(
      `${TABLE} CLUSTERED INTO 1 SHARDS WITH (${kept}, "routing.allocation.exclude.rehearsed_require_zone" = 'a')`,
    );
  });

  test.for([
    "COPY t FROM 'https://example.com/rows'",
    "COPY t TO DIRECTORY '/tmp'",
    "CREATE REPOSITORY r TYPE fs WITH (location = '/tmp')",
    "CREATE SERVER s FOREIGN DATA WRAPPER jdbc OPTIONS (url 'jdbc:postgresql://example.com/db')",
    'CREATE FOREIGN TABLE f (a INT) SERVER s',
    "CREATE SUBSCRIPTION s CONNECTION 'crate://example.com' PUBLICATION p",
    "EXPLAIN ANALYZE COPY t FROM 'file:///tmp/rows'",
    "CREATE BLOB TABLE b WITH (BLOBS_PATH = '/tmp')",
    `CREATE ANALYZER a (TOKENIZER whitespace, TOKEN_FILTERS (s WITH (type = 'stop', "stopwords_path" = '/tmp/words')))`,
  ])('%s is never sent', (sql) => expect(whyUnsent(sql)).toBeDefined());

  test('a column may be named as such an option is', () => {
    expect(whyUnsent("UPDATE t SET file_path = 'a'")).toBeUndefined();
  });
});

describe('whose fault a failure is', () => {
  const columns = [column('a'), column('b'), column('o', 'object'), column("o['celsius']")];
  const now = catalog(table('t', { columns }), table('loose', { isDynamic: true }));
  const check = (expression: string) => `SQLParseException[Failed CONSTRAINT c CHECK (${expression}) for values: [73]]`;

  test.for<[string, string, boolean]>([
    ['UPDATE t SET a = -1 WHERE b > 2', check('"a" > 0'), false],
    ['UPDATE t SET a = 1', check('"a" > "b"'), true],
    ['UPDATE t SET a = a - 100', check('"a" > 0'), true],
    ['INSERT INTO t (a) VALUES (0)', check('"a" > 0'), false],
    ['INSERT INTO t (a) VALUES (1), (1)', 'it wrote 1 of its 2 rows', false],
    ['INSERT INTO t (a) VALUES (72), (73)', 'it wrote 1 of its 2 rows', true],
    ['INSERT INTO fresh SELECT a FROM t', '"b" must not be null', false],
    ['INSERT INTO fresh SELECT a, try_cast(b AS IP) FROM t', '"b" must not be null', true],
    ['INSERT INTO fresh (a) (SELECT try_cast(b AS INT) FROM t)', '"b" must not be null', false],
    ['INSERT INTO fresh (b) (SELECT a FROM t)', '"b" must not be null', false],
    ['INSERT INTO fresh (b) SELECT sum(a) FROM t WHERE a = 1', '"b" must not be null', true],
    ["INSERT INTO fresh (a, b) SELECT a, 'x' FROM t", check(`"b" IN ('y')`), false],
    ["INSERT INTO fresh (a, b) SELECT a, 'x' FROM t", check('"a" > 100'), true],
    ['UPDATE t SET b = abs(a), a = -1', check('"a" > 0'), false],
    ["SELECT max(a) > 'x'::INT FROM t", 'Cannot cast value `x` to type `integer`', false],
    ['SELECT max(b::INT) > 0 FROM t', 'Cannot cast value `made` to type `integer`', true],
    ['UPDATE t SET a = a / 0', 'ArithmeticException[/ by zero], so it wrote 0 of its 1 rows', false],
    ['UPDATE t SET a = a / (a - b)', 'ArithmeticException[/ by zero], so it wrote 0 of its 1 rows', true],
    ['INSERT INTO t SELECT a FROM fresh', check('"a" > 0'), false],
    ['SELECT count(*) = 2 FROM copied', 'it returned [[false]]', true],
    ['SELECT count(*) = 2 FROM fresh', 'it returned [[false]]', false],
    ['SELECT count(*) = 3 FROM sys.nodes', 'it returned [[false]]', true],
    ['ALTER TABLE t PARTITION (a = 1) CLOSE', 'PartitionUnknownException[No partition]', true],
    ["SELECT o['humidity'] > 0 FROM t", "Column o['humidity'] unknown", true],
    ["SELECT o['celcius'] > 0 FROM t", "Column o['celcius'] unknown", false],
    ['SELECT extra FROM loose', 'Column extra unknown', true],
    ['SELECT extra FROM t', 'Column extra unknown', false],
    ['DELETE FROM app.sessions', "Schema 'app' unknown", true],
    ['DELETE FROM app.sesions', "Schema 'app' unknown", false],
    ['DELETE FROM t', "Relation 't' unknown", false],
  ])('%s, with %s', ([sql, detail, isDoubtful]) => {
    const doubts = new Doubts();
    doubts.name(['app.sessions', 'doc.t']);
    doubts.inUse(now);
    doubts.sent('CREATE TABLE fresh (a INT)');
    doubts.sent('CREATE TABLE copied AS SELECT a FROM t');
    expect(doubts.about(sql, detail, now) !== undefined).toBe(isDoubtful);
  });

  test.for<[string, string?]>([
    ['INSERT INTO fresh SELECT a FROM t', 'rows'],
    ['CREATE TABLE other AS SELECT a::SMALLINT FROM t', 'rows'],
    ['UPDATE t SET a = a / b', 'rows'],
    ["UPDATE t SET a = 1, o['celsius'] = NULL, b = [-1, 2] WHERE b > 2"],
    ['UPDATE t SET a = [1, b]', 'rows'],
    ['INSERT INTO t SELECT a FROM fresh'],
    ['INSERT INTO keyed VALUES (1)', 'key'],
    ['INSERT INTO keyed VALUES (1) ON CONFLICT DO NOTHING'],
    ['INSERT INTO fresh VALUES (1)'],
    ['SELECT count(*) = 0 FROM t WHERE a IS NULL', 'assertion'],
    ['SELECT count(*) = 0 FROM fresh'],
    ["ALTER TABLE t ADD COLUMN c INT, ADD o['humidity'] INT", 'column'],
    ['ALTER TABLE ONLY loose ADD COLUMN c INT', 'column'],
    ['ALTER TABLE t ADD COLUMN c INT'],
    ['DELETE FROM t WHERE a = 1'],
  ])('what can still fail %s, which has passed', ([sql, risk]) => {
    const keyed = table('keyed', { columns: [{ ...column('id'), isNullable: false }] });
    const doubts = new Doubts();
    doubts.inUse(catalog(...now.relations.values(), keyed));
    expect(doubts.risk(sql)).toBe(risk);
  });
});

test('the effect tells a table that is replaced from one that is resized or renamed', () => {
  const before = catalog(table('resized'), table('rebuilt'), table('live'), table('dropped'));
  const after = catalog(
    table('resized', { ids: ['x'], shards: 12 }),
    table('rebuilt', { ids: ['y'] }),
    table('old', { ids: ['live'] }),
    table('live', { ids: ['z'], columns: [column('a', 'bigint')] }),
  );
  expect(new Effect(before, after, ['DROP TABLE rebuilt']).lines).toEqual([
    'table doc.resized shards 6 → 12',
    'table doc.rebuilt is replaced by a new table: a integer',
    'table doc.old is the table that was doc.live',
    'table doc.live is replaced by a new table: a bigint',
    'table doc.dropped is gone',
  ]);
});

describe('the forecast of shards', () => {
  const TIME = 'timestamp with time zone';
  const by = (unit: string, shards: number) => {
    const columns = [column('ts', TIME), column('day', TIME, { expression: `date_trunc('${unit}', ts)` })];
    return [table('t', { columns, partitionedBy: ['day'], shards })];
  };
  const scriptOf = (spec: object) => changeOf(undefined, withSql(['REFRESH TABLE t'], spec)).after;
  const tiered = scriptOf({
    nodes: {
      data: [
        { name: 'hot', replicas: 3 },
        { name: 'cold', replicas: 2 },
      ],
    },
    lifecycle: [
      {
        table: 't',
        column: 'day',
        steps: [
          { after: '7d', moveTo: 'cold' },
          { after: '365d', drop: true },
        ],
      },
    ],
  });

  test('without a rule, it follows the period and the limit', () => {
    expect(forecast(by('day', 6), scriptOf({}))).toEqual({ limit: 3000, first: 12, most: undefined, days: 250 });
    expect(forecast(by('month', 6), scriptOf({})).days).toBeUndefined();
    const raised = scriptOf({ cluster: { settings: { 'cluster.max_shards_per_node': 2000 } } });
    expect(forecast(by('day', 6), raised).days).toBe(500);
  });

  test('a rule bounds it, and a group can be too small although the cluster is not', () => {
    expect(forecast(by('day', 12), tiered)).toMatchObject({ limit: 5000, most: 367 * 24, days: 208 });
    expect(shardWarnings({ tables: by('day', 3), script: tiered }, undefined)).toMatchObject([
      { message: expect.stringContaining('each node of the group cold will hold about 10') },
    ]);
  });

  test('a new partition comes before the pass that drops the oldest', () => {
    const dropping = (after: string) =>
      scriptOf({ lifecycle: [{ table: 't', column: 'day', steps: [{ after, drop: true }] }] });
    // At midnight there are today, the 7 days that are too young, and the one that is due at 00:20.
    expect(forecast(by('day', 6), dropping('7d')).most).toBe(9 * 12);
    expect(forecast(by('day', 6), dropping('249d')).days).toBe(250);
  });

  test('only a change that brings the day nearer is warned of', () => {
    const side = (shards: number) => ({ tables: by('day', shards), script: scriptOf({}) });
    expect([4, 6, 8].map((shards) => shardWarnings(side(shards), side(6)).length)).toEqual([0, 0, 1]);
  });
});

describe('the report', () => {
  const rehearsal = (findings: Finding[], effects: string[] = []): Rehearsal => ({
    failed: true,
    server: '6.4.1',
    results: [{ clusters: ['data/db'], version: '6.4.3', ran: ['1 new migration(s)'], effects, findings }],
  });
  const error = (message: string): Finding => ({ level: 'error', source: 'V2__m.sql', line: 3, message });

  test('says when the server has another version than the file', () => {
    expect(formatRehearsal(rehearsal([error('no')]), 'text').split('\n')).toEqual([
      'data/db:',
      '  Error: V2__m.sql:3: no',
      expect.stringMatching(/^ {2}Warning: .*names CrateDB 6.4.3, but this ran on 6.4.1/),
      '  ran 1 new migration(s)',
      '',
      '1 cluster(s) rehearsed on CrateDB 6.4.1: 1 error(s), 1 warning(s), 0 not tried.',
      '',
    ]);
  });

  test("keeps CrateDB's words as text, and the errors in a comment that is full", () => {
    const effects = Array.from({ length: 2000 }, (_, i) => `table doc.t${i} is gone`);
    const text = formatRehearsal(rehearsal([error('<img>\n# @all password=hunter2')], effects), 'markdown');
    expect(text).toContain('- **Error** V2\\_\\_m.sql\\:3: \\<img\\> #&#8288; @&#8288;all password=(hidden)');
    expect(text).toContain('more line(s) do not fit');
    expect(text.length).toBeLessThan(21_000);
  });
});

describe('the command', () => {
  async function rendered() {
    const space = workspace({
      'before/.keep': '',
      'clusters/a.yaml': file(withSql([TABLE]), { name: 'a' }),
      'clusters/b.yaml': file(withSql([TABLE], { cluster: { version: '6.3.7' } }), { name: 'b' }),
    });
    await space.cli('render', 'clusters', '-o', 'rendered');
    return (...args: string[]) => space.cli('rehearse', 'rendered', '--against', 'before', ...args);
  }

  test('lists the versions that a change needs, and asks no server when there is nothing to rehearse', async () => {
    const rehearse = await rendered();
    expect((await rehearse('--list-versions')).stdout).toMatch(/^6\.4\.\d+\n6\.3\.7\n$/);
    expect(await rehearse('--for-version', '5.10.16', '--url', 'http://127.0.0.1:1')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Nothing to rehearse'),
    });
  });

  test('says what is wrong with its flags, and repeats no password', async () => {
    const rehearse = await rendered();
    for (const [args, words] of [
      [[], 'Give --crate-home'],
      [['--crate-home', 'before'], 'before has no bin/crate'],
      [['--url', 'http://crate:hunter2@127.0.0.1:1'], '--url takes no login'],
      [['--url', 'postgresql://crate:hunter2@127.0.0.1:1'], "CrateDB's HTTP port"],
      [['--url', 'http://127.0.0.1:1', '--keep'], 'Choose it with --cluster, from data/a, data/b'],
      [['--list-versions', '--cluster', 'c'], 'has no cluster c'],
    ] as const) {
      const { code, stderr } = await rehearse(...args);
      expect([code, stderr]).toEqual([1, expect.stringContaining(words)]);
      expect(stderr).not.toContain('hunter2');
    }
  });

  test.for(['0.1.0', '0.2.0'])('reads a folder of release %s', async (version) => {
    const { cli } = workspace({ 'before/.keep': '' });
    const folder = join(ROOT, 'test/released', version, 'rendered');
    expect(await cli('rehearse', folder, '--against', 'before', '--list-versions')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^(\d+\.\d+\.\d+\n)+$/),
    });
  });
});
