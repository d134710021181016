import { votingGroup } from '../../../sidecar/shared/votes';
import type { Path } from '../../base/problem';
import type { Group } from '../cluster';
import { GiB, MiB } from '../quantity';
import type { Spec } from '../schema';
import type { ResourcesSpec } from '../schema/kubernetes';
import type { GroupSpec } from '../schema/nodes';
import { isRuntimeSetting } from '../settings';

/** Above this the JVM loses compressed pointers. */
const MAX_DEFAULT_HEAP = 30 * GiB;

function resolveResources({
  requests,
  limits,
  cpus,
  memory,
}: NonNullable<GroupSpec['resources']>): ResourcesSpec & { limits: { memory: number } } {
  const limit = { cpu: limits?.cpu ?? cpus, memory: limits?.memory ?? memory ?? requests?.memory ?? 2 * GiB };
  return {
    limits: limit,
    requests: { cpu: requests?.cpu ?? cpus ?? limit.cpu ?? 500, memory: requests?.memory ?? memory ?? limit.memory },
  };
}

/** The official operator takes any text, and treats all but `shared` alike. */
function poolOf({ nodepool }: GroupSpec): Group['nodepool'] {
  if (nodepool === undefined) return undefined;
  return nodepool.toLowerCase() === 'shared' ? 'shared' : 'dedicated';
}

function resolveGroup(
  spec: Spec,
  group: GroupSpec,
  role: Pick<Group, 'name' | 'data'> & { path: Path },
): Omit<Group, 'masterEligible'> {
  const { heap, heapRatio, disk } = group.resources ?? {};
  const resources = resolveResources(group.resources ?? {});
  const { memory } = resources.limits;
  const shared = Object.entries(spec.cluster.settings ?? {}).filter(([name]) => !isRuntimeSetting(name));
  return {
    path: role.path,
    name: role.name,
    data: role.data,
    replicas: group.replicas ?? 3,
    drain: group.drain ?? 0,
    hold: group.hold ?? false,
    restart: [spec.cluster.restart, group.restart].filter(Boolean).join(' / ') || undefined,
    resources,
    heap: Math.floor((heap ?? (heapRatio ? memory * heapRatio : Math.min(memory / 2, MAX_DEFAULT_HEAP))) / MiB) * MiB,
    disk: { ...disk, size: disk?.size ?? (role.data ? 32 : 8) * GiB, count: disk?.count ?? 1 },
    labels: group.labels ?? {},
    annotations: group.annotations ?? {},
    settings: { ...Object.fromEntries(shared), ...group.settings },
    javaOptions: group.javaOptions ?? [],
    env: group.env ?? {},
    adopt: group.adopt,
    nodepool: poolOf(group),
    podTemplate: group.podTemplate,
    zone: group.zone || undefined,
  };
}

export function resolveGroups(spec: Spec): Group[] {
  const { master, data = [{}] } = spec.nodes ?? {};
  const groups = [
    ...(master ? [resolveGroup(spec, master, { path: ['spec', 'nodes', 'master'], name: 'master', data: false })] : []),
    ...data.map((group: GroupSpec, i) =>
      resolveGroup(spec, group, { path: ['spec', 'nodes', 'data', i], name: group.name ?? 'hot', data: true }),
    ),
  ];
  const voting = votingGroup(groups);
  return groups.map((group) => ({ ...group, masterEligible: group === voting }));
}
