/**
 * Keeps a blank cluster from burying the one before it. It is held back, with no user, table or backup, until its
 * store is known to have no other cluster's backups, or until one of those has been restored.
 */
import { historyOf } from '../../shared/backups/latest';
import { holdsTables, isBackup, isUnreadable, isWhole, type Snapshot } from '../../shared/backups/snapshot';
import {
  RECORDS,
  REPOSITORY_PREFIX,
  type BackupConfig,
  type Recovery,
  type RestoreConfig,
} from '../../shared/contract';
import { clusterTag, parseSnapshotName } from '../../shared/naming';
import type { Reason } from '../../shared/reasons';
import { Failed, StepError, Waiting } from '../../shared/step-error';
import { HELD_KEY } from '../../shared/tasks';
import type { Remarks, Session } from '../runtime/context';
import { annotationOf } from '../runtime/records';
import { hasHad } from '../store/own';
import { readStore } from '../store/read';
import { registered, storeName } from '../store/repository';
import { wantsAllTables } from './plan';
import { isBlank, openRestore, markRequestSpent } from './progress';
import { noteForgotten } from './tables';

async function recorded(session: Session): Promise<Recovery | undefined> {
  const { value } = await annotationOf<Recovery>(session, RECORDS.recovery);
  return value?.cluster === session.clusterId ? value : undefined;
}

/** A recovery has begun if its store is open, and has not ended while there is no `system`, which every other cluster has. */
async function isHalfRestored({ sql }: Session): Promise<boolean> {
  if (!(await registered(sql)).some((name) => name.startsWith(REPOSITORY_PREFIX.restore))) return false;
  return (await sql("SELECT name FROM sys.users WHERE name = 'system'")).length === 0;
}

/** A cluster that was once seen blank stays held, even if somebody creates a table in it. */
export async function recoveryState(session: Session): Promise<Recovery['state']> {
  const known = await recorded(session);
  if (known || !session.config.backup) return known?.state ?? 'free';
  const blank = (await isBlank(session.sql)) || (await isHalfRestored(session));
  // Read again: if another run's restore made the tables that were just seen, it had written its record before.
  return (await recorded(session))?.state ?? (blank ? 'held' : 'free');
}

/** The version guards against a slow run, which would hold back a cluster that another has let go. */
async function record(session: Session, state: Recovery['state'], remarks?: readonly Reason[]): Promise<void> {
  const { kube, config, clock, clusterId: cluster } = session;
  const { value, version } = await annotationOf<Recovery>(session, RECORDS.recovery);
  const text = JSON.stringify({
    cluster,
    state,
    remarks,
    at: state === 'free' ? clock.now() : undefined,
  } satisfies Recovery);
  if (value?.cluster === cluster && (value.state === 'free' || JSON.stringify(value) === text)) return;
  await kube.patch('ConfigMap', config.stateConfigMap, {
    metadata: { resourceVersion: version, annotations: { [RECORDS.recovery]: text } },
    data: { [HELD_KEY]: state === 'held' ? 'true' : null },
  });
}

/** Whether it asks for some tables or partitions only, or names a snapshot that holds no more than that. */
const isPartial = ({ request, own }: RestoreConfig, all: readonly Snapshot[]): boolean =>
  !wantsAllTables(request) ||
  (own === true &&
    all.some(({ name, kind }) => name === request.snapshot && (kind === 'safety' || kind === 'archive')));

/** Why the file's request would bring back less than the store has. `found` are the other clusters' backups. */
function unfitness(
  restore: RestoreConfig,
  all: readonly Snapshot[],
  found: readonly Snapshot[],
): 'spent' | 'partial' | undefined {
  const { request, own } = restore;
  if (isPartial(restore, all)) return 'partial';
  if (own && request.snapshot === 'latest') return undefined;
  const named = parseSnapshotName(request.snapshot);
  const hasHadIt = (backup: Snapshot): boolean => {
    const entries = all.filter(({ kind, cluster }) => kind === 'entry' && cluster === backup.cluster);
    if (entries.length > 0) return entries.some((entry) => hasHad(entry, request));
    // A cluster of a release before 0.3.0 has left no entry. If it came after the snapshot, it was restored from it.
    return backup.cluster !== named?.cluster && backup.time > (named?.time ?? 0);
  };
  // A cluster that was recovered by it, and lost before its first backup, has left nothing better.
  return found.filter(isBackup).some(hasHadIt) || all.some((each) => hasHad(each, request, true)) ? 'spent' : undefined;
}

/** What the person who recovers a cluster has to know. It throws if `latest` could mean either of two clusters. */
function remarksOn({ config, clusterId }: Session, all: readonly Snapshot[], snapshot: string): Reason[] {
  const users = [
    ...(config.systemPassword.generated ? ['system'] : []),
    ...config.principals.flatMap(({ name, generate }) => (generate ? name : [])),
  ];
  const remarks: Reason[] = users.length > 0 ? [{ code: 'passwords-renewed', users }] : [];
  const named = all.find(({ name }) => name === snapshot);
  if (named?.lacks === 'tables') {
    const whole = all.find((each) => each.cluster === named.cluster && isWhole(each));
    remarks.unshift({ code: 'restored-incomplete', snapshot, whole: whole?.name });
  }
  const [newest] = snapshot === 'latest' ? historyOf(all, clusterTag(clusterId)) : [];
  return newest?.lacks === 'tables' ? [{ code: 'newer-incomplete', snapshot: newest.name }, ...remarks] : remarks;
}

async function readOwnStore(session: Session, { store }: BackupConfig): Promise<Snapshot[]> {
  return readStore(session, store, 'history').catch((cause: unknown) => {
    const reason = cause instanceof StepError ? cause.reason : undefined;
    if (!reason || !('store' in reason && 'detail' in reason)) throw cause;
    throw new Waiting({ code: 'store-unknown', store: reason.store, detail: reason.detail });
  });
}

/** Decides how a held cluster goes on, or throws why it cannot. */
export async function judgeStore(session: Session): Promise<Remarks> {
  const { backup, restore } = session.config;
  const before = await recoveryState(session);
  if (before === 'free') return;
  if (!backup) return record(session, 'free');
  if (!(await recorded(session)) && (await isHalfRestored(session))) await noteForgotten(session);
  if (before === 'held') await record(session, 'held');
  const all = await readOwnStore(session, backup);
  const backups = all.filter(
    (each) => (isBackup(each) || each.kind === 'other') && (holdsTables(each) || isUnreadable(each)),
  );
  const [newest] = backups;
  // With backups of its own, the cluster has only lost its record.
  if (backups.some(({ cluster }) => cluster === clusterTag(session.clusterId))) return record(session, 'free');
  if (!newest) {
    // There is nothing to recover, and a few tables that an earlier cluster once wanted back are no start for this one.
    if (restore && isPartial(restore, all) && all.some((each) => hasHad(each, restore.request)))
      await markRequestSpent(session);
    return record(session, 'free');
  }

  const why = restore && unfitness(restore, all, backups);
  if (restore && !why) {
    const remarks = restore.own && remarksOn(session, all, restore.request.snapshot);
    return record(session, 'requested', remarks);
  }
  if (backup.ifLost) return record(session, 'automatic', remarksOn(session, all, 'latest'));
  await record(session, 'held');
  throw new Failed(
    restore && why
      ? { code: 'request-unfit', newest: newest.name, snapshot: restore.request.snapshot, why }
      : { code: 'backups-found', store: storeName(backup.store), newest: newest.name },
  );
}

/** The restore that `ifLost: restore` stands for. */
export const automaticRestore = ({ store }: BackupConfig): RestoreConfig => ({
  store,
  request: { snapshot: 'latest', type: 'all', tables: [], sections: [], partitions: [] },
  implied: true,
  own: true,
});

/** Lets the cluster go once its restore has succeeded. */
export async function release(session: Session): Promise<Remarks> {
  const { remarks } = (await recorded(session)) ?? {};
  await record(session, 'free', remarks);
  return remarks;
}

/** Whether a restore has yet to succeed, or to be decided on. A `blank` cluster holds all other work back. */
export async function pendingRestore(session: Session): Promise<'blank' | 'live' | undefined> {
  return (await recoveryState(session)) === 'free' ? openRestore(session) : 'blank';
}
