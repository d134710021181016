/** The reason codes of stores and backups, and their sentences. */
import { list, type Words } from '../text';

/** A store as the user knows it: its type, and its bucket, container or folder, or the Secret that names that. */
export interface StoreName {
  readonly type: string;
  readonly place?: string;
  readonly secret?: string;
}

type Stores =
  | { code: 'store-unusable'; store: StoreName; detail: string }
  /** Listing the snapshots took longer than the way to CrateDB allows. */
  | { code: 'store-slow'; store: StoreName; detail: string }
  | { code: 'list-unreadable'; store: StoreName; detail: string }
  | { code: 'repository-in-use'; repository: string; detail: string };

type Backup =
  | { code: 'backups-removed' }
  | { code: 'snapshot-running'; snapshot: string }
  | { code: 'snapshots-busy' }
  | { code: 'snapshot-taken'; snapshot: string }
  | { code: 'snapshot-incomplete'; snapshot: string; state: string; detail: string }
  | { code: 'primaries-awaited'; tables: readonly string[] }
  | { code: 'primaries-missing'; tables: readonly string[] }
  /** The snapshot holds the other tables. */
  | { code: 'backup-incomplete'; snapshot: string; tables: readonly string[] }
  | { code: 'tables-unreadable'; tables: readonly string[] }
  /** CrateDB leaves blob tables out of every snapshot, and still calls the snapshot a success. */
  | { code: 'blob-tables-skipped'; tables: readonly string[] }
  /** Retention could not read the details of these, so it neither counted nor deleted them. */
  | { code: 'snapshots-unreadable'; snapshots: readonly string[] };

type Choice =
  | {
      code: 'snapshot-not-found';
      snapshot: string;
      tables: readonly string[];
      newest: readonly { name: string; state: string }[];
    }
  /** `latest` cannot be told, because snapshots that may be newer than `readable` cannot be read. */
  | { code: 'latest-unknown'; snapshots: readonly string[]; readable?: string }
  /** Two clusters have backed up to the store during the same time. `snapshots` has the newest backup of each. */
  | { code: 'histories-overlap'; snapshots: readonly string[] };

/** Why a blank cluster is held back. `newest` is the newest snapshot that its store has of another cluster. */
type Recovery =
  | { code: 'backups-found'; store: StoreName; newest: string }
  /** The file's restore would bring back less than the store has: it is an earlier cluster's, or it leaves out tables. */
  | { code: 'request-unfit'; newest: string; snapshot: string; why: 'spent' | 'partial' }
  | { code: 'store-unknown'; store: StoreName; detail: string }
  | { code: 'store-first' }
  /** Remarks on a recovery. */
  | { code: 'passwords-renewed'; users: readonly string[] }
  | { code: 'newer-incomplete'; snapshot: string }
  /** `whole` is the newest whole backup of the same cluster. */
  | { code: 'restored-incomplete'; snapshot: string; whole?: string };

export type BackupReason = Stores | Backup | Choice | Recovery;

const storeName = ({ type, place, secret }: StoreName): string =>
  `the ${type} store ${secret ? `named in the Secret ${secret}` : place}`;

const REPAIR = 'Open what is closed. For a lost shard, bring its node back, or run: cdk8s-cratedb restore --missing';
const ANEW = 'To start afresh and leave them as they are, give spec.backups another basePath.';

export const BACKUP_WORDS: Words<BackupReason> = {
  'store-unusable': ({ store, detail }) =>
    `${storeName(store)} cannot be used. Check its address, that it exists and has room, and the credentials. CrateDB says: ${detail}`,
  'store-slow': ({ store, detail }) =>
    `${storeName(store)} takes too long to list its snapshots (${detail}). Drop some of them.`,
  'list-unreadable': ({ store, detail }) =>
    `the list of clusters in the folder _clusters of ${storeName(store)} cannot be read, and holds no data. Delete that folder, and the next backup writes it again. CrateDB says: ${detail}`,
  'repository-in-use': ({ repository, detail }) => `the repository ${repository} is still in use: ${detail}`,

  'backups-removed': () => 'the cluster has no backups any more',
  'snapshot-running': ({ snapshot }) => `the snapshot ${snapshot} is being taken`,
  'snapshots-busy': () => 'another snapshot is being taken or deleted',
  'snapshot-taken': ({ snapshot }) => snapshot,
  'snapshot-incomplete': ({ snapshot, state, detail }) =>
    `the snapshot ${snapshot} is ${state}, so nothing was deleted. ${detail}`.trim(),
  'primaries-awaited': ({ tables }) => `${list(tables)} lacks a primary shard, which may yet come back`,
  'primaries-missing': ({ tables }) =>
    `no snapshot was taken and none deleted, because ${list(tables) || 'a table'} lacks a primary shard. Bring its node back, or run: cdk8s-cratedb restore --missing`,
  'backup-incomplete': ({ snapshot, tables }) =>
    `${snapshot} is incomplete. It lacks users, views and functions, and what is closed or has lost a shard of ${list(tables)}. ${REPAIR}`,
  'tables-unreadable': ({ tables }) =>
    `no snapshot can be taken of ${list(tables)}, which is closed or has lost a shard. ${REPAIR}`,
  'blob-tables-skipped': ({ tables }) =>
    `${list(tables)} ${tables.length === 1 ? 'is' : 'are'} not in the snapshot, because CrateDB leaves blob tables out. Copy the blobs in another way, and say so with backups.skipBlobTables: true.`,
  'snapshots-unreadable': ({ snapshots }) =>
    `the details of ${list(snapshots)} cannot be read, so retention neither counts nor deletes them. If that lasts, remove them with DROP SNAPSHOT.`,

  'snapshot-not-found': ({ snapshot, tables, newest }) =>
    `the store has no good snapshot "${snapshot}"${tables.length > 0 ? ` that holds ${list(tables)}` : ''}. ` +
    (newest.length > 0
      ? `Its newest are ${list(newest.map(({ name, state }) => `${name} (${state})`))}.`
      : 'It is empty; check its address and basePath.'),
  'latest-unknown': ({ snapshots, readable }) =>
    `the details of ${list(snapshots)} cannot be read, so the newest backup is not known. Repair the store${readable ? `, or name ${readable} in place of "latest"` : ', or name a snapshot'}.`,
  'histories-overlap': ({ snapshots }) =>
    `two clusters have backed up to this store during the same time, so "latest" could mean either. Their newest backups are ${list(snapshots)}. Give the name of the one that you want.`,

  'backups-found': ({ store, newest }) =>
    `this cluster is blank, and ${storeName(store)} holds another cluster's backups, of which the newest is ${newest}. No user, table or backup is made until you choose. ` +
    `To bring the data back, set cluster.restoreSnapshot: {snapshot: latest}. ${ANEW}`,
  'request-unfit': ({ newest, snapshot, why }) =>
    `this cluster is blank, and its store holds another cluster's backups, of which the newest is ${newest}. The file's request to restore "${snapshot}" does not run, because ${why === 'spent' ? 'an earlier cluster has had it' : 'it leaves out tables'}. ` +
    'To bring all data back, set cluster.restoreSnapshot: {snapshot: latest}. To run the request as it is, give spec.backups another basePath, and keep the present one under restoreSnapshot.',
  'store-unknown': ({ store, detail }) =>
    `this cluster is blank, and ${storeName(store)} cannot be read, so it may hold the backups of a lost cluster. No user or table is made until it can. Check its address, that it exists, and the credentials. If only its folder _clusters is damaged, give spec.backups another basePath, and restoreSnapshot the lost cluster's own folder. CrateDB says: ${detail}`,
  'store-first': () =>
    'this blank cluster is held back until converge has found its store empty, or has restored from it',
  'passwords-renewed': ({ users }) =>
    `the generated passwords of ${list(users)} are new if their Secrets were lost with the cluster. Restart the clients that have read the old ones.`,
  'restored-incomplete': ({ snapshot, whole }) =>
    `${snapshot} is incomplete, so the tables and partitions that were closed or had lost a shard have not come back.${whole ? ` To get them from the last whole backup, run: cdk8s-cratedb restore --snapshot ${whole} --table TABLE` : ''}`,
  'newer-incomplete': ({ snapshot }) =>
    `the newer backup ${snapshot} was passed over, because it is incomplete. To get a table's newer rows from it, run: cdk8s-cratedb restore --snapshot ${snapshot} --table TABLE`,
};
