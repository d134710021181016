import fc from 'fast-check';
import { expect, test } from 'vitest';
import { overrides } from '../../../sidecar/shared/allocation';
import { canReadBack } from '../../../sidecar/shared/lifecycle/contract';
import { archivedPeriod, archiveName, snapshotTime } from '../../../sidecar/shared/naming';
import { batchesOf } from '../../../sidecar/tasks/lifecycle/expiry';
import { withinTimeLimit } from '../../../sidecar/tasks/lifecycle/progress';
import { SEED } from '../../support/specs';

test("an archive's name is one that CrateDB takes, tells its period, and is no backup's", () => {
  const start = fc.integer({ min: 1 - 1e15, max: 4e12 });
  fc.assert(
    fc.property(fc.string({ unit: 'binary' }), fc.string({ maxLength: 300 }), start, (schema, table, time) => {
      const name = archiveName([schema, table], time, '0123456789ab');
      expect(name).toMatch(/^archive-[a-z0-9_-]{1,120}$/);
      expect(archivedPeriod(name)).toBe(snapshotTime(time));
    }),
    { seed: SEED },
  );
  expect(['auto-0123456789ab-20270115t020000-0000', 'archive-of-mine'].map(archivedPeriod)).toEqual([
    undefined,
    undefined,
  ]);
});

test('batches keep every partition and their order, and an archive never spans two periods', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(2), { maxLength: 200, size: 'max' }), fc.boolean(), (starts, archive) => {
      const due: any[] = starts
        .toSorted((a, b) => a - b)
        .map((start, ident) => ({ ident, start, wanted: { archive } }));
      const batches = batchesOf(due);
      expect(batches.flat()).toEqual(due);
      expect(
        batches.filter((batch) => batch.length > 50 || (archive && batch[0]!.start !== batch.at(-1)!.start)),
      ).toEqual([]);
    }),
    { seed: SEED },
  );
});

test('a backlog is left to the next pass after half a minute', () => {
  let now = 0;
  const done: number[] = [];
  const work = () => {
    for (const item of withinTimeLimit(
      { clock: { now: () => now } } as any,
      { table: ['doc', 't'] } as any,
      [1, 2, 3],
    )) {
      done.push(item);
      now += 20_000;
    }
  };
  expect(work).toThrow('more partitions of doc.t are due');
  expect(done).toEqual([1, 2]);
});

test('only releases that restore under another name read an archive back', () => {
  const versions = ['4.8.4', '5.8.7', '5.9.9', '5.9.10', '5.10.0', '5.10.1', '5.10.10', '6.0.0'];
  expect(versions.filter(canReadBack)).toEqual(['5.9.10', '5.10.1', '5.10.10', '6.0.0']);
});

test.each([
  [{}, false],
  [{ exclude: { cdk8s_archiving: '' } }, false],
  [{ require: { node_name: 'cold' } }, false],
  [{ require: { node_name: 'hot', zone: 'b' } }, false],
  [{ require: { node_name: 'h*' }, exclude: { _name: 'data-hot-1' } }, true],
  [{ require: { _ip: '10.0.0.1' } }, true],
  [{ include: { node_name: 'cold', zone: 'b, a' } }, true],
  [{ include: { rack: 'a' } }, false],
  [{ exclude: { _name: 'data.hot.1' } }, true],
  [{ exclude: { _name: 'x,data-hot-1' } }, false],
])('whether %j lets a shard onto a drained node', (filters, verdict) => {
  expect(overrides(filters as any, { _id: 'id', _name: 'data-hot-1', node_name: 'hot', zone: 'a' })).toBe(verdict);
});
