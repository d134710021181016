/** Whether the live cluster is where the earlier render left it, which every rule of plan takes for granted. */
import { lineOf } from '../../../sidecar/shared/version';
import { isExtra } from '../../kube/names';
import { hash } from '../../kube/object';
import { crateContainerOf, imageOf, ofKind, setNameOf, type GroupView } from '../../kube/reader';
import { claimsOf } from '../../status/claims';
import { nodeNameOf, nodeOf, currentConverge, type Observation } from '../../status/observe';
import { pending, rollouts, unapplied } from '../../status/progress';
import { reasonsOf } from '../../status/records';
import { refusedUpgrade, rolloutUnderWay } from '../../status/rollout';
import { outgoingVoters } from '../../status/votes';
import { refuse, type Change, type Found } from '../change';
import { includes, nodesOf } from './nodes';

/** An id must not change while the cluster moves on, so it is made from the two renders alone. */
const factsOf = ({ before, after }: Change): string[] =>
  [before, after].map(({ groups, config }) => hash([groups.map(({ template }) => template), config?.revision]));

/** Why the earlier render is not what Kubernetes has, if it is not. */
export function notApplied({ before }: Change, seen: Observation): string[] {
  const sets = ofKind(
    [...before.objects.values()].filter((object) => !isExtra(object)),
    'StatefulSet',
  );
  const isSame = unapplied(sets, seen.statefulSets).length === 0 && before.config?.revision === seen.config?.revision;
  return isSame ? [] : ['the cluster has other manifests than the commit that this change is compared with'];
}

export function* rollingOut(change: Change, waits: readonly string[]): Iterable<Found> {
  if (waits.length > 0)
    yield refuse(
      'still-rolling-out',
      factsOf(change),
      `The last commit has not finished rolling out: ${waits.join('; ')}.`,
      'Wait for it with "status --wait", and rebase if the default branch has moved on. Accept this only if the change repairs what is stuck.',
    );
}

/**
 * A drain has a finding of its own. An upgrade that was refused has ended, although its pods look outdated. And a Job
 * that has failed is not waited for by the change that `repairsJob`.
 */
export function waitsOf(seen: Observation, repairsJob: boolean): string[] {
  if (refusedUpgrade(seen)) return [];
  const waits = repairsJob ? rollouts(seen) : pending(seen);
  return waits.length > 0 ? waits.filter((wait) => !wait.startsWith('drain: ')) : rolloutUnderWay(seen);
}

/** Why the drained nodes that this change does not take back cannot be taken for empty. */
function leftOn(seen: Observation, names: readonly string[]): string | undefined {
  const { database } = seen;
  if (typeof database === 'string') {
    const drained = reasonsOf(currentConverge(seen), 'drained').flatMap(({ nodes }) => nodes);
    return names.every((name) => drained.includes(name)) ? undefined : 'converge has not reported them empty';
  }
  const left = names.flatMap((name) => {
    const node = database.nodes.find((each) => each.name === name);
    if (node) return node.shards > 0 ? `${name} holds ${node.shards} shard(s)` : [];
    if (typeof seen.unhealthy === 'string') return `${name} is not in the cluster, and shards may be missing`;
    return seen.unhealthy.length > 0 ? `${name} is not in the cluster, and shards are missing` : [];
  });
  return left.join(', ') || undefined;
}

export function* unfinishedDrain(change: Change, seen: Observation): Iterable<Found> {
  const staying = nodesOf(change.after).filter(({ isDrained }) => !isDrained);
  const names = nodesOf(change.before)
    .filter(({ name, isDrained }) => isDrained && !includes(staying, name))
    .map(({ name }) => name);
  if (names.length === 0) return;
  const voters = outgoingVoters(seen).filter((name) => names.includes(name));
  const left = leftOn(seen, names) ?? voters.map((name) => `${name} still has a vote`).join(', ');
  const isKept = !change.after.suspended && names.every((name) => includes(nodesOf(change.after), name));
  if (left)
    yield refuse(
      'drain-unfinished',
      [names, ...factsOf(change)],
      `The drain of ${names.join(', ')} has not finished: ${left}.`,
      `Wait for it with "status --wait", which also says why a drain is stuck. Removing drain takes it back.${isKept ? ' This change removes none of these nodes, so accept it if it helps the drain.' : ''}`,
    );
}

/** What each node runs: by CrateDB's own word, or else by its image. After a refusal, no pod runs the new image that it has. */
export const versionsOf = (seen: Observation): { node: string; statefulSet: string; version?: string }[] =>
  seen.pods.map((pod) => ({
    node: nodeNameOf(seen, pod),
    statefulSet: setNameOf(pod),
    version: nodeOf(seen, pod)?.version ?? (refusedUpgrade(seen) ? undefined : imageOf(crateContainerOf(pod)).version),
  }));

/**
 * A hold or a refused upgrade explains why nodes are behind, unless the change moves the version further. A change to
 * the version that runs sets Git right.
 */
export function* otherVersions(change: Change, seen: Observation): Iterable<Found> {
  const running = versionsOf(seen);
  for (const [old, next] of change.kept) {
    const nodes = running.filter(({ statefulSet, version }) => statefulSet === old.statefulSet && version);
    const others = nodes.filter(({ version }) => version !== old.version);
    const isExpected = (old.held || refusedUpgrade(seen)) && old.version === next.version;
    if (others.length === 0 || isExpected || nodes.every(({ version }) => version === next.version)) continue;
    yield refuse(
      'version-differs',
      [old.name, old.version, next.version],
      `Git says ${old.version}, but ${others.map(({ node, version }) => `${node} runs ${version}`).join(', ')}. The checks of a version step start from what Git says.`,
      'Let the rollout finish, or set cluster.version to what the nodes run.',
    );
  }
}

/** The group of that name or StatefulSet, if no node of it has ever had a disk, as with a misspelt storage class. */
function neverRan({ before }: Change, seen: Observation, id: unknown): GroupView | undefined {
  const group = before.groups.find(({ name, statefulSet }) => id === name || id === statefulSet);
  const claims = group ? claimsOf(seen, group) : [];
  return claims.length > 0 && claims.every(({ claim }) => claim.status.phase === 'Pending') ? group : undefined;
}

const ACCEPT = (): string => 'Accept it.';

/** Such a group needs no drain, and the rollout task would wait for its nodes. */
const WITHOUT_DRAIN: Partial<Record<Found['rule'], (group: GroupView) => string>> = {
  'group-removed': ACCEPT,
  'masters-moved': ACCEPT,
  'zone-changed': ACCEPT,
  'disk-changed': ({ data }) =>
    data
      ? 'Give it another name too, and accept the removal of the old one.'
      : 'Remove nodes.master and accept that, delete its claims, and add it again.',
};

/** Rewords the refusals that plan has to make from Git alone, and that the live cluster shows to be safe. They still take an id. */
export function withLiveRemedies(known: readonly Found[], change: Change, seen: Observation): Found[] {
  const refused = refusedUpgrade(seen);
  const isRevert = refused && change.kept.every(([, { version = '' }]) => lineOf(version) === lineOf(refused.from));
  return known.map((found) => {
    if (found.rule === 'downgrade' && isRevert)
      return {
        ...found,
        reason: `This reverts the upgrade to ${refused.to}, which the cluster has refused: ${refused.reason}`,
        remedy: `The revert is clean, since no node has left ${refused.from}. Accept it.`,
      };
    if (found.rule === 'rollout-left' && !refused && rolloutUnderWay(seen).length === 0)
      return { ...found, remedy: 'The live cluster has finished its rollout, so no group is behind. Accept it.' };
    const wayOn = found.refuses && WITHOUT_DRAIN[found.rule];
    const idle = wayOn && neverRan(change, seen, found.facts[0]);
    if (idle)
      return {
        ...found,
        remedy: `No node of that group has got a disk, so it has no shard and no vote. ${wayOn(idle)}`,
      };
    return found;
  });
}
