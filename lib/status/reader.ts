import type { Sql } from '../../sidecar/shared/sql';
import { LABELS } from '../kube/names';
import type { Stored } from '../kube/reader';

/** The cluster that `status` looks at. */
export interface Target {
  readonly namespace: string;
  readonly name: string;
}

/** Read-only access to the target's namespace. The CLI provides it through kubectl. */
export interface Reader {
  /** The kubectl context, if the user has named one. */
  readonly context?: string;
  /** The objects of `kubectl get ARGS`. None where the object, or its kind, does not exist. */
  get(...args: string[]): Promise<Stored[]>;
  /** Runs statements as `crate` inside a pod. */
  sql(pod: string): Sql;
}

export interface LogReader extends Reader {
  /** The end of the `crate` container's log, or of its last run's. Empty if there is none. */
  logs(pod: string, run: 'current' | 'previous'): Promise<string>;
}

/** The cluster's workloads and claims, whoever has made them. */
export const labelledObjects = (reader: Reader, { name }: Target): Promise<Stored[]> =>
  reader.get('statefulsets,pods,jobs,persistentvolumeclaims', '-l', `${LABELS.name}=${name}`);

/** For one look. Each question costs a process, so one that is asked twice is sent once. */
export function askingOnce(reader: LogReader): LogReader {
  const answers = new Map<string, Promise<Stored[]>>();
  return {
    ...reader,
    get(...args) {
      const question = args.join(' ');
      if (!answers.has(question)) answers.set(question, reader.get(...args));
      return answers.get(question)!;
    },
  };
}
