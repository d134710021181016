import { longestGapHours } from '../../../sidecar/shared/cron';
import { nearest } from '../../base/nearest';
import { error, shown, warning, type Path, type Problem } from '../../base/problem';
import type { Cluster, Group } from '../cluster';
import { formatCpu, formatSize, GiB, MiB } from '../quantity';
import type { Spec } from '../schema';
import type { ResourcesSpec } from '../schema/kubernetes';
import type { GroupSpec } from '../schema/nodes';
import { jvmRules } from './jvm';

/** The labels that Kubernetes copies from the selector, and whatever could have a claim pruned. */
const CLAIM_KEYS =
  /^(app\.kubernetes\.io\/(name|component)|cloud\.crate\.io\/(node-name|prune)|argocd\.argoproj\.io\/(sync|compare)-options|kustomize\.toolkit\.fluxcd\.io\/prune)$/;

/** Why CrateDB cannot run with this heap, if it cannot. `path` is that of the resources. */
export function heapError(path: Path, heap: number, { limits }: Group['resources']): Problem | undefined {
  const memory = limits?.memory ?? Infinity;
  if (heap > memory * 0.9)
    return error(
      [...path, 'heap'],
      `${formatSize(heap)} leaves the JVM no room within ${formatSize(memory)} of memory. Use about half.`,
    );
  if (heap < 64 * MiB)
    return error(path, `gives a heap of ${heap / MiB}Mi, too little for CrateDB to start. Give it 512Mi or more.`);
  return undefined;
}

export function* requestsWithinLimits(path: Path, { requests, limits }: ResourcesSpec): Iterable<Problem> {
  for (const [name, format] of [
    ['cpu', formatCpu],
    ['memory', formatSize],
  ] as const) {
    const [request = 0, limit = Infinity] = [requests?.[name], limits?.[name]];
    if (request > limit)
      yield error(
        [...path, 'requests', name],
        `${format(request)} is above the limit of ${format(limit)}. Lower it, or raise the limit.`,
      );
  }
}

function* resourceRules(group: Group, given: NonNullable<GroupSpec['resources']>): Iterable<Problem> {
  const path = [...group.path, 'resources'];
  const { heap, disk } = group;
  yield* requestsWithinLimits(path, group.resources);
  for (const [older, newer] of [
    ['cpus', 'cpu'],
    ['memory', 'memory'],
  ] as const) {
    if (given[older])
      yield warning([...path, older], `is an older field. Write requests.${newer} and limits.${newer} instead.`);
  }
  if (given.heap && given.heapRatio) yield error([...path, 'heap'], 'is set beside heapRatio. Keep one of them.');
  const unusable = heapError(path, heap, group.resources);
  if (unusable) yield unusable;
  else if (heap < 512 * MiB)
    yield warning(path, `gives a heap of ${formatSize(heap)}, which suits tests only. Give it 512Mi or more.`);
  if (group.data && disk.size < GiB)
    yield warning(
      [...path, 'disk', 'size'],
      `${formatSize(disk.size)} suits tests only: a nearly full disk makes tables read-only. Use 1Gi or more.`,
    );
  if (disk.growTo && disk.growTo < disk.size)
    yield error(
      [...path, 'disk', 'growTo'],
      `${formatSize(disk.growTo)} is below the size of ${formatSize(disk.size)}, and disks cannot shrink. Raise or remove it.`,
    );
  for (const field of ['labels', 'annotations'] as const) {
    for (const key of Object.keys(disk[field] ?? {}).filter((each) => CLAIM_KEYS.test(each)))
      yield error(
        [...path, 'disk', field, key],
        'is set by cdk8s-cratedb, to find the claims and to keep them. Remove it.',
      );
  }
  if (group.adopt && disk.count > 1)
    yield error([...path, 'disk', 'count'], `is ${disk.count}, but adopt describes one disk. Set it to 1.`);
}

function* growthRules({ path: group, disk }: Group, { tasks }: Cluster): Iterable<Problem> {
  if (!disk.autoGrow) return;
  const path = [...group, 'resources', 'disk', 'autoGrow'];
  const start = Math.max(disk.size, disk.growTo ?? 0);
  if (disk.autoGrow.upTo < start)
    yield error(
      [...path, 'upTo'],
      `${formatSize(disk.autoGrow.upTo)} is below the ${start > disk.size ? 'growTo' : 'size'} of ${formatSize(start)}, and disks cannot shrink. Raise it, or remove autoGrow.`,
    );
  if (!tasks.cron)
    yield error(path, 'needs converge to look at the disks regularly. Remove tasks.periodic: false, or use growTo.');
  else if (longestGapHours(tasks.cron) > 1)
    yield warning(
      path,
      'acts only when converge runs, and tasks.cron leaves over an hour between two runs. A disk could fill meanwhile, so run it more often.',
    );
}

function* sizeRules({ groups, suspended }: Cluster): Iterable<Problem> {
  const dataGroups = groups.filter((group) => group.data);
  if (dataGroups.length === 0)
    yield error(['spec', 'nodes', 'data'], 'is empty. Add a group, or leave the field out for three nodes.');
  for (const { path, drain, replicas, masterEligible } of groups) {
    if (drain > replicas)
      yield error([...path, 'drain'], `${drain} is more than the group's ${replicas} nodes. Lower or remove it.`);
    if (!masterEligible || suspended) continue;
    if (replicas === 0)
      yield error(
        [...path, 'replicas'],
        'is 0, which leaves no master-eligible node. Raise it, or set spec.suspended to stop the cluster.',
      );
    if (replicas === 2)
      yield warning(
        [...path, 'replicas'],
        'gives two master-eligible nodes, and the cluster stops whenever the wrong one does. Use three.',
      );
  }
  const draining = dataGroups.find((group) => group.drain > 0);
  if (draining && dataGroups.every((group) => group.drain >= group.replicas)) {
    yield error(
      [...draining.path, 'drain'],
      `${draining.drain} would empty every data node, so the shards have nowhere to go. Lower it.`,
    );
  }
}

export function* nodeRules(spec: Spec, cluster: Cluster): Iterable<Problem> {
  yield* sizeRules(cluster);
  const names = new Set<string>();
  for (const group of cluster.groups) {
    const given = group.data ? spec.nodes?.data?.[group.path.at(-1) as number] : spec.nodes?.master;
    yield* resourceRules(group, given?.resources ?? {});
    if (group.data && group.name === 'master')
      yield error([...group.path, 'name'], '"master" is the name of the dedicated masters. Choose another.');
    else if (names.has(group.name))
      yield error([...group.path, 'name'], `"${group.name}" names two groups. Give each its own name.`);
    names.add(group.name);
    yield* growthRules(group, cluster);
    yield* jvmRules(group);
    if (group.nodepool === 'dedicated' && nearest(given?.nodepool ?? '', ['shared']))
      yield warning(
        [...group.path, 'nodepool'],
        `${shown(given?.nodepool)} counts as dedicated. Write shared, if you mean that.`,
      );
  }
}
