import { App, Chart, JsonPatch, Testing, YamlOutputType } from 'cdk8s';
import { Construct } from 'constructs';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { CrateDb, plan, SpecError } from '../../../lib';
import { cli } from '../../support/process';
import { file, find } from '../../support/render';
import { knobs, SEED, specOf } from '../../support/specs';

const emitted = vi.spyOn(process, 'emitWarning').mockImplementation(() => undefined);

const chart = (app = new App(), namespace = 'data') => new Chart(app, namespace, { namespace });
const cluster = { version: '6.4.3' };
const ssl = { certManager: { issuerRef: { name: 'ca' } } };
const parsed = (text: string) => parseAllDocuments(text, { version: '1.1' }).map((document) => document.toJS());

test('the CLI and the constructs give the same objects', async () => {
  const specs = fc.sample(knobs, { seed: SEED, numRuns: 12 }).map((k) => specOf({ ...k, text: k.text && 'on ${X}\n' }));
  for (const spec of specs) {
    const app = new App();
    new CrateDb(chart(app), 'db', spec);
    const refused = plan([], parsed(app.synthYaml())).clusters.flatMap(({ findings }) => findings);
    const accepted = refused.flatMap(({ id }) => ['--accept', id]);
    const { stdout } = await cli(['render', '-', ...accepted], { input: JSON.stringify(file(spec)) });
    expect(parsed(app.synthYaml())).toEqual(parsed(stdout));
  }
});

test('an application in the same chart can use its address and Secrets', () => {
  expect(
    new CrateDb(chart(), 'db', { cluster: { ...cluster, ssl, domain: 'k8s.example' }, ports: { http: 443 } }),
  ).toMatchObject({
    host: 'crate-db.data.svc.k8s.example',
    httpUrl: 'https://crate-db.data.svc.k8s.example:443',
    postgresPort: 5432,
    systemPassword: { name: 'user-system-db', key: 'password' },
    token: { name: 'crate-control-db', key: 'token' },
    warnings: [],
  });
});

test('mistakes are thrown together, in the terms of the props', () => {
  const create = () =>
    new CrateDb(chart(), 'db', { cluster: { version: 'latest' }, nodes: { data: [{ replicas: 0.5 }] } });
  expect(create).toThrow(SpecError);
  expect(create).toThrow(/data\/db is not valid:\n {2}cluster\.version: .*\n {2}nodes\.data\[0\]\.replicas: /);
});

test('text that cdk8s would write as a number is refused', () => {
  expect(() => new CrateDb(chart(), 'db', { cluster: { ...cluster, restart: '0o17' } })).toThrow(
    /would not write "0o17"/,
  );
});

test('a JSON patch survives, also to a field that the bindings lack', () => {
  const scope = chart();
  const { apiObjects } = new CrateDb(scope, 'db', { cluster });
  apiObjects
    .find(({ name, kind }) => kind === 'Service' && name === 'crate-db')!
    .addJsonPatch(JsonPatch.add('/spec/trafficDistribution', 'PreferClose'));
  expect(find(Testing.synth(scope), 'Service', 'crate-db').spec.trafficDistribution).toBe('PreferClose');
});

test('a mistake has the lines that the CLI would print, with the path of the construct', () => {
  expect(() => new CrateDb(chart(), 'Database', { cluster, ports: { http: 0 } })).toThrow(
    expect.objectContaining({
      subject: 'data/Database',
      lines: ['data/Database: error: ports.http: 0 is not allowed. Write a whole number from 1 to 65535.'],
    }),
  );
});

test('a warning is emitted once, and names its construct and its cluster', () => {
  emitted.mockClear();
  new CrateDb(new Chart(new App(), 'Prod', { namespace: 'data' }), 'Events', {
    cluster: { ...cluster, allowedCIDRs: [] },
  });
  expect(emitted.mock.calls).toEqual([
    [expect.stringMatching(/^Prod\/Events: data\/events: cluster\.allowedCIDRs: is empty/), 'CrateDbWarning'],
  ]);
});

test.for([
  ['Database', 'database'],
  ['Events DB_2', 'events-db-2'],
  ['a--b', 'a--b'],
])('the id %s gives the name %s', ([id, name]) => {
  expect(new CrateDb(chart(), id!, { cluster }).name).toBe(name);
});

describe('two clusters', () => {
  const routed = (scope: Construct, id: string, fields: any) =>
    new CrateDb(scope, id, { cluster: { ...cluster, exposure: 'traefik', ...fields } });
  const host = (name: string) => ({ ssl, externalDNS: `${name}.example.com` });

  test.for<[string, any, any, RegExp]>([
    ['one entry point without TLS', {}, {}, /without TLS only one can/],
    ['one entry point, one of them with TLS', host('a'), {}, /without TLS only one can/],
    ['one host name', host('a'), host('a'), /claims "a\.example\.com"/],
  ])('on %s are an error in one chart, and a warning in two', ([, first, second, clash]) => {
    const app = new App();
    const scope = chart(app, 'a');
    routed(scope, 'one', first);
    expect(() => routed(scope, 'two', second)).toThrow(clash);
    expect(routed(chart(app, 'b'), 'three', second).warnings).toContainEqual(expect.stringMatching(clash));
    const apart = routed(new Chart(new Construct(app, 'staging'), 'c'), 'four', second);
    expect(apart.warnings).not.toContainEqual(expect.stringMatching(clash));
  });

  test.for<[string, any, any]>([
    ['two host names', host('a'), host('b')],
    ['two ingress classes', {}, { traefik: { ingressClass: 'inner' } }],
  ])('on %s share a chart', ([, first, second]) => {
    const scope = chart();
    const { warnings } = routed(scope, 'one', first);
    expect(routed(scope, 'two', second).warnings).toHaveLength(warnings.length);
  });

  test('of one name and namespace may be in two charts', () => {
    const app = new App();
    const [eu, us] = ['eu', 'us'].map((id) => new Chart(app, id, { namespace: 'data' }));
    expect(routed(eu!, 'db', {}).warnings).toEqual(routed(us!, 'db', {}).warnings);
    expect(Testing.synth(eu!)).toEqual(Testing.synth(us!));
  });

  test('of one name and namespace may not be in one chart', () => {
    const scope = chart();
    new CrateDb(scope, 'db', { cluster });
    expect(() => new CrateDb(scope, 'DB', { cluster })).toThrow(
      'data/db is also described by data/db, and both are in one chart',
    );
  });

  test.for([YamlOutputType.FILE_PER_APP, YamlOutputType.FILE_PER_RESOURCE])(
    'of one name and namespace may not be in charts that cdk8s merges (%s)',
    (yamlOutputType) => {
      const app = new App({ yamlOutputType });
      new CrateDb(new Chart(app, 'eu'), 'db', { cluster });
      expect(() => new CrateDb(new Chart(app, 'us'), 'db', { cluster })).toThrow(
        /by eu\/db, and this App's yamlOutputType/,
      );
    },
  );
});
