/** The backup task: one snapshot of all that can be read, and then retention. */
import { randomBytes } from 'node:crypto';
import { isRebuildPaused } from '../../shared/away';
import { userTables, type Snapshot } from '../../shared/backups/snapshot';
import { shardActivity } from '../../shared/cluster-state';
import { RECORDS, type GoodBackup, type Store, type TaskRecord } from '../../shared/contract';
import { JOB_VARIABLE } from '../../shared/migrations';
import { Failed, Waiting } from '../../shared/step-error';
import { clearCopies } from '../lifecycle/copies';
import { pendingRestore } from '../restore/recovery';
import { connect } from '../runtime/connect';
import type { Remarks, Session } from '../runtime/context';
import { withLease } from '../runtime/lease';
import { annotate, annotationOf, MOST_RECORDED_TABLES, recordOf } from '../runtime/records';
import type { Pass } from '../runtime/run';
import { inventory, readableOf, unreadableAmong, type Inventory } from '../store/contents';
import { SnapshotTaker, type Order } from '../store/taking';
import { prune } from './retention';

/** How long a backup waits for a shard that is on its way back, before it leaves that out. */
const RED_WAIT_MS = 300_000;

/** A snapshot of a cluster that is about to be restored would be empty. */
async function awaitRestore(session: Session): Promise<void> {
  if ((await pendingRestore(session)) !== 'blank') return;
  const { value: last } = await annotationOf<TaskRecord>(session, RECORDS.converge);
  const stop = last?.steps?.find(({ step, result }) => (step === 'store' || step === 'restore') && result === 'failed');
  const reason = { code: session.config.restore && stop?.step !== 'store' ? 'restore-first' : 'store-first' } as const;
  throw stop && last?.revision === session.config.revision ? new Failed(reason) : new Waiting(reason);
}

/** One backup, across the passes of a run. */
export class Backup {
  private readonly nonce: string;
  private readonly kind: 'auto' | 'manual';
  private readonly taking = new SnapshotTaker();
  private redSince?: number;
  /** What the cluster had when the snapshot began. Unknown for one that an earlier run began. */
  private before?: Inventory & { readonly lacking: readonly string[] };
  /** Set once it is in the store, even if it is incomplete. */
  snapshot?: Snapshot;

  /** `nonce` keeps apart the snapshots of runs that start in the same second. */
  constructor(nonce: string, kind: 'auto' | 'manual' = 'manual') {
    [this.nonce, this.kind] = [nonce, kind];
  }

  /** It fails if the snapshot lacks a table. */
  async take(session: Session, store: Store): Promise<Remarks> {
    if (!this.snapshot) {
      await awaitRestore(session);
      const snapshot = await this.taking.take(session, store, {
        kind: this.kind,
        label: this.nonce,
        underLease: (action) => withLease(session, 'backup', action),
        contents: () => this.contents(session),
        adopts: () => true,
      });
      if (snapshot.lacks !== 'tables') await this.record(session, snapshot);
      this.snapshot = snapshot;
    }
    const { name, lacks } = this.snapshot;
    if (lacks !== 'tables') return [{ code: 'snapshot-taken', snapshot: name }];
    const now = this.before ? undefined : await inventory(session.sql);
    const tables = this.before?.lacking ?? unreadableAmong(now!, now!.tables);
    throw new Failed({ code: 'backup-incomplete', snapshot: name, tables });
  }

  private async contents({ sql, clock, config }: Session): ReturnType<Order['contents']> {
    await clearCopies(sql);
    const found = await inventory(sql);
    const isComing = found.red.size > 0 && ((await isRebuildPaused(sql)) || (await shardActivity(sql)).recovering);
    if (isComing && clock.now() - (this.redSince ??= clock.now()) < RED_WAIT_MS)
      throw new Waiting({ code: 'primaries-awaited', tables: [...found.red.keys()] });
    if (unreadableAmong(found, found.tables).length === 0) {
      this.before = { ...found, lacking: [] };
      const lacksBlobs = found.blobTables.length > 0 && !config.backup?.skipBlobTables;
      return { clause: 'ALL', args: [], lacks: lacksBlobs ? 'blobs' : undefined };
    }
    const { contents, lacking } = await readableOf(sql, found, found.tables);
    if (!contents) throw new Failed({ code: 'tables-unreadable', tables: lacking });
    this.before = { ...found, lacking };
    return { ...contents, lacks: 'tables' };
  }

  private async record(session: Session, snapshot: Snapshot): Promise<void> {
    const tables = userTables(snapshot).sort().slice(0, MOST_RECORDED_TABLES);
    // Counted before and after, since neither count is of the snapshot's own moment.
    const { filled } = await inventory(session.sql);
    const reasons = [{ code: 'snapshot-taken', snapshot: snapshot.name } as const];
    const record: GoodBackup = {
      ...recordOf(session, 'done', [{ step: 'snapshot', result: 'done', reasons }]),
      message: snapshot.name,
      tables,
      filled: this.before?.filled.filter((table) => tables.includes(table) && filled.includes(table)),
    };
    await annotate(session, RECORDS.goodBackup, record);
  }
}

/** Kubernetes names the Jobs of a CronJob after it and their minute, which has eight digits until the year 2160. */
export const kindOfJob = (job: string | undefined): 'auto' | 'manual' =>
  job === undefined || /^crate-backup-.+-\d{8}$/.test(job) ? 'auto' : 'manual';

export function backupTask(
  nonce: string = randomBytes(2).toString('hex'),
  kind: 'auto' | 'manual' = kindOfJob(process.env[JOB_VARIABLE]),
): Pass {
  const backup = new Backup(nonce, kind);
  return async (context, steps) => {
    const settings = context.config.backup;
    if (!settings) throw new Failed({ code: 'backups-removed' });
    const session = await connect(context);
    await steps.run('snapshot', () => backup.take(session, settings.store));
    const { snapshot } = backup;
    if (!snapshot) return;
    if (snapshot.lacks === 'blobs')
      await steps.run('blobs', async () => {
        throw new Failed({ code: 'blob-tables-skipped', tables: (await inventory(session.sql)).blobTables });
      });
    await steps.run('retention', () => prune(session, settings, snapshot.repository));
  };
}
