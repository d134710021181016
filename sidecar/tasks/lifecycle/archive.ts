/** Puts partitions of one period into a snapshot of their own, and proves that it gives them back as they are now. */
import { settled, type Snapshot } from '../../shared/backups/snapshot';
import type { Store } from '../../shared/contract';
import { canReadBack, losesArchives, tableOf } from '../../shared/lifecycle/contract';
import {
  isAmong,
  partitionClause,
  type Partition,
  type StoredPartition,
  type Table,
} from '../../shared/lifecycle/partition';
import { log, messageOf } from '../../shared/log';
import { archiveName } from '../../shared/naming';
import { CODES, hasCode, isTimeout, quoted, SqlError, LEASE_TAG } from '../../shared/sql';
import { Failed, StepError, Stuck, Waiting } from '../../shared/step-error';
import type { Session } from '../runtime/context';
import { storeSql } from '../store/listing';
import { ownFolder } from '../store/own';
import { storeTrouble } from '../store/repository';
import { block } from './blocks';
import { checkUnchanged, settledContents } from './contents';
import { ReadBack } from './read-back';

/** How long to stay with CREATE SNAPSHOT. One that takes longer goes on, and a later pass finds it by its name. */
const CREATE_SECONDS = 10;
/** How often one run waits in vain for the same snapshot. */
const MOST_STARTS = 3;

interface Stored extends Pick<Snapshot, 'name' | 'state' | 'started' | 'failures'> {
  readonly partitions: readonly StoredPartition[] | null;
}

/** Why the snapshot cannot stand in for the partitions. */
function flawOf(stored: Stored, table: Table, batch: readonly Partition[]): string | undefined {
  if (stored.state !== 'SUCCESS' || stored.failures?.length)
    return `it is ${stored.state}. ${stored.failures?.join('; ') ?? ''}`.trim();
  const isHeld = isAmong(table, stored.partitions);
  const missing = batch.find((partition) => !isHeld(partition));
  return missing && `it lacks the partition ${JSON.stringify(missing.values)}`;
}

/** The repository for archives, once every node is known to be able to read one back. Call it with the lease. */
export async function archiveRepository(session: Session): Promise<string> {
  const store = session.config.backup?.store;
  if (!store) throw new Failed({ code: 'backups-removed' });
  // The file's version is only the target of an upgrade, and any node may be the master.
  const nodes = await session.sql<{ name: string; version: string | null }>(
    "SELECT name, version['number'] AS version FROM sys.nodes ORDER BY 1",
  );
  const old = nodes.find(({ version }) => !version || !canReadBack(version));
  if (old) throw new Stuck({ code: 'archive-needs-upgrade', node: old.name });
  const lossy = nodes.find(({ version }) => losesArchives(version!));
  if (lossy) throw new Stuck({ code: 'archive-would-expire', node: lossy.name });
  return (await ownFolder(session, store)).repository;
}

/** The live partitions have all that it holds, the next try needs its name, and nobody must take it for a good one. */
const discard = ({ sql, kube }: Session, repository: string, snapshot: string): Promise<unknown> =>
  sql(`DROP SNAPSHOT ${quoted(repository, snapshot)}`).catch((cause: unknown) =>
    log.warn(`Cannot delete ${snapshot}: ${kube.redacted(messageOf(cause))}`),
  );

export class Archiver {
  private readonly starts = new Map<string, number>();
  private readonly readBack = new ReadBack();

  /** Returns the archive's name once it is safe to drop the partitions, which it leaves blocked. */
  async archive(
    session: Session,
    repository: string,
    table: Table,
    batch: readonly Partition[],
    renew: () => Promise<void>,
  ): Promise<string> {
    const { store } = session.config.backup!;
    await block(session.sql, table, batch);
    const contents = await settledContents(session, table, batch);
    const snapshot = archiveName(table.path, batch[0]!.start, contents);
    await renew();
    await this.create(session, store, [repository, snapshot], table, batch);
    const started = await verify(session, store, [repository, snapshot], table, batch);
    await this.readBack
      .prove(session, { repository, snapshot, started, table }, batch, renew)
      .catch(async (cause: unknown) => {
        if (cause instanceof StepError && cause.reason.code.startsWith('archive-') && !(cause instanceof Waiting))
          await renew().then(() => discard(session, repository, snapshot));
        throw cause;
      });
    await checkUnchanged(session, table, batch, contents);
    return snapshot;
  }

  private async create(
    { sqlWithin }: Session,
    store: Store,
    [repository, snapshot]: readonly [string, string],
    table: Table,
    batch: readonly Partition[],
  ): Promise<void> {
    const partitions = batch.map(() => partitionClause(table)).join(', ');
    try {
      await sqlWithin(CREATE_SECONDS)(
        `${LEASE_TAG} */ CREATE SNAPSHOT ${quoted(repository, snapshot)} TABLE ${partitions} WITH (wait_for_completion = true)`,
        batch.flatMap(({ values }) => values),
      );
    } catch (cause) {
      if (hasCode(cause, CODES.snapshotExists)) return;
      if (isTimeout(cause)) {
        const starts = (this.starts.get(snapshot) ?? 0) + 1;
        this.starts.set(snapshot, starts);
        if (starts <= MOST_STARTS) throw new Waiting({ code: 'snapshot-running', snapshot });
        throw new Failed(
          storeTrouble(store, `the snapshot ${snapshot} keeps ending without reaching the store`).reason,
        );
      }
      if (!(cause instanceof SqlError) || String(cause.code).startsWith('40')) throw cause;
      const isBusy = /ConcurrentSnapshot|Cannot start another operation/.test(cause.message);
      throw isBusy ? new Waiting({ code: 'snapshots-busy' }) : storeTrouble(store, cause.message);
    }
  }
}

/** Returns when the snapshot began. */
async function verify(
  session: Session,
  store: Store,
  [repository, snapshot]: readonly [string, string],
  table: Table,
  batch: readonly Partition[],
): Promise<number> {
  const [stored] = settled(
    await storeSql(session, store)<Stored>(
      'SELECT name, state, started, failures, table_partitions AS partitions FROM sys.snapshots WHERE repository = ? AND name = ?',
      [repository, snapshot],
    ),
  );
  if (!stored?.started) throw storeTrouble(store, `the details of the snapshot ${snapshot} cannot be read`);
  if (stored.state === 'IN_PROGRESS') throw new Waiting({ code: 'snapshot-running', snapshot });
  const detail = flawOf(stored, table, batch);
  if (!detail) return stored.started;
  if (stored.state !== 'SUCCESS') await discard(session, repository, snapshot);
  throw new Stuck({ code: 'archive-incomplete', table: tableOf({ table: table.path }), snapshot, detail });
}
