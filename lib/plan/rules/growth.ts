/** Changes after which disks stop growing sooner. */
import { parseQuantity } from '../../../sidecar/shared/quantity';
import { startingSizeOf } from '../../kube/reader';
import { groupTitle, warn, type Change, type Found } from '../change';

/** Git does not know how far the claims have grown, so these only warn. `plan --live` knows. */
export function* growthRules({ kept }: Change): Iterable<Found> {
  for (const [old, next] of kept) {
    if (!old.upTo || parseQuantity(next.upTo ?? startingSizeOf(next)) >= parseQuantity(old.upTo)) continue;
    const what = next.upTo
      ? `stop growing at ${next.upTo}, and no longer at ${old.upTo}. A larger claim keeps its size, but a later node's gets no more than that`
      : `no longer grow by themselves. Each claim keeps its size, but a later node's stays at ${startingSizeOf(next)}`;
    yield warn(
      'auto-grow-lowered',
      [old.statefulSet, old.upTo, next.upTo],
      `The disks of ${groupTitle(next)} ${what}.`,
      `Check how far they have grown, with status or plan --live, and ${next.upTo ? 'keep upTo at that size or above' : 'set growTo to that size'}.`,
    );
  }
}
