/** The reason codes of migrations and scheduled SQL, and their sentences. */
import type { Applied } from '../migrations';
import { shellWord, type Words } from '../text';

/** `place` is a file or a schedule, and a line. `id` is what `migrations.resolve` takes, and a schedule has none. */
interface AtStatement {
  place: string;
  id?: string;
}

export type MigrationReason =
  | { code: 'migrated'; version: string }
  | ({ code: 'statement-running' } & AtStatement)
  | ({ code: 'statement-next' } & AtStatement)
  | ({ code: 'statement-failed'; detail: string } & AtStatement)
  /** It was about to be sent, or was running, and nothing tells what came of it. */
  | ({ code: 'statement-unknown' } & AtStatement)
  | ({ code: 'assertion-failed'; detail: string } & AtStatement)
  | ({ code: 'name-of-table'; table: string } & AtStatement)
  | ({ code: 'function-kept'; detail: string } & AtStatement)
  | ({ code: 'rows-unreachable'; tables: readonly string[] } & AtStatement)
  | ({ code: 'count-failed'; detail: string } & AtStatement)
  | ({ code: 'rows-unconfirmed'; detail: string } & AtStatement)
  /** `tables` are the first few of the snapshot, as SQL names them. */
  | ({ code: 'statement-saved'; snapshot: string; tables: readonly string[] } & AtStatement)
  | { code: 'migration-changed'; file: string; id: string }
  | { code: 'migration-out-of-order'; file: string; id: string; version: string }
  | { code: 'baseline-needed'; tables: readonly string[] }
  | { code: 'baseline-spent' }
  /** The user has left the file, and stays because these views would break without it. */
  | { code: 'owns-views'; name: string; views: readonly string[] }
  | { code: 'sql-login-refused'; detail: string }
  | { code: 'sql-after-restore' }
  | { code: 'migrations-first' }
  | { code: 'schedule-removed' }
  | { code: 'schedule-ran'; rows: number };

/** The causes that stop the migrations until the files, the decisions or the data change. */
const STOPS = [
  'statement-failed',
  'statement-unknown',
  'assertion-failed',
  'name-of-table',
  'function-kept',
  'count-failed',
  'migration-changed',
  'migration-out-of-order',
  'baseline-needed',
] as const;

/** Converge adds `applied`, by which `plan --live` judges a correction. */
export type Stop = Extract<MigrationReason, { code: (typeof STOPS)[number] }> & { applied?: Applied };

export const isStop = (reason: { code: string }): reason is Stop => STOPS.some((code) => code === reason.code);

/** So many tables of a safety snapshot are named in the record, which has to fit in an annotation. */
export const MOST_NAMED = 10;

const settle = (id: string, as: string): string => `add {id: ${id}, as: ${as}} to migrations.resolve`;

const decide = (id: string | undefined): string =>
  id
    ? `Look at the database. Then ${settle(id, 'done')} to go on after it, or the same with "as: retry" to send it again.`
    : 'The next run starts afresh.';

export const MIGRATION_WORDS: Words<MigrationReason> = {
  migrated: ({ version }) => `at version ${version}`,
  'statement-running': ({ place }) => `the statement at ${place} is running`,
  'statement-next': ({ place }) => `the statement at ${place} is next`,
  'statement-failed': ({ place, id, detail }) =>
    `the statement at ${place} failed (${detail}). Rows that it has written stay. ${decide(id)}${id ? ' A corrected statement runs without either.' : ''}`,
  'statement-unknown': ({ place, id }) =>
    `the statement at ${place} was started, and may have done all, some or none of its work. ${decide(id)}`,
  'assertion-failed': ({ place, detail }) =>
    `the assertion at ${place} does not hold (${detail}). Each later run checks it again.`,
  'name-of-table': ({ place, table }) =>
    `the statement at ${place} is not sent, because it would take the name of the table ${table}. Correct the statement, or rename that table.`,
  'function-kept': ({ place, detail }) =>
    `the function at ${place} keeps its old body. This CrateDB replaces a function only if it can be dropped first (${detail}). Give the new function another name.`,
  'rows-unreachable': ({ place, tables }) =>
    `the statement at ${place} is not sent, because ${tables.join(', ')} lacks a shard, whose rows it could miss. Bring that shard's node back, or run: cdk8s-cratedb restore --missing`,
  'count-failed': ({ place, detail }) =>
    `the rows of the statement at ${place} cannot be counted (${detail}), so it is not sent. Correct the statement or those rows. Each later run tries again.`,
  'rows-unconfirmed': ({ place, detail }) =>
    `nothing confirms that the statement at ${place} skipped no row (${detail}). An assertion after it can.`,
  'statement-saved': ({ place, snapshot, tables }) =>
    `to get back the rows from before the statement at ${place}, run ${tables.map((table) => `restore --table ${shellWord(table)} --snapshot ${snapshot}`).join(' and ')}${tables.length < MOST_NAMED ? '' : ', and likewise for any other table of that snapshot'}`,
  'migration-changed': ({ file, id }) =>
    `${file} differs from what has run under its version. Put it back, and write the change as a new file. To count it as applied as it stands, as when it was only reformatted since release 0.2.0 ran it, ${settle(id, 'done')}.`,
  'migration-out-of-order': ({ file, id, version }) =>
    `${file} has statements that have not run, but version ${version} has. Move them to a new last file. To count the file as applied, ${settle(id, 'done')}.`,
  'baseline-needed': ({ tables }) =>
    `there are tables, such as ${tables.join(', ')}, and no ledger says which migrations they have had. Set migrations.baseline to the version of the last one, or to 0 for none.`,
  'baseline-spent': () =>
    'the ledger has begun, so remove migrations.baseline. After a restore of tables alone, it would run old files again.',
  'owns-views': ({ name, views }) =>
    `the user ${name} has lost its password, and may only read. It stays because a view works with its owner's privileges. Drop ${views.join(', ')}, or create each again in a migration with CREATE OR REPLACE VIEW. A later run then drops the user.`,
  'sql-login-refused': ({ detail }) =>
    `the user cdk8s_sql cannot log in on its node's loopback (${detail}). Check your auth.host_based settings.`,
  'sql-after-restore': () => 'the restore has to succeed first',
  'migrations-first': () => 'the migrations have to finish first',
  'schedule-removed': () => 'the cluster no longer has this schedule',
  'schedule-ran': ({ rows }) => `${rows} row(s) written`,
};
