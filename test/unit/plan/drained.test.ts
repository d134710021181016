import { describe, expect, test } from 'vitest';
import { formatPlan, plan } from '../../../lib';
import { InFolder } from '../../../lib/plan/view';
import { drainedCluster, proofIn, proofOf } from '../../support/drained';
import { liveCluster } from '../../support/live-cluster';
import { file, find, problems, render } from '../../support/render';
import { workspace } from '../../support/workspace';

const hot = (replicas: number, drain?: number) => ({ nodes: { data: [{ replicas, drain }] } });
const withCold = (drain: number) => ({ nodes: { data: [{}, { name: 'cold', replicas: 2, drain }] } });
const [DRAINING, SMALLER] = [hot(5, 2), hot(3)];
const planOf = (a: any, b: any, metadata?: any) => plan(render(a, metadata), render(b, metadata));
const found = (a: any, b: any, metadata?: any) =>
  planOf(a, b, metadata).clusters[0]!.findings.map(({ verdict, rule }) => `${verdict} ${rule}`);
const REFUSED = ['refused drain-unproved'];

test.for<[string, any, any]>([
  ['fewer replicas', DRAINING, SMALLER],
  ['a part of the drained nodes', DRAINING, hot(4, 1)],
  ['the removal of a group', withCold(2), {}],
  ['a group at 0', withCold(2), { nodes: { data: [{}, { name: 'cold', replicas: 0 }] } }],
  ['resuming with fewer', { ...DRAINING, suspended: true }, SMALLER],
  ['shrinking while suspended', { ...DRAINING, suspended: true }, { ...SMALLER, suspended: true }],
])('%s is refused, and passes with the proof that status prints', async ([, before, after]) => {
  expect(found(before, after)).toEqual(REFUSED);
  expect(found(before, { ...after, drained: await proofOf(before) })).toEqual([]);
});

test('taking a drain back, or suspending during one, needs no proof', () => {
  for (const after of [hot(5), { ...DRAINING, suspended: true }, hot(0)])
    expect(found(DRAINING, after)).not.toContain(REFUSED[0]);
});

test('the refusal prints no way round it, and its id lifts nothing', () => {
  const refused = planOf(DRAINING, SMALLER);
  const { id } = refused.clusters[0]!.findings[0]!;
  for (const format of ['text', 'markdown'] as const)
    expect(formatPlan(refused, format)).not.toMatch(/[0-9a-f]{10}-[0-9a-f]{10}|abandon|To go ahead/);
  expect(found(DRAINING, { ...SMALLER, accept: [id] })).toEqual(REFUSED);
  expect(plan(render(DRAINING), render(SMALLER), { accept: [id] }).refused).toBe(true);
});

test('accepting the loss of a node that was not drained does not cover those that were', () => {
  expect(found(hot(6, 2), hot(3))).toContain(REFUSED[0]);
});

describe('a proof', () => {
  test('is printed only when converge has reported this drain, and no shard has come back', async () => {
    expect(proofIn((await liveCluster(DRAINING).status()).text)).toBeUndefined();
    const live = drainedCluster(DRAINING);
    live.nodes[4].shards = 1;
    expect(proofIn((await live.status()).text)).toBeUndefined();
    live.nodes[4].shards = 0;
    expect(proofIn((await live.status()).text)).toBeDefined();
    const reasons = [{ code: 'drained', nodes: ['data-hot-4'] }];
    live.record('converge', {
      revision: 'earlier',
      result: 'done',
      steps: [{ step: 'drain', result: 'done', reasons }],
    });
    expect(proofIn((await live.status()).text)).toBeUndefined();
  });

  test('comes from the live objects, so the same files give another in another cluster', async () => {
    const other = drainedCluster(DRAINING);
    find(other.rendered, 'StatefulSet').metadata.uid = 'another';
    expect(proofIn((await other.status()).text)).not.toBe(await proofOf(DRAINING));
  });

  test('fits no other drain, commit, name, namespace or environment', async () => {
    const drained = await proofOf(DRAINING, { environment: 'staging' });
    const after = { ...SMALLER, drained };
    expect(found(DRAINING, after, { environment: 'staging' })).toEqual([]);
    for (const metadata of [
      { environment: 'prod' },
      { environment: undefined },
      { name: 'other' },
      { namespace: 'other' },
    ])
      expect(found(DRAINING, after, { environment: 'staging', ...metadata })).toEqual(REFUSED);
    for (const before of [hot(4, 1), hot(5, 3), { ...DRAINING, cluster: { restart: 'now' } }])
      expect(found(before, after, { environment: 'staging' })).toEqual(REFUSED);
  });

  test.for([DRAINING, undefined])('is refused in a second folder that declares no environment: %#', async (earlier) => {
    const proved = { ...SMALLER, drained: await proofOf(DRAINING) };
    const side = (staging: object, prod: object) => [
      new InFolder('staging', render(staging)),
      new InFolder('prod', render(prod)),
    ];
    expect(plan(side(DRAINING, DRAINING), side(proved, DRAINING)).refused).toBe(false);
    expect(plan(side(earlier ?? proved, DRAINING), side(proved, proved)).clusters[0]).toMatchObject({
      environment: 'prod',
      findings: [{ rule: 'drain-unproved', reason: expect.stringContaining('also that of staging/data/db') }],
    });
  });

  test('that is left in the file does nothing, also for the same drain again, which has a new one', async () => {
    const left = { drained: await proofOf(DRAINING) };
    const again = { ...DRAINING, ...left };
    expect(found({ ...SMALLER, ...left }, SMALLER)).toEqual([]);
    expect(planOf(again, { ...SMALLER, ...left }).clusters[0]!.findings).toMatchObject([
      { rule: 'drain-unproved', reason: expect.stringContaining('left from an earlier change') },
    ]);
    expect(found(again, { ...SMALLER, drained: await proofOf(again) })).toEqual([]);
  });

  test('is still there once the cluster is suspended', async () => {
    const config = (spec: object) => find(render(spec), 'ConfigMap', 'crate-tasks-db').data;
    expect(config({ ...DRAINING, suspended: true })).toEqual(config(DRAINING));
  });

  test('has one form', () => {
    expect(problems('error', { drained: true }).join()).toMatch(/^spec\.drained: /);
    expect(problems('error', { drained: 'yes' }).join()).toContain('the proof that "status" prints');
  });
});

test('without a proof, the file has to name exactly the nodes that it gives up, in this very change', () => {
  const abandon = (...nodes: number[]) => ({ drained: { abandon: nodes.map((node) => `data-hot-${node}`) } });
  expect(found(DRAINING, { ...SMALLER, ...abandon(4, 3) })).toEqual(['warning drain-abandoned']);
  for (const wrong of [abandon(), abandon(4), abandon(2, 3, 4)])
    expect(found(DRAINING, { ...SMALLER, ...wrong })).toEqual(REFUSED);
  expect(found({ ...DRAINING, ...abandon(3, 4) }, { ...SMALLER, ...abandon(3, 4) })).toEqual(REFUSED);
});

test('render -o refuses the second commit, and takes a proof from the file itself but not from its base', async () => {
  const { cli, write } = workspace({ 'db.yaml': file(DRAINING) });
  const drained = await proofOf(DRAINING);
  const rendered = (cluster: object) => {
    write('db.yaml', cluster);
    return cli('render', 'db.yaml', '-o', 'out');
  };
  expect((await rendered(file(DRAINING))).code).toBe(0);
  write('base.yaml', file({ ...SMALLER, drained }));
  expect(await rendered({ extends: './base.yaml', metadata: { name: 'db' } })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/never inherited[^]*drain-unproved/),
  });
  expect((await rendered(file({ ...SMALLER, drained }))).code).toBe(0);
});
