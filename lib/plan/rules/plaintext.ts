/** Refuses public access to the SQL ports without TLS until it is accepted, also in a new cluster. */
import { PORTS } from '../../../sidecar/shared/contract';
import { specOf } from '../../kube/access';
import { ANNOTATIONS } from '../../kube/names';
import { hasSetting, type ClusterView } from '../../kube/reader';
import { refuse, type Change, type Found } from '../change';
import { insistsOnTls } from './clients';
import { entrancesOf, isSql } from './entrances';
import { folderOf, folderWith, type Folder } from './folder';
import { hasOpenBalancer } from './old-defaults';
import { admitsPublic } from './ranges';

function nodesInsist(cluster: ClusterView, port: number): boolean {
  if (cluster.groups.length > 0)
    return port === PORTS.http ? hasSetting(cluster, 'ssl.http.enabled', 'true') : insistsOnTls(cluster);
  // An exposure that stands alone.
  return [...cluster.objects.values()].some(
    (object) => object.kind === 'TLSRoute' || (specOf(object).tls ?? object.metadata.annotations?.[ANNOTATIONS.tls]),
  );
}

/** Each way in that needs no TLS, with the ranges that it admits. The exposure is one way, whatever its objects. */
function plainWays(folder: Folder): Map<string, readonly string[]> {
  const { cluster } = folder;
  const { access } = cluster;
  const exposure = [PORTS.http, PORTS.postgres].map((port) => ({
    ...access,
    via: access.mode,
    port,
    ranges: access.allowedCIDRs,
  }));
  const entrances = Array.from(entrancesOf(folder), (each) => (each.isExposure ? { ...each, via: access.mode } : each));
  const plain = [...exposure, ...entrances].filter(
    ({ port, ranges, terminatesTls, ...way }) =>
      isSql(port) && way.public && admitsPublic(ranges) && !terminatesTls && !nodesInsist(cluster, port),
  );
  return new Map(plain.map(({ via, ranges }) => [via, ranges]));
}

export const hasPublicPlaintext = (cluster: ClusterView): boolean => plainWays(folderWith(cluster)).size > 0;

/** 0.1.0 and 0.2.0 never asked. Only an open balancer is not asked about here, since the line that keeps it open is the answer. */
function agreedWays(change: Change): string[] {
  const { before, sides } = change;
  if (before.groups.length > 0 && !sides.before.stored) return hasOpenBalancer(before) ? [before.access.mode] : [];
  return [...plainWays(folderOf(change, 'before')).keys()];
}

export function* plaintextRules(change: Change): Iterable<Found> {
  const ways = plainWays(folderOf(change, 'after'));
  if (ways.size > 0) for (const via of agreedWays(change)) ways.delete(via);
  for (const [via, ranges] of ways)
    yield refuse(
      'public-plaintext',
      [via],
      `${ranges.length > 0 ? `Public addresses (${ranges.join(', ')})` : 'Any address'} can log in through ${via} without TLS, so passwords and data may cross the internet in clear.`,
      'Add cluster.ssl, without allowPlaintext, or admit only private ranges. If something else encrypts that traffic or keeps it private, accept this.',
    );
}
