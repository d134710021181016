/** What `status` and `plan --live` make of each stage of a group's replacement. */
import { expect, test } from 'vitest';
import { reviewedPlan } from '../../../lib/plan';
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
