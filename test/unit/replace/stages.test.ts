/** What `status` and `plan --live` make of each stage of a group's replacement. */
import { expect, test } from 'vitest';
import { plan, reviewedPlan } from '../../../lib/plan';
import { liveReviewer } from '../../../lib/plan/live';
import { drainedCluster, proofIn } from '../../support/drained';
import { liveCluster } from '../../support/live-cluster';
import { find, render } from '../../support/render';

const data = (...groups: object[]) => ({ backups: false, nodes: { data: groups } });
const [BEFORE, MOVE, AFTER] = [data({}), data({ name: 'next' }, { drain: 3 }), data({ name: 'next' })];
type Live = ReturnType<typeof liveCluster>;

/** Gives these pods of the group `hot` the template from before the move. */
function unrestarted(live: Live, ...ordinals: number[]) {
  const { annotations } = find(render(BEFORE), 'StatefulSet').spec.template.metadata;
  for (const ordinal of ordinals) {
    const index = live.pods.findIndex(({ metadata }) => metadata.name === `crate-data-hot-db-${ordinal}`);
    live.pods[index].metadata.annotations = annotations;
    live.outdate(index);
  }
  return live;
}

async function refusals({ reader }: Live, before: object, after: object) {
  // It has no tables, so every node has room.
  const sql = (pod: string) => async (stmt: string) =>
    /AS bytes|number_of_replicas AS/.test(stmt) ? [] : reader.sql(pod)<any>(stmt);
  const whole = { before: render(before), after: render(after) };
  const files = { parts: [whole], whole, unread: [], guard: whole };
  const { clusters } = await reviewedPlan(files, {}, () => liveReviewer(() => ({ ...reader, sql })));
  return clusters[0]!.findings.filter(({ verdict }) => verdict === 'refused');
}

test('while an empty node still has its vote, there is no proof, and the second commit is refused', async () => {
  const live = unrestarted(drainedCluster(MOVE), 0);
  const { text, state } = await live.status();
  expect([state, proofIn(text)]).toEqual(['progressing', undefined]);
  expect(text).toMatch(/\[votes-moving\].* "next", of which 3 of 3 nodes .* without a vote: data-hot-0\./);
  expect(await refusals(live, MOVE, AFTER)).toContainEqual(
    expect.objectContaining({
      rule: 'drain-unfinished',
      reason: expect.stringContaining('data-hot-0 still has a vote'),
      remedy: expect.not.stringContaining('accept'),
    }),
  );
});

test('once the votes have moved, status gives the proof, and plan --live needs none', async () => {
  const live = drainedCluster(MOVE);
  const { text } = await live.status();
  expect(text).toMatch(/remove the group "hot"\. As the proof/);
  expect(text).not.toContain('votes-moving');
  expect(await refusals(live, MOVE, AFTER)).toEqual([]);
});

test('a suspension between the two commits is refused until the votes have moved', async () => {
  const rules = async (live: Live) =>
    (await refusals(live, MOVE, { ...MOVE, suspended: true })).map(({ rule }) => rule);
  expect(await rules(unrestarted(drainedCluster(MOVE), 0))).toContain('votes-unproved');
  expect(await rules(drainedCluster(MOVE))).toEqual([]);
});

test('a suspension is refused while the votes move to dedicated masters', async () => {
  const spec = { backups: false, nodes: { master: {} } };
  const live = unrestarted(liveCluster(spec), 0, 1);
  expect((await live.status()).text).toContain('data-hot-0, data-hot-1. Until then, do not suspend');
  expect(await refusals(live, spec, { ...spec, suspended: true })).toMatchObject([{ rule: 'still-rolling-out' }]);
});

test('the revert of a group that never got its disks can be accepted', async () => {
  const live = unrestarted(liveCluster(MOVE), 0, 1, 2);
  const remedies = async () =>
    (await refusals(live, MOVE, BEFORE))
      .filter(({ rule }) => rule !== 'still-rolling-out')
      .map(({ rule, remedy }) => [rule, remedy.endsWith('Accept it.')]);
  const claims = live.claims.filter(({ metadata }) => metadata.name.includes('-next-'));
  for (const claim of claims.slice(1)) claim.status = { phase: 'Pending' };
  expect(Object.fromEntries(await remedies())).toEqual({ 'group-removed': false, 'masters-moved': false });
  claims[0].status = { phase: 'Pending' };
  expect(Object.fromEntries(await remedies())).toEqual({ 'group-removed': true, 'masters-moved': true });
});

/** Makes these pods Pending, with the template that made them master-eligible. */
function strand(live: Live, part: string) {
  const { annotations } = find(render(BEFORE), 'StatefulSet').spec.template.metadata;
  for (const pod of live.pods.filter(({ metadata }) => metadata.name.includes(part))) {
    pod.metadata.annotations = annotations;
    pod.status = { conditions: [{ type: 'PodScheduled', status: 'False', message: 'no host' }] };
  }
  return live;
}

test.for<[string, object]>([
  ['-next-', data({ name: 'next', drain: 3 }, {})],
  ['-master-', { backups: false, nodes: { master: { drain: 3 } } }],
])('voters that never found a host can be drained again: %s', async ([part, drained]) => {
  const proof = proofIn((await strand(drainedCluster(drained), part).status()).text);
  expect(plan(render(drained), render({ ...BEFORE, drained: proof })).clusters[0]!.findings).toEqual([]);
});

test('if a drained node has lost its host for good, status leads through the other restarts to the proof', async () => {
  const live = strand(unrestarted(drainedCluster(MOVE), 0, 2), 'hot-db-1');
  const node = (name: string) => live.nodes.find((each) => each.name === name);
  const advised = async () => /delete pod (\S+)/.exec((await live.status()).text)?.[1];
  node('data-hot-2').master = true;
  node('data-hot-0').shards = 1;
  expect(await advised()).toBeUndefined();
  node('data-hot-0').shards = 0;

  const newVoter = live.pods.find(({ metadata }) => metadata.name === 'crate-data-next-db-0');
  const running = newVoter.status;
  newVoter.status = { conditions: [] };
  expect(await advised()).toBeUndefined();
  newVoter.status = running;

  for (const name of ['crate-data-hot-db-0', 'crate-data-hot-db-2']) {
    expect([await advised(), proofIn((await live.status()).text)]).toEqual([name, undefined]);
    const { annotations } = find(live.rendered, 'StatefulSet', 'crate-data-hot-db').spec.template.metadata;
    live.pods.find(({ metadata }) => metadata.name === name).metadata.annotations = annotations;
  }
  expect(proofIn((await live.status()).text)).toBeDefined();
});

test('new voters with blank disks and no master are first told to give the votes back', async () => {
  const live = liveCluster(MOVE);
  find(live.rendered, 'ConfigMap', 'crate-state-db').data = { CRATE_CLUSTER_ID: 'formed' };
  for (const index of live.pods.keys())
    live.breakPod(index, 'master not discovered yet, this node has not previously joined a bootstrapped cluster');
  expect((await live.status()).text).toMatch(
    /"next" has only just become the master-eligible group, give that role back/,
  );
});

test('a group is not added on the claims that an earlier one of its name has left', async () => {
  const fast = { resources: { disk: { storageClass: 'fast' } } };
  const withMasters = (master: object) => ({ backups: false, nodes: { master } });
  const live = liveCluster(BEFORE);
  const left = liveCluster(withMasters({})).claims.filter(({ metadata }) => metadata.name.includes('-master-'));
  expect(await refusals(live, BEFORE, withMasters(fast))).toEqual([]);
  live.claims.push(...left);
  expect(await refusals(live, BEFORE, withMasters({}))).toEqual([]);
  expect(await refusals(live, BEFORE, withMasters(fast))).toMatchObject([
    {
      rule: 'disk-changed',
      remedy: expect.stringContaining('delete pvc data0-crate-master-db-0 data0-crate-master-db-1'),
    },
  ]);
});

test('a group comes back to the claims that it has grown, and a smaller one does not', async () => {
  const cold = (disk: object) => data({}, { name: 'cold', resources: { disk } });
  const live = liveCluster(BEFORE);
  const left = liveCluster(cold({ size: '64Gi' })).claims.filter(({ metadata }) => metadata.name.includes('-cold-'));
  live.claims.push(...left);
  expect(await refusals(live, BEFORE, cold({ autoGrow: { upTo: '1Ti' } }))).toEqual([]);
  expect(await refusals(live, BEFORE, cold({ growTo: '64Gi' }))).toEqual([]);
  for (const disk of [{ growTo: '48Gi' }, { autoGrow: { upTo: '48Gi' } }, { size: '128Gi' }])
    expect(await refusals(live, BEFORE, cold(disk))).toMatchObject([{ rule: 'disk-changed' }]);
});

test('a misspelt class or zone of a new group is corrected without a drain', async () => {
  const moving = (name: string, storageClass: string, zone = 'a') =>
    data({ name, zone, resources: { disk: { storageClass } } }, { drain: 3 });
  const misspelt = moving('next', 'fsat');
  const live = unrestarted(liveCluster(misspelt), 0, 1, 2);
  for (const claim of live.claims) if (claim.metadata.name.includes('-next-')) claim.status = { phase: 'Pending' };
  const remedies = async (after: object) =>
    (await refusals(live, misspelt, after))
      .filter(({ rule, remedy }) => rule !== 'still-rolling-out' && !remedy.endsWith('if it helps the drain.'))
      .map(({ rule, remedy }) => `${rule}: ${remedy.split('no vote. ')[1]}`);
  expect(await remedies(moving('next', 'fast'))).toEqual([
    expect.stringMatching(/^disk-changed: Give it another name/),
  ]);
  expect(await remedies(moving('fast', 'fast'))).toEqual(['group-removed: Accept it.', 'masters-moved: Accept it.']);
  expect(await remedies(moving('next', 'fsat', 'b'))).toEqual(['zone-changed: Accept it.']);
});
