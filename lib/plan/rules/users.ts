/** Finds changes that give a user or role more privileges, or stop a user from logging in. */
import type { Principal } from '../../../sidecar/shared/contract';
import type { ClusterView } from '../../kube/reader';
import { differ, refuse, warn, type Change, type Found } from '../change';
import { accessChanges, heldBy, inWords, principalsOf, type AccessChange, type Held } from '../privileges';
import { credentialSource } from './readers';

/** AL manages users. DDL on the whole cluster drops any table, and restores a snapshot with its users. */
export const isAdministrator = (held: readonly Held[]): boolean =>
  held.some(({ type, on }) => on === 'CLUSTER' && (type === 'AL' || type === 'DDL'));

/** The names of the Secrets with which one is an administrator of the database. */
export function administratorSecrets(cluster: ClusterView): Set<string> {
  const { systemPassword, sql } = cluster.config ?? {};
  const principals = principalsOf(cluster);
  const logins = [...principals.values()].filter(
    ({ name, password }) => password && isAdministrator(heldBy(principals, name)),
  );
  const secrets = [
    systemPassword,
    sql?.via === 'sidecar' ? sql.token : undefined,
    ...logins.flatMap(({ password, connection }) => [
      password,
      connection?.namespace === cluster.namespace ? connection : undefined,
    ]),
  ];
  return new Set(secrets.flatMap((secret) => secret?.name ?? []));
}

function* power({ principal: { kind, name }, held, gained, had }: AccessChange): Iterable<Found> {
  const onCluster = held.filter(({ on }) => on === 'CLUSTER');
  // Reading everything is what a monitor needs. It counts when it replaces a narrower grant, whose schema may be forgotten.
  const counts = (type: string): boolean => type !== 'DQL' || had.some((each) => each.type === type);
  const gainedOnCluster = gained.filter(({ on }) => on === 'CLUSTER');
  const news = gainedOnCluster.some(({ type }) => counts(type)) ? gainedOnCluster : [];
  if (news.length === 0) return;
  const abilities = { DQL: 'read', DML: 'change', DDL: 'drop' } as Record<string, string>;
  const effect = onCluster.some(({ type }) => type === 'AL')
    ? 'manage users and change settings'
    : `${Object.keys(abilities)
        .filter((type) => onCluster.some((each) => each.type === type))
        .map((type) => abilities[type])
        .join(' and ')} every table`;
  yield (kind === 'user' && isAdministrator(news) ? refuse : warn)(
    'admin-gained',
    [name, news.map(({ type }) => type)],
    `The ${kind} ${name} gains ${inWords(news)}, and can then ${effect}.`,
    'If it needs less, list its grants, each with a schema or a table.',
  );
}

function lostLogin(old: Principal, next: Principal | undefined): string | undefined {
  if (next?.kind !== 'user') return 'is dropped';
  if (old.password && differ(old.password, next.password))
    return next.password ? 'takes its password from another Secret' : 'loses its password';
  return old.jwt && differ(old.jwt, next.jwt) ? 'no longer logs in with the same tokens' : undefined;
}

export function* userRules({ before, after }: Change): Iterable<Found> {
  const [old, next] = [principalsOf(before), principalsOf(after)];
  // What a role gains is told of the users that have it.
  const inherited = new Set([...next.values()].flatMap(({ roles }) => roles));
  for (const each of accessChanges(before, after)) {
    const { name } = each.principal;
    if (next.has(name) && !inherited.has(name)) yield* power(each);
    if (next.get(name)?.kind === 'user' && each.lost.length > 0)
      yield warn(
        'privileges-lost',
        [name, inWords(each.lost)],
        `The user ${name} loses ${inWords(each.lost)}, and clients that need that will fail.`,
        'Check that none does.',
      );
    const what = old.get(name)?.kind === 'user' && lostLogin(old.get(name)!, next.get(name));
    if (what)
      yield warn(
        'login-lost',
        [name, what],
        `The user ${name} ${what}, and clients that log in as before are cut off.`,
        'Move those clients first.',
      );
  }
  const [from, to] = [before, after].map((cluster) => credentialSource(cluster, cluster.config?.systemPassword));
  if (from && differ(from, to)) {
    const reason =
      'The password of system comes from another source, and clients that have the old one may be cut off.';
    yield warn(
      'login-lost',
      ['system', to],
      reason,
      'Give the new source the same password, or move those clients first.',
    );
  }
}
