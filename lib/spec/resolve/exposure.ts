import type { Exposure, Route } from '../cluster';
import type { Spec } from '../schema';

const DEFAULT_LISTENERS = { http: 'web-4200', postgres: 'postgres' };

function resolveRoute(
  { exposure, externalDNS, ssl, traefik, gateway }: Spec['cluster'],
  protocol: Route['protocol'],
): Route {
  const [listener, bySni] =
    exposure === 'traefik'
      ? [traefik?.entryPoints?.[protocol], Boolean(ssl ?? traefik?.terminateTls)]
      : [gateway?.[protocol]?.listener, Boolean(ssl) && gateway?.[protocol]?.kind !== 'TCPRoute'];
  return { protocol, listener: listener ?? DEFAULT_LISTENERS[protocol], host: bySni ? externalDNS : undefined };
}

export function resolveExposure(options: Spec['cluster']): Exposure {
  const mode = options.exposure ?? 'loadbalancer';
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
