import type { KubeObject } from '../manifests/object';

/** The cluster that `status` looks at. */
export interface Target {
  readonly namespace: string;
  readonly name: string;
}

/** Read-only access to the target's namespace. The CLI provides it through kubectl. */
export interface Reader {
  /** The objects of `kubectl get ARGS`. None where the object, or its kind, does not exist. */
  get<T = KubeObject>(...args: string[]): Promise<T[]>;
  /** The rows of a statement, run as `crate` inside a pod. */
  sql<Row>(pod: string, stmt: string): Promise<Row[]>;
}

export interface LogReader extends Reader {
  /** The end of the `crate` container's log, or of its last run's. Empty if there is none. */
  logs(pod: string, run: 'current' | 'previous'): Promise<string>;
}
