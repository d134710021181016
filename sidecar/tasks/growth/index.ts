/** The step of converge for `autoGrow`. Only the clusters that have that field carry this code. */
import { judgeDisks } from '../../shared/growth/policy';
import { Attempts } from '../../shared/step-error';
import type { Context, Remarks } from '../runtime/context';
import { atCap, readClaims, tendAll, UNSEEN } from './claims';
import { survey } from './survey';

export { restoreWithRoom } from './restore';

export async function growAhead(context: Context): Promise<Remarks> {
  const attempts = new Attempts();
  // The claims come first. Read later, one could have grown since its disk was seen full.
  const claims = await readClaims(context, attempts);
  // A new claim catches up with its group even while CrateDB is down.
  let disks = UNSEEN;
  await attempts.run(async () => (disks = await survey(context)));
  const verdicts = judgeDisks(context.config.groups, { ...disks, claims });
  await tendAll(context, verdicts, claims, attempts);
  return atCap(verdicts);
}
