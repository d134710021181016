/** The tables, views and foreign tables of a cluster, and their names. */
import { quoted, type Sql } from '../sql';

/** How the name of a table begins while it is being restored into a live cluster. */
export const COPY_PREFIX = 'cdk8s_restoring_';

export interface TableName {
  readonly schema: string;
  readonly table: string;
}

export interface Relation extends TableName {
  readonly type: 'BASE TABLE' | 'VIEW' | 'FOREIGN';
}

/** As CrateDB lists it in a snapshot. Neither part can hold a dot. */
export const plainName = ({ schema, table }: TableName): string => `${schema}.${table}`;

export const sqlName = ({ schema, table }: TableName): string => quoted(schema, table);

export function tableNamed(plain: string): TableName {
  const [schema = '', table = ''] = plain.split('.');
  return { schema, table };
}

export const relations = (sql: Sql): Promise<Relation[]> =>
  sql(
    `SELECT table_schema AS "schema", table_name AS "table", table_type AS type FROM information_schema.tables
     WHERE table_schema NOT IN ('sys', 'information_schema', 'pg_catalog', 'blob') ORDER BY 1, 2`,
  );

export async function definitionOf(sql: Sql, name: TableName): Promise<string> {
  const [shown = {}] = await sql<Record<string, string>>(`SHOW CREATE TABLE ${sqlName(name)}`);
  return Object.values(shown)[0] ?? '';
}

export const isSame = (a: TableName, b: TableName): boolean => plainName(a) === plainName(b);

/** A Java pattern that matches each of the names, and nothing else. */
export const anyOf = (names: readonly string[]): string =>
  [...new Set(names)].map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')).join('|') || '(?!)';

export const tablesOf = (names: readonly TableName[]): TableName[] => [
  ...new Map(names.map(({ schema, table }) => [plainName({ schema, table }), { schema, table }])).values(),
];

export async function existingAmong<Name extends TableName>(sql: Sql, names: readonly Name[]): Promise<Name[]> {
  const live = new Set((await relations(sql)).map(plainName));
  return names.filter((name) => live.has(plainName(name)));
}
