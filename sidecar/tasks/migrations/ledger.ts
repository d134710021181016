/**
 * The ledger has a row for each attempt at a statement. It is a table, so a snapshot holds it along with the tables
 * that it describes. Whoever inserts a row may send that statement, once: the primary key admits only one.
 */
import { LEDGER_SCHEMA } from '../../shared/migrations';
import { CODES, unless, type Sql } from '../../shared/sql';

export const LEDGER = `${LEDGER_SCHEMA}.ledger`;

export interface Entry {
  /** `V` and a version, or one run of a schedule. */
  readonly series: string;
  /** The statement's number in its file, from 1. Step 0 stands for a whole file that counts as applied. */
  readonly step: number;
  readonly attempt: number;
  readonly checksum: string;
  /** `void` is an attempt that is known to have changed nothing, so the next needs nobody's consent. */
  readonly state: 'started' | 'done' | 'failed' | 'void';
  readonly place: string;
  /** Names this attempt on this cluster: in `sys.jobs`, and in `migrations.resolve`. */
  readonly ticket?: string;
  /** `true`, a row count, or the JSON of what was counted before the statement. */
  readonly expects?: string | null;
  /** The quoted name of the table to refresh. */
  readonly writes?: string | null;
  /** The start of CrateDB's reply in base64. The node puts it here, so that it outlives the task. */
  readonly answer?: string | null;
  readonly row_count?: number | null;
  /** In an entry that is done, why its row count could not be checked. */
  readonly error?: string | null;
  /** The safety snapshot from before the statement, and the first of its tables as SQL names them. */
  readonly snapshot?: string | null;
  readonly saved?: readonly string[] | null;
  /** Milliseconds since it ended. */
  readonly age?: number | null;
}

export type Outcome = Pick<Entry, 'state' | 'row_count' | 'error'>;

const GIVEN = [
  'series',
  'step',
  'attempt',
  'checksum',
  'state',
  'place',
  'ticket',
  'expects',
  'writes',
  'snapshot',
  'saved',
] as const;
/** A ledger of release 0.2.0 lacks some columns until the next statement is due. */
const SELECT = `SELECT *, now()::BIGINT - ended::BIGINT AS age FROM ${LEDGER}`;

export const idOf = ({ series, step, attempt }: Entry): string => `${series}/${step}/${attempt}`;

export async function createLedger(sql: Sql): Promise<void> {
  await sql(
    `CREATE TABLE IF NOT EXISTS ${LEDGER} (id TEXT PRIMARY KEY, series TEXT, step INT, attempt INT, checksum TEXT,
     state TEXT, place TEXT, ticket TEXT, expects TEXT, writes TEXT, answer TEXT, row_count BIGINT, error TEXT,
     started TIMESTAMPTZ DEFAULT now(), ended TIMESTAMPTZ) CLUSTERED INTO 1 SHARDS`,
  );
  const [added] = await sql(
    "SELECT 1 FROM information_schema.columns WHERE table_schema = ? AND table_name = 'ledger' AND column_name = 'saved'",
    [LEDGER_SCHEMA],
  );
  if (!added) await sql(`ALTER TABLE ${LEDGER} ADD COLUMN snapshot TEXT, ADD COLUMN saved TEXT[]`);
}

/** For `.catch`, where a table that does not exist has no rows. */
export const unlessAbsent = unless(CODES.relationUnknown, CODES.schemaUnknown);

/** The entries whose series matches a LIKE pattern, with earlier attempts first. */
export function readLedger(sql: Sql, series: string): Promise<Entry[]> {
  return sql(`REFRESH TABLE ${LEDGER}`)
    .then(() => sql<Entry>(`${SELECT} WHERE series LIKE ? ORDER BY attempt, id`, [series]))
    .catch(unlessAbsent);
}

/** A lookup by the primary key alone is current without a refresh. */
export const reread = async (sql: Sql, entry: Entry): Promise<Entry> =>
  (await sql<Entry>(`${SELECT} WHERE id = ?`, [idOf(entry)]))[0] ?? entry;

/** Returns whether this run was the one to add it. */
export async function claim(sql: Sql, entry: Entry): Promise<boolean> {
  const added = await sql(
    `INSERT INTO ${LEDGER} (id, ${GIVEN.join(', ')}) VALUES (?${', ?'.repeat(GIVEN.length)}) ON CONFLICT DO NOTHING RETURNING id`,
    [idOf(entry), ...GIVEN.map((column) => entry[column] ?? null)],
  );
  return added.length > 0;
}

export const finish = (sql: Sql, entry: Entry, { state, row_count, error }: Outcome): Promise<unknown> =>
  sql(`UPDATE ${LEDGER} SET state = ?, row_count = ?, error = ?, answer = NULL, ended = now() WHERE id = ?`, [
    state,
    row_count ?? null,
    error ?? null,
    idOf(entry),
  ]);

export const forget = (sql: Sql, entry: Entry): Promise<unknown> =>
  sql(`DELETE FROM ${LEDGER} WHERE id = ?`, [idOf(entry)]);
