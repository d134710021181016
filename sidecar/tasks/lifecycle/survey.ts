/** Finds the partitions of a table for which a step is due, with the same four statements however many there are. */
import { tableOf, type LifecycleRule, type TableProgress } from '../../shared/lifecycle/contract';
import { valuesInSql, type Partition, type Table } from '../../shared/lifecycle/partition';
import type { Sql } from '../../shared/sql';
import { Failed } from '../../shared/step-error';
import type { Session } from '../runtime/context';
import { periodOf, type Column, type Period } from './period';
import type { Reader } from './roll-ups';

const HOUR = 3_600_000;
/** Seconds that were sent as milliseconds land in January 1970, and the zero of most programs there or earlier. */
const EARLIEST_PLAUSIBLE = Date.UTC(1971, 0);

export interface Survey extends Table {
  readonly total: number;
  /** The open partitions that have reached the age of a step, oldest first. */
  readonly aged: readonly Partition[];
  /** How many closed ones have. Nobody can see what they hold, so they are left alone. */
  readonly closed: number;
  readonly ageless: number;
  /** How many are too old to be true. Their rows may be today's, so only a rule that archives drops them. */
  readonly misdated: number;
  readonly unread?: TableProgress['unread'];
  /** The `ident` of the open partition that is the last to be dropped. */
  readonly newest?: string;
}

/** The earlier of two clocks, so that one which runs ahead deletes nothing early. */
export async function cautiousNow({ sql, clock }: Session): Promise<number> {
  const [row] = await sql<{ now: number }>('SELECT now() AS now');
  return Math.min(row!.now, clock.now());
}

async function definitionOf(sql: Sql, rule: LifecycleRule): Promise<{ columns: string[]; period: Period } | undefined> {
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
  const period = periodOf(column, all);
  if (period) return { columns, period };
  const { type = 'unknown', expression } = all.find(({ name }) => name === column) ?? {};
  const detail = `${type}, ${expression ? `generated as ${expression}` : 'not generated'}`;
  throw new Failed({ code: 'period-unknown', table: tableOf(rule), column, detail });
}

/**
 * For each time, the start of the period that was under way then. Exactly the periods that begin before that had
 * ended by then. CrateDB works it out, so weeks, months and time zones mean what they mean to the table.
 */
async function edgesOf(sql: Sql, { unit, zone }: Period, times: readonly number[]): Promise<number[]> {
  const [row] = await sql<{ edges: number[] }>(
    `SELECT [${times.map(() => 'date_trunc(?, ?, ?::BIGINT)').join(', ')}] AS edges`,
    times.flatMap((time) => [unit, zone, time]),
  );
  return row!.edges;
}

interface Row extends Pick<Partition, 'ident' | 'values' | 'shards' | 'replicas' | 'blocked' | 'filters'> {
  readonly closed: boolean;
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
  const edges = await edgesOf(sql, period, [...ages, ...readers.map(({ readAt }) => readAt ?? 0)]);
  const rows = await sql<Row>(
    `SELECT partition_ident AS ident, ${valuesInSql(columns)} AS "values", number_of_shards AS shards, number_of_replicas AS replicas, closed,
       settings['blocks']['write'] AS blocked, settings['routing']['allocation'] AS filters
     FROM information_schema.table_partitions WHERE table_schema = ? AND table_name = ? ORDER BY 1`,
    rule.table,
  );
  const position = columns.indexOf(rule.column);
  const dated = rows.flatMap((row) => {
    const value = row.values[position] ?? '';
    // More digits than these are no date that JavaScript can hold.
    return /^-?\d{1,15}$/.test(value) ? { ...row, start: Number(value) } : [];
  });
  const behind = new Set<string>();
  let [misdated, unread] = [0, 0];
  const aged = dated.flatMap((row) => {
    const due = rule.steps.filter((_, i) => row.start < edges[i]!);
    const last = due.at(-1);
    if (last?.drop && !row.closed) {
      const late = readers.filter(({ readAt }, i) => readAt === undefined || row.start >= edges[ages.length + i]!);
      if (row.start < EARLIEST_PLAUSIBLE && !last.archive) {
        misdated++;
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
    ageless: rows.length - dated.length,
    misdated,
    unread: unread > 0 ? { partitions: unread, schedules: [...behind].sort() } : undefined,
    newest: openOf(dated).at(-1)?.ident,
  };
}
