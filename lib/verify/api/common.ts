/** The kinds of rule that many of Kubernetes' types have. */
import { error, shown, type Path } from '../../base/problem';
import type { Container } from '../../kube/object';
import { sharing, type PodSpec, type Finding, type Findings } from '../finding';

export interface Placed<T> {
  readonly path: Path;
  readonly value: T;
}

export const placed = <T>(path: Path, list: readonly T[] = []): Placed<T>[] =>
  list.map((value, i) => ({ path: [...path, i], value }));

export const containersOf = (pod: PodSpec): Placed<Container>[] => [
  ...placed(['initContainers'], pod.initContainers),
  ...placed(['containers'], pod.containers),
];

const givenOf = (value: object, fields: readonly string[]): string[] =>
  Object.entries(value).flatMap(([field, item]) =>
    fields.includes(field) && item !== undefined && item !== '' ? field : [],
  );

/** A patch merges into what is there, so the user may have written only one of the two. */
export function atMostOne(value: object, fields: readonly string[]): Finding[] {
  const given = givenOf(value, fields);
  if (given.length <= 1) return [];
  const remedy = 'Remove the other, or set it to null if the patch merges into it.';
  return [error([], `has both ${given[0]} and ${given[1]}, and Kubernetes allows only one. ${remedy}`)];
}

export const exactlyOne = (value: object, fields: readonly string[]): Finding[] =>
  givenOf(value, fields).length === 0
    ? [error([], `needs one of ${fields.join(', ')}. Add it.`)]
    : atMostOne(value, fields);

/** Refuses two items with the same identity, which is one of their fields unless `identify` says otherwise. */
export function distinct<T>(
  items: readonly Placed<T>[],
  field: keyof T & string,
  what: string,
  identify: (item: T) => unknown = (item) => item[field],
): Finding[] {
  const seen = new Map<unknown, Path>();
  return items.flatMap(({ path, value }) => {
    const id = identify(value);
    const first = seen.get(id);
    if (id && !first) seen.set(id, path);
    if (!first) return [];
    const message = `two ${what} have the ${field} ${shown(value[field])}. Give each its own.`;
    return [sharing(error([...path, field], message), [...first, field])];
  });
}

/** The rules for a value of each type, by the type's name in the schema. */
export type TypeRules = Readonly<Record<string, (value: never) => Findings>>;
