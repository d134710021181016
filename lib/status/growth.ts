/** How far the disks of the groups with `autoGrow` have grown, and how near they are to its cap. */
import { sizeReached } from '../../sidecar/shared/growth/claim';
import { NEAR_CAP } from '../../sidecar/shared/growth/policy';
import { parseQuantity } from '../../sidecar/shared/quantity';
import { lowReserve, roomIn } from '../../sidecar/shared/watermarks';
import { groupView, podsOf, startingSizeOf, type GroupView } from '../kube/reader';
import { formatSize } from '../spec/quantity';
import { claimsOf } from './claims';
import { doubled, placeOf } from './disks';
import type { Fact } from './facts';
import type { Note } from './findings';
import { nodeNameOf, nodeOf, type Observation } from './observe';

/** The size that a group's claims have grown to, if that is more than the cluster file gives new ones. */
export function grownSize(seen: Observation, group: GroupView): string | undefined {
  const reached = sizeReached(claimsOf(seen, group).map(({ claim }) => claim));
  return reached > parseQuantity(startingSizeOf(group)) ? formatSize(reached) : undefined;
}

export function* growthFacts(seen: Observation): Iterable<Fact> {
  for (const group of seen.statefulSets.map((set) => groupView(set)).filter(({ upTo }) => upTo)) {
    const [start, grown] = [startingSizeOf(group), grownSize(seen, group)];
    const rebuilt = `. Rebuilt from Git they would start at ${start}, so set growTo: ${grown} for a restore to fit at once.`;
    yield {
      subject: `Disks of ${group.name}`,
      text: `${grown ?? start}, growing up to ${group.upTo}${grown ? rebuilt : ''}`,
    };
  }
}

export function* capNotes(seen: Observation): Iterable<Note> {
  if (typeof seen.database === 'string') return;
  for (const set of seen.statefulSets) {
    const group = groupView(set);
    if (!group.upTo) continue;
    const reserve = lowReserve(seen.database.limits);
    const near = podsOf(set, seen.pods).flatMap((pod) =>
      (nodeOf(seen, pod)?.disks ?? []).flatMap(({ size, available }) => {
        const most = Math.max(size, parseQuantity(group.upTo));
        const isNear = size - available > NEAR_CAP * roomIn(most, reserve);
        return isNear ? { node: nodeNameOf(seen, pod), most, share: (size - available) / most } : [];
      }),
    );
    const [fullest] = near.toSorted((a, b) => b.share - a.share);
    if (!fullest) continue;
    const others = near.length > 1 ? `, and ${near.length - 1} more are near it` : '';
    yield {
      id: 'disk-near-cap',
      caveat: 'a disk is near its cap',
      text: `A disk of ${fullest.node} holds ${Math.round(100 * fullest.share)}% of the most that it can grow to${others}. Set resources.disk.autoGrow.upTo: ${doubled(fullest.most)} in ${placeOf(group)}, add nodes, or delete data.`,
    };
  }
}
