/** Makes up a row for a table, since some statements fail only on one that has rows. */
import { quoted, SqlError, type Sql } from '../../sidecar/shared/sql';
import { tokensOf } from '../../sidecar/shared/sql-tokens';
import { DAY } from '../../sidecar/shared/time';
import { contentOf } from '../sql/words';
import { mentions, type Column, type Relation } from './catalog';
import { unlessRefused } from './wipe';

/**
 * Every column gets the same, so that joins find a match. No list of seed rows is likely to have them as a key. The second
 * pair is for tables that rows are copied into, where the first would be a duplicate.
 */
const VALUES = [
  { number: 73, text: 'made-up' },
  { number: 74, text: 'made-up-2' },
] as const;

export const MADE_UP = /made-up|\b7[34]\b/;

/** After half of these, a column that no value has suited may be NULL. */
const MOST_TRIES = 160;
const AT_ONCE = 8;

/** The values to try for a type, the best first. */
function candidatesFor({ type, length }: Column, { number, text }: (typeof VALUES)[number], now: number): unknown[] {
  const base = type.replace(/(_array)+$/, '');
  if (/^(text|character)/.test(base))
    return [text, '1', 'A', 'a@example.com', new Date(now).toISOString(), '{}'].map((each) =>
      each.slice(0, length ?? 99),
    );
  if (/^(byte|char|smallint|integer|bigint)$/.test(base)) return [number, 1, 100, 0, -1];
  if (/^(real|double precision|numeric)$/.test(base)) return [1, 0.5, 2, number, 0, -1];
  if (/^(timestamp|date)/.test(base)) return [now - 1000 * number, now - DAY, now + DAY];
  const others: Record<string, unknown[]> = {
    boolean: [true, false],
    ip: [`192.0.2.${number}`],
    uuid: [`00000000-0000-4000-8000-0000000000${number}`],
    bit: ['1'.repeat(length ?? 1)],
    float_vector: [Array.from({ length: length ?? 1 }, () => 1)],
    geo_point: [[1, 1]],
    geo_shape: ['POINT (1 1)'],
    object: [{}],
  };
  return others[base] ?? [null];
}

/** The values that a constraint suggests for a column: its literals, their neighbours, and texts of such lengths. */
function suggestedBy(check: string, { type }: Column): unknown[] {
  const strings = [...tokensOf(check)].flatMap((token) => (token.kind === 'string' ? contentOf(token) : []));
  const numbers = (check.match(/(?<![\w.])(- ?)?\d+(\.\d+)?/g) ?? []).map((each) => Number(each.replace(' ', '')));
  if (/^(text|character)/.test(type))
    return [
      ...strings.map((each) => each.replaceAll("''", "'")).flatMap((each) => [each, each.replace(/\.[*+]|[%^$]/g, '')]),
      ...numbers.flatMap((n) => (n > 0 && n < 300 ? ['A'.repeat(n), 'a'.repeat(n + 1), '1'.repeat(n)] : [])),
    ];
  if (/^(timestamp|date)/.test(type))
    return [...numbers, ...strings.map(Date.parse)].flatMap((time) => (time > DAY ? [time, time - DAY] : []));
  if (!/^(byte|smallint|integer|bigint|real|double|numeric)/.test(type)) return [];
  const middles = numbers.slice(1).map((n, i) => (n + numbers[i]!) / 2);
  return [...numbers.flatMap((n) => [n + 1, n, n - 1]), ...middles];
}

const pathOf = ({ details }: Column): string[] => [details.name, ...(details.path ?? [])];

const isBelow = (column: Column, other: Column): boolean => column.name.startsWith(`${other.name}['`);

const depthOf = ({ type }: Column): number => type.match(/_array/g)?.length ?? 0;

/** The row as an object, in which each column without children has the value that `valueOf` gives. */
function assembled(all: readonly Column[], valueOf: (column: Column) => unknown, parent?: Column): object {
  const level = parent ? pathOf(parent).length + 1 : 1;
  const own = all.filter((each) => pathOf(each).length === level && (!parent || isBelow(each, parent)));
  return Object.fromEntries(
    own.map((column) => {
      let value = all.some((each) => isBelow(each, column)) ? assembled(all, valueOf, column) : valueOf(column);
      for (let depth = value === null ? 0 : depthOf(column); depth > 0; depth--) value = [value];
      return [pathOf(column).at(-1), value];
    }),
  );
}

/**
 * Inserts one row, or gives CrateDB's words for why it cannot. After each refusal, one of the columns that it names gets
 * another value. The choice is random, from a fixed seed, since a fixed order can circle between two constraints.
 */
export async function insertRow(sql: Sql, table: Relation, isCopiedInto = false): Promise<string | undefined> {
  const now = Date.now();
  const generated = table.columns.filter(({ expression }) => expression);
  const given = table.columns.filter((column) => !generated.some((each) => each === column || isBelow(column, each)));
  const leaves = given.filter((column) => !given.some((each) => isBelow(each, column)));
  const candidates = new Map(leaves.map((each) => [each, candidatesFor(each, VALUES[Number(isCopiedInto)]!, now)]));
  const values = new Map(leaves.map((column) => [column, candidates.get(column)![0]]));
  const seen = new Set<string>();
  let seed = 1;
  const pick = <Item>(items: readonly Item[]): Item => items[(seed = (seed * 48271) % 0x7fffffff) % items.length]!;

  for (let tries = 1; ; tries++) {
    const row = assembled(given, (column) => values.get(column));
    const names = Object.keys(row).map((name) => quoted(name));
    try {
      const list =
        names.length > 0 ? `(${names.join(', ')}) VALUES (${names.map(() => '?').join(', ')})` : 'VALUES (NULL)';
      await sql(`INSERT INTO ${quoted(...table.path)} ${list}`, Object.values(row));
      return undefined;
    } catch (cause) {
      if (!(cause instanceof SqlError)) throw cause;
      if (tries === MOST_TRIES || leaves.length === 0 || !/^400[03]$/.test(String(cause.code))) return cause.message;
      const check = /CHECK ?\((.*)\) for values/s.exec(cause.message)?.[1];
      const text = check ?? cause.message;
      const named = generated.filter((each) => mentions(text, each));
      const sources = (named.length > 0 || check ? named : generated).map(({ expression }) => expression).join(' ');
      const suspects = leaves.filter((column) => mentions(`${text} ${sources}`, column));
      if (check && !seen.has(check))
        for (const each of suspects) candidates.get(each)!.push(...suggestedBy(check, each));
      seen.add(text);
      const column = pick(suspects.length > 0 ? suspects : leaves);
      values.set(column, column.isNullable && tries > MOST_TRIES / 2 ? null : pick(candidates.get(column)!));
    }
  }
}

/** Gives each table that has no rows one. It returns the tables that took none, with the reason. */
export async function fill(
  sql: Sql,
  tables: readonly Relation[],
  copiedInto: ReadonlySet<string>,
): Promise<Map<string, string>> {
  const filled = await sql<{ name: string }>(
    `SELECT DISTINCT schema_name || '.' || table_name AS name FROM sys.shards WHERE "primary" AND num_docs > 0`,
  );
  const skipped = new Set(filled.map(({ name }) => name));
  const empty = tables.filter(({ name, path }) => path[0] !== 'blob' && !skipped.has(name));
  const [queue, refusals] = [empty.values(), new Map<Relation, string | undefined>()];
  const work = async (): Promise<void> => {
    for (const table of queue) refusals.set(table, await insertRow(sql, table, copiedInto.has(table.name)));
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  const written = empty.filter((table) => !refusals.get(table)).map(({ path }) => quoted(...path));
  if (written.length > 0) await sql(`REFRESH TABLE ${written.join(', ')}`).catch(unlessRefused);
  return new Map(empty.flatMap((table) => (refusals.get(table) ? [[table.name, refusals.get(table)!] as const] : [])));
}
