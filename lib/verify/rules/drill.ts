/** Checks that a drill's temporary node stays isolated after patches. */
import { error, warning } from '../../base/problem';
import { names } from '../../kube/names';
import type { PodTemplate } from '../../kube/object';
import { DRILL_NODE } from '../../manifests/drill/node';
import type { Cluster } from '../../spec/cluster';
import type { Findings } from '../finding';

export function* drillPodRules(cluster: Cluster, { spec }: PodTemplate): Findings {
  if (spec?.hostNetwork)
    yield error(
      ['spec', 'hostNetwork'],
      'would let every process of the host read the restored data, since the node trusts its loopback. Remove it.',
    );
  if (spec?.initContainers?.find(({ name }) => name === DRILL_NODE)?.restartPolicy !== 'Always')
    yield error(['spec', 'initContainers'], `no longer runs "${DRILL_NODE}" beside the task. Keep it as it is.`);
  if (spec?.serviceAccountName === names.tasks(cluster))
    yield warning(
      ['spec', 'serviceAccountName'],
      'gives the drill the rights of the other tasks, which can read every password. Name another account.',
    );
}
