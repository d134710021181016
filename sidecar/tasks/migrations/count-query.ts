/** The query that counts the rows which a statement has to write, and the tables that it reads. */
import type { SqlStatement } from '../../shared/migrations';
import { quoted, SqlError, type Sql } from '../../shared/sql';
import { tablesIn, type Path } from './tables';

export interface CountQuery {
  readonly query: string;
  /** CrateDB's plan for it, in which views and the time of day have been filled in. */
  readonly plan: string;
  readonly tables: readonly Path[];
}

/** A cast to these gives the very value that an insert stores. */
const PLAIN_TYPE = /^(text|boolean|smallint|integer|bigint|ip|uuid|timestamp .*)$/;

/**
 * ON CONFLICT DO NOTHING has to write a row for each key that the table lacks. A part of the key, as where another
 * part is generated, gives a count that can only be too low.
 */
async function newKeys(sql: Sql, query: string, table: Path, given?: readonly string[]): Promise<string | undefined> {
  const ofTable = <Row>(what: string, view: string): Promise<Row[]> =>
    sql<Row>(
      `SELECT ${what} FROM information_schema.${view} WHERE table_schema = ? AND table_name = ? ORDER BY ordinal_position`,
      table,
    );
  const key = (await ofTable<{ name: string }>('column_name AS name', 'key_column_usage')).map(({ name }) => name);
  if (key.every((name) => name === '_id')) return `(${query}) AS q`;
  const all = await ofTable<{ name: string; type: string }>('column_name AS name, data_type AS type', 'columns');
  const names = given ?? all.map(({ name }) => name).filter((name) => !name.includes('['));
  const parts = all.filter(({ name, type }) => key.includes(name) && names.includes(name) && PLAIN_TYPE.test(type));
  if (parts.length === 0) return undefined;
  const aliases = names.slice(0, Math.max(...parts.map(({ name }) => names.indexOf(name))) + 1);
  const casts = parts.map(({ name, type }) => `try_cast(${quoted(name)} AS ${type}) AS ${quoted(name)}`);
  const equal = parts.map(({ name }) => `k.${quoted(name)} = t.${quoted(name)}`);
  return `(SELECT DISTINCT ${casts.join(', ')} FROM (${query}) AS q (${aliases.map((name) => quoted(name)).join(', ')})) AS k
    LEFT JOIN ${quoted(...table)} AS t ON ${equal.join(' AND ')} WHERE t.${quoted(parts[0]!.name)} IS NULL`;
}

/** Undefined if there is no such query, which mostly means that the statement itself is wrong and will say so. */
export async function countQuery(sql: Sql, statement: SqlStatement): Promise<CountQuery | undefined> {
  const { spans, kind, columns } = statement.source!;
  const [text, where] = [statement.sql.slice(spans[0], spans[1]), statement.sql.slice(spans[2], spans[3])];
  const from =
    kind === 'keep'
      ? await newKeys(sql, text, statement.writes!, columns)
      : kind === 'update'
        ? `${text} ${where}`
        : `(${text}) AS q`;
  return from ? planOf(sql, `SELECT count(*) FROM ${from}`) : undefined;
}

/** Undefined if CrateDB refuses the query. */
export async function planOf(sql: Sql, query: string): Promise<CountQuery | undefined> {
  const [explained] = await sql(`EXPLAIN (COSTS FALSE) ${query}`).catch((cause: unknown) => {
    if (cause instanceof SqlError) return [];
    throw cause;
  });
  if (!explained) return undefined;
  const plan = String(Object.values(explained)[0]);
  // Whether CrateDB quotes a name there depends on the name and on the release.
  const bare = (words: string): string => words.replaceAll('"', '');
  return {
    query,
    plan,
    tables: (await tablesIn(sql)).filter((path) => bare(plan).includes(bare(`[${path.join('.')} |`))),
  };
}
