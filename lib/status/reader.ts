import type { Sql } from '../../sidecar/shared/sql';
import type { Stored } from '../kube/reader';

/** The cluster that `status` looks at. */
export interface Target {
  readonly namespace: string;
  readonly name: string;
}

/** Read-only access to the target's namespace. The CLI provides it through kubectl. */
export interface Reader {
  /** The objects of `kubectl get ARGS`. None where the object, or its kind, does not exist. */
  get(...args: string[]): Promise<Stored[]>;
  /** Runs statements as `crate` inside a pod. */
  sql(pod: string): Sql;
}

export interface LogReader extends Reader {
  /** The end of the `crate` container's log, or of its last run's. Empty if there is none. */
  logs(pod: string, run: 'current' | 'previous'): Promise<string>;
}
