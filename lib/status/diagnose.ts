/** Names why a cluster is stuck, and what to do next. */
import { EXIT_FAILED, OWNER_LABELS } from '../../sidecar/shared/contract';
import { explain, explainSteps } from '../../sidecar/shared/reasons/words';
import { manual } from '../base/manual';
import { namesOf } from '../kube/object';
import {
  groupView,
  isHeld,
  isObserved,
  isReady,
  isSupervised,
  isUpdated,
  lastExit,
  podsOf,
  type Pod,
  type StatefulSet,
} from '../kube/reader';
import { unboundClaims } from './claims';
import { fullDisks } from './disks';
import type { Diagnosis } from './findings';
import { missingShards } from './health';
import { jobResult, lingeringJob } from './jobs';
import { stopOf, wayOn } from './migrations';
import { currentConverge, type Observation } from './observe';
import { reasonsOf } from './records';
import { rolloutFaults } from './rollout';

const missingSecret = (cause: string): Diagnosis => ({
  id: 'missing-secret',
  cause,
  next: 'Create that Secret with that key. A generated one comes back when the manifests are applied and converge has run.',
});

/** What keeps a pod's containers from being started at all. */
function blocked({ events }: Observation, pod: Pod): Diagnosis | undefined {
  const { name } = pod.metadata;
  const waiting = [...(pod.status.initContainerStatuses ?? []), ...(pod.status.containerStatuses ?? [])].flatMap(
    (status) => status.state?.waiting ?? [],
  );
  // The event outlasts the wait, and the pods of a new cluster do wait for their keystore.
  const isMounted = pod.status.conditions?.some(
    (each) => each.type === 'PodReadyToStartContainers' && each.status === 'True',
  );
  const mount =
    waiting.length > 0 && !isMounted
      ? events.findLast((event) => event.involvedObject.name === name && event.reason === 'FailedMount')
      : undefined;
  const scheduling = pod.status.conditions?.find(
    (each) =>
      each.type === 'PodScheduled' && each.status === 'False' && !each.message?.includes('PersistentVolumeClaim'),
  );
  const message =
    waiting.find(({ reason = '' }) => /Err|ImagePull|Invalid/.test(reason))?.message ??
    mount?.message ??
    scheduling?.message;
  if (!message) return undefined;
  const cause = `${name} cannot start: ${message}`;
  return /secret/i.test(message)
    ? missingSecret(cause)
    : {
        id: 'cannot-start',
        cause,
        next: 'Correct the image, resources or placement in the cluster file, or provide what is missing.',
      };
}

function crashed({ logs, namespace }: Observation, pod: Pod): Diagnosis | undefined {
  const { name } = pod.metadata;
  const ended = lastExit(pod);
  if (!ended || pod.metadata.deletionTimestamp) return undefined;
  const log = logs.get(name) ?? '';
  const setting =
    /unknown setting.*|failed to parse.*setting.*|Could not resolve placeholder.*|Unrecognized (VM )?option.*/i.exec(
      log,
    )?.[0];
  if (setting)
    return {
      id: 'bad-setting',
      cause: `${name} stops at start: ${setting}`,
      next: `Correct the setting or revert the commit. A rollout goes no further than this pod. If Kubernetes does not replace it then, as 1.35.0 to 1.35.3 do not: kubectl -n ${namespace} delete pod ${name}`,
    };
  // The start script says why it refuses to start CrateDB, and then its words are all that the log holds.
  const refusal = /^\[\d{4}-/m.test(log) ? undefined : log.trim().split('\n').at(-1);
  const reason =
    ended.reason === 'OOMKilled'
      ? 'it ran out of memory'
      : /\w+(Exception|Error): .*/.exec(log)?.[0] || refusal || `exit code ${ended.exitCode}`;
  return {
    id: 'crash',
    cause: `CrateDB in ${name} stopped: ${reason}`,
    next: `Read its log: kubectl -n ${namespace} logs ${name} --previous`,
  };
}

/**
 * What keeps the pods of one group down. Kubernetes 1.35.0 to 1.35.3 count a broken pod against a rollout's budget, and
 * so never replace it. On every release, a rollout also waits for a new pod that needs the broken ones for its quorum.
 */
function groupFaults(seen: Observation, set: StatefulSet): Diagnosis[] {
  const faults = podsOf(set, seen.pods).map((pod) => {
    const full = fullDisks(seen, set, pod);
    return { pod, full, fault: full.length > 0 ? undefined : (crashed(seen, pod) ?? blocked(seen, pod)) };
  });
  // Replacing a pod is no cure while the present template fails too.
  const templateWorks = isObserved(set) && !faults.some(({ pod, fault }) => fault && isUpdated(pod, set));
  return faults.flatMap(({ pod, full, fault }): Diagnosis[] => {
    if (!fault) return full;
    if (isHeld(set))
      return [
        { ...fault, next: `Its group has hold: true, so no commit reaches it until you remove that. ${fault.next}` },
      ];
    // In a supervised cluster, the task replaces such a pod.
    if (!templateWorks || isSupervised(set) || isReady(pod) || pod.metadata.deletionTimestamp) return [fault];
    return [
      {
        id: 'stale-pod',
        cause: `Kubernetes has not replaced a broken pod from an earlier commit. ${fault.cause}`,
        next: `Delete the pod, and it returns with the present template and its disk: kubectl -n ${seen.namespace} delete pod ${pod.metadata.name}`,
      },
    ];
  });
}

/** CrateDB repeats in its log, every ten seconds, why it has no master. */
function* quorum({ statefulSets, pods, logs, bootstrapped }: Observation): Iterable<Diagnosis> {
  const set = statefulSets.find((each) => groupView(each).masterEligible);
  if (!set || pods.some(isReady)) return;
  const lastWord = (pod: Pod): string =>
    logs
      .get(pod.metadata.name)
      ?.match(/master not discovered.*|master node changed.*/g)
      ?.at(-1) ?? '';
  const searching = podsOf(set, pods).filter((pod) => lastWord(pod).startsWith('master not discovered'));
  const blank = searching.filter((pod) => lastWord(pod).includes('has not previously joined'));
  const count = groupView(set).running;
  // Nodes with a master are not ready either, while they wait for the data nodes.
  const members = podsOf(set, pods).filter((pod) => !lastExit(pod) && lastWord(pod).includes('current [{'));
  if (members.length > count / 2) return;
  // The other groups may have restarted without their votes before this one had any, as after a suspension.
  const undo =
    statefulSets.length > 1
      ? `If "${groupView(set).name}" has only just become the master-eligible group, give that role back to the earlier one first: ${manual('operations.md#replace-a-group')}. `
      : '';
  if (bootstrapped && blank.length > 0 && blank.length >= count / 2) {
    yield {
      id: 'blank-disks',
      cause: `The cluster had formed, but ${namesOf(blank)} now ${blank.length === 1 ? 'has a blank disk' : 'have blank disks'}. Blank nodes never found a second cluster.`,
      next: `${undo}Put the old volumes back if they exist. Otherwise follow ${blank.length === count ? manual('recovery.md#start-afresh') : manual('recovery.md#recover-a-lost-quorum')}.`,
    };
  } else if (searching.length > 0) {
    const remedy =
      searching.length > count / 2
        ? 'Enough of them run. If this lasts, check that port 4300 is open between them, and that they get enough CPU.'
        : 'Bring the other nodes back, and check that port 4300 is open between them.';
    yield {
      id: 'no-quorum',
      cause: `There is no master: ${searching.length} of ${count} master-eligible nodes are running and looking for one, and an election needs more than half.`,
      next: `${undo}${remedy} If their disks are gone for good, follow ${manual('recovery.md#recover-a-lost-quorum')}.`,
    };
  }
}

function* tasks(seen: Observation): Iterable<Diagnosis> {
  const { job, namespace } = seen;
  const current = currentConverge(seen);
  const secrets = current?.result === 'done' ? [] : reasonsOf(current, 'secret-missing');
  for (const secret of new Set(secrets.map(explain))) yield missingSecret(`Converge waits: ${secret}.`);
  for (const reason of [...reasonsOf(current, 'connection-unwritable'), ...reasonsOf(current, 'connection-foreign')])
    yield {
      id: 'missing-secret',
      cause: `An application has no current login: ${explain(reason)}`,
      next: `Compare with the manifests: kubectl -n ${reason.secret.split('/')[0]} get secrets,roles,rolebindings -l ${OWNER_LABELS.name}=${seen.name}`,
    };
  if (!job || jobResult(seen) !== 'failed') return;
  const lingering = lingeringJob(seen);
  const reasons = current?.result === 'failed' ? explainSteps(current.steps) : [];
  if (lingering && lingering.exitCode !== EXIT_FAILED)
    reasons.push(`Its task ended with exit code ${lingering.exitCode}.`);
  const retry = `retry: kubectl -n ${namespace} delete job ${job.metadata.name}, and apply the manifests again.`;
  const stop = stopOf(current);
  yield {
    id: 'task-failed',
    cause: `The Job ${job.metadata.name} failed. ${reasons.join('; ')}`.trimEnd(),
    next:
      reasonsOf(current, 'restore-closed').length > 0
        ? 'Remove restoreSnapshot from the file, and apply that. To try the restore again, remove its cause and then add the field anew.'
        : stop
          ? wayOn(stop, retry)
          : `Remove the cause, then ${retry}`,
  };
}

export function diagnose(seen: Observation): Diagnosis[] {
  const pods = [
    ...seen.statefulSets.flatMap((set) => groupFaults(seen, set)),
    ...seen.taskPods.flatMap((pod) => blocked(seen, pod) ?? []),
  ];
  return [
    ...unboundClaims(seen),
    ...pods,
    ...quorum(seen),
    ...tasks(seen),
    ...rolloutFaults(seen),
    ...missingShards(seen),
  ];
}
