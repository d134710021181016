/** Each refusal that advises another group, followed to its end. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Testing } from 'cdk8s';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { CrateDb, plan } from '../../../lib';
import { TOPOLOGY } from '../../../sidecar/shared/contract';
import { drainedCluster, proofIn, proofOf } from '../../support/drained';
import { ROOT } from '../../support/process';
import { file, find, problems, render } from '../../support/render';
import { workspace } from '../../support/workspace';

const data = (...groups: object[]) => ({ backups: false, nodes: { data: groups } });
const masters = (master: object, ...groups: object[]) => ({ backups: false, nodes: { master, data: groups } });
const disk = (fields: object) => ({ resources: { disk: fields } });
const findings = (a: object, b: object) => plan(render(a), render(b)).clusters[0]?.findings ?? [];
const refusals = (a: object, b: object) => findings(a, b).filter(({ verdict }) => verdict === 'refused');
const rules = (a: object, b: object) => refusals(a, b).map(({ rule }) => rule);
const eligible = (spec: object) =>
  render(spec)
    .filter(({ metadata }) => metadata.annotations?.['cloud.crate.io/master-eligible'] === 'true')
    .map(({ metadata }) => metadata.name);

/** The advice of the one refusal that a change meets. */
function advice(a: object, b: object, rule: string) {
  expect(rules(a, b)).toEqual([rule]);
  return refusals(a, b)[0]!.remedy;
}

/** Plans the commits in turn. One that removes drained nodes is refused until it has the proof that `status` prints. */
async function follow(first: object, ...commits: object[]) {
  let before = first;
  for (const commit of commits) {
    const drained = JSON.stringify(before).includes('"drain"') ? await proofOf(before) : undefined;
    if (drained) expect(rules(before, commit)).toEqual(['drain-unproved']);
    expect(refusals(before, { ...commit, drained })).toEqual([]);
    before = { ...commit, drained };
  }
}

describe.for<[string, string, object, object]>([
  ['another storage class', 'disk-changed', {}, disk({ storageClass: 'fast' })],
  ['a smaller disk', 'disk-changed', disk({ size: '1Ti' }), disk({ size: '100Gi' })],
  ['a second disk', 'disk-changed', {}, disk({ count: 2 })],
  ['labels on the claims', 'disk-changed', {}, disk({ labels: { team: 'a' } })],
  ['another zone', 'zone-changed', { zone: 'a' }, { zone: 'b' }],
])('%s', ([, rule, old, wanted]) => {
  const [next, drained] = [
    { name: 'next', ...wanted },
    { ...old, drain: 3 },
  ];

  test('for the default group', async () => {
    expect(advice(data(old), data(wanted), rule)).toMatch(
      /put a new group of 3 nodes or more .* before hot, and give hot drain: 3; .* Then remove hot, and add the proof/,
    );
    await follow(data(old), data(next, drained), data(next));
  });

  test('with the new group last, as a file that extends another has it', () =>
    follow(data(old), data(drained, next), data(next)));

  test('for a group that has no votes', async () => {
    expect(advice(masters({}, old), masters({}, wanted), rule)).toMatch(/put a new group (with|in) .* before hot/);
    await follow(masters({}, old), masters({}, next, drained), masters({}, next));
  });

  test('for the dedicated masters', async () => {
    const [before, after] = [masters(old, {}), masters(wanted, {})];
    expect(advice(before, after, rule)).toMatch(/set nodes.master.drain: 3; .* delete its claims, and add it again/);
    await follow(before, masters(drained, {}), data({}), after);
  });
});

describe('the votes', () => {
  const NEXT = { name: 'next' };
  const MOVE = data(NEXT, { drain: 3 });

  test('go to dedicated masters in one commit, which says what to wait for, and restarts the old voters last', () => {
    const [before, after] = [data({}, { name: 'cold' }), masters({}, {}, { name: 'cold', restart: 'now' })];
    expect(findings(before, after)).toMatchObject([
      { verdict: 'warning', rule: 'masters-moved', reason: expect.stringContaining('from group hot to the masters') },
    ]);
    expect(plan(render(before), render(after)).clusters[0]!.restarts.map(({ group }) => group)).toEqual([
      'cold',
      'hot',
    ]);
  });

  test('leave dedicated masters by a drain', async () => {
    expect(advice(masters({}, {}), data({}), 'masters-moved')).toContain('Keep nodes.master, and give it drain: 3');
    expect((await drainedCluster(masters({ drain: 3 }, {})).status()).text).toContain('remove nodes.master.');
    await follow(masters({}, {}), masters({ drain: 3 }, {}), data({}));
  });

  test('leave no master in the Service, whose pods outlive the commit that removes them', async () => {
    const before = masters({ drain: 3 }, {});
    const after = { ...data({}), drained: await proofOf(before) };
    for (const spec of [before, after])
      expect(find(render(spec), 'Service', 'crate-db').spec.selector).toHaveProperty(
        ['cloud.crate.io/node-data'],
        'true',
      );
    expect([findings(before, after), findings(after, data({}))]).toEqual([[], []]);
  });

  test('of dedicated masters move all together, and only to three nodes', () => {
    expect(problems('error', masters({ drain: 1 }, {})).join()).toMatch(/^spec.nodes.master.drain: .* Set it to 3/);
    expect(problems('error', masters({ drain: 3 }, { replicas: 2 })).join()).toContain('Give hot replicas: 3');
  });

  test('do not move in the commit that renames a group', async () => {
    expect(refusals(data({}), data(NEXT)).map(({ remedy }) => remedy)).toEqual([
      expect.stringContaining('set drain: 3, beside any new group'),
      expect.stringContaining('Keep group hot under its old names, and give it drain: 3'),
    ]);
    await follow(data({}), MOVE, data(NEXT));
  });

  test('do not move in a commit that lowers the old group', async () => {
    const before = data({ replicas: 5, drain: 2 });
    const drained = await proofOf(before);
    expect(advice(before, { ...masters({}, {}), drained }, 'masters-moved')).toContain('in a commit of its own');
    await follow(before, data({}), masters({}, {}));
  });

  test('need supervision for as long as they move', async () => {
    const rolling = (spec: object) => ({ ...spec, rollout: 'rolling' });
    expect(advice(rolling(data({})), rolling(MOVE), 'masters-moved')).toContain('Set rollout: supervised');
    await follow(rolling(data({})), MOVE, rolling(data(NEXT)));
  });

  test('do not move while a group is held, or the cluster is suspended', () => {
    const suspended = (spec: object) => ({ ...spec, suspended: true });
    expect(advice(data({}), masters({}, { hold: true }), 'masters-moved')).toBe('Remove the hold of group hot.');
    expect(advice(suspended(data({})), masters({}, {}), 'masters-moved')).toContain('while the cluster runs');
    expect(advice(data({}), suspended(masters({}, {})), 'masters-moved')).toContain('while the cluster runs');
  });

  test.for([MOVE, data({ drain: 3 }, NEXT), masters({ drain: 3 }, {})])(
    'have to be proved moved before a suspension (%#)',
    async (moving) => {
      const suspended = { ...moving, suspended: true };
      expect(advice(moving, suspended, 'votes-unproved')).toContain('put the proof that it prints into spec.drained');
      expect(rules(moving, { ...suspended, accept: [refusals(moving, suspended)[0]!.id] })).toEqual([]);
      expect(rules(moving, { ...suspended, drained: await proofOf(data({ replicas: 5, drain: 2 })) })).toEqual([
        'votes-unproved',
      ]);
      const drained = await proofOf(moving);
      expect(rules(moving, { ...suspended, drained })).toEqual([]);
      expect(rules({ ...suspended, drained }, { ...moving, drained })).toEqual([]);
      await follow({ ...moving, drained }, data('master' in moving.nodes ? {} : NEXT));
    },
  );

  test('that cannot be moving keep no cluster from a suspension', () => {
    for (const spec of [data({ replicas: 5, drain: 2 }), data({ replicas: 1 }, { ...NEXT, drain: 3 })])
      expect(rules(spec, { ...spec, suspended: true })).toEqual([]);
  });

  test('of a single node need three to go to', async () => {
    const [one, drained] = [{ replicas: 1 }, { replicas: 1, drain: 1 }];
    expect(advice(data(one), data({ ...NEXT, ...one }, drained), 'masters-moved')).toMatch(
      /^Give group next replicas: 3/,
    );
    expect(advice(data(one), masters(one, one), 'masters-moved')).toMatch(/^Give the masters replicas: 3/);
    await follow(data(one), data(NEXT, drained), data(NEXT));
    await follow(data(one), masters({}, one));
  });

  test('stay with an emptied group if the next is too small, and everything says how to go on', async () => {
    const [small, emptied] = [{ ...NEXT, replicas: 2 }, { drain: 3 }];
    const stuck = data(emptied, small);
    expect(eligible(stuck)).toEqual(['crate-data-hot-db']);
    expect(problems('warning', stuck).join()).toContain('Give next replicas: 3');
    const { text } = await drainedCluster(stuck).status();
    expect([text.includes('is empty, but has the votes'), proofIn(text)]).toEqual([true, undefined]);
    expect(refusals(stuck, data(small))[0]!.remedy).toContain('Keep group hot in this commit');
    expect(rules(stuck, data(emptied, NEXT))).toEqual([]);
    await follow(data(emptied, NEXT), data(NEXT));
  });

  test('do not gather in one zone of several', () => {
    const groups = [{ zone: 'a' }, { name: 'b', zone: 'b' }];
    expect(rules(masters({}, ...groups), masters({ drain: 3 }, ...groups))).toEqual(['masters-in-one-zone']);
    expect(rules(data(...groups), masters({}, ...groups))).toEqual([]);
  });

  test('can be given back before the second commit', () => {
    const back = data({ ...NEXT, drain: 3 }, {});
    expect(rules(MOVE, back)).toEqual([]);
    expect(eligible(back)).toEqual(['crate-data-hot-db']);
  });
});

test('a drained group needs its proof also in the commit that sets the others to 0', async () => {
  const stopped = { name: 'next', replicas: 0 };
  await follow(data({ name: 'next' }, { drain: 3 }), data(stopped));
  await follow(masters({ drain: 3 }, { name: 'next' }), data(stopped));
  expect(rules(data({ name: 'next' }, { drain: 3 }), data(stopped, { replicas: 0 }))).toEqual(['votes-unproved']);
});

test('a cluster that restarts as a whole can start without its drained group', () => {
  const needed = (spec: object) => find(render(spec), 'ConfigMap', 'crate-topology-db').data[TOPOLOGY.dataMajority];
  expect([data({}, { name: 'next' }), data({}, { name: 'next', drain: 3 })].map(needed)).toEqual(['4', '3']);
});

test('a lifecycle rule follows its group in the first commit', async () => {
  const moving = (moveTo: string, ...groups: object[]) => ({
    ...data({}, ...groups),
    lifecycle: [{ table: 'doc.t', column: 'day', steps: [{ after: '7d', moveTo }] }],
  });
  const [cold, next] = [{ name: 'cold' }, { name: 'next' }];
  const both = [next, { ...cold, drain: 3 }];
  expect(advice(moving('cold', cold), moving('cold', ...both), 'group-needed')).toContain('make that the moveTo');
  await follow(moving('cold', cold), moving('next', ...both), moving('next', next));
  // The partitions exclude a group that was there before.
  expect(rules(moving('cold', cold, next), moving('next', ...both))).toEqual(['group-needed']);
});

test('a construct gives the same commits', () => {
  const chart = Testing.chart();
  const nodes = { master: { drain: 3 }, data: [{ name: 'next' }, { name: 'hot', drain: 3 }] };
  const { statefulSets } = new CrateDb(chart, 'db', { ...file().spec, metadata: file().metadata, nodes });
  const roles = Object.entries(statefulSets).map(([name, set]) => [
    name,
    set.toJson().metadata.annotations['cloud.crate.io/master-eligible'],
  ]);
  expect(Object.fromEntries(roles)).toEqual({ master: 'false', next: 'true', hot: 'false' });
});

test("the example's commits pass, the second with its proof, and that only once", async () => {
  const { cli, write, git, commit } = workspace();
  const example = (name: string) =>
    readFileSync(join(ROOT, `examples/replace/${name}.yaml`), 'utf8').replace('events', 'db');
  const rendered = (text: string) => (write('db.yaml', text), cli('render', 'db.yaml', '-o', 'out'));
  const merge = async (text: string) => {
    expect(await rendered(text)).toMatchObject({ code: 0 });
    await commit();
  };
  const live = drainedCluster(parse(example('1-drain')).spec);
  const removal = async () =>
    example('2-remove').replace(/[0-9a-f]{10}-[0-9a-f]{10}/, proofIn((await live.status()).text)!);
  await git('init', '--initial-branch=main');
  for (const name of ['0-before', '1-drain']) await merge(example(name));
  expect(await rendered(example('2-remove'))).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/drain-unproved/),
  });
  await merge(await removal());

  await git('revert', '--no-edit', 'HEAD', 'HEAD~');
  await merge(example('1-drain'));
  expect(await rendered(await removal())).toMatchObject({ code: 2, stderr: expect.stringMatching(/merged before/) });
  const steps = [{ step: 'drain', result: 'done', reasons: [{ code: 'drained', nodes: ['data-hot-0'] }] }];
  live.record('converge', { result: 'done', steps, at: '2026-01-03T00:00:00.000Z' });
  await merge(await removal());
});
