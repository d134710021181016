/** The client Service: its type, and whether the cloud will do what its annotations ask. */
import { error, warning, type Path, type Problem } from '../../base/problem';
import { AWS, balancerOf, CLOUDS, isPrivate, privateRequests } from '../balancer';
import type { Exposed } from '../cluster';
import { SERVICE_TYPES, type ExposureSpec } from '../resolve/exposure';

const at = (...path: Path): Path => ['spec', 'cluster', ...path];

function* balancerRules(cluster: Exposed): Iterable<Problem> {
  const { platform, exposure } = cluster;
  const balancer = balancerOf(cluster);
  const [request] = privateRequests(balancer);
  if (request && !isPrivate(balancer)) {
    const cloud = CLOUDS[platform];
    const remedy = cloud
      ? `Write ${cloud.request}, and remove any annotation that says otherwise.`
      : 'Set spec.platform to your cloud, or use the exact annotation that its controller reads.';
    yield warning(
      at('service', 'annotations', request),
      `does not make the load balancer private with platform: ${platform}, so it can get a public address. ${remedy}`,
    );
  }
  const ipv6 = exposure.allowedCIDRs.find((range) => range.includes(':'));
  if (ipv6 && platform === 'aws' && balancer.annotations[`${AWS}-ip-address-type`] !== 'dualstack')
    yield error(
      at('allowedCIDRs'),
      `has the IPv6 range ${ipv6}, on which AWS fails to set up an IPv4 balancer. Remove it. With the AWS Load Balancer Controller, you can instead add ${AWS}-ip-address-type: dualstack to service.annotations.`,
    );
}

export function* serviceRules({ cluster: options }: ExposureSpec, cluster: Exposed): Iterable<Problem> {
  const { mode, service } = cluster.exposure;
  if (service.type && service.type !== SERVICE_TYPES[mode])
    yield error(
      at('service', 'type'),
      `is ${service.type}, but exposure: ${options.exposure} needs a Service of type ${SERVICE_TYPES[mode]}. Keep one of the two fields.`,
    );
  if (mode === 'loadbalancer') yield* balancerRules(cluster);
  else if (service.loadBalancerClass)
    yield error(
      at('service', 'loadBalancerClass'),
      `is for a load balancer, and Kubernetes refuses it on a Service of type ${SERVICE_TYPES[mode]}. Remove it.`,
    );
}
