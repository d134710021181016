/** How far the votes have moved to the group that the manifests make master-eligible. */
import { byTurn, isEmptied, SAFE_VOTERS, startsEligible } from '../../sidecar/shared/votes';
import { namesOf } from '../kube/object';
import { groupView, isReady, podsOf, type Pod } from '../kube/reader';
import type { Note } from './findings';
import { nodeNameOf, nodeOf, type Observation } from './observe';

const podsWhere = ({ statefulSets, pods }: Observation, masterEligible: boolean): Pod[] =>
  statefulSets.filter((set) => groupView(set).masterEligible === masterEligible).flatMap((set) => podsOf(set, pods));

const lacksHost = ({ status }: Pod): boolean =>
  status.conditions?.some((each) => each.type === 'PodScheduled' && each.status === 'False') ?? false;

/** A pod without a host takes no part in an election, and nothing would ever replace it. */
const votes = (pod: Pod): boolean => startsEligible(pod.metadata.annotations) === true && !lacksHost(pod);

const outgoingPods = (seen: Observation): Pod[] => podsWhere(seen, false).filter(votes);

/** The nodes that still run as master-eligible, although their group no longer is. */
export const outgoingVoters = (seen: Observation): string[] => outgoingPods(seen).map((pod) => nodeNameOf(seen, pod));

/**
 * The rollout task and the disruption budget wait for every pod, even for one of a drained group that has lost its zone or
 * never got a disk. An empty node can be restarted in spite of that, so this names the one whose turn it is.
 */
function byHand(seen: Observation): string | undefined {
  const { statefulSets, pods, namespace } = seen;
  const drained = statefulSets.filter((set) => isEmptied(groupView(set))).flatMap((set) => podsOf(set, pods));
  const down = pods.filter((pod) => !isReady(pod));
  const isComplete = statefulSets.every((set) => podsOf(set, pods).length === set.spec.replicas);
  if (!isComplete || down.length === 0 || !down.every((pod) => lacksHost(pod) && drained.includes(pod)))
    return undefined;
  const [next] = outgoingPods(seen)
    .map((pod) => ({ pod, name: nodeNameOf(seen, pod), elected: nodeOf(seen, pod)?.master === true }))
    .sort(byTurn);
  const isEmpty = next && drained.includes(next.pod) && nodeOf(seen, next.pod)?.shards === 0;
  return isEmpty
    ? `The rollout waits for ${namesOf(down)}. If no host will be found, restart the next one yourself, and run status again when it is ready: kubectl -n ${namespace} delete pod ${next.pod.metadata.name}`
    : undefined;
}

export function* voteNotes(seen: Observation): Iterable<Note> {
  const outgoing = outgoingVoters(seen);
  const group = seen.statefulSets.map((set) => groupView(set)).find(({ masterEligible }) => masterEligible);
  if (outgoing.length === 0 || !group) return;
  const joined = podsWhere(seen, true).filter((pod) => votes(pod) && isReady(pod)).length;
  const canTakeOver = joined >= Math.max(group.replicas, SAFE_VOTERS);
  const advice = (canTakeOver && byHand(seen)) || 'Until then, do not suspend the cluster or delete those pods.';
  yield {
    id: 'votes-moving',
    caveat: 'its votes have not moved',
    text: `The votes are moving to the group "${group.name}", of which ${joined} of ${group.replicas} nodes have joined as master-eligible. Still to restart without a vote: ${outgoing.join(', ')}. ${advice}`,
  };
}
