import { expect, test } from 'vitest';
import { hasSkipped, type RowCounts } from '../../../sidecar/tasks/migrations/skipped-rows';

/** The tables had 100 rows from 100 writes. `lag` writes came during the refresh. */
const after = (writes: number, rows: number, lag = 0) => ({
  after: { least: 100 + writes - lag, most: 100 + writes, rows: 100 + rows },
});
const base = { counted: 10, written: 8, before: after(0, 0).after, readsItself: false, isSimple: true, drifts: false };
const update = { readsItself: true };

test.each<[string, Partial<RowCounts> & Pick<RowCounts, 'after'>, number | undefined, boolean]>([
  ['nobody else wrote', after(0, 0), undefined, true],
  ['nobody but the UPDATE itself wrote', { ...update, ...after(8, 0) }, undefined, true],
  ['rows were only added', after(5, 5), 15, true],
  ['fewer rows were changed than are missing', after(1, 0), 10, true],
  ['as many were changed, and the count is the same by chance', after(2, 0), 10, false],
  ['a stream of inserts, and as many groups as before', after(500, 480, 20), 10, true],
  ['a stream of inserts, which can hide a few deletes', after(500, 480, 20), 490, false],
  ['an UPDATE left rows behind while others were added', { ...update, ...after(13, 5) }, 7, true],
  ['a row in another table can take rows from a join', { isSimple: false, ...after(5, 5) }, 10, false],
  ['rows grew too old for the query', { drifts: true, ...after(0, 0) }, 8, false],
  ['they did, and new ones took their place', { drifts: true, ...after(2, 2) }, 10, false],
  ['none grew too old', { drifts: true, ...after(0, 0) }, 10, true],
  ['a partition was dropped', after(-50, -50), 10, false],
  ['the second count ran out of memory', after(5, 5), undefined, false],
])('%s', async (_, facts, again, expected) => {
  expect(await hasSkipped({ ...base, ...facts }, async () => again)).toBe(expected);
});
