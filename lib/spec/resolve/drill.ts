import type { Store } from '../../../sidecar/shared/contract';
import type { Drill } from '../cluster';
import type { Spec } from '../schema';
import type { DrillSpec } from '../schema/drill';
import { resolveGroups } from './groups';

/**
 * No snapshot is larger until `autoGrow` acts, whose cap may be far more than the data will ever need. A group that is
 * scaled to nothing still counts as one node.
 */
const dataCapacity = (spec: Spec): number =>
  resolveGroups(spec)
    .filter(({ data }) => data)
    .reduce((sum, { replicas, disk }) => sum + Math.max(replicas, 1) * disk.count * (disk.growTo ?? disk.size), 0);

export function resolveDrill(spec: Spec, drill: DrillSpec, store: Store, timeZone: string): Drill {
  // The node is sized as any other is.
  const [node] = resolveGroups({ ...spec, nodes: { data: [{ resources: drill.resources }] } });
  const { disk } = drill.resources ?? {};
  const tables = [...new Map(drill.tables?.map((table) => [table.join('.'), table])).values()];
  return {
    cron: drill.cron ?? '0 5 * * 0',
    timeZone: drill.timeZone ?? timeZone,
    resources: node!.resources,
    heap: node!.heap,
    disk: { size: disk?.size ?? dataCapacity(spec), storageClass: disk?.storageClass },
    podTemplate: drill.podTemplate,
    config: { store, tables, queries: drill.queries ?? [], timeoutMinutes: drill.timeoutMinutes ?? 360 },
  };
}
