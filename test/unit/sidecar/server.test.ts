/** The built sidecar before a fake CrateDB, for the faults that a real one will not produce on demand. */
import { writeFileSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isTimeout, sqlOver } from '../../../sidecar/shared/sql';
import { sidecarRoute } from '../../../sidecar/tasks/runtime/routes';
import { attempt, until } from '../../support/process';
import { BUNDLE, sidecar, type Answer } from '../../support/sidecar';
import { workspace } from '../../support/workspace';

const SELECT = '{"stmt":"SELECT 1"}';

const failure = (status: number) => [status, expect.stringMatching(/^\{"detail":".+"\}$/)];

test("CrateDB's status and bytes come back unchanged, and large integers survive", async () => {
  const { exec } = await sidecar((response, body) => response.writeHead(418).end(` ${body}\n`));
  const body = '{"stmt":"SELECT ?","args":[9007199254740993,1.10,"ü"]}';
  expect(await exec(body)).toEqual([418, ` ${body}\n`]);
  expect(await exec(body.replace('{', '{"other":1,'))).toEqual([418, ` ${body}\n`]);
  expect(await exec('{"stmt":"SELECT 1","args":null}')).toEqual([418, ` ${SELECT}\n`]);
});

test('large bodies keep their own bytes, in turn and at once', async () => {
  const { exec } = await sidecar();
  const bodies = ['ü', 'b', '€', 'd', '𝄞', 'f'].map((letter, i) =>
    JSON.stringify({ stmt: 'SELECT ?', args: [letter.repeat(900_000 - i * 150_000)] }),
  );
  const echoes = async (body: string) => (await exec(body))[1] === body;
  for (const body of bodies) expect(await echoes(body)).toBe(true);
  expect(await Promise.all(bodies.map(echoes))).toEqual(bodies.map(() => true));
});

test('a bad request gets JSON with a detail, and never reaches CrateDB', async () => {
  let reached = 0;
  const { exec, url } = await sidecar((response) => response.end(String(++reached)));
  for (const token of ['', 'wrong', 'righ', 'rightt']) expect(await exec(SELECT, token)).toEqual(failure(401));
  for (const body of ['', '{', 'null', '[]', '{"stmt":1}', '{"stmt":" "}', '{"stmt":"x","args":{}}'])
    expect(await exec(body), body).toEqual(failure(400));
  expect(await exec(SELECT.padEnd(4 * 1024 * 1024 + 1))).toEqual(failure(413));
  expect([(await fetch(`${url}/exec`)).status, (await fetch(`${url}/other`)).status]).toEqual([405, 404]);
  expect(await exec(SELECT.padEnd(4 * 1024 * 1024))).toEqual([200, '1']);
});

test("a task's own time limit takes the place of the sidecar's, and running out of it is told apart", async () => {
  const slow: Answer = (response, body) =>
    body.includes('never') || setTimeout(() => response.end('{"cols":["n"],"rows":[[1]]}'), 600);
  const { url } = await sidecar(slow, { HTTP_TIMEOUT: '0.2' });
  const within = (seconds: number) => sqlOver((body) => sidecarRoute(new URL(`${url}/exec`), 'right')(body, seconds));
  expect(await within(60)('SELECT 1')).toEqual([{ n: 1 }]);
  expect(await within(0.1)('SELECT never').catch(isTimeout)).toBe(true);
});

test('a CrateDB that is silent or down is a connection error', async () => {
  const { exec, stopCrate } = await sidecar(() => undefined, { HTTP_TIMEOUT: '0.2' });
  const unreachable = [503, expect.stringContaining('"error_type":"connection_error"')];
  expect(await exec(SELECT)).toEqual(unreachable);
  stopCrate();
  expect(await exec(SELECT)).toEqual(unreachable);
});

test('a reply streams, /health answers meanwhile, and one that breaks off is not passed as whole', async () => {
  let upstream: ServerResponse;
  const { post, url } = await sidecar((response) => (upstream = response).write('first'));
  const reader = (await post(SELECT)).body!.getReader();
  expect(Buffer.from((await reader.read()).value!).toString()).toBe('first');
  expect(await (await fetch(`${url}/health`)).text()).toBe('{"status":"ok"}');
  upstream!.destroy();
  await expect(reader.read()).rejects.toThrow('terminated');
});

test('a statement that may change its session shares no connection', async () => {
  const { exec } = await sidecar((response, _, request) => response.end(String(request.socket.remotePort)));
  const portOf = async (stmt: string) => (await exec(JSON.stringify({ stmt })))[1];
  const shared = await portOf('SELECT 1');
  for (const stmt of ['SET search_path TO x', '/* SELECT */ set x = 1', 'DECLARE c CURSOR FOR SELECT 1'])
    expect([await portOf(stmt), await portOf('select 1')]).toEqual([expect.not.stringMatching(`^${shared}$`), shared]);
});

test('the log holds no statement, token or password', async () => {
  const { exec, stopCrate, log } = await sidecar((response, _, { headers }) => response.end(headers.authorization), {
    CRATE_USERNAME: 'user',
    CRATE_PASSWORD: 'hunter2',
  });
  expect(await exec('{"stmt":"SELECT hunter2"}')).toEqual([200, `Basic ${btoa('user:hunter2')}`]);
  await exec('{hunter2');
  await exec(SELECT, 'hunter2');
  stopCrate();
  await exec('{"stmt":"SELECT hunter2"}');
  await until('the last line', () => log().includes('not reachable'));
  expect(log()).not.toMatch(/hunter2|right/);
});

test('the token file wins, and is followed without a restart', async () => {
  const BOOTSTRAP_TOKEN_FILE = join(workspace({ token: 'first\n' }).cwd, 'token');
  const { exec } = await sidecar(undefined, { BOOTSTRAP_TOKEN_FILE });
  const statuses = () => Promise.all(['right', 'first', 'second'].map(async (token) => (await exec(SELECT, token))[0]));
  expect(await statuses()).toEqual([401, 200, 401]);
  writeFileSync(BOOTSTRAP_TOKEN_FILE, 'second');
  await expect.poll(statuses, { timeout: 30_000 }).toEqual([401, 401, 200]);
});

test('it refuses to start with an empty token', async () => {
  expect(await attempt('node', [BUNDLE], { env: { BOOTSTRAP_TOKEN: ' ', CONTROL_PORT: '0' } })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('The token is empty'),
  });
});
