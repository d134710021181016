/**
 * What converge must remember, kept in state roles. These have no privileges, and are named `cdk8s:<kind>:<name>`.
 * Roles are cluster metadata: they need no shard, only administrators can change them, and a snapshot restores them
 * together with the users and settings that they describe. A state role is written before the thing that it records and removed
 * after it, so a run that is killed in between leaves nothing forgotten.
 */
import { CODES, quoted, unless, type Sql } from './sql';

export class StateRoles {
  private readonly sql: Sql;
  private readonly prefix: string;
  /** The recorded names, as they were when read. */
  readonly names: readonly string[];
  private readonly removed = new Set<string>();

  private constructor(sql: Sql, prefix: string, names: readonly string[]) {
    this.sql = sql;
    this.prefix = prefix;
    this.names = names;
  }

  static async read(sql: Sql, kind: string): Promise<StateRoles> {
    const roles = await sql<{ name: string }>('SELECT name FROM sys.roles WHERE name LIKE ?', [`cdk8s:${kind}:%`]);
    return StateRoles.among(sql, kind, roles);
  }

  /** For a caller that has read all roles already. */
  static among(sql: Sql, kind: string, roles: readonly { name: string }[]): StateRoles {
    const prefix = `cdk8s:${kind}:`;
    const names = roles.flatMap(({ name }) => (name.startsWith(prefix) ? name.slice(prefix.length) : []));
    return new StateRoles(sql, prefix, names);
  }

  async add(name: string): Promise<void> {
    if (!this.names.includes(name) || this.removed.has(name))
      await this.sql(`CREATE ROLE ${quoted(this.prefix + name)}`).catch(unless(CODES.roleExists));
  }

  async remove(name: string): Promise<void> {
    this.removed.add(name);
    await this.sql(`DROP ROLE IF EXISTS ${quoted(this.prefix + name)}`);
  }
}
