/** The statements that take a user or role from the privileges that it has to those that it should have. */
import type { Privilege } from '../../shared/contract';
import { changesLedger, LEDGER_SCHEMA } from '../../shared/migrations';
import { quoted, type Sql } from '../../shared/sql';

export interface HeldPrivilege extends Privilege {
  readonly grantee: string;
  readonly state: 'GRANT' | 'DENY';
}

/** As in `DQL ON TABLE doc.t`. It identifies the privilege, and is fit to show. */
export const describe = ({ type, on, path }: Privilege): string =>
  on === 'CLUSTER' ? type : `${type} ON ${on} ${path.join('.')}`;

export const clause = ({ type, on, path }: Privilege): string =>
  on === 'CLUSTER' ? type : `${type} ON ${on} ${quoted(...path)}`;

export async function readPrivileges(sql: Sql): Promise<HeldPrivilege[]> {
  const rows = await sql<Omit<HeldPrivilege, 'on' | 'path'> & { class: Privilege['on']; ident: string | null }>(
    'SELECT grantee, state, type, class, ident FROM sys.privileges ORDER BY grantee, class, ident, type',
  );
  return rows.map(({ class: on, ident, ...rest }) => ({
    ...rest,
    on,
    path: ident === null ? [] : on === 'SCHEMA' ? [ident] : ident.split('.'),
  }));
}

export interface PrivilegeChanges {
  readonly grant: readonly Privilege[];
  readonly revoke: readonly Privilege[];
  /** Wanted, but a GRANT would replace a DENY. That is someone's deliberate restriction, which the file cannot express. */
  readonly denied: readonly Privilege[];
}

export function privilegeChanges(held: readonly HeldPrivilege[], wanted: readonly Privilege[]): PrivilegeChanges {
  const states = new Map(held.map((privilege) => [describe(privilege), privilege.state]));
  const kept = new Set(wanted.map(describe));
  return {
    grant: wanted.filter((privilege) => !states.has(describe(privilege))),
    revoke: held.filter((privilege) => privilege.state === 'GRANT' && !kept.has(describe(privilege))),
    denied: wanted.filter((privilege) => states.get(describe(privilege)) === 'DENY'),
  };
}

/**
 * The statements that keep one user or role from changing the ledger, which would run a migration again. CrateDB goes
 * by a role's own privileges before those that it inherits, so each holder of a grant needs a DENY of its own.
 */
export function ledgerGuards(name: string, held: readonly HeldPrivilege[], wanted: readonly Privilege[]): string[] {
  const grants = held.filter(({ state }) => state === 'GRANT');
  const denials = ['DML', 'DDL']
    .filter((type) => [...grants, ...wanted].some((each) => each.type === type && each.on === 'CLUSTER'))
    .map((type): Privilege => ({ type, on: 'SCHEMA', path: [LEDGER_SCHEMA] }))
    .filter((denial) => !held.some((each) => each.state === 'DENY' && describe(each) === describe(denial)));
  return [
    ...grants.filter(changesLedger).map((each) => `REVOKE ${clause(each)} FROM ${quoted(name)}`),
    ...denials.map((each) => `DENY ${clause(each)} TO ${quoted(name)}`),
  ];
}

/** The grants and denials of DQL that hold for a user through its roles, which come nearest first. The nearest one counts. */
export function readingRights(held: readonly HeldPrivilege[], userAndRoles: Iterable<string>): HeldPrivilege[] {
  const all = [...userAndRoles].flatMap((name) => held.filter((each) => each.grantee === name && each.type === 'DQL'));
  return all.filter((each, i) => all.findIndex((other) => describe(other) === describe(each)) === i);
}
