/** The objects of restore drills. */
import type { k8s } from 'cdk8s-plus-28';
import { commonLabels, names, prunedMetadata } from '../../kube/names';
import { object, when, type KubeObject, type PodTemplate, type Wire } from '../../kube/object';
import type { Cluster, Drill } from '../../spec/cluster';
import { account, allow } from '../pod/account';
import { drillPod } from './pod';

/** For the pod to get its disk, a host and its images. The task's own time limit then comes first, and says why. */
const START_MINUTES = 15;
/** How long a finished Job stays for its log. Its pod holds on to the claim of the disk. */
const LINGER_SECONDS = 120;

/** Of all Secrets, only those of the store. The other tasks' account can read and set every password. */
const rules = (cluster: Cluster, { config }: Drill): Wire<k8s.PolicyRule>[] => [
  ...allow(['get'], 'configmaps', [names.tasks(cluster)]),
  ...allow(['get', 'patch'], 'configmaps', [names.state(cluster)]),
  ...allow(
    ['get'],
    'secrets',
    Object.values(config.store.options).flatMap((option) => (typeof option === 'string' ? [] : option.name)),
  ),
  ...allow(
    ['use'],
    'securitycontextconstraints',
    when(cluster.scc === 'nonroot-v2', 'nonroot-v2'),
    'security.openshift.io',
  ),
];

function cronJob(cluster: Cluster, drill: Drill, template: PodTemplate): KubeObject {
  const labels = commonLabels(cluster, 'drill');
  const spec: Wire<k8s.JobSpec> = {
    activeDeadlineSeconds: (drill.config.timeoutMinutes + START_MINUTES) * 60,
    // Only a drill that is evicted starts again.
    backoffLimit: 0,
    podFailurePolicy: {
      rules: [{ action: 'Ignore', onPodConditions: [{ type: 'DisruptionTarget', status: 'True' }] }],
    } as Wire<k8s.PodFailurePolicy>,
    ttlSecondsAfterFinished: LINGER_SECONDS,
    template,
  };
  return object<k8s.KubeCronJobProps>(
    'batch/v1',
    'CronJob',
    prunedMetadata(cluster, names.drill(cluster), { labels }),
    {
      spec: {
        schedule: drill.cron,
        timeZone: drill.timeZone,
        // With Replace, a drill that takes longer than its period would never end. The deadline ends every Job.
        concurrencyPolicy: 'Forbid',
        jobTemplate: { metadata: { labels }, spec },
      },
    },
  );
}

export function drillObjects(cluster: Cluster): KubeObject[] {
  const drill = cluster.backup?.drill;
  if (!drill) return [];
  const template = drillPod(cluster, drill);
  const named = template.spec?.serviceAccountName;
  return [
    // An account that the podTemplate names, as for a cloud identity, needs the same rights.
    ...account(cluster, names.drill(cluster), rules(cluster, drill), when(named, named!)),
    ...when(!cluster.suspended, cronJob(cluster, drill, template)),
  ];
}
