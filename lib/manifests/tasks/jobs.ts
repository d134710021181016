import type { LiveTask, SingleTask } from '../../../sidecar/shared/tasks';
import type { k8s } from 'cdk8s-plus-28';
import { EXIT_FAILED, type TaskConfig } from '../../../sidecar/shared/contract';
import { JOB_VARIABLE } from '../../../sidecar/shared/migrations';
import { commonLabels, CONTAINERS, names, prunedMetadata } from '../../kube/names';
import { hashOfNormal, object, type EnvVar, type KubeObject, type PodTemplate, type Wire } from '../../kube/object';
import type { Cluster } from '../../spec/cluster';
import { fieldEnv, podSecurity, runtimeContainer, SAFE_TO_EVICT } from '../pod/containers';
import { patched } from '../pod/patch';
import { taskVolumes } from '../pod/runtime';

export const TASK_ANNOTATIONS = {
  // A task that is killed carries on in its next pod.
  [SAFE_TO_EVICT]: 'true',
  // Where Istio or Linkerd injects a proxy, these ask for one that Kubernetes stops when the task has ended.
  'sidecar.istio.io/nativeSidecar': 'true',
  'config.alpha.linkerd.io/proxy-enable-native-sidecar': 'true',
};

const JOB_NAME = fieldEnv(JOB_VARIABLE, "metadata.labels['job-name']");

/** A backup tells by its Job's name whether it is a scheduled one. A name can be used again, and a UID cannot. */
const VARIABLES: Partial<Record<LiveTask, EnvVar[]>> = {
  backup: [JOB_NAME],
  schedule: [JOB_NAME, fieldEnv('JOB_UID', "metadata.labels['controller-uid']")],
};

function taskPod(cluster: Cluster, task: LiveTask, argument?: string): PodTemplate {
  const { tasks } = cluster;
  const labels = commonLabels(cluster, 'task');
  const args = [task, names.tasks(cluster), ...(argument ? [argument] : [])];
  const template: PodTemplate = {
    metadata: { labels, annotations: TASK_ANNOTATIONS },
    spec: {
      restartPolicy: 'Never',
      serviceAccountName: names.account(cluster, task),
      enableServiceLinks: false,
      securityContext: podSecurity(cluster.platform === 'openshift' ? 'assigned' : 'own'),
      imagePullSecrets: tasks.pullSecrets.map((name) => ({ name })),
      nodeSelector: Object.keys(tasks.nodeSelector ?? {}).length > 0 ? tasks.nodeSelector : undefined,
      tolerations: tasks.tolerations,
      containers: [
        { name: CONTAINERS.task, ...runtimeContainer(cluster, tasks.resources), args, env: VARIABLES[task] },
      ],
      volumes: taskVolumes(cluster, task),
    },
  };
  return patched(template, tasks.podTemplate, ['spec', 'tasks'], labels);
}

/** A task that is killed starts again. One that reports a failure fails its Job. No TTL: GitOps would create it anew. */
function jobSpec(cluster: Cluster, task: LiveTask, argument?: string): Wire<k8s.JobSpec> {
  return {
    backoffLimit: 10,
    podFailurePolicy: {
      rules: [
        { action: 'Ignore', onPodConditions: [{ type: 'DisruptionTarget', status: 'True' }] },
        { action: 'FailJob', onExitCodes: { containerName: CONTAINERS.task, operator: 'In', values: [EXIT_FAILED] } },
      ],
    } as Wire<k8s.PodFailurePolicy>,
    template: taskPod(cluster, task, argument),
  };
}

/**
 * Kubernetes makes up for the last missed run however late, and takes a new cron or time zone for one that has missed a
 * run. So after a move from 02:00 to 04:00, made at noon, its next look at the CronJob would run the user's SQL a second
 * time, or move and merge partitions at the busiest hour. The other tasks have no deadline: one run more does no harm,
 * and a lost backup does.
 */
const LATEST_START_SECONDS: Partial<Record<LiveTask, number>> = { schedule: 3600, lifecycle: 3600 };

function cronJob(cluster: Cluster, task: LiveTask, schedule: string, timeZone: string, own = ''): KubeObject {
  const name = task === 'schedule' ? names.schedule(cluster, own) : names.task(cluster, task);
  const labels = commonLabels(cluster, 'task');
  return object<k8s.KubeCronJobProps>('batch/v1', 'CronJob', prunedMetadata(cluster, name, { labels }), {
    spec: {
      schedule,
      timeZone,
      startingDeadlineSeconds: LATEST_START_SECONDS[task],
      // With Forbid, a Job that never ends, as under an injected proxy, would be the last one ever.
      concurrencyPolicy: 'Replace',
      successfulJobsHistoryLimit: 1,
      failedJobsHistoryLimit: 1,
      jobTemplate: { metadata: { labels }, spec: jobSpec(cluster, task, own) },
    },
  });
}

/** A Job cannot change, so its name ends in a hash of its spec. This is the rest. */
export const jobStem = (name: string): string => name.replace(/-[0-9a-f]{10}$/, '');

/** `spec` is normalized. */
export const jobName = (stem: string, spec: unknown): string => `${stem}-${hashOfNormal(spec)}`;

const job = (cluster: Cluster, task: SingleTask, revision: string): KubeObject =>
  object<k8s.KubeJobProps>(
    'batch/v1',
    'Job',
    ({ spec }) =>
      prunedMetadata(cluster, jobName(names.task(cluster, task), spec), { labels: commonLabels(cluster, 'task') }),
    { spec: jobSpec(cluster, task, revision) },
  );

export function tasks(cluster: Cluster, config: TaskConfig): KubeObject[] {
  const periodic = cluster.tasks.cron;
  return [
    job(cluster, 'converge', config.revision),
    ...(config.rollout ? [job(cluster, 'rollout', config.revision)] : []),
    ...(periodic ? [cronJob(cluster, 'converge', periodic, cluster.tasks.timeZone)] : []),
    // It finds what no Job was made for, such as a JSON patch or "kubectl rollout restart", and outlives a Job that failed.
    ...(config.rollout && periodic ? [cronJob(cluster, 'rollout', periodic, cluster.tasks.timeZone)] : []),
    ...cluster.schedules.map(({ name, cron, timeZone }) => cronJob(cluster, 'schedule', cron, timeZone, name)),
    ...(cluster.lifecycle ? [cronJob(cluster, 'lifecycle', cluster.lifecycle.cron, cluster.tasks.timeZone)] : []),
    ...(cluster.backup ? [cronJob(cluster, 'backup', cluster.backup.cron, cluster.backup.timeZone)] : []),
  ];
}
