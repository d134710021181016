/** The tasks and the stop check, while the votes move. test/cluster/replace has CrateDB's side of it. */
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { whyVoteNeeded } from '../../../sidecar/server/votes';
import { log } from '../../../sidecar/shared/log';
import { SqlError } from '../../../sidecar/shared/sql';
import { convergeDrain, nodeNames } from '../../../sidecar/tasks/converge/drain';
import { find, render } from '../../support/render';
import { World } from '../rollout/world';

const data = (...groups: object[]) => ({ nodes: { data: groups } });
const MOVE = data({ name: 'next' }, { drain: 3 });
const three = (prefix: string) => [0, 1, 2].map((ordinal) => `${prefix}-${ordinal}`);

beforeAll(() => {
  for (const level of ['info', 'error'] as const) vi.spyOn(log, level).mockReturnValue();
});

describe('the rollout task', () => {
  async function committed(before: object, after: object, added: 'ready' | 'pending' = 'ready') {
    const world = new World(before);
    expect(await world.run()).toBe('done');
    world.commit(after);
    for (const name of world.names.filter((each) => !world.pod(each))) world.replace(name, added);
    return world;
  }

  test('takes no vote until every new node is ready, and then one at a time, the elected master last', async () => {
    const world = await committed(data({}), MOVE, 'pending');
    world.elected = 'data-hot-1';
    for (const name of three('crate-data-next-db')) {
      expect([await world.run(5), world.evicted]).toEqual(['killed', []]);
      world.replace(name, 'ready');
    }
    world.meanwhile = () => expect(world.names.filter(world.isReady).length).toBeGreaterThanOrEqual(5);
    expect([await world.run(), world.evicted]).toEqual(['done', ['data-hot-2', 'data-hot-0', 'data-hot-1']]);
  });

  test('takes the votes of two groups in the order in which the stop check lets them go', async () => {
    const world = await committed(data({}), MOVE);
    world.elected = 'data-hot-0';
    world.commit(data({ name: 'last' }, { drain: 3 }, { name: 'next', drain: 3 }));
    for (const name of three('crate-data-last-db')) world.replace(name, 'ready');
    expect([await world.run(), world.evicted]).toEqual([
      'done',
      [...three('data-next').reverse(), ...three('data-hot').reverse()],
    ]);
  });

  test('does not even replace a voter that crashes, while the new nodes are not there', async () => {
    const world = await committed(data({}), MOVE, 'pending');
    const [status] = world.pod('crate-data-hot-db-0').status.containerStatuses;
    status.state = { waiting: { reason: 'CrashLoopBackOff' } };
    world.pod('crate-data-hot-db-0').status.conditions[0].status = 'False';
    expect([await world.run(10), world.evicted]).toEqual(['killed', []]);
  });

  test('makes the data nodes master-eligible before any dedicated master gives up its vote', async () => {
    const world = await committed({ nodes: { master: {} } }, { nodes: { master: { drain: 3 } } });
    expect([await world.run(), world.evicted]).toEqual([
      'done',
      [...three('data-hot').reverse(), ...three('master').reverse()],
    ]);
  });

  test.for<[string, object, string]>([
    ['are held', { hold: true }, 'keeps its vote until data-cold-2, data-cold-1, data-cold-0 can take it'],
    ['are too few', { replicas: 1 }, 'fewer than three master-eligible nodes would be left'],
  ])(
    'keeps the votes where they are if the new voters %s, whatever plan was made to accept',
    async ([, fields, words]) => {
      const cold = { name: 'cold', ...fields };
      const world = await committed(data({}, cold), data(cold, {}));
      expect([await world.run(10), world.evicted.filter((name) => name.includes('hot'))]).toEqual(['killed', []]);
      expect(world.message).toContain(words);
    },
  );
});

test.for<[string, object, object, string]>([
  ['an emptied group', data({}), MOVE, 'data-hot'],
  ['dedicated masters', { nodes: { master: {} } }, { nodes: { master: { drain: 3 } } }, 'master'],
])('converge calls %s drained only when no node of it is master-eligible', async ([, before, after, prefix]) => {
  const kube = new World(before);
  kube.commit(after);
  const config = JSON.parse(find(render(after), 'ConfigMap', 'crate-tasks-db').data['config.json']);
  const nodes = config.groups.flatMap(nodeNames).map((name: string) => ({ id: name, name }));
  const sql = async (stmt: string) => (stmt.startsWith('SELECT id, name FROM') ? nodes : []);
  const converge = () => {
    for (const pod of kube.names.map(kube.pod).filter(Boolean))
      Object.assign(pod.status, { phase: 'Running', podIP: 'x' });
    return convergeDrain({ kube, config, sql } as any);
  };
  for (const [ordinal, pod] of three(`crate-${prefix}-db`).entries()) {
    await expect(converge()).rejects.toMatchObject({
      reason: { code: 'drain-votes', nodes: three(prefix).slice(ordinal) },
    });
    kube.replace(pod, 'ready');
  }
  expect(await converge()).toEqual([{ code: 'drained', nodes: three(prefix) }]);
});

describe('the stop check', () => {
  const [OLD, NEXT] = [three('old'), three('next')];
  interface State {
    voters: string[];
    others?: string[];
    elected?: string;
    hasRoles?: boolean;
  }

  /** The nodes outside the new group that may stop now. */
  async function free({ voters, others = [], elected = 'old-0', hasRoles = true }: State) {
    const live = [...voters, ...others];
    const sql = async (stmt: string): Promise<any> => {
      if (!hasRoles && stmt.includes('roles')) throw new SqlError(4043, 'Column roles unknown');
      return live.map((name) => ({
        name,
        elected: name === elected,
        ...(hasRoles && { roles: voters.includes(name) ? ['data', 'master_eligible'] : ['data'] }),
      }));
    };
    const asking = live.filter((name) => !NEXT.includes(name));
    const reasons = await Promise.all(asking.map((name) => whyVoteNeeded(sql, name, NEXT, live)));
    return asking.filter((_, i) => !reasons[i]);
  }

  test.for<[string, State, string[]]>([
    ['no new voter has joined', { voters: OLD, others: ['cold-0'] }, ['cold-0']],
    ['two have joined', { voters: [...OLD, 'next-0', 'next-1'] }, []],
    ['the new voters have yet to restart as such', { voters: OLD, others: NEXT }, []],
    ['all old voters stop at once', { voters: [...OLD, ...NEXT] }, ['old-2']],
    ['the last of them is elected', { voters: [...OLD, ...NEXT], elected: 'old-2' }, ['old-1']],
    ['one is back without its vote', { voters: ['old-0', 'old-1', ...NEXT], others: ['old-2'] }, ['old-1', 'old-2']],
    ['only the elected one is left', { voters: ['old-0', ...NEXT] }, ['old-0']],
    ['there are more than ten', { voters: ['old-9', 'old-10', ...NEXT], elected: 'next-0' }, ['old-10']],
    ['the votes have moved, and a new voter is down', { voters: NEXT.slice(1), others: OLD, elected: 'next-1' }, OLD],
    ['CrateDB is too old to name roles', { voters: OLD, hasRoles: false }, ['old-1', 'old-2']],
  ])('when %s', async ([, state, expected]) => {
    expect(await free(state)).toEqual(expected);
  });
});
