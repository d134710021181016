/** Which pod is replaced next. */
import type { Reason } from '../../shared/reasons';
import { isEarlier, lineOf } from '../../shared/version';
import { byTurn, SAFE_VOTERS } from '../../shared/votes';
import type { Member } from './members';

export interface Node {
  readonly id: string;
  readonly name: string;
  readonly version: string;
  readonly elected: boolean;
}

/** A pod that has neither crashed nor joined by then is not just slow. */
const START_MS = 120_000;

export const isDue = ({ outdated, held }: Member): boolean => outdated && !held;

const losesVote = ({ votes, masterEligible }: Member): boolean => votes && !masterEligible;

/** Why a pod may not be replaced by one without a vote. CrateDB would shrink the voting configuration, and not move it. */
export function whyKeepVote(members: readonly Member[], member: Member): Reason | undefined {
  if (!losesVote(member)) return undefined;
  const voters = members.filter(({ masterEligible }) => masterEligible);
  if (voters.length < SAFE_VOTERS) return { code: 'rollout-few-voters', node: member.node };
  const nodes = voters.filter(({ votes, phase }) => !votes || phase !== 'ready').map(({ node }) => node);
  return nodes.length > 0 ? { code: 'rollout-votes', node: member.node, nodes } : undefined;
}

/**
 * A pod that an earlier template broke. No node of the cluster runs in it, so it is replaced without any check. One that
 * is down for another reason is left to come back as it was, lest it return as the first node of an unapproved upgrade.
 */
export function brokenPod(
  members: readonly Member[],
  nodes: readonly Node[],
  version: string,
  now: number,
): Member | undefined {
  return members.find((member) => {
    const { node, phase, line, revision, created = now } = member;
    if (!member.outdated || nodes.some(({ name }) => name === node) || whyKeepVote(members, member)) return false;
    const worksElsewhere = members.some((other) => other.phase === 'ready' && other.revision === revision);
    // It waits for the approval of an upgrade that has been reverted. No hold is meant to keep that.
    if (phase === 'starting' && line && isEarlier(version, line)) return !worksElsewhere;
    if (member.held) return false;
    if (phase === 'failing') return !worksElsewhere || line === lineOf(version);
    return phase === 'misplaced' || (phase === 'starting' && !worksElsewhere && now - created > START_MS);
  });
}

/**
 * A pod that is not ready goes first, since no other can while it is. Then an upgrade is finished, because a replica
 * cannot go to a node that is older than its primary's. Master-eligible nodes follow the others, the elected one last.
 * Those that give up their vote come at the very end, when the nodes that take it run as master-eligible.
 */
export function nextPod(members: readonly Member[], nodes: readonly Node[], version: string): Member | undefined {
  const rank = (member: Member): string => {
    const { node, phase, masterEligible } = member;
    const live = nodes.find(({ name }) => name === node);
    const isUpgraded = !live || !isEarlier(live.version, version);
    return [phase === 'ready', losesVote(member), isUpgraded, masterEligible, live?.elected === true]
      .map(Number)
      .join('');
  };
  const tie = (a: Member, b: Member): number =>
    losesVote(a) ? byTurn({ name: a.node, elected: false }, { name: b.node, elected: false }) : 0;
  return members.filter(isDue).toSorted((a, b) => rank(a).localeCompare(rank(b)) || tie(a, b))[0];
}
