import type { Principal, Privilege } from '../../../sidecar/shared/contract';
import type { Login } from '../cluster';
import type { ClusterFile, Spec } from '../schema';
import type { GrantSpec } from '../schema/access';

function scopeOf({ schema, table, view }: GrantSpec): Omit<Privilege, 'type'> {
  if (table) return { on: 'TABLE', path: table };
  if (view) return { on: 'VIEW', path: view };
  return schema ? { on: 'SCHEMA', path: [schema] } : { on: 'CLUSTER', path: [] };
}

function privilegesOf(grants: readonly GrantSpec[]): Privilege[] {
  return grants.flatMap((grant) => {
    const scope = scopeOf(grant);
    const all = scope.on === 'CLUSTER' ? ['DQL', 'DML', 'DDL', 'AL'] : ['DQL', 'DML', 'DDL'];
    return (grant.privileges.includes('ALL') ? all : grant.privileges).map((type) => ({ type, ...scope }));
  });
}

export function resolvePrincipals({ metadata, spec }: ClusterFile): Principal[] {
  const roles = (spec.roles ?? []).map((role): Principal => ({
    name: role.name,
    kind: 'role',
    privileges: privilegesOf(role.grants ?? []),
    roles: role.roles ?? [],
  }));
  const users = (spec.users ?? []).map(({ name, password, jwt, grants, roles: memberships = [] }): Principal => ({
    name,
    kind: 'user',
    password: password?.secretKeyRef,
    jwt: jwt && { iss: jwt.issuer, username: jwt.username ?? name, aud: jwt.audience ?? metadata.name },
    privileges: privilegesOf(grants ?? []),
    roles: memberships,
  }));
  return [...roles, ...users];
}

export function resolveLogins({ users = [] }: Spec, namespace: string): Login[] {
  return users.flatMap(({ name, password, connectionSecret }, i) => {
    if (!password) return [];
    const { generate: _, rotate, ...source } = password;
    const connection = connectionSecret && { namespace, ...connectionSecret };
    return { path: ['spec', 'users', i], user: name, source, rotate, connection };
  });
}
