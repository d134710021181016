import { rmSync } from 'node:fs';
import { App, Chart, JsonPatch, Testing } from 'cdk8s';
import { describe, expect, test } from 'vitest';
import { CrateDbGuard, plan, renderApp } from '../../lib';
import { guardObjects } from '../../lib/manifests/guard';
import { render } from '../support/render';
import { Repository } from '../support/repository';

const FILE = 'deploy/deletion-guard.yaml';
const idIn = (text: string) => /guard-removed-\w+/.exec(text)![0];
const rulesOf = (...sides: Parameters<typeof plan>) =>
  plan(...sides).clusters.flatMap(({ findings }) => findings.map(({ rule, verdict }) => `${rule} ${verdict}`));

function edited(change: (objects: any[]) => unknown) {
  const objects = structuredClone(guardObjects());
  change(objects);
  return objects;
}

describe.for(['yaml', 'typescript'])('init --guard in %s', (language) => {
  test.for([
    [['--tool=flux'], ['']],
    [
      ['--tool=argocd', '--environments=dev,prod'],
      ['--context dev ', '--context prod '],
    ],
  ] as const)('with %j is up to date as written, and applied to each Kubernetes cluster', async ([flags, contexts]) => {
    const repository = await new Repository().init(`--language=${language}`, '--guard', ...flags);
    const check = await repository.install().shell('npm run --silent render -- --check');
    expect(check).toMatchObject({ code: 0, stderr: '' });
    expect(repository.objects(FILE)).toEqual(guardObjects());
    for (const context of contexts)
      expect(repository.read('README.md')).toContain(`kubectl ${context}apply -f ${FILE}`);
  });
});

test('init writes no guard unless asked', async () => {
  const repository = await new Repository().init();
  expect((await repository.shell('grep -rl guard deploy README.md')).stdout).toBe('');
});

test("the construct's objects are in no namespace, whatever the chart's", () => {
  const repository = new Repository();
  const app = new App();
  new CrateDbGuard(new Chart(app, 'deletion-guard', { namespace: 'data' }), 'guard');
  expect(renderApp(app, { output: repository.path('rendered'), deploy: repository.path('deploy'), args: [] })).toBe(0);
  expect(repository.objects(FILE)).toEqual(guardObjects());
});

describe('plan', () => {
  test.for<[string, (objects: any[]) => unknown]>([
    ['all of it goes', (objects) => objects.splice(0)],
    ['a binding goes', (objects) => objects.splice(1, 1)],
    ['a policy is renamed', ([policy]) => (policy.metadata.name += '-2')],
    ['a binding only warns', ([, binding]) => (binding.spec.validationActions = ['Warn'])],
    ['it selects less', ([, binding]) => (binding.spec.matchResources.namespaceSelector = { matchLabels: { a: 'b' } })],
    ['an expression changes', ([policy]) => (policy.spec.validations[0].expression = 'true')],
    ['a weaker copy is added', (objects) => objects.push({ ...objects[1], spec: { policyName: 'none' } })],
  ])('refuses when %s', ([, change]) => {
    expect(rulesOf(guardObjects(), edited(change))).toEqual(['guard-removed refused']);
  });

  test('refuses a JSON patch, and the loss of one of two copies', () => {
    const chart = Testing.chart();
    new CrateDbGuard(chart, 'guard').apiObjects[0]!.addJsonPatch(JsonPatch.replace('/spec/failurePolicy', 'Ignore'));
    expect(rulesOf(guardObjects(), chart.toJson())).toEqual(['guard-removed refused']);
    expect(rulesOf([...guardObjects(), ...guardObjects()], guardObjects())).toEqual(['guard-removed refused']);
  });

  test("passes a new guard, a new label, an earlier edit, and the way back to the renderer's own", () => {
    const weak = edited(([policy]) => (policy.spec.failurePolicy = 'Ignore'));
    const labelled = edited(([policy]) => (policy.metadata.labels.team = 'data'));
    expect([
      rulesOf([], guardObjects()),
      rulesOf(guardObjects(), labelled),
      rulesOf(weak, weak),
      rulesOf(weak, guardObjects()),
    ]).toEqual([[], [], [], []]);
  });

  test.for(['Namespace', 'PersistentVolumeClaim'])('refuses a cluster file that annotates its %s', (kind) => {
    const spec = { createNamespace: true, backups: { volume: { size: '100Gi' } } };
    const patch = { metadata: { annotations: { 'cloud.crate.io/allow-delete': 'true' } } };
    expect(rulesOf(render(spec), render({ ...spec, patches: [{ kind, patch }] }))).toContain(
      'safeguard-removed refused',
    );
  });

  test('in YAML, sees the file go from deploy/, but lets it move there, and takes the id', async () => {
    const repository = await new Repository().init('--guard', '--environments=prod');
    await repository.commit('Start');
    await repository.git('mv', FILE, 'deploy/prod/guard.yaml');
    expect(await repository.cli('plan', 'rendered')).toMatchObject({ code: 0, stdout: 'No cluster changes.\n' });
    rmSync(repository.path('deploy/prod/guard.yaml'));
    const { code, stdout } = await repository.cli('plan', 'rendered');
    expect([code, stdout]).toEqual([
      2,
      expect.stringMatching(/^cratedb-guard: remove\n.*The guard is removed[^]*the file \.accept/),
    ]);
    expect((await repository.cli('plan', 'rendered/prod', '--format=markdown')).stdout).toContain(idIn(stdout));
    expect((await repository.cli('render', 'clusters', '-o', 'rendered')).code).toBe(2);
    repository.write('rendered/.accept', idIn(stdout));
    expect((await repository.cli('plan', 'rendered')).code).toBe(0);
    expect((await repository.cli('render', 'clusters', '-o', 'rendered')).code).toBe(0);
  });

  test('in TypeScript, keeps the file until the removal of the construct is accepted', async () => {
    const repository = (await new Repository().init('--guard', '--language=typescript')).install();
    await repository.commit('Start');
    repository.write('main.ts', repository.read('main.ts').replace(/^new CrateDbGuard.*/m, ''));
    const { code, stderr } = await repository.shell('npx --no-install tsx render.ts');
    expect([code, repository.objects(FILE)]).toEqual([2, guardObjects()]);
    repository.write('rendered/.accept', idIn(stderr));
    expect((await repository.shell('npx --no-install tsx render.ts')).code).toBe(0);
    expect(await repository.git('status', '--porcelain', 'deploy')).toBe(`D ${FILE}`);
    expect((await repository.cli('plan', 'rendered')).stdout).toContain(`Accepted [${idIn(stderr)}]`);
  });
});
