import { randomBytes } from 'node:crypto';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { attempt, cli, ROOT, run, until } from '../support/process';
import { find } from '../support/render';
import { Repository } from '../support/repository';
import { Database, database } from './support/database';
import { applyObjects, CRATEDB, createNamespace, kubectl, suite } from './support/lab';
import { trustingGroup, underTraffic } from './support/traffic';

const [COMPONENT, NAME] = ['app.kubernetes.io/component', 'app.kubernetes.io/name'];
const OF_NODES = { [COMPONENT]: 'cratedb', [NAME]: 'db' };
const UNBOUND = { accessModes: ['ReadWriteOnce'], storageClassName: '', resources: { requests: { storage: '1Gi' } } };

const claim = (name: string, labels: object = OF_NODES) => ({
  kind: 'PersistentVolumeClaim',
  metadata: { name, labels },
  spec: UNBOUND,
});

/** A pod that no host takes. */
const pod = (name: string, volumes: object[] = []) => ({
  kind: 'Pod',
  metadata: { name },
  spec: { schedulerName: 'none', containers: [{ name: 'none', image: 'none' }], volumes },
});

/** A namespace with these objects, and no running database. */
async function namespaceWith(...objects: object[]) {
  const db = new Database(`guard-${randomBytes(3).toString('hex')}`);
  await createNamespace(db.namespace, 'baseline');
  onTestFinished(async () => {
    await attempt('kubectl', ['annotate', 'namespace', db.namespace, 'cloud.crate.io/allow-delete=true']);
    await attempt('kubectl', ['delete', 'namespace', db.namespace, '--wait=false']);
  });
  await until('the default account', () => db.kubectl('get', 'serviceaccount', 'default'));
  await applyObjects(
    objects.map((each) => ({ apiVersion: 'v1', ...each })),
    `--namespace=${db.namespace}`,
  );
  return db;
}

const claimsOf = async (db: Database): Promise<string[]> =>
  (await db.get('pvc')).items.flatMap(({ metadata }: any) => (metadata.deletionTimestamp ? [] : metadata.name));

/** Expects the guard to refuse a command, and returns the one that it advises. */
async function refused(...args: string[]) {
  const { code, stderr } = await attempt('kubectl', [...args, '--wait=false']);
  expect([code, stderr]).toEqual([1, expect.stringContaining('holds CrateDB data')]);
  return /first run: (kubectl .*)/.exec(stderr)![1]!;
}

/** The API server learns of a new policy, and of a new parameter, a moment after it has stored it. */
const guarded = (...args: string[]) => until('the guard', () => refused('delete', ...args, '--dry-run=server'), 20);

/**
 * Once no policy has claims as its parameters, the lab's API server stops watching them, and never begins again. So that
 * this suite can run twice, such a policy stays behind. It refuses nothing, and its binding matches no namespace.
 */
const CLAIM_WATCHER = Object.entries({
  ValidatingAdmissionPolicy: {
    paramKind: { apiVersion: 'v1', kind: 'PersistentVolumeClaim' },
    matchConstraints: {
      resourceRules: [{ apiGroups: [''], apiVersions: ['v1'], operations: ['DELETE'], resources: ['namespaces'] }],
    },
    validations: [{ expression: 'true' }],
  },
  ValidatingAdmissionPolicyBinding: {
    policyName: 'claim-watcher',
    matchResources: { objectSelector: { matchLabels: { 'claim-watcher': 'never' } } },
    paramRef: { selector: {}, parameterNotFoundAction: 'Allow' },
    validationActions: ['Warn'],
  },
}).map(([kind, spec]) => ({
  apiVersion: 'admissionregistration.k8s.io/v1',
  kind,
  metadata: { name: 'claim-watcher' },
  spec,
}));

suite('under the guard', CRATEDB, () => {
  const project = new Repository();
  const file = project.path('deploy/deletion-guard.yaml');

  beforeAll(async () => {
    await applyObjects(CLAIM_WATCHER);
    await project.init('--guard');
    await kubectl(['apply', '-f', file]);
  });

  const db = database('guard', {
    nodes: { data: [trustingGroup({ replicas: 1 })] },
    backups: { volume: { size: '1Gi' } },
    patches: [{ kind: 'PersistentVolumeClaim', patch: { spec: { accessModes: ['ReadWriteOnce'] } } }],
  });
  // These run from the last to the first, and the guard has to go before the namespace can.
  afterAll(() => kubectl(['delete', '-f', file]));
  // The node starts while the first tests run.
  beforeAll(() => db.commit());

  test('the policies are stored as written, and their expressions have no wrong type', async () => {
    const stored = async () => JSON.parse(await kubectl(['get', '-f', file, '-o', 'json'])).items;
    const policies = async () => (await stored()).filter(({ kind }: any) => kind === 'ValidatingAdmissionPolicy');
    await until('the type check', async () =>
      (await policies()).every(({ status }: any) => status?.observedGeneration),
    );
    expect((await policies()).map(({ status }: any) => status.typeChecking?.expressionWarnings ?? [])).toEqual([
      [],
      [],
    ]);
    const specs = (objects: any[]) => objects.map(({ spec }) => spec);
    expect(specs(await stored())).toEqual(specs(project.objects('deploy/deletion-guard.yaml')));
  });

  test("each kind of claim stays until the refusal's command is run", async () => {
    const earlier = new Repository(`${ROOT}/test/released/0.1.0/rendered`);
    const { selector } = find(earlier.objects('data/smallest/manifests.yaml'), 'StatefulSet').spec;
    const other = await namespaceWith(
      claim('backups', find(db.objects(), 'PersistentVolumeClaim').metadata.labels),
      claim('earlier', selector.matchLabels),
      claim('operator', { ...OF_NODES, 'app.kubernetes.io/managed-by': 'crate-operator' }),
    );
    const { namespace } = other;
    await guarded('-n', namespace, 'pvc', 'backups');
    await refused('-n', namespace, 'delete', 'pvc', '--all');
    await refused('delete', '--raw', `/api/v1/namespaces/${namespace}/persistentvolumeclaims`);
    await other.kubectl('annotate', 'pvc', '--all', 'cloud.crate.io/allow-delete=false');
    // A namespace that is annotated, but not being deleted, frees nothing.
    await kubectl(['annotate', 'namespace', namespace, 'cloud.crate.io/allow-delete=true']);
    expect(await claimsOf(other)).toEqual(['backups', 'earlier', 'operator']);
    for (const name of await claimsOf(other)) {
      await run('sh', ['-c', await refused('-n', namespace, 'delete', 'pvc', name)]);
      await other.kubectl('delete', 'pvc', name);
    }
    expect(await claimsOf(other)).toEqual([]);
  });

  test("a drill's claim goes with its pod, and other claims and namespaces go as ever", async () => {
    const drilled = new Database('any', 'db', { backups: { volume: { size: '1Gi' }, drill: { cron: '@daily' } } });
    const { volumes } = find(await drilled.render(), 'CronJob', 'crate-drill-db').spec.jobTemplate.spec.template.spec;
    const disk = volumes.find(({ ephemeral }: any) => ephemeral);
    const other = await namespaceWith(
      pod('drill', [disk]),
      claim('plain', {}),
      claim('theirs', { [COMPONENT]: 'backups' }),
      claim('debug-crate-data-hot-db-0'),
    );
    await until("the drill's claim", async () => (await claimsOf(other)).includes('drill-data'));
    await kubectl(['delete', 'namespace', other.namespace, '--dry-run=server']);
    await other.kubectl('delete', 'pod', 'drill');
    await until("the drill's claim to go", async () => !(await claimsOf(other)).includes('drill-data'), 60);
    await other.kubectl('delete', 'pvc', '--all');
    await kubectl(['delete', 'namespace', other.namespace, '--wait=false']);
  });

  test('a namespace with only the claims of a stopped cluster stays', async () => {
    const { namespace } = await namespaceWith(claim('data0-crate-data-hot-db-0'));
    await run('sh', ['-c', await guarded('namespace', namespace)]);
    await kubectl(['delete', 'namespace', namespace, '--timeout=90s']);
  });

  test("the tasks' ServiceAccount is enough to keep a namespace", async () => {
    const { name, labels } = find(db.objects(), 'ServiceAccount', 'crate-tasks-db').metadata;
    const { namespace } = await namespaceWith({ kind: 'ServiceAccount', metadata: { name, labels } });
    expect(await guarded('namespace', namespace)).toContain(`namespace ${namespace} `);
  });

  test.for([
    ['recovery.md', 'lost-disk', [0, 3]],
    ['deploying.md', 'left-over', [0, 1]],
    ['recovery.md', 'afresh', []],
    ['deploying.md', 'destroy', []],
  ] as const)('the runbook %s#%s deletes its claims, and no others', async ([page, id, left]) => {
    const nameOf = (ordinal: number) => `data0-crate-data-hot-db-${ordinal}`;
    const other = await namespaceWith(
      ...[0, 1, 3].map((ordinal) => claim(nameOf(ordinal))),
      claim('neighbour', { ...OF_NODES, [NAME]: 'neighbour' }),
      pod('crate-data-hot-db-1'),
      { kind: 'ConfigMap', metadata: { name: 'crate-state-db', labels: OF_NODES } },
    );
    await other.follow(page, id);
    // It can be run again when nothing is left.
    if (id === 'destroy') await other.follow(page, id);
    expect(await claimsOf(other)).toEqual([...left.map(nameOf), 'neighbour']);
    await refused('-n', other.namespace, 'delete', 'pvc', 'neighbour');
  });

  test('deleting the namespace of a running cluster fails and changes nothing', async () => {
    await db.settled();
    const state = async () => ({
      namespace: await db.get('namespace', db.namespace),
      pods: await db.incarnations(),
      objects: (await db.get('pvc,secrets,configmaps,services,statefulsets')).items.map(({ metadata }: any) => [
        metadata.uid,
        metadata.deletionTimestamp,
      ]),
    });
    const before = await state();
    const failures = await underTraffic(db, async (counts) => {
      await refused('delete', 'namespace', db.namespace);
      await refused('-n', db.namespace, 'delete', 'pvc', '--all');
      const { writes } = counts();
      await until('more writes', async () => counts().writes > writes + 10);
    });
    expect(failures).toEqual([]);
    expect(await state()).toEqual(before);
  });

  test('the command that status prints deletes the claim of a node that has gone, and no other', async () => {
    await applyObjects([{ apiVersion: 'v1', ...claim('data0-crate-data-hot-db-1') }], `--namespace=${db.namespace}`);
    await refused('-n', db.namespace, 'delete', 'pvc', 'data0-crate-data-hot-db-1');
    const context = (await kubectl(['config', 'current-context'])).trim();
    const { stdout } = await cli(['status', db.name, '-n', db.namespace, '--context', context]);
    await run('sh', ['-c', /\[claims-left\].*?: (kubectl .* --context .*)/.exec(stdout)![1]!]);
    expect(await claimsOf(db)).not.toContain('data0-crate-data-hot-db-1');
    await refused('-n', db.namespace, 'delete', 'pvc', 'data0-crate-data-hot-db-0');
  });

  test('once annotated as the manual says, the namespace goes with its claims', async () => {
    expect(await claimsOf(db)).toEqual(['crate-backups-db', 'data0-crate-data-hot-db-0']);
    await db.follow('deploying.md', 'namespace');
    expect(await kubectl(['get', 'namespace', db.namespace, '--ignore-not-found'])).toBe('');
  });
});
