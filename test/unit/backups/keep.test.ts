import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { plan } from '../../../lib';
import { shortenedRetention } from '../../../lib/plan/rules/retention';
import { DEFAULT_KEEP } from '../../../lib/spec/resolve/stores';
import { expired, kept } from '../../../sidecar/shared/backups/keep';
import { parseSnapshotName, snapshotName } from '../../../sidecar/shared/naming';
import { kindOfJob } from '../../../sidecar/tasks/backup';
import { render } from '../../support/render';
import { DAY, HOUR, NOW, snapshot } from '../../support/snapshots';
import { SEED } from '../../support/specs';

/** The ages, in hours, that are left after a run of backups with these gaps, each followed by retention. */
function after(gaps: number[], keep: Parameters<typeof kept>[1]) {
  let [all, time] = [[] as { time: number }[], NOW];
  for (const gap of gaps) all = kept([{ time: (time += gap * HOUR) }, ...all], keep);
  return all.map((each) => (time - each.time) / HOUR);
}
const every = (hours: number, days: number): number[] => Array(Math.round((days * 24) / hours)).fill(hours);

describe('keep', () => {
  test('the default keeps 14 nightly backups, 14 weekly ones, and 24 hours and 14 days of hourly ones', () => {
    expect(after(every(24, 40), DEFAULT_KEEP)).toEqual(Array.from({ length: 14 }, (_, i) => i * 24));
    expect(after(every(168, 140), DEFAULT_KEEP)).toHaveLength(14);
    const hourly = after(every(1, 20), DEFAULT_KEEP);
    expect([hourly.slice(0, 24), hourly.length]).toEqual([Array.from({ length: 24 }, (_, i) => i), 24 + 12]);
    expect(hourly.at(-1)).toBeGreaterThan(12 * 24);
  });

  test('weeks and months reach as far back as they say', () => {
    const ages = after(every(24, 400), { daily: 7, weekly: 4, monthly: 6 }).map((hours) => hours / 24);
    expect(ages.filter((days) => days < 7)).toHaveLength(7);
    expect(ages.filter((days) => days > 31)).toHaveLength(4);
    expect(ages.at(-1)).toBeGreaterThan(120);
  });

  test('the first backup after a long pause deletes only the oldest', () => {
    expect(after([...every(24, 20), 90 * 24], { hourly: 24, daily: 14 })).toHaveLength(14);
  });

  const history = fc
    .array(
      fc.record({
        gap: fc.constantFrom(0.1, 1, 24, 200),
        kind: fc.constantFrom('auto', 'auto', 'manual', 'safety'),
        tables: fc.subarray(['doc.a', 'doc.b', 'cdk8s.ledger']),
        lacks: fc.constantFrom(undefined, undefined, 'tables'),
      }),
      { maxLength: 40, size: 'max' },
    )
    .map((all) => {
      let hours = 0;
      return all.map(({ gap, ...fields }) => snapshot({ ...fields, age: (hours += gap) * HOUR }));
    });
  const keeps = fc.constantFrom(1, 3, DEFAULT_KEEP, { daily: 2 }, { hourly: 3, weekly: 2 });

  test('no other snapshot pushes out a whole scheduled backup', () => {
    fc.assert(
      fc.property(history, keeps, (all, keep) => {
        const whole = all.filter(
          (each) => each.kind === 'auto' && !each.lacks && each.tables.some((t) => /^doc/.test(t)),
        );
        const gone = expired(all, keep, NOW).filter((each) => whole.includes(each));
        expect(expired(whole, keep, NOW)).toEqual(expect.arrayContaining(gone));
      }),
      { seed: SEED },
    );
  });

  test('nothing is deleted that release 0.2.0 would have kept, which is the newest 14 or that number', () => {
    fc.assert(
      fc.property(history, fc.constantFrom(undefined, 1, 5), (all, keep) => {
        const old = all.filter(({ kind, lacks }) => kind === 'auto' && !lacks);
        const gone = expired(old, keep ?? DEFAULT_KEEP, NOW);
        expect(old.slice(0, keep ?? 14).filter((each) => gone.includes(each))).toEqual([]);
      }),
      { seed: SEED },
    );
  });

  test('unscheduled snapshots go after 14 days, unless one is the only whole backup', () => {
    const [young, old, safety] = [
      snapshot({ kind: 'manual', age: 13 * DAY }),
      snapshot({ kind: 'manual', age: 15 * DAY }),
      snapshot({ kind: 'safety', age: 16 * DAY }),
    ];
    expect([expired([young, old, safety], 1, NOW), expired([old, safety], 1, NOW)]).toEqual([[old, safety], [safety]]);
  });

  test('a failed snapshot goes once a good one has followed, and an unreadable or running one never', () => {
    const all = [
      snapshot({ age: 1, state: 'IN_PROGRESS' }),
      snapshot({ age: HOUR, state: 'PARTIAL' }),
      snapshot({ age: 2 * HOUR }),
      snapshot({ age: 3 * HOUR, state: 'PARTIAL' }),
      snapshot({ age: 4 * HOUR, state: 'FAILED', started: null }),
    ];
    expect(expired(all, 1, NOW)).toEqual([all[3]]);
  });
});

test("a snapshot's name gives back all that went into it", () => {
  const parts = fc.record({
    kind: fc.constantFrom('auto', 'manual', 'safety', 'entry' as const),
    cluster: fc.constant('0123456789ab'),
    time: fc.integer({ min: 0, max: 4e9 }).map((seconds) => seconds * 1000),
    label: fc.constantFrom('9c4e', 'v7-2', 'doc_events'),
    lacks: fc.constantFrom(undefined, 'tables', 'blobs' as const),
  });
  fc.assert(
    fc.property(parts, (each) => {
      expect(parseSnapshotName(snapshotName(each as any))).toEqual(each);
    }),
    { seed: SEED },
  );
});

test("only a CronJob's own Job counts as scheduled", () => {
  const jobs = [
    'crate-backup-db-29999999',
    'crate-backup-db-now-123456',
    'backup-1798761600',
    'crate-backup-db-1798761600',
  ];
  expect(jobs.map(kindOfJob)).toEqual(['auto', 'manual', 'manual', 'manual']);
});

describe('plan', () => {
  const aws = (fields?: object) => render(fields ? { backups: { aws: { bucket: 'b', ...fields } } } : {});
  const verdicts = (before: object, next?: object) =>
    plan(aws(before), aws(next)).clusters.flatMap(({ findings }) =>
      findings.map(({ rule, verdict }) => `${rule} ${verdict}`),
    );
  const hourly = { cron: '0 * * * *' };

  test.for<[object, object | undefined, string]>([
    [{}, undefined, 'backups-removed'],
    [{}, { basePath: 'other' }, 'backups-moved'],
    [{}, { bucket: 'other' }, 'backups-moved'],
    [{}, { keep: 13 }, 'backups-shortened'],
    [{ keep: 30 }, {}, 'backups-shortened'],
    [{ keep: 14 }, { keep: 14, cron: '0 2,14 * * *' }, 'backups-shortened'],
    [{ keep: { daily: 14, monthly: 6 } }, { keep: { daily: 30 } }, 'backups-shortened'],
    [{ keep: { daily: 14, monthly: 6 } }, { keep: { daily: 7, monthly: 12 } }, 'backups-shortened'],
    [hourly, { ...hourly, keep: { daily: 14 } }, 'backups-shortened'],
    [hourly, { ...hourly, keep: 14 }, 'backups-shortened'],
  ])('refuses %j → %j', ([before, next, rule]) => expect(verdicts(before, next)).toEqual([`${rule} refused`]));

  test.for([
    [{ keep: 14 }, {}],
    [{}, { keep: 14 }],
    [{}, hourly],
    [hourly, {}],
    [{}, { keep: { hourly: 24, daily: 14 } }],
    [{}, { keep: { daily: 14, monthly: 6 } }],
    [{ keep: 14 }, { ...hourly, keep: { hourly: 24, daily: 14 } }],
    [{ keep: { weekly: 4 } }, { keep: { daily: 28 } }],
  ])('lets %j → %j pass', ([before, next]) => expect(verdicts(before!, next)).toEqual([]));

  test('says how far the backups reach, before and after', () => {
    expect(shortenedRetention({ keep: 14, cron: '@daily' }, { keep: 14, cron: '@hourly' })).toEqual([14, 14 / 24]);
  });
});
