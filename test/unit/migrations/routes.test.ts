/** Both ways to run a statement as a user, before a fake CrateDB that notes what it gets. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { LocalCrate } from '../../../sidecar/server/crate';
import { exec } from '../../../sidecar/server/exec';
import { ANSWER_BYTES, sqlOver } from '../../../sidecar/shared/sql';
import { scriptFor } from '../../../sidecar/tasks/runtime/pod-exec';

async function listen(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/_sql`;
}

const ROUTES: Record<string, (url: string, body: string, signal: AbortSignal) => Promise<string>> = {
  async sidecar(url, body, signal) {
    const crate = new LocalCrate({ CRATE_HTTP_URL: url });
    const own = await listen((request, response) => exec(crate, request.setEncoding('latin1'), response));
    return (await fetch(own, { method: 'POST', body, signal })).text();
  },
  async exec(url, body, signal) {
    const { script, input } = scriptFor(body, 1);
    expect(script).not.toContain('made-up');
    const shell = spawn('/bin/sh', ['-c', script, 'sh', String(input.length), url]);
    signal.addEventListener('abort', () => shell.kill('SIGKILL'));
    shell.stdin.write(input);
    return text(shell.stdout);
  },
};

const stmt = `INSERT INTO t VALUES ('ü \\n "%s" $(x) \`y\`\n${'€'.repeat(70_000)}')`;
const as = { user: 'someone', password: 'made-up', stmt };

describe.each(Object.entries(ROUTES))('through the %s', (_, route) => {
  /** `answer` is called with a function that makes the caller leave. */
  async function requests(answer: (leave: () => void) => string | undefined | Promise<string>) {
    const seen: { login?: string; stmt: string; args?: string[] }[] = [];
    const caller = new AbortController();
    const url = await listen(async (request, response) => {
      const login = request.headers.authorization && atob(request.headers.authorization.slice('Basic '.length));
      seen.push({ login, ...JSON.parse(await text(request)) });
      const reply = login ? await answer(() => caller.abort()) : '{"cols":["a"],"rows":[[1]]}';
      return reply === undefined ? response.destroy() : response.end(reply);
    });
    const rows = await sqlOver((body) => route(url, body, caller.signal))('REPORT', ['id'], as).catch(() => undefined);
    await expect.poll(() => seen.length, { timeout: 30_000 }).toBe(2);
    return { seen, rows, reported: Buffer.from(seen[1]!.args![1]!, 'base64').toString() };
  }

  test('the statement arrives as written with the login, and the report gets its answer', async () => {
    const { seen, rows, reported } = await requests(() => '{"é":1}');
    expect(seen).toEqual([
      { login: 'someone:made-up', stmt },
      { stmt: 'REPORT', args: ['id', expect.any(String)] },
    ]);
    expect([reported, rows]).toEqual(['{"é":1}', [{ a: 1 }]]);
  });

  test('the report is made after the caller has left', async () => {
    const late = (leave: () => void) => (leave(), new Promise<string>((resolve) => setTimeout(resolve, 200, 'late')));
    expect((await requests(late)).reported).toBe('late');
  });

  test('a long answer is cut, and a broken connection is an empty one, with no second try', async () => {
    expect((await requests(() => 'x'.repeat(500_000))).reported).toHaveLength(ANSWER_BYTES);
    expect((await requests(() => undefined)).reported).toBe('');
  });
});

test('the request has no stmt at its top, so a sidecar that does not know it runs nothing as the superuser', async () => {
  await sqlOver(async (body) => (expect(JSON.parse(body)).not.toHaveProperty('stmt'), '{"cols":[]}'))('REPORT', [], as);
});
