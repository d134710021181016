/** What a change does to claims that grow by themselves, whose sizes are not in Git. */
import { requestOf } from '../../../sidecar/shared/growth/claim';
import { shardBytesOf } from '../../../sidecar/shared/growth/draining';
import { judgeDisks } from '../../../sidecar/shared/growth/policy';
import { parseQuantity } from '../../../sidecar/shared/quantity';
import { lowReserve } from '../../../sidecar/shared/watermarks';
import { isReady, type Claim } from '../../kube/reader';
import { formatSize } from '../../spec/quantity';
import { grownSize } from '../../status/growth';
import type { Observation } from '../../status/observe';
import type { Reader } from '../../status/reader';
import { groupTitle, type Change, type Found } from '../change';

/** The claims that converge will raise as soon as the change is applied. That cannot be taken back. */
export async function growthLines(
  { after }: Change,
  { claims, database, pods }: Observation,
  reader: Reader,
): Promise<string[]> {
  const groups = after.config?.groups ?? [];
  if (after.suspended || typeof database === 'string') return [];
  // One that growTo is about to raise is judged only when it has grown.
  const isRaised = (claim: Claim): boolean =>
    groups.some(
      ({ grow }) => grow?.claims.includes(claim.metadata.name) && requestOf(claim) < parseQuantity(grow.size),
    );
  const sizes = judgeDisks(groups, {
    claims: new Map(claims.filter((claim) => !isRaised(claim)).map((claim) => [claim.metadata.name, claim])),
    nodes: new Map(database.nodes.map(({ name, disks }) => [name, disks])),
    shardBytes: await shardBytesOf(reader.sql(pods.find(isReady)!.metadata.name), groups),
    reserve: lowReserve(database.limits),
  }).flatMap(({ raiseTo }) => raiseTo ?? []);
  return [...new Set(sizes)].map(
    (size) => `autoGrow raises ${sizes.filter((each) => each === size).length} claim(s) to ${formatSize(size)} at once`,
  );
}

/** Puts the size that the claims have into the remedy of `auto-grow-lowered`. */
export const withGrownSizes = (known: readonly Found[], { kept }: Change, seen: Observation): Found[] =>
  known.map((found) => {
    const group = kept.find(([old]) => found.rule === 'auto-grow-lowered' && old.statefulSet === found.facts[0])?.[1];
    if (!group) return found;
    const grown = grownSize(seen, group);
    const remedy =
      grown && !(parseQuantity(group.upTo) >= parseQuantity(grown))
        ? `The claims of ${groupTitle(group)} have grown to ${grown}. Set ${group.upTo ? 'upTo' : 'growTo'}: ${grown}.`
        : 'No claim has grown past that, so later nodes get disks like the others.';
    return { ...found, remedy };
  });
