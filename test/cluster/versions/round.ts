/** One short round of what a cluster does in a week, which has to work the same on every minor version of CrateDB. */
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { cli } from '../../support/process';
import type { Database } from '../support/database';
import { S3_KEYS } from '../support/s3';
import { basic, query } from '../support/sql';

const DAY = 86_400_000;
const NEVER = '0 0 29 2 *';
const TABLES = `CREATE TABLE shop.orders (id INT PRIMARY KEY) CLUSTERED INTO 1 SHARDS;
CREATE TABLE shop.visits (round INT, ts TIMESTAMPTZ, day TIMESTAMPTZ AS date_trunc('day', ts)) CLUSTERED INTO 1 SHARDS PARTITIONED BY (day);
`;

export const shop = (bucket: object, archive = true) => ({
  migrations: { path: 'sql' },
  users: [],
  lifecycle: [{ table: 'shop.visits', column: 'day', steps: [{ after: '30d', drop: true, archive }] }],
  tasks: { lifecycleCron: NEVER },
  backups: { aws: { ...bucket, cron: NEVER } },
});

export const upTo = (n: number) => Array.from({ length: n }, (_, i) => i + 1);

/** Round `n`, from 1, adds a column, a user, an order, a visit and an archive, and returns the name of its backup. */
export async function round(db: Database, n: number): Promise<string> {
  mkdirSync(join(db.folder, 'sql'), { recursive: true });
  const change = `${n === 1 ? TABLES : ''}ALTER TABLE shop.orders ADD COLUMN note_${n} TEXT;\n`;
  writeFileSync(join(db.folder, `sql/V${n}__round.sql`), change);
  const grants = [{ privileges: ['DQL', 'DML'], schema: 'shop' }];
  db.spec.users.push({ name: `app${n}`, password: { generate: true }, grants });
  await db.putSecret('s3', S3_KEYS[0]);
  await db.deploy();

  const as = async (user: number, stmt: string, args?: unknown[]) =>
    query(db.url, basic(`app${user}`, await db.secret(`crate-user-app${user}-db`, 'password')), stmt, args);
  await as(n, `INSERT INTO shop.orders (id, note_${n}) VALUES (?, 'é')`, [n]);
  for (const days of [0, 40 + n])
    await as(n, 'INSERT INTO shop.visits (round, ts) VALUES (?, ?)', [n, Date.now() - days * DAY]);
  await expect(as(n, 'DROP TABLE shop.orders')).rejects.toThrow(/privilege/i);

  // No later release could restore an archive of 6.0, so the old visit stays there until the next round.
  const isKept = db.spec.cluster.version.startsWith('6.0.');
  const retention = await db.runTask('lifecycle');
  expect(retention.result, retention.log).toBe(isKept ? 'Failed' : 'Complete');
  expect(retention.log.includes('runs CrateDB 6.1')).toBe(isKept);
  await db.sql('REFRESH TABLE shop.orders, shop.visits');
  // The first user still logs in, and every round has left one order and its young visit.
  expect((await as(1, 'SELECT id FROM shop.orders ORDER BY 1')).flat()).toEqual(upTo(n));
  expect((await as(1, 'SELECT round FROM shop.visits ORDER BY 1')).flat()).toEqual([
    ...upTo(n),
    ...(isKept ? [n] : []),
  ]);
  const { archives } = await db.ask('snapshots', '--archives');
  expect(archives).toHaveLength(db.spec.lifecycle[0].steps[0].archive ? n - Number(isKept) : 0);

  const { snapshot } = await db.ask('backup');
  const { code, stdout } = await cli(['status', db.rendered]);
  expect(code, stdout).toBe(0);
  expect(stdout.includes('but the last lifecycle pass failed'), stdout).toBe(isKept);
  expect(stdout).toContain(`Last good backup: ${snapshot}`);
  expect(stdout).toContain(`at version ${n}`);
  return snapshot;
}
