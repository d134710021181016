export interface Login {
  readonly user: string;
  readonly password: string;
}

/** How much of CrateDB's reply to `as` is passed on. */
export const ANSWER_BYTES = 4000;

/** A request that runs a user's statement, and then `report`, with the reply in base64 as one more argument. */
export interface RequestAs {
  readonly as: Login & { readonly stmt: string };
  readonly report: { readonly stmt: string; readonly args: readonly unknown[] };
}

/** The one SQL interface of the sidecar's checks and of the tasks, whatever carries it. With `as`, `stmt` is the report. */
export type Sql = <Row = Record<string, unknown>>(
  stmt: string,
  args?: readonly unknown[],
  as?: RequestAs['as'],
) => Promise<Row[]>;

/** CrateDB's error codes. */
export const CODES = {
  relationUnknown: 4041,
  columnUnknown: 4043,
  schemaUnknown: 4045,
  partitionUnknown: 4046,
  repositoryUnknown: 4047,
  snapshotUnknown: 4048,
  relationExists: 4093,
  partitionExists: 4094,
  repositoryExists: 4095,
  snapshotExists: 4096,
  roleExists: 4099,
} as const;

/** CrateDB answered, and said no. */
export class SqlError extends Error {
  readonly code: number;

  constructor(code: number, message: string) {
    super(message);
    this.code = code;
  }
}

interface Answer {
  readonly cols?: string[];
  readonly rows?: unknown[][];
  readonly error?: { code: number; message: string };
  readonly detail?: string;
}

/** SQL over anything that takes the body of a `/_sql` request and returns the body of its reply. */
export function sqlOver(send: (body: string) => Promise<string>): Sql {
  return async <Row>(stmt: string, args: readonly unknown[] = [], as?: RequestAs['as']) => {
    // A sidecar that does not know `as` finds no statement, and so cannot run it as the superuser.
    const reply = await send(JSON.stringify(as ? { as, report: { stmt, args } } : { stmt, args }));
    const {
      cols,
      rows = [],
      error,
      detail,
    } = reply.startsWith('{') ? (JSON.parse(reply) as Answer) : { detail: reply.slice(0, 200) };
    if (error) throw new SqlError(error.code, error.message);
    if (!cols) throw new Error(detail || 'CrateDB gave no answer');
    return rows.map((row) => Object.fromEntries(cols.map((column, i) => [column, row[i]])) as Row);
  };
}

/** Names cannot be bound, so they are quoted. */
export const quoted = (...parts: readonly string[]): string =>
  parts.map((part) => `"${part.replaceAll('"', '""')}"`).join('.');

export const hasCode = (cause: unknown, ...codes: number[]): cause is SqlError =>
  cause instanceof SqlError && codes.includes(cause.code);

/** For `.catch`: lets the given errors pass, as when another run got there first. */
export function unless(...codes: number[]): (cause: unknown) => never[] {
  return (cause) => {
    if (hasCode(cause, ...codes)) return [];
    throw cause;
  };
}

/**
 * Whether a system table or column is newer than a node that had to answer. During an upgrade, the node that was asked
 * may know it, and pass the statement on to one that does not.
 */
export const isTooNew = (cause: unknown): boolean =>
  cause instanceof SqlError &&
  (hasCode(cause, CODES.relationUnknown, CODES.columnUnknown) ||
    /Can't resolve CollectService|Cannot resolve NodeStatsContext field/.test(String(cause)));

/** Whether the client, the sidecar or curl gave up waiting for an answer. The statement itself goes on. */
export const isTimeout = (cause: unknown): boolean =>
  cause instanceof Error && !(cause instanceof SqlError) && /no answer within|curl: \(28\)/.test(cause.message);

/** Starts a statement that keeps the lease for as long as it runs in CrateDB, even if its task has gone. */
export const LEASE_TAG = '/* cdk8s:turn';

/** Starts the comment that the command `sql` adds to each statement. */
export const SESSION_TAG = '/* cdk8s:sql:';

/** How the curl of a node's own container posts to it. The certificate does not name the loopback. */
export const CURL_OPTIONS = `-sSk --noproxy '*' -H 'Content-Type: application/json'`;

/** CrateDB reads two files of every snapshot of every repository for `sys.snapshots`, whatever the query's filter. */
export const LISTING_SECONDS = 900;
