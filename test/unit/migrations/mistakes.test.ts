import { describe, expect, test } from 'vitest';
import { MOST_FAULTS, readScript } from '../../../lib/sql/script';
import { withoutSqlSecrets } from '../../../lib/sql/secrets';
import { problems } from '../../support/render';

const faults = (sql: string) => readScript(sql).faults.map(({ line, message }) => `${line}: ${message}`);

const SOUND = [
  'CREATE TABLE a (x INT) WITH (number_of_replicas = 1)',
  'CREATE OR REPLACE VIEW v AS WITH w AS (SELECT 1) SELECT * FROM w UNION ALL SELECT 2',
  'INSERT INTO a (x) VALUES (1) ON CONFLICT (x) DO UPDATE SET y = 1',
  'INSERT INTO values (x) SELECT 1',
  'UPDATE a SET x = (SELECT 1)',
  'DELETE FROM a',
  'ALTER TABLE a DROP view, DROP schema, DROP b',
  'ALTER CLUSTER SWAP TABLE a TO b',
  'DROP VIEW v',
  'DROP TABLE a',
  'REFRESH TABLE a',
  'SELECT count(*) = 0 FROM a, b GROUP BY x, y',
];

test.each(SOUND)('a semicolon that is missing after %j is found, whatever follows', (first) => {
  for (const second of SOUND) {
    expect(faults(`${first};\n${second}`)).toEqual([]);
    expect(faults(`${first}\n${second}`), second).toEqual([expect.stringMatching(/^2: .*Add a semicolon/)]);
  }
});

test.each([
  ['CREATE TABLE a (\nx INT;\nDROP TABLE b', /^1: a \( here is never closed/],
  ['CREATE TABLE a (x INT\n))', /^2: a \) here closes nothing/],
  [
    "CREATE FUNCTION f() RETURNS INT LANGUAGE javascript AS '\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> b\n'",
    /^2: .*conflict/,
  ],
  ['DROP VIEW a;\n>>>>>>> theirs\n', /^2: .*conflict/],
  ['SELECT true;\nselect a,\nb FROM t', /^2: this query returns several columns/],
  ['WITH w AS (SELECT 1 AS a) SELECT a IS DISTINCT FROM 1, a FROM w', /several columns/],
  ['SELECT count(*) AS n FROM t', /returns a number/],
  ['SELECT 1', /returns a number/],
  ...[
    '+goose Down',
    'migrate:down transaction:false',
    '+migrate Down',
    '//@UNDO',
    '!Downs',
    'Down Migration',
    '-- create above / drop below ----',
  ].map((marker): [string, RegExp] => [`CREATE TABLE a (x INT);\n-- ${marker}\nDROP TABLE a;`, /^2: .*Down section/]),
])('%j is an error with its line', (sql, fault) => expect(faults(sql)).toEqual([expect.stringMatching(fault)]));

test.each([
  '-- +goose Up\nCREATE TABLE a (x INT);\n-- +goose Down\n-- Nothing.',
  '-- Down here we add a column.\nALTER TABLE a ADD y INT',
  "INSERT INTO a VALUES ('Title\n=======\n-- +goose Down\n')",
  'SELECT [1, 2] = a FROM t ORDER BY a, b LIMIT 1',
  'SELECT o = {a = 1, b = 2} AND coalesce(a, b) IN (1, 2) FROM t',
  'SELECT 0 = count(*) FROM t',
  'SELECT * FROM (SELECT true) AS q',
])('%j is none', (sql) => expect(faults(sql)).toEqual([]));

test('reading stops after the first faults, in a file and in a folder', () => {
  const { statements, faults: found } = readScript('x;'.repeat(1000));
  expect([statements.length, found.length]).toEqual([MOST_FAULTS, MOST_FAULTS]);
  const files = Object.fromEntries(Array.from({ length: 200 }, (_, i) => [`V${i + 1}.sql`, 'x']));
  expect(problems('error', { migrations: { files } })).toHaveLength(MOST_FAULTS);
});

test('a script that is not read to its end is never rendered', () => {
  const sql = 'VALUES(true);'.repeat(20_000);
  expect(readScript(sql).statements.length).toBeLessThan(20_000);
  expect(problems('error', { schedules: [{ name: 's', cron: '0 * * * *', sql }] }).join()).toContain('512 KiB');
});

describe('secrets', () => {
  test('a comment clears its own line, and no other', () => {
    const line = "UPDATE a SET api_key = 'revoked';";
    expect(faults(`${line} -- not-a-secret\n${line}\n${line} /* not-a-secret: a state */`)).toEqual([
      expect.stringMatching(/^2: .*end the line with -- not-a-secret$/),
    ]);
  });

  test.each([
    ["UPDATE k SET token = 'x1', n = 'a' WHERE id = 1", "UPDATE k SET token = '(hidden)', n = 'a' WHERE id = 1"],
    [
      "INSERT INTO k (n, api_token) VALUES (f('a', 'b'), 'x1'), ('c', $$x\n2$$)",
      "INSERT INTO k (n, api_token) VALUES (f('a', 'b'), '(hidden)'), ('c', '(hidden)\n')",
    ],
    ["INSERT INTO k VALUES ('https://a/?token=x1')", "INSERT INTO k VALUES ('https://a/?token=(hidden)')"],
    ["DELETE /* token: 'x 1'*/ FROM k WHERE token = old", 'DELETE /* token: (hidden)*/ FROM k WHERE token = old'],
  ])('a plan hides those of %j, and nothing that it does', (sql, shown) => expect(withoutSqlSecrets(sql)).toBe(shown));
});
