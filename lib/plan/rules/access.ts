/** The exposure as a whole: whether it is public, which ranges it admits, and at which address. */
import { same, valueAt } from '../../base/json';
import { specOf } from '../../kube/access';
import { hasSetting, type ClusterView } from '../../kube/reader';
import { outside, PRIVATE_IPV4 } from '../../spec/cidr';
import { refuse, warn, type Change, type Found } from '../change';
import { hasTls, insistsOnTls } from './clients';
import { isLimited, widerRanges } from './ranges';

const AWS_TYPE = 'service.beta.kubernetes.io/aws-load-balancer-type';

const limited = ({ allowedCIDRs }: ClusterView['access']): boolean => isLimited(allowedCIDRs);

function* ranges(old: readonly string[], next: readonly string[]): Iterable<Found> {
  const lost = outside(old, next);
  if (lost.length > 0)
    yield warn(
      'address-lost',
      lost,
      `Not all of ${lost.join(', ')} is admitted any more, and clients there are cut off.`,
      'Check that no client is left there.',
    );
  yield* widerRanges(old, next);
}

/** Who gets in, if the allow-list has gone. A file that lists the private ranges itself has only added some. */
function withoutList({ before, after, sides }: Change): string | undefined {
  const [old, next] = [before.access.allowedCIDRs, after.access.allowedCIDRs];
  if (!isLimited(next)) return 'any address';
  const isDefault = same(next, PRIVATE_IPV4) && !valueAt(sides.after.record?.file, 'spec.cluster.allowedCIDRs.0');
  return isDefault && outside(next, old).length > 0 ? 'every private address' : undefined;
}

export function* openingRules(change: Change): Iterable<Found> {
  const { before, after } = change;
  const [old, next] = [before.access, after.access];
  if (before.objects.size === 0) {
    // Without TLS, rules/plaintext.ts refuses it.
    if (!next.public || limited(next) || !hasTls(after)) return;
    yield refuse(
      'made-public',
      [next.mode],
      `The new cluster is reachable through ${next.mode} from any address.`,
      'List your ranges in cluster.allowedCIDRs, or set exposure: clusterip.',
    );
  } else if (next.public && !old.public) {
    yield refuse(
      'made-public',
      [next.mode],
      `The cluster was private, and becomes reachable through ${next.mode} from ${next.allowedCIDRs.join(', ') || 'any address'}.`,
      'If that is meant, check cluster.allowedCIDRs and cluster.ssl. Otherwise keep exposure: clusterip, or the annotation for an internal balancer.',
    );
  }
  const admitted = limited(old) && next.mode !== 'clusterip' && withoutList(change);
  if (admitted) {
    yield refuse(
      'allow-list-removed',
      [old.allowedCIDRs],
      `Only ${old.allowedCIDRs.join(', ')} could connect, and now ${admitted} can.`,
      'Keep your own ranges in cluster.allowedCIDRs. To admit nobody from outside, set exposure: clusterip.',
    );
  }
  if (limited(old) && limited(next) && next.mode !== 'clusterip') yield* ranges(old.allowedCIDRs, next.allowedCIDRs);
  if (hasTls(before) && !hasTls(after)) {
    yield refuse('tls-off', [], 'TLS is switched off: passwords and data travel in plaintext.', 'Keep cluster.ssl.');
  } else if (insistsOnTls(before) && !insistsOnTls(after)) {
    const reason = 'The nodes begin to accept logins in plaintext.';
    yield refuse('tls-off', ['plaintext'], reason, 'Keep cluster.ssl, without allowPlaintext.');
  }
  const [was, is] = [before, after].map((cluster) => hasSetting(cluster, 'ssl.transport.mode', 'on'));
  if (was && !is && hasTls(after))
    yield refuse(
      'tls-off',
      ['transport'],
      'The nodes stop using TLS among themselves, and so stop checking who joins.',
      'Keep ssl.nodeToNode.',
    );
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
  const endsBalancer = next && next.metadata.name === old?.metadata.name && specOf(next).type !== 'LoadBalancer';
  if (type && endsBalancer && specOf(old).type === 'LoadBalancer' && !next.metadata.annotations?.[AWS_TYPE]) {
    yield warn(
      'orphaned-balancer',
      [],
      'The Service stops being a load balancer and loses aws-load-balancer-type at once. AWS then looks for the wrong kind of balancer, and leaves this one running.',
      `Add "${AWS_TYPE}: ${type}" to cluster.service.annotations in this commit. Remove it in a later one, once the balancer is gone.`,
    );
  }
}
