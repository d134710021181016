import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { join } from 'node:path';
import type { AddressInfo } from 'node:net';
import { text as textOf } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { sqlIn } from '../../../lib/cli/kubectl';
import { unseen, type Status } from '../../../lib/status';
import { glanceAt, waitFor } from '../../../lib/status/wait';
import { run, scratch } from '../../support/process';

/** The seconds of each look, in a wait of 100 s for a cluster that settles at `settles`. */
async function looks(settles: number, glance: (second: number) => string) {
  let second = 0;
  const times: number[] = [];
  const failed = ({ message }: Error) => unseen({ namespace: 'data', name: 'db' }, message);
  const look = async () => {
    times.push(second);
    return { summary: '', state: second >= settles ? 'settled' : 'progressing' } as Status;
  };
  const sleep = async (milliseconds: number) => void (second += milliseconds / 1000);
  await waitFor(
    { look, failed, glance: async () => glance(second), tell: () => undefined, now: () => second * 1000, sleep },
    100_000,
  );
  return times;
}

test('while no object changes it looks twice a minute, and once more at the timeout', async () => {
  expect(await looks(Infinity, () => 'same')).toEqual([0, 30, 60, 90, 100]);
});

test('it looks as soon as an object changes', async () => {
  expect(await looks(44, (second) => String(second >= 44))).toEqual([0, 30, 45]);
});

test('it looks every time if it may not list the objects', async () => {
  const forbidden = () => {
    throw new Error('forbidden');
  };
  expect(await looks(9, forbidden)).toEqual([0, 5, 10]);
});

test('a glance changes when a Job ends or the last pod is ready, and not for each step on the way', () => {
  const glance = (resourceVersion: string, readyReplicas: number, ended?: string) =>
    glanceAt([
      { kind: 'StatefulSet', metadata: { resourceVersion }, spec: { replicas: 3 }, status: { readyReplicas } },
      { kind: 'Job', metadata: { resourceVersion }, status: { conditions: [{ type: ended, status: 'True' }] } },
    ] as any);
  expect(glance('2', 2)).toBe(glance('1', 1));
  const ends = [glance('2', 2), glance('3', 3), glance('4', 3), glance('5', 2, 'Failed'), glance('6', 2, 'Complete')];
  expect(new Set(ends).size).toBe(ends.length);
});

async function httpsServer() {
  const file = join(scratch(), 'key.pem');
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=db'.split(' ');
  const cert = await run('openssl', [...request, '-keyout', file]);
  return createHttpsServer({ cert, key: readFileSync(file) });
}

test.each(['http', 'https'])('over %s, statements share one exec, and each has its own answer', async (scheme) => {
  const server: Server = scheme === 'http' ? createServer() : await httpsServer();
  server.on('request', (request, response) => {
    void textOf(request).then((body) => {
      const { stmt } = JSON.parse(body || '{}');
      if (stmt === 'cut') response.destroy();
      else
        response.end(
          JSON.stringify(stmt === 'bad' ? { error: { message: 'no' } } : { cols: ['said'], rows: [[stmt]] }),
        );
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  let execs = 0;
  const sql = sqlIn((args, options) => {
    execs++;
    const [shell, ...rest] = args.slice(args.indexOf('--') + 1);
    return run(
      shell!,
      rest.map((each) => each.replaceAll(':4200', `:${(server.address() as AddressInfo).port}`)),
      options,
    );
  }, 'pod');
  const odd = 'a\n\\ "$(b)" \x1e ü';
  const answers = await Promise.all([odd, 'bad', 'cut', 'last'].map((stmt) => sql(stmt).catch(String)));
  expect([execs, ...answers]).toEqual([
    1,
    [{ said: odd }],
    'Error: no',
    'Error: CrateDB gave no answer',
    [{ said: 'last' }],
  ]);
  expect([await sql('later'), execs]).toEqual([[{ said: 'later' }], 2]);
});
