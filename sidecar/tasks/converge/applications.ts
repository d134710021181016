/**
 * Decides when a user's connection Secret is written. The first time on a cluster waits for the migrations, so that no
 * application starts without its tables, or makes its own. From then on the Secret is kept current whatever the migrations
 * do, since a running application needs a new password or a lost Secret at once.
 */
import type { Connection, Principal } from '../../shared/contract';
import type { Reason } from '../../shared/reasons';
import { StateRoles } from '../../shared/state-roles';
import type { Attempts } from '../../shared/step-error';
import { migrationProgress } from '../migrations/progress';
import type { Session } from '../runtime/context';
import { fillingOf, publishConnection } from './connection';

const userOf = (mark: string): string => mark.slice(0, mark.lastIndexOf(':'));

export class Applications {
  private readonly session: Session;
  private readonly attempts: Attempts;
  /** Each is `<user>:<cluster id>`. One with another id is from before a restore, or a repair of the quorum. */
  private readonly connected: StateRoles;
  private readonly wanted: readonly string[];
  private progress?: 'applied' | 'pending' | 'failed';

  constructor(session: Session, attempts: Attempts, roles: readonly { name: string }[]) {
    [this.session, this.attempts] = [session, attempts];
    this.connected = StateRoles.among(session.sql, 'connected', roles);
    this.wanted = session.config.principals.flatMap(({ name, connection }) => (connection ? this.markOf(name) : []));
  }

  /** Call it before the grants. Otherwise another run could add a table that they have missed. */
  async checkTables(haveMigrationsFailed: boolean): Promise<void> {
    if (this.wanted.every((mark) => this.connected.names.includes(mark))) return;
    await this.attempts.run(async () => {
      const hasTables = (await migrationProgress(this.session)) === 'applied';
      this.progress = hasTables ? 'applied' : haveMigrationsFailed ? 'failed' : 'pending';
    });
  }

  /** `passwords` are those that CrateDB is known to have, so an application never reads another. */
  async publish(principals: readonly Principal[], passwords: ReadonlyMap<string, string>): Promise<Reason[]> {
    const { session, attempts, connected } = this;
    const waiting: Reason[] = [];
    for (const { name, connection } of principals) {
      const [password, mark] = [passwords.get(name), this.markOf(name)];
      if (!connection || !password) continue;
      await attempts.run(async () => {
        if (await this.mayFill(name, connection)) {
          await connected.add(mark);
          await publishConnection(session, connection, name, password);
        } else waiting.push({ code: 'connection-waiting', name, secret: `${connection.namespace}/${connection.name}` });
      });
    }
    // One with another id stays until the user has one with this cluster's.
    const isKept = (mark: string, own = this.markOf(userOf(mark))): boolean =>
      this.wanted.includes(own) && (mark === own || !connected.names.includes(own));
    for (const mark of connected.names.filter((each) => !isKept(each)))
      await attempts.run(() => connected.remove(mark));
    return waiting;
  }

  private async mayFill(user: string, connection: Connection): Promise<boolean> {
    const { session, connected, progress } = this;
    if (progress === 'applied' || connected.names.includes(this.markOf(user))) return true;
    // The application has run on these tables, so its recovery does not wait until a person has repaired a migration.
    if (progress === 'failed' && connected.names.some((mark) => userOf(mark) === user)) return true;
    // A filled one is in use. It may have the login of another user, which this commit takes away.
    const filling = await fillingOf(session, connection, user);
    const isServing = connected.names.some((mark) => mark === this.markOf(userOf(mark)));
    return filling === 'unrecorded' || (filling === 'filled' && isServing);
  }

  private markOf(user: string): string {
    return `${user}:${this.session.clusterId}`;
  }
}
