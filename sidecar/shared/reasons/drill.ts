/** The reason codes of restore drills, and their sentences. */
import { counted, list, type Words } from '../text';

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

const RAISE = { memory: 'limits.memory', heap: 'limits.memory or heap', disk: 'disk.size' };

export const DRILL_WORDS: Words<DrillReason> = {
  'drill-starting': () => 'starting the throw-away node and reading the store',
  'drill-restoring': ({ snapshot }) => `restoring ${snapshot}`,
  'drill-querying': ({ snapshot }) => `running the queries on ${snapshot}`,
  'drill-passed': ({ snapshot, tables, queries }) =>
    `restored ${counted(tables, 'table')} from ${snapshot}, and ${counted(queries, 'query', 'queries')} returned true`,
  'drill-removed': () => 'the cluster has no drill any more',
  'drill-no-backup': () => 'the store holds no good backup of this cluster. Take one, and run the drill again.',
  'drill-unreadable': ({ snapshot }) =>
    `the newest backup, ${snapshot}, is not in the store or cannot be read. Check the store and the drill's credentials, and take another backup.`,
  'drill-snapshot-gone': ({ snapshot }) => `${snapshot} was deleted from the store during the drill. Run it again.`,
  'drill-tables-missing': ({ snapshot, tables }) => `${snapshot} does not bring back ${list(tables)}`,
  'drill-shards-failed': ({ snapshot, tables, detail }) =>
    `${list(tables)} cannot be restored from ${snapshot}. CrateDB says: ${detail}`,
  'drill-rows-lost': ({ snapshot, tables }) =>
    `${list(tables)} came back empty from ${snapshot}, and held rows when that backup began. Take another backup, and run the drill again.`,
  'drill-tables-emptied': ({ snapshot, tables }) =>
    `${list(tables)} came back empty from ${snapshot}, and held rows in the last drill. If that is meant, run the drill again. Otherwise restore the rows from an older snapshot.`,
  'drill-stalled': ({ snapshot, tables }) =>
    `${list(tables)} cannot be restored from ${snapshot}. CrateDB does not begin, which happens when a shard's list of files is missing or damaged.`,
  'drill-query-untrue': ({ position, query, answer }) => `query ${position} returned ${answer}, not true: ${query}`,
  'drill-query-refused': ({ position, query, detail }) => `query ${position} failed: ${query}. CrateDB says: ${detail}`,
  'drill-out-of': ({ resource }) =>
    `the throw-away node ran out of ${resource === 'disk' ? 'disk space' : resource}. Raise ${RAISE[resource]} under backups.drill.resources, or list fewer tables.`,
  'drill-node-ended': ({ detail }) => `the throw-away node has stopped: ${detail}`,
  'drill-timeout': ({ minutes }) =>
    `it did not end within ${counted(minutes, 'minute')}. Raise backups.drill.timeoutMinutes or its resources, or list fewer tables.`,
};
