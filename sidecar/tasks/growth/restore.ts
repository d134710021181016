/**
 * A lost cluster comes back with the disks that Git gives it, and SQL does not tell how large a snapshot is. So a restore
 * into a blank cluster that runs out of room is cleared away, and begins again on larger disks.
 */
import { RECORDS } from '../../shared/contract';
import { resizeOf, volumeSizeOf } from '../../shared/growth/claim';
import { judgeDisks, type Verdict } from '../../shared/growth/policy';
import { LACKS_ROOM, PINNED } from '../../shared/reasons/restore';
import type { Sql } from '../../shared/sql';
import { Attempts, Failed, Waiting } from '../../shared/step-error';
import type { restoreOnce } from '../restore';
import type { giveUp } from '../restore/failure';
import type { Progress } from '../restore/progress';
import type { Clock, Remarks, Session } from '../runtime/context';
import { annotationOf } from '../runtime/records';
import { atCap, readClaims, tendAll, UNSEEN } from './claims';
import { survey } from './survey';

/** Converge hands these in. Imported here, they would move into the code that every cluster carries for all its tasks. */
interface Restorer {
  readonly restoreOnce: typeof restoreOnce;
  readonly giveUp: typeof giveUp;
}

/** CrateDB measures its disks every 30 seconds. A restore that failed by the old sizes would have them grow again. */
const SETTLE_MS = 60_000;

/** By run, which its clock stands for: since when it has seen no resize. */
const steadySince = new WeakMap<Clock, number>();

const DECISIONS = `SELECT decisions FROM sys.allocations WHERE "primary" AND current_state = 'UNASSIGNED'
  ORDER BY table_schema, table_name, partition_ident, shard_id LIMIT 100`;

/** The nodes that may hold a missing shard, but have no room for it. */
async function crampedNodes(sql: Sql): Promise<Set<string>> {
  const rows = await sql<{ decisions: { node_name: string; explanations: string[] | null }[] | null }>(DECISIONS);
  const nodes = rows
    .flatMap(({ decisions }) => decisions ?? [])
    .filter(({ explanations }) => LACKS_ROOM.test(String(explanations)) && !PINNED.test(String(explanations)));
  return new Set(nodes.map((each) => each.node_name));
}

async function awaitDisks(session: Session): Promise<void> {
  const { clock, config } = session;
  const since = steadySince.get(clock) ?? clock.now();
  steadySince.delete(clock);
  const attempts = new Attempts();
  const claims = await readClaims(session, attempts);
  await tendAll(session, judgeDisks(config.groups, { ...UNSEEN, claims }), claims, attempts);
  steadySince.set(clock, since);
  if (clock.now() - since < SETTLE_MS) throw new Waiting({ code: 'restore-awaits-disks' });
}

const isGrowing = ({ claim, cap, raiseTo }: Verdict): boolean =>
  raiseTo !== undefined || (resizeOf(claim) !== undefined && volumeSizeOf(claim) < cap);

/** Throws the failure again, unless larger disks can help. */
async function makeRoom(session: Session, restorer: Restorer, failure: Failed): Promise<never> {
  const cramped = await crampedNodes(session.sql);
  if (cramped.size === 0) throw failure;
  const attempts = new Attempts();
  const claims = await readClaims(session, attempts);
  const verdicts = judgeDisks(session.config.groups, { claims, cramped, ...(await survey(session)) });
  if (!verdicts.some(isGrowing))
    throw new AggregateError([...atCap(verdicts).map((reason) => new Failed(reason)), failure]);
  // First, so that a run which is killed here does not leave the same failure for the next to grow the disks by.
  await restorer.giveUp(session, [failure.reason]);
  steadySince.delete(session.clock);
  await tendAll(session, verdicts, claims, attempts);
  throw new Waiting({ code: 'restore-awaits-disks' });
}

/** Takes the place of `restoreOnce` in a blank cluster. */
export async function restoreWithRoom(session: Session, restorer: Restorer): Promise<Remarks> {
  const { value: last } = await annotationOf<Progress>(session, RECORDS.restore);
  if (last?.cluster !== session.clusterId || last.phase === 'failed') await awaitDisks(session);
  return restorer.restoreOnce(session).catch((cause: unknown) => {
    if (cause instanceof Failed && cause.reason.code === 'restore-incomplete')
      return makeRoom(session, restorer, cause);
    throw cause;
  });
}
