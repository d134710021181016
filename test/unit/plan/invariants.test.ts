/** Each invariant, reached by several routes. The warning of the unknown is left out, since it would pass every row. */
import { describe, expect, test } from 'vitest';
import { plan } from '../../../lib';
import { Neighbour } from '../../../lib/plan/view';
import { outside } from '../../../lib/spec/cidr';
import { render } from '../../support/render';

const API: Record<string, string> = {
  NetworkPolicy: 'networking.k8s.io/v1',
  Ingress: 'networking.k8s.io/v1',
  HTTPRoute: 'gateway.networking.k8s.io/v1',
  Route: 'route.openshift.io/v1',
  IngressRouteTCP: 'traefik.io/v1alpha1',
  MiddlewareTCP: 'traefik.io/v1alpha1',
  ScaledObject: 'keda.sh/v1alpha1',
  Job: 'batch/v1',
};
const RBAC = 'rbac.authorization.k8s.io';

const object = (kind: string, body: object, metadata: object = {}) => ({
  apiVersion: API[kind] ?? (kind.includes('Role') ? `${RBAC}/v1` : 'v1'),
  kind,
  metadata: { name: 'own', ...metadata },
  ...body,
});
const extra = (...extraObjects: object[]) => ({ extraObjects });
const beside = (...neighbours: object[]) => ({ neighbours });
const patch = (kind: string, fields: object, name?: string) => ({ patches: [{ kind, name, patch: fields }] });

function objects({ neighbours = [], ...spec }: any): unknown[] {
  const ours = render({ ...spec, cluster: { exposure: 'clusterip', ...spec.cluster } });
  return [...ours, ...neighbours.map((each: any) => new Neighbour('data/db', each))];
}

/** The findings on going from `before` to `before` with `edit`. safe-defaults.test.ts has those for want of TLS. */
function findings(before: object, edit: object): string[] {
  const found = plan(objects(before), objects({ ...before, ...edit })).clusters.flatMap((each) => each.findings);
  return [
    ...new Set(
      found
        .filter(({ rule }) => rule !== 'unchecked' && rule !== 'public-plaintext')
        .map(({ verdict, rule }) => `${verdict} ${rule}`),
    ),
  ].sort();
}

type Row = [name: string, before: object, edit: object, ...findings: string[]];

const rows = (table: Row[]) =>
  test.for(table)('%s', ([, before, edit, ...expected]) => expect(findings(before, edit)).toEqual(expected));

const NODES = { 'app.kubernetes.io/name': 'db', 'app.kubernetes.io/component': 'cratedb' };
const TASKS = { ...NODES, 'app.kubernetes.io/component': 'task' };
const callers = (...list: object[]) => ({ sidecar: { callers: list } });
const policy = (spec: object, metadata?: object) =>
  object('NetworkPolicy', { spec: { podSelector: {}, ...spec } }, metadata);
const clients = (...list: object[]) => ({ networkPolicy: { clients: list } });
const web = { namespace: 'shop', podLabels: { app: 'web' } };
const backups = { backups: { aws: { bucket: 'b', region: 'eu-west-1' } } };
const job = (spec: object, labels?: object) =>
  object('Job', {
    spec: {
      template: {
        metadata: { labels },
        spec: { restartPolicy: 'Never', containers: [{ name: 'a', image: 'a:1' }], ...spec },
      },
    },
  });

describe('who can reach each port', () => {
  const service = (spec: object, metadata?: object) =>
    object('Service', { spec: { selector: NODES, ports: [{ port: 5432 }], ...spec } }, metadata);
  const traefik = { cluster: { exposure: 'traefik', allowedCIDRs: ['203.0.113.0/24'] } };
  const route = (name: string, port = 5432) =>
    object('IngressRouteTCP', {
      spec: { routes: [{ match: 'x', middlewares: [{ name }], services: [{ name: 'crate-db', port }] }] },
    });
  const guarded = (range: string) =>
    extra(route('own'), object('MiddlewareTCP', { spec: { ipAllowList: { sourceRange: [range] } } }));
  const httpRoute = (backend: object, metadata?: object) =>
    object('HTTPRoute', { spec: { rules: [{ backendRefs: [{ port: 4200, ...backend }] }] } }, metadata);
  const alias = object('Service', { spec: { type: 'ExternalName', externalName: 'crate-db.data.svc.cluster.local' } });
  const internal = { annotations: { 'networking.gke.io/load-balancer-type': 'Internal' } };
  const onlyNodes = policy({
    ingress: [
      { from: [{ podSelector: { matchLabels: NODES } }] },
      { ports: [{ port: 4200 }, { port: 5432 }] },
      { from: [{ podSelector: { matchLabels: TASKS } }], ports: [{ port: 5050 }] },
    ],
  });
  const hostPort = { spec: { containers: [{ name: 'crate', ports: [{ containerPort: 5432, hostPort: 5432 }] }] } };
  rows([
    ['a NodePort', {}, extra(service({ type: 'NodePort' })), 'refused port-opened'],
    ['one of another tool', {}, beside(service({ type: 'NodePort' })), 'refused port-opened'],
    ['one while suspended', { suspended: true }, extra(service({ type: 'NodePort' })), 'refused port-opened'],
    ['one for other pods', {}, extra(service({ type: 'NodePort', selector: { ...NODES, app: 'web' } }))],
    [
      'one for a single pod',
      {},
      extra(service({ type: 'NodePort', selector: { 'statefulset.kubernetes.io/pod-name': 'crate-data-hot-db-0' } })),
      'refused port-opened',
    ],
    ['a second ClusterIP', {}, extra(service({}))],
    ['a private balancer', {}, extra(service({ type: 'LoadBalancer' }, internal)), 'warning port-opened'],
    [
      'that made public',
      extra(service({ type: 'LoadBalancer' }, internal)),
      extra(service({ type: 'LoadBalancer' })),
      'refused port-opened',
    ],
    ['external IPs', {}, patch('Service', { spec: { externalIPs: ['192.0.2.1'] } }, 'crate-db'), 'refused port-opened'],
    ['a host port', {}, { nodes: { data: [{ podTemplate: hostPort }] } }, 'refused port-opened'],
    [
      'a route from another namespace',
      {},
      extra(httpRoute({ name: 'crate-db', namespace: 'data' }, { namespace: 'edge' })),
      'refused port-opened',
    ],
    ['a route to a namesake there', {}, extra(httpRoute({ name: 'crate-db' }, { namespace: 'edge' }))],
    ['a route through an alias', {}, extra(alias, httpRoute({ name: 'own' })), 'refused port-opened'],
    [
      'a route to the sidecar',
      traefik,
      extra(httpRoute({ name: 'crate-control-db', port: 5050 })),
      'refused port-opened',
    ],
    ["OpenShift's route", {}, extra(object('Route', { spec: { to: { name: 'crate-db' } } })), 'refused port-opened'],
    ['a route with our allow-list', traefik, extra(route('cratedb-allow-db')), 'warning port-opened'],
    ['its own list opened', { ...traefik, ...guarded('192.0.2.0/24') }, guarded('0.0.0.0/0'), 'refused port-opened'],
    [
      'its own list widened',
      { ...traefik, ...guarded('192.0.2.0/24') },
      guarded('192.0.0.0/8'),
      'warning allow-list-widened',
    ],
    [
      'a range of ports',
      {},
      extra(policy({ ingress: [{ ports: [{ port: 4000, endPort: 4400 }] }] })),
      'refused port-opened',
    ],
    [
      'a port by its name',
      {},
      extra(policy({ ingress: [{ from: [{ podSelector: {} }], ports: [{ port: 'transport' }] }] })),
      'refused port-opened',
    ],
    ['a caller of /exec', {}, callers({ podLabels: { app: 'a' } }), 'warning allow-list-widened'],
    ['a caller in another namespace', {}, callers(web), 'refused port-opened'],
    ['a range of callers', {}, callers({ cidr: '10.0.0.0/8' }), 'refused port-opened'],
    ["a pod with the tasks' labels", {}, extra(job({}, TASKS)), 'warning allow-list-widened'],
    ['fewer callers', callers({}), callers({ podLabels: { app: 'a' } }), 'warning address-lost'],
    ['the same callers in other words', callers({}), callers({ namespace: 'data' })],
    [
      'callers by a policy',
      {},
      extra(policy({ ingress: [{ from: [{ podSelector: {} }], ports: [{ port: 5050 }] }] })),
      'warning allow-list-widened',
    ],
    ['that port in UDP', {}, extra(policy({ ingress: [{ ports: [{ port: 4300, protocol: 'UDP' }] }] }))],
    [
      'a policy for other pods',
      {},
      extra(policy({ podSelector: { matchExpressions: [{ key: 'app', operator: 'Exists' }] }, ingress: [{}] })),
    ],
    ['a policy in another namespace', {}, extra(policy({ ingress: [{}] }, { namespace: 'shop' }))],
    ['a default deny, which adds nothing', {}, extra(policy({ policyTypes: ['Ingress'] }))],
    [
      'our policy for other pods',
      {},
      patch('NetworkPolicy', { spec: { podSelector: { matchLabels: { a: 'b' } } } }),
      'refused network-policy-removed',
    ],
    ['an equal policy in place of ours', {}, { networkPolicy: false, ...extra(onlyNodes) }],
    ["pods with the nodes' labels", {}, extra(job({}, NODES)), 'refused port-opened'],
    [
      'every namespace',
      clients(web),
      extra(policy({ ingress: [{ from: [{ namespaceSelector: {} }], ports: [{ port: 5432 }] }] })),
      'refused allow-list-removed',
    ],
    [
      'one more client',
      clients(web),
      clients(web, { namespace: 'shop', podLabels: { app: 'api' } }, { cidr: '192.0.2.0/24' }),
    ],
    [
      'a client of half of all addresses',
      clients(web),
      clients(web, { cidr: '0.0.0.0/1' }),
      'refused allow-list-removed',
    ],
    [
      'a client with fewer labels',
      clients({ ...web, podLabels: { a: '1', b: '2', c: '3' } }),
      clients({ ...web, podLabels: { a: '1', c: '3' } }),
      'warning allow-list-widened',
    ],
  ]);

  test('ranges are compared by their bits, within one family', () => {
    const these = ['10.1.2.0/24', '10.0.0.0/8', '10.128.0.1/32', '2001:db8:1::/48', 'a00::/16', 'nonsense'];
    expect(outside(these, ['10.0.0.0/9', '2001:db8::/32'])).toEqual([
      '10.0.0.0/8',
      '10.128.0.1/32',
      'a00::/16',
      'nonsense',
    ]);
  });
});

describe('who holds which rights', () => {
  const bind = (name: string, kind = 'Role', binding = 'RoleBinding', metadata?: object) =>
    object(
      binding,
      {
        roleRef: { apiGroup: RBAC, kind, name },
        subjects: [{ kind: 'ServiceAccount', name: 'ci', namespace: 'data' }],
      },
      metadata,
    );
  const may = (verb: string, resource: string, ...resourceNames: string[]) =>
    extra(
      object('Role', { rules: [{ apiGroups: [''], resources: [resource], verbs: [verb], resourceNames }] }),
      bind('own'),
    );
  const mounting = (secretName: string) => extra(job({ volumes: [{ name: 's', secret: { secretName } }] }));
  const user = (grants: object[] = [{ privileges: ['ALL'] }]) => ({
    users: [{ name: 'app', password: { generate: true }, grants }],
  });
  const reader = user([{ privileges: ['DQL'], schema: 'doc' }]);
  rows([
    ['listing Secrets', {}, may('list', 'secrets'), 'refused admin-gained'],
    ["reading the sidecar's token", {}, may('get', 'secrets', 'crate-control-db'), 'refused admin-gained'],
    ["reading an administrator's password", user(), may('get', 'secrets', 'crate-user-app-db'), 'refused admin-gained'],
    ["reading a reader's", reader, may('get', 'secrets', 'crate-user-app-db')],
    ['exec', {}, may('create', 'pods/exec'), 'refused admin-gained'],
    ['starting pods', {}, may('create', 'pods'), 'refused admin-gained'],
    ["changing the tasks' input", {}, may('patch', 'configmaps', 'crate-tasks-db'), 'refused admin-gained'],
    [
      'all rights in another API group',
      {},
      extra(
        object('Role', { rules: [{ apiGroups: ['monitoring.coreos.com'], resources: ['*'], verbs: ['*'] }] }),
        bind('own'),
      ),
    ],
    ['all verbs on a ConfigMap of its own', {}, may('*', 'configmaps', 'notes')],
    [
      'a password in an argument',
      {},
      extra(job({ containers: [{ name: 'a', image: 'a:1', args: ['postgres://app:hunter2@crate-db'] }] })),
      'warning secret-in-git',
    ],
    ['reading logs', {}, may('get', 'pods/log')],
    ["the tasks' Role for another account", {}, extra(bind('crate-tasks-db')), 'refused admin-gained'],
    ['cluster-admin', {}, beside(bind('cluster-admin', 'ClusterRole', 'ClusterRoleBinding')), 'refused admin-gained'],
    ['view', {}, extra(bind('view', 'ClusterRole'))],
    ['edit in another namespace', {}, extra(bind('edit', 'ClusterRole', 'RoleBinding', { namespace: 'shop' }))],
    ["a Job with the tasks' account", {}, extra(job({ serviceAccountName: 'crate-tasks-db' })), 'refused admin-gained'],
    ['a Job with the password of system', {}, mounting('user-system-db'), 'refused admin-gained'],
    ["a Job with a reader's", reader, mounting('crate-user-app-db')],
    ['one more user', {}, reader],
    ['DML on every table', user([]), user([{ privileges: ['DML'] }]), 'warning admin-gained'],
  ]);
});

describe('what a controller may prune, replace or scale', () => {
  const annotated = (kind: string, annotations: object, name?: string) =>
    patch(kind, { metadata: { annotations } }, name);
  const claim = (annotations?: object) =>
    extra(
      object(
        'PersistentVolumeClaim',
        { spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } } },
        { annotations },
      ),
    );
  const owner = { apiVersion: 'v1', kind: 'ConfigMap', name: 'x', uid: 'u' };
  rows([
    [
      'Flux forces',
      {},
      annotated('StatefulSet', { 'kustomize.toolkit.fluxcd.io/force': 'enabled' }),
      'refused object-replaced',
    ],
    [
      "Helm's hook on the policy",
      {},
      annotated('NetworkPolicy', { 'helm.sh/hook': 'pre-install' }),
      'refused object-replaced',
    ],
    ['an owner', {}, patch('Secret', { metadata: { ownerReferences: [owner] } }), 'refused object-replaced'],
    ['a sync wave', {}, annotated('StatefulSet', { 'argocd.argoproj.io/sync-wave': '1' })],
    [
      'Flux empties the state',
      {},
      annotated('ConfigMap', { 'kustomize.toolkit.fluxcd.io/ssa': null }, 'crate-state-db'),
      'refused safeguard-removed',
    ],
    [
      'one more sync option',
      {},
      annotated('Secret', { 'argocd.argoproj.io/sync-options': 'Prune=false,Delete=false,Validate=false' }),
    ],
    [
      'an extra claim can be pruned',
      claim(),
      claim({ 'kustomize.toolkit.fluxcd.io/prune': 'enabled' }),
      'refused safeguard-removed',
    ],
    ['a protected claim leaves Git', claim(), extra()],
    [
      "another tool's Namespace leaves Git",
      beside(object('Namespace', {}, { name: 'data' })),
      beside(),
      'refused safeguard-removed',
    ],
    [
      'KEDA',
      {},
      extra(object('ScaledObject', { spec: { scaleTargetRef: { kind: 'StatefulSet', name: 'crate-data-hot-db' } } })),
      'refused autoscaled',
    ],
    [
      'a budget for other pods',
      {},
      patch('PodDisruptionBudget', { spec: { selector: { matchLabels: { a: 'b' } } } }),
      'refused safeguard-removed',
    ],
  ]);
});

describe('whether the nodes and each task can still run', () => {
  const backup = (spec: object) => patch('CronJob', { spec }, 'crate-backup-db');
  const egress = (...rules: object[]) => extra(policy({ policyTypes: ['Egress'], egress: rules }));
  const inside = [{ to: [{ podSelector: {} }] }, { ports: [{ port: 53, protocol: 'UDP' }] }];
  const env = {
    nodes: {
      data: [
        {
          podTemplate: {
            spec: {
              containers: [
                { name: 'crate', env: [{ name: 'A', valueFrom: { configMapKeyRef: { name: 'own', key: 'a' } } }] },
              ],
            },
          },
        },
      ],
    },
  };
  const values = (data: object) => extra(object('ConfigMap', { data }));
  const login = { secretKeyRef: { name: 's3', key: 'k' } };
  const keyed = { backups: { aws: { ...backups.backups.aws, accessKeyId: login, secretAccessKey: login } } };
  const source = (kind: string) => object(kind, {}, { name: 's3' });
  const both = ['refused cannot-run', 'warning cannot-run'];
  rows([
    ['egress for all that is needed', backups, egress(...inside, { ports: [{ port: 443 }] })],
    ['egress with no DNS', {}, egress({ ports: [{ port: 1, endPort: 65535 }] }), ...both],
    [
      'egress to the API server but not the store',
      backups,
      egress(...inside, { ports: [{ port: 6443 }] }),
      'refused cannot-run',
    ],
    [
      'a default deny in place of our policy',
      {},
      { networkPolicy: false, ...extra(policy({})) },
      'refused cannot-run',
      'warning address-lost',
      'warning cannot-run',
    ],
    [
      'discovery of ready nodes only',
      {},
      patch('Service', { spec: { publishNotReadyAddresses: false } }, 'crate-discovery-db'),
      'refused cannot-run',
    ],
    ['a quota of pods', backups, extra(object('ResourceQuota', { spec: { hard: { pods: '3' } } })), ...both],
    ['an ample one', backups, extra(object('ResourceQuota', { spec: { hard: { pods: '30' } } }))],
    ['a Job with no pod', backups, backup({ jobTemplate: { spec: { parallelism: 0 } } }), 'refused cannot-run'],
    [
      'that while suspended',
      { ...backups, suspended: true },
      backup({ jobTemplate: { spec: { parallelism: 0 } } }),
      'refused cannot-run',
    ],
    ['a deadline of hours', backups, backup({ jobTemplate: { spec: { activeDeadlineSeconds: 14_400 } } })],
    ['a Role with no rules', backups, patch('Role', { rules: [] }), ...both],
    ['an account with no token', backups, patch('ServiceAccount', { automountServiceAccountToken: false }), ...both],
    [
      'a key that the nodes read goes',
      { ...env, ...values({ a: '1', b: '2' }) },
      values({ b: '2' }),
      'refused cannot-run',
    ],
    [
      "the source of the store's login goes",
      { ...keyed, ...beside(source('SealedSecret')) },
      beside(),
      'refused cannot-run',
    ],
    ['another source takes over', { ...keyed, ...beside(source('SealedSecret')) }, beside(source('ExternalSecret'))],
    ['another key goes', { ...env, ...values({ a: '1', b: '2' }) }, values({ a: '1' })],
  ]);
});

describe('a generated certificate', () => {
  const generated = (nodeToNode: boolean) => ({ cluster: { ssl: { generate: true, nodeToNode } } });
  const mounting = (...keys: string[]) => {
    const secret = { secretName: 'crate-tls-db.nodes', items: keys.map((key) => ({ key, path: key })) };
    return extra(job({ volumes: [{ name: 'tls', secret }] }));
  };
  const starved = { tasks: { resources: { requests: { memory: '8Mi' }, limits: { memory: '8Mi' } } } };
  rows([
    ['a pod gets only its authority', generated(true), mounting('ca.crt')],
    ['a pod gets its key too', generated(true), mounting('ca.crt', 'keystore.p12'), 'refused admin-gained'],
    ['that key does not open port 4300', generated(false), mounting('keystore.p12')],
    ['converge cannot run to renew it', generated(false), starved, 'refused cannot-run', 'warning cannot-run'],
    ['converge has none to renew', {}, starved, 'warning cannot-run'],
  ]);
});

describe('a schedule that can destroy data', () => {
  const schedules = (...list: object[]) => ({
    schedules: list.map((each, i) => ({ name: `s${i}`, cron: '0 * * * *', ...each })),
  });
  const [copy, clear] = [{ sql: 'INSERT INTO old SELECT * FROM t' }, { sql: 'DELETE FROM t' }];
  const lifecycle = [{ table: 'doc.t', column: 'day', steps: [{ after: '7d', drop: true }] }];
  const paused = patch('CronJob', { spec: { suspend: true } }, 'crate-sql-s0-db');
  rows([
    ['another time zone', schedules(clear), schedules({ ...clear, timeZone: 'Asia/Tokyo' }), 'refused sql-destroys'],
    [
      'another cron while suspended',
      { ...schedules(clear), suspended: true },
      schedules({ ...clear, cron: '5 * * * *' }),
      'refused sql-destroys',
    ],
    ['the end of a pause', { ...schedules(clear), ...paused }, { patches: [] }, 'refused sql-destroys'],
    ['a pause', schedules(clear), paused],
    ['a new name, and a comment', schedules(clear), schedules({ name: 'other', sql: 'DELETE /* all */\n  FROM t' })],
    ['another cron of a harmless one', schedules(copy), schedules({ ...copy, cron: '5 * * * *' })],
    ['the copy in another schedule goes', schedules(clear, copy), schedules(clear), 'refused copy-removed'],
    ['the copy before a lifecycle drop goes', { ...schedules(copy), lifecycle }, schedules(), 'warning copy-removed'],
  ]);
});

test('objects of other tools that are not as their kind demands are judged without an error', () => {
  const odd = {
    spec: {
      rules: 1,
      routes: [null, 2],
      ports: 'x',
      selector: 3,
      ingress: [null, { from: [1], ports: 2 }],
      containers: [null, 1],
    },
    subjects: [1],
    roleRef: 2,
  };
  const kinds = ['Ingress', 'Service', 'IngressRouteTCP', 'RoleBinding', 'Pod', 'ResourceQuota', 'ConfigMap'];
  expect(findings({}, beside(...kinds.map((kind) => object(kind, odd))))).toEqual([]);
});
