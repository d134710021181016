/** The fields that shape the objects beside the StatefulSets. */
import {
  STOP_TIMES,
  type BackupConfig,
  type Credential,
  type Principal,
  type Store,
} from '../../../sidecar/shared/contract';
import { balancerOfService, specOf } from '../../kube/access';
import { CONTAINERS, isExtra, names } from '../../kube/names';
import type { KubeObject } from '../../kube/object';
import type { ClusterView, Service } from '../../kube/reader';
import { BACKUP_MOUNT, RESTORE_MOUNT } from '../../spec/cluster';
import { PROVIDERS } from '../../spec/resolve/stores';
import { byName } from '../change';
import { inWords } from '../privileges';
import { amounts } from './group';
import { LIFECYCLE_FIELDS, LIFECYCLE_SCHEDULE } from './lifecycle';
import { SCHEDULE_FIELDS, SQL_FIELDS } from './migrations';
import { POLICY_FIELDS } from './policy';
import { firstOf, listed, prefixed, secretKey, taskTemplateOf, valueAt, type Fields, type Reading } from './reading';

const PROTOCOLS = ['http', 'postgres'] as const;

export const cronJobOf = (cluster: ClusterView, task: 'converge' | 'backup'): KubeObject | undefined =>
  cluster.objects.get(`CronJob/${names.task(cluster, task)}`);

const routeOf = (
  cluster: ClusterView,
  protocol: (typeof PROTOCOLS)[number],
  ...kinds: string[]
): KubeObject | undefined =>
  kinds.map((kind) => cluster.objects.get(`${kind}/${names.route(cluster, protocol)}`)).find(Boolean);

const perProtocol = (read: (protocol: (typeof PROTOCOLS)[number]) => Fields): Fields => ({
  ...read('http'),
  ...read('postgres'),
});

/** A suspended cluster has no client Service, but its headless one has the same ports. */
export function portFields(cluster: ClusterView): Fields {
  const services = [cluster.service, ...cluster.objects.values()].filter(
    (each) => each?.kind === 'Service' && !isExtra(each),
  ) as Service[];
  const ports = services
    .map(({ spec }) => byName(spec?.ports as { name: string; port: number }[]))
    .find((each) => each.http ?? each.psql);
  return { 'ports.http': ports?.http?.port, 'ports.postgres': ports?.psql?.port };
}

/** Where Traefik or a Gateway takes clients in. */
export const routeFields = (cluster: ClusterView): Fields =>
  perProtocol((protocol) => {
    const traefik = routeOf(cluster, protocol, 'IngressRouteTCP');
    const gateway = routeOf(cluster, protocol, 'TCPRoute', 'TLSRoute');
    return {
      [`traefik.entryPoints.${protocol}`]: listed(valueAt(traefik, 'spec.entryPoints') as string[] | undefined),
      'traefik.ingressClass':
        traefik && (traefik.metadata.annotations?.['kubernetes.io/ingress.class'] ?? 'the default'),
      'gateway.name': valueAt(gateway, 'spec.parentRefs.0.name'),
      'gateway.namespace': gateway && (valueAt(gateway, 'spec.parentRefs.0.namespace') ?? cluster.namespace),
      [`gateway.${protocol}.listener`]: valueAt(gateway, 'spec.parentRefs.0.sectionName'),
      [`gateway.${protocol}.kind`]: gateway?.kind,
    };
  });

/** What decides the certificate that clients see, apart from a keystore of the user's own. */
export function certificateFields(cluster: ClusterView): Fields {
  const [tls, certificate] = [
    valueAt(firstOf(cluster, 'IngressRouteTCP'), 'spec.tls'),
    firstOf(cluster, 'Certificate'),
  ];
  return {
    'traefik.terminateTls.secretName': valueAt(tls, 'secretName'),
    'traefik.terminateTls.certResolver': valueAt(tls, 'certResolver'),
    ...prefixed('ssl.certManager.issuerRef.', valueAt(certificate, 'spec.issuerRef')),
  };
}

export const providerOf = ({ type }: Store): string =>
  Object.entries(PROVIDERS).find(([, each]) => each.type === type)?.[0] ?? type;

const keepInWords = ({ keep }: BackupConfig): string =>
  typeof keep === 'number'
    ? String(keep)
    : Object.entries(keep)
        .map(([kind, count]) => (kind === 'last' ? `the newest ${count}` : `${count} ${kind}`))
        .join(', ');

const MOUNTS = new RegExp(`^(${BACKUP_MOUNT}|${RESTORE_MOUNT})/`);

export function storeFields(store: Store | undefined): Fields {
  const fields = Object.entries(Object.values(PROVIDERS).find(({ type }) => type === store?.type)?.options ?? {});
  return Object.fromEntries(
    Object.entries(store?.options ?? {}).map(([option, value]) => [
      fields.find(([, each]) => each === option)?.[0] ?? option,
      typeof value === 'string' ? value.replace(MOUNTS, '') : secretKey(value),
    ]),
  );
}

export const passwordSource = (cluster: ClusterView, { password, generate }: Principal): unknown =>
  credentialSource(cluster, password && { ...password, generated: generate !== undefined });

function principalFields(cluster: ClusterView, principal: Principal): Fields {
  const { kind, name, generate, connection, jwt, privileges, unrestricted, roles } = principal;
  return prefixed(`${kind} ${name}, `, {
    password: passwordSource(cluster, principal),
    'password.rotate': generate?.rotate,
    connectionSecret: connection && `${connection.namespace}/${connection.name}`,
    'connectionSecret.host': connection?.host,
    'jwt.issuer': jwt?.iss,
    'jwt.username': jwt?.username,
    'jwt.audience': jwt?.aud,
    grants: unrestricted ? 'left out, which means ALL' : inWords(privileges) || undefined,
    roles: listed(roles),
  });
}

export function credentialSource({ objects }: ClusterView, credential: Credential | undefined): unknown {
  if (!credential || credential.generated) return credential && 'generated';
  const external = objects.get(`ExternalSecret/${credential.name}`);
  if (objects.has(`SealedSecret/${credential.name}`)) return 'sealedSecret';
  if (!external) return secretKey(credential);
  const { key, property, version } = valueAt(external, 'spec.data.0.remoteRef') as Fields;
  return {
    externalSecret: { secretStoreRef: valueAt(external, 'spec.secretStoreRef'), remoteRef: { key, property, version } },
  };
}

export function backupAlertHours(cluster: ClusterView): number | undefined {
  const rules = valueAt(firstOf(cluster, 'PrometheusRule'), 'spec.groups.0.rules') ?? [];
  const overdue = (rules as { alert?: string; expr: string }[]).find(({ alert }) => alert?.endsWith('BackupOverdue'));
  return Number(/\[(\d+)h\]/.exec(overdue?.expr ?? '')?.[1]) || undefined;
}

/** These come from objects that a suspended cluster lacks, and are compared only while both renders run. */
export const RUNNING_FIELDS: readonly Reading<[ClusterView]>[] = [
  LIFECYCLE_SCHEDULE,
  SCHEDULE_FIELDS,
  {
    read: routeFields,
    covers: /Route\S+ .*(entryPoints|ingress\.class|parentRefs\[.*)$|^TLSOption\/.*ingress\.class$/,
  },
  { read: certificateFields, covers: /^Certificate\/\S+ spec\.issuerRef|^IngressRouteTCP\/\S+ spec\.tls\./ },
  {
    read: (cluster) => ({ 'gateway.tcpRouteVersion': firstOf(cluster, 'TCPRoute')?.apiVersion.split('/')[1] }),
    covers: /^TCPRoute\/\S+ apiVersion/,
  },
  {
    read: ({ service }) => ({
      'service.name': service?.metadata.name,
      'service.loadBalancerClass': specOf(service).loadBalancerClass,
    }),
    covers: /loadBalancerClass$|(services|backendRefs)\[[^\]]+\]$/,
  },
  {
    read: ({ service }) => ({
      platform:
        specOf(service).type === 'LoadBalancer'
          ? balancerOfService(service).platform.replace(/^generic$/, '') || undefined
          : undefined,
    }),
  },
  {
    read: (cluster) => ({
      'tasks.periodic': cronJobOf(cluster, 'converge') !== undefined,
      ...Object.fromEntries(
        (['converge', 'backup'] as const).flatMap((task) => {
          const { backup } = cluster.config ?? {};
          const owner = task === 'converge' ? 'tasks' : `backups.${backup && providerOf(backup.store)}`;
          const spec = cronJobOf(cluster, task)?.spec as Fields | undefined;
          return [
            [`${owner}.cron`, spec?.schedule],
            [`${owner}.timeZone`, spec?.timeZone === 'Etc/UTC' ? undefined : spec?.timeZone],
          ];
        }),
      ),
    }),
    covers: /^CronJob\/\S+ spec\.(schedule|timeZone)$/,
  },
  {
    read: (cluster) => {
      const pod = taskTemplateOf(cluster)?.spec;
      return {
        ...amounts('tasks.resources.', byName(pod?.containers)[CONTAINERS.task]),
        ...prefixed('tasks.nodeSelector.', pod?.nodeSelector),
        'tasks.tolerations': pod?.tolerations,
        'tasks.imagePullSecrets': listed(pod?.imagePullSecrets?.map(({ name }) => name)),
      };
    },
    covers: /^(Cron)?Job\/.*spec\.(containers\[task\]\.resources\.|nodeSelector|tolerations|imagePullSecrets)/,
  },
  {
    read: (cluster) => ({
      'monitoring.alerts': firstOf(cluster, 'PrometheusRule') !== undefined,
      'monitoring.backupMaxAgeHours': backupAlertHours(cluster),
    }),
    covers: /^PrometheusRule\/.*\[\w*Backup\w*\]/,
  },
];

const CONFIG = String.raw`^ConfigMap/\S+ data\.config\.json\.`;

export const CLUSTER_FIELDS: readonly Reading<[ClusterView]>[] = [
  {
    read: ({ suspended }) => ({ suspended }),
    covers: /^StatefulSet\/\S+ (spec\.replicas|.*cloud\.crate\.io\/access)$/,
  },
  { read: ({ accept }) => ({ accept: listed(accept) }), covers: /cloud\.crate\.io\/accept$/ },
  {
    read: ({ access: { mode } }) =>
      mode === 'nodeport' ? { exposure: 'clusterip', 'service.type': 'NodePort' } : { exposure: mode },
    covers: /^Service\/\S+ spec\.(type|externalTrafficPolicy)$/,
  },
  {
    read: ({ access }) => ({ allowedCIDRs: listed(access.allowedCIDRs) }),
    covers: /(SourceRanges|\.sourceRange|\.middlewares\[cratedb-allow-.*\])$/,
  },
  {
    read: ({ access }) => ({ externalDNS: access.hostName }),
    covers: /external-dns\.[\w.]+\/hostname$|\.match$|spec\.hostnames$/,
  },
  { read: ({ access }) => ({ 'traefik.terminateTls': access.terminatesTls }), covers: /spec\.tls\.options|\.match$/ },
  { read: portFields, covers: /^Service\/.*\]\.port$|Route\S* .*\]\.port$|Route(TCP)?\/.*\]\.port$/ },
  {
    read: (cluster) => {
      const spec = firstOf(cluster, 'Certificate')?.spec as
        { dnsNames?: string[]; duration?: string; renewBefore?: string } | undefined;
      const [duration, renewBefore] = [spec?.duration, spec?.renewBefore].map((hours) => hours?.replace(/0m0s$/, ''));
      return prefixed('ssl.certManager.', { dnsNames: listed(spec?.dnsNames), duration, renewBefore });
    },
    covers: /^Certificate\/\S+ spec\.(dnsNames|commonName|duration|renewBefore)$/,
  },
  {
    read: (cluster) => {
      const data = cluster.objects.get(`ConfigMap/${names.topology(cluster)}`)?.data as Fields | undefined;
      return { stopPauseSeconds: data?.[STOP_TIMES.pause], rebuildDelaySeconds: data?.[STOP_TIMES.rebuildDelay] };
    },
    covers: new RegExp(`data\\.(${Object.values(STOP_TIMES).join('|')})$`),
  },
  { read: ({ config }) => ({ version: config?.version }), covers: new RegExp(`${CONFIG}version$`) },
  { read: ({ config }) => prefixed('setting ', config?.settings), covers: new RegExp(`${CONFIG}settings\\.`) },
  {
    read: (cluster) =>
      Object.assign({}, ...(cluster.config?.principals ?? []).map((each) => principalFields(cluster, each))) as Fields,
    covers: new RegExp(`${CONFIG}principals\\[|^ExternalSecret/crate-user-\\S+ spec\\.(secretStoreRef|data)`),
  },
  {
    read: ({ config: { backup } = {} }) =>
      backup
        ? prefixed('backups.', {
            ...prefixed(`${providerOf(backup.store)}.`, { ...storeFields(backup.store), keep: keepInWords(backup) }),
            ifLost: backup.ifLost,
            skipBlobTables: backup.skipBlobTables,
          })
        : {},
    covers: new RegExp(`${CONFIG}backup\\.(keep|ifLost|skipBlobTables|store\\.(type|options))`),
  },
  {
    read: ({ config: { restore } = {} }) =>
      prefixed(
        'restoreSnapshot.',
        restore && {
          snapshot: restore.request.snapshot,
          type: restore.implied ? undefined : restore.request.type,
          tables: listed(restore.request.tables.map((table) => table.join('.'))),
          sections: listed(restore.request.sections),
          partitions:
            restore.request.partitions.length > 0
              ? restore.request.partitions.map(({ table, columns }) => ({ table_ident: table.join('.'), columns }))
              : undefined,
          backupProvider: providerOf(restore.store),
          ...storeFields(restore.store),
        },
      ),
    covers: new RegExp(`${CONFIG}restore\\.(request|implied|own|store\\.(type|options))`),
  },
  {
    read: (cluster) => ({
      'secrets.systemPassword': credentialSource(cluster, cluster.config?.systemPassword),
      'secrets.token': credentialSource(
        cluster,
        cluster.config?.sql.via === 'sidecar' ? cluster.config.sql.token : undefined,
      ),
    }),
    covers: new RegExp(
      `${CONFIG}(systemPassword|sql\\.token)|^ExternalSecret/\\S+ spec\\.(secretStoreRef|data)|\\[(BOOTSTRAP_TOKEN|crate-token)\\]\\.`,
    ),
  },
  {
    read: (cluster) => ({
      createNamespace: firstOf(cluster, 'Namespace') !== undefined,
      networkPolicy: cluster.objects.has(`NetworkPolicy/${names.policy(cluster)}`),
      'monitoring.podMonitor': firstOf(cluster, 'PodMonitor') !== undefined,
      'monitoring.dashboard': cluster.objects.has(`ConfigMap/${names.dashboard(cluster)}`),
    }),
  },
  {
    read: (cluster) => {
      const claim = firstOf(cluster, 'PersistentVolumeClaim');
      return {
        'backups.volume.size': valueAt(claim, 'spec.resources.requests.storage'),
        'backups.volume.storageClass': valueAt(claim, 'spec.storageClassName'),
      };
    },
    covers: /^PersistentVolumeClaim\/\S+ spec\.(resources\.requests\.storage|storageClassName)$/,
  },
  SQL_FIELDS,
  LIFECYCLE_FIELDS,
  ...POLICY_FIELDS,
];
