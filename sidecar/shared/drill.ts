/** What the renderer, `status`, the metrics and the task share about restore drills. */
import type { Store, TaskRecord } from './contract';

export interface DrillConfig {
  /** The store of the backups, with the drill's own credentials if it has any. */
  readonly store: Store;
  /** Each is a schema and a table. None means all. */
  readonly tables: readonly (readonly string[])[];
  readonly queries: readonly string[];
  readonly timeoutMinutes: number;
}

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

/** Each of a query's ways to fail without an error. What it returned is not kept, since that may be anyone's data. */
export type WrongAnswer = 'false' | 'NULL' | 'no rows' | 'several rows' | 'several columns' | 'no boolean';

export type DrillReason =
  | { code: 'drill-starting' }
  | { code: 'drill-restoring'; snapshot: string }
  | { code: 'drill-querying'; snapshot: string }
  | { code: 'drill-passed'; snapshot: string; tables: number; queries: number }
  | { code: 'drill-removed' }
  | { code: 'drill-no-backup' }
  /** The newest backup is missing from the store's list, or listed without its details. */
  | { code: 'drill-unreadable'; snapshot: string }
  | { code: 'drill-snapshot-gone'; snapshot: string }
  | { code: 'drill-tables-missing'; snapshot: string; tables: readonly string[] }
  | { code: 'drill-shards-failed'; snapshot: string; tables: readonly string[]; detail: string }
  /** They came back empty, and held rows when the backup began. */
  | { code: 'drill-rows-lost'; snapshot: string; tables: readonly string[] }
  /** They came back empty, and held rows in the drill before. */
  | { code: 'drill-tables-emptied'; snapshot: string; tables: readonly string[] }
  | { code: 'drill-stalled'; snapshot: string; tables: readonly string[] }
  /** `position` counts from 1. `query` is the start of its text. */
  | { code: 'drill-query-untrue'; position: number; query: string; answer: WrongAnswer }
  | { code: 'drill-query-refused'; position: number; query: string; detail: string }
  | { code: 'drill-out-of'; resource: 'memory' | 'heap' | 'disk' }
  | { code: 'drill-node-ended'; detail: string }
  | { code: 'drill-timeout'; minutes: number };
