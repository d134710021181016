/** A StatefulSet takes the claims of its name that exist, whatever its template asks for. */
import { parseQuantity } from '../../../sidecar/shared/quantity';
import { deleteClaims, inContext } from '../../kube/commands';
import { claimsOf } from '../../status/claims';
import type { Observation } from '../../status/observe';
import { groupTitle, refuse, type Change, type Found } from '../change';

/** Dedicated masters have one name, so they get other disks by being removed and added again. */
export function* leftClaims(
  { before, after, kept }: Change,
  seen: Observation,
  context: string | undefined,
): Iterable<Found> {
  for (const group of after.groups.filter((each) => !kept.some(([, next]) => next === each))) {
    const names = claimsOf(seen, group)
      .filter(({ claim: { spec: has }, template: { spec: wants } }) => {
        const [size, least] = [has, wants].map(({ resources }) => parseQuantity(resources.requests.storage));
        const most = parseQuantity(group.upTo ?? group.growTo ?? wants.resources.requests.storage);
        const isOtherClass = wants.storageClassName !== undefined && wants.storageClassName !== has.storageClassName;
        // Converge raises a smaller one only for growTo.
        return isOtherClass || size! > most || (size! < least! && !group.growTo);
      })
      .map(({ claim }) => claim.metadata.name);
    if (names.length > 0)
      yield refuse(
        'disk-changed',
        [group.name, group.claims],
        `An earlier group has left claims of another class or size, and ${groupTitle(group)} would run on those.`,
        `To get their shards back, accept this. If you need nothing on them, delete them first: ${inContext(deleteClaims(before.namespace, names), context)}`,
      );
  }
}
