/** Git shows that a drain was asked for, and not that it has finished. So the commit that removes the nodes has to. */
import { isEmptied, SAFE_VOTERS } from '../../../sidecar/shared/votes';
import { manual } from '../../base/manual';
import { isExtra } from '../../kube/names';
import { ofKind, type ClusterView, type GroupView } from '../../kube/reader';
import { abandonment } from '../../spec/schema/drained';
import { drainedOf, proves, type Draining } from '../../status/drain';
import { groupTitle, refuse, warn, type Change, type Found } from '../change';
import { nodesOf, includes } from '../live/nodes';
import { voteMove, votersOf } from './votes';

function commitOf({ namespace, name, objects, config }: ClusterView): Draining {
  const ours = [...objects.values()].filter((object) => !isExtra(object));
  return { namespace, name, config, statefulSets: ofKind(ours, 'StatefulSet') };
}

/** The drained nodes that a change removes. With every group at 0, those that the file still has are only suspended. */
function removedNodes({ before, after, kept }: Change): string[] {
  const remaining = nodesOf(after);
  const isSuspended = (group: GroupView): boolean => !after.sizeKnown && kept.some(([old]) => old === group);
  return nodesOf(before)
    .filter(({ name, group, isDrained }) => isDrained && !isSuspended(group) && !includes(remaining, name))
    .map(({ name }) => name);
}

export const givenIn = (cluster: ClusterView): string | undefined => drainedOf(commitOf(cluster));

export interface Proof {
  readonly text?: string;
  /** The nodes that go on its word. None unless it fits the drain. */
  readonly nodes: readonly string[];
}

export function proofOf(change: Change): Proof {
  const text = givenIn(change.after);
  return { text, nodes: text && proves(text, commitOf(change.before)) ? removedNodes(change) : [] };
}

export const copiedProof = (nodes: readonly string[], others: readonly string[]): Found =>
  refuse(
    'drain-unproved',
    [nodes],
    `${nodes.join(', ')} would stop for good, and spec.drained is also that of ${others.join(', ')}. A proof is of one cluster.`,
    'Run "status --wait" on each cluster, and give each file the proof that its own cluster prints.',
  );

export const spentProof = (nodes: readonly string[]): Found =>
  refuse(
    'drain-unproved',
    [nodes],
    `${nodes.join(', ')} would stop for good, and spec.drained has been merged before. The nodes may have got shards or votes again since the revert.`,
    'Run "status --wait" on the cluster while it has the last commit. It prints another proof after each run of converge.',
  );

/**
 * Old voters that stop together come back without their votes, which nobody else has yet. The baseline does not say
 * which group had them, so any that is wholly drained may have.
 */
function* earlySuspension(change: Change): Iterable<Found> {
  const { before, after, kept } = change;
  const voters = votersOf(before);
  if (before.suspended || !after.suspended || !voters || voters.replicas < SAFE_VOTERS || voteMove(change)) return;
  const emptied = kept.map(([old]) => old).filter((old) => isEmptied(old) && !old.masterEligible);
  const given = givenIn(after);
  if (emptied.length === 0 || (given && proves(given, commitOf(before)))) return;
  yield refuse(
    'votes-unproved',
    emptied.map(({ statefulSet }) => statefulSet),
    `The cluster is suspended during the drain of ${emptied.map(groupTitle).join(' and ')}. If votes are still moving from there to ${groupTitle(voters)}, it would resume without a master.`,
    'Run "status --wait" on the cluster while it has the last commit, and put the proof that it prints into spec.drained. To suspend before the drain has finished, accept this once "status" shows the last commit and no note votes-moving.',
  );
}

export function* drainedRules(change: Change): Iterable<Found> {
  yield* earlySuspension(change);
  const { before, after } = change;
  const nodes = removedNodes(change);
  if (nodes.length === 0) return;
  const [drain, given] = [commitOf(before), givenIn(after)];
  const isNew = given !== drainedOf(drain);
  if (given && proves(given, drain)) return;
  if (isNew && given === abandonment(nodes))
    return yield warn(
      'drain-abandoned',
      [nodes],
      `${nodes.join(', ')} would stop for good with no proof of their drain. Any shard that is only there is given up, and so is any vote that they still have.`,
      'Keep their claims until you are sure. With them, putting the nodes back brings the shards back.',
    );
  const fault = !given
    ? 'nothing shows that the drain has finished'
    : isNew
      ? `spec.drained is not for the drain that the last commit asks of ${before.namespace}/${before.name}`
      : 'spec.drained is left from an earlier change';
  yield refuse(
    'drain-unproved',
    [nodes],
    `${nodes.join(', ')} would stop for good, and ${fault}. Shards that are still there would be lost, and with a vote that is still there, perhaps the quorum.`,
    `Run "status --wait" on the cluster while it has the last commit${before.suspended ? ', and resume it first if it was not drained before it stopped' : ''}. When the drain is done, that prints the proof to put into spec.drained. If the cluster is lost or never ran, see ${manual('troubleshooting.md#remove-nodes-without-a-proof')}.`,
  );
}
