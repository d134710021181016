/** The Services in front of the pods, whose names are the clients' addresses. */
import { PORTS } from '../../sidecar/shared/contract';
import { balancerOfService } from '../kube/access';
import { everyAddress, hasAnnotatedSources } from '../spec/balancer';
import { namesOf, type Container } from '../kube/object';
import type { Service, StatefulSet } from '../kube/reader';
import type { ClusterOptions, Ports } from '../spec/props.generated';
import { LOOKS_SECRET } from './settings';
import { unlessEmpty, type Overrides, type Remarks } from './source';

/** Written by tools and controllers. The first can hold a whole earlier manifest. */
const BOOKKEEPING = /^(kubectl\.kubernetes\.io|(meta\.)?helm\.sh|argocd\.argoproj\.io|[\w.]+\.fluxcd\.io)\/|-status$/;

const isHeadless = ({ spec }: Service): boolean => spec.clusterIP === 'None';

function selects({ metadata, spec }: Service, set: StatefulSet): boolean {
  const wanted = Object.entries(spec.selector ?? {});
  return (
    metadata.namespace === set.metadata.namespace &&
    wanted.length > 0 &&
    wanted.every(([label, value]) => set.spec.template.metadata?.labels?.[label] === value)
  );
}

type Port = NonNullable<Service['spec']['ports']>[number];

/** The container's port that a Service's port leads to. */
export const targetOf = ({ port, targetPort = port }: Port, { ports }: Container): string | number =>
  ports?.find(({ name }) => name === targetPort)?.containerPort ?? targetPort;

const portTo = (target: number, { spec }: Service, container: Container): number | undefined =>
  spec.ports?.find((port) => targetOf(port, container) === target)?.port;

function only(candidates: readonly Service[], option: string, { errors }: Remarks): string | undefined {
  if (candidates.length > 1) errors.push(`Several Services fit. Give ${option}, with one of: ${namesOf(candidates)}.`);
  return candidates[0]?.metadata.name;
}

export const OPEN_BALANCER =
  "The load balancer admits every address, and allowedCIDRs now says so. List your clients' ranges there if you can. Without TLS, render refuses public ones until you accept that.";

/** A file without ranges would admit only private ones, so an open balancer is written out. */
function sourceRanges(service: Service, { warnings }: Remarks): readonly string[] | undefined {
  const [listed, balancer] = [service.spec.loadBalancerSourceRanges, balancerOfService(service)];
  if (listed?.length || hasAnnotatedSources(balancer)) return listed;
  warnings.push(OPEN_BALANCER);
  return everyAddress(balancer);
}

function exposureOf(client: Service, remarks: Remarks): Partial<ClusterOptions> {
  const [{ metadata, spec }, { warnings }] = [client, remarks];
  const balanced = spec.type === 'LoadBalancer';
  const allocated = [
    ...(spec.clusterIP ? ['cluster IP'] : []),
    ...(spec.healthCheckNodePort || spec.ports?.some(({ nodePort }) => nodePort) ? ['node ports'] : []),
  ];
  if (allocated.length > 0)
    warnings.push(`The Service ${metadata.name} keeps its ${allocated.join(' and ')} only until it is created anew.`);
  if (balanced && spec.externalTrafficPolicy !== 'Local')
    warnings.push(
      `The externalTrafficPolicy of the Service ${metadata.name} turns from Cluster to Local, so only hosts with a node answer the balancer.`,
    );
  const annotations = Object.entries(metadata.annotations ?? {}).filter(([key]) => !BOOKKEEPING.test(key));
  const hidden = annotations.filter(([key, value]) => LOOKS_SECRET.test(`${key} ${value}`) || value.includes('@'));
  if (hidden.length > 0)
    warnings.push(`These annotations may hold a secret and are not copied: ${hidden.map(([key]) => key).join(', ')}.`);
  return {
    ...(balanced && { exposure: 'loadbalancer', allowedCIDRs: sourceRanges(client, remarks) }),
    service: {
      type: spec.type === 'NodePort' ? 'NodePort' : undefined,
      loadBalancerClass: balanced ? spec.loadBalancerClass : undefined,
      annotations: unlessEmpty(annotations.filter((entry) => !hidden.includes(entry))),
    },
  };
}

function withoutClientService(name: string | undefined, discovery: Service | undefined): string {
  if (name) return `The Service ${name} was not read, so it becomes a ClusterIP with the default ports. Check that.`;
  return discovery
    ? `Clients of the headless Service ${discovery.metadata.name} keep that address, but it also lists nodes that are not ready. Move them to the new Service that render adds.`
    : 'No Service with an address of its own was found, so clients get a new one. To keep one, give --service.';
}

export function importServices(
  set: StatefulSet,
  container: Container,
  services: readonly Service[],
  overrides: Overrides,
  remarks: Remarks,
): { cluster: Partial<ClusterOptions>; ports?: Ports; kept: Service[] } {
  const own = services.filter((service) => selects(service, set));
  const named = (name: string | undefined): Service | undefined => own.find(({ metadata }) => metadata.name === name);
  const servesSql = (service: Service): boolean =>
    [PORTS.http, PORTS.postgres].some((port) => portTo(port, service, container));

  const fronts = own.filter((service) => !isHeadless(service) && servesSql(service));
  const name = overrides.service ?? only(fronts, '--service', remarks);
  // Kubernetes defines serviceName as the headless Service, but nothing checks that there is one.
  const governing = services.length === 0 ? set.spec.serviceName : named(set.spec.serviceName)?.metadata.name;
  const discoveryName =
    overrides.discoveryService ??
    (governing && governing !== name && (!named(governing) || isHeadless(named(governing)!))
      ? governing
      : only(own.filter(isHeadless), '--discovery-service', remarks));

  const [client, discovery] = [named(name), named(discoveryName)];
  if (client && isHeadless(client))
    remarks.errors.push(
      `The Service ${name} is headless, which cannot change. Leave --service out: it is kept as the discovery Service.`,
    );
  if (discovery && !isHeadless(discovery))
    remarks.errors.push(`The Service ${discoveryName} is not headless, which cannot change. Give it as --service.`);
  if (!client) remarks.warnings.push(withoutClientService(name, discovery));
  // Every rendered StatefulSet has the official operator's serviceName, which no Service has.
  if (set.spec.serviceName && set.spec.serviceName !== 'cratedb')
    remarks.warnings.push(
      `Its serviceName changes, so host names of single pods, such as ${set.metadata.name}-0.${set.spec.serviceName}, no longer resolve. Point their clients at a Service.`,
    );
  const left = own.filter((service) => service !== client && service !== discovery);
  if (left.length > 0) remarks.warnings.push(`These Services are not taken over: ${namesOf(left)}.`);

  const exposure = client && exposureOf(client, remarks);
  const service = { name, discoveryName, ...exposure?.service };
  const ports = (['http', 'postgres'] as const).flatMap((protocol) => {
    const port = client && portTo(PORTS[protocol], client, container);
    if (client && !port) remarks.warnings.push(`The Service ${name} gains the ${protocol} port, ${PORTS[protocol]}.`);
    return port && port !== PORTS[protocol] ? [[protocol, port] as const] : [];
  });
  return {
    cluster: { exposure: 'clusterip', ...exposure, service: name || discoveryName ? service : undefined },
    ports: unlessEmpty(ports),
    kept: [client, discovery].filter((each) => each !== undefined),
  };
}
