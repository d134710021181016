/** Names why a cluster is stuck, and what to do next. */
import { ANNOTATIONS } from '../manifests/names';
import { crateStatus, hasCondition, isReady, podsOf, type Pod } from './live';
import type { Observation } from './observe';

export interface Diagnosis {
  readonly id:
    | 'no-quorum'
    | 'blank-disks'
    | 'unbound-claim'
    | 'missing-secret'
    | 'bad-setting'
    | 'crash'
    | 'cannot-start'
    | 'missing-shards'
    | 'task-failed';
  readonly cause: string;
  readonly next: string;
}

const list = (pods: readonly Pod[]): string => pods.map((pod) => pod.metadata.name).join(', ');

function* claims({ claims: all, events, namespace }: Observation): Iterable<Diagnosis> {
  for (const { metadata, spec } of all.filter((claim) => claim.status.phase !== 'Bound')) {
    const detail = events.findLast((event) => event.involvedObject.name === metadata.name)?.message;
    yield {
      id: 'unbound-claim',
      cause: `The claim ${metadata.name} is not bound.${detail ? ` ${detail}` : ''}`,
      next: `Check that ${spec.storageClassName ? `the storage class "${spec.storageClassName}"` : 'a default storage class'} exists and can provide ${spec.resources.requests.storage}: kubectl -n ${namespace} describe pvc ${metadata.name}`,
    };
  }
}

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
  const mount =
    waiting.length > 0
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
  const status = crateStatus(pod);
  const ended = status?.state?.terminated ?? (status?.state?.waiting && status.lastState?.terminated);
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
      next: 'Correct the setting or revert the commit. The pod is then replaced, and the others were never touched.',
    };
  const reason =
    ended.reason === 'OOMKilled'
      ? 'it ran out of memory'
      : (/Wrong data path.*|The pod has no.*|\w+(Exception|Error): .*/.exec(log)?.[0] ?? `exit code ${ended.exitCode}`);
  return {
    id: 'crash',
    cause: `CrateDB in ${name} stopped: ${reason}`,
    next: `Read its log: kubectl -n ${namespace} logs ${name} --previous`,
  };
}

/** CrateDB repeats in its log, every ten seconds, why it has no master. */
function* quorum({ statefulSets, pods, logs, bootstrapped }: Observation): Iterable<Diagnosis> {
  const set = statefulSets.find((each) => each.metadata.annotations?.[ANNOTATIONS.masterEligible] === 'true');
  if (!set || pods.some(isReady)) return;
  const lastWord = (pod: Pod): string =>
    logs
      .get(pod.metadata.name)
      ?.match(/master not discovered.*|master node changed.*/g)
      ?.at(-1) ?? '';
  const searching = podsOf(set, pods).filter((pod) => lastWord(pod).startsWith('master not discovered'));
  const blank = searching.filter((pod) => lastWord(pod).includes('has not previously joined'));
  const count = set.spec.replicas;
  if (bootstrapped && blank.length > 0 && blank.length >= count / 2) {
    yield {
      id: 'blank-disks',
      cause: `The cluster had formed, but ${list(blank)} now ${blank.length === 1 ? 'has a blank disk' : 'have blank disks'}. Blank nodes never found a second cluster.`,
      next: `Put the old volumes back if they exist. Otherwise follow "${blank.length === count ? 'Start afresh' : 'Recover from a lost quorum'}" in docs/operations.md.`,
    };
  } else if (searching.length > 0) {
    yield {
      id: 'no-quorum',
      cause: `There is no master: ${searching.length} of ${count} master-eligible nodes are running and looking for one, and an election needs more than half.`,
      next: 'Bring the other nodes back, and check that port 4300 is open between them. If their disks are gone for good, follow "Recover from a lost quorum" in docs/operations.md.',
    };
  }
}

function* tasks({ job, records: { converge }, config, namespace }: Observation): Iterable<Diagnosis> {
  const current = converge?.revision === config?.revision ? converge : undefined;
  const secret =
    current?.result === 'done'
      ? undefined
      : current?.message.match(/the Secret \S+ (does not exist|has no value.*)/)?.[0];
  if (secret) yield missingSecret(`Converge waits: ${secret}.`);
  if (job && hasCondition(job, 'Failed')) {
    yield {
      id: 'task-failed',
      cause: `The Job ${job.metadata.name} failed.${current?.result === 'failed' ? ` ${current.message}` : ''}`,
      next: `Remove the cause, then retry: kubectl -n ${namespace} delete job ${job.metadata.name}, and apply the manifests again.`,
    };
  }
}

function* shards({ database }: Observation): Iterable<Diagnosis> {
  const red = typeof database === 'string' ? [] : database.unhealthy.filter(({ health }) => health === 'RED');
  if (red.length === 0) return;
  yield {
    id: 'missing-shards',
    cause: `Shards of ${red.map(({ table }) => table).join(', ')} are on no running node.`,
    next: 'Bring back the node that holds them. If its disk is lost, drop those tables and restore them from a snapshot.',
  };
}

export function diagnose(seen: Observation): Diagnosis[] {
  const pods = [...seen.pods, ...seen.taskPods].flatMap((pod) => crashed(seen, pod) ?? blocked(seen, pod) ?? []);
  return [...claims(seen), ...pods, ...quorum(seen), ...tasks(seen), ...shards(seen)];
}
