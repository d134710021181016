/** Asks CrateDB for the snapshots in a store, and for the statements that are working on them. */
import { snapshotsIn, type Snapshot } from '../../shared/backups/snapshot';
import type { Store } from '../../shared/contract';
import { messageOf } from '../../shared/log';
import { LISTING_SECONDS, isTimeout, SqlError, type Sql } from '../../shared/sql';
import { Stuck } from '../../shared/step-error';
import type { Session } from '../runtime/context';
import { storeName, storeTrouble } from './repository';

/** SQL for queries of `sys.snapshots`, whose errors are put down to the store. */
export const storeSql =
  ({ sqlWithin }: Session, store: Store): Sql =>
  <Row>(query: string, args?: readonly unknown[]) =>
    sqlWithin(LISTING_SECONDS)<Row>(query, args).catch((cause: unknown) => {
      if (isTimeout(cause)) throw new Stuck({ code: 'store-slow', store: storeName(store), detail: messageOf(cause) });
      throw cause instanceof SqlError ? storeTrouble(store, cause.message) : cause;
    });

export const listSnapshots = (session: Session, store: Store, repositories: readonly string[]): Promise<Snapshot[]> =>
  snapshotsIn(storeSql(session, store), repositories);

/** A statement of ours that starts with these words and is still running. One goes on after its client has left. */
export async function runningStatement({ sql }: Session, start: string): Promise<string | undefined> {
  const [job] = await sql<{ stmt: string }>(
    'SELECT stmt FROM sys.jobs WHERE stmt LIKE ? AND username = current_user ORDER BY started',
    [`${start}%`],
  );
  return job?.stmt;
}
