/** What the files of reason codes share. */

/** A sentence for each code. */
export type Words<Reason extends { code: string }> = {
  [Code in Reason['code']]: (reason: Extract<Reason, { code: Code }>) => string;
};

const MOST_NAMES = 20;

export const list = (names: readonly string[]): string =>
  names.slice(0, MOST_NAMES).join(', ') + (names.length > MOST_NAMES ? ' and more' : '');
