/** Sees to it that a statement can reach all rows of its tables. */
import { tableOf } from '../../shared/lifecycle/contract';
import type { SqlStatement } from '../../shared/migrations';
import type { Sql } from '../../shared/sql';
import { Stuck } from '../../shared/step-error';
import { unblock } from '../lifecycle/blocks';
import type { Session } from '../runtime/context';
import { countQuery, planOf } from './count-query';
import type { Entry } from './ledger';
import type { Path } from './tables';

async function tablesRead(sql: Sql, statement: SqlStatement): Promise<readonly Path[]> {
  if (statement.source) return (await countQuery(sql, statement))?.tables ?? [];
  if (statement.expects === true) return (await planOf(sql, statement.sql))?.tables ?? [];
  return [];
}

/** A query leaves out a partition's shard that has no node, with no error, and a refresh waits for that shard. */
export async function checkShards(sql: Sql, { place }: Entry, statement: SqlStatement): Promise<void> {
  const { expects, writes } = statement;
  if (!writes && expects !== true) return;
  const red = await sql<{ name: string }>(
    `SELECT DISTINCT table_schema || '.' || table_name AS name FROM sys.allocations
     WHERE "primary" AND current_state NOT IN ('STARTED', 'RELOCATING') ORDER BY 1`,
  );
  if (red.length === 0) return;
  const own = [writes, ...(await tablesRead(sql, statement))].map((path) => path?.join('.'));
  const tables = red.map(({ name }) => name).filter((name) => own.includes(name));
  if (tables.length > 0) throw new Stuck({ code: 'rows-unreachable', place, tables });
}

/** An archive keeps its write blocks while it does not hold the lease, and after a kill. Its pass sets them again, and sees what was written. */
export async function liftBlocks({ sql, config }: Session, { writes }: SqlStatement): Promise<void> {
  const name = writes?.join('.');
  if (name && config.lifecycle?.some((rule) => tableOf(rule) === name)) await unblock(sql, name);
}
