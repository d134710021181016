/** Finds every way to a port of the nodes from outside Kubernetes: Services, routes, and the nodes' hosts. */
import { PORTS } from '../../../sidecar/shared/contract';
import { valueAt } from '../../base/json';
import { accessOf, balancerOfService, specOf } from '../../kube/access';
import type { KubeObject } from '../../kube/object';
import { annotatedRanges } from '../../spec/balancer';
import { containersOf, isOurs, leadsToNodes, listAt, namespaceOf, titleOf, type Folder } from './folder';
import type { Fields } from './readers';

export interface Entrance {
  /** It completes "through …". */
  readonly via: string;
  /** The object that opens it. */
  readonly object?: KubeObject;
  readonly port: number;
  readonly public: boolean;
  /** Empty for no limit. */
  readonly ranges: readonly string[];
  /** Whether `cluster.exposure` renders it. */
  readonly isExposure: boolean;
  readonly terminatesTls?: boolean;
}

export const isSql = (port: number): boolean => port === PORTS.http || port === PORTS.postgres;

/** A Service that a route names, and the ranges that the route admits to it. */
type Backend = Fields & { readonly ranges?: readonly string[] };

function allowListOf({ cluster, all }: Folder, route: KubeObject, middlewares: readonly Fields[]): string[] {
  const isNamed = (object: KubeObject): boolean =>
    object.kind === route.kind.replace('IngressRoute', 'Middleware') &&
    middlewares.some(
      ({ name, namespace = namespaceOf(cluster, route) }) =>
        name === object.metadata.name && namespace === namespaceOf(cluster, object),
    );
  const lists = all.filter(isNamed).map((object) => listAt<string>(object, 'spec.ipAllowList.sourceRange'));
  return lists.find(({ length }) => length > 0)?.map(String) ?? [];
}

function ingressBackends(ingress: KubeObject): Backend[] {
  const paths = listAt(ingress, 'spec.rules').flatMap((rule) => listAt(rule, 'http.paths'));
  const ranges = Object.entries(ingress.metadata.annotations ?? {}).flatMap(([key, value]) =>
    /(list-source-range|inbound-cidrs)$/.test(key) ? (String(value).match(/[^,\s]+/g) ?? []) : [],
  );
  return [valueAt(ingress, 'spec.defaultBackend'), ...paths.map(({ backend }) => backend)].map((backend) => ({
    name: valueAt(backend, 'service.name'),
    port: valueAt(backend, 'service.port.number') ?? valueAt(backend, 'service.port.name'),
    ranges,
  }));
}

/** For Ingress, Traefik and Contour, the Gateway API, and OpenShift. */
function backendsOf(folder: Folder, object: KubeObject): Backend[] {
  if (object.kind === 'Ingress') return ingressBackends(object);
  if (object.kind === 'Route')
    return [{ name: valueAt(object, 'spec.to.name'), port: valueAt(object, 'spec.port.targetPort') }];
  return [
    ...listAt(object, 'spec.routes').flatMap((route) => {
      const ranges = allowListOf(folder, object, listAt(route, 'middlewares'));
      return listAt(route, 'services').map((service) => ({ ...service, ranges }));
    }),
    ...listAt(object, 'spec.weighted.services'),
    ...listAt(object, 'spec.rules').flatMap((rule) => listAt(rule, 'backendRefs')),
  ];
}

/** The ports of the pods behind one port of a Service, or behind all of them. */
function targetsOf(service: KubeObject, wanted?: string | number): number[] {
  return listAt(service, 'spec.ports')
    .filter(
      ({ name, port, targetPort }) =>
        wanted === undefined || [name, port, targetPort].some((each) => String(each) === String(wanted)),
    )
    .map(({ port, targetPort = port }) => (PORTS as Fields)[String(targetPort)] ?? targetPort)
    .map((port) => Number(port) || 0);
}

function* throughService({ cluster }: Folder, service: KubeObject): Iterable<Entrance> {
  const { type, loadBalancerSourceRanges: listed = [] } = specOf(service);
  const ranges = listed.length > 0 ? listed : annotatedRanges(balancerOfService(service));
  const addresses = listAt<string>(service, 'spec.externalIPs');
  const via = `the ${titleOf(service)}`;
  for (const port of targetsOf(service)) {
    const open = { via, object: service, port, public: true, ranges: [], isExposure: service === cluster.service };
    if (type === 'NodePort') yield open;
    if (type === 'LoadBalancer') yield { ...open, public: accessOf([service]).public, ranges };
    if (addresses.length > 0) yield { ...open, via: `${via} at ${addresses.join(', ')}`, isExposure: false };
  }
}

/** The host's whole network has a rule of its own, since it also gives a login. */
function* throughHosts({ cluster }: Folder): Iterable<Entrance> {
  for (const { template } of cluster.groups) {
    const declared = containersOf(template).flatMap(({ ports = [] }) => ports);
    for (const { containerPort: port } of declared.filter(({ hostPort }) => hostPort))
      yield { via: "the nodes' hosts", port, public: true, ranges: [], isExposure: false };
  }
}

export function* entrancesOf(folder: Folder): Iterable<Entrance> {
  const { cluster, all, local } = folder;
  const services = local.filter((each) => each.kind === 'Service' && leadsToNodes(cluster, each));
  const byAddress = new Map(services.map((each) => [`${each.metadata.name}.${cluster.namespace}`, each]));
  // An ExternalName gives a Service a second name, also in another namespace.
  for (const alias of all.filter(({ kind }) => kind === 'Service')) {
    const target = byAddress.get(String(valueAt(alias, 'spec.externalName')).split('.', 2).join('.'));
    if (target) byAddress.set(`${alias.metadata.name}.${namespaceOf(cluster, alias)}`, target);
  }
  for (const service of services) yield* throughService(folder, service);
  for (const route of all)
    for (const { name, namespace = namespaceOf(cluster, route), port: wanted, ranges = [] } of backendsOf(
      folder,
      route,
    )) {
      const service = byAddress.get(`${String(name)}.${String(namespace)}`);
      const terminatesTls =
        Boolean(valueAt(route, 'spec.tls')) &&
        !valueAt(route, 'spec.tls.passthrough') &&
        valueAt(route, 'spec.tls.termination') !== 'passthrough';
      for (const port of service ? targetsOf(service, wanted as string | number | undefined) : [])
        yield {
          via: `the ${titleOf(route)}`,
          object: route,
          port,
          public: true,
          ranges,
          isExposure: isOurs(route),
          terminatesTls,
        };
    }
  yield* throughHosts(folder);
}
