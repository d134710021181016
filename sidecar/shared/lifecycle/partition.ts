/** A partition, and how statements name it. */
import { quoted } from '../sql';
import type { LifecycleStep } from './contract';

/** The allocation filters of a table or a partition. */
export type Filters = Readonly<Record<'require' | 'include' | 'exclude', Readonly<Record<string, string>> | null>>;

export interface Table {
  /** Its schema and its name. */
  readonly path: readonly string[];
  /** Its partition columns, in their order. */
  readonly columns: readonly string[];
}

/** The value of each partition column. They stay text, since JSON would round a large number to its neighbour's value. */
export type Values = readonly (string | null)[];

export interface Partition {
  readonly ident: string;
  readonly values: Values;
  /** When its period begins, in milliseconds. */
  readonly start: number;
  /** When it ends, unless CrateDB works that out, as for `date_trunc`. */
  readonly end?: number;
  readonly shards: number;
  readonly replicas: string;
  readonly blocked: boolean;
  readonly filters: Filters;
  /** All the steps that are due, of which a later one overrides an earlier one. */
  readonly wanted: Omit<LifecycleStep, 'afterHours'>;
}

/** CrateDB lists a column of an object as `o['x']`, where only the object's name takes quotes. */
export function columnInSql(name: string): string {
  const [, root = name, keys = ''] = /^([^[]+)((?:\['[^']*'\])+)$/.exec(name) ?? [];
  return quoted(root) + keys;
}

/** It takes the partition's values as arguments. */
export const partitionClause = ({ path, columns }: Table): string =>
  `${quoted(...path)} PARTITION (${columns.map((name) => `${columnInSql(name)} = ?`).join(', ')})`;

/** A partition's Values, for a query of `information_schema.table_partitions`. */
export const valuesInSql = (columns: readonly string[]): string =>
  `[${columns.map((name) => `values['${name.replaceAll("'", "''")}']`).join(', ')}]`;

/** As `sys.snapshots` lists it. */
export interface StoredPartition {
  readonly table_schema: string;
  readonly table_name: string;
  readonly values: Values;
}

export function isAmong(
  { path }: Table,
  stored?: readonly StoredPartition[] | null,
): (partition: Partition) => boolean {
  const keys = new Set(stored?.map((each) => JSON.stringify([each.table_schema, each.table_name, each.values])));
  return ({ values }) => keys.has(JSON.stringify([...path, values]));
}

/** It names every column, so that it cannot match a partition which a late row creates in the same period. */
export function condition({ columns }: Table, partitions: readonly Partition[]): [sql: string, args: string[]] {
  const terms = partitions.map(({ values }) =>
    columns.map((name, i) => `${columnInSql(name)} ${values[i] === null ? 'IS NULL' : '= ?'}`).join(' AND '),
  );
  return [`(${terms.join(') OR (')})`, partitions.flatMap(({ values }) => values.filter((value) => value !== null))];
}

/** A number that is too large for a date stays a number. */
export const timeInWords = (time: number): string => new Date(time).toJSON()?.replace('.000', '') ?? String(time);

export const periodStart = ({ start }: Pick<Partition, 'start'>): string => timeInWords(start);
