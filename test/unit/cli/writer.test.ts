import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { hostname } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { attempt, cli, CLI, ROOT, until } from '../../support/process';
import { file } from '../../support/render';
import { workspace } from '../../support/workspace';

type Workspace = ReturnType<typeof workspace>;

const fault = (name: string) => fs.readFileSync(join(ROOT, 'test/fixtures/faults', name), 'utf8');
const cluster = (namespace: string, name: string, options: object = {}) =>
  file({ cluster: { exposure: 'clusterip', ...options } }, { namespace, name });
const RENDER = ['render', 'clusters', '-o', 'out'];
const ok = { code: 0, stdout: '', stderr: '' };
const failure = (code: number, message: RegExp) => ({ code, stdout: '', stderr: expect.stringMatching(message) });

/** Moves a file or folder to `to`, and leaves a relative link in its place. */
function relink({ cwd }: Workspace, from: string, to: string) {
  fs.mkdirSync(dirname(join(cwd, to)), { recursive: true });
  fs.renameSync(join(cwd, from), join(cwd, to));
  fs.symlinkSync(relative(dirname(from), to), join(cwd, from));
}

async function rendered() {
  const repo = workspace({ 'clusters/a.json': cluster('n1', 'a'), 'clusters/b.json': cluster('n2', 'b') });
  expect(await repo.cli(...RENDER)).toEqual(ok);
  return repo;
}

describe('two renders at once', () => {
  test('one that fails leaves the folder that the other has just filled', async () => {
    const repo = workspace({ 'cluster.yaml': fault('failed-render-deletes-folder/cluster.yaml') });
    execFileSync('mkfifo', [join(repo.cwd, 'ff')]);
    const slow = cli(['render', 'cluster.yaml', 'ff', '-o', 'k/sub'], { cwd: repo.cwd });
    // This returns once the slow render has read its first file and waits for the second.
    const pipe = await fs.promises.open(join(repo.cwd, 'ff'), 'w');
    expect(await repo.cli('render', 'cluster.yaml', '-o', 'k/sub')).toEqual(ok);
    repo.write('k/notes.txt', 'x');
    const filled = repo.tree('k');
    await pipe.write('kind: [');
    await pipe.close();
    expect((await slow).code).toBe(1);
    expect(repo.tree('k')).toEqual(filled);
    expect(Object.keys(filled)).toEqual(expect.arrayContaining(['notes.txt', 'sub/n1/a/manifests.yaml']));
  });

  test('all succeed, and the folder is wholly that of one', async () => {
    const words = ['one', 'two', 'three'];
    const fleet = (restart: string) => Array.from({ length: 12 }, (_, i) => cluster('data', `c${i}`, { restart }));
    const repo = workspace(Object.fromEntries(words.map((word) => [`${word}.json`, fleet(word)])));
    const results = await Promise.all(
      words.map((word) => cli(['render', `${word}.json`, '-o', 'new/out'], { cwd: repo.cwd })),
    );
    expect(results.map(({ code }) => code)).toEqual([0, 0, 0]);
    const checks = await Promise.all(
      words.map((word) => repo.cli('render', `${word}.json`, '-o', 'new/out', '--check')),
    );
    expect(checks.filter(({ code }) => code === 0)).toHaveLength(1);
    expect(fs.readdirSync(join(repo.cwd, 'new/out'))).toEqual(['data']);
  });

  test('the second waits, and is judged against what the first wrote', async () => {
    const repo = workspace({ 'old.json': cluster('n1', 'a', { version: '6.3.6' }), 'new.json': cluster('n1', 'a') });
    await repo.cli('render', 'new.json', '-o', 'first');
    const staging = `out/.cdk8s-cratedb-staging-${process.pid}-${hostname().replace(/\W/g, '_')}-0`;
    repo.write(`${staging}/0`, '');
    const second = spawn('node', [CLI, 'render', 'old.json', '-o', 'out'], { cwd: repo.cwd });
    onTestFinished(() => void second.kill());
    let said = '';
    second.stderr.on('data', (text) => (said += text));
    await until('the notice', () => said.includes('waiting: another render'), 60);
    fs.renameSync(join(repo.cwd, 'first/n1'), join(repo.cwd, 'out/n1'));
    const closed = once(second, 'close');
    repo.remove(staging);
    expect([(await closed)[0], said]).toEqual([2, expect.stringContaining('Refused [downgrade-')]);
  });

  test('what a render on another machine left long ago is cleared away', async () => {
    const repo = await rendered();
    repo.write('out/.cdk8s-cratedb-staging-1-elsewhere-0/0', '');
    fs.utimesSync(join(repo.cwd, 'out/.cdk8s-cratedb-staging-1-elsewhere-0'), 1, 1);
    expect(await repo.cli(...RENDER)).toEqual(ok);
    expect(fs.readdirSync(join(repo.cwd, 'out'))).toEqual(['n1', 'n2']);
  });
});

describe.skipIf(process.platform === 'win32')('a read-only folder', () => {
  /** Permissions do not bind root, so there the CLI runs as nobody, from a copy that nobody can read. */
  function unprivileged(repo: Workspace, ...args: string[]) {
    if (process.getuid!() !== 0) return repo.cli(...args);
    for (const name of ['package.json', 'build/cli.js', 'build/program.js', 'build/on-call.js', 'build/runtime'])
      fs.cpSync(join(ROOT, name), join(repo.cwd, 'tool', name), { recursive: true });
    execFileSync('chown', ['-R', '65534:65534', repo.cwd]);
    const script = "process.setgid(65534); process.setuid(65534); require('./tool/build/cli.js')";
    return attempt('node', ['--eval', script, ...args], { cwd: repo.cwd });
  }

  function readOnly(repo: Workspace, folder: string) {
    fs.chmodSync(join(repo.cwd, folder), 0o555);
    onTestFinished(() => fs.chmodSync(join(repo.cwd, folder), 0o755));
  }

  test.for([
    [
      'a changed cluster',
      'out/n2/b',
      cluster('n2', 'b', { restart: 'now' }),
      /^error: out.n2.b.manifests\.yaml may not/,
    ],
    ['a new cluster', 'out/n2', [cluster('n2', 'b'), cluster('n2', 'c')], /^error: out.n2.c.manifests\.yaml may not/],
    ['a removed cluster', 'out/n2/b', [], /^error: out.n2.b.manifests\.yaml may not.*Nothing was written/],
    ['the whole output', 'out', cluster('n2', 'b'), /^error: \S*out may not be accessed/],
  ] as const)('of %s leaves nothing written', async ([, folder, second, message]) => {
    const repo = await rendered();
    repo.write('clusters/b.json', []);
    const removal = /cluster-removed-\w+/.exec((await repo.cli(...RENDER)).stderr)![0];
    repo.write('clusters/a.json', [cluster('n0', 'new'), cluster('n1', 'a', { restart: 'now' })]);
    repo.write('clusters/b.json', second);
    const before = repo.tree('out');
    readOnly(repo, folder);
    expect(await unprivileged(repo, ...RENDER, '--accept', removal)).toEqual(failure(1, message));
    expect(repo.tree('out')).toEqual(before);
  });

  test('that is up to date is no error', async () => {
    const repo = await rendered();
    readOnly(repo, 'out');
    expect(await unprivileged(repo, ...RENDER)).toEqual(ok);
  });
});

describe('symbolic links', () => {
  const LINKS = [
    ['out', 'store/out'],
    ['out/n1', 'store/n1'],
    ['out/n1/a', 'store/a'],
    ['out/n1/a/manifests.yaml', 'store/a.yaml'],
  ] as const;
  const downgraded = { code: 2, stdout: expect.stringContaining('Refused [downgrade-') };

  /** Renders the two sides of the fault, each beside an ordinary cluster, into `before/` and `after/`. */
  async function sides() {
    const repo = workspace({ 'b.json': cluster('n2', 'b') });
    for (const side of ['before', 'after']) {
      repo.write(`${side}.yaml`, fault(`plan-symlinked-folder/${side}.yaml`));
      await repo.cli('render', `${side}.yaml`, 'b.json', '-o', side);
    }
    return repo;
  }

  test('hide no downgrade between two folders', async () => {
    const repo = await sides();
    for (const side of ['before', 'after']) relink(repo, `${side}/n1`, `store/${side}`);
    expect(await repo.cli('plan', 'after', '--against', 'before')).toMatchObject(downgraded);

    repo.remove('store/before');
    expect(await repo.cli('plan', 'after', '--against', 'before')).toEqual(
      failure(1, /n1 is a symbolic link to nothing/),
    );
    fs.symlinkSync('after', join(repo.cwd, 'store/before'));
    expect(await repo.cli('plan', 'after', '--against', 'before')).toEqual(failure(1, /is also a file of after/));
  });

  test.for(LINKS)('hide no downgrade from Git, with %s linked', async ([from, to]) => {
    const repo = await sides();
    await repo.git('init', '--initial-branch=main');
    fs.renameSync(join(repo.cwd, 'before'), join(repo.cwd, 'out'));
    relink(repo, from, to);
    await repo.commit();
    repo.write('out/n1/a/manifests.yaml', repo.read('after/n1/a/manifests.yaml'));
    expect(await repo.cli('plan', 'out')).toMatchObject(downgraded);
  });

  test('nor does pointing the folder at another', async () => {
    const repo = await sides();
    await repo.git('init', '--initial-branch=main');
    fs.symlinkSync('before', join(repo.cwd, 'out'));
    await repo.commit();
    fs.unlinkSync(join(repo.cwd, 'out'));
    fs.symlinkSync('after', join(repo.cwd, 'out'));
    expect(await repo.cli('plan', 'out')).toMatchObject(downgraded);
  });

  test('to what Git does not hold stop plan', async () => {
    const [repo, outside] = [await rendered(), await rendered()];
    await repo.git('init', '--initial-branch=main');
    repo.write('.gitignore', 'store\n');
    relink(repo, 'out/n1', 'store/n1');
    await repo.commit();
    const plan = () => repo.cli('plan', 'out', '--against', 'HEAD');
    expect(await plan()).toEqual(failure(1, /Git ignores store.n1/));

    fs.unlinkSync(join(repo.cwd, 'out/n1'));
    fs.symlinkSync(join(outside.cwd, 'out/n1'), join(repo.cwd, 'out/n1'));
    await repo.commit();
    expect(await plan()).toEqual(failure(1, /^error: out.n1 leads out of the repository/));
    fs.unlinkSync(join(repo.cwd, 'out/n1'));
    expect(await plan()).toEqual(failure(1, /^error: out.n1 at \w+ leads out of the repository/));
  });

  test.for(LINKS)('are written through, and hide no removal, with %s linked', async ([from, to]) => {
    const repo = await rendered();
    relink(repo, from, to);
    repo.write('clusters/a.json', cluster('n1', 'a', { restart: 'once more' }));
    expect(await repo.cli(...RENDER)).toEqual(ok);
    expect(fs.lstatSync(join(repo.cwd, from)).isSymbolicLink()).toBe(true);
    expect(JSON.stringify(repo.tree('store'))).toContain('once more');

    repo.remove('clusters/a.json');
    expect(await repo.cli(...RENDER, '--check')).toEqual(failure(1, /n1.a.manifests\.yaml has no cluster file/));
    const refused = await repo.cli(...RENDER);
    expect(refused.code).toBe(2);
    expect((await repo.cli(...RENDER, '--accept', /cluster-removed-\w+/.exec(refused.stderr)![0])).code).toBe(0);
    expect(JSON.stringify(repo.tree('store'))).not.toContain('once more');
  });

  test('that give a folder a second name, or lead in a circle, remove and double nothing', async () => {
    const repo = await rendered();
    fs.cpSync(join(repo.cwd, 'out'), join(repo.cwd, 'copy'), { recursive: true });
    fs.symlinkSync('n1', join(repo.cwd, 'out/alias'));
    fs.symlinkSync('..', join(repo.cwd, 'out/n2/up'));
    expect(await repo.cli(...RENDER)).toEqual(ok);
    expect((await repo.cli('plan', 'out', '--against', 'copy')).stdout).toBe('No cluster changes.\n');
    repo.write('clusters/c.json', cluster('alias', 'a'));
    expect(await repo.cli(...RENDER)).toEqual(failure(1, /are the same file/));
  });

  test('among the cluster files are followed', async () => {
    const repo = workspace({ 'clusters/team/a.json': cluster('n1', 'a') });
    relink(repo, 'clusters/team', 'teams/one');
    expect(await repo.cli(...RENDER)).toEqual(ok);
    expect(repo.read('out/n1/a/manifests.yaml')).toContain('kind: StatefulSet');
  });

  test.runIf(fs.existsSync('/dev/shm'))('to another file system are written through', async () => {
    const repo = await rendered();
    const far = fs.mkdtempSync('/dev/shm/cdk8s-cratedb-');
    onTestFinished(() => fs.rmSync(far, { recursive: true }));
    fs.symlinkSync(far, join(repo.cwd, 'out/n3'));
    repo.write('clusters/c.json', cluster('n3', 'c'));
    expect(await repo.cli(...RENDER)).toEqual(ok);
    expect(fs.readdirSync(join(far, 'c'))).toEqual(['manifests.yaml']);
  });
});

test('a warning names its cluster, also beside a mistake', async () => {
  const licensed = (name: string, more = {}) =>
    JSON.stringify(cluster('n1', name, { license: { secretKeyRef: { name: 'l', key: 'k' } }, ...more }));
  const repo = workspace({ 'all.yaml': `${licensed('a')}\n---\n${licensed('b', { memoryMapping: 'sysctl' })}` });
  const { stderr } = await repo.cli('render', 'all.yaml', '--platform', 'openshift');
  expect(stderr).toMatch(/^all\.yaml:1: warning: n1\/a: spec\.cluster\.license: /m);
  expect(stderr).toMatch(/^all\.yaml:3: warning: n1\/b: spec\.cluster\.license: /m);
  expect(stderr).toMatch(/^all\.yaml:3: error: spec\.cluster\.memoryMapping: /m);
});
