/** The step of converge for `autoGrow`. Only the clusters that have that field carry this code. */
import { requestOf, resizeOf, volumeSizeOf, type ClaimFields } from '../../shared/growth/claim';
import { judgeDisks, type Disks, type Verdict } from '../../shared/growth/policy';
import { formatSize } from '../../shared/quantity';
import { Attempts, Failed, Stuck, Waiting } from '../../shared/step-error';
import { askFor } from '../converge/disks';
import type { Context, Remarks } from '../runtime/context';
import type { Stored } from '../runtime/kube';
import { survey } from './survey';

/** Ends without an error only if the claim has the size that it should have, or the most that it may have. */
async function tend(
  context: Context,
  { name, cap, raiseTo, obstacle }: Verdict,
  claim: Stored & ClaimFields,
): Promise<void> {
  const [resize, volume] = [resizeOf(claim), volumeSizeOf(claim)];
  // Kubernetes lets a refused request be lowered, as long as it stays above what the claim has.
  const asksTooMuch = resize?.error && resize.stage === 'volume' && volume < cap && cap < requestOf(claim);
  const wanted = asksTooMuch ? cap : raiseTo;
  if (wanted) {
    await askFor(context, name, claim, formatSize(wanted));
    throw new Waiting({ code: 'claim-resizing', claim: name, size: formatSize(wanted), stage: 'volume' });
  }
  if (obstacle === 'file-system') throw new Stuck({ code: 'claim-not-disk', claim: name, size: formatSize(volume) });
  // A request cannot be taken back altogether, so one beyond the cap may stay open for good.
  if (!resize || volume >= cap) return;
  const facts = { claim: name, size: claim.spec.resources.requests.storage, stage: resize.stage };
  if (!resize.error) throw new Waiting({ code: 'claim-resizing', ...facts });
  throw new (resize.error.infeasible ? Failed : Stuck)({
    code: 'resize-failed',
    ...facts,
    detail: resize.error.detail,
  });
}

export async function growAhead(context: Context): Promise<Remarks> {
  const { config, kube } = context;
  const attempts = new Attempts();
  // The claims come first. Read later, one could have grown since its disk was seen full.
  const claims = new Map<string, Stored & ClaimFields>();
  for (const name of config.groups.flatMap(({ autoGrow }) => autoGrow?.claims ?? []))
    await attempts.run(async () => claims.set(name, await kube.get<ClaimFields>('PersistentVolumeClaim', name)));
  // A new claim catches up with its group even while CrateDB is down.
  let disks: Disks = { claims, nodes: new Map(), reserve: { share: 0, bytes: 0 } };
  await attempts.run(async () => (disks = { claims, ...(await survey(context)) }));
  const verdicts = judgeDisks(config.groups, disks);
  for (const verdict of verdicts) await attempts.run(() => tend(context, verdict, claims.get(verdict.name)!));
  attempts.finish();
  const capped = verdicts.filter(({ obstacle }) => obstacle === 'cap').map(({ name }) => name);
  return capped.length > 0 ? [{ code: 'claims-at-cap', claims: capped }] : [];
}
