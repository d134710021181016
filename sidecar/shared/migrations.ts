/** What the renderer and the tasks share about migrations and scheduled SQL. */

/** The user that runs the statements. Its password is random, and replaced before each use. */
export const SQL_USER = 'cdk8s_sql';

/** The schema of the ledger, which only the superuser may change. */
export const LEDGER_SCHEMA = 'cdk8s';

/** Whether a privilege on a schema, table or view lets its holder change the ledger. */
export const changesLedger = ({ type, path }: { type: string; path: readonly string[] }): boolean =>
  (type === 'DML' || type === 'DDL') && path[0] === LEDGER_SCHEMA;

/** Followed by a schedule's name, it is the annotation of the state ConfigMap that holds the record of its last run. */
export const SCHEDULE_RECORD = 'schedule.cloud.crate.io/';

/** The variable that names a schedule's Job, so that a second pod of it repeats nothing. */
export const JOB_VARIABLE = 'JOB_NAME';

/** How to count the rows that a statement has to write. Each span is two offsets in its text, which so is held only once. */
export interface RowSource {
  /** The span of its query. For an UPDATE, those of its table and of its WHERE clause. */
  readonly spans: readonly number[];
  /** `keep` is ON CONFLICT DO NOTHING, and `create` is CREATE TABLE IF NOT EXISTS. Other inserts have no kind. */
  readonly kind?: 'update' | 'keep' | 'create';
  /** With `keep`, the columns that the statement lists. */
  readonly columns?: readonly string[];
}

export interface SqlStatement {
  readonly line: number;
  readonly sql: string;
  /** `true` for an assertion, or the number of rows that it has to write. */
  readonly expects?: true | number;
  /** The schema and the table to refresh after it. */
  readonly writes?: readonly string[];
  /** Set if it writes rows whose number its text does not tell. */
  readonly source?: RowSource;
  /** The schema and the name that it would take from a table which has them. */
  readonly takes?: readonly string[];
  /** The tables whose data it can destroy. A schema alone stands for all of its tables. */
  readonly risks?: readonly (readonly string[])[];
  /** Set if it only puts their rows at risk and removes none, so that it can do without a snapshot of closed partitions. */
  readonly spares?: true;
  /** The schema and the name of the function that it creates. With OR REPLACE, also the span of its name and arguments. */
  readonly defines?: { readonly path: readonly string[]; readonly replaces?: readonly number[] };
}

export interface Migration {
  /** The file's name. */
  readonly name: string;
  /** Numbers joined by dots, without leading zeros or a final `.0`. */
  readonly version: string;
  readonly statements: readonly SqlStatement[];
}

/** A person's decision about something that has stopped the migrations. */
export interface Resolution {
  readonly id: string;
  readonly as: 'done' | 'retry';
}

export interface Migrations {
  /** In the order of their versions. Those above the target are not among them. */
  readonly files: readonly Migration[];
  readonly target?: string;
  readonly baseline?: string;
  readonly resolve?: readonly Resolution[];
}

/** How far a cluster has got. */
export interface Applied {
  /** The highest version of which anything has been applied. */
  readonly version: string;
  /** The file at which the migrations have stopped, how many of its statements have or may have run, and their checksum. */
  readonly stop?: { readonly version: string; readonly statements: number; readonly checksum: string };
}

/** What `migrations.resolve` takes for a whole file. It is the same on every cluster. */
export const fileId = (version: string, checksum: string): string => `v${version}-${checksum}`;

export interface Schedule {
  readonly name: string;
  readonly statements: readonly SqlStatement[];
}

/** Negative if `a` comes first. A part may be a time stamp of any length, so parts are compared as digits. */
export function compareMigrations(a: string, b: string): number {
  const [first, second] = [a.split('.'), b.split('.')];
  for (const [i, part] of first.entries()) {
    const other = second[i] ?? '';
    if (part !== other) return part.length - other.length || (part < other ? -1 : 1);
  }
  return first.length - second.length;
}

/** Whether a cluster with this target gets that version. */
export const isWithin = (version: string, target: string | undefined): boolean =>
  target === undefined || compareMigrations(version, target) <= 0;
