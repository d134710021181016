/** What `status` says of the backups, and of a blank cluster that its store holds back. */
import type { TaskConfig } from '../../sidecar/shared/contract';
import { explain, explainSteps } from '../../sidecar/shared/reasons/words';
import { DAY } from '../../sidecar/shared/time';
import { someOf } from '../base/text';
import { ANNOTATIONS } from '../kube/names';
import type { KubeObject } from '../kube/object';
import type { Note } from './findings';
import { currentConverge, type Observation } from './observe';
import { reasonsOf } from './records';

export interface Hold {
  readonly id: 'backups-found' | 'store-unknown';
  readonly cause: string;
  readonly next: string;
}

export function holdOf(seen: Observation): Hold | undefined {
  const current = currentConverge(seen);
  const [found] = (['backups-found', 'request-unfit', 'histories-overlap'] as const).flatMap((code) =>
    reasonsOf(current, code),
  );
  const [unknown] = reasonsOf(current, 'store-unknown');
  if (found)
    return {
      id: 'backups-found',
      cause: explain(found),
      next: `Commit that change. To see what the store holds: cdk8s-cratedb snapshots ${seen.name} -n ${seen.namespace}`,
    };
  return (
    unknown && {
      id: 'store-unknown',
      cause: explain(unknown),
      next: 'Converge goes on as soon as it can read the store.',
    }
  );
}

/** How long the remarks on a recovery are shown. */
const RECOVERY_MS = 7 * DAY;

function* recovery({ records: { recovery: record, converge } }: Observation): Iterable<Note> {
  if (record?.state !== 'free' || !(Date.parse(converge?.at ?? '') - (record.at ?? 0) < RECOVERY_MS)) return;
  for (const reason of record.remarks ?? [])
    yield {
      id: 'recovered',
      caveat: reason.code === 'newer-incomplete' ? 'its store has newer data' : undefined,
      text: `This cluster was restored at ${new Date(record.at!).toJSON()}, and ${explain(reason)}`,
    };
}

function* goneTables({ records: { goodBackup }, database, name, namespace }: Observation): Iterable<Note> {
  if (typeof database === 'string') return;
  const live = new Set(database.tables);
  const gone = goodBackup?.tables?.filter((table) => !live.has(table)) ?? [];
  if (gone.length > 0)
    yield {
      id: 'table-gone',
      text: `The last good backup holds ${someOf(gone, 20)}, which the cluster no longer has. To bring a table back: cdk8s-cratedb restore ${name} -n ${namespace} --table TABLE`,
    };
}

export const NO_BACKUPS =
  'has no backups. Name a store under spec.backups, or write backups: false if its data may be lost.';

/** Whether a cluster, rendered or live, has neither a store nor `backups: false`. */
export const lacksBackups = (config: TaskConfig | undefined, objects: Iterable<KubeObject>): boolean =>
  config !== undefined &&
  !config.backup &&
  ![...objects].some(({ metadata }) => metadata.annotations?.[ANNOTATIONS.backups] === 'false');

export function* backupNotes(seen: Observation): Iterable<Note> {
  const { config, records, database } = seen;
  if (lacksBackups(config, seen.statefulSets)) yield { id: 'no-backups', text: `The cluster ${NO_BACKUPS}` };
  if (!config?.backup) return;
  const { backup } = records;
  if (backup?.result === 'failed') {
    const text = explainSteps(backup.steps.filter(({ result }) => result === 'failed')).join('; ');
    const isIncomplete =
      reasonsOf(backup, 'backup-incomplete').length + reasonsOf(backup, 'blob-tables-skipped').length;
    yield { id: 'backup-failed', caveat: `the last backup ${isIncomplete ? 'is incomplete' : 'failed'}`, text };
  }
  const blobs =
    typeof database === 'string'
      ? reasonsOf(backup, 'blob-tables-skipped').flatMap(({ tables }) => tables)
      : database.blobTables;
  if (blobs.length > 0 && !config.backup.skipBlobTables)
    yield {
      id: 'blob-tables',
      text: `Blob tables are in no backup, because CrateDB leaves them out of snapshots: ${blobs.join(', ')}. Copy their blobs in another way, and say so with backups.skipBlobTables: true.`,
    };
  yield* goneTables(seen);
  yield* recovery(seen);
}
