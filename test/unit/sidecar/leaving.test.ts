/** What the stop check makes of a node that may be leaving for good. test/cluster/scale-down.test.ts runs its SQL. */
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { whyHold, whyStay } from '../../../sidecar/server/stop-check';
import { log } from '../../../sidecar/shared/log';

const NODES = ['a', 'b', 'c', 'd'];
const TOPOLOGY = { dataNodes: 4, masters: [] };
const NOW = Date.UTC(2027, 0, 15);

interface State {
  /** For each shard of the node `a`, the other nodes that have a copy. */
  shards: string[][];
  stopping?: string[];
  excluded?: string;
  /** How long ago the stop began, and the nodes announced theirs. */
  seconds?: number;
}

function cluster({ shards, stopping = ['a'], excluded = '', seconds = 0 }: State) {
  const [sent, began] = [[] as string[], NOW - seconds * 1000];
  const sql = async (stmt: string, args: any = []): Promise<any> => {
    sent.push(stmt);
    if (stmt.includes('sys.nodes')) return NODES.map((name) => ({ id: name, name }));
    if (stmt.includes('sys.roles'))
      return stopping.map((node) => ({ name: `cdk8s:away:${node}:${began}:${NOW + 600_000}` }));
    if (stmt.includes('sys.cluster')) return [{ names: excluded, enable: 'primaries' }];
    if (stmt.includes('array_difference'))
      return shards.filter((others) => others.every((node) => args[1].includes(node)));
    return [{ shards: shards.length, onlyCopies: 0 }];
  };
  return { sql, sent, began };
}

beforeEach(() => {
  vi.spyOn(Date, 'now').mockReturnValue(NOW);
  vi.spyOn(log, 'info').mockReturnValue();
});
afterEach(() => vi.restoreAllMocks());

test.for<[string, State, string?]>([
  ['every shard has a copy that stays', { shards: [['b'], ['c']] }],
  ['a shard has no replica', { shards: [['b'], []] }, 'whether a commit has removed it'],
  ['its replica stops too', { shards: [['b']], stopping: ['a', 'b'] }, 'whether a commit has removed it'],
  ['absences are not announced', { shards: [['b']], stopping: [] }, 'whether a commit has removed it'],
  ['no word has come in half a minute', { shards: [[]], seconds: 30 }],
  [
    'converge has excluded it, however long ago',
    { shards: [['b']], excluded: 'a', seconds: 500 },
    'has 1 shard(s) left',
  ],
  ['it is excluded along with another that stops', { shards: [[]], excluded: 'a,b', stopping: ['a', 'b'] }, 'drained'],
  ['it is excluded and empty', { shards: [], excluded: 'a' }],
  ['all nodes stop', { shards: [[]], stopping: NODES }],
  ['all nodes stop during a drain', { shards: [[]], excluded: 'a,b', stopping: ['a', 'c', 'd'] }],
])('a node that could be spared for a restart, when %s', async ([, state, reason]) => {
  const { sql, began } = cluster(state);
  expect(await whyStay(sql, 'a', TOPOLOGY, began)).toEqual(reason && expect.stringContaining(reason));
});

test('a single data node has nothing to wait for', async () => {
  expect(await whyStay(cluster({ shards: [[]] }).sql, 'a', { dataNodes: 1, masters: [] }, NOW)).toBeUndefined();
});

test('a node that learns of its removal ends the pause that it began, so that its replicas can move', async () => {
  const { sql, sent } = cluster({ shards: [['b']], excluded: 'a' });
  await whyStay(sql, 'a', TOPOLOGY, NOW);
  expect(sent.join('\n')).toMatch(
    /RESET GLOBAL "cluster\.routing\.allocation\.enable"\nDROP ROLE IF EXISTS "cdk8s:away:a:/,
  );
});

test.for<[string, State, number, boolean]>([
  ['one other node restarts', { shards: [[]], excluded: 'a', stopping: ['b'] }, NOW, true],
  ['all others stop with it', { shards: [[]], excluded: 'a', stopping: ['b', 'c', 'd'] }, NOW, false],
  ['the only node that stays restarts later', { shards: [[]], excluded: 'a,b,c', stopping: ['d'] }, NOW - 60_000, true],
])('a node that is being drained, when %s', async ([, state, began, holds]) => {
  expect(await whyHold(cluster(state).sql, 'a', TOPOLOGY, began)).toBe(
    holds ? 'it is being drained, and has 1 shard(s) left' : undefined,
  );
});
