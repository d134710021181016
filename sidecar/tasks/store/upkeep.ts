/** What converge does for the store of a cluster that is in use. A store that fails is the backup's to report. */
import { REPOSITORY_PREFIX, type RestoreRequest, type Store } from '../../shared/contract';
import { log, messageOf } from '../../shared/log';
import { clusterTag, shortHash } from '../../shared/naming';
import { StateRoles } from '../../shared/state-roles';
import { requestedOnLiveCluster } from '../restore/progress';
import type { Session } from '../runtime/context';
import { withLease } from '../runtime/lease';
import { ownFolder } from './own';
import { folderOf, LIST_FOLDER, readFolders } from './read';
import { Folders } from './repository';

/** If the cluster is lost before its next backup, its successor must still know that this request is not for it. */
async function noteRequest(session: Session, store: Store, request: RestoreRequest): Promise<void> {
  const noted = await StateRoles.read(session.sql, 'noted');
  const id = shortHash([session.clusterId, store, request]);
  if (noted.names.includes(id)) return;
  await withLease(session, 'backup', () => ownFolder(session, store));
  await noted.add(id);
  for (const other of noted.names) await noted.remove(other);
}

export async function maintainStore(session: Session): Promise<void> {
  const { backup, restore } = session.config;
  if (!backup) return;
  try {
    const folders = await Folders.of(session, backup.store);
    const isOpen = (folder: string): boolean =>
      (['backup', 'history'] as const).some((purpose) => folders.known.has(folders.nameOf(purpose, folder)));
    // This lets `snapshots` and `restore` work before the first backup, and before the first with new keys.
    if (!['', LIST_FOLDER, folderOf(clusterTag(session.clusterId))].some(isOpen))
      await readFolders(session, folders, 'history');
    const hasWritten = [...folders.known].some((name) => name.startsWith(REPOSITORY_PREFIX.backup));
    if (restore && (hasWritten || (await requestedOnLiveCluster(session))))
      await noteRequest(session, backup.store, restore.request);
  } catch (cause) {
    log.info(`The store is left to a later run: ${session.kube.redacted(messageOf(cause))}`);
  }
}
