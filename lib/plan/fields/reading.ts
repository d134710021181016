/** Reads fields of the cluster file back from the objects, so that they are also right after a patch. */
import type { SecretKey } from '../../../sidecar/shared/contract';
import { isMap } from '../../base/json';
import { isExtra } from '../../kube/names';
import type { KubeObject, PodTemplate } from '../../kube/object';
import type { ClusterView } from '../../kube/reader';

/** Values by the names of their fields. */
export type Fields = Readonly<Record<string, unknown>>;

export interface Reading<Source extends unknown[]> {
  readonly read: (...source: Source) => Fields;
  /** The leaves, as `Kind/name path`, that say the same in Kubernetes' words. They are left out when a field differs. */
  readonly covers?: RegExp;
}

export function valueAt(object: unknown, path: string): unknown {
  let value = object;
  for (const key of path.split('.')) {
    if (typeof value !== 'object' || value === null) return undefined;
    value = (value as Fields)[key];
  }
  return value;
}

export function prefixed(prefix: string, fields: unknown): Fields {
  const named = Object.create(null) as Record<string, unknown>;
  if (isMap(fields)) for (const name of Object.keys(fields)) named[prefix + name] = fields[name];
  return named;
}

export const listed = (items: readonly unknown[] = []): string | undefined => items.join(', ') || undefined;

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
