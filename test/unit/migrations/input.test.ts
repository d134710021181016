import { nextMigration } from '../../../sidecar/tasks/migrations/order';
import { join } from 'node:path';
import { App, Chart, Testing } from 'cdk8s';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CrateDb, loadClusterFile } from '../../../lib';
import { ClusterFiles, linesOf, textOf } from '../../../lib/input/files';
import { renderCluster } from '../../../lib/render';
import { docBlock } from '../../support/docs';
import { cli, ROOT } from '../../support/process';
import { file, find, ids, problems, render } from '../../support/render';
import { workspace } from '../../support/workspace';

const TABLE = 'CREATE TABLE t (\n  id INT\n);\n';
const cluster = { version: '6.4.3', exposure: 'clusterip' } as const;
const inFolder = (migrations: object = { path: 'sql' }) => file({ cluster, migrations });
const configOf = (objects: any[]) => JSON.parse(find(objects, 'ConfigMap', 'crate-tasks-db').data['config.json']);
const synth = (props: any) => {
  const chart = new Chart(new App(), 'data', { namespace: 'data' });
  new CrateDb(chart, 'db', props);
  return Testing.synth(chart);
};

/** What reading and rendering a file says, with paths from the workspace. */
function messages(files: Parameters<typeof workspace>[0], name = 'db.yaml') {
  const { cwd } = workspace({ 'db.yaml': inFolder(), ...files });
  const path = join(cwd, name);
  const [{ cluster: content, problems: found, locate }] = [...new ClusterFiles().entries(path, textOf(path)!)] as any;
  return linesOf(path, [...found, ...renderCluster(content).problems.map(locate)])
    .join('\n')
    .replaceAll(`${cwd}/`, '');
}

describe('the folder', () => {
  test('is found from the file that names it, also in a base, and gives what inline files give', () => {
    const { cwd } = workspace({
      'base/db.yaml': inFolder(),
      'base/sql/V1__t.sql': TABLE,
      'base/sql/README.md': 'Not SQL.',
      'prod/sql/V1__t.sql': 'CREATE TABLE other (id INT)',
      'prod/db.yaml': { extends: '../base/db.yaml' },
      'prod/own.yaml': { extends: '../base/db.yaml', spec: { migrations: { path: 'sql' } } },
    });
    process.chdir(cwd);
    onTestFinished(() => process.chdir(ROOT));
    const inline = render({ cluster, migrations: { files: { 'V1__t.sql': TABLE } } });
    expect(synth(loadClusterFile(join(cwd, 'prod/db.yaml')))).toEqual(inline);
    expect(synth({ cluster, migrations: { path: join(cwd, 'base/sql') } })).toEqual(inline);
    expect(JSON.stringify(loadClusterFile(join(cwd, 'prod/own.yaml')))).toContain('TABLE other');
    expect(() => synth({ cluster, migrations: { path: join(cwd, 'none') } })).toThrow(
      /migrations.path: .*none does not exist/,
    );
  });

  test('starts from the working directory for standard input, and --check notices a changed file', async () => {
    const { cwd, write, cli: inside } = workspace({ 'db.yaml': inFolder(), 'sql/V1__t.sql': TABLE });
    expect((await cli(['render', '-', '-o', 'out'], { cwd, input: JSON.stringify(inFolder()) })).code).toBe(0);
    write('sql/V1__t.sql', `\ufeff${TABLE.replaceAll('\n', '\r\n').trimEnd()}`);
    expect((await inside('render', 'db.yaml', '-o', 'out', '--check')).code).toBe(0);
    write('sql/V2__u.sql', 'CREATE TABLE u (id INT)');
    expect((await inside('render', 'db.yaml', '-o', 'out', '--check')).code).toBe(1);
  });

  test.each([
    [{}, /^db.yaml:1: error: spec.migrations.path: sql does not exist/],
    [{ 'db.yaml': inFolder({ path: '/etc' }) }, /must be a path from this file's folder/],
    [
      { 'sql/V1__t.sql': `${TABLE}\nGRANT DQL TO app` },
      /^sql\/V1__t.sql:5: error: this statement changes users.*Read by db.yaml/,
    ],
    [{ 'sql/V1__t.sql': "SELECT true;\nSELECT 'open" }, /^sql\/V1__t.sql:2: error: the ' here is never closed/],
    [{ 'sql/V1_t.sql': TABLE }, /^sql\/V1_t.sql:1: error: this file is not named as a migration/],
    [{ 'sql/v1__t.sql': TABLE }, /is not named as a migration/],
    [{ 'sql/R__views.sql': TABLE }, /error: this file is a repeatable migration/],
    [{ 'sql/B3__all.sql': TABLE }, /error: this file is a baseline migration/],
    [{ 'sql/afterMigrate__grants.sql': TABLE }, /error: this file is a callback/],
    [{ 'sql/U1__t.sql': 'DROP TABLE t' }, /^sql\/U1__t.sql:1: warning: this file is an undo migration/],
    ...['V2__b', 'V2__b.ddl', 'v2__b.txt', 'V2__b.sql ', '002_b.sql.txt', 'V1__t2.sql.off'].map(
      (name): [any, RegExp] => [
        { 'sql/V1__t.sql': TABLE, [`sql/${name}`]: TABLE },
        /^sql\/\w[^\n]*:1: error: this file looks like a migration[^\n]*$/,
      ],
    ),
    [{ 'sql/a/b/c/V1__t.ddl': TABLE }, /sql\/a\/b\/c holds SQL files/],
    [{ 'sql/V1__a.sql': TABLE, 'sql/V01.0__b.sql': TABLE }, /has the same version as V01.0__b.sql/],
    [{ 'sql/old/V1__t.sql': TABLE }, /sql\/old holds SQL files/],
    [{ 'sql/V1__t.sql': Buffer.from('\ufeffSELECT true', 'utf16le') }, /V1__t.sql is not UTF-8/],
    [{ 'sql/V1__t.sql': 'SELECT true;\n\nSELECT \0' }, /^sql\/V1__t.sql:3: error: .*U\+0000/],
    [{ 'sql/V1__t.sql': `\`\`\`sql\n${TABLE}\`\`\`\n` }, /^sql\/V1__t.sql:1: error: .*Markdown code fence/],
    [{ 'sql/V1__t.sql': `${TABLE}\u00a0SELECT true` }, /^sql\/V1__t.sql:4: error: .*not plain ASCII \(U\+00A0\)/],
    [{ 'sql/V1__t.sql': `– a note\n${TABLE}` }, /^sql\/V1__t.sql:1: error: .*not plain ASCII \(U\+2013\)/],
    [{ 'sql/V1__t.sql': ' '.repeat(2 ** 21) }, /sql is more than the 512 KiB.*#merge-old-migrations/],
    [{ 'sql/V1__t.sql': 'SELECT true;'.repeat(9000) }, /spec.migrations: is more than the 512 KiB/],
  ])('mistake %# is told with its place', (files, message) => expect(messages(files)).toMatch(message));

  test('a no-break space after the last semicolon is no statement', () => {
    expect(messages({ 'sql/V1__t.sql': `${TABLE}\u00a0\n` })).toBe('');
  });

  test('a name renders the same whether its accents are joined or apart, as on macOS', async () => {
    const [joined, apart] = ['NFC', 'NFD'].map((form) =>
      workspace({ 'db.yaml': inFolder(), ['sql/V1__größe.sql'.normalize(form)]: TABLE }).cli('render', 'db.yaml'),
    );
    expect((await joined!).stdout).toContain('V1__größe.sql');
    expect(await apart).toEqual(await joined);
  });

  test("what stands beside a migration, or is hidden, is left out, as the errors' remedy says", () => {
    const others = ['V1.1__t.md', 'V1.1__t.sql~', 'V1.1__t.sql.conf', '.V2__b.sql.txt', 'a/.b/V3__c.sql', 'v2.md'];
    expect(messages(Object.fromEntries(['V1.1__t.sql', ...others].map((name) => [`sql/${name}`, TABLE])))).toBe('');
  });

  test("Flyway's versioned names all run, in its order, and its undo files do not", () => {
    const names = [
      'V0__a.sql',
      'V0.1.sql',
      'V001__.sql',
      'V1_1___b.SQL',
      'V1.2__c d.e.sql',
      'V1.10.sql',
      'V20270101120000__f.sql',
    ];
    const files = Object.fromEntries([...names, 'U1__a.sql'].toReversed().map((name) => [name, TABLE]));
    const { migrations } = configOf(render({ migrations: { files } }));
    expect(migrations.files.map(({ name }: any) => name)).toEqual(names);
    const { entry } = nextMigration(migrations, [])!;
    expect(entry.place).toBe('V0__a.sql:1');
    expect(nextMigration(migrations, [{ ...entry, state: 'done' }])!.entry.place).toBe('V0.1.sql:1');
  });

  test('a baseline and a decision are never inherited', () => {
    const base = inFolder({ path: 'sql', baseline: 1, resolve: [{ id: 'v1-1-a', as: 'done' }] });
    const files = { 'base.yaml': base, 'sql/V1__t.sql': TABLE, 'db.yaml': { extends: 'base.yaml' } };
    expect(messages(files).match(/\w+: is never inherited/g)).toHaveLength(2);
  });

  test.each(['folder', 'resolve'])("the manual's block %s renders", (id) => {
    const text = `metadata: {name: db}\n${docBlock('tables.md', id)}`;
    expect(messages({ 'db.yaml': text, 'sql/V1__t.sql': TABLE })).not.toContain('error');
  });

  test('the example renders without a warning', () => {
    const chart = new Chart(new App(), 'data');
    expect(new CrateDb(chart, 'shop', loadClusterFile(join(ROOT, 'examples/schema/cluster.yaml'))).warnings).toEqual(
      [],
    );
  });
});

describe('the fields', () => {
  const files = { 'V1__t.sql': TABLE };
  const schedule = { name: 'hourly', cron: '0 * * * *', sql: 'SELECT true' };

  test.each([
    [{ migrations: {} }, /names no files/],
    [{ migrations: { path: 'sql', files } }, /has both path and files/],
    [{ migrations: { files, baseline: 7 } }, /baseline: "7" is the version of no file/],
    [{ migrations: { files: { 'V0__t.sql': TABLE }, baseline: 0 } }, /could be taken for V0__t.sql/],
    [{ migrations: { files, baseline: 1.1 } }, /in quotes/],
    [{ migrations: { files }, roles: [{ name: 'cdk8s_sql' }] }, /Rename that one/],
    [{ migrations: { files }, roles: [{ name: 'r', grants: [{ privileges: ['ALL'], schema: 'cdk8s' }] }] }, /only DQL/],
    [
      { migrations: { files }, roles: [{ name: 'r', grants: [{ privileges: ['DML'], table: 'cdk8s.ledger' }] }] },
      /only DQL/,
    ],
    [{ migrations: { files }, cluster: { settings: { 'stats.enabled': false } } }, /needs sys.jobs/],
    [{ schedules: [schedule, schedule] }, /schedules\[1\].name: "hourly" is used twice/],
    [{ schedules: [{ ...schedule, sql: '-- Later.' }] }, /holds no statement/],
    [{ schedules: [{ ...schedule, sql: 'SELECT true;\nDROP USER a' }] }, /sql: line 2: this statement changes users/],
    [{ schedules: [{ ...schedule, name: 'a'.repeat(40) }] }, /Shorten it by 1/],
  ])('%j is refused', (spec, message) => expect(problems('error', spec).join('\n')).toMatch(message));

  test('they add a CronJob for each schedule, and change no pod, right or policy', () => {
    const [plain, used] = [render(), render({ migrations: { files }, schedules: [schedule] })];
    expect(Object.keys(configOf(plain)).join()).not.toMatch(/migrations|schedules/);
    const changed = used.filter((object) => !plain.some((other) => JSON.stringify(other) === JSON.stringify(object)));
    expect(ids(changed)).toEqual([
      'ConfigMap/crate-tasks-db',
      'ConfigMap/crate-runtime-db.schedule',
      'ConfigMap/crate-file-db',
      expect.stringMatching(/^Job\/crate-converge/),
      expect.stringMatching(/^Job\/crate-rollout/),
      'CronJob/crate-sql-hourly-db',
    ]);
    expect(changed.at(-1).spec.jobTemplate.spec.template.spec.containers[0].args).toEqual([
      'schedule',
      'crate-tasks-db',
      'hourly',
    ]);
  });
});
