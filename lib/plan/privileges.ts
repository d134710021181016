/** What each user and role may do in effect, through its roles too. */
import type { Principal, Privilege } from '../../sidecar/shared/contract';
import type { ClusterView } from '../kube/reader';

export interface Held extends Privilege {
  /** The role that gives it, unless it is granted directly. */
  readonly through?: string;
}

const known = new WeakMap<ClusterView, ReadonlyMap<string, Principal>>();

/** By name. It is asked for once for each of them, and so is kept. */
export function principalsOf(cluster: ClusterView): ReadonlyMap<string, Principal> {
  if (!known.has(cluster)) known.set(cluster, new Map(cluster.config?.principals.map((each) => [each.name, each])));
  return known.get(cluster)!;
}

export function heldBy(principals: ReadonlyMap<string, Principal>, name: string): Held[] {
  const sources = new Set([name]);
  for (const source of sources) for (const role of principals.get(source)?.roles ?? []) sources.add(role);
  return [...sources].flatMap((source) =>
    (principals.get(source)?.privileges ?? []).map((each) => (source === name ? each : { ...each, through: source })),
  );
}

const keyOf = ({ type, path }: Privilege, depth = path.length): string => JSON.stringify([type, path.slice(0, depth)]);

/** Those of `these` that `those` do not already give. A privilege on the cluster or a schema holds for all that is in it. */
export function beyond(these: readonly Held[], those: readonly Held[]): Held[] {
  const given = new Set(those.map((each) => keyOf(each)));
  return these.filter((each) => ![0, 1, 2].some((depth) => given.has(keyOf(each, depth))));
}

/** Such as "DQL, DML on schema doc through the role writers". */
export function inWords(privileges: readonly Held[]): string {
  const scopes = new Map<string, Set<string>>();
  for (const { type, on, path, through } of privileges) {
    const place = on === 'CLUSTER' ? 'the cluster' : `${on.toLowerCase()} ${path.join('.')}`;
    const scope = `on ${place}${through ? ` through the role ${through}` : ''}`;
    scopes.set(scope, (scopes.get(scope) ?? new Set<string>()).add(type));
  }
  const listed = (types: Set<string>, scope: string): string =>
    types.size === (scope.startsWith('on the cluster') ? 4 : 3) ? 'ALL' : [...types].sort().join(', ');
  return [...scopes].map(([scope, types]) => `${listed(types, scope)} ${scope}`).join('; ');
}

export interface AccessChange {
  readonly principal: Principal;
  readonly had: readonly Held[];
  readonly held: readonly Held[];
  readonly gained: readonly Held[];
  readonly lost: readonly Held[];
}

/** For each user and role of either render. */
export function accessChanges(before: ClusterView, after: ClusterView): AccessChange[] {
  const [old, next] = [principalsOf(before), principalsOf(after)];
  return [...new Map([...old, ...next])].map(([name, principal]) => {
    const [had, held] = [heldBy(old, name), heldBy(next, name)];
    return { principal, had, held, gained: beyond(held, had), lost: beyond(had, held) };
  });
}

/** Whether the gains and losses are all that has changed in the principal's own grants. */
export function coversGrantChanges(
  { principal, gained, lost }: AccessChange,
  before: ClusterView,
  after: ClusterView,
): boolean {
  const [old, next] = [before, after].map((cluster) => principalsOf(cluster).get(principal.name));
  const only = (these: readonly Privilege[] = [], those: readonly Privilege[] = []): Privilege[] => {
    const others = new Set(those.map((each) => keyOf(each)));
    return these.filter((each) => !others.has(keyOf(each)));
  };
  const [added, removed] = [only(next?.privileges, old?.privileges), only(old?.privileges, next?.privileges)];
  return added.length + removed.length > 0 && only(added, gained).length + only(removed, lost).length === 0;
}
