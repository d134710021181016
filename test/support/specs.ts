/** Random valid specs, as a record of knobs, so that a change is a few knobs turned. */
import fc from 'fast-check';

export const SEED = 20_270_115;

/** Text that YAML, a shell, the kubelet, Flux or SQL would take for something else. */
export const AWKWARD = [
  ...'on y ~ null 0o17 0X1F 010 1e3 1_000 1:30 2027-01-15 .inf << = - --- # $$ $(X) ${X} `id` *a &a !a %a @a | > [ {'.split(
    ' ',
  ),
  ...[
    ' lead',
    'trail ',
    'a: b',
    'a #b',
    "it's",
    '"q"',
    'back\\slash',
    'two\nlines',
    'ends\n',
    '\n',
    '\ta\nb',
    ' a\n b\n\n',
  ],
  ...['a\n---\nb\n', 'Zoë', '数据', '😀'],
];

export const awkward = fc.oneof(
  fc.constantFrom(...AWKWARD),
  fc.string({ unit: fc.constantFrom(...AWKWARD), minLength: 2, maxLength: 3 }),
);

const one = <const T>(...values: T[]) => fc.constantFrom<T>(...values);
const rarely = <const T>(usual: T, ...others: T[]) =>
  fc.oneof({ weight: 3, arbitrary: fc.constant(usual) }, { weight: 1, arbitrary: one(...others) });
const secret = (key: string) => ({ secretKeyRef: { name: 'given', key } });
const crate = (fields: object) => ({ spec: { containers: [{ name: 'crate', ...fields }] } });

const KNOBS = {
  version: one('6.3.6', '6.3.7', '6.4.1'),
  platform: one('generic', 'aws', 'azure', 'openshift'),
  suspended: rarely(false, true),
  exposure: one('loadbalancer', 'traefik', 'gateway', 'clusterip'),
  cidrs: one([], ['203.0.113.0/24'], ['203.0.113.7', '2001:DB8::/32']),
  tls: rarely('off', 'keystore', 'certManager', 'nodeToNode'),
  port: rarely(4200, 80),
  restart: rarely(undefined, 'monday', 'tuesday'),
  setting: one({}, { 'stats.jobs_log_size': 5 }, { 'node.sql.read_only': true }),
  memoryMapping: rarely('auto', 'enabled', 'disabled'),
  sidecar: rarely({}, { enabled: false }, { image: 'registry.example.com/crate-control' }),
  users: one(0, 1, 2),
  backups: rarely(false, { aws: { bucket: 'b' } }, { volume: { claimName: 'shared' } }),
  monitoring: rarely(undefined, { podMonitor: true, alerts: true, dashboard: true }),
  label: rarely({}, { team: 'on' }),
  masters: rarely(0, 3, 5),
  replicas: one(1, 3, 4, 5),
  drain: rarely(0, 1),
  hold: rarely(false, true),
  memory: one('2Gi', '2048Mi', '3G'),
  size: rarely('32GiB', '32768Mi', '48GB'),
  storageClass: rarely(undefined, 'fast'),
  count: rarely(1, 2),
  growTo: rarely(undefined, '1Ti', '2Ti'),
  text: fc.oneof(fc.constant(undefined), awkward),
  podTemplate: one(
    undefined,
    { spec: { priorityClassName: 'high' } },
    { spec: { dnsPolicy: 'ClusterFirst', restartPolicy: 'Always', hostNetwork: false, nodeSelector: {} } },
    crate({ imagePullPolicy: 'IfNotPresent', readinessProbe: { successThreshold: 1 } }),
    crate({ imagePullPolicy: 'Always' }),
  ),
  cold: one(undefined, { replicas: 2 }, { replicas: 2, hold: true }, { replicas: 0 }, { replicas: 2, drain: 2 }),
};

export const knobs = fc.record(KNOBS);
export type Knobs = typeof knobs extends fc.Arbitrary<infer T> ? T : never;

/** Some knobs turned. */
export const turns = fc
  .subarray(Object.keys(KNOBS), { minLength: 1, maxLength: 3 })
  .chain((names) => fc.record(Object.fromEntries(names.map((name) => [name, (KNOBS as any)[name]]))));

/** Its routes use listeners that the lab's Traefik does not have. */
export function specOf(k: Knobs): any {
  const keystore = { keystore: secret('store'), keystorePassword: secret('password') };
  const ssl = {
    off: undefined,
    keystore,
    certManager: { certManager: { issuerRef: { name: 'ca' } } },
    nodeToNode: { ...keystore, nodeToNode: true },
  }[k.tls];
  const hot = {
    name: 'hot',
    replicas: k.replicas,
    drain: Math.min(k.drain, k.replicas - 1),
    hold: k.hold,
    podTemplate: k.podTemplate,
    resources: {
      limits: { memory: k.memory },
      disk: { size: k.size, storageClass: k.storageClass, count: k.count, growTo: k.growTo },
    },
    ...(k.text !== undefined && { annotations: { note: k.text }, env: { NOTE: k.text } }),
  };
  return structuredClone({
    platform: k.platform,
    suspended: k.suspended,
    cluster: {
      version: k.version,
      exposure: k.exposure,
      allowedCIDRs:
        k.exposure === 'gateway' ? [] : k.cidrs.filter((cidr) => k.platform !== 'aws' || !cidr.includes(':')),
      externalDNS: ssl && 'db.example.com',
      ssl,
      restart: k.restart,
      settings: k.setting,
      memoryMapping: k.memoryMapping,
      traefik: k.exposure === 'traefik' ? { entryPoints: { http: 'other-http', postgres: 'other-pg' } } : undefined,
      gateway: k.exposure === 'gateway' ? { name: 'nowhere', tcpRouteVersion: 'v1alpha2' } : undefined,
    },
    ports: { http: k.port },
    sidecar: k.sidecar,
    users: ['on', 'Zoë "o\'Neil"'].slice(0, k.users).map((name) => ({ name, password: secret('p'), grants: [] })),
    backups: k.backups,
    monitoring: 'enabled' in k.sidecar ? undefined : k.monitoring,
    tasks: { nodeSelector: k.label },
    nodes: {
      master: k.masters ? { replicas: k.masters } : undefined,
      data: k.cold ? [hot, { name: 'cold', ...k.cold }] : [hot],
    },
  });
}
