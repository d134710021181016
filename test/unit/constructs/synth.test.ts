import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { App, Chart, Testing } from 'cdk8s';
import { expect, test, vi } from 'vitest';
import { CrateDb } from '../../../lib';
import { attempt, ROOT } from '../../support/process';
import { workspace } from '../../support/workspace';

type Workspace = ReturnType<typeof workspace>;

const props = (version = '6.4.3', replicas = 5, more: object = {}) => ({
  cluster: { version, exposure: 'clusterip' as const },
  nodes: { data: [{ replicas }] },
  ...more,
});
const DANGEROUS = props('6.3.7', 1, { migrations: { files: { 'V1__drop.sql': 'DROP TABLE t' } } });
const refusedIn = (text: string) => text.match(/(?<=Refused \[)[\w-]+/g) ?? [];

/** An App with a chart for each cluster. The versions are Lazy, so that its objects are made during validation. */
function program(repo: Workspace, clusters: Record<string, object>, last = 'app.synth()', app = '') {
  const load = (name: string) => `require(${JSON.stringify(require.resolve(name))})`;
  repo.write('cdk8s.yaml', 'language: typescript\napp: node main.js\n');
  repo.write(
    'main.js',
    `const { App, Chart, Lazy, YamlOutputType } = ${load('cdk8s')};
     const { CrateDb, renderApp } = ${load(join(ROOT, 'build/lib'))};
     const app = new App({ ${app} });
     for (const [id, props] of Object.entries(${JSON.stringify(clusters)})) {
       const version = Lazy.any({ produce: () => props.cluster.version });
       new CrateDb(new Chart(app, id, { namespace: 'data' }), id, { ...props, cluster: { ...props.cluster, version } });
     }
     ${last};`,
  );
  return repo;
}

const synth = ({ cwd }: Workspace, ...flags: string[]) =>
  attempt(join(ROOT, 'node_modules/.bin/cdk8s'), ['synth', '--no-check-upgrade', ...flags], { cwd });
const node = ({ cwd }: Workspace) => attempt('node', ['main.js'], { cwd });

async function merged(...args: [Record<string, object>, string?, string?]) {
  const repo = program(workspace(), ...args);
  await repo.git('init', '--initial-branch=main');
  expect(await node(repo)).toMatchObject({ code: 0, stderr: '' });
  await repo.commit();
  await repo.git('switch', '--create', 'feature');
  return repo;
}

test('cdk8s synth refuses under the ids of render and plan, and puts back the folder that it emptied', async () => {
  const repo = await merged({ db: props() });
  const before = repo.tree('dist');
  const { code, stderr } = await synth(program(repo, { db: DANGEROUS }));
  const ids = refusedIn(stderr);
  expect([code, stderr, repo.tree('dist')]).toEqual([1, expect.stringContaining('Validation failed'), before]);
  for (const rule of ['downgrade', 'not-drained', 'sql-destroys']) expect(ids.join()).toContain(rule);

  const files = workspace();
  const render = (spec: object) => {
    files.write('db.json', { metadata: { name: 'db', namespace: 'data' }, spec });
    return files.cli('render', 'db.json', '-o', 'out');
  };
  await render(props());
  expect(refusedIn((await render(DANGEROUS)).stderr)).toEqual(ids);

  const accepted = await synth(program(repo, { db: { ...DANGEROUS, accept: ids } }));
  expect([accepted.code, accepted.stderr]).toEqual([0, expect.stringMatching(/^data\/db: Warning \[/m)]);
  const planned = await repo.cli('plan', 'dist');
  expect([planned.code, planned.stdout.match(/(?<=Accepted \[)[\w-]+/g)]).toEqual([0, ids]);
});

test('a cluster that stays accepts the removal of another, even of another environment', async () => {
  const [dev, prod] = ['dev', 'prod'].map((environment) => props('6.4.3', 3, { metadata: { environment } }));
  const repo = await merged({ dev: dev!, prod: prod! });
  const { stderr } = await synth(program(repo, { prod: prod! }));
  expect([refusedIn(stderr), stderr]).toEqual([
    [expect.stringMatching(/^cluster-removed/)],
    expect.stringContaining('a cluster that stays'),
  ]);
  expect((await synth(program(repo, { prod: { ...prod, accept: refusedIn(stderr) } }))).code).toBe(0);
  expect([readdirSync(join(repo.cwd, 'dist')), (await repo.cli('plan', 'dist')).code]).toEqual([['prod.k8s.yaml'], 0]);
});

test('app.synth() with a file for each object, into a renamed folder, is judged too', async () => {
  const layout = 'yamlOutputType: YamlOutputType.FILE_PER_RESOURCE';
  const repo = await merged({ db: props() }, 'app.synth()', layout);
  program(repo, { db: props('6.3.7') }, 'app.synth()', `${layout}, outdir: 'new'`);
  expect((await node(repo)).stderr).toMatch(/^note: new is new, and is not judged against dist.StatefulSet/);
  for (const folder of ['dist', 'new']) repo.remove(folder);
  const { code, stderr } = await node(repo);
  expect([code, refusedIn(stderr), repo.tree('new')]).toEqual([1, [expect.stringMatching(/^downgrade/)], {}]);
});

test('outside Git, the folder is the baseline until the cdk8s CLI empties it', async () => {
  const repo = program(workspace(), { db: props() });
  const unreviewed = { code: 0, stderr: expect.stringMatching(/^warning: nothing was reviewed.*\n$/) };
  expect(await node(repo)).toMatchObject(unreviewed);
  expect(refusedIn((await node(program(repo, { db: props('6.3.7') }))).stderr)).toHaveLength(1);
  expect(await synth(repo)).toMatchObject(unreviewed);
});

test('public plaintext is refused at the first synthesis outside Git, until it is accepted', async () => {
  const open = { cluster: { version: '6.4.3', allowedCIDRs: ['203.0.113.0/24'] } };
  const repo = program(workspace(), { db: open });
  const accept = refusedIn((await node(repo)).stderr);
  expect([accept, repo.tree('dist')]).toEqual([[expect.stringMatching(/^public-plaintext/)], {}]);
  expect(await node(program(repo, { db: { ...open, accept } }))).toMatchObject({ code: 0 });
});

test("renderApp puts back what the cdk8s CLI has deleted of its folder, the user's files included", async () => {
  const last = 'renderApp(app)';
  const repo = await merged({ db: props() }, last);
  repo.write('rendered/.accept', '# none yet\n');
  await repo.commit();
  const before = repo.tree('rendered');
  const { code, stderr } = await synth(program(repo, { db: props('6.3.7') }, last), '--output=rendered');
  expect([code, refusedIn(stderr).length, repo.tree('rendered')]).toEqual([1, 1, before]);
});

test('Testing.synth judges nothing, although app.synth() of the same App refuses', async () => {
  const repo = await merged({ db: props() });
  const app = new App({ outdir: join(repo.cwd, 'dist') });
  const chart = new Chart(app, 'db', { namespace: 'data' });
  new CrateDb(chart, 'db', props('6.3.7'));
  const written = vi.spyOn(process.stderr, 'write');
  const objects = Testing.synth(chart);
  expect(() => app.synth()).toThrow(/Refused \[downgrade-/);
  expect([Testing.synth(chart), written.mock.calls]).toEqual([objects, []]);
  written.mockRestore();
});
