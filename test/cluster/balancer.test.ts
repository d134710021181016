import { beforeAll, expect, test } from 'vitest';
import { until } from '../support/process';
import { daemons } from './support/daemon';
import { database } from './support/database';
import { CRATEDB, suite } from './support/lab';
import { RELAY_PORT, relayScript, tunnel } from './support/relay';
import { post } from './support/sql';
import { acrossStops, trustingGroup, underTraffic } from './support/traffic';

const CLIENT = '192.0.2.1';

// The lab's balancer takes 15 s to drop a host.
suite('a node restarts behind a load balancer', CRATEDB, () => {
  const db = database('balancer', {
    cluster: { exposure: 'loadbalancer', allowedCIDRs: [CLIENT] },
    nodes: { data: [trustingGroup()] },
  });
  const pod = 'crate-data-hot-db-2';
  const { start } = daemons();
  let url: string;
  const restart = async () => {
    await db.kubectl('delete', 'pod', pod);
    await db.settled();
  };
  const load = () => ({ url, seconds: 10, clients: 2 });

  beforeAll(async () => {
    await db.deploy();
    start('nsenter', ['--net=/run/netns/client1', 'node', '-e', relayScript(CLIENT)]);
    const { ip } = (await db.get('service', 'crate-db')).status.loadBalancer.ingress[0];
    const { host, port } = await tunnel(async () => ({ host: CLIENT, port: RELAY_PORT }), { host: ip, port: 4200 });
    url = `http://${host}:${port}/_sql`;
    await until('the balancer', () => post(url, {}, {}, 2));
  });

  test('the default pause outlasts the balancer', async () => {
    await acrossStops(db, restart, load());
  });

  test('requests fail with a pause of four seconds, which restarts nothing to set', async () => {
    const before = await db.incarnations();
    db.spec.cluster.stopPauseSeconds = 4;
    await db.deploy();
    const mounted = () => db.kubectl('exec', pod, '--', 'cat', '/etc/crate/topology/CRATE_STOP_PAUSE');
    await until('the pod to see it', async () => (await mounted()) === '4');
    expect(await db.incarnations()).toEqual(before);
    expect(await underTraffic(db, restart, load())).not.toEqual([]);
  });
});
