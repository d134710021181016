/**
 * Decides when a user's connection Secret is written. The first time on a cluster waits for the migrations, so that no
 * application starts without its tables, or makes its own. From then on the Secret is kept current whatever the migrations
 * do, since a running application needs a new password or a lost Secret at once.
 */
import type { Principal } from '../../shared/contract';
import type { Reason } from '../../shared/reasons';
import { StateRoles } from '../../shared/state-roles';
import type { Attempts } from '../../shared/step-error';
import { migrationProgress } from '../migrations/progress';
import type { Session } from '../runtime/context';
import { isFromBefore, publishConnection } from './connection';

export class Applications {
  private readonly session: Session;
  private readonly attempts: Attempts;
  /** Each is `<user>:<cluster id>`. With the id, those that a restore brings from another cluster do not count. */
  private readonly connected: StateRoles;
  private readonly wanted: readonly string[];
  private hasTables = false;

  constructor(session: Session, attempts: Attempts, roles: readonly { name: string }[]) {
    [this.session, this.attempts] = [session, attempts];
    this.connected = StateRoles.among(session.sql, 'connected', roles);
    this.wanted = session.config.principals.flatMap(({ name, connection }) => (connection ? this.markOf(name) : []));
  }

  /** Call it before the grants. Otherwise another run could add a table that they have missed. */
  async checkTables(): Promise<void> {
    if (this.wanted.every((mark) => this.connected.names.includes(mark))) return;
    await this.attempts.run(async () => {
      this.hasTables = (await migrationProgress(this.session)) === 'applied';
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
        if (this.hasTables || connected.names.includes(mark) || (await isFromBefore(session, connection, name))) {
          await connected.add(mark);
          await publishConnection(session, connection, name, password);
        } else waiting.push({ code: 'connection-waiting', name, secret: `${connection.namespace}/${connection.name}` });
      });
    }
    for (const mark of connected.names.filter((each) => !this.wanted.includes(each)))
      await attempts.run(() => connected.remove(mark));
    return waiting;
  }

  private markOf(user: string): string {
    return `${user}:${this.session.clusterId}`;
  }
}
