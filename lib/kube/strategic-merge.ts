/** Kubernetes' strategic merge patch, for a pod template or a whole object. */
import { isMap } from '../base/json';
import { Invalid, shown, type Path } from '../base/problem';

type Fields = Readonly<Record<string, unknown>>;

/** A patch that cannot be merged, and the place in it that is at fault. */
export class BadPatch extends Invalid {
  constructor(
    readonly path: Path,
    message: string,
  ) {
    super(message);
  }
}

/** The lists that merge item by item, and the field that identifies an item. All other lists are replaced. */
export type MergeKeys = ReadonlyMap<string, string>;

/** Those of a pod template. */
export const MERGE_KEYS: MergeKeys = new Map([
  ['containers', 'name'],
  ['initContainers', 'name'],
  ['env', 'name'],
  ['ports', 'containerPort'],
  ['volumeMounts', 'mountPath'],
  ['volumeDevices', 'devicePath'],
  ['volumes', 'name'],
  ['imagePullSecrets', 'name'],
  ['hostAliases', 'ip'],
  ['topologySpreadConstraints', 'topologyKey'],
  ['resourceClaims', 'name'],
  ['schedulingGates', 'name'],
]);

/** Patched items keep the patch's order. An untouched item goes before a patched one only if it did in the original. */
function interleave(
  original: readonly unknown[],
  untouched: readonly unknown[],
  patched: readonly unknown[],
): unknown[] {
  const rest = [...untouched];
  const ordered: unknown[] = [];
  for (const id of patched) {
    while (rest.length > 0 && original.indexOf(rest[0]) < original.indexOf(id)) ordered.push(rest.shift());
    ordered.push(id);
  }
  return [...ordered, ...rest];
}

function mergeList(
  path: Path,
  key: string,
  given: readonly Fields[],
  patch: readonly unknown[],
  keys: MergeKeys,
): unknown[] {
  const isReplace = (item: unknown): boolean => isMap(item) && item.$patch === 'replace';
  const original = patch.some(isReplace) ? [] : given;
  const items = new Map<unknown, unknown>(original.map((item) => [item[key], item]));
  const patched = new Set<unknown>();
  for (const [i, item] of patch.entries()) {
    if (isReplace(item)) continue;
    if (!isMap(item) || item[key] === undefined)
      throw new BadPatch([...path, i], `is an entry with no ${key}. Add it, so that the entry can be merged.`);
    if (item.$patch === 'delete') {
      items.delete(item[key]);
    } else {
      items.set(item[key], strategicMerge(items.get(item[key]), item, [...path, i], keys));
      patched.add(item[key]);
    }
  }
  const ids = original.map((item) => item[key]).filter((id) => items.has(id));
  const untouched = ids.filter((id) => !patched.has(id));
  return interleave(ids, untouched, [...patched]).flatMap((id) => items.get(id) ?? []);
}

export function strategicMerge(
  original: unknown,
  { $patch, $retainKeys, ...patch }: Fields,
  path: Path = [],
  keys: MergeKeys = MERGE_KEYS,
): Fields {
  if ($patch === 'delete') return {};
  if ($patch !== undefined && $patch !== 'replace')
    throw new BadPatch(path, `has $patch: ${shown($patch)}. Write delete or replace.`);
  const kept = Object.entries(isMap(original) && !$patch ? original : {});
  const merged = new Map(Array.isArray($retainKeys) ? kept.filter(([field]) => $retainKeys.includes(field)) : kept);
  for (const [field, value] of Object.entries(patch)) {
    const [key, before, at] = [keys.get(field), merged.get(field), [...path, field]];
    if (field.startsWith('$'))
      throw new BadPatch(
        path,
        `has the directive ${shown(field)}, which only kubectl's own patches need. Use $patch or $retainKeys.`,
      );
    if (value === null) merged.delete(field);
    else if (Array.isArray(value) && key)
      merged.set(field, mergeList(at, key, Array.isArray(before) ? (before as Fields[]) : [], value, keys));
    else if (value !== undefined) merged.set(field, isMap(value) ? strategicMerge(before, value, at, keys) : value);
  }
  return Object.fromEntries(merged);
}
