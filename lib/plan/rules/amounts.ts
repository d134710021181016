/** Finds resource amounts that are valid but probably have the wrong unit, such as 4m for 4 cores. */
import { STOP_TIMES } from '../../../sidecar/shared/contract';
import { parseQuantity } from '../../../sidecar/shared/quantity';
import { isEmptied } from '../../../sidecar/shared/votes';
import { valueAt } from '../../base/json';
import { names } from '../../kube/names';
import type { Container } from '../../kube/object';
import { crateContainerOf, startingSizeOf, type ClusterView, type GroupView } from '../../kube/reader';
import { GiB, MiB } from '../../spec/quantity';
import { byName, groupTitle, newly, warn, type Change, type Found } from '../change';
import { firstOf } from './readers';

export const smallestDisk = ({ groups }: ClusterView): number =>
  Math.min(...groups.filter(({ data }) => data).map((group) => parseQuantity(startingSizeOf(group))));

/** The size that the file lets a claim of the group reach. */
const largestSizeOf = (group: GroupView): string | undefined => group.upTo ?? startingSizeOf(group);

/** Whether the change asks for more data nodes to be emptied. */
export const drainsMore = ({ before, after }: Change): boolean =>
  after.groups.some(
    ({ data, name, drain }) => data && drain > (before.groups.find((old) => old.name === name)?.drain ?? 0),
  );

const heapOf = ({ template }: GroupView): number =>
  parseInt(byName(crateContainerOf(template)?.env).CRATE_HEAP_SIZE?.value ?? '') * MiB;

const unusual = (what: string, value: unknown, effect: string): Found =>
  warn('unusual-amount', [what, value], `${what} is ${String(value)}. ${effect}`, 'Check the number and its unit.');

function* bounds(cluster: ClusterView): Iterable<Found> {
  const { groups, objects, access } = cluster;
  for (const group of groups) {
    const grace = group.template.spec?.terminationGracePeriodSeconds ?? 30;
    if (grace < 120)
      yield unusual(
        'stopGracePeriodSeconds',
        grace,
        'A node that has the last copy of a shard would be killed after that.',
      );
    const limit = parseQuantity(crateContainerOf(group.template)?.resources?.limits?.memory);
    if (heapOf(group) > 0.75 * limit || heapOf(group) > 32 * GiB)
      yield unusual(
        `The heap of ${groupTitle(group)}`,
        `${heapOf(group) / MiB}Mi`,
        'Above three quarters of the limit a node may be killed under load, and above 32Gi every pointer doubles in size.',
      );
  }
  const times = objects.get(`ConfigMap/${names.topology(cluster)}`)?.data as Record<string, string> | undefined;
  const [pause, delay] = [times?.[STOP_TIMES.pause], times?.[STOP_TIMES.rebuildDelay]];
  if (Number(pause) < (access.mode === 'loadbalancer' ? 15 : 1))
    yield unusual('stopPauseSeconds', pause, 'Clients would still be sent to a node that has stopped.');
  if (Number(delay) > 2 * 3600)
    yield unusual('rebuildDelaySeconds', delay, 'After a stop, shards may stay short of a copy for that long.');
  const duration = valueAt(firstOf(cluster, 'Certificate'), 'spec.duration') as string | undefined;
  if (parseInt(duration ?? '') < 24)
    yield unusual(
      'ssl.certManager.duration',
      duration,
      'A short outage of the issuer would let the certificate expire.',
    );

  const [voters, nodes] = [groups.filter((group) => group.masterEligible), groups].map((some) =>
    some.reduce((sum, { replicas }) => sum + replicas, 0),
  );
  if (voters === 1 && nodes! > 2)
    yield warn(
      'downtime',
      ['one master'],
      `One of the ${nodes} nodes is master-eligible. The cluster stops whenever that one does, and its disk has the only metadata.`,
      'Give nodes.master, or else the first data group, three replicas.',
    );
}

/** A forgotten or doubled digit, or the wrong unit, changes a number at least this much. */
const JUMP = 8;

function* jumps(old: GroupView, next: GroupView): Iterable<Found> {
  const [from, to] = [old, next].map(({ template }): Container['resources'] => crateContainerOf(template)?.resources);
  const pending = 'No host may have room, and the first pod to restart would stay Pending.';
  const pairs = [
    ['requests.cpu', from?.requests?.cpu, to?.requests?.cpu, 16, pending],
    ['requests.memory', from?.requests?.memory, to?.requests?.memory, 64 * GiB, pending],
    ['The disk', largestSizeOf(old), startingSizeOf(next), 2048 * GiB, 'A disk cannot shrink again.'],
    ['autoGrow.upTo', old.upTo, next.upTo, 2048 * GiB, 'A disk that has grown cannot shrink again.'],
    [
      'replicas',
      old.replicas || undefined,
      next.replicas,
      20,
      'Going back takes a drain, and steps that keep the quorum.',
    ],
  ] as const;
  for (const [what, before, after, large, effect] of pairs)
    if (parseQuantity(after) >= JUMP * parseQuantity(before) && parseQuantity(after) >= large)
      yield unusual(`${what} of ${groupTitle(next)}`, `${after}, up from ${before}`, effect);
  if (heapOf(next) < heapOf(old) / 2)
    yield warn(
      'heap-lowered',
      [old.name, heapOf(next) / MiB],
      `The heap of ${groupTitle(next)} falls from ${heapOf(old) / MiB}Mi to ${heapOf(next) / MiB}Mi, which its shards and queries may not fit.`,
      'Check the heap in use in sys.nodes first, and lower it in steps.',
    );
}

const holders = ({ groups }: ClusterView): number =>
  groups.reduce((sum, { data, replicas, drain }) => sum + (data ? replicas - drain : 0), 0);

/** The bytes on the disks of `count` nodes of each data group. */
const roomOn = (
  { groups }: ClusterView,
  count: (group: GroupView) => number,
  size: (group: GroupView) => string | undefined,
): number =>
  groups.reduce(
    (sum, group) => sum + (group.data ? count(group) * group.claims.length * parseQuantity(size(group)) : 0),
    0,
  );

/**
 * Git does not know how full the disks are, so this compares what is emptied with the most that stays. A group that is
 * emptied whole counts as far as it may have grown, since its `autoGrow` goes with it.
 */
function* crampedDrain(cluster: ClusterView): Iterable<Found> {
  const emptied = roomOn(
    cluster,
    ({ drain }) => drain,
    (group) => (isEmptied(group) ? largestSizeOf : startingSizeOf)(group),
  );
  const left = roomOn(cluster, ({ replicas, drain }) => replicas - drain, largestSizeOf);
  if (left < emptied / 2)
    yield warn(
      'unusual-amount',
      ['drain', emptied, left],
      `The drain empties up to ${Math.round(emptied / GiB)}Gi of disks onto ${Math.round(left / GiB)}Gi. If the shards do not fit, it fills those disks to their watermark and never ends.`,
      'Check the room with plan --live, or give the nodes that stay disk.growTo or disk.autoGrow.',
    );
}

export function* amountRules(change: Change): Iterable<Found> {
  const { before, after, kept } = change;
  yield* newly(change, bounds);
  if (drainsMore(change)) yield* crampedDrain(after);
  for (const [old, next] of kept) yield* jumps(old, next);
  if (holders(after) === 1 && holders(before) > 1)
    yield unusual('The number of nodes that keep shards', 1, 'No shard can have a second copy.');
}
