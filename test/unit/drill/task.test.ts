/** Faults that are injected into a drill. What CrateDB really answers is in test/recorded/drill.test.ts. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { MemoryKube } from '../../../lib/rehearse/kube';
import { drillMetrics } from '../../../sidecar/server/metrics-sources';
import { CLUSTER_ID_KEY } from '../../../sidecar/shared/contract';
import { DRILL_FILES, DRILL_KEYS, DRILL_RECORDS } from '../../../sidecar/shared/drill';
import { clusterTag } from '../../../sidecar/shared/naming';
import { drillOn } from '../../../sidecar/tasks/drill';
import { podNode, type DrillNode } from '../../../sidecar/tasks/drill/node';
import { nodeFor } from '../../../sidecar/tasks/drill/placement';
import { drilledSnapshot } from '../../../sidecar/tasks/drill/records';
import { scratch } from '../../support/process';
import { find, render } from '../../support/render';

const SNAPSHOT = `auto-${clusterTag('c1')}-20270115t020000-0000`;
const never = () => new Promise<never>(() => undefined);

function world(faults: Record<string, () => unknown> = {}, ended: DrillNode['ended'] = () => undefined) {
  const aws = { bucket: 'b', accessKeyId: 'id', secretAccessKey: { secretKeyRef: { name: 's3', key: 'k' } } };
  const objects = render({ backups: { aws, drill: { timeoutMinutes: 10 } } });
  const { data } = find(objects, 'ConfigMap', 'crate-tasks-db');
  const kube = new MemoryKube();
  kube.put('ConfigMap', 'tasks', { data });
  kube.put('ConfigMap', 'crate-state-db', { data: { [CLUSTER_ID_KEY]: 'c1' } });
  kube.putSecret('s3', 'k', 'made-up');
  const answers: Record<string, () => unknown> = {
    master_node: () => [{ id: 'own', master_node: 'n' }],
    'sys.snapshots': () => [{ name: SNAPSHOT, repository: 'r', state: 'SUCCESS', started: 1, tables: [] }],
    'cdk8s-probe': () => [],
    ...faults,
  };
  const node: DrillNode = {
    async post(body) {
      const rows = ((await Object.entries(answers).find(([part]) => body.includes(part))?.[1]()) ?? []) as object[];
      return JSON.stringify({ cols: Object.keys(rows[0] ?? {}), rows: rows.map((row) => Object.values(row)) });
    },
    restart: never,
    ended,
  };
  const clock = { now: () => Date.now(), sleep: (ms: number) => new Promise<void>((done) => setTimeout(done, ms)) };
  const context = { kube, clock, config: JSON.parse(data['config.json']), routes: never };
  const start = () => drillOn(node, { kube, clock }, 'tasks');
  return {
    kube,
    start,
    spared: () => drilledSnapshot(context),
    state: () => kube.objects.get('ConfigMap/crate-state-db'),
    codes: async () => {
      const running = start();
      await vi.advanceTimersByTimeAsync(700_000);
      return (await running).steps![0]!.reasons.map(({ code }) => code);
    },
  };
}

describe('a drill', () => {
  beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());

  test.each([
    ['master_node', 'drill-starting'],
    ['VIEWS', 'drill-restoring'],
  ])('that hangs at %s fails at its time limit, and says where', async (part, stage) => {
    expect(await world({ [part]: never }).codes()).toEqual(['drill-timeout', stage]);
  });

  test("whose connection breaks waits to hear of the node's death", async () => {
    const start = Date.now();
    const ended = () =>
      Date.now() - start > 15_000 ? ({ code: 'drill-out-of', resource: 'memory' } as const) : undefined;
    const faults = { RESTORE: () => Promise.reject(new Error('socket hang up')) };
    expect(await world(faults, ended).codes()).toEqual(['drill-out-of']);
    expect(await world(faults).codes()).toEqual(['unexpected']);
  });

  test('does not wait long for a Secret, and fails on a cluster that has never formed', async () => {
    const [unkeyed, unformed] = [world(), world()];
    unkeyed.kube.objects.delete('Secret/s3');
    unformed.kube.put('ConfigMap', 'crate-state-db', { data: { [CLUSTER_ID_KEY]: null } });
    expect([await unkeyed.codes(), await unformed.codes()]).toEqual([['secret-missing'], ['drill-no-backup']]);
  });

  test('that passes clears a failure, and one that fails keeps the last proof', async () => {
    let listing = [{ name: SNAPSHOT, repository: 'r', state: 'PARTIAL', started: 1, tables: [] }];
    const { codes, state } = world({ 'sys.snapshots': () => listing });
    const failing = listing;
    expect(await codes()).toEqual(['drill-no-backup']);
    listing = [{ ...failing[0]!, state: 'SUCCESS' }];
    expect(await codes()).toEqual(['drill-passed']);
    expect(Object.keys(state().data)).toEqual([CLUSTER_ID_KEY, DRILL_KEYS.passedAt, DRILL_KEYS.seconds]);
    listing = failing;
    await codes();
    expect(Object.keys(state().data)).toEqual(expect.arrayContaining(Object.values(DRILL_KEYS)));
    expect(JSON.parse(state().metadata.annotations[DRILL_RECORDS.passed]).snapshot).toBe(SNAPSHOT);
  });

  test('that is killed holds its snapshot only until its deadline', async () => {
    const { start, spared } = world({ RESTORE: never });
    void start();
    await vi.advanceTimersByTimeAsync(5000);
    vi.clearAllTimers();
    expect(await spared()).toBe(SNAPSHOT);
    vi.setSystemTime(Date.now() + 600_000);
    expect(await spared()).toBeUndefined();
  });
});

test.each([
  ['137\n[INFO] started', { code: 'drill-out-of', resource: 'memory' }],
  ['3\nTerminating due to java.lang.OutOfMemoryError: Java heap space', { code: 'drill-out-of', resource: 'heap' }],
  ['1\njava.io.IOException: No space left on device', { code: 'drill-out-of', resource: 'disk' }],
  [
    '1\nIllegalArgumentException: unknown setting\n\tat x',
    { detail: 'exit code 1. IllegalArgumentException: unknown setting' },
  ],
])('the report %j is understood', (report, reason) => {
  const folder = scratch();
  expect(podNode(folder).ended()).toBeUndefined();
  writeFileSync(join(folder, DRILL_FILES.ended), report);
  expect(podNode(folder).ended()).toMatchObject(reason);
});

test.each([
  [{ require: { node_name: '' }, include: { node_name: '' } }, {}],
  [{ require: { _ip: '192.0.2.1' } }, {}],
  [{ include: { zone: ' a*, b', _id: 'x' } }, { 'node.attr.zone': 'ax' }],
  [
    { require: { _name: 'n', zone: 'a' }, include: { zone: 'b,a' } },
    { 'node.name': 'n', 'node.attr.zone': 'a' },
  ],
])('the rules %j ask for the node %j', (rules, node) => {
  expect(nodeFor(rules)).toEqual(node);
});

test('the metrics say nothing before a drill, and give a time only for one that has passed', () => {
  const folder = scratch();
  const read = () => Object.fromEntries(drillMetrics(folder).map(({ name, samples }) => [name, samples[0]![1]]));
  expect(read()).toEqual({});
  writeFileSync(join(folder, DRILL_KEYS.failed), 'true');
  expect(read()).toEqual({ drill_failed: 1, last_drill_timestamp_seconds: 0 });
  writeFileSync(join(folder, DRILL_KEYS.passedAt), '1000');
  writeFileSync(join(folder, DRILL_KEYS.seconds), '42');
  expect(read()).toMatchObject({ last_drill_timestamp_seconds: 1000, last_drill_duration_seconds: 42 });
  expect(read().last_drill_age_seconds).toBeCloseTo(Date.now() / 1000 - 1000, -2);
});
