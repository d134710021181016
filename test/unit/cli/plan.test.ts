import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { cli, ROOT, run } from '../../support/process';
import { file } from '../../support/render';
import { workspace } from '../../support/workspace';

const sized = (replicas: number, rest: any = {}) => ({ nodes: { data: [{ replicas }] }, ...rest });
type Workspace = ReturnType<typeof workspace>;

/** Two ways to write the folder `infra/out`. Each renders it elsewhere first, so that only plan can refuse. */
const RENDERERS = {
  cli: async (repo: Workspace, spec: any) => {
    const scratch = workspace({ 'db.json': file(spec) });
    expect((await scratch.cli('render', 'db.json', '-o', 'infra/out')).code).toBe(0);
    cpSync(scratch.cwd, repo.cwd, { recursive: true });
  },
  'cdk8s synth': async (target: Workspace, spec: any) => {
    const repo = workspace();
    const load = (name: string) => `require(${JSON.stringify(require.resolve(name))})`;
    repo.write('cdk8s.yaml', 'language: typescript\napp: node main.js\noutput: infra/out\n');
    repo.write(
      'main.js',
      `const { App, ApiObject, Chart } = ${load('cdk8s')};
       const app = new App();
       const chart = new Chart(app, 'all', { namespace: 'data' });
       new (${load(join(ROOT, 'build/lib'))}.CrateDb)(chart, 'db', ${JSON.stringify(file(spec).spec)});
       new ApiObject(chart, 'other', { apiVersion: 'v1', kind: 'ConfigMap', data: { at: String(Math.random()) } });
       app.synth();`,
    );
    await run(join(ROOT, 'node_modules/.bin/cdk8s'), ['synth', '--no-check-upgrade'], { cwd: repo.cwd });
    cpSync(repo.cwd, target.cwd, { recursive: true });
  },
};

/** main has five nodes, and `feature` is checked out. */
async function repository(render = RENDERERS.cli) {
  const repo = workspace();
  await repo.git('init', '--initial-branch=main');
  await render(repo, sized(5));
  await repo.commit();
  await repo.git('switch', '--create', 'feature');
  return repo;
}

test.for(Object.entries(RENDERERS))('a feature branch gives the right plan through %s', async ([, render]) => {
  const repo = await repository(render);
  await render(repo, sized(4, { cluster: { restart: 'now' } }));
  await repo.commit();
  // main moves on, which is no part of this change.
  await repo.git('switch', 'main');
  await render(repo, sized(7));
  await repo.commit();
  await repo.git('switch', 'feature');

  const refused = await repo.cli('plan', 'infra/out', '--format', 'json');
  const [cluster, ...others] = JSON.parse(refused.stdout).clusters;
  expect([refused.code, others, await repo.git('status', '--porcelain')]).toEqual([2, [], '']);
  expect(cluster).toMatchObject({
    changes: [
      'restart: none → now',
      'group hot, replicas: 5 → 4',
      expect.stringMatching(/^stops crate-data-hot-.*-4 for good/),
      expect.stringContaining('a task restarts one node at a time'),
    ],
    restarts: [{ reasons: ['restart requested'] }],
    findings: [{ rule: 'not-drained', verdict: 'refused' }],
  });
  expect((await repo.cli('plan', 'infra/out', '--against', 'main')).stdout).toContain('replicas: 7 → 4');

  await render(repo, sized(4, { accept: [cluster.findings[0].id] }));
  expect(await cli(['plan', '.', '--format', 'markdown'], { cwd: join(repo.cwd, 'infra/out') })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(`**Accepted** \`${cluster.findings[0].id}\``),
  });
});

test('the last cluster is removed once .accept has its id, and only that once', async () => {
  const repo = await repository();
  repo.remove('infra');
  await repo.commit();
  const { code, stdout } = await repo.cli('plan', 'infra/out');
  const id = /cluster-removed-\w+/.exec(stdout)![0];
  expect([code, (await repo.cli('plan', 'infra/out', '--accept', id)).code]).toEqual([2, 0]);
  repo.write('infra/out/.accept', `\ufeff# db is no longer used\r\n${id}\r\n`);
  expect((await repo.cli('plan', 'infra/out')).code).toBe(0);

  await repo.cli('render', 'db.json', '-o', 'infra/out');
  await repo.commit();
  repo.remove('infra/out/data');
  expect((await repo.cli('plan', 'infra/out', '--against', 'HEAD')).code).toBe(2);
});

describe('it never compares a commit with itself by accident', () => {
  const failure = (message: RegExp) => ({ code: 1, stdout: '', stderr: expect.stringMatching(message) });

  test.for([[[]], [['--no-single-branch']]])('in a shallow clone %j', async ([flags]) => {
    const repo = await repository();
    await RENDERERS.cli(repo, sized(3));
    await repo.commit();
    const clone = workspace();
    await clone.git('clone', '--depth=1', ...flags!, pathToFileURL(repo.cwd).href, '.');
    expect(await clone.cli('plan', 'infra/out')).toEqual(failure(/shallow clone.*fetch-depth: 0/));
  });

  test('on the default branch, unless there is uncommitted work or it is asked for', async () => {
    const repo = await repository();
    await repo.git('switch', 'main');
    for (const flags of [[], ['--against', 'main']])
      expect(await repo.cli('plan', 'infra/out', ...flags)).toEqual(failure(/is HEAD itself.*HEAD~1/));
    expect((await repo.cli('plan', 'infra/out', '--against', 'HEAD')).stdout).toBe('No cluster changes.\n');
    await RENDERERS.cli(repo, sized(6));
    expect((await repo.cli('plan', 'infra/out')).stdout).toContain('replicas: 5 → 6');
  });

  test('on a wrong folder or ref', async () => {
    const repo = await repository();
    await repo.commit();
    repo.write('clusters/db.json', file());
    repo.write('.gitignore', 'ignored\n');
    repo.write('ignored/db.yaml', '');
    for (const [args, message] of [
      [['infra/typo'], /holds no rendered cluster/],
      [['clusters'], /holds no rendered cluster/],
      [['ignored'], /Git ignores/],
      [['infra/out', '--against', 'infra/out/'], /the same folder/],
      [['infra/out', '--against', 'nowhere'], /neither a folder nor a commit/],
    ] as const)
      expect(await repo.cli('plan', ...args)).toEqual(failure(message));
    expect(await workspace({ 'out/x.yaml': '' }).cli('plan', 'out')).toEqual(failure(/not in a Git repository/));
  });
});

test("two folders are compared, past other tools' templates but not past a conflict in ours", async () => {
  const repo = workspace({ 'a.json': file(), 'b.json': file(sized(4)), 'b/chart.yaml': '{{- if .x }}\n: [' });
  for (const name of ['a', 'b']) await repo.cli('render', `${name}.json`, '-o', name);
  expect((await repo.cli('plan', 'b', '--against', 'a')).stdout).toMatch(/replicas: 3 → 4\n {2}no pod restarts/);
  const path = 'b/data/db/manifests.yaml';
  repo.write(path, repo.read(path).replace('  replicas: 4\n', '<<<<<<< HEAD\n$&=======\n>>>>>>> main\n'));
  expect((await repo.cli('plan', 'b', '--against', 'a')).stderr).toMatch(/manifests\.yaml is not valid YAML/);
});

test("other objects in a cluster's folder are in the plan, and a Secret shows only as changed", async () => {
  const repo = await repository();
  const beside = (mode: string, password: string) =>
    repo.write(
      'infra/out/data/db/extra.yaml',
      `kind: ConfigMap\napiVersion: v1\nmetadata: {name: app}\ndata: {mode: ${mode}}\n---\n` +
        `kind: Secret\napiVersion: v1\nmetadata: {name: app}\nstringData: {login: ${password}}\n`,
    );
  beside('slow', 'hunter22');
  await repo.commit();
  beside('fast', 'tiger333');
  const { stdout } = await repo.cli('plan', 'infra/out', '--against', 'HEAD', '--format', 'json');
  expect(JSON.parse(stdout).clusters).toMatchObject([
    { action: 'update', changes: ['ConfigMap/app, data.mode: slow → fast', 'Secret/app, stringData.login: changed'] },
  ]);
  expect(stdout).not.toMatch(/hunter22|tiger333/);
});

test('the release of a hold names the version step, from the history of the folder', async () => {
  const on = (version: string, hold: boolean) => ({ cluster: { version }, nodes: { data: [{ hold }] } });
  const repo = workspace();
  await repo.git('init', '--initial-branch=main');
  for (const spec of [on('6.3.7', false), on('6.4.3', true)]) {
    await RENDERERS.cli(repo, spec);
    await repo.commit();
  }
  await RENDERERS.cli(repo, on('6.4.3', false));
  expect((await repo.cli('plan', 'infra/out', '--against', 'HEAD')).stdout).toContain(
    'hold released, version 6.3.7 → 6.4.3',
  );
});

test('a cluster whose folder was renamed by hand is still one cluster', async () => {
  const repo = await repository();
  await RENDERERS.cli(repo, sized(4));
  repo.write('infra/out/data/moved/manifests.yaml', repo.read('infra/out/data/db/manifests.yaml'));
  repo.remove('infra/out/data/db');
  const { stdout } = await repo.cli('plan', 'infra/out', '--format', 'json');
  expect(JSON.parse(stdout).clusters).toMatchObject([
    { name: 'db', action: 'update', findings: [{ rule: 'not-drained' }] },
  ]);
});
