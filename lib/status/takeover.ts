import type { Reader, Target } from './reader';

/** Where a takeover from the official operator stands. */
export interface Takeover {
  readonly safe: boolean;
  readonly lines: readonly string[];
}

export const takeover = (_reader: Reader, _target: Target): Promise<Takeover | undefined> => Promise.resolve(undefined);
