/** The rule by itself, whatever the others say of the same change. */
import { describe, expect, test } from 'vitest';
import { App, Chart, JsonPatch } from 'cdk8s';
import { CrateDb, plan } from '../../../lib';
import { fieldFindings } from '../../../lib/plan/rules/unknown-fields';
import { Neighbour } from '../../../lib/plan/view';
import { render } from '../../support/render';

const findings = (before: any[], after: any[]) =>
  plan(before, after).clusters.flatMap((cluster) => cluster.findings.map(({ rule, reason }) => `${rule}: ${reason}`));

const user = { name: 'app', password: { generate: true }, grants: [], connectionSecret: { name: 'crate-app' } };
const BASE = { cluster: { exposure: 'clusterip' }, users: [user], backups: { aws: { bucket: 'b' } } };
const base = render(BASE);

const patch = (kind: string, fields: object) => ({ patches: [{ kind, patch: fields }] });
const nodePods = (podTemplate: object) => ({ nodes: { data: [{ podTemplate }] } });
const taskPods = (podTemplate: object) => ({ tasks: { podTemplate } });

describe('a patch or a podTemplate', () => {
  test.for<[string, any]>([
    ['minReadySeconds', patch('StatefulSet', { spec: { minReadySeconds: 9000 } })],
    ['concurrencyPolicy', patch('CronJob', { spec: { concurrencyPolicy: 'Forbid' } })],
    ['failedJobsHistoryLimit', patch('CronJob', { spec: { failedJobsHistoryLimit: 0 } })],
    ['example.com/expose', patch('Service', { metadata: { annotations: { 'example.com/expose': 'true' } } })],
    ['finalizers', patch('Role', { metadata: { finalizers: ['example.com/hold'] } })],
    ['runtimeClassName', nodePods({ spec: { runtimeClassName: 'sandbox' } })],
    ['hostAliases', taskPods({ spec: { hostAliases: [{ ip: '192.0.2.1', hostnames: ['store'] }] } })],
  ])('warns of %s when it comes, also in a new cluster, and not while it stays', ([word, spec]) => {
    const patched = render({ ...BASE, ...spec });
    for (const before of [base, []]) expect(findings(before, patched)).toContainEqual(expect.stringContaining(word));
    expect(findings(patched, render({ ...BASE, ...spec, roles: [{ name: 'readers' }] }))).toEqual([]);
  });

  test.for<[string, any]>([
    ['a label', patch('Service', { metadata: { labels: { team: 'data' } } })],
    ['session affinity', patch('Service', { spec: { sessionAffinity: 'ClientIP' } })],
    ['a longer history', patch('CronJob', { spec: { failedJobsHistoryLimit: 5 } })],
    ['a priority class', nodePods({ spec: { priorityClassName: 'database' } })],
    ['a toleration', nodePods({ spec: { tolerations: [{ key: 'storage', operator: 'Exists' }] } })],
    ['no mesh', taskPods({ metadata: { labels: { 'sidecar.istio.io/inject': 'false' } } })],
  ])('passes with %s', ([, spec]) => {
    expect(findings(base, render({ ...BASE, ...spec }))).toEqual([]);
  });

  test('warns again when it overrides a field that changes', () => {
    const spec = (cron: string) => ({ tasks: { cron }, ...patch('CronJob', { spec: { schedule: '*/5 * * * *' } }) });
    expect(findings(render(spec('*/10 * * * *')), render(spec('*/20 * * * *')))).toEqual([
      expect.stringMatching(/^unchecked: .*spec\.schedule/),
    ]);
  });
});

const object = (apiVersion: string, kind: string, body: object = {}, metadata: object = {}) => ({
  apiVersion,
  kind,
  metadata: { name: 'own', ...metadata },
  ...body,
});

const pod = (container: object, more: object = {}, labels: object = { app: 'own' }) =>
  object('apps/v1', 'Deployment', {
    spec: {
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers: [{ name: 'a', image: 'a:1', ...container }], ...more } },
    },
  });

const fromSecret = (name: string) => pod({ envFrom: [{ secretRef: { name } }] });
const budget = (selector: object) =>
  object('policy/v1', 'PodDisruptionBudget', { spec: { maxUnavailable: 0, selector } });
const NODES = { 'app.kubernetes.io/name': 'db', 'app.kubernetes.io/component': 'cratedb' };

describe.for<[string, (other: any) => any[]]>([
  ['an extra object', (other) => render({ ...BASE, extraObjects: [other] })],
  ['a neighbour', (other) => [...base, new Neighbour('data/db', other)]],
])('%s', ([, beside]) => {
  test.for<[string, any]>([
    ['selects all pods', budget({})],
    [
      'selects the tasks',
      budget({ matchExpressions: [{ key: 'app.kubernetes.io/component', operator: 'In', values: ['task'] }] }),
    ],
    [
      'routes to the Service',
      object('example.com/v1', 'Tunnel', { spec: { to: 'http://crate-db.data.svc:4200' } }, { namespace: 'edge' }),
    ],
    [
      'mounts a disk',
      pod({}, { volumes: [{ name: 'd', persistentVolumeClaim: { claimName: 'data0-crate-data-hot-db-0' } }] }),
    ],
    ["reads the system user's password", fromSecret('user-system-db')],
    ['takes the account of the tasks', pod({}, { serviceAccountName: 'crate-tasks-db' })],
    ['joins the Service', pod({}, {}, NODES)],
    [
      'scales the nodes',
      object('keda.sh/v1alpha1', 'ScaledObject', { spec: { scaleTargetRef: { name: 'crate-data-hot-db' } } }),
    ],
    ['holds for all namespaces', object('kyverno.io/v1', 'ClusterPolicy', {}, { namespace: 'other' })],
    ['holds for the whole namespace', object('v1', 'ResourceQuota', { spec: { hard: { pods: '1' } } })],
  ])('warns if it %s, also in a new cluster, and not while it stays', ([, other]) => {
    for (const before of [base, []])
      expect(findings(before, beside(other))).toContainEqual(expect.stringContaining('own'));
    expect(findings(beside(other), [...beside(other), new Neighbour('data/db', object('v1', 'ConfigMap'))])).toEqual(
      [],
    );
  });

  test.for<[string, any]>([
    ['a runbook', object('v1', 'ConfigMap', { data: { text: 'Restart crate-data-hot-db.' } })],
    ['an application', fromSecret('crate-app')],
    ['a client of the Service', pod({ env: [{ name: 'HOST', value: 'crate-db.data.svc' }] })],
    ["another application's budget", budget({ matchLabels: { app: 'own' } })],
    ['a monitor', object('monitoring.coreos.com/v1', 'PodMonitor', { spec: { selector: { matchLabels: NODES } } })],
    ['a quota elsewhere', object('v1', 'ResourceQuota', {}, { namespace: 'other' })],
  ])('passes as %s', ([, other]) => {
    expect(findings(base, beside(other))).toEqual([]);
  });
});

test("an extra object does not warn again for the cluster's own labels", () => {
  const spec = { ...BASE, extraObjects: [budget({})] };
  expect(findings(render(spec), render(spec, { labels: { team: 'data' } }))).toEqual([]);
});

test('a ConfigMap that the nodes mount warns when it changes', () => {
  const spec = (word: string) => ({
    ...nodePods({ spec: { volumes: [{ name: 'words', configMap: { name: 'own' } }] } }),
    extraObjects: [object('v1', 'ConfigMap', { data: { word } })],
  });
  expect(findings(render(spec('a')), render(spec('b')))).toEqual([expect.stringContaining('ConfigMap/own')]);
});

test('an object that another rule explains is not called unknown too', () => {
  const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'StatefulSet', name: 'crate-data-hot-db' };
  const scaler = object('autoscaling/v2', 'HorizontalPodAutoscaler', { spec: { scaleTargetRef, maxReplicas: 6 } });
  expect(findings(base, render({ ...BASE, extraObjects: [scaler] }))).toEqual([expect.stringMatching(/^autoscaled/)]);
});

describe('in a cdk8s app', () => {
  function synth(labels: Record<string, string>, props: object = {}, change?: (db: CrateDb) => void) {
    const chart = new Chart(new App(), 'data', { namespace: 'data', labels });
    const cluster = { version: '6.4.3', exposure: 'clusterip' } as const;
    const db = new CrateDb(chart, 'db', { cluster, createNamespace: true, ...props });
    change?.(db);
    return chart.toJson();
  }

  test('addJsonPatch warns', () => {
    const slow = (db: CrateDb) => db.statefulSets.hot!.addJsonPatch(JsonPatch.add('/spec/minReadySeconds', 9000));
    expect(findings(synth({}), synth({}, {}, slow))).toContainEqual(expect.stringContaining('minReadySeconds'));
  });

  test("the Chart's namespace does not, and its labels do not for each new object", () => {
    const labels = { 'example.com/team': 'data' };
    expect(findings([], synth({}))).toEqual([]);
    expect(findings(synth(labels), synth(labels, { users: [user] }))).toEqual([]);
  });
});

test.for<[string, object]>([
  ['cache', { cache: 1 }],
  ['tasks.priority', { tasks: { priority: 1 } }],
  ['backups.aws.keep.yearly', { backups: { aws: { keep: { yearly: 1 } } } }],
  ['user app, superuser', { users: [{ name: 'app', superuser: 1 }] }],
])('a field that a later schema adds, such as %s, warns until it is listed', ([field, spec]) => {
  const sides = { before: { record: { file: { spec: {} } } }, after: { record: { file: { spec } } } };
  expect([...fieldFindings({ sides } as any)]).toMatchObject([
    { rule: 'unchecked', reason: expect.stringContaining(`${field} from none to 1`) },
  ]);
});
