import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { run, until } from '../support/process';
import { database, labGroup } from './support/database';
import { applyObjects, CRATEDB, onPath, portableSuite, suite } from './support/lab';
import { reachable } from './support/relay';
import { post } from './support/sql';

portableSuite('a short file becomes a cluster', { ...CRATEDB, psql: onPath('psql') }, () => {
  const db = database('create', { sidecar: { callers: [{}] } });
  const rows = async () => (await db.sql('REFRESH TABLE t')) && db.column('SELECT id FROM t ORDER BY id');
  const psql = async (user: string, ...args: string[]) => {
    const { hostname, port } = new URL(await reachable(db.url.replace(':4200', ':5432')));
    const env = user === 'system' ? { PGPASSWORD: await db.password() } : {};
    return run('psql', ['-wqAt', '-h', hostname, '-p', port, '-U', user, '-d', 'doc', ...args], { env });
  };
  const versions = async () => {
    const { items } = await db.get(...db.objects().map((object) => `${object.kind}/${object.metadata.name}`));
    return items.map(({ kind, metadata, data }: any) => [kind, metadata.name, metadata.uid, metadata.generation, data]);
  };

  test('three nodes form from one apply, and system can log in within 15 s of that', async () => {
    await db.render();
    await db.kubectl('apply', '-f', db.rendered);
    await until('system to log in', () => db.sql('SELECT 1'));
    const loggedIn = Date.now();
    await db.settled();

    const logs = await db.kubectl(
      'logs',
      '-l',
      'app.kubernetes.io/component=cratedb',
      '-c',
      'crate',
      '--timestamps',
      '--tail=-1',
    );
    const formed = Math.min(
      ...[...logs.matchAll(/^(\S+) .*recovered \[\d+\] \w+ into cluster.state/gm)].map(([, time]) => Date.parse(time!)),
    );
    console.log(`system logged in ${(loggedIn - formed) / 1000} s after the cluster formed`);
    expect(formed).toBeLessThan(loggedIn);
    expect(loggedIn - formed).toBeLessThan(15_000);
    expect(await db.column('SELECT name FROM sys.nodes ORDER BY name')).toEqual([
      'data-hot-0',
      'data-hot-1',
      'data-hot-2',
    ]);
    expect(await db.column('SELECT description FROM sys.node_checks WHERE id <= 3 AND NOT passed')).toEqual([]);
  });

  test('system writes and reads over HTTP and with psql', async () => {
    await db.sql('CREATE TABLE t (id INT PRIMARY KEY) CLUSTERED INTO 2 SHARDS WITH (number_of_replicas = 1)');
    await db.sql('INSERT INTO t VALUES (1)');
    const statements = ['INSERT INTO t VALUES (2)', 'REFRESH TABLE t', 'SELECT sum(id) FROM t'].flatMap((stmt) => [
      '-c',
      stmt,
    ]);
    expect((await psql('system', ...statements)).trim()).toBe('3');
    expect(await rows()).toEqual([1, 2]);
  });

  test('JavaScript functions and blob tables work on a read-only root', async () => {
    await db.sql("CREATE FUNCTION twice(INT) RETURNS INT LANGUAGE JAVASCRIPT AS 'function twice(x) { return 2 * x; }'");
    expect(await db.column('SELECT twice(21)')).toEqual([42]);
    await db.sql('CREATE BLOB TABLE files CLUSTERED INTO 1 SHARDS');
  });

  test("the image's own shell, crash, works in a pod", async () => {
    const output = await db.kubectl(
      'exec',
      'crate-data-hot-db-0',
      '--',
      'env',
      'HOME=/tmp',
      'crash',
      '-c',
      'SELECT 6 * 7',
    );
    expect(output).toMatch(/\| +42 \|/);
  });

  test('a request without a password is refused, whatever it claims', async () => {
    expect((await post(db.url, { stmt: 'SELECT 1' })).status).toBe(401);
    expect((await post(db.url, { stmt: 'SELECT 1' }, { 'x-real-ip': '127.0.0.1' })).status).toBe(401);
    await expect(psql('crate', '-c', 'SELECT 1')).rejects.toThrow(/password/);
  });

  test('/exec works with the token and only with it', async () => {
    const url = await db.execUrl();
    const token = await db.secret('crate-control-db', 'token');
    const reply = await post(url, '{"stmt": "SELECT current_user, ?::BIGINT", "args": [9007199254740993]}', { token });
    expect(reply.body).toContain('[["crate",9007199254740993]]');
    for (const headers of [{}, { token: '' }, { token: `${token}x` }])
      expect((await post(url, { stmt: 'SELECT 1' }, headers as any)).status).toBe(401);

    const onePod = await db.execUrl('crate-data-hot-db-0');
    const exec = async (stmt: string) => JSON.parse((await post(onePod, { stmt }, { token })).body);
    expect((await exec('SET search_path TO other')).error).toBeUndefined();
    for (let i = 0; i < 5; i++) expect((await exec('SELECT current_schema')).rows).toEqual([['doc']]);
  });

  test('applying again changes nothing, in either order and either way', async () => {
    const before = [await versions(), await db.incarnations()];
    expect(await db.kubectl('diff', '-f', db.rendered)).toBe('');
    await db.apply();
    await applyObjects(db.objects().reverse());
    // As Argo CD and Flux do, and as any change of manager needs for a StatefulSet.
    await applyObjects(db.objects().reverse(), '--server-side', '--force-conflicts');
    expect([await versions(), await db.incarnations()]).toEqual(before);
  });

  test('the rows survive deleting every pod', async () => {
    await db.kubectl('delete', 'pods', '-l', 'app.kubernetes.io/component=cratedb');
    await until('three new pods', async () => (await db.pods()).length === 3);
    await db.settled();
    expect(await rows()).toEqual([1, 2]);
  });

  test('with two of three disks wiped, no second cluster forms', async () => {
    await db.kubectl('scale', 'statefulset', 'crate-data-hot-db', '--replicas=0');
    await db.rolledOut();
    await db.kubectl('delete', 'pvc', 'data0-crate-data-hot-db-1', 'data0-crate-data-hot-db-2');
    await db.apply();
    // A node says so once it has looked for a master for ten seconds.
    for (const ordinal of [0, 1, 2]) {
      await until(`node ${ordinal} to give up`, async () =>
        (await db.kubectl('logs', `crate-data-hot-db-${ordinal}`)).includes('master not discovered'),
      );
    }
    await sleep(5000);
    const token = await db.secret('crate-control-db', 'token');
    for (const { metadata, status } of await db.pods()) {
      expect(
        JSON.parse(
          (await post(await db.execUrl(metadata.name), { stmt: 'SELECT master_node FROM sys.cluster' }, { token }))
            .body,
        ).rows,
      ).toEqual([[null]]);
      expect(status.containerStatuses[0].ready).toBe(false);
    }
  });
});

suite('one node, applied in reverse order, on the sidecar image', CRATEDB, () => {
  const name = '7d1e40b2-93aa-4c57-8e06-5b2f1c9a7e33';
  const awkward = 'on $(POD_NAME) ${HOME} $$ `id` "\'\\\nsecond line';
  const javaOption = `-Dlab.text=$(id) \`id\` 'a' "b" *`;
  const group = labGroup({
    replicas: 1,
    env: { AWKWARD: awkward },
    settings: { 'node.attr.note': '0o17 $(X) `id`: "on"\nyes' },
  });
  group.javaOptions.push(javaOption);
  group.resources.disk.count = 2;
  const db = database(
    'reverse',
    { nodes: { data: [group] }, ports: { http: 80 }, sidecar: { image: 'registry.example.com/crate-control' } },
    name,
  );

  test('comes up', async () => {
    await applyObjects((await db.render()).reverse(), '--server-side');
    await db.settled();
    expect(await db.column('SELECT name FROM sys.nodes')).toEqual(['data-hot-0']);
    expect(await db.kubectl('diff', '--server-side', '-f', db.rendered)).toBe('');
  });

  test("the user's text arrives as written", async () => {
    const read = async (file: string) =>
      (await db.kubectl('exec', `crate-data-hot-${name}-0`, '--', 'cat', `/proc/1/${file}`)).split('\0');
    expect(await read('environ')).toContain(`AWKWARD=${awkward}`);
    expect(await read('cmdline')).toContain(javaOption);
    expect(await db.column("SELECT attributes['note'] FROM sys.nodes")).toEqual([group.settings['node.attr.note']]);
  });
});
