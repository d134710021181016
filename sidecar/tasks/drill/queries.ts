/** Runs the user's queries on the restored data. */
import { DRILL_USER } from '../../shared/drill';
import type { Reason } from '../../shared/reasons';
import type { WrongAnswer } from '../../shared/reasons/drill';
import { CODES, quoted, unless } from '../../shared/sql';
import { Failed } from '../../shared/step-error';
import type { DrillSession } from './session';

const LONGEST_QUERY = 200;

interface Answer {
  readonly rows: readonly (readonly unknown[])[];
  readonly error?: { readonly message: string };
}

/** As a subquery, it can only be a query, and cannot send the task more than two rows. It may end in a comment. */
const limited = (query: string): string => `SELECT * FROM (${query.trimEnd().replace(/;$/, '')}\n) AS answer LIMIT 2`;

function wrongAnswer([row, another]: Answer['rows']): WrongAnswer | undefined {
  if (!row) return 'no rows';
  if (another) return 'several rows';
  if (row.length > 1) return 'several columns';
  const [value] = row;
  if (value === true) return undefined;
  return value === false ? 'false' : value === null ? 'NULL' : 'no boolean';
}

async function failureOf({ node, drill }: DrillSession, text: string, position: number): Promise<Reason | undefined> {
  const reply = await node.post(JSON.stringify({ stmt: limited(text) }), drill.timeoutMinutes * 60, DRILL_USER);
  const { rows, error } = JSON.parse(reply) as Answer;
  const line = text.trim().replace(/\s+/g, ' ');
  const query = line.length > LONGEST_QUERY ? `${line.slice(0, LONGEST_QUERY)}…` : line;
  if (error) return { code: 'drill-query-refused', position, query, detail: error.message };
  const answer = wrongAnswer(rows);
  return answer && { code: 'drill-query-untrue', position, query, answer };
}

/** All of them run, so that one drill names every query that fails. */
export async function runQueries(session: DrillSession): Promise<void> {
  const { sql, drill } = session;
  if (drill.queries.length === 0) return;
  await sql(`CREATE USER ${quoted(DRILL_USER)}`).catch(unless(CODES.roleExists));
  await sql(`GRANT DQL TO ${quoted(DRILL_USER)}`);
  const failures: Failed[] = [];
  for (const [i, query] of drill.queries.entries()) {
    const reason = await failureOf(session, query, i + 1);
    if (reason) failures.push(new Failed(reason));
  }
  if (failures.length > 0) throw new AggregateError(failures);
}
