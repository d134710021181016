import { expect, onTestFinished, test, vi } from 'vitest';
import { PROGRESS_RECORD } from '../../../sidecar/shared/lifecycle/contract';
import { liveCluster } from '../../support/live-cluster';

const AT = '2026-01-02T03:04:05.000Z';
const lifecycle = [{ table: 'iot.readings', column: 'day', steps: [{ after: '30d', drop: true }] }];
const DONE = { result: 'done', message: '', steps: [] };

async function statusWith(
  pass?: object,
  table?: object,
  spec: object = { lifecycle },
  exists = Object.keys(table ?? {}).length > 0,
) {
  vi.setSystemTime(Date.parse(AT) + 90_000);
  onTestFinished(() => void vi.useRealTimers());
  const tables = table ? [{ table: 'iot.readings', at: AT, due: {}, ...table }] : [];
  const patch = { metadata: { annotations: { [PROGRESS_RECORD]: JSON.stringify(tables) } } };
  const db = liveCluster({ backups: false, ...spec, patches: [{ kind: 'ConfigMap', name: 'crate-state-db', patch }] });
  if (exists) db.database.tables = ['iot.readings'];
  if (pass) db.record('lifecycle', pass);
  return db.status();
}

test('it says that no pass has run yet', async () => {
  expect((await statusWith()).text).toContain('Last lifecycle pass: none\nTable iot.readings: not surveyed yet');
});

test('it shows what is due, and what the last change was', async () => {
  const table = {
    partitions: 40,
    dryRun: true,
    due: { move: 2, drop: 3 },
    dropping: ['2025-01-01T00:00:00Z', '2025-01-03T00:00:00Z'],
    last: { at: '2026-01-01T00:20:00.000Z', done: { optimize: 1, archive: 2, drop: 2 } },
  };
  const { text, state } = await statusWith(DONE, table);
  expect([state, text.split('\n').slice(-2)]).toEqual([
    'settled',
    [
      `Last lifecycle pass: done at ${AT}, 1 min 30 s ago`,
      'Table iot.readings: 40 partition(s), dry run, 2 to move, 3 to drop (the periods that begin from 2025-01-01T00:00:00Z to 2025-01-03T00:00:00Z) (as of 2026-01-02T03:04:05.000Z, 1 min 30 s ago); last change at 2026-01-01T00:20:00.000Z, 1 d 2 h ago: 1 optimized, 2 archived, 2 dropped',
    ],
  ]);
});

const reason = { code: 'period-unknown', table: 'iot.readings', column: 'day', detail: 'bigint, not generated' };
const FAILED = { result: 'failed', message: '', steps: [{ step: 'partitions', result: 'failed', reasons: [reason] }] };

test.each([
  [
    FAILED,
    { partitions: 1 },
    /but the last lifecycle pass failed[^]*\(as of 2026[^]*\[lifecycle-failed\].*bigint, not generated/,
  ],
  [
    { ...DONE, result: 'waiting' },
    {},
    /but a lifecycle rule has no table[^]*\[lifecycle-idle\]: iot.readings does not exist/,
  ],
  [DONE, { partitions: 3, undated: { partitions: 1, example: 'n/a' } }, /without a date[^]*a value such as "n\/a"/],
  [DONE, { partitions: 3, closed: 2 }, /\[lifecycle-idle\]: 2 closed partition/],
  [
    DONE,
    { partitions: 3, misdated: 1 },
    /but a table has rows from before 1971[^]*1 partition\(s\) of iot.readings begin/,
  ],
  [DONE, { partitions: 3, unread: { partitions: 2, schedules: ['sums'] } }, /2 partition.* until the schedule sums/],
  [DONE, { partitions: 3, snapshot: 'safety-x' }, /nothing due, saved before its first drop in safety-x/],
  [{ ...DONE, revision: 'old' }, { partitions: 1 }, /done at \S+, 1 min 30 s ago, for an earlier commit/],
])('trouble %# is told, and holds up no rollout', async (pass, table, words) => {
  expect(await statusWith(pass, table)).toEqual(
    expect.objectContaining({ state: 'settled', text: expect.stringMatching(words) }),
  );
});

test('the records of rules that have gone are not shown', async () => {
  expect((await statusWith(FAILED, {}, {})).text).not.toMatch(/lifecycle|iot\.readings/);
});

test('a table that was dropped or created since the last pass is not shown as it was then', async () => {
  const dropped = await statusWith(DONE, { partitions: 40, due: { drop: 3 }, closed: 2 }, { lifecycle }, false);
  expect(dropped.text).toMatch(/Table iot\.readings: the table does not exist[^]*iot\.readings does not exist/);
  expect(dropped.text).not.toContain('partition');
  const created = await statusWith(DONE, {}, { lifecycle }, true);
  expect(created.text).toMatch(/matches its manifests\n[^]*Table iot\.readings: not surveyed yet$/);
});
