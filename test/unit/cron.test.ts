import fc from 'fast-check';
import { expect, test } from 'vitest';
import { longestGapHours, nextRun, readCron, runsPerDay } from '../../sidecar/shared/cron';

const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];

test.for<[string, number, number]>([
  ['0 2 * * *', 24, 1],
  ['0 2 */1 * *', 24, 1],
  ['0 2 * 1-12 *', 24, 1],
  ['0 2 1-31 * mon', 24, 1],
  ['*/25 * * * *', 25 / 60, 72],
  ['0 9-17 * * MON-fri', 64, 45 / 7],
  ['@weekly', 168, 1 / 7],
  ['@monthly', 31 * 24, 12 / 365.25],
  ['0 2 31 * *', 61 * 24, 7 / 365.25],
  ['0 0 29 2 *', 1461 * 24, 1 / 1461],
  ['0 0 30 2 *', Infinity, 0],
])('"%s" leaves up to %d hours between runs', ([cron, hours, runs]) => {
  expect(longestGapHours(cron)).toBe(hours);
  expect(runsPerDay(cron)).toBeCloseTo(runs, 9);
});

test.for([
  '',
  'constructor',
  '@every 1h',
  '* * * *',
  '60 * * * *',
  '0 0 0 * *',
  '0 0 * * 7',
  '5-1 * * * *',
  '*/0 * * * *',
])('"%s" is no schedule', (text) => expect(readCron(text)).toBeUndefined());

/** A field is made along with its meaning, so the model reads no text. */
function field(min: number, max: number, names: string[] = []) {
  const value = fc.integer({ min, max });
  const term = fc
    .tuple(
      fc.constantFrom('*', '*/n', 'a', 'a/n', 'a-b', 'a-b/n'),
      value,
      value,
      fc.integer({ min: 1, max }),
      fc.boolean(),
    )
    .map(([form, x, y, n, named]) => {
      const [a, b] = [Math.min(x, y), Math.max(x, y)];
      const word = (v: number) => (named && names[v - min]) || String(v);
      const [from, step] = [form.includes('a') ? a : min, form.includes('n') ? n : 1];
      const to = form === 'a' ? a : form.includes('b') ? b : max;
      return {
        text: form.replace(/[abn]/g, (letter) => ({ a: word(a), b: word(b), n: String(n) })[letter]!),
        has: (v: number) => v >= from && v <= to && (v - from) % step === 0,
        star: form.startsWith('*') && step === 1,
      };
    });
  return fc.array(term, { minLength: 1, maxLength: 2 }).map((terms) => ({
    text: terms.map(({ text }) => text).join(','),
    has: (v: number) => terms.some(({ has }) => has(v)),
    star: terms.some(({ star }) => star),
  }));
}

const schedules = fc.tuple(
  field(0, 59),
  field(0, 23),
  field(1, 31),
  field(1, 12, 'JAN feb Mar apr may jun jul aug sep oct nov dec'.split(' ')),
  field(0, 6, 'sun MON tue wed thu fri sat'.split(' ')),
);

test('the pace and the next run are those of a walk through every run of 56 years', () => {
  const [start, middle, end] = [2030, 2058, 2086].map((year) => Date.UTC(year, 0)) as [number, number, number];
  const property = fc.property(schedules, fc.integer({ min: start, max: middle }), (fields, now) => {
    const [minute, hour, day, month, weekday] = fields;
    const text = fields.map((each) => each.text).join(' ');
    const times = [...Array(1440).keys()].filter((time) => minute.has(time % 60) && hour.has(Math.floor(time / 60)));
    let [count, gap, last, next] = [0, 0, Infinity, Infinity];
    for (let midnight = start; midnight < end; midnight += DAY) {
      const date = new Date(midnight);
      const hits = [day.has(date.getUTCDate()), weekday.has(date.getUTCDay())];
      if (!month.has(date.getUTCMonth() + 1) || !(day.star || weekday.star ? hits.every(Boolean) : hits.some(Boolean)))
        continue;
      for (const time of times) {
        const run = midnight + time * MINUTE;
        if (run > now) next = Math.min(next, run);
        gap = Math.max(gap, run - last);
        last = run;
        count++;
      }
    }
    expect(runsPerDay(text)).toBeCloseTo(count / ((end - start) / DAY), 9);
    expect(longestGapHours(text)).toBe(count > 0 ? gap / HOUR : Infinity);
    expect(nextRun(text, 'Etc/UTC', now, now + 1500 * DAY) ?? Infinity).toBe(next);
  });
  fc.assert(property, { seed: 2027, numRuns: 200 });
}, 60_000);
