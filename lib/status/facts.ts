/** The lines that rest on what a task has recorded, and so may be out of date. */

export interface Fact {
  /** What the line begins with, such as `Last backup` or `Table doc.readings`. */
  readonly subject: string;
  readonly text: string;
  /** How the task ended, for a line about a run. */
  readonly result?: string;
  /** When it was recorded. */
  readonly at?: string;
  readonly ageSeconds?: number;
}

/** In its two largest units, as in `3 d 4 h` or `42 s`. */
export function lasting(milliseconds: number): string {
  const seconds = Math.max(0, Math.round(milliseconds / 1000));
  const parts = [seconds / 86_400, (seconds / 3600) % 24, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const first = parts.findIndex((part, i) => part > 0 || i === 3);
  return ['d', 'h', 'min', 's']
    .map((unit, i) => `${parts[i]} ${unit}`)
    .slice(first, first + 2)
    .join(' ');
}

/** `words` is given the time with its age, as in `2027-01-15T10:20:04.000Z, 3 h 5 min ago`. */
export function remembered(subject: string, at: string, now: number, words: (when: string) => string): Fact {
  const age = Math.max(0, now - Date.parse(at));
  if (Number.isNaN(age)) return { subject, text: words(at), at };
  return { subject, text: words(`${at}, ${lasting(age)} ago`), at, ageSeconds: Math.round(age / 1000) };
}

/** How the last run of a task ended. */
export const lastRun = (
  subject: string,
  { result, at }: { result: string; at: string },
  now: number,
  rest: string,
): Fact => ({
  ...remembered(subject, at, now, (when) => `${result} at ${when}${rest}`),
  result,
});

/** What follows the time in such a line, if anything does. */
export const dashed = (words: string): string => words && ` - ${words}`;
