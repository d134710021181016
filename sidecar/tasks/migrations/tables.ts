/** Keeps a statement from destroying a table as a side effect, and snapshots the tables that it is meant to change destructively. */
import { LEDGER_SCHEMA, type SqlStatement } from '../../shared/migrations';
import { MOST_NAMED } from '../../shared/reasons/migrations';
import { quoted, SqlError, type Sql } from '../../shared/sql';
import { Failed, StepError } from '../../shared/step-error';
import type { Session } from '../runtime/context';
import { safetySnapshot } from '../store/safety';
import type { Entry } from './ledger';

/** A schema and a name. */
export type Path = readonly string[];

/** The users' tables that hold rows of their own. */
export async function tablesIn(sql: Sql): Promise<Path[]> {
  const tables = await sql<{ path: Path }>(
    `SELECT [table_schema, table_name] AS path FROM information_schema.tables WHERE table_type = 'BASE TABLE'
     AND table_schema NOT IN ('sys', 'information_schema', 'pg_catalog', ?) ORDER BY table_schema, table_name`,
    [LEDGER_SCHEMA],
  );
  return tables.map(({ path }) => path);
}

/** CrateDB refuses for a table that is absent, closed or read-only, and for a view. None has new rows to show. */
export const refresh = (sql: Sql, quotedName: string): Promise<unknown> =>
  sql(`REFRESH TABLE ${quotedName}`).catch((cause: unknown) => {
    if (!(cause instanceof SqlError && String(cause.code).startsWith('4'))) throw cause;
  });

/** Whether a table of any kind has this name. */
export async function isTable(sql: Sql, path: Path): Promise<boolean> {
  const found = await sql(
    "SELECT 1 FROM information_schema.tables WHERE table_schema = ? AND table_name = ? AND table_type != 'VIEW'",
    path,
  );
  return found.length > 0;
}

export async function checkName(sql: Sql, { place }: Entry, { takes }: SqlStatement): Promise<void> {
  if (takes && (await isTable(sql, takes))) throw new Failed({ code: 'name-of-table', place, table: takes.join('.') });
}

/** Takes the safety snapshot, or throws, and gives what the ledger keeps of it. */
export async function saveTables(
  session: Session,
  { series, step, checksum }: Entry,
  { risks, spares }: SqlStatement,
): Promise<Pick<Entry, 'snapshot' | 'saved'>> {
  const { sql, config } = session;
  if (!risks || !config.backup) return {};
  // No snapshot can hold a blob table, and plan has said so.
  const tables = (await tablesIn(sql)).filter(
    (path) => path[0] !== 'blob' && risks.some((risk) => risk.every((part, i) => part === path[i])),
  );
  // With the checksum, a statement that is corrected meanwhile does not take the snapshot of other tables for its own.
  const label = `${series}-${step}-${checksum.slice(0, 4)}`.toLowerCase().replaceAll('.', '_');
  if (tables.length === 0) return {};
  // Otherwise one closed partition would keep a file from closing the next.
  const snapshot = await safetySnapshot(session, label, tables, { partly: spares }).catch((cause: unknown) => {
    if (spares && cause instanceof StepError && cause.reason.code === 'tables-unreadable') return undefined;
    throw cause;
  });
  const named = (part: string): string => (/^[a-z_][a-z\d_]*$/.test(part) ? part : quoted(part));
  return snapshot ? { snapshot, saved: tables.slice(0, MOST_NAMED).map((path) => path.map(named).join('.')) } : {};
}
