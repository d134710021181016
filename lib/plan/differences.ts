/**
 * Every difference between two renders of a cluster. The fields come from the two records. A leaf of an object is left
 * out only if rendering the two records changes it in the very same way, so a record that lies hides nothing.
 */
import { leaves } from '../base/json';
import { HIDDEN } from '../base/secrets';
import { isExtra, isRuntime, names } from '../kube/names';
import type { KubeObject } from '../kube/object';
import type { ClusterView } from '../kube/reader';
import type { Change } from './change';
import { fieldDifferences, sqlDifferences } from './fields';
import { objectLeaves, objectsInWords, placeOf, shortPath, shownValues, type ObjectLeaf } from './objects';
import { departures, isHash, isWarnings, type Side } from './side';
import type { Difference } from './types';
import { difference, inFlow } from './values';

/** What the renderer puts on every object. */
const OUR_MARKS =
  /^(apiVersion|kind|metadata\.name)$|^metadata\.(labels\.(cloud\.crate\.io\/|app\.kubernetes\.io\/managed-by$)|annotations\.kustomize\.toolkit\.fluxcd\.io\/substitute$|namespace$)/;

/** An object that comes or goes is one difference, which has all its values. */
function wholeDifference({ object, before, after }: ObjectLeaf, title: string): Difference {
  const values = leaves(undefined, before ?? after)
    .filter(({ path }) => !OUR_MARKS.test(path))
    .map((leaf) => `${leaf.path}: ${inFlow(shownValues({ ...leaf, object })[1])}`);
  return { field: title, [before ? 'before' : 'after']: `{${values.join(', ')}}` };
}

/** In Kubernetes' words. The same edit to several objects is one difference. */
function leafDifferences(all: readonly ObjectLeaf[], titleOf = (id: string): string => id): Difference[] {
  const merged = new Map<string, { objects: string[]; found: Difference }>();
  for (const leaf of all.filter(({ path }) => path)) {
    const [a, b] = shownValues(leaf);
    const found = difference(shortPath(leaf), a, b);
    const key = JSON.stringify(found);
    if (!merged.has(key)) merged.set(key, { found, objects: [] });
    merged.get(key)!.objects.push(titleOf(leaf.object));
  }
  return [
    ...Array.from(merged.values(), ({ objects, found }) => ({
      ...found,
      field: `${objectsInWords(objects)}, ${found.field}`,
    })),
    ...all.filter(({ path }) => !path).map((leaf) => wholeDifference(leaf, titleOf(leaf.object))),
  ];
}

/** The objects of other tools and those of `spec.extraObjects`. */
export function othersOf(change: Change, side: 'before' | 'after'): Map<string, KubeObject> {
  return new Map([...change.neighbours[side], ...[...change[side].objects].filter(([, object]) => isExtra(object))]);
}

function otherDifferences(change: Change): Difference[] {
  const [before, after] = [othersOf(change, 'before'), othersOf(change, 'after')];
  return leafDifferences(objectLeaves(before, after), (id) =>
    isExtra(after.get(id) ?? before.get(id)!) ? `extra object ${id}` : id,
  );
}

/** Our code and the dashboard, which are too long to show. */
function isBulky(cluster: ClusterView, { object }: ObjectLeaf): boolean {
  const name = /^ConfigMap\/(.*)/.exec(object)?.[1] ?? '';
  return isRuntime(cluster, name) || name === names.dashboard(cluster);
}

const SQL = /^ConfigMap\/crate-tasks-\S+ data\.config\.json\.(migrations\.files\[|schedules\[[^\]]+\]\.statements)/;

/** The summary has a line for what is bulky, and the SQL is among the fields. */
function withoutBulk(cluster: ClusterView, leaf: ObjectLeaf): ObjectLeaf[] {
  if (!isBulky(cluster, leaf)) return isWarnings(leaf) || SQL.test(placeOf(leaf)) ? [] : [leaf];
  if (leaf.path) return /^data\b/.test(leaf.path) ? [] : [leaf];
  const [before, after] = [leaf.before, leaf.after].map((object) => object && { ...object, data: undefined });
  return [{ ...leaf, before, after }];
}

const hasSecrets = ({ record }: Side): boolean => JSON.stringify(record?.file ?? {}).includes(HIDDEN);

/** A hash follows other leaves, unless it is not the one that the cluster file gives. That is unknown once a secret is hidden. */
function withoutHashes(all: readonly ObjectLeaf[], side: Side): ObjectLeaf[] {
  const { record, objects } = side;
  const isKnown = record && all.some(isHash) && !hasSecrets(side);
  const wrong = new Set(isKnown ? departures(record.patched, objects).map(placeOf) : []);
  return all.filter((leaf) => !isHash(leaf) || wrong.has(placeOf(leaf)));
}

/** The leaves of our objects that the fields do not explain. */
function unexplained({ before, after }: Change['sides']): readonly ObjectLeaf[] {
  if (before.view.objects.size === 0) return after.departures;
  const hasRecords = before.record && after.record;
  if (hasRecords && [before, after].every((side) => side.departures.length === 0 && !hasSecrets(side))) return [];
  const keyOf = ({ object, path, before: a, after: b }: ObjectLeaf): string => JSON.stringify([object, path, a, b]);
  const explained = new Set(hasRecords ? objectLeaves(before.record.plain, after.record.plain).map(keyOf) : []);
  // An object that the fields add, and that is left out, is on neither side.
  const missing = after.departures.filter(
    ({ object }) => !after.objects.has(object) && !before.objects.has(object) && !before.record?.plain.has(object),
  );
  const found = objectLeaves(before.objects, after.objects).flatMap((leaf) => {
    if (explained.has(keyOf(leaf))) return [];
    if (leaf.path) return leaf;
    // Of an object that the fields add, only what they do not give is left. One that they remove is simply gone.
    const isMeant = after.record?.plain.has(leaf.object);
    if (leaf.after && isMeant && (hasRecords || leaf.after === after.stored || isBulky(after.view, leaf)))
      return after.departures.filter(({ object }) => object === leaf.object);
    return hasRecords && leaf.before && before.record.plain.has(leaf.object) && !isMeant ? [] : leaf;
  });
  return [...found, ...missing];
}

export function differencesOf(change: Change): Difference[] {
  const { before, after } = change.sides;
  const left = unexplained(change.sides).flatMap((leaf) => withoutBulk(after.view, leaf));
  return [
    ...(before.record && after.record ? fieldDifferences(before.record.file, after.record.file) : []),
    ...(before.view.objects.size > 0 ? sqlDifferences(before.view.config, after.view.config) : []),
    ...leafDifferences(withoutHashes(left, after)),
    ...otherDifferences(change),
  ];
}
