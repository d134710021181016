/** Sends a statement that the ledger has as started, and finds out what came of it. */
import { log, messageOf } from '../../shared/log';
import { SQL_USER } from '../../shared/migrations';
import { LEASE_TAG, type Login, type Sql } from '../../shared/sql';
import { Waiting } from '../../shared/step-error';
import type { Session } from '../runtime/context';
import { idOf, LEDGER, reread, type Entry, type Outcome } from './ledger';

/** It has no line break, so the lines in CrateDB's messages count from the statement's first. */
export const tagOf = ({ ticket }: Entry): string => `${LEASE_TAG} ${ticket} */`;

/** How long to stay with a statement. One that takes longer goes on, and later passes look for its end. */
const STAY_SECONDS = 10;

/** The node writes the answer into the ledger. Whatever goes wrong here, the statement may have been sent. */
export async function send({ sqlWithin }: Session, login: Login, entry: Entry, statement: string): Promise<void> {
  await sqlWithin(STAY_SECONDS)(`UPDATE ${LEDGER} SET answer = $2, ended = now() WHERE id = $1`, [idOf(entry)], {
    ...login,
    stmt: `${tagOf(entry)} ${statement}`,
  }).catch((cause: unknown) => log.info(`No answer yet to the statement at ${entry.place}: ${messageOf(cause)}`));
}

export const isAssertion = ({ expects }: Entry): boolean => expects === 'true';

const LOGIN_REFUSED = /^(password authentication failed|No valid auth\.host_based)/;
const LONGEST_ERROR = 1000;

interface Reply {
  readonly rows?: unknown[][];
  readonly rowcount?: number;
  readonly error?: { readonly message: string };
}

/** A long reply arrives cut short. It is an error, or else more than an assertion may return. */
export function replyOf(text: string): Reply | undefined {
  try {
    return JSON.parse(text) as Reply;
  } catch {
    return text.startsWith('{"error"') ? { error: { message: text } } : undefined;
  }
}

const failure = (entry: Entry, error: string): Outcome => ({
  state: isAssertion(entry) ? 'void' : 'failed',
  error: error.slice(0, LONGEST_ERROR),
});

export const answerOf = ({ answer }: Entry): string => Buffer.from(answer ?? '', 'base64').toString();

/** The log and the status are read by people who may not read the table, so this holds none of its values. */
function resultInWords(rows: Reply['rows']): string {
  if (!rows) return 'many rows';
  if (/^\[\[(false|null)]]$/.test(JSON.stringify(rows))) return JSON.stringify(rows);
  return rows.length === 1 ? 'a row that is not one boolean' : `${rows.length} rows`;
}

function fromAnswer(entry: Entry): Outcome | undefined {
  const text = answerOf(entry);
  if (LOGIN_REFUSED.test(text)) return { state: 'void', error: text.trim() };
  const { error, rows, rowcount } = replyOf(text) ?? {};
  if (error) return failure(entry, error.message);
  if (isAssertion(entry) && text !== '')
    return JSON.stringify(rows) === '[[true]]'
      ? { state: 'done', row_count: 1 }
      : failure(entry, `it returned ${resultInWords(rows)}`);
  if (rowcount === undefined) return undefined;
  // CrateDB skips the rows of a VALUES list that break a key or a check, and reports success.
  if (Number(entry.expects) > 0 && rowcount !== Number(entry.expects))
    return { ...failure(entry, `it wrote ${rowcount} of its ${entry.expects} rows`), row_count: rowcount };
  return { state: 'done', row_count: rowcount };
}

const jobsOf = <Row>(sql: Sql, query: string, entry: Entry): Promise<Row[]> =>
  sql<Row>(`${query} WHERE username = ? AND stmt LIKE ?`, [SQL_USER, `${tagOf(entry)}%`]);

export async function awaitEnd(sql: Sql, entry: Entry): Promise<void> {
  if (!entry.answer && (await jobsOf(sql, 'SELECT id FROM sys.jobs', entry)).length > 0)
    throw new Waiting({ code: 'statement-running', place: entry.place });
}

/** Undefined if nothing tells. It throws Waiting while the statement runs. */
export async function outcomeOf(sql: Sql, entry: Entry): Promise<Outcome | undefined> {
  const answered = fromAnswer(await reread(sql, entry));
  if (answered) return answered;
  await awaitEnd(sql, entry);
  // The node's log has no row count, and a busy node soon overwrites it.
  const [logged] = await jobsOf<{ error: string | null }>(sql, 'SELECT error FROM sys.jobs_log', entry);
  const late = fromAnswer(await reread(sql, entry));
  if (late) return late;
  if (logged?.error) return failure(entry, logged.error);
  if (isAssertion(entry)) return { state: 'void' };
  return logged && !entry.expects ? { state: 'done' } : undefined;
}
