import { expect, test, vi } from 'vitest';
import { MemoryKube } from '../../../lib/rehearse/kube';
import { RECORDS } from '../../../sidecar/shared/contract';
import { LEASE_TAG } from '../../../sidecar/shared/sql';
import { StepError } from '../../../sidecar/shared/step-error';
import type { Session } from '../../../sidecar/tasks/runtime/context';
import { withLease } from '../../../sidecar/tasks/runtime/lease';
import { annotate } from '../../../sidecar/tasks/runtime/records';

function world({ jobs = [] as string[], snapshots = [] as string[] } = {}) {
  const kube = new MemoryKube();
  kube.put('ConfigMap', 'state', {});
  const clock = { time: 0, now: () => clock.time, sleep: async (ms: number) => void (clock.time += ms) };
  const sql = async (stmt: string, [patterns]: string[][] = []) =>
    stmt.includes('sys.jobs')
      ? jobs
          .filter((job) => patterns!.some((start) => job.startsWith(start.slice(0, -1))))
          .map((job) => ({ stmt: job }))
      : snapshots.map((name) => ({ name }));
  const session = { kube, clock, sql, sqlWithin: () => sql, config: { stateConfigMap: 'state' } } as unknown as Session;
  return { session, clock, lease: () => kube.objects.get('ConfigMap/state').metadata.annotations?.[RECORDS.lease] };
}

const nothing = async () => 'ran';

test('of many runs at once, one has the lease and the others wait', async () => {
  const { session, lease } = world();
  const slow = () => new Promise((done) => setTimeout(done, 50));
  const runs = await Promise.allSettled(Array.from({ length: 8 }, () => withLease(session, 'migration', slow)));
  expect(runs.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
  for (const run of runs)
    if (run.status === 'rejected') expect(run.reason.reason).toEqual({ code: 'turn-taken', by: 'migration' });
  expect(lease()).toBeFalsy();
});

test('an action that fails gives the lease back', async () => {
  const { session } = world();
  await expect(withLease(session, 'migration', () => Promise.reject(new Error('no')))).rejects.toThrow('no');
  expect(await withLease(session, 'backup', nothing)).toBe('ran');
});

test('another record that is written meanwhile does not cost the lease', async () => {
  const { session } = world();
  await withLease(session, 'lifecycle', async (renew) => {
    await Promise.all([annotate(session, RECORDS.backup, {}), renew(), renew()]);
    await expect(withLease(session, 'backup', nothing)).rejects.toThrow('a lifecycle task has to finish first');
  });
});

test('conflicts without end are tried ten times, with pauses, and then are an error of the step', async () => {
  const { session, clock } = world();
  const conflict = new StepError({ code: 'api-refused', status: 409, detail: 'modified' }, 15);
  const patch = vi.spyOn(session.kube, 'patch').mockRejectedValue(conflict);
  await expect(withLease(session, 'backup', nothing)).rejects.toBe(conflict);
  expect([patch.mock.calls.length, clock.time]).toEqual([10, 2250]);
});

test('a run that was paused past its lease sends nothing more, even once the other run has ended', async () => {
  const { session, clock } = world();
  await withLease(session, 'lifecycle', async (renew) => {
    clock.time += 61_000;
    await withLease(session, 'backup', () => expect(renew()).rejects.toThrow('a backup task'));
    await expect(renew()).rejects.toMatchObject({ tries: Infinity });
  });
});

test('a long action keeps the lease', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const { session, clock } = world();
  await withLease(session, 'migration', async () => {
    for (let i = 0; i < 20; i++) {
      clock.time += 10_000;
      await vi.advanceTimersByTimeAsync(10_000);
    }
    await expect(withLease(session, 'backup', nothing)).rejects.toThrow('a migration task');
  }).finally(() => vi.useRealTimers());
});

test.each([
  ['backup', { jobs: [`${LEASE_TAG} V1 */ UPDATE t SET a = 1`] }, 'turn-taken'],
  ['lifecycle', { jobs: ['CREATE SNAPSHOT "r"."s" ALL'] }, 'snapshots-busy'],
  ['migration', { snapshots: ['by-hand'] }, 'snapshot-running'],
] as const)('%s waits for work that has outlived its task', async (work, running, code) => {
  const { session, lease } = world(running as never);
  await expect(withLease(session, work, nothing)).rejects.toMatchObject({ reason: { code } });
  expect(lease()).toBeFalsy();
});
