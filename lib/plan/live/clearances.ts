/** Refusals that plan has to make from Git alone, and that the live cluster shows to be safe. They still take an id. */
import { lineOf } from '../../../sidecar/shared/version';
import type { Observation } from '../../status/observe';
import { refusedUpgrade, rolloutUnderWay } from '../../status/rollout';
import type { Change, Found } from '../change';

export function cleared(known: readonly Found[], { kept }: Change, seen: Observation): Found[] {
  const refused = refusedUpgrade(seen);
  const isRevert = refused && kept.every(([, { version = '' }]) => lineOf(version) === lineOf(refused.from));
  return known.map((found) => {
    if (found.rule === 'downgrade' && isRevert)
      return {
        ...found,
        reason: `This reverts the upgrade to ${refused.to}, which the cluster has refused: ${refused.reason}`,
        remedy: `The revert is clean, since no node has left ${refused.from}. Accept it.`,
      };
    if (found.rule === 'rollout-left' && !refused && rolloutUnderWay(seen).length === 0)
      return { ...found, remedy: 'The live cluster has finished its rollout, so no group is behind. Accept it.' };
    return found;
  });
}
