import { App, Chart } from 'cdk8s';
import * as kplus from 'cdk8s-plus-28';
import { describe, expect, test } from 'vitest';
import { CrateDb, plan } from '../../../lib';
import { RECOMMENDED_VERSION as version } from '../../../lib/spec/version';
import { liveCluster } from '../../support/live-cluster';
import { find, ids, problems, render } from '../../support/render';

const secret = { secretKeyRef: { name: 'own', key: 'k' } };
const SOURCES = {
  generate: { generate: true },
  certManager: { certManager: { issuerRef: { name: 'ca' } } },
  keystore: { keystore: secret, keystorePassword: secret },
};
const user = (fields = {}) => ({
  name: 'app',
  password: { generate: true },
  grants: [],
  connectionSecret: { name: 'crate-app', namespace: 'app', ...fields },
});
const withTls = (ssl: object, spec: any = {}) => ({
  ...spec,
  cluster: { exposure: 'clusterip', ssl, ...spec.cluster },
});
const configOf = (spec: object) => JSON.parse(find(render(spec), 'ConfigMap', 'crate-tasks-db').data['config.json']);

describe('ssl.generate', () => {
  const backups = { volume: { claimName: 'backups' }, drill: {} };
  const spec = withTls({ generate: true, nodeToNode: true }, { users: [user()], backups });

  test('adds two Secrets that Git never fills or prunes, and its code', () => {
    const own = ids(render({ ...spec, cluster: { exposure: 'clusterip' } }));
    const added = render(spec).filter((object) => !own.includes(ids([object])[0]!) && object.kind !== 'Job');
    expect(ids(added)).toEqual([
      'Secret/crate-tls-db.authority',
      'Secret/crate-tls-db.nodes',
      'Role/crate-tls-db',
      'RoleBinding/crate-tls-db',
      'ConfigMap/crate-runtime-db.certificate',
    ]);
    for (const { data, metadata } of added.slice(0, 2)) {
      expect([data, metadata.labels['cloud.crate.io/prune']]).toEqual([undefined, undefined]);
      expect(metadata.annotations['kustomize.toolkit.fluxcd.io/ssa']).toBe('IfNotPresent');
    }
  });

  test("no pod mounts the authority's Secret, and only the tasks' Role names it", () => {
    const naming = render(spec).filter((object) => JSON.stringify(object).includes('crate-tls-db.authority'));
    expect(ids(naming).sort()).toEqual([
      'ConfigMap/crate-tasks-db',
      'Role/crate-tls-db',
      'Secret/crate-tls-db.authority',
    ]);
  });

  test('certifies every name that a client is given, and a new name restarts nothing', () => {
    const named = withTls(spec.cluster.ssl, {
      backups,
      cluster: { externalDNS: 'db.example.com' },
      users: [user({ host: 'alias.internal' })],
    });
    expect(configOf(named).certificate.hosts).toEqual([
      'alias.internal',
      'crate-db',
      'crate-db.data',
      'crate-db.data.svc',
      'crate-db.data.svc.cluster.local',
      'db.example.com',
    ]);
    expect(find(render(named), 'StatefulSet').spec).toEqual(find(render(spec), 'StatefulSet').spec);
  });

  test.for<[object, object, RegExp]>([
    [{ ...SOURCES.generate, ...SOURCES.certManager }, {}, /ssl: has both generate and certManager/],
    [{ ...SOURCES.generate, keystorePassword: secret }, {}, /ssl: has both generate and keystore fields/],
    [{ generate: false, nodeToNode: true }, {}, /ssl: has no certificate. Add generate: true/],
    [SOURCES.generate, { tasks: { periodic: false } }, /tasks.periodic: would let the nodes' certificate expire/],
    [{ ...SOURCES.certManager, nodeToNode: true }, { tasks: { cron: '@monthly' } }, /at least every 240 hours/],
    [SOURCES.generate, { tasks: { cron: '0 0 1 1 *' } }, /tasks.cron: would let the nodes' certificate expire/],
    [SOURCES.generate, { users: [user({ caFile: '/a&sslmode=disable/ca.crt' })] }, /caFile: /],
  ])('refuses %j with %j', ([ssl, rest, message]) => {
    expect(problems('error', withTls(ssl, rest))).toEqual([expect.stringMatching(message)]);
  });

  test('takes a monthly converge', () => {
    expect(problems('error', withTls(SOURCES.generate, { tasks: { cron: '@monthly' } }))).toEqual([]);
  });
});

test.for<[keyof typeof SOURCES, object, string?]>([
  ['generate', {}, '/etc/cratedb/crate-app/ca.crt'],
  ['generate', { caFile: 'none' }],
  ['certManager', { caFile: '/tls/ca.crt' }, '/tls/ca.crt'],
  ['keystore', {}],
  ['keystore', { caFile: '/tls/ca.crt' }, '/tls/ca.crt'],
])('with %s and %j, the URIs verify with %s', ([source, fields, caFile]) => {
  expect(configOf(withTls(SOURCES[source], { users: [user(fields)] })).principals[0].connection.tls.caFile).toBe(
    caFile,
  );
});

test('in TypeScript, volumeMounts puts ca.crt where the URIs look for it', () => {
  const app = new App();
  const [data, own] = ['data', 'app'].map((namespace) => new Chart(app, namespace, { namespace })) as [Chart, Chart];
  const props = { cluster: { version, exposure: 'clusterip', ssl: { generate: true } }, users: [user()] } as const;
  const db = new CrateDb(data, 'db', props);
  const container = (name: string) => ({ name, image: 'app', volumeMounts: db.user('app').volumeMounts });
  new kplus.Deployment(own, 'app', { containers: [container('one'), container('two')] });
  const { containers, volumes } = own.toJson()[0].spec.template.spec;
  expect(data.toJson()).toEqual(render(props));
  expect(volumes).toMatchObject([{ secret: { secretName: 'crate-app', items: [{ key: 'ca.crt', path: 'ca.crt' }] } }]);
  expect(`${containers[1].volumeMounts[0].mountPath}/ca.crt`).toBe(configOf(props).principals[0].connection.tls.caFile);
});

test('with cert-manager and nodeToNode, the nodes mount a copy, and the tasks may only read the original', () => {
  const objects = render(withTls({ ...SOURCES.certManager, nodeToNode: true }));
  const { volumes } = find(objects, 'StatefulSet').spec.template.spec;
  const verbs = (name: string) =>
    find(objects, 'Role', 'crate-tls-db').rules.flatMap((rule: any) =>
      rule.resourceNames.includes(name) ? rule.verbs : [],
    );
  expect(volumes.find(({ name }: any) => name === 'keystore').secret.secretName).toBe('crate-tls-db.copy');
  expect([verbs('crate-tls-db'), verbs('crate-tls-db.copy')]).toEqual([['get'], ['get', 'patch']]);
  expect(ids(objects)).toEqual(
    expect.arrayContaining(['Secret/crate-tls-db.copy', 'ConfigMap/crate-runtime-db.certificate']),
  );
});

test("a truststore of the user's own gets no password of ours", () => {
  const settings = { 'ssl.truststore_filepath': '/own/trust.p12' };
  const { template } = find(
    render(withTls({ generate: true, nodeToNode: true }, { cluster: { settings } })),
    'StatefulSet',
  ).spec;
  expect(template.metadata.annotations['cloud.crate.io/crate-yml'].match(/^ssl.truststore.*/gm)).toEqual([
    'ssl.truststore_filepath: "/own/trust.p12"',
  ]);
});

describe('plan', () => {
  const findings = (before: object, after: object) =>
    plan(render(before), render(after)).clusters.flatMap((each) => each.findings);
  const rules = (before: object, after: object) =>
    findings(before, after)
      .map(({ rule }) => rule)
      .sort();
  const mutual = (source: keyof typeof SOURCES, spec?: object) =>
    withTls({ ...SOURCES[source], nodeToNode: true }, spec);

  test('warns clients when a running cluster gets TLS, and says what their pods have to mount', () => {
    const users = { users: [user()] };
    const found = findings({ ...users, cluster: { exposure: 'clusterip' } }, withTls(SOURCES.generate, users));
    expect(found.map(({ rule, verdict }) => `${verdict} ${rule}`).sort()).toEqual([
      'warning connection-changed',
      'warning tls-required',
    ]);
    expect(JSON.stringify(found)).toContain('Mount its ca.crt at /etc/cratedb/crate-app/ca.crt');
  });

  test.for<[keyof typeof SOURCES, keyof typeof SOURCES]>([
    ['keystore', 'generate'],
    ['certManager', 'generate'],
    ['generate', 'certManager'],
    ['certManager', 'keystore'],
  ])('a change from %s to %s needs a full stop if the nodes check each other', ([from, to]) => {
    expect(rules(withTls(SOURCES[from]), withTls(SOURCES[to]))).toEqual(['certificate-changed']);
    expect(rules(mutual(from), mutual(to))).toEqual(['certificate-changed', 'needs-full-stop']);
    const stopped = mutual(to, { suspended: true });
    expect([...rules(mutual(from), stopped), ...rules(stopped, mutual(to))]).not.toContain('needs-full-stop');
  });

  test('warns of a name that leaves the certificate', () => {
    const named = (externalDNS: string) => withTls(SOURCES.generate, { cluster: { externalDNS } });
    expect(JSON.stringify(findings(named('a.example.com'), named('b.example.com')))).toContain(
      'no longer for a.example.com',
    );
  });
});

describe('status', () => {
  async function after(days: number, ...more: object[]) {
    const db = liveCluster(withTls(SOURCES.generate));
    const valid = { code: 'certificate-valid', until: new Date(Date.now() + days * 86_400_000).toJSON() };
    db.record('converge', {
      result: 'done',
      message: '',
      steps: [{ step: 'certificate', result: 'done', reasons: [valid, ...more] }],
    });
    return (await db.status()).text;
  }

  test("gives the certificate's end, and a note only when that is near", async () => {
    expect(await after(15)).toContain('the certificate is valid until');
    expect(await after(15)).not.toContain('certificate-expiring');
    expect(await after(13)).toMatch(/its certificate has not been renewed[^]*describe cronjob crate-converge-db/);
  });

  test('says when the authority is being replaced', async () => {
    const text = await after(300, { code: 'authority-replaced', secret: 'crate-tls-db.authority', from: 'noon' });
    expect(text).toMatch(/Note \[authority-replaced\]: .*clients must have read ca.crt again/);
  });
});
