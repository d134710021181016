/** Gives each finding its id, and decides which refused changes the team has agreed to. */
import { hash } from '../kube/object';
import { isSharedId } from '../spec/schema/migrations';
import { warn, type Found } from './change';
import { LIVE_RULES, UNACCEPTABLE_RULES } from './rules/names';
import type { Finding, PlanOptions } from './types';
import type { Instance } from './view';

export interface Case extends Omit<Instance, 'own' | 'neighbours'> {
  readonly found: readonly Found[];
  /** Its `spec.accept`, after the change and before it. */
  readonly accept: readonly string[];
  readonly acceptedBefore: readonly string[];
}

/** Outside a cluster's file, `<environment>/<id>` is an id for that environment alone. */
const qualified = ({ environment = '' }: Case, id: string): string => `${environment}/${id}`;

/**
 * An id that was accepted before this change is used up, so the same change made again gets the next one. A folder is
 * no part of an id, because `render -o` and `plan` may look at it from different levels.
 */
function idOf(cluster: Case, { rule, facts, sharedId }: Found, { acceptedBefore = [] }: PlanOptions): string {
  const { namespace, name, declared } = cluster;
  const isUsedUp = (id: string): boolean =>
    cluster.acceptedBefore.includes(id) ||
    acceptedBefore.includes(id) ||
    acceptedBefore.includes(qualified(cluster, id));
  const first = sharedId ?? `${rule}-${hash([namespace, name, rule, facts, ...(declared ? [declared] : [])])}`;
  let id = first;
  for (let again = 2; isUsedUp(id); again++) id = `${first}-${again}`;
  return id;
}

/** Two folders whose clusters declare no environment have the same ids for the same change. */
function checkUnambiguous(cases: readonly Case[], options: PlanOptions): void {
  const owners = new Map<string, Case>();
  for (const cluster of cases) {
    const ids = cluster.found
      .filter(({ refuses, sharedId }) => refuses && !sharedId)
      .map((found) => idOf(cluster, found, options));
    for (const id of ids.filter((each) => options.accept?.includes(each))) {
      const other = owners.get(id) ?? cluster;
      if (other !== cluster)
        throw new Error(
          `${id} names a change in more than one environment. Say which is accepted: write ${qualified(other, id)} or ${qualified(cluster, id)}.`,
        );
      owners.set(id, cluster);
    }
  }
}

/** The findings of each cluster. */
export function judge(cases: readonly Case[], given: PlanOptions): Finding[][] {
  // Any cluster may carry a shared id, so it is used up for all once one of them has had it.
  const spent = cases.flatMap(({ acceptedBefore }) => acceptedBefore.filter(isSharedId));
  const options = { ...given, acceptedBefore: [...(given.acceptedBefore ?? []), ...spent] };
  checkUnambiguous(cases, options);
  // An id names its cluster, so any cluster of the environment may carry it: a renamed one agrees to the removal of its
  // former self. A removal may be the last of its environment, so any cluster may carry it, unless only its folder names that.
  const elsewhere = (id: string): string[] =>
    id.startsWith('cluster-removed') ? removals.map((each) => qualified(each, id)) : [];
  const removals = cases.filter(
    ({ environment, declared, found }) =>
      (declared || !environment) && found.some(({ rule }) => rule === 'cluster-removed'),
  );
  const carried = cases.flatMap((cluster) =>
    cluster.accept.flatMap((id) => [isSharedId(id) ? id : qualified(cluster, id), ...elsewhere(id)]),
  );
  const accepted = new Set([...(options.accept ?? []), ...carried]);
  const known = new Set(
    cases.flatMap((cluster) => cluster.found.map((found) => qualified(cluster, idOf(cluster, found, options)))),
  );
  return cases.map((cluster) => {
    const isKnown = (id: string): boolean =>
      known.has(qualified(cluster, id)) || elsewhere(id).some((each) => known.has(each));
    const unused = cluster.accept
      .filter((id) => !isKnown(id) && !cluster.acceptedBefore.includes(id))
      // The live cluster may have caught up since, or not have been asked. A shared id may be for another one.
      .filter((id) => !isSharedId(id) && !LIVE_RULES.some((rule) => id.startsWith(`${rule}-`)))
      .map((id) =>
        warn('accept-unused', [id], `spec.accept gains ${id}, which names nothing in this change.`, 'Remove it.'),
      );
    const findings = new Map<string, Finding>();
    for (const found of [...cluster.found, ...unused]) {
      const { rule, reason, remedy, refuses } = found;
      const id = idOf(cluster, found, options);
      const isAccepted =
        !UNACCEPTABLE_RULES.includes(rule) && (accepted.has(id) || accepted.has(qualified(cluster, id)));
      findings.set(`${rule} ${id}`, {
        id,
        rule,
        verdict: refuses ? (isAccepted ? 'accepted' : 'refused') : 'warning',
        reason,
        remedy,
      });
    }
    return [...findings.values()];
  });
}
