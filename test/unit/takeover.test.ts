import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import type { Reader } from '../../lib/status/reader';
import { takeover } from '../../lib/status/takeover';
import { render } from '../support/render';

const labels = (manager: string) => ({
  'app.kubernetes.io/component': 'cratedb',
  'app.kubernetes.io/managed-by': manager,
  'cloud.crate.io/node-data': 'true',
});

const set = (manager: string, group = 'hot') => ({
  kind: 'StatefulSet',
  metadata: { name: `crate-data-${group}-db`, labels: labels(manager) },
  spec: { replicas: 3, template: {} },
});

function pods(manager: string, group = 'hot', ...more: string[]) {
  const settings = ['-Ccluster.name=db', '-Cpath.data=/data/data0', `-Cnode.master=${group === 'hot'}`, ...more];
  return [0, 1, 2].map((ordinal) => ({
    kind: 'Pod',
    metadata: { name: `crate-data-${group}-db-${ordinal}`, labels: labels(manager) },
    spec: { containers: [{ name: 'crate', image: 'crate:6.4.3', command: ['crate', ...settings] }] },
    status: { conditions: [{ type: 'Ready', status: 'True' }] },
  }));
}

const claim = (name: string, owner?: string) => ({
  kind: 'PersistentVolumeClaim',
  metadata: { name, labels: labels('crate-operator'), ownerReferences: owner && [{ kind: owner }] },
});

const THEIRS = [set('crate-operator'), ...pods('crate-operator')];
const OURS = [set('cdk8s-cratedb'), ...pods('cdk8s-cratedb')];
const OWNED = [...THEIRS, claim('data0-crate-data-hot-db-0', 'CrateDB')];

interface World {
  /** The resource's metadata, or why it cannot be read. */
  resource?: object | Error;
  objects?: object[];
  budgets?: object[];
  health?: object | Error;
  /** Whether one of our nodes has announced its restart. */
  away?: boolean;
  spec?: object;
}

async function verdict({ resource, objects = OWNED, budgets = [], health = {}, away, spec }: World) {
  const answer = <T>(value: unknown, rows: unknown[]) =>
    value instanceof Error ? Promise.reject(value) : Promise.resolve(rows as T[]);
  const reader: Reader = {
    get: (kind) =>
      kind.startsWith('cratedbs')
        ? answer(resource, resource ? [{ metadata: resource }] : [])
        : answer(undefined, kind === 'poddisruptionbudgets' ? budgets : objects),
    sql: () => (stmt) =>
      stmt.includes('sys.roles')
        ? answer(undefined, away ? [{ name: 'cdk8s:away:data-hot-2:1:2' }] : [])
        : answer(health, [Object.assign({ nodes: 3, unhealthy: 0, allocation: 'all' }, health)]),
  };
  const found = await takeover(reader, { namespace: 'data', name: 'db' }, render({ rollout: 'rolling', ...spec }));
  return found && { safe: found.safe, text: found.lines.join('\n') };
}

test('a cluster with no trace of the operator has no takeover, also for who may not read its kind', async () => {
  expect(await verdict({ objects: OURS })).toBeUndefined();
  expect(await verdict({ objects: OURS, resource: new Error('kubectl: cratedbs "db" is forbidden') })).toBeUndefined();
});

test.each<[string, World]>([
  ['--cascade=orphan', { resource: {} }],
  [
    'step 3',
    {
      resource: {
        labels: { 'app.kubernetes.io/instance': 'x' },
        annotations: { 'argocd.argoproj.io/sync-options': 'Prune=false' },
      },
    },
  ],
  ['step 4', { objects: THEIRS }],
  ['step 5', { objects: pods('crate-operator').slice(1), health: { nodes: 2, unhealthy: 4 } }],
  ['wait while they are replaced', { objects: [OURS[0]!, ...pods('crate-operator')], health: { unhealthy: 4 } }],
  [
    'wait while they are replaced',
    { objects: [OURS[0]!, ...pods('crate-operator')], health: { allocation: 'primaries' }, away: true },
  ],
  ['step 6', { objects: [...OURS, claim('debug-crate-data-hot-db-0')] }],
])('it is safe to go on with "%s"', async (next, world) => {
  expect(await verdict(world)).toEqual({ safe: true, text: expect.stringMatching(new RegExp(`Next: .*${next}`)) });
});

describe('it is not safe', () => {
  const twoGroups = [...OWNED, ...pods('crate-operator', 'cold')];
  const byZone = pods('crate-operator', 'hot', '-Ccluster.routing.allocation.awareness.attributes=zone');
  const withTls = pods('crate-operator', 'hot', '-Cssl.http.enabled=true');
  const secret = { secretKeyRef: { name: 'own', key: 'k' } };
  const keystore = { keystore: secret, keystorePassword: secret };
  const restoring = {
    cluster: { restoreSnapshot: { snapshot: 'latest' } },
    backups: { aws: { bucket: 'b-1', region: 'r' } },
  };

  test.each<[string, World]>([
    ['Argo CD may prune', { resource: { annotations: { 'argocd.argoproj.io/tracking-id': 'x' } } }],
    ['Helm may prune', { resource: { annotations: { 'meta.helm.sh/release-name': 'x' } } }],
    ['still creating or changing', { resource: { annotations: { 'operator.cloud.crate.io/cluster_update': '{}' } } }],
    ['patch pvc data0-crate-data-hot-db-0', { resource: { deletionTimestamp: 'now' } }],
    ['patch pvc data0-crate-data-hot-db-0', { resource: undefined }],
    ['operator has to be running', { resource: { deletionTimestamp: 'now', finalizers: ['orphan'] } }],
    ['is never applied', { objects: OURS }],
    ['Only 2 of 3 nodes', { health: { nodes: 2 } }],
    ['not green', { health: { unhealthy: 1 } }],
    ['RESET GLOBAL', { health: { allocation: 'primaries' } }],
    ['could not be asked (no exec)', { health: new Error('no exec') }],
    ['Keep the version', { spec: { cluster: { version: '6.4.4' } } }],
    ['Correct spec.cluster.name', { spec: { cluster: { name: 'other' } } }],
    ['Correct resources.disk.count', { spec: { nodes: { data: [{ resources: { disk: { count: 2 } } }] } } }],
    ['no group for crate-data-hot-db-0', { spec: { nodes: { data: [{ name: 'warm' }] } } }],
    ['Set rollout: rolling', { spec: { rollout: undefined } }],
    ['Set hold: true', { objects: twoGroups, spec: { nodes: { data: [{}, { name: 'cold' }] } } }],
    ['order of the groups', { objects: twoGroups, spec: { nodes: { data: [{ name: 'cold' }, { hold: true }] } } }],
    ['places shards by zone', { objects: byZone }],
    [
      'differ in TLS between nodes',
      { objects: withTls, spec: { cluster: { ssl: { ...keystore, nodeToNode: true } } } },
    ],
    ['a certificate that they do not trust', { objects: withTls, spec: { cluster: { ssl: { generate: true } } } }],
    ['Remove restoreSnapshot', { spec: restoring }],
    ['two disruption budgets', { resource: undefined, objects: pods('crate-operator'), budgets: [THEIRS[0]!] }],
  ])('%s', async (risk, world) => {
    expect(await verdict({ resource: {}, ...world })).toEqual({ safe: false, text: expect.stringContaining(risk) });
  });
});

test('it is not safe to cut off clients of an open balancer, and the printed line keeps them', async () => {
  const metadata = { name: 'crate-db', labels: labels('crate-operator') };
  const objects = [...OWNED, { kind: 'Service', metadata, spec: { type: 'LoadBalancer' } }];
  const { safe, text } = (await verdict({ resource: {}, objects }))!;
  const line = /write "(.*)" under spec\.cluster\./.exec(text)![1]!;
  expect([safe, line]).toEqual([false, "allowedCIDRs: ['0.0.0.0/0']"]);
  expect(await verdict({ resource: {}, objects, spec: { cluster: parse(line) } })).toMatchObject({ safe: true });
});
