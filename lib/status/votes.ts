/** How far the votes have moved to the group that the manifests make master-eligible. */
import { startsEligible } from '../../sidecar/shared/votes';
import { groupView, isReady, podsOf, type Pod } from '../kube/reader';
import type { Note } from './findings';
import { nodeNameOf, type Observation } from './observe';

const podsWhere = ({ statefulSets, pods }: Observation, masterEligible: boolean): Pod[] =>
  statefulSets.filter((set) => groupView(set).masterEligible === masterEligible).flatMap((set) => podsOf(set, pods));

const votes = ({ metadata }: Pod): boolean => startsEligible(metadata.annotations) === true;

/** The nodes that still run as master-eligible, although their group no longer is. */
export const outgoingVoters = (seen: Observation): string[] =>
  podsWhere(seen, false)
    .filter(votes)
    .map((pod) => nodeNameOf(seen, pod));

export function* voteNotes(seen: Observation): Iterable<Note> {
  const outgoing = outgoingVoters(seen);
  const group = seen.statefulSets.map((set) => groupView(set)).find(({ masterEligible }) => masterEligible);
  if (outgoing.length === 0 || !group) return;
  const joined = podsWhere(seen, true).filter((pod) => votes(pod) && isReady(pod)).length;
  yield {
    id: 'votes-moving',
    caveat: 'its votes have not moved',
    text: `The votes are moving to the group "${group.name}", of which ${joined} of ${group.replicas} nodes have joined as master-eligible. Still to restart without a vote: ${outgoing.join(', ')}. Until then, do not suspend the cluster or delete those pods.`,
  };
}
