import { App, Chart, JsonPatch, Testing } from 'cdk8s';
import { expect, test, vi } from 'vitest';
import { CrateDb, CrateDbAllowList, CrateDbExposure, CrateDbSidecarSecret } from '../../../lib';
import { find, ids } from '../../support/render';

const emitted = vi.spyOn(process, 'emitWarning').mockImplementation(() => undefined);

const chart = () => new Chart(new App(), 'data', { namespace: 'data' });
const version = '6.4.3';
const routed = { exposure: 'traefik', externalDNS: 'db.example.com', allowedCIDRs: ['192.0.2.1'] } as const;
const named = (part: any) => part.apiObjects.map(({ kind, name }: any) => `${kind}/${name}`);

test('a cluster holds its parts, and they hold its objects', () => {
  const scope = chart();
  const db = new CrateDb(scope, 'db', {
    cluster: { version, ...routed },
    nodes: { master: {}, data: [{ name: 'hot' }, { name: 'cold' }] },
  });
  expect([db.exposure, db.allowList, db.sidecarSecret].map((part) => [part!.constructor, part!.node.path])).toEqual([
    [CrateDbExposure, 'data/db/Exposure'],
    [CrateDbAllowList, 'data/db/Exposure/AllowList'],
    [CrateDbSidecarSecret, 'data/db/SidecarSecret'],
  ]);
  expect(named(db.exposure)).toEqual([
    'Service/crate-db',
    'MiddlewareTCP/cratedb-allow-db',
    'IngressRouteTCP/crate-http-db',
    'IngressRouteTCP/crate-pg-db',
  ]);
  expect(named(db.sidecarSecret)).toEqual(['Secret/crate-control-db']);
  expect(Object.entries(db.statefulSets).map(([group, { name }]) => [group, name])).toEqual([
    ['master', 'crate-master-db'],
    ['hot', 'crate-data-hot-db'],
    ['cold', 'crate-data-cold-db'],
  ]);
  expect(named(db)).toEqual(ids(Testing.synth(scope)));

  db.statefulSets.cold!.addJsonPatch(JsonPatch.add('/spec/revisionHistoryLimit', 2));
  db.service.metadata.addLabel('team', 'data');
  expect(find(Testing.synth(scope), 'StatefulSet', 'crate-data-cold-db').spec.revisionHistoryLimit).toBe(2);
  expect(find(Testing.synth(scope), 'Service', 'crate-db').metadata.labels.team).toBe('data');
});

test('a part that a cluster does not have is undefined', () => {
  const db = new CrateDb(chart(), 'db', { cluster: { version }, sidecar: { enabled: false } });
  expect([db.allowList, db.sidecarSecret, db.token]).toEqual([undefined, undefined, undefined]);
});

test('code that patches the Service or depends on it still runs when the cluster is suspended', () => {
  const scope = chart();
  const db = new CrateDb(scope, 'db', { cluster: { version, ...routed }, suspended: true });
  db.service.addJsonPatch(JsonPatch.add('/spec/sessionAffinity', 'ClientIP'));
  db.statefulSets.hot!.addDependency(db.service);
  expect(ids(Testing.synth(scope)).toSorted()).toEqual(named(db).toSorted());
  expect(named(db)).not.toContain('Service/crate-db');
});

test('the parts, alone, are what a whole cluster has', () => {
  const ssl = { certManager: { issuerRef: { name: 'ca' } } };
  const db = new CrateDb(chart(), 'db', { cluster: { version, ...routed, ssl }, nodes: { master: {} } });
  const json = (part: any) => part.apiObjects.map((object: any) => object.toJson());
  expect(json(new CrateDbExposure(chart(), 'db', { ...routed, tls: true, dedicatedMasters: true }))).toEqual(
    json(db.exposure),
  );
  expect(json(new CrateDbAllowList(chart(), 'db', routed))).toEqual(json(db.allowList));
  const secret = new CrateDbSidecarSecret(chart(), 'token', { metadata: { name: 'db' } });
  expect([json(secret), secret.token]).toEqual([json(db.sidecarSecret), db.token]);
});

test('a part passes its warnings on', () => {
  const idle = { exposure: 'clusterip', allowedCIDRs: ['192.0.2.1'] } as const;
  emitted.mockClear();
  expect(new CrateDbExposure(chart(), 'db', idle).warnings).toEqual([
    expect.stringMatching(/^allowedCIDRs: has no effect/),
  ]);
  expect(new CrateDbAllowList(chart(), 'db', { allowedCIDRs: [] })).toMatchObject({
    apiObjects: [],
    middlewareName: undefined,
    warnings: [expect.stringMatching(/^allowedCIDRs: is empty, so there is no middleware/)],
  });
  expect(emitted).toHaveBeenCalledTimes(2);

  const db = new CrateDb(chart(), 'db', { cluster: { version, ...idle, license: 'x' } });
  expect(db.warnings).toHaveLength(2);
  expect(db.exposure.warnings).toEqual(new CrateDbExposure(chart(), 'db', idle).warnings);
});

test.for<[any, any, RegExp]>([
  [CrateDbExposure, { exposure: 'gateway' }, /\n {2}gateway: is required/],
  [CrateDbExposure, { ports: { http: 5432 } }, /\n {2}ports: http \(5432\)/],
  [CrateDbExposure, { tsl: true }, /\n {2}tsl: is not a field/],
  [CrateDbExposure, { metadata: { name: 'a'.repeat(60) } }, /\n {2}metadata\.name: .* Shorten it by 3/],
  [CrateDbAllowList, { allowedCIDRs: ['everyone'] }, /\n {2}allowedCIDRs\[0\]: /],
  [CrateDbAllowList, {}, /\n {2}allowedCIDRs: is required/],
  [CrateDbSidecarSecret, { secretKeyRef: { name: 'a' } }, /\n {2}secretKeyRef\.key: is required/],
  [
    CrateDbSidecarSecret,
    { secretKeyRef: { name: 'a', key: 'b' }, sealedSecret: { encryptedData: 'A'.repeat(100) } },
    /\n {2}has secretKeyRef and sealedSecret/,
  ],
])('a part names a mistake in the terms of its own props (%#)', ([Part, props, message]) => {
  expect(() => new Part(chart(), 'db', props)).toThrow(message);
});

test("an exposure takes a cluster's whole options, and no limit that only pods have", () => {
  const name = 'a'.repeat(50);
  expect(new CrateDbExposure(chart(), name, { ...routed, ...{ version } }).serviceName).toBe(`crate-${name}`);
});
