/** Cluster files that between them have every section, and values to try in each field. */
import type { JsonSchema } from '../../lib/spec/json-schema';
import { file } from './render';

const secret = (name: string) => ({ secretKeyRef: { name, key: 'k' } });
const group = (fields: object = {}) => ({ resources: { requests: {}, limits: {}, disk: {} }, ...fields });
const growing = { resources: { disk: { autoGrow: { upTo: '1Ti' } } } };
const amounts = { resources: { requests: {}, limits: {} } };
const external = { externalSecret: { secretStoreRef: { name: 'vault' }, remoteRef: { key: 'db' } } };
const sealed = { sealedSecret: { encryptedData: 'A'.repeat(100) } };
const grants = [{ privileges: ['ALL'] }];
const keystore = { keystore: secret('store'), keystorePassword: secret('store') };
const gcs = {
  bucket: 'b',
  projectId: 'p',
  clientId: 'c',
  clientEmail: 'e',
  privateKeyId: 'i',
  privateKey: secret('gcs'),
};
const partitions = [{ table_ident: 'doc.t', columns: [{ name: 'day', value: 1 }] }];

export const BASES: any[] = [
  file({
    cluster: {
      service: {},
      jwt: { issuer: 'https://login.example.com' },
      restoreSnapshot: { snapshot: 's' },
      ssl: keystore,
    },
    nodes: { master: group(), data: [group({ adopt: {} })] },
    ports: {},
    sidecar: amounts,
    tasks: amounts,
    secrets: { token: {}, systemPassword: {} },
    users: [{ name: 'app', password: secret('app'), grants }],
    roles: [
      { name: 'first', grants },
      { name: 'admins', grants },
    ],
    backups: { aws: { bucket: 'b', accessKeyId: 'id', secretAccessKey: secret('s3') } },
    monitoring: { alerts: true, podMonitor: true },
  }),
  file({
    platform: 'openshift',
    openshift: {},
    cluster: {
      exposure: 'traefik',
      externalDNS: 'db.example.com',
      traefik: { entryPoints: {}, terminateTls: {} },
      restoreSnapshot: { snapshot: 's', partitions },
    },
    nodes: { data: [group()] },
    secrets: {
      token: { externalSecret: { ...external.externalSecret, remoteRef: { key: 'token' } } },
      systemPassword: external,
    },
    users: [{ name: 'app', jwt: { issuer: 'https://login.example.com' }, grants: [] }],
    roles: [{ name: 'first' }, { name: 'admins', grants }],
    backups: { azure_blob: { accountName: 'a', accountKey: secret('azure'), container: 'c' } },
  }),
  file({
    cluster: {
      exposure: 'gateway',
      externalDNS: 'db.example.com',
      gateway: { name: 'g', http: {}, postgres: { kind: 'TCPRoute' } },
      ssl: { certManager: { issuerRef: { name: 'ca' } } },
    },
    grandCentral: {},
    secrets: { token: sealed, systemPassword: sealed },
    backups: { gcs },
  }),
  file({ cluster: { service: {} }, sidecar: { callers: [{}] }, backups: { volume: { claimName: 'shared' } } }),
  file({ cluster: { restoreSnapshot: { snapshot: 's', bucket: 'b' } }, backups: { gcs } }),
  file({ rollout: 'supervised', rolloutWindow: { cron: '0 2 * * 6', duration: '4h' } }),
  file({ drained: { abandon: ['data-hot-3'] } }),
  file({ suspended: true, nodes: { data: [group()] } }),
  file({ nodes: { data: [group(), { name: 'cold', hold: true }] }, cluster: { service: {} } }),
  file({ cluster: { restoreSnapshot: { snapshot: 's', basePath: 'p' } }, backups: { aws: { bucket: 'b' } } }),
  ...[{ secretKeyRef: { name: 'ca', key: 'k' } }, { configMapKeyRef: { name: 'ca', key: 'k' } }].flatMap((ca) => {
    const endpointUrl = 'https://store.example.com';
    const aws = { bucket: 'b', region: 'eu-west-1', endpointUrl, accessKeyId: 'id', secretAccessKey: secret('s3'), ca };
    const azure_blob = { accountName: 'a', accountKey: secret('azure'), container: 'c', endpointUrl, ca };
    return [
      ...[{ aws }, { azure_blob }, { gcs: { ...gcs, endpointUrl, ca } }].map((backups) => file({ backups })),
      file({ cluster: { restoreSnapshot: { snapshot: 's', ...aws } } }),
    ];
  }),
  ...[{ generate: true }, external, sealed].map((password) =>
    file({ users: [{ name: 'app', password, grants: [], connectionSecret: { name: 'crate-app' } }] }),
  ),
  file({
    backups: { volume: { size: '100Gi' } },
    patches: [{ kind: 'Service', patch: { metadata: { labels: { a: 'b' } } } }],
  }),
  ...[
    [{ aws: { bucket: 'b' } }, { accessKeyId: 'id', secretAccessKey: secret('reader') }],
    [{ azure_blob: { accountName: 'a', accountKey: secret('azure'), container: 'c' } }, {}],
    [{ gcs }, { clientId: 'c', clientEmail: 'reader', privateKeyId: 'i', privateKey: secret('reader') }],
  ].map(([store, credentials]) => file({ backups: { ...store, drill: group({ credentials }) } })),
  file({
    migrations: { files: { 'V1__a.sql': 'SELECT true' }, resolve: [{ id: 'v1-1-a', as: 'done' }] },
    schedules: [{ name: 'check', cron: '0 * * * *', sql: 'SELECT true' }],
  }),
  file({ cluster: { restoreSnapshot: { snapshot: 's', claimName: 'theirs' } } }),
  ...[{ drop: true }, { drop: true, archive: true }, { moveTo: 'cold', replicas: 1 }].map((step) =>
    file({
      nodes: { data: [{ name: 'hot' }, { name: 'cold' }] },
      backups: { aws: { bucket: 'b' } },
      tasks: {},
      lifecycle: [{ table: 'iot.readings', column: 'day', period: 'day', steps: [{ after: '7d', ...step }] }],
    }),
  ),
  file({ nodes: { master: growing, data: [growing] } }),
];

const claim = (storage: string) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  metadata: { name: 'own' },
  spec: { resources: { requests: { storage } } },
});

const TRUST = { 'auth.host_based.config.10.method': 'trust' };
const mounted = { containers: [{ name: 'crate', volumeMounts: [{ mountPath: '/data/data0', subPath: 'x' }] }] };

/** Values for the fields that take one form of text or a map, by the end of their path. */
const PARTICULAR: [RegExp, (n: number) => unknown[]][] = [
  [/cluster\.version$/, (n) => [`6.${n < 5 ? 3 : 4}.${n + 2}`]],
  [/(memory|size|growTo)$/, (n) => [`${n < 5 ? 40 : 200 + n}Gi`]],
  [/upTo$/, (n) => [`${n < 5 ? 1000 + n : 3000 + n}Gi`]],
  [/heap$/, (n) => [`${n < 5 ? 128 : 1024 + n}Mi`]],
  [/cpus?$/, (n) => [n < 5 ? '100m' : `${n}00m`]],
  [/rebuildDelaySeconds$/, (n) => [n < 5 ? n : 10_000 + n]],
  [/backupMaxAgeHours$/, (n) => [n < 5 ? n : 1000 + n]],
  [/sidecar\.(image|nodeImage)$/, (n) => [`example/node:${n < 5 ? `24.${n}.0` : 'latest'}`]],
  [/spec\.drained$/, (n) => [`000000000${n % 10}-0000000000`]],
  [/drained\.abandon$/, (n) => [[`data-hot-${n}`]]],
  [/master\.drain$/, (n) => [n < 5 ? 0 : 3]],
  [/lifecycle\.period$/, (n) => [n < 5 ? 'month' : `${n}d`]],
  [/steps\.after$/, (n) => [`${n}d`]],
  [/steps\.moveTo$/, (n) => [n < 5 ? 'hot' : 'cold']],
  [/steps\.replicas$/, (n) => [n < 5 ? 0 : '0-1']],
  [/(aws|azure_blob|gcs|volume)\.cron$/, (n) => [n < 5 ? `0 ${n} * * 0` : `${n} * * * *`]],
  [/[cC]ron$/, (n) => [n < 5 ? `0 ${n} * * *` : `${n} * * * *`]],
  [/timeZone$/, (n) => [n < 5 ? 'Europe/Vienna' : 'Asia/Tokyo']],
  [/rolloutWindow\.duration$/, (n) => [`${n}h30m`]],
  [/(duration|renewBefore)$/, (n) => [`${n}00h`]],
  [/(issuer|Url)$/, (n) => [`https://host${n}.example.com`]],
  [/encryptedData$/, (n) => [String(n).repeat(100)]],
  [/caFile$/, (n) => [n < 5 ? 'none' : `/db${n}/ca.crt`]],
  [/issuerRef\.kind$/, (n) => [`Issuer${n}`]],
  [/allowedCIDRs$/, (n) => [[`10.${n}.0.0/16`]]],
  [/\.cidr$/, (n) => [`10.${n}.0.0/16`]],
  [/\.roles$/, (n) => [n < 5 ? [] : ['admins']]],
  [/privileges$/, (n) => [[n < 5 ? 'DQL' : 'AL']]],
  [/settings$/, (n) => [n < 5 ? { 'stats.jobs_log_size': n } : TRUST]],
  [/javaOptions$/, (n) => [[n < 5 ? `-Dn=${n}` : '-agentlib:jdwp=transport=dt_socket']]],
  [/tasks\.podTemplate$/, (n) => [{ spec: n < 5 ? { priorityClassName: `p${n}` } : { hostNetwork: true } }]],
  [/drill\.podTemplate$/, (n) => [{ spec: n < 5 ? { priorityClassName: `p${n}` } : { hostPID: true } }]],
  [/podTemplate$/, (n) => [{ spec: n < 5 ? { priorityClassName: `p${n}` } : mounted }]],
  [/tolerations$/, (n) => [[{ key: `taint${n}`, operator: 'Exists' }]]],
  [
    /service\.annotations$/,
    (n) => [n < 5 ? { note: `${n}` } : { 'service.beta.kubernetes.io/aws-load-balancer-type': 'nlb' }],
  ],
  [/networkPolicy$/, (n) => [n < 5, { clients: [{ namespace: `team${n}` }] }]],
  [/migrations\.files$/, (n) => [{ 'V1__a.sql': `SELECT ${n} > 0` }]],
  [/migrations\.(baseline|target)$/, (n) => [n < 5 ? 0 : 1]],
  [/schedules\.sql$/, (n) => [n < 5 ? 'SELECT true' : 'DELETE FROM t']],
  [/extraObjects$/, (n) => [[claim(`${n}Gi`)]]],
  [/patches\.kind$/, (n) => [n < 5 ? 'ConfigMap' : 'Role']],
  [/patches\.name$/, (n) => [n < 5 ? 'crate-db' : 'crate-discovery-db']],
  [/patches\.patch$/, (n) => [{ spec: n < 5 ? { sessionAffinity: 'ClientIP' } : { clusterIP: '10.96.0.9' } }]],
  [/(token|[Pp]assword|ca)\.(secret|configMap)KeyRef$/, (n) => [secret(`secret${n}`).secretKeyRef]],
];

function valuesFor(path: string, schema: JsonSchema & { minimum?: number; maximum?: number }, n: number): unknown[] {
  const particular = PARTICULAR.find(([pattern]) => pattern.test(path));
  if (particular) return particular[1](n);
  if (schema.items) return valuesFor(path, schema.items, n).map((item) => [item]);
  if (schema.anyOf) return schema.anyOf.flatMap((each) => valuesFor(path, each, n));
  if (schema.enum) return n < 5 ? [...schema.enum] : [];
  if (schema.title === 'SecretValue') return [secret(`secret${n}`)];
  if (schema.title) return [];
  if (schema.type === 'boolean') return [n < 5];
  if (schema.type === 'object') return [{ [`NAME${n}`]: `value${n}` }];
  if (schema.type === 'number') return [n / 10];
  return schema.type === 'integer' ? [schema.minimum! + n] : [`value${n}`];
}

/** The field left out, and then set to each value. Those that do not render are passed over. */
export const valuesOf = (path: string, schema: JsonSchema, numbers: readonly number[]): unknown[] => [
  undefined,
  ...numbers.flatMap((n) => valuesFor(path, schema, n)),
];
