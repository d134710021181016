import { expect, test } from 'vitest';
import { until } from '../support/process';
import { admitted } from './support/clients';
import { database } from './support/database';
import { jwksServer } from './support/jwks';
import { CRATEDB, onPath, suite } from './support/lab';
import { startPod } from './support/pods';
import { identities } from './support/predecessor';
import { HISTORY, secondRelease, takeThisRelease } from './support/release';
import { basic, post, query } from './support/sql';
import { acrossStops, trustingGroup } from './support/traffic';

const PROBE = `require('net').connect({ host: process.argv[1], port: process.argv[2], timeout: 2000 }, () => { console.log('open'); process.exit(); })
  .on('error', () => process.exit()).on('timeout', () => process.exit())`;

suite('a running cluster of 0.2.0 takes this release', { ...CRATEDB, ...HISTORY, psql: onPath('psql') }, () => {
  // This one only lends its namespace.
  const elsewhere = database('elsewhere');
  // Its file relies on every default that has changed.
  const db = database('old-defaults', {
    cluster: { exposure: undefined, stopPauseSeconds: 4 },
    nodes: { data: [trustingGroup()] },
    users: [{ name: 'app', password: { generate: true } }],
    monitoring: {},
  });
  const jwks = jwksServer();
  const balancer = async () => ({
    address: (await db.get('service', 'crate-db')).status.loadBalancer.ingress[0].ip as string,
  });
  const reaches = async (from: typeof db, port: number) => {
    const { podIP } = (await db.get('pod', 'crate-data-hot-db-0')).status;
    return (await from.kubectl('exec', 'probe', '--', 'node', '-e', PROBE, podIP, String(port))).trim() === 'open';
  };
  const clients = async () => ({
    outside: await admitted(db, await balancer()),
    metrics: await reaches(elsewhere, 7071),
    exec: await reaches(db, 5050),
  });
  const ALL = { outside: { psql: [1, 2, 3], http: [1, 2, 3] }, metrics: true, exec: true };
  const soon = { timeout: 90_000, interval: 1000 };
  const tokenStatus = async (username: string) =>
    (await post(db.url, { stmt: 'SELECT 1' }, jwks.bearer({ username }))).status;
  const lasting = async () => ({
    ...(await identities(db, 'crate-db')),
    passwords: [await db.password(), await db.secret('crate-user-app-db', 'password')],
    privileges: await db.sql(
      "SELECT grantee, state, type, class, ident FROM sys.privileges WHERE grantee IN ('app', 'by_hand') ORDER BY 1, 2, 3",
    ),
  });
  let before: Awaited<ReturnType<typeof lasting>>;

  test('0.2.0 admits everybody, and its issuer speaks for crate', async () => {
    db.cli = await secondRelease();
    db.spec.cluster.jwt = { issuer: jwks.issuer };
    await jwks.trustIn(db);
    await Promise.all([db.deploy(), ...[db, elsewhere].map(({ namespace }) => startPod(namespace, 'probe'))]);
    await db.sql("CREATE USER by_hand WITH (password = 'by hand')");
    await db.sql('GRANT DQL ON SCHEMA doc TO by_hand');
    await db.sql('DENY DML ON SCHEMA closed TO app');
    await until('an address', balancer);
    await expect.poll(clients, soon).toEqual(ALL);
    before = await lasting();
    expect([before.privileges.length, await tokenStatus('crate')]).toEqual([6, 200]);
  });

  test('with the printed lines, it keeps its clients, addresses and privileges', async () => {
    const pods = await db.incarnations();
    await takeThisRelease(db);
    expect(db.spec).toMatchObject({ rollout: 'rolling', cluster: { allowedCIDRs: ['0.0.0.0/0'] } });
    await acrossStops(db, () => db.deploy());
    const replaced = Object.entries(await db.incarnations()).filter(([pod, id]) => pods[pod] !== id);
    expect([replaced.length, await lasting()]).toEqual([3, before]);
    await expect.poll(clients, soon).toEqual(ALL);
    await query(db.url, basic('app', before.passwords[1]!), 'CREATE TABLE mine (id INT) CLUSTERED INTO 1 SHARDS');
    expect(await query(db.url, basic('by_hand', 'by hand'), 'SELECT count(*) FROM mine')).toEqual([[0]]);
  });

  test('its issuer still speaks for its users, and no longer for crate or system', async () => {
    expect(await Promise.all(['app', 'crate', 'system'].map(tokenStatus))).toEqual([200, 401, 401]);
  });

  test('without the lines, the new defaults keep those clients out', async () => {
    const pods = await db.incarnations();
    delete db.spec.cluster.allowedCIDRs;
    Object.assign(db.spec, { monitoring: {}, sidecar: {} });
    await db.commit();
    await expect.poll(clients, soon).toEqual({ outside: { psql: [], http: [] }, metrics: false, exec: false });
    expect([await reaches(db, 7071), await lasting(), await db.incarnations()]).toEqual([true, before, pods]);
  });
});
