/**
 * The report as text. It is made from the data alone, so `--format json` cannot say anything else.
 * Every line is made printable, since any client can choose a partition's value or the text of an error.
 */
import { columns, printable } from '../base/text';
import { usageOf } from './disks';
import { lasting } from './facts';
import { healthInWords } from './health';
import { heapPercent } from './load';
import type { ClusterStatus, NodeStatus } from './report';

const nodeRow = ({ name, state, version, shards, disks, heap, remarks }: NodeStatus): string[] => [
  name,
  state,
  version ?? '-',
  String(shards ?? '-'),
  disks.map(usageOf).join(', ') || '-',
  heap ? `${heapPercent(heap)}%` : '-',
  remarks.join(', '),
];

export function textOf(cluster: ClusterStatus): string {
  const { namespace, name, headline, nodes, health, shards } = cluster;
  const table = [['NODE', 'STATE', 'VERSION', 'SHARDS', 'DISK', 'HEAP', ''], ...nodes.map(nodeRow)];
  return [
    ...(headline ? [`${namespace}/${name}: ${headline}`] : []),
    ...(nodes.length > 0 ? columns(table).replace(/^/gm, '  ').split('\n') : []),
    ...(health ? [`Health: ${healthInWords(health)}`] : []),
    ...(shards ? [`Shards: ${shards.open} of at most ${shards.limit}`] : []),
    ...cluster.statements.flatMap(({ seconds, user, node, text, kill }) => [
      `Running for ${lasting(seconds * 1000)}, by ${user} on ${node}: ${text}`,
      `  To end it: ${kill}`,
    ]),
    ...cluster.unchecked.map(({ subject, error }) => `Not checked: ${subject} (${error})`),
    ...cluster.facts.map(({ subject, text }) => `${subject}: ${text}`),
    ...cluster.notes.map(({ id, text }) => `Note [${id}]: ${text}`),
    ...cluster.waiting.map((wait) => `Waiting: ${wait}`),
    ...cluster.stuck.flatMap(({ id, cause, next }) => [`Stuck [${id}]: ${cause}`, `  Next: ${next}`]),
    ...cluster.takeover,
  ]
    .map(printable)
    .join('\n');
}

/** A row for each cluster. */
export const listOf = (clusters: readonly ClusterStatus[]): string =>
  columns([
    ['NAMESPACE', 'NAME', 'READY', 'VERSION', 'HEALTH', 'STATE'],
    ...clusters.map(({ namespace, name, nodes, health, headline, state, stuck }) => [
      namespace,
      name,
      `${nodes.filter((node) => node.state === 'ready').length}/${nodes.length}`,
      [...new Set(nodes.flatMap(({ version }) => version ?? []))].join(', ') || '-',
      health?.level ?? '-',
      [headline ?? state, ...new Set(stuck.map(({ id }) => `[${id}]`))].join(' '),
    ]),
  ]);
