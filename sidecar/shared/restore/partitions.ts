/** What a restore brings back: whole tables and single partitions, and which of them a snapshot or a cluster has. */
import type { Snapshot } from '../backups/snapshot';
import { condition, partitionClause, type Partition, type Values } from '../lifecycle/partition';
import { unless, type Sql } from '../sql';
import { Failed } from '../step-error';
import { isSame, plainName, sqlName, type TableName } from './relations';

const CANNOT_CAST = 4000;

export interface TableOrPartition extends TableName {
  /** Without it, this is the whole table. The values are as CrateDB stores them. */
  readonly partition?: { readonly columns: readonly string[]; readonly values: Values };
}

/** A partition as a snapshot or a cluster lists it, which is without the names of its columns. */
export interface Listed extends TableName {
  readonly values: Values;
}

/** An ident is the values in base 32, each after its length. No system table gives them without rounding. */
export function valuesOf(ident: string): Values {
  const bits = ident.replace(/./g, (digit) => parseInt(digit, 32).toString(2).padStart(5, '0'));
  const bytes = (bits.match(/.{8}/g) ?? []).map((byte) => parseInt(byte, 2));
  const number = (): number => {
    const byte = bytes.shift() ?? 0;
    return byte < 128 ? byte : byte - 128 + 128 * number();
  };
  return Array.from({ length: number() }, () => {
    const length = number();
    return length === 0 ? null : Buffer.from(bytes.splice(0, length - 1)).toString();
  });
}

export const keyOf = (each: Listed): string => JSON.stringify([plainName(each), each.values]);

export const covers = (part: TableOrPartition, each: Listed): boolean =>
  part.partition ? keyOf({ ...part, values: part.partition.values }) === keyOf(each) : isSame(part, each);

export const inWords = ({ partition, ...table }: TableOrPartition): string =>
  plainName(table) +
  (partition ? ` (${partition.columns.map((name, i) => `${name}=${partition.values[i]}`).join(', ')})` : '');

/** How RESTORE, REFRESH and ALTER name it, with the arguments. */
export const clauseOf = ({ schema, table, partition }: TableOrPartition): [string, Values] =>
  partition
    ? [partitionClause({ path: [schema, table], columns: partition.columns }), partition.values]
    : [sqlName({ schema, table }), []];

/** The condition that its rows meet, with the arguments. */
export const rowsOf = ({ partition }: TableOrPartition): [string, string[]] =>
  partition
    ? condition({ path: [], columns: partition.columns }, [{ values: partition.values } as Partition])
    : ['true', []];

export async function livePartitions(sql: Sql): Promise<Listed[]> {
  const rows = await sql<TableName & { ident: string }>(
    'SELECT table_schema AS "schema", table_name AS "table", partition_ident AS ident FROM information_schema.table_partitions ORDER BY 1, 2, 3',
  );
  return rows.map(({ schema, table, ident }) => ({ schema, table, values: valuesOf(ident) }));
}

export interface Contents {
  readonly partitions: readonly Listed[];
  /** Whether it has users, settings, views and functions. Asking one that has not for them wipes the settings. */
  readonly global: boolean;
}

/** One query for all the snapshots, since each query reads the whole store. */
export async function contentsOf(sql: Sql, snapshots: readonly Snapshot[]): Promise<(snapshot: Snapshot) => Contents> {
  const rows = await sql<{
    name: string;
    repository: string;
    global: boolean | null;
    partitions: { table_schema: string; table_name: string; values: Values }[] | null;
  }>(
    'SELECT name, repository, include_global_state AS "global", table_partitions AS "partitions" FROM sys.snapshots WHERE name = ANY(?) ORDER BY 1, 2',
    [snapshots.map(({ name }) => name)],
  );
  return ({ name, repository }) => {
    const { global = null, partitions } = rows.find((row) => row.name === name && row.repository === repository) ?? {};
    // A bad moment of the store must not pass for a snapshot that lacks a partition.
    if (global === null) throw new Error(`The details of the snapshot ${name} cannot be read.`);
    return {
      global,
      partitions: (partitions ?? []).map((each) => ({
        schema: each.table_schema,
        table: each.table_name,
        values: each.values,
      })),
    };
  };
}

export async function partitionColumns(sql: Sql, { schema, table }: TableName): Promise<string[] | undefined> {
  const [row] = await sql<{ columns: string[] | null }>(
    'SELECT partitioned_by AS columns FROM information_schema.tables WHERE table_schema = ? AND table_name = ?',
    [schema, table],
  );
  return row && (row.columns ?? []);
}

export type Given = readonly { readonly name: string; readonly value: string }[];

async function checkColumns(sql: Sql, name: TableName, given: readonly string[]): Promise<string[] | undefined> {
  const columns = await partitionColumns(sql, name);
  if (columns && columns.toSorted().join() !== given.toSorted().join())
    throw new Failed({ code: 'restore-columns', table: plainName(name), columns });
  return columns;
}

/**
 * The partition that a person means. CrateDB compares stored text, so `2027-01-15` has to become milliseconds.
 * Without a live table the types are not known, and each reading is given, the literal one first.
 */
export async function readingsOf(sql: Sql, name: TableName, given: Given): Promise<TableOrPartition[]> {
  const names = given.map((each) => each.name);
  const columns = (await checkColumns(sql, name, names)) ?? names;
  let readings: string[][] = [[]];
  for (const column of columns) {
    const { value } = given.find((each) => each.name === column)!;
    const [known] = await sql<{ type: string }>(
      'SELECT data_type AS type FROM information_schema.columns WHERE table_schema = ? AND table_name = ? AND column_name = ?',
      [name.schema, name.table, column],
    );
    const types = known ? [known.type.replace(/^char.*/, 'text')] : ['text', 'timestamptz', 'boolean', 'double'];
    const texts = new Set<string>();
    for (const type of types) {
      // Outside a subquery, CrateDB skips a cast that another one undoes.
      const [cast] = await sql<{ text: string }>(`SELECT (SELECT ?::TEXT::${type})::TEXT AS text`, [value]).catch(
        unless(CANNOT_CAST),
      );
      texts.add(cast?.text ?? value);
    }
    readings = readings.flatMap((values) => [...texts].map((text) => [...values, text]));
  }
  return readings.map((values) => ({ schema: name.schema, table: name.table, partition: { columns, values } }));
}

export const heldAmong = (
  readings: readonly TableOrPartition[],
  partitions: readonly Listed[],
): TableOrPartition | undefined => readings.find((part) => partitions.some((each) => covers(part, each)));
