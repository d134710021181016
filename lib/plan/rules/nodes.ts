/** Nodes may leave only when they are empty, and only as the quorum allows. */
import type { GroupView } from '../../kube/reader';
import { groupTitle, refuse, warn, type Change, type Found } from '../change';
import { voteMove, voteRules, votersOf } from './votes';

const idleDrain = (old: GroupView, next: GroupView): Found =>
  refuse(
    'drain-while-suspended',
    [old.name, old.replicas, old.drain, next.replicas, next.drain],
    `Group ${old.name} is to be drained while the cluster is suspended. No shard would move, yet a later commit would take the nodes for empty.`,
    'Set drain in the commit that resumes the cluster, or after it.',
  );

function* scaling({ before, after }: Change, old: GroupView, next: GroupView): Iterable<Found> {
  const removed = old.replicas - next.replicas;
  const facts = [old.name, old.replicas, old.drain, next.replicas, next.drain];
  const emptiesMore = next.drain > 0 && next.replicas - next.drain < old.replicas - old.drain;
  if (removed > old.drain) {
    yield refuse(
      'not-drained',
      [old.name, old.replicas, next.replicas],
      `Group ${old.name} goes from ${old.replicas} to ${next.replicas} nodes, but ${old.drain || 'none'} were drained. Shards that are only on the others would be lost.`,
      `${before.suspended ? 'Resume, keep' : 'Keep'} replicas: ${old.replicas} and set drain: ${removed}; merge, and wait with "status --wait". Then set replicas: ${next.replicas}, remove drain, and add the proof that it prints.`,
    );
  } else if (after.suspended && emptiesMore) {
    yield idleDrain(old, next);
  } else if (removed > 0 && emptiesMore) {
    // This is how a forgotten drain looks, and also the next step of a scale-down. Three nodes have room for every copy.
    yield (next.replicas - next.drain < 3 ? refuse : warn)(
      'drain-left',
      facts,
      `Group ${old.name} goes down to ${next.replicas} nodes with drain: ${next.drain} in place, which would empty more of them.`,
      `${old.drain > removed ? `Set drain: ${old.drain - removed}` : 'Remove drain'}, unless those nodes are to go too.`,
    );
  }
}

function* removal({ before }: Change, old: GroupView): Iterable<Found> {
  if (before.sizeKnown && old.drain >= old.replicas) return;
  yield refuse(
    'group-removed',
    [old.statefulSet, old.replicas],
    `Group ${old.name} (StatefulSet ${old.statefulSet}) is removed or renamed without a drain. Its shards would stay behind on its claims.`,
    `Keep the group as it was and set drain: ${old.replicas || 'to its size'}, beside any new group; merge, and wait with "status --wait". Then remove the group, and add the proof that it prints.`,
  );
}

function* quorum(change: Change): Iterable<Found> {
  const { before, after } = change;
  const [old, next] = [votersOf(before), votersOf(after)];
  if (!old || !next || voteMove(change)) return;
  const [from, to] = [old.replicas, next.replicas];
  const least = Math.max(Math.floor(from / 2) + 1, from >= 3 ? 3 : 0);
  // A data group at 0 in a suspended cluster has no size. Dedicated masters at 0 are stopped likewise.
  if (to >= least || from === 0 || (to === 0 && after.suspended)) return;
  yield refuse(
    'quorum',
    [from, to],
    `The master-eligible nodes go from ${from} to ${to}: ${to <= from / 2 ? 'the rest are no majority, and may never elect a master again' : 'with fewer than three, any restart stops the cluster'}.`,
    least < from
      ? `Set replicas of ${groupTitle(old)} to ${least} or more${to >= 3 ? '; merge and wait, then lower it again' : ''}.`
      : `Keep ${from}. For a smaller cluster, restore a snapshot into a new one.`,
  );
}

export function* nodeRules(change: Change): Iterable<Found> {
  const { before, after, kept } = change;
  for (const old of before.groups.filter((group) => group.data)) {
    const next = kept.find(([each]) => each === old)?.[1];
    if (!next) yield* removal(change, old);
    else if (before.sizeKnown && after.sizeKnown) yield* scaling(change, old, next);
    else if (after.suspended && next.drain > old.drain) yield idleDrain(old, next);
  }
  yield* voteRules(change);
  yield* quorum(change);
  const unknown = kept.filter(
    ([old, next]) => old.replicas === 0 && next.replicas > 0 && !(old.data && before.sizeKnown),
  );
  if (unknown.length > 0) {
    yield warn(
      'size-unknown',
      unknown.map(([, next]) => [next.name, next.replicas]),
      `The cluster was stopped with replicas: 0, so its earlier size is unknown. With fewer nodes than before, shards or the quorum would be missing.`,
      `Compare replicas with the claims: kubectl -n ${after.namespace} get pvc -l app.kubernetes.io/name=${after.name}. Next time, use suspended: true.`,
    );
  }
}
