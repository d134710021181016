/** Holds a node's stop while that would cost data or the quorum. The grace period ends the wait. */
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { absences, pauseRebuild, resumeRebuild } from '../shared/away';
import { IS_ACTIVE, IS_HERE, excludedNodes, formedClusterId, liveNodes, shardActivity } from '../shared/cluster-state';
import { STOP_TIMES, TOPOLOGY } from '../shared/contract';
import { log, messageOf } from '../shared/log';
import type { Sql } from '../shared/sql';
import { whyVoteNeeded } from './votes';

/** Longer than an election, so that losing the master just now does not pass for having none. */
const MASTERLESS_MS = 10_000;
const POLL_MS = 500;
/** When a whole cluster stops, all nodes announce their absence within this time, and none waits for another. */
const TOGETHER_MS = 5000;

/**
 * A node cannot see that a commit has removed it: Kubernetes does not update the files of a pod that is stopping. It
 * learns that from converge, which comes with the same commit and excludes the node from allocation within this time.
 */
const NOTICE_MS = 30_000;

export interface Topology {
  readonly dataNodes: number;
  readonly masters: readonly string[];
  /** How long this node may be away before its shards are rebuilt, in seconds. */
  readonly rebuildDelay?: number;
}

interface Standing {
  readonly nodes: readonly { readonly id: string; readonly name: string }[];
  /** The nodes that have announced their absence at about the same time. */
  readonly stopping: readonly string[];
  /** Whether its shards are to move off, as in a drain. */
  readonly isExcluded: boolean;
  /** Whether no node stays that could take them, as when the cluster is suspended or deleted. */
  readonly isFullStop: boolean;
}

export function readTopology(folder: string): Topology {
  const read = (key: string): string => readFileSync(`${folder}/${key}`, 'utf8');
  return {
    dataNodes: Number(read(TOPOLOGY.dataNodes)),
    masters: read(TOPOLOGY.initialMasters).split(',').filter(Boolean),
    // It is read only when needed, so that an error here does not cost the stop check.
    get rebuildDelay(): number {
      return Number(read(STOP_TIMES.rebuildDelay));
    },
  };
}

async function shardsOn(sql: Sql, nodeId: string): Promise<{ shards: number; onlyCopies: number }> {
  const [row] = await sql<{ shards: number; onlyCopies: number }>(
    `SELECT count(*) AS shards, count(*) FILTER (WHERE copies > 1 AND active = 1) AS "onlyCopies" FROM (
       SELECT count(*) AS copies, count(*) FILTER (WHERE ${IS_ACTIVE}) AS active
       FROM sys.allocations GROUP BY table_schema, table_name, partition_ident, shard_id HAVING ${IS_HERE}
     ) AS shards`,
    [nodeId],
  );
  return row!;
}

/** Whether a shard of this node has no started copy on any node that stays. */
async function hasLastCopy(sql: Sql, nodeId: string, stopping: readonly string[]): Promise<boolean> {
  const rows = await sql(
    `SELECT shard_id FROM sys.allocations WHERE ${IS_ACTIVE} GROUP BY table_schema, table_name, partition_ident, shard_id
       HAVING ${IS_HERE} AND array_difference(array_agg(node_id), ?::TEXT[]) = [] LIMIT 1`,
    [nodeId, stopping],
  );
  return rows.length > 0;
}

/** What the cluster says of a node that has been waiting since `began`, in milliseconds since 1970. */
async function standing(sql: Sql, name: string, began: number): Promise<Standing> {
  const [nodes, excluded, away] = [await liveNodes(sql), await excludedNodes(sql), await absences(sql)];
  const stopping = away.filter(({ since }) => Math.abs(since - began) < NOTICE_MS).map(({ node }) => node);
  const stays = (node: string): boolean => node !== name && !stopping.includes(node) && !excluded.includes(node);
  return {
    nodes,
    stopping,
    isExcluded: excluded.includes(name),
    isFullStop: stopping.some((node) => node !== name) && !nodes.some((node) => stays(node.name)),
  };
}

const stillDraining = (shards: number): string => `it is being drained, and has ${shards} shard(s) left`;

/** Why the node should keep running, or nothing if it may stop. */
export async function whyHold(
  sql: Sql,
  name: string,
  { dataNodes, masters }: Topology,
  began: number,
): Promise<string | undefined> {
  const nodes = await liveNodes(sql);
  const self = nodes.find((node) => node.name === name);
  if (!self) return undefined;
  const names = nodes.map((node) => node.name);
  const vote = await whyVoteNeeded(sql, name, masters, names);
  if (vote) return vote;
  // Such a node is not asked again, so its vote and its copies are as good as gone.
  const away = await absences(sql);
  const ahead = away.find(
    ({ node, since }) => node !== name && began - since > TOGETHER_MS && nodes.some((each) => each.name === node),
  );
  if (ahead) return `${ahead.node} is about to stop, or has only just returned`;

  const { shards, onlyCopies } = await shardsOn(sql, self.id);
  if (shards === 0) return undefined;
  const liveDataNodes = nodes.filter((node) => !node.name.startsWith('master-')).length;
  const nodeMissing = liveDataNodes < dataNodes;
  // Tables with the default of 0-1 replicas drop theirs when one data node is left, so they show no missing copy.
  if (nodeMissing && liveDataNodes === 1) return 'it is the last data node';
  if (onlyCopies > 0) {
    const { recovering, delayed } = await shardActivity(sql);
    const paused = away.some(({ since }) => Date.now() - since > TOGETHER_MS);
    // A replica that has no place although every node is there will not get one by waiting.
    if (nodeMissing || recovering || delayed || paused)
      return `it has the only started copy of ${onlyCopies} replicated shard(s)`;
  }
  const { isExcluded, isFullStop } = await standing(sql, name, began);
  return isExcluded && !isFullStop ? stillDraining(shards) : undefined;
}

/** Keeps the node's shards from being rebuilt while it is away, if it has any and they have somewhere to go. */
async function announceAbsence(sql: Sql, name: string, { dataNodes, rebuildDelay }: Topology): Promise<void> {
  if (!rebuildDelay || dataNodes < 2) return;
  const self = (await liveNodes(sql)).find((node) => node.name === name);
  if (self && (await shardsOn(sql, self.id)).shards > 0) await pauseRebuild(sql, name, rebuildDelay);
}

/**
 * Why a node that the cluster could spare for a restart should still keep running: it may be leaving for good. Of nodes
 * that stop together, each asks after it has announced its absence, so the last of them knows of all the others.
 */
export async function whyStay(
  sql: Sql,
  name: string,
  { dataNodes }: Topology,
  began: number,
): Promise<string | undefined> {
  if (dataNodes < 2) return undefined;
  const { nodes, stopping, isExcluded, isFullStop } = await standing(sql, name, began);
  const self = nodes.find((node) => node.name === name);
  if (!self || isFullStop) return undefined;
  const { shards } = await shardsOn(sql, self.id);
  if (shards === 0) return undefined;
  if (isExcluded) {
    // No replica could move during the pause that it has asked for.
    await resumeRebuild(sql, (node) => node === name);
    return stillDraining(shards);
  }
  // Where absences are not announced, any other node may be stopping too.
  const gone = nodes.filter((node) => !stopping.includes(name) || stopping.includes(node.name)).map(({ id }) => id);
  return Date.now() < began + NOTICE_MS && (await hasLastCopy(sql, self.id, gone))
    ? 'it has the last copy of a shard, and waits to learn whether a commit has removed it'
    : undefined;
}

/** Resolves when the node may stop, or when nobody waits for the answer any more. */
export async function holdStop(
  sql: Sql,
  name: string,
  topology: () => Topology,
  abandoned: () => boolean,
): Promise<void> {
  let began = Date.now();
  let lastAnswer = began;
  let told: string | undefined;
  // It is not asked again. In a full stop, those that left meanwhile would make the rest indispensable.
  let isSpared = false;
  for (; !abandoned() && Date.now() - lastAnswer < MASTERLESS_MS; await sleep(POLL_MS)) {
    try {
      if (!(await formedClusterId(sql))) continue;
      let reason = isSpared ? undefined : await whyHold(sql, name, topology(), began);
      if (!reason && !isSpared) {
        [isSpared, began] = [true, Date.now()];
        await announceAbsence(sql, name, topology()).catch((cause: unknown) =>
          log.warn(`Cannot pause the rebuilding of shards: ${messageOf(cause)}`),
        );
      }
      reason ??= await whyStay(sql, name, topology(), began);
      if (!reason) break;
      if (reason !== told) log.info(`Holding the stop of ${name}: ${reason}.`);
      [told, lastAnswer] = [reason, Date.now()];
    } catch (cause) {
      // CrateDB is not running. Any other error counts as time without a master.
      if ((cause as NodeJS.ErrnoException).code === 'ECONNREFUSED') break;
    }
  }
  log.info(`Letting ${name} stop.`);
}
