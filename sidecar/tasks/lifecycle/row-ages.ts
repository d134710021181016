/** Checks that the rows of a partition are as old as its rule says, before the partition is dropped. */
import { tableOf } from '../../shared/lifecycle/contract';
import { columnInSql, condition, partitionClause, timeInWords, type Partition } from '../../shared/lifecycle/partition';
import { EARLIEST_PLAUSIBLE } from '../../shared/lifecycle/stated-period';
import type { Reason } from '../../shared/reasons';
import { quoted } from '../../shared/sql';
import { Failed } from '../../shared/step-error';
import type { Session } from '../runtime/context';
import { block } from './blocks';
import { checkUnchanged, settledContents } from './contents';
import type { Survey } from './survey';

/** The query reads one column of a whole partition. */
const READ_SECONDS = 900;
/** For the writes that had got past the block, and that no shard had begun. */
const STRAGGLERS_MS = 2000;

/** Whether partitions of the table may only go once their rows have been read. */
export const needsRowCheck = ({ timeColumns }: Survey): boolean => timeColumns.length > 0;

async function objectionTo({ sqlWithin }: Session, table: Survey, partition: Partition): Promise<Reason | undefined> {
  const { path, timeColumns: columns } = table;
  const time = `greatest(${columns.map((name) => `${columnInSql(name)}::BIGINT`).join(', ')})`;
  const [where, args] = condition(table, [partition]);
  const [row] = await sqlWithin(READ_SECONDS)<Record<'first' | 'last', number | null>>(
    `SELECT min(coalesce(${time}, 0)) AS "first", max(${time}) AS "last" FROM ${quoted(...path)} WHERE ${where}`,
    args,
  );
  const { first, last } = row!;
  const about = { table: tableOf({ table: path }), partition: partition.values, columns };
  if (last !== null && last >= partition.end!)
    return { code: 'period-contradicted', ...about, time: timeInWords(last) };
  return first !== null && first < EARLIEST_PLAUSIBLE ? { code: 'rows-undated', ...about } : undefined;
}

/** A first look, which only reads. So a partition that a wrong rule takes for old is never blocked while it is in use. */
export class RowAges {
  /** A run has many passes, and reads each partition once. */
  private readonly objections = new Map<string, Reason | undefined>();

  /** The table without the partitions whose rows keep them from being dropped. */
  async sift(session: Session, table: Survey): Promise<Survey> {
    if (!needsRowCheck(table)) return table;
    const kept = new Map<Partition, Reason>();
    for (const partition of table.aged.filter(({ wanted }) => wanted.drop)) {
      const key = JSON.stringify([table.path, table.timeColumns, partition.ident, partition.end]);
      if (!this.objections.has(key)) this.objections.set(key, await objectionTo(session, table, partition));
      const objection = this.objections.get(key);
      if (objection) kept.set(partition, objection);
    }
    return { ...table, aged: table.aged.filter((each) => !kept.has(each)), objections: [...kept.values()] };
  }
}

/**
 * The look that counts: it blocks writes, and reads the rows again once every copy shows them all. It returns the check
 * to make just before the drop, that nothing has been written since. Call it with the lease.
 */
export async function confirmAges(
  session: Session,
  table: Survey,
  batch: readonly Partition[],
): Promise<() => Promise<void>> {
  await block(session.sql, table, batch);
  await session.clock.sleep(STRAGGLERS_MS);
  const contents = await settledContents(session, table, batch, 'global_checkpoint');
  for (const partition of batch) {
    await session.sql(`REFRESH TABLE ${partitionClause(table)}`, partition.values);
    const objection = await objectionTo(session, table, partition);
    if (objection) throw new Failed(objection);
  }
  return () => checkUnchanged(session, table, batch, contents);
}
