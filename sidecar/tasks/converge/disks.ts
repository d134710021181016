import { requestOf, type ClaimFields } from '../../shared/growth/claim';
import { log } from '../../shared/log';
import { parseQuantity } from '../../shared/quantity';
import { Attempts, Failed, StepError, Waiting } from '../../shared/step-error';
import type { Context } from '../runtime/context';
import type { Stored } from '../runtime/kube';

/** Sets a claim's request, unless the claim has changed since it was read. */
export async function askFor(
  { kube }: Context,
  name: string,
  claim: Stored & ClaimFields,
  size: string,
): Promise<void> {
  const { metadata, spec, status } = claim;
  if (status?.phase !== 'Bound') throw new Waiting({ code: 'claim-unbound', claim: name });
  const patch = {
    metadata: { resourceVersion: metadata.resourceVersion },
    spec: { resources: { requests: { storage: size } } },
  };
  await kube.patch('PersistentVolumeClaim', name, patch).catch((cause: unknown) => {
    const reason = cause instanceof StepError ? cause.reason : undefined;
    if (reason?.code !== 'api-refused' || ![403, 422].includes(reason.status)) throw cause;
    throw new Failed(
      /resize/.test(reason.detail)
        ? { code: 'class-cannot-expand', claim: name, size, storageClass: spec.storageClassName ?? '' }
        : { code: 'claim-refused', claim: name, size, detail: reason.detail },
    );
  });
  log.info(`The claim ${name} now asks for ${size}, in place of ${spec.resources.requests.storage}.`);
}

async function grow(context: Context, name: string, size: string): Promise<void> {
  const claim = await context.kube.get<ClaimFields>('PersistentVolumeClaim', name);
  if (requestOf(claim) < parseQuantity(size)) await askFor(context, name, claim, size);
}

/** Raises claims to `growTo`, never lowers one, and waits for those that a scale-up is about to create. */
export async function growDisks(context: Context): Promise<void> {
  const attempts = new Attempts();
  for (const { claims, size } of context.config.groups.flatMap((group) => group.grow ?? [])) {
    for (const name of claims) await attempts.run(() => grow(context, name, size));
  }
  attempts.finish();
}
