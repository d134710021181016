/**
 * Which nodes elect the master. One group is master-eligible, and CrateDB keeps its voting configuration among the
 * eligible nodes that it sees: it adds those that join, and drops one that returns with `node.master: false`. SQL can
 * neither read nor change that configuration. So the votes move when the old group restarts, one node at a time.
 */
import type { GroupConfig } from './contract';
import { CRATE_YML } from './control';

/** With fewer, CrateDB gives the elected master the only vote, and no election follows if that node gives it up. */
export const SAFE_VOTERS = 3;

type Size = Pick<GroupConfig, 'replicas' | 'drain'>;

/** Whether the whole group is drained, so that a later commit can remove it. */
export const isEmptied = ({ replicas, drain }: Size): boolean => drain > 0 && drain >= replicas;

/** The first group, with dedicated masters before the others. An emptied one gives way, if the next can take its votes. */
export function votingGroup<Group extends Size>(groups: readonly Group[]): Group | undefined {
  const next = groups.find((group) => !isEmptied(group));
  return next && next.replicas >= SAFE_VOTERS ? next : groups[0];
}

/** Whether a pod starts its node as master-eligible. A pod of another tool does not say. */
export function startsEligible(annotations: Readonly<Record<string, string>> = {}): boolean | undefined {
  const [, value] = /^node\.master: "(\w+)"$/m.exec(annotations[CRATE_YML] ?? '') ?? [];
  return value === undefined ? undefined : value === 'true';
}

interface Voter {
  readonly name: string;
  readonly elected: boolean;
}

/** The order in which nodes give up their votes: from the highest ordinal, and the elected master last. The stop check holds any other. */
export const byTurn = (a: Voter, b: Voter): number =>
  Number(a.elected) - Number(b.elected) || b.name.localeCompare(a.name, 'en', { numeric: true });
