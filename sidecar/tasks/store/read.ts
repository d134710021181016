/**
 * Reads all that a store holds. Each cluster writes to a folder of its own, since CrateDB cannot share a repository.
 * CrateDB cannot list folders either, so each cluster also puts an entry, a snapshot with no data, into LIST_FOLDER.
 * `basePath` itself is where releases before 0.3.0 and the official operator write.
 */
import { isOwnStore, snapshotOf, type Snapshot } from '../../backups/snapshot';
import type { Store } from '../../contract';
import { log, messageOf } from '../../log';
import { quoted, SqlError } from '../../sql';
import type { Session } from '../context';
import { Setback, Stuck } from '../setback';
import { listSnapshots } from './listing';
import {
  Folders,
  isMissingFolder,
  registered,
  storeName,
  storeTrouble,
  unregisterAll,
  type Purpose,
} from './repository';

export const LIST_FOLDER = '_clusters';

export const folderOf = (cluster: string): string => `cluster-${cluster}`;

/** `sys.snapshots` shows a repository that it cannot read as empty. Asking for a snapshot that none has tells them apart. */
async function exists({ sql }: Session, store: Store, repository: string, folder: string): Promise<boolean> {
  return sql(`RESTORE SNAPSHOT ${quoted(repository, 'cdk8s-probe')} UDFS`).then(
    () => true,
    (cause: unknown) => {
      if (!(cause instanceof SqlError)) throw cause;
      if (cause.message.includes('snapshot does not exist')) return true;
      if (isMissingFolder(store, cause)) return false;
      throw folder === LIST_FOLDER
        ? new Stuck({ code: 'list-unreadable', store: storeName(store), detail: cause.message })
        : storeTrouble(store, cause.message);
    },
  );
}

/** A folder that cannot be read counts as a backup of its cluster that cannot be read, and that may be the newest. */
const unreadableFolder = (cluster: string): Snapshot => ({
  ...snapshotOf({
    name: `the folder ${folderOf(cluster)}`,
    repository: '',
    state: 'FAILED',
    started: null,
    finished: null,
    version: null,
    tables: [],
    failures: null,
  }),
  kind: 'auto',
  cluster,
});

/** Every snapshot of every cluster, newest first. It writes nothing, and leaves the folders registered for `purpose`. */
export async function readFolders(session: Session, folders: Folders, purpose: Purpose): Promise<Snapshot[]> {
  const opened = new Map<string, string>();
  const unreadable = new Set<string>();
  const list = (): Promise<Snapshot[]> => listSnapshots(session, folders.store, [...opened.values()]);
  const open = async (folder: string): Promise<void> => {
    const repository = await folders.open(purpose, folder);
    if (repository && (await exists(session, folders.store, repository, folder))) opened.set(folder, repository);
  };

  await open('');
  await open(LIST_FOLDER);
  const first = opened.size > 0 ? await list() : [];
  const clusters = new Set(first.flatMap(({ kind, cluster }) => (kind === 'entry' ? cluster! : [])));
  for (const cluster of clusters)
    // One cluster's damaged folder must not keep the others from being restored by name, or from backing up.
    await open(folderOf(cluster)).catch((cause: unknown) => {
      if (!(cause instanceof Setback && cause.reason.code === 'store-unusable')) throw cause;
      unreadable.add(cluster);
    });
  await unregisterAll(session.sql, purpose, [...opened.values()]);

  // Listed twice, so that one bad moment of the store does not pass for an empty folder.
  const all = opened.size > 0 ? await list() : [];
  for (const [folder, repository] of opened) {
    const [before, now] = [first, all].map((some) => some.some((each) => each.repository === repository));
    if (folder === LIST_FOLDER ? before !== now : before && !now)
      throw storeTrouble(folders.store, 'two listings of its snapshots disagree');
  }
  const silent = [...clusters].filter(
    (cluster) =>
      opened.has(folderOf(cluster)) && !all.some((each) => each.repository === opened.get(folderOf(cluster))),
  );
  const again = silent.length > 0 ? await list() : all;
  return [...[...unreadable].map(unreadableFolder), ...(again.length > all.length ? again : all)];
}

export const readStore = async (session: Session, store: Store, purpose: Purpose): Promise<Snapshot[]> =>
  readFolders(session, await Folders.of(session, store), purpose);

/** Lets `snapshots` work before the first backup. A store that fails is the backup's to report, and not converge's. */
export async function showStore(session: Session): Promise<void> {
  const { backup } = session.config;
  if (!backup || (await registered(session.sql)).some(isOwnStore)) return;
  await readStore(session, backup.store, 'history').catch((cause: unknown) =>
    log.info(`The store is not open yet: ${session.kube.redacted(messageOf(cause))}`),
  );
}
