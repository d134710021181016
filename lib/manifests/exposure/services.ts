import type { k8s } from 'cdk8s-plus-28';
import { PORTS } from '../../../sidecar/shared/contract';
import { same } from '../../base/json';
import { ANNOTATIONS, LABELS, metadata, names, nodeSelector, prunedMetadata } from '../../kube/names';
import { object, when, type KubeObject, type Wire } from '../../kube/object';
import { AWS, AZURE, balancerOf } from '../../spec/balancer';
import { PRIVATE_IPV4 } from '../../spec/cidr';
import type { Cluster, Exposed } from '../../spec/cluster';
import { SERVICE_TYPES } from '../../spec/resolve/exposure';
import { serviceAnnotations } from './external-dns';

/** The official operator's, so that a cluster taken over keeps its balancer. Plan also tells the cloud from them. */
const BALANCER_ANNOTATIONS: Partial<Record<Cluster['platform'], Record<string, string>>> = {
  aws: {
    [`${AWS}-type`]: 'nlb',
    [`${AWS}-connection-draining-enabled`]: 'true',
    [`${AWS}-connection-draining-timeout`]: '1800',
    [`${AWS}-connection-idle-timeout`]: '3600',
    [`${AWS}-cross-zone-load-balancing-enabled`]: 'true',
  },
  azure: { [`${AZURE}-disable-tcp-reset`]: 'false', [`${AZURE}-tcp-idle-timeout`]: '30' },
  gcp: { [ANNOTATIONS.platform]: 'gcp' },
  stackit: { [ANNOTATIONS.platform]: 'stackit' },
};

const port = (name: string, number: number, targetPort = number): Wire<k8s.ServicePort> => ({
  name,
  port: number,
  targetPort,
  protocol: 'TCP',
});

const clientPorts = ({ ports }: Exposed): Wire<k8s.ServicePort>[] => [
  port('http', ports.http, PORTS.http),
  port('psql', ports.postgres, PORTS.postgres),
];

export function clientService(cluster: Exposed): KubeObject {
  const { exposure } = cluster;
  const balanced = exposure.mode === 'loadbalancer';
  const internal = `${AWS}-internal`;
  const annotations = {
    ...(balanced && {
      ...BALANCER_ANNOTATIONS[cluster.platform],
      [internal]: balancerOf(cluster).annotations[internal],
    }),
    ...serviceAnnotations(exposure),
  };
  return object<k8s.KubeServiceProps>(
    'v1',
    'Service',
    prunedMetadata(cluster, names.service(cluster), { annotations }),
    {
      spec: {
        type: SERVICE_TYPES[exposure.mode],
        selector: { ...nodeSelector(cluster), ...(cluster.dedicatedMasters && { [LABELS.data]: 'true' }) },
        ports: clientPorts(cluster),
        ...(balanced && {
          externalTrafficPolicy: 'Local',
          loadBalancerClass: exposure.service.loadBalancerClass,
          loadBalancerSourceRanges: exposure.allowedCIDRs,
          // kube-proxy admits everybody to an address of a family for which the list has no range.
          ipFamilies: same(exposure.allowedCIDRs, PRIVATE_IPV4) ? ['IPv4'] : undefined,
        }),
      },
    },
  );
}

/** Pods are listed before they are ready, since they need each other to become so. */
function headless(cluster: Cluster, name: string, ports: Wire<k8s.ServicePort>[]): KubeObject {
  return object<k8s.KubeServiceProps>('v1', 'Service', metadata(cluster, name), {
    spec: {
      type: 'ClusterIP',
      clusterIP: 'None',
      publishNotReadyAddresses: true,
      selector: nodeSelector(cluster),
      ports,
    },
  });
}

export function headlessServices(cluster: Cluster): KubeObject[] {
  return [
    headless(cluster, names.discovery(cluster), [port('cluster', PORTS.transport), ...clientPorts(cluster)]),
    ...when(cluster.sidecar, headless(cluster, names.control(cluster), [port('control', PORTS.control)])),
  ];
}
