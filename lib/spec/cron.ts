import { Invalid, shown } from './problem';

const FIELDS = [
  { min: 0, max: 59, names: '' },
  { min: 0, max: 23, names: '' },
  { min: 1, max: 31, names: '' },
  { min: 1, max: 12, names: 'jan feb mar apr may jun jul aug sep oct nov dec' },
  { min: 0, max: 6, names: 'sun mon tue wed thu fri sat' },
];

function isTerm(term: string, field: (typeof FIELDS)[number]): boolean {
  const parts = /^(?:[*?]|(\w+)(?:-(\w+))?)(?:\/0*[1-9]\d{0,3})?$/.exec(term);
  if (!parts) return false;
  const number = (word: string): number =>
    /^\d+$/.test(word) ? Number(word) : field.names.split(' ').indexOf(word.toLowerCase()) + field.min;
  const [, from, to = from] = parts;
  return !from || !to || (field.min <= number(from) && number(from) <= number(to) && number(to) <= field.max);
}

/** A schedule that a CronJob accepts. */
export function parseCron(value: unknown): string {
  const words = typeof value === 'string' ? value.trim().split(/\s+/) : [];
  const valid =
    /^@(hourly|daily|midnight|weekly|monthly|yearly|annually)$/.test(words.join(' ')) ||
    (words.length === 5 && words.every((word, i) => word.split(',').every((term) => isTerm(term, FIELDS[i]!))));
  if (!valid)
    throw new Invalid(
      `${shown(value)} is not a schedule. Write minute, hour, day, month and weekday (0 to 6), such as "0 2 * * *".`,
    );
  return words.join(' ');
}
