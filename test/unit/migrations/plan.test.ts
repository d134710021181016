import { expect, test } from 'vitest';
import { formatPlan, plan } from '../../../lib';
import { liveCluster } from '../../support/live-cluster';
import { find, render } from '../../support/render';

const base = { cluster: { exposure: 'clusterip' }, backups: { volume: { claimName: 'b' } } };
const one = { 'V1__t.sql': 'CREATE TABLE t (id INT)' };
const two = { ...one, 'V2__clear.sql': 'DELETE FROM t' };
const having = (files: object, more: object = {}) => ({ ...base, migrations: { files, ...more } });
const running = (sql: string) => ({ ...base, schedules: [{ name: 's', cron: '0 * * * *', sql }] });
const restoring = (spec: object) => ({
  ...spec,
  cluster: { ...base.cluster, restoreSnapshot: { snapshot: 'latest' } },
});
const next = (sql: string) => having({ ...one, 'V2__next.sql': sql });
const VIEW = 'CREATE OR REPLACE VIEW t AS SELECT 1';
const UPSERT = 'INSERT INTO h SELECT 1, 2 FROM t ON CONFLICT (a) DO UPDATE SET b = excluded.b';

const findings = (before: any[], after: any[]) =>
  plan(before, after)
    .clusters.flatMap((cluster) => cluster.findings)
    .filter(({ rule }) => /^(sql|migration)-/.test(rule))
    .map(({ verdict, rule }) => `${verdict} ${rule}`);

test.each<[string, object | undefined, object, string[]]>([
  ['a new last file', having(one), having({ ...one, 'V2__n.sql': 'ALTER TABLE t ADD n INT' }), []],
  ['another description and a comment', having(one), having({ 'V1__x.sql': `-- Hello.\n${one['V1__t.sql']};` }), []],
  ['a changed file', having(one), having({ 'V1__t.sql': 'CREATE TABLE t (id TEXT)' }), ['refused migration-changed']],
  ['a removed file', having(two), having(one), ['refused migration-removed']],
  ['the end of migrations', having(one), base, ['refused migration-removed']],
  ['a late file', having(two), having({ ...two, 'V1.5__x.sql': 'SELECT true' }), ['refused migration-order']],
  ['a DELETE', having(one), having(two), ['refused sql-destroys']],
  ['an upsert in a file', having(one), having({ ...one, 'V2__u.sql': UPSERT }), ['refused sql-destroys']],
  ['a DELETE that was merged', having(two), having({ ...two, 'V3__x.sql': 'SELECT true' }), []],
  [
    'a second copy of it',
    having(two),
    having({ ...one, 'V2__clear.sql': 'DELETE FROM t; DELETE FROM t' }),
    ['refused migration-changed', 'refused sql-destroys'],
  ],
  ['a DELETE in a new cluster', undefined, having(two), []],
  ['a DELETE in a new cluster that is restored', undefined, restoring(having(two)), ['refused sql-destroys']],
  ['a restore under merged files', having(two), restoring(having(two)), []],
  ['a first baseline above a DELETE', base, having(two, { baseline: 2 }), ['warning migration-baseline']],
  [
    'a first baseline below it',
    undefined,
    having(two, { baseline: 1 }),
    ['warning migration-baseline', 'refused sql-destroys'],
  ],
  [
    'a later baseline, which hides nothing',
    having(one),
    having(two, { baseline: 2 }),
    ['warning migration-baseline', 'refused sql-destroys'],
  ],
  [
    'a lowered baseline',
    having(two, { baseline: 2 }),
    having(two, { baseline: 1 }),
    ['warning migration-baseline', 'refused sql-destroys'],
  ],
  ['a removed baseline', having(two, { baseline: 2 }), having(two), []],
  [
    'a restore under an old baseline',
    having(two, { baseline: 1 }),
    restoring(having(two, { baseline: 1 })),
    ['refused migration-baseline'],
  ],
  [
    'a decision',
    having(one),
    having(one, { resolve: [{ id: 'v1-1-a', as: 'retry' }] }),
    ['warning migration-resolved'],
  ],
  [
    'a view of another schema',
    having(one),
    having({ ...one, 'V2__v.sql': 'CREATE VIEW open.v AS SELECT * FROM t' }),
    ['warning sql-exposes'],
  ],
  [
    'a new file and a restart',
    having(one),
    { ...having({ ...one, 'V2__x.sql': 'SELECT true' }), cluster: { ...base.cluster, restart: 'now' } },
    ['warning migration-in-restart'],
  ],
  ['a view over a table', having(one), next(VIEW), ['refused sql-forbidden']],
  ['that in a new cluster', undefined, next(VIEW), ['refused sql-forbidden']],
  ['that in a schedule', having(one), { ...running(VIEW), ...having(one) }, ['refused sql-forbidden']],
  ['a view under the old name of a table', having(one), next(`ALTER TABLE t RENAME TO u; ${VIEW}; ${VIEW}`), []],
  [
    'a view under its new name',
    undefined,
    next(`ALTER TABLE t RENAME TO u; ${VIEW.replace(' t ', ' u ')}`),
    ['refused sql-forbidden'],
  ],
  ['a view in place of a dropped table', undefined, next(`DROP TABLE t; ${VIEW}`), []],
  ['a roll-up', base, running(UPSERT), ['warning sql-overwrites']],
  ['a roll-up in a new cluster', undefined, running(UPSERT), []],
  ['a scheduled DELETE in a new cluster', undefined, running('DELETE FROM t'), ['refused sql-destroys']],
  ['another condition of it', running('DELETE FROM t WHERE a < 1'), running('DELETE FROM t'), ['refused sql-destroys']],
  ['the end of a schedule', running('DELETE FROM t'), base, []],
])('%s', (_, before, after, expected) => {
  expect(findings(before ? render(before) : [], render(after))).toEqual(expected);
});

test('a refusal says whether there is a way back', () => {
  const reason = (before: object, after: object) =>
    plan(render(before), render(after)).clusters[0]!.findings.find(({ rule }) => rule === 'sql-destroys')!.reason;
  expect(reason(having(one), having(two))).toMatch(/takes a snapshot/);
  expect(reason({ migrations: { files: one } }, { migrations: { files: two } })).toMatch(/no backups.*no way back/);
  expect(reason(having(one), next('DROP BLOB TABLE b'))).toMatch(/a table\. No snapshot can hold blob.b.*no way back/);
  expect(reason(base, running('DELETE FROM t'))).toMatch(/No snapshot is taken/);
});

test('an id accepts those very statements', () => {
  const before = render(having(one));
  const accept = plan(before, render(having(two))).clusters[0]!.findings.map(({ id }) => id);
  expect(findings(before, render({ ...having(two), accept }))).toEqual(['accepted sql-destroys']);
  expect(findings(before, render({ ...having({ ...one, 'V2__clear.sql': 'DROP TABLE t' }), accept }))).toEqual([
    'refused sql-destroys',
  ]);
});

test('a statement that is patched into the manifests is judged too', () => {
  const after = render(having({ ...one, 'V2__x.sql': 'SELECT true' }));
  const { data } = find(after, 'ConfigMap', 'crate-tasks-db');
  data['config.json'] = data['config.json'].replace('SELECT true', 'RESTORE SNAPSHOT r.s ALL');
  expect(findings(render(having(one)), after)).toEqual(['refused sql-forbidden']);
});

test('the plan prints each new line of SQL, and no old one', () => {
  const result = plan(
    render(having(one)),
    render(having({ ...one, 'V2__n.sql': '\nALTER TABLE t -- <b>\n  ADD n INT;' })),
  );
  expect(result.clusters[0]).toMatchObject({
    changes: ['migrations.files.V2__n.sql: none → 1 statement(s)'],
    sql: [{ source: 'V2__n.sql', statements: [{ line: 2, sql: 'ALTER TABLE t -- <b>\n  ADD n INT' }] }],
  });
  expect(formatPlan(result)).toContain('  V2__n.sql:2 | ALTER TABLE t -- <b>\n  V2__n.sql:3 |   ADD n INT\n');
  expect(formatPlan(result)).toContain('no pod restarts');
  expect(formatPlan(result, 'markdown')).toContain('```sql\nALTER TABLE t -- <b>\n  ADD n INT;\n```');
  expect(formatPlan(plan([], render(running(UPSERT))))).toContain(`schedule s:1 | ${UPSERT}`);
});

test('status names the way back, and a removed user who stays', async () => {
  const db = liveCluster({ migrations: { files: two } });
  const saved = { code: 'statement-saved', place: 'V2__clear.sql:1', snapshot: 'safety-a', tables: ['doc.t'] };
  const steps = [
    { step: 'users', result: 'done', reasons: [{ code: 'owns-views', name: 'app', views: ['doc.v'] }] },
    { step: 'migrations', result: 'done', reasons: [saved] },
  ];
  db.record('converge', { result: 'done', steps });
  expect((await db.status()).text).toMatch(
    /but a removed user still owns views[^]*restore --table doc.t --snapshot safety-a/,
  );
});

test('status tells of each schedule, and of a baseline that is spent', async () => {
  const schedules = ['first', 'second'].map((name) => ({ name, cron: '0 * * * *', sql: 'SELECT true' }));
  const db = liveCluster({ migrations: { files: one, baseline: 1 }, schedules });
  const reasons = [{ code: 'migrated', version: '1' }, { code: 'baseline-spent' }];
  db.record('converge', { result: 'done', steps: [{ step: 'migrations', result: 'done', reasons }] });
  const failure = { code: 'statement-failed', place: 'first:1', detail: 'no table' };
  find(db.rendered, 'ConfigMap', 'crate-state-db').metadata.annotations['schedule.cloud.crate.io/first'] =
    JSON.stringify({
      result: 'failed',
      at: 'noon',
      steps: [{ step: 'sql', result: 'failed', reasons: [failure] }],
    });
  const { text } = await db.status();
  expect(text).toMatch(/but its baseline is spent and a schedule has failed\n[^]*migrations: at version 1/);
  expect(text).toMatch(
    /Schedule first: failed at noon - .*first:1 failed \(no table\).*\nSchedule second: has not run yet/,
  );
});
