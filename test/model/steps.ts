/** What can happen in a history. Any step can follow any other, so that shrinking may leave out what it likes. */

export const TABLES = ['notes', 'events'] as const;
/** `events` has a partition for each day. */
export type Table = (typeof TABLES)[number];

/** The day of a row of `events`. The two old ones are due under a rule, and `epoch` is a client's mistake. */
export type Age = 'today' | 'old' | 'older' | 'epoch';

/** The task dies at a statement that holds these words, after `skip` others: before it is sent, or before its answer. */
export interface Kill {
  readonly at: string;
  readonly skip: number;
  readonly sent: boolean;
}

/** The part of a database that a drop or a restore is about. With a day, it is one partition. */
export interface Target {
  readonly table: Table;
  readonly age?: Age;
}

/** How the operator answers a task that fails: not at all, or by the first or the last remedy that it prints. */
export type Follow = 'none' | 'first' | 'last';

type Action =
  | ({ do: 'write' | 'drop' } & Target)
  | { do: 'wait'; hours: number }
  | { do: 'migrate'; change: 'create' | 'insert' | 'delete' | 'drop'; table: Table }
  | { do: 'rule'; rule: 'drop' | 'archive' }
  | { do: 'backup'; byHand?: boolean; closed?: Table }
  /** `named` counts back from the newest snapshot that could serve. Without it, the request is for `latest`. */
  | { do: 'restore'; target?: Target; named?: number; leave?: boolean }
  | { do: 'damage'; how: 'files' | 'offline' | 'details' }
  | { do: 'converge' | 'lifecycle' | 'mend' | 'lose' | 'second' };

export type Step = Readonly<Action & { onSecond?: boolean; kill?: Kill; follow?: Follow }>;

/** What the cluster file says from the start. */
export interface Setup {
  readonly keep?: number | { readonly hourly: number; readonly daily: number };
  readonly ifLost?: 'restore';
  readonly user?: boolean;
}

export interface History {
  readonly setup: Setup;
  readonly steps: readonly Step[];
}

/** Whether release 0.2.0 knows every field of the history's file. */
export const suits020 = ({ setup }: History) => !setup.ifLost && typeof setup.keep !== 'object';

export const printed = ({ setup, steps }: History) =>
  `{"setup":${JSON.stringify(setup)},"steps":[\n${steps.map((step) => `  ${JSON.stringify(step)}`).join(',\n')}\n]}`;
