/** Runs the rules for a group's StatefulSet, as it will be applied. */
import type { Node } from '../finding';
import type { k8s } from 'cdk8s-plus-28';
import { error } from '../../base/problem';
import { ANNOTATIONS, CONTAINERS } from '../../kube/names';
import type { Wire } from '../../kube/object';
import { crateYml } from '../../manifests/nodes/crate-yml';
import type { Cluster, Group } from '../../spec/cluster';
import { under, type Findings } from '../finding';
import { dataRules } from './data';
import { heapRules } from './heap';
import { imageRules } from './image';
import { partRules } from './parts';

const TEMPLATE = ['spec', 'template'];

export function* nodeRules(cluster: Cluster, group: Group, { spec }: Wire<k8s.KubeStatefulSetProps>): Findings {
  const { template, volumeClaimTemplates = [] } = spec!;
  const pod = template.spec!;
  const config = template.metadata?.annotations?.[ANNOTATIONS.config];
  if (config !== crateYml(cluster, group)) {
    yield {
      severity: config ? 'warning' : 'error',
      path: [...TEMPLATE, 'metadata', 'annotations', ANNOTATIONS.config],
      message: `${config ? 'replaces' : 'removes'} crate.yml, which has the data path, discovery and the rules for logging in. Use settings instead.`,
    };
  }
  const index = pod.containers.findIndex(({ name }) => name === CONTAINERS.crate);
  const crate = pod.containers[index];
  if (!crate) {
    return yield error(
      [...TEMPLATE, 'spec', 'containers'],
      `leaves the pod without its container "${CONTAINERS.crate}", which runs CrateDB. Keep it. To stop the cluster, set spec.suspended.`,
    );
  }
  const claims = volumeClaimTemplates.map(({ metadata }) => metadata?.name ?? '');
  const node: Node = { cluster, group, pod, crate, at: ['containers', index], claims };
  for (const rules of [dataRules, imageRules, heapRules, partRules]) yield* under([...TEMPLATE, 'spec'], rules(node));
}
