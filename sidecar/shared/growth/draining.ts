import type { GroupConfig } from '../contract';
import type { Sql } from '../sql';

const SIZES = `SELECT node['name'] AS node, sum(size) AS bytes FROM sys.shards GROUP BY 1`;

/**
 * The size of each node's shards, if a drain could fill disks that grow. A disk's own use says little about that: it
 * counts what the file system reserves, and on NFS or a host's folder, the files of others.
 */
export async function shardBytesOf(sql: Sql, groups: readonly GroupConfig[]): Promise<Map<string, number>> {
  if (!groups.some(({ drain }) => drain > 0) || !groups.some(({ autoGrow }) => autoGrow)) return new Map();
  const rows = await sql<{ node: string; bytes: number | null }>(SIZES);
  return new Map(rows.map(({ node, bytes }) => [node, bytes ?? 0]));
}
