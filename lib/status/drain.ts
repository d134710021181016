/**
 * Whether a drain has finished, and the proof of that which the next commit carries in `spec.drained`.
 *
 * A proof is a mark of the live objects, followed by a checksum of that mark and the drain. So `plan` can tell from Git
 * alone which drain a proof is for, and only the cluster gives the mark. It is no signature: that would take a key of
 * the cluster's in Git. It guards against haste and mix-ups, and whoever means to go without it has `abandon`.
 */
import type { TaskConfig } from '../../sidecar/shared/contract';
import { ANNOTATIONS } from '../kube/names';
import { hash } from '../kube/object';
import { groupView, type StatefulSet } from '../kube/reader';
import { environmentOf } from '../spec/environment';
import type { Note } from './findings';
import { currentConverge, type Observation } from './observe';
import type { Target } from './reader';
import { reasonsOf } from './records';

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

/** Undefined until converge has seen every drained node empty, and again if CrateDB says that one no longer is. */
export function drainProof(seen: Observation): string | undefined {
  const { database, statefulSets, job } = seen;
  const empty = reasonsOf(currentConverge(seen), 'drained').flatMap(({ nodes }) => nodes);
  const isRefilled =
    typeof database !== 'string' && database.nodes.some(({ name, shards }) => shards > 0 && empty.includes(name));
  if (empty.length === 0 || isRefilled) return undefined;
  return proofWith(hash([...statefulSets, job].map((object) => object?.metadata.uid ?? '')), seen);
}

/** Scaling down takes two commits. This is the second, once the first has done its work. */
export function* drainNotes(seen: Observation): Iterable<Note> {
  const proof = drainProof(seen);
  const edits = seen.statefulSets
    .map((set) => groupView(set))
    .filter(({ drain }) => drain > 0)
    .map(({ name, replicas, drain }) =>
      drain < replicas
        ? `set replicas: ${replicas - drain} in the group "${name}" and remove its drain`
        : `remove the group "${name}"`,
    );
  if (proof && edits.length > 0)
    yield {
      id: 'drained',
      text: `The drain has finished. In the next commit, ${edits.join(', and ')}. As the proof, add under spec: drained: ${proof}`,
    };
}
