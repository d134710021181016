/** What still separates a cluster from its manifests. */
import { explainSteps } from '../../sidecar/shared/reasons/words';
import { isExtra, LABELS } from '../kube/names';
import type { KubeObject } from '../kube/object';
import { isHeld, isObserved, isReady, isUpdated, podsOf, type Pod, type StatefulSet } from '../kube/reader';
import { jobResult } from './jobs';
import { currentConverge, type Observation } from './observe';
import { taskWaits } from './rollout';

/** Whether the live value has all that the rendered one says. The server and webhooks add fields and list items of their own. */
export function contains(live: unknown, rendered: unknown): boolean {
  if (typeof rendered !== 'object' || rendered === null) return live === rendered;
  if (!Array.isArray(rendered))
    return Object.entries(rendered).every(([key, value]) =>
      contains((live as Record<string, unknown> | undefined)?.[key], value),
    );
  if (!Array.isArray(live) || (typeof rendered[0] !== 'object' && live.length !== rendered.length)) return false;
  return rendered.every((item) => live.some((candidate) => contains(candidate, item)));
}

/** Objects that hold state are created once and never updated, and reading a Secret needs rights that status should not have. */
export const comparable = (rendered: readonly KubeObject[]): KubeObject[] =>
  rendered.filter((object) => object.metadata.labels?.[LABELS.prune]);

export function unapplied(rendered: readonly KubeObject[], live: readonly KubeObject[]): string[] {
  const id = ({ kind, metadata }: KubeObject): string => `${kind} ${metadata.name}`;
  // Argo CD may use this label to track what it applied.
  const compared = ({ metadata: { labels = {}, annotations }, apiVersion: _, ...body }: KubeObject): object => {
    const { 'app.kubernetes.io/instance': _tracking, ...ours } = labels;
    return { ...body, metadata: { labels: ours, annotations } };
  };
  // The server respells values, such as amounts, in ways that are not known for the user's own kinds.
  const known = (object: KubeObject): KubeObject =>
    isExtra(object) ? { apiVersion: object.apiVersion, kind: object.kind, metadata: object.metadata } : object;
  const stale = rendered.filter(
    (object) =>
      !contains(
        live.find((each) => id(each) === id(object)),
        compared(known(object)),
      ),
  );
  return stale.length > 0 ? [`not applied yet: ${stale.map(id).join(', ')}`] : [];
}

function* rollout(set: StatefulSet, all: readonly Pod[]): Iterable<string> {
  const { name } = set.metadata;
  const { replicas = 1 } = set.spec;
  const pods = podsOf(set, all);
  const updated = pods.filter((pod) => isUpdated(pod, set)).length;
  const ready = pods.filter(isReady).length;
  if (!isObserved(set)) yield `${name}: Kubernetes has not seen the change yet`;
  else if (pods.length > replicas) yield `${name}: ${pods.length - replicas} node(s) still stopping`;
  else if (updated < pods.length && !isHeld(set))
    yield `${name}: rolling out, ${updated} of ${replicas} updated, ${ready} ready`;
  else if (ready < replicas) yield `${name}: ${ready} of ${replicas} ready`;
}

export const isSuspended = ({ statefulSets }: Observation): boolean =>
  statefulSets.every((set) => set.spec.replicas === 0);

/** What the nodes have yet to do, whatever converge does. */
export const rollouts = (seen: Observation): string[] => [
  ...seen.statefulSets.flatMap((set) => [...rollout(set, seen.pods)]),
  ...taskWaits(seen),
];

export function pending(seen: Observation): string[] {
  const { job, config, statefulSets } = seen;
  if (!config || statefulSets.length < config.groups.length) return ['not all of its objects exist'];
  if (isSuspended(seen) || jobResult(seen) === 'done') return rollouts(seen);
  const waits = explainSteps(currentConverge(seen)?.steps.filter(({ result }) => result === 'waiting') ?? []);
  const fallback = job ? `the Job ${job.metadata.name} has not completed` : 'the converge Job does not exist';
  return [...rollouts(seen), ...(waits.length > 0 ? waits : [fallback])];
}
