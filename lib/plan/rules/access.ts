/** Changes that let more in, or that clients will notice. None is refused. */
import { BlockList } from 'node:net';
import { specOf } from '../../kube/access';
import type { ClusterView } from '../../kube/reader';
import { warn, type Change, type Found } from '../change';
import { hasTls, insistsOnTls } from './clients';

const AWS_TYPE = 'service.beta.kubernetes.io/aws-load-balancer-type';

/** No network of one's own is wider than 10.0.0.0/8 or fc00::/7, and the IPv6 internet is 2000::/3. */
const limited = ({ allowedCIDRs }: ClusterView['access']): boolean =>
  allowedCIDRs.length > 0 && !allowedCIDRs.some((cidr) => /\/[0-6]$/.test(cidr));

const parts = (cidr: string): [address: string, prefix: number, family: 'ipv4' | 'ipv6'] => {
  const [address = '', prefix] = cidr.split('/');
  return [address, Number(prefix), address.includes(':') ? 'ipv6' : 'ipv4'];
};

/** Those of `these` ranges that none of `those` contains. */
export const outside = (these: readonly string[], those: readonly string[]): string[] =>
  these.filter((cidr) => {
    if (those.includes(cidr)) return false;
    const [address, prefix, family] = parts(cidr);
    const wider = new BlockList();
    for (const other of those.map(parts)) if (other[1] <= prefix) wider.addSubnet(...other);
    return !wider.check(address, family);
  });

const PRIVATE = ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', '100.64.0.0/10', 'fc00::/7'];

function* ranges(old: readonly string[], next: readonly string[]): Iterable<Found> {
  const lost = outside(old, next);
  if (lost.length > 0)
    yield warn(
      'address-lost',
      lost,
      `Not all of ${lost.join(', ')} is admitted any more, and clients there are cut off.`,
      'Check that no client is left there.',
    );
  const wide = outside(outside(next, old), PRIVATE).filter((cidr) => parts(cidr)[1] < (cidr.includes(':') ? 32 : 17));
  if (wide.length > 0)
    yield warn(
      'allow-list-widened',
      wide,
      `${wide.join(', ')} is admitted, which is more of the internet than one site has.`,
      'Check the length of the prefix; /32 is a single address.',
    );
}

export function* openingRules({ before, after }: Change): Iterable<Found> {
  const [old, next] = [before.access, after.access];
  if (before.objects.size === 0) {
    if (!next.public || limited(next)) return;
    yield warn(
      'made-public',
      [next.mode],
      `The new cluster is reachable through ${next.mode} from any address${hasTls(after) ? '' : ', with no TLS'}.`,
      'List your ranges in cluster.allowedCIDRs, or set exposure: clusterip.',
    );
  } else if (next.public && !old.public) {
    yield warn(
      'made-public',
      [next.mode],
      `The cluster was private, and becomes reachable through ${next.mode} from ${next.allowedCIDRs.join(', ') || 'any address'}.`,
      'If that is meant, check cluster.allowedCIDRs and cluster.ssl. Otherwise keep exposure: clusterip, or the annotation for an internal balancer.',
    );
  }
  if (limited(old) && !limited(next) && next.mode !== 'clusterip') {
    yield warn(
      'allow-list-removed',
      [old.allowedCIDRs],
      `Only ${old.allowedCIDRs.join(', ')} could connect, and now any address can.`,
      'Keep a range in cluster.allowedCIDRs. To admit nobody from outside, set exposure: clusterip.',
    );
  }
  if (limited(old) && limited(next) && next.mode !== 'clusterip') yield* ranges(old.allowedCIDRs, next.allowedCIDRs);
  if (hasTls(before) && !hasTls(after)) {
    yield warn('tls-off', [], 'TLS is switched off: passwords and data travel in plaintext.', 'Keep cluster.ssl.');
  } else if (insistsOnTls(before) && !insistsOnTls(after)) {
    const reason = 'The nodes begin to accept logins in plaintext.';
    yield warn('tls-off', ['plaintext'], reason, 'Keep cluster.ssl, without allowPlaintext.');
  }
}

/** What a client that worked before can no longer reach. */
function lostAddress({ before, after }: Change): string | undefined {
  const [old, next] = [before.service, after.service];
  if (!old) return undefined;
  const renamed = next && next.metadata.name !== old.metadata.name;
  const retyped = next?.metadata.annotations?.[AWS_TYPE] !== old.metadata.annotations?.[AWS_TYPE];
  if (before.access.mode === 'loadbalancer' && (specOf(next).type !== 'LoadBalancer' || renamed || retyped))
    return "The load balancer's address";
  if (renamed) return `The Service name ${old.metadata.name}`;
  const { hostName, mode } = before.access;
  if (hostName && hostName !== after.access.hostName) return `The host name ${hostName}`;
  return mode !== 'clusterip' && mode !== after.access.mode ? `The address through ${mode}` : undefined;
}

export function* accessRules(change: Change): Iterable<Found> {
  const [old, next] = [change.before.service, change.after.service];
  const lost = lostAddress(change);
  if (lost) {
    yield warn(
      'address-lost',
      [lost],
      `${lost} goes away, and clients that use it are cut off.`,
      'Move clients to the new address, or first to a name in cluster.externalDNS, which follows the cluster.',
    );
  }
  const type = old?.metadata.annotations?.[AWS_TYPE];
  const leaves = next && next.metadata.name === old?.metadata.name && specOf(next).type !== 'LoadBalancer';
  if (type && leaves && specOf(old).type === 'LoadBalancer' && !next.metadata.annotations?.[AWS_TYPE]) {
    yield warn(
      'orphaned-balancer',
      [],
      'The Service stops being a load balancer and loses aws-load-balancer-type at once. AWS then looks for the wrong kind of balancer, and leaves this one running.',
      `Add "${AWS_TYPE}: ${type}" to cluster.service.annotations in this commit. Remove it in a later one, once the balancer is gone.`,
    );
  }
}
