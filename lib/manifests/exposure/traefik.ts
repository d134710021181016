import type { IngressRouteTcpProps, MiddlewareTcpProps, TlsOptionProps } from '../../../imports/traefik.io';
import { names, prunedMetadata } from '../../kube/names';
import { object, when, type KubeObject } from '../../kube/object';
import type { Exposed, Identity, Route } from '../../spec/cluster';
import { dnsAnnotations } from './external-dns';

const API = 'traefik.io/v1alpha1';

/** Traefik's defaults would refuse libpq 17, which offers `postgresql`, and would offer h2, which CrateDB lacks. */
const ALPN = { http: 'http/1.1', postgres: 'postgresql' };

/** None for an empty list, on which Traefik would drop the routes. */
export function allowList(cluster: Identity, sourceRange: readonly string[]): KubeObject[] {
  return when(
    sourceRange.length > 0,
    object<MiddlewareTcpProps>(API, 'MiddlewareTCP', prunedMetadata(cluster, names.allowList(cluster)), {
      spec: { ipAllowList: { sourceRange } },
    }),
  );
}

function route(cluster: Exposed, { protocol, listener, host }: Route): KubeObject[] {
  const { exposure } = cluster;
  const { ingressClass, terminateTls } = exposure.traefik;
  const name = names.route(cluster, protocol);
  // The annotation works in every Traefik 3; spec.ingressClassName only from 3.7.
  const byClass = { 'kubernetes.io/ingress.class': ingressClass };
  const tls = terminateTls ? { ...terminateTls, options: { name } } : { passthrough: true };
  return [
    ...when(
      terminateTls,
      object<TlsOptionProps>(API, 'TLSOption', prunedMetadata(cluster, name, { annotations: byClass }), {
        spec: { alpnProtocols: [ALPN[protocol]] },
      }),
    ),
    object<IngressRouteTcpProps>(
      API,
      'IngressRouteTCP',
      prunedMetadata(cluster, name, { annotations: { ...byClass, ...dnsAnnotations(exposure) } }),
      {
        spec: {
          entryPoints: [listener],
          routes: [
            {
              match: `HostSNI(\`${host ?? '*'}\`)`,
              middlewares: when(exposure.allowedCIDRs.length > 0, { name: names.allowList(cluster) }),
              services: [{ name: names.service(cluster), port: cluster.ports[protocol] }],
            },
          ],
          tls: host ? tls : undefined,
        },
      },
    ),
  ];
}

export const traefikObjects = (cluster: Exposed): KubeObject[] => [
  ...allowList(cluster, cluster.exposure.allowedCIDRs),
  ...cluster.exposure.routes.flatMap((each) => route(cluster, each)),
];
