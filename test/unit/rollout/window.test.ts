import { expect, test } from 'vitest';
import { isOpen, nextOpening } from '../../../sidecar/tasks/rollout/checks';
import { problems } from '../../support/render';

const window = (cron: string, timeZone = 'Etc/UTC', minutes = 120) => ({ cron, timeZone, minutes });
/** A Friday. */
const NOW = Date.parse('2027-01-15T10:20:30Z');

test.for([
  ['0 2 * * *', '2027-01-16T02:00'],
  ['*/15 * * * *', '2027-01-15T10:30'],
  ['5/20 10 ? * *', '2027-01-15T10:25'],
  ['0 22-23,1 * * MON-wed', '2027-01-18T01:00'],
  ['30 4 1 feb-dec/3 *', '2027-02-01T04:30'],
  ['0 0 20 * 0', '2027-01-17T00:00'],
  ['0 0 */10 * 1', '2027-01-18T00:00'],
  ['@weekly', '2027-01-17T00:00'],
  ['@yearly', '2028-01-01T00:00'],
  ['0 2 * * *', '2027-01-16T01:00', 'Europe/Vienna'],
  ['0 2 1 7 *', '2027-07-01T00:00', 'Europe/Vienna'],
  ['0 2 * * 6', '2027-01-15T20:15', 'Asia/Kathmandu'],
  // The clocks skip that hour on the 28th.
  ['30 2 28,29 3 *', '2027-03-29T00:30', 'Europe/Vienna'],
])('"%s" next opens at %s', ([cron, time, zone]) => {
  expect(nextOpening(window(cron!, zone), NOW)).toBe(`${time}:00.000Z`);
});

test('it is open from its first minute until just before its end, also past midnight', () => {
  const times = ['15T22:59:59', '15T23:00:00', '16T00:59:59', '16T01:00:00'];
  expect(times.map((time) => isOpen(window('0 23 * * fri'), Date.parse(`2027-01-${time}Z`)))).toEqual([
    false,
    true,
    true,
    false,
  ]);
});

test.for<[any, RegExp]>([
  [
    { rollout: 'rolling', rolloutWindow: { cron: '@daily', duration: '1h' } },
    /^spec\.rolloutWindow: needs rollout: supervised/,
  ],
  [{ rollout: 'supervised', rolloutWindow: { cron: '@daily' } }, /duration: is required/],
  ...['0m', '169h', '1d', '', 4, '30m1h'].map((duration): [any, RegExp] => [
    { rollout: 'supervised', rolloutWindow: { cron: '@daily', duration } },
    /duration: .* is not a duration from 1m to 168h/,
  ]),
])('%j is an error', ([spec, message]) => {
  expect(problems('error', spec)).toEqual([expect.stringMatching(message)]);
});
