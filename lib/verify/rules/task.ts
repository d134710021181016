/** What a task's pod needs in order to reach the API server. */
import { isLive } from '../../../sidecar/shared/tasks';
import { warning } from '../../base/problem';
import { names } from '../../kube/names';
import type { PodTemplate } from '../../kube/object';
import { tasksOf, type Cluster } from '../../spec/cluster';
import type { Findings } from '../finding';

export function* taskRules(cluster: Cluster, { spec }: PodTemplate): Findings {
  const accounts = [
    ...new Set(
      tasksOf(cluster)
        .filter(isLive)
        .map((task) => names.account(cluster, task)),
    ),
  ];
  if (!accounts.includes(spec?.serviceAccountName ?? '')) {
    yield warning(
      ['spec', 'serviceAccountName'],
      `replaces ${names.tasks(cluster)}, the only account that may read the tasks' ConfigMap and Secrets. Bind the Role ${accounts.join(' and the Role ')} to yours, or remove this.`,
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
