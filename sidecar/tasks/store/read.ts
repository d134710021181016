/**
 * Reads all that a store holds. Each cluster writes to a folder of its own, since CrateDB cannot share a repository.
 * CrateDB cannot list folders either, so each cluster also puts an entry, a snapshot with no data, into LIST_FOLDER.
 * `basePath` itself is where releases before 0.3.0 and the official operator write.
 */
import { snapshotOf, type Snapshot } from '../../shared/backups/snapshot';
import type { Store } from '../../shared/contract';
import { quoted, SqlError } from '../../shared/sql';
import { StepError, Stuck } from '../../shared/step-error';
import type { Session } from '../runtime/context';
import { listSnapshots } from './listing';
import { Folders, storeName, storeTrouble, unregisterAll, type Purpose } from './repository';

export const LIST_FOLDER = '_clusters';

export const folderOf = (cluster: string): string => `cluster-${cluster}`;

/** `sys.snapshots` shows a repository that it cannot read as empty. Asking for a snapshot that none has tells them apart. */
const whyUnreadable = ({ sql }: Session, repository: string): Promise<string | undefined> =>
  sql(`RESTORE SNAPSHOT ${quoted(repository, 'cdk8s-probe')} UDFS`).then(
    () => undefined,
    (cause: unknown) => {
      if (!(cause instanceof SqlError)) throw cause;
      return cause.message.includes('snapshot does not exist') ? undefined : cause.message;
    },
  );

/** Nothing if the folder does not exist. */
async function openReadable(
  session: Session,
  folders: Folders,
  purpose: Purpose,
  folder: string,
): Promise<string | undefined> {
  const wasOpen = folders.known.has(folders.nameOf(purpose, folder));
  const repository = await folders.open(purpose, folder);
  const detail = repository && (await whyUnreadable(session, repository));
  if (!repository || !detail) return repository;
  if (wasOpen) {
    // The folder may have been deleted since, which CrateDB tells only when it opens one.
    await folders.close(repository);
    return openReadable(session, folders, purpose, folder);
  }
  const store = storeName(folders.store);
  throw new Stuck({ code: folder === LIST_FOLDER ? 'list-unreadable' : 'store-unusable', store, detail });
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
    const repository = await openReadable(session, folders, purpose, folder);
    if (repository) opened.set(folder, repository);
  };

  await open('');
  await open(LIST_FOLDER);
  const first = opened.size > 0 ? await list() : [];
  const clusters = new Set(first.flatMap(({ kind, cluster }) => (kind === 'entry' ? cluster! : [])));
  for (const cluster of clusters)
    // One cluster's damaged folder must not keep the others from being restored by name, or from backing up.
    await open(folderOf(cluster)).catch((cause: unknown) => {
      if (!(cause instanceof StepError && cause.reason.code === 'store-unusable')) throw cause;
      unreadable.add(cluster);
    });
  await unregisterAll(session.sql, purpose, [...opened.values()]);

  // CrateDB leaves out a snapshot that it fails to read, so one bad moment must not hide the newest, or all of them.
  const [once, again] = opened.size > 0 ? [await list(), await list()] : [[], []];
  const idOf = ({ repository, name }: Snapshot): string => `${repository}.${name}`;
  const listed = new Set(again.map(idOf));
  const missed = once.some((each) => !listed.has(idOf(each)));
  if (missed || again.some(({ kind, cluster }) => kind === 'entry' && !clusters.has(cluster!)))
    throw storeTrouble(folders.store, 'its list of snapshots keeps changing');
  return [...[...unreadable].map(unreadableFolder), ...again];
}

export const readStore = async (session: Session, store: Store, purpose: Purpose): Promise<Snapshot[]> =>
  readFolders(session, await Folders.of(session, store), purpose);
