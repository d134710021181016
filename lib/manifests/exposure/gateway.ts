import type { TcpRouteProps, TlsRouteProps } from '../../../imports/gateway.networking.k8s.io';
import { names, prunedMetadata } from '../../kube/names';
import { object, type KubeObject } from '../../kube/object';
import type { Exposed } from '../../spec/cluster';
import { dnsAnnotations } from './external-dns';

const GROUP = 'gateway.networking.k8s.io';

/** References spell out the server's defaults, so that nothing shows as drift. */
export function gatewayRoutes(cluster: Exposed): KubeObject[] {
  const { exposure } = cluster;
  const { gateway } = exposure;
  if (!gateway) return [];
  return exposure.routes.map(({ protocol, listener, host }) => {
    const meta = prunedMetadata(cluster, names.route(cluster, protocol), { annotations: dnsAnnotations(exposure) });
    const spec = {
      parentRefs: [
        { group: GROUP, kind: 'Gateway', name: gateway.name, namespace: gateway.namespace, sectionName: listener },
      ],
      rules: [
        {
          backendRefs: [
            { group: '', kind: 'Service', name: names.service(cluster), port: cluster.ports[protocol], weight: 1 },
          ],
        },
      ],
    };
    return host
      ? object<TlsRouteProps>(`${GROUP}/v1`, 'TLSRoute', meta, { spec: { ...spec, hostnames: [host] } })
      : object<TcpRouteProps>(`${GROUP}/${gateway.tcpRouteVersion ?? 'v1'}`, 'TCPRoute', meta, { spec });
  });
}
