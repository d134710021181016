import { App, Chart, Testing } from 'cdk8s';
import { expect, test } from 'vitest';
import { CrateDb } from '../../../lib';
import { RECOMMENDED_VERSION } from '../../../lib/spec/version';
import { butRecord, find, ids, problems, render } from '../../support/render';

const BASE = {
  nodes: { master: {}, data: [{ name: 'hot' }, { name: 'cold', replicas: 1 }] },
  backups: { volume: { claimName: 'b' } },
};
const rule = (...steps: object[]) => ({ table: 'iot.readings', column: 'day', steps });
const withSteps = (...steps: object[]) => ({ ...BASE, lifecycle: [rule(...steps)] });
const DROP = { after: '30d', drop: true };
const ARCHIVE = { ...DROP, archive: true };
const configOf = (objects: any[]) => JSON.parse(find(objects, 'ConfigMap', 'crate-tasks-db').data['config.json']);

test('rules add one CronJob, no right and no change to the pods, and an empty list adds nothing', () => {
  const [plain, ruled] = [render(BASE), render(withSteps(ARCHIVE))];
  const kept = (objects: any[]) => objects.filter(({ kind }) => kind === 'Role' || kind === 'StatefulSet');
  expect(ids(ruled).filter((id) => !ids(plain).includes(id) && !id.startsWith('Job/'))).toEqual([
    'ConfigMap/crate-runtime-db.lifecycle',
    'CronJob/crate-lifecycle-db',
  ]);
  expect(kept(ruled)).toEqual(kept(plain));
  expect(butRecord(render({ ...BASE, lifecycle: [] }))).toEqual(butRecord(plain));
  const { schedule, jobTemplate } = find(ruled, 'CronJob', 'crate-lifecycle-db').spec;
  expect([schedule, jobTemplate.spec.template.spec.containers[0].args]).toEqual([
    '20 * * * *',
    ['lifecycle', 'crate-tasks-db'],
  ]);
});

test('a suspended cluster runs no pass, and a failed one raises the alert', () => {
  expect(ids(render({ ...withSteps(DROP), suspended: true }))).not.toContain('CronJob/crate-lifecycle-db');
  const alerts = find(render({ ...withSteps(DROP), monitoring: { alerts: true } }), 'PrometheusRule');
  expect(JSON.stringify(alerts)).toContain('converge|backup|lifecycle');
});

test('a construct gives the tasks the same rules as a file', () => {
  const chart = new Chart(new App(), 'chart');
  const steps = [
    { after: '12h', moveTo: 'cold', replicas: 0, optimize: true },
    { after: '52w', drop: true, archive: true },
  ];
  const lifecycle = [{ table: 'iot.readings', column: 'day', dryRun: false, steps }];
  const spec = { ...BASE, cluster: { version: RECOMMENDED_VERSION }, lifecycle };
  new CrateDb(chart, 'db', { metadata: { name: 'db', namespace: 'data' }, ...spec });
  expect(configOf(Testing.synth(chart))).toEqual(configOf(render(spec)));
  expect(configOf(render(spec)).lifecycle).toEqual([
    {
      table: ['iot', 'readings'],
      column: 'day',
      steps: [
        { afterHours: 12, moveTo: 'cold', replicas: '0', optimize: true },
        { afterHours: 8736, drop: true, archive: true },
      ],
    },
  ]);
});

test.each([30, '30', '6m', '1y', '1.5d', '-1d', '1d 2h', '7D', '', '999999d'])('%j is not an age', (after) => {
  expect(problems('error', withSteps({ ...DROP, after }))).toEqual([expect.stringMatching(/after: .* is not an age/)]);
});

test.each([-1, 1.5, '1-0', '1-1', 'all', '01', true, [1]])('%j is not a number of replicas', (replicas) => {
  expect(problems('error', withSteps({ after: '1d', replicas }))).toEqual([expect.stringContaining('.replicas: ')]);
});

test.each([
  [withSteps({ after: '7d', moveTo: 'clod' }), 'steps[0].moveTo: there is no data group clod'],
  [withSteps({ after: '7d', moveTo: 'master' }), 'there is no data group master'],
  [withSteps(), 'steps: is empty'],
  [withSteps({ after: '30d', optimize: true }, DROP), 'steps[1].after: must be later than the 30d'],
  [withSteps(DROP, { after: '60d', optimize: true }), 'steps[1]: comes after the step that drops'],
  [withSteps({ ...DROP, moveTo: 'cold' }), 'drops the partition, and also changes it'],
  [withSteps({ after: '7d', archive: true }), 'archive: keeps a partition that is dropped'],
  [{ lifecycle: [rule(ARCHIVE)] }, 'archive: needs a store'],
  [{ ...withSteps(ARCHIVE), cluster: { version: '5.9.9' } }, 'cannot restore an archive'],
  [{ ...withSteps(ARCHIVE), cluster: { version: '5.10.0' } }, 'cannot restore an archive'],
  [{ lifecycle: [rule(DROP), { ...rule(DROP), table: '"iot"."readings"' }] }, '[1].table: iot.readings already has'],
  [{ lifecycle: [{ ...rule(DROP), table: 'iot.*' }] }, 'looks like a pattern'],
  [{ lifecycle: [{ ...rule(DROP), dryrun: true }] }, 'dryRun'],
  [withSteps({ ...DROP, dryRun: true }), 'steps[0].dryRun'],
  [{ lifecycle: Array.from({ length: 201 }, (_, i) => ({ ...rule(DROP), table: `t${i}` })) }, 'Keep at most 200'],
])('mistake %#', (spec, message) => {
  expect(problems('error', spec)).toEqual([expect.stringContaining(message)]);
});

test.each([
  [withSteps({ after: '7d', moveTo: 'cold', replicas: 1 }), 'needs 2 node(s), and the group cold has 1'],
  [withSteps({ after: '1d', replicas: 2 }, { after: '7d', moveTo: 'cold' }), 'steps[1].moveTo: needs 3 node(s)'],
  [withSteps({ after: '7d', drop: false }), 'does nothing'],
  [{ ...withSteps(ARCHIVE), cluster: { version: '6.2.8' } }, 'can hang on CrateDB 6.2.8'],
  [{ ...withSteps(ARCHIVE), cluster: { version: '6.0.8' } }, 'no later release can restore an archive of 6.0'],
  [{ tasks: { lifecycleCron: '0 3 * * *' } }, 'has no effect without spec.lifecycle'],
])('warning %#', (spec, message) => {
  expect(problems('warning', spec)).toContainEqual(expect.stringContaining(message));
});

test("a name that is too long for the rules' CronJob alone is refused", () => {
  const metadata = { name: 'a'.repeat(37) };
  expect(problems('error', {}, metadata)).toEqual([]);
  expect(problems('error', { lifecycle: [rule(DROP)] }, metadata)).toEqual([
    expect.stringContaining('crate-lifecycle-'),
  ]);
});
