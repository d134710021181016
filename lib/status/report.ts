/** All that `status` says of a cluster, as data. It is what `--format json` prints. */
import { explainSteps } from '../../sidecar/shared/reasons/words';
import { LABELS } from '../kube/names';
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
import { wantedClaims } from './claims';
import { known, type NodeFacts } from './database';
import { drillFacts } from './drill';
import { dashed, lastRun, remembered, type Fact } from './facts';
import type { Diagnosis, Note } from './findings';
import { growthFacts } from './growth';
import { healthOf, type Health } from './health';
import { lifecycleFacts } from './lifecycle';
import { shardsOf, type Shards } from './load';
import { scheduleFacts, targetFacts } from './migrations';
import { notes } from './notes';
import { nodeNameOf, nodeOf, currentConverge, type Observation } from './observe';
import { isSuspended } from './progress';
import type { Target } from './reader';
import { reasonsOf, type Report } from './records';
import type { Statement } from './statements';

export interface NodeStatus
  extends Pick<NodeFacts, 'name' | 'disks'>, Partial<Pick<NodeFacts, 'shards' | 'heap' | 'rejected'>> {
  readonly pod: string;
  readonly state: 'ready' | 'not ready' | 'stopping';
  readonly version?: string;
  readonly remarks: readonly string[];
}

export interface ClusterStatus extends Target {
  /** `stuck` may yet pass, as a claim binds or a node returns. `failed` will not. */
  readonly state: 'settled' | 'progressing' | 'stuck' | 'failed';
  /** The first line. A cluster that the official operator still runs has none. */
  readonly headline?: string;
  readonly nodes: readonly NodeStatus[];
  readonly health?: Health;
  readonly shards?: Shards;
  /** `kill` is the command line that ends it. */
  readonly statements: readonly (Statement & { readonly kill: string })[];
  /** What CrateDB did not answer. */
  readonly unchecked: readonly { readonly subject: string; readonly error: string }[];
  readonly facts: readonly Fact[];
  readonly notes: readonly Note[];
  readonly waiting: readonly string[];
  readonly stuck: readonly (Diagnosis | Hold)[];
  readonly takeover: readonly string[];
}

function nodeStatus(seen: Observation, set: StatefulSet, pod: Pod): NodeStatus {
  const { running, drain, held } = groupView(set);
  const node = nodeOf(seen, pod);
  const drained = ordinalOf(pod) >= running - drain && ordinalOf(pod) < running;
  return {
    name: nodeNameOf(seen, pod),
    pod: pod.metadata.name,
    state: pod.metadata.deletionTimestamp ? 'stopping' : isReady(pod) ? 'ready' : 'not ready',
    version: node?.version ?? imageOf(crateContainerOf(pod)).tag,
    shards: node?.shards,
    disks: node?.disks ?? [],
    heap: node?.heap,
    rejected: node?.rejected,
    remarks: [
      ...(node?.master ? ['master'] : []),
      ...(drained ? [node?.shards === 0 ? 'drained' : 'draining'] : []),
      ...(isUpdated(pod, set) ? [] : [held ? 'held' : 'outdated']),
    ],
  };
}

const SUBJECTS = [
  ['database', "the nodes' shards, disks and heap"],
  ['redPartitions', 'which partitions are red'],
  ['holders', 'where the copies of shards are'],
  ['away', 'planned restarts'],
  ['shardCount', 'the shard limit'],
  ['failedChecks', 'sys.checks'],
  ['statements', 'the running statements'],
] as const;

/** A cause that the health gives already, such as a missing right, is not repeated. */
const unchecked = (seen: Observation): ClusterStatus['unchecked'] =>
  SUBJECTS.flatMap(([key, subject]) => {
    const error = seen[key];
    return typeof error === 'string' && error !== seen.unhealthy ? { subject, error } : [];
  });

function* taskFacts(seen: Observation): Iterable<Fact> {
  const { records, config, now } = seen;
  for (const { metadata, spec, status } of wantedClaims(seen))
    if (
      metadata.labels?.[LABELS.name] &&
      status.capacity &&
      status.capacity.storage !== spec.resources.requests.storage
    )
      yield {
        subject: `Claim ${metadata.name}`,
        text: `has ${status.capacity.storage}, asks for ${spec.resources.requests.storage}`,
      };
  const run = (subject: string, record: Report): Fact =>
    lastRun(subject, record, now, dashed(explainSteps(record.steps).join('; ')));
  if (records.converge) yield run('Last converge', records.converge);
  if (records.backup) yield run('Last backup', records.backup);
  if (!config?.backup) return;
  const [subject, good] = ['Last good backup', records.goodBackup];
  yield good ? remembered(subject, good.at, now, (when) => `${good.message} at ${when}`) : { subject, text: 'none' };
}

/** Where each application finds its login. `status` reads no Secret, so this rests on what converge has reported. */
function connectionFacts(seen: Observation): Fact[] {
  const last = currentConverge(seen);
  const isDone = last?.steps.some(({ step, result }) => step === 'users' && result === 'done');
  const troubled = [...reasonsOf(last, 'connection-unwritable'), ...reasonsOf(last, 'connection-foreign')];
  const waiting = reasonsOf(last, 'connection-waiting');
  const unconfirmed = reasonsOf(last, 'restore-first').length > 0 ? 'waits for the restore' : 'not confirmed yet';
  return (seen.config?.principals ?? []).flatMap(({ name, generate, connection }) => {
    if (!connection && !generate) return [];
    const state = waiting.some((each) => each.name === name)
      ? 'waits for the migrations'
      : isDone
        ? 'up to date'
        : troubled.some((each) => each.name === name)
          ? 'not written'
          : unconfirmed;
    const parts = [
      ...(generate ? [`generated password${generate.rotate ? ` for "${generate.rotate}"` : ''}`] : []),
      ...(connection ? [`connection Secret ${connection.namespace}/${connection.name}`] : []),
    ];
    const [subject, text] = [`User ${name}`, `${parts.join(', ')} (${state})`];
    return last ? remembered(subject, last.at, seen.now, (when) => `${text}, as of ${when}`) : { subject, text };
  });
}

/** The first line is often all that is read, so it never says that a cluster matches without saying what does not. */
function matches(remarks: readonly Note[]): string {
  const caveats = new Set(remarks.flatMap(({ caveat }) => caveat ?? []));
  return `matches its manifests${caveats.size > 0 ? `, but ${new Intl.ListFormat('en-GB').format(caveats)}` : ''}`;
}

export function report(
  seen: Observation,
  { state, waiting, stuck, takeover }: Pick<ClusterStatus, 'state' | 'waiting' | 'stuck' | 'takeover'>,
): ClusterStatus {
  const { namespace, name } = seen;
  const remarks = notes(seen);
  const nodes = seen.statefulSets.flatMap((set) => podsOf(set, seen.pods).map((pod) => nodeStatus(seen, set, pod)));
  return {
    namespace,
    name,
    state,
    headline:
      stuck.length > 0
        ? 'stuck'
        : waiting.length > 0
          ? 'in progress'
          : isSuspended(seen)
            ? 'suspended'
            : matches(remarks),
    nodes,
    health: nodes.length > 0 ? healthOf(seen) : undefined,
    shards: shardsOf(seen),
    statements: known(seen.statements).map((each) => ({
      ...each,
      kill: `cdk8s-cratedb sql ${name} -n ${namespace} -c "KILL '${each.id}'"`,
    })),
    unchecked: unchecked(seen),
    facts: [growthFacts, taskFacts, targetFacts, drillFacts, lifecycleFacts, scheduleFacts, connectionFacts].flatMap(
      (find) => [...find(seen)],
    ),
    notes: remarks,
    waiting,
    stuck,
    takeover,
  };
}
