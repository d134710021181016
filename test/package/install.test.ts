import { cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { docBlock, leadsSomewhere, linksOf, pagesIn } from '../support/docs';
import { ROOT, run } from '../support/process';
import { find } from '../support/render';
import { Repository } from '../support/repository';

const { devDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const TOOLS = ['typescript', '@types/node'].map((name) => `${name}@${devDependencies[name]}`);

/** The working tree's files as a repository of their own, with nothing built or installed. */
const source = new Repository();

async function succeed(folder: Repository, script: string) {
  const { code, stdout, stderr } = await folder.shell(script, { npm_config_audit: 'false', npm_config_fund: 'false' });
  if (code !== 0) throw new Error(`${script}\n${stdout}${stderr}`);
  return stdout;
}

beforeAll(async () => {
  const files = await run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: ROOT });
  for (const file of files.split('\0').filter(Boolean)) cpSync(join(ROOT, file), source.path(file));
  await source.git('init');
  await source.commit('The package');
});
afterAll(() => rmSync(source.folder, { recursive: true }));

test("the README's command renders in a fresh clone", async () => {
  await succeed(source, docBlock('../README.md', 'render'));
  expect(source.read('rendered/data/events/manifests.yaml')).toContain('name: crate-data-hot-events');
});

test("the README's construct gives the same objects there", async () => {
  const [command] = /cd examples\/construct && [^`]+/.exec(source.read('README.md'))!;
  await succeed(source, `export CDK8S_CHECK_UPGRADE=false; ${command}`);
  const expected = source.objects('rendered/data/events/manifests.yaml');
  // cdk8s gives even a Namespace its chart's namespace, which Kubernetes ignores.
  find(expected, 'Namespace').metadata.namespace = 'data';
  expect(source.objects('examples/construct/dist/events.k8s.yaml')).toEqual(expected);
});

/** The links of an installed package's manual that lead nowhere. */
function brokenLinks(user: Repository) {
  const root = user.path('node_modules/cdk8s-cratedb');
  expect(pagesIn(root)).toEqual(pagesIn(ROOT));
  return pagesIn(root)
    .flatMap((page) => linksOf(root, page))
    .filter((target) => !leadsSomewhere(root, target));
}

test.each(['yaml', 'typescript'])(
  'a repository in %s from init works with no edit, also in a clone',
  async (language) => {
    const [first, clone] = [new Repository(), new Repository()];
    onTestFinished(() => [first, clone].forEach(({ folder }) => rmSync(folder, { recursive: true })));
    await first.git('init');
    await succeed(
      first,
      `node '${source.path('build/cli.js')}' init --language ${language}; npm install; npm run render`,
    );
    await first.commit('Start');
    await succeed(clone, `git clone '${first.folder}' .; npm ci; npm run render -- --check`);
    expect(await clone.git('status', '--porcelain')).toBe('');
    expect(clone.read('node_modules/cdk8s-cratedb/build/program.js')).toBe(source.read('build/program.js'));
    expect(brokenLinks(clone)).toEqual([]);
    // An installed copy passes itself on.
    await succeed(
      clone,
      'npx --no-install cdk8s-cratedb init second --repo https://git.example.com/db.git; cmp renderer/*.tgz second/renderer/*.tgz',
    );
  },
);

describe.each([
  ['npm pack', async () => source.path((await succeed(source, 'npm pack --silent')).trim().split('\n').at(-1)!)],
  ['a Git URL', () => `git+file://${source.folder}`],
])('installed from %s', (_, address) => {
  const app = new Repository();
  beforeAll(async () => {
    app.write('package.json', '{"private": true}');
    await succeed(app, `npm install '${[await address(), ...TOOLS].join("' '")}'`);
  });
  afterAll(() => rmSync(app.folder, { recursive: true }));

  test('it has the whole manual, where help says', async () => {
    expect(brokenLinks(app)).toEqual([]);
    const [, page] = /^See (.+)/m.exec(await succeed(app, 'npx --no-install cdk8s-cratedb plan --help'))!;
    expect(leadsSomewhere(app.folder, page!)).toBe(true);
  });

  test('the CLI renders the same bytes as in the clone', async () => {
    await succeed(app, `npx --no-install cdk8s-cratedb render '${source.path('examples/cluster.yaml')}' -o rendered`);
    const path = 'rendered/data/events/manifests.yaml';
    expect(app.read(path)).toBe(source.read(path));
  });

  test.each([
    ['CommonJS', 'c'],
    ['an ES module', 'm'],
  ])("the manual's app compiles and runs as %s", async (_name, kind) => {
    const mistake = "// @ts-expect-error\nvoid (() => new CrateDb(chart, 'x', { cluster: { version: 6 } }));\n";
    app.write(`main.${kind}ts`, docBlock('getting-started.md', 'construct') + mistake);
    const output = await succeed(
      app,
      `rm -rf dist; npx --no-install tsc --strict --module nodenext --types node main.${kind}ts; node main.${kind}js`,
    );
    expect(output).toContain('crate-events.data.svc.cluster.local 5432');
    // The file has one field more, createNamespace.
    const [, ...expected] = source.objects('rendered/data/events/manifests.yaml');
    const { data } = find(expected, 'ConfigMap', 'crate-file-events');
    data['cluster.yaml'] = data['cluster.yaml'].replace('  createNamespace: true\n', '');
    expect(app.objects('dist/events.k8s.yaml')).toEqual(expected);
  });

  test('allowFrom takes a workload of cdk8s-plus-33, as the cdk8s CLI installs it', async () => {
    app.write(
      'plus.cts',
      `import { Testing } from 'cdk8s';
      import { CrateDb } from 'cdk8s-cratedb';
      import { Deployment, Service } from 'cdk8s-plus-33';
      const chart = Testing.chart();
      const db = new CrateDb(chart, 'db', { cluster: { version: '6.4.3', exposure: 'clusterip' } });
      const workload = new Deployment(chart, 'app', { metadata: { namespace: 'shop' }, containers: [{ image: 'app' }] });
      db.allowFrom(workload);
      // @ts-expect-error
      void (() => db.allowFrom(new Service(chart, 'service')));
      console.log(JSON.stringify(chart.toJson()));`,
    );
    await succeed(
      app,
      'npm install cdk8s-plus-33; npx --no-install tsc --strict --module nodenext --types node plus.cts',
    );
    const objects = JSON.parse(await succeed(app, 'node plus.cjs'));
    expect(find(objects, 'NetworkPolicy').spec.ingress.flatMap(({ from }: any) => from)).toContainEqual({
      namespaceSelector: { matchLabels: { 'kubernetes.io/metadata.name': 'shop' } },
      podSelector: { matchLabels: find(objects, 'Deployment').spec.selector.matchLabels },
    });
  });
});
