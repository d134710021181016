/** The RESTORE SNAPSHOT statements. */
import type { Snapshot } from '../backups/snapshot';
import { quoted, SqlError, type Sql } from '../sql';
import { Failed } from '../step-error';
import { sendRestore } from './guard';
import { functionInSql, functionsOf, keepingFunctions, keepingSettings, type Routine } from './keep';
import { clauseOf, type TableOrPartition } from './partitions';
import { definitionOf, type TableName } from './relations';

export type Source = Pick<Snapshot, 'repository' | 'name'>;

/** Java's replacements for the names of what is restored, in which `$1` is the name in the snapshot. */
export interface Renaming {
  readonly schema?: string;
  readonly table: string;
}

/** Without any renaming, CrateDB refuses a snapshot whose views or foreign tables exist in the cluster. */
const UNUSED: Renaming = { table: 'cdk8s_unused' };

const literal = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** Starts the restore of `what`, which is a list of tables and partitions, or of CrateDB's words for sections, such as TABLES. */
export async function restoreFrom(
  sql: Sql,
  { repository, name }: Source,
  what: string | readonly TableOrPartition[],
  renaming?: Renaming,
): Promise<void> {
  const clauses = typeof what === 'string' ? [] : what.map(clauseOf);
  const clause = typeof what === 'string' ? what : `TABLE ${clauses.map(([text]) => text).join(', ')}`;
  // Not as arguments, since CrateDB numbers those of WITH before those of the partitions.
  const options = renaming
    ? `schema_rename_replacement = ${literal(renaming.schema ?? '$1')}, table_rename_replacement = ${literal(renaming.table)}, `
    : '';
  await sendRestore(
    sql,
    `RESTORE SNAPSHOT ${quoted(repository, name)} ${clause} WITH (${options}wait_for_completion = false)`,
    clauses.flatMap(([, values]) => values),
  );
}

/** Restores a section that has no tables. Unless it is `asked` for, it changes no function that the cluster has. */
export function restoreSection(sql: Sql, source: Source, section: string, asked: boolean = true): Promise<void> {
  const send = (): Promise<void> => restoreFrom(sql, source, section, UNUSED);
  const withSettings = /ANALYZERS|METADATA/.test(section) ? () => keepingSettings(sql, send) : send;
  return /UDFS|METADATA/.test(section) ? keepingFunctions(sql, !asked, withSettings) : withSettings();
}

/** The functions that a table's definition calls. A user-defined one has its schema, except maybe in a CHECK. */
const callsIn = (definition: string): string[] =>
  definition
    .replace(/'[^']*'| AS \w+\(\d[\d, ]*\)/g, '')
    .split('\n')
    .flatMap((line) =>
      (line.match(/(?<!\w)(("[^"]+"|\w+)\.)?("[^"]+"|[a-z_]\w*)(?=\()/g) ?? []).filter(
        (call) => call.includes('.') || line.includes(' CHECK'),
      ),
    )
    .map((call) => call.replaceAll('"', '').replace(/^(pg_catalog|information_schema)\./, ''));

/**
 * Restores the functions that the tables call and that the cluster lacks, if the snapshot is `global` and so has any.
 * Without them, CrateDB refuses a table's inserts, or hides the table.
 */
export async function bringFunctions(
  sql: Sql,
  source: Source,
  global: boolean,
  tables: readonly TableName[],
): Promise<void> {
  const namesOf = ({ schema, name }: Routine): string[] => [`${schema}.${name}`, name];
  const look = async (): Promise<{ has: Routine[]; calls: string[]; lacking: string[]; hidden: boolean }> => {
    const [has, calls] = [await functionsOf(sql), [] as string[]];
    let hidden = false;
    for (const table of tables)
      try {
        calls.push(...callsIn(await definitionOf(sql, table)));
      } catch (cause) {
        if (!(cause instanceof SqlError)) throw cause;
        hidden = true;
      }
    const others = [...new Set(calls)].filter((call) => !has.flatMap(namesOf).includes(call));
    const builtIn =
      others.length > 0
        ? await sql<{ name: string }>(
            'SELECT DISTINCT proname AS name FROM pg_catalog.pg_proc WHERE proname = ANY(?) ORDER BY 1',
            [others],
          )
        : [];
    return { has, calls, hidden, lacking: others.filter((call) => !builtIn.some(({ name }) => name === call)) };
  };
  const before = await look();
  let after = before;
  if (global && (before.hidden || before.lacking.length > 0)) {
    await restoreSection(sql, source, 'UDFS', false);
    after = await look();
    const had = before.has.map(functionInSql);
    for (const each of after.has)
      if (!had.includes(functionInSql(each)) && !namesOf(each).some((name) => after.calls.includes(name)))
        await sql(`DROP FUNCTION IF EXISTS ${functionInSql(each)}`);
  }
  // A name without a schema may be a word of SQL.
  const functions = after.lacking.filter((call) => call.includes('.'));
  if (functions.length > 0) throw new Failed({ code: 'restore-functions-missing', functions });
}
