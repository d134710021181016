/** What the steps of a task are given, and what they give back. */
import type { TaskConfig } from '../../shared/contract';
import type { Reason } from '../../shared/reasons';
import type { Sql } from '../../shared/sql';
import type { Kube } from './kube';

export interface Clock {
  now(): number;
  sleep(milliseconds: number): Promise<void>;
}

/** A way to one node. It posts the body of a `/_sql` request, and gives up after that many seconds of silence. */
export type Route = (body: string, seconds: number) => Promise<string>;

/** In the order in which to try them. Later ones may depend on how the earlier ones failed. */
export type Routes = Iterable<Route> | AsyncIterable<Route>;

/** All that a task knows of the world outside its process. */
export interface World {
  readonly kube: Kube;
  readonly clock: Clock;
  readonly routes: (context: Context) => Promise<Routes>;
  /** Whether a node answers on port 4300. Absent where the task is no pod. */
  readonly ping?: (address: string) => Promise<boolean>;
}

export interface Context extends World {
  readonly config: TaskConfig;
}

/** A context with a cluster that has formed and recovered its state. */
export interface Session extends Context {
  readonly sql: Sql;
  /** The same node with another time limit. */
  readonly sqlWithin: (seconds: number) => Sql;
  readonly clusterId: string;
}

/** What a step that is done has to say, if anything. */
export type Remarks = readonly Reason[] | void;
