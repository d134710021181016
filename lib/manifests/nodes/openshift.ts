import { names } from '../../kube/names';
import type { KubeObject } from '../../kube/object';
import type { Cluster } from '../../spec/cluster';
import { account, allow } from '../pod/account';
import { nodePod } from './pod';

/**
 * The right to run as the image's own user. Only that user may enter /crate, and OpenShift would assign another.
 * An account that a podTemplate names, as for a cloud identity, needs the right too.
 */
export function sccObjects(cluster: Cluster): KubeObject[] {
  if (cluster.scc !== 'nonroot-v2') return [];
  return account(
    cluster,
    names.nodes(cluster),
    allow(['use'], 'securitycontextconstraints', [cluster.scc], 'security.openshift.io'),
    cluster.groups.flatMap((group) => nodePod(cluster, group).spec?.serviceAccountName ?? []),
  );
}
