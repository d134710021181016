/** CrateDB skips a row that it cannot write, and says nothing. For a statement on that one row, it gives the reason. */
import { SqlError } from '../../sidecar/shared/sql';
import { classify } from '../sql/classify';
import type { Server } from './server';

/** Runs an UPDATE on the first row that meets its WHERE. With `ifNone`, it runs only if none does, on any other. */
async function updateOne(server: Server, sql: string, ifNone = false): Promise<void> {
  const { spans } = classify(sql).source!;
  const [table, where] = [sql.slice(spans[0], spans[1]), sql.slice(spans[2], spans[3])];
  const first = async (filter: string): Promise<{ _id: string } | undefined> =>
    (await server.sql<{ _id: string }>(`SELECT _id FROM ${table} ${filter} LIMIT 1`))[0];
  const match = await first(where);
  const row = !ifNone ? match : match ? undefined : await first('');
  if (row) await server.sql(`${where ? sql.slice(0, spans[2]) : sql}\nWHERE _id = ?`, [row._id]);
}

async function writeOne(server: Server, sql: string): Promise<void> {
  const { spans = [], kind } = classify(sql).source ?? {};
  const first = sql.slice(spans[0], spans[1]);
  if (kind === 'update') {
    await updateOne(server, sql);
  } else if (spans.length > 0 && /^insert/i.test(sql)) {
    // Its columns may share a name.
    const reply = await server.post(JSON.stringify({ stmt: first }));
    const { rows: [row] = [], error } = JSON.parse(reply) as { rows?: unknown[][]; error?: SqlError };
    if (error) throw new SqlError(error.code, error.message);
    if (row) await server.sql(`${sql.slice(0, spans[0])} VALUES (${row.map(() => '?').join(', ')})`, row);
  }
}

/** The task's words for a failure, and CrateDB's too if the statement has skipped all of its rows. */
export async function withCause(server: Server, sql: string, detail: string): Promise<string> {
  if (!detail.startsWith('it wrote 0 of')) return detail;
  try {
    await writeOne(server, sql);
    return detail;
  } catch (cause) {
    if (!(cause instanceof SqlError)) throw cause;
    return `${cause.message}, so ${detail}`;
  }
}

/** CrateDB checks the values of an UPDATE only when it writes a row, and the made-up one seldom meets the WHERE. */
export async function refusalOfValues(server: Server, sql: string): Promise<string | undefined> {
  try {
    await updateOne(server, sql, true);
    return undefined;
  } catch (cause) {
    if (!(cause instanceof SqlError)) throw cause;
    return cause.message;
  }
}
