/**
 * Users and roles. Converge owns those that the file names or once named, and no others.
 *
 * All grants come before any revoke, so a client whose access moves, say from a grant to a role, never lacks it.
 * Each statement is tried whatever came of the others, so nothing that fails can leave an old password or privilege.
 */
import type { Principal } from '../../shared/contract';
import { CODES, quoted, unless, type Sql } from '../../shared/sql';
import { StateRoles } from '../../shared/state-roles';
import { Failed } from '../../shared/step-error';
import type { Remarks, Session } from '../runtime/context';
import { Applications } from './applications';
import { readPrivileges } from './grants';
import { Passwords } from './passwords';
import { Changes, type Existing } from './principal-changes';

async function readExisting(sql: Sql): Promise<Map<string, Existing>> {
  // Not every release has the column `jwt`.
  const users = await sql<Existing>("SELECT *, 'user' AS kind FROM sys.users ORDER BY name");
  const roles = await sql<Existing>("SELECT name, granted_roles, 'role' AS kind FROM sys.roles ORDER BY name");
  return new Map([...users, ...roles].map((each) => [each.name, each]));
}

async function viewsOf(sql: Sql, owner: string): Promise<string[]> {
  const views = await sql<{ name: string }>(
    "SELECT table_schema || '.' || table_name AS name FROM information_schema.views WHERE owner = ? ORDER BY 1 LIMIT 10",
    [owner],
  );
  return views.map(({ name }) => name);
}

export async function convergePrincipals(session: Session, haveMigrationsFailed = false): Promise<Remarks> {
  const { sql, config } = session;
  const owned = await StateRoles.read(sql, 'owns');
  const existing = await readExisting(sql);
  const changes = new Changes(session, existing, await readPrivileges(sql));
  const passwords = await Passwords.read(session);
  const wanted = new Map(config.principals.map((principal) => [principal.name, principal]));
  // What has left the file loses all access first, because CrateDB may refuse to drop it.
  const leaving: Principal[] = [];
  const viewOwners = new Set<string>();
  for (const { name, kind } of existing.values()) {
    if (!owned.names.includes(name) || wanted.get(name)?.kind === kind) continue;
    const bare = { name, kind, privileges: [], roles: [] };
    const views = kind === 'user' ? await viewsOf(sql, name) : [];
    leaving.push(views.length > 0 ? await changes.keepReading(bare) : bare);
    if (views.length === 0) continue;
    viewOwners.add(name);
    changes.remarks.push({ code: 'owns-views', name, views });
  }
  const isOtherKind = ({ name, kind }: Principal): boolean => (existing.get(name)?.kind ?? kind) !== kind;

  const present: Principal[] = [];
  for (const principal of config.principals.filter((each) => !isOtherKind(each))) {
    const { name, kind } = principal;
    const created = await changes.attempt(name, `create the ${kind}`, async () => {
      await owned.add(name);
      if (!existing.has(name))
        await sql(`CREATE ${kind.toUpperCase()} ${quoted(name)}`).catch(unless(CODES.roleExists));
    });
    if (created || existing.has(name)) present.push(principal);
  }
  // Before the grants, so that a new one never opens the ledger.
  if (config.migrations || config.schedules?.length)
    for (const name of new Set([...existing.keys(), ...present.map((each) => each.name)]))
      await changes.guardLedger(name, wanted.get(name));
  const applications = new Applications(session, changes.attempts, [...existing.values()]);
  await applications.checkTables(haveMigrationsFailed);
  for (const principal of present) await changes.grant(principal);
  // Those who leave come first, since another user may take over a JWT login.
  for (const principal of [...leaving, ...present]) await changes.setLogin(principal, passwords);
  for (const principal of [...present, ...leaving]) await changes.revoke(principal);
  changes.remarks.push(...(await applications.publish(present, changes.passwords)));

  const dropped = new Set<string>();
  for (const principal of leaving)
    if (!viewOwners.has(principal.name) && (await changes.drop(principal))) dropped.add(principal.name);
  for (const name of owned.names.filter((each) => !wanted.has(each) && (dropped.has(each) || !existing.has(each))))
    await changes.attempts.run(async () => {
      if (!existing.has(name)) await passwords.forget(name);
      await owned.remove(name);
    });

  const otherKind = config.principals.filter(isOtherKind);
  // A user that became a role, or the reverse, can be created now that its name is free.
  if (otherKind.some(({ name }) => dropped.has(name))) return convergePrincipals(session, haveMigrationsFailed);
  for (const { name } of otherKind)
    await changes.attempts.run(() =>
      Promise.reject(new Failed({ code: 'name-taken', name, existing: existing.get(name)!.kind })),
    );
  changes.attempts.finish();
  // Not something to wait for: the application that creates the tables may be waiting for this Job.
  const relations = [...changes.absentRelations];
  return relations.length > 0 ? [{ code: 'grant-waiting', relations }, ...changes.remarks] : changes.remarks;
}
