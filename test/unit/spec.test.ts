import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseCidr } from '../../lib/spec/cidr';
import { parseCron } from '../../lib/spec/cron';
import { formatCpu, formatSize, parseCpu, parseSize } from '../../lib/spec/quantity';
import { problems } from '../support/render';
import { SEED } from '../support/specs';

const secret = { secretKeyRef: { name: 's', key: 'k' } };
const cluster = (fields: any, rest: any = {}) => ({ ...rest, cluster: { exposure: 'clusterip', ...fields } });
const group = (fields: any) => cluster({}, { nodes: { data: [fields] } });
const user = (fields: any) => cluster({}, { users: [{ name: 'app', password: secret, grants: [], ...fields }] });

test('the smallest file has nothing to be warned of', () => {
  expect(problems('warning', {})).toEqual([]);
  expect([...problems('error', cluster({})), ...problems('warning', cluster({}))]).toEqual([]);
});

test.for<[any, RegExp]>([
  [cluster({ version: 'latest' }), /version: "latest" moves/],
  [cluster({ version: '5.5.4' }), /older than 5\.6/],
  [cluster({ version: undefined }), /version: is required/],
  [cluster({ exposur: 'gateway', gateway: { name: 'edge' } }), /exposur: is not a field\. Did you mean "exposure"/],
  [cluster({ settings: { 'discovery.type': 'single-node' } }), /discovery\.type.*is set by cdk8s-cratedb/],
  [cluster({ settings: { path: { data: '/x' } } }), /path\.data.*is set by cdk8s-cratedb/],
  [cluster({ settings: { 'auth.host_based.config.0.user': 'x' } }), /the trust rule/],
  [cluster({ settings: { 'auth.host_based.config.10.user': 'x' } }), /no method/],
  [cluster({ settings: { 'node.attr.x': '${UNSET}' } }), /reads as a variable/],
  [cluster({ settings: { 'ssl.truststore_password': 'plain' } }), /would put a secret in Git/],
  [cluster({ exposure: 'gateway', gateway: { name: 'e' }, allowedCIDRs: ['192.0.2.1'] }), /would not be enforced/],
  [cluster({ exposure: 'gateway' }), /gateway: is required/],
  [cluster({ exposure: 'traefik', traefik: { terminateTls: {} } }), /needs a host name/],
  [cluster({ externalDNS: 'a`) || HostSNI(`*' }), /externalDNS: .* is not valid here/],
  [cluster({ ssl: { keystore: secret } }), /has no certificate/],
  [cluster({ memoryMapping: 'sysctl' }, { platform: 'openshift' }), /OpenShift refuses/],
  [cluster({ restoreSnapshot: { snapshot: 'latest' } }), /restoreSnapshot\.bucket: is required/],
  [cluster({ version: '5.10.0', jwt: { issuer: 'https://example.com' } }), /needs CrateDB 5\.10\.1/],
  [group({ replicas: -1 }), /replicas: -1 is not allowed/],
  [group({ drain: 3 }), /would empty every data node/],
  [group({ name: 'master' }), /name of the dedicated masters/],
  [group({ name: 'x'.repeat(39) }), /Shorten the cluster's or the group's name by 1\./],
  [group({ resources: { heap: '2Gi' } }), /leaves the JVM no room/],
  [group({ resources: { requests: { cpu: 2 }, limits: { cpu: 1 } } }), /above the limit/],
  [group({ resources: { disk: { growTo: '1Gi' } } }), /disks cannot shrink/],
  [group({ javaOptions: ['-Xmx1g'] }), /Use resources\.heap/],
  [group({ env: { CRATE_HEAP_SIZE: '1g' } }), /Use resources\.heap/],
  [group({ env: { NOTE: 'a\u2028b' } }), /invisible character U\+2028/],
  [group({ labels: { 'app.kubernetes.io/name': 'x' } }), /selectors rest on it/],
  [group({ podTemplate: { priorityClassName: 'x' } }), /Put it under spec/],
  [group({ podTemplate: { spec: { containers: [{ name: 'crate-control' }] } } }), /under initContainers/],
  [cluster({}, { nodes: { data: [{}, {}] } }), /names two groups/],
  [user({ name: 'system' }), /is reserved/],
  [user({ password: undefined }), /no way to log in/],
  [user({ grants: null }), /grants: is required/],
  [user({ roles: ['absent'] }), /not under spec\.roles/],
  [user({ grants: [{ privileges: ['AL'], schema: 'doc' }] }), /whole cluster only/],
  [cluster({}, { roles: [{ name: 'a', roles: ['a'] }] }), /inherit from itself/],
  [cluster({}, { backups: { aws: { bucket: 'b', secretAccessKey: 'plain' } } }), /A secret never goes in this file/],
  [cluster({}, { backups: { aws: { bucket: 'b' }, volume: { claimName: 'c' } } }), /Keep one store/],
  [cluster({}, { sidecar: { enabled: false }, monitoring: {} }), /needs the sidecar/],
])('is one error: %j', ([spec, message]) => {
  expect(problems('error', spec)).toEqual([expect.stringMatching(message)]);
});

test.for<[any, RegExp]>([
  [cluster({ version: '6.2.11' }), /outside the tested lines/],
  [cluster({ settings: { 'stats.job_log_size': 1 } }), /Did you mean "stats\.jobs_log_size"/],
  [cluster({ license: secret }), /needs no licence key/],
  [cluster({}, { grandCentral: { backendEnabled: true } }), /hosted service, and is not rendered/],
  [cluster({}, { sidecar: { enabled: false } }), /no longer waits for shards/],
  [group({ replicas: 2 }), /two master-eligible nodes/],
  [group({ resources: { heap: '256Mi' } }), /suits tests only/],
  [group({ resources: { disk: { size: '900MiB' } } }), /suits tests only/],
  [group({ resources: { cpus: 0.5 } }), /Write requests\.cpu and limits\.cpu/],
])('is one warning: %j', ([spec, message]) => {
  expect([problems('error', spec), problems('warning', spec)]).toEqual([[], [expect.stringMatching(message)]]);
});

describe('single values', () => {
  test.for([
    ['48GiB', '48Gi'],
    ['1024Mi', '1Gi'],
    ['1.5Gi', '1536Mi'],
    ['48GB', '48G'],
    ['1000G', '1T'],
  ])('the size %s is %s', ([given, stored]) => expect(formatSize(parseSize(given))).toBe(stored));

  test.for([16, '16', '16m', '16gb', '1,5Gi', '0Gi', '-1Gi'])('the size %j is refused', (given) => {
    expect(() => parseSize(given)).toThrow(/Write/);
  });

  test('sizes and CPU survive being written', () => {
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 999_000 }), fc.constantFrom('k', 'Ki', 'Mi', 'G'), (n, unit) => {
        const bytes = parseSize(`${n}${unit}`);
        expect([parseSize(formatSize(bytes)), parseCpu(formatCpu(n))]).toEqual([bytes, n]);
      }),
      { seed: SEED },
    );
  });

  test.for([
    ['198.51.100.7', '198.51.100.7/32'],
    [' 10.0.0.0/8 ', '10.0.0.0/8'],
    ['2001:0DB8:0:0::/32', '2001:db8::/32'],
    ['::1', '::1/128'],
  ])('the range %s is %s', ([given, stored]) => expect(parseCidr(given)).toBe(stored));

  test.for([
    '10.0.0.1/8',
    '10.0.0.0/33',
    '010.0.0.0/8',
    '10.0.0',
    '::ffff:192.0.2.1',
    'fe80::1%eth0',
    '1.1.1.1, 2.2.2.2',
  ])('the range %s is refused', (given) => expect(() => parseCidr(given)).toThrow(/Write/));

  test('schedules are those that a CronJob takes', () => {
    expect(['@daily', '0  2 * * MON-fri', '*/15 0-6,22 1 jan *'].map(parseCron)).toHaveLength(3);
    for (const given of ['0 2 * *', '60 * * * *', '0 0 * * 7', '*/0 * * * *', 'TZ=UTC 0 2 * * *'])
      expect(() => parseCron(given), given).toThrow(/not a schedule/);
  });
});
