/**
 * Snapshots, dropped partitions, migrations and scheduled SQL run one at a time. CrateDB lets them overlap, and the snapshot
 * then ends PARTIAL or holds half a migration. Each holds a lease on the state ConfigMap, which a killed run loses.
 */
import { LISTING_SECONDS, LEASE_TAG } from '../../shared/sql';
import { randomBytes } from 'node:crypto';
import { RECORDS } from '../../shared/contract';
import { log, messageOf } from '../../shared/log';
import { SQL_USER } from '../../shared/migrations';
import type { Work } from '../../shared/reasons';
import type { Context, Session } from './context';
import { annotate, annotationOf, retryOnConflict } from './records';
import { Waiting } from '../../shared/step-error';

/** The difference between the two is how far the clocks of two hosts may be apart. */
const LEASE_MS = 60_000;
const RENEWAL_MS = 10_000;

interface Lease {
  readonly work: Work;
  readonly holder: string;
  readonly until: number;
}

/** Replaces the lease with what `next` makes of it. */
const change = (context: Context, next: (lease?: Lease) => Lease | null | undefined): Promise<void> =>
  retryOnConflict(context, async () => {
    const { value, version } = await annotationOf<Lease>(context, RECORDS.lease);
    const lease = next(value);
    if (lease !== undefined) await annotate(context, RECORDS.lease, lease, version);
  });

/** Work goes on in CrateDB after its client has left, and a snapshot even after its node has. */
async function awaitLeftovers({ sql, sqlWithin }: Session, work: Work): Promise<void> {
  // CrateDB keeps snapshots apart by itself.
  const starts = work === 'backup' ? [LEASE_TAG] : [LEASE_TAG, 'CREATE SNAPSHOT'];
  // Anybody can start a statement with those words. A snapshot that another user really takes is found below.
  const [job] = await sql<{ stmt: string }>(
    'SELECT stmt FROM sys.jobs WHERE stmt LIKE ANY(?) AND username IN (current_user, ?) LIMIT 1',
    [starts.map((start) => `${start}%`), SQL_USER],
  );
  if (job) throw new Waiting(job.stmt.startsWith(LEASE_TAG) ? { code: 'turn-taken' } : { code: 'snapshots-busy' });
  if (work === 'backup') return;
  const [snapshot] = await sqlWithin(LISTING_SECONDS)<{ name: string }>(
    "SELECT name FROM sys.snapshots WHERE state = 'IN_PROGRESS' LIMIT 1",
  );
  if (snapshot) throw new Waiting({ code: 'snapshot-running', snapshot: snapshot.name });
}

/**
 * Runs the action while no other such work runs, or throws Waiting. The action calls `renew` just before each statement
 * that must not overlap, which throws if the lease has passed to another run, as after a long pause of this one.
 */
export async function withLease<Outcome>(
  session: Session,
  work: Work,
  action: (renew: () => Promise<void>) => Promise<Outcome>,
): Promise<Outcome> {
  const { clock } = session;
  const holder = randomBytes(6).toString('hex');
  const hold = (isFree: (lease?: Lease) => boolean): Promise<void> =>
    change(session, (lease) => {
      if (lease?.holder !== holder && !isFree(lease)) throw new Waiting({ code: 'turn-taken', by: lease?.work });
      return { work, holder, until: clock.now() + LEASE_MS };
    });
  const renew = (): Promise<void> => hold(() => false);
  const complain = (cause: unknown): void => log.warn(`Cannot update the lease: ${messageOf(cause)}`);

  await hold((lease) => !lease || lease.until < clock.now());
  const timer = setInterval(() => void renew().catch(complain), RENEWAL_MS).unref();
  try {
    await awaitLeftovers(session, work);
    await renew();
    return await action(renew);
  } finally {
    clearInterval(timer);
    await change(session, (lease) => (lease?.holder === holder ? null : undefined)).catch(complain);
  }
}
