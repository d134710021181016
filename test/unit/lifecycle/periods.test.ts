import { DAY, HOUR } from '../../../sidecar/shared/time';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { statedSpan } from '../../../sidecar/shared/lifecycle/stated-period';
import { averageLength, periodOf } from '../../../sidecar/tasks/lifecycle/period';
import { render } from '../../support/render';
import { SEED } from '../../support/specs';

const TIMESTAMP = 'timestamp with time zone';
const OTHERS = [
  ...['ts', 'My "Ts"', "o['t']", "list['t']"].map((name) => ({ name, type: TIMESTAMP, expression: null })),
  { name: 'list', type: 'object_array', expression: null },
  { name: 'n', type: 'bigint', expression: null },
  { name: 'zone', type: 'text', expression: null },
];
const period = (expression: string | null, stated: object = {}, type = TIMESTAMP) =>
  periodOf({ table: ['doc', 't'], column: 'p', steps: [], ...stated }, [...OTHERS, { name: 'p', type, expression }]);

test.each([
  [`date_trunc('MONTH', "My ""Ts""")`, 'month', 'UTC'],
  ["date_trunc('week', 'Europe/Vienna', o['t'])", 'week', 'Europe/Vienna'],
  ["cast(date_trunc('day', ts) AS TIMESTAMP WITHOUT TIME ZONE)", 'day', 'UTC'],
  ["cast(date_trunc('month', ts) AS TEXT)", 'month', 'UTC'],
  ["date_trunc('day', cast(ts AS TIMESTAMP WITHOUT TIME ZONE))", 'day', 'UTC'],
  ["date_trunc('hour', now())", 'hour', 'UTC'],
  ["date_trunc('day', CURRENT_TIMESTAMP)", 'day', 'UTC'],
  ["date_trunc('week', current_timestamp(3))", 'week', 'UTC'],
])('%s has a period', (expression, unit, zone) => {
  expect(period(expression)).toEqual({ unit, zone });
});

// As CrateDB 5.10.16 and 6.4.1 print them.
test.each([
  ["date_bin('P14D'::interval, ts, 0::bigint)", 14 * DAY],
  ["date_bin('PT1M'::interval, o['t'], 978307200000::bigint)", 60_000],
  [`date_bin('P1DT2H3M4.500S'::interval, "My ""Ts""", 0::bigint)`, 93_784_500],
  ["date_bin('P-14D'::interval, now(), -5::bigint)", 14 * DAY],
  ["date_bin('P-1DT-2H-3M-4S'::interval, CURRENT_TIMESTAMP, 0::bigint)", 93_784_000],
  ["date_bin('P1DT12H'::interval, ts, now())", 36 * HOUR],
  ["date_bin('P1D'::interval, ts, other)", DAY],
])('%s has a length', (expression, length) => {
  expect(period(expression)).toEqual({ length });
});

test.each([
  "date_trunc('day', n)",
  "date_trunc('day', cast(n AS TIMESTAMP WITH TIME ZONE))",
  "date_trunc('day', zone, ts)",
  'date_trunc(zone, ts)',
  "date_trunc('day', ts) - date_trunc('day', ts)",
  "date_trunc('day', date_trunc('year', ts))",
  "date_trunc('day', timezone('Asia/Tokyo', ts))",
  "my.date_trunc('day', ts)",
  "date_bin('P1D'::interval, n, 0::bigint)",
  "date_bin('P1M'::interval, ts, 0::bigint)",
  "date_bin('PT0S'::interval, ts, 0::bigint)",
  "date_bin('P1D'::interval, (ts - 'P1Y'::interval), 0::bigint)",
  "date_bin('P1D'::interval, ts, 0::bigint) - date_bin('P1D'::interval, ts, 0::bigint)",
  'ts',
])('%s has none', (expression) => {
  expect(() => period(expression)).toThrow('the period of p cannot be told');
});

test('a number that cannot hold the milliseconds proves nothing', () => {
  expect(() => period("date_trunc('day', ts)", {}, 'integer')).toThrow('it is integer');
});

test('a rule cannot state a period in place of one that is proven', () => {
  expect(period("date_trunc('month', ts)", { period: 'day' })).toEqual({ unit: 'month', zone: 'UTC' });
});

test('a stated period is checked by every timestamp column, unless the rule names one', () => {
  const checkedBy = (timeColumn?: string) => period(null, { period: 'day', timeColumn });
  expect([undefined, 'ts', 'n', 'p'].map(checkedBy)).toEqual(
    [['ts', 'My "Ts"', "o['t']"], ['ts'], ['n'], []].map((timeColumns) => ({ stated: 'day', timeColumns })),
  );
  for (const name of ['TS', 'zone', "list['t']"]) expect(() => checkedBy(name)).toThrow('or write one of: ts, ');
});

test('each kind of period has an average length', () => {
  const periods = [
    { unit: 'minute', zone: 'UTC' },
    { unit: 'year', zone: 'UTC' },
    { length: 5 },
    { stated: '2w', timeColumns: [] },
  ];
  expect(periods.map(averageLength)).toEqual([60_000, 365.25 * DAY, 5, 14 * DAY]);
});

test.each([
  ['2026', 'year', '2027-01-01T14'],
  ['2026-05', 'month', '2026-06-01T14'],
  ['2026-5', 'month', '2026-06-01T14'],
  ['202612', 'month', '2027-01-01T14'],
  ['2026/05/17', 'day', '2026-05-18T14'],
  ['20260517', '14d', '2026-05-31T14'],
  ['2026-05-17T09', 'hour', '2026-05-18T00'],
  ['2026-05-17T00:00:00.000000Z', 'day', '2026-05-18T14'],
  ['2026-Q2', 'quarter', '2026-07-01T14'],
  ['2026-04', 'quarter', '2026-07-01T14'],
  ['2026-W20', 'week', '2026-05-27T14'],
  ['1777593600000', 'month', '2026-06-01T14'],
  // The value itself says that the rule is wrong.
  ['2026-05', 'day', '2026-06-01T14'],
  ['2026', 'month', '2027-01-01T14'],
])('%s with the period %s has ended everywhere by %s', (value, stated, end) => {
  expect(statedSpan(value, false, stated)?.end).toBe(Date.parse(`${end}:00Z`));
});

test.each([
  '',
  'n/a',
  '17.05.2026',
  '26-05-17',
  '2026-13',
  '2026-02-30',
  '2026-05-17T24',
  '1970-01',
  '0000',
  '2026-2',
  '2026-02',
  '202603',
])('"%s" is no date of a quarter', (value) => expect(statedSpan(value, false, 'quarter')).toBeUndefined());

test('seconds are no date, in text or in a timestamp', () => {
  expect([true, false].map((isTimestamp) => statedSpan('1777593600', isTimestamp, 'day'))).toEqual([
    undefined,
    undefined,
  ]);
});

test('a row lies before the end of its stated period, in whatever time zone its value was made', () => {
  const time = fc.integer({ min: Date.UTC(2002, 0), max: Date.UTC(2100, 0) });
  const offset = fc.integer({ min: -48, max: 56 }).map((quarters) => (quarters * HOUR) / 4);
  const kind = fc.constantFrom(
    ['year', 4] as const,
    ['month', 7] as const,
    ['day', 10] as const,
    ['hour', 13] as const,
  );
  fc.assert(
    fc.property(time, offset, kind, (row, zone, [stated, digits]) => {
      const label = new Date(row + zone).toISOString().slice(0, digits);
      const midnight = Date.parse(label + '0000-01-01T00:00Z'.slice(digits));
      const spans = [
        statedSpan(label, false, stated),
        statedSpan(String(midnight), true, stated),
        statedSpan(String(midnight - zone), true, stated),
      ];
      for (const span of spans) expect(span!.end).toBeGreaterThan(row);
    }),
    { seed: SEED, numRuns: 2000 },
  );
});

test.each([
  [{ period: '1m' }, /Write hour, day, week/],
  [{ period: '0d' }, /Write hour, day, week/],
  [{ timeColumn: 'ts' }, /Add period/],
])('a rule with %j is refused', (fields, message) => {
  const lifecycle = [{ table: 't', column: 'p', steps: [{ after: '7d', drop: true }], ...fields }];
  expect(() => render({ lifecycle })).toThrow(message);
});
