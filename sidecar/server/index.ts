import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { resumeRebuild } from '../shared/away';
import { PORTS, RECOVERED_FILE, RUN_DIR, TOPOLOGY_DIR } from '../shared/contract';
import { log, messageOf } from '../shared/log';
import { reply } from './body';
import { LocalCrate } from './crate';
import { exec } from './exec';
import { METRICS_TYPE, scraper } from './metrics';
import { whyNotReady } from './readiness';
import { holdStop, readTopology } from './stop-check';
import { acceptTls } from './tls';
import { followToken, isToken } from './token';

type Handler = (request: IncomingMessage, response: ServerResponse) => void | Promise<void>;

const OK = { status: 'ok' };
const CHECK_TIMEOUT_MS = 5000;
const ABSENCE_POLL_MS = 10_000;

function routes(token: () => Buffer, crate: LocalCrate, nodeName: string): Map<string, Handler> {
  let lastReason: string | undefined = 'starting';

  const execute: Handler = (request, response) => {
    if (isToken(request.headers.token, token())) return exec(crate, request, response);
    log.warn(`exec: wrong or missing token from ${request.socket.remoteAddress}`);
    return reply(response, 401, { detail: 'Invalid or missing token' });
  };
  const ready: Handler = async (_, response) => {
    const reason = await whyNotReady(crate, `${RUN_DIR}/${RECOVERED_FILE}`, nodeName).catch(
      (cause: unknown) => `CrateDB does not answer: ${messageOf(cause)}`,
    );
    if (reason !== lastReason) log.info(reason ? `Not ready: ${reason}.` : 'Ready.');
    lastReason = reason;
    reply(response, reason ? 503 : 200, reason ? { detail: reason } : OK);
  };
  const stopCheck: Handler = async (request, response) => {
    if (!/^(::ffff:)?127\.0\.0\.1$/.test(request.socket.remoteAddress ?? ''))
      return reply(response, 403, { detail: 'Only the pod itself may ask' });
    await holdStop(
      crate.sql(CHECK_TIMEOUT_MS),
      nodeName,
      () => readTopology(TOPOLOGY_DIR),
      () => response.destroyed,
    );
    return reply(response, 200, OK);
  };

  return new Map<string, Handler>([
    ['POST /exec', execute],
    ['GET /health', (_, response) => reply(response, 200, OK)],
    ['GET /ready', ready],
    ['GET /stop-check', stopCheck],
  ]);
}

function metricsRoutes(crate: LocalCrate, nodeName: string): Map<string, Handler> {
  const scrape = scraper(crate, nodeName);
  const metrics: Handler = async (_, response) => {
    const text = await scrape();
    response.writeHead(200, { 'content-type': METRICS_TYPE }).end(text);
  };
  return new Map([['GET /metrics', metrics]]);
}

function listen(port: number, handlers: Map<string, Handler>, activity: string): Server {
  const server = createServer((request, response) => {
    // Also a body that nobody wants is read as text, for the reason in exec.ts.
    request.setEncoding('latin1').on('data', () => undefined);
    const path = request.url?.split('?')[0];
    const handler = handlers.get(`${request.method} ${path}`);
    if (handler) return void handler(request, response);
    const known = handlers.has(`GET ${path}`) || handlers.has(`POST ${path}`);
    return reply(response, known ? 405 : 404, { detail: known ? 'Method not allowed' : 'Not found' });
  });
  return server.listen(port, () => log.info(`${activity} on port ${(server.address() as AddressInfo).port}.`));
}

/** A node that stays away cannot end the pause that it began, so every sidecar looks out for one that is overdue. */
async function watchAbsences(crate: LocalCrate): Promise<never> {
  for (;;) {
    await sleep(ABSENCE_POLL_MS);
    await resumeRebuild(crate.sql(CHECK_TIMEOUT_MS)).catch((cause: unknown) =>
      log.debug(`Cannot look for absent nodes: ${messageOf(cause)}`),
    );
  }
}

export function serve(env: NodeJS.ProcessEnv): void {
  const crate = new LocalCrate(env);
  const nodeName = `${env.NODE_PREFIX}${env.POD_NAME?.split('-').at(-1)}`;
  const token = followToken(env);
  acceptTls(listen(Number(env.CONTROL_PORT ?? PORTS.control), routes(token, crate, nodeName), 'Listening'), token);
  if (env.POD_NAME) void watchAbsences(crate);
  if (env.METRICS_PORT) listen(Number(env.METRICS_PORT), metricsRoutes(crate, nodeName), 'Serving metrics');
}
