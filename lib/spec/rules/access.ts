import { compareVersions } from '../../../sidecar/shared/version';
import { error, shown, toKeep, type Path, type Problem } from '../../base/problem';
import type { Cluster, Secured } from '../cluster';
import type { Spec } from '../schema';
import type { GrantSpec } from '../schema/access';

function* grantRules(path: Path, { privileges, schema, table, view }: GrantSpec): Iterable<Problem> {
  const scopes = [schema, table, view].filter(Boolean).length;
  if (scopes > 1)
    yield error(path, 'has more than one of schema, table and view. Keep one; a table is written as schema.table.');
  if (scopes > 0 && privileges.includes('AL'))
    yield error([...path, 'privileges'], 'AL holds for the whole cluster only. Move it to a grant of its own.');
}

function inherits(parents: ReadonlyMap<string, readonly string[]>, name: string): Set<string> {
  const found = new Set(parents.get(name));
  for (const role of found) parents.get(role)?.forEach((parent) => found.add(parent));
  return found;
}

function* principalRules(spec: Spec, { principals }: Cluster): Iterable<Problem> {
  const names = new Set<string>();
  const known = new Set(spec.roles?.map(({ name }) => name));
  // Of two with one name, which is an error of its own, the first counts.
  const parents = new Map(principals.toReversed().map(({ name, roles }) => [name, roles]));
  for (const kind of ['roles', 'users'] as const) {
    for (const [i, { name, grants = [], roles = [] }] of (spec[kind] ?? []).entries()) {
      const path = ['spec', kind, i];
      if (/^(crate$|system$|cdk8s:)/.test(name))
        yield error([...path, 'name'], `${shown(name)} is reserved. Choose another name.`);
      if (names.has(name))
        yield error([...path, 'name'], `${shown(name)} is used twice; users and roles share their names. Rename one.`);
      names.add(name);
      for (const [j, grant] of grants.entries()) yield* grantRules([...path, 'grants', j], grant);
      for (const [j, role] of roles.entries()) {
        if (!known.has(role))
          yield error([...path, 'roles', j], `${shown(role)} is not under spec.roles. Add it there.`);
      }
      if (kind === 'roles' && inherits(parents, name).has(name))
        yield error([...path, 'roles'], `makes ${shown(name)} inherit from itself. Break the circle.`);
    }
  }
}

function* loginRules(spec: Spec, { jwt: clusterJwt, version }: Cluster): Iterable<Problem> {
  const issuerPath = spec.cluster.jwt ? ['spec', 'cluster', 'jwt'] : ['spec', 'grandCentral', 'jwkUrl'];
  if (clusterJwt && compareVersions(version, '5.10.1') < 0)
    yield error(issuerPath, `needs CrateDB 5.10.1, not ${version}. Upgrade, or set jwt on each user.`);
  if (spec.grandCentral?.jwkUrl && spec.grandCentral.jwkUrl !== clusterJwt?.issuer)
    yield error(issuerPath, 'names another issuer than grandCentral.jwkUrl. Keep one of them.');
  for (const [i, { name, password, jwt, grants }] of (spec.users ?? []).entries()) {
    const path = ['spec', 'users', i];
    if (!grants)
      yield error(
        [...path, 'grants'],
        `is required. List what ${shown(name)} may do, or write "grants: []" for nothing beyond its roles. Earlier releases and the official operator made such a user an administrator. ${toKeep([...path, 'grants'], '[{privileges: [ALL]}]')}`,
      );
    if (!password && !jwt && !clusterJwt)
      yield error(path, `${shown(name)} has no way to log in. Add password or jwt, or make it a role.`);
    if (jwt && clusterJwt)
      yield error(
        [...path, 'jwt'],
        'would be ignored, since the cluster has an issuer for all users. Keep one of them.',
      );
  }
}

/** The rules that also hold for CrateDbSidecarSecret alone. */
export function* secretRules(cluster: Secured): Iterable<Problem> {
  for (const [name, source = {}] of Object.entries(cluster.secrets)) {
    if (Object.keys(source).length > 1)
      yield error(['spec', 'secrets', name], `has ${Object.keys(source).join(' and ')}. Keep one source.`);
  }
}

export function* accessRules(spec: Spec, cluster: Cluster): Iterable<Problem> {
  yield* principalRules(spec, cluster);
  yield* loginRules(spec, cluster);
  yield* secretRules(cluster);
}
