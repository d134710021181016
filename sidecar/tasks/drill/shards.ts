/** Whether the shards of a restore have come back, and why not. */
import { shardActivity } from '../../shared/cluster-state';
import { rootCause, STALL_MS, WHY } from '../../shared/restore/watch';
import type { Sql } from '../../shared/sql';
import { Failed } from '../../shared/step-error';
import { runningRestore } from '../restore/progress';
import type { Part } from './placement';
import { POLL_MS, type DrillSession } from './session';

/** A table or a partition that lacks a primary shard. */
export interface Lost extends Pick<Part, 'schema' | 'name' | 'ident'> {
  /** Whether a rule of its own keeps it off the node. */
  readonly misplaced: boolean | null;
  readonly full: boolean | null;
}

const NOT_STARTED = `FROM sys.allocations WHERE "primary" AND current_state <> 'STARTED'`;

/**
 * CrateDB before 6.3.3 calls a restore with failed shards a success, so only the shards themselves tell. Each one's
 * reason holds a stack trace, so those stay in CrateDB.
 */
export const lostParts = (sql: Sql): Promise<Lost[]> =>
  sql<Lost>(
    `SELECT DISTINCT table_schema AS "schema", table_name AS name, partition_ident AS ident,
     ${WHY} LIKE '%match index setting%' AS misplaced, ${WHY} LIKE '%No space left on device%' AS "full"
     ${NOT_STARTED} ORDER BY 1, 2, 3`,
  );

const tablesOf = (lost: readonly Lost[]): string[] => [...new Set(lost.map(({ schema, name }) => `${schema}.${name}`))];

export async function shardFailure(sql: Sql, snapshot: string, lost: readonly Lost[]): Promise<Failed> {
  if (lost.some(({ full }) => full)) return new Failed({ code: 'drill-out-of', resource: 'disk' });
  const { schema, name, ident } = lost[0]!;
  const [first] = await sql<{ why: string | null }>(
    `SELECT ${WHY} AS why ${NOT_STARTED} AND table_schema = ? AND table_name = ? AND coalesce(partition_ident, '') = ?
     ORDER BY shard_id LIMIT 1`,
    [schema, name, ident ?? ''],
  );
  return new Failed({
    code: 'drill-shards-failed',
    snapshot,
    tables: tablesOf(lost),
    detail: rootCause(first?.why ?? ''),
  });
}

const LONGEST_PAUSE_MS = 15_000;

/** Waits until every primary shard has started or failed. */
export async function settled(session: DrillSession, snapshot: string): Promise<void> {
  const { sql, clock } = session;
  let last = { started: -1, at: 0 };
  while ((await runningRestore(session)) || (await shardActivity(sql)).recovering) {
    const states = await sql<{ state: string; count: number }>(
      'SELECT current_state AS state, count(*) AS count FROM sys.allocations WHERE "primary" GROUP BY 1 ORDER BY 1',
    );
    const count = (wanted: string): number => states.find(({ state }) => state === wanted)?.count ?? 0;
    if (count('INITIALIZING') > 0 || count('STARTED') !== last.started)
      last = { started: count('STARTED'), at: clock.now() };
    const idle = clock.now() - last.at;
    if (idle > STALL_MS) {
      const tables = tablesOf((await lostParts(sql)).filter(({ misplaced }) => !misplaced));
      throw new Failed({ code: 'drill-stalled', snapshot, tables });
    }
    await clock.sleep(Math.min(Math.max(POLL_MS, idle / 2), LONGEST_PAUSE_MS));
  }
}
