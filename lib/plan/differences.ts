/**
 * Every difference between two renders of a cluster. The fields come from the two records. A diff in an object is left
 * out only if rendering the two records changes it in the very same way, so a record that lies hides nothing.
 */
import { diffValues } from '../base/json';
import { HIDDEN } from '../base/secrets';
import { isExtra, isRuntime, names } from '../kube/names';
import type { KubeObject } from '../kube/object';
import type { ClusterView } from '../kube/reader';
import type { Change } from './change';
import { fieldDifferences, sqlDifferences } from './fields';
import { diffObjects, objectsInWords, placeOf, shortPath, shownValues, type ObjectDiff } from './objects';
import { drift, isHash, isWarnings, type Side } from './side';
import type { Difference } from './types';
import { difference, inFlow } from './values';

/** What the renderer puts on every object. */
const OUR_MARKS =
  /^(apiVersion|kind|metadata\.name)$|^metadata\.(labels\.(cloud\.crate\.io\/|app\.kubernetes\.io\/managed-by$)|annotations\.kustomize\.toolkit\.fluxcd\.io\/substitute$|namespace$)/;

/** An object that comes or goes is one difference, which has all its values. */
function wholeDifference({ object, before, after }: ObjectDiff, title: string): Difference {
  const values = diffValues(undefined, before ?? after)
    .filter(({ path }) => !OUR_MARKS.test(path))
    .map((diff) => `${diff.path}: ${inFlow(shownValues({ ...diff, object })[1])}`);
  return { field: title, [before ? 'before' : 'after']: `{${values.join(', ')}}` };
}

/** In Kubernetes' words. The same edit to several objects is one difference. */
function differencesFrom(all: readonly ObjectDiff[], titleOf = (id: string): string => id): Difference[] {
  const merged = new Map<string, { objects: string[]; found: Difference }>();
  for (const diff of all.filter(({ path }) => path)) {
    const [a, b] = shownValues(diff);
    const found = difference(shortPath(diff), a, b);
    const key = JSON.stringify(found);
    if (!merged.has(key)) merged.set(key, { found, objects: [] });
    merged.get(key)!.objects.push(titleOf(diff.object));
  }
  return [
    ...Array.from(merged.values(), ({ objects, found }) => ({
      ...found,
      field: `${objectsInWords(objects)}, ${found.field}`,
    })),
    ...all.filter(({ path }) => !path).map((diff) => wholeDifference(diff, titleOf(diff.object))),
  ];
}

/** The objects of other tools and those of `spec.extraObjects`. */
export function othersOf(change: Change, side: 'before' | 'after'): Map<string, KubeObject> {
  return new Map([...change.neighbours[side], ...[...change[side].objects].filter(([, object]) => isExtra(object))]);
}

function otherDifferences(change: Change): Difference[] {
  const [before, after] = [othersOf(change, 'before'), othersOf(change, 'after')];
  return differencesFrom(diffObjects(before, after), (id) =>
    isExtra(after.get(id) ?? before.get(id)!) ? `extra object ${id}` : id,
  );
}

/** Our code and the dashboard, which are too long to show. */
function isBulky(cluster: ClusterView, { object }: ObjectDiff): boolean {
  const name = /^ConfigMap\/(.*)/.exec(object)?.[1] ?? '';
  return isRuntime(cluster, name) || name === names.dashboard(cluster);
}

const SQL = /^ConfigMap\/crate-tasks-\S+ data\.config\.json\.(migrations\.files\[|schedules\[[^\]]+\]\.statements)/;

/** The summary has a line for what is bulky, and the SQL is among the fields. */
function withoutBulk(cluster: ClusterView, diff: ObjectDiff): ObjectDiff[] {
  if (!isBulky(cluster, diff)) return isWarnings(diff) || SQL.test(placeOf(diff)) ? [] : [diff];
  if (diff.path) return /^data\b/.test(diff.path) ? [] : [diff];
  const [before, after] = [diff.before, diff.after].map((object) => object && { ...object, data: undefined });
  return [{ ...diff, before, after }];
}

const hasSecrets = ({ record }: Side): boolean => JSON.stringify(record?.file ?? {}).includes(HIDDEN);

/** A hash follows other diffs, unless it is not the one that the cluster file gives. That is unknown once a secret is hidden. */
function withoutHashes(all: readonly ObjectDiff[], side: Side): ObjectDiff[] {
  const { record, objects } = side;
  const isKnown = record && all.some(isHash) && !hasSecrets(side);
  const wrong = new Set(isKnown ? drift(record.patched, objects).map(placeOf) : []);
  return all.filter((diff) => !isHash(diff) || wrong.has(placeOf(diff)));
}

/** The diffs of our objects that the fields do not explain. */
function unexplained({ before, after }: Change['sides']): readonly ObjectDiff[] {
  if (before.view.objects.size === 0) return after.drift;
  const hasRecords = before.record && after.record;
  if (hasRecords && [before, after].every((side) => side.drift.length === 0 && !hasSecrets(side))) return [];
  const keyOf = ({ object, path, before: a, after: b }: ObjectDiff): string => JSON.stringify([object, path, a, b]);
  const explained = new Set(hasRecords ? diffObjects(before.record.plain, after.record.plain).map(keyOf) : []);
  // An object that the fields add, and that is left out, is on neither side.
  const missing = after.drift.filter(
    ({ object }) => !after.objects.has(object) && !before.objects.has(object) && !before.record?.plain.has(object),
  );
  const found = diffObjects(before.objects, after.objects).flatMap((diff) => {
    if (explained.has(keyOf(diff))) return [];
    if (diff.path) return diff;
    // Of an object that the fields add, only what they do not give is left. One that they remove is simply gone.
    const isMeant = after.record?.plain.has(diff.object);
    if (diff.after && isMeant && (hasRecords || diff.after === after.stored || isBulky(after.view, diff)))
      return after.drift.filter(({ object }) => object === diff.object);
    return hasRecords && diff.before && before.record.plain.has(diff.object) && !isMeant ? [] : diff;
  });
  return [...found, ...missing];
}

export function differencesOf(change: Change): Difference[] {
  const { before, after } = change.sides;
  const left = unexplained(change.sides).flatMap((diff) => withoutBulk(after.view, diff));
  return [
    ...(before.record && after.record ? fieldDifferences(before.record.file, after.record.file) : []),
    ...(before.view.objects.size > 0 ? sqlDifferences(before.view.config, after.view.config) : []),
    ...differencesFrom(withoutHashes(left, after)),
    ...otherDifferences(change),
  ];
}
