import { existsSync, writeFileSync } from 'node:fs';
import { resumeRebuild } from '../shared/away';
import { isStateHidden, shardActivity } from '../shared/cluster-state';
import type { LocalCrate } from './crate';

/** Within the probe's five seconds. */
const TIMEOUT_MS = 4000;
const GLANCE_MS = 1500;

/**
 * Why this node should get no clients, or nothing if it should. It always needs a master and recovered state.
 * Once after each start of the JVM it also waits for shards to recover, which paces restarts and evictions. To wait
 * for that always would take all nodes out of the Service together. `latch` is a file, so that it outlives the sidecar.
 */
export async function whyNotReady(
  crate: Pick<LocalCrate, 'isServing' | 'sql'>,
  latch: string,
  nodeName: string,
): Promise<string | undefined> {
  const hidden = 'the cluster waits for its data nodes';
  if (!(await crate.isServing(TIMEOUT_MS))) return 'the node has no master';
  // The master answers this one. A busy master must not make every node unready.
  if (existsSync(latch)) return (await isStateHidden(crate.sql(GLANCE_MS)).catch(() => false)) ? hidden : undefined;
  const sql = crate.sql(TIMEOUT_MS);
  if (await isStateHidden(sql)) return hidden;
  await resumeRebuild(sql, (node) => node === nodeName);
  if ((await shardActivity(sql)).recovering) return 'shards are recovering';
  writeFileSync(latch, '');
  return undefined;
}
