/** The namespace is deleted while an application writes, and Argo CD's self-heal applies the same manifests again. */
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, expect, test } from 'vitest';
import { attempt, until } from '../../support/process';
import { database } from '../support/database';
import { CRATEDB, kubectl, suite } from '../support/lab';
import { S3, S3_KEYS, s3Store } from '../support/s3';
import { basic, query } from '../support/sql';
import { ARGO_CD, argoApplication, argoCd } from './controllers';
import { CLUSTER_FILE, project } from './project';

const ROWS = 200_000;
const TABLES = `CREATE TABLE events (id INT PRIMARY KEY) CLUSTERED INTO 1 SHARDS;
CREATE TABLE bulk (id INT, body TEXT) CLUSTERED INTO 2 SHARDS;`;

suite('a lost namespace under Argo CD', { ...CRATEDB, ...ARGO_CD, ...S3 }, () => {
  const { db, repo, init, deploy, synced } = project('recovery');
  // This one only lends its namespace.
  const client = database('recovery-app');
  const store = s3Store();
  const application = argoApplication('cratedb-db');
  argoCd();

  /** The application writes for the whole story, with whatever password its connection Secret has. */
  const acknowledged: number[] = [];
  const stop = new AbortController();
  afterAll(() => stop.abort());
  async function write() {
    for (let id = 0; !stop.signal.aborted; id++, await sleep(1000)) {
      const insert = async () =>
        query(db.url, basic('app', await client.secret('crate-app', 'password')), 'INSERT INTO events VALUES (?)', [
          id,
        ]);
      await insert().then(
        () => acknowledged.push(id),
        () => undefined,
      );
    }
  }
  const writesAgain = async (count = acknowledged.length) =>
    until('the application to write', async () => acknowledged.length > count + 2);

  const cli = (command: string, ...args: string[]) => repo.cli(command, 'db', '-n', db.namespace, ...args);
  async function json(command: string, ...args: string[]) {
    const { code, stdout, stderr } = await cli(command, '--format', 'json', ...args);
    if (code !== 0) throw new Error(`${command} exited with ${code}:\n${stdout}${stderr}`);
    return JSON.parse(stdout);
  }
  const column = async (stmt: string) => (await json('sql', '-c', stmt)).results.at(-1).rows.flat();

  const events = () => column('REFRESH TABLE events; SELECT id FROM events');

  async function commit(change: (spec: any) => unknown) {
    repo.edit(CLUSTER_FILE, ({ spec }) => void change(spec));
    await repo.render();
    await repo.commit('Change the cluster');
  }

  /** Gives the rows that were there when it began. */
  async function backUp() {
    await writesAgain();
    const ids = await events();
    return { ids, snapshot: (await json('backup')).snapshot as string };
  }

  /** The store's keys are not in Git, so they are put back as a secret manager would. Returns when that is done. */
  async function lose() {
    const uid = async () => (await db.get('namespace', db.namespace)).metadata.uid;
    const old = await uid();
    await kubectl(['delete', 'namespace', db.namespace, '--wait=false']);
    // An edit makes Kubernetes look at the namespace again, as docs/deploying.md says.
    await until('the pods to stop', async () => (await db.pods()).length === 0);
    await attempt('kubectl', ['annotate', 'namespace', db.namespace, 'cloud.crate.io/stopped=true']);
    await until('self-heal to bring the namespace back', async () => (await uid()) !== old, 600);
    await db.putSecret('s3', S3_KEYS[0]);
  }

  /** Waits for the restore, checks the rows, and prints how long it took since then. */
  async function recovered(how: string, since: number, { ids, snapshot }: Awaited<ReturnType<typeof backUp>>) {
    await until('the recovery', async () => (await db.record('recovery'))?.state === 'free', 600);
    const restored = Date.now() - since;
    await writesAgain();
    const writing = Date.now() - since;
    expect(await events()).toEqual(expect.arrayContaining(ids));
    expect(await column('SELECT count(*) FROM bulk')).toEqual([ROWS]);
    await synced(application);

    const { repository } = (await json('snapshots')).snapshots.find(({ name }: any) => name === snapshot);
    const restore = `RESTORE SNAPSHOT ${repository}."${snapshot}" TABLE bulk, events WITH (schema_rename_replacement = 'copy', wait_for_completion = true)`;
    const [own] = await column(
      `${restore}; DROP TABLE copy.bulk; DROP TABLE copy.events;
       SELECT ended::BIGINT - started::BIGINT FROM sys.jobs_log WHERE stmt LIKE 'RESTORE%copy%' AND error IS NULL`,
    );
    console.log(
      `${how}: restored after ${restored} ms, three writes after ${writing} ms. RESTORE alone takes ${own} ms.`,
    );
  }

  let first: Awaited<ReturnType<typeof backUp>>;

  test('a cluster with an application backs up', async () => {
    await init([]);
    await commit((spec) => {
      spec.backups = { aws: store.fields };
      spec.migrations = { files: { 'V1__tables.sql': TABLES } };
      spec.users = [
        {
          name: 'app',
          password: { generate: true },
          grants: [{ privileges: ['DML'], table: 'doc.events' }],
          connectionSecret: { name: 'crate-app', namespace: client.namespace },
        },
      ];
    });
    await deploy();
    await until('the namespace', () => db.putSecret('s3', S3_KEYS[0]).then(() => true));
    await synced(application);
    await column(`INSERT INTO bulk SELECT g, md5(g::TEXT) FROM generate_series(1, ${ROWS}) AS g`);
    void write();
    first = await backUp();
    expect(first.ids).toEqual(expect.arrayContaining(acknowledged.slice(0, 3)));
  });

  test('by default nothing is written, and nothing is lost from the store', async () => {
    const [objects, secret] = [await store.objects(), await client.get('secret', 'crate-app')];
    await lose();
    const count = acknowledged.length;
    expect(await db.jobResult(undefined, 600)).toBe('Failed');
    const { code, stdout } = await cli('status');
    expect([code, stdout]).toEqual([
      1,
      expect.stringMatching(new RegExp(`Stuck \\[backups-found\\].*${first.snapshot}.*snapshot: latest.*basePath`)),
    ]);
    expect((await json('snapshots')).snapshots).toMatchObject([{ name: first.snapshot, own: false, kind: 'by hand' }]);
    expect((await cli('backup')).code).toBe(1);
    expect(await column('SELECT table_name FROM sys.health UNION SELECT name FROM sys.users')).toEqual(['crate']);
    expect([acknowledged.length, await client.get('secret', 'crate-app')]).toEqual([count, secret]);
    expect(await store.objects()).toEqual(objects);
  });

  test('one commit brings every backed-up row back', async () => {
    await commit((spec) => (spec.cluster.restoreSnapshot = { snapshot: 'latest' }));
    await application.refresh();
    await recovered('From the commit', Date.now(), first);
    expect((await cli('status')).stdout).toMatch(/Note \[recovered\].*passwords of system, app are new/);
  });

  test('with ifLost: restore no commit is needed, also when it is lost again', async () => {
    await commit((spec) => {
      delete spec.cluster.restoreSnapshot;
      spec.backups.ifLost = 'restore';
    });
    await synced(application);
    for (const time of ['first', 'second']) {
      const last = await backUp();
      await lose();
      await recovered(`From the new namespace, the ${time} time`, Date.now(), last);
    }
    const { snapshots } = await json('snapshots');
    expect(new Set(snapshots.map(({ cluster }: any) => cluster)).size).toBe(3);
  });
});
