/** The fields that shape a group's StatefulSet. */
import { ANNOTATIONS, CONTAINERS, ZONE_LABEL } from '../../kube/names';
import type { Container, EnvVar } from '../../kube/object';
import { crateContainerOf, imageOf, type ClusterView, type GroupView } from '../../kube/reader';
import { byName } from '../change';
import { settingValues } from '../objects';
import { listed, prefixed, secretKey, valueAt, type Fields, type Reading } from './reading';

type GroupReading = Reading<[group: GroupView, cluster: ClusterView]>;

const crateOf = ({ template }: GroupView): Partial<Container> => crateContainerOf(template) ?? {};
const sidecarOf = ({ template }: GroupView): Container | undefined =>
  byName(template.spec?.initContainers)[CONTAINERS.sidecar];
const envOf = (group: GroupView): Record<string, EnvVar> => byName(crateOf(group).env);
const setting = (group: GroupView, name: string): string | undefined => settingValues(group)[name];

export const amounts = (prefix: string, { resources }: Partial<Container> = {}): Fields => ({
  ...prefixed(`${prefix}requests.`, resources?.requests),
  ...prefixed(`${prefix}limits.`, resources?.limits),
});

/** The renderer doubles each dollar sign for the kubelet. */
const envValue = (variable: EnvVar | undefined): unknown =>
  variable &&
  (secretKey(variable.valueFrom?.secretKeyRef) ?? variable.valueFrom ?? variable.value?.replaceAll('$$', '$') ?? '');

/** The user's options are quoted, and come after the renderer's own. */
export const javaOptionsOf = (group: GroupView): string | undefined =>
  / ('.*)/.exec(String(envValue(envOf(group).CRATE_JAVA_OPTS)))?.[1];

export const zoneOf = (group: GroupView): string | undefined =>
  group.template.spec?.nodeSelector?.[ZONE_LABEL] ?? setting(group, 'node.attr.zone')?.match(/^[^$]+$/)?.[0];

export function keystoreOf({ template }: GroupView): ReturnType<typeof secretKey> {
  const secret = byName(template.spec?.volumes).keystore?.secret;
  return secret && secretKey({ name: secret.secretName, key: secret.items?.[0]?.key });
}

/** Settings that other fields stand for. */
const FOLLOWING =
  /^(cluster\.name|node\.(master|attr\.zone|store\.allow_mmap)|path\.data|blobs\.path|discovery\.seed_hosts|ssl\.(keystore_.*|http\..*|psql\..*|transport\.mode)|auth\.host_based\.(jwt\..*|config\.(97\..*|9[89]\.ssl)))$/;

const SCRIPT = String.raw`\[crate\]\.(command|lifecycle\.preStop\.exec\.command|readinessProbe\.exec\.command)$`;
const orScript = (leaves: RegExp): RegExp => new RegExp(`${leaves.source}|${SCRIPT}`);

const innerPath = (paths: string | undefined): string | undefined =>
  paths?.split(',')[0]?.replace(/^\/data\/data0(\/|$)/, '') || '.';

/** Those of one group that are beside its pod template. */
const BESIDE_PODS: readonly GroupReading[] = [
  { read: ({ replicas }) => ({ replicas }), covers: / spec\.replicas$|\/replicas$/ },
  { read: ({ drain }) => ({ drain: drain || undefined }), covers: /\/drain$/ },
  {
    read: ({ held }) => ({ hold: held }),
    covers: /updateStrategy\.(type|rollingUpdate(\.partition)?)$|cloud\.crate\.io\/hold$/,
  },
  { read: ({ growTo }) => ({ growTo }), covers: /\/grow-to$/ },
  { read: ({ masterEligible }) => ({ 'master-eligible': masterEligible }), covers: /\/master-eligible$|node\.master$/ },
  {
    read: ({ claims }) => ({
      'disk.size': claims[0]?.spec.resources.requests.storage,
      'disk.count': claims.length,
      'disk.storageClass': claims[0]?.spec.storageClassName,
      'adopt.claimTemplate': claims[0]?.metadata.name,
    }),
    covers:
      /ClaimTemplates\[\d+\](\.spec\.(resources|storageClassName).*|\.metadata\.name)?$|volumeMounts\[\/data\/data\d+\](\.name)?$|(path\.data|blobs\.path)$/,
  },
  {
    read: ({ claims }) => ({
      ...prefixed('disk.labels.', claims[0]?.metadata.labels),
      ...prefixed('disk.annotations.', claims[0]?.metadata.annotations),
    }),
    covers: /ClaimTemplates\[\d+\]\.metadata\.(labels|annotations)\./,
  },
];

/** Those of one group that are in its pod template. */
const IN_PODS: readonly GroupReading[] = [
  { read: (group) => amounts('', crateOf(group)), covers: /\[(crate|init-sysctl)\]\.resources\.(requests|limits)\./ },
  {
    read: (group) => ({ heap: envOf(group).CRATE_HEAP_SIZE?.value?.replace(/m$/, 'Mi') }),
    covers: /\[CRATE_HEAP_SIZE\]/,
  },
  { read: (group) => ({ javaOptions: javaOptionsOf(group) }), covers: /\[CRATE_JAVA_OPTS\]/ },
  {
    read: (group) => ({
      'adopt.dataPath': innerPath(setting(group, 'path.data')),
      'adopt.blobsPath': innerPath(setting(group, 'blobs.path')),
    }),
    covers: orScript(/(path\.data|blobs\.path)$/),
  },
  {
    read: (group) => ({ zone: zoneOf(group) }),
    covers: orScript(/nodeSelector\.topology\.kubernetes\.io\/zone$|node\.attr\.zone$|\[CRATE_ZONE\]/),
  },
  {
    read: ({ template: { spec } }) => ({
      nodepool:
        spec?.nodeSelector?.cratedb ??
        (valueAt(spec, 'affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution')
          ? 'dedicated'
          : undefined),
    }),
    covers: /nodeSelector\.cratedb$|affinity\.podAntiAffinity\.\w+\[(0|kubernetes\.io\/hostname)\]$/,
  },
  { read: ({ template }) => prefixed('labels.', template.metadata?.labels), covers: /template\.metadata\.labels\./ },
  {
    read: ({ template }) => {
      const { [ANNOTATIONS.config]: _, [ANNOTATIONS.restart]: restart, ...own } = template.metadata?.annotations ?? {};
      return { restart, ...prefixed('annotations.', own) };
    },
    covers: /template\.metadata\.annotations\.(?!cloud\.crate\.io\/crate-yml)/,
  },
  {
    read: (group) =>
      Object.fromEntries(
        Object.entries(envOf(group))
          .filter(([name]) => !/^(CRATE_(HEAP_SIZE|JAVA_OPTS|ZONE)|KEYSTORE_(KEY_)?PASSWORD)$/.test(name))
          .map(([name, variable]) => [`env.${name}`, envValue(variable)]),
      ),
    covers: /\[crate\]\.env\[(?!CRATE_(HEAP_SIZE|JAVA_OPTS|ZONE)\]|KEYSTORE_(KEY_)?PASSWORD\])/,
  },
];

/** Those that the file usually sets for all groups at once. They name a group only where the groups differ. */
export const SHARED_FIELDS: readonly GroupReading[] = [
  {
    read: (group) => {
      const { repository, tag, digest } = imageOf(crateOf(group));
      return { version: `${tag ?? 'latest'}${digest ? `@${digest}` : ''}`, imageRegistry: repository };
    },
    covers: /\[(crate|init-sysctl)\]\.image$|\[crate\]\.command$/,
  },
  { read: (group) => ({ 'cluster.name': setting(group, 'cluster.name') }), covers: /cluster\.name$/ },
  {
    read: ({ template }) => ({ imagePullSecrets: listed(template.spec?.imagePullSecrets?.map(({ name }) => name)) }),
    covers: /\.imagePullSecrets/,
  },
  {
    read: (group) => {
      const [, name, domain] = /^([^.]+)\.[^.]+\.svc\.(.*)$/.exec(setting(group, 'discovery.seed_hosts') ?? '') ?? [];
      return name ? { 'service.discoveryName': name, domain } : {};
    },
    covers: /discovery\.seed_hosts$/,
  },
  {
    read: (group) => {
      const mode = { true: 'enabled', false: 'disabled' }[setting(group, 'node.store.allow_mmap') ?? ''] ?? 'auto';
      return { memoryMapping: byName(group.template.spec?.initContainers)['init-sysctl'] ? 'sysctl' : mode };
    },
    covers: orScript(/allow_mmap$|\[init-sysctl\]$/),
  },
  {
    read: ({ template }) => ({ stopGracePeriodSeconds: template.spec?.terminationGracePeriodSeconds }),
    covers: orScript(/terminationGracePeriodSeconds$/),
  },
  {
    read: (group) => ({ zoneAwareness: setting(group, 'cluster.routing.allocation.awareness.attributes') === 'zone' }),
    covers: orScript(/node\.attr\.zone$|\[CRATE_ZONE\]/),
  },
  {
    read: (group) => ({
      'jwt.issuer': setting(group, 'auth.host_based.jwt.iss'),
      'jwt.audience': setting(group, 'auth.host_based.jwt.aud'),
    }),
    covers: /auth\.host_based\.jwt\.(iss|aud)$/,
  },
  {
    read: (group) => {
      if (setting(group, 'ssl.http.enabled') !== 'true') return { ssl: 'off' };
      return {
        ssl: 'on',
        'ssl.keystore': keystoreOf(group),
        'ssl.keystorePassword': secretKey(envOf(group).KEYSTORE_PASSWORD?.valueFrom?.secretKeyRef),
        'ssl.keystoreKeyPassword': secretKey(envOf(group).KEYSTORE_KEY_PASSWORD?.valueFrom?.secretKeyRef),
        'ssl.allowPlaintext': setting(group, 'auth.host_based.config.99.ssl') !== 'on',
        'ssl.nodeToNode': setting(group, 'ssl.transport.mode') === 'on',
      };
    },
    covers:
      /crate-yml\.(ssl\.(keystore_|http|psql|transport)|auth\.host_based\.config\.(97\.|9[89]\.ssl))|\[(keystore|\/var\/lib\/crate\/ssl|KEYSTORE_\w+|CRATE_HTTP_URL)\]|readinessProbe\.exec/,
  },
  {
    read: (group) => ({ 'sidecar.enabled': sidecarOf(group) !== undefined }),
    covers: orScript(/\[(crate-control|crate-run|crate-token|runtime|\/run\/crate)\]$|readinessProbe\.(exec|httpGet)/),
  },
  { read: (group) => amounts('sidecar.resources.', sidecarOf(group)), covers: /\[crate-control\]\.resources\./ },
  {
    read: (group) => ({
      [byName(group.template.spec?.volumes).runtime ? 'sidecar.nodeImage' : 'sidecar.image']: sidecarOf(group)?.image,
    }),
    covers: /\[crate-control\]\.image$|\[(runtime|\/opt\/crate-control)\]$/,
  },
  {
    read: (group) => ({
      'ports.prometheus': sidecarOf(group)?.ports?.find(({ name }) => name === 'metrics')?.containerPort,
    }),
    covers: /\[METRICS_PORT\]|ports\[metrics\]\.containerPort/,
  },
  {
    read: ({ template }) => ({
      "the store's ca": byName(template.spec?.volumes)['store-ca']?.projected?.sources?.map(({ secret, configMap }) => {
        const { name, items } = secret ?? configMap ?? {};
        return { [secret ? 'secretKeyRef' : 'configMapKeyRef']: { name, key: items?.[0]?.key } };
      }),
    }),
    covers: /\[(\/var\/lib\/crate\/)?store-ca\]/,
  },
  {
    read: ({ template }) => ({
      'backups.volume.claimName': byName(template.spec?.volumes).backups?.persistentVolumeClaim?.claimName,
    }),
    covers: /\[\/?backups\]/,
  },
  {
    read: ({ template }) => ({
      'restoreSnapshot.claimName': byName(template.spec?.volumes).restore?.persistentVolumeClaim?.claimName,
    }),
    covers: /\[\/?restore\]/,
  },
  {
    read: (group) =>
      prefixed(
        'setting ',
        Object.fromEntries(Object.entries(settingValues(group)).filter(([name]) => !FOLLOWING.test(name))),
      ),
    covers: new RegExp(String.raw`/crate-yml\.(?!${FOLLOWING.source.slice(1)})`),
  },
];

export const GROUP_FIELDS: readonly GroupReading[] = [...BESIDE_PODS, ...IN_PODS];

/** Those that cannot differ while the pod template is the same. */
export const POD_FIELDS: ReadonlySet<GroupReading> = new Set([...IN_PODS, ...SHARED_FIELDS]);
