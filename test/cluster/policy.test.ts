import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { until } from '../support/process';
import { daemons } from './support/daemon';
import { database, labGroup } from './support/database';
import { CRATEDB, onPath, suite } from './support/lab';
import { pidOf } from './support/observe';
import { startPod } from './support/pods';
import { underTraffic } from './support/traffic';

const PORTS = [4200, 4300, 5050, 5432, 7071];

const PROBE = `Promise.all(${JSON.stringify(PORTS)}.map((port) => new Promise((done) => {
  require('net').connect({ host: process.argv[1], port, timeout: 3000 }, () => done(port))
    .on('error', () => done([])).on('timeout', () => done([]));
}))).then((open) => { console.log(JSON.stringify(open.flat())); process.exit(); })`;

suite('the NetworkPolicy is enforced', { ...CRATEDB, prometheus: onPath('prometheus') }, () => {
  // These two only lend their namespaces.
  const [stranger, monitoring] = [database('stranger'), database('prometheus')];
  const db = database('policy', {
    nodes: { data: [labGroup({ replicas: 2 })] },
    monitoring: { namespace: monitoring.namespace },
    backups: { volume: { claimName: 'backups' } },
  });
  const { start } = daemons();
  const addresses = async (): Promise<string[]> => (await db.pods()).map(({ status }) => status.podIP);
  const openTo = async (from: typeof db) =>
    Promise.all(
      (await addresses()).map(async (address) =>
        JSON.parse(await from.kubectl('exec', 'probe', '--', 'node', '-e', PROBE, address)),
      ),
    );
  let scraper: string;

  beforeAll(async () => {
    await db.putClaim('backups');
    const probes = Promise.all([monitoring, stranger, db].map(({ namespace }) => startPod(namespace, 'probe')));
    await db.deploy();
    scraper = (await probes)[0].status.podIP;
  });

  test('another namespace reaches the SQL ports and no other', async () => {
    expect(await openTo(stranger)).toEqual(Array(2).fill([4200, 5432]));
  });

  test("a pod of the cluster's namespace reaches the sidecar only as one of its callers, and never port 4300", async () => {
    expect(await openTo(db)).toEqual(Array(2).fill([4200, 5432]));
    db.spec.sidecar = { callers: [{}] };
    await db.commit();
    await expect.poll(() => openTo(db), { timeout: 60_000 }).toEqual(Array(2).fill([4200, 5050, 5432]));
    expect(await openTo(stranger)).toEqual(Array(2).fill([4200, 5432]));
  });

  test('clients, tasks and the nodes themselves work', async () => {
    const failures = await underTraffic(db, async () => {
      expect([(await db.runTask('converge')).result, (await db.runTask('backup')).result]).toEqual([
        'Complete',
        'Complete',
      ]);
    });
    expect([failures, await db.column('SELECT count(*) FROM sys.nodes')]).toEqual([[], [2]]);
  });

  test('Prometheus scrapes both nodes from its namespace', async () => {
    const config = join(db.folder, 'prometheus.json');
    const static_configs = [{ targets: (await addresses()).map((address) => `${address}:7071`) }];
    writeFileSync(
      config,
      JSON.stringify({ scrape_configs: [{ job_name: 'crate', scrape_interval: '2s', static_configs }] }),
    );
    // It runs in the network of that namespace's pod.
    const pid = await pidOf(monitoring, 'probe', 'probe');
    start('nsenter', ['-t', String(pid), '-n', 'prometheus', `--config.file=${config}`]);
    const up = async () => {
      const { data }: any = await (await fetch(`http://${scraper}:9090/api/v1/query?query=sum(up)`)).json();
      return data.result[0]?.value[1];
    };
    await expect.poll(up, { timeout: 60_000, interval: 1000 }).toBe('2');
    expect(await openTo(monitoring)).toEqual(Array(2).fill([4200, 5432, 7071]));
  });

  test('without the policy every port is open, so it was the policy that closed them', async () => {
    db.spec.networkPolicy = false;
    await db.accept('network-policy-removed');
    await db.commit();
    await until('open ports', async () => (await openTo(stranger)).flat().length === 2 * PORTS.length, 60);
    expect(await openTo(stranger)).toEqual(Array(2).fill(PORTS));
  });
});
