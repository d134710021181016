import type { k8s } from 'cdk8s-plus-28';
import { PORTS } from '../../../sidecar/shared/contract';
import { metadata, names, nodeSelector, taskSelector } from '../../kube/names';
import { object, when, type KubeObject, type Wire } from '../../kube/object';
import type { Cluster, Peer } from '../../spec/cluster';
import { EVERY_NAMESPACE } from '../../spec/schema/monitoring';

/** One for all groups: a budget per group would let one node of each go at once. */
export function disruptionBudget(cluster: Cluster): KubeObject {
  return object<k8s.KubePodDisruptionBudgetProps>(
    'policy/v1',
    'PodDisruptionBudget',
    metadata(cluster, names.policy(cluster)),
    {
      spec: {
        maxUnavailable: 1,
        selector: { matchLabels: nodeSelector(cluster) },
        // Otherwise the rollout task could not replace a broken pod while another is broken too, or if it is the only one.
        unhealthyPodEvictionPolicy: cluster.rollout.mode === 'supervised' ? 'AlwaysAllow' : undefined,
      },
    },
  );
}

const tcp = (...ports: number[]): Wire<k8s.NetworkPolicyPort>[] => ports.map((port) => ({ port, protocol: 'TCP' }));

export const NAMESPACE_LABEL = 'kubernetes.io/metadata.name';

function peer({ cidr, namespace, podLabels = {} }: Peer): Wire<k8s.NetworkPolicyPeer> {
  if (cidr) return { ipBlock: { cidr } };
  return {
    namespaceSelector: namespace ? { matchLabels: { [NAMESPACE_LABEL]: namespace } } : {},
    podSelector: Object.keys(podLabels).length > 0 ? { matchLabels: podLabels } : undefined,
  };
}

/** A rule with an empty `from` admits everyone, so none is ever written from an empty list. */
export function networkPolicy(cluster: Cluster): KubeObject {
  const nodes = { matchLabels: nodeSelector(cluster) };
  const scraper = cluster.monitoring?.namespace ?? cluster.namespace;
  const { clients, exposure = [] } = cluster.admitted ?? {};
  const callers = cluster.sidecar?.callers ?? [];
  const sql = tcp(PORTS.http, PORTS.postgres);
  return object<k8s.KubeNetworkPolicyProps>(
    'networking.k8s.io/v1',
    'NetworkPolicy',
    metadata(cluster, names.policy(cluster)),
    {
      spec: {
        podSelector: nodes,
        policyTypes: ['Ingress'],
        ingress: [
          { ports: sql, from: clients && [{ podSelector: nodes }, ...clients.map(peer)] },
          // Whoever reaches this port is a node: it has no login.
          { ports: tcp(PORTS.transport), from: [{ podSelector: nodes }] },
          ...when(cluster.sidecar, {
            ports: tcp(PORTS.control),
            from: [{ podSelector: { matchLabels: taskSelector(cluster) } }, ...callers.map(peer)],
          }),
          ...when(cluster.monitoring, {
            ports: tcp(cluster.ports.metrics),
            from: scraper === EVERY_NAMESPACE ? [] : [peer({ namespace: scraper })],
          }),
          ...when(exposure.length > 0, { ports: sql, from: exposure.map(peer) }),
        ],
      },
    },
  );
}
