import { createHash } from 'node:crypto';
import type { k8s } from 'cdk8s-plus-28';

/** A Kubernetes object as it goes over the wire. */
export interface KubeObject {
  /** The API group and version. */
  readonly apiVersion: string;
  /** The kind of object. */
  readonly kind: string;
  /** Its name, namespace, labels and annotations. */
  readonly metadata: {
    readonly name: string;
    readonly namespace?: string;
    readonly labels?: Readonly<Record<string, string>>;
    readonly annotations?: Readonly<Record<string, string>>;
  };
  /** The fields of that kind, such as `spec` or `data`. */
  readonly [field: string]: unknown;
}

/** The fields in use here that the bindings spell differently. */
interface WireNames {
  clusterIp: 'clusterIP';
  downwardApi: 'downwardAPI';
}

/**
 * A generated cdk8s binding, in wire format: enums and wrappers such as Quantity become plain values.
 * The builders are checked against the bindings but never load them, which keeps the CLI fast, and keeps
 * the bindings from dropping fields that they do not know from a user's podTemplate.
 */
export type Wire<T> = T extends string
  ? `${T}`
  : T extends readonly (infer Item)[]
    ? readonly Wire<Item>[]
    : T extends object
      ? [keyof T, T] extends ['value', { value: string | number }]
        ? string | number
        : { readonly [K in keyof T as K extends keyof WireNames ? WireNames[K] : K]: Wire<T[K]> }
      : T;

export type Container = Wire<k8s.Container>;
export type EnvVar = Wire<k8s.EnvVar>;
export type PodTemplate = Wire<k8s.PodTemplateSpec>;
export type Volume = Wire<k8s.Volume>;

/** A copy with sorted keys, and without what the API server would drop: undefined and empty lists. */
export function normalized(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(normalized);
  if (typeof value !== 'object' || value === null) return value;
  const copy: Record<string, unknown> = {};
  for (const key of Object.keys(value).sort()) {
    const item = (value as Record<string, unknown>)[key];
    if (item !== undefined && !(Array.isArray(item) && item.length === 0)) copy[key] = normalized(item);
  }
  return copy;
}

/** `metadata` may be worked out from the normalized body, as when it holds a hash of that. */
export function object<Props>(
  apiVersion: string,
  kind: string,
  metadata: KubeObject['metadata'] | ((body: Omit<Wire<Props>, 'metadata'>) => KubeObject['metadata']),
  body: Omit<Wire<Props>, 'metadata'>,
): KubeObject {
  const normal = normalized(body) as typeof body;
  const meta = typeof metadata === 'function' ? metadata(normal) : metadata;
  return { apiVersion, kind, metadata: normalized(meta) as KubeObject['metadata'], ...normal };
}

/** The `hash` of a value that is normalized already. */
export const hashOfNormal = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 10);

export const hash = (value: unknown): string => hashOfNormal(normalized(value));

/** For a list literal: the items if the condition holds, else none. */
export const when = <const T>(condition: unknown, ...items: T[]): T[] => (condition ? items : []);

export const namesOf = (objects: readonly { metadata: { name: string } }[]): string =>
  objects.map(({ metadata }) => metadata.name).join(', ');
