import { expect, test } from 'vitest';
import { latestBackup } from '../../../sidecar/shared/backups/latest';
import { DAY, HOUR, snapshot } from '../../support/snapshots';

const at = (cluster: string, days: number, fields: object = {}) => snapshot({ cluster, age: days * DAY, ...fields });
const entry = (cluster: string, days: number) => at(cluster, days, { kind: 'entry', tables: ['cdk8s.entry'] });
const latest = (self: string, ...all: ReturnType<typeof snapshot>[]) =>
  latestBackup(
    all.toSorted((a, b) => b.time - a.time),
    self.repeat(12),
  );

test('latest passes over all that is no whole backup', () => {
  const whole = at('a', 9, { kind: 'manual' });
  const others = [
    at('a', 1, { name: 'by_sql' }),
    at('a', 2, { kind: 'safety' }),
    at('a', 3, { lacks: 'tables' }),
    at('a', 4, { tables: ['cdk8s.ledger'] }),
    at('a', 5, { state: 'PARTIAL' }),
    at('a', 6, { name: 'archive-doc_t-20260101t000000-0123456789ab' }),
  ];
  expect([latest('a', whole, ...others), latest('f', whole, ...others), latest('f', ...others)]).toEqual([
    whole,
    whole,
    undefined,
  ]);
});

test("a cluster with backups of its own takes no other cluster's", () => {
  const own = at('a', 2);
  expect(latest('a', own, at('b', 1), at('b', 3))).toBe(own);
});

test('a successor follows the cluster before it', () => {
  const newest = at('b', 1);
  expect(latest('f', entry('a', 9), at('a', 8), at('a', 3), entry('b', 2), newest)).toBe(newest);
});

test('it asks if two clusters have backed up during the same time, however little either keeps', () => {
  const [one, other] = [at('a', 1), snapshot({ cluster: 'b', age: DAY - HOUR })];
  expect(() => latest('f', entry('a', 90), entry('b', 5), one, other)).toThrow(`${other.name}, ${one.name}`);
  expect(() => latest('f', entry('a', 90), entry('b', 5), at('b', 4), one)).toThrow(/same time/);
});

test('a rehearsal stops counting once production has gone on alone for two weeks and for all that it keeps', () => {
  const [entries, newest] = [[entry('a', 90), entry('b', 21), at('b', 20)], at('a', 1)];
  expect(latest('f', ...entries, at('a', 14), newest)).toBe(newest);
  expect(() => latest('f', ...entries, at('a', 30), newest)).toThrow(/same time/);
});

test('it never settles for an older backup than one that cannot be read', () => {
  const [older, unreadable] = [at('a', 2), { state: 'FAILED', started: null, tables: [] }];
  expect(() => latest('f', older, at('a', 1, unreadable))).toThrow(`name ${older.name} in place`);
  expect(latest('f', older, at('a', 3, unreadable))).toBe(older);
});

test("a store that no task has written to, such as the operator's, gives its newest snapshot", () => {
  const newest = at('a', 1, { name: '20270114020000' });
  expect(latest('f', at('a', 2, { name: '20270113020000' }), newest)).toBe(newest);
});
