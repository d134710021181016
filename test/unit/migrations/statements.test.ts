import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { classify } from '../../../lib/sql/classify';
import { normalVersion } from '../../../lib/sql/names';
import { readScript } from '../../../lib/sql/script';
import { split } from '../../../lib/sql/split';
import { compareMigrations } from '../../../sidecar/shared/migrations';
import { tokensOf } from '../../../sidecar/shared/sql-tokens';
import { SEED } from '../../support/specs';
import { scripts } from '../../support/sql-scripts';

const kindOf = (sql: string) => {
  const { refusal, destroys } = classify(sql);
  return refusal ? 'refused' : destroys ? 'destroys' : 'harmless';
};

describe('the splitter', () => {
  test('finds the statements that a script was made of, and no comment, case or quote changes their verdict', () => {
    fc.assert(
      fc.property(scripts, ({ text, statements }) => {
        const found = split(`${text};`).statements.map((each) => ({ kind: kindOf(each.text), sql: each.text }));
        expect(found).toEqual(statements);
      }),
      { seed: SEED, numRuns: 500 },
    );
  });

  test('takes any text: nothing is lost, lines are right, and a statement splits no further', () => {
    const unit = fc.oneof(
      fc.constantFrom(...`'"\`;\\$-/*e@(). \r\n`.split(''), 'INSERT INTO ', 'ALTER TABLE ', ' FROM '),
      fc.string({ unit: 'binary', maxLength: 2 }),
    );
    fc.assert(
      fc.property(fc.string({ unit, maxLength: 40, size: 'max' }), (text) => {
        const tokens = [...tokensOf(text)];
        const { statements, unclosed } = split(text);
        const joined = tokens.map((token) => token.text).join('');
        expect(unclosed ? text.slice(0, joined.length) : text).toBe(joined);
        for (const { at, line } of tokens) expect(line).toBe(text.slice(0, at).split('\n').length);
        for (const each of statements) expect(split(each.text).statements).toEqual([]);
        expect(readScript(text).faults.length).toBeGreaterThanOrEqual(unclosed ? 1 : 0);
      }),
      { seed: SEED, numRuns: 3000 },
    );
  });

  test('ends a comment at a lone carriage return, as CrateDB does', () => {
    expect(kindOf('-- note\rDROP USER app')).toBe('refused');
  });
});

describe('the classifier', () => {
  test.each([
    'ALTER USER app SET (password = NULL)',
    'create/**/role r',
    'DENY DQL TO app',
    'SET SESSION AUTHORIZATION crate',
    'RESET SESSION AUTHORIZATION',
    'SET GLOBAL stats.enabled = false',
    'SET search_path TO cdk8s',
    'BEGIN',
    'COMMIT',
    'ROLLBACK',
    'CREATE REPOSITORY r TYPE fs',
    'RESTORE SNAPSHOT r.s USERMANAGEMENT',
    "COPY t TO DIRECTORY '/backups'",
    'CREATE SERVER s FOREIGN DATA WRAPPER jdbc',
    'CREATE FOREIGN TABLE t (a INT) SERVER s',
    'CREATE PUBLICATION p FOR ALL TABLES',
    'EXPLAIN ANALYZE DELETE FROM t',
    'ALTER CLUSTER GC DANGLING ARTIFACTS',
    "ALTER TABLE t REROUTE PROMOTE REPLICA SHARD 0 ON 'n' WITH (accept_data_loss = true)",
    'KILL ALL',
    'ALTER TABLE t CLOſE',
    'DELETE FROM "cdk8s" . ledger',
    'ALTER CLUSTER SWAP TABLE t TO crate.CDK8S.ledger',
    'INSERT INTO t VALUES (1) RETURNING id',
    'SELECT true; DROP TABLE t',
    '"SELECT" true',
    '',
  ])('refuses %j', (sql) => expect(kindOf(sql)).toBe('refused'));

  test.each([
    'DROP BLOB TABLE b',
    'DROP SCHEMA a, b CASCADE',
    'ALTER TABLE ONLY t DROP IF EXISTS a',
    'ALTER TABLE t DROP a, DROP constraint',
    'ALTER TABLE t PARTITION (day = 1) CLOSE',
    'ALTER TABLE t SET (number_of_replicas = 0)',
    `ALTER TABLE t SET (refresh_interval = 1, "number_of_replicas" = '0' || '')`,
    `ALTER TABLE t SET ("translog.durability" = 'ASYNC')`,
    'ALTER CLUSTER SWAP TABLE a TO b WITH (drop_source = true)',
    'INSERT INTO t (a) (SELECT 1) ON CONFLICT (a) DO /* */ UPDATE SET b = 1',
  ])('knows that %j can destroy data', (sql) => expect(kindOf(sql)).toBe('destroys'));

  test.each([
    "CREATE TABLE iot.r (ts TIMESTAMPTZ, day GENERATED ALWAYS AS date_trunc('day', ts), password TEXT) PARTITIONED BY (day)",
    'DROP VIEW v',
    'DROP SCHEMA s',
    'ALTER TABLE t DROP CONSTRAINT c',
    'ALTER TABLE t ALTER COLUMN a DROP DEFAULT',
    'ALTER TABLE t ADD COLUMN "drop" TEXT',
    "ALTER TABLE t SET (number_of_replicas = '0-1')",
    'ALTER CLUSTER SWAP TABLE a TO b',
    "INSERT INTO t VALUES ('DO UPDATE', 'cdk8s.ledger') ON CONFLICT DO NOTHING",
  ])('lets %j pass', (sql) => expect(kindOf(sql)).toBe('harmless'));

  test.each([
    ['INSERT INTO t VALUES (1, (2)), (3, 4)', ['doc', 't'], 2],
    ['insert into IoT . "A""b" (a) values (1)', ['iot', 'A"b'], 1],
    ['INSERT INTO crate.s.t VALUES (1), (2)', ['s', 't'], 2],
    ['INSERT INTO t (a) (VALUES (1), (1))', ['doc', 't'], 2],
    ['INSERT INTO t VALUES (1), (1) ON CONFLICT (a) DO UPDATE SET b = 1', ['doc', 't'], 2],
    ['INSERT INTO t VALUES (1), (1) ON CONFLICT DO NOTHING', ['doc', 't'], undefined],
    ['INSERT INTO t VALUES (1), (2) LIMIT 1', ['doc', 't'], undefined],
    ['CREATE TABLE IF NOT EXISTS s.t AS SELECT 1', ['s', 't'], undefined],
    ['CREATE TABLE t (a INT, b AS a + 1)', undefined, undefined],
    ['UPDATE s.t x SET a = 1', ['s', 't'], undefined],
    ['(SELECT true)', undefined, true],
  ])('knows what %j writes, and what to expect of it', (sql, writes, expects) => {
    expect([classify(sql).writes, classify(sql).expects]).toEqual([writes, expects]);
  });

  test.each([
    ['INSERT INTO s . t ("A", b) SELECT 1, 2 -- ON CONFLICT', ['SELECT 1, 2']],
    ['INSERT INTO t (SELECT 1) on conflict (a) do nothing', ['(SELECT 1)']],
    ['INSERT INTO t SELECT a FROM u JOIN v ON conflict = 1', ['SELECT a FROM u JOIN v ON conflict = 1']],
    ["UPDATE s.t AS x SET a = (SELECT 1 WHERE b), c = ' WHERE ' where a > 0", ['s.t AS x', 'where a > 0']],
    ['UPDATE t SET a = 1', ['t', '']],
    ['CREATE TABLE t AS WITH w AS (SELECT 1) SELECT * FROM w', ['WITH w AS (SELECT 1) SELECT * FROM w']],
  ])('finds what to count in %j', (sql, parts) => {
    const { spans } = classify(sql).source!;
    expect(spans.flatMap((from, i) => (i % 2 ? [] : sql.slice(from, spans[i + 1])))).toEqual(parts);
  });

  test.each([
    ['DROP TABLE IF EXISTS s.t', ['s.t']],
    ['DROP BLOB TABLE b', ['blob.b']],
    ['DROP SCHEMA IF EXISTS a, "B" CASCADE', ['a', 'B']],
    ['ALTER CLUSTER SWAP TABLE s.a TO b WITH (drop_source = true)', ['s.a', 'doc.b']],
    ['ALTER TABLE ONLY s.t DROP COLUMN a', ['s.t']],
    ['INSERT INTO t SELECT * FROM u ON CONFLICT (a) DO UPDATE SET b = 1', ['doc.t']],
  ])('knows which tables %j puts at risk', (sql, tables) => {
    expect(classify(sql).risks?.map((path) => path.join('.'))).toEqual(tables);
  });

  test.each([
    ['CREATE VIEW open.v AS SELECT * FROM hr.pay', ['hr']],
    [
      'INSERT INTO open.t SELECT a.x, b.y FROM open.a a, (hr.b JOIN c ON true) WHERE x IN (SELECT x FROM sys.users)',
      ['hr', 'doc', 'sys'],
    ],
    [
      'CREATE VIEW s.v AS WITH w AS (SELECT extract(day FROM ts), n FROM s.t) SELECT * FROM w, unnest([1]) ORDER BY 1, n',
      undefined,
    ],
    ['ALTER CLUSTER SWAP TABLE hr.pay TO open.t', ['hr']],
  ])('sees which other schemas %j reads', (sql, from) => expect(classify(sql).exposes?.from).toEqual(from));
});

describe('passwords', () => {
  test.each([
    "CREATE USER a WITH (password = 'hunter2')",
    "CREATE USER a PASSWORD 'hunter2'",
    'UPDATE accounts SET "db_password" = $$hunter2$$',
    "INSERT INTO links VALUES ('s3://key:hunter2@bucket')",
    "INSERT INTO links VALUES ('crate://host?user=a&password=hunter2')",
    "-- ALTER USER a SET (password = 'hunter2')",
  ])('%j is refused, and not quoted', (sql) => {
    const { faults } = readScript(`\n${sql}`);
    expect(faults[0]).toEqual({ line: 2, message: expect.stringContaining('password') });
    expect(JSON.stringify(faults)).not.toContain('hunter2');
  });

  test.each([
    'CREATE TABLE a (password TEXT) -- The password is hashed.',
    "INSERT INTO kinds VALUES ('password', 'https://example.com:443/@me')",
    "SELECT count(*) = 0 FROM a WHERE password = ''",
  ])('%j holds none', (sql) => expect(readScript(sql).faults).toEqual([]));
});

test('versions are ordered as numbers, of any length', () => {
  const ordered = [
    '0_1',
    '1',
    '01.0.1',
    '1.2',
    '1_10',
    '2.0',
    '10',
    '20270101000000000001',
    '20270101000000000002',
  ].map(normalVersion);
  expect(ordered.slice(0, 6)).toEqual(['0.1', '1', '1.0.1', '1.2', '1.10', '2']);
  for (const [i, a] of ordered.entries())
    for (const [j, b] of ordered.entries()) expect(Math.sign(compareMigrations(a, b))).toBe(Math.sign(i - j));
});
