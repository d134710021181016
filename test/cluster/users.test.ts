import { beforeAll, expect, test } from 'vitest';
import { attempt } from '../support/process';
import { database, labGroup, type Database } from './support/database';
import { jwksServer } from './support/jwks';
import { CRATEDB, portableSuite, suite } from './support/lab';
import { basic, post } from './support/sql';

const NAME = `Zoë "the" o'Neil $USER \${HOME}`;
const ROLE = 'läser "ro" $(id)';
const PASSWORDS = [`pä"ss'wörd $HOME \${x} \\ \`id\``, 'zweites:Pässwort$$'] as const;
const password = { secretKeyRef: { name: 'app', key: 'password' } };

const mayExec = async (db: Database, pod: string) =>
  (
    await attempt('kubectl', [
      'auth',
      'can-i',
      '-n',
      db.namespace,
      'get',
      `pods/${pod}`,
      '--subresource=exec',
      `--as=system:serviceaccount:${db.namespace}:crate-tasks-db`,
    ])
  ).code === 0;

for (const enabled of [true, false]) {
  portableSuite(`what is in Git is in the database, ${enabled ? 'with' : 'without'} the sidecar`, CRATEDB, () => {
    const db = database('users', { sidecar: { enabled }, nodes: { data: [labGroup({ replicas: 1 })] } });
    const code = async (stmt: string, secret: string = PASSWORDS[0], user = NAME) => {
      const { status, body } = await post(db.url, { stmt }, basic(user, secret));
      return status === 200 ? 'ok' : body.startsWith('{') ? 'forbidden' : 'no login';
    };
    const can = async () => ({
      read: await code('SELECT * FROM shop.orders'),
      write: await code('INSERT INTO shop.orders VALUES (1)'),
      other: await code('SELECT * FROM "Other".t'),
    });
    let started: Record<string, string>;

    beforeAll(async () => {
      await db.deploy();
      await db.putSecret('app', { password: PASSWORDS[0] });
      for (const table of ['shop.orders', '"Other".t'])
        await db.sql(`CREATE TABLE ${table} (id INT) CLUSTERED INTO 1 SHARDS`);
      await db.sql("CREATE USER by_hand WITH (password = 'theirs')");
      await db.sql('GRANT DQL TO by_hand');
      started = await db.incarnations();
    });

    test(enabled ? 'the tasks may not exec' : "the tasks may exec in the cluster's own pods only", async () => {
      expect([await mayExec(db, 'crate-data-hot-db-0'), await mayExec(db, 'another')]).toEqual([!enabled, false]);
    });

    test('an administrator is created with all privileges', async () => {
      db.spec.users = [{ name: NAME, password, grants: [{ privileges: ['ALL'] }] }];
      await db.accept('admin-gained');
      await db.deploy();
      expect(await can()).toEqual({ read: 'ok', write: 'ok', other: 'ok' });
    });

    test('is limited by schema, table and role, and then to nothing', async () => {
      db.spec.roles = [{ name: ROLE, grants: [{ privileges: ['DQL'], table: 'Other.t' }] }];
      Object.assign(db.spec.users[0], {
        grants: [
          { privileges: ['DQL'], schema: 'shop' },
          { privileges: ['DML'], table: 'shop.later' },
        ],
        roles: [ROLE],
      });
      await db.deploy();
      expect(await can()).toEqual({ read: 'ok', write: 'forbidden', other: 'ok' });
      expect((await db.record('last-converge')).message).toContain('no grants yet on shop.later');

      await db.sql('CREATE TABLE shop.later (id INT) CLUSTERED INTO 1 SHARDS');
      await db.runTask('converge');
      expect([await code('INSERT INTO shop.later VALUES (1)'), (await can()).other]).toEqual(['ok', 'ok']);

      db.spec.roles = [];
      db.spec.users = [{ name: NAME, password, grants: [] }];
      await db.deploy();
      expect(await can()).toEqual({ read: 'forbidden', write: 'forbidden', other: 'forbidden' });
      expect(
        await db.column(
          'SELECT name FROM sys.roles WHERE name = ? UNION ALL SELECT ident FROM sys.privileges WHERE grantee = ?',
          [ROLE, NAME],
        ),
      ).toEqual([]);
    });

    test('gets a rotated password at the next run, which shows in no log', async () => {
      await db.putSecret('app', { password: PASSWORDS[1] });
      const runs = await Promise.all([db.runTask('converge'), db.runTask('converge')]);
      expect(runs.map(({ result }) => result)).toEqual(['Complete', 'Complete']);
      expect([await code('SELECT 1', PASSWORDS[0]), await code('SELECT 1', PASSWORDS[1])]).toEqual(['no login', 'ok']);

      const logs = JSON.stringify([
        await db.sql('SELECT stmt, error FROM sys.jobs_log'),
        runs,
        await db.kubectl('logs', 'crate-data-hot-db-0', '--all-containers'),
      ]);
      expect(logs).toContain('ALTER USER');
      for (const secret of ['wörd', 'Pässwort', await db.password()]) expect(logs).not.toContain(secret);
    });

    test('is removed, while a user made by hand is left alone', async () => {
      db.spec.users = [];
      await db.deploy();
      expect([
        await code('SELECT 1', PASSWORDS[1]),
        await code('SELECT * FROM shop.orders', 'theirs', 'by_hand'),
      ]).toEqual(['no login', 'ok']);
      expect(await db.column('SELECT name FROM sys.users UNION ALL SELECT name FROM sys.roles ORDER BY 1')).toEqual([
        'by_hand',
        expect.stringMatching(/^cdk8s:password:system:/),
        'crate',
        'system',
      ]);
    });

    test('run-time settings are applied and reset, and nothing has restarted', async () => {
      const read = async () =>
        (
          await db.sql(
            "SELECT settings['stats']['jobs_log_size'], settings['cluster']['max_shards_per_node'], settings['logger'] FROM sys.cluster",
          )
        )[0];
      await db.sql('SET GLOBAL TRANSIENT stats.jobs_log_size = 5, cluster.max_shards_per_node = 900');
      db.spec.cluster.settings = { stats: { jobs_log_size: 20_000 }, 'logger.action': 'DEBUG' };
      await db.deploy();
      expect(await read()).toEqual([20_000, 900, [{ name: 'logger.action', level: 'DEBUG' }]]);

      db.spec.cluster.settings = { 'stats.jobs_log_size': -7 };
      await db.commit();
      expect([await db.jobResult(), (await db.record('last-converge')).message]).toEqual([
        'Failed',
        expect.stringMatching(/settings: .*-7/),
      ]);

      delete db.spec.cluster.settings;
      await db.deploy();
      expect(await read()).toEqual([10_000, 900, []]);
      expect(await db.incarnations()).toEqual(started);
    });

    test(`the sidecar is switched ${enabled ? 'off' : 'on'} together with a new user`, async () => {
      db.spec.sidecar.enabled = !enabled;
      db.spec.users = [{ name: 'after', password, grants: [] }];
      await db.deploy();
      expect([await code('SELECT 1', PASSWORDS[1], 'after'), await mayExec(db, 'crate-data-hot-db-0')]).toEqual([
        'ok',
        enabled,
      ]);
    });
  });
}

suite('tokens log in', CRATEDB, () => {
  const db = database('jwt', { nodes: { data: [labGroup({ replicas: 1 })] } });
  const jwks = jwksServer();
  const user = async (headers: Record<string, string>) => {
    const { status, body } = await post(db.url, { stmt: 'SELECT current_user' }, headers);
    return status === 200 ? JSON.parse(body).rows[0][0] : status;
  };
  const refusals = (username: string) =>
    [
      { username, exp: 1000 },
      { username, aud: 'another' },
    ]
      .map((claims) => jwks.bearer(claims))
      .concat(jwks.bearer({ username }, { foreign: true }));

  test('as a user with its own issuer, beside its password', async () => {
    await db.putSecret('app', { password: 'also' });
    await jwks.trustIn(db);
    db.spec.users = [{ name: 'app', password, jwt: { issuer: jwks.issuer, username: 'svc-1' }, grants: [] }];
    await db.deploy();
    expect((await db.runTask('converge')).result).toBe('Complete');
    expect([await user(jwks.bearer({ username: 'svc-1' })), await user(basic('app', 'also'))]).toEqual(['app', 'app']);
    expect(await Promise.all(refusals('svc-1').map(user))).toEqual([401, 401, 401]);

    db.spec.users[0].jwt.audience = 'changed';
    await db.deploy();
    expect([
      await user(jwks.bearer({ username: 'svc-1' })),
      await user(jwks.bearer({ username: 'svc-1', aud: 'changed' })),
    ]).toEqual([401, 'app']);
  });

  test("with the cluster's issuer, as the official operator's grandCentral.jwkUrl sets it", async () => {
    db.spec.grandCentral = { jwkUrl: jwks.issuer };
    db.spec.users = [{ name: 'app', grants: [] }];
    await db.accept('jwt-issuer-added');
    await db.deploy();
    expect([await user(jwks.bearer({ username: 'app' })), await user(basic('app', 'also'))]).toEqual(['app', 401]);
    expect(await Promise.all(refusals('app').map(user))).toEqual([401, 401, 401]);
    for (const username of ['crate', 'system']) expect(await user(jwks.bearer({ username }))).toBe(401);
  });
});
