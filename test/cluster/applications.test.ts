import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import { CONNECTION_KEYS, variableOf } from '../../sidecar/shared/connection';
import { docBlock } from '../support/docs';
import { attempt, cli, ROOT, run, until } from '../support/process';
import { argoApplication, ARGO_CD, argoCd, flux, FLUX, fluxKustomization } from './gitops/controllers';
import { CLUSTER_FILE, project } from './gitops/project';
import { admitted } from './support/clients';
import { Database, database, labGroup } from './support/database';
import { applyObjects, CRATEDB, HOST, onPath, suite } from './support/lab';
import { isReady, pidOf } from './support/observe';
import { scriptContainer, startPod } from './support/pods';
import { basic, post } from './support/sql';
import { authority } from './support/tls';

const ODD = { user: 'Zoë o/Neil@home', password: 'p@ss:w/rd?#&=+ %41 "\'$(x)ü' };
const grants = ['doc', 'iot'].map((schema) => ({ privileges: ['DQL'], schema }));

/** Logs in over HTTP with the mounted Secret and nothing else, and checks the certificate. */
const LOGIN = `const read = (key) => require('fs').readFileSync('/db/' + key, 'utf8');
  const options = { method: 'POST', ca: read('ca.crt'), auth: read('username') + ':' + read('password'), timeout: 3000 };
  require('https').request(read('http-url') + '/_sql', options, (reply) => reply.pipe(process.stdout))
    .on('timeout', () => process.exit(1)).end('{"stmt": "SELECT current_user"}')`;

const PROBE = `Promise.all([4200, 5432].map((port) => new Promise((done) => {
  require('net').connect({ host: process.argv[1], port, timeout: 2000 }, () => done(port))
    .on('error', () => done([])).on('timeout', () => done([]));
}))).then((open) => { console.log(JSON.stringify(open.flat())); process.exit(); })`;

suite('applications', { ...CRATEDB, psql: onPath('psql') }, () => {
  // This one only lends its namespace.
  const app = database('app');
  const secret = (key: string, name = 'tls') => ({ secretKeyRef: { name, key } });
  const db = database('applications', {
    cluster: {
      exposure: 'loadbalancer',
      allowedCIDRs: ['192.0.2.1'],
      stopPauseSeconds: 4,
      ssl: { keystore: secret('keystore.p12'), keystorePassword: secret('password') },
    },
    nodes: { data: [labGroup({ replicas: 1 })] },
    users: [
      { name: 'ingest', password: { generate: true }, grants },
      { name: ODD.user, password: secret('password', 'odd'), grants },
    ].map((user, i) => ({
      ...user,
      connectionSecret: { name: ['crate-ingest', 'crate-odd'][i], namespace: app.namespace },
    })),
    migrations: { files: { 'V1__readings.sql': 'CREATE TABLE iot.readings (id INT) CLUSTERED INTO 1 SHARDS' } },
    // The second entry is the tests' own process.
    networkPolicy: { clients: [{ namespace: app.namespace, podLabels: { role: 'client' } }, { cidr: HOST }] },
    backups: { volume: { size: '1Gi' } },
    extraObjects: [{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'notes' }, data: { owner: 'on' } }],
    patches: [
      // The lab's volumes can be mounted on any host, but call themselves ReadWriteOnce.
      { kind: 'PersistentVolumeClaim', patch: { spec: { accessModes: ['ReadWriteOnce'] } } },
      { kind: 'Job', name: 'crate-converge-db', patch: { spec: { backoffLimit: 7 } } },
    ],
  });
  const host = `crate-db.${db.namespace}.svc.cluster.local`;
  let ca: string;

  async function startClient(name: string) {
    const container = { ...scriptContainer(name), volumeMounts: [{ name: 'db', mountPath: '/db' }] };
    await startPod(app.namespace, name, container, {
      volumes: [{ name: 'db', secret: { secretName: name === 'odd' ? 'crate-odd' : 'crate-ingest' } }],
    });
    await app.kubectl('label', 'pod', name, 'role=client');
  }
  const loginOf = (pod: string) =>
    until(
      `${pod} to log in`,
      async () => JSON.parse(await app.kubectl('exec', pod, '--', 'node', '-e', LOGIN)).rows[0][0],
      60,
    );
  const openTo = async (from: Database, pod: string) =>
    JSON.parse(await from.kubectl('exec', pod, '--', 'node', '-e', PROBE, host));
  const soon = { timeout: 60_000, interval: 1000 };

  beforeAll(async () => {
    const issuer = await authority();
    ca = issuer.file;
    await db.putSecret('tls', { ...(await issuer.issue(host, 'plain')), 'ca.crt': readFileSync(ca) });
    await db.putSecret('odd', { password: ODD.password });
    await Promise.all([db.deploy(), startPod(app.namespace, 'unlisted'), startPod(db.namespace, 'unlisted')]);
    await Promise.all(['ingest', 'odd'].map(startClient));
  });

  test.for([
    ['ingest', 'ingest'],
    ['odd', ODD.user],
  ])('the pod %s logs in with nothing but its Secret', async ([pod, user]) => {
    expect(await loginOf(pod!)).toBe(user);
    // psql runs in the pod's network, and reads the URI from its environment.
    const inPod = ['-t', String(await pidOf(app, pod!, pod!)), '-n'];
    const env = { URI: await app.secret(`crate-${pod}`, 'uri') };
    const script = 'psql "$URI" -wqAt -c "SELECT current_user"';
    expect((await run('nsenter', [...inPod, 'sh', '-c', script], { env })).trim()).toBe(user);
  });

  test('a pod that is not listed cannot connect, in either namespace', async () => {
    const open = [openTo(app, 'ingest'), openTo(app, 'unlisted'), openTo(db, 'unlisted')];
    expect(await Promise.all(open)).toEqual([[4200, 5432], [], []]);
  });

  test('the load balancer still admits its ranges', async () => {
    const { ip } = (await db.get('service', 'crate-db')).status.loadBalancer.ingress[0];
    await expect.poll(() => admitted(db, { address: ip, host, ca }), soon).toEqual({ psql: [1], http: [1] });
  });

  test("in the application's namespace, the tasks may get and patch the connection Secrets and nothing else", async () => {
    const rights = async (account: string) =>
      (
        await app.kubectl(
          'auth',
          'can-i',
          '--list',
          '--no-headers',
          `--as=system:serviceaccount:${db.namespace}:${account}`,
        )
      )
        .split('\n')
        .map((line) => line.replace(/\s+/g, ' ').trim());
    const [tasks, anyone] = await Promise.all([rights('crate-tasks-db'), rights('default')]);
    expect(tasks.filter((line) => !anyone.includes(line)).toSorted()).toEqual([
      'secrets [] [crate-ingest] [get patch]',
      'secrets [] [crate-odd] [get patch]',
    ]);
  });

  test('a password is made once, and again for a new rotate, with no restart', async () => {
    const password = () => app.secret('crate-ingest', 'password');
    const status = async (each: string) => (await post(db.url, { stmt: 'SELECT 1' }, basic('ingest', each))).status;
    const [first, pods] = [await password(), await db.incarnations()];
    db.spec.users[0].password.rotate = 'monday';
    await db.deploy();
    const second = await password();
    expect([await status(first), await status(second)]).toEqual([401, 200]);
    expect(await app.secret('crate-ingest', 'uri')).toContain(second);

    const versions = () => app.kubectl('get', 'secrets', '-o', 'jsonpath={.items[*].metadata.resourceVersion}');
    const before = await versions();
    const { result, log } = await db.runTask('converge');
    expect([result, await versions(), await db.incarnations()]).toEqual(['Complete', before, pods]);
    expect(log).not.toContain(second);
    await startClient('later');
    expect(await loginOf('later')).toBe('ingest');
  });

  test('the connection Secret follows a password that changes outside Git, and comes back when it is lost', async () => {
    await db.putSecret('odd', { password: `${ODD.password}2` });
    await app.kubectl('delete', 'secret', 'crate-odd');
    const task = db.runTask('converge');
    const said = async () => (await cli(['status', 'db', '-n', db.namespace])).stdout;
    await expect
      .poll(said, soon)
      .toContain(`the connection Secret ${app.namespace}/crate-odd of ${ODD.user} cannot be written`);
    await db.apply();
    expect([(await task).result, await app.secret('crate-odd', 'password')]).toEqual(['Complete', `${ODD.password}2`]);
  });

  test("the manual's init container holds a pod until a later migration has run", async () => {
    await app.putSecret('code', { 'retry.mjs': readFileSync(join(ROOT, 'examples/retry.mjs')) });
    const [{ name, command }] = parse(docBlock('applications.md', 'wait')).initContainers;
    const env = CONNECTION_KEYS.map((key) => ({ name: variableOf(key), valueFrom: secret(key, 'crate-ingest') }));
    const own = { command, env, workingDir: '/app', volumeMounts: [{ name: 'code', mountPath: '/app' }] };
    await applyObjects([
      {
        apiVersion: 'v1',
        kind: 'Pod',
        metadata: { name: 'next', namespace: app.namespace, labels: { role: 'client' } },
        spec: {
          initContainers: [{ ...scriptContainer(name), ...own }],
          containers: [scriptContainer('next')],
          volumes: [{ name: 'code', secret: { secretName: 'code' } }],
        },
      },
    ]);
    await until(
      'it to miss the column',
      async () => /Column unit unknown/.test(await app.kubectl('logs', 'next', '-c', name)),
      90,
    );
    expect(isReady(await app.get('pod', 'next'))).toBe(false);
    db.spec.migrations.files['V2__unit.sql'] = 'ALTER TABLE iot.readings ADD COLUMN unit TEXT';
    await db.deploy();
    await until('the pod to start', async () => isReady(await app.get('pod', 'next')), 180);
  });

  test('patches and extra objects arrive, nothing differs from the manifests, and status agrees', async () => {
    expect((await db.get('configmap', 'notes')).data).toEqual({ owner: 'on' });
    expect((await db.get('job', db.objects().find(({ kind }) => kind === 'Job').metadata.name)).spec.backoffLimit).toBe(
      7,
    );
    expect(await attempt('kubectl', ['diff', '-f', db.rendered])).toMatchObject({ code: 0, stdout: '' });
    const { code, stdout } = await cli(['status', db.rendered, '--wait', '--timeout', '30']);
    expect(stdout).toContain(`connection Secret ${app.namespace}/crate-ingest (up to date)`);
    expect(code).toBe(0);
  });

  test("behind Traefik, pods with Traefik's label get in until exposureFrom names others", async () => {
    // The lab's own Traefik is no pod, and these routes must stay off its entry points.
    const traefik = { entryPoints: { http: 'other-http', postgres: 'other-pg' } };
    Object.assign(db.spec.cluster, { exposure: 'traefik', traefik });
    await db.commit();
    await db.kubectl('label', 'pod', 'unlisted', 'app.kubernetes.io/name=traefik');
    await expect.poll(() => openTo(db, 'unlisted'), soon).toEqual([4200, 5432]);
    expect(await openTo(app, 'unlisted')).toEqual([]);
    db.spec.networkPolicy.exposureFrom = [{ namespace: 'traefik' }];
    await db.commit();
    await expect.poll(() => openTo(db, 'unlisted'), soon).toEqual([]);
  });

  test('a clone has the data of the backups, none of the logins, and no way to write to them', async () => {
    await db.sql('CREATE TABLE t (id INT) CLUSTERED INTO 1 SHARDS');
    await db.sql('INSERT INTO t VALUES (7)');
    await db.sql('CREATE VIEW v AS SELECT id FROM t');
    await db.sql("CREATE USER by_hand WITH (password = 'production')");
    expect((await db.runTask('backup')).result).toBe('Complete');
    const files = () => db.kubectl('exec', 'crate-data-hot-db-0', '--', 'ls', '-lR', '--full-time', '/backups');
    const before = await files();

    const sections = ['tables', 'views', 'udfs', 'analyzers'];
    const restoreSnapshot = {
      snapshot: 'latest',
      sections,
      claimName: 'crate-backups-db',
      basePath: `${db.namespace}/db`,
    };
    const clone = new Database(db.namespace, 'clone', {
      cluster: { restoreSnapshot },
      nodes: { data: [labGroup({ replicas: 1 })] },
      users: [{ name: 'ingest', password: { generate: true }, connectionSecret: { name: 'staging' }, grants }],
    });
    await clone.deploy();
    expect(await clone.column('SELECT id FROM v')).toEqual([7]);
    expect(await clone.column('SELECT name FROM sys.users ORDER BY 1')).toEqual(['crate', 'ingest', 'system']);
    const production = basic('ingest', await app.secret('crate-ingest', 'password'));
    expect((await post(clone.url, { stmt: 'SELECT 1' }, production)).status).toBe(401);
    const env = { URI: await clone.secret('staging', 'uri') };
    expect(await run('sh', ['-c', 'psql "$URI" -wqAt -c "SELECT id FROM t"'], { env })).toBe('7\n');

    await expect(clone.kubectl('exec', 'crate-data-hot-clone-0', '--', 'touch', '/restore/x')).rejects.toThrow(
      /Read-only/,
    );
    expect([await clone.column('SELECT name FROM sys.repositories'), await files()]).toEqual([[], before]);
  });
});

const CONTROLLERS = [
  { tool: 'flux', needs: FLUX, start: flux, application: fluxKustomization },
  { tool: 'argocd', needs: ARGO_CD, start: argoCd, application: argoApplication },
];

for (const { tool, needs, start, application: named } of CONTROLLERS) {
  suite(`a connection Secret under ${tool}`, { ...CRATEDB, ...needs }, () => {
    const app = database('app');
    const { db, repo, init, deploy, synced } = project(`connection-${tool}`);
    start();
    const application = named('cratedb-db');

    async function merge(users: object[]) {
      repo.edit(CLUSTER_FILE, ({ spec }) => void (spec.users = users));
      await repo.render();
      await repo.commit('Change the users');
      await deploy();
      await synced(application);
    }

    test('shows no drift, keeps its values through a sync, and is pruned with its rights', async () => {
      await init(['--tool', tool]);
      const user = { name: 'ingest', password: { generate: true, rotate: 'first' }, grants };
      await merge([{ ...user, connectionSecret: { name: 'crate-ingest', namespace: app.namespace } }]);
      const filled = await app.get('secret', 'crate-ingest');
      const login = basic('ingest', await app.secret('crate-ingest', 'password'));
      await application.reconcile();
      await synced(application);
      expect(await app.get('secret', 'crate-ingest')).toEqual(filled);
      expect((await post(db.url, { stmt: 'SELECT 1' }, login)).status).toBe(200);

      await merge([user]);
      const left = () => app.kubectl('get', 'secrets,roles,rolebindings', '-o', 'name');
      await expect.poll(left, { timeout: 60_000, interval: 1000 }).toBe('');
      expect((await post(db.url, { stmt: 'SELECT 1' }, login)).status).toBe(200);
    });
  });
}
