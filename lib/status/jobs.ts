/** How a task has ended. A service mesh can inject a proxy that never exits, and then the Job itself never says. */
import { CONTAINERS } from '../kube/names';
import { containerStatus, hasCondition, newest, type Pod } from '../kube/reader';
import type { Observation } from './observe';

/** A pod whose task has ended while other containers keep it running. */
export interface Lingering {
  readonly job: string;
  readonly exitCode: number;
  readonly keptBy: readonly string[];
}

const jobOf = ({ metadata }: Pod): string =>
  metadata.labels?.['batch.kubernetes.io/job-name'] ?? metadata.labels?.['job-name'] ?? metadata.name;

/** A native sidecar does not count: it is listed with the init containers, and Kubernetes stops it. */
export function lingering(pod: Pod): Lingering | undefined {
  const ended = containerStatus(pod, CONTAINERS.task)?.state?.terminated;
  const keptBy = (pod.status.containerStatuses ?? []).filter(({ state }) => state?.running).map(({ name }) => name);
  if (!ended || keptBy.length === 0 || pod.metadata.deletionTimestamp) return undefined;
  return { job: jobOf(pod), exitCode: ended.exitCode, keptBy };
}

export function lingeringJob({ job, taskPods }: Observation): Lingering | undefined {
  const pod = newest(taskPods.filter((each) => jobOf(each) === job?.metadata.name));
  return pod && lingering(pod);
}

/** The result of the converge Job. Any exit but 0 is final in a pod that lingers, because Kubernetes never retries it. */
export function jobResult(seen: Observation): 'done' | 'failed' | undefined {
  if (!seen.job) return undefined;
  if (hasCondition(seen.job, 'Complete')) return 'done';
  if (hasCondition(seen.job, 'Failed')) return 'failed';
  const ended = lingeringJob(seen);
  return ended && (ended.exitCode === 0 ? 'done' : 'failed');
}
