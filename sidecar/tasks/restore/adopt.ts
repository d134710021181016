/** Takes over a restore under the tables' own names, whose run died between claiming it and noting that it had begun. */
import type { RestoreConfig } from '../../shared/contract';
import { isSame } from '../../shared/restore/relations';
import { isStarted, primaries } from '../../shared/restore/watch';
import { Waiting } from '../../shared/step-error';
import type { Session } from '../runtime/context';
import type { Plan } from './plan';
import { runningRestore, save, type Progress } from './progress';
import { lockOut, takesAll } from './sections';
import { hashes, origins } from './tables';

/** Call it with the lease. It throws Waiting if the restore had begun, and otherwise does nothing. */
export async function adopt(session: Session, config: RestoreConfig, plan: Plan, claim: Progress): Promise<void> {
  const { sql } = session;
  const isRunning = (await runningRestore(session)) === claim.snapshot;
  const originOf = await origins(sql);
  // A shard that has failed tells no origin.
  const failed = (await primaries(sql)).filter((each) => !isStarted(each));
  const hasBegun = plan.parts.some(
    (part) => originOf(part).includes('SNAPSHOT') || failed.some((each) => isSame(each, part)),
  );
  if (!isRunning && !hasBegun) return;

  let { made } = claim;
  if ((await sql('SELECT name FROM sys.users WHERE NOT superuser LIMIT 1')).length > 0) {
    // The snapshot's users could log in meanwhile, so a table that could take rows is never cleared away.
    const reached = hashes((await primaries(sql)).filter(isStarted));
    made = made?.filter((hash) => !reached.includes(hash));
    await save(session, { ...claim, made });
    if (takesAll(config, plan, claim)) await lockOut(sql);
  }
  await save(session, { ...claim, made, phase: 'started' });
  throw new Waiting({ code: 'restore-running', snapshot: claim.snapshot });
}
