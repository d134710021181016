/** Chooses the snapshot that a drill restores. */
import { isBackup, isUnreadable, isWhole, type Snapshot } from '../../shared/backups/snapshot';
import { RECORDS, type GoodBackup } from '../../shared/contract';
import { clusterTag, parseSnapshotName } from '../../shared/naming';
import { Failed, Stuck } from '../../shared/step-error';
import { annotationOf } from '../runtime/records';
import { readStore } from '../store/read';
import type { DrillSession } from './session';

export interface Source {
  readonly snapshot: Snapshot;
  /** The tables that held rows when it was taken, as far as its backup has recorded that. */
  readonly filled: readonly string[];
}

/** The backups of the live cluster, newest first. */
export const backupsOf = async (session: DrillSession): Promise<Snapshot[]> =>
  (await readStore(session, session.drill.store, 'restore')).filter(
    (each) => isBackup(each) && each.cluster === clusterTag(session.clusterId),
  );

/**
 * The backup that `latest` would restore, or the newest of a cluster that has never had a table. An older one never
 * stands in for it, although CrateDB lists a snapshot that it cannot read as failed, or not at all.
 */
export async function newestBackup(session: DrillSession): Promise<Source> {
  // Read first, so that the listing is at least as new.
  const { value: recorded } = await annotationOf<GoodBackup>(session, RECORDS.goodBackup);
  const listed = await backupsOf(session);
  const snapshot = listed.find(isWhole) ?? listed.find(({ state, lacks }) => state === 'SUCCESS' && lacks !== 'tables');
  const last = recorded && parseSnapshotName(recorded.message);
  const isUnlisted =
    last?.cluster === clusterTag(session.clusterId) && !listed.some(({ name }) => name === recorded!.message);
  const newer = [...(isUnlisted ? [{ ...last, name: recorded!.message }] : []), ...listed.filter(isUnreadable)].find(
    ({ time }) => time > (snapshot?.time ?? 0),
  );
  if (newer) throw new Stuck({ code: 'drill-unreadable', snapshot: newer.name });
  if (!snapshot) throw new Failed({ code: 'drill-no-backup' });
  return { snapshot, filled: recorded?.message === snapshot.name ? (recorded.filled ?? []) : [] };
}
