/**
 * What converge must remember, kept as roles without privileges, named `cdk8s:<kind>:<name>`.
 * Roles are cluster metadata: they need no shard, only administrators can change them, and a snapshot restores them
 * together with the users and settings that they describe. A marker is written before the thing it marks and removed
 * after it, so a run that is killed in between leaves nothing forgotten.
 */
import { CODES, quoted, unless, type Sql } from './sql';

export class Markers {
  private readonly sql: Sql;
  private readonly prefix: string;
  /** The marked names, as they were when read. */
  readonly names: readonly string[];

  private constructor(sql: Sql, prefix: string, names: readonly string[]) {
    this.sql = sql;
    this.prefix = prefix;
    this.names = names;
  }

  static async read(sql: Sql, kind: string): Promise<Markers> {
    const prefix = `cdk8s:${kind}:`;
    const roles = await sql<{ name: string }>('SELECT name FROM sys.roles WHERE name LIKE ?', [`${prefix}%`]);
    return new Markers(
      sql,
      prefix,
      roles.map((role) => role.name.slice(prefix.length)),
    );
  }

  async add(name: string): Promise<void> {
    if (!this.names.includes(name))
      await this.sql(`CREATE ROLE ${quoted(this.prefix + name)}`).catch(unless(CODES.roleExists));
  }

  async remove(name: string): Promise<void> {
    await this.sql(`DROP ROLE IF EXISTS ${quoted(this.prefix + name)}`);
  }
}
