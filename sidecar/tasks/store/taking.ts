/** One snapshot, across the passes of a run: a new one, or one that an earlier run began and did not live to see end. */
import { isUnreadable, type Snapshot } from '../../shared/backups/snapshot';
import type { Store } from '../../shared/contract';
import { messageOf } from '../../shared/log';
import { clusterTag, parseSnapshotName, snapshotName, type SnapshotName } from '../../shared/naming';
import { isTimeout, quoted, SqlError } from '../../shared/sql';
import { Failed, StepError, Stuck, Waiting } from '../../shared/step-error';
import type { Session } from '../runtime/context';
import type { Contents } from './contents';
import { listSnapshots, runningStatement } from './listing';
import { ownFolder } from './own';
import { storeTrouble, unregister } from './repository';

/** How long to stay with CREATE SNAPSHOT. A snapshot that takes longer goes on, and later passes look for its end. */
const CREATE_SECONDS = 10;
/** How often one run sends CREATE SNAPSHOT to a store that does not take it. Each try may upload much. */
const MOST_STARTS = 3;

const CHANGED_BEHIND = /concurrent modification|do not match its expected state/;

export interface Order extends Pick<SnapshotName, 'kind' | 'label'> {
  /** Runs the action with the lease. */
  readonly underLease: <Outcome>(action: () => Promise<Outcome>) => Promise<Outcome>;
  /** Asked with the lease, just before the snapshot begins. */
  readonly contents: () => Promise<Contents & Pick<SnapshotName, 'lacks'>>;
  /** Whether a snapshot of the same kind and with that label, which is under way, serves as well. */
  readonly adopts: (label: string) => boolean;
}

/** Why a statement failed after its client had left, if the node still remembers. */
async function loggedError({ sql }: Session, start: string): Promise<string | undefined> {
  const [job] = await sql<{ error: string | null }>(
    'SELECT error FROM sys.jobs_log WHERE stmt LIKE ? ORDER BY ended DESC LIMIT 1',
    [`${start}%`],
  );
  return job?.error ?? undefined;
}

export class SnapshotTaker {
  /** The snapshot that has been begun, so that its absence from the store means that it failed. */
  private begun?: Pick<Snapshot, 'repository' | 'name'>;
  private starts = 0;

  /** Returns it once it is SUCCESS. */
  async take(session: Session, store: Store, order: Order): Promise<Snapshot> {
    // Asking for the statement is cheap, whereas each listing reads the whole store.
    const [, repository, , name] = (await runningStatement(session, 'CREATE SNAPSHOT "cdk8s'))?.split('"') ?? [];
    if (repository && name) throw this.waitFor(session, order, { repository, name });
    if (!this.begun) await order.underLease(() => this.start(session, store, order));

    const begun = this.begun!;
    const snapshot = (await listSnapshots(session, store, [begun.repository])).find((each) => each.name === begun.name);
    if (!snapshot) {
      const error = await loggedError(session, `CREATE SNAPSHOT ${quoted(begun.repository, begun.name)}`);
      throw this.storeFailed(store, error ?? `the snapshot ${begun.name} ended, and is not in the store`);
    }
    const { state, failures } = snapshot;
    if (state === 'IN_PROGRESS') throw new Waiting({ code: 'snapshot-running', snapshot: begun.name });
    if (isUnreadable(snapshot)) throw storeTrouble(store, `the details of the snapshot ${begun.name} cannot be read`);
    if (state !== 'SUCCESS')
      throw new Failed({
        code: 'snapshot-incomplete',
        snapshot: begun.name,
        state,
        detail: failures?.join('; ') ?? '',
      });
    return snapshot;
  }

  private async start(session: Session, store: Store, order: Order): Promise<void> {
    const { repository, snapshots } = await ownFolder(session, store);
    const running = snapshots.find(({ state }) => state === 'IN_PROGRESS');
    if (running) throw this.waitFor(session, order, running);
    const { clause, args, lacks } = await order.contents();
    const [cluster, time] = [clusterTag(session.clusterId), session.clock.now()];
    const name = snapshotName({ kind: order.kind, label: order.label, cluster, time, lacks });
    this.begun = { repository, name };
    try {
      // Only with `wait_for_completion` does CrateDB tell of a store that it cannot write, and show the work in `sys.jobs`.
      await session.sqlWithin(CREATE_SECONDS)(
        `CREATE SNAPSHOT ${quoted(repository, name)} ${clause} WITH (wait_for_completion = true)`,
        args,
      );
      this.starts++;
    } catch (cause) {
      // CrateDB refuses a repository for good once somebody else has changed its folder. The next try registers it anew.
      if (CHANGED_BEHIND.test(messageOf(cause))) await unregister(session.sql, repository);
      if (cause instanceof SqlError) throw this.refused(store, cause);
      this.starts++;
      throw isTimeout(cause) ? new Waiting({ code: 'snapshot-running', snapshot: name }) : cause;
    }
  }

  /** CrateDB also refuses a snapshot for the cluster's sake, and then the store is not to blame. */
  private refused(store: Store, { message, code }: SqlError): StepError {
    this.begun = undefined;
    if (/ConcurrentSnapshot|Cannot start another operation/.test(message))
      return new Waiting({ code: 'snapshots-busy' });
    // A table has been closed or dropped, or has lost a shard, since its contents were chosen.
    if (/have primary shards/.test(message) || /^40[0-4]/.test(String(code)))
      return new Stuck({ code: 'sql-refused', detail: message });
    this.starts++;
    return this.storeFailed(store, message);
  }

  private waitFor({ clusterId }: Session, order: Order, running: Pick<Snapshot, 'repository' | 'name'>): Waiting {
    const { kind, cluster, label = '' } = parseSnapshotName(running.name) ?? {};
    if (kind === order.kind && cluster === clusterTag(clusterId) && order.adopts(label)) this.begun ??= running;
    return new Waiting({ code: 'snapshot-running', snapshot: running.name });
  }

  /** Waits between the starts would reset a step's count of errors, so the starts are counted here. */
  private storeFailed(store: Store, detail: string): StepError {
    this.begun = undefined;
    const trouble = storeTrouble(store, detail);
    return this.starts < MOST_STARTS ? trouble : new Failed(trouble.reason);
  }
}
