import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { until } from '../../support/process';
import type { Database } from './database';
import { basic, post } from './sql';

let nextId = 0;

/**
 * Runs `action` while a client writes to and reads from a replicated table through the Service, on new connections
 * and without retries. Afterwards every acknowledged write must be there. Returns the requests that failed.
 */
export async function underTraffic(db: Database, action: () => Promise<unknown>) {
  await db.sql(
    "CREATE TABLE IF NOT EXISTS traffic (id INT PRIMARY KEY) CLUSTERED INTO 3 SHARDS WITH (number_of_replicas = '0-1')",
  );
  await until(
    'green tables',
    async () => (await db.column("SELECT health FROM sys.health WHERE table_name = 'traffic'"))[0] === 'GREEN',
  );
  const headers = basic('system', await db.password());
  const acknowledged: number[] = [];
  const failures: string[] = [];
  const stop = new AbortController();

  async function request(stmt: string, id: number) {
    const { status, body } = await post(db.url, { stmt, args: [id] }, headers).catch((cause) => ({
      status: 0,
      body: String(cause),
    }));
    if (status === 200 && JSON.parse(body).rowcount === 1) return true;
    failures.push(`${new Date().toISOString()} ${stmt}: ${status} ${body.slice(0, 300)}`);
    return false;
  }

  const client = (async () => {
    while (!stop.signal.aborted) {
      const id = nextId++;
      if (await request('INSERT INTO traffic (id) VALUES (?)', id)) {
        acknowledged.push(id);
        await request('SELECT id FROM traffic WHERE id = ?', id);
      }
      await sleep(400);
    }
  })();
  try {
    await action();
  } finally {
    stop.abort();
    await client;
  }

  const stored = await until('the table to be readable', async () => {
    await db.sql('REFRESH TABLE traffic');
    return new Set(await db.column('SELECT id FROM traffic LIMIT 1000000'));
  });
  expect(acknowledged.length).toBeGreaterThan(0);
  expect(acknowledged.filter((id) => !stored.has(id))).toEqual([]);
  console.log(`${acknowledged.length} writes acknowledged and kept, ${failures.length} requests failed`);
  return failures;
}
