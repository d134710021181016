import { log } from '../log';
import { KubeError } from './kube';
import { Failed, Waiting, type Context } from './step';

interface Claim {
  readonly spec: {
    readonly storageClassName?: string;
    readonly resources: { readonly requests: { readonly storage: string } };
  };
  readonly status?: { readonly phase?: string };
}

/** Bytes, from a quantity as the API server stores it. */
export function bytesOf(quantity: string): number {
  const [, number, prefix = '', binary] = /^(.*?)(?:([mkKMGTPE])(i)?)?$/.exec(quantity)!;
  const power = prefix === 'm' ? -1 : prefix ? 'KMGTPE'.indexOf(prefix.toUpperCase()) + 1 : 0;
  return Number(number) * (binary ? 1024 : 1000) ** power;
}

async function grow({ kube }: Context, name: string, size: string): Promise<void> {
  const { metadata, spec, status } = await kube.get<Claim>('PersistentVolumeClaim', name);
  if (bytesOf(spec.resources.requests.storage) >= bytesOf(size)) return;
  if (status?.phase !== 'Bound') throw new Waiting(`the claim ${name} is not bound`);
  const patch = {
    metadata: { resourceVersion: metadata.resourceVersion },
    spec: { resources: { requests: { storage: size } } },
  };
  await kube.patch('PersistentVolumeClaim', name, patch).catch((cause: unknown) => {
    if (!(cause instanceof KubeError && [403, 422].includes(cause.status))) throw cause;
    const reason = /resize/.test(cause.message)
      ? `its storage class "${spec.storageClassName}" cannot expand. Set allowVolumeExpansion on the class, or remove growTo.`
      : cause.message;
    throw new Failed(`the claim ${name} cannot grow to ${size}: ${reason}`);
  });
  log.info(`Raised the claim ${name} to ${size}.`);
}

/** Raises claims to `growTo`, never lowers one, and waits for those that a scale-up is about to create. */
export async function growDisks(context: Context): Promise<void> {
  const errors: unknown[] = [];
  for (const { claims, size } of context.config.groups.flatMap((group) => group.grow ?? [])) {
    for (const name of claims) await grow(context, name, size).catch((cause: unknown) => errors.push(cause));
  }
  if (errors.length > 0) throw errors.find((cause) => cause instanceof Failed) ?? errors[0];
}
