/** Which partitions and tables have lost a shard, and whether it may still come back. */
import {
  covers,
  inWords,
  keyOf,
  partitionColumns,
  type TableOrPartition,
} from '../../../sidecar/shared/restore/partitions';
import { isComing, isStarted, primaries } from '../../../sidecar/shared/restore/watch';
import type { Sql } from '../../../sidecar/shared/sql';
import { counted } from '../../../sidecar/shared/text';
import type { Call } from '../call';
import type { LiveCluster } from '../cluster';

/** A table with all rows of a partition that is being filled again. Some of them are in no snapshot. */
export const RESCUED_PREFIX = 'cdk8s_rescued_';

export async function lostParts(sql: Sql): Promise<TableOrPartition[]> {
  const shards = (await primaries(sql)).filter((each) => !isStarted(each));
  const parts: TableOrPartition[] = [];
  for (const { schema, table, values } of new Map(shards.map((each) => [keyOf(each), each])).values()) {
    const columns = values.length > 0 ? await partitionColumns(sql, { schema, table }) : undefined;
    parts.push({ schema, table, partition: columns && { columns, values } });
  }
  return parts;
}

/** Throws unless the shards are gone for good. Once the table or partition is replaced, a node that returns deletes its old shards. */
export async function checkLost(
  call: Call,
  sql: Sql,
  cluster: LiveCluster,
  part: TableOrPartition,
  accepted?: boolean,
): Promise<void> {
  const missing = (await primaries(sql)).filter((each) => covers(part, each) && !isStarted(each));
  if (missing.length === 0) throw new Error(`${inWords(part)} has all its shards again, so it was not replaced.`);
  const found = missing.find((each) => isComing(each) || /in-sync/.test(each.explanation ?? ''));
  if (found)
    throw new Error(
      `${inWords(part)} is not lost, so it was not replaced. CrateDB says of a shard: ${found.explanation ?? 'it is recovering'}. To learn more: ${call.commandLine('status')}`,
    );
  const wanted = cluster.statefulSets.reduce((sum, { spec }) => sum + (spec.replicas ?? 1), 0);
  const away = wanted - (await sql('SELECT id FROM sys.nodes')).length;
  if (away > 0 && !accepted)
    throw new Error(
      `The cluster lacks ${counted(away, 'node')}, which may still hold the shards of ${inWords(part)}, with rows that no backup has. Bring every node back first, with a blank disk if its own is lost. If one cannot return, add --accept-data-loss.`,
    );
}
