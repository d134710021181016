import { beforeAll, describe, expect, test, vi } from 'vitest';
import { RECORDS } from '../../../sidecar/shared/contract';
import { log } from '../../../sidecar/shared/log';
import { World } from './world';

const nodes = (hot = {}, cold = {}) => ({
  master: {},
  data: [
    { replicas: 2, ...hot },
    { name: 'cold', replicas: 1, ...cold },
  ],
});
const spec = (cluster = {}, rest = {}) => ({ cluster: { version: '6.3.7', ...cluster }, nodes: nodes(), ...rest });
const [RESTART, UPGRADE] = [spec({ restart: 'now' }), spec({ version: '6.4.3' })];
const ALL = ['data-hot-1', 'data-hot-0', 'data-cold-0', 'master-1', 'master-0', 'master-2'];
const HOT = 'crate-data-hot-db-1';

async function settled() {
  const world = new World(spec());
  world.elected = 'master-2';
  expect([await world.run(), world.evicted, world.state.data]).toEqual(['done', [], { CRATE_APPROVED_LINE: '6.3' }]);
  return world;
}

beforeAll(() => {
  for (const level of ['info', 'error'] as const) vi.spyOn(log, level).mockReturnValue();
});

test('it replaces data nodes first and the elected master last, and ends when that is ready', async () => {
  const world = await settled();
  world.commit(RESTART);
  expect([await world.run(), world.evicted, world.names.every(world.isReady)]).toEqual(['done', ALL, true]);
  expect(world.state.data).toEqual({ CRATE_APPROVED_LINE: '6.3' });
});

test.for([1, 2, 3, 4])(
  'killed again and again (seed %i), it replaces each pod once, and one at a time',
  async (seed) => {
    const world = await settled();
    world.commit(UPGRADE);
    world.meanwhile = () => expect(world.names.filter(world.isReady).length).toBeGreaterThanOrEqual(5);
    const random = () => (seed = (seed * 48_271) % 2_147_483_647) % 100;
    let kills = 0;
    while ((await world.run(random() / 200)) === 'killed') expect(++kills).toBeLessThan(200);
    expect([world.evicted, kills > 3]).toEqual([ALL, true]);
  },
);

test.for(['ConfigMap', 'StatefulSet'])('it does nothing while only the %s of a commit has arrived', async (kind) => {
  const world = await settled();
  world.commit(UPGRADE, [kind]);
  expect([await world.run(5), world.evicted, world.state.data.CRATE_APPROVED_LINE]).toEqual(['killed', [], '6.3']);
  expect(world.message).toContain('is not yet that of this commit');
});

test.for([
  [2, 'done', ALL],
  [Infinity, 'failed', []],
] as const)('when CrateDB refuses a check for %d minutes, it ends as %s', async ([minutes, result, evicted]) => {
  const world = await settled();
  world.commit(RESTART);
  const end = world.now + minutes * 60_000;
  world.errorFor = (stmt) => world.now < end && stmt.includes('sys.allocations') && { code: 4000, message: 'No plan' };
  expect([await world.run(), world.evicted]).toEqual([result, evicted]);
  expect(world.message.includes('No plan')).toBe(result === 'failed');
});

test('it waits for as long as a check gets no answer at all', async () => {
  const world = await settled();
  world.commit(RESTART);
  world.onSql = (stmt) => stmt.includes('sys.allocations') && expect.fail('socket hang up');
  expect([await world.run(60), world.evicted]).toEqual(['killed', []]);
});

test('it leaves a held group alone, and stops when the cluster is no longer supervised', async () => {
  const world = await settled();
  world.commit({ ...RESTART, nodes: nodes({ hold: true }) });
  world.meanwhile = () => world.evicted.length === 2 && world.commit({ ...RESTART, rollout: 'rolling' });
  expect([await world.run(), world.evicted]).toEqual(['done', ['data-cold-0', 'master-1']]);
});

test('it keeps to the window, and only there does waiting count as a stall', async () => {
  const world = await settled();
  world.commit({ ...RESTART, rolloutWindow: { cron: '0 1 * * *', duration: '1m' } });
  await world.run(50);
  expect([world.evicted, world.state.data.CRATE_ROLLOUT_PROGRESS]).toEqual([[], undefined]);
  expect(world.message).toContain('closed until 2027-01-15T01:00:00.000Z');
  world.meanwhile = () => world.evicted.length === 2 && world.replace('crate-data-hot-db-0', 'crashing');
  await world.run(30);
  expect([world.evicted.length, world.state.data.CRATE_ROLLOUT_PROGRESS]).toEqual([2, expect.any(String)]);
});

describe('a replica that has not started', () => {
  const SAME = 'a copy of this shard is already allocated to this node [[t][0], node[x], [P], s[STARTED]]';
  const PAUSED =
    'replica allocations are forbidden due to cluster setting [cluster.routing.allocation.enable=primaries]';

  test.for<[string, string[] | null, boolean]>([
    [
      'a filter',
      ['node does not match index setting [index.routing.allocation.require] filters [node_name:"cold"]'],
      true,
    ],
    [
      'a drain',
      ['node matches cluster setting [cluster.routing.allocation.exclude] filters [_name:"data-hot-0"]'],
      true,
    ],
    ['zone awareness', ['there are too many copies of the shard allocated to nodes with attribute [zone]'], true],
    ['a limit, during a pause', [PAUSED, 'too many shards [1] allocated to this node for index [t]'], true],
    ['a pause', [PAUSED], false],
    ['failed tries', ['shard has exceeded the maximum number of retries [5] on failed allocation attempts'], false],
    ['nothing', null, false],
  ])('and is kept off the other nodes by %s', async ([, reasons, goesOn]) => {
    const world = await settled();
    world.refusals = [[SAME], reasons, reasons];
    world.commit(RESTART);
    expect([await world.run(), world.evicted]).toEqual(goesOn ? ['done', ALL] : ['killed', []]);
    expect(world.message).toMatch(goesOn ? /no replicas of doc\.t/ : /only started copy of a shard of doc\.t/);
  });

  test('does not keep a single data node', async () => {
    const single = { nodes: { data: [{ replicas: 1 }] } };
    const world = new World(single);
    world.refusals = [[SAME]];
    world.commit({ ...single, cluster: { restart: 'now' } });
    expect([await world.run(), world.evicted]).toEqual(['done', ['data-hot-0']]);
  });
});

describe('a commit that changes how the tasks reach the nodes', () => {
  const given = (name: string) => ({ secretKeyRef: { name, key: 'token' } });
  const without = { sidecar: { enabled: false } };
  const ssl = { keystore: given('tls'), keystorePassword: given('tls') };

  function committed(before: object, after: object) {
    const world = new World(spec({}, before));
    const old = new Set(world.names.map(world.pod));
    world.putSecret('other', 'token', 'made-up');
    world.answers = (pod) => !old.has(pod);
    world.elected = 'master-2';
    world.commit(after);
    return world;
  }

  test.for<[string, object, object]>([
    ['adds the sidecar', without, spec()],
    ['gives it another token', {}, spec({}, { secrets: { token: given('other') } })],
    ['switches on TLS without it', without, spec({ ssl }, without)],
  ])('and %s has one pod replaced unasked, and the others as usual', async ([, before, after]) => {
    const world = committed(before, after);
    world.meanwhile = () => expect(world.names.filter(world.isReady).length).toBeGreaterThanOrEqual(5);
    expect([await world.run(), world.evicted]).toEqual(['done', ALL]);
  });

  test('keeps to the window', async () => {
    const world = committed(without, spec({}, { rolloutWindow: { cron: '@weekly', duration: '1h' } }));
    expect([await world.run(), world.evicted]).toEqual(['killed', []]);
  });

  test('cannot upgrade too, and can in the next commit', async () => {
    const world = committed(without, UPGRADE);
    expect([await world.run(), world.evicted]).toEqual(['failed', []]);
    expect(world.message).toContain('Make that change on the old version first.');
    for (const next of [spec(), UPGRADE]) {
      world.commit(next);
      expect(await world.run()).toBe('done');
    }
    expect(world.evicted).toEqual([...ALL, ...ALL]);
  });

  test('is not assumed when the pods merely do not answer', async () => {
    const world = committed({}, RESTART);
    expect([await world.run(), world.evicted]).toEqual(['killed', []]);
  });
});

describe('a pod that is down', () => {
  test.for<[string, 'crashing' | 'pending', object, boolean]>([
    ['crashes is replaced', 'crashing', RESTART, true],
    ['crashes, unlike its siblings, is not made the first of an upgrade', 'crashing', UPGRADE, false],
    ['has no host is waited for', 'pending', RESTART, false],
    [
      'has no host is replaced if the commit asks for less',
      'pending',
      spec({}, { nodes: nodes({ resources: { cpus: 0.3 } }) }),
      true,
    ],
    ['is held is waited for', 'crashing', { ...RESTART, nodes: nodes({ hold: true }) }, false],
  ])('and %s', async ([, phase, next, isReplaced]) => {
    const world = await settled();
    world.replace(HOT, phase);
    world.commit(next);
    expect(await world.run()).toBe(isReplaced ? 'done' : 'killed');
    expect(world.evicted[0]).toBe(isReplaced ? 'data-hot-1' : undefined);
  });

  test('does not keep a run that has nothing to do', async () => {
    const world = await settled();
    world.replace(HOT, 'crashing');
    expect(await world.run()).toBe('done');
  });

  test('and waits for an upgrade gets it approved, outside the window and in a held group', async () => {
    const world = await settled();
    world.commit({ ...UPGRADE, nodes: nodes({ hold: true }), rolloutWindow: { cron: '@weekly', duration: '1m' } });
    world.replace(HOT, 'starting');
    await world.run(5);
    expect([world.isReady(HOT), world.evicted]).toEqual([true, []]);
  });
});

describe('an upgrade', () => {
  test('that is refused stays so until another commit, and the revert brings a deleted pod back', async () => {
    const world = await settled();
    world.oldTables = ['doc.ancient'];
    world.commit(UPGRADE);
    expect([await world.run(), world.message]).toEqual(['failed', expect.stringMatching(/refused: .*doc\.ancient/)]);
    world.oldTables = [];
    world.replace(HOT, 'starting');
    expect([await world.run(), world.isReady(HOT)]).toEqual(['failed', false]);
    world.commit(spec());
    expect([await world.run(), world.evicted, world.versionOf(HOT)]).toEqual(['done', ['data-hot-1'], '6.3.7']);
    world.commit(UPGRADE);
    expect(await world.run()).toBe('done');
  });

  test('is not approved if it is reverted during its checks, and an approval does not outlive a revert', async () => {
    const world = await settled();
    world.commit(UPGRADE);
    world.onSql = (stmt) => stmt.includes("version['created']") && world.commit(spec());
    world.meanwhile = () => expect(world.state.data.CRATE_APPROVED_LINE).toBe('6.3');
    expect(await world.run()).toBe('done');
    world.state.data.CRATE_APPROVED_LINE = '6.4';
    expect([await world.run(), world.state.data.CRATE_APPROVED_LINE, world.evicted]).toEqual(['done', '6.3', []]);
  });

  test.for([
    ['6.5.0', /a node still runs 6\.3\.7, and 6\.5\.0 is not the next/],
    ['6.3.7', /data-hot-1 already ran a newer minor version/],
  ] as const)('that is halfway is not taken over by one to %s', async ([version, message]) => {
    const world = await settled();
    world.commit(UPGRADE);
    world.meanwhile = () => world.versionOf(HOT) === '6.4.3' && world.isReady(HOT) && world.commit(spec({ version }));
    expect([await world.run(), world.evicted, world.message]).toEqual([
      'failed',
      ['data-hot-1'],
      expect.stringMatching(message),
    ]);
  });

  test('is finished before the nodes that have it restart for a second commit', async () => {
    const world = await settled();
    world.commit(UPGRADE);
    world.meanwhile = () => world.evicted.length === 1 && world.commit(spec({ version: '6.4.3', restart: 'too' }));
    expect([await world.run(), world.evicted]).toEqual(['done', [...ALL, 'data-hot-1']]);
  });
});

test('no other work gets its turn while an evicted node is still stopping', async () => {
  const world = await settled();
  world.commit(RESTART);
  // A load balancer's pause and the wait of a node with a last copy take this long together.
  const gone = world.now + 90_000;
  const replace = vi.spyOn(world, 'replace').mockImplementation((pod) => {
    world.pod(pod).metadata.deletionTimestamp = new Date(gone).toJSON();
  });
  const leases = new Set<string | undefined>();
  world.meanwhile = () => {
    if (replace.mock.calls.length > 0 && world.now < gone)
      leases.add(JSON.parse(world.state.metadata.annotations[RECORDS.lease] ?? '{}').work);
  };
  await world.run(1.5);
  expect([world.evicted, [...leases]]).toEqual([['data-hot-1'], ['rollout']]);
});
