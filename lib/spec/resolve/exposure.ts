import { PORTS } from '../../../sidecar/shared/contract';
import { balancerOf, hasAnnotatedSources } from '../balancer';
import { PRIVATE_IPV4 } from '../cidr';
import type { Exposed, Exposure, Identity, Route } from '../cluster';
import type { Spec } from '../schema';
import type { exposureFields } from '../schema/exposure';

/** Of TLS, the exposure knows only whether the nodes serve it. */
type ExposureOptions = Pick<Spec['cluster'], Exclude<keyof typeof exposureFields, 'ssl'>> & {
  readonly ssl?: object | true;
};

/** The part of a spec that decides the exposure. */
export interface ExposureSpec extends Pick<Spec, 'platform' | 'ports'> {
  readonly cluster: ExposureOptions;
}

const DEFAULT_LISTENERS = { http: 'web-4200', postgres: 'postgres' };

export const SERVICE_TYPES = {
  loadbalancer: 'LoadBalancer',
  nodeport: 'NodePort',
  clusterip: 'ClusterIP',
  traefik: 'ClusterIP',
  gateway: 'ClusterIP',
} as const;

/** `service.type` decides where `exposure` is left out. A NodePort also extends `clusterip`, whose address it keeps. */
export function exposureMode({ exposure, service }: ExposureOptions): Exposure['mode'] {
  if (service?.type === 'NodePort' && (exposure ?? 'clusterip') === 'clusterip') return 'nodeport';
  return exposure ?? (service?.type === 'ClusterIP' ? 'clusterip' : 'loadbalancer');
}

function resolveRoute(
  { exposure, externalDNS, ssl, traefik, gateway }: ExposureOptions,
  protocol: Route['protocol'],
): Route {
  const [listener, bySni] =
    exposure === 'traefik'
      ? [traefik?.entryPoints?.[protocol], Boolean(ssl ?? traefik?.terminateTls)]
      : [gateway?.[protocol]?.listener, Boolean(ssl) && gateway?.[protocol]?.kind !== 'TCPRoute'];
  return { protocol, listener: listener ?? DEFAULT_LISTENERS[protocol], host: bySni ? externalDNS : undefined };
}

function resolveExposure({ cluster: options }: ExposureSpec): Exposure {
  const mode = exposureMode(options);
  return {
    mode,
    externalDNS: options.externalDNS,
    allowedCIDRs: [...new Set(options.allowedCIDRs)],
    service: options.service ?? {},
    routes:
      mode === 'traefik' || mode === 'gateway'
        ? [resolveRoute(options, 'http'), resolveRoute(options, 'postgres')]
        : [],
    traefik: options.traefik ?? {},
    gateway: options.gateway,
  };
}

export function resolveExposed(identity: Identity, spec: ExposureSpec, dedicatedMasters: boolean): Exposed {
  const exposed: Exposed = {
    ...identity,
    platform: spec.platform ?? 'generic',
    ports: { http: spec.ports?.http ?? PORTS.http, postgres: spec.ports?.postgres ?? PORTS.postgres },
    dedicatedMasters,
    exposure: resolveExposure(spec),
  };
  const { exposure } = exposed;
  const isUnlimited =
    exposure.mode === 'loadbalancer' && exposure.allowedCIDRs.length === 0 && !hasAnnotatedSources(balancerOf(exposed));
  // No IPv6 range is among them, since a cloud may refuse that for an IPv4 balancer.
  return isUnlimited ? { ...exposed, exposure: { ...exposure, allowedCIDRs: PRIVATE_IPV4 } } : exposed;
}
