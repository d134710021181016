/** The input of a rule of plan, and the helpers with which it warns or refuses. */
import { same } from '../base/json';
import { hash, type KubeObject } from '../kube/object';
import type { ClusterView, GroupView } from '../kube/reader';
import type { Side } from './side';
import type { RefusingRule, Restart, WarningRule } from './types';

export interface Change {
  /** It has no objects when the cluster is being created. */
  readonly before: ClusterView;
  readonly after: ClusterView;
  /** The groups on both sides, before and after. A group is its StatefulSet, since the claims go by that name. */
  readonly kept: readonly (readonly [GroupView, GroupView])[];
  readonly restarts: readonly Restart[];
  /** The objects of other tools in the cluster's folder, by `Kind/name`. */
  readonly neighbours: Readonly<Record<'before' | 'after', ReadonlyMap<string, KubeObject>>>;
  /**
   * The same change as if neither side were suspended, so that suspension hides nothing. A suspended side then has its
   * nodes, and the Service, routes, Jobs, CronJobs and alerts that its recorded cluster file gives, patches included.
   * One with no record, as from 0.2.0, stays suspended. `restarts` are the real ones. If both sides run, it is this very change.
   */
  readonly asRunning: Change;
  /** The objects of each earlier render that Git has, as far as the tasks go. Reading them is slow. */
  readonly history: () => Iterable<readonly unknown[]> | undefined;
  /** Each side beside what its recorded cluster file gives. */
  readonly sides: Readonly<Record<'before' | 'after', Side>>;
}

export interface Found {
  readonly rule: RefusingRule | WarningRule;
  readonly refuses: boolean;
  /** What makes it this very change. The id is a hash of these, so the wording can improve without changing it. */
  readonly facts: readonly unknown[];
  /** Its id, if that names no cluster, and so accepts the same change in all of them. */
  readonly sharedId?: string;
  readonly reason: string;
  readonly remedy: string;
  /**
   * What it says all about, so that rules/unknown.ts need not warn of that too. Each is an object, as `Kind/name`, or the
   * start of a path in one, as `Role/crate-tasks-db rules`.
   */
  readonly about?: readonly string[];
}

export type Rule = (change: Change) => Iterable<Found>;

export const refuse = (rule: RefusingRule, facts: readonly unknown[], reason: string, remedy: string): Found => ({
  rule,
  refuses: true,
  facts,
  reason,
  remedy,
});

export const warn = (rule: WarningRule, facts: readonly unknown[], reason: string, remedy: string): Found => ({
  rule,
  refuses: false,
  facts,
  reason,
  remedy,
});

/** What `judge` finds in the cluster after the change, and did not find before. In a new cluster, that is all of it. */
export function newly({ before, after }: Change, judge: (cluster: ClusterView) => Iterable<Found>): Found[] {
  const found = [...judge(after)];
  const known = found.length > 0 && before.groups.length > 0 ? [...judge(before)] : [];
  const keyOf = ({ rule, facts }: Found): string => hash([rule, facts]);
  const keys = new Set(known.map(keyOf));
  return keys.size === 0 ? found : found.filter((each) => !keys.has(keyOf(each)));
}

/** `newly` for what depends only on one group's pods and claims, and so need not be judged while those stay. */
export function newlyInGroups(change: Change, judge: (group: GroupView) => Iterable<Found>): Found[] {
  const steady = change.kept
    .filter(([old, next]) => same(old.template, next.template) && same(old.claims, next.claims))
    .flat();
  return newly(change, ({ groups }) => groups.flatMap((group) => (steady.includes(group) ? [] : [...judge(group)])));
}

export const differ = (a: unknown, b: unknown): boolean => !same(a, b);

/** The keys whose values differ, or that only one side has. */
export const differingKeys = (a: object = {}, b: object = {}): string[] =>
  [...new Set([...Object.keys(a), ...Object.keys(b)])]
    .filter((key) => differ((a as Record<string, unknown>)[key], (b as Record<string, unknown>)[key]))
    .sort();

export function byName<T extends { name: string }>(items: readonly T[] = []): Record<string, T> {
  const named = Object.create(null) as Record<string, T>;
  for (const item of items) named[item.name] = item;
  return named;
}

export const groupTitle = ({ data, name }: GroupView): string => (data ? `group ${name}` : 'the masters');
