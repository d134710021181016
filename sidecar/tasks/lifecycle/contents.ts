/** Tells whether partitions have been written to, between the moment when they were read and their drop. */
import { tableOf } from '../../shared/lifecycle/contract';
import type { Partition, Table } from '../../shared/lifecycle/partition';
import { shortHash } from '../../shared/naming';
import { Stuck } from '../../shared/step-error';
import type { Session } from '../runtime/context';

/** How long the last writes may take to reach the disk. A table with an asynchronous translog needs five seconds. */
const SETTLING_MS = 90_000;

/** The last write that the primary has stored, or that every copy has. */
type Checkpoint = 'local_checkpoint' | 'global_checkpoint';

interface Primary {
  readonly ident: string;
  readonly id: number;
  readonly path: string;
  readonly writes: Readonly<Record<'max_seq_no' | Checkpoint, number>> | null;
}

/**
 * A hash of what the partitions hold. Every write raises a shard's sequence number, and a partition that a late row
 * creates again has another id in its path. It ends an archive's name, so a snapshot of that name has just these rows.
 * Nothing while a write is under way.
 */
async function contentsOf(
  { sql, clusterId }: Session,
  { path }: Table,
  batch: readonly Partition[],
  checkpoint: Checkpoint = 'local_checkpoint',
): Promise<string | undefined> {
  const table = tableOf({ table: path });
  const primaries = await sql<Primary>(
    `SELECT partition_ident AS ident, id, path, seq_no_stats AS writes FROM sys.shards WHERE schema_name = ? AND table_name = ?
       AND partition_ident = ANY(?) AND "primary" AND routing_state IN ('STARTED', 'RELOCATING') ORDER BY 1, 2`,
    [...path, batch.map(({ ident }) => ident)],
  );
  if (primaries.length !== batch.reduce((sum, { shards }) => sum + shards, 0))
    throw new Stuck({ code: 'primaries-missing', tables: [table] });
  if (primaries.some(({ writes }) => !writes || writes[checkpoint] !== writes.max_seq_no)) return undefined;
  const shards = primaries.map((each) => [each.ident, each.path.split('/').slice(-2), each.writes!.max_seq_no]);
  return shortHash([clusterId, table, shards]);
}

const unsettled = ({ path }: Table): Stuck => new Stuck({ code: 'archive-unsettled', table: tableOf({ table: path }) });

/** A block does not wait for the writes that have already got past it. */
export async function settledContents(
  session: Session,
  table: Table,
  batch: readonly Partition[],
  checkpoint?: Checkpoint,
): Promise<string> {
  for (const end = session.clock.now() + SETTLING_MS; session.clock.now() < end; await session.clock.sleep(1000)) {
    const contents = await contentsOf(session, table, batch, checkpoint);
    if (contents) return contents;
  }
  throw unsettled(table);
}

export async function checkUnchanged(
  session: Session,
  table: Table,
  batch: readonly Partition[],
  contents: string,
): Promise<void> {
  if ((await contentsOf(session, table, batch)) !== contents) throw unsettled(table);
}
