/** What a task puts on the network, as a tap between it and a sidecar sees it. */
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { connect, createServer, type AddressInfo, type Server } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { MemoryKube } from '../../../lib/rehearse/kube';
import { messageOf } from '../../../sidecar/shared/log';
import { connect as openSession } from '../../../sidecar/tasks/runtime/connect';
import { sidecarRoute, sidecarRoutes } from '../../../sidecar/tasks/runtime/routes';
import { find, render } from '../../support/render';
import { sidecar } from '../../support/sidecar';
import { workspace } from '../../support/workspace';

const TOKEN = 'the-tökén';
const ALTER = JSON.stringify({ stmt: 'ALTER USER app SET (password = ?)', args: ['hunter2'] });
const FORMED = '{"cols":["id","master_node","description"],"rows":[["cluster","node",""]]}';
const POD = 'crate-data-hot-db-0';

async function portOf(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

/** Passes connections on to a port, and keeps the bytes of both directions. */
async function tap(target: number | string) {
  const chunks: Buffer[] = [];
  let connections = 0;
  const server = createServer((client) => {
    connections++;
    const onward = connect(Number(target), '127.0.0.1');
    for (const socket of [client, onward])
      socket.on('data', (chunk) => chunks.push(chunk)).on('error', () => (client.destroy(), onward.destroy()));
    client.pipe(onward).pipe(client);
  });
  return { port: await portOf(server), seen: () => Buffer.concat(chunks).toString(), connections: () => connections };
}

/** One pod, as today's renderer makes it and as the API server has it. */
function cluster(port: number, token = TOKEN) {
  const kube = new MemoryKube();
  const objects = render({ nodes: { data: [{ replicas: 1 }] } });
  const config = JSON.parse(find(objects, 'ConfigMap', 'crate-tasks-db').data['config.json']);
  const { template } = find(objects, 'StatefulSet').spec;
  kube.put('Pod', POD, { ...template, status: { phase: 'Running', podIP: '127.0.0.1' } });
  const context: any = { kube, config, routes: async () => sidecarRoutes(context, ['127.0.0.1'], token, port) };
  return { kube, session: () => openSession(context) };
}

const marked = (value: string | null) => ({ metadata: { annotations: { 'cloud.crate.io/control-tls': value } } });

/** It answers in plain HTTP only, as the sidecars of earlier releases do. */
const plainServer = async () => tap(await portOf(createHttpServer((_, response) => response.end(FORMED))));

test('neither the token nor a statement nor its answer can be read, whatever their size', async () => {
  const { url } = await sidecar(undefined, { BOOTSTRAP_TOKEN: TOKEN });
  const { port, seen } = await tap(new URL(url).port);
  const send = (scheme: string, body: string) =>
    sidecarRoute(new URL(`${scheme}://127.0.0.1:${port}/exec`), `${TOKEN}\n`)(body, 30);
  for (const body of [ALTER, ALTER.replace('hunter2', 'hunter2'.repeat(300_000))])
    expect((await send('https', body)) === body).toBe(true);
  expect(seen()).not.toMatch(/the-t|hunter2|ALTER/);
  // The tap would have shown them.
  await send('http', ALTER);
  expect(seen()).toMatch(/the-t.*hunter2/s);
});

test('statements share a connection, which stays open for one that is slower than its idle time', async () => {
  const { url } = await sidecar((response, body) =>
    setTimeout(() => response.end(FORMED), /slow/.test(body) ? 1500 : 0),
  );
  const { port, connections } = await tap(new URL(url).port);
  const { sql } = await cluster(port, 'right').session();
  const before = connections();
  for (const stmt of ['SELECT 1', 'SELECT slow', 'SELECT 3']) expect(await sql(stmt)).toHaveLength(1);
  expect(connections()).toBe(before);
});

test('the key follows a rotation of the token, and a task with another one is told so', async () => {
  const BOOTSTRAP_TOKEN_FILE = join(workspace({ token: 'first' }).cwd, 'token');
  const { url } = await sidecar((response) => response.end(FORMED), { BOOTSTRAP_TOKEN_FILE });
  const outcomes = () =>
    Promise.all(
      ['first', 'second'].map((token) =>
        cluster(Number(new URL(url).port), token)
          .session()
          .then(({ clusterId }) => clusterId, messageOf),
      ),
    );
  const refused = expect.stringContaining('has another token');
  await expect.poll(outcomes, { timeout: 30_000 }).toEqual(['cluster', refused]);
  writeFileSync(BOOTSTRAP_TOKEN_FILE, 'second');
  await expect.poll(outcomes, { timeout: 30_000 }).toEqual([refused, 'cluster']);
});

test('a connection that ends early, or in the middle of a handshake, leaves the sidecar running', async () => {
  const { url, exec } = await sidecar();
  for (const bytes of ['', '\x16', '\x16\x03\x01\x00\x02zz', 'POST /ex'])
    await once(
      connect(Number(new URL(url).port), '127.0.0.1')
        .resume()
        .end(bytes),
      'close',
    );
  expect(await exec(ALTER)).toEqual([200, ALTER]);
});

test.for([
  ['is of this release', {}],
  ['has no sidecar', { ...marked(null), spec: { initContainers: [] } }],
  ['has ended', { ...marked(null), status: { phase: 'Failed' } }],
] as const)('an answer without TLS gets no token if the pod %s', async ([, fields]) => {
  const { port, seen } = await plainServer();
  const { kube, session } = cluster(port);
  kube.put('Pod', POD, fields);
  await expect(session()).rejects.toThrow('answers without TLS');
  kube.objects.delete(`Pod/${POD}`);
  await expect(session()).rejects.toThrow('answers without TLS');
  expect(seen()).not.toContain('the-t');
});

test('the sidecar of an earlier release is reached in clear, until its pod is replaced', async () => {
  const { port, seen } = await plainServer();
  const { kube, session } = cluster(port);
  kube.put('Pod', POD, marked(null));
  const { sql } = await session();
  await sql("SELECT 'before'");
  kube.put('Pod', POD, marked('true'));
  await expect(sql("SELECT 'after'")).rejects.toThrow('has been replaced');
  expect([seen().includes('before'), seen().includes('after')]).toEqual([true, false]);
});
