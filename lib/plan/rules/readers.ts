/** Reads from a cluster's final objects what several rules ask about. */
import type { Credential, Principal, SecretKey, Store } from '../../../sidecar/shared/contract';
import type { SingleTask } from '../../../sidecar/shared/tasks';
import { valueAt } from '../../base/json';
import { isExtra, names } from '../../kube/names';
import type { KubeObject, PodTemplate } from '../../kube/object';
import type { ClusterView } from '../../kube/reader';
import { BACKUP_MOUNT, RESTORE_MOUNT } from '../../spec/cluster';
import { PROVIDERS } from '../../spec/resolve/stores';

/** Values by the names of their fields. */
export type Fields = Readonly<Record<string, unknown>>;

export const secretKey = (secret: Partial<SecretKey> | undefined): { secretKeyRef: Partial<SecretKey> } | undefined =>
  secret && { secretKeyRef: { name: secret.name, key: secret.key } };

/** Among the renderer's own objects. */
export function firstOf({ objects }: ClusterView, ...kinds: string[]): KubeObject | undefined {
  for (const object of objects.values()) if (kinds.includes(object.kind) && !isExtra(object)) return object;
  return undefined;
}

/** The pod template of the converge Job, which the CronJobs share. A suspended cluster has none. */
export const taskTemplateOf = (cluster: ClusterView): PodTemplate | undefined =>
  valueAt(firstOf(cluster, 'Job'), 'spec.template') as PodTemplate | undefined;

export const cronJobOf = (cluster: ClusterView, task: SingleTask): KubeObject | undefined =>
  cluster.objects.get(`CronJob/${names.task(cluster, task)}`);

export const providerOf = ({ type }: Store): string =>
  Object.entries(PROVIDERS).find(([, each]) => each.type === type)?.[0] ?? type;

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

export const storeSecrets = (store: Store | undefined): SecretKey[] =>
  Object.values(store?.options ?? {}).filter((value) => typeof value !== 'string');

export const passwordSource = (cluster: ClusterView, { password, generate }: Principal): unknown =>
  credentialSource(cluster, password && { ...password, generated: generate !== undefined });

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

export const drillJobOf = (cluster: ClusterView): KubeObject | undefined =>
  cluster.objects.get(`CronJob/${names.drill(cluster)}`);

export const drillTemplateOf = (cluster: ClusterView): PodTemplate =>
  valueAt(drillJobOf(cluster), 'spec.jobTemplate.spec.template') ?? {};

/** Undefined for a CronJob that is suspended, or not there. */
export const scheduleOf = (job: KubeObject | undefined): string | undefined =>
  valueAt(job, 'spec.suspend') ? undefined : (valueAt(job, 'spec.schedule') as string | undefined);
