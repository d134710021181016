/** Going into supervised rollouts, upgrading under them, and leaving them. */
import { isEarlier } from '../../../sidecar/shared/version';
import { names } from '../../kube/names';
import { hash } from '../../kube/object';
import { groupTitle, refuse, warn, type Change, type Found } from '../change';

const isUpgrade = ({ kept }: Change): boolean =>
  kept.some(([old, next]) => old.version && next.version && isEarlier(old.version, next.version));

/** Git does not show how far the task has come, so every group that Kubernetes gets back may be behind. */
function* leaving({ before, after, kept }: Change): Iterable<Found> {
  const running = kept.map(([, next]) => next).filter((group) => group.running > 0);
  const [held, free] = [running.filter((group) => group.held), running.filter((group) => !group.held)];
  if (before.rollout === 'supervised' && !before.suspended && free.length > 1)
    yield refuse(
      'rollout-left',
      free.map((group) => [group.name, hash(group.template)]),
      `Kubernetes takes over ${free.map(groupTitle).join(', ')}. If the supervised rollout has not finished, it restarts them at the same time, and could take every copy of a shard down.`,
      'If "status" says that the cluster matches its manifests, nothing restarts: accept this. Otherwise set rollout: leaving, and hold: true on all groups but one. Remove one hold per commit, and with the last set rollout: rolling.',
    );
  if (after.rollout === 'rolling' && held.length > 0)
    yield refuse(
      'held-on-leaving',
      held.map((group) => [group.name, hash(group.template)]),
      `A deleted pod of ${held.map(groupTitle).join(', ')} would come back as it was before the supervised rollouts, perhaps on an older version than its disk has seen.`,
      'Set rollout: leaving for as long as a group is held.',
    );
}

export function* supervisionRules(change: Change): Iterable<Found> {
  const { before, after } = change;
  if (after.rollout !== 'supervised') return yield* before.rollout === 'rolling' ? [] : leaving(change);
  if (before.rollout !== 'supervised')
    yield warn(
      'eviction-granted',
      [],
      `The account ${names.account(after, 'rollout')} gets the right to read and evict this cluster's pods, and no others.`,
      'Whoever applies the manifests must have those rights too; otherwise set rollout: rolling. "kubectl rollout status" no longer works here; use "status --wait".',
    );
  if (isUpgrade(change) && (before.suspended || after.suspended))
    yield refuse(
      'upgrade-while-suspended',
      [after.config?.version],
      'Only a running cluster can approve a new minor version, so every node would wait for that and none would start.',
      'Resume on the old version first, and upgrade in a commit of its own.',
    );
}

/** For the summary: how the restarts of a supervised cluster go. */
export function* supervisionLines(change: Change): Iterable<string> {
  const { rollout, backup } = change.after.config ?? {};
  if (!rollout || change.restarts.length === 0) return;
  if (isUpgrade(change))
    yield `before any node changes, a task checks the tables${backup ? ' and takes a snapshot' : ''}, and can refuse the upgrade`;
  yield `a task restarts one node at a time across all groups, while the cluster is well${rollout.window ? ' and the rollout window is open' : ''}`;
}
