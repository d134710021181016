import { explainSteps } from '../../sidecar/shared/reasons/words';
import { columns } from '../base/text';
import {
  crateContainerOf,
  groupView,
  imageOf,
  isReady,
  isUpdated,
  ordinalOf,
  podsOf,
  type Pod,
  type StatefulSet,
} from '../kube/reader';
import type { Hold } from './backups';
import { usageOf } from './disks';
import { drillLines } from './drill';
import type { Diagnosis, Note } from './findings';
import { lifecycleLines } from './lifecycle';
import { scheduleLines, targetLines } from './migrations';
import { notes } from './notes';
import { nodeNameOf, nodeOf, currentConverge, type Observation } from './observe';
import { isSuspended } from './progress';
import { reasonsOf, type Report } from './records';

function nodeRow(seen: Observation, set: StatefulSet, pod: Pod): string[] {
  const { running, drain, held } = groupView(set);
  const node = nodeOf(seen, pod);
  const drained = ordinalOf(pod) >= running - drain && ordinalOf(pod) < running;
  const remarks = [
    node?.master && 'master',
    drained && (node?.shards === 0 ? 'drained' : 'draining'),
    !isUpdated(pod, set) && (held ? 'held' : 'outdated'),
  ];
  return [
    nodeNameOf(seen, pod),
    pod.metadata.deletionTimestamp ? 'stopping' : isReady(pod) ? 'ready' : 'not ready',
    node?.version ?? imageOf(crateContainerOf(pod)).tag ?? '-',
    String(node?.shards ?? '-'),
    node?.disks.map(usageOf).join(', ') || '-',
    remarks.filter(Boolean).join(', '),
  ];
}

function health({ database }: Observation): string {
  if (typeof database === 'string') return `unknown (${database})`;
  const worst = ['RED', 'YELLOW'].find((level) => database.unhealthy.some((each) => each.health === level));
  return worst ? `${worst} (${database.unhealthy.map((each) => each.table).join(', ')})` : 'GREEN';
}

function taskLines({ records: { converge, backup, goodBackup }, config, claims }: Observation): string[] {
  const line = (label: string, record: Report | undefined): string[] => {
    const words = explainSteps(record?.steps ?? []).join('; ');
    return record ? [`${label}: ${record.result} at ${record.at}${words && ` - ${words}`}`] : [];
  };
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

/** Where each application finds its login. `status` reads no Secret, so this rests on what converge has reported. */
function connectionLines(seen: Observation): string[] {
  const last = currentConverge(seen);
  const isDone = last?.steps.some(({ step, result }) => step === 'users' && result === 'done');
  const troubled = [...reasonsOf(last, 'connection-unwritable'), ...reasonsOf(last, 'connection-foreign')];
  return (seen.config?.principals ?? []).flatMap(({ name, generate, connection }) => {
    if (!connection && !generate) return [];
    const state = isDone
      ? 'up to date'
      : troubled.some((each) => each.name === name)
        ? 'not written'
        : 'not confirmed yet';
    const parts = [
      ...(generate ? [`generated password${generate.rotate ? ` for "${generate.rotate}"` : ''}`] : []),
      ...(connection ? [`connection Secret ${connection.namespace}/${connection.name}`] : []),
    ];
    return `User ${name}: ${parts.join(', ')} (${state})`;
  });
}

/** The first line is often all that is read, so it never says that a cluster matches without saying what does not. */
function matches(remarks: readonly Note[]): string {
  const caveats = new Set(remarks.flatMap(({ caveat }) => caveat ?? []));
  return `matches its manifests${caveats.size > 0 ? `, but ${new Intl.ListFormat('en-GB').format(caveats)}` : ''}`;
}

export function report(seen: Observation, waits: readonly string[], stuck: readonly (Diagnosis | Hold)[]): string {
  const remarks = notes(seen);
  const state =
    stuck.length > 0 ? 'stuck' : waits.length > 0 ? 'in progress' : isSuspended(seen) ? 'suspended' : matches(remarks);
  const nodes = seen.statefulSets.flatMap((set) => podsOf(set, seen.pods).map((pod) => nodeRow(seen, set, pod)));
  return [
    `${seen.namespace}/${seen.name}: ${state}`,
    ...(nodes.length > 0
      ? [
          columns([['NODE', 'STATE', 'VERSION', 'SHARDS', 'DISK', ''], ...nodes]).replace(/^/gm, '  '),
          `Health: ${health(seen)}`,
        ]
      : []),
    ...taskLines(seen),
    ...targetLines(seen),
    ...drillLines(seen),
    ...lifecycleLines(seen),
    ...scheduleLines(seen),
    ...connectionLines(seen),
    ...remarks.map(({ id, text }) => `Note [${id}]: ${text}`),
    ...waits.map((wait) => `Waiting: ${wait}`),
    ...stuck.flatMap(({ id, cause, next }) => [`Stuck [${id}]: ${cause}`, `  Next: ${next}`]),
  ].join('\n');
}
