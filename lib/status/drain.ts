/**
 * Whether a drain has finished, and the proof of that which the next commit carries in `spec.drained`.
 *
 * A proof is a mark of the live objects, followed by a checksum of that mark and the drain. So `plan` can tell from Git
 * alone which drain a proof is for, and only the cluster gives the mark. It is no signature: that would take a key of
 * the cluster's in Git. It guards against haste and mix-ups, and whoever means to go without it has `abandon`.
 */
import type { TaskConfig } from '../../sidecar/shared/contract';
import { isEmptied, SAFE_VOTERS } from '../../sidecar/shared/votes';
import { ANNOTATIONS } from '../kube/names';
import { hash } from '../kube/object';
import { groupView, type GroupView, type StatefulSet } from '../kube/reader';
import { environmentOf } from '../spec/environment';
import type { Note } from './findings';
import { currentConverge, type Observation } from './observe';
import type { Target } from './reader';
import { reasonsOf } from './records';
import { outgoingVoters } from './votes';

/** The commit that drains, as it is rendered or as it runs. */
export interface Draining extends Target {
  readonly statefulSets: readonly StatefulSet[];
  readonly config?: TaskConfig;
}

/** A commit's `spec.drained`. */
export const drainedOf = ({ statefulSets }: Pick<Draining, 'statefulSets'>): string | undefined =>
  statefulSets[0]?.metadata.annotations?.[ANNOTATIONS.drained];

/** The revision stands for each group's `replicas` and `drain`. A proof that the commit already has fits no later drain. */
function proofWith(mark: string, drain: Draining): string {
  const { namespace, name, statefulSets, config } = drain;
  const environment = environmentOf(statefulSets[0]?.metadata);
  return `${mark}-${hash([mark, namespace, name, environment ?? '', config?.revision ?? '', drainedOf(drain) ?? ''])}`;
}

export const proves = (proof: string, drain: Draining): boolean => proof === proofWith(proof.split('-')[0]!, drain);

/** Undefined until converge has seen every drained node empty, and without a vote, and again if one no longer is. */
export function drainProof(seen: Observation): string | undefined {
  const { database, statefulSets, job } = seen;
  const report = currentConverge(seen);
  const empty = reasonsOf(report, 'drained').flatMap(({ nodes }) => nodes);
  const isRefilled =
    typeof database !== 'string' && database.nodes.some(({ name, shards }) => shards > 0 && empty.includes(name));
  if (empty.length === 0 || isRefilled || outgoingVoters(seen).some((name) => empty.includes(name))) return undefined;
  // Each report gives another, since `plan` takes a proof only once.
  return proofWith(hash([[...statefulSets, job].map((object) => object?.metadata.uid ?? ''), report?.at]), seen);
}

function editOf({ name, data, replicas, drain }: GroupView): string {
  if (drain < replicas) return `set replicas: ${replicas - drain} in the group "${name}" and remove its drain`;
  return data ? `remove the group "${name}"` : 'remove nodes.master';
}

/** Scaling down takes two commits. This is the second, once the first has done its work. */
export function* drainNotes(seen: Observation): Iterable<Note> {
  const proof = drainProof(seen);
  const groups = seen.statefulSets.map((set) => groupView(set)).filter(({ drain }) => drain > 0);
  if (!proof || groups.length === 0) return;
  const voting = groups.find((group) => group.masterEligible && isEmptied(group));
  yield {
    id: 'drained',
    text: voting
      ? `The group "${voting.name}" is empty, but has the votes. Before you remove it, put a group of ${SAFE_VOTERS} nodes or more first, in a commit of its own.`
      : `The drain has finished. In the next commit, ${groups.map(editOf).join(', and ')}. As the proof, add under spec: drained: ${proof}`,
  };
}
