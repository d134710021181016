import type { k8s } from 'cdk8s-plus-28';
import { metadata } from '../../kube/names';
import { object, when, type KubeObject, type Wire } from '../../kube/object';
import type { Cluster } from '../../spec/cluster';

const RBAC = 'rbac.authorization.k8s.io';

type Rules = readonly Wire<k8s.PolicyRule>[];

/** No names means no rule. An empty `resourceNames` would mean every object. */
export const allow = (verbs: string[], resource: string, objects: readonly string[], group = ''): Rules =>
  when(objects.length > 0, {
    apiGroups: [group],
    resources: [resource],
    verbs,
    resourceNames: [...new Set(objects)].sort(),
  });

/** A Role, and a RoleBinding of the same name for these ServiceAccounts of the cluster's namespace. */
export function boundRole(
  { namespace }: Cluster,
  meta: KubeObject['metadata'],
  rules: Rules,
  accounts: readonly string[],
): KubeObject[] {
  return [
    object<k8s.KubeRoleProps>(`${RBAC}/v1`, 'Role', meta, { rules }),
    object<k8s.KubeRoleBindingProps>(`${RBAC}/v1`, 'RoleBinding', meta, {
      roleRef: { apiGroup: RBAC, kind: 'Role', name: meta.name },
      subjects: [...new Set(accounts)].map((name) => ({ kind: 'ServiceAccount', name, namespace })),
    }),
  ];
}

/** A ServiceAccount, and a Role of the same name that is bound to it and to any `others`. */
export function account(cluster: Cluster, name: string, rules: Rules, others: readonly string[] = []): KubeObject[] {
  const meta = metadata(cluster, name);
  return [
    object<k8s.KubeServiceAccountProps>('v1', 'ServiceAccount', meta, {}),
    ...boundRole(cluster, meta, rules, [name, ...others]),
  ];
}
