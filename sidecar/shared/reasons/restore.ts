/** The reason codes of restores, and their sentences. */
import { list, type Words } from '../text';

export type RestoreReason =
  /** The step is held back by a restore into a blank cluster. */
  | { code: 'restore-first' }
  | { code: 'restore-claimed' }
  | { code: 'restore-awaits-disks' }
  | { code: 'restore-running'; snapshot: string }
  | { code: 'restore-copying'; table: string }
  | { code: 'restored'; snapshot: string }
  /** The request has already run or failed, here or on an earlier cluster, so it does nothing any more. `snapshot` is as the file gives it. */
  | { code: 'restore-spent'; snapshot: string }
  /** The request has failed on a live cluster, and does not run again. `detail` is why it failed. */
  | { code: 'restore-closed'; snapshot: string; detail: string }
  /** The snapshot has a foreign table or a view with the name of this live table or view. */
  | { code: 'restore-would-overwrite'; table: string }
  | { code: 'restore-tables-exist'; tables: readonly string[] }
  | { code: 'restore-has-rows'; pieces: readonly string[] }
  | { code: 'restore-columns'; table: string; columns: readonly string[] }
  /** The snapshot has the columns `gone`, and the live table has `added` in their place, or beside it. */
  | { code: 'restore-columns-moved'; table: string; gone: readonly string[]; added: readonly string[] }
  | { code: 'restore-incomplete'; tables: readonly string[]; detail: string }
  | { code: 'restore-rows-refused'; table: string; wanted: number; found: number }
  | { code: 'restore-functions-missing'; functions: readonly string[] }
  | { code: 'restore-blocked'; tables: readonly string[] }
  | { code: 'restore-archive-ruled'; table: string }
  /** The snapshot is one of single tables. */
  | { code: 'restore-tables-only'; snapshot: string }
  /** The cluster has views or analyzers of its own, so those of the snapshot were left out. */
  | { code: 'restore-left-out'; section: string };

/** How CrateDB says why a shard cannot be on a node. */
export const PINNED = /routing\.allocation\.(require|include|exclude)/;
export const LACKS_ROOM = /watermark|No space left/;

export const RESTORE_WORDS: Words<RestoreReason> = {
  'restore-first': () => 'the restore into this blank cluster has to succeed first',
  'restore-claimed': () => 'another run is starting the restore',
  'restore-awaits-disks': () => 'the restore begins when the disks have kept their size for a minute',
  'restore-running': ({ snapshot }) => `restoring ${snapshot}`,
  'restore-copying': ({ table }) => `copying the restored rows into ${table}`,
  restored: ({ snapshot }) => `restored ${snapshot}`,
  'restore-spent': ({ snapshot }) =>
    `the request to restore "${snapshot}" has already run or failed, on this cluster or on one before it, and does not run again. To restore again, name another snapshot.`,
  'restore-closed': ({ snapshot, detail }) =>
    `the request to restore "${snapshot}" has failed, and does not run again by itself. To try again, change it, or apply the file once without restoreSnapshot and then with it.${detail && ` It failed because: ${detail}`}`,
  'restore-would-overwrite': ({ table }) =>
    `the snapshot has a foreign table or a view named ${table}, and CrateDB would write it over what has that name now. Name a newer snapshot, or give ${table} another name with ALTER TABLE … RENAME TO until the restore is done.`,
  'restore-tables-exist': ({ tables }) =>
    `${list(tables)} already exist, and a restore never overwrites a table. List the others under tables, give these another name with ALTER TABLE … RENAME TO, or use the restore command, which restores a table beside the live one.`,
  'restore-has-rows': ({ pieces }) =>
    `${list(pieces)} has rows, and a restore never overwrites those. The restore command replaces a partition that has lost a shard, and with --as it restores any partition into a table of its own.`,
  'restore-columns': ({ table, columns }) =>
    columns.length > 0
      ? `${table} is partitioned by ${columns.join(', ')}. Give a value for each of those columns, in that order.`
      : `${table} is not partitioned.`,
  'restore-columns-moved': ({ table, gone, added }) =>
    `since the snapshot, ${table} has lost ${list(gone)} and gained ${list(added)}, so the restored rows would lack the values of a renamed column. Add ${list(gone)} again with ALTER TABLE … ADD COLUMN, and restore again. Then move the values with UPDATE if you need them.`,
  'restore-incomplete': ({ tables, detail }) =>
    `${list(tables)} did not come back whole: ${detail.replace(/\.$/, '')}. ${
      PINNED.test(detail)
        ? 'A table is pinned to nodes that this cluster does not have. Add a group of that name, and restore again.'
        : LACKS_ROOM.test(detail)
          ? 'The disks need more room. Grow them with growTo, and restore again.'
          : 'Repair the store and restore again, or name another snapshot.'
    }`,
  'restore-rows-refused': ({ table, wanted, found }) =>
    `only ${found} of ${wanted} restored rows fit the columns and constraints that ${table} has now. A closed partition takes none. With --as, the restore command brings them all back into a table of their own.`,
  'restore-functions-missing': ({ functions }) =>
    `a restored table calls ${list(functions)}, which neither the cluster nor the snapshot has. Run CREATE FUNCTION for that, and restore again.`,
  'restore-blocked': ({ tables }) =>
    `writes to ${list(tables)} are blocked, in the table or in some of its partitions. To allow them: ALTER TABLE … SET ("blocks.write" = false).`,
  'restore-archive-ruled': ({ table }) =>
    `the lifecycle rule of ${table} would drop the archive's partitions again. The restore command brings an archive back under a name of its own.`,
  'restore-tables-only': ({ snapshot }) => `${snapshot} holds only tables, and no users, settings, views or functions.`,
  'restore-left-out': ({ section }) =>
    `the cluster has ${section} of its own, so those of the snapshot were left out. To replace them, restore with sections: [${section}].`,
};
