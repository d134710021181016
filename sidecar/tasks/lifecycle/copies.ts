/** The tables into which archives are read back. Each holds one partition, and is in our own schema, which no user reads. */
import { LEDGER_SCHEMA } from '../../shared/migrations';
import { quoted, type Sql } from '../../shared/sql';
import { Waiting } from '../../shared/step-error';
import type { Session } from '../runtime/context';
import { withLease } from '../runtime/lease';

export const COPY_PREFIX = 'read_back_';

/** It takes a name as `schema.table`. */
export const isCopy = (name: string): boolean => name.startsWith(`${LEDGER_SCHEMA}.${COPY_PREFIX}`);

/** Dropping it also ends its restore. Call it with the lease, since it would spoil a snapshot that is being taken. */
export const dropCopy = (sql: Sql, copy: string): Promise<unknown> =>
  sql(`DROP TABLE IF EXISTS ${quoted(LEDGER_SCHEMA, copy)}`);

export interface Primary {
  readonly state: string;
  readonly explanation: string | null;
}

export const PRIMARIES = 'FROM sys.allocations WHERE table_schema = ? AND table_name = ? AND "primary"';

export const primariesOf = (sql: Sql, copy: string): Promise<Primary[]> =>
  sql(`SELECT current_state AS state, explanation ${PRIMARIES} ORDER BY shard_id`, [LEDGER_SCHEMA, copy]);

/** Whether its files are being copied, or it only waits for its node to finish other shards. */
export const isArriving = ({ state, explanation }: Primary): boolean =>
  state === 'INITIALIZING' || (state === 'UNASSIGNED' && /throttled/.test(explanation ?? ''));

/** The tables that CrateDB is restoring, as `schema.table`. */
export async function restoringTables(sql: Sql): Promise<string[]> {
  const rows = await sql<{ shards: { table_schema: string; table_name: string }[] }>(
    'SELECT shards FROM sys.snapshot_restore',
  );
  return rows.flatMap(({ shards }) => shards.map((shard) => `${shard.table_schema}.${shard.table_name}`));
}

async function copiesOf(sql: Sql): Promise<Record<'arriving' | 'idle', string[]>> {
  const rows = await sql<{ name: string }>(
    'SELECT table_name AS name FROM information_schema.tables WHERE table_schema = ? AND table_name LIKE ? ORDER BY 1',
    [LEDGER_SCHEMA, `${COPY_PREFIX}%`],
  );
  const copies: Record<'arriving' | 'idle', string[]> = { arriving: [], idle: [] };
  for (const { name } of rows) copies[(await primariesOf(sql, name)).some(isArriving) ? 'arriving' : 'idle'].push(name);
  return copies;
}

/** Drops what killed runs have left. One that is still arriving stays, since the next run goes on with it. */
export async function dropIdleCopies(session: Session): Promise<void> {
  const { sql } = session;
  if ((await copiesOf(sql)).idle.length === 0) return;
  await withLease(session, 'lifecycle', async () => {
    for (const copy of (await copiesOf(sql)).idle) await dropCopy(sql, copy);
  }).catch((cause: unknown) => {
    // A pass that has the lease looks after its own copies, and may keep the lease for long.
    if (!(cause instanceof Waiting && cause.reason.code === 'turn-taken' && cause.reason.by === 'lifecycle'))
      throw cause;
  });
}

/** For a backup that has the lease. It would store a copy a second time, and take a failed one for a lost table. */
export async function clearCopies(sql: Sql): Promise<void> {
  const { arriving, idle } = await copiesOf(sql);
  if (arriving.length > 0) throw new Waiting({ code: 'archive-reading' });
  for (const copy of idle) await dropCopy(sql, copy);
}
