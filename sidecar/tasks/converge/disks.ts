import { log } from '../../shared/log';
import { parseQuantity } from '../../shared/quantity';
import { Attempts, Failed, StepError, Waiting } from '../../shared/step-error';
import type { Context } from '../runtime/context';

interface Claim {
  readonly spec: {
    readonly storageClassName?: string;
    readonly resources: { readonly requests: { readonly storage: string } };
  };
  readonly status?: { readonly phase?: string };
}

async function grow({ kube }: Context, name: string, size: string): Promise<void> {
  const { metadata, spec, status } = await kube.get<Claim>('PersistentVolumeClaim', name);
  if (parseQuantity(spec.resources.requests.storage) >= parseQuantity(size)) return;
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
  log.info(`Raised the claim ${name} to ${size}.`);
}

/** Raises claims to `growTo`, never lowers one, and waits for those that a scale-up is about to create. */
export async function growDisks(context: Context): Promise<void> {
  const attempts = new Attempts();
  for (const { claims, size } of context.config.groups.flatMap((group) => group.grow ?? [])) {
    for (const name of claims) await attempts.run(() => grow(context, name, size));
  }
  attempts.finish();
}
