/** Who may reach the SQL ports: the clients of the file, and whatever carries the exposure's connections. */
import { same } from '../../base/json';
import { Invalid } from '../../base/problem';
import { annotatedRanges, AWS, balancerOf } from '../balancer';
import { holdsNetwork, parseCidr, PRIVATE_IPV4 } from '../cidr';
import type { Cluster, Exposed, Peer } from '../cluster';
import type { Spec } from '../schema';

const EVERY_ADDRESS: readonly Peer[] = [{ cidr: '0.0.0.0/0' }, { cidr: '::/0' }];
const TRAEFIK: Peer = { podLabels: { 'app.kubernetes.io/name': 'traefik' } };

/** The standard label of a Gateway's pods, and Envoy Gateway's own. */
const GATEWAY_LABELS = ['gateway.networking.k8s.io/gateway-name', 'gateway.envoyproxy.io/owning-gateway-name'];
const MAX_LABEL_VALUE = 63;

export interface Guess {
  readonly peers: readonly Peer[];
  /** Where the guess may admit too much or too little. It follows "is not set, so". */
  readonly doubt?: string;
  /** Set if the peers are so wide that every pod is among them. The file then has to name its own. */
  readonly tooWide?: { readonly why: string; readonly remedy: string };
}

const tooWide = (why: string, remedy: string, peers = EVERY_ADDRESS): Guess => ({ peers, tooWide: { why, remedy } });

/** An annotation is free text, and Kubernetes refuses a whole policy for one range that it cannot read. */
function ranges(cidrs: readonly string[]): Peer[] {
  try {
    return cidrs.map((cidr) => ({ cidr: parseCidr(cidr) }));
  } catch (cause) {
    if (cause instanceof Invalid) return [];
    throw cause;
  }
}

/** The Service has `externalTrafficPolicy: Local`, so a balancer that passes packets on keeps the client's address. */
function throughBalancer(cluster: Exposed): Guess {
  const { platform, exposure } = cluster;
  const balancer = balancerOf(cluster);
  const { [`${AWS}-type`]: type, [`${AWS}-nlb-target-type`]: target } = balancer.annotations;
  if (platform === 'stackit' || type === 'nlb-ip' || target === 'ip')
    return tooWide('this balancer connects from addresses of its own', "List the balancer's subnets here.");
  const peers = ranges(exposure.allowedCIDRs.length > 0 ? exposure.allowedCIDRs : annotatedRanges(balancer));
  const cidrs = peers.map(({ cidr }) => cidr!);
  if (cidrs.length === 0 || holdsNetwork(cidrs)) {
    const isOwn = cidrs.length > 0 && !same(cidrs, PRIVATE_IPV4) && !cidrs.some((cidr) => cidr.endsWith('/0'));
    return tooWide(
      'the load balancer admits a whole private network',
      "List your clients' ranges here or in allowedCIDRs, or set exposure to clusterip.",
      isOwn ? peers : EVERY_ADDRESS,
    );
  }
  if (platform === 'aws' || platform === 'azure' || platform === 'gcp') return { peers };
  return {
    peers,
    doubt:
      "the policy admits the balancer's allowed ranges. That shuts out a balancer which connects from addresses of its own. List the ranges that the nodes see here.",
  };
}

export function guessExposure(cluster: Exposed): Guess {
  const { mode, gateway } = cluster.exposure;
  const byLabel = (proxy: string): string =>
    `the policy admits pods of any namespace that have the usual labels of ${proxy}. Give the namespace and podLabels of its pods here, or its hosts' cidr if it runs on their network.`;
  switch (mode) {
    case 'clusterip':
      return { peers: [] };
    case 'loadbalancer':
      return throughBalancer(cluster);
    case 'nodeport':
      return tooWide("a NodePort's connections come from any host", "List the hosts' ranges here.");
    case 'traefik':
      return { peers: [TRAEFIK], doubt: byLabel('Traefik') };
    case 'gateway': {
      const labels = gateway && gateway.name.length <= MAX_LABEL_VALUE ? GATEWAY_LABELS : [];
      const own = labels.map((label) => ({ podLabels: { [label]: gateway!.name } }));
      return { peers: [...own, TRAEFIK], doubt: byLabel('the Gateway') };
    }
  }
}

/** Pods are in the cluster's namespace, unless their entry names another. */
export const placed = (peers: readonly Peer[], { namespace }: Exposed): Peer[] =>
  peers.map((peer) => (peer.cidr ? peer : { namespace, ...peer }));

export function resolveAdmitted({ networkPolicy }: Spec, cluster: Exposed): Cluster['admitted'] {
  if (typeof networkPolicy !== 'object') return undefined;
  const { clients, exposureFrom } = networkPolicy;
  // An environment with no exposure may inherit `exposureFrom`, which then must not let a proxy in.
  const named = cluster.exposure.mode === 'clusterip' ? undefined : exposureFrom;
  return { clients: placed(clients, cluster), exposure: named ? placed(named, cluster) : guessExposure(cluster).peers };
}
