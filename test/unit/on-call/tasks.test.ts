import { join } from 'node:path';
import { expect, test } from 'vitest';
import { backup, converge } from '../../../lib/on-call/tasks';
import { BACKUPS, fakeCall, withPods, type Fate } from '../../support/on-call';
import { objectsUnder, RELEASED } from '../../support/released';
import { find } from '../../support/render';

const logged = (...lines: string[]) => lines.map((line) => `2027-01-15T02:00:00.000Z INFO ${line}`);

function recordGood(world: ReturnType<typeof fakeCall>, message: string) {
  find(world.objects, 'ConfigMap', `crate-state-${world.call.name}`).metadata.annotations[
    'cloud.crate.io/last-good-backup'
  ] = JSON.stringify({ result: 'done', message });
}

test("the Job is the CronJob's, cleans up after a killed command, and is nobody's to prune or replace", async () => {
  const world = fakeCall();
  await converge(world.call, 90);
  const [{ metadata, spec }] = world.jobs;
  expect(spec).toEqual({
    ...find(world.objects, 'CronJob').spec.jobTemplate.spec,
    activeDeadlineSeconds: 90,
    ttlSecondsAfterFinished: 300,
  });
  expect([metadata.ownerReferences, metadata.labels['cloud.crate.io/prune']]).toEqual([undefined, undefined]);
  expect(world.left()).toEqual([]);
});

test("without a CronJob it copies the commit's Job, and says that this one still counts as failed", async () => {
  const world = fakeCall({ tasks: { periodic: false } });
  const rendered = find(world.objects, 'Job');
  const labels = { ...rendered.spec.template.metadata.labels };
  Object.assign(rendered.spec.template.metadata.labels, { 'batch.kubernetes.io/controller-uid': '1', 'job-name': 'x' });
  rendered.spec.selector = { matchLabels: {} };
  rendered.status = { conditions: [{ type: 'Failed', status: 'True' }] };
  await converge(world.call, 90);
  const { selector, template } = world.jobs[0].spec;
  expect([selector, template.metadata.labels, template.spec.containers[0].args]).toEqual([
    undefined,
    labels,
    ['converge', 'crate-tasks-db'],
  ]);
  expect(world.told.at(-1)).toContain(`${rendered.metadata.name}, failed earlier`);
});

test.each([
  [{ exitCode: 2, log: logged('failed - users: a; b; drain: c') }, 'The converge failed. users: a; b\ndrain: c'],
  [{ exitCode: 143, jobFailure: 'Job was active longer than specified deadline' }, 'did not end within 90 s'],
  [{ exitCode: 1, jobFailure: 'Job has reached the specified backoff limit' }, 'backoff limit'],
])('a Job that ends as %j fails the command, and is removed', async (fate, message) => {
  const world = fakeCall();
  world.fate = () => fate;
  await expect(converge(world.call, 90)).rejects.toThrow(message);
  expect([world.jobs.length, world.left()]).toEqual([1, []]);
});

test('the command waits for the removal of a pod only if its task has not ended', async () => {
  const removal = async (fate: Fate) => {
    const world = fakeCall();
    [world.fate, world.onPause] = [() => fate, world.interrupt];
    await converge(world.call, 90).catch(() => undefined);
    return world.commands.at(-1)!.match(/--cascade=\w+/)![0];
  };
  expect([await removal({ exitCode: 0 }), await removal({})]).toEqual(['--cascade=background', '--cascade=foreground']);
});

test('a pod that cannot start is explained, and removed at Ctrl-C', async () => {
  const world = fakeCall();
  world.fate = () => ({ waiting: 'Back-off pulling image' });
  world.onPause = world.interrupt;
  await expect(converge(world.call, 90)).rejects.toThrow('aborted');
  expect([world.told.at(-1), world.left()]).toEqual(['Its pod has not started: Back-off pulling image', []]);
});

test('the wait outlasts an API server that is away for a moment, but not for good', async () => {
  for (const [misses, outcome] of [
    [3, 'Converged data/db.'],
    [Infinity, 'connection refused'],
  ] as const) {
    const world = fakeCall();
    const { get } = world.call;
    let missed = 0;
    Object.assign(world.call, {
      get: (...args: string[]) =>
        args[0] === 'jobs,pods' && missed++ < misses ? Promise.reject(new Error('connection refused')) : get(...args),
    });
    const ended = await converge(world.call, 90).catch((cause) => ({ text: cause.message }));
    expect([ended.text, world.left()]).toEqual([outcome, []]);
  }
});

test('a backup that only finished an earlier snapshot takes another', async () => {
  const world = fakeCall(BACKUPS);
  const names = ['manual-0123456789ab-20270115t015959-0001', 'manual-0123456789ab-20270115t020000-0002'];
  world.fate = () => {
    const name = names[world.jobs.length]!;
    recordGood(world, name);
    return { exitCode: 0, log: logged(`done - snapshot: ${name}`) };
  };
  expect((await backup(world.call, 90)).data).toEqual({ result: 'done', snapshot: names[1], messages: [] });
  expect([world.jobs.length, world.left()]).toEqual([2, []]);
});

test("backup runs the CronJob of 0.1.0's manifests", async () => {
  const world = fakeCall({}, withPods(objectsUnder(join(RELEASED, '0.1.0/rendered/data/large'))), 'large');
  recordGood(world, 'manual-0123456789ab-20270115t020001-0001');
  await backup(world.call, 90);
  expect(world.jobs.map(({ spec }) => spec.template)).toEqual([
    find(world.objects, 'CronJob', 'crate-backup-large').spec.jobTemplate.spec.template,
  ]);
});

test('what is missing is named, and no Job starts', async () => {
  const operator = fakeCall(BACKUPS);
  find(operator.objects, 'StatefulSet').metadata.labels['app.kubernetes.io/managed-by'] = 'crate-operator';
  const pruned = fakeCall(BACKUPS);
  pruned.objects = pruned.objects.filter(({ kind }) => kind !== 'CronJob');
  for (const [world, message] of [
    [fakeCall(), 'data/db has no backups'],
    [fakeCall({ ...BACKUPS, suspended: true }), 'data/db is suspended'],
    [fakeCall({}, []), 'data/db: no such cluster'],
    [operator, 'is run by another tool'],
    [pruned, 'lacks the CronJob crate-backup-db'],
  ] as const) {
    await expect(backup(world.call, 90)).rejects.toThrow(message);
    expect(world.jobs).toEqual([]);
  }
});
