/** Compares who can reach each port of the nodes before and after, through any Service, route or NetworkPolicy. */
import { PORTS } from '../../../sidecar/shared/contract';
import { same } from '../../base/json';
import { nodeSelector, taskSelector } from '../../kube/names';
import type { ClusterView } from '../../kube/reader';
import { refuse, warn, type Change, type Found } from '../change';
import { entrancesOf, isSql, type Entrance } from './entrances';
import { about, folderOf, isOurs, newlyInFolder, podOf, selects, titleOf, type Folder } from './folder';
import {
  admittedOf,
  beyond,
  including,
  isEveryone,
  nodesPeer,
  peersInWords,
  peersOf,
  policiesOf,
  rangesOf,
  type Peer,
  type Port,
} from './policies';
import { isLimited, widerRanges } from './ranges';

/** `old` are the entrances that the same object had to the same port. The rules on access judge the exposure as a whole. */
function* entrance({ after }: Change, next: Entrance, old: readonly Entrance[]): Iterable<Found> {
  const { via, port, ranges, isExposure } = next;
  const isOpen = !isLimited(ranges);
  const what = `Port ${port} of the nodes can be reached through ${via} from ${isOpen ? 'any address' : ranges.join(', ')}`;
  if (after.access.terminatesTls && !next.terminatesTls && old.some(({ terminatesTls }) => terminatesTls))
    yield refuse('tls-off', [via], `${what}, now in plaintext.`, 'Keep the tls of that route.');
  if (old.some((each) => each.public >= next.public && !(isOpen && isLimited(each.ranges)))) {
    if (!isExposure && !old.some((each) => !isLimited(each.ranges)))
      yield* widerRanges(
        old.flatMap((each) => each.ranges),
        ranges,
      );
  } else if (!isSql(port)) {
    const isGuard = port === PORTS.transport || port === PORTS.control;
    const remedy = 'Expose only the ports of HTTP and PostgreSQL.';
    yield (isGuard ? refuse : warn)('port-opened', [via, port], `${what}. It is not meant for clients.`, remedy);
  } else if (isExposure) {
    if (isOpen && isLimited(after.access.allowedCIDRs))
      yield refuse(
        'allow-list-removed',
        [via],
        `${what}, in spite of cluster.allowedCIDRs.`,
        'Keep its allow-list. A patch of a list replaces all of it.',
      );
  } else {
    const wasLimited = isLimited(after.access.allowedCIDRs) || old.some((each) => isLimited(each.ranges));
    const passesGuard = (next.public && !after.access.public) || (isOpen && wasLimited);
    const remedy = 'Use cluster.exposure and cluster.allowedCIDRs in its place.';
    yield (passesGuard ? refuse : warn)(
      'port-opened',
      [via, port, ranges],
      `${what}, beside cluster.exposure.`,
      remedy,
    );
  }
}

function* entrances(change: Change, before: Folder, after: Folder): Iterable<Found> {
  const keyOf = ({ via, port }: Entrance): string => `${via} ${port}`;
  const old = new Map<string, Entrance[]>();
  for (const each of entrancesOf(before)) old.set(keyOf(each), [...(old.get(keyOf(each)) ?? []), each]);
  for (const next of entrancesOf(after))
    for (const found of entrance(change, next, old.get(keyOf(next)) ?? [])) yield about(next.object, found);
}

/** Whom the policies admit to a port of any node, beside the nodes. */
export function admitted(folder: Folder, port: Port): Peer[] {
  const { cluster } = folder;
  const peers = new Set(cluster.groups.flatMap(({ template }) => peersOf(folder, template, 'Ingress', port)));
  return beyond([...peers], [nodesPeer(cluster)], cluster.namespace);
}

function* innerPorts(before: Folder, after: Folder): Iterable<Found> {
  const gained = (port: Port, ...meant: Peer[]): Peer[] =>
    beyond(admitted(after, port), [...admitted(before, port), ...meant], after.cluster.namespace);
  const isUnguarded = after.cluster.groups.some(({ template }) => policiesOf(after, template, 'Ingress').length === 0);
  const [transport, control] = [gained('transport'), gained('control', { podSelector: {} })];
  const remedy = 'Policies add up, so give each rule its ports. For clients of SQL, use networkPolicy.clients.';
  if (transport.length > 0 && isUnguarded)
    yield refuse(
      'network-policy-removed',
      [],
      'Any pod can now reach port 4300, which has no login.',
      'Keep the NetworkPolicy as it is rendered, or guard that port with one of your own in extraObjects.',
    );
  else if (transport.length > 0)
    yield refuse(
      'port-opened',
      transport,
      `Port 4300, which has no login, now admits ${peersInWords(transport)}.`,
      remedy,
    );
  else if (control.length > 0)
    yield refuse(
      'port-opened',
      control,
      `Port 5050, where the token makes a superuser, now admits ${peersInWords(control)}.`,
      `${remedy} Keep sidecar.callers within the cluster's namespace.`,
    );
}

/** Whoever can start a pod in the cluster's namespace can read the token anyway, so a caller there gets only a warning. */
function* callers(before: Folder, after: Folder): Iterable<Found> {
  const home = after.cluster.namespace;
  const tasks: Peer = { podSelector: { matchLabels: taskSelector(after.cluster) } };
  const [old, next] = [admitted(before, 'control'), admitted(after, 'control')];
  const gained = beyond(next, [...old, tasks], home).filter(including([{ podSelector: {} }], home));
  if (gained.length > 0)
    yield warn(
      'allow-list-widened',
      ['callers', gained],
      `Port 5050, where the token makes a superuser, now admits ${peersInWords(gained)}.`,
      'Give each entry of sidecar.callers its podLabels, or give that program a database user.',
    );
  // Releases before 0.3.0 admitted the namespace unasked, and have no entry for the tasks.
  const lost = old.some((peer) => same(peer, tasks)) ? beyond(old, [...next, tasks], home) : [];
  if (lost.length > 0)
    yield warn(
      'address-lost',
      ['callers', lost],
      `Port 5050 no longer admits ${peersInWords(lost)}, and callers of /exec there are cut off.`,
      'List every caller under sidecar.callers first.',
    );
}

function* sqlPort(before: Folder, after: Folder, port: Port): Iterable<Found> {
  const home = after.cluster.namespace;
  const [old, next] = [admitted(before, port), admitted(after, port)];
  if (same(old, next)) return;
  const [wasOpen, isOpen] = [old.some(isEveryone), next.some(isEveryone)];
  if (isOpen && !wasOpen)
    return yield refuse(
      'allow-list-removed',
      ['clients'],
      'Only the listed clients could reach the SQL ports, and now every pod can.',
      'Keep networkPolicy.clients and an exposure with known sources, and add no policy that admits everyone.',
    );
  // The rules on access tell of a change to the exposure itself.
  const exposure = same(before.cluster.access, after.cluster.access)
    ? []
    : (admittedOf(before.cluster)?.exposure ?? []);
  const lost = beyond(old, [...next, ...exposure], home);
  if (lost.length > 0)
    yield warn(
      'address-lost',
      ['clients', wasOpen ? next : lost],
      wasOpen
        ? `The SQL ports now admit ${next.length > 0 ? `only ${peersInWords(next)}` : 'nobody'}, and all other clients are cut off.`
        : `The SQL ports no longer admit ${peersInWords(lost)}, and clients there are cut off.`,
      'List every client under networkPolicy.clients first.',
    );
  if (wasOpen) return;
  const gained = beyond(next, old, home);
  const wider = [...new Set(old.map(including(gained, home)))].flatMap((peer) => peer ?? []);
  if (wider.length > 0)
    yield warn(
      'allow-list-widened',
      wider,
      `The SQL ports now admit ${peersInWords(wider)}, where they admitted only some of those.`,
      'Keep the podLabels and the namespace of each client.',
    );
  yield* widerRanges(rangesOf(old), rangesOf(gained));
}

/** Services and policies know the nodes and the tasks only by their labels. */
function* impostors({ cluster, local }: Folder): Iterable<Found> {
  for (const object of local.filter((each) => !isOurs(each))) {
    const has = (matchLabels: object): boolean => selects({ matchLabels }, podOf(object)?.metadata?.labels);
    if (has(nodeSelector(cluster)))
      yield refuse(
        'port-opened',
        [titleOf(object)],
        `The pods of the ${titleOf(object)} have the nodes' labels. They reach port 4300, which has no login, and get clients' connections.`,
        'Give them labels of their own.',
      );
    if (has(taskSelector(cluster)))
      yield warn(
        'allow-list-widened',
        [titleOf(object)],
        `The pods of the ${titleOf(object)} have the tasks' labels, and so reach port 5050, where the token makes a superuser.`,
        'Give them labels of their own, and list those under sidecar.callers if they need that port.',
      );
  }
}

export function metricsPortOf({ groups }: ClusterView): Port {
  const ports = groups[0]?.template.spec?.initContainers?.flatMap((each) => each.ports ?? []);
  return ports?.find(({ name }) => name === 'metrics')?.containerPort ?? 'metrics';
}

function* metrics(before: Folder, after: Folder): Iterable<Found> {
  const scrapers = (folder: Folder): Peer[] => admitted(folder, metricsPortOf(folder.cluster));
  const [old, next] = [scrapers(before), scrapers(after)];
  const remedy = "Keep Prometheus' namespace in monitoring.namespace.";
  const lost = beyond(old, next, after.cluster.namespace).filter((peer) => !isEveryone(peer));
  if (lost.length > 0)
    yield warn(
      'safeguard-removed',
      ['metrics', lost],
      `The metrics port no longer admits ${peersInWords(lost)}, so Prometheus may not reach it.`,
      remedy,
    );
  if (old.length > 0 && !old.some(isEveryone) && next.some(isEveryone))
    yield warn(
      'allow-list-widened',
      ['metrics'],
      'The metrics port, which has no login, now admits every pod.',
      remedy,
    );
}

export function* reachRules(change: Change): Iterable<Found> {
  const [before, after] = [folderOf(change, 'before'), folderOf(change, 'after')];
  yield* entrances(change, before, after);
  yield* innerPorts(before, after);
  yield* newlyInFolder(change, impostors);
  if (change.before.groups.length === 0) return;
  for (const port of ['http', 'postgres'] as const) yield* sqlPort(before, after, port);
  yield* callers(before, after);
  yield* metrics(before, after);
}
