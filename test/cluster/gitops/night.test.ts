/**
 * Two environments, an application and a night on call, from `init` and under Argo CD.
 *
 * Real environments are two Kubernetes clusters, with the same namespace in both. The lab is one. So Argo CD knows it
 * under both names, and each environment's file gives it a namespace of its own. All else is as it would be: one base,
 * one repository, one bucket, and the same name for the database.
 */
import { rmSync } from 'node:fs';
import { afterAll, expect, test } from 'vitest';
import { until } from '../../support/process';
import { Repository } from '../../support/repository';
import { database, labGroup, type Database } from '../support/database';
import { applyObjects, asList, CRATEDB, kubectl, suite } from '../support/lab';
import { scriptContainer, startPod } from '../support/pods';
import { S3, S3_KEYS, s3Store } from '../support/s3';
import { basic, post, query } from '../support/sql';
import { ARGO_CD, argoApplication, argoCd } from './controllers';
import { serveGit } from './git-server';

const ENVIRONMENTS = ['staging', 'prod'] as const;
type Environment = (typeof ENVIRONMENTS)[number];

const SECRET = 'crate-ingest';
const CREATE = 'CREATE TABLE IF NOT EXISTS iot.readings (ts BIGINT PRIMARY KEY, value INT) CLUSTERED INTO 1 SHARDS';
const VALUES = 'SELECT value FROM iot.readings ORDER BY ts';

/** The application. It knows only what its environment has from the connection Secret. */
const APP = `const { DB_URL, DB_USER, DB_PASSWORD } = process.env;
  const headers = { authorization: 'Basic ' + btoa(DB_USER + ':' + DB_PASSWORD), 'content-type': 'application/json' };
  const body = JSON.stringify({ stmt: process.argv[1] });
  fetch(DB_URL + '/_sql', { method: 'POST', headers, body, signal: AbortSignal.timeout(Number(process.argv[2])) })
    .then(async (reply) => (reply.ok ? (await reply.json()).rows.flat() : reply.status), () => 'unreachable')
    .then((result) => { console.log(JSON.stringify(result)); process.exit(); })`;

/** What `argocd cluster add --name NAME --in-cluster` stores. */
const registration = (name: string) => ({
  apiVersion: 'v1',
  kind: 'Secret',
  metadata: { name: `cluster-${name}`, namespace: 'argocd', labels: { 'argocd.argoproj.io/secret-type': 'cluster' } },
  stringData: { name, server: 'https://kubernetes.default.svc', config: '{}' },
});

suite('two environments, an application and a night on call', { ...CRATEDB, ...ARGO_CD, ...S3 }, () => {
  const [prod, staging] = [database('night-prod'), database('night-staging')];
  const databases = { prod, staging };
  // This one only lends its namespace.
  const ingest = database('night-app');
  const store = s3Store();
  const repo = new Repository();
  argoCd();
  afterAll(() =>
    kubectl(['delete', '--ignore-not-found', '-f', '-'], { input: asList(ENVIRONMENTS.map(registration)) }),
  );

  const applicationOf = (environment: Environment) => argoApplication(`cratedb-db-${environment}`);
  const edit = (environment: Environment | 'base', change: (file: any) => unknown) =>
    repo.edit(`clusters/${environment}/db.yaml`, (file) => void change(file));

  async function cli(...args: string[]) {
    const { code, stdout, stderr } = await repo.cli(...args);
    if (code !== 0) throw new Error(`${args.join(' ')} exited with ${code}:\n${stdout}${stderr}`);
    return stdout;
  }
  const onCall = async (db: Database, command: string, ...args: string[]) =>
    JSON.parse(await cli(command, 'db', '-n', db.namespace, '--format', 'json', ...args));
  const column = async (db: Database, stmt: string) => (await onCall(db, 'sql', '-c', stmt)).results.at(-1).rows.flat();

  async function synced(environment: Environment) {
    const [application, head] = [applicationOf(environment), await repo.head()];
    await application.refresh();
    await until(`${environment} to be synced and healthy`, () => application.check(head).then(() => true), 420);
    await cli('status', `./rendered/${environment}`, '--wait', '--timeout', '120');
  }

  /** Merges a change to one environment, and gives the findings of its plan, which covers both. */
  async function merge(environment: Environment, change: (spec: any) => unknown) {
    edit(environment, ({ spec }) => change(spec));
    await repo.render();
    const { clusters } = JSON.parse(await cli('plan', 'rendered', '--against', 'HEAD', '--format', 'json'));
    expect(clusters).toMatchObject([{ environment, action: 'update', restarts: [] }]);
    await repo.commit(`Change ${environment}`);
    await synced(environment);
    return clusters[0].findings;
  }

  const app = async (pod: string, stmt: string, seconds = 30) =>
    JSON.parse(await ingest.kubectl('exec', pod, '--', 'node', '-e', APP, stmt, String(seconds * 1000)));

  async function startApp(pod: string, label: string) {
    const env = Object.entries({ DB_URL: 'http-url', DB_USER: 'username', DB_PASSWORD: 'password' }).map(
      ([name, key]) => ({ name, valueFrom: { secretKeyRef: { name: SECRET, key } } }),
    );
    await startPod(ingest.namespace, pod, { ...scriptContainer(pod), env } as any);
    await ingest.kubectl('label', 'pod', pod, `app=${label}`);
  }
  const logsIn = (pod: string) =>
    expect.poll(() => app(pod, 'SELECT current_user', 5), { timeout: 60_000, interval: 1000 }).toEqual(['ingest']);

  const ownLogin = async () => basic('ingest', await staging.secret('crate-user-ingest-db', 'password'));

  test('init lays out two environments, which deploy nowhere until Argo CD knows their clusters', async () => {
    (await repo.init('--environments', ENVIRONMENTS.join(), '--repo', await serveGit(repo.folder))).install();
    edit('base', ({ spec }) => {
      Object.assign(spec.cluster, prod.spec.cluster, { ssl: undefined });
      spec.nodes.data = [labGroup({ name: 'hot', replicas: 1 })];
      const grants = [{ privileges: ['DQL', 'DML', 'DDL'], schema: 'iot' }];
      spec.users = [{ name: 'ingest', password: { generate: true }, grants }];
      spec.backups = { aws: store.fields };
    });
    edit('staging', (file) => (file.spec = { backups: null }));
    edit('prod', (file) => {
      file.spec = {
        users: [
          { name: 'ingest', connectionSecret: { name: SECRET, namespace: ingest.namespace } },
          { name: 'analyst', password: { generate: true }, grants: [{ privileges: ['DQL'], schema: 'iot' }] },
        ],
        networkPolicy: { clients: [{ namespace: ingest.namespace, podLabels: { app: 'ingest' } }] },
      };
    });
    for (const environment of ENVIRONMENTS) {
      const { namespace } = databases[environment];
      await databases[environment].putSecret('s3', S3_KEYS[0]);
      edit(environment, ({ metadata }) => (metadata.namespace = namespace));
      repo.edit(`deploy/${environment}/cratedb-db-${environment}.yaml`, ({ spec }) => {
        spec.source.path = spec.source.path.replace('/cratedb/', `/${namespace}/`);
        spec.destination.namespace = namespace;
      });
    }
    rmSync(repo.path('rendered'), { recursive: true });
    await repo.render();
    await repo.commit('Add two environments');
    await kubectl(['apply', '--recursive', '-f', repo.path('deploy')]);
    await until('the complaint', async () =>
      /no clusters with this name/.test(await applicationOf('prod').complaints()),
    );
    expect(await prod.kubectl('get', 'statefulsets', '-o', 'name')).toBe('');
  });

  test('both come up from one base', async () => {
    await applyObjects(ENVIRONMENTS.map(registration));
    await Promise.all(ENVIRONMENTS.map(synced));
    const users = 'SELECT name FROM sys.users ORDER BY name';
    expect(await column(prod, users)).toEqual(['analyst', 'crate', 'ingest', 'system']);
    expect(await column(staging, users)).toEqual(['crate', 'ingest', 'system']);
  });

  test('the application logs in with nothing but its Secret, and a pod that is not listed cannot connect', async () => {
    await Promise.all([startApp('first', 'ingest'), startApp('unlisted', 'other')]);
    await logsIn('first');
    await app('first', CREATE);
    await app('first', 'INSERT INTO iot.readings VALUES (1, 10), (2, 20), (3, 30)');
    await app('first', 'REFRESH TABLE iot.readings');
    expect(await app('first', VALUES)).toEqual([10, 20, 30]);
    expect(await app('unlisted', VALUES, 5)).toBe('unreachable');
    // The label alone kept it out.
    await ingest.kubectl('label', '--overwrite', 'pod', 'unlisted', 'app=ingest');
    await logsIn('unlisted');
  });

  test('after a rotation, the old password fails and a new pod logs in', async () => {
    const findings = await merge('prod', (spec) => (spec.users[0].password = { rotate: 'after the audit' }));
    expect(JSON.stringify(findings)).toContain(SECRET);
    expect(await app('first', VALUES)).toBe(401);
    await startApp('second', 'ingest');
    await logsIn('second');
  });

  test('a table is dropped, created again empty, and has its rows back within three commands', async () => {
    const { snapshot } = await onCall(prod, 'backup');
    await app('second', 'DROP TABLE iot.readings');
    await app('second', CREATE);
    expect(await app('second', VALUES)).toEqual([]);
    await app('second', 'INSERT INTO iot.readings VALUES (4, 40)');
    expect(await prod.follow('recovery.md', 'dropped', { SNAPSHOT: snapshot })).toContain(snapshot);
    expect(await app('second', VALUES)).toEqual([10, 20, 30, 40]);
  });

  test("staging is cloned from production's backups", async () => {
    await merge('staging', (spec) => {
      const source = { ...store.fields, basePath: `prod/${prod.namespace}/db` };
      const sections = ['tables', 'views', 'udfs', 'analyzers'];
      spec.cluster = { restoreSnapshot: { snapshot: 'latest', sections, ...source } };
      spec.users = [{ name: 'ingest', grants: [{ privileges: ['DQL'], schema: 'iot' }] }];
    });
    expect(await query(staging.url, await ownLogin(), VALUES)).toEqual([[10], [20], [30]]);
  });

  test("the clone can change neither its rows nor production's store, and takes no backups", async () => {
    const insert = await post(staging.url, { stmt: 'INSERT INTO iot.readings VALUES (5, 50)' }, await ownLogin());
    expect(insert.body).toContain("Missing 'DML' privilege");
    // The store was registered for the restore alone, and only for reading.
    const registered = await staging.column("SELECT stmt FROM sys.jobs_log WHERE stmt LIKE 'CREATE REPOSITORY%'");
    expect(new Set(registered.map((stmt) => stmt.includes('"readonly"')))).toEqual(new Set([true]));
    expect(await staging.column('SELECT name FROM sys.repositories')).toEqual([]);
    expect(await staging.kubectl('get', 'cronjobs', '-o', 'name')).not.toContain('backup');
    expect((await repo.cli('backup', 'db', '-n', staging.namespace)).code).toBe(1);
    expect((await onCall(prod, 'snapshots')).snapshots).toHaveLength(1);
  });

  test("the clone has none of production's logins, and Argo CD sees no drift in either", async () => {
    const logins = {
      ingest: await ingest.secret(SECRET, 'password'),
      analyst: await prod.secret('crate-user-analyst-db', 'password'),
      system: await prod.password(),
    };
    for (const [user, password] of Object.entries(logins)) {
      expect(password).not.toBe('');
      expect((await post(staging.url, { stmt: 'SELECT 1' }, basic(user, password))).status).toBe(401);
    }
    expect(await staging.column("SELECT name FROM sys.users WHERE name = 'analyst'")).toEqual([]);
    await Promise.all(ENVIRONMENTS.map(synced));
    expect(await ingest.secret(SECRET, 'password')).toBe(logins.ingest);
  });
});
