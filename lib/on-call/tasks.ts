/** `backup` and `converge`: the cluster's own task, run now. It is the code that the cluster has, of whichever release. */
import { EXIT_FAILED } from '../../sidecar/shared/contract';
import { parseSnapshotName } from '../../sidecar/shared/naming';
import { commonLabels, CONTAINERS, names } from '../kube/names';
import { hasCondition, named, jobOfCommit, ofKind, type Job, type Stored } from '../kube/reader';
import { readRecords } from '../status/records';
import { Failure, type Call, type Outcome } from './call';
import { findRunning, noBackups, selectorOf, titleOf, type LiveCluster } from './cluster';
import { runJob } from './job';

type Task = 'backup' | 'converge';

/** Kubernetes puts these on the template of a Job that exists, and refuses them on another. */
const JOB_LABELS = /^(batch\.kubernetes\.io\/)?(controller-uid|job-name)$/;

/** The Job that came with the last commit. Its task is given that commit's revision. */
const renderedJob = (objects: readonly Stored[], { config }: LiveCluster): Job | undefined =>
  jobOfCommit(ofKind(objects, 'Job'), 'converge', config?.revision);

/** Without its revision, or `status` would take the copy for the Job of the commit. */
function copyOf({ spec: { backoffLimit, podFailurePolicy, template } }: Job): Job['spec'] {
  const labels = Object.entries(template.metadata?.labels ?? {}).filter(([key]) => !JOB_LABELS.test(key));
  const containers = template.spec!.containers.map((each) =>
    each.name === CONTAINERS.task ? { ...each, args: each.args?.slice(0, 2) } : each,
  );
  const metadata = { annotations: template.metadata?.annotations, labels: Object.fromEntries(labels) };
  return { backoffLimit, podFailurePolicy, template: { metadata, spec: { ...template.spec, containers } } };
}

const withoutStamp = (line: string): string => line.replace(/^\d{4}-\S+ [A-Z]+ /, '');

interface Run {
  /** What the task said when it ended. */
  readonly messages: readonly string[];
  readonly created: number;
}

/** The result comes from the Job's own pod. The record on the state ConfigMap may be that of a scheduled run. */
async function runTask(call: Call, task: Task, spec: Job['spec'] | undefined, seconds: number): Promise<Run> {
  if (!spec)
    throw new Error(`${titleOf(call)} lacks the CronJob ${names.task(call, task)}. Apply its manifests again.`);
  const { succeeded, log, created } = await runJob(call, {
    prefix: `${names.task(call, task)}-now`,
    labels: commonLabels(call, 'task'),
    spec,
    isCopy: true,
    container: CONTAINERS.task,
    isFinal: (code) => code === EXIT_FAILED,
    seconds,
    onLine: (line) => call.progress(withoutStamp(line)),
  });
  const words = log.map(withoutStamp).findLast((line) => /^(done|failed)\b/.test(line)) ?? '';
  const messages = words
    .replace(/^\w+( - )?/, '')
    .split(/; (?=[a-z]+: )/)
    .filter(Boolean);
  if (!succeeded)
    throw new Failure(`The ${task} failed. ${messages.join('\n')}`.trim(), { result: 'failed', messages });
  return { messages, created };
}

const cronJobSpec = (call: Call, objects: readonly Stored[], task: Task): Job['spec'] | undefined =>
  named(objects, 'CronJob', names.task(call, task))?.spec.jobTemplate.spec;

export async function converge(call: Call, seconds: number): Promise<Outcome> {
  const [cluster, objects] = await Promise.all([
    findRunning(call),
    call.get('cronjobs,jobs', selectorOf(call, 'task')),
  ]);
  const job = renderedJob(objects, cluster);
  // With `tasks.periodic: false` there is no CronJob.
  const spec = cronJobSpec(call, objects, 'converge') ?? (job && copyOf(job));
  const { messages } = await runTask(call, 'converge', spec, seconds);
  if (job && hasCondition(job, 'Failed'))
    call.progress(
      `warning: The Job of the last commit, ${job.metadata.name}, failed earlier, and status, Argo CD and Flux still go by it. Delete it, and apply the manifests again.`,
    );
  return { text: [`Converged ${titleOf(call)}.`, ...messages].join('\n'), data: { result: 'done', messages } };
}

export async function backup(call: Call, seconds: number): Promise<Outcome> {
  const [{ config }, objects] = await Promise.all([findRunning(call), call.get('cronjobs', selectorOf(call, 'task'))]);
  if (config && !config.backup) throw noBackups(call);
  const spec = cronJobSpec(call, objects, 'backup');
  const take = async (): Promise<Run & { snapshot: string }> => {
    const run = await runTask(call, 'backup', spec, seconds);
    const [state] = ofKind(await call.get('configmaps', names.state(call)), 'ConfigMap');
    const snapshot = readRecords(state).goodBackup?.message;
    if (!snapshot) throw new Error(`The backup ended, but is not on record. Look: ${call.commandLine('snapshots')}`);
    return { ...run, snapshot };
  };
  let run = await take();
  // The task finishes a snapshot that it finds under way, and that one lacks the writes since it began.
  if ((parseSnapshotName(run.snapshot)?.time ?? Infinity) < run.created) {
    call.progress(`${run.snapshot} had begun before this command, so another is taken.`);
    run = await take();
  }
  const { snapshot } = run;
  const messages = run.messages.filter((message) => !message.endsWith(`: ${snapshot}`));
  return {
    text: [`Took the snapshot ${snapshot}.`, ...messages].join('\n'),
    data: { result: 'done', snapshot, messages },
  };
}
