import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { faultPath } from '../../support/fault-files';
import { cli } from '../../support/process';
import { file } from '../../support/render';
import { workspace } from '../../support/workspace';

type Workspace = ReturnType<typeof workspace>;

const db = (version = '6.4.3', metadata: object = {}, spec: object = {}) =>
  file({ cluster: { version, exposure: 'clusterip' }, ...spec }, metadata);
const OLDER = '6.3.7';
const fault = (folder: string, name: string) => readFileSync(faultPath(folder, name), 'utf8');
const ok = { code: 0, stdout: '', stderr: '' };
const downgrade = { code: 2, stderr: expect.stringContaining('Refused [downgrade-') };
const refusedIn = ({ stdout, stderr }: Record<'stdout' | 'stderr', string>) =>
  (stdout + stderr).match(/(?<=Refused \[)[\w-]+/g) ?? [];
const rulesIn = (result: Record<'stdout' | 'stderr', string>) => refusedIn(result).map((id) => id.slice(0, -11));

function render(repo: Workspace, content: string | object, folder = 'out', ...flags: string[]) {
  repo.write('db.yaml', content);
  return repo.cli('render', 'db.yaml', '-o', folder, ...flags);
}

/** The default branch has this in `out`, and is checked out. */
async function merged(content: string | object = db(), branch = 'main', ...flags: string[]) {
  const repo = workspace();
  await repo.git('init', `--initial-branch=${branch}`);
  expect((await render(repo, content, 'out', ...flags)).code).toBe(0);
  await repo.commit();
  return repo;
}

async function onBranch(...args: Parameters<typeof merged>) {
  const repo = await merged(...args);
  await repo.git('switch', '--create', 'feature');
  return repo;
}

async function cloneOf(repo: Workspace, ...flags: string[]) {
  const clone = workspace();
  await clone.git('clone', ...flags, pathToFileURL(repo.cwd).href, '.');
  return clone;
}

describe('a draft', () => {
  test('has the same id under render and plan, however often it was edited', async () => {
    const repo = await onBranch(fault('accept-id-differs', 'main'));
    for (const step of ['before', 'after']) {
      const text = fault('accept-id-differs', step);
      const [id, ...others] = refusedIn(await render(repo, text));
      expect([id, others]).toEqual([expect.stringMatching(/^drops-more/), []]);
      const accepted = await render(repo, `${text}  accept: [${id}]\n`);
      expect([accepted.code, accepted.stderr.includes('accept-unused')]).toEqual([0, false]);
      await repo.commit();
      const { clusters } = JSON.parse((await repo.cli('plan', 'out', '--format=json')).stdout);
      expect(clusters[0].findings).toMatchObject([{ id, verdict: 'accepted' }]);
    }
  });

  test('of a migration can be corrected until it is merged', async () => {
    const [before, after] = ['before', 'after'].map((name) => fault('draft-migration-edited', name));
    const repo = await onBranch(db('6.4.3', { name: 'events' }));
    expect((await render(repo, before!)).code).toBe(0);
    await repo.commit();
    expect((await render(repo, after!)).code).toBe(0);
    await repo.commit();
    await repo.git('branch', '--force', 'main');
    expect(rulesIn(await render(repo, before!))).toEqual(['migration-changed']);
  });

  test('that --accept let through is still refused without it, as plan refuses it', async () => {
    const repo = await onBranch();
    const ids = refusedIn(await render(repo, db(OLDER)));
    expect((await render(repo, db(OLDER), 'out', '--accept', ids[0]!)).code).toBe(0);
    expect([refusedIn(await render(repo, db(OLDER))), refusedIn(await repo.cli('plan', 'out'))]).toEqual([ids, ids]);
    expect(await render(repo, db())).toEqual(ok);
  });

  test('is not judged by what the default branch has gained since', async () => {
    const repo = await merged(db(OLDER));
    await repo.git('branch', 'feature');
    await render(repo, db(undefined, {}, { backups: false }));
    await repo.commit();
    await repo.git('switch', 'feature');
    expect(await render(repo, db(OLDER))).toEqual(ok);
    expect(await render(repo, db(OLDER), 'out', '--against', 'main')).toMatchObject(downgrade);
  });
});

describe('a downgrade is refused after the folder was deleted', () => {
  const places: Record<string, () => Promise<Workspace>> = {
    'on the default branch': () => merged(),
    'on a branch that has committed the deletion': async () => {
      const repo = await onBranch();
      await repo.git('rm', '-r', '--cached', 'out');
      repo.write('.gitignore', 'out/\n');
      await repo.commit();
      return repo;
    },
    'on the only branch, whatever its name': () => merged(db(), 'trunk'),
    'in a clone whose default branch has another name': async () => {
      const clone = await cloneOf(await merged(db(), 'trunk'), '--origin=upstream');
      await clone.git('switch', '--create', 'feature');
      return clone;
    },
    'on a detached head': async () => {
      const repo = await merged();
      await repo.git('switch', '--detach');
      return repo;
    },
    'in a shallow clone of the default branch': async () => cloneOf(await merged(), '--depth=1'),
    'in a worktree': async () => {
      const [repo, tree] = [await merged(), workspace()];
      await repo.git('worktree', 'add', '-b', 'feature', tree.cwd);
      return tree;
    },
  };

  test.for(Object.entries(places))('%s', async ([, place]) => {
    const repo = await place();
    repo.remove('out');
    expect(await render(repo, db(OLDER))).toEqual({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(/^data\/db: Refused \[downgrade-/),
    });
    expect(existsSync(join(repo.cwd, 'out'))).toBe(false);
  });

  test('and so is the removal of every cluster', async () => {
    const repo = await merged();
    repo.remove('out');
    repo.write('clusters/.gitkeep', '');
    expect(rulesIn(await repo.cli('render', 'clusters', '-o', 'out'))).toEqual(['cluster-removed']);
  });
});

describe('without a merge base', () => {
  test('a shallow clone of a branch judges against HEAD, and says so', async () => {
    const clone = await cloneOf(await onBranch(), '--depth=1');
    clone.remove('out');
    expect(await render(clone, db(OLDER))).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^warning: this is a shallow clone.*the baseline is HEAD\.\n.*Refused/),
    });
  });

  test('a folder that Git ignores is its own baseline, once it holds a render', async () => {
    const repo = await merged();
    repo.write('.gitignore', 'local/\n');
    expect(await render(repo, db(), 'local')).toMatchObject({
      code: 0,
      stderr: expect.stringMatching(/nothing was reviewed/),
    });
    expect(await render(repo, db(OLDER), 'local')).toMatchObject(downgrade);
  });

  test('a repository that git cannot read leaves the folder as the baseline, and says so', async () => {
    const repo = await merged();
    repo.write('.git/HEAD', 'broken');
    expect(await render(repo, db(OLDER))).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/^warning: git could not read.*the folder itself\.\n.*Refused/),
    });
  });

  test.for([{ flags: [] }, { flags: ['-o', 'local'] }])(
    'public plaintext is refused with no earlier render too: $flags',
    async ({ flags }) => {
      const repo = await merged();
      repo.write('.gitignore', 'local/\n');
      const open = (accept?: string[]) => {
        repo.write('db.yaml', file({ cluster: { version: '6.4.3', allowedCIDRs: ['203.0.113.0/24'] }, accept }));
        return repo.cli('render', 'db.yaml', ...flags);
      };
      const refused = await open();
      expect([refused.code, refused.stdout, rulesIn(refused)]).toEqual([2, '', ['public-plaintext']]);
      expect(existsSync(join(repo.cwd, 'local'))).toBe(false);
      expect(await open(refusedIn(refused))).toMatchObject({ code: 0 });
    },
  );

  test('an empty key that is now an error does not hide the other lines of an upgrade', async () => {
    const repo = await merged();
    const result = await render(repo, file({ cluster: { version: '6.4.3', allowedCIDRs: ['0.0.0.0/0'], ssl: null } }));
    expect([result.code, rulesIn(result)]).toEqual([1, ['public-plaintext']]);
    expect(result.stderr).toContain('spec.cluster.ssl: is empty');
  });

  test('standard output says that nothing was reviewed', async () => {
    const { code, stderr } = await cli(['render', '-'], { input: JSON.stringify(db()) });
    expect([code, stderr]).toEqual([0, expect.stringMatching(/^warning: nothing was reviewed.*\n$/)]);
  });
});

describe('a folder that was renamed', () => {
  /** Renders where no baseline can refuse, as an earlier release would. */
  async function put(repo: Workspace, content: string | object, folder: string, ...flags: string[]) {
    const elsewhere = workspace();
    expect((await render(elsewhere, content, 'out', ...flags)).code).toBe(0);
    cpSync(join(elsewhere.cwd, 'out'), join(repo.cwd, folder), { recursive: true });
  }

  test.for([
    ['manifests', '--no-split'],
    ['infra/db/out', '--split'],
    ['out/europe', '--no-split'],
  ] as const)('to %s is judged against its former self', async ([folder, layout]) => {
    const [before, after] = ['before', 'after'].map((name) => fault('rendered-folder-renamed', name));
    const repo = await onBranch(before);
    const ids = refusedIn(await render(repo, after!));
    expect(ids.join()).toMatch(/downgrade.*not-drained/);
    repo.remove('out');
    expect(refusedIn(await render(repo, after!, folder, layout))).toEqual(ids);
    await put(repo, after!, folder, layout);
    await repo.commit();
    const planned = await repo.cli('plan', folder);
    expect([planned.code, refusedIn(planned)]).toEqual([2, ids]);
  });

  test('changes nothing by itself, and hides neither a removal nor a new name', async () => {
    const both = [db('6.4.3', { environment: 'dev' }), db('6.4.3', { environment: 'prod' })];
    const repo = await onBranch(both);
    await repo.git('mv', 'out', 'new');
    expect(await repo.cli('plan', 'new')).toMatchObject({ code: 0, stdout: 'No cluster changes.\n' });
    expect(rulesIn(await render(repo, both[0]!, 'new'))).toEqual(['cluster-removed']);
    const renamed = db('6.4.3', { name: 'other' });
    expect(rulesIn(await render(repo, renamed, 'new'))).toEqual(['cluster-removed', 'cluster-removed']);
  });

  test('is told from another that holds the same names', async () => {
    const repo = await merged();
    await put(repo, db(), 'eu/out');
    await put(repo, db(OLDER), 'us/out');
    await repo.commit();
    for (const region of ['eu', 'us']) await repo.git('mv', `${region}/out`, `${region}/new`);
    expect(await render(repo, db(OLDER), 'eu/new')).toMatchObject(downgrade);
    expect((await render(repo, db(OLDER), 'us/new')).code).toBe(0);
    expect(await render(repo, db(OLDER), 'new')).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/may succeed either/),
    });
  });

  test('onto one that exists brings the history of its cluster along', async () => {
    const repo = await merged();
    await put(repo, db('6.4.3', { name: 'other' }), 'more');
    await repo.commit();
    repo.remove('more');
    expect(await render(repo, [db(), db(OLDER, { name: 'other' })])).toMatchObject(downgrade);
  });

  test('while the old one stays is new, and the comment names the old one', async () => {
    const repo = await onBranch();
    expect(await render(repo, db(OLDER), 'new')).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('out/data/db'),
    });
    expect((await repo.cli('plan', 'new', '--format=markdown')).stdout).toContain('not judged against out/data/db');
  });
});

describe('after a merge conflict', () => {
  const sized = (replicas: number, version?: string) => db(version, {}, { nodes: { data: [{ replicas }] } });

  test.for(['--split', '--no-split'])(
    'render %s mends its files, and judges only what the branch adds',
    async (layout) => {
      const repo = await merged(sized(3), 'main', layout);
      await repo.git('branch', 'feature');
      const [id] = refusedIn(await render(repo, sized(4, OLDER)));
      await render(repo, sized(4, OLDER), 'out', '--accept', id!);
      await repo.commit();
      await repo.git('switch', 'feature');
      await render(repo, sized(5));
      await repo.commit();
      await expect(repo.git('-c', 'merge.conflictStyle=diff3', 'merge', 'main')).rejects.toThrow(
        /CONFLICT.*out\/data\/db/,
      );
      expect(await render(repo, sized(5, OLDER))).toEqual(ok);
      expect(await render(repo, sized(5, OLDER), 'out', '--check')).toEqual(ok);
      expect(rulesIn(await render(repo, sized(3, OLDER)))).toEqual(['not-drained']);
    },
  );

  test('markers from the first line on are mended too, outside Git and once merged', async () => {
    const repo = workspace();
    await render(repo, db());
    const path = 'out/data/db/manifests.yaml';
    const clean = repo.read(path);
    const conflict = `<<<<<<< HEAD\n${clean}=======\n${clean.replaceAll('6.4.3', OLDER)}>>>>>>> feature\n`;
    for (const isMerged of [false, true]) {
      repo.write(path, conflict);
      if (isMerged) await repo.git('init', '--initial-branch=main').then(repo.commit);
      expect(await render(repo, db(OLDER))).toMatchObject(downgrade);
      expect([await render(repo, db()), repo.read(path)]).toEqual([ok, clean]);
    }
  });
});

test('--check names the id of a change that render has refused', async () => {
  const repo = await onBranch();
  const ids = refusedIn(await render(repo, db(OLDER)));
  const checked = await render(repo, db(OLDER), 'out', '--check');
  expect([checked.code, refusedIn(checked)]).toEqual([1, ids]);
});

test('a new cluster is refused under the ids that plan gives it', async () => {
  const repo = await onBranch();
  const cluster = { version: '6.4.3', exposure: 'traefik' };
  const schedules = [{ name: 'purge', cron: '5 * * * *', sql: 'DELETE FROM t' }];
  const both = [db(), db('6.4.3', { name: 'new' }, { cluster, schedules })];
  const refused = await render(repo, both);
  expect(rulesIn(refused).sort()).toEqual(['public-plaintext', 'sql-destroys']);
  await render(repo, both, 'out', ...refusedIn(refused).flatMap((id) => ['--accept', id]));
  expect(refusedIn(await repo.cli('plan', 'out'))).toEqual(refusedIn(refused));
});

test('a kustomization above the clusters gets a note when it changes, unless it only lists files', async () => {
  const repo = await onBranch();
  const noteAfter = async (text: string) => {
    repo.write('out/kustomization.yaml', text);
    return (await repo.cli('plan', 'out')).stderr;
  };
  const list = 'kind: Kustomization\nresources:\n  - data/db/manifests.yaml\n';
  const scaled = `${list}replicas: [{name: crate-data-hot-db, count: 1}]\n`;
  expect(await noteAfter(list)).toBe('');
  expect(await noteAfter(scaled)).toMatch(/^note: kustomization.yaml changes, and can change the objects below it/);
  await repo.commit();
  await repo.git('branch', '--force', 'main');
  await render(repo, db('6.4.3', { labels: { team: 'a' } }));
  expect(await noteAfter(scaled)).toBe('');
});

describe('a manifest above the folders of the clusters', () => {
  const service = (namespace?: string) => ({
    apiVersion: 'v1',
    kind: 'Service',
    metadata: { name: 'x', namespace },
    spec: { type: 'LoadBalancer', selector: { 'app.kubernetes.io/name': 'db' }, ports: [{ port: 4300 }] },
  });

  test.for<[string, string | undefined, string | undefined, boolean]>([
    ['data/x.yaml', 'data', undefined, true],
    ['x.yaml', undefined, undefined, true],
    ['prod/data/x.yaml', undefined, 'prod', true],
    ['prod/x.yaml', 'data', 'prod', true],
    ['x.yaml', 'web', undefined, false],
    ['dev/x.yaml', 'data', 'prod', false],
  ])(
    '%s, of the namespace %s and above the environment %s, is judged: %s',
    async ([path, namespace, environment, isJudged]) => {
      const repo = await onBranch(db('6.4.3', { environment }));
      repo.write(`out/${path}`, service(namespace));
      const result = await repo.cli('plan', 'out');
      expect(rulesIn(result).includes('port-opened')).toBe(isJudged);
      expect(result.stdout.includes('No cluster changes')).toBe(!isJudged);
      expect(refusedIn(await render(repo, db('6.4.3', { environment })))).toEqual(refusedIn(result));
    },
  );

  test('does not come or go with a cluster', async () => {
    const repo = await merged();
    repo.write('out/data/x.yaml', { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'x' } });
    await repo.commit();
    await repo.git('switch', '--create', 'feature');
    const { stdout } = await render(repo, db('6.4.3', { name: 'other' }), 'out', '--check', '--format', 'json');
    expect(JSON.parse(stdout).clusters).toMatchObject([{ action: 'remove' }, { action: 'create' }]);
    expect(stdout).not.toContain('ConfigMap/x');
  });
});

test.for([false, true])(
  'nothing is rendered into the folder of a cluster or a namespace, split: %s',
  async (isSplit) => {
    const repo = await merged(db(), 'main', ...(isSplit ? ['--split'] : []));
    const stored = repo.tree('out');
    for (const folder of ['out/data', 'out/data/db', 'out/data/db/more', 'out/data/other'])
      expect(await render(repo, db(), folder)).toMatchObject({
        code: 1,
        stderr: expect.stringContaining(`${folder} is within the rendered folder out,`),
      });
    expect(repo.tree('out')).toEqual(stored);
    for (const version of ['6.4.2', '6.4.3']) expect((await render(repo, db(version), 'out/staging')).code).toBe(0);
  },
);

test('--check advises a render only if that would not be refused', async () => {
  const repo = await onBranch();
  const advice = async (content: object) =>
    (await render(repo, content, 'out', '--check')).stderr.trim().split('\n').at(-1);
  expect(await advice(db(OLDER))).toMatch(/Undo or accept what is refused/);
  expect(await advice(db('6.4.3', { labels: { team: 'a' } }))).toBe('Run the same command without --check.');
});
