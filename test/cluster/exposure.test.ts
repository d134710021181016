import { beforeAll, expect, test } from 'vitest';
import { until } from '../support/process';
import { admitted } from './support/clients';
import { database, labGroup, TRAEFIK_KINDS } from './support/database';
import { createGateway } from './support/gateway';
import { CRATEDB, onPath, suite, TRAEFIK } from './support/lab';
import { green } from './support/observe';

suite('clients reach a cluster from outside', { ...CRATEDB, psql: onPath('psql') }, () => {
  const db = database('exposure', { cluster: { exposure: 'traefik' }, nodes: { data: [labGroup()] } });
  const admits = (clients: number[], address = TRAEFIK) =>
    expect
      .poll(() => admitted(db, { address }), { timeout: 60_000, interval: 500 })
      .toEqual({ psql: clients, http: clients });
  const present = async (kinds: string) =>
    (await db.kubectl('get', kinds, '-o', 'name'))
      .split('\n')
      .filter(Boolean)
      .map((name) => name.split('/')[1]);
  const traefikObjects = () => present('ingressroutetcps,middlewaretcps,tlsoptions');
  beforeAll(() => db.deploy());

  test.for([
    [[], [1, 2, 3]],
    [['192.0.2.1'], [1]],
    [
      ['192.0.2.1', '192.0.2.2/32', '2001:DB8::/32'],
      [1, 2],
    ],
    [['192.0.2.2/32'], [2]],
    [[], [1, 2, 3]],
  ] as [string[], number[]][])(
    'the allow-list %j admits exactly the right clients',
    async ([allowedCIDRs, clients]) => {
      const isRemoved = allowedCIDRs.length === 0 && db.spec.cluster.allowedCIDRs?.length > 0;
      db.spec.cluster.allowedCIDRs = allowedCIDRs;
      if (isRemoved) await db.accept('allow-list-removed');
      await db.commit();
      await admits(clients);
      expect(await present('middlewaretcps')).toEqual(allowedCIDRs.length > 0 ? ['cratedb-allow-db'] : []);
    },
  );

  test('loadbalancer to traefik and back updates the same Service, leaves nothing behind and restarts no pod', async () => {
    const service = () => db.get('service', 'crate-db');
    const before = [(await service()).metadata.uid, await db.incarnations()];
    db.spec.cluster.allowedCIDRs = ['192.0.2.3'];
    db.spec.platform = 'azure';
    for (const exposure of ['loadbalancer', 'traefik', 'loadbalancer']) {
      db.spec.cluster.exposure = exposure;
      await db.commit();
      if (exposure === 'traefik') {
        const { metadata, spec } = await service();
        expect([spec.type, spec.loadBalancerSourceRanges, spec.ports[0].nodePort]).toEqual([
          'ClusterIP',
          undefined,
          undefined,
        ]);
        expect(Object.keys(metadata.annotations).join()).not.toContain('azure');
        await admits([3]);
      } else {
        await admits([3], await until('an address', async () => (await service()).status.loadBalancer.ingress[0].ip));
        expect(await traefikObjects()).toEqual([]);
      }
    }
    await admits([]);
    expect([(await service()).metadata.uid, await db.incarnations()]).toEqual(before);
  });

  test('it is suspended in under 30 s, and resumes with every row and a new allow-list', async () => {
    db.spec.cluster.exposure = 'traefik';
    await db.deploy();
    // The pause of the load balancer reaches the pods through a mount, so it lingers for a moment.
    for (const { metadata } of await db.pods()) {
      const pause = () => db.kubectl('exec', metadata.name, '--', 'cat', '/etc/crate/topology/CRATE_STOP_PAUSE');
      await until('the short pause', async () => (await pause()) === '4');
    }
    await db.sql('CREATE TABLE t AS SELECT * FROM generate_series(1, 1000) AS g (id)');
    await green(db);
    const password = await db.password();

    db.spec.suspended = true;
    await db.commit();
    const started = Date.now();
    await db.rolledOut(30);
    console.log(`suspended in ${(Date.now() - started) / 1000} s`);
    expect([await traefikObjects(), await present('jobs,cronjobs'), await present('services')]).toEqual([
      [],
      [],
      ['crate-control-db', 'crate-discovery-db'],
    ]);
    expect([(await present('pvc')).length, await db.password()]).toEqual([3, password]);

    db.spec.cluster.allowedCIDRs = ['192.0.2.0/31'];
    await db.commit();
    expect(await traefikObjects()).toEqual([]);
    delete db.spec.suspended;
    await db.deploy();
    await admits([1]);
    expect(await db.column('SELECT count(*) FROM t')).toEqual([1000]);
  });

  test("a query passes through Traefik's Gateway provider", async () => {
    await createGateway(db.namespace, { protocol: 'TCP' });
    db.extraKinds = [...TRAEFIK_KINDS, 'gateway.networking.k8s.io/v1alpha2/TCPRoute'];
    db.spec.cluster = {
      version: db.spec.cluster.version,
      exposure: 'gateway',
      gateway: { name: 'edge', tcpRouteVersion: 'v1alpha2' },
    };
    await db.accept('allow-list-removed');
    await db.commit();
    expect(await traefikObjects()).toEqual([]);
    await admits([1, 2, 3]);

    db.spec.cluster = { version: db.spec.cluster.version, exposure: 'clusterip' };
    await db.commit();
    await admits([]);
    await db.kubectl('delete', 'gateway', 'edge');
  });
});
