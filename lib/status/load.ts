/** What strains a cluster that runs: a full heap, rejected work, too many shards, and CrateDB's own checks. */
import { NEAR_SHARD_LIMIT, shardLimit } from '../../sidecar/shared/shard-limit';
import { known, type NodeFacts } from './database';
import type { Note } from './findings';
import type { Observation } from './observe';

/** A heap also holds garbage, so a healthy one comes close to this before it is collected. */
const FULL_HEAP_PERCENT = 90;

export interface Shards {
  readonly open: number;
  readonly limit: number;
}

export const heapPercent = ({ used, max }: NonNullable<NodeFacts['heap']>): number => Math.round((100 * used) / max);

export const shardsOf = ({ shardCount, database }: Observation): Shards | undefined =>
  typeof shardCount === 'string' || typeof database === 'string'
    ? undefined
    : { open: shardCount.open, limit: shardLimit(shardCount, database.nodes) };

export function* loadNotes(seen: Observation): Iterable<Note> {
  const nodes = typeof seen.database === 'string' ? [] : seen.database.nodes;
  const full = nodes.flatMap(({ name, heap }) =>
    heap && heapPercent(heap) >= FULL_HEAP_PERCENT ? `${heapPercent(heap)}% on ${name}` : [],
  );
  if (full.length > 0)
    yield {
      id: 'heap-high',
      text: `The heap in use is ${full.join(', ')}. If it stays so, end the statements that fill it, or raise the group's resources.limits.memory, and its heap if that is set.`,
    };
  const rejections = nodes.flatMap(({ name, rejected }) =>
    Object.entries(rejected).map(([pool, count]) => `${count} of the pool ${pool} on ${name}`),
  );
  if (rejections.length > 0)
    yield {
      id: 'rejections',
      text: `Since they started, nodes have rejected tasks because a queue was full: ${rejections.join(', ')}. If that grows, send fewer statements at once, or add CPU or nodes.`,
    };
  const shards = shardsOf(seen);
  if (shards?.limit && shards.open >= NEAR_SHARD_LIMIT * shards.limit)
    yield {
      id: 'shard-limit',
      caveat: `it is ${shards.open < shards.limit ? 'near' : 'at'} its shard limit`,
      text: `The cluster has ${shards.open} of the ${shards.limit} shards that it may have. At the limit, an insert that needs a new partition fails. Drop old partitions, give new ones fewer shards, add data nodes, or raise cluster.max_shards_per_node.`,
    };
  for (const { description } of known(seen.failedChecks)) yield { id: 'check-failed', text: description };
}
