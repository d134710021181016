/** Takes a safety snapshot of a table before the first drop by a rule that drops more than before, or has another table. */
import { tableOf, type LifecycleRule } from '../../shared/lifecycle/contract';
import { isAmong, type Partition, type StoredPartition } from '../../shared/lifecycle/partition';
import { log } from '../../shared/log';
import { shortHash } from '../../shared/naming';
import type { Session } from '../runtime/context';
import { storeSql } from '../store/listing';
import { safetySnapshot } from '../store/safety';
import { partitionIds, remember } from './memory';
import type { ProgressTracker } from './progress';
import type { Survey } from './survey';

export class FirstDrop {
  /** The ids of the partitions that this run has put into such a snapshot. */
  private readonly saved = new Set<string>();

  /** Returns those of the due partitions that may go. One that has lost a shard is in no snapshot. Call it with the lease. */
  async cover(
    session: Session,
    rule: LifecycleRule,
    table: Survey,
    due: readonly Partition[],
    tracker: ProgressTracker,
  ): Promise<readonly Partition[]> {
    const { sql, config } = session;
    if (!config.backup || due.length === 0 || (await remember(session, rule, table))) return due;
    const ids = await partitionIds(sql, table.path);
    const lost = await sql<{ ident: string }>(
      'SELECT DISTINCT partition_ident AS ident FROM sys.allocations WHERE table_schema = ? AND table_name = ? AND "primary" AND node_id IS NULL',
      table.path,
    );
    const idOf = ({ ident }: Partition): string =>
      lost.some((each) => each.ident === ident) ? '' : (ids.get(ident) ?? '');
    const unsaved = due.filter((partition) => idOf(partition) && !this.saved.has(idOf(partition)));
    if (unsaved[0]) {
      // The hash keeps a snapshot that began before a swap from being taken for one of this table.
      const label = `lifecycle-${tableOf(rule).slice(0, 70)}-${shortHash(idOf(unsaved[0])).slice(0, 6)}`;
      const snapshot = await safetySnapshot(session, label, [table.path], { partly: true });
      const held = snapshot ? await this.heldBy(session, snapshot, table, unsaved) : unsaved;
      for (const partition of held) this.saved.add(idOf(partition));
      if (snapshot) {
        tracker.snapshot = snapshot;
        log.info(`Took the snapshot ${snapshot} before dropping from ${tableOf(rule)}.`);
        await remember(session, rule, table, this.saved);
      }
    }
    return due.filter((partition) => this.saved.has(idOf(partition)));
  }

  private async heldBy(
    session: Session,
    name: string,
    table: Survey,
    some: readonly Partition[],
  ): Promise<Partition[]> {
    const [row] = await storeSql(session, session.config.backup!.store)<{ partitions: StoredPartition[] | null }>(
      "SELECT table_partitions AS partitions FROM sys.snapshots WHERE name = ? AND state = 'SUCCESS'",
      [name],
    );
    return some.filter(isAmong(table, row?.partitions));
  }
}
