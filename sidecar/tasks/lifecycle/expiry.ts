/** Drops the partitions that are due, each after its archive if the rule asks for one. */
import { RECORDS, type TaskRecord } from '../../shared/contract';
import { tableOf, type LifecycleRule } from '../../shared/lifecycle/contract';
import { condition, periodStart, type Partition, type Table } from '../../shared/lifecycle/partition';
import { log, messageOf } from '../../shared/log';
import { quoted, LEASE_TAG } from '../../shared/sql';
import { Failed, Stuck, Waiting } from '../../shared/step-error';
import type { Session } from '../runtime/context';
import { withLease } from '../runtime/lease';
import { annotationOf } from '../runtime/records';
import { archiveRepository, Archiver } from './archive';
import { unblock } from './blocks';
import { FirstDrop } from './first-drop';
import { withinTimeLimit, type ProgressTracker } from './progress';
import type { Reader } from './roll-ups';
import { confirmAges, needsRowCheck, type RowAges } from './row-ages';
import { survey, type Survey } from './survey';

/** As many partitions as one statement names. */
const BATCH = 50;
/** Longer than a waiting backup ever pauses between two tries. */
const GIVE_WAY_MS = 45_000;

/** An archive holds partitions of one period only, so that a period can be restored by itself. */
export function batchesOf(due: readonly Partition[]): Partition[][] {
  const batches: Partition[][] = [];
  for (const partition of due) {
    const last = batches.at(-1);
    const fits = last && last.length < BATCH && (!partition.wanted.archive || last[0]!.start === partition.start);
    if (fits) last.push(partition);
    else batches.push([partition]);
  }
  return batches;
}

async function drop({ sql }: Session, table: Table, batch: readonly Partition[]): Promise<void> {
  const [where, args] = condition(table, batch);
  await sql(`${LEASE_TAG} */ DELETE FROM ${quoted(...table.path)} WHERE ${where}`, args);
}

export class Expiry {
  private readonly archiver = new Archiver();
  private readonly firstDrop = new FirstDrop();
  /** By commit and table. A run that goes on for another table must not read a damaged archive again in each pass. */
  private readonly failures = new Map<string, Failed>();
  private givingWaySince?: number;
  /** Whether this pass may have left a copy for the next to compare. */
  isReading = false;
  private readonly rowAges: RowAges;

  constructor(rowAges: RowAges) {
    this.rowAges = rowAges;
  }

  async run(
    session: Session,
    rule: LifecycleRule,
    now: number,
    readers: readonly Reader[],
    tracker: ProgressTracker,
  ): Promise<void> {
    const key = `${session.config.revision} ${tableOf(rule)}`;
    const failure = this.failures.get(key);
    if (failure) throw failure;
    await this.giveWay(session);
    await withLease(session, 'lifecycle', async (renew) => {
      try {
        // Again, since a migration or another run may have changed the table before this one got the lease.
        const table = await survey(session.sql, rule, now, readers);
        if (table) await this.expire(session, rule, await this.rowAges.sift(session, table), tracker, renew);
      } catch (cause) {
        if (cause instanceof Failed) this.failures.set(key, cause);
        if (cause instanceof Waiting && cause.reason.code === 'archive-reading') this.isReading = true;
        // Partitions stay blocked only while their archive is under way. Writers must not wait for a store's repair.
        if (!(cause instanceof Waiting))
          await renew()
            .then(() => unblock(session.sql, tableOf(rule)))
            .catch((other: unknown) => log.warn(`A write block stays until the next try: ${messageOf(other)}`));
        throw cause;
      }
    });
  }

  private async expire(
    session: Session,
    rule: LifecycleRule,
    table: Survey,
    tracker: ProgressTracker,
    renew: () => Promise<void>,
  ): Promise<void> {
    const due = tracker.found(
      'drop',
      table.aged.filter(({ wanted }) => wanted.drop),
    );
    const covered = await this.firstDrop.cover(session, rule, table, due, tracker);
    const archived = batchesOf(covered)[0]?.filter(({ wanted }) => wanted.archive) ?? [];
    const lifted = await unblock(session.sql, tableOf(rule), archived);
    const batches = batchesOf(
      covered.map((each) => (lifted.includes(each.ident) ? { ...each, blocked: false } : each)),
    );
    const repository = archived.length > 0 && (await archiveRepository(session));
    for (const batch of withinTimeLimit(session, rule, batches)) {
      const checkStill = needsRowCheck(table) ? await confirmAges(session, table, batch) : undefined;
      const archive = repository && (await this.archiver.archive(session, repository, table, batch, renew));
      await renew();
      await checkStill?.();
      await drop(session, table, batch);
      tracker.did(archive ? ['archive', 'drop'] : ['drop'], batch);
      const periods = [...new Set(batch.map(periodStart))].join(', ');
      log.info(
        `Dropped ${batch.length} partition(s) of ${tableOf(rule)}: ${periods}${archive ? `, in ${archive}` : ''}.`,
      );
    }
    if (covered.length < due.length) throw new Stuck({ code: 'tables-unreadable', tables: [tableOf(rule)] });
  }

  /** A backup only polls for the lease, and could miss every gap. The record may be a killed run's, so this has a limit. */
  private async giveWay(session: Session): Promise<void> {
    if (!session.config.backup) return;
    const { value: backup } = await annotationOf<TaskRecord>(session, RECORDS.backup);
    const isQueued = backup?.steps?.some(({ reasons }) => reasons.some(({ code }) => code === 'turn-taken'));
    const now = session.clock.now();
    if (isQueued && now - (this.givingWaySince ??= now) < GIVE_WAY_MS) throw new Waiting({ code: 'backup-first' });
    this.givingWaySince = undefined;
  }
}
