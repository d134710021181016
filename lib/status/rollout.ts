/** What the rollout task of a supervised cluster has reported, and what it means. */
import { explain, explainSteps } from '../../sidecar/shared/reasons/words';
import { AWAITING_APPROVAL, ROLLOUT_ANNOTATIONS, type Refusal } from '../../sidecar/shared/rollout/contract';
import { namesOf } from '../kube/object';
import { isHeld, isObserved, isReady, isUpdated, podsOf, type Pod } from '../kube/reader';
import type { Diagnosis, Note } from './findings';
import { jobResult } from './jobs';
import type { Observation } from './observe';
import { reasonsOf } from './records';

/** The upgrade that the task has refused for the live commit. No node has begun it or will, so a revert is safe. */
export function refusedUpgrade({ rollout, config, statefulSets }: Observation): Omit<Refusal, 'revision'> | undefined {
  const isApplied = statefulSets.every(
    ({ metadata }) => metadata.annotations?.[ROLLOUT_ANNOTATIONS.mark] === config?.rollout?.marks[metadata.name],
  );
  if (!rollout?.refusal || rollout.approved || !isApplied) return undefined;
  const { from, to, reason } = rollout.refusal;
  return { from, to, reason };
}

/** A line for each group whose pods are not yet those of its template. A held group is not meant to be. */
function behind({ statefulSets, pods }: Observation): string[] {
  return statefulSets.flatMap((set) => {
    const outdated = isHeld(set) ? [] : podsOf(set, pods).filter((pod) => !isUpdated(pod, set));
    if (!isObserved(set)) return `${set.metadata.name}: Kubernetes has not seen the change yet`;
    return outdated.length > 0 ? `${set.metadata.name}: ${outdated.length} pod(s) still to be replaced` : [];
  });
}

const resultOf = (seen: Observation): ReturnType<typeof jobResult> => jobResult({ ...seen, job: seen.rollout?.job });

/** What the task says that it is doing or waiting for. */
export function taskWaits(seen: Observation): string[] {
  const { rollout, statefulSets } = seen;
  if (!rollout || statefulSets.every(({ spec }) => spec.replicas === 0)) return [];
  const { record, job, underWay } = rollout;
  const result = resultOf(seen);
  if (record?.result === 'waiting' && (result !== 'done' || underWay || behind(seen).length > 0))
    return explainSteps(record.steps.filter((step) => step.result === 'waiting'));
  if (result || (record && !job)) return [];
  return [job ? `the Job ${job.metadata.name} has not completed` : 'the rollout Job does not exist'];
}

/** Why the last commit is still rolling out, under Kubernetes or the task. Empty once it has, or has been refused. */
export function rolloutUnderWay(seen: Observation): string[] {
  if (refusedUpgrade(seen)) return [];
  const returning = seen.statefulSets
    .filter((set) => !isHeld(set) && set.status?.currentRevision !== set.status?.updateRevision && !seen.rollout)
    .filter((set) => podsOf(set, seen.pods).filter(isReady).length < (set.spec.replicas ?? 1))
    .map(({ metadata }) => `${metadata.name}: a replaced pod is not ready yet`);
  const reasons = [...behind(seen), ...returning, ...taskWaits(seen)];
  return reasons.length === 0 && seen.rollout?.underWay
    ? ['the rollout task has not seen its last pod ready']
    : reasons;
}

const awaitingApproval = ({ pods, logs }: Observation): Pod[] =>
  pods.filter(({ metadata }) => logs.get(metadata.name)?.trim().split('\n').at(-1)?.startsWith(AWAITING_APPROVAL));

export function* rolloutFaults(seen: Observation): Iterable<Diagnosis> {
  const { rollout, namespace } = seen;
  if (!rollout) return;
  const { job, record } = rollout;
  const refused = refusedUpgrade(seen);
  const retry = `kubectl -n ${namespace} delete job ${job?.metadata.name}, and apply the manifests again`;
  const waiting = rollout.approved ? [] : awaitingApproval(seen);
  if (refused)
    yield {
      id: 'upgrade-refused',
      cause: `The upgrade from ${refused.from} to ${refused.to} is refused, and no node has begun it: ${refused.reason}`,
      next: 'Remove the cause, and commit any change to the cluster, such as a new cluster.restart, to try again. Or revert the commit: "plan --live" prints the id that accepts that.',
    };
  else if (job && record?.result !== 'done' && (record?.result === 'failed' || resultOf(seen) === 'failed'))
    yield {
      id: 'task-failed',
      cause:
        `The rollout has stopped. ${explainSteps(record?.steps.filter(({ result }) => result === 'failed') ?? []).join('; ')}`.trimEnd(),
      next: `Remove the cause, then retry: ${retry}.`,
    };
  else if (waiting.length > 0 && !seen.pods.some(isReady))
    yield {
      id: 'upgrade-unapproved',
      cause: `${namesOf(waiting)} would be the first to run ${seen.config?.version}. Only a running cluster can approve that, and it is down.`,
      next: 'Revert the version, which is safe while no node has run it, and upgrade once the cluster is back.',
    };
}

export function* rolloutNotes(seen: Observation): Iterable<Note> {
  const { record } = seen.rollout ?? {};
  for (const reason of record?.result === 'waiting' ? reasonsOf(record, 'rollout-unreplicated') : [])
    yield { id: 'no-replicas', text: `The rollout goes on, although ${explain(reason)}.` };
  const waiting = awaitingApproval(seen);
  if (waiting.length > 0)
    yield {
      id: 'awaiting-approval',
      text: `CrateDB has not been started in ${namesOf(waiting)}, because its version ${seen.rollout?.approved ? 'was approved just now, which takes a minute or two to reach a pod' : 'has not been approved'}. The disk is as it was.`,
    };
}
