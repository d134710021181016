import type { k8s } from 'cdk8s-plus-28';
import type { SecretKey, TaskConfig } from '../../../sidecar/shared/contract';
import { names, podNames } from '../../kube/names';
import type { KubeObject, Wire } from '../../kube/object';
import type { Cluster } from '../../spec/cluster';
import { account, allow } from '../pod/account';

function rules(cluster: Cluster, config: TaskConfig): Wire<k8s.PolicyRule>[] {
  const { sql, groups, principals } = config;
  const credentials = [config.systemPassword, ...(sql.via === 'sidecar' ? [sql.token] : [])];
  const storeOptions = [config.backup, config.restore].flatMap((task) => Object.values(task?.store.options ?? {}));
  const read: SecretKey[] = [
    ...credentials.filter((secret) => !secret.generated),
    ...principals.flatMap(({ password, generate }) => (password && !generate ? password : [])),
    ...principals.flatMap(({ connection }) => connection?.tls?.ca ?? []),
    ...storeOptions.filter((option) => typeof option !== 'string'),
  ];
  const written = [
    ...credentials.filter((secret) => secret.generated),
    ...principals.flatMap(({ password, generate }) => (password && generate ? password : [])),
    ...principals.flatMap(({ connection }) => (connection?.namespace === cluster.namespace ? connection : [])),
  ];
  return [
    ...allow(['get'], 'configmaps', [names.tasks(cluster)]),
    ...allow(['get', 'patch'], 'configmaps', [config.stateConfigMap]),
    ...allow(
      ['get', 'patch'],
      'secrets',
      written.map((secret) => secret.name),
    ),
    ...allow(
      ['get'],
      'secrets',
      read.map((secret) => secret.name),
    ),
    ...allow(
      ['get'],
      'statefulsets',
      groups.map((group) => group.statefulSet),
      'apps',
    ),
    ...allow(
      ['get', 'patch'],
      'persistentvolumeclaims',
      groups.flatMap((group) => (group.grow ?? group.autoGrow)?.claims ?? []),
    ),
    // To test port 4300, and to tell which pods still run a sidecar from before TLS.
    ...allow(
      ['get'],
      'pods',
      cluster.groups.flatMap((group) => podNames(cluster, group)),
    ),
    // A WebSocket opens with GET; Kubernetes 1.35 also asks for create.
    ...allow(['get', 'create'], 'pods/exec', sql.via === 'exec' ? sql.pods : []),
  ];
}

export const rbac = (cluster: Cluster, config: TaskConfig): KubeObject[] =>
  account(cluster, names.tasks(cluster), rules(cluster, config));
