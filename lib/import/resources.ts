/** CPU, memory and heap. */
import type { Container } from '../kube/object';
import type { NodeResources } from '../spec/props.generated';
import { formatSize, GiB, parseSize } from '../spec/quantity';
import { javaSize } from '../verify/rules/heap';
import { literalVariable } from './launch';
import type { Remarks } from './source';

/** Kubernetes allows a bare number of bytes, and a cluster file does not. */
export function quantity(value: string | number | undefined): string | undefined {
  if (value === undefined) return undefined;
  return Number.isFinite(Number(value)) ? formatSize(Math.ceil(Number(value))) : String(value);
}

export function heapOf(container: Container): number | undefined {
  const bytes = javaSize(literalVariable(container, 'CRATE_HEAP_SIZE') ?? '');
  return Number.isNaN(bytes) ? undefined : bytes;
}

export function importResources(container: Container, { warnings }: Remarks): NodeResources {
  const { requests, limits } = container.resources ?? {};
  const heap = heapOf(container);
  const requested = quantity(requests?.memory);
  // The default limit is the request, which a node that never had a limit may well exceed.
  const limit = quantity(limits?.memory) ?? formatSize(Math.max(parseSize(requested ?? '1Gi'), 2 * (heap ?? 0), GiB));
  if (!limits?.memory) warnings.push(`It has no memory limit, and every node gets one: ${limit}. Check it.`);
  // Kubernetes takes a limit as the request too, so only what had neither is newly reserved.
  const reserved = [
    ...((requests?.cpu ?? limits?.cpu) ? [] : ['500m of CPU']),
    ...((requests?.memory ?? limits?.memory) ? [] : [`${limit} of memory`]),
  ];
  if (reserved.length > 0)
    warnings.push(
      `Every node now reserves ${reserved.join(' and ')}, and did not before. Check that the hosts of its disks have room, or set resources.requests.`,
    );
  if (!heap) warnings.push('It has no plain CRATE_HEAP_SIZE, so the heap becomes half the memory limit.');
  return {
    requests: requests?.cpu || requested ? { cpu: requests?.cpu, memory: requested } : undefined,
    limits: { cpu: limits?.cpu, memory: limit },
    heap: heap ? formatSize(heap) : undefined,
  };
}
