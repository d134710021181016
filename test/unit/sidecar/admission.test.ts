import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { answeringFirst } from '../../../sidecar/tasks/runtime/admission';

/** A server that has found a free port, and has stopped listening on it. */
async function closedServer() {
  const server = createServer((socket) => socket.destroy());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  onTestFinished(() => void server.close());
  return { server, port };
}

test('an address that refuses at first is waited for, and then comes before the others', async () => {
  const { server, port } = await closedServer();
  const order = answeringFirst(['::1', '127.0.0.1'], port);
  setTimeout(() => server.listen(port, '127.0.0.1'), 50);
  expect(await order).toEqual(['127.0.0.1', '::1']);
});

test('if none answers, all are left to the ordinary tries', async () => {
  const { port } = await closedServer();
  expect(await answeringFirst(['::1', '127.0.0.1'], port)).toEqual(['::1', '127.0.0.1']);
});
