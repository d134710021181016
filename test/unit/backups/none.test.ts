import { expect, test } from 'vitest';
import { formatPlan, plan } from '../../../lib';
import { liveCluster } from '../../support/live-cluster';
import { problems, render } from '../../support/render';

const [S3, VOLUME] = [{ aws: { bucket: 'b' } }, { volume: { claimName: 'shared' } }];
const planOf = (a: any, b: any) => plan(a ? render(a) : [], render(b)).clusters[0]!;
const refusals = (a: any, b: any) =>
  planOf(a, b).findings.flatMap(({ verdict, rule }) => (verdict === 'refused' ? rule : []));
const on = (version: string, backups?: unknown, rollout?: string) => ({ cluster: { version }, backups, rollout });

test.for<[string, unknown, unknown, string | undefined, boolean]>([
  ['no store', undefined, undefined, undefined, true],
  ['an empty section', {}, {}, undefined, true],
  ['no store, and no supervision', undefined, undefined, 'rolling', true],
  ['backups: false taken away', false, undefined, undefined, true],
  ['backups: false', undefined, false, undefined, false],
  ['a store', VOLUME, VOLUME, 'rolling', false],
  ['a new bucket, to which the task takes a snapshot first', undefined, S3, undefined, false],
  ['a new bucket, and no task', undefined, S3, 'rolling', true],
  ['a new volume, which the old pods lack', undefined, VOLUME, undefined, true],
])('a new minor version with %s', ([, before, after, rollout, isRefused]) => {
  expect(refusals(on('6.3.7', before, rollout), on('6.4.3', after, rollout))).toEqual(
    isRefused ? ['upgrade-without-backups'] : [],
  );
});

test('a patch release needs no backups, and the remedy for a minor one leads there', () => {
  expect(refusals(on('6.4.1'), on('6.4.3'))).toEqual([]);
  expect(planOf(on('6.3.7'), on('6.4.3')).findings[0]!.remedy).toMatch(
    /^Stay on 6\.3\.7 and name a store.*backups: false/,
  );
  expect([refusals(on('6.3.7'), on('6.3.7', VOLUME)), refusals(on('6.3.7', VOLUME), on('6.4.3', VOLUME))]).toEqual([
    [],
    [],
  ]);
});

test.for<[unknown, boolean]>([
  [undefined, true],
  [{}, true],
  [false, false],
  [S3, false],
])('with backups: %j, plan and status say that there are none: %s', async ([backups, says]) => {
  const plans = [[], render({ backups })].map((before) =>
    plan(before, render({ backups, roles: [{ name: 'readers' }] })),
  );
  const { text, state } = await liveCluster({ backups }).status();
  const texts = [formatPlan(plans[0]!), formatPlan(plans[1]!, 'markdown'), text];
  expect([state, ...texts.map((each) => each.includes('has no backups'))]).toEqual(['settled', says, says, says]);
});

test('backups: false restarts nothing, does not hide the end of backups, and has no opposite', () => {
  expect(planOf({}, { backups: false })).toMatchObject({
    changes: ['backups: none → false'],
    restarts: [],
    findings: [],
  });
  expect(refusals({ backups: S3 }, { backups: false })).toEqual(['backups-removed']);
  expect(problems('error', { backups: true })).toEqual([expect.stringMatching(/^spec\.backups: true names no store/)]);
});
