/** Where a change passes from everyday work to a warning, and from that to a refusal. */
import { expect, test } from 'vitest';
import { plan } from '../../../lib/plan';
import { renderCluster } from '../../../lib/render';
import { RUNTIME_SETTINGS, STATIC_SETTINGS } from '../../../lib/spec/setting-names';
import { file, render } from '../../support/render';

const findings = (before: object, after: object) =>
  plan(render(before), render(after))
    .clusters.flatMap((cluster) => cluster.findings)
    .filter(({ rule }) => rule !== 'drain-unproved')
    .map(({ verdict, rule }) => `${verdict} ${rule}`);

const data = (...groups: object[]) => ({ nodes: { data: groups } });
const disk = (fields: object) => ({ resources: { disk: fields } });
const cold = (fields: object) => ({ name: 'cold', ...disk({ size: '1Ti' }), ...fields });
const FILTER = 'stats.jobs_log_filter';
const RISKY = ['warning risky-setting'];

test.for<[string, string, string[]]>([
  ['stats.enabled', 'false', RISKY],
  ['stats.breaker.log.jobs.limit', '10%', []],
  ['stats.breaker.log.jobs.limit', '80%', RISKY],
  ['stats.jobs_log_expiration', '2h', []],
  ['cluster.info.update.interval', '1m', []],
  ['cluster.info.update.interval', '1d', RISKY],
  ['indices.query.bool.max_clause_count', '10', RISKY],
  ['indices.recovery.max_concurrent_file_chunks', '8', RISKY],
  ['cluster.routing.rebalance.enable', 'none', []],
  [FILTER, 'error IS NOT NULL', []],
])('%s: %s', ([name, value, expected]) => {
  expect(findings({}, { cluster: { settings: { [name]: value } } })).toEqual(expected);
});

test('no setting takes a meaningless value into crate.yml in silence', () => {
  const before = render({});
  const silent = [...RUNTIME_SETTINGS, ...STATIC_SETTINGS].filter((name) => {
    if (name.includes('*')) return false;
    const next = renderCluster(file(data({ settings: { [name]: 'nonsense' } })));
    if (!next.cluster) return false;
    const { findings: found, warnings = [] } = plan(before, next.objects).clusters[0]!;
    return found.length === 0 && !warnings.some((each) => each.new);
  });
  // These are free text to CrateDB.
  expect(silent).toEqual(['http.cors.allow-headers', 'http.cors.allow-methods', 'http.cors.allow-origin', 'path.repo']);
});

test.for<[string, object, object, string[]]>([
  ['a filter of a group', {}, data({ settings: { [FILTER]: 'error IS NULL' } }), ['warning unchecked']],
  ['a group that logs everything', {}, data({ settings: { [FILTER]: 'true' } }), []],
  ['a drain left on many', data({ replicas: 5, drain: 1 }), data({ replicas: 4, drain: 1 }), ['warning drain-left']],
  ['a drain left on few', data({ replicas: 4, drain: 1 }), data({ replicas: 3, drain: 1 }), ['refused drain-left']],
  [
    'a drain left while suspending',
    data({ replicas: 6, drain: 1 }),
    { ...data({ replicas: 5, drain: 1 }), suspended: true },
    ['refused drain-while-suspended', 'warning address-lost'],
  ],
  ['autoGrow for growTo', data(disk({ growTo: '64Gi' })), data(disk({ autoGrow: { upTo: '64Gi' } })), []],
  [
    'autoGrow below the old growTo',
    data(disk({ growTo: '128Gi' })),
    data(disk({ autoGrow: { upTo: '64Gi' } })),
    ['refused grow-to-lowered'],
  ],
  ['a drain of two in three', data({ replicas: 9 }), data({ replicas: 9, drain: 6 }), []],
  ['a drain onto small disks', data({}, cold({})), data({}, cold({ drain: 3 })), ['warning unusual-amount']],
  [
    'a drain onto disks that grow',
    data({}, cold({})),
    data(disk({ autoGrow: { upTo: '1Ti' } }), cold({ drain: 3 })),
    [],
  ],
])('%s', ([, before, after, expected]) => {
  expect(findings(before, after)).toEqual(expected);
});
