import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatPlan, plan } from '../../../lib';
import { split } from '../../../lib/sql/split';
import { checksumOf, exactChecksumOf, fileChecksums, normalText } from '../../../sidecar/shared/checksum';
import { tokensOf } from '../../../sidecar/shared/sql-tokens';
import type { Entry } from '../../../sidecar/tasks/migrations/ledger';
import { renewChecksums } from '../../../sidecar/tasks/migrations/old-checksums';
import { nextMigration } from '../../../sidecar/tasks/migrations/order';
import { butRecord, render } from '../../support/render';
import { SEED } from '../../support/specs';
import { scripts } from '../../support/sql-scripts';

const of = (sql: string) => ({ line: 1, sql });

test.each([
  ['CREATE TABLE t(a INT,b TEXT)', 'CREATE TABLE t (\r\n\ta INT, -- one\n    b /* two */ TEXT\n)'],
  ['UPDATE s.t SET a=-1 WHERE b>=c::INT||d[1]', 'UPDATE s . t SET a = - 1 WHERE b >= c :: INT || d [ 1 ]'],
])('%j has the checksum of %j', (a, b) => expect(checksumOf(of(a))).toBe(checksumOf(of(b))));

test.each([
  ["SELECT 'a b'", "SELECT 'a  b'"],
  ["SELECT 'a -- b'", "SELECT 'a -- c'"],
  ['SELECT $$a /* b */$$', 'SELECT $$a $$'],
  ['DROP TABLE "a b"', 'DROP TABLE "a  b"'],
  ['SELECT a b', 'SELECT ab'],
  ['SELECT 1 - -1', 'SELECT 1 --1'],
  ['SELECT a > = 1', 'SELECT a >= 1'],
  [String.raw`SELECT E'\n'`, String.raw`SELECT E '\n'`],
])('%j does not have the checksum of %j', (a, b) => expect(checksumOf(of(a))).not.toBe(checksumOf(of(b))));

test('the normal text keeps every token, and ledgers can rely on its form', () => {
  const words = (sql: string) =>
    [...tokensOf(sql)].flatMap(({ kind, text }) => (/space|comment/.test(kind) ? [] : text));
  fc.assert(
    fc.property(scripts, ({ text }) => {
      for (const each of split(`${text};`).statements)
        expect(words(normalText(of(each.text)))).toEqual(words(each.text));
    }),
    { seed: SEED, numRuns: 200 },
  );
  expect(normalText(of("SELECT count( * )>=1.5,o ['a'] :: INT FROM s.t"))).toBe(
    "SELECT count (*) >= 1.5, o['a']::INT FROM s.t",
  );
});

describe('a ledger of 0.2.0', () => {
  const [old, next] = ['DELETE FROM\nt', 'DELETE -- all\n  FROM t'];
  const file = (sql: string) => ({ files: [{ name: 'V1__a.sql', version: '1', statements: [of(sql)] }] });
  const entry = (more: Partial<Entry>): Entry => ({
    series: 'V1',
    step: 1,
    attempt: 1,
    checksum: exactChecksumOf(of(old)),
    state: 'done',
    place: 'V1__a.sql:1',
    ...more,
  });
  async function renewed(given: Entry) {
    let { checksum } = given;
    const sql: any = (_: string, args: string[]) => Promise.resolve(([checksum = ''] = args));
    await renewChecksums(sql, file(old), [given]);
    return [{ ...given, checksum }];
  }

  test.each([{}, { step: 0, checksum: fileChecksums([of(old)])[1] }])(
    '%j counts, also once reformatted',
    async (more) => {
      expect(nextMigration(file(old), [entry(more)])).toBeUndefined();
      expect(nextMigration(file(next), await renewed(entry(more)))).toBeUndefined();
    },
  );

  test('a reformatted statement that has failed is not taken for a corrected one', async () => {
    const entries = await renewed(entry({ state: 'failed' }));
    expect(() => nextMigration(file(next), entries)).toThrow(/failed/);
  });

  test('an id that 0.2.0 has printed still decides', () => {
    const resolve = [{ id: `v1-${fileChecksums([of(old)])[1]}`, as: 'done' as const }];
    expect(nextMigration({ ...file(old), resolve }, [entry({ checksum: 'other' })])?.entry.step).toBe(0);
  });

  test('plan refuses a reformatting only in the commit of the upgrade', () => {
    const having = (sql: string) => render({ migrations: { files: { 'V1__a.sql': sql } } });
    const text = (before: any[], sql: string) => formatPlan(plan(before, having(sql)));
    expect(text(having(old), next)).toMatch(
      /V1__a.sql \(spacing and comments\): changed\n[^|]* 0 refused, 0 accepted, 0 w/,
    );
    expect(text(butRecord(having(old)), next)).toMatch(
      /Refused \[migration-changed-.*only in spacing.*\n.*Merge the upgrade/,
    );
    expect(text(butRecord(having(old)), `-- Old.\n${old}`)).toContain(' 0 refused');
  });
});
