import type { TaskConfig } from '../contract';
import type { Sql } from '../sql';
import type { Kube } from './kube';

/** Not yet: the step is tried again, for as long as it takes. So is a step that meets a network error. */
export class Waiting extends Error {}

/** Another try would not help: the Job fails with this message, once the other steps are done. */
export class Failed extends Error {}

/** A failure only if it lasts: what it describes can also be a moment between two moves. */
export class Stuck extends Error {}

export interface Context {
  readonly config: TaskConfig;
  readonly kube: Kube;
}

/** A context with a cluster that has formed and recovered its state. */
export interface Session extends Context {
  readonly sql: Sql;
  readonly clusterId: string;
}

/** What a step that is done has to say, if anything. */
export type Note = string | void;
