/**
 * Moves restored rows into a live table. A RESTORE into it would give the table the snapshot's settings and constraints,
 * and before 6.3 would not notice that its columns are other ones by now.
 */
import { shortHash } from '../naming';
import { CODES, quoted, unless, LEASE_TAG, type Sql } from '../sql';
import { Failed, Waiting } from '../step-error';
import { blocksIn, unblock } from './copies';
import { clauseOf, inWords, rowsOf, type TableOrPartition } from './partitions';
import { definitionOf, plainName, sqlName, type TableName } from './relations';

export interface Column {
  readonly name: string;
  readonly type: string;
  readonly expression: string | null;
}

/** An object's own columns, such as `o['x']`, come with it. */
export const columnsOf = (sql: Sql, { schema, table }: TableName): Promise<Column[]> =>
  sql(
    `SELECT column_name AS name, data_type AS type, generation_expression AS "expression" FROM information_schema.columns
     WHERE table_schema = ? AND table_name = ? AND column_name = column_details['name'] ORDER BY ordinal_position`,
    [schema, table],
  );

/** A generated column is copied too, or one such as now() would get new values. With another expression, it is computed anew. */
export const sharedColumns = (from: readonly Column[], to: readonly Column[]): Column[] =>
  to.filter(({ name, expression }) =>
    from.some((each) => each.name === name && (expression === null || each.expression === expression)),
  );

export async function countRows(sql: Sql, part: TableOrPartition, refresh: boolean = true): Promise<number> {
  const [[clause, values], [where, args]] = [clauseOf(part), rowsOf(part)];
  if (refresh) await sql(`REFRESH TABLE ${clause}`, values).catch(unless(CODES.partitionUnknown));
  return (await sql<{ n: number }>(`SELECT count(*) AS n FROM ${sqlName(part)} WHERE ${where}`, args))[0]?.n ?? 0;
}

/** Nothing tells a column that was renamed or replaced from one that was dropped, beside another that was added. */
function checkNoneMoved(from: readonly Column[], to: readonly Column[], shown: TableName): void {
  const onlyIn = (some: readonly Column[], others: readonly Column[]): string[] =>
    some.flatMap(({ name, expression }) => (expression || others.some((each) => each.name === name) ? [] : name));
  const [gone, added] = [onlyIn(from, to), onlyIn(to, from)];
  if (gone.length > 0 && added.length > 0)
    throw new Failed({ code: 'restore-columns-moved', table: plainName(shown), gone, added });
}

/** The tag keeps a backup from holding half of the rows. The hash tells the statements of two partitions apart. */
export async function insertion(
  sql: Sql,
  from: TableOrPartition,
  to: TableName,
  shown = to,
): Promise<[string, string[]]> {
  const [stored, live] = [await columnsOf(sql, from), await columnsOf(sql, to)];
  checkNoneMoved(stored, live, shown);
  const shared = sharedColumns(stored, live);
  const [list, [where, args]] = [shared.map(({ name }) => quoted(name)).join(', '), rowsOf(from)];
  return [
    `${LEASE_TAG} ${shortHash(args)} */ INSERT INTO ${sqlName(to)} (${list}) SELECT ${list} FROM ${sqlName(from)} WHERE ${where} ON CONFLICT DO NOTHING`,
    args,
  ];
}

/**
 * Inserts the rows of `from`, and checks that they have arrived, since CrateDB skips those that it refuses. A statement
 * whose client has left is not sent again. Other rows in the same place stop it, unless it is to `merge` with them.
 */
export async function transfer(
  sql: Sql,
  from: TableOrPartition,
  to: TableName,
  merge: boolean,
  shown: TableOrPartition,
): Promise<number> {
  const [[statement, args], target] = [await insertion(sql, from, to, shown), { ...to, partition: from.partition }];
  if ((await sql('SELECT id FROM sys.jobs WHERE stmt = ?', [statement])).length > 0)
    throw new Waiting({ code: 'restore-copying', table: plainName(shown) });
  if (merge || (await countRows(sql, target)) === 0) await sql(statement, args);
  else if ((await sql('SELECT id FROM sys.jobs_log WHERE stmt = ? AND error IS NULL', [statement])).length === 0)
    throw new Failed({ code: 'restore-has-rows', pieces: [inWords(shown)] });
  const [wanted, found] = [await countRows(sql, from), await countRows(sql, target)];
  if (found < wanted) throw new Failed({ code: 'restore-rows-refused', table: inWords(shown), wanted, found });
  return wanted;
}

/** What follows the name in a table's definition. */
export const bodyOf = (definition: string): string => definition.slice(definition.indexOf(' (\n'));

/**
 * Gives the copy the live table's columns and constraints, and if `exact` its shards and settings too. So rows that do
 * not fit are found before the live table is touched.
 */
export async function conform(sql: Sql, copy: TableName, live: TableName, exact: boolean): Promise<void> {
  await unblock(sql, copy);
  const [has, wanted] = [await definitionOf(sql, copy), await definitionOf(sql, live)];
  if (blocksIn(wanted).length > 0) throw new Failed({ code: 'restore-blocked', tables: [plainName(live)] });
  const essence = (text: string): string =>
    exact ? bodyOf(text) : bodyOf(text).replace(/ INTO \d+ SHARDS|\nWITH \(\n.*/gs, '');
  if (essence(has) === essence(wanted)) return;
  const fitted = { ...copy, table: `${copy.table}_fit` };
  await sql(`CREATE TABLE IF NOT EXISTS ${sqlName(fitted)}${bodyOf(wanted)}`);
  await transfer(sql, copy, fitted, false, live);
  await sql(`ALTER CLUSTER SWAP TABLE ${sqlName(fitted)} TO ${sqlName(copy)} WITH (drop_source = true)`);
}
