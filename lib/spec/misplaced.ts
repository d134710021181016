/** Where a field that people know from Kubernetes or from Helm charts goes in a cluster file. */
import type { Path } from '../base/problem';

const POD_FIELDS =
  /^(tolerations|nodeSelector|affinity|priorityClassName|topologySpreadConstraints|serviceAccountName|securityContext|runtimeClassName|schedulerName|dnsConfig|dnsPolicy|hostAliases|volumes|initContainers|containers)$/;

const CONTAINER_FIELDS = /^(volumeMounts|envFrom|imagePullPolicy)$/;

/** The remedy for an unknown field that has a place elsewhere. `known` are the fields that are allowed beside it. */
export function placeOf(path: Path, known: readonly string[]): string | undefined {
  const key = String(path.at(-1));
  const inTasks = path.includes('tasks');
  const template = known.includes('podTemplate') ? 'podTemplate' : "each group's podTemplate";
  if (POD_FIELDS.test(key)) return `Move it to ${template}.spec.${key}.`;
  if (CONTAINER_FIELDS.test(key))
    return `Move it to the entry with name: ${inTasks ? 'task' : 'crate'} under ${template}.spec.containers.`;
  if (known.includes('replicas') && /^(disk|limits|requests|heap|heapRatio)$/.test(key))
    return `Move it to resources.${key}.`;
  return undefined;
}
