/** The votes may move to another group only where the rollout task can pace that. */
import { isEmptied, SAFE_VOTERS } from '../../../sidecar/shared/votes';
import type { ClusterView, GroupView } from '../../kube/reader';
import { groupTitle, refuse, warn, type Change, type Found } from '../change';

export const votersOf = ({ groups }: ClusterView): GroupView | undefined =>
  groups.find((group) => group.masterEligible);

/** The master-eligible group before and after, if the change makes that another. */
export function voteMove({ before, after }: Change): readonly [GroupView, GroupView] | undefined {
  const [old, next] = [votersOf(before), votersOf(after)];
  return old && next && old.statefulSet !== next.statefulSet ? [old, next] : undefined;
}

const WAIT = 'merge, and wait with "status --wait"';

/** The way to a group with other disks, or in another place. `wanted` ends the words "a new group". */
export function replacement({ data, name, replicas, masterEligible }: GroupView, wanted: string): string {
  const nodes = masterEligible ? ` of ${SAFE_VOTERS} nodes or more` : '';
  return data
    ? `put a new group${nodes} ${wanted} before ${name}, and give ${name} drain: ${replicas}; ${WAIT}. Then remove ${name}, and add the proof that it prints`
    : `set nodes.master.drain: ${replicas}; ${WAIT}. Then remove nodes.master with the proof that it prints, delete its claims, and add it again ${wanted}`;
}

function keeping(old: GroupView): string {
  if (isEmptied(old))
    return `Keep ${groupTitle(old)} in this commit, after a data group of ${SAFE_VOTERS} nodes or more; ${WAIT}. Then remove it, and add the proof that it prints.`;
  return old.data
    ? `Keep group ${old.name} under its old names, and give it drain: ${old.replicas} if it is to go.`
    : `Keep nodes.master, and give it drain: ${old.replicas}; ${WAIT}. Then remove it, and add the proof that it prints.`;
}

function* obstacles(change: Change, old: GroupView, next: GroupView): Iterable<readonly [why: string, remedy: string]> {
  const { before, after, kept } = change;
  const stays = kept.find(([group]) => group === old)?.[1];
  if (!stays) yield ['the old nodes would all stop at once', keeping(old)];
  else if (stays.replicas < old.replicas && after.sizeKnown)
    yield ['some of the old nodes would stop at once', `Lower replicas of ${groupTitle(old)} in a commit of its own.`];
  if (before.suspended || after.suspended)
    yield [
      'a suspended cluster cannot hand them over',
      'Make this change while the cluster runs, and neither suspend nor resume it in the same commit.',
    ];
  else if (next.replicas < SAFE_VOTERS)
    yield [
      `CrateDB hands them over safely only to ${SAFE_VOTERS} nodes or more`,
      `Give ${groupTitle(next)} replicas: ${SAFE_VOTERS}. For a smaller cluster, restore a snapshot into a new one.`,
    ];
  if (after.rollout !== 'supervised')
    yield [
      'Kubernetes would restart the old nodes even if the new ones never start',
      'Set rollout: supervised in this commit. You can set it back once the votes have moved.',
    ];
  for (const group of [stays, next])
    if (group?.held) yield [`${groupTitle(group)} cannot restart`, `Remove the hold of ${groupTitle(group)}.`];
}

export function* voteRules(change: Change): Iterable<Found> {
  const [old, next] = voteMove(change) ?? [];
  if (!old || !next) return;
  const facts = [old.statefulSet, next.statefulSet];
  const move = `The votes that elect the master move from ${groupTitle(old)} to ${groupTitle(next)}`;
  const found = [...obstacles(change, old, next)];
  yield found.length > 0
    ? refuse(
        'masters-moved',
        facts,
        `${move}, but ${found.map(([why]) => why).join(', and ')}. The cluster could be left without a master.`,
        found.map(([, remedy]) => remedy).join(' '),
      )
    : warn(
        'masters-moved',
        facts,
        `${move}. Once all the new master-eligible nodes have joined, the old ones restart without their vote, one at a time.`,
        'Wait for that with "status --wait" before you suspend the cluster or delete its pods.',
      );
}
