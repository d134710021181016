import type { KubeObject } from '../../kube/object';
import type { Exposed } from '../../spec/cluster';
import { gatewayRoutes } from './gateway';
import { clientService } from './services';
import { traefikObjects } from './traefik';

/** The client Service, and whatever routes to it. */
export function exposureObjects(cluster: Exposed): KubeObject[] {
  const { mode } = cluster.exposure;
  return [clientService(cluster), ...(mode === 'traefik' ? traefikObjects(cluster) : gatewayRoutes(cluster))];
}
