import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ApiObject, App, Chart, JsonPatch, Lazy } from 'cdk8s';
import { Construct } from 'constructs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { ArgoCdApplication, ArgoCdApplicationSet, CrateDb, FluxKustomization, renderApp } from '../../lib';
import { ROOT } from '../support/process';
import { Repository } from '../support/repository';
import { workspace } from '../support/workspace';

const repoUrl = 'https://git.example.com/team/databases.git';
const ok = { code: 0, stderr: '' };
const failure = (code: number, message: RegExp) => ({ code, stderr: expect.stringMatching(message) });

const database = (scope: Construct, name: string, cluster: object = {}) =>
  new CrateDb(scope, name, {
    metadata: { namespace: 'data' },
    cluster: { version: '6.4.3', exposure: 'clusterip', ...cluster },
  });
const configMap = (scope: Construct, name: string, data?: object) =>
  new ApiObject(scope, name, { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data });

/** A folder to render in. `build` fills a new app, and may return the option `folders`. */
function project() {
  const repo = workspace();
  process.chdir(repo.cwd);
  onTestFinished(() => process.chdir(ROOT));
  const render = (build: (app: App) => unknown, ...args: string[]) => {
    let stderr = '';
    const spy = vi.spyOn(process.stderr, 'write').mockImplementation((text) => Boolean((stderr += String(text))));
    try {
      const source = () => {
        const app = new App();
        return { app, folders: (build(app) as any)?.folders };
      };
      const code = renderApp(source, { args });
      expect(process.exitCode ?? 0).toBe(code);
      return { code, stderr };
    } finally {
      spy.mockRestore();
      process.exitCode = undefined;
    }
  };
  const files = () =>
    Object.keys(repo.tree('.'))
      .filter((name) => name.endsWith('.yaml'))
      .sort();
  const objects = (file: string) => parseAllDocuments(repo.read(file)).map((document) => document.toJS());
  return { ...repo, render, files, objects };
}

test('a chart is written as cdk8s would: with patches, Lazy values, and dependencies first', () => {
  const repo = project();
  let chart!: Chart;
  const build = (app: App) => {
    configMap(new Chart(app, 'first'), 'first');
    chart = new Chart(app, 'db', { namespace: 'data', labels: { team: 'a' } });
    const db = database(chart, 'db');
    db.apiObjects.find(({ kind }) => kind === 'StatefulSet')!.addJsonPatch(JsonPatch.add('/spec/minReadySeconds', 7));
    let late = 'early';
    const needed = new Construct(chart, 'needed');
    configMap(needed, 'settings', { late: Lazy.any({ produce: () => late }) });
    db.node.addDependency(needed);
    late = 'on';
  };
  expect(repo.render(build)).toEqual(failure(0, /^data\/db: Warning .*minReadySeconds/));
  const objects = repo.objects('rendered/data/db/manifests.yaml');
  expect(objects).toEqual(chart.toJson());
  expect(objects[0]).toMatchObject({ metadata: { name: 'settings', labels: { team: 'a' } }, data: { late: 'on' } });
  expect(objects.find(({ kind }) => kind === 'StatefulSet').spec.minReadySeconds).toBe(7);
});

test('a chart that overrides toJson is asked', () => {
  class Redacted extends Chart {
    override toJson() {
      return super.toJson().map((object) => ({ ...object, data: { hidden: 'yes' } }));
    }
  }
  const repo = project();
  expect(repo.render((app) => configMap(new Redacted(app, 'web'), 'settings'))).toEqual(ok);
  expect(repo.objects('rendered/default/web/manifests.yaml')[0].data).toEqual({ hidden: 'yes' });
});

test('an unsafe change is refused until it is accepted, and --check only compares', () => {
  const repo = project();
  const at = (version: string) => (app: App) => {
    database(new Chart(app, 'db'), 'db', { version });
    configMap(new Chart(app, 'web'), 'settings', { version });
  };
  expect(repo.render(at('6.4.3'), '--check')).toEqual(failure(1, /db.manifests\.yaml is missing/));
  expect(repo.tree('.')).toEqual({});
  expect([repo.render(at('6.4.3')), repo.render(at('6.4.3'), '--check')]).toEqual([ok, ok]);
  const before = repo.tree('.');
  const refused = repo.render(at('6.3.6'));
  expect(refused).toEqual(failure(2, /^data\/db: Refused \[downgrade-[^]*Nothing was written/));
  expect(repo.tree('.')).toEqual(before);
  expect(repo.render(at('6.3.6'), '--accept', /downgrade-\w+/.exec(refused.stderr)![0]).code).toBe(0);
  expect(repo.read('rendered/data/db/manifests.yaml')).toContain('crate:6.3.6');
});

test("the user's own charts go where an ApplicationSet looks, and their files go with them", () => {
  const repo = project();
  repo.write('deploy/by-hand.yaml', 'apiVersion: v1\nkind: Namespace\nmetadata: {name: argocd}\n');
  const build = (app: App) => {
    configMap(new Chart(app, 'Web', { namespace: 'shop' }), 'settings');
    new ArgoCdApplicationSet(new Chart(app, 'cratedb'), 'cratedb', { repoUrl });
  };
  expect(repo.render(build)).toEqual(ok);
  expect(repo.files()).toEqual(['deploy/by-hand.yaml', 'deploy/cratedb.yaml', 'rendered/shop/web/manifests.yaml']);
  expect(repo.render(() => {}, '--check')).toEqual(
    failure(1, /web.manifests\.yaml has no chart[^]*cratedb\.yaml has no chart/),
  );
  expect(repo.render(() => {})).toEqual(failure(0, /^warning: deploy.cratedb\.yaml is removed/));
  expect(repo.files()).toEqual(['deploy/by-hand.yaml']);
});

test.for([
  ['argocd', 'rendered/data/db', true],
  ['argocd', 'rendered', true],
  ['argocd', 'infra/rendered/shop/web', false],
  ['flux', 'rendered/data/db', true],
  ['flux', 'rendered', false],
] as const)('with %s on %s, a warning that nothing applies a chart: %s', ([tool, path, warns]) => {
  const { stderr } = project().render((app) => {
    configMap(new Chart(app, 'web', { namespace: 'shop' }), 'settings');
    const deploy = new Chart(app, 'deploy');
    if (tool === 'flux') new FluxKustomization(deploy, 'db', { path });
    else new ArgoCdApplication(deploy, 'db', { repoUrl, path, targetNamespace: 'data' });
  });
  expect(stderr).toMatch(warns ? /^web: warning: goes to rendered.shop.web, which nothing in deploy applies/ : /^$/);
});

test('one name may be in two folders, which are written together or not at all', () => {
  const repo = project();
  const build = (versions: Record<string, string>) => (app: App) => {
    const regions = Object.entries(versions).map(([region, version]) => {
      const scope = new Construct(app, region);
      database(new Chart(scope, 'db'), 'db', { version });
      return [region, [scope]];
    });
    return { folders: { us: [], ...Object.fromEntries(regions) } };
  };
  expect(repo.render(build({ eu: '6.3.6', us: '6.4.3' }))).toEqual(ok);
  expect(repo.files()).toEqual(['eu/data/db/manifests.yaml', 'us/data/db/manifests.yaml']);
  const before = repo.tree('.');
  expect(repo.render(build({ eu: '6.4.3', us: '6.3.6' }))).toEqual(failure(2, /^us.data.db: Refused \[downgrade-/m));
  expect(repo.render(build({ eu: '6.4.3' }))).toEqual(failure(2, /^us.data.db: Refused \[cluster-removed-/m));
  expect(repo.render((app) => void build({ eu: '6.4.3', us: '6.4.3' })(app))).toEqual(
    failure(1, /^us\/db: error: the cluster data\/db is in rendered twice: the chart eu\/db has it too.*"folders"/),
  );
  expect(repo.tree('.')).toEqual(before);
});

test('environments get their folders, and no two folders share a backup path', () => {
  const repo = project();
  const build = (environments: (string | undefined)[]) => (app: App) => {
    const charts = environments.map((environment, i) => {
      const chart = new Chart(app, `db${i}`);
      new CrateDb(chart, 'db', {
        metadata: { namespace: 'data', environment },
        cluster: { version: '6.4.3', exposure: 'clusterip' },
        backups: { aws: { bucket: 'b', region: 'r' } },
      });
      return chart;
    });
    return { folders: environments[1] ? {} : { other: [charts[1]] } };
  };
  expect(repo.render(build([undefined, undefined]))).toEqual(failure(1, /backups: goes to .* rendered\/data\/db/));
  expect(repo.render(build(['dev', 'prod']))).toEqual(ok);
  const whole = repo.files();
  expect(whole).toEqual(['rendered/dev/data/db/manifests.yaml', 'rendered/prod/data/db/manifests.yaml']);
  expect([repo.render(build(['dev', 'prod']), '--split'), repo.render(build(['dev', 'prod']))]).toEqual([ok, ok]);
  expect(repo.files()).toContain('rendered/prod/data/db/cronjob-crate-backup-db.yaml');
  expect([repo.render(build(['dev', 'prod']), '--no-split'), repo.files()]).toEqual([ok, whole]);
});

test('two charts of one folder cannot take the same entry point', () => {
  const build = (app: App) =>
    ['a', 'b'].map((id) => database(new Chart(app, id), id, { exposure: 'traefik', allowedCIDRs: ['10.0.0.0/8'] }));
  const repo = project();
  expect(repo.render(build)).toEqual(failure(1, /^b\/b: error: cluster\.exposure: uses the entry point/m));
  expect(repo.render((app) => ({ folders: { other: [Chart.of(build(app)[1]!)] } })).code).toBe(0);
});

test('a cluster with Lazy props is written', () => {
  const repo = project();
  const restart = Lazy.any({ produce: () => 'produced late' });
  expect(repo.render((app) => database(new Chart(app, 'db'), 'db', { restart }))).toEqual(ok);
  expect(repo.read('rendered/data/db/manifests.yaml')).toContain('produced late');
});

test('clusters that share a chart each get their folder', () => {
  const repo = project();
  const build = (app: App) => {
    const chart = new Chart(app, 'all');
    for (const name of ['a', 'b']) database(chart, name);
    return chart;
  };
  expect(repo.render(build)).toEqual(ok);
  expect(repo.files()).toEqual(['rendered/data/a/manifests.yaml', 'rendered/data/b/manifests.yaml']);
  expect(repo.render((app) => configMap(build(app), 'mine'))).toEqual(
    failure(1, /^all: error: has several clusters, so it is not clear which folder ConfigMap\/mine/),
  );
});

test.for<[string, (app: App) => unknown, RegExp]>([
  [
    'a prop',
    (app) => database(new Chart(app, 'c'), 'db', { version: 'latest' }),
    /^c\/db: error: cluster\.version: .*\n$/,
  ],
  [
    'a validation',
    (app) => configMap(new Chart(app, 'c'), 'm').node.addValidation({ validate: () => ['is not allowed here'] }),
    /^c\/m: error: is not allowed here\n$/,
  ],
  [
    'a patch',
    (app) => configMap(new Chart(app, 'c'), 'm').addJsonPatch(JsonPatch.replace('/a/b', 1)),
    /^error: Failed serializing construct at path 'c\/m'/,
  ],
  ['a namespace', (app) => configMap(new Chart(app, 'c', { namespace: '../..' }), 'm'), /^c: error: would go to/],
  [
    'an object given twice',
    (app) => ['a', 'b'].map((id) => configMap(new Chart(app, id, { namespace: 'x' }), 'm')),
    /^b: error: ConfigMap x\/m is in rendered twice: the chart a has it too/,
  ],
  [
    'the list of folders',
    (app) => ({ folders: { eu: [configMap(new Chart(app, 'c'), 'm')] } }),
    /^c\/m: error: is listed for eu, but is inside a chart/,
  ],
])('a mistake in %s prints with its path, and nothing is written', ([, build, message]) => {
  const repo = project();
  const result = repo.render(build);
  expect([result, repo.tree('.')]).toEqual([failure(1, message), {}]);
  expect(result.stderr).not.toMatch(/^ +at /m);
});

test('a misspelt flag writes nothing, and a bug keeps its stack trace', () => {
  const repo = project();
  expect(repo.render((app) => database(new Chart(app, 'db'), 'db'), '--chek')).toEqual(failure(1, /--chek.*--check/));
  expect(repo.tree('.')).toEqual({});
  expect(() => repo.render((app: any) => app.missing.field)).toThrow(TypeError);
});

test('a project of 0.1.0 has its folders adopted once its render.ts is replaced', async () => {
  const fixture = join(ROOT, 'test/fixtures/typescript-0.1.0');
  const repository = (
    await new Repository().init('--language=typescript', '--fleet', '--name=events', '-n', 'data')
  ).install();
  rmSync(repository.path('rendered'), { recursive: true });
  cpSync(fixture, repository.folder, { recursive: true });
  await repository.commit('Start');
  const main = readFileSync(join(fixture, 'main.ts.txt'), 'utf8');
  const render = async (text: string) => {
    repository.write('main.ts', text);
    return repository.shell('npm run --silent render');
  };
  expect(await render(main.replace('6.4.1', '6.3.6'))).toMatchObject(failure(2, /Refused \[downgrade-/));
  expect(await render(main.replace("CrateDb(cluster, 'events'", "CrateDb(cluster, 'other'"))).toMatchObject(
    failure(2, /Refused \[cluster-removed-/),
  );
  expect(await render(main)).toMatchObject(failure(2, /"callers: \[{}\]"[^]*"rollout: rolling"/));
  const kept = main.replace('sidecar: { ', "rollout: 'rolling', sidecar: { callers: [{}], ");
  const stale = await render(kept);
  expect(stale).toMatchObject(failure(2, /Refused \[stale-sidecar-/));
  const [, image] = /write "image: (.*?)"/.exec(stale.stderr)!;
  const current = kept.replace('registry.example.com/crate-control:0.1.0', image!);
  expect(await render(current)).toMatchObject(failure(0, /deploy.web\.yaml is removed/));
  expect(existsSync(repository.path('deploy/web.yaml'))).toBe(false);
  const texts = (folder: string) =>
    readdirSync(repository.path(folder)).map((name) => repository.read(`${folder}/${name}`));
  expect(texts('rendered/shop/web')).toEqual([expect.stringContaining('colour: green')]);
  expect(texts('rendered/data/events').filter((text) => text.includes('name: notes'))).toHaveLength(1);
  expect((await repository.shell('npm run --silent render -- --check')).code).toBe(0);
});
