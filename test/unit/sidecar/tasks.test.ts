import { expect, test } from 'vitest';
import { SqlError } from '../../../sidecar/sql';
import { expired } from '../../../sidecar/tasks/backup';
import { bytesOf } from '../../../sidecar/tasks/disks';
import { chooseSnapshot, restoreClause } from '../../../sidecar/tasks/restore-plan';
import { Failed, Waiting } from '../../../sidecar/tasks/step';
import { Steps } from '../../../sidecar/tasks/steps';

const request = (fields: any = {}) => ({
  snapshot: 'latest',
  type: 'all',
  tables: [],
  sections: [],
  partitions: [],
  ...fields,
});

test('retention counts good snapshots only, and spares one in progress and the latest failure', () => {
  const states = ['IN_PROGRESS', 'SUCCESS', 'SUCCESS', 'PARTIAL', 'SUCCESS', 'FAILED'];
  const snapshots = states.map((state, started) => ({ name: `s${started}`, state, started }));
  expect(expired(snapshots, 2).map(({ name }) => name)).toEqual(['s3', 's1']);
});

test('latest is the newest good snapshot that has what is asked for', () => {
  const snapshots = [
    { name: 'empty', state: 'SUCCESS', tables: [] },
    { name: 'partial', state: 'PARTIAL', tables: ['doc.a', 'doc.b'] },
    { name: 'newer', state: 'SUCCESS', tables: ['doc.a'] },
    { name: 'older', state: 'SUCCESS', tables: ['doc.a', 'doc.b'] },
  ];
  expect(chooseSnapshot(request(), snapshots).name).toBe('newer');
  expect(chooseSnapshot(request({ type: 'tables', tables: [['doc', 'b']] }), snapshots).name).toBe('older');
  expect(() => chooseSnapshot(request({ snapshot: 'partial' }), snapshots)).toThrow(
    /no good snapshot.*partial \(PARTIAL\)/,
  );
});

test('a restore quotes names and binds values', () => {
  const partitions = [{ table: ['doc', 'a"; --'], columns: [{ name: 'day', value: "'; --" }] }];
  expect(restoreClause(request({ type: 'partitions', partitions }))).toEqual([
    'TABLE "doc"."a""; --" PARTITION ("day" = ?)',
    ["'; --"],
  ]);
});

test("the API server's quantities compare as bytes", () => {
  expect(['1Gi', '1500M', '1e3', '2k', '1000m'].map(bytesOf)).toEqual([2 ** 30, 1.5e9, 1000, 2000, 1]);
});

test.for([
  [new Failed('no'), 1],
  [new SqlError(4000, 'refused'), 3],
  [new Waiting('later'), undefined],
  [new Error('ECONNREFUSED'), undefined],
] as const)('%s fails a step after %s passes', async ([cause, passes]) => {
  const steps = new Steps();
  const results = [];
  for (let i = 0; i < 100; i++) results.push(await steps.run('step', () => Promise.reject(cause)));
  expect(results.indexOf('failed') + 1 || undefined).toBe(passes);
});
