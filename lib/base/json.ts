/** Reads JSON values, and lists where two of them differ. */
export const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const child = (value: unknown, key: string | number): unknown =>
  typeof value === 'object' && value !== null ? own(value as Record<string, unknown>, String(key)) : undefined;

/** The rules ask for the same few paths in every object. */
const splitPaths = new Map<string, string[]>();

function keysOf(path: string): string[] {
  let keys = splitPaths.get(path);
  if (!keys) splitPaths.set(path, (keys = path.split('.')));
  return keys;
}

/** The value at a path, which is a list of keys or those keys with dots between them. */
export const valueAt = (value: unknown, path: string | readonly (string | number)[]): unknown =>
  (typeof path === 'string' ? keysOf(path) : path).reduce<unknown>(child, value);

/** One place where two values differ. The side that lacks it is undefined. */
export interface ValueDiff {
  /** Such as `spec.containers[crate].image`. */
  readonly path: string;
  readonly before: unknown;
  readonly after: unknown;
}

/** What names an item of a list, so that one more item does not make all later ones differ. */
const ITEM_KEYS = ['mountPath', 'name', 'alert', 'statefulSet', 'topologyKey'];

export function keyed(items: readonly unknown[], key: string): Map<string, unknown> | undefined {
  const found = new Map<string, unknown>();
  for (const item of items) {
    const name = isMap(item) ? item[key] : undefined;
    if (typeof name !== 'string' || found.has(name)) return undefined;
    found.set(name, item);
  }
  return found;
}

/** Equality of JSON. It is several times as fast as `isDeepStrictEqual`, which also compares prototypes and symbols. */
export function same(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => same(item, b[i]));
  if (!isMap(a) || !isMap(b)) return false;
  for (const key in a) if (!same(a[key], own(b, key))) return false;
  for (const key in b) if (b[key] !== undefined && !Object.hasOwn(a, key)) return false;
  return true;
}

/** A user's key may be `constructor`, which every object inherits. */
export const own = (map: Record<string, unknown>, key: string): unknown =>
  Object.hasOwn(map, key) ? map[key] : undefined;

/** The places of the items that the other list lacks. */
export function onlyIn(these: readonly unknown[], those: readonly unknown[]): number[] {
  const others = new Set(those.map((each) => JSON.stringify(each)));
  return [...these.keys()].filter((i) => !others.has(JSON.stringify(these[i])));
}

function diffLists(a: readonly unknown[], b: readonly unknown[], path: string): ValueDiff[] {
  // An item that comes or goes is one diff, since its fields mean little apart.
  const item = (name: string | number, before: unknown, after: unknown): ValueDiff[] =>
    before === undefined || after === undefined
      ? [{ path: `${path}[${name}]`, before, after }]
      : diffValues(before, after, `${path}[${name}]`);
  for (const key of ITEM_KEYS) {
    const [old, next] = [keyed(a, key), keyed(b, key)];
    if (!old || !next) continue;
    const [before, after] = [
      [...old.keys()].filter((name) => next.has(name)),
      [...next.keys()].filter((name) => old.has(name)),
    ];
    return [
      ...[...new Set([...old.keys(), ...next.keys()])].flatMap((name) => item(name, old.get(name), next.get(name))),
      ...(same(before, after) ? [] : [{ path: `${path} (order)`, before, after }]),
    ];
  }
  const [gone, added] = [onlyIn(a, b), onlyIn(b, a)];
  // A list whose items have moved is one diff.
  const stay = (items: readonly unknown[], but: Set<number>): unknown[] => items.filter((_, i) => !but.has(i));
  if (!same(stay(a, new Set(gone)), stay(b, new Set(added)))) return [];
  if (gone.length === added.length) return added.flatMap((i, n) => item(i, a[gone[n]!], b[i]));
  return [...gone.flatMap((i) => item(i, a[i], undefined)), ...added.flatMap((i) => item(i, undefined, b[i]))];
}

/** Empty exactly when the two are the same. A list of plain values is one diff. */
export function diffValues(before: unknown, after: unknown, path = ''): ValueDiff[] {
  if (same(before, after)) return [];
  let found: ValueDiff[] = [];
  const [a, b] = [before ?? {}, after ?? {}];
  const [old, next] = [before ?? [], after ?? []];
  if (isMap(a) && isMap(b)) {
    const keys = [...Object.keys(a), ...Object.keys(b).filter((key) => !Object.hasOwn(a, key))]
      .filter((key) => !same(own(a, key), own(b, key)))
      .sort();
    found = keys.flatMap((key) => diffValues(own(a, key), own(b, key), path ? `${path}.${key}` : key));
  } else if (Array.isArray(old) && Array.isArray(next) && old.every(isMap) && next.every(isMap)) {
    found = diffLists(old, next, path);
  }
  return found.length > 0 ? found : [{ path, before, after }];
}
