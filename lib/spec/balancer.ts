/** What each cloud's controller reads from a Service of type LoadBalancer. */
import type { Cluster, Exposed } from './cluster';

type Strings = Readonly<Record<string, string>>;

export interface Balancer {
  /** `generic` and `openshift` say nothing of the cloud. */
  readonly platform: Cluster['platform'];
  readonly annotations: Strings;
  readonly loadBalancerClass?: string;
}

export const AWS = 'service.beta.kubernetes.io/aws-load-balancer';
export const AZURE = 'service.beta.kubernetes.io/azure-load-balancer';

/** AWS's built-in controller leaves these Services to the AWS Load Balancer Controller. Any other may go to either. */
export const skipsBuiltInAws = ({ annotations, loadBalancerClass }: Balancer): boolean =>
  loadBalancerClass !== undefined || /^(external|nlb-ip)$/.test(annotations[`${AWS}-type`] ?? '');

/** The built-in controller reads only `-internal`. The other reads `-scheme` first, and then `-internal`. */
function privateOnAws(balancer: Balancer): boolean {
  const { [`${AWS}-scheme`]: scheme, [`${AWS}-internal`]: internal = '' } = balancer.annotations;
  if (scheme === 'internal' && skipsBuiltInAws(balancer)) return true;
  return scheme !== 'internet-facing' && !/^(false|f|0|)$/i.test(internal);
}

function privateOnGcp({ annotations, loadBalancerClass }: Balancer): boolean {
  if (loadBalancerClass?.startsWith('networking.gke.io/l4-regional-')) return loadBalancerClass.endsWith('-internal');
  const type =
    annotations['networking.gke.io/load-balancer-type'] ?? annotations['cloud.google.com/load-balancer-type'];
  return type === 'Internal' || type === 'internal';
}

const privateOnStackit = ({ annotations }: Balancer): boolean =>
  (annotations['lb.stackit.cloud/internal-lb'] ?? annotations['yawol.stackit.cloud/internalLB']) === 'true';

interface Cloud {
  readonly isPrivate: (balancer: Balancer) => boolean;
  /** The annotation that asks for a private address, as a line of YAML. */
  readonly request: string;
}

export const CLOUDS: Partial<Record<Cluster['platform'], Cloud>> = {
  aws: { isPrivate: privateOnAws, request: `${AWS}-internal: "true"` },
  azure: {
    isPrivate: ({ annotations }) => annotations[`${AZURE}-internal`] === 'true',
    request: `${AZURE}-internal: "true"`,
  },
  gcp: { isPrivate: privateOnGcp, request: 'networking.gke.io/load-balancer-type: Internal' },
  stackit: { isPrivate: privateOnStackit, request: 'lb.stackit.cloud/internal-lb: "true"' },
};

/** Whether the balancer gets a private address. Where the cloud is not known, the annotation of any cloud counts. */
export function isPrivate(balancer: Balancer): boolean {
  const cloud = CLOUDS[balancer.platform];
  if (cloud) return cloud.isPrivate(balancer);
  return (
    Object.values(CLOUDS).some((each) => each.isPrivate(balancer)) ||
    balancer.annotations['service.beta.kubernetes.io/openstack-internal-load-balancer'] === 'true'
  );
}

/** The annotations that look like a request for a private address, whether or not a controller reads them. */
export const privateRequests = ({ annotations }: Balancer): string[] =>
  Object.keys(annotations).filter((key) =>
    /(balancer-internal|internal-?lb|internal-load-balancer)=(?!false$)|balancer-(scheme|type)=internal$/i.test(
      `${key}=${annotations[key]}`,
    ),
  );

const mayBeOn = (cloud: Cluster['platform'], platform: Cluster['platform']): boolean =>
  platform === cloud || !CLOUDS[platform];

/** The allow-list that the controllers fall back on when the Service's own field is empty. */
export function annotatedRanges({ platform, annotations }: Balancer): string[] {
  return [
    annotations['service.beta.kubernetes.io/load-balancer-source-ranges'],
    mayBeOn('azure', platform) ? annotations['service.beta.kubernetes.io/azure-allowed-ip-ranges'] : undefined,
  ].flatMap((ranges) => ranges?.match(/[^,\s]+/g) ?? []);
}

/** Whether annotations say whom the balancer admits. Ranges in the Service's own field would replace them, or add to them. */
export const hasAnnotatedSources = (balancer: Balancer): boolean =>
  annotatedRanges(balancer).length > 0 ||
  (mayBeOn('azure', balancer.platform) &&
    Boolean(balancer.annotations['service.beta.kubernetes.io/azure-allowed-service-tags']));

/** The allow-list of a balancer that admits everybody. AWS fails on an IPv6 range unless the balancer has both families. */
export const everyAddress = ({ annotations }: Pick<Balancer, 'annotations'>): string[] =>
  annotations[`${AWS}-ip-address-type`] === 'dualstack' ? ['0.0.0.0/0', '::/0'] : ['0.0.0.0/0'];

/**
 * The balancer that a cluster file asks for. On AWS, `-scheme: internal` is repeated in the form that the built-in
 * controller reads. That replaces no existing balancer: one controller reads it only at creation, and the other never
 * beside `-scheme`.
 */
export function balancerOf({ platform, annotations: shared, exposure: { service } }: Exposed): Balancer {
  // On AWS the platform's own type replaces one under `metadata`, and gives way to one on the Service.
  const annotations: Strings = {
    ...shared,
    ...(platform === 'aws' && { [`${AWS}-type`]: 'nlb' }),
    ...service.annotations,
  };
  const asked = { platform, annotations, loadBalancerClass: service.loadBalancerClass };
  const repeats = platform === 'aws' && annotations[`${AWS}-scheme`] === 'internal' && !skipsBuiltInAws(asked);
  return repeats ? { ...asked, annotations: { [`${AWS}-internal`]: 'true', ...annotations } } : asked;
}
