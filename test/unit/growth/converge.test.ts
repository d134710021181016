import fc from 'fast-check';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { log } from '../../../sidecar/shared/log';
import { cloud, GiB, growing } from './cloud';

const CLAIM = 'data0-crate-data-hot-db-0';
const cap = (upTo: string, disk: object = {}, group: object = {}) =>
  growing({ size: '100Gi', autoGrow: { upTo }, ...disk }, group);
const all = (size: string, count = 3) => Array<string>(count).fill(size);

beforeEach(() => {
  const spy = vi.spyOn(log, 'info').mockReturnValue();
  return () => spy.mockRestore();
});

describe('when a disk grows', () => {
  test.each([
    ['85%', 76, '100Gi'],
    ['85%', 77, '200Gi'],
    ['0.6', 53, '100Gi'],
    ['0.6', 55, '200Gi'],
    ['95%', 84, '100Gi'],
    ['10gb', 80, '100Gi'],
    ['10gb', 82, '200Gi'],
    ['300gb', 1, '302Gi'],
  ])('with the live low watermark %s and %iGi of 100Gi used, all claims end at %s', async (low, used, size) => {
    const db = cloud(cap('2Ti'));
    db.limits.watermark.low = low;
    db.disk(1).used = used * GiB;
    expect(await db.settle()).toEqual([]);
    expect(db.requests()).toEqual(all(size));
  });

  test('with the watermarks off, it is at 90%', async () => {
    const db = cloud(cap('2Ti'));
    db.limits.threshold_enabled = false;
    db.disk(0).used = 89 * GiB;
    expect(await db.converge()).toEqual([]);
    db.disk(0).used = 91 * GiB;
    expect(await db.converge()).toEqual(all('claim-resizing'));
  });

  test("any of a node's disks counts, and another group's does not", async () => {
    const [hot] = cap('2Ti', { count: 2 }).nodes.data;
    const db = cloud({ nodes: { data: [hot, { name: 'cold', replicas: 1 }] } });
    db.disk(0, 0, 'cold').used = 31 * GiB;
    expect(await db.converge()).toEqual([]);
    db.disk(2, 1).used = 80 * GiB;
    await db.settle();
    expect(db.requests()).toEqual([...all('200Gi', 6), '32Gi']);
    expect(db.patched[0]).toBe('data1-crate-data-hot-db-2');
  });

  test('a node that a full disk has put out of the cluster is asked by itself', async () => {
    const db = cloud(cap('2Ti'));
    db.disk(2).used = 100 * GiB;
    db.apart.add('data-hot-2');
    await db.settle();
    expect(db.requests()).toEqual(all('200Gi'));
  });

  test('a rate that cannot be found holds nothing back', async () => {
    const db = cloud(cap('2Ti'));
    db.disk(0).used = 80 * GiB;
    db.failing = /sys\.shards/;
    await db.settle();
    expect(db.requests()).toEqual(all('200Gi'));
  });

  test.each([3000, 50])('a file system of %iGi, which is not the claim, is not chased to the cap', async (size) => {
    const db = cloud(cap('2Ti'));
    Object.assign(db.disk(0), { size: size * GiB, used: 0.8 * size * GiB });
    expect(await db.converge()).toEqual(['claim-not-disk']);
    expect(db.requests()).toEqual(all('100Gi'));
  });
});

describe('the rate of filling', () => {
  test('under a provider that allows one resize in six hours, up to 40% of the size an hour never blocks a write', async () => {
    const stories = fc.record({
      perHour: fc.integer({ min: 1, max: 40 }),
      start: fc.integer({ min: 0, max: 70 }),
      quietRuns: fc.integer({ min: 0, max: 2 }),
    });
    const property = fc.asyncProperty(stories, async ({ perHour, start, quietRuns }) => {
      const db = cloud(cap('16Ti', {}, { replicas: 1 }));
      db.cooldownMinutes = 360;
      const disk = Object.assign(db.disk(0), { used: start * GiB });
      for (let run = 0; run < 96; run++) {
        await db.settle();
        db.minutes += 15;
        if (run >= quietRuns) disk.used += (perHour / 4) * GiB;
        expect(disk.used / disk.size).toBeLessThan(0.95);
      }
      expect(disk.size).toBeLessThanOrEqual(Math.max(400 * GiB, 4 * disk.used));
    });
    await fc.assert(property, { seed: 1, numRuns: 20, examples: [[{ perHour: 40, start: 70, quietRuns: 0 }]] });
  });

  /** Disk 0 goes from 40Gi to 60Gi. */
  async function jump(minutes: number, copied = 0) {
    const db = cloud(cap('2Ti'));
    db.disk(0).used = 40 * GiB;
    await db.converge();
    db.minutes += minutes;
    Object.assign(db.disk(0), { used: 60 * GiB, copied: copied * GiB });
    await db.settle();
    return db.requests()[0];
  }

  test('a disk that would pass the watermark by the next run grows now, at most fourfold', async () => {
    expect(await jump(15)).toBe('400Gi');
    expect(await jump(60)).toBe('100Gi');
  });

  test('neither a moment nor a shard that is copied in makes a rate', async () => {
    expect(await jump(1)).toBe('100Gi');
    expect(await jump(15, 20)).toBe('100Gi');
  });
});

describe('the size of a group', () => {
  test('a new or replaced claim catches up, even while CrateDB is down, and one that is missing is waited for', async () => {
    const db = cloud(cap('2Ti'));
    db.disk(0).used = 80 * GiB;
    await db.settle();
    db.commit(cap('2Ti', {}, { replicas: 5 }));
    db.objects.delete('PersistentVolumeClaim/data0-crate-data-hot-db-4');
    db.failing = /./;
    expect(await db.settle()).toEqual(['object-missing', 'cluster-unreachable']);
    expect(db.requests()).toEqual(all('200Gi', 4));
  });

  test('more than was asked for, as a provider rounds up, raises no other claim', async () => {
    const db = cloud(cap('2Ti'));
    db.claim(CLAIM, { status: { capacity: { storage: '128Gi' } } });
    expect(await db.converge()).toEqual([]);
  });

  test('growTo comes first, and autoGrow goes on from there', async () => {
    const db = cloud(cap('2Ti', { growTo: '150Gi' }));
    db.disk(0).used = 80 * GiB;
    await db.settle();
    expect(db.requests()).toEqual(all('150Gi'));
    db.disk(0).used = 120 * GiB;
    await db.settle();
    expect(db.requests()).toEqual(all('300Gi'));
  });

  test('the nodes that stay grow ahead of a drain, and those that go do not', async () => {
    const db = cloud(cap('2Ti', {}, { replicas: 5, drain: 2 }));
    for (const node of [0, 1, 2, 3, 4]) db.disk(node).used = 50 * GiB;
    await db.settle();
    expect(db.requests()).toEqual([...all('200Gi'), ...all('100Gi', 2)]);
  });

  test('a group that replaces another grows in one step to hold it, unless a third could get the shards', async () => {
    const old = { name: 'old', drain: 3, resources: { disk: { size: '1Ti' } } };
    const sizeBeside = async (...others: object[]) => {
      const db = cloud({ nodes: { master: {}, data: [...cap('2Ti').nodes.data, old, ...others] } });
      for (const node of [0, 1, 2]) db.disk(node, 0, 'old').used = 600 * GiB;
      await db.settle();
      return db.disk(0).size / GiB;
    };
    expect(await sizeBeside()).toBe(883);
    expect(await sizeBeside({ name: 'cold' })).toBe(100);
  });

  test("it does not grow for other files on the old group's storage", async () => {
    const old = { name: 'old', drain: 3, resources: { disk: { size: '1Ti' } } };
    const db = cloud({ nodes: { data: [...cap('2Ti').nodes.data, old] } });
    for (const node of [0, 1, 2]) Object.assign(db.disk(node, 0, 'old'), { used: 600 * GiB, foreign: 590 * GiB });
    expect([await db.settle(), db.patched]).toEqual([[], []]);
  });

  test('the cap is the last step, a lower cap shrinks nothing, and a higher one goes on', async () => {
    const db = cloud(cap('150Gi'));
    db.disk(0).used = 80 * GiB;
    expect(await db.settle()).toEqual([]);
    db.disk(0).used = 120 * GiB;
    for (const upTo of ['150Gi', '120Gi']) {
      db.commit(cap(upTo));
      expect([await db.settle(), db.requests()]).toEqual([['claims-at-cap'], all('150Gi')]);
    }
    db.commit(cap('1Ti'));
    expect([await db.settle(), db.requests()]).toEqual([[], all('300Gi')]);
  });
});

describe('a resize', () => {
  const condition = (type: string, message?: string) => ({ type, status: 'True', message });
  const asking = (status: object, storage = '200Gi') => {
    const db = cloud(cap('2Ti', {}, { replicas: 1 }));
    db.disk(0).used = 94 * GiB;
    db.claim(CLAIM, { spec: { resources: { requests: { storage } } }, status });
    return db;
  };
  const state = (storage: string, allocated = '200Gi') => ({
    allocatedResourceStatuses: { storage },
    allocatedResources: { storage: allocated },
  });

  test.each([
    ['capacity below the request', {}, '200Gi', /^waiting: the claim .* is growing to 200Gi/],
    ['Resizing', { conditions: [condition('Resizing')] }, '100Gi', /^waiting: the claim/],
    ['FileSystemResizePending', { conditions: [condition('FileSystemResizePending')] }, '200Gi', /^waiting.*restart/],
    ['NodeResizeInProgress', state('NodeResizeInProgress'), '100Gi', /^waiting: the file system/],
    [
      'ControllerResizeError',
      { ...state('ControllerResizeInProgress'), conditions: [condition('ControllerResizeError', 'Wait 6 hours')] },
      '200Gi',
      /^fails if it lasts: .*Wait 6 hours/,
    ],
    ['ControllerResizeInfeasible', state('ControllerResizeInfeasible'), '200Gi', /^fails: .*lower autoGrow.upTo/],
    [
      'NodeResizeInfeasible',
      { ...state('NodeResizeInfeasible'), conditions: [condition('NodeResizeError', 'resize2fs failed')] },
      '200Gi',
      /^fails: .*resize2fs failed. Kubernetes keeps trying.$/,
    ],
  ])('is left alone and reported: %s', async (_, status, request, words) => {
    const db = asking(status, request);
    await db.converge();
    expect([db.patched, db.said]).toEqual([[], [expect.stringMatching(words)]]);
  });

  test('a condition of another kind is no resize', async () => {
    const db = asking({ conditions: [condition('ModifyingVolume')] }, '100Gi');
    await db.converge();
    expect(db.requests()).toEqual(['200Gi']);
  });

  test('an infeasible size gives way to a lower cap, whose own answer is waited for', async () => {
    const db = asking(state('ControllerResizeInfeasible'));
    db.commit(cap('160Gi', {}, { replicas: 1 }));
    for (const _ of [1, 2]) expect([await db.converge(), db.requests()]).toEqual([['claim-resizing'], ['160Gi']]);
  });

  test('with a cap at what the claim has, an infeasible request stays and fails nothing', async () => {
    const db = asking(state('ControllerResizeInfeasible'));
    db.commit(cap('100Gi', {}, { replicas: 1 }));
    expect([await db.converge(), db.requests()]).toEqual([[], ['200Gi']]);
  });

  test.each([
    ['the storageclass that provisions the pvc must support resize', 'class-cannot-expand'],
    ['exceeded quota: storage, requested: requests.storage=100Gi', 'claim-refused'],
  ])('that the API server refuses with "%s" fails, and goes on once it may', async (message, code) => {
    const db = cloud(cap('2Ti'));
    db.disk(0).used = 80 * GiB;
    db.refusal = message;
    expect(await db.converge()).toEqual(all(code));
    expect(db.said[0]).toMatch(/^fails: /);
    db.refusal = undefined;
    expect([await db.settle(), db.requests()]).toEqual([[], all('200Gi')]);
  });
});
