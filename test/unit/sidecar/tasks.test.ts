import dns from 'node:dns/promises';
import { syncBuiltinESMExports } from 'node:module';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MemoryKube } from '../../../lib/rehearse/kube';
import { parseQuantity } from '../../../sidecar/shared/quantity';
import { SqlError } from '../../../sidecar/shared/sql';
import { Failed, Waiting } from '../../../sidecar/shared/step-error';
import { recordOf } from '../../../sidecar/tasks/runtime/records';
import { routes } from '../../../sidecar/tasks/runtime/routes';
import { Steps } from '../../../sidecar/tasks/runtime/steps';

test("the API server's quantities compare as bytes", () => {
  expect(['1Gi', '1500M', '1e3', '2k', '1000m'].map(parseQuantity)).toEqual([2 ** 30, 1.5e9, 1000, 2000, 1]);
});

/** The times, in seconds, at which a step that always throws `cause` is tried in the first hour, and how it ends. */
async function tries(cause: unknown) {
  let now = 0;
  const steps = new Steps({ now: () => now, sleep: async () => undefined });
  const times: number[] = [];
  const action = () => (times.push(now / 1000), Promise.reject(cause));
  for (; now < 3_600_000; now += 1500) await steps.run('users', action);
  return { times, result: steps.result, ended: steps.ended };
}

const waiting = new Waiting({ code: 'secret-missing', name: 'app' });
const failed = new Failed({ code: 'name-taken', name: 'app', existing: 'role' });

test.for([
  [failed, 1, 0],
  [new SqlError(4000, 'refused'), 3, 4.5],
  [new SqlError(5000, 'broken'), 7, 94.5],
  [new Error('ECONNREFUSED'), 15, 574.5],
] as const)('%s fails a step after %s tries, the last at %s s', async ([cause, count, last]) => {
  const { times, result, ended } = await tries(cause);
  expect([times.length, times.at(-1), result, ended]).toEqual([count, last, 'failed', true]);
});

test('a step that waits never fails, and is tried less and less often', async () => {
  const { times, result, ended } = await tries(waiting);
  expect([times[1], times.at(-1)! - times.at(-2)!, result, ended]).toEqual([1.5, 30, 'waiting', false]);
});

test('a step of which one part has failed says so, and still waits for the other', async () => {
  expect(await tries(new AggregateError([failed, waiting]))).toMatchObject({ result: 'failed', ended: false });
});

function context() {
  const kube = new MemoryKube();
  const token = { name: 'token', key: 'token' };
  kube.putSecret(token.name, token.key, 'failed');
  const config = { revision: 'r', sql: { via: 'sidecar', host: 'crate-control-db.data.svc.cluster.local', token } };
  return { kube, config, clock: { now: () => 0 } } as any;
}

test("the sidecars' name is looked up as an absolute one, and a failed lookup is told", async () => {
  const lookup = vi.spyOn(dns, 'lookup').mockRejectedValue(new Error('getaddrinfo EAI_AGAIN'));
  syncBuiltinESMExports();
  onTestFinished(() => (lookup.mockRestore(), syncBuiltinESMExports()));
  await expect(routes(context())).rejects.toMatchObject({
    reason: { code: 'dns-failed', detail: 'getaddrinfo EAI_AGAIN' },
  });
  expect(lookup).toHaveBeenCalledWith('crate-control-db.data.svc.cluster.local.', { all: true });
});

test('a record hides a secret in foreign text, keeps its codes, and stays small', async () => {
  const given = context();
  await given.kube.secret(given.config.sql.token);
  const reasons = [
    { code: 'dns-failed', host: 'db', detail: `${'x'.repeat(596)}failed${'x'.repeat(100_000)}` },
    { code: 'restore-tables-exist', tables: Array.from({ length: 50_000 }, (_, i) => `doc.t${i}`) },
  ] as const;
  const record = recordOf(given, 'failed', [{ step: 'restore', result: 'failed', reasons }]);
  expect(record.steps).toMatchObject([{ result: 'failed', reasons: reasons.map(({ code }) => ({ code })) }]);
  expect(record.message).toMatch(/x\[sec\).*\n.*doc\.t19 and more already exist/);
  expect(JSON.stringify(record).length).toBeLessThan(4000);
});
