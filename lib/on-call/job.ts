/** Runs a Job to its end, and removes it whatever happens. */
import { randomBytes } from 'node:crypto';
import { containerStatus, hasCondition, newest, ofKind, type Job, type Pod } from '../kube/reader';
import { Failure, poll, type Call } from './call';

export interface JobRequest {
  /** The Job's name, but for a random ending. */
  readonly prefix: string;
  readonly labels: Readonly<Record<string, string>>;
  readonly spec: Job['spec'];
  /** Whether `spec` is the API server's own. Then kubectl need not fetch the API's schema, to look for unknown fields. */
  readonly isCopy?: boolean;
  /** The container whose exit and log count. A mesh's proxy may keep the pod running after it. */
  readonly container: string;
  /** The exit codes besides 0 after which Kubernetes starts no other pod. */
  readonly isFinal: (exitCode: number) => boolean;
  readonly seconds: number;
  /** Whether its pod mounts a node's disk, which can be on only one host at a time. */
  readonly holdsDisk?: boolean;
  /** Called for each line of the log, while the Job runs. */
  readonly onLine?: (line: string) => void;
}

export interface JobEnd {
  readonly succeeded: boolean;
  readonly log: readonly string[];
  /** When the Job was created, by the clock of Kubernetes. */
  readonly created: number;
}

/** If the command itself is killed, Kubernetes removes the Job this long after its end or its deadline. */
const TTL_SECONDS = 300;

/** The log and the events each take one more kubectl, so they are read no more often than this. */
const DETAILS_MS = 1000;

/** Why a pod has not started, in the words of Kubernetes. */
function obstacle({ status }: Pod): string | undefined {
  const containers = [...(status.initContainerStatuses ?? []), ...(status.containerStatuses ?? [])];
  return (
    containers.find(({ state }) => state?.waiting?.message)?.state?.waiting?.message ??
    status.conditions?.find((each) => each.type === 'PodScheduled' && each.status === 'False')?.message
  );
}

/** A quota or a volume that holds a pod up shows only in events, which the user may not be allowed to read. */
async function lastWarning(call: Call, object: string): Promise<string | undefined> {
  const selector = `--field-selector=type=Warning,involvedObject.name=${object}`;
  return ofKind(await call.get('events', selector).catch(() => []), 'Event').at(-1)?.message;
}

function follow(call: Call, name: string, { container, isFinal, seconds, onLine }: JobRequest): Promise<JobEnd> {
  const logs = new Map<string, string[]>();
  const read = async (pod: string): Promise<string[]> => {
    const lines = (await call.kubectl(['logs', pod, '-c', container])).split('\n').filter(Boolean);
    for (const line of lines.slice(logs.get(pod)?.length ?? 0)) onLine?.(line);
    logs.set(pod, lines);
    return lines;
  };
  let heldUp: string | undefined;
  let detailed = call.now();

  return poll(call, async (): Promise<JobEnd | undefined> => {
    const objects = await call.get('jobs,pods', `--selector=job-name=${name}`);
    const [job] = ofKind(objects, 'Job');
    if (!job) throw new Failure(`Somebody else has deleted the Job ${name}.`);
    const pod = newest(ofKind(objects, 'Pod'));
    const state = pod && containerStatus(pod, container)?.state;
    const failure = hasCondition(job, 'Failed') && job.status?.conditions?.find(({ type }) => type === 'Failed');
    const exitCode = state?.terminated?.exitCode;
    const ended = exitCode !== undefined && (exitCode === 0 || isFinal(exitCode));
    if (failure && !ended)
      throw new Failure(
        /deadline/i.test(failure.message ?? '')
          ? `The Job did not end within ${seconds} s, and was stopped. ${heldUp ?? 'Give a longer --timeout.'}`
          : `The Job failed: ${failure.message}. ${heldUp ?? [...logs.values()].at(-1)?.at(-1) ?? ''}`.trim(),
      );
    const isDue = call.now() - detailed >= DETAILS_MS;
    if (isDue) detailed = call.now();
    if (pod && (state?.running || state?.terminated)) {
      heldUp = undefined;
      if (!isDue && !state.terminated) return undefined;
      const log = await read(pod.metadata.name);
      const created = Date.parse(job.metadata.creationTimestamp ?? '');
      return ended ? { succeeded: exitCode === 0, log, created } : undefined;
    }
    heldUp =
      (pod && obstacle(pod)) ?? (isDue ? await lastWarning(call, pod?.metadata.name ?? name) : undefined) ?? heldUp;
    if (heldUp) call.progress(`Its pod has not started: ${heldUp}`);
    return undefined;
  });
}

async function remove(call: Call, name: string, awaitPods: boolean): Promise<void> {
  const manner = awaitPods ? ['--cascade=foreground'] : ['--cascade=background', '--wait=false'];
  await call
    .kubectl(['delete', 'job', name, ...manner, '--ignore-not-found'], {
      uninterruptible: true,
      seconds: 120,
    })
    .catch((cause: Error) =>
      call.progress(
        `warning: The Job ${name} may still be there (${cause.message}). Kubernetes removes it ${TTL_SECONDS / 60} minutes after it ends.`,
      ),
    );
}

export async function runJob(call: Call, request: JobRequest): Promise<JobEnd> {
  const name = `${request.prefix}-${randomBytes(3).toString('hex')}`;
  // It has no owner: a CronJob would count it as one of its own, and replace it at its next turn.
  const job = {
    apiVersion: 'batch/v1',
    kind: 'Job',
    // Kubernetes gives the pods this label, so one request finds both.
    metadata: { name, labels: { ...request.labels, 'job-name': name } },
    spec: { ...request.spec, activeDeadlineSeconds: request.seconds, ttlSecondsAfterFinished: TTL_SECONDS },
  };
  call.signal.throwIfAborted();
  let refused = false;
  let end: JobEnd | undefined;
  try {
    await call
      .kubectl(['create', '--filename=-', ...(request.isCopy ? ['--validate=false'] : [])], {
        input: JSON.stringify(job),
        uninterruptible: true,
      })
      .catch((cause) => {
        // After any other failure, the request may have arrived all the same.
        refused = /forbidden|invalid|denied/i.test((cause as Error).message);
        throw cause;
      });
    call.progress(`Started the Job ${name}.`);
    return (end = await follow(call, name, request));
  } finally {
    // Kubernetes takes seconds to remove a pod. That is waited for only if the pod is still at work, or in the way.
    if (!refused) await remove(call, name, !end || request.holdsDisk === true);
  }
}
