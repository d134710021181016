/** Whether the cluster stays up through its restarts. */
import { hash } from '../../kube/object';
import { hasSetting, type GroupView } from '../../kube/reader';
import { differ, refuse, warn, type Change, type Found } from '../change';
import { settingValues } from '../objects';
import { certificateSource, keystoreOf } from './clients';
import { OUR_TRUSTSTORE } from './settings';

function ownTruststoreOf(group: GroupView): string | undefined {
  const path = settingValues(group)['ssl.truststore_filepath'];
  return path && !OUR_TRUSTSTORE.test(path) ? path : undefined;
}

/** What keeps a restarted node from talking to the others, and the facts of it. */
function transportChange({ before, after, kept }: Change): [what: string, facts: unknown[]] | undefined {
  const setting = 'ssl.transport.mode';
  const [old, next] = kept.find(([a, b]) => a.settings[setting] !== b.settings[setting]) ?? [];
  if (old && next) return ['Node-to-node TLS is switched', [setting, old.settings[setting], next.settings[setting]]];
  const [from, to] = [before, after].map(certificateSource);
  if (!hasSetting(before, setting, 'on') || !hasSetting(after, setting, 'on')) return undefined;
  if (from !== to) return [`The nodes' certificate changes from ssl.${from} to ssl.${to}`, [from, to]];
  // No render shows which authorities are in a store that the user brings.
  const storesOf = (group: GroupView): unknown[] => [to === 'keystore' && keystoreOf(group), ownTruststoreOf(group)];
  const changed = kept.map((pair) => pair.map(storesOf)).find(([a, b]) => differ(a, b));
  return changed && ['The nodes get another keystore or truststore, which may have other authorities', changed];
}

export function* rolloutRules(change: Change): Iterable<Found> {
  const { before, after, kept, restarts } = change;
  const restarting = kept.filter(([, next]) => restarts.some(({ group }) => group === next.name));
  // What a supervised rollout has left undone goes on group by group, the masters too.
  const data = restarting.map(([, next]) => next).filter((group) => group.data || before.rollout === 'leaving');
  if (data.length > 1 && after.rollout !== 'supervised') {
    const [first, ...others] = data.map((group) => group.name);
    const byRelease = data.every(({ name }) => restarts.some((each) => each.group === name && each.rendererOnly));
    yield refuse(
      'groups-restart',
      data.map((group) => [group.name, hash(group.template)]),
      `The groups ${[first, ...others].join(', ')} would restart at the same time${byRelease ? ', because of a newer renderer alone,' : ','} and could take every copy of a shard down.`,
      `Set hold: true on ${others.join(', ')}. Render, merge, and wait with "status --wait" until ${first} has rolled out. Then remove the hold from one group per commit, and wait each time.${byRelease ? ' That takes the new release group by group.' : ''} Or set rollout: supervised, the default, which needs one commit.`,
    );
  }

  const [what, facts = []] = transportChange(change) ?? [];
  if (what && !before.suspended && !after.suspended) {
    yield refuse(
      'needs-full-stop',
      facts,
      `${what}, and a restarted node could not talk to the others.`,
      'Set suspended: true in this commit; merge, and wait until the pods are gone. Then remove it.',
    );
  }

  // With any other exposure, the loss of its address says so.
  if (after.suspended && !before.suspended && before.access.mode === 'clusterip')
    yield warn(
      'downtime',
      ['suspended'],
      'All nodes stop, and clients are cut off until it resumes.',
      'Stop its clients first.',
    );

  const dataNodes = after.groups.reduce((sum, group) => sum + (group.data ? group.running : 0), 0);
  for (const [old, next] of restarting) {
    const voters = next.masterEligible ? Math.min(old.running, next.running) : Infinity;
    if (voters > 2 && !(next.data && dataNodes === 1)) continue;
    yield warn(
      'downtime',
      [],
      `${voters === 2 ? 'With two master-eligible nodes' : `With a single ${voters === 1 ? 'master-eligible' : 'data'} node`}, the cluster is down while it restarts.`,
      'Merge this in a maintenance window, or first raise replicas to 3 in a commit of its own.',
    );
  }
}
