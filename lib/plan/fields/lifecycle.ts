/** The lifecycle rules, read back from the tasks' configuration. */
import { tableOf, type LifecycleStep } from '../../../sidecar/shared/lifecycle/contract';
import { names } from '../../kube/names';
import type { ClusterView } from '../../kube/reader';
import { ageInWords } from '../../spec/schema/lifecycle';
import { prefixed, valueAt, type Fields, type Reading } from './reading';

function stepInWords({ afterHours, moveTo, replicas, optimize, drop, archive }: LifecycleStep): string {
  const actions = [
    moveTo && `moveTo ${moveTo}`,
    replicas && `replicas ${replicas}`,
    optimize && 'optimize',
    archive && 'archive',
    drop && 'drop',
  ];
  return `after ${ageInWords(afterHours)} ${actions.filter(Boolean).join(', ')}`;
}

export const LIFECYCLE_FIELDS: Reading<[ClusterView]> = {
  read: ({ config }) =>
    Object.assign(
      {},
      ...(config?.lifecycle ?? []).map((rule) =>
        prefixed(`lifecycle of table ${tableOf(rule)}, `, {
          column: rule.column,
          steps: rule.steps.map(stepInWords).join('; '),
          dryRun: rule.dryRun,
        }),
      ),
    ) as Fields,
  covers: /^ConfigMap\/\S+ data\.config\.json\.lifecycle/,
};

export const LIFECYCLE_SCHEDULE: Reading<[ClusterView]> = {
  read: (cluster) => ({
    'tasks.lifecycleCron': valueAt(cluster.objects.get(`CronJob/${names.task(cluster, 'lifecycle')}`), 'spec.schedule'),
  }),
  covers: /^CronJob\/crate-lifecycle-\S+ spec\.schedule$/,
};

/** For a cluster that is created. In one that exists, each of these is a difference. */
export const lifecycleOutline = ({ config }: ClusterView): string[] =>
  (config?.lifecycle ?? []).map(
    (rule) =>
      `lifecycle of table ${tableOf(rule)}${rule.dryRun ? ', as a dry run' : ''}: ${rule.steps.map(stepInWords).join('; ')}`,
  );
