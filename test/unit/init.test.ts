import { existsSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { RENDERER } from '../../lib/init/package';
import { ROOT } from '../support/process';
import { find } from '../support/render';
import { Repository } from '../support/repository';

const URL = 'https://git.example.com/acme/clusters.git';
const FOLDER = 'rendered/cratedb/db';
const STATEFUL_SET = 'rendered/cratedb/db/statefulset-crate-data-hot-db.yaml';
const DEPLOY = 'deploy/cratedb-db.yaml';

const files = (repository: Repository) => readdirSync(repository.folder).filter((name) => name !== '.git');

describe.for(['yaml', 'typescript'])('a repository in %s', (language) => {
  test.for([
    [['--tool=argocd'], DEPLOY, ['Application']],
    [['--fleet'], 'deploy/cratedb.yaml', ['ApplicationSet']],
    [['--tool=flux'], DEPLOY, ['GitRepository', 'Kustomization']],
  ] as const)('with %j is up to date as written, and private', async ([flags, deploy, kinds]) => {
    const repository = await new Repository().init(`--language=${language}`, `--repo=${URL}`, ...flags);
    expect(await repository.install().shell('npm run --silent render -- --check')).toMatchObject({ code: 0 });
    expect(repository.objects(deploy).map(({ kind }) => kind)).toEqual(kinds);
    expect(repository.read(deploy)).toContain(URL);
    expect(repository.read('README.md')).toContain(`kubectl apply -f ${deploy}`);
    const objects = readdirSync(repository.path(FOLDER)).map((name) => repository.objects(`${FOLDER}/${name}`)[0]);
    expect(find(objects, 'Service', 'crate-db').spec.type).toBe('ClusterIP');
    expect(repository.read(STATEFUL_SET)).toContain('ssl.transport.mode: "on"');
    // Argo CD creates the namespace itself.
    const namespaces = objects.filter(({ kind }) => kind === 'Namespace').map(({ metadata }) => metadata.name);
    expect(namespaces).toEqual(kinds[0].startsWith('Application') ? [] : ['cratedb']);
  });

  test.for([
    ['--tool=argocd', 'cratedb-db', { source: { path: 'rendered/prod/cratedb/db' }, destination: { name: 'prod' } }],
    ['--fleet', 'cratedb', { generators: [{ git: { directories: [{ path: 'rendered/prod/*/*' }] } }] }],
    ['--tool=flux', 'cratedb-db', { path: 'rendered/prod/cratedb/db' }],
  ] as const)('with %s and environments is up to date as written', async ([flag, name, spec]) => {
    const repository = await new Repository().init(`--language=${language}`, flag, '--environments=dev, prod');
    expect(await repository.install().shell('npm run --silent render -- --check')).toMatchObject({
      code: 0,
      stderr: '',
    });
    expect(readdirSync(repository.path('rendered')).sort()).toEqual(['.gitattributes', 'dev', 'prod']);
    const deploy = `deploy/prod/${name}-prod.yaml`;
    expect(repository.objects(deploy).at(-1).spec).toMatchObject(spec);
    expect(repository.read(deploy)).not.toContain('kubernetes.default.svc');
    expect(repository.read('README.md')).toContain(`apply -f ${deploy}`);
    const [set] = repository.objects(STATEFUL_SET.replace('/', '/dev/'));
    expect(set.metadata).toMatchObject({ namespace: 'cratedb', labels: { 'cloud.crate.io/environment': 'dev' } });
  });

  test('marks every large file as generated, and no file that a reviewer should read', async () => {
    const repository = await new Repository().init(`--language=${language}`);
    repository.write('package-lock.json', '{}');
    await repository.commit('Start');
    const listed = async (attribute: string) => (await repository.git('ls-files', `:(attr:${attribute})`)).split('\n');
    const marked = await listed('linguist-generated=true');
    expect(await listed('gitlab-generated')).toEqual(marked);
    expect(marked.filter((file) => !file.includes('/configmap-crate-runtime-'))).toEqual([
      ...(language === 'yaml' ? ['cratedb.schema.json'] : []),
      'package-lock.json',
      RENDERER,
    ]);
    const unmarked = await listed('!linguist-generated');
    expect(unmarked).toContain(STATEFUL_SET);
    expect(unmarked.filter((file) => repository.read(file).length > 20_000)).toEqual([]);
  });

  test('keeps names that YAML would read as something else as text', async () => {
    const repository = await new Repository().init(`--language=${language}`, '--name=no', '-n', '1e3', '--branch=1.0');
    expect(await repository.install().shell('npm run --silent render -- --check')).toMatchObject({ code: 0 });
    expect(repository.objects('deploy/cratedb-no.yaml')[0].spec).toMatchObject({
      source: { targetRevision: '1.0', path: 'rendered/1e3/no' },
      destination: { namespace: '1e3' },
    });
  });
});

test('it depends on the copy that made it, which is committed whatever .gitignore says', async () => {
  const repository = new Repository();
  repository.write('.gitignore', '*.tgz\n');
  await (await repository.init()).commit('Start');
  const tarball = /^file:(.+)/.exec(JSON.parse(repository.read('package.json')).devDependencies['cdk8s-cratedb'])![1]!;
  expect(await repository.git('ls-files', tarball)).toBe(tarball);
  const unpacked = await repository.shell(`tar -xzf ${tarball}; diff -r package/build '${ROOT}/build'`);
  expect(unpacked).toMatchObject({ code: 0, stdout: '' });
  expect(repository.read('README.md')).not.toMatch(/npx (?!--no-install)/);
});

test("a cluster file points editors at the CLI's own schema", async () => {
  const repository = await new Repository().init();
  const schema = /^# yaml-language-server: \$schema=(.+)/.exec(repository.read('clusters/db.yaml'))![1]!;
  const before = repository.read(`clusters/${schema}`);
  expect(JSON.parse(before).properties.spec.properties).toHaveProperty('cluster');
  expect((await repository.install().shell('npm run --silent schema')).code).toBe(0);
  expect(repository.read(`clusters/${schema}`)).toBe(before);
});

test('in TypeScript, a renamed cluster is refused, and loses its old folder once that is accepted', async () => {
  const repository = (await new Repository().init('--language=typescript')).install();
  await repository.commit('Start');
  repository.write('main.ts', repository.read('main.ts').replace("CrateDb(cluster, 'db'", "CrateDb(cluster, 'new'"));
  const { code, stderr } = await repository.shell('npm run --silent render');
  expect([code, readdirSync(repository.path('rendered/cratedb'))]).toEqual([2, ['db']]);
  await repository.shell(`npm run --silent render -- --accept ${/cluster-removed-\w+/.exec(stderr)![0]}`);
  expect(readdirSync(repository.path('rendered/cratedb'))).toEqual(['new']);
  expect((await repository.shell('npm run --silent plan')).code).toBe(2);
});

test('in TypeScript, cdk8s synth renders and refuses as npm run render does', async () => {
  const repository = (await new Repository().init('--language=typescript')).install();
  await repository.commit('Start');
  const synth = (version: string) => {
    repository.write('main.ts', repository.read('main.ts').replace(/6\.\d\.\d/, version));
    return repository.shell('npx --no-install cdk8s synth --no-check-upgrade');
  };
  expect(await synth('6.3.7')).toMatchObject({ code: 1, stderr: expect.stringContaining('Refused [downgrade-') });
  expect(await repository.git('status', '--porcelain')).toBe('M main.ts');
  expect(await synth('6.4.4')).toMatchObject({ code: 0, stderr: '' });
  for (const file of [STATEFUL_SET, 'dist/db.k8s.yaml']) expect(repository.read(file)).toContain('crate:6.4.4');
  expect(await repository.git('status', '--porcelain')).not.toContain('dist');
});

test("in TypeScript, an object that joins the cluster's chart is in its namespace", async () => {
  const repository = (await new Repository().init('--language=typescript')).install();
  const notes =
    "new ApiObject(cluster, 'notes', { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'notes' } });";
  repository.write('main.ts', repository.read('main.ts').replace('{ App,', '{ ApiObject, App,') + notes);
  await repository.render();
  expect(repository.objects('rendered/cratedb/db/configmap-notes.yaml')[0].metadata.namespace).toBe('cratedb');
});

test('in TypeScript, mistakes and warnings print as the CLI prints them', async () => {
  const repository = (await new Repository().init('--language=typescript')).install();
  const main = repository.read('main.ts');
  repository.write('main.ts', main.replace("'32Gi'", "'32 apples'").replace('replicas: 3', 'replicas: -1'));
  const failed = await repository.shell('npm run --silent render');
  expect([failed.code, ...failed.stderr.trim().split('\n')]).toEqual([
    1,
    expect.stringMatching(/^db\/db: error: nodes\.data\[0\]\.replicas: /),
    expect.stringMatching(/^db\/db: error: nodes\.data\[0\]\.resources\.disk\.size: /),
  ]);
  repository.write('main.ts', main.replace('nodes:', 'ports: { jmx: 6666 }, $&'));
  expect(await repository.shell('npm run --silent render')).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/^db\/db: warning: .*ports\.jmx: is not rendered.*\n$/),
  });
});

describe('the address and the branch', () => {
  const source = (repository: Repository, file = DEPLOY) => repository.objects(file)[0].spec.source;

  test('are left to fill in if origin is a folder', async () => {
    const repository = new Repository();
    await repository.git('init');
    await repository.git('remote', 'add', 'origin', '/srv/databases.git');
    expect(await repository.cli('init')).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('Replace https://git.example.com/team/databases.git in deploy/'),
    });
  });

  test("are origin's, without the token of the clone", async () => {
    const repository = new Repository();
    await repository.git('init', '--initial-branch=feature');
    await repository.git('remote', 'add', 'origin', URL.replace('//', '//me:s3cret@'));
    await repository.git('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/trunk');
    const { code, stdout, stderr } = await repository.cli('init');
    expect([code, stderr, stdout.includes('s3cret')]).toEqual([0, '', false]);
    expect(source(repository)).toMatchObject({ repoURL: URL, targetRevision: 'trunk' });
  });

  test('may be those of the manual, with no warning', async () => {
    const { stdout, stderr } = await new Repository().cli('init', '--repo=https://git.example.com/team/databases.git');
    expect([stdout, stderr]).toEqual([expect.stringContaining('wrote rendered\n'), '']);
  });

  test('are a placeholder, with a warning, outside a repository', async () => {
    const repository = new Repository();
    const { code, stderr } = await repository.cli('init', 'new/folder');
    const { repoURL, ...rest } = source(repository, `new/folder/${DEPLOY}`);
    expect([code, rest]).toEqual([0, { targetRevision: 'main', path: 'rendered/cratedb/db' }]);
    expect(stderr).toContain(`Replace ${repoURL} in ${DEPLOY}`);
  });

  test('inside a larger repository, come with paths from its top', async () => {
    const repository = new Repository();
    await repository.git('init');
    const { stderr } = await repository.cli('init', 'teams/the data', `--repo=${URL}`);
    expect(source(repository, `teams/the data/${DEPLOY}`).path).toBe('teams/the data/rendered/cratedb/db');
    const [workflow] = repository.objects('teams/the data/.github/workflows/cratedb.yaml');
    expect(workflow.defaults.run['working-directory']).toBe('teams/the data');
    expect(stderr).toContain('Move .github/workflows/cratedb.yaml to its top');
  });
});

describe('nothing is overwritten', () => {
  test.for(['package.json', 'clusters/other.yaml', STATEFUL_SET, DEPLOY, '.github'])('%s stops it', async (file) => {
    const repository = new Repository();
    repository.write(file, 'mine');
    const { code, stderr } = await repository.cli('init');
    expect([code, repository.read(file), files(repository)]).toEqual([1, 'mine', [file.split('/')[0]]]);
    expect(stderr).toContain('nothing was written');
  });

  test('so does a broken link', async () => {
    const repository = new Repository();
    symlinkSync(repository.path('elsewhere'), repository.path('package.json'));
    expect([(await repository.cli('init')).code, files(repository)]).toEqual([1, ['package.json']]);
  });

  test("a repository's own README, .gitignore and .gitattributes stay, with a warning", async () => {
    const repository = new Repository();
    const own = ['README.md', '.gitignore', '.gitattributes'];
    for (const file of own) repository.write(file, 'mine');
    mkdirSync(repository.path('.github/workflows'), { recursive: true });
    const { code, stderr } = await repository.cli('init');
    expect([code, ...own.map((file) => repository.read(file))]).toEqual([0, 'mine', 'mine', 'mine']);
    for (const file of own) expect(stderr).toContain(`${file} exists`);
    expect(existsSync(repository.path(STATEFUL_SET))).toBe(true);
  });
});

test.for([
  [['--name=My DB'], 'metadata.name'],
  [[`--name=${'n'.repeat(50)}`], 'metadata.name'],
  [['--namespace=../up'], 'metadata.namespace'],
  [['--environments=dev,dev'], 'dev twice'],
  [['--environments=dev,'], 'lower-case'],
  [['--environments=../up'], 'lower-case'],
  [['--environments=base'], 'Choose another'],
  [['--tool=helm'], 'argocd, flux'],
  [['--tool=flux', '--fleet'], 'ApplicationSet'],
  [['--branch=${{ github.token }}'], 'such as main'],
  [['--repo=https://me:s3cret@git.example.com/db.git'], 'without credentials'],
] as const)('init %j is refused before anything is written', async ([flags, message]) => {
  const repository = new Repository();
  const { code, stderr } = await repository.cli('init', ...flags);
  expect([code, files(repository)]).toEqual([1, []]);
  expect(stderr).toContain(message);
  expect(stderr).not.toContain('s3cret');
});

test('before the first commit, anything can change as the README says', async () => {
  const repository = (await new Repository().init()).install();
  repository.edit('clusters/db.yaml', ({ spec }) => (spec.nodes.data[0].resources.disk.size = '8Gi'));
  expect(await repository.shell('npm run --silent render')).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/^note: .*cratedb\/db is a draft.*\(disk-changed\)/),
  });
  expect(repository.read(STATEFUL_SET)).toContain('8Gi');
  expect(await repository.cli('plan', 'rendered')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^cratedb\/db: create/),
    stderr: expect.stringContaining('no commit yet'),
  });
});
