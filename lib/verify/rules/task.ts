/** What a task's pod needs in order to reach the API server. */
import { warning } from '../../base/problem';
import { names } from '../../kube/names';
import type { PodTemplate } from '../../kube/object';
import type { Cluster } from '../../spec/cluster';
import type { Findings } from '../finding';

export function* taskRules(cluster: Cluster, { spec }: PodTemplate): Findings {
  const account = names.tasks(cluster);
  const rollout = cluster.rollout.mode === 'supervised' ? names.task(cluster, 'rollout') : undefined;
  if (![account, rollout ?? account].includes(spec?.serviceAccountName ?? '')) {
    yield warning(
      ['spec', 'serviceAccountName'],
      `replaces ${account}, the only account that may read the tasks' ConfigMap and Secrets. Bind the Role ${account}${rollout ? ` and the Role ${rollout}` : ''} to yours, or remove this.`,
    );
  }
  const hasToken = spec?.volumes?.some(({ projected }) => projected?.sources?.some((each) => each.serviceAccountToken));
  if (spec?.automountServiceAccountToken === false && !hasToken) {
    yield warning(
      ['spec', 'automountServiceAccountToken'],
      'leaves the tasks without a token for the API server, so none of them can run. Remove it.',
    );
  }
}
