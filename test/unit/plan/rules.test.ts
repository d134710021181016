import { describe, expect, test } from 'vitest';
import { plan } from '../../../lib/plan';
import { PRIVATE_IPV4 } from '../../../lib/spec/cidr';
import { find, render } from '../../support/render';

const verdicts = (before: any[], after: any[], verdict: string) =>
  plan(before, after)
    .clusters.flatMap(({ findings }) => findings)
    .filter((finding) => finding.verdict === verdict);
const refusals = (a: any, b: any) => verdicts(render(a), render(b), 'refused').map(({ rule }) => rule);
const warnings = (a: any, b: any) => verdicts(render(a), render(b), 'warning').map(({ rule }) => rule);
const remedy = (a: any, b: any) => plan(render(a), render(b)).clusters[0]!.findings[0]!.remedy;

const on = (version: string, rest: any = {}) => ({ backups: false, ...rest, cluster: { version } });
const cluster = (fields: any, rest: any = {}) => ({ ...rest, cluster: fields });
const data = (...groups: any[]) => ({ nodes: { data: groups } });
const disk = (fields: any) => data({ resources: { disk: fields } });
const masters = (replicas: number, group: any = {}) => ({ nodes: { master: { replicas }, data: [group] } });
const stopped = (spec: any) => ({ ...spec, suspended: true });
const rolling = (spec: any) => ({ ...spec, backups: false, rollout: 'rolling' });
const cold = (fields: any = {}) => ({ name: 'cold', ...fields });
const secret = { secretKeyRef: { name: 's', key: 'k' } };
const ssl = { keystore: secret, keystorePassword: secret };
const nodeToNode = cluster({ ssl: { ...ssl, nodeToNode: true } });

describe('versions', () => {
  test('gcs is refused with a release that cannot log in to it, and each remedy leads to one that can', () => {
    const gcs = { bucket: 'b', projectId: 'p', clientId: 'c', clientEmail: 'e', privateKeyId: 'i', privateKey: secret };
    const at = (version: string) => on(version, { backups: { gcs } });
    expect(verdicts([], render(at('6.4.3')), 'refused').map(({ rule }) => rule)).toEqual(['store-login']);
    expect(refusals(on('6.4.3'), at('6.4.3'))).toEqual(['store-login']);
    expect(refusals(at('6.3.6'), at('6.3.7'))).toEqual(['store-login']);
    expect(remedy(at('6.3.6'), at('6.4.2'))).toContain('Set cluster.version to 6.4.1');
    expect(remedy(at('6.2.11'), at('6.4.1'))).toContain('Set cluster.version to 6.3.6, merge');
    expect(refusals(at('6.2.11'), at('6.3.6'))).toEqual([]);
    expect(refusals(at('6.3.6'), at('6.4.1'))).toEqual([]);
    expect(refusals(at('6.4.3'), at('6.4.1'))).toEqual([]);
    expect(refusals(at('6.4.3'), { ...at('6.4.3'), roles: [{ name: 'readers' }] })).toEqual([]);
  });

  test.for([
    ['6.4.1', '6.3.6', ['downgrade']],
    ['6.0.8', '5.10.16', ['downgrade']],
    ['6.4.1', '6.4.0', []],
    ['6.3.6', '6.4.1', []],
    ['5.9.5', '5.10.0', []],
    ['6.2.6', '6.4.0', ['skipped-version']],
    ['5.9.13', '6.0.8', ['skipped-version']],
    ['5.10.1', '6.0.6', []],
    ['5.10.0', '6.0.6', ['patch-first']],
    ['6.0.2', '6.1.4', []],
    ['6.0.1', '6.1.4', ['patch-first']],
    ['6.1.2', '6.2.6', []],
    ['6.1.1', '6.2.6', ['patch-first']],
    ['6.2.0', '6.3.2', []],
    ['5.10.16', '6.0.5', ['data-loss-release']],
    ['6.0.8', '6.1.3', ['data-loss-release']],
    ['6.1.6', '6.2.5', ['data-loss-release']],
    ['6.3.2', '6.3.1', ['data-loss-release']],
    ['6.3.1', '6.3.1', []],
  ] as [string, string, string[]][])('%s to %s', ([from, to, rules]) => {
    expect(refusals(on(from), on(to))).toEqual(rules);
  });

  test.for([
    ['5.10.0', '6.4.1', '5.10.16'],
    ['5.10.3', '6.4.1', '6.0.8'],
    ['6.1.1', '6.2.6', '6.1.6'],
    ['6.2.6', '6.3.0', '6.3.7'],
    ['5.7.6', '5.10.16', '5.8.7'],
    ['5.8.7', '5.10.16', '5.9.13'],
  ])('the remedy for %s to %s is %s, which passes', ([from, to, step]) => {
    expect(remedy(on(from!), on(to!))).toContain(`Set cluster.version to ${step} `);
    expect(refusals(on(from!), on(step!))).toEqual([]);
  });

  test('an image set through podTemplate counts', () => {
    const podTemplate = { spec: { containers: [{ name: 'crate', image: 'mirror.example.com:5000/crate:6.2.9' }] } };
    expect(refusals({}, data({ podTemplate }))).toEqual(['downgrade']);
  });
});

test.for<[string, any, any, string[]]>([
  ['a larger disk', disk({ size: '32Gi' }), disk({ size: '64Gi' }), ['disk-changed']],
  ['the same size in other words', disk({ size: '32Gi' }), disk({ size: '32768MiB' }), []],
  ['a storage class', {}, disk({ storageClass: 'fast' }), ['disk-changed']],
  ['a second disk', {}, disk({ count: 2 }), ['disk-changed']],
  ['another claim template', {}, data({ adopt: { claimTemplate: 'data' } }), ['disk-changed']],
  ['a higher growTo', disk({ growTo: '1Ti' }), disk({ growTo: '1025Gi' }), []],
  ['a lower growTo', disk({ growTo: '1Ti' }), disk({ growTo: '1023Gi' }), ['grow-to-lowered']],
  ['growTo dropped', disk({ growTo: '1Ti' }), {}, ['grow-to-lowered']],
  ['cluster.name changed', {}, cluster({ name: 'other' }), ['cluster-name']],
  ['cluster.name spelled out', {}, cluster({ name: 'db' }), []],
  ['a data path changed', {}, data({ adopt: { dataPath: 'data' } }), ['data-path']],
  ['a data path spelled out', {}, data({ adopt: { dataPath: '.' } }), []],
  [
    'the headless name given to the client Service',
    cluster({ service: { discoveryName: 'x' } }),
    cluster({ service: { name: 'x' } }),
    ['immutable-field'],
  ],

  ['fewer nodes with no drain', data({ replicas: 5 }), data({ replicas: 4 }), ['not-drained']],
  [
    'fewer nodes than were drained',
    data({ replicas: 5, drain: 1 }),
    data({ replicas: 3 }),
    ['not-drained', 'drain-unproved'],
  ],
  ['drain and replicas at once', data({ replicas: 5 }), data({ replicas: 4, drain: 1 }), ['not-drained']],
  ['the drained nodes removed', data({ replicas: 5, drain: 2 }), data({ replicas: 3 }), ['drain-unproved']],
  [
    'drain left in place',
    data({ replicas: 4, drain: 1 }),
    data({ replicas: 3, drain: 1 }),
    ['drain-left', 'drain-unproved'],
  ],
  ['the rest of a drain left', data({ replicas: 5, drain: 2 }), data({ replicas: 4, drain: 1 }), ['drain-unproved']],
  ['a drain begun', {}, data({ drain: 1 }), []],
  ['a drain begun while suspended', stopped({}), stopped(data({ drain: 1 })), ['drain-while-suspended']],
  ['suspending', data({ replicas: 5 }), stopped(data({ replicas: 5 })), []],
  ['suspending with replicas: 0', masters(3, { replicas: 5 }), masters(3, { replicas: 0 }), []],
  ['one group of two at 0', data({}, cold()), data({}, cold({ replicas: 0 })), ['not-drained']],
  ['resuming', stopped(data({ replicas: 5 })), data({ replicas: 5 }), []],
  ['resuming with fewer', stopped(data({ replicas: 5 })), data({ replicas: 4 }), ['not-drained']],
  ['shrinking while suspended', stopped(data({ replicas: 5 })), stopped(data({ replicas: 4 })), ['not-drained']],

  ['six masters to three', masters(6), masters(3), ['quorum']],
  ['five masters to three', masters(5), masters(3), []],
  ['three masters to two', masters(3), masters(2), ['quorum']],
  ['two nodes to one', data({ replicas: 2, drain: 1 }), data({ replicas: 1 }), ['quorum', 'drain-unproved']],
  ['three nodes to two beside masters', masters(3, { drain: 1 }), masters(3, { replicas: 2 }), ['drain-unproved']],
  ['one node to three', data({ replicas: 1 }), {}, []],
  ['dedicated masters added', {}, masters(3), []],
  ['dedicated masters removed', masters(3), {}, ['masters-moved']],
  ['groups reordered', stopped(data({}, cold())), stopped(data(cold(), {})), ['masters-moved']],
  [
    'groups reordered beside masters',
    { nodes: { master: {}, data: [{}, cold()] } },
    { nodes: { master: {}, data: [cold(), {}] } },
    [],
  ],

  ['a group added', {}, data({}, cold()), []],
  ['a group removed', data({}, cold()), {}, ['group-removed']],
  ['a partly drained group removed', data({}, cold({ drain: 2 })), {}, ['group-removed', 'drain-unproved']],
  ['a drained group removed', data({}, cold({ drain: 3 })), {}, ['drain-unproved']],
  ['a group renamed', data({}, cold()), data({}, { name: 'warm' }), ['group-removed']],
  ['a group of unknown size removed', data({ replicas: 0 }, cold({ replicas: 0 })), {}, ['group-removed']],

  ['two groups restart', data({}, cold()), cluster({ restart: 'now' }, data({}, cold())), []],
  ...(
    [
      ['two groups restart', on('6.3.6', data({}, cold())), data({}, cold()), ['groups-restart']],
      ['one of two is held', on('6.3.6', data({}, cold())), data({}, cold({ hold: true })), []],
      ['masters restart beside a group', on('6.3.6', masters(3)), masters(3), []],
      ['two groups change while suspended', stopped(on('6.3.6', data({}, cold()))), data({}, cold()), []],
      ['one hold released', data({ hold: true }, cold({ hold: true })), data({}, cold({ hold: true })), []],
      ['two holds released', data({ hold: true }, cold({ hold: true })), data({}, cold()), ['groups-restart']],
    ] as [string, any, any, string[]][]
  ).map(([title, a, b, rules]): [string, any, any, string[]] => [`rolling: ${title}`, rolling(a), rolling(b), rules]),
  [
    'a version while held',
    on('6.3.6', data({}, cold({ hold: true }))),
    on('6.4.3', data({}, cold({ hold: true }))),
    ['version-while-held'],
  ],
  ['node-to-node TLS on', cluster({ ssl }), nodeToNode, ['needs-full-stop']],
  ['node-to-node TLS off', nodeToNode, cluster({ ssl }), ['needs-full-stop', 'tls-off']],
  ['node-to-node TLS as it suspends', cluster({ ssl }), stopped(nodeToNode), []],
  ['node-to-node TLS as it resumes', stopped(cluster({ ssl })), nodeToNode, []],
])('%s', ([, before, after, rules]) => {
  expect(refusals(before, after)).toEqual(rules);
});

test('a remedy is the exact edit', () => {
  expect(remedy(disk({ size: '32Gi' }), disk({ size: '64GiB' }))).toBe('Write disk: {size: 32Gi, growTo: 64Gi}.');
  expect(remedy(data({ replicas: 5 }), data({ replicas: 3 }))).toMatch(/replicas: 5 and set drain: 2;.*replicas: 3/);
  expect(remedy(rolling(on('6.3.6', data({}, cold()))), rolling(data({}, cold())))).toMatch(
    /^Set hold: true on cold\./,
  );
});

test.for([
  ['StatefulSet', (spec: any) => (spec.selector.matchLabels.extra = 'x'), ['immutable-field']],
  ['Job', (spec: any) => (spec.template.spec.priorityClassName = 'x'), ['immutable-field']],
  ['Job', (spec: any) => (spec.backoffLimit = 1), []],
] as const)('a patch to a %s: %#', ([kind, patch, rules]) => {
  const patched = structuredClone(render());
  patch(find(patched, kind).spec);
  expect(verdicts(render(), patched, 'refused').map(({ rule }) => rule)).toEqual(rules);
});

const listed = (...allowedCIDRs: string[]) => cluster({ allowedCIDRs });
const user = (fields: any) => ({
  users: [{ name: 'app', password: secret, grants: [{ privileges: ['ALL'] }], ...fields }],
});
const typed = { annotations: { 'service.beta.kubernetes.io/aws-load-balancer-type': 'nlb' } };
const internal = { annotations: { 'service.beta.kubernetes.io/azure-load-balancer-internal': 'true' } };
const aws = { platform: 'aws' };
const routed = { exposure: 'traefik', allowedCIDRs: [...PRIVATE_IPV4] };
const unlisted = cluster({ exposure: 'traefik' });
const restarted = (spec: any) => cluster({ restart: 'now' }, spec);

test.for<[string, any, any, string[]]>([
  ['one range of two removed', listed('10.0.0.0/8', '192.0.2.1'), listed('10.0.0.0/8'), ['address-lost']],
  ['a range narrowed', listed('10.0.0.0/16'), listed('10.0.0.0/26'), ['address-lost']],
  ['a private range widened', listed('10.0.0.0/16', 'fd00::/64'), listed('10.0.0.0/8', 'fd00::/48'), []],
  ['an office added', listed('203.0.113.7'), listed('203.0.113.7', '192.0.2.0/24'), []],
  ['a large public range added', listed('192.0.2.1'), listed('192.0.2.1', '198.0.0.0/8'), ['allow-list-widened']],
  ['the other private ranges added', listed('10.0.0.0/8'), listed(...PRIVATE_IPV4), []],
  ['TLS on', {}, cluster({ ssl }), ['tls-required']],
  ['an internal balancer added', cluster({ exposure: 'clusterip' }), cluster({ service: internal }), []],
  ['resumed as it was', stopped({}), {}, []],
  ['grants narrowed', user({}), user({ grants: [{ privileges: ['DQL'], schema: 'doc' }] }), ['privileges-lost']],
  ['every privilege taken', user({}), user({ grants: [] }), ['privileges-lost']],
  ['one node restarts', data({ replicas: 1 }), restarted(data({ replicas: 1 })), ['downtime']],
  ['two nodes restart', data({ replicas: 2 }), restarted(data({ replicas: 2 })), ['downtime']],
  ['the only data node restarts', masters(3, { replicas: 1 }), restarted(masters(3, { replicas: 1 })), ['downtime']],
  ['three nodes restart', {}, restarted({}), []],
  ['the balancer goes', {}, cluster(routed), ['address-lost']],
  ['the balancer goes with a suspension', aws, stopped(aws), ['address-lost']],
  ['the host name goes', cluster({ externalDNS: 'db.example.com' }), {}, ['address-lost']],
  ['a host name comes', {}, cluster({ externalDNS: 'db.example.com' }), []],
  ['the balancer goes on AWS', aws, cluster(routed, aws), ['address-lost', 'orphaned-balancer']],
  ['it goes, with its type kept', aws, cluster({ ...routed, service: typed }, aws), ['address-lost']],
  ['resuming from replicas: 0', data({ replicas: 0 }), {}, ['size-unknown']],
])('warns: %s', ([, before, after, rules]) => {
  expect([warnings(before, after), refusals(before, after)]).toEqual([rules, []]);
});

test.for<[string, any, any, string[]]>([
  ["Traefik's last range removed", cluster(routed), unlisted, ['public-plaintext', 'allow-list-removed']],
  ['that while suspended', stopped(cluster(routed)), stopped(unlisted), ['public-plaintext', 'allow-list-removed']],
  ['the last range removed', listed('10.0.0.0/8'), {}, ['allow-list-removed']],
  ['a range of everything', listed('192.0.2.1'), listed('192.0.2.1', '0.0.0.0/0'), ['allow-list-removed']],
  ['TLS off', cluster({ ssl }), {}, ['tls-off']],
  ['plaintext allowed', cluster({ ssl }), cluster({ ssl: { ...ssl, allowPlaintext: true } }), ['tls-off']],
  ['made public', cluster({ exposure: 'clusterip' }), cluster(routed), ['made-public']],
  ['an internal balancer made public', cluster({ service: internal }), {}, ['made-public']],
  ['everything granted', user({ grants: [] }), user({}), ['admin-gained']],
  ['the NetworkPolicy removed', {}, { networkPolicy: false }, ['network-policy-removed']],
  ['node-to-node TLS off as it suspends', nodeToNode, stopped(cluster({ ssl })), ['tls-off']],
  ['a new administrator', {}, user({}), ['admin-gained']],
  ['AL granted', user({ grants: [] }), user({ grants: [{ privileges: ['AL'] }] }), ['admin-gained']],
])('refuses: %s', ([, before, after, rules]) => {
  expect(refusals(before, after)).toEqual(rules);
});

test('a new cluster has no guard to remove, so the same only warns', () => {
  const open = render({ ...user({}), ...cluster({ allowedCIDRs: ['0.0.0.0/0'], ssl }), networkPolicy: false });
  expect(verdicts([], open, 'refused')).toEqual([]);
  expect(verdicts([], open, 'warning').map(({ rule }) => rule)).toEqual([
    'made-public',
    'network-policy-removed',
    'admin-gained',
  ]);
});
