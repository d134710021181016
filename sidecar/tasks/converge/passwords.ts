/**
 * Sets a password only when it has to change. CrateDB shows none, so a state role names the version of the Secret that it
 * came from. That tells nothing of the password, and a restore brings old passwords back along with their old roles.
 */
import type { SecretKey } from '../../shared/contract';
import { shortHash } from '../../shared/naming';
import { quoted } from '../../shared/sql';
import { StateRoles } from '../../shared/state-roles';
import type { Session } from '../runtime/context';

export class Passwords {
  private readonly session: Session;
  /** Each is `<user>:<version>`. */
  private readonly sources: StateRoles;
  /** A user who was created again has no password, whatever its role says. */
  private readonly holders: ReadonlySet<string>;

  private constructor(session: Session, sources: StateRoles, holders: ReadonlySet<string>) {
    [this.session, this.sources, this.holders] = [session, sources, holders];
  }

  static async read(session: Session): Promise<Passwords> {
    const { sql } = session;
    const holders = await sql<{ name: string }>('SELECT name FROM sys.users WHERE password IS NOT NULL ORDER BY 1');
    return new Passwords(session, await StateRoles.read(sql, 'password'), new Set(holders.map(({ name }) => name)));
  }

  /** Returns the password that the user now has. Two runs that set different ones leave two roles, and the next sets it again. */
  async set(user: string, secret: SecretKey): Promise<string> {
    const { value, version } = await this.session.kube.versionedSecret(secret);
    const source = `${user}:${shortHash([version, secret])}`;
    const known = this.sourcesOf(user);
    if (this.holders.has(user) && known.length === 1 && known[0] === source) return value;
    await this.forget(user);
    await this.alter(user, value);
    await this.sources.add(source);
    return value;
  }

  /** The login goes first, so that nothing which fails can leave it. */
  async remove(user: string): Promise<void> {
    await this.alter(user, null);
    await this.forget(user);
  }

  async forget(user: string): Promise<void> {
    for (const source of this.sourcesOf(user)) await this.sources.remove(source);
  }

  private sourcesOf(user: string): string[] {
    return this.sources.names.filter((source) => source.startsWith(`${user}:`)).sort();
  }

  private alter(user: string, password: string | null): Promise<unknown> {
    return this.session.sql(`ALTER USER ${quoted(user)} SET (password = ?)`, [password]);
  }
}
