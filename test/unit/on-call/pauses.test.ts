import { expect, test } from 'vitest';
import { poll, type Call } from '../../../lib/on-call/call';
import { whole } from '../../../lib/on-call/restore/copy';
import { converge } from '../../../lib/on-call/tasks';
import type { Sql } from '../../../sidecar/shared/sql';
import { fakeCall } from '../../support/on-call';

/** A call whose clock moves by just the pauses that are asked for. */
function timedCall(call: Call = fakeCall().call): Call {
  let now = 0;
  return { ...call, now: () => now, pause: async (milliseconds) => void (now += milliseconds) };
}

test('a short wait is seen to end within a tenth of a second, and a long one takes about a look a second', async () => {
  const waitFor = async (milliseconds: number) => {
    const call = timedCall();
    let looks = 0;
    await poll(call, async () => (looks++, call.now() >= milliseconds || undefined));
    return { late: call.now() - milliseconds, looks };
  };
  expect((await waitFor(1050)).late).toBeLessThan(100);
  expect((await waitFor(3_600_000)).looks).toBeLessThan(3700);
});

test('looks that fail are repeated for half a minute', async () => {
  const call = timedCall();
  await expect(poll(call, () => Promise.reject(new Error('no route')))).rejects.toThrow('no route');
  expect(call.now()).toBe(29_000);
});

test("a Job's log is read at most once a second", async () => {
  const world = fakeCall();
  world.fate = () => ({});
  const timed = timedCall(world.call);
  const pause: Call['pause'] = (ms) => (timed.now() > 5000 ? Promise.reject(new Error('enough')) : timed.pause(ms));
  await expect(converge({ ...timed, pause }, 90)).rejects.toThrow('enough');
  expect(world.commands.filter((command) => command.startsWith('logs'))).toHaveLength(4);
});

test('quick looks do not take a shard for lost that is between two states for less than two seconds', async () => {
  const table = { schema: 'doc', table: 't' };
  const startingAt = (moment: number) => {
    const call = timedCall();
    const sql = async (stmt: string) =>
      stmt.includes('sys.allocations')
        ? [{ ...table, id: 0, state: call.now() < moment ? 'UNASSIGNED' : 'STARTED', explanation: 'no copy' }]
        : [];
    return whole(call, sql as Sql, table, 'Restored');
  };
  expect(await startingAt(1950)).toBe(true);
  await expect(startingAt(2500)).rejects.toThrow('did not come back whole');
});
