/** Works out what NetworkPolicies allow, as Kubernetes combines them. */
import type { k8s } from 'cdk8s-plus-28';
import { PORTS } from '../../../sidecar/shared/contract';
import { same, valueAt } from '../../base/json';
import { names, nodeSelector } from '../../kube/names';
import type { KubeObject, PodTemplate, Wire } from '../../kube/object';
import type { ClusterView } from '../../kube/reader';
import { NAMESPACE_LABEL } from '../../manifests/nodes/policies';
import { outside } from '../../spec/cidr';
import { written } from '../values';
import { listAt, selects, type Folder } from './folder';
import { isLimited } from './ranges';

export type Peer = Wire<k8s.NetworkPolicyPeer>;

/** A port of the nodes by its name, or any other by its number. */
export type Port = keyof typeof PORTS | number;

const DNS_PORT = 53;

/** What a rule with no peers stands for. */
const EVERYONE: Peer = { ipBlock: { cidr: '0.0.0.0/0' }, namespaceSelector: {} };

function opens(rule: unknown, wanted: Port): boolean {
  const ports = listAt<Wire<k8s.NetworkPolicyPort>>(rule, 'ports');
  const number = typeof wanted === 'number' ? wanted : PORTS[wanted];
  return (
    ports.length === 0 ||
    ports.some(
      ({ port = number, endPort, protocol = 'TCP' }) =>
        protocol === (number === DNS_PORT ? 'UDP' : 'TCP') &&
        (port === wanted || (Number(port) <= number && number <= (endPort ?? Number(port)))),
    )
  );
}

type Direction = 'Ingress' | 'Egress';

export function policiesOf({ local }: Folder, pod: PodTemplate, direction: Direction): KubeObject[] {
  return local.filter((policy) => {
    if (policy.kind !== 'NetworkPolicy') return false;
    const types = listAt<string>(policy, 'spec.policyTypes');
    const isImplied = direction === 'Ingress' || listAt(policy, 'spec.egress').length > 0;
    return (
      (types.length > 0 ? types.includes(direction) : isImplied) &&
      selects(valueAt(policy, 'spec.podSelector'), pod.metadata?.labels)
    );
  });
}

/** A pod that no policy selects is open. Otherwise the rules of all that select it add up. */
export function peersOf(folder: Folder, pod: PodTemplate, direction: Direction, port: Port): Peer[] {
  const policies = policiesOf(folder, pod, direction);
  if (policies.length === 0) return [EVERYONE];
  return policies
    .flatMap((policy) => listAt(policy, `spec.${direction.toLowerCase()}`))
    .filter((rule) => opens(rule, port))
    .map((rule) => listAt<Peer>(rule, direction === 'Ingress' ? 'from' : 'to'))
    .flatMap((peers) => (peers.length > 0 ? peers : EVERYONE));
}

export const resolvesNames = (folder: Folder, pod: PodTemplate): boolean =>
  peersOf(folder, pod, 'Egress', DNS_PORT).length > 0;

/** Whether the policies at both ends let one pod of the cluster's namespace connect to another. */
export function connects(folder: Folder, from: PodTemplate, to: PodTemplate, port: Port): boolean {
  const is = (pod: PodTemplate) => (peer: Peer) =>
    peer.ipBlock
      ? isEveryone(peer)
      : selects(peer.namespaceSelector, { [NAMESPACE_LABEL]: folder.cluster.namespace }) &&
        selects(peer.podSelector, pod.metadata?.labels);
  return peersOf(folder, from, 'Egress', port).some(is(to)) && peersOf(folder, to, 'Ingress', port).some(is(from));
}

/** What a peer asks of a pod, in a fixed order. One peer includes another if it asks for a part of what the other does. */
function conditionsOf({ namespaceSelector, podSelector }: Peer, home: string): string[] {
  const of = (subject: string, selector: unknown): string[] => [
    ...Object.entries(valueAt(selector, 'matchLabels') ?? {}).map((label) => `${subject} ${label.join('=')}`),
    ...listAt(selector, 'matchExpressions').map((term) => `${subject} ${JSON.stringify(term)}`),
  ];
  const namespace = namespaceSelector ?? { matchLabels: { [NAMESPACE_LABEL]: home } };
  return [...of('namespace', namespace), ...of('pod', podSelector)].sort();
}

/** A selector that only rules some pods out, or only asks for a namespace to have a name, limits nothing. */
export function isEveryone(peer: Peer): boolean {
  if (peer.ipBlock) return !isLimited([String(peer.ipBlock.cidr)]);
  const stranger = { [NAMESPACE_LABEL]: 'any other namespace' };
  return Boolean(peer.namespaceSelector) && selects(peer.namespaceSelector, stranger) && selects(peer.podSelector);
}

/** Peers by their conditions, so that a long list need not be searched. */
interface Trie {
  peer?: Peer;
  readonly next: Map<string, Trie>;
}

function find({ peer, next }: Trie, conditions: readonly string[]): Peer | undefined {
  for (const [i, condition] of conditions.entries())
    peer ??= next.has(condition) ? find(next.get(condition)!, conditions.slice(i + 1)) : undefined;
  return peer;
}

/** Gives, for a peer that selects pods, one of `peers` that includes it. */
export function including(peers: readonly Peer[], home: string): (peer: Peer) => Peer | undefined {
  const root: Trie = { next: new Map() };
  for (const peer of peers.filter(({ ipBlock }) => !ipBlock)) {
    let node = root;
    for (const condition of conditionsOf(peer, home)) {
      if (!node.next.has(condition)) node.next.set(condition, { next: new Map() });
      node = node.next.get(condition)!;
    }
    node.peer = peer;
  }
  return (peer) => (peer.ipBlock ? undefined : find(root, conditionsOf(peer, home)));
}

export const rangesOf = (peers: readonly Peer[]): string[] =>
  peers.flatMap(({ ipBlock }) => (ipBlock ? String(ipBlock.cidr) : []));

/** Those of `these` peers that `those` do not include. */
export function beyond(these: readonly Peer[], those: readonly Peer[], home: string): Peer[] {
  if (those.includes(EVERYONE)) return [];
  const listed = new Set(those.map((peer) => JSON.stringify(peer)));
  const others = these.filter((peer) => !listed.has(JSON.stringify(peer)));
  if (others.length === 0) return [];
  const ranges = new Set(outside(rangesOf(others), rangesOf(those.filter(({ ipBlock }) => !ipBlock?.except))));
  const wider = including(those, home);
  return [...new Set(others)].filter((peer) => (peer.ipBlock ? ranges.has(String(peer.ipBlock.cidr)) : !wider(peer)));
}

export const nodesPeer = (cluster: ClusterView): Peer => ({ podSelector: { matchLabels: nodeSelector(cluster) } });

/** Whom our own policy admits to the SQL ports, unless everyone. The first rule has the clients, and a later one the exposure. */
export function admittedOf(cluster: ClusterView): Record<'clients' | 'exposure', Peer[]> | undefined {
  const policy = cluster.objects.get(`NetworkPolicy/${names.policy(cluster)}`);
  const rules = listAt(policy, 'spec.ingress').filter((rule) => opens(rule, 'http') || opens(rule, 'postgres'));
  const peers = rules.map((rule) => listAt<Peer>(rule, 'from'));
  if (!policy || peers.some(({ length }) => length === 0)) return undefined;
  const [clients = [], ...others] = peers.map((from) => from.filter((peer) => !same(peer, nodesPeer(cluster))));
  return { clients, exposure: others.flat() };
}

/** Such as "pods with app=ingest in iot". What a cluster file cannot say is shown in Kubernetes' words. */
export function peerInWords(peer: Peer): string {
  if (peer === EVERYONE) return 'everyone';
  const { ipBlock, namespaceSelector, podSelector } = peer;
  const { [NAMESPACE_LABEL]: namespace, ...others } = namespaceSelector?.matchLabels ?? {};
  const isPlain = !ipBlock?.except && !podSelector?.matchExpressions && !namespaceSelector?.matchExpressions;
  if (!isPlain || Object.keys(others).length > 0) return written(peer);
  if (ipBlock) return ipBlock.cidr;
  const labels = Object.entries(podSelector?.matchLabels ?? {}).map((label) => label.join('='));
  const place = namespace ?? (namespaceSelector ? 'any namespace' : "the cluster's namespace");
  return `${labels.length > 0 ? `pods with ${labels.join(',')}` : 'all pods'} in ${place}`;
}

export const peersInWords = (peers: readonly Peer[]): string => peers.map(peerInWords).join('; ');
