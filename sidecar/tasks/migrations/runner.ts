/** Sends statements one at a time, each at most once, and keeps the ledger. Migrations and schedules both use it. */
import { checksumOf, hasChecksum } from '../../shared/checksum';
import { log } from '../../shared/log';
import type { SqlStatement } from '../../shared/migrations';
import { shortHash } from '../../shared/naming';
import type { Reason } from '../../shared/reasons';
import { quoted, type Login } from '../../shared/sql';
import { Failed, Stuck, Waiting } from '../../shared/step-error';
import type { Session } from '../runtime/context';
import { withLease } from '../runtime/lease';
import { checkFunction, clearFunction } from './functions';
import { claim, createLedger, finish, forget, readLedger, type Entry } from './ledger';
import { awaitEnd, isAssertion, outcomeOf, send } from './outcome';
import { checkShards, liftBlocks } from './reach';
import { checkRows, countRows, forgetCount, isCounted, type LogIn } from './row-check';
import { checkName, refresh, saveTables } from './tables';
import { prepareUser } from './user';

/** After this long, a pass starts no further statement, so that the task's other steps and a backup can get the lease. */
const PASS_MS = 20_000;

/** An entry to add to the ledger, and the statement to send under it, if any. */
export interface Move {
  readonly entry: Entry;
  readonly statement?: SqlStatement;
}

export interface Script {
  readonly work: 'migration' | 'schedule';
  /** A LIKE pattern for the series of its entries. */
  readonly series: string;
  readonly statements: readonly SqlStatement[];
  /** What comes next, given entries that have all ended. It throws if nothing may. */
  next(entries: readonly Entry[]): Move | undefined | Promise<Move | undefined>;
  /** Called for a statement whose outcome nothing tells. It throws, unless a person has decided about it. */
  unknown(entry: Entry): void;
}

/** The next attempt at a statement, after the `last` one. */
export function attemptAt(series: string, step: number, name: string, statement: SqlStatement, last?: Entry): Move {
  const { line, expects, writes } = statement;
  return {
    statement,
    entry: {
      series,
      step,
      attempt: (last?.attempt ?? 0) + 1,
      checksum: checksumOf(statement),
      state: 'started',
      place: `${name}:${line}`,
      expects: expects?.toString(),
      writes: writes && quoted(...writes),
    },
  };
}

const isOpen = ({ state }: Entry): boolean => state === 'started';

async function conclude(session: Session, script: Script, logIn: LogIn, entry: Entry): Promise<Entry> {
  const { sql } = session;
  const known = await outcomeOf(sql, entry);
  if (!known) script.unknown(entry);
  let outcome = known ?? { state: 'failed', error: 'its outcome is unknown' };
  // A statement does not see the rows of the one before until their table is refreshed.
  if (entry.writes) await refresh(sql, entry.writes);
  const statement = script.statements.find((each) => hasChecksum(each, entry.checksum));
  if (statement && outcome.state === 'done') outcome = (await checkFunction(sql, entry, statement)) ?? outcome;
  if (isCounted(entry)) {
    if (outcome.state === 'done') outcome = await checkRows(session, logIn, entry, outcome.row_count ?? 0, statement);
    await forgetCount(sql, entry, 'recount');
  }
  await finish(sql, entry, outcome);
  log.info(`The statement at ${entry.place} is ${outcome.state}, with a row count of ${outcome.row_count ?? 'none'}.`);
  if (outcome.state !== 'void' || !outcome.error) return { ...entry, ...outcome };
  const [{ place }, detail] = [entry, outcome.error];
  throw isAssertion(entry)
    ? new Failed({ code: 'assertion-failed', place, detail })
    : new Stuck({ code: 'sql-login-refused', detail });
}

/** All that has to hold before a statement is sent. The snapshot comes last, so that it lacks as few rows as can be. */
async function prepare(session: Session, script: Script, logIn: LogIn, { entry, statement }: Move): Promise<Entry> {
  if (!statement) return entry;
  if (statement.defines) return { ...entry, expects: await clearFunction(session.sql, entry, statement) };
  await checkName(session.sql, entry, statement);
  await checkShards(session.sql, entry, statement);
  await liftBlocks(session, statement);
  const expects = statement.source ? await countRows(session, logIn, entry, statement) : entry.expects;
  return { ...entry, expects, ...(script.work === 'migration' && (await saveTables(session, entry, statement))) };
}

async function runUnderLease(session: Session, script: Script, renew: () => Promise<void>): Promise<Entry[]> {
  const { sql, clock, clusterId } = session;
  const until = clock.now() + PASS_MS;
  let prepared: Promise<Login> | undefined;
  const logIn: LogIn = () => (prepared ??= prepareUser(session).then((login) => createLedger(sql).then(() => login)));
  const entries: Entry[] = [];
  for (const entry of await readLedger(sql, script.series))
    entries.push(isOpen(entry) ? await conclude(session, script, logIn, entry) : entry);
  for (let move; (move = await script.next(entries));) {
    if (prepared && clock.now() > until) throw new Waiting({ code: 'statement-next', place: move.entry.place });
    const login = await logIn();
    const { series, step } = move.entry;
    const ticket = `${series}-${step}-${shortHash([clusterId, move.entry, clock.now()])}`.toLowerCase();
    const entry = { ...(await prepare(session, script, logIn, move)), ticket };
    // The statement outdates its count, which the next run of a schedule must not take for its own.
    if (isCounted(entry)) await forgetCount(sql, entry, 'count');
    await renew();
    if (!(await claim(sql, entry))) throw new Waiting({ code: 'turn-taken', by: script.work });
    if (move.statement) await send(session, login, entry, move.statement.sql);
    // An assertion that fails is tried in every run, and would fill the ledger.
    const before = entries.findLast((each) => each.series === series && each.step === step);
    if (before?.state === 'void') await forget(sql, before);
    entries.push(move.statement ? await conclude(session, script, logIn, entry) : entry);
  }
  return entries;
}

/** A remark for each statement that is done, although its row count could not be confirmed. */
export const unconfirmed = (entries: readonly Entry[]): Reason[] =>
  entries.flatMap(({ state, place, error }) =>
    state === 'done' && error ? [{ code: 'rows-unconfirmed', place, detail: error }] : [],
  );

/** Runs what is left of the script, and gives its entries. With nothing to do, or after a failure, it takes no lease. */
export async function runScript(session: Session, script: Script): Promise<Entry[]> {
  const entries = await readLedger(session.sql, script.series);
  const open = entries.find(isOpen);
  if (open) await awaitEnd(session.sql, open);
  else if (entries.length > 0 && !(await script.next(entries))) return entries;
  return withLease(session, script.work, (renew) => runUnderLease(session, script, renew));
}
