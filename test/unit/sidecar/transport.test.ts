import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { MemoryKube } from '../../../lib/rehearse/kube';
import { testTransport } from '../../../sidecar/tasks/converge/transport';
import { ping } from '../../../sidecar/tasks/runtime/ping';
import { liveCluster } from '../../support/live-cluster';
import { find, render } from '../../support/render';

const CERTIFIED = { cluster: { ssl: { certManager: { issuerRef: { name: 'ca' } }, nodeToNode: true } } };

test.for([
  ['a node', (socket: Socket) => socket.pipe(socket), true],
  ['a proxy that cannot get through', (socket: Socket) => socket.resume().end(), false],
  ['a proxy that says so', (socket: Socket) => socket.resume().end('HTTP/1.1 503'), false],
] as const)('whether a ping to %s counts', async ([, serve, counts]) => {
  const server = createServer((socket) => void serve(socket.on('error', () => undefined)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  expect(await ping('127.0.0.1', (server.address() as AddressInfo).port)).toBe(counts);
});

describe('the test of port 4300', () => {
  const OPEN = [{ code: 'transport-open' }];

  /** One run on three nodes, of which the first is missing. The last gives the `answers` in turn, and the other none. */
  async function run(spec: object, flagged: boolean, answers: boolean[], sql = async () => []) {
    const objects = render(spec);
    const config = JSON.parse(find(objects, 'ConfigMap', 'crate-tasks-db').data['config.json']);
    const kube = new MemoryKube();
    kube.put('ConfigMap', 'crate-state-db', { data: flagged ? { CRATE_TRANSPORT_OPEN: 'true' } : {} });
    for (const ordinal of [1, 2]) {
      const status = { phase: 'Running', podIP: `pod-${ordinal}` };
      kube.put('Pod', `crate-data-hot-db-${ordinal}`, { ...find(objects, 'StatefulSet').spec.template, status });
    }
    const answer = async (address: string) => address === 'pod-2' && answers.shift();
    const session: any = { config, kube, clock: { sleep: async () => undefined }, sql, ping: answer };
    const remarks = await testTransport(session).catch(String);
    return [remarks, 'CRATE_TRANSPORT_OPEN' in kube.objects.get('ConfigMap/crate-state-db').data];
  }

  test.for([{}, { networkPolicy: false }])('says so when any node answers, until none does: %j', async (spec) => {
    expect(await run(spec, false, [true, true])).toEqual([OPEN, true]);
    expect(await run(spec, true, [false])).toEqual([[], false]);
  });

  test('gives a policy a moment to take effect', async () => {
    expect(await run({}, false, [true, false])).toEqual([[], false]);
  });

  test('does not take dead nodes for a policy', async () => {
    expect(await run({}, true, [false], () => Promise.reject(new Error('gone')))).toEqual(['Error: gone', true]);
  });

  test('is left out with nodeToNode, and so is its alert', async () => {
    expect(await run(CERTIFIED, true, [true, true])).toEqual([[], false]);
    const rules = (spec: object) =>
      find(render({ ...spec, monitoring: { alerts: true, namespace: 'metrics' } }), 'PrometheusRule');
    expect([{}, CERTIFIED].map((spec) => JSON.stringify(rules(spec)).includes('TransportOpen'))).toEqual([true, false]);
  });
});

test('status says that any pod can join, and how to close that', async () => {
  const db = liveCluster();
  const steps = [{ step: 'transport', result: 'done', reasons: [{ code: 'transport-open' }] }];
  db.record('converge', { result: 'done', steps });
  const { text, state } = await db.status();
  expect([state, text.split('\n')[0]]).toEqual(['settled', expect.stringContaining('any pod can join')]);
  expect(text).toMatch(/\[transport-open\].*enforces it.*cluster.ssl.nodeToNode/);
});
