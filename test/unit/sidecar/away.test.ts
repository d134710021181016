import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { absences, pauseRebuild, resumeRebuild } from '../../../sidecar/shared/away';

/** The little of a cluster that a pause touches. test/cluster/away.test.ts runs it on CrateDB. */
function cluster(enable = 'ALL') {
  const state = { enable, live: ['a', 'b', 'c'], roles: new Set<string>() };
  const answer = (stmt: string) => {
    const role = /"(cdk8s:.*)"/.exec(stmt)?.[1] ?? '';
    if (stmt.includes('sys.roles')) return [...state.roles].map((name) => ({ name }));
    if (stmt.includes('sys.nodes')) return state.live.map((name) => ({ name }));
    if (stmt.includes('sys.cluster')) return [{ enable: state.enable }];
    if (stmt.startsWith('CREATE ROLE')) state.roles.add(role);
    else if (stmt.startsWith('DROP ROLE')) state.roles.delete(role);
    else state.enable = stmt.startsWith('RESET') ? 'ALL' : /'(\w+)'/.exec(stmt)![1]!;
    return [];
  };
  return Object.assign(state, { sql: (stmt: string): Promise<any> => Promise.resolve(answer(stmt)) });
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test.for<[string, number, string[], string | undefined, string]>([
  ['has not left yet', 10, ['a', 'b', 'c'], undefined, 'primaries'],
  ['is away within its time', 599, ['b', 'c'], undefined, 'primaries'],
  ['is away, and another has just started', 30, ['b', 'c'], 'b', 'primaries'],
  ['says that it is back', 15, ['a', 'b', 'c'], 'a', 'ALL'],
  ['is back without a sidecar to say so', 61, ['a', 'b', 'c'], undefined, 'ALL'],
  ['is overdue', 600, ['b', 'c'], undefined, 'ALL'],
])('allocation when the node %s', async ([, seconds, live, returned, expected]) => {
  const state = cluster();
  await pauseRebuild(state.sql, 'a', 600);
  vi.advanceTimersByTime(seconds * 1000);
  state.live = live;
  await resumeRebuild(state.sql, (node) => node === returned);
  expect([state.enable, state.roles.size]).toEqual([expected, expected === 'ALL' ? 0 : 1]);
});

test('a node that is back can recover while another is still away, whose state role stays', async () => {
  const state = cluster();
  for (const node of ['a', 'b']) await pauseRebuild(state.sql, node, 600);
  await resumeRebuild(state.sql, (node) => node === 'a');
  expect([state.enable, (await absences(state.sql)).map(({ node }) => node)]).toEqual(['ALL', ['b']]);
});

test.for(['none', 'primaries'])("the user's own value %s is neither replaced nor reset", async (own) => {
  const state = cluster(own);
  await pauseRebuild(state.sql, 'a', 600);
  await resumeRebuild(state.sql, (node) => node === 'a');
  expect([state.enable, state.roles.size]).toEqual([own, 0]);
});

test('a value that the user sets during the pause outlasts it', async () => {
  const state = cluster();
  await pauseRebuild(state.sql, 'a', 600);
  state.enable = 'none';
  await resumeRebuild(state.sql, (node) => node === 'a');
  expect([state.enable, state.roles.size]).toEqual(['none', 0]);
});
