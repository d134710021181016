import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { plan } from '../../../lib';
import { objectsOfOneEnvironment } from '../../../lib/output/environments';
import { docBlock } from '../../support/docs';
import { ROOT } from '../../support/process';
import { file, render } from '../../support/render';
import { workspace } from '../../support/workspace';

const aws = { bucket: 'b', region: 'r' };
const spec = ({ cluster, ...rest }: any = {}) => ({ cluster: { exposure: 'clusterip', ...cluster }, ...rest });
const db = (environment?: string, fields?: any) => file(spec(fields), { environment });
const older = { cluster: { version: '6.3.7' } };
const RENDER = ['render', 'clusters', '-o', 'out'];
const ok = { code: 0, stdout: '', stderr: '' };
type Workspace = ReturnType<typeof workspace>;

async function committed(files: Record<string, object>, ...renders: string[][]) {
  const repo = workspace(files);
  for (const args of renders) expect((await repo.cli(...args)).code).toBe(0);
  await repo.git('init');
  await repo.commit();
  return repo;
}

/** The findings of a plan against the last commit, as `environment rule verdict`. */
async function planned(repo: Workspace, folder = 'out', ...flags: string[]) {
  const { stdout, stderr } = await repo.cli('plan', folder, '--against', 'HEAD', '--format', 'json', ...flags);
  expect(stderr).toBe('');
  const { clusters } = JSON.parse(stdout);
  const findings = clusters.flatMap(({ environment, findings }: any) =>
    findings.map((f: any) => ({ environment, ...f })),
  );
  return {
    clusters,
    ids: findings.map(({ id }: any) => id),
    verdicts: findings.map(({ environment, rule, verdict }: any) => `${environment} ${rule} ${verdict}`),
  };
}

test('the example gives each environment its folder and its backup path', async () => {
  const repo = workspace();
  const example = join(ROOT, 'examples/environments');
  expect(await repo.cli('render', example, '-o', 'out', '--split')).toEqual(ok);
  const config = (environment: string) => repo.read(`out/${environment}/data/events/configmap-crate-tasks-events.yaml`);
  expect(config('prod')).toMatch(/"backup"[^]*"base_path": "prod\/data\/events"/);
  expect(config('staging')).not.toContain('"backup"');
  expect(await repo.cli('render', join(example, 'prod'), '-o', 'out/prod', '--check')).toEqual(ok);
  expect(await repo.cli('render', example)).toMatchObject({ code: 1, stdout: '' });
  expect(() => objectsOfOneEnvironment(join(repo.cwd, 'out'))).toThrow('holds the environments prod, staging');
  expect(objectsOfOneEnvironment(join(repo.cwd, 'out/prod')).length).toBeGreaterThan(10);
});

test('environments share a name and a listener, but not a backup path', async () => {
  const fields = (basePath?: string) => ({
    cluster: { exposure: 'traefik', allowedCIDRs: ['10.0.0.0/8'] },
    backups: { aws: { ...aws, basePath } },
  });
  const repo = workspace({ 'clusters/all.json': [db('dev', fields()), db('prod', fields())] });
  expect((await repo.cli(...RENDER)).code).toBe(0);
  repo.write('clusters/all.json', [db('dev', fields('prod/data/db/')), db('prod', fields())]);
  expect(await repo.cli(...RENDER)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('spec.backups: goes to the same folder as the backups of the cluster dev/data/db'),
  });
});

test('one plan covers all, and an id is for one environment, from wherever it is looked at', async () => {
  const repo = await committed({ 'clusters/all.json': [db('dev'), db('prod')] }, [...RENDER, '--split']);
  repo.write('clusters/all.json', [db('dev', older), db('prod', older)]);
  const refused = await repo.cli(...RENDER);
  const [dev, prod] = ['dev', 'prod'].map(
    (e) => new RegExp(`^${e}/data/db: Refused \\[(.*?)\\]`, 'm').exec(refused.stderr)![1]!,
  );
  repo.write('clusters/all.json', [db('dev', { ...older, accept: [dev, prod] }), db('prod', older)]);
  expect((await repo.cli(...RENDER)).code).toBe(2);
  expect((await repo.cli(...RENDER, '--accept', prod!)).code).toBe(0);
  expect((await planned(repo)).verdicts).toEqual([
    'dev downgrade accepted',
    'dev accept-unused warning',
    'prod downgrade refused',
  ]);
  expect((await planned(repo, 'out/prod')).ids).toEqual([prod]);
  expect((await repo.cli('plan', 'out', '--against', 'HEAD')).stdout).toMatch(
    /^dev\/data\/db: up[^]*^prod\/data\/db: up/m,
  );
});

test('a removed environment is refused, and its folder goes once that is accepted', async () => {
  const repo = await committed({ 'clusters/dev.json': db('dev'), 'clusters/prod.json': db('prod') }, RENDER);
  repo.remove('clusters/dev.json');
  const { code, stderr } = await repo.cli(...RENDER);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/^dev\/data\/db: Refused \[cluster-removed/)]);
  repo.write('out/.accept', /cluster-removed-\w+/.exec(stderr)![0]);
  expect((await repo.cli(...RENDER)).code).toBe(0);
  expect(Object.keys(repo.tree('out')).filter((name) => name.startsWith('dev'))).toEqual([]);
  expect((await planned(repo)).verdicts).toEqual(['dev cluster-removed accepted']);
});

test('a cluster that gains an environment keeps its snapshots, and restarts nothing', async () => {
  const repo = await committed({ 'clusters/db.json': db(undefined, { backups: { aws } }) }, RENDER);
  repo.write('clusters/db.json', db('prod', { backups: { aws } }));
  expect(await repo.cli(...RENDER)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/Refused \[environment-changed.*\n.*Write basePath: data\/db under/),
  });
  repo.write('clusters/db.json', db('prod', { backups: { aws: { ...aws, basePath: 'data/db' } } }));
  expect((await repo.cli(...RENDER)).code).toBe(0);
  const { clusters, verdicts } = await planned(repo);
  expect(verdicts).toEqual(['prod environment-changed warning']);
  expect(clusters).toMatchObject([{ action: 'update', restarts: [], objects: { added: [], removed: [] } }]);
});

describe('folders that are rendered one at a time, and declare no environment', () => {
  const renders = ['dev', 'prod'].map((each) => ['render', `${each}.json`, '-o', `out/${each}`]);

  test('keep their ids, and an acceptance still covers one of them', async () => {
    const repo = await committed({ 'dev.json': db(), 'prod.json': db() }, ...renders);
    const [{ id }] = plan(render(spec()), render(spec(older))).clusters[0]!.findings as any;
    repo.write('dev.json', db(undefined, { ...older, accept: [id] }));
    repo.write('prod.json', db(undefined, older));
    for (const args of renders) await repo.cli(...args, '--accept', id);
    expect(await planned(repo)).toMatchObject({
      ids: [id, id],
      verdicts: ['dev downgrade accepted', 'prod downgrade refused'],
    });
    expect((await repo.cli('plan', 'out', '--against', 'HEAD', '--accept', id)).stderr).toContain(`or prod/${id}`);
    repo.write('out/prod/.accept', id);
    expect((await planned(repo)).verdicts).toEqual(['dev downgrade accepted', 'prod downgrade accepted']);
  });

  test('may not begin to share a backup path with one that does not change', async () => {
    const repo = await committed({ 'dev.json': db(), 'prod.json': db(undefined, { backups: { aws } }) }, ...renders);
    repo.write('dev.json', db(undefined, { backups: { aws } }));
    await repo.cli(...renders[0]!);
    expect((await planned(repo)).verdicts).toEqual(['dev backups-shared refused']);
  });
});

test("a hold's version is found from before the folder was split and given an environment", async () => {
  const nodes = (hold: boolean) => ({ data: [{ name: 'hot' }, { name: 'cold', hold }] });
  const repo = await committed({ 'clusters/db.json': db(undefined, { ...older, nodes: nodes(false) }) }, RENDER);
  for (const environment of [undefined, 'prod']) {
    repo.write('clusters/db.json', db(environment, { backups: false, nodes: nodes(true) }));
    expect((await repo.cli(...RENDER, '--split')).code).toBe(0);
    await repo.commit();
  }
  repo.write('clusters/db.json', db('prod', { nodes: nodes(false) }));
  await repo.cli(...RENDER);
  const [{ restarts }] = (await planned(repo)).clusters;
  expect(restarts).toMatchObject([{ group: 'cold', reasons: ['hold released', 'version 6.3.7 → 6.4.3'] }]);
});

describe('objects in one list, as cdk8s synth gives them', () => {
  const at = (environment?: string, fields?: any) => render(spec(fields), { environment });
  const verdicts = (before: any[], after: any[]) =>
    plan(before, after).clusters.map(({ environment, action, findings }) =>
      [environment ?? '-', action, ...findings.map(({ rule, verdict }) => `${rule} ${verdict}`)].join(' '),
    );

  test.for<[string, () => [any[], any[]], string[]]>([
    [
      'changes',
      () => [
        [...at('dev'), ...at('prod')],
        [...at('dev'), ...at('prod', older)],
      ],
      ['prod update downgrade refused'],
    ],
    ['is added', () => [at('prod'), [...at('dev'), ...at('prod')]], ['dev create']],
    ['is renamed', () => [at('prod'), at('live')], ['live update environment-changed refused']],
    [
      'is one of two that replace a cluster',
      () => [at(), [...at('dev'), ...at('prod')]],
      ['- remove cluster-removed refused', 'dev create', 'prod create'],
    ],
  ])('an environment that %s', ([, sides, expected]) => {
    expect(verdicts(...sides())).toEqual(expected);
  });
});

test.for(['prod', 'staging'])("the manual's file for %s is the example's", (environment) => {
  const example = readFileSync(join(ROOT, 'examples/environments', environment, 'events.yaml'), 'utf8');
  expect(example.replace(/^#.*\n/gm, '')).toBe(docBlock('environments.md', environment));
});
