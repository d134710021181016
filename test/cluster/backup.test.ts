import { spawn } from 'node:child_process';
import { createHmac } from 'node:crypto';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { scratch, until } from '../support/process';
import { database, labGroup, type Database } from './support/database';
import { applyObjects, BOTH_LINES, CRATEDB, HOST, onPath, PREVIOUS, suite } from './support/lab';
import { S3, S3_KEYS, s3Store } from './support/s3';

const oneNode = () => ({ data: [labGroup({ replicas: 1 })] });
const snapshots = async (db: Database) =>
  (await db.snapshots()).flatMap(([name, state]) => (state === 'SUCCESS' ? String(name) : []));
const count = async (db: Database, table: string) =>
  (await db.sql(`REFRESH TABLE ${table}`)) && (await db.column(`SELECT count(*) FROM ${table}`))[0];

async function fill(db: Database, table: string, partitioned = '') {
  await db.sql(`CREATE TABLE ${table} (id INT, part TEXT) CLUSTERED INTO 1 SHARDS ${partitioned}`);
  await db.sql(`INSERT INTO ${table} SELECT g, 'it''s ' || (g % 2) FROM generate_series(1, 10) AS g`);
}

/** Keeping less, or elsewhere, is refused until its id is in the file. */
async function deployAccepted(db: Database) {
  const refusal = await db.render().then(() => '', String);
  db.spec.accept = [/backups-(?:shortened|moved)-\w+/.exec(refusal)![0]];
  await db.deploy();
}

async function restore(db: Database, restoreSnapshot: object, refusal?: string) {
  db.spec.cluster.restoreSnapshot = { snapshot: 'latest', ...restoreSnapshot };
  if (refusal) await db.accept(refusal);
  await db.commit();
  return `${await db.jobResult()} ${(await db.record('last-converge')).message}`;
}

suite('backups to S3', { ...BOTH_LINES, ...S3 }, () => {
  const store = s3Store();
  const aws = { ...store.fields, keep: 2, basePath: 'shared/path' };
  const db = database('backup', { cluster: { version: PREVIOUS }, nodes: oneNode(), backups: { aws: { ...aws } } });
  const successor = database('backup', { nodes: oneNode(), backups: { aws: { ...aws, keep: 1 } } });

  beforeAll(async () => {
    await db.putSecret('s3', S3_KEYS[0]);
    await db.deploy();
    await fill(db, 'a');
    await fill(db, 'b');
    await fill(db, 'parted', 'PARTITIONED BY (part)');
    await db.sql('CREATE VIEW v AS SELECT 1');
    await db.sql('CREATE USER by_hand');
  });

  test('two runs at once do no harm, and retention keeps the newest', async () => {
    await db.runTask('backup');
    const [first] = await snapshots(db);
    const runs = await Promise.all([db.runTask('backup'), db.runTask('backup')]);
    expect(runs.map(({ result }) => result)).toEqual(['Complete', 'Complete']);
    // One of the two may have adopted the other's snapshot, so a further run is needed to age out the first.
    await db.runTask('backup');
    expect(await snapshots(db)).toHaveLength(2);
    expect(await snapshots(db)).not.toContain(first);
  });

  test('a wrong key or an unreachable store fails the Job and deletes nothing, and rotated keys take effect', async () => {
    const before = await snapshots(db);
    db.spec.backups.aws.keep = 1;
    await deployAccepted(db);
    await db.putSecret('s3', { id: S3_KEYS[0].id, key: 'not-the-key' });
    const wrongKey = await db.runTask('backup');
    expect(wrongKey).toEqual({
      result: 'Failed',
      log: expect.stringMatching(/ERROR failed.*the s3 store backups cannot be used/),
    });
    expect(wrongKey.log).not.toContain('not-the-key');

    await db.putSecret('s3', S3_KEYS[1]);
    db.spec.backups.aws.endpointUrl = `http://${HOST}:9`;
    await deployAccepted(db);
    expect(await db.runTask('backup')).toEqual({
      result: 'Failed',
      log: expect.stringMatching(/ERROR failed.*the s3 store backups cannot be used/),
    });
    expect(before).toContain((await db.record('last-good-backup')).message);

    db.spec.backups.aws = { ...aws, keep: 3 };
    await deployAccepted(db);
    expect((await db.runTask('backup')).result).toBe('Complete');
    expect(await snapshots(db)).toEqual([...before, expect.any(String)]);
    expect(await db.column("SELECT count(*) FROM sys.repositories WHERE name LIKE 'cdk8s_backup_%'")).toEqual([1]);
  });

  test('a table with a missing shard fails the Job, and the others are backed up', async () => {
    const before = await snapshots(db);
    await db.sql(
      `CREATE TABLE nowhere (id INT) CLUSTERED INTO 1 SHARDS WITH ("routing.allocation.require._name" = 'none', "write.wait_for_active_shards" = 0)`,
    );
    expect(await db.runTask('backup')).toEqual({
      result: 'Failed',
      log: expect.stringMatching(/ERROR failed.*is incomplete.*doc\.nowhere/),
    });
    expect(await snapshots(db)).toEqual([...before, expect.stringMatching(/^incomplete-auto-/)]);
    await db.sql('DROP TABLE nowhere');
  });

  test("CrateDB's clean-up of a repository at basePath leaves the folders inside it alone", async () => {
    const inner = async () => (await store.objects()).filter(({ key }) => /^shared\/path\/_?cluster/.test(key));
    const before = await inner();
    await db.sql(
      "CREATE REPOSITORY root TYPE s3 WITH (bucket = 'backups', base_path = 'shared/path', region = 'us-east-1', endpoint = ?, access_key = ?, secret_key = ?)",
      [aws.endpointUrl, S3_KEYS[0].id, S3_KEYS[0].key],
    );
    for (const name of ['one', 'two'])
      await db.sql(`CREATE SNAPSHOT root.${name} ALL WITH (wait_for_completion = true)`);
    for (const name of ['one', 'two']) await db.sql(`DROP SNAPSHOT root.${name}`);
    await db.sql('DROP REPOSITORY root');
    expect([before.length > 10, await inner()]).toEqual([true, before]);
  });

  test('a restore never overwrites a table, and names a snapshot that is not there', async () => {
    await db.sql('DELETE FROM a WHERE id = 1');
    expect(await restore(db, {})).toMatch(/^Failed .*doc\.a.*never overwrites/);
    expect(await restore(db, { snapshot: 'nightly' })).toMatch(/^Failed .*no good snapshot "nightly".*auto-/);
    expect(await count(db, 'a')).toBe(9);
  });

  test('tables, partitions, sections and metadata each restore just that', async () => {
    const exist = () =>
      db.column(
        "SELECT table_name FROM information_schema.views UNION ALL SELECT name FROM sys.users WHERE name = 'by_hand' ORDER BY 1",
      );
    await db.sql('DROP TABLE b');
    await db.sql("DELETE FROM parted WHERE part = 'it''s 1'");
    await db.sql('DROP VIEW v');
    await db.sql('DROP USER by_hand');

    expect(await restore(db, { tables: ['doc.b'], snapshot: (await snapshots(db))[0] })).toMatch(/^Complete/);
    expect([await count(db, 'a'), await count(db, 'b'), await count(db, 'parted'), await exist()]).toEqual([
      9,
      10,
      5,
      [],
    ]);
    expect(
      await restore(db, {
        partitions: [{ table_ident: 'doc.parted', columns: [{ name: 'part', value: "'it''s 1'" }] }],
      }),
    ).toMatch(/^Complete/);
    expect(await count(db, 'parted')).toBe(10);
    expect(await restore(db, { sections: ['views'] })).toMatch(/^Complete/);
    expect(await exist()).toEqual(['v']);
    expect(await restore(db, { type: 'metadata' }, 'restore-into-live')).toMatch(/^Complete/);
    expect(await exist()).toEqual(['by_hand', 'v']);
    expect(await db.column("SELECT count(*) FROM sys.roles WHERE name LIKE 'cdk8s:restored:%'")).toEqual([4]);
  });

  test('a blank cluster of a newer release waits, restores the latest whole backup, and ages none out', async () => {
    const old = await snapshots(db);
    db.spec.suspended = true;
    await db.commit();
    await successor.putSecret('s3', S3_KEYS[0]);
    await successor.commit();
    expect([await successor.jobResult(), (await successor.runTask('backup')).result]).toEqual(['Failed', 'Failed']);

    expect(await restore(successor, {})).toMatch(`Complete restore: restored ${old.at(-2)}`);
    await successor.settled();
    expect(await count(successor, 'a')).toBe(10);
    for (let run = 0; run < 2; run++) expect((await successor.runTask('backup')).result).toBe('Complete');
    expect(await snapshots(successor)).toEqual([...old, expect.any(String)]);
  });
});

async function roundTrip(db: Database) {
  await db.deploy();
  await fill(db, 't');
  expect((await db.runTask('backup')).result).toBe('Complete');
  await db.sql('DROP TABLE t');
  expect(await restore(db, { tables: ['t'] })).toMatch(/^Complete/);
  return count(db, 't');
}

suite('backups to a shared volume', CRATEDB, () => {
  const db = database('volume', { nodes: oneNode(), backups: { volume: { claimName: 'shared' } } });

  test('are taken and restored', async () => {
    const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
    await applyObjects([
      { apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata: { name: 'shared', namespace: db.namespace }, spec },
    ]);
    expect(await roundTrip(db)).toBe(10);
  });
});

suite('backups to Azure', { ...CRATEDB, 'azurite-blob on the PATH': onPath('azurite-blob') }, () => {
  const key = Buffer.from('the key of the lab').toString('base64');
  const endpointUrl = `http://${HOST}:9900/lab`;
  const azure = {
    accountName: 'lab',
    accountKey: { secretKeyRef: { name: 'azure', key: 'key' } },
    container: 'backups',
    endpointUrl,
  };
  const db = database('azure', { nodes: oneNode(), backups: { azure_blob: azure } });

  async function createContainer() {
    const headers = { 'x-ms-date': new Date().toUTCString(), 'x-ms-version': '2021-08-06' };
    const signed = [
      'PUT',
      ...Array(11).fill(''),
      ...Object.entries(headers).map((each) => each.join(':')),
      '/lab/lab/backups',
      'restype:container',
    ].join('\n');
    const authorization = `SharedKey lab:${createHmac('sha256', Buffer.from(key, 'base64')).update(signed).digest('base64')}`;
    return (
      await fetch(`${endpointUrl}/backups?restype=container`, { method: 'PUT', headers: { ...headers, authorization } })
    ).ok;
  }

  test('are taken and restored, on Azurite', async () => {
    const flags = ['--blobHost', HOST, '--blobPort', '9900', '--disableTelemetry', '--skipApiVersionCheck', '--silent'];
    const server = spawn('azurite-blob', flags, {
      cwd: scratch(),
      env: { ...process.env, AZURITE_ACCOUNTS: `lab:${key}` },
      stdio: 'ignore',
    });
    onTestFinished(() => void server.kill('SIGKILL'));
    await until('the container', createContainer, 60);
    await db.putSecret('azure', { key });
    expect(await roundTrip(db)).toBe(10);
  });
});
