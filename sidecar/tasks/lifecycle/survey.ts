/** Finds the partitions of a table for which a step is due, with the same four statements however many there are. */
import { tableOf, type LifecycleRule, type TableProgress } from '../../shared/lifecycle/contract';
import { valuesInSql, type Partition, type Table } from '../../shared/lifecycle/partition';
import { EARLIEST_PLAUSIBLE, statedSpan, ZONE_SLACK } from '../../shared/lifecycle/stated-period';
import type { Reason } from '../../shared/reasons';
import type { Sql } from '../../shared/sql';
import { Failed } from '../../shared/step-error';
import { HOUR } from '../../shared/time';
import type { Session } from '../runtime/context';
import { isTimestamp, periodOf, type Column, type Period, type Truncated } from './period';
import type { Reader } from './roll-ups';

/** As much of a value as `status` shows. */
const LONGEST_EXAMPLE = 40;

export interface Survey extends Table {
  readonly total: number;
  /** The open partitions that have reached the age of a step, oldest first. */
  readonly aged: readonly Partition[];
  /** How many closed ones have. Nobody can see what they hold, so they are left alone. */
  readonly closed: number;
  readonly ageless: number;
  /** How many are too old to be true. Their rows may be today's, so only a rule that archives drops them. */
  readonly misdated: number;
  readonly undated?: TableProgress['undated'];
  readonly unfollowed: number;
  /** The columns by which the rows have to confirm a stated period before a partition goes. */
  readonly timeColumns: readonly string[];
  /** For each partition that its rows keep from being dropped, why. `RowAges` finds them. */
  readonly objections: readonly Reason[];
  readonly unread?: TableProgress['unread'];
  /** The `ident` of the open partition that is the last to be dropped. */
  readonly newest?: string;
}

/** The earlier of two clocks, so that one which runs ahead deletes nothing early. */
export async function earlierOfClocks({ sql, clock }: Session): Promise<number> {
  const [row] = await sql<{ now: number }>('SELECT now() AS now');
  return Math.min(row!.now, clock.now());
}

export interface Definition {
  /** The partition columns. */
  readonly columns: readonly string[];
  /** The one that the rule names. */
  readonly column: Column;
  readonly period: Period;
}

/** Nothing if the table does not exist. It throws Failed if the rule does not fit the table. */
export async function definitionOf(sql: Sql, rule: LifecycleRule): Promise<Definition | undefined> {
  const { table: path, column } = rule;
  const [table] = await sql<{ columns: string[] | null }>(
    'SELECT partitioned_by AS columns FROM information_schema.tables WHERE table_schema = ? AND table_name = ?',
    path,
  );
  if (!table) return undefined;
  const columns = table.columns ?? [];
  if (!columns.includes(column))
    throw new Failed({ code: 'not-partitioned-by', table: tableOf(rule), column, columns });
  const all = await sql<Column>(
    'SELECT column_name AS name, data_type AS type, generation_expression AS "expression" FROM information_schema.columns WHERE table_schema = ? AND table_name = ?',
    path,
  );
  return { columns, period: periodOf(rule, all), column: all.find(({ name }) => name === column)! };
}

/**
 * For each time, the start of the period that was under way then. Exactly the periods that begin before that had
 * ended by then. CrateDB works it out, so weeks, months and time zones mean what they mean to the table.
 */
async function edgesOf(sql: Sql, { unit, zone }: Truncated, times: readonly number[]): Promise<number[]> {
  const [row] = await sql<{ edges: number[] }>(
    `SELECT [${times.map(() => 'date_trunc(?, ?, ?::BIGINT)').join(', ')}] AS edges`,
    times.flatMap((time) => [unit, zone, time]),
  );
  return row!.edges;
}

interface Row extends Pick<Partition, 'ident' | 'values' | 'shards' | 'replicas' | 'blocked' | 'filters'> {
  readonly closed: boolean;
}

type Span = Pick<Partition, 'start' | 'end'>;

function spanOf({ column, period }: Definition, value: string): Span | undefined {
  if ('stated' in period) return statedSpan(value, isTimestamp(column), period.stated);
  // More digits are no date that JavaScript can hold. Text has to be whole, since a cut one would read as long ago.
  if (!(column.type === 'text' ? /^\d{13}$/ : /^-?\d{1,15}$/).test(value)) return undefined;
  return { start: Number(value), end: 'length' in period ? Number(value) + period.length : undefined };
}

/**
 * Rows without a time cannot contradict a period that is stated too short. So a partition of theirs is taken to last until
 * the next one begins. This gives the latest start that has such a successor which had begun by `time`.
 */
function followedBy(spans: readonly Span[], time: number): number {
  const begun = new Set(spans.map(({ start }) => start).filter((start) => start + ZONE_SLACK <= time));
  return [...begun].sort((a, b) => a - b).at(-2) ?? -Infinity;
}

/** Nothing if the table does not exist, as before the migration that creates it. */
export async function survey(
  sql: Sql,
  rule: LifecycleRule,
  now: number,
  readers: readonly Reader[],
): Promise<Survey | undefined> {
  const definition = await definitionOf(sql, rule);
  if (!definition) return undefined;
  const { columns, period } = definition;
  const ages = rule.steps.map(({ afterHours }) => now - afterHours * HOUR);
  const times = [...ages, ...readers.map(({ readAt }) => readAt ?? 0)];
  const edges = 'unit' in period ? await edgesOf(sql, period, times) : [];
  const hadEnded = ({ start, end }: Span, i: number): boolean =>
    end === undefined ? start < edges[i]! : end <= times[i]!;
  const rows = await sql<Row>(
    `SELECT partition_ident AS ident, ${valuesInSql(columns)} AS "values", number_of_shards AS shards, number_of_replicas AS replicas, closed,
       settings['blocks']['write'] AS blocked, settings['routing']['allocation'] AS filters
     FROM information_schema.table_partitions WHERE table_schema = ? AND table_name = ? ORDER BY 1`,
    rule.table,
  );
  const position = columns.indexOf(rule.column);
  const undated: string[] = [];
  const dated = rows.flatMap((row) => {
    const value = row.values[position] ?? undefined;
    const span = value === undefined ? undefined : spanOf(definition, value);
    if (value !== undefined && !span) undated.push(value.slice(0, LONGEST_EXAMPLE));
    return span ? { ...row, ...span } : [];
  });
  if (dated.length === 0 && undated[0] !== undefined)
    throw new Failed({ code: 'values-undated', table: tableOf(rule), column: rule.column, detail: undated[0] });
  const timeColumns = 'stated' in period ? period.timeColumns : undefined;
  // Another partition column, such as the year, is the same in each row, and so is no row's time.
  const lastFollowed = timeColumns?.every((name) => columns.includes(name))
    ? followedBy(dated, ages.at(-1)!)
    : Infinity;
  const behind = new Set<string>();
  let [misdated, unfollowed, unread] = [0, 0, 0];
  const aged = dated.flatMap((row) => {
    const due = rule.steps.filter((_, i) => hadEnded(row, i));
    const last = due.at(-1);
    if (last?.drop && !row.closed) {
      const late = readers.filter(({ readAt }, i) => readAt === undefined || !hadEnded(row, ages.length + i));
      if (row.start < EARLIEST_PLAUSIBLE && !last.archive) {
        misdated++;
        due.pop();
      } else if (row.start > lastFollowed) {
        unfollowed++;
        due.pop();
      } else if (late.length > 0) {
        unread++;
        for (const { schedule } of late) behind.add(schedule);
        due.pop();
      }
    }
    return due.length > 0 ? { ...row, wanted: Object.assign({}, ...due) as Partition['wanted'] } : [];
  });
  const openOf = <Each extends Row & { start: number }>(all: readonly Each[]): Each[] =>
    all.filter(({ closed }) => !closed).sort((a, b) => a.start - b.start);
  return {
    path: rule.table,
    columns,
    total: rows.length,
    aged: openOf(aged),
    closed: aged.filter(({ closed }) => closed).length,
    ageless: rows.length - dated.length - undated.length,
    misdated,
    undated: undated[0] === undefined ? undefined : { partitions: undated.length, example: undated[0] },
    unfollowed,
    timeColumns: timeColumns ?? [],
    objections: [],
    unread: unread > 0 ? { partitions: unread, schedules: [...behind].sort() } : undefined,
    newest: openOf(dated).at(-1)?.ident,
  };
}
