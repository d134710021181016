/** Reads whom NetworkPolicies admit. */
import { PORTS } from '../../../sidecar/shared/contract';
import type { k8s } from 'cdk8s-plus-28';
import { same } from '../../base/json';
import { names, nodeSelector } from '../../kube/names';
import { NAMESPACE_LABEL } from '../../manifests/nodes/policies';
import type { KubeObject, Wire } from '../../kube/object';
import type { ClusterView } from '../../kube/reader';
import { written } from '../values';
import { valueAt } from './readers';

export type Peer = Wire<k8s.NetworkPolicyPeer>;
type Rule = Wire<k8s.NetworkPolicyIngressRule>;

const policyOf = (cluster: ClusterView): KubeObject | undefined =>
  cluster.objects.get(`NetworkPolicy/${names.policy(cluster)}`);

export const ingressOf = (policy: KubeObject | undefined): Rule[] => (valueAt(policy, 'spec.ingress') ?? []) as Rule[];

/** Whether a rule covers a port of the nodes, which it may give by its name. */
export const opens = ({ ports }: Rule, name: keyof typeof PORTS): boolean =>
  !ports?.length ||
  ports.some(
    ({ port = PORTS[name], endPort }) =>
      port === name || (Number(port) <= PORTS[name] && PORTS[name] <= (endPort ?? Number(port))),
  );

const isForSql = (rule: Rule): boolean => opens(rule, 'http') || opens(rule, 'postgres');

/** Who may reach the SQL ports, unless everyone may. The first rule has the clients, and a later one the exposure. */
export function admittedOf(cluster: ClusterView): Record<'clients' | 'exposure', Peer[]> | undefined {
  const policy = policyOf(cluster);
  const rules = ingressOf(policy).filter(isForSql);
  if (!policy || rules.some(({ from }) => !from?.length)) return undefined;
  const nodes = { podSelector: { matchLabels: nodeSelector(cluster) } };
  const [clients = [], ...others] = rules.map(({ from = [] }) => from.filter((peer) => !same(peer, nodes)));
  return { clients, exposure: others.flat() };
}

export const monitoringNamespaceOf = (cluster: ClusterView): string | undefined =>
  ingressOf(policyOf(cluster))
    .filter((rule) => !isForSql(rule))
    .map(({ from }) => from?.[0]?.namespaceSelector?.matchLabels)
    .find(Boolean)?.[NAMESPACE_LABEL];

/** Such as "pods with app=ingest in iot". What a cluster file cannot say is shown in Kubernetes' words. */
export function peerInWords(peer: Peer): string {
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
