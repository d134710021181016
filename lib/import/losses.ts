/**
 * Names what an import loses. It knows no list of the fields that matter: it renders the new file, and looks for every
 * field of the old objects in the result. So a field that Kubernetes adds tomorrow is named too.
 * Only the names of fields are given, since any value might be a secret.
 */
import { isDeepStrictEqual } from 'node:util';
import { isMap } from '../base/json';

export interface Losses {
  /** Fields that the new object does not have. */
  readonly dropped: string[];
  /** Fields to which it gives another value. */
  readonly changed: string[];
}

/** What tells the items of a list apart, in order of preference. Other lists are compared whole. */
const ITEM_KEYS = ['port', 'containerPort', 'mountPath', 'name'];

function keyed(list: readonly unknown[]): Map<string, unknown> | undefined {
  const key = ITEM_KEYS.find((each) => list.every((item) => isMap(item) && each in item));
  const items = key && new Map(list.map((item) => [`[${String((item as Record<string, unknown>)[key])}]`, item]));
  return items && items.size === list.length ? items : undefined;
}

/** The fields of a map or the items of a list, each by its step in a path. */
function partsOf(value: unknown): Map<string, unknown> | undefined {
  if (Array.isArray(value)) return keyed(value);
  return isMap(value) ? new Map(Object.entries(value).map(([key, item]) => [`.${key}`, item])) : undefined;
}

function compare(old: unknown, next: unknown, path: string, losses: Losses): void {
  if (old === undefined || isDeepStrictEqual(old, next)) return;
  const [parts, nextParts] = [partsOf(old), partsOf(next)];
  // The names in these are what a reader knows them by.
  const listsNames = Array.isArray(old) || /(labels|annotations|metadata)$/.test(path);
  if (parts && (nextParts || (next === undefined && listsNames)))
    for (const [step, part] of parts) compare(part, nextParts?.get(step), path + step, losses);
  else losses[next === undefined ? 'dropped' : 'changed'].push(path.replace(/^\./, ''));
}

export function lossesOf(old: unknown, next: unknown): Losses {
  const losses: Losses = { dropped: [], changed: [] };
  compare(old, next, '', losses);
  return losses;
}

/** The warnings for one object, or one part of it. */
export function lossWarnings(subject: string, old: unknown, next: unknown): string[] {
  const { dropped, changed } = lossesOf(old, next);
  return [
    ...(dropped.length > 0 ? [`These fields of ${subject} are not carried over: ${dropped.join(', ')}.`] : []),
    ...(changed.length > 0 ? [`These fields of ${subject} get another value: ${changed.join(', ')}.`] : []),
  ];
}
