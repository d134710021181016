/** The reason codes of the rollout task, and their sentences. */
import type { RolloutWindow } from '../rollout/contract';
import { list, type Words } from '../text';

export type RolloutReason =
  | { code: 'rollout-unapplied'; statefulSet: string }
  /** `left` counts the outdated pods that come after this one. */
  | { code: 'rollout-replacing'; pod: string; left: number; broken?: true }
  | { code: 'rollout-window'; window: RolloutWindow; opens?: string }
  | { code: 'rollout-nodes-down'; nodes: readonly string[] }
  | { code: 'rollout-scaling'; statefulSet: string }
  | { code: 'rollout-red'; tables: readonly string[] }
  | { code: 'rollout-recovering' }
  | { code: 'rollout-only-copy'; node: string; tables: readonly string[] }
  | { code: 'rollout-draining'; node: string }
  /** `node` would give up its vote. `nodes` are those of the master-eligible group that cannot take it yet. */
  | { code: 'rollout-votes'; node: string; nodes: readonly string[] }
  | { code: 'rollout-few-voters'; node: string }
  | { code: 'rollout-disks-full'; nodes: readonly string[] }
  | { code: 'rollout-budget'; pod: string }
  | { code: 'rollout-downgrade'; nodes: readonly string[]; to: string }
  /** A remark, which holds nothing back. */
  | { code: 'rollout-unreplicated'; tables: readonly string[] }
  | { code: 'upgrade-skips'; from: string; to: string }
  | { code: 'upgrade-unchecked' }
  | { code: 'upgrade-old-tables'; to: string; tables: readonly string[] }
  | { code: 'upgrade-refused'; from: string; to: string; reason: string };

export const ROLLOUT_WORDS: Words<RolloutReason> = {
  'rollout-unapplied': ({ statefulSet }) => `the StatefulSet ${statefulSet} is not yet that of this commit`,
  'rollout-replacing': ({ pod, left, broken }) =>
    `replacing ${pod}${broken ? ', which an earlier commit broke' : ''}, with ${left} more to go`,
  'rollout-window': ({ window: { cron, timeZone }, opens }) =>
    `the rollout window ("${cron}" in ${timeZone}) is closed${opens ? ` until ${opens}` : ''}`,
  'rollout-nodes-down': ({ nodes }) => `${list(nodes)} must be in the cluster and ready first`,
  'rollout-scaling': ({ statefulSet }) => `the surplus pods of ${statefulSet} must stop first`,
  'rollout-red': ({ tables }) => `no node stops while ${list(tables)} lacks a primary shard`,
  'rollout-recovering': () => 'no node stops while shards are recovering',
  'rollout-only-copy': ({ node, tables }) =>
    `${node} is next, but has the only started copy of a shard of ${list(tables)}. A replica has a place, and has not started there; sys.allocations says why.`,
  'rollout-draining': ({ node }) => `${node} is next, but its drain has not finished`,
  'rollout-votes': ({ node, nodes }) =>
    `${node} keeps its vote until ${list(nodes)} can take it, as master-eligible and ready`,
  'rollout-few-voters': ({ node }) =>
    `${node} keeps its vote, since fewer than three master-eligible nodes would be left. Raise their replicas.`,
  'rollout-disks-full': ({ nodes }) =>
    `no node stops while a disk of ${list(nodes)} is above a watermark, where it would get no replicas back. Free some space, or set growTo.`,
  'rollout-budget': ({ pod }) => `${pod} is next, but a disruption budget does not allow that now`,
  'rollout-downgrade': ({ nodes, to }) =>
    `${list(nodes)} already ran a newer minor version, whose disks ${to} cannot read. No pod was replaced; set the version back.`,
  'rollout-unreplicated': ({ tables }) =>
    `there are no replicas of ${list(tables)}, or none with a place, so a part of each is away while its node restarts`,
  'upgrade-skips': ({ from, to }) => `a node still runs ${from}, and ${to} is not the next minor version`,
  'upgrade-unchecked': () =>
    'the same commit changes how the tasks reach the nodes, so the running ones cannot be checked. Make that change on the old version first.',
  'upgrade-old-tables': ({ to, tables }) =>
    `${to} cannot read ${list(tables)}, created two major versions earlier. Copy the rows into new tables, and drop the old ones.`,
  'upgrade-refused': ({ from, to, reason }) => `the upgrade from ${from} to ${to} is refused: ${reason}`,
};
