/** Kubernetes' limits on the size of an object. */
import { valueAt, isMap } from '../../base/json';
import { error, warning, type Path } from '../../base/problem';
import type { KubeObject } from '../../kube/object';
import { MiB } from '../../spec/quantity';
import type { Findings } from '../finding';

const MAX_DATA = MiB;
/** For all of an object's annotations. A client-side apply keeps a copy of the whole object in one. */
const MAX_ANNOTATIONS = 256 * 1024;
/** What etcd stores at most, unless it is told otherwise. */
const MAX_OBJECT = 1.5 * MiB;

const ANNOTATIONS: readonly Path[] = [
  ['metadata', 'annotations'],
  ['spec', 'template', 'metadata', 'annotations'],
  ['spec', 'jobTemplate', 'spec', 'template', 'metadata', 'annotations'],
];

const bytes = (texts: readonly unknown[]): number =>
  texts.reduce<number>((sum, text) => sum + (typeof text === 'string' ? Buffer.byteLength(text) : 0), 0);

const kib = (size: number): string => `${Math.ceil(size / 1024)} KiB`;

export function* sizeLimits(object: KubeObject): Findings {
  const name = `the ${object.kind} ${object.metadata.name}`;
  for (const path of ANNOTATIONS) {
    const annotations = valueAt(object, path);
    const size = isMap(annotations) ? bytes(Object.entries(annotations).flat()) : 0;
    if (size <= MAX_ANNOTATIONS) continue;
    const what = path.length > 2 ? `the pods of ${name}, which include their settings,` : name;
    return yield error(path, `the annotations of ${what} take ${kib(size)}, and Kubernetes allows 256. Shorten them.`);
  }
  const data = object.kind === 'ConfigMap' && isMap(object.data) ? bytes(Object.values(object.data)) : 0;
  // kubectl writes each of these characters as an escape of six.
  const whole = Buffer.byteLength(JSON.stringify(object).replaceAll(/[<>&]/g, '\\u0000'));
  if (data > MAX_DATA) {
    yield error(
      ['data'],
      `${name} would hold ${kib(data)}, and Kubernetes allows 1024. Describe less in this cluster.`,
    );
  } else if (data === 0 && whole > MAX_OBJECT) {
    yield error(
      [],
      `${name} would take ${kib(whole)}, and Kubernetes stores 1536 at most. Move long text to a volume.`,
    );
  } else if (whole > MAX_ANNOTATIONS) {
    yield warning(
      [],
      `${name} takes ${kib(whole)}, and a client-side apply fails above 256. Use kubectl apply --server-side, or ServerSideApply=true in Argo CD. Flux does so already.`,
    );
  }
}

/** No character takes more than six bytes, so an object with less text than this is far from every limit. */
const SMALL = MAX_ANNOTATIONS / 8;

function textLength(value: unknown): number {
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? value.length + 4 : 8;
  let length = 0;
  for (const key in value) length += key.length + textLength((value as Record<string, unknown>)[key]);
  return length;
}

/** Whether these values, which hold all the text of an object that a user can make long, call for measuring it. */
export const mayBeLarge = (...values: unknown[]): boolean => textLength(values) > SMALL;
