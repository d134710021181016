/** What the renderer, `status`, the metrics and the task share about restore drills. */
import type { TaskRecord } from './contract';

/** Annotations of the state ConfigMap, each holding a DrillRecord. */
export const DRILL_RECORDS = { last: 'cloud.crate.io/last-drill', passed: 'cloud.crate.io/last-good-drill' } as const;

/** While a drill runs, its result is `waiting`. */
export interface DrillRecord extends TaskRecord {
  readonly started: string;
  /** When the drill gives up. Backup retention spares the snapshot of a running drill until then. */
  readonly deadline: string;
  readonly snapshot?: string;
  /** The tables that came back with rows, for the next drill to compare with. */
  readonly filled?: readonly string[];
}

/** Keys of the state ConfigMap, for the metrics. They are also variables of the `crate` container, which ignores them. */
export const DRILL_KEYS = {
  /** It exists from a failure until a drill passes. */
  failed: 'CRATE_DRILL_FAILED',
  /** When the last drill that passed ended, in seconds since 1970. */
  passedAt: 'CRATE_DRILL_PASSED_AT',
  seconds: 'CRATE_DRILL_SECONDS',
} as const;

/** The user that the queries run as. It can only read. */
export const DRILL_USER = 'cdk8s_drill';

/** A folder that the task shares with the script which runs the throw-away node. */
export const DRILL_DIR = '/run/drill';

export const DRILL_FILES = {
  /** More lines for crate.yml. When this appears, the script restarts CrateDB with them, and removes it. */
  settings: 'settings',
  /** It appears when CrateDB has ended by itself, with the exit code on the first line and then the end of its log. */
  ended: 'ended',
} as const;
