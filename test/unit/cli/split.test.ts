import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { plan } from '../../../lib';
import { partsOf } from '../../../lib/output/split';
import { renderCluster } from '../../../lib/render';
import { file } from '../../support/render';
import { workspace } from '../../support/workspace';

const db = (spec: any = {}, name = 'db') =>
  file({ createNamespace: name === 'db', ...spec, cluster: { exposure: 'clusterip', ...spec.cluster } }, { name });
const RENDER = ['render', 'clusters', '-o', 'out'];
const ok = { code: 0, stdout: '', stderr: '' };
type Workspace = ReturnType<typeof workspace>;

const filesOf = (repo: Workspace, folder = 'out/data/db') => Object.keys(repo.tree(folder)).sort();
const objectsOf = (repo: Workspace) =>
  Object.values(repo.tree('out/data/db'))
    .flatMap((text) => parseAllDocuments(text!).map((each) => JSON.stringify(each.toJS())))
    .sort();

async function rendered(...flags: string[]) {
  const repo = workspace({ 'clusters/db.yaml': db() });
  expect(await repo.cli(...RENDER, ...flags)).toEqual(ok);
  return repo;
}

test('a folder keeps its layout until it is switched, which changes no object', async () => {
  const repo = await rendered();
  const [whole, objects] = [repo.tree('out'), objectsOf(repo)];
  await repo.git('init');
  await repo.commit();
  expect((await repo.cli(...RENDER, '--split', '--check')).code).toBe(1);
  expect(await repo.cli(...RENDER, '--split')).toEqual(ok);
  expect([objectsOf(repo), filesOf(repo).length]).toEqual([objects, objects.length]);
  expect(filesOf(repo)[0]).toBe('0-namespace-data.yaml');
  expect((await repo.cli('plan', 'out', '--against', 'HEAD')).stdout).toBe('No cluster changes.\n');

  const split = repo.tree('out');
  expect([await repo.cli(...RENDER), await repo.cli(...RENDER, '--check'), repo.tree('out')]).toEqual([ok, ok, split]);
  expect([await repo.cli(...RENDER, '--no-split'), repo.tree('out')]).toEqual([ok, whole]);
});

test('Git takes the code for generated, and no other file is large', async () => {
  const repo = await rendered('--split');
  await repo.git('init');
  const files = filesOf(repo).map((name) => `out/data/db/${name}`);
  const marked = (await repo.git('check-attr', 'linguist-generated', ...files)).match(/^.*(?=: .*: true$)/gm)!;
  expect(marked.map((path) => basename(path))).toEqual(
    ['.backup', '.converge', '.rollout', '.shared', ''].map((part) => `configmap-crate-runtime-db${part}.yaml`),
  );
  expect(files.filter((path) => !marked.includes(path) && repo.read(path).length > 30_000)).toEqual([]);
});

test("a .gitattributes of the user's stays, and the folder stays split, for a new cluster too", async () => {
  const repo = await rendered('--split');
  const theirs = { '.gitattributes': '* text\n', 'data/db/mine.yaml': 'kind: ConfigMap\n' };
  for (const [name, text] of Object.entries(theirs)) repo.write(`out/${name}`, text);
  repo.write('clusters/new.yaml', db({}, 'new'));
  expect(await repo.cli(...RENDER)).toEqual(ok);
  expect(repo.tree('out')).toMatchObject(theirs);
  expect(filesOf(repo, 'out/data/new')).toContain('statefulset-crate-data-hot-new.yaml');
});

test('an object that goes loses its file, the Job keeps its own, and --check names both', async () => {
  const repo = await rendered('--split');
  const before = filesOf(repo);
  repo.write('clusters/db.yaml', db({ tasks: { periodic: false }, roles: [{ name: 'r' }] }));
  expect(await repo.cli(...RENDER, '--check')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/\bjob-crate-converge-db\.yaml is out of date[^]*cronjob-\S+ is no longer rendered/),
  });
  expect((await repo.cli(...RENDER)).code).toBe(0);
  expect(filesOf(repo)).toEqual(before.filter((name) => !name.startsWith('cronjob')));
});

test.for([
  ['--split', '--split'],
  ['--no-split', '--split'],
  ['--split', '--no-split'],
])('from %s to %s, render and plan refuse under the same ids, and say what one file would', async ([from, to]) => {
  const groups = (replicas: number) => ({ master: {}, data: [{ name: 'z', replicas }, { name: 'a' }] });
  const [old, next] = [{ nodes: groups(5) }, { nodes: groups(4), cluster: { version: '6.3.7' } }].map((each) =>
    db(each),
  );
  const repo = workspace({ 'old.yaml': old!, 'new.yaml': next! });
  await repo.cli('render', 'old.yaml', '-o', 'before', from!);
  await repo.cli('render', 'new.yaml', '-o', 'after', to!);
  const [cluster] = JSON.parse(
    (await repo.cli('plan', 'after', '--against', 'before', '--format=json')).stdout,
  ).clusters;
  const { code, stderr } = await repo.cli('render', 'new.yaml', '-o', 'before', to!);
  expect([code, ...stderr.match(/(?<= \[)[\w-]+(?=\])/g)!]).toEqual([2, ...cluster.findings.map(({ id }: any) => id)]);

  const gist = ({ changes, findings, restarts }: any) =>
    [...changes, ...findings.map(({ rule }: any) => rule), ...restarts.map(({ group }: any) => group)]
      .map(String)
      .sort();
  expect(gist(cluster)).toEqual(gist(plan(renderCluster(old).objects, renderCluster(next).objects).clusters[0]));
  expect(gist(cluster)).toEqual(expect.arrayContaining(['downgrade', 'not-drained']));
});

test('a removed cluster is refused, and leaves nothing once that is accepted', async () => {
  const repo = await rendered('--split');
  repo.remove('clusters/db.yaml');
  const { code, stderr } = await repo.cli(...RENDER);
  expect(code).toBe(2);
  expect((await repo.cli(...RENDER, '--accept', /cluster-removed-\w+/.exec(stderr)![0])).code).toBe(0);
  expect(filesOf(repo, 'out')).toEqual(['.gitattributes']);
});

test('a switch that was killed halfway is finished by the next render', async () => {
  const whole = (await rendered()).read('out/data/db/manifests.yaml');
  const repo = await rendered('--split');
  const split = repo.tree('out');
  repo.write('out/data/db/manifests.yaml', whole);
  repo.remove('out/data/db/statefulset-crate-data-hot-db.yaml');
  expect([await repo.cli(...RENDER), repo.tree('out')]).toEqual([ok, split]);
});

test('any kind and name gets a file of its own that every file system holds', () => {
  const objects = [
    ['v1', 'ConfigMap', 'a', 'data'],
    ['v1', 'ConfigMap', 'a', 'other'],
    ['v1', 'ConfigMap', 'a', undefined],
    ['example.com/v1', 'ConfigMap', 'a', 'data'],
    ...['a:b', 'a_b', 'A:B', '../../up', 'ü*?', `${'n'.repeat(250)}1`, `${'n'.repeat(250)}2`, undefined, undefined].map(
      (name) => ['rbac.authorization.k8s.io/v1', 'ClusterRole', name, undefined],
    ),
    ['v1', '.hidden/kind', 'a', 'data'],
  ].map(([apiVersion, kind, name, namespace]) => ({ apiVersion, kind, metadata: { name, namespace } }) as any);
  const parts = partsOf(objects, 'data');
  expect([...parts.values()]).toEqual(objects);
  expect([...parts.keys()].slice(0, 2)).toEqual(['configmap-a.yaml', 'configmap-a_other.yaml']);
  for (const name of parts.keys()) expect(name).toMatch(/^[a-z0-9_][a-z0-9_.-]{0,135}\.yaml$/);
});
