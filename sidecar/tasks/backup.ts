import { randomBytes } from 'node:crypto';
import { RECORDS, type Store, type TaskConfig } from '../contract';
import { log, messageOf } from '../log';
import { snapshotPrefix } from '../naming';
import { CODES, quoted, unless, type Sql } from '../sql';
import { connect } from './connect';
import { writeRecord } from './records';
import { ensureRepository, storeTrouble } from './repository';
import { isRestored } from './restore';
import type { Pass } from './run';
import { Failed, Stuck, Waiting, type Note, type Session } from './step';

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

/** CrateDB refuses a snapshot for the cluster's sake too, and then the store is not to blame. */
async function explainRefusal(sql: Sql, store: Store, cause: unknown): Promise<never> {
  if (/ConcurrentSnapshot/.test(messageOf(cause))) throw new Waiting('another snapshot is being taken or deleted');
  if (!/have primary shards/.test(messageOf(cause))) return storeTrouble(store)(cause);
  const rows = await sql<{ table: string }>(
    `SELECT DISTINCT table_schema || '.' || table_name AS "table" FROM sys.allocations WHERE "primary" AND node_id IS NULL`,
  );
  throw new Stuck(
    `no snapshot was taken and none deleted, because ${rows.map(({ table }) => table).join(', ') || 'a table'} lacks a primary shard. Bring its node back, or drop the table.`,
  );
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
    const name = snapshotPrefix(session.clusterId) + this.suffix;
    const [snapshot] = await sql<{ state: string; failures: string[] | null }>(
      'SELECT state, failures FROM sys.snapshots WHERE repository = ? AND name = ?',
      [repository, name],
    ).catch(storeTrouble(store));
    if (!snapshot)
      await sql(`CREATE SNAPSHOT ${quoted(repository, name)} ALL WITH (wait_for_completion = false)`).catch(
        (cause: unknown) => explainRefusal(sql, store, cause),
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
      [repository, `${snapshotPrefix(session.clusterId)}%`],
    );
    for (const { name } of expired(own, keep)) {
      await sql(`DROP SNAPSHOT ${quoted(repository, name)}`).catch(unless(CODES.snapshotUnknown));
      log.info(`Deleted the snapshot ${name}.`);
    }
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
