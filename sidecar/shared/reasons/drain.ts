/** The reason codes of drains, and their sentences. */
import { list, type Words } from '../text';

export type DrainReason =
  | { code: 'drain-moving'; nodes: readonly string[]; shards: number }
  /** A planned restart has paused the copying of shards. */
  | { code: 'drain-paused'; nodes: readonly string[] }
  | { code: 'drain-needs-nodes'; nodes: readonly string[] }
  | { code: 'drain-stuck'; nodes: readonly string[]; tables: readonly string[]; detail: string }
  /** CrateDB heeds the allocation filters of these tables, and so not the drain. */
  | { code: 'drain-overridden'; nodes: readonly string[]; tables: readonly string[] }
  /** These nodes still run as master-eligible, although their group no longer is. */
  | { code: 'drain-votes'; nodes: readonly string[] }
  | { code: 'drained'; nodes: readonly string[] }
  | { code: 'nodes-stopping'; nodes: readonly string[] };

export const DRAIN_WORDS: Words<DrainReason> = {
  'drain-moving': ({ nodes, shards }) => `${shards} shard(s) left on ${list(nodes)}`,
  'drain-paused': ({ nodes }) => `the drain of ${list(nodes)} goes on when the node that is restarting is back`,
  'drain-needs-nodes': ({ nodes }) => `${list(nodes)} must join before the drain can finish`,
  'drain-stuck': ({ nodes, tables, detail }) =>
    `${list(nodes)} cannot be emptied: no other node takes the shards of ${list(tables)}. CrateDB says: ${detail}. ` +
    'Lower number_of_replicas of those tables, make room on the other nodes, or remove drain.',
  'drain-overridden': ({ nodes, tables }) =>
    `${list(nodes)} cannot be emptied and kept empty: ${list(tables)} has routing.allocation settings that override a drain. Reset its require, include and exclude._name; an exclude by another attribute can stay.`,
  'drain-votes': ({ nodes }) => `${list(nodes)} must restart without a vote before the drain can finish`,
  drained: ({ nodes }) => `${list(nodes)} empty`,
  'nodes-stopping': ({ nodes }) => `${list(nodes)} still stopping`,
};
