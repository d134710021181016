import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { until } from '../../support/process';
import { retryingClient } from '../../support/retrying-client';
import { expectOnlyStopErrors } from '../../support/stop-errors';
import { labGroup, type Database } from './database';
import { basic, post } from './sql';

let nextId = 0;

const TRUST = { 'auth.host_based.config.10.user': 'traffic', 'auth.host_based.config.10.method': 'trust' };

/** A group that lets the client in without a password. Checking one takes a third of a second of CPU for each request. */
export const trustingGroup = (fields: any = {}) => labGroup({ settings: TRUST, ...fields });

async function login(db: Database) {
  if (db.spec.nodes?.data?.[0].settings !== TRUST) return basic('system', await db.password());
  if ((await db.column("SELECT 1 FROM sys.users WHERE name = 'traffic'")).length === 0)
    await db.sql('CREATE USER traffic');
  await db.sql('GRANT DQL, DML ON TABLE traffic TO traffic');
  return basic('traffic', '');
}

export interface Load {
  clients?: number;
  /** How often a round reads the row that it has written. */
  reads?: number;
  /** Between one client's rounds, in milliseconds. */
  pause?: number;
  /** How long a client waits for an answer. */
  seconds?: number;
  url?: string;
  headers?: Record<string, string>;
}

/** The action can ask how many requests have been made, and how many writes acknowledged. */
type Action = (counts: () => { requests: number; writes: number }) => Promise<unknown>;

/** Sends one request for a row, and throws if it fails. */
type Client = (kind: keyof typeof STATEMENTS, id: number) => Promise<void>;

const STATEMENTS = { write: 'INSERT INTO traffic (id) VALUES (?)', read: 'SELECT id FROM traffic WHERE id = ?' };

const described = (kind: string, { code, message }: NodeJS.ErrnoException) =>
  `${new Date().toISOString()} ${kind}: ${code ?? ''} ${message.slice(0, 400)}`;

async function createTable(db: Database) {
  await db.sql(
    "CREATE TABLE IF NOT EXISTS traffic (id INT PRIMARY KEY) CLUSTERED INTO 3 SHARDS WITH (number_of_replicas = '0-1')",
  );
  await until(
    'green tables',
    async () => (await db.column("SELECT health FROM sys.health WHERE table_name = 'traffic'"))[0] === 'GREEN',
  );
}

/** Runs the action while clients write rows and read them. Afterwards every acknowledged write must be there, once. */
async function drive(db: Database, action: Action, client: Client, { clients = 1, reads = 1, pause = 400 }: Load) {
  const acknowledged: number[] = [];
  const failures: string[] = [];
  let requests = 0;
  const stop = new AbortController();

  function request(...[kind, id]: Parameters<Client>) {
    requests++;
    return client(kind, id).then(
      () => true,
      (cause) => void failures.push(described(kind, cause)),
    );
  }

  const running = Array.from({ length: clients }, async () => {
    while (!stop.signal.aborted) {
      const id = nextId++;
      if (await request('write', id)) {
        acknowledged.push(id);
        for (let i = 0; i < reads; i++) await request('read', id);
      }
      await sleep(pause);
    }
  });
  try {
    await action(() => ({ requests, writes: acknowledged.length }));
  } finally {
    stop.abort();
    await Promise.all(running);
  }

  const rows = await until('the table to be readable', async () => {
    await db.sql('REFRESH TABLE traffic');
    return db.column('SELECT id FROM traffic LIMIT 1000000');
  });
  const stored = new Set(rows);
  expect(acknowledged.length).toBeGreaterThan(0);
  expect(acknowledged.filter((id) => !stored.has(id))).toEqual([]);
  expect(rows.length).toBe(stored.size);
  console.log(`${acknowledged.length} writes acknowledged and kept, ${failures.length} of ${requests} requests failed`);
  return { failures, requests };
}

async function withoutRetries(db: Database, action: Action, load: Load) {
  await createTable(db);
  const { url = db.url, seconds, headers = await login(db) } = load;
  const client: Client = async (kind, id) => {
    const { status, body } = await post(url, { stmt: STATEMENTS[kind], args: [id] }, headers, seconds);
    if (status !== 200 || JSON.parse(body).rowcount !== 1) throw new Error(`${status} ${body}`);
  };
  return drive(db, action, client, load);
}

/**
 * Runs `action` while clients write to and read from a replicated table through the Service, on new connections
 * and without retries. No acknowledged write may be lost. Returns the requests that failed.
 */
export const underTraffic = async (db: Database, action: Action, load: Load = {}) =>
  (await withoutRetries(db, action, load)).failures;

/** The same for an action that stops nodes in good order, which may fail no more than the manual says. */
export async function acrossStops(db: Database, action: Action, load: Load = {}) {
  const { failures, requests } = await withoutRetries(db, action, load);
  expectOnlyStopErrors(failures, requests);
}

/** The same with the manual's client, which retries. It needs a `trustingGroup`. */
export async function withRetries(db: Database, action: Action, load: Load) {
  await createTable(db);
  await login(db);
  const sql = await retryingClient({
    CRATE_HTTP_URL: new URL(db.url).origin,
    CRATE_USERNAME: 'traffic',
    CRATE_PASSWORD: '',
  });
  const firstFailures: string[] = [];
  const client: Client = async (kind, id) => {
    const stmt = kind === 'write' ? `${STATEMENTS.write} ON CONFLICT DO NOTHING` : STATEMENTS.read;
    const { rowcount } = await sql(stmt, [id], (error, tries) => {
      console.log(`try ${tries}, ${described(kind, error)}`);
      if (tries === 1) firstFailures.push(described(kind, error));
    });
    if (kind === 'read' && rowcount !== 1) throw new Error(`${rowcount} rows have the id ${id}`);
  };
  const { failures, requests } = await drive(db, action, client, load);
  console.log(`${firstFailures.length} of ${requests} first tries failed`);
  return { failures, firstFailures, requests };
}
