import { expect, test } from 'vitest';
import { plan } from '../../../lib';
import { render } from '../../support/render';

const objects = (spec: any) => render({ ...spec, cluster: { exposure: 'clusterip', ...spec.cluster } });
const planOf = (before: any, after: any) => plan(before ? objects(before) : [], objects(after)).clusters;
const findings = (before: any, after: any) =>
  planOf(before, after).flatMap((each) =>
    each.findings.map(({ verdict, rule, reason }) => `${verdict} ${rule}: ${reason}`),
  );

const connectionSecret = { name: 'crate-ingest', namespace: 'app' };
const user = (fields: any = {}) => ({
  name: 'ingest',
  password: { generate: true },
  grants: [],
  connectionSecret,
  ...fields,
});
const users = (fields?: any) => ({ users: [user(fields)] });
const rotated = (rotate: string) => users({ password: { generate: true, rotate } });
const sealed = (letter: string) => users({ password: { sealedSecret: { encryptedData: letter.repeat(100) } } });
const clients = (...list: object[]) => ({ networkPolicy: { clients: list } });
const extra = (apiVersion: string, kind: string, fields: object) => ({
  extraObjects: [{ apiVersion, kind, metadata: { name: 'own' }, ...fields }],
});
const policy = (rule: object) =>
  extra('networking.k8s.io/v1', 'NetworkPolicy', { spec: { podSelector: {}, ingress: [rule] } });
const clone = (fields: object) => ({
  cluster: { restoreSnapshot: { snapshot: 'latest', bucket: 'b', basePath: 'prod', ...fields } },
});
const volume = (size: string) => ({ backups: { volume: { size } } });
const pods = { namespace: 'app', podLabels: { app: 'ingest' } };

test.for<[string, any, any, RegExp?]>([
  [
    'a rotation',
    users(),
    rotated('a'),
    /password-rotated: .*app\/crate-ingest follows, but running pods must read it again/,
  ],
  ['removing rotate', rotated('a'), users()],
  ['a newly sealed password', sealed('A'), sealed('B'), /password-rotated: .*running pods/],
  ['another source', users(), sealed('A'), /password-rotated: The user ingest may get/],
  ['a new namespace', users({ connectionSecret: undefined }), users(), /secret-exported: .*namespace app/],
  ['a new cluster that exports a login', undefined, users()],
  [
    'one more user with a Secret in that namespace',
    users(),
    { users: [user(), user({ name: 'b', connectionSecret: { ...connectionSecret, name: 'crate-b' } })] },
  ],
  ['removing the Secret', users(), users({ connectionSecret: undefined }), /connection-changed: .* goes/],
  ['a first client', {}, clients(pods), /address-lost: .*only pods with app=ingest in app/],
  ['one more client', clients(pods), clients(pods, { namespace: 'bi' })],
  ['a wider client', clients(pods), clients({ namespace: 'app' }), /^warning allow-list-widened/],
  ['a narrower client', clients({ namespace: 'app' }), clients(pods), /no longer admit all pods in app/],
  ['removing the list', clients(pods), {}, /allow-list-removed/],
  ['an extra policy for every port', {}, policy({}), /port-opened: .*4300/],
  ['an extra policy for one SQL port', {}, policy({ ports: [{ port: 5432 }] }), /unchecked: NetworkPolicy\/own/],
  [
    'an extra balancer',
    {},
    extra('v1', 'Service', {
      spec: { type: 'LoadBalancer', selector: { 'app.kubernetes.io/name': 'db' }, ports: [{ port: 5432 }] },
    }),
    /^refused port-opened: .* the Service own/,
  ],
  [
    'a patch that makes the Service public',
    {},
    { patches: [{ kind: 'Service', name: 'crate-db', patch: { spec: { type: 'NodePort' } } }] },
    /made-public/,
  ],
  [
    'a patch that deletes claims',
    {},
    {
      patches: [
        { kind: 'StatefulSet', patch: { spec: { persistentVolumeClaimRetentionPolicy: { whenDeleted: 'Delete' } } } },
      ],
    },
    /^refused claims-deleted/,
  ],
  ['a larger backup claim', volume('100Gi'), volume('1Ti')],
  ['a smaller one', volume('1Ti'), volume('100Gi'), /^refused disk-changed/],
  ['a clone with all users', undefined, clone({ type: 'all' }), /logins-restored/],
  ['a clone with no type', undefined, clone({})],
  ['a clone without them', undefined, clone({ sections: ['tables', 'views'] })],
])('%s', ([, before, after, finding]) => {
  // safe-defaults.test.ts has the refusals for want of TLS.
  const found = findings(before, after)
    .filter((text) => !text.includes('public-plaintext'))
    .filter((text, i) => i === 0 || !text.startsWith('warning unchecked'));
  expect(found).toEqual(finding ? [expect.stringMatching(finding)] : []);
});

test('objects of one name in two namespaces stay apart, and belong to one cluster', () => {
  const second = user({ name: 'b', connectionSecret: { ...connectionSecret, namespace: 'bi' } });
  const [only, ...others] = planOf(users(), { users: [user(), second] });
  expect(others).toEqual([]);
  expect(only!.objects.added).toEqual(
    expect.arrayContaining(['Secret/bi/crate-ingest', 'Role/bi/crate-tasks-db.data']),
  );
  expect(only!.changes).toContain('user b, connectionSecret.namespace: none → bi');
});

test("an extra workload is shown in full, and is not taken for the cluster's own", () => {
  const labels = { app: 'own' };
  const template = {
    metadata: { labels },
    spec: { containers: [{ name: 'a', image: 'a:1', env: [{ name: 'PASSWORD', value: 'hunter2' }] }] },
  };
  const set = extra('apps/v1', 'StatefulSet', {
    spec: { selector: { matchLabels: labels }, serviceName: 'own', template },
  });
  const [added] = planOf({}, set);
  expect([added!.findings.map(({ rule }) => rule), added!.restarts, findings(set, {})]).toEqual([
    ['secret-in-git'],
    [],
    [],
  ]);
  expect(added!.changes).toEqual([
    expect.stringMatching(/^extra object StatefulSet\/own: none → {.*spec.serviceName: own/),
  ]);
  expect(added!.changes.join()).not.toMatch(/hunter2|cloud\.crate\.io/);
  expect(planOf(undefined, set)[0]!.changes.join()).toContain('extra object StatefulSet/own');
});

test('a patch of the Role shows beside a change of users, which would explain other changes to it', () => {
  const rules = [{ apiGroups: [''], resources: ['secrets'], verbs: ['list'] }];
  const after = { ...users(), patches: [{ kind: 'Role', name: 'crate-tasks-db', patch: { rules } }] };
  expect(planOf({}, after)[0]!.changes.join('\n')).toMatch(/Role\/crate-tasks-db, rules.*verbs: \[list\]/);
});

test('a patch of the pods restarts them, and not because of the renderer', () => {
  const patch = (priorityClassName: string) => ({
    patches: [{ kind: 'StatefulSet', patch: { spec: { template: { spec: { priorityClassName } } } } }],
  });
  const [restart] = planOf(patch('low'), patch('high'))[0]!.restarts;
  expect([restart!.group, restart!.rendererOnly]).toEqual(['hot', undefined]);
});
