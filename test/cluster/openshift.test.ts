import { readdirSync, readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { attempt, until } from '../support/process';
import { admission } from './support/admission';
import { database, labGroup } from './support/database';
import { jwksServer } from './support/jwks';
import { CRATEDB, createNamespace, kubectl, suite } from './support/lab';
import { status } from './support/observe';
import { firstRelease, HISTORY, takeThisRelease } from './support/release';
import { S3, S3_KEYS, s3Store } from './support/s3';
import { query } from './support/sql';

const OWN_USER = ['java 1000:1000', 'node 1000:1000'];
const VOLUMES = ['configMap', 'downwardAPI', 'emptyDir', 'persistentVolumeClaim', 'projected', 'secret'];

/**
 * What OpenShift's admission adds to Pod Security `restricted`. Under restricted-v2 it assigns a user and sets no group,
 * so the runtime gives the process group 0. nonroot-v2 takes any user but root, from an account that may use it.
 */
async function admit({ metadata, spec }: any, namespace: string, uid: number) {
  if (!(spec.volumes ?? []).every((volume: object) => VOLUMES.some((type) => type in volume)))
    throw new Error('a volume type is not allowed');
  const required = metadata.annotations?.['openshift.io/required-scc'];
  if (required === 'nonroot-v2') {
    const resourceAttributes = {
      namespace,
      verb: 'use',
      group: 'security.openshift.io',
      resource: 'securitycontextconstraints',
      name: required,
    };
    const user = `system:serviceaccount:${namespace}:${spec.serviceAccountName}`;
    const review = {
      apiVersion: 'authorization.k8s.io/v1',
      kind: 'SubjectAccessReview',
      spec: { user, resourceAttributes },
    };
    const answer = await kubectl(['create', '-f', '-', '-o', 'json'], { input: JSON.stringify(review) });
    if (!JSON.parse(answer).status.allowed) throw new Error(`${user} may not use ${required}`);
    return;
  }
  const containers = [...(spec.initContainers ?? []), ...spec.containers];
  for (const { securityContext = {} } of [spec, ...containers]) {
    const own = ['runAsUser', 'runAsGroup', 'fsGroup', 'seLinuxOptions'].find((field) => field in securityContext);
    if (own) throw new Error(`${own} is the project's to assign`);
  }
  spec.securityContext.fsGroup = uid;
  for (const container of containers) container.securityContext.runAsUser = uid;
}

/** `name uid:gid` of the JVM and the sidecar of a pod, as the kernel has them. */
function processesOf(pod: any) {
  return readdirSync('/proc')
    .flatMap((pid) => {
      try {
        if (!readFileSync(`/proc/${pid}/cgroup`, 'utf8').includes(pod.metadata.uid)) return [];
        const program = /^(?:[^\0]*\/)?(java|node)\0/.exec(readFileSync(`/proc/${pid}/cmdline`, 'utf8'))?.[1];
        const [, uid, gid] = /^Uid:\t(\d+).*\nGid:\t(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))!;
        return program ? `${program} ${uid}:${gid}` : [];
      } catch {
        return [];
      }
    })
    .sort();
}

suite("under OpenShift's admission, with no pod exec", { ...CRATEDB, ...S3, ...HISTORY }, () => {
  const db = database('openshift', {
    platform: 'openshift',
    nodes: { data: [labGroup({ replicas: 1 })] },
    backups: { aws: s3Store().fields },
  });
  const jwks = jwksServer();
  let uid = 1_000_650_000;
  admission(db.namespace, (pod) => admit(pod, db.namespace, uid), { forbidExec: true });
  const asApp = (stmt: string) => query(db.url, jwks.bearer({ username: 'app' }), stmt);
  const step = (id: string) => db.follow('openshift.md', id);
  let before: unknown[];

  beforeAll(async () => {
    db.spec.users = [{ name: 'app', jwt: { issuer: jwks.issuer }, grants: [{ privileges: ['DQL'], schema: 'doc' }] }];
    await db.putSecret('s3', S3_KEYS[0]);
    await jwks.trustIn(db);
  });

  test('0.1.0 does not start, since the assigned user cannot enter /crate', async () => {
    db.cli = await firstRelease();
    await db.commit();
    const ended = await until(
      'CrateDB to fail',
      async () => (await db.pods())[0].status.containerStatuses[0].lastState.terminated,
    );
    expect(ended.message).toMatch(/\/crate\/bin\/crate: Permission denied/);
  });

  test("the new manifests start over it, as the image's own user, while the tasks keep an assigned one", async () => {
    await takeThisRelease(db);
    await db.deploy();
    expect(processesOf((await db.pods())[0])).toEqual(OWN_USER);
    const { items } = await db.get('pods', '-l', 'app.kubernetes.io/component=task');
    expect(items[0].spec.containers[0].securityContext.runAsUser).toBe(uid);
    expect(await status(db)).toMatch(/matches its manifests[^]*Health: unknown .*pod exec is forbidden/);
  });

  test('its tasks have no right to pod exec', async () => {
    const as = `--as=system:serviceaccount:${db.namespace}:crate-tasks-db`;
    const { stdout } = await attempt('kubectl', ['-n', db.namespace, 'auth', 'can-i', '--list', as]);
    expect(stdout).toContain('crate-state-db');
    expect(stdout.match(/^pods.*/gm)).toEqual([
      expect.stringMatching(/^pods +\[\] +\[crate-data-hot-db-0\] +\[get\]$/),
    ]);
  });

  test("the manual's checks pass", async () => {
    expect(await step('sidecar')).toBe('crate-control true\n');
    expect(await step('service')).toBe('None 5050\n');
    expect(await step('token')).toMatch(/^token: +48 bytes\n$/);
    expect(await step('endpoints')).toMatch(/^\{"status":"ok"\}.*"rows":\[\["crate"\]\]/s);
  });

  test('a token logs in, and a JavaScript function runs', async () => {
    await db.sql('CREATE TABLE events (id INT PRIMARY KEY, body TEXT) CLUSTERED INTO 2 SHARDS');
    await db.sql('INSERT INTO events SELECT g, md5(g::TEXT) FROM generate_series(1, 1000) AS g');
    await db.sql("CREATE FUNCTION twice(INT) RETURNS INT LANGUAGE JAVASCRIPT AS 'function twice(n) { return 2 * n; }'");
    await db.sql('REFRESH TABLE events');
    expect(await asApp('SELECT current_user, twice(21)')).toEqual([['app', 42]]);
    before = await asApp('SELECT * FROM events ORDER BY id');
    expect(before).toHaveLength(1000);
  });

  test('a backup is restored in a new project, which has another UID', async () => {
    expect((await db.runTask('backup')).result).toBe('Complete');
    await db.follow('deploying.md', 'namespace');
    uid += 10_000;
    await createNamespace(db.namespace);
    await db.putSecret('s3', S3_KEYS[0]);
    await jwks.trustIn(db);
    db.spec.cluster.restoreSnapshot = { snapshot: 'latest' };
    await db.deploy();
    expect(processesOf((await db.pods())[0])).toEqual(OWN_USER);
    expect(await asApp('SELECT * FROM events ORDER BY id')).toEqual(before);
  });
});
