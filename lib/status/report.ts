import { ANNOTATIONS } from '../manifests/names';
import { GiB } from '../spec/quantity';
import type { Diagnosis } from './diagnose';
import { isHeld, isReady, isUpdated, podsOf, type Pod, type StatefulSet } from './live';
import type { Observation } from './observe';
import { isSuspended } from './progress';

function table(rows: readonly (readonly string[])[]): string[] {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]!.length));
  return rows.map((row) => `  ${row.map((cell, column) => cell.padEnd(width(column))).join('  ')}`.trimEnd());
}

function nodeRow({ config, database }: Observation, set: StatefulSet, pod: Pod): string[] {
  const ordinal = Number(pod.metadata.name.split('-').at(-1));
  const name = `${config?.groups.find((group) => group.statefulSet === set.metadata.name)?.nodePrefix ?? `${set.metadata.name}-`}${ordinal}`;
  const node = typeof database === 'string' ? undefined : database.nodes.find((each) => each.name === name);
  const drained =
    ordinal >= set.spec.replicas - Number(set.metadata.annotations?.[ANNOTATIONS.drain] ?? 0) &&
    ordinal < set.spec.replicas;
  const notes = [
    node?.master && 'master',
    drained && (node?.shards === 0 ? 'drained' : 'draining'),
    !isUpdated(pod, set) && (isHeld(set) ? 'held' : 'outdated'),
  ];
  return [
    name,
    pod.metadata.deletionTimestamp ? 'stopping' : isReady(pod) ? 'ready' : 'not ready',
    node?.version ??
      pod.spec.containers
        .find((container) => container.name === 'crate')
        ?.image.split(':')
        .at(-1) ??
      '-',
    String(node?.shards ?? '-'),
    node?.size && node.used !== null
      ? `${Math.round((100 * node.used) / node.size)}% of ${(node.size / GiB).toFixed(1)}Gi`
      : '-',
    notes.filter(Boolean).join(', '),
  ];
}

function health({ database }: Observation): string {
  if (typeof database === 'string') return `unknown (${database})`;
  const worst = ['RED', 'YELLOW'].find((level) => database.unhealthy.some((each) => each.health === level));
  return worst ? `${worst} (${database.unhealthy.map((each) => each.table).join(', ')})` : 'GREEN';
}

function taskLines({ records: { converge, backup, goodBackup }, config, claims }: Observation): string[] {
  const line = (label: string, record: typeof converge): string[] =>
    record
      ? [`${label}: ${record.result} at ${record.at}${record.message && ` - ${record.message.replaceAll('\n', '; ')}`}`]
      : [];
  const growing = claims.filter(
    ({ spec, status }) => status.capacity && status.capacity.storage !== spec.resources.requests.storage,
  );
  return [
    ...growing.map(
      ({ metadata, spec, status }) =>
        `Claim ${metadata.name}: has ${status.capacity?.storage}, asks for ${spec.resources.requests.storage}`,
    ),
    ...line('Last converge', converge),
    ...line('Last backup', backup),
    ...(config?.backup
      ? [`Last good backup: ${goodBackup ? `${goodBackup.message} at ${goodBackup.at}` : 'none'}`]
      : []),
  ];
}

export function report(seen: Observation, waits: readonly string[], stuck: readonly Diagnosis[]): string {
  const state =
    stuck.length > 0
      ? 'stuck'
      : waits.length > 0
        ? 'in progress'
        : isSuspended(seen)
          ? 'suspended'
          : 'matches its manifests';
  const nodes = seen.statefulSets.flatMap((set) => podsOf(set, seen.pods).map((pod) => nodeRow(seen, set, pod)));
  return [
    `${seen.namespace}/${seen.name}: ${state}`,
    ...(nodes.length > 0
      ? [...table([['NODE', 'STATE', 'VERSION', 'SHARDS', 'DISK', ''], ...nodes]), `Health: ${health(seen)}`]
      : []),
    ...taskLines(seen),
    ...waits.map((wait) => `Waiting: ${wait}`),
    ...stuck.flatMap(({ id, cause, next }) => [`Stuck [${id}]: ${cause}`, `  Next: ${next}`]),
  ].join('\n');
}
