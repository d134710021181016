/** What a planned stop of a node may cost the clients. */
import { expect } from 'vitest';
import { docTable } from './docs';

const REQUESTS_PER_FAILURE = 2000;

/** The names in the first column of the manual's table. */
const stopErrors = () =>
  docTable('applications.md', 'stop-errors').flatMap(([names]) => names!.match(/(?<=`)\w+(?=`)/g) ?? []);

/** At most one failure in each 2,000 requests or part of that, and only with an error that the manual lists. */
export function expectOnlyStopErrors(failures: readonly string[], requests: number) {
  expect(failures.filter((failure) => !stopErrors().some((name) => failure.includes(name)))).toEqual([]);
  expect(failures.length, failures.join('\n')).toBeLessThanOrEqual(Math.ceil(requests / REQUESTS_PER_FAILURE));
  // A hang costs a client its whole time limit, so a stop that causes one regularly must not pass.
  expect(failures.filter((failure) => failure.includes('ABORT_ERR')).length).toBeLessThanOrEqual(1);
}
