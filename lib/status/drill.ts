/** What `status` says of restore drills. None of it changes the exit code. */
import { CONTAINERS, names } from '../kube/names';
import { containerStatus, hasCondition, type Pod } from '../kube/reader';
import { DRILL_NODE } from '../manifests/drill/node';
import { lasting, lastRun, remembered, type Fact } from './facts';
import type { Note } from './findings';
import type { Drills, Observation } from './observe';
import { wordsOf } from './records';

const isActive = ({ pod }: Drills): boolean => pod !== undefined && !endOf(pod);

/** How a pod ended, if it has, in Kubernetes' words. */
function endOf(pod: Pod): string | undefined {
  const { phase, message } = pod.status as { phase?: string; message?: string };
  const ended = containerStatus(pod, CONTAINERS.task)?.state?.terminated;
  if (!ended && phase !== 'Failed') return undefined;
  return message ?? `its task ended with exit code ${ended?.exitCode} (${ended?.reason})`;
}

/** Why the drill that began at `started` has ended. Once its pod is gone, the newest pod can be that of an earlier drill. */
function causeOf(started: string, pod: Pod | undefined): string {
  const finished = pod && containerStatus(pod, CONTAINERS.task)?.state?.terminated?.finishedAt;
  // Kubernetes gives whole seconds.
  const isEarlier = finished && Date.parse(finished) + 1000 <= Date.parse(started);
  const end = pod && !isEarlier ? endOf(pod) : undefined;
  return end ?? 'its pod is gone, as after an eviction, the loss of its host or the deadline of its Job';
}

export function* drillFacts({ drills, now }: Observation): Iterable<Fact> {
  if (!drills) return;
  const { last, passed } = drills;
  if (last) {
    const result = last.result !== 'waiting' ? last.result : isActive(drills) ? 'running' : 'cut short';
    yield lastRun('Last drill', { result, at: last.at }, now, ` - ${wordsOf(last)}`);
  }
  const subject = 'Last proven restore';
  if (!passed) return yield { subject, text: 'none' };
  const took = lasting(Date.parse(passed.at) - Date.parse(passed.started));
  yield remembered(subject, passed.at, now, (when) => `${passed.snapshot} at ${when}; it took ${took}`);
}

/** Why the task of a pod has not started, if Kubernetes has said. */
function obstacle({ events }: Observation, pod: Pod): string | undefined {
  if (containerStatus(pod, CONTAINERS.task)?.state?.running) return undefined;
  const { name } = pod.metadata;
  const waiting = [
    pod.status.initContainerStatuses?.find((each) => each.name === DRILL_NODE),
    containerStatus(pod, CONTAINERS.task),
  ].find((status) => status?.state?.waiting?.message)?.state?.waiting?.message;
  const eventOf = (object: string): string | undefined =>
    events.findLast(({ involvedObject }) => involvedObject.name === object)?.message;
  if (!hasCondition(pod, 'PodScheduled')) {
    const refusal = eventOf(name);
    return (refusal?.includes('PersistentVolumeClaim') && eventOf(`${name}-data`)) || refusal;
  }
  // The events of its scheduling stay for an hour, and no longer apply.
  const mount = events.findLast(
    ({ involvedObject, reason }) => involvedObject.name === name && reason !== 'FailedScheduling',
  );
  return waiting ?? mount?.message;
}

export function* drillNotes(seen: Observation): Iterable<Note> {
  const { drills, events } = seen;
  if (!drills) return;
  const { last, pod, scheduled, hasJob } = drills;
  const failed = (text: string): Note => ({ id: 'drill-failed', caveat: 'the last drill failed', text });
  const refusal = events.findLast(
    ({ reason, involvedObject }) => reason === 'FailedCreate' && involvedObject.name.startsWith(names.drill(seen)),
  );
  const blocked = pod && isActive(drills) ? obstacle(seen, pod) : hasJob && refusal?.message;
  if (blocked) yield { id: 'drill-blocked', caveat: 'a drill cannot start', text: `A drill cannot start: ${blocked}` };

  const isIdle = !hasJob && !isActive(drills);
  if (isIdle && scheduled && Date.parse(scheduled) > Date.parse(last?.at ?? '1970'))
    yield failed(
      `The drill of ${scheduled} never reported, so its pod did not start. Start one by hand, and status says what stops it.`,
    );
  else if (last?.result === 'failed') yield failed(wordsOf(last));
  else if (last?.result === 'waiting' && !isActive(drills))
    yield failed(
      `The drill that began at ${last.started} was cut short while ${wordsOf(last)}: ${causeOf(last.started, pod)}.`,
    );
}
