/** Reads `backups.drill` back from the objects. */
import { names } from '../../kube/names';
import type { KubeObject, PodTemplate } from '../../kube/object';
import type { ClusterView } from '../../kube/reader';
import { DRILL_NODE } from '../../manifests/drill/node';
import { byName, differ } from '../change';
import { storeFields } from './cluster';
import { amounts } from './group';
import { listed, prefixed, valueAt, type Fields, type Reading } from './reading';

export const drillJobOf = (cluster: ClusterView): KubeObject | undefined =>
  cluster.objects.get(`CronJob/${names.drill(cluster)}`);

export const drillTemplateOf = (cluster: ClusterView): PodTemplate =>
  valueAt(drillJobOf(cluster), 'spec.jobTemplate.spec.template') ?? {};

/** The fields in which the drill's store differs from that of the backups. */
function credentialsOf({ config }: ClusterView): Fields {
  const shared = storeFields(config?.backup?.store);
  const own = Object.entries(storeFields(config?.drill?.store));
  return Object.fromEntries(own.filter(([field, value]) => differ(value, shared[field])));
}

function taskFields(cluster: ClusterView): Fields {
  const drill = cluster.config?.drill;
  if (!drill) return {};
  return {
    'backups.drill': true,
    ...prefixed('backups.drill.', {
      tables: listed(drill.tables.map((table) => table.join('.'))),
      timeoutMinutes: drill.timeoutMinutes,
      ...Object.fromEntries(drill.queries.map((query, i) => [`queries[${i}]`, query])),
      ...prefixed('credentials.', credentialsOf(cluster)),
    }),
  };
}

function jobFields(cluster: ClusterView): Fields {
  const job = drillJobOf(cluster)?.spec as Fields | undefined;
  const pod = drillTemplateOf(cluster).spec;
  const node = byName(pod?.initContainers)[DRILL_NODE];
  const claim = byName(pod?.volumes).data?.ephemeral?.volumeClaimTemplate?.spec;
  return prefixed('backups.drill.', {
    cron: job?.schedule,
    timeZone: job?.timeZone === 'Etc/UTC' ? undefined : job?.timeZone,
    ...amounts('resources.', node),
    'resources.heap': byName(node?.env).CRATE_HEAP_SIZE?.value?.replace(/m$/, 'Mi'),
    'resources.disk.size': claim?.resources?.requests?.storage,
    'resources.disk.storageClass': claim?.storageClassName,
  });
}

const DRILL_ALERTS = String.raw`^PrometheusRule/.*\[CrateDBDrill\w*\]`;

export const DRILL_FIELDS: Reading<[ClusterView]> = {
  read: taskFields,
  covers: new RegExp(
    String.raw`^ConfigMap/\S+ data\.config\.json\.drill\b|^CronJob/crate-drill-\S+ .*activeDeadlineSeconds$|${DRILL_ALERTS}`,
  ),
};

/** A suspended cluster has no CronJob. */
export const RUNNING_DRILL_FIELDS: Reading<[ClusterView]> = {
  read: jobFields,
  covers: new RegExp(
    String.raw`^CronJob/crate-drill-\S+ (spec\.(schedule|timeZone)$|.*\[${DRILL_NODE}\]\.(resources\.|env\[CRATE_HEAP_SIZE\])|.*volumeClaimTemplate\.spec\.(resources\.requests\.storage|storageClassName)$)|${DRILL_ALERTS}`,
  ),
};
