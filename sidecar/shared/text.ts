/** Helpers for the sentences of the tasks and the commands. */

/** A sentence for each code. */
export type Words<Reason extends { code: string }> = {
  [Code in Reason['code']]: (reason: Extract<Reason, { code: Code }>) => string;
};

const MOST_NAMES = 20;

export const list = (names: readonly string[]): string =>
  names.slice(0, MOST_NAMES).join(', ') + (names.length > MOST_NAMES ? ' and more' : '');

export const counted = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`;

/** One argument for a POSIX shell. */
export const shellWord = (word: string): string =>
  /^[\w.:/@=-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
