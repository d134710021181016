/** Deletes the snapshots that this cluster's backups no longer need. */
import { expired } from '../../shared/backups/keep';
import { isUnreadable } from '../../shared/backups/snapshot';
import type { BackupConfig } from '../../shared/contract';
import { log } from '../../shared/log';
import { clusterTag } from '../../shared/naming';
import { CODES, isTimeout, quoted, unless } from '../../shared/sql';
import { Waiting } from '../../shared/step-error';
import { drilledSnapshot } from '../drill/records';
import { neededSnapshot, runningRestore } from '../restore/progress';
import type { Remarks, Session } from '../runtime/context';
import { listSnapshots, runningStatement } from '../store/listing';

export async function prune(session: Session, { store, keep }: BackupConfig, repository: string): Promise<Remarks> {
  const { sql, clock, clusterId } = session;
  // A restore reads the store under another repository's name, so CrateDB would not protect its snapshot.
  const restoring = await runningRestore(session);
  if (restoring) throw new Waiting({ code: 'restore-running', snapshot: restoring });
  if (await runningStatement(session, `DROP SNAPSHOT ${quoted(repository)}`))
    throw new Waiting({ code: 'snapshots-busy' });
  const all = await listSnapshots(session, store, [repository]);
  const own = all.filter(({ cluster }) => cluster === clusterTag(clusterId));
  const spared = [await neededSnapshot(session), await drilledSnapshot(session)];
  for (const { name } of expired(own, keep, clock.now()).filter((snapshot) => !spared.includes(snapshot.name))) {
    await sql(`DROP SNAPSHOT ${quoted(repository, name)}`)
      .catch(unless(CODES.snapshotUnknown))
      .catch((cause: unknown) => {
        throw isTimeout(cause) ? new Waiting({ code: 'snapshots-busy' }) : cause;
      });
    log.info(`Deleted the snapshot ${name}.`);
  }
  const snapshots = own.filter(isUnreadable).map(({ name }) => name);
  return snapshots.length > 0 ? [{ code: 'snapshots-unreadable', snapshots }] : [];
}
