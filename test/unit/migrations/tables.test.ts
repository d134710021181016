/** Migrations, judged together with the rest of the file. */
import { describe, expect, test } from 'vitest';
import { plan } from '../../../lib';
import { problems, render } from '../../support/render';

const DAILY = "(ts TIMESTAMPTZ, v INT, day AS date_trunc('day', ts)) PARTITIONED BY (day)";
const FIRST = `CREATE TABLE t ${DAILY}; CREATE TABLE old ${DAILY}; CREATE VIEW v AS SELECT ts FROM t`;

const spec = (texts: string[], more: any = {}) => ({
  ...more,
  cluster: { exposure: 'clusterip', ...more.cluster },
  migrations: { files: Object.fromEntries(texts.map((sql, i) => [`V${i + 1}__a.sql`, sql])), ...more.migrations },
});

const found = (rule: string, before: object | undefined, after: object) =>
  plan(before ? render(before) : [], render(after))
    .clusters.flatMap(({ findings }) => findings)
    .flatMap((finding) => (finding.rule === rule ? finding.reason : []))
    .join('\n');

/** What one rule says of a second file, while the rest stays. */
const adding = (rule: string, sql: string, more?: object) => found(rule, spec([FIRST], more), spec([FIRST, sql], more));

const told = (words: string) => (words ? expect.stringContaining(words) : '');

describe('a table that the same change creates', () => {
  const NEW = 'CREATE TABLE n (v INT);\n';

  test.each([
    [`${NEW}UPDATE n SET v = 1; ALTER TABLE n DROP v; DELETE FROM n; DROP TABLE n`, ''],
    [`${NEW}ALTER TABLE n RENAME TO m; DELETE FROM m`, ''],
    [`${NEW}INSERT INTO n SELECT v FROM t ON CONFLICT (v) DO UPDATE SET v = 1; DROP TABLE n`, ''],
    [`${NEW}DELETE FROM t`, 'line 2 deletes rows'],
    ['DELETE FROM n;\nCREATE TABLE n (v INT)', 'line 1 deletes rows'],
    ['CREATE TABLE IF NOT EXISTS n (v INT);\nDELETE FROM n', 'line 2 deletes rows'],
    [`${NEW}ALTER CLUSTER SWAP TABLE n TO t;\nDROP TABLE n`, 'line 3 drops a table'],
    [`${NEW}ALTER CLUSTER SWAP TABLE n TO t;\nDELETE FROM t`, 'line 3 deletes rows'],
    [`${NEW}ALTER CLUSTER SWAP TABLE n TO t WITH (drop_source = true)`, 'line 2 can drop'],
    ['ALTER TABLE t RENAME TO u;\nCREATE TABLE t (v INT);\nDELETE FROM t', 'line 3 deletes rows'],
    [`${NEW}DROP TABLE n;\nALTER TABLE t RENAME TO n;\nDROP TABLE n`, 'data: line 4 drops a table'],
    [`${NEW}INSERT INTO n SELECT 1 FROM v;\nUPDATE n SET v = 0;\nDROP TABLE t`, 'line 3 overwrites values, line 4'],
    [
      'CREATE TABLE n AS SELECT * FROM t;\nCREATE TABLE m AS SELECT * FROM n;\nDELETE FROM m;\nALTER CLUSTER SWAP TABLE m TO t',
      'line 3',
    ],
    ['CREATE TABLE s.n (v INT);\nDROP SCHEMA s CASCADE', 'line 2 drops the tables'],
  ])('%j', (sql, words) => expect(adding('sql-destroys', sql)).toEqual(told(words)));

  const [plain, both] = [{ cluster: { exposure: 'clusterip' } }, [NEW, 'DELETE FROM n']];
  const restoring = { backups: { volume: { claimName: 'b' } }, cluster: { restoreSnapshot: { snapshot: 'latest' } } };

  test.each<[string, object | undefined, object, string]>([
    ['in an earlier file', plain, spec(both), ''],
    ['above a baseline', plain, spec(both, { migrations: { baseline: 0 } }), ''],
    ['up to a baseline', plain, spec(both, { migrations: { baseline: 1 } }), 'deletes rows'],
    ['on disks that a new cluster finds', undefined, spec(both, { migrations: { baseline: 0 } }), 'deletes rows'],
    ['along with a restore', plain, spec(both, restoring), 'deletes rows'],
    ['in a merged file that is corrected', spec(['CREATE TABLE n (w INT)']), spec(both), 'deletes rows'],
  ])('%s', (_, before, after, words) => expect(found('sql-destroys', before, after)).toEqual(told(words)));
});

const lifecycle = [{ table: 'doc.t', column: 'day', steps: [{ after: '7d', drop: true }] }];

test.each([
  ['ALTER CLUSTER SWAP TABLE t TO old', 'gives this name'],
  ['ALTER TABLE t RENAME TO u; ALTER TABLE ONLY old RENAME TO t', 'gives this name'],
  ['ALTER TABLE t RENAME TO u; ALTER TABLE made_by_hand RENAME TO t', 'gives this name'],
  [`CREATE TABLE n ${DAILY}; INSERT INTO n SELECT * FROM old; ALTER CLUSTER SWAP TABLE n TO t`, 'gives this name'],
  [`CREATE TABLE n ${DAILY}; ALTER CLUSTER SWAP TABLE n TO t`, ''],
  ['ALTER TABLE old RENAME TO older; ALTER TABLE t RENAME COLUMN v TO t', ''],
])('under a rule that drops: %j', (sql, words) =>
  expect(adding('drops-more', sql, { lifecycle })).toEqual(told(words)),
);

const granting = (privilege: string, on: object) => ({
  roles: [{ name: 'r', grants: [{ privileges: [privilege], ...on }] }],
});
const running = (sql: string) => ({ schedules: [{ name: 's', cron: '0 * * * *', sql }] });
const BLOCK = 'ALTER TABLE old SET ("blocks.write" = true)';

test.each<[string, object, string]>([
  [
    'ALTER TABLE t RENAME TO u',
    { lifecycle },
    'renames doc.t, and so cuts off what still uses that name: a lifecycle rule, the view doc.v',
  ],
  [
    'DROP TABLE old',
    running('INSERT INTO t SELECT * FROM old'),
    'drops doc.old, and so cuts off what still uses that name: the schedule s',
  ],
  ['DROP VIEW IF EXISTS w, doc.v', granting('DQL', { view: 'doc.v' }), 'drops doc.v'],
  [
    'ALTER CLUSTER SWAP TABLE old TO t WITH (drop_source = true)',
    granting('DQL', { table: 'doc.old' }),
    'drops doc.old',
  ],
  ['ALTER CLUSTER SWAP TABLE old TO t WITH (drop_source = false)', granting('DQL', { table: 'doc.old' }), ''],
  ['ALTER TABLE old RENAME TO u; CREATE VIEW old AS SELECT * FROM u', running('SELECT count(*) > 0 FROM old'), ''],
  ['ALTER TABLE old RENAME TO u', granting('DQL', { schema: 'doc' }), ''],
  [
    BLOCK,
    granting('DML', { table: 'doc.old' }),
    'leave doc.old with blocks.write, so it refuses the writes of the role r',
  ],
  [BLOCK, running('INSERT INTO old SELECT * FROM t'), 'refuses the writes of the schedule s'],
  [BLOCK, granting('DQL', { table: 'doc.old' }), ''],
  [`${BLOCK}; ALTER TABLE old RESET ("blocks.write")`, granting('DML', { table: 'doc.old' }), ''],
])('a name in use: %j under %j', (sql, more, words) => expect(adding('table-in-use', sql, more)).toEqual(told(words)));

test.each<[string, object, string]>([
  ['DROP VIEW v; CREATE VIEW v AS SELECT * FROM t', { view: 'doc.v' }, 'gives the name doc.v'],
  ['ALTER CLUSTER SWAP TABLE old TO t', { table: 'doc.t' }, 'gives the name doc.t'],
  ['ALTER CLUSTER SWAP TABLE old TO t', { view: 'doc.v' }, 'gives the name doc.t'],
  ['CREATE OR REPLACE VIEW w AS SELECT * FROM t', { view: 'doc.v' }, ''],
  ['CREATE OR REPLACE VIEW v AS SELECT * FROM t', { schema: 'doc' }, ''],
])('a grant that comes to cover other data: %j on %j', (sql, on, words) => {
  expect(adding('sql-exposes', sql, granting('DQL', on))).toEqual(told(words));
});

describe('a pin', () => {
  const pin = (kind: string, group: string) => `("routing.allocation.${kind}.node_name" = '${group}')`;
  const nodes = (drain?: number) => ({ nodes: { data: [{ name: 'hot' }, { name: 'cold', drain }] } });
  const PINNED = `ALTER TABLE t SET ${pin('require', 'cold')}`;
  const PART = `ALTER TABLE t PARTITION (day = 0) SET ${pin('include', 'c*')}`;
  const RESET = 'RESET ("routing.allocation.include.node_name")';

  test.each([
    [`CREATE TABLE n (v INT) WITH ${pin('exclude', 'hot')}`, 3, 'pin doc.n'],
    [`${PINNED}; ALTER TABLE t RENAME TO u`, 3, 'pin doc.u'],
    [`${PINNED}; ALTER TABLE t SET (number_of_replicas = 1)`, 2, 'needs 2 node(s), but 1 would be left'],
    [PINNED, 2, ''],
    [`${PINNED}; DROP TABLE t`, 3, ''],
    [`ALTER TABLE t SET ${pin('include', 'cold, hot')}`, 3, ''],
    [`${PART}; ALTER TABLE ONLY t ${RESET}`, 3, 'the partition (day=0) of doc.t'],
    [`${PART}; ALTER TABLE t ${RESET}`, 3, ''],
  ])('%j under a drain of %i', (sql, drain, words) => {
    expect(found('group-needed', spec([FIRST, sql], nodes()), spec([FIRST, sql], nodes(drain)))).toEqual(told(words));
  });

  test('a new one is refused for a group that is drained or misspelt, and only once', () => {
    expect(adding('group-needed', PINNED, nodes(3))).toContain('pin doc.t');
    expect(adding('group-needed', PINNED.replace('cold', 'clod'), nodes())).toContain('pin doc.t');
    expect(found('group-needed', spec([PINNED], nodes(3)), spec([PINNED, 'SELECT true'], nodes(3)))).toBe('');
  });
});

test.each([
  ['v', 'dropped after 7d'],
  ['t WHERE v > 0', 'dropped after 7d'],
  ["t WHERE ts > now() - INTERVAL '2 weeks'", 'dropped after 7d'],
  ["t WHERE ts > now() - INTERVAL '7' DAY", 'dropped after 7d'],
  ["v WHERE ts > now() - '2 days'::INTERVAL", ''],
  ['t WHERE ts >= (SELECT max(ts) FROM sums)', ''],
  ['old', ''],
])('a new rule that drops, under a roll-up from %s', (from, words) => {
  const rollUp = running(
    `INSERT INTO sums SELECT ts, count(*) FROM ${from} GROUP BY 1 ON CONFLICT (ts) DO UPDATE SET n = excluded.n`,
  );
  expect(found('sql-overwrites', spec([FIRST], rollUp), spec([FIRST], { ...rollUp, lifecycle }))).toEqual(told(words));
});

test.each<[string, object, string]>([
  [FIRST, {}, ''],
  [FIRST, { table: 'app.events' }, ''],
  [FIRST, { table: 'app.t' }, 'table: no migration creates app.t, but one creates doc.t'],
  [FIRST, { table: 'doc.v' }, 'table: doc.v is a view'],
  [FIRST, { column: 'ts' }, 'column: doc.t is not partitioned by ts. Write day'],
  [`${FIRST}; ALTER TABLE t RENAME TO u`, {}, 'table: doc.t is dropped or renamed'],
  [`${FIRST}; ALTER TABLE t RENAME COLUMN day TO d`, { column: 'd' }, ''],
  [`CREATE TABLE t (a INT); CREATE TABLE n ${DAILY}; ALTER CLUSTER SWAP TABLE n TO t`, {}, ''],
  ['CREATE TABLE t (day TEXT) PARTITIONED BY (day)', {}, 'Add period'],
  ['CREATE TABLE t (day TEXT) PARTITIONED BY (day)', { period: 'day' }, ''],
  ['CREATE TABLE t (LIKE other INCLUDING ALL)', {}, ''],
])('render compares %j with the rule %j', (sql, rule, words) => {
  const warnings = problems('warning', spec([sql], { lifecycle: [{ ...lifecycle[0], ...rule }] }));
  expect(warnings.filter((each) => each.startsWith('spec.lifecycle')).join()).toEqual(told(words));
});

test('SELECT * is no assertion where the files show several columns', () => {
  expect(problems('error', spec([FIRST, '\nSELECT * FROM t LIMIT 1'])).join()).toContain(
    'line 2: this query returns several',
  );
  expect(problems('error', spec([FIRST, 'SELECT * FROM v']))).toEqual([]);
});
