/** The built sidecar before a fake CrateDB, for the length of one test. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { ROOT, until } from './process';

export const BUNDLE = join(ROOT, 'build/runtime/crate-control.js');

export type Answer = (response: ServerResponse, body: string, request: IncomingMessage) => unknown;

export async function sidecar(
  answer: Answer = (response, body) => response.end(body),
  env: Record<string, string> = {},
) {
  const crate = createServer((request, response) => void text(request).then((body) => answer(response, body, request)));
  await once(crate.listen(0, '127.0.0.1'), 'listening');
  const CRATE_HTTP_URL = `http://127.0.0.1:${(crate.address() as AddressInfo).port}/_sql`;
  const child = spawn(process.execPath, [BUNDLE], {
    env: { BOOTSTRAP_TOKEN: 'right', CONTROL_PORT: '0', LOG_LEVEL: 'debug', CRATE_HTTP_URL, ...env },
  });
  const stopCrate = () => (crate.close(), crate.closeAllConnections());
  onTestFinished(() => {
    child.kill();
    stopCrate();
  });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += chunk));
  const url = `http://127.0.0.1:${await until('the sidecar', () => /on port (\d+)/.exec(log)?.[1], 60)}`;
  const post = (body: string, token = 'right') =>
    fetch(`${url}/exec`, { method: 'POST', body, headers: token ? { Token: token } : {} });
  const exec = async (body: string, token?: string) => {
    const response = await post(body, token);
    return [response.status, await response.text()] as const;
  };
  return { url, post, exec, stopCrate, log: () => log };
}
