import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { docBlock } from '../support/docs';
import { ROOT } from '../support/process';
import { retryingClient } from '../support/retrying-client';
import { expectOnlyStopErrors } from '../support/stop-errors';

type Answer = (response: ServerResponse) => void;

const ok: Answer = (response) => response.end('{"rowcount":1}');
const error =
  (status: number, code: number): Answer =>
  (response) =>
    response.writeHead(status).end(JSON.stringify({ error: { message: 'no', code } }));

/** Runs one statement against a server that gives these answers in turn, and the last one from then on. */
async function against(...answers: Answer[]) {
  const seen: { body: string; connection?: string }[] = [];
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      const answer = answers[seen.length] ?? answers.at(-1)!;
      seen.push({ body, connection: request.headers.connection });
      answer(response);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const noPause = vi.spyOn(Math, 'random').mockReturnValue(0);
  onTestFinished(() => {
    noPause.mockRestore();
    server.close().closeAllConnections();
  });
  const sql = await retryingClient({ CRATE_HTTP_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}` });
  const outcome = await sql('SELECT ?', [7], () => undefined).catch(String);
  return { outcome, seen };
}

test('it sends the same statement again, and keeps no connection', async () => {
  const cutOff: Answer = (response) => response.write('{"row', () => response.destroy());
  const failures = [(response) => response.destroy(), cutOff, error(500, 5005), error(404, 4040)] satisfies Answer[];
  const { outcome, seen } = await against(...failures, ok);
  expect(outcome).toEqual({ rowcount: 1 });
  const sent = { body: '{"stmt":"SELECT ?","args":[7]}', connection: 'close' };
  expect(seen).toEqual([sent, sent, sent, sent, sent]);
});

test.for([
  [400, 4000, 1],
  [401, 4011, 1],
  [404, 4041, 1],
  [409, 4091, 1],
  [503, 5031, 9],
] as const)('it gives up on status %i with code %i after %i tries', async ([status, code, tries]) => {
  const { outcome, seen } = await against(error(status, code));
  expect([outcome, seen.length]).toEqual([expect.stringContaining(`"code":${code}`), tries]);
});

test('the manual shows the file as it is', () => {
  expect(docBlock('applications.md', 'retry')).toBe(readFileSync(join(ROOT, 'examples/retry.mjs'), 'utf8'));
});

test("the cluster suites allow only the manual's errors, and one in 2,000 requests", () => {
  const listed = ['read: 500 JobKilledException[Job killed]', 'write: 409 DuplicateKeyException[…]'];
  expectOnlyStopErrors(listed, 4000);
  expect(() => expectOnlyStopErrors(listed, 2000)).toThrow(/less than or equal to 1/);
  expect(() => expectOnlyStopErrors(['write: ECONNREFUSED'], 4000)).toThrow(/ECONNREFUSED/);
  const hang = 'read: ABORT_ERR The operation was aborted';
  expectOnlyStopErrors([hang], 100_000);
  expect(() => expectOnlyStopErrors([hang, hang], 100_000)).toThrow(/less than or equal to 1/);
});
