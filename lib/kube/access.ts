/** Reads from rendered objects who can reach a cluster. */
import { annotatedRanges, AWS, AZURE, isPrivate, type Balancer } from '../spec/balancer';
import type { Exposure } from '../spec/cluster';
import { ANNOTATIONS } from './names';
import type { KubeObject } from './object';

export interface Access {
  readonly mode: Exposure['mode'];
  /** Whether it may be reached from outside the private network, by what the cloud's controller reads. */
  readonly public: boolean;
  /** Empty for no limit. */
  readonly allowedCIDRs: readonly string[];
  readonly hostName?: string;
  /** Whether Traefik serves TLS in CrateDB's place. */
  readonly terminatesTls: boolean;
}

interface Spec {
  readonly type?: string;
  readonly clusterIP?: string;
  readonly loadBalancerClass?: string;
  readonly loadBalancerSourceRanges?: readonly string[];
  readonly ipAllowList?: { readonly sourceRange: readonly string[] };
  readonly tls?: { readonly passthrough?: boolean };
}

export const specOf = (object: KubeObject | undefined): Spec => (object?.spec ?? {}) as Spec;

export const clientServiceOf = (objects: readonly KubeObject[]): KubeObject | undefined =>
  objects.find((object) => object.kind === 'Service' && specOf(object).clusterIP !== 'None');

/** The cloud shows in the annotations that `platform` puts on the Service. */
function platformOf(annotations: Balancer['annotations']): Balancer['platform'] {
  if (annotations[`${AWS}-connection-draining-enabled`]) return 'aws';
  if (annotations[`${AZURE}-disable-tcp-reset`]) return 'azure';
  return (annotations[ANNOTATIONS.platform] as Balancer['platform'] | undefined) ?? 'generic';
}

/** What a rendered Service asks of its cloud. */
export function balancerOfService(service: KubeObject | undefined): Balancer {
  const annotations = service?.metadata.annotations ?? {};
  return { platform: platformOf(annotations), annotations, loadBalancerClass: specOf(service).loadBalancerClass };
}

export function accessOf(objects: readonly KubeObject[]): Access {
  const first = (...kinds: string[]): KubeObject | undefined => objects.find(({ kind }) => kinds.includes(kind));
  const service = clientServiceOf(objects);
  const [traefik, gateway] = [first('IngressRouteTCP'), first('TCPRoute', 'TLSRoute')];
  const { type, loadBalancerSourceRanges } = specOf(service);
  const balanced = type === 'LoadBalancer';
  const balancer = balancerOfService(service);
  const routed = traefik ? 'traefik' : gateway ? 'gateway' : 'clusterip';
  const mode = balanced ? 'loadbalancer' : type === 'NodePort' ? 'nodeport' : routed;
  const { tls } = specOf(traefik);
  return {
    mode,
    public: balanced ? !isPrivate(balancer) : mode !== 'clusterip',
    allowedCIDRs: balanced
      ? (loadBalancerSourceRanges ?? annotatedRanges(balancer))
      : (specOf(first('MiddlewareTCP')).ipAllowList?.sourceRange ?? []),
    hostName: (traefik ?? gateway ?? service)?.metadata.annotations?.['external-dns.kubernetes.io/hostname'],
    terminatesTls: tls !== undefined && !tls.passthrough,
  };
}
