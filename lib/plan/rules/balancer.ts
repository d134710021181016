/** Changes to a load balancer that stays: the cloud may replace it, ignore the change, or refuse it. */
import { accessOf, balancerOfService, specOf } from '../../kube/access';
import { skipsBuiltInAws } from '../../spec/balancer';
import { differingKeys, refuse, warn, type Change, type Found } from '../change';

/** Annotations that a cloud or a balancer's controller reads. */
const CLOUD_ANNOTATION =
  /^(service\.(beta\.)?kubernetes\.io|[\w.]*(gke\.io|cloud\.google\.com|metallb\.[\w.]+|oraclecloud\.com|hetzner\.cloud|openstack\.org|cilium\.io))\//;

/** Those that leave the address and the connections alone, and those that other rules judge. */
const QUIET =
  /(tags|cross-zone-.*|access-log-.*|idle-timeout|connection-draining-.*|attributes|internal|scheme|load-balancer-type|source-ranges)$/;

export function* balancerRules({ before, after }: Change): Iterable<Found> {
  const [old, next] = [before.service, after.service];
  if (!old || !next || old.metadata.name !== next.metadata.name) return;
  if (specOf(old).type !== 'LoadBalancer' || specOf(next).type !== 'LoadBalancer') return;
  const [from, to] = [balancerOfService(old), balancerOfService(next)];
  const id = `Service/${old.metadata.name}`;
  const remove = `kubectl -n ${before.namespace} delete ${id}`;
  if (from.loadBalancerClass !== to.loadBalancerClass) {
    yield refuse(
      'immutable-field',
      [id, from.loadBalancerClass, to.loadBalancerClass],
      `service.loadBalancerClass changes from ${from.loadBalancerClass ?? 'none'} to ${to.loadBalancerClass ?? 'none'}, and Kubernetes refuses that.`,
      `Undo the change. If it is needed, accept this and run "${remove}" as it merges; the new balancer has a new address.`,
    );
    return;
  }
  const changedKeys = differingKeys(old.metadata.annotations, next.metadata.annotations).filter(
    (key) =>
      CLOUD_ANNOTATION.test(key) && (!QUIET.test(key) || next.metadata.annotations?.[key]?.includes('proxy_protocol')),
  );
  if (changedKeys.length > 0)
    yield warn(
      'balancer-changed',
      changedKeys.map((key) => [key, next.metadata.annotations?.[key]]),
      `${changedKeys.join(', ')} changes. The cloud may replace the balancer at a new address, or pass connections on in a way that CrateDB does not understand, such as the PROXY protocol.`,
      "Look it up in your cloud's manual, and try it on a cluster that does not matter first.",
    );
  const isPublic = accessOf([next]).public;
  if (accessOf([old]).public === isPublic) return;
  if (!isPublic && to.platform === 'aws' && !skipsBuiltInAws(to)) {
    yield warn(
      'still-public',
      [id],
      `${id} now asks both of AWS's controllers for a private address. The built-in one never changes an existing balancer, so one that it made stays public. The AWS Load Balancer Controller replaces a public one, at a new address.`,
      `Look up the balancer's scheme in AWS after the merge. If it is internet-facing, run "${remove}" and apply again; clients then need the new address.`,
    );
    return;
  }
  yield warn(
    'address-lost',
    [id, isPublic],
    `The load balancer's ${isPublic ? 'private' : 'public'} address gives way to a ${isPublic ? 'public' : 'private'} one, and clients that use it are cut off.`,
    'Move clients to the new address, or first to a name in cluster.externalDNS, which follows the cluster.',
  );
}
