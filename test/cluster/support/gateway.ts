import { applyObjects } from './lab';

/** The Gateway `edge` on Traefik's two entry points. `listener` has the fields that both listeners share. */
export function createGateway(namespace: string, listener: object) {
  const apiVersion = 'gateway.networking.k8s.io/v1';
  const listeners = Object.entries({ 'web-4200': 4200, postgres: 5432 }).map(([name, port]) => ({
    name,
    port,
    ...listener,
  }));
  return applyObjects([
    {
      apiVersion,
      kind: 'GatewayClass',
      metadata: { name: 'traefik' },
      spec: { controllerName: 'traefik.io/gateway-controller' },
    },
    {
      apiVersion,
      kind: 'Gateway',
      metadata: { name: 'edge', namespace },
      spec: { gatewayClassName: 'traefik', listeners },
    },
  ]);
}
