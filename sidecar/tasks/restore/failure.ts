/** What becomes of a request that has failed. */
import { log } from '../../shared/log';
import type { Reason } from '../../shared/reasons';
import { explain } from '../../shared/reasons/words';
import { StateRoles } from '../../shared/state-roles';
import type { Session } from '../runtime/context';
import { beganBlank, CLOSED, idOf, isRestored, readProgress, save, type Progress } from './progress';
import { recoveryState } from './recovery';
import { clear } from './tables';

/** A cluster that is held back counts as blank, even if somebody has created a table in it. */
export const isBlankFor = async (session: Session, id: string): Promise<boolean> =>
  (await recoveryState(session)) !== 'free' || beganBlank(session, id);

/**
 * Call it when the step has failed for good. It takes away what the restore has made. On a live cluster it also closes
 * the request, which would otherwise fire on the day that somebody drops a table. Returns whether it is closed.
 */
export async function giveUp(session: Session, reasons: readonly Reason[]): Promise<boolean> {
  const request = session.config.restore?.request;
  if (!request || (await isRestored(session, request))) return false;
  const id = idOf(session, request);
  const closed = await StateRoles.read(session.sql, CLOSED);
  if (closed.names.includes(id)) return true;
  const blank = await isBlankFor(session, id);
  const { progress } = await readProgress(session, id);
  // Unless its shards are lost, a restore into a blank cluster goes on where it stopped.
  if (blank && !(progress?.phase === 'started' && reasons.some(({ code }) => code === 'restore-incomplete')))
    return false;
  if (!blank) await closed.add(id);
  const stateRoles = await StateRoles.read(session.sql, 'restored');
  for (const stateRole of progress?.earlier ?? []) await stateRoles.add(stateRole);
  const detail = session.kube.redacted(reasons.map(explain).join(' ')).slice(0, 600);
  const failed: Progress = {
    id,
    snapshot: request.snapshot,
    at: 0,
    earlier: [],
    ...progress,
    blank,
    phase: 'failed',
    detail,
  };
  await save(session, failed);
  await tidy(session, failed);
  return !blank;
}

/** A later run tries again, as when a snapshot is being taken now. */
const tidy = (session: Session, progress: Progress): Promise<void> =>
  clear(session, progress).catch((cause: unknown) =>
    log.warn(`The restore's tables are not cleared away yet: ${String(cause)}`),
  );
