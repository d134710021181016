/** CrateDB skips a row that it cannot write, and says nothing. For a statement on that one row, it gives the reason. */
import { SqlError } from '../../sidecar/shared/sql';
import { classify } from '../sql/classify';
import type { Server } from './server';

async function writeOne(server: Server, sql: string): Promise<void> {
  const { spans = [], kind } = classify(sql).source ?? {};
  const [first, where] = [sql.slice(spans[0], spans[1]), sql.slice(spans[2], spans[3])];
  if (kind === 'update') {
    const [row] = await server.sql<{ _id: string }>(`SELECT _id FROM ${first} ${where} LIMIT 1`);
    if (row) await server.sql(`${where ? sql.slice(0, spans[2]) : sql}\nWHERE _id = ?`, [row._id]);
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
