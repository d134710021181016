/** The official operator's resource is a cluster file, but for the defaults that differ here. Those are written out. */
import { same } from '../base/json';
import { asWritten } from '../input/saved';
import { namesOf, type KubeObject } from '../kube/object';
import { everyAddress } from '../spec/balancer';
import { PRIVATE_IPV4 } from '../spec/cidr';
import type { CrateDbFile, User } from '../spec/props.generated';
import { resolveExposed, type ExposureSpec } from '../spec/resolve/exposure';
import { resolveIdentity } from '../spec/resolve/identity';
import { OPEN_BALANCER } from './services';
import type { Imported, Overrides } from './source';

export const isOperatorResource = ({ apiVersion, kind }: KubeObject): boolean =>
  apiVersion === 'cloud.crate.io/v1' && kind === 'CrateDB';

export function importResource(resources: readonly KubeObject[], { statefulSet: name }: Overrides): Imported {
  const [resource, ...more] = resources.filter(({ metadata }) => !name || metadata.name === name);
  if (!resource || more.length > 0) throw new Error(`Name one CrateDB resource of: ${namesOf(resources)}.`);
  const file = asWritten({ ...resource }) as unknown as CrateDbFile;
  const { cluster, users } = file.spec;
  const { exposure } = resolveExposed(resolveIdentity(file.metadata), file.spec as ExposureSpec, false);
  const isOpen = !cluster.allowedCIDRs?.length && same(exposure.allowedCIDRs, PRIVATE_IPV4);
  const administrators = (users ?? []).filter(({ grants }) => !grants).map((user) => user.name);
  const spec = {
    ...file.spec,
    // The rollout task cannot ask the operator's pods.
    rollout: 'rolling',
    cluster: isOpen
      ? { ...cluster, allowedCIDRs: everyAddress({ annotations: cluster.service?.annotations ?? {} }) }
      : cluster,
    users: users?.map((user): User => ({ ...user, grants: user.grants ?? [{ privileges: ['ALL'] }] })),
  };
  return {
    file: JSON.parse(JSON.stringify({ ...file, spec })) as CrateDbFile,
    warnings: [
      ...(isOpen ? [OPEN_BALANCER] : []),
      ...administrators.map(
        (user) =>
          `The operator made ${user} an administrator, and its grants now say so. If you have narrowed them by SQL, list those.`,
      ),
    ],
  };
}
