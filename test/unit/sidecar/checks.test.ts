import { join } from 'node:path';
import { expect, test } from 'vitest';
import { whyNotReady } from '../../../sidecar/server/readiness';
import { whyHold } from '../../../sidecar/server/stop-check';
import { SqlError } from '../../../sidecar/shared/sql';
import { workspace } from '../../support/workspace';

const NODES = ['data-hot-0', 'data-hot-1', 'data-hot-2', 'data-hot-3'];

/** A cluster in a given state, as far as the checks ask about it. */
function cluster({ live = NODES, shards = 2, onlyCopies = 0, unassigned = '', excluded = '', health = '', away = [] }) {
  const answers = Object.entries({
    'FROM sys.nodes': live.map((name) => ({ id: name, name })),
    onlyCopies: [{ shards, onlyCopies }],
    'DISTINCT current_state': unassigned ? [{ current_state: 'UNASSIGNED', explanation: unassigned }] : [],
    'sys.roles': away.map((marker) => ({ name: `cdk8s:away:${String(marker)}` })),
    exclude: [{ names: excluded }],
    cluster_health: [{ description: health }],
  });
  return (stmt: string): Promise<any> => Promise.resolve(answers.find(([part]) => stmt.includes(part))![1]);
}

test.for<[string, object, number, string | undefined]>([
  ['all is well', {}, 4, undefined],
  ['one of four is down', { live: NODES.slice(0, 3) }, 4, undefined],
  ['one of three is down', { live: NODES.slice(0, 2) }, 3, 'quorum'],
  ['one of two is down', { live: NODES.slice(0, 1) }, 2, 'last data node'],
  ['it is the only node', { live: NODES.slice(0, 1), onlyCopies: 1 }, 1, undefined],
  ['the other copy is on a node that is down', { live: NODES.slice(0, 3), onlyCopies: 1 }, 4, 'only started copy'],
  [
    'the other copy is about to recover',
    { onlyCopies: 1, unassigned: 'can allocate the shard' },
    4,
    'only started copy',
  ],
  ['the other copy has no place', { onlyCopies: 1, unassigned: 'allocation is not permitted' }, 4, undefined],
  [
    'the other copy waits for a pause to end',
    { onlyCopies: 1, unassigned: 'allocation is not permitted', away: ['data-hot-4:0:1'] },
    4,
    'only started copy',
  ],
  ['another node has been let go, and is still there', { away: ['data-hot-1:0:1'] }, 4, 'data-hot-1 is about to stop'],
  ['another node has been let go, and has left', { live: NODES.slice(0, 3), away: ['data-hot-3:0:1'] }, 4, undefined],
  ['it is being drained', { excluded: 'other, data-hot-0' }, 4, 'being drained'],
  ['it is drained', { excluded: 'data-hot-0', shards: 0 }, 4, undefined],
])('the stop check when %s', async ([, state, size, reason]) => {
  expect(
    await whyHold(cluster(state), NODES[0]!, { dataNodes: size, masters: NODES.slice(0, size) }, Date.now()),
  ).toEqual(reason && expect.stringContaining(reason));
});

test('during an upgrade, a node gets ready and may stop although older nodes lack a system table or column', async () => {
  const errors = {
    cluster_health: "IllegalStateException[Can't resolve CollectService for collectPhase: AbstractProjectionsPhase]",
    'name, roles': 'Cannot resolve NodeStatsContext field for "roles" column ident.',
  };
  const mixed = (stmt: string) => {
    const error = Object.entries(errors).find(([part]) => stmt.includes(part))?.[1];
    return error ? Promise.reject(new SqlError(5000, error)) : cluster({})(stmt);
  };
  const crate = { isServing: () => Promise.resolve(true), sql: () => mixed };
  expect(await whyNotReady(crate, join(workspace().cwd, 'recovered'), NODES[0]!)).toBeUndefined();
  expect(await whyHold(mixed, NODES[0]!, { dataNodes: 4, masters: NODES.slice(1, 4) }, Date.now())).toBeUndefined();
});

test('readiness waits for recovery once, and for a master and recovered state always', async () => {
  const latch = join(workspace().cwd, 'recovered');
  const ask = (state: object, serving = true) =>
    whyNotReady({ isServing: () => Promise.resolve(serving), sql: () => cluster(state) }, latch, NODES[0]!);
  const recovering = { unassigned: 'allocation temporarily throttled' };
  expect(await ask(recovering)).toBe('shards are recovering');
  expect(await ask({ unassigned: 'allocation is not permitted' })).toBeUndefined();
  expect(await ask(recovering)).toBeUndefined();
  expect(await ask({}, false)).toBe('the node has no master');
  expect(await ask({ health: 'state not recovered' })).toMatch(/waits for its data nodes/);
});
