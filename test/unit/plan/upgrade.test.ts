import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { formatPlan, plan } from '../../../lib';
import { hash } from '../../../lib/kube/object';
import { ROOT } from '../../support/process';
import { documentsIn, objectsUnder, RELEASED, renderAll } from '../../support/released';
import { find, render } from '../../support/render';
import { workspace } from '../../support/workspace';

const SAID = 'because of a newer renderer alone';
const crate = (fields: object) => ({ podTemplate: { spec: { containers: [{ name: 'crate', ...fields }] } } });
const group = (fields: object) => ({ nodes: { data: [fields] } });
const claims = (result: ReturnType<typeof plan>) =>
  result.clusters.flatMap(({ restarts }) => restarts.map(({ rendererOnly }) => rendererOnly ?? false));

/** Edits that reach the pods. Many touch the very places that the releases have changed. */
const POD_EDITS: [string, any][] = [
  ['a version', { cluster: { version: '6.4.2' } }],
  ['a registry', { cluster: { imageRegistry: 'mirror.example.com/crate' } }],
  ['a grace period', { cluster: { stopGracePeriodSeconds: 900 } }],
  ['a restart', { cluster: { restart: 'now' } }],
  ['a static setting', { cluster: { settings: { 'node.sql.read_only': true } } }],
  ['a platform', { platform: 'openshift' }],
  ["the sidecar's memory", { sidecar: { resources: { limits: { memory: '128Mi' } } } }],
  ["the sidecar's image", { sidecar: { nodeImage: 'node:24' } }],
  ['a locale', group({ env: { LANG: 'de_DE.UTF-8' } })],
  ['an annotation', group({ annotations: { 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'true' } })],
  [
    'a stop hook',
    group(crate({ lifecycle: { preStop: { exec: { command: ['sleep', '580', '/data/data0/nodes'] } } } })),
  ],
  ['a command', group({ podTemplate: { spec: { initContainers: [{ name: 'crate-control', command: ['node'] }] } } })],
];

const OTHER_EDITS: [string, any][] = [
  ['no edit', {}],
  ['more nodes', group({ replicas: 5, resources: { disk: { growTo: '1Ti' } } })],
  [
    'an allow-list and a run-time setting',
    { cluster: { allowedCIDRs: ['10.0.0.0/8'], settings: { 'stats.enabled': true } } },
  ],
  ['backups and a role', { backups: { aws: { bucket: 'b' } }, roles: [{ name: 'readers' }] }],
];

/** What a release with other pods would have rendered from the same file, with its marks. */
function otherRelease(objects: any[]) {
  const copy = structuredClone(objects);
  const { metadata, spec } = find(copy, 'StatefulSet');
  spec.template.spec.containers[0].readinessProbe.periodSeconds = 3;
  metadata.annotations['cloud.crate.io/template-hash'] = hash(spec.template);
  return copy;
}

const smallest = ({ cluster, ...spec }: any = {}) =>
  render({ ...spec, cluster: { version: '6.4.1', ...cluster } }, { name: 'smallest' });

describe('a restart on top of a release with other pods', () => {
  const before = otherRelease(smallest());

  test.for(OTHER_EDITS)("is the renderer's alone with %s", ([, spec]) => {
    const result = plan(before, smallest(spec));
    expect(claims(result)).toEqual([true]);
    expect(formatPlan(result)).toContain(SAID);
    expect(formatPlan(result, 'markdown')).toContain(SAID);
    expect(formatPlan(result, 'json')).toContain('"rendererOnly": true');
  });

  test.for(POD_EDITS)('is not with %s', ([, spec]) => {
    const result = plan(before, smallest(spec));
    expect(claims(result)).toEqual([false]);
    expect(formatPlan(result)).not.toContain(SAID);
  });

  test('is not with a JSON patch', () => {
    const patched = structuredClone(smallest());
    find(patched, 'StatefulSet').spec.template.spec.containers[0].lifecycle.preStop.exec.command[2] += 'sleep 1\n';
    expect(claims(plan(before, patched))).toEqual([false]);
  });
});

describe("on top of this version's own render", () => {
  const before = smallest();

  test.for(OTHER_EDITS)('nothing restarts with %s', ([, spec]) => {
    expect(claims(plan(before, smallest(spec)))).toEqual([]);
  });

  test.for(POD_EDITS)("the restart is not the renderer's with %s", ([, spec]) => {
    expect(claims(plan(before, smallest(spec)))).toEqual([false]);
  });
});

test('a restart on top of a folder with no record is never put down to the renderer', () => {
  expect(claims(plan(objectsUnder(join(RELEASED, '0.1.0/rendered/data/smallest')), smallest()))).toEqual([false]);
});

test('the release of a hold is never put down to the renderer, since the group may have missed an edit', () => {
  expect(claims(plan(otherRelease(render(group({ hold: true }))), render()))).toEqual([false]);
});

test('two groups that are not held take a release by the advice of groups-restart', async () => {
  const fixture = join(ROOT, 'test/fixtures/upgrade');
  const [file] = documentsIn(join(fixture, 'clusters.yaml'));
  file.spec.rollout = 'rolling';
  file.spec.sidecar.callers = [];
  const { cwd, cli, write, tree } = workspace();
  cpSync(join(fixture, 'rendered'), join(cwd, 'rendered'), { recursive: true });
  const commit = async () => {
    const before = objectsUnder(join(cwd, 'rendered'));
    write('clusters.yaml', file);
    const { code, stderr } = await cli('render', 'clusters.yaml', '-o', 'rendered');
    return { code, stderr, ...plan(before, objectsUnder(join(cwd, 'rendered'))).clusters[0] };
  };

  const stored = tree('rendered');
  const { code, stderr } = await commit();
  expect([code, tree('rendered')]).toEqual([2, stored]);
  expect(stderr).toMatch(/groups-restart[^]*remove the hold from one group per commit/);

  const held = file.spec.nodes.data.find(({ name }: any) => name === /Set hold: true on (\w+)\./.exec(stderr)![1]);
  held.hold = true;
  expect(await commit()).toMatchObject({ code: 0, findings: [], restarts: [{ group: 'hot' }] });

  delete held.hold;
  expect(await commit()).toMatchObject({ code: 0, findings: [], restarts: [{ group: 'cold' }] });
  expect(plan(objectsUnder(join(cwd, 'rendered')), renderAll([file])).clusters).toEqual([]);
});

test('SQL that 0.2.0 rendered is shown as changed only if it has, or if a patch tells the tasks otherwise', () => {
  const before = objectsUnder(join(RELEASED, '0.2.0/rendered/data/sensors'));
  const file = documentsIn(join(RELEASED, '0.2.0/clusters.yaml')).find(({ metadata }) => metadata.name === 'sensors');
  const sqlFields = (after: any[]) =>
    plan(before, after).clusters[0]!.differences!.flatMap(({ field }) => (/sql$/.test(field) ? field : []));
  const [schedule] = file.spec.schedules;
  expect(sqlFields(renderAll([file]))).toEqual([]);

  const patched = structuredClone(renderAll([file]));
  const { data } = find(patched, 'ConfigMap', 'crate-tasks-sensors');
  const config = JSON.parse(data['config.json']);
  config.schedules[0].statements[0].expects = 0;
  data['config.json'] = JSON.stringify(config);
  expect(sqlFields(patched)).toEqual([`schedule ${schedule.name}, sql`]);

  schedule.sql = 'SELECT true';
  expect(sqlFields(renderAll([file]))).toEqual([`schedule ${schedule.name}, sql`]);
});
