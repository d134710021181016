/**
 * CrateDB skips a row that it cannot write, and reports success. `insert_select_fail_fast` covers only what a shard
 * refuses in an INSERT, from 6.0 on. So the rows are counted before the statement, and its row count is held against that.
 */
import type { SqlStatement } from '../../shared/migrations';
import { shortHash } from '../../shared/naming';
import { quoted, type Login, type Sql } from '../../shared/sql';
import { Stuck } from '../../shared/step-error';
import type { Session } from '../runtime/context';
import { countQuery, type CountQuery } from './count-query';
import { claim, forget, reread, type Entry, type Outcome } from './ledger';
import { answerOf, awaitEnd, replyOf, send } from './outcome';
import { hasSkipped, type Activity } from './skipped-rows';
import { isTable, refresh } from './tables';

/** A count from longer ago is made again. */
const FRESH_MS = 600_000;
/** In a plan, what can change a count without a write to any table of this cluster. */
const ERRATIC = /\[(sys|information_schema|pg_catalog)\.|ForeignCollect\[|\brandom\(/;
const CLOCK = /\b(now|curdate|age)\(|\bcurrent_(time|date)/i;
/**
 * Errors of a count whose statement may still be right. A count can need more memory, and CrateDB has faults of its own
 * where it leaves out the columns that a count does not need, as under a UNION with GROUP BY.
 */
const COUNTS_OWN_FAULT =
  /CircuitBreaking|EOFException|executionContexts|ClassCast|NullPointer|OutOfBounds|IllegalState|AssertionError|Unsupported/;

/** What `expects` holds for a counted statement. It has no `rows` if they could not be counted. */
interface Count {
  readonly rows?: number;
  readonly plan: string;
  readonly activity: Activity;
}

/** Gives the login that the lease's holder has made. */
export type LogIn = () => Promise<Login>;

/** The refresh also lets the statement see all that has been written so far. */
async function activityIn(sql: Sql, { tables }: CountQuery): Promise<Activity> {
  if (tables.length === 0) return { least: 0, most: 0, rows: 0 };
  const read = async (): Promise<{ writes: number; docs: number }> =>
    (
      await sql<{ writes: number; docs: number }>(
        `SELECT coalesce(sum(seq_no_stats['max_seq_no'] + 1), 0) AS writes, coalesce(sum(num_docs), 0) AS docs
         FROM sys.shards WHERE "primary" AND schema_name || '.' || table_name = ANY(?)`,
        [tables.map((path) => path.join('.'))],
      )
    )[0]!;
  const { writes: least } = await read();
  for (const path of tables) await refresh(sql, quoted(...path));
  const { writes: most, docs: rows } = await read();
  return { least, most, rows };
}

/**
 * A count can take as long as its statement. So it too runs under an entry, which a later pass finds. The runs of a
 * schedule share the first count, or each would be replaced while it counts, and none would ever send the statement.
 */
function countEntry({ series: own, step, attempt, checksum, place }: Entry, when: 'count' | 'recount'): Entry {
  const series = when === 'count' ? own.replace(/^(schedule\..+)\.\w+$/, '$1') : own;
  const ticket = `${when}-${series}-${step}`.toLowerCase();
  return { series: `${when}.${series}`, step, attempt, checksum, place, state: 'started', ticket };
}

async function count(session: Session, logIn: LogIn, blank: Entry, counting: CountQuery): Promise<Count> {
  const { sql } = session;
  let entry = await reread(sql, blank);
  if (!entry.answer || entry.checksum !== blank.checksum || (entry.age ?? 0) > FRESH_MS) {
    const login = await logIn();
    if (entry !== blank) await forget(sql, blank);
    const facts: Count = { plan: shortHash(counting.plan), activity: await activityIn(sql, counting) };
    await claim(sql, { ...blank, expects: JSON.stringify(facts) });
    await send(session, login, blank, counting.query);
    await awaitEnd(sql, await reread(sql, blank));
    entry = await reread(sql, blank);
  }
  const text = answerOf(entry);
  const { rows, error } = replyOf(text) ?? {};
  if (rows || COUNTS_OWN_FAULT.test(text))
    return { ...(JSON.parse(entry.expects!) as Count), rows: rows?.[0]?.[0] as number | undefined };
  await forget(sql, blank);
  throw new Stuck({ code: 'count-failed', place: blank.place, detail: (error?.message ?? text) || 'no answer' });
}

/** What the entry of a statement with a `source` expects. It throws Waiting while the rows are being counted. */
export async function countRows(
  session: Session,
  logIn: LogIn,
  entry: Entry,
  statement: SqlStatement,
): Promise<string | undefined> {
  if (statement.source?.kind === 'create' && (await isTable(session.sql, statement.writes!))) return undefined;
  const counting = await countQuery(session.sql, statement);
  return JSON.stringify(counting ? await count(session, logIn, countEntry(entry, 'count'), counting) : {});
}

export const isCounted = ({ expects }: Entry): boolean => expects?.startsWith('{') === true;

export const forgetCount = (sql: Sql, entry: Entry, when: 'count' | 'recount'): Promise<unknown> =>
  forget(sql, countEntry(entry, when));

/** The outcome of a counted statement that CrateDB calls done. Without `statement`, its file has changed since. */
export async function checkRows(
  session: Session,
  logIn: LogIn,
  entry: Entry,
  written: number,
  statement: SqlStatement | undefined,
): Promise<Outcome> {
  const { sql } = session;
  const { rows: counted, plan, activity: before } = JSON.parse(entry.expects!) as Count;
  const done = { state: 'done', row_count: written } as const;
  if (counted === undefined) return { ...done, error: 'its rows could not be counted' };
  if (written >= counted) return done;

  const error = `it wrote ${written} of its ${counted} rows`;
  const counting = statement?.source && (await countQuery(sql, statement));
  if (!counting) return { ...done, state: 'failed', error };
  const readsItself = counting.tables.some((path) => quoted(...path) === entry.writes);
  const counts = {
    counted,
    written,
    before,
    after: await activityIn(sql, counting),
    readsItself,
    isSimple:
      counting.tables.length === 1 &&
      !/Join|MultiPhase/.test(counting.plan) &&
      readsItself === (statement.source.kind === 'update'),
    drifts: plan !== shortHash(counting.plan) || CLOCK.test(counting.plan),
  };
  const recount = async (): Promise<number | undefined> =>
    (await count(session, logIn, countEntry(entry, 'recount'), counting)).rows;
  return !ERRATIC.test(counting.plan) && (await hasSkipped(counts, recount))
    ? { ...done, state: 'failed', error }
    : { ...done, error: `${error}, which may have changed while it ran` };
}
