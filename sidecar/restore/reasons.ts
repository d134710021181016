/** The reason codes of restores, and their sentences. */
import { list, type Words } from '../sentences';

export type RestoreReason =
  /** The step is held back by a restore into a blank cluster. */
  | { code: 'restore-first' }
  | { code: 'restore-claimed' }
  | { code: 'restore-running'; snapshot: string }
  | { code: 'restored'; snapshot: string }
  /** The request has already run on this cluster, so it does nothing any more. `snapshot` is as the file gives it. */
  | { code: 'restore-spent'; snapshot: string }
  /** The snapshot has a foreign table or a view with the name of this live table or view. */
  | { code: 'restore-would-overwrite'; table: string }
  | { code: 'restore-tables-exist'; tables: readonly string[] }
  | { code: 'restore-incomplete'; tables: readonly string[]; detail: string };

export const RESTORE_WORDS: Words<RestoreReason> = {
  'restore-first': () => 'the restore into this blank cluster has to succeed first',
  'restore-claimed': () => 'another run is starting the restore',
  'restore-running': ({ snapshot }) => `restoring ${snapshot}`,
  restored: ({ snapshot }) => `restored ${snapshot}`,
  'restore-spent': ({ snapshot }) =>
    `the request to restore "${snapshot}" has already run on this cluster, and does not run again. To restore again, name another snapshot.`,
  'restore-would-overwrite': ({ table }) =>
    `the snapshot has a foreign table or a view named ${table}, and CrateDB would write it over what has that name now. Nothing was restored. Name a newer snapshot, or give ${table} another name with ALTER TABLE … RENAME TO until the restore is done.`,
  'restore-tables-exist': ({ tables }) =>
    `${list(tables)} already exist, and a restore never overwrites a table. Drop them, list the others under tables, or remove restoreSnapshot.`,
  'restore-incomplete': ({ tables, detail }) =>
    `${list(tables)} did not come back whole. ${detail} Drop the restored tables and retry, or name another snapshot.`,
};
