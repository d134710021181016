/** The configuration and the Role of a supervised cluster's rollout task. */
import type { SecretKey, TaskConfig } from '../../../sidecar/shared/contract';
import { ROLLOUT_ANNOTATIONS, type RolloutConfig } from '../../../sidecar/shared/rollout/contract';
import { names, podNames } from '../../kube/names';
import type { KubeObject } from '../../kube/object';
import type { Cluster } from '../../spec/cluster';
import { account, allow } from '../pod/account';

export function rolloutConfig(cluster: Cluster, sets: readonly KubeObject[]): RolloutConfig | undefined {
  if (cluster.rollout.mode !== 'supervised') return undefined;
  const marks = sets.map(({ metadata }) => [metadata.name, metadata.annotations![ROLLOUT_ANNOTATIONS.mark]!] as const);
  return {
    marks: Object.fromEntries(marks),
    window: cluster.rollout.window,
    skips: cluster.accept.some((id) => id.startsWith('skipped-version-')) || undefined,
  };
}

/** An account of its own, so that no other task can evict a pod, and this one can read no user's password. */
export function rolloutAccount(
  cluster: Cluster,
  { rollout, sql, groups, backup, stateConfigMap }: TaskConfig,
): KubeObject[] {
  if (!rollout) return [];
  const pods = cluster.groups.flatMap((group) => podNames(cluster, group));
  const secrets: SecretKey[] = [
    ...(sql.via === 'sidecar' ? [sql.token] : []),
    ...Object.values(backup?.store.options ?? {}).filter((option) => typeof option !== 'string'),
  ];
  return account(cluster, names.account(cluster, 'rollout'), [
    ...allow(['get'], 'configmaps', [names.tasks(cluster)]),
    ...allow(['get', 'patch'], 'configmaps', [stateConfigMap]),
    ...allow(
      ['get'],
      'secrets',
      secrets.map(({ name }) => name),
    ),
    ...allow(
      ['get'],
      'statefulsets',
      groups.map(({ statefulSet }) => statefulSet),
      'apps',
    ),
    ...allow(['get'], 'pods', pods),
    ...allow(['create'], 'pods/eviction', pods),
    ...allow(['get', 'create'], 'pods/exec', sql.via === 'exec' ? sql.pods : []),
  ]);
}
