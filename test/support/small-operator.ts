/**
 * Hand-written objects of the shape that the small `kind: Crate` operator makes. Its command line and data path are not
 * known, so these give no cluster name, and leave the data where the image puts it.
 */
export function smallOperatorObjects(namespace = 'data', version = '6.4.1'): [set: any, service: any, headless: any] {
  const labels = { app: 'simple' };
  const metadata = (name: string) => ({ name, namespace, labels });
  const service = (name: string, spec: object) => ({
    apiVersion: 'v1',
    kind: 'Service',
    metadata: metadata(name),
    spec: { selector: labels, ...spec },
  });
  const container = {
    name: 'simple',
    image: `crate:${version}`,
    args: [
      '-Cnode.name=$(POD_NAME)',
      '-Cdiscovery.seed_hosts=simple-headless',
      '-Ccluster.initial_master_nodes=simple-0,simple-1,simple-2',
    ],
    env: [
      { name: 'CRATE_HEAP_SIZE', value: '256m' },
      { name: 'POD_NAME', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } },
    ],
    ports: [{ name: 'web', containerPort: 4200 }],
    resources: { requests: { cpu: '100m', memory: '512Mi' } },
    volumeMounts: [{ name: 'data', mountPath: '/data' }],
  };
  const sysctl = {
    name: 'init-sysctl',
    image: 'busybox',
    command: ['sysctl', '-w', 'vm.max_map_count=262144'],
    securityContext: { privileged: true },
  };
  const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
  const spec = {
    replicas: 3,
    serviceName: 'simple-headless',
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { initContainers: [sysctl], containers: [container] } },
    volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claim }],
  };
  return [
    { apiVersion: 'apps/v1', kind: 'StatefulSet', metadata: metadata('simple'), spec },
    service('simple', {
      ports: [
        { name: 'web', port: 4200, targetPort: 'web' },
        { name: 'postgres', port: 5432 },
      ],
    }),
    service('simple-headless', { clusterIP: 'None', ports: [{ name: 'transport', port: 4300 }] }),
  ];
}
