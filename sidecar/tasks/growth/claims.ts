/** Reads the claims of the groups that have `autoGrow`, and carries out a verdict on one. */
import { requestOf, resizeOf, volumeSizeOf, type ClaimFields } from '../../shared/growth/claim';
import type { Disks, Verdict } from '../../shared/growth/policy';
import { formatSize } from '../../shared/quantity';
import type { Reason } from '../../shared/reasons';
import { Failed, Stuck, Waiting, type Attempts } from '../../shared/step-error';
import { askFor } from '../converge/disks';
import type { Context } from '../runtime/context';
import type { Stored } from '../runtime/kube';

type Claims = ReadonlyMap<string, Stored & ClaimFields>;

/** What is known of the disks without CrateDB. */
export const UNSEEN: Omit<Disks, 'claims'> = { nodes: new Map(), reserve: { share: 0, bytes: 0 } };

export async function readClaims({ config, kube }: Context, attempts: Attempts): Promise<Claims> {
  const claims = new Map<string, Stored & ClaimFields>();
  for (const name of config.groups.flatMap(({ autoGrow }) => autoGrow?.claims ?? []))
    await attempts.run(async () => claims.set(name, await kube.get<ClaimFields>('PersistentVolumeClaim', name)));
  return claims;
}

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

/** Throws the errors of these claims together with the earlier ones of `attempts`. */
export async function tendAll(
  context: Context,
  verdicts: readonly Verdict[],
  claims: Claims,
  attempts: Attempts,
): Promise<void> {
  for (const verdict of verdicts) await attempts.run(() => tend(context, verdict, claims.get(verdict.name)!));
  attempts.finish();
}

export function atCap(verdicts: readonly Verdict[]): Reason[] {
  const claims = verdicts.filter(({ obstacle }) => obstacle === 'cap').map(({ name }) => name);
  return claims.length > 0 ? [{ code: 'claims-at-cap', claims }] : [];
}
