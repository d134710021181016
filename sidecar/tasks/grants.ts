import type { Principal, Privilege } from '../contract';
import { CODES, hasCode, quoted, type Sql } from '../sql';

const idOf = ({ type, on, path }: Privilege): string => `${type} ${on} ${path.join('.')}`;

const clause = ({ type, on, path }: Privilege): string =>
  on === 'CLUSTER' ? type : `${type} ON ${on} ${quoted(...path)}`;

async function heldBy(sql: Sql, name: string): Promise<Privilege[]> {
  // A DENY is someone's deliberate restriction, and the file has no way to say it, so it stays.
  const rows = await sql<{ type: string; class: Privilege['on']; ident: string | null }>(
    "SELECT type, class, ident FROM sys.privileges WHERE grantee = ? AND state = 'GRANT'",
    [name],
  );
  return rows.map(({ type, class: on, ident }) => ({
    type,
    on,
    path: ident === null ? [] : on === 'SCHEMA' ? [ident] : ident.split('.'),
  }));
}

/** Makes the privileges those of the file. Returns the tables and views that it could not grant because they do not exist yet. */
export async function convergePrivileges(sql: Sql, { name, privileges }: Principal): Promise<string[]> {
  const held = await heldBy(sql, name);
  const without = (these: readonly Privilege[], those: readonly Privilege[]): Privilege[] =>
    these.filter((a) => !those.some((b) => idOf(a) === idOf(b)));
  const absent: string[] = [];
  // Granting comes first, so that a client whose grant is narrowed loses nothing that it keeps.
  for (const privilege of without(privileges, held)) {
    await sql(`GRANT ${clause(privilege)} TO ${quoted(name)}`).catch((cause: unknown) => {
      if (!hasCode(cause, CODES.relationUnknown, CODES.schemaUnknown)) throw cause;
      absent.push(privilege.path.join('.'));
    });
  }
  for (const privilege of without(held, privileges)) await sql(`REVOKE ${clause(privilege)} FROM ${quoted(name)}`);
  return absent;
}
