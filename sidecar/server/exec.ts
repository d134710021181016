/**
 * POST /exec: one statement in, and CrateDB's reply out as it comes. No statement text is ever logged.
 *
 * Chunks travel as latin1 text, which has one character for each byte. Text lies in V8's heap, whose limits say when it
 * is collected. Buffers lie outside it, and 64 MiB of dead ones can pile up before V8 looks at them.
 */
import type { ClientRequest, IncomingMessage, ServerResponse } from 'node:http';
import { parse, stringify } from 'lossless-json';
import { TIMEOUT_HEADER } from '../shared/contract';
import { log } from '../shared/log';
import type { RequestAs } from '../shared/sql';
import { Body, MAX_BODY_BYTES, outline, reply } from './body';
import type { LocalCrate } from './crate';
import { execAs, isRequestAs } from './exec-as';

/** Statements that cannot change their session. Anything else, a leading comment included, might. */
const STATELESS = /^\s*(select|insert|update|delete|values|with)\b/i;

/** The statement and the body for CrateDB, or what is wrong. */
type Prepared = { stmt: string; body: Buffer | string } | RequestAs | string;

function prepare(body: Buffer): Prepared {
  const { stmt, args, ...others } = (JSON.parse(outline(body)) ?? {}) as Record<string, unknown>;
  if (stmt === undefined && others.as) {
    const whole = JSON.parse(body.toString()) as Partial<RequestAs>;
    return isRequestAs(whole) ? whole : 'as needs a user, a password and a stmt, and report a stmt and args';
  }
  if (typeof stmt !== 'string' || stmt.trim() === '') return 'Missing stmt';
  if (args != null && !Array.isArray(args)) return 'args must be a list';
  // The caller's own bytes keep every digit of a large integer.
  if (args !== null && Object.keys(others).length === 0) return { stmt, body };
  // CrateDB refuses null args and other keys, which the official sidecar drops.
  const exact = parse(body.toString(), null, { onDuplicateKey: ({ newValue }) => newValue }) as {
    stmt: string;
    args?: unknown;
  };
  return { stmt, body: stringify({ stmt: exact.stmt, args: exact.args ?? undefined })! };
}

function relay(answer: IncomingMessage, response: ServerResponse): void {
  answer.setEncoding('latin1');
  answer.on('data', (text: string) => response.write(text, 'latin1') || answer.pause());
  response.on('drain', () => answer.resume());
  answer.on('end', () => response.end()).on('error', () => response.destroy());
}

/** The time limit that a caller asks for, in milliseconds and up to an hour. Listing many snapshots takes minutes. */
function askedTimeout({ headers }: IncomingMessage): number | undefined {
  const seconds = Number(headers[TIMEOUT_HEADER]);
  return seconds > 0 ? Math.min(seconds, 3600) * 1000 : undefined;
}

function forward(crate: LocalCrate, stmt: string, body: Buffer | string, response: ServerResponse): ClientRequest {
  const upstream = crate.post(STATELESS.test(stmt) ? 'shared' : 'own', askedTimeout(response.req));
  upstream.on('response', (answer) => {
    const { 'content-type': type = 'application/json', 'content-length': length } = answer.headers;
    log.debug(`exec: status ${answer.statusCode}`);
    response.writeHead(
      answer.statusCode ?? 502,
      length ? { 'content-type': type, 'content-length': length } : { 'content-type': type },
    );
    relay(answer, response);
  });
  upstream.on('error', (cause) => {
    if (response.headersSent || response.destroyed) return void response.destroy();
    log.warn(`exec: CrateDB is not reachable: ${cause.message}`);
    reply(response, 503, { detail: `connection_failed: ${cause.message}`, error_type: 'connection_error' });
  });
  response.on('close', () => response.writableFinished || upstream.destroy());
  return upstream.end(body);
}

export function exec(crate: LocalCrate, request: IncomingMessage, response: ServerResponse): void {
  const body = new Body();
  request.on('data', (chunk: string) => {
    body.add(chunk);
    // The rest is read and dropped, so that a client which is still sending gets to see the answer.
    if (body.size > MAX_BODY_BYTES && !response.headersSent) {
      body.release();
      reply(response, 413, { detail: 'The body is larger than 4 MiB' });
    }
  });
  request.on('end', () => {
    if (body.size > MAX_BODY_BYTES) return;
    let prepared: Prepared;
    try {
      prepared = prepare(body.bytes());
    } catch {
      // Not the parser's message, which quotes the body.
      prepared = 'The body is not JSON';
    }
    if (typeof prepared === 'string') {
      body.release();
      reply(response, 400, { detail: prepared });
    } else if ('as' in prepared) {
      body.release();
      void execAs(crate, prepared, response);
    } else forward(crate, prepared.stmt, prepared.body, response).on('finish', () => body.release());
  });
}
