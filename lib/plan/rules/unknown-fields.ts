/**
 * A field passes in silence only if it is listed here. So one that is added to the schema gets a warning whenever it
 * changes, until someone has decided what can go wrong with it.
 */
import { longestGapHours } from '../../../sidecar/shared/cron';
import { parseQuantity } from '../../../sidecar/shared/quantity';
import { onlyIn } from '../../base/json';
import { warn, type Change, type Found } from '../change';
import { changedFields, type ChangedField } from '../fields';
import { taskTemplateOf } from './readers';

/** `a.{b,c}` stands for `a.b` and `a.c`. */
function expanded(pattern: string): string[] {
  const [, start, choices, end] = /^(.*?)\{(.*?)\}(.*)$/.exec(pattern) ?? [];
  return choices?.split(',').flatMap((choice) => expanded(`${start}${choice}${end}`)) ?? [pattern];
}

const GROUP = 'nodes.{master,data}';
const STORE = 'backups.{aws,azure_blob,gcs,volume}';
const LOGIN = 'accessKeyId,secretAccessKey,accountKey,clientId,clientEmail,privateKeyId,privateKey';
const PLACE = 'bucket,region,endpointUrl,accountName,container,claimName,basePath,ca.secretKeyRef,ca.configMapKeyRef';
const SOURCE =
  '{secretKeyRef,sealedSecret.encryptedData,externalSecret.secretStoreRef.name,externalSecret.secretStoreRef.kind,externalSecret.remoteRef.key,externalSecret.remoteRef.property,externalSecret.remoteRef.version}';

/** Either no value of these does harm, or the other rules find those that do. */
const JUDGED = [
  '{platform,openshift.scc,suspended,rollout,accept,drained.abandon,createNamespace,patches,grandCentral.jwkUrl}',
  'cluster.{version,name,imageRegistry,imagePullSecrets,domain,memoryMapping,restart,zoneAwareness,settings}',
  'cluster.{stopGracePeriodSeconds,stopPauseSeconds,rebuildDelaySeconds,jwt.issuer,jwt.audience}',
  `cluster.restoreSnapshot.{snapshot,type,tables,sections,partitions,backupProvider,${PLACE},${LOGIN}}`,
  'cluster.{exposure,externalDNS,allowedCIDRs}',
  'cluster.service.{annotations,type,loadBalancerClass,name,discoveryName}',
  'cluster.traefik.{entryPoints.http,entryPoints.postgres,ingressClass,terminateTls.secretName,terminateTls.certResolver}',
  'cluster.gateway.{name,namespace,tcpRouteVersion,http.listener,http.kind,postgres.listener,postgres.kind}',
  'cluster.ssl.{generate,keystore,keystorePassword,keystoreKeyPassword,allowPlaintext,nodeToNode}',
  'cluster.ssl.certManager.{issuerRef.name,issuerRef.kind,issuerRef.group,dnsNames,duration,renewBefore}',
  `${GROUP}.{replicas,drain,hold,restart,zone,labels,annotations,settings,javaOptions,env,podTemplate}`,
  `${GROUP}.resources.{requests.cpu,requests.memory,limits.cpu,limits.memory,cpus,memory,heap,heapRatio}`,
  `${GROUP}.resources.disk.{size,count,storageClass,labels,annotations,growTo,autoGrow.upTo}`,
  'nodes.data.adopt.{statefulSet,claimTemplate,dataPath,blobsPath}',
  'networkPolicy.{clients,exposureFrom}',
  'ports.{http,postgres,prometheus}',
  'sidecar.{enabled,image,nodeImage,callers}',
  'tasks.{periodic,cron,lifecycleCron,timeZone,imagePullSecrets,podTemplate}',
  'rolloutWindow.timeZone',
  `{secrets.token,secrets.systemPassword,users.password}.${SOURCE}`,
  'users.{password.generate,password.rotate,jwt.issuer,jwt.username,jwt.audience}',
  'users.connectionSecret.{name,namespace,host,caFile}',
  '{users,roles}.{grants,roles}',
  `${STORE}.{${PLACE},${LOGIN},projectId,size,storageClass,cron,timeZone}`,
  `${STORE}.keep.{hourly,daily,weekly,monthly}`,
  'backups.ifLost',
  'backups.drill.{cron,timeZone,queries,tables,podTemplate}',
  `backups.drill.credentials.{${LOGIN}}`,
  'migrations.{path,target,baseline,resolve}',
  'schedules.{cron,timeZone}',
  'lifecycle.{column,period,timeColumn,steps,dryRun}',
  'monitoring.{namespace,podMonitor,alerts,dashboard,labels,backupMaxAgeHours}',
];

type IsEveryday = (field: ChangedField, change: Change) => boolean;

/** A pool that a toleration names too has been written twice, and so is hardly misspelt. */
const isTolerated: IsEveryday = ({ after }, { asRunning }) =>
  after === undefined ||
  (taskTemplateOf(asRunning.after)?.spec?.tolerations ?? []).some(({ key, value }) => after === (value ?? key));

const atMost =
  (most: string): IsEveryday =>
  ({ before, after }) =>
    !(parseQuantity(after as string) > Math.max(parseQuantity(most), parseQuantity(before as string) || 0));

/** A drill that comes or goes has no run to spoil. */
const growsInDrill: IsEveryday = ({ before, after }, change) =>
  !(change.before.config?.drill && change.after.config?.drill) ||
  after === undefined ||
  parseQuantity(after as string) >= parseQuantity(before as string);

const NO_HOST = 'If no host fits, no task starts, and so no backup.';
const BEHIND = 'Upgrades and other restarts may wait for a long time.';

/** These are everyday work with some values only. */
const BOUNDED: readonly (readonly [fields: string, isEveryday: IsEveryday, otherwise: string])[] = [
  ['tasks.nodeSelector', isTolerated, NO_HOST],
  [
    'tasks.tolerations',
    ({ before = [], after = [] }) => onlyIn(before as unknown[], after as unknown[]).length === 0,
    NO_HOST,
  ],
  ['{tasks,sidecar}.resources.{requests,limits}.cpu', atMost('2'), 'No host may have room for the pod.'],
  ['{tasks,sidecar}.resources.{requests,limits}.memory', atMost('4Gi'), 'No host may have room for the pod.'],
  [
    `${GROUP}.nodepool`,
    ({ isWhole, after }) => isWhole || after === undefined,
    'If no such host can reach its disk, the first pod to restart stays Pending.',
  ],
  ['rolloutWindow.cron', ({ after = '@daily' }) => longestGapHours(after as string) <= 36 * 24, BEHIND],
  [
    'rolloutWindow.duration',
    ({ after }, { restarts }) => (after ? !/^[12]?\dm$/.test(after as string) : restarts.length === 0),
    'A short window replaces few pods each time, and with none the nodes restart at once.',
  ],
  ['backups.skipBlobTables', ({ after }) => after !== true, 'Blob tables then have no backup, and nothing says so.'],
  [
    'backups.drill.{timeoutMinutes,resources.heap,resources.disk.size,resources.disk.storageClass}',
    growsInDrill,
    'Each drill may fail.',
  ],
  ['backups.drill.resources.{requests,limits}.{cpu,memory}', growsInDrill, 'Each drill may fail.'],
];

const keysOf = (pattern: string): string[] => expanded(`spec.${pattern}`);

const bounds = new Map(BOUNDED.flatMap(([fields, ...rest]) => keysOf(fields).map((key) => [key, rest] as const)));

/** A section stands for itself when it comes or goes with no fields, changes its order, or is a plain value. */
const withSections = (key: string): string[] => key.split('.').map((_, i, steps) => steps.slice(0, i + 1).join('.'));

const listed = new Set(
  [...JUDGED.flatMap(keysOf), ...bounds.keys(), ...expanded('metadata.{name,environment,labels,annotations}')].flatMap(
    withSections,
  ),
);

export function* fieldFindings(change: Change): Iterable<Found> {
  const { before, after } = change.sides;
  if (!before.record || !after.record) return;
  for (const field of changedFields(before.record.file, after.record.file)) {
    const { key, path, shown } = field;
    const [isEveryday, effect = 'plan cannot tell what that does to a running cluster.'] = bounds.get(key) ?? [];
    if (isEveryday ? isEveryday(field, change) : listed.has(key)) continue;
    yield warn(
      'unchecked',
      [path, field.after],
      `This changes ${shown.field} from ${shown.before ?? 'none'} to ${shown.after ?? 'none'}. ${effect}`,
      'Check the value, and look at "status" after the merge.',
    );
  }
}
