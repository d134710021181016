/** A period that a rule states, for a column whose definition proves none, and the dates that such a column holds. */
import { HOUR } from '../time';

/** Seconds that were sent as milliseconds land in January 1970, and the zero of most programs there or earlier. */
export const EARLIEST_PLAUSIBLE = Date.UTC(1971, 0);

/**
 * A date does not tell its time zone. Its day begins up to 14 hours before it does in UTC, and ends up to 12 hours later.
 * So a stated period is counted from this much after its value.
 */
export const ZONE_SLACK = 14 * HOUR;

const MONTHS: Readonly<Record<string, number>> = { month: 1, quarter: 3, year: 12 };
const HOURS: Readonly<Record<string, number>> = { hour: 1, h: 1, day: 24, d: 24, week: 168, w: 168 };

export const STATED_PERIOD = /^(?:(hour|day|week|month|quarter|year)|([1-9]\d{0,3})([hdw]))$/;

/** One of the two is 0. */
interface Length {
  readonly months: number;
  readonly hours: number;
}

function lengthOf(period: string): Length {
  const [, name, count = 1, unit] = STATED_PERIOD.exec(period) ?? [];
  return { months: MONTHS[name ?? ''] ?? 0, hours: Number(count) * (HOURS[name ?? unit ?? ''] ?? 0) };
}

/** The fewest and the most hours that a period can have. */
export function hoursOf(period: string): readonly [number, number] {
  const { months, hours } = lengthOf(period);
  return [hours + months * 28 * 24, hours + months * 31 * 24];
}

/** Whether a period can end earlier than another that begins with it. */
export const isShorter = (period: string, other: string): boolean =>
  period !== other && hoursOf(period)[0] < hoursOf(other)[1];

function after(time: number, period: string): number {
  const [{ months, hours }, date] = [lengthOf(period), new Date(time)];
  return date.setUTCMonth(date.getUTCMonth() + months) + hours * HOUR;
}

/** When a value begins, and the time that it names by itself: `2026-05` cannot stand for less than a month. */
type Dated = readonly [start: number, least: string];

const YEAR_FIRST = /^(\d{4})(?:[-/_.](\d\d?)(?:[-/_.](\d\d?)(?:[-_T ](\d\d)(?::00(?::00(?:\.0+)?)?Z?)?)?)?)?$/;
const DIGITS_ONLY = /^(\d{4})(\d\d)(\d\d)?(\d\d)?$/;

function calendarDate(text: string, period: string): Dated | undefined {
  const [, year, month, day, hour] = YEAR_FIRST.exec(text) ?? DIGITS_ONLY.exec(text) ?? [];
  // `2026-2` may be the second quarter, and so may `2026-02`, since no quarter begins in February.
  if (!year || (period === 'quarter' && /^(\d|0[23])$/.test(month ?? '') && !day)) return undefined;
  const parts = [Number(year), Number(month ?? 1) - 1, Number(day ?? 1), Number(hour ?? 0)] as const;
  const date = new Date(Date.UTC(...parts));
  const exists = date.getUTCMonth() === parts[1] && date.getUTCDate() === parts[2];
  return exists ? [date.getTime(), hour ? 'hour' : day ? 'day' : month ? 'month' : 'year'] : undefined;
}

function dateOf(text: string, isTimestamp: boolean, period: string): Dated | undefined {
  if ((isTimestamp ? /^\d{1,15}$/ : /^\d{13}$/).test(text)) return [Number(text), 'hour'];
  const [, year, quarter, week] = /^(\d{4})[-_]?(?:Q([1-4])|W([0-4]?\d|5[0-3]))$/i.exec(text) ?? [];
  if (quarter) return [Date.UTC(Number(year), 3 * (Number(quarter) - 1)), 'quarter'];
  // Weeks are numbered in several ways, and this is the last day on which any of them begins this week.
  if (week) return [Date.UTC(Number(year), 0, 7 * Number(week)), 'week'];
  return isTimestamp ? undefined : calendarDate(text, period);
}

/** The time that a partition covers in any time zone, if its value is a plausible date. */
export function statedSpan(
  value: string,
  isTimestamp: boolean,
  period: string,
): { start: number; end: number } | undefined {
  const [start = 0, least = period] = dateOf(value, isTimestamp, period) ?? [];
  if (start < EARLIEST_PLAUSIBLE) return undefined;
  return { start, end: Math.max(...[period, least].map((each) => after(start + ZONE_SLACK, each))) };
}
