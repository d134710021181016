/** Merges each shard of a partition into one segment, which is smaller and quicker to read. */
import { tableOf, type LifecycleRule } from '../../shared/lifecycle/contract';
import { partitionClause, type Partition, type Table } from '../../shared/lifecycle/partition';
import { isTimeout } from '../../shared/sql';
import { Waiting } from '../../shared/step-error';
import type { Session } from '../runtime/context';
import { runningStatement } from '../store/listing';
import { withinTimeLimit, type ProgressTracker } from './progress';

const TAG = '/* cdk8s:optimize */';
/** How long to stay with OPTIMIZE. One that takes longer goes on, and later passes look for its end. */
const OPTIMIZE_SECONDS = 20;

export async function unmerged({ sql }: Session, { path }: Table, all: readonly Partition[]): Promise<Partition[]> {
  const partitions = all.filter(({ wanted }) => wanted.optimize);
  if (partitions.length === 0) return [];
  const rows = await sql<{ ident: string }>(
    `SELECT partition_ident AS ident FROM sys.segments WHERE table_schema = ? AND table_name = ?
     GROUP BY partition_ident, shard_id, node['id'] HAVING count(*) > 1`,
    path,
  );
  const idents = new Set(rows.map(({ ident }) => ident));
  return partitions.filter(({ ident }) => idents.has(ident));
}

/** One at a time in the whole cluster, since a merge needs as much free disk as its shards take. */
export async function optimize(
  session: Session,
  rule: LifecycleRule,
  table: Table,
  partitions: readonly Partition[],
  tracker: ProgressTracker,
): Promise<void> {
  const busy = new Waiting({ code: 'optimizing', table: tableOf(rule) });
  if (partitions.length > 0 && (await runningStatement(session, TAG))) throw busy;
  for (const partition of withinTimeLimit(session, rule, partitions)) {
    await session
      .sqlWithin(OPTIMIZE_SECONDS)(
        `${TAG} OPTIMIZE TABLE ${partitionClause(table)} WITH (max_num_segments = 1)`,
        partition.values,
      )
      .catch((cause: unknown) => {
        throw isTimeout(cause) ? busy : cause;
      });
    // Until then, queries keep the old segments open, and their space taken.
    await session.sql(`REFRESH TABLE ${partitionClause(table)}`, partition.values);
    tracker.did(['optimize'], [partition]);
  }
}
