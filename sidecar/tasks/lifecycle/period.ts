/** The length of time that one partition covers: what the table's definition proves, or else what its rule states. */
import { tableOf, type LifecycleRule } from '../../shared/lifecycle/contract';
import { hoursOf } from '../../shared/lifecycle/stated-period';
import { Failed } from '../../shared/step-error';
import { HOUR } from '../../shared/time';

export interface Column {
  readonly name: string;
  readonly type: string;
  readonly expression: string | null;
}

/** The arguments of `date_trunc`. */
export interface Truncated {
  readonly unit: string;
  readonly zone: string;
}

/** The interval of `date_bin`, in milliseconds. Whatever its origin, no row lies more than that after its bin's start. */
export interface Binned {
  readonly length: number;
}

export interface Stated {
  readonly stated: string;
  /** The columns that tell how old a row is, of which the latest counts. Without any, only the other partitions tell. */
  readonly timeColumns: readonly string[];
}

export type Period = Truncated | Binned | Stated;

/** These casts keep the number of milliseconds. */
const CAST = /^cast\((.*) AS (?:TIMESTAMP WITH(?:OUT)? TIME ZONE|BIGINT|TEXT)\)$/s;
const TIME_CAST = /^cast\((.*) AS TIMESTAMP WITH(?:OUT)? TIME ZONE\)$/s;
const TRUNCATION = /^date_trunc\('(second|minute|hour|day|week|month|quarter|year)', (?:'([^']+)', )?(.+)\)$/is;
const BIN = /^date_bin\('(P[^']*)'::interval, (.+), (?:-?\d+::bigint|[\w()]+|"[^"]+")\)$/s;
const NOW = /^(now\(\)|CURRENT_TIMESTAMP(\(\d\))?)$/i;
/** CrateDB prints an interval as in ISO 8601, with a sign for each part. `date_bin` takes no months or years. */
const INTERVAL = /^P(?:(-?\d+)W)?(?:(-?\d+)D)?(?:T(?:(-?\d+)H)?(?:(-?\d+)M)?(?:(-?[\d.]+)S)?)?$/;
const INTERVAL_PARTS = [168 * HOUR, 24 * HOUR, HOUR, 60_000, 1000];

export const isTimestamp = ({ type }: Column): boolean => /^timestamp with(out)? time zone$/.test(type);

/** A column as `information_schema.columns` names it. */
const unquoted = (reference: string): string =>
  reference.replace(/^"((?:[^"]|"")+)"/, (_, name: string) => name.replaceAll('""', '"'));

function millisecondsOf(interval: string): number {
  const parts = INTERVAL.exec(interval)?.slice(1) ?? [];
  return Math.round(
    Math.abs(parts.reduce((sum, part: string | undefined, i) => sum + Number(part ?? 0) * INTERVAL_PARTS[i]!, 0)),
  );
}

/** The period into which a generated column puts a time, and the expression of that time. */
function roundingOf({ expression }: Column): { period: Truncated | Binned; source: string } | undefined {
  const call = CAST.exec(expression ?? '')?.[1] ?? expression ?? '';
  const [, unit, zone = 'UTC', truncated] = TRUNCATION.exec(call) ?? [];
  if (unit) return { period: { unit: unit.toLowerCase(), zone }, source: truncated! };
  const [, interval = '', binned] = BIN.exec(call) ?? [];
  const length = millisecondsOf(interval);
  return length > 0 ? { period: { length }, source: binned! } : undefined;
}

/**
 * The period that the definition proves, or else why it proves none. The source has to be a timestamp. CrateDB reads a
 * number as milliseconds, so a column of seconds would put every row into 1970, and any other arithmetic could make rows
 * seem older than they are.
 */
export function provenPeriod(column: Column, columns: readonly Column[]): Truncated | Binned | string {
  const { type, expression } = column;
  const rounding = isTimestamp(column) || type === 'bigint' || type === 'text' ? roundingOf(column) : undefined;
  if (!rounding) return `it is ${type}, ${expression ? `generated as ${expression}` : 'not generated'}`;
  const name = unquoted(TIME_CAST.exec(rounding.source)?.[1] ?? rounding.source);
  const source = columns.find((each) => each.name === name);
  if (NOW.test(rounding.source) || (source && isTimestamp(source))) return rounding.period;
  return `it is generated as ${expression}, and ${name} is ${source ? `${source.type}, not a timestamp` : 'not a column'}`;
}

function timeColumnsOf(rule: LifecycleRule, columns: readonly Column[]): string[] {
  const arrays = columns.filter(({ type }) => type === 'object_array').map(({ name }) => `${name}[`);
  const single = columns.filter(({ name }) => !arrays.some((start) => name.startsWith(start)));
  const times = single.filter((each) => isTimestamp(each) && each.name !== rule.column).map(({ name }) => name);
  const { timeColumn } = rule;
  if (timeColumn === undefined) return times;
  if (timeColumn === rule.column) return [];
  if (times.includes(timeColumn) || single.some(({ name, type }) => name === timeColumn && type === 'bigint'))
    return [timeColumn];
  throw new Failed({ code: 'time-column-unknown', table: tableOf(rule), column: timeColumn, columns: times });
}

/** `columns` are those of the rule's table. What the definition proves holds, whatever the rule states. */
export function periodOf(rule: LifecycleRule, columns: readonly Column[]): Period {
  const { column: name, period: stated } = rule;
  const column = columns.find((each) => each.name === name) ?? { name, type: 'unknown', expression: null };
  const proven = provenPeriod(column, columns);
  if (typeof proven !== 'string') return proven;
  if (stated) return { stated, timeColumns: timeColumnsOf(rule, columns) };
  throw new Failed({ code: 'period-unknown', table: tableOf(rule), column: name, detail: proven });
}

const SHORT_UNITS: Readonly<Record<string, number>> = { second: 1000, minute: 60_000 };
const DAYS: Readonly<Record<string, number>> = { month: 365.25 / 12, quarter: 365.25 / 4, year: 365.25 };

/** How many milliseconds a period has on average. */
export function averageLength(period: Period): number {
  if ('length' in period) return period.length;
  const name = 'unit' in period ? period.unit : period.stated;
  return SHORT_UNITS[name] ?? (name in DAYS ? DAYS[name]! * 24 : hoursOf(name)[0]) * HOUR;
}
