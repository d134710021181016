/** The one reader of cron schedules, for the renderer and the tasks. It reads them as a CronJob does. */
import { MINUTE } from './time';

const DAY_MINUTES = 24 * 60;

const MACROS: Readonly<Record<string, string>> = {
  '@hourly': '0 * * * *',
  '@daily': '0 0 * * *',
  '@midnight': '0 0 * * *',
  '@weekly': '0 0 * * 0',
  '@monthly': '0 0 1 * *',
  '@yearly': '0 0 1 1 *',
  '@annually': '0 0 1 1 *',
};

const WEEKDAYS = 'sun mon tue wed thu fri sat';

type Field = readonly [min: number, max: number, names?: string];

const FIELDS: readonly Field[] = [
  [0, 59],
  [0, 23],
  [1, 31],
  [1, 12, 'jan feb mar apr may jun jul aug sep oct nov dec'],
  [0, 6, WEEKDAYS],
];

interface Cron {
  /** Both are in ascending order. */
  readonly minutes: readonly number[];
  readonly hours: readonly number[];
  readonly runsOn: (month: number, day: number, weekday: number) => boolean;
}

/** None if the term is not valid. */
function valuesOf(term: string, [min, max, names = '']: Field): number[] {
  const parts = /^(?:[*?]|(\w+)(?:-(\w+))?)(?:\/(0*[1-9]\d{0,3}))?$/.exec(term);
  if (!parts) return [];
  const number = (word: string): number =>
    /^\d+$/.test(word) ? Number(word) : names.split(' ').indexOf(word.toLowerCase()) + min;
  const [, first, last, step] = parts;
  const from = first ? number(first) : min;
  const to = last ? number(last) : first && !step ? from : max;
  const values = [];
  if (min <= from && to <= max) for (let value = from; value <= to; value += Number(step ?? 1)) values.push(value);
  return values;
}

/** Undefined for a text that a CronJob would refuse. Its fields are one space apart. */
export function readCron(text: string): Cron | undefined {
  const words = (Object.hasOwn(MACROS, text) ? MACROS[text]! : text).split(' ');
  if (words.length !== FIELDS.length) return undefined;
  const terms = words.map((word, i) => word.split(',').map((term) => valuesOf(term, FIELDS[i]!)));
  if (terms.flat().some((values) => values.length === 0)) return undefined;
  const [minutes = [], hours = [], days = [], months = [], weekdays = []] = terms.map((values) =>
    [...new Set(values.flat())].sort((a, b) => a - b),
  );
  // With both a day and a weekday, either one is enough. A star with a step of over 1 counts as naming some.
  const needsBoth = [words[2]!, words[4]!].some((word) => /(^|,)[*?](\/0*1)?(,|$)/.test(word));
  return {
    minutes,
    hours,
    runsOn: (month, day, weekday) =>
      months.includes(month) &&
      (needsBoth ? days.includes(day) && weekdays.includes(weekday) : days.includes(day) || weekdays.includes(weekday)),
  };
}

/** The first run after `after` and not after `until`, in milliseconds. A time that the clocks skip has no run. */
export function nextRun(text: string, timeZone: string, after: number, until: number): number | undefined {
  const cron = readCron(text);
  if (!cron) return undefined;
  const numeric = { month: 'numeric', day: 'numeric', hour: 'numeric', minute: 'numeric' } as const;
  const format = new Intl.DateTimeFormat('en-US', { timeZone, hourCycle: 'h23', weekday: 'short', ...numeric });
  for (let time = (Math.floor(after / MINUTE) + 1) * MINUTE; time <= until;) {
    const local = Object.fromEntries(format.formatToParts(time).map(({ type, value }) => [type, value]));
    const [hour, minute] = [Number(local.hour), Number(local.minute)];
    const weekday = WEEKDAYS.split(' ').indexOf(local.weekday!.toLowerCase());
    const isDay = cron.runsOn(Number(local.month), Number(local.day), weekday);
    const isHour = isDay && cron.hours.includes(hour);
    if (isHour && cron.minutes.includes(minute)) return time;
    // Most of a wrong day is skipped at once. Its end is not, since the clocks may have gone forward.
    time += (isHour ? 1 : 60 - minute + (isDay ? 0 : Math.max(22 - hour, 0) * 60)) * MINUTE;
  }
  return undefined;
}

interface Pace {
  readonly runsPerDay: number;
  readonly longestGapHours: number;
}

/** In this century, dates fall on the same weekdays again after 28 years. */
const CYCLE_DAYS = 10_227;

function measure(cron: Cron | undefined): Pace {
  const times = cron?.hours.flatMap((hour) => cron.minutes.map((minute) => hour * 60 + minute)) ?? [];
  const days: number[] = [];
  for (let day = 0; day < CYCLE_DAYS; day++) {
    const date = new Date(Date.UTC(2024, 0, 1 + day));
    if (cron?.runsOn(date.getUTCMonth() + 1, date.getUTCDate(), date.getUTCDay())) days.push(day);
  }
  if (days.length === 0) return { runsPerDay: 0, longestGapHours: Infinity };
  const widest = (values: readonly number[]): number =>
    values.reduce((most, value, i) => Math.max(most, value - (values[i - 1] ?? value)), 0);
  const overnight = widest([...days, days[0]! + CYCLE_DAYS]) * DAY_MINUTES - (times.at(-1)! - times[0]!);
  return {
    runsPerDay: (times.length * days.length) / CYCLE_DAYS,
    longestGapHours: Math.max(widest(times), overnight) / 60,
  };
}

/** The clusters of a fleet share a few schedules. */
const paces = new Map<string, Pace>();

function paceOf(text: string): Pace {
  if (!paces.has(text)) paces.set(text, measure(readCron(text)));
  return paces.get(text)!;
}

/** The average over the years. It is 0 for a schedule that never runs. */
export const runsPerDay = (text: string): number => paceOf(text).runsPerDay;

/** The longest time between two runs, on a clock without daylight saving time. It can be a fraction. */
export const longestGapHours = (text: string): number => paceOf(text).longestGapHours;
