import { describe, expect, test } from 'vitest';
import { contextsFor } from '../../../lib/cli/contexts';
import { plan, reviewedPlan } from '../../../lib/plan';
import { liveReviewer } from '../../../lib/plan/live';
import { proofIn, proofOf } from '../../support/drained';
import { liveCluster } from '../../support/live-cluster';
import { render } from '../../support/render';

const GiB = 1024 ** 3;
const group = (fields: object = {}) => ({ name: 'hot', replicas: 5, ...fields });
const spec = (...data: object[]) => ({ backups: false, nodes: { data } });

/** A cluster that runs `before`, in which each node holds 1Gi of `doc.t`. */
function world(before: object) {
  const live = liveCluster(before);
  const table = { schema: 'doc', name: 't', part: '', replicas: '1', filters: {} as object };
  const facts = { bytes: GiB, limit: 1000, canExec: true };
  const reader = {
    ...live.reader,
    sql: (pod: string) => async (stmt: string) => {
      if (!facts.canExec) throw new Error('kubectl: cannot create resource "pods/exec"');
      if (stmt.includes('sys.shards'))
        return live.nodes.map(({ name, shards }) => ({ ...table, node: name, shards, bytes: facts.bytes }));
      if (stmt.includes('number_of_replicas')) return [table];
      return stmt.includes('max_shards') ? [{ most: facts.limit }] : live.reader.sql(pod)<any>(stmt);
    },
  };
  async function review(after: object, base = before) {
    const whole = { before: render(base), after: render(after) };
    const files = { parts: [whole], whole, unread: [], guard: whole };
    const [cluster] = (await reviewedPlan(files, {}, () => liveReviewer(() => reader))).clusters;
    const refused = cluster!.findings.filter(({ verdict }) => verdict === 'refused');
    return { ...cluster!, refused, rules: refused.map(({ rule }) => rule) };
  }
  return { live, table, facts, review };
}

describe('the last commit', () => {
  const [before, after] = [spec(group()), spec(group({ replicas: 6 }))];

  test('a settled cluster adds nothing to the plan, and needs no exec', async () => {
    const { review, facts } = world(before);
    facts.canExec = false;
    expect(await review(after)).toMatchObject(plan(render(before), render(after)).clusters[0]!);
  });

  test('is refused while it rolls out, under an id that stays as the rollout moves on', async () => {
    const { live, review } = world(before);
    live.outdate(0);
    live.outdate(1);
    const [finding] = (await review(after)).refused;
    expect(finding).toMatchObject({ rule: 'still-rolling-out', reason: expect.stringContaining('3 of 5 updated') });
    live.outdate(2);
    const accepting = { ...after, accept: [finding!.id] };
    expect((await review(accepting)).findings).toMatchObject([{ id: finding!.id, verdict: 'accepted' }]);
    expect(plan(render(before), render(accepting)).clusters[0]!.findings).toEqual([]);
  });

  test.each([{ cluster: { restart: 'now' } }, { roles: [{ name: 'readers' }] }])(
    'is refused while it has not been applied: %j',
    async (edit) => {
      const { refused } = await world(before).review({ ...after, ...edit }, { ...before, ...edit });
      expect(refused).toMatchObject([
        { rule: 'still-rolling-out', reason: expect.stringContaining('other manifests') },
      ]);
    },
  );

  test('nodes on another version are refused, unless the change names that version', async () => {
    const at = (version: string, rest: object) => ({ ...rest, cluster: { version } });
    const { live, review } = world(at('6.3.7', before));
    for (const node of live.nodes) node.version = '6.4.3';
    expect((await review(at('6.3.7', after))).refused).toMatchObject([
      { rule: 'version-differs', reason: expect.stringContaining('Git says 6.3.7, but data-hot-0 runs 6.4.3') },
    ]);
    expect((await review(at('6.4.3', before))).rules).toEqual([]);
  });

  test('a held group may be behind', async () => {
    const { live, review } = world(spec(group({ hold: true })));
    for (const node of live.nodes) node.version = '6.3.7';
    expect((await review(before)).rules).toEqual([]);
  });

  test('a cluster that is not there is an error', async () => {
    const { live, review } = world(before);
    live.rendered.length = 0;
    await expect(review(after)).rejects.toThrow('cannot check data/db: Kubernetes has no such cluster');
  });
});

describe('the second commit of a scale-down', () => {
  const [draining, smaller] = [spec(group({ drain: 2 })), spec(group({ replicas: 3 }))];
  const reportDrained = (live: ReturnType<typeof liveCluster>) =>
    live.record('converge', {
      result: 'done',
      steps: [{ step: 'drain', result: 'done', reasons: [{ code: 'drained', nodes: ['data-hot-3', 'data-hot-4'] }] }],
    });

  test('is refused while a shard is left, whatever converge once said, and status prints it when none is', async () => {
    const { live, review } = world(draining);
    reportDrained(live);
    live.nodes[3].shards = 0;
    expect((await review(smaller)).refused).toMatchObject([
      { rule: 'drain-unproved' },
      { rule: 'drain-unfinished', reason: expect.stringContaining('data-hot-4 holds 4 shard(s)') },
    ]);
    expect((await live.status()).text).not.toContain('[drained]');
    live.nodes[4].shards = 0;
    expect((await review(smaller)).rules).toEqual([]);
    expect((await live.status()).text).toContain('set replicas: 3 in the group "hot" and remove its drain.');
  });

  test('passes with no proof, and gets the one that lets it pass without --live', async () => {
    const { live, review } = world(draining);
    for (const node of live.nodes.slice(3)) node.shards = 0;
    expect((await review(smaller)).rules).toEqual(['drain-unproved']);
    reportDrained(live);
    const { rules, changes } = await review(smaller);
    const drained = proofIn(changes.join());
    expect([rules, drained]).toEqual([[], proofIn((await live.status()).text)]);
    expect(plan(render(draining), render({ ...smaller, drained })).refused).toBe(false);
  });

  test('is refused with a proof too, if a shard has come back', async () => {
    const drained = await proofOf(draining);
    expect((await world(draining).review({ ...smaller, drained })).rules).toEqual(['drain-unfinished']);
  });

  test('a drained node that is down may hold the missing shards', async () => {
    const { live, review } = world(draining);
    live.nodes.splice(3);
    live.database.unhealthy.push({ table: 'doc.t', health: 'RED' });
    expect((await review(smaller)).rules).toEqual(['drain-unproved', 'drain-unfinished']);
  });

  test("without exec, it goes by converge's record", async () => {
    const { live, review, facts } = world(draining);
    facts.canExec = false;
    expect((await review(smaller)).rules).toEqual(['drain-unproved', 'drain-unfinished']);
    reportDrained(live);
    expect((await review(smaller)).rules).toEqual([]);
  });

  test('taking the drain back is not refused', async () =>
    expect((await world(draining).review(spec(group()))).rules).toEqual([]));
});

describe('a new drain', () => {
  const [before, after] = [spec(group()), spec(group({ drain: 2 }))];

  test('says how much moves', async () => {
    const { changes, rules } = await world(before).review(after);
    expect([changes.at(-1), rules]).toEqual(['about 2.0Gi in 8 shard(s) must move off data-hot-3, data-hot-4', []]);
  });

  test('fails when CrateDB cannot be asked', async () => {
    const { review, facts } = world(before);
    facts.canExec = false;
    await expect(review(after)).rejects.toThrow(/cannot be asked for its shards.*pods\/exec/);
  });

  test.each([
    ['2', []],
    ['3', ['too-few-nodes']],
    ['0-4', []],
    ['3-all', ['too-few-nodes']],
  ])('with number_of_replicas %s on three nodes: %j', async (replicas, rules) => {
    const { review, table } = world(before);
    table.replicas = replicas;
    expect((await review(after)).rules).toEqual(rules);
  });

  test('counts the shards against the limit of the nodes that stay', async () => {
    const { review, facts } = world(before);
    facts.limit = 6;
    expect((await review(after)).refused[0]!.reason).toContain('20 shards on 3 node(s)');
  });

  test('needs room below the low watermark, where growTo and new nodes count', async () => {
    const { review, facts } = world(before);
    // Each of the three that stay has 16Gi free of 32Gi, and so 11.2Gi below 85%.
    facts.bytes = 16.7 * GiB;
    expect((await review(after)).rules).toEqual([]);
    facts.bytes = 16.9 * GiB;
    expect((await review(after)).refused).toMatchObject([
      { rule: 'no-room', reason: expect.stringContaining('33.6Gi') },
    ]);
    expect((await review(spec(group({ drain: 2, resources: { disk: { growTo: '64Gi' } } })))).rules).toEqual([]);
    expect((await review(spec(group({ drain: 2 }), { name: 'new', replicas: 1 }))).rules).toEqual([]);
  });

  test.each([
    { require: { node_name: 'hot' } },
    { include: { node_name: 'x, h*' } },
    { exclude: { node_name: 'new' } },
  ])('a group that the rule %j does not admit is no help', async (filters) => {
    const { review, facts, table } = world(before);
    Object.assign(table, { filters });
    facts.bytes = 17 * GiB;
    const added = { name: 'new', replicas: 3 };
    expect((await review(spec(group({ drain: 2 }), added))).rules).toEqual(['no-room']);
    expect((await review(spec(group({ drain: 4 }), added))).rules).toContain('too-few-nodes');
  });
});

test('each changed environment needs a context of its own', () => {
  expect(contextsFor(['prod'], [])('prod')).toBeUndefined();
  expect(contextsFor([undefined], ['lab'])()).toBe('lab');
  expect(['dev', 'prod'].map(contextsFor(['dev', 'prod'], ['prod=p', 'dev=d', 'qa=q']))).toEqual(['d', 'p']);
  expect(() => contextsFor(['dev', 'prod'], ['one'])).toThrow('--context dev=CONTEXT --context prod=CONTEXT');
  expect(() => contextsFor(['prod'], ['prd=p'])).toThrow('--context prod=CONTEXT');
  expect(() => contextsFor(['prod'], ['a', 'b'])).toThrow('twice');
});
