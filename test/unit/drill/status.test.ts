import { afterEach, expect, test, vi } from 'vitest';
import { drillNotes } from '../../../lib/status/drill';
import type { Drills } from '../../../lib/status/observe';
import { liveCluster } from '../../support/live-cluster';

const backups = { volume: { claimName: 'b' }, drill: {} };
const times = { started: '2026-01-02T02:51:34.000Z', snapshot: 's1' };
const record = (result: string, ...reasons: object[]): any => ({
  ...times,
  at: '2026-01-02T03:04:05.000Z',
  result,
  steps: [{ step: 'drill', result, reasons }],
});
const RESTORING = record('waiting', { code: 'drill-restoring', snapshot: 's1' });
const pod = (status: object): any => ({
  kind: 'Pod',
  metadata: { name: 'p', labels: { 'app.kubernetes.io/component': 'drill' } },
  status,
});
const task = (state: object) => ({ containerStatuses: [{ name: 'task', state }] });

afterEach(() => void vi.useRealTimers());

test('only a cluster with a drill is told that no restore is proven', async () => {
  expect((await liveCluster({ backups }).status()).text).toContain('\nLast proven restore: none');
  expect((await liveCluster().status()).text).not.toMatch(/drill|proven/);
});

test('a failed drill is in the first line, beside the last proof, and the cluster has still settled', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: new Date('2026-01-04T07:30:00Z') });
  const live = liveCluster({ backups });
  live.record('good-drill', record('done'));
  live.record('drill', record('failed', { code: 'drill-out-of', resource: 'disk' }));
  const { text, state } = await live.status();
  expect(state).toBe('settled');
  expect(text).toMatch(/^data\/db: matches its manifests, but the last drill failed\n/);
  expect(text).toContain('Last proven restore: s1 at 2026-01-02T03:04:05.000Z, 2 d 4 h ago; it took 12 min 31 s');
  expect(text).toContain('Note [drill-failed]: the throw-away node ran out of disk space. Raise disk.size');
});

test('a drill that runs is no fault', async () => {
  const live = liveCluster({ backups });
  live.record('drill', RESTORING);
  live.pods.push(pod(task({ running: {} })));
  const { text } = await live.status();
  expect(text).toMatch(/^Last drill: running at \S+, [\w ]+ ago - restoring s1$/m);
  expect(text).not.toContain('Note');
});

const event = (name: string, reason: string, message: string) => ({ involvedObject: { name }, reason, message });

test.each<[string, Partial<Drills>, object[], RegExp | undefined]>([
  ['a lost pod', { last: RESTORING }, [], /cut short while restoring s1: its pod is gone/],
  [
    'a lost pod, while that of an earlier drill lingers',
    { last: RESTORING, pod: pod(task({ terminated: { exitCode: 2, finishedAt: '2026-01-02T02:51:20Z' } })) },
    [],
    /its pod is gone/,
  ],
  [
    'a killed task',
    {
      last: RESTORING,
      pod: pod(task({ terminated: { exitCode: 137, reason: 'OOMKilled', finishedAt: '2026-01-02T02:51:34Z' } })),
    },
    [],
    /exit code 137 \(OOMKilled\)/,
  ],
  [
    'an eviction',
    { last: RESTORING, pod: pod({ phase: 'Failed', message: 'The node was low' }) },
    [],
    /The node was low/,
  ],
  [
    'a scheduled drill that left no record',
    { scheduled: '2026-01-09T05:00:00Z', last: record('done') },
    [],
    /never reported/,
  ],
  ['one that did', { scheduled: '2026-01-02T02:51:00Z', last: record('done') }, [], undefined],
  ['one that is about to start', { scheduled: '2026-01-09T05:00:00Z', hasJob: true }, [], undefined],
  [
    'a pod that has found its host since',
    { pod: pod({ conditions: [{ type: 'PodScheduled', status: 'True' }] }) },
    [event('p', 'FailedScheduling', 'no room'), event('p-data', 'ProvisioningFailed', 'not yet')],
    undefined,
  ],
  ...['no room', 'unbound PersistentVolumeClaims'].map((why, i): [string, Partial<Drills>, object[], RegExp] => [
    `a pod without a host, for ${why}`,
    { pod: pod({}) },
    [event('p-data', 'ProvisioningFailed', 'no class'), event('p', 'FailedScheduling', why)],
    i === 0 ? /cannot start: no room/ : /cannot start: no class/,
  ]),
  [
    'a pod that is refused',
    { hasJob: true },
    [event('crate-drill-db-1', 'FailedCreate', 'quota')],
    /cannot start: quota/,
  ],
])('%s', (_, drills, events, words) => {
  const notes = [...drillNotes({ name: 'db', events, drills: { hasJob: false, now: 0, ...drills } } as any)];
  expect(notes.map(({ text }) => text)).toEqual(words ? [expect.stringMatching(words)] : []);
});
