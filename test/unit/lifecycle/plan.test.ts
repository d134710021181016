import fc from 'fast-check';
import { expect, test } from 'vitest';
import { plan } from '../../../lib';
import { file, render } from '../../support/render';
import { SEED } from '../../support/specs';
import { workspace } from '../../support/workspace';

const MOVE = { after: '7d', moveTo: 'cold', replicas: 1 };
const DROP = { after: '365d', drop: true };
const ARCHIVE = { ...DROP, archive: true };
const OURS = /^(drops-|archives-moved|group-needed|partitions-pinned|single-copy)/;
const RESTORE = { cluster: { restoreSnapshot: { snapshot: 'latest' } } };

const nodes = (cold?: object) => ({ nodes: { data: [{ name: 'hot' }, ...(cold ? [{ name: 'cold', ...cold }] : [])] } });
const spec = (steps?: object[], rule: object = {}, rest: object = {}) => ({
  ...nodes({}),
  backups: { aws: { bucket: 'b' } },
  lifecycle: steps && [{ table: 'iot.readings', column: 'day', steps, ...rule }],
  ...rest,
});
const planOf = (before: object | undefined, after: object) =>
  plan(before ? render(before) : [], render(after)).clusters[0];
/** plan/faults.test.ts covers the warning when the last rule that archives goes. */
const findings = (before: object | undefined, after: object) =>
  (planOf(before, after)?.findings ?? []).filter(
    ({ rule, verdict }) => OURS.test(rule) && `${verdict} ${rule}` !== 'warning archives-moved',
  );
const verdicts = (before: object | undefined, after: object) =>
  findings(before, after).map(({ rule, verdict }) => `${verdict} ${rule}`);

test.each([
  ['a first rule', spec(), spec([DROP]), 'the drop is new'],
  ['a new step', spec([MOVE]), spec([MOVE, ARCHIVE]), 'the drop is new'],
  ['another table', spec([DROP]), spec([DROP], { table: 'iot.other' }), 'the drop is new'],
  ['a shorter age', spec([DROP]), spec([{ ...DROP, after: '52w' }]), 'they were kept for 365d'],
  ['another column', spec([DROP]), spec([DROP], { column: 'month' }), 'their age went by day'],
  ['a stated period', spec([DROP]), spec([DROP], { period: 'year' }), 'did not state a period'],
  ['a shorter period', spec([DROP], { period: 'month' }), spec([DROP], { period: 'day' }), 'their period was month'],
  ['a period that can be shorter', spec([DROP], { period: '30d' }), spec([DROP], { period: 'month' }), 'was 30d'],
  [
    'another time column',
    spec([DROP], { period: 'day' }),
    spec([DROP], { period: 'day', timeColumn: 'day' }),
    'checked by every timestamp column',
  ],
  ['the end of archive', spec([ARCHIVE]), spec([{ ...DROP, after: '999d' }]), 'they were archived first'],
  ['the end of dryRun', spec([DROP], { dryRun: true }), spec([DROP]), 'the dry run ends'],
  [
    'a drop that comes while suspended',
    spec(undefined, {}, { suspended: true }),
    spec([DROP], {}, { suspended: true }),
    'is new',
  ],
])('%s is refused until it is accepted', (_, before, after, why) => {
  const [found, ...others] = findings(before, after);
  expect([found, others]).toMatchObject([
    { rule: 'drops-more', verdict: 'refused', reason: expect.stringContaining(why) },
    [],
  ]);
  expect(verdicts(before, { ...after, accept: [found!.id] })).toEqual(['accepted drops-more']);
});

test('it says whether there is a way back', () => {
  const reason = (rest: object) => findings(spec(undefined, {}, rest), spec([DROP], {}, rest))[0]!.reason;
  expect(reason({})).toContain('A snapshot of the table is taken before');
  expect(reason({ backups: undefined })).toContain('no backups, so there is no way back');
});

test.each([
  ['ALTER CLUSTER SWAP TABLE iot.readings TO iot.old', 1],
  ['ALTER CLUSTER SWAP TABLE iot.old TO iot.readings WITH (drop_source = true)', 1],
  ['ALTER TABLE iot.old RENAME TO readings', 1],
  ['ALTER TABLE old RENAME TO readings', 0],
  ['ALTER TABLE iot.old RENAME COLUMN a TO readings', 0],
])('it tells whether %s puts other rows under a drop', (sql, count) => {
  const after = spec([DROP], {}, { migrations: { files: { 'V1__swap.sql': sql } } });
  const reasons = findings(spec([DROP]), after).map(({ reason }) => reason);
  expect(reasons).toEqual(Array(count).fill(expect.stringMatching(/that V1__swap.sql gives this name. A snapshot/)));
  expect(findings(after, { ...after, suspended: true })).toEqual([]);
});

test('an accepted id does not cover a shorter age than the one that was reviewed', () => {
  const accept = findings(spec(), spec([DROP])).map(({ id }) => id);
  expect(verdicts(spec(), spec([{ ...DROP, after: '36d' }], {}, { accept }))).toEqual(['refused drops-more']);
});

test('a change is refused exactly when some partition would fare worse', () => {
  const rule = fc.option(
    fc.record({
      days: fc.nat(2),
      column: fc.constantFrom('a', 'b'),
      drop: fc.boolean(),
      archive: fc.boolean(),
      dryRun: fc.boolean(),
    }),
    { nil: undefined },
  );
  type Rule = typeof rule extends fc.Arbitrary<infer Value> ? Value : never;
  const specOf = (r: Rule) =>
    r
      ? spec([{ after: `${r.days}d`, drop: r.drop, archive: r.drop && r.archive }], {
          column: r.column,
          dryRun: r.dryRun,
        })
      : spec();
  /** 0 is kept, 1 archived and 2 gone. */
  const fate = (r: Rule, ages: Record<string, number>) =>
    !r?.drop || r.dryRun || ages[r.column]! < r.days ? 0 : r.archive ? 1 : 2;
  const partitions = [-1, 0, 1, 2].flatMap((a) => [-1, 0, 1, 2].map((b) => ({ a, b })));
  fc.assert(
    fc.property(rule, rule, (before, after) => {
      const isWorse = partitions.some((ages) => fate(after, ages) > fate(before, ages));
      expect(verdicts(specOf(before), specOf(after))).toEqual(isWorse ? ['refused drops-more'] : []);
    }),
    { seed: SEED, numRuns: 80 },
  );
});

const store = (aws: object) => ({ backups: { aws: { bucket: 'b', ...aws } } });

test.each([
  ['another bucket', spec([ARCHIVE]), spec([ARCHIVE], {}, store({ bucket: 'c' })), ['refused archives-moved']],
  ['another folder', spec([ARCHIVE]), spec([ARCHIVE], {}, store({ basePath: 'p' })), ['refused archives-moved']],
  [
    'the store and the rule go',
    spec([ARCHIVE]),
    spec(undefined, {}, { backups: undefined }),
    ['refused archives-moved'],
  ],
  ['another schedule', spec([ARCHIVE]), spec([ARCHIVE], {}, store({ keep: 20 })), []],
  ['a store with no archives', spec([DROP]), spec([DROP], {}, store({ bucket: 'c' })), []],
  ['a drain of the group', spec([MOVE]), spec([MOVE], {}, nodes({ drain: 3 })), ['refused group-needed']],
  ['a drain below its copies', spec([MOVE]), spec([MOVE], {}, nodes({ drain: 2 })), ['refused group-needed']],
  ['a drain that leaves enough', spec([MOVE]), spec([MOVE], {}, nodes({ drain: 1 })), []],
  [
    'a move to a drained group',
    spec(undefined, {}, nodes({ drain: 3 })),
    spec([MOVE], {}, nodes({ drain: 3 })),
    ['refused group-needed'],
  ],
  [
    'a drain before the way back',
    spec([MOVE]),
    spec([{ ...MOVE, moveTo: 'hot' }], {}, nodes({ drain: 3 })),
    ['refused group-needed'],
  ],
  [
    'a drain after it',
    spec([{ ...MOVE, moveTo: 'hot' }]),
    spec([{ ...MOVE, moveTo: 'hot' }], {}, nodes({ drain: 3 })),
    [],
  ],
  [
    'the group and the rule go',
    spec([MOVE]),
    spec(undefined, {}, nodes()),
    ['refused group-needed', 'warning partitions-pinned'],
  ],
  ['a suspension', spec([MOVE]), spec([MOVE], {}, { suspended: true }), []],
  ['one copy', spec([MOVE]), spec([{ ...MOVE, replicas: 0 }]), ['refused single-copy']],
  ['a new cluster that drops', undefined, spec([DROP]), ['warning drops-old-data']],
  ['a new cluster that restores and drops', undefined, spec([DROP], {}, RESTORE), ['refused drops-more']],
  ['one that restores with a dry run', undefined, spec([DROP], { dryRun: true }, RESTORE), []],
  ['a restore under a rule that stays', spec([DROP]), spec([DROP], {}, RESTORE), ['warning drops-old-data']],
])('%s', (_, before, after, expected) => {
  expect(verdicts(before, after)).toEqual(expected);
});

test('the plan shows a rule in the words of the file, and nothing else for it', () => {
  const monitored = { monitoring: { alerts: true } };
  expect(planOf(spec(undefined, {}, monitored), spec([MOVE, ARCHIVE], {}, monitored))!.changes).toEqual([
    'lifecycle of table iot.readings, column: none → day',
    'lifecycle of table iot.readings, steps: none → [{after: 7d, moveTo: cold, replicas: 1}, {after: 365d, archive: true, drop: true}]',
  ]);
});

test('an environment that restates a rule keeps the dry run of its base, and is refused if it ends that', async () => {
  const { cli, write } = workspace();
  const child = (fields: object) => write('prod.yaml', JSON.stringify({ extends: 'base.yaml', spec: fields }));
  write('base.yaml', JSON.stringify(file(spec([DROP], { dryRun: true }))));
  child({});
  expect((await cli('render', 'prod.yaml', '-o', 'out')).code).toBe(0);
  const [rule] = spec([DROP]).lifecycle;
  child({ lifecycle: [rule] });
  expect((await cli('render', 'prod.yaml', '-o', 'out', '--check')).code).toBe(0);
  child({ lifecycle: [{ ...rule, dryRun: false }] });
  expect(await cli('render', 'prod.yaml', '-o', 'out')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('the dry run ends'),
  });
  child({ lifecycle: null });
  expect((await cli('render', 'prod.yaml', '-o', 'out')).code).toBe(0);
});

test('a longer period drops less, and an id stands for one stated period', () => {
  const stating = (period: string) => spec([DROP], { period });
  expect(planOf(stating('day'), stating('month'))!.findings).toEqual([]);
  expect(planOf(stating('week'), stating('7d'))!.findings).toEqual([]);
  const ids = ['day', 'week'].map((period) => findings(stating('year'), stating(period))[0]!.id);
  expect(new Set(ids).size).toBe(2);
});
