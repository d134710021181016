import { randomBytes } from 'node:crypto';
import { RECORDS, type TaskConfig } from '../contract';
import { log } from '../log';
import { CODES, quoted, unless } from '../sql';
import { connect } from './connect';
import { writeRecord } from './records';
import { ensureRepository, shortHash, storeTrouble } from './repository';
import { isRestored } from './restore';
import type { Pass } from './run';
import { Failed, Waiting, type Note, type Session } from './step';

export interface Snapshot {
  readonly name: string;
  readonly state: string;
  readonly started: number;
}

/** The snapshots to delete: good ones beyond the `keep` newest, and bad ones that a good one followed. */
export function expired(own: readonly Snapshot[], keep: number): Snapshot[] {
  const newestFirst = own
    .filter((snapshot) => snapshot.state !== 'IN_PROGRESS')
    .sort((a, b) => b.started - a.started || (a.name < b.name ? 1 : -1));
  let good = 0;
  return newestFirst.filter((snapshot) => (snapshot.state === 'SUCCESS' ? ++good > keep : good > 0));
}

/** One backup. The snapshot's name is fixed at the start, so that each pass finds the work of the last. */
class Backup {
  private readonly suffix = `${new Date()
    .toISOString()
    .replace(/[-:]|\..*/g, '')
    .toLowerCase()}-${randomBytes(2).toString('hex')}`;

  async take(session: Session, { store }: NonNullable<TaskConfig['backup']>): Promise<Note> {
    const { sql, config } = session;
    if (config.restore && !(await isRestored(session, config.restore.request)))
      throw new Waiting('the restore has to finish first');
    const repository = await ensureRepository(session, 'backup', store);
    const name = this.prefix(session) + this.suffix;
    const [snapshot] = await sql<{ state: string; failures: string[] | null }>(
      'SELECT state, failures FROM sys.snapshots WHERE repository = ? AND name = ?',
      [repository, name],
    ).catch(storeTrouble(store));
    if (!snapshot)
      await sql(`CREATE SNAPSHOT ${quoted(repository, name)} ALL WITH (wait_for_completion = false)`).catch(
        storeTrouble(store),
      );
    if (!snapshot || snapshot.state === 'IN_PROGRESS') throw new Waiting(`the snapshot ${name} is being taken`);
    if (snapshot.state !== 'SUCCESS')
      throw new Failed(
        `the snapshot ${name} is ${snapshot.state}, so nothing was deleted. ${snapshot.failures?.slice(0, 3).join('; ') ?? ''}`,
      );
    await writeRecord(session, RECORDS.goodBackup, 'done', name);
    return name;
  }

  async prune(session: Session, { store, keep }: NonNullable<TaskConfig['backup']>): Promise<void> {
    const { sql } = session;
    const repository = await ensureRepository(session, 'backup', store);
    const own = await sql<Snapshot>(
      'SELECT name, state, started FROM sys.snapshots WHERE repository = ? AND name LIKE ?',
      [repository, `${this.prefix(session)}%`],
    );
    for (const { name } of expired(own, keep)) {
      await sql(`DROP SNAPSHOT ${quoted(repository, name)}`).catch(unless(CODES.snapshotUnknown));
      log.info(`Deleted the snapshot ${name}.`);
    }
  }

  /** Retention goes by this, so a new cluster on the same store never ages out the snapshots of the old one. */
  private prefix({ clusterId }: Session): string {
    return `auto-${shortHash(clusterId)}-`;
  }
}

export function backupTask(): Pass {
  const backup = new Backup();
  return async (context, steps) => {
    const settings = context.config.backup;
    if (!settings) throw new Failed('the cluster has no backups any more');
    const session = await connect(context);
    if ((await steps.run('snapshot', () => backup.take(session, settings))) === 'done')
      await steps.run('retention', () => backup.prune(session, settings));
  };
}
