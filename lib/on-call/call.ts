/** What the on-call commands are given, and what they give back. They do no I/O but through this. */
import { Failed } from '../../sidecar/shared/step-error';
import type { Reader, Target } from '../status/reader';

export interface KubectlOptions {
  /** Standard input. Whatever may hold a secret goes here, and never into the arguments. */
  readonly input?: string;
  readonly signal?: AbortSignal;
  /** Runs to its end in spite of Ctrl-C, for a change whose outcome the cleaning up has to know. */
  readonly uninterruptible?: boolean;
  /** How long it may take. The default is a minute. */
  readonly seconds?: number;
}

/** Gives the output of kubectl, which runs in the cluster's namespace. */
export type Kubectl = (args: readonly string[], options?: KubectlOptions) => Promise<string>;

/** Gives the output of a command in CrateDB's container of a pod. The command has to read all of its input. */
export type Exec = (pod: string, command: readonly string[], options: KubectlOptions) => Promise<string>;

/** One run of a command on one cluster. */
export interface Call extends Target {
  /** The kubectl context. There is none in a pod that uses its ServiceAccount. */
  readonly context?: string;
  readonly kubectl: Kubectl;
  readonly exec: Exec;
  readonly get: Reader['get'];
  /** Aborted by Ctrl-C. */
  readonly signal: AbortSignal;
  /** Tells the user what is going on. The same words twice in a row are shown once. */
  readonly progress: (words: string) => void;
  /** Milliseconds since any fixed moment. */
  readonly now: () => number;
  /** The wait between two looks. It throws after Ctrl-C. */
  readonly pause: (milliseconds: number) => Promise<void>;
  /** A command line for this same cluster, to show as a next step. */
  readonly commandLine: (command: string, ...args: string[]) => string;
}

export interface Outcome {
  readonly text: string;
  /** The fields of `--format json`. */
  readonly data: object;
}

/** An error that has a part of the result to show, as when the third statement of a script fails. */
export class Failure extends Error {
  readonly data: object;

  constructor(message: string, data: object = {}) {
    super(message);
    this.data = data;
  }
}

/** How many looks in a row may fail before a wait gives up. */
const MOST_MISSES = 30;

const SHORTEST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 1000;

/** The pause is a twentieth of the wait so far, so a short wait ends promptly and a long one costs little. */
const pauseAfter = (waited: number): number => Math.min(Math.max(SHORTEST_PAUSE_MS, waited / 20), LONGEST_PAUSE_MS);

/** Looks until there is an answer. A look that fails is repeated, since an API server or a pod may be away for a moment. */
export async function poll<T>(call: Call, look: () => Promise<T | undefined>): Promise<T> {
  const began = call.now();
  for (let misses = 0; ; await call.pause(misses > 0 ? LONGEST_PAUSE_MS : pauseAfter(call.now() - began))) {
    try {
      const answer = await look();
      if (answer !== undefined) return answer;
      misses = 0;
    } catch (cause) {
      if (cause instanceof Failure || cause instanceof Failed || call.signal.aborted || ++misses >= MOST_MISSES)
        throw cause;
      call.progress(`Trying again: ${(cause as Error).message}`);
    }
  }
}
