/** Holds a node's stop while that would cost data or the quorum. The grace period ends the wait. */
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { absences, pauseRebuild } from '../shared/away';
import { IS_ACTIVE, excludedNodes, formedClusterId, liveNodes, shardActivity } from '../shared/cluster-state';
import { STOP_TIMES, TOPOLOGY } from '../shared/contract';
import { log, messageOf } from '../shared/log';
import type { Sql } from '../shared/sql';

/** Longer than an election, so that losing the master just now does not pass for having none. */
const MASTERLESS_MS = 10_000;
const POLL_MS = 500;
/** When a whole cluster stops, all nodes announce their absence within this time, and none waits for another. */
const TOGETHER_MS = 5000;

export interface Topology {
  readonly dataNodes: number;
  readonly masters: readonly string[];
  /** How long this node may be away before its shards are rebuilt, in seconds. */
  readonly rebuildDelay?: number;
}

export function readTopology(folder: string): Topology {
  const read = (key: string): string => readFileSync(`${folder}/${key}`, 'utf8');
  return {
    dataNodes: Number(read(TOPOLOGY.dataNodes)),
    masters: read(TOPOLOGY.initialMasters).split(','),
    // It is read only when needed, so that an error here does not cost the stop check.
    get rebuildDelay(): number {
      return Number(read(STOP_TIMES.rebuildDelay));
    },
  };
}

async function shardsOn(sql: Sql, nodeId: string): Promise<{ shards: number; onlyCopies: number }> {
  const [row] = await sql<{ shards: number; onlyCopies: number }>(
    `SELECT count(*) AS shards, count(*) FILTER (WHERE copies > 1 AND active = 1) AS "onlyCopies" FROM (
       SELECT count(*) AS copies, count(*) FILTER (WHERE ${IS_ACTIVE}) AS active, count(*) FILTER (WHERE ${IS_ACTIVE} AND node_id = ?) AS here
       FROM sys.allocations GROUP BY table_schema, table_name, partition_ident, shard_id
     ) AS shards WHERE here > 0`,
    [nodeId],
  );
  return row!;
}

/** Why the node should keep running, or nothing if it may stop. */
export async function whyHold(sql: Sql, name: string, { dataNodes, masters }: Topology): Promise<string | undefined> {
  const nodes = await liveNodes(sql);
  const self = nodes.find((node) => node.name === name);
  if (!self) return undefined;
  // The voting set shrinks with the live nodes, but never below three. So the last two of three or more are both needed.
  const liveMasters = nodes.filter((node) => masters.includes(node.name)).length;
  if (masters.length >= 3 && masters.includes(name) && liveMasters <= 2) return 'it is needed for the quorum';

  const { shards, onlyCopies } = await shardsOn(sql, self.id);
  if (shards === 0) return undefined;
  const liveDataNodes = nodes.filter((node) => !node.name.startsWith('master-')).length;
  const nodeMissing = liveDataNodes < dataNodes;
  // Tables with the default of 0-1 replicas drop theirs when one data node is left, so they show no missing copy.
  if (nodeMissing && liveDataNodes === 1) return 'it is the last data node';
  if (onlyCopies > 0) {
    const { recovering, delayed } = await shardActivity(sql);
    const paused = (await absences(sql)).some(({ since }) => Date.now() - since > TOGETHER_MS);
    // A replica that has no place although every node is there will not get one by waiting.
    if (nodeMissing || recovering || delayed || paused)
      return `it has the only started copy of ${onlyCopies} replicated shard(s)`;
  }
  return (await excludedNodes(sql)).includes(name) ? `it is being drained, and has ${shards} shard(s) left` : undefined;
}

/** Keeps the node's shards from being rebuilt while it is away, if it has any and they have somewhere to go. */
async function announceAbsence(sql: Sql, name: string, { dataNodes, rebuildDelay }: Topology): Promise<void> {
  if (!rebuildDelay || dataNodes < 2) return;
  const self = (await liveNodes(sql)).find((node) => node.name === name);
  if (self && (await shardsOn(sql, self.id)).shards > 0) await pauseRebuild(sql, name, rebuildDelay);
}

/** Resolves when the node may stop, or when nobody waits for the answer any more. */
export async function holdStop(
  sql: Sql,
  name: string,
  topology: () => Topology,
  abandoned: () => boolean,
): Promise<void> {
  let lastAnswer = Date.now();
  let told: string | undefined;
  for (; !abandoned() && Date.now() - lastAnswer < MASTERLESS_MS; await sleep(POLL_MS)) {
    try {
      if (!(await formedClusterId(sql))) continue;
      const reason = await whyHold(sql, name, topology());
      if (!reason) {
        await announceAbsence(sql, name, topology()).catch((cause: unknown) =>
          log.warn(`Cannot pause the rebuilding of shards: ${messageOf(cause)}`),
        );
        break;
      }
      if (reason !== told) log.info(`Holding the stop of ${name}: ${reason}.`);
      [told, lastAnswer] = [reason, Date.now()];
    } catch (cause) {
      // CrateDB is not running. Any other error counts as time without a master.
      if ((cause as NodeJS.ErrnoException).code === 'ECONNREFUSED') break;
    }
  }
  log.info(`Letting ${name} stop.`);
}
