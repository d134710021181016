/** What converge does for the store of a cluster that is in use. A store that fails is the backup's to report. */
import { isOwnStore } from '../../backups/snapshot';
import { REPOSITORY_PREFIX, type RestoreRequest, type Store } from '../../contract';
import { log, messageOf } from '../../log';
import { Markers } from '../../markers';
import { shortHash } from '../../naming';
import type { Session } from '../context';
import { withTurn } from '../turn';
import { ownFolder } from './own';
import { readStore } from './read';
import { registered } from './repository';

/** If the cluster is lost before its next backup, its successor must still know that this request is not for it. */
async function noteRequest(session: Session, store: Store, request: RestoreRequest): Promise<void> {
  const noted = await Markers.read(session.sql, 'noted');
  const id = shortHash([session.clusterId, store, request]);
  if (noted.names.includes(id)) return;
  await withTurn(session, 'backup', () => ownFolder(session, store));
  await noted.add(id);
  for (const other of noted.names) await noted.remove(other);
}

export async function tendStore(session: Session): Promise<void> {
  const { backup, restore } = session.config;
  if (!backup) return;
  const repositories = await registered(session.sql);
  try {
    // This lets `snapshots` work before the first backup.
    if (!repositories.some(isOwnStore)) await readStore(session, backup.store, 'history');
    else if (restore && repositories.some((name) => name.startsWith(REPOSITORY_PREFIX.backup)))
      await noteRequest(session, backup.store, restore.request);
  } catch (cause) {
    log.info(`The store is left to a later run: ${session.kube.redacted(messageOf(cause))}`);
  }
}
