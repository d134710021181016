/**
 * Unknown is not harmless. It warns of whatever is done to our objects past the fields of the cluster file, and of any
 * other object that can act on them, unless that is on a short list of harmless things.
 */
import { same } from '../../base/json';
import { hides } from '../../base/secrets';
import { names } from '../../kube/names';
import { warn, type Change, type Found } from '../change';
import { objectsInWords, placeOf, shortPath, shownValues, type ObjectLeaf } from '../objects';
import { departures, isHash } from '../side';
import { inFlow } from '../values';
import { fieldFindings } from './unknown-fields';
import { otherFindings } from './unknown-objects';

const POD = String.raw`^template\.spec\.`;
const CONTAINER = String.raw`${POD}(containers|initContainers)\[[^\]]+\]\.`;

/** A key without a prefix is private to the user, by Kubernetes' convention. Istio's `istio-injection` breaks that. */
const OWN_KEY = String.raw`(?!istio)([^/]+|app\.kubernetes\.io/(version|instance)|prometheus\.io/[^/]+)$`;

/** Harmless as long as it takes the place of nothing of ours. */
const HARMLESS_TO_ADD = new RegExp(
  [
    String.raw`^(template\.|spec\.jobTemplate\.)?metadata\.(labels|annotations)\.${OWN_KEY}`,
    String.raw`${POD}(priorityClassName|tolerations\[[^\]]+\]|imagePullSecrets\[[^\]]+\]|dnsConfig\.options\[[^\]]+\])$`,
    String.raw`${CONTAINER}(env\[TZ\]|terminationMessagePolicy)$`,
    String.raw`^spec\.(sessionAffinity|revisionHistoryLimit)$`,
  ].join('|'),
);

/** Harmless with these values only. */
const HARMLESS_VALUES: readonly (readonly [path: RegExp, value: RegExp])[] = [
  [/^spec\.(successful|failed)JobsHistoryLimit$/, /^[1-9]/],
  [new RegExp(`${CONTAINER}imagePullPolicy$`), /^(Always|IfNotPresent)$/],
  [/^template\.metadata\.\w+\.(sidecar\.istio\.io|linkerd\.io)\/inject$/, /^(false|disabled)$/],
];

function isHarmless(leaf: ObjectLeaf): boolean {
  const path = shortPath(leaf);
  if (leaf.before === undefined && HARMLESS_TO_ADD.test(path)) return true;
  return isHash(leaf) || HARMLESS_VALUES.some(([where, value]) => where.test(path) && value.test(String(leaf.after)));
}

const LABEL = 'metadata.labels.';

/** The departures from the cluster file that the earlier render did not have. */
function newDepartures({ sides: { before, after } }: Change): ObjectLeaf[] {
  const found = after.departures.filter((leaf) => !isHarmless(leaf));
  if (found.length === 0) return [];
  const isNewCluster = before.view.objects.size === 0;
  const earlier = before.record || isNewCluster ? before.departures : departures(after.record!.plain, before.objects);
  // An item may have moved within its list. What waits for a cluster to resume has its secrets hidden.
  const place = (leaf: ObjectLeaf): string => placeOf(leaf).replace(/\[\d+\]/g, '');
  const alike = (a: unknown, b: unknown): boolean => same(a, b) || hides(a, b) || hides(b, a);
  const known = new Map<string, ObjectLeaf[]>(earlier.map((leaf) => [place(leaf), []]));
  for (const leaf of earlier) known.get(place(leaf))!.push(leaf);
  // A Chart's labels are on all objects, and so on each new one.
  const common = before.stored?.metadata.labels ?? {};
  const isCommon = ({ path, before: ours, after: value }: ObjectLeaf): boolean =>
    ours === undefined && path.startsWith(LABEL) && common[path.slice(LABEL.length)] === value;
  return found.filter(
    (leaf) =>
      !isCommon(leaf) &&
      !known.get(place(leaf))?.some((old) => alike(old.before, leaf.before) && alike(old.after, leaf.after)),
  );
}

const MAX_LISTED = 5;
const MAX_VALUE = 100;

function inWords(leaf: ObjectLeaf): string {
  if (!leaf.path) return leaf.after ? 'is added' : 'is left out';
  const value = inFlow(shownValues(leaf)[1]);
  if (leaf.after === undefined) return `loses ${shortPath(leaf)}`;
  return `gets ${shortPath(leaf)}: ${value.length > MAX_VALUE ? `${value.slice(0, MAX_VALUE)}…` : value}`;
}

/** One warning for all objects that are changed in the same way. */
function patchFindings(found: readonly ObjectLeaf[]): Found[] {
  const byObject = new Map<string, Set<string>>();
  for (const leaf of found)
    byObject.set(leaf.object, (byObject.get(leaf.object) ?? new Set<string>()).add(inWords(leaf)));
  const byEdit = new Map<string, string[]>();
  for (const [object, edits] of byObject) {
    const rest = edits.size > MAX_LISTED ? [`has ${edits.size - MAX_LISTED} more changes`] : [];
    const text = [...[...edits].slice(0, MAX_LISTED), ...rest].join('; ');
    byEdit.set(text, [...(byEdit.get(text) ?? []), object]);
  }
  return Array.from(byEdit, ([text, objects]) =>
    warn(
      'unchecked',
      [objects, text],
      `${objects.length > 1 ? 'Each of ' : ''}${objectsInWords(objects)} ${text}. No field of the cluster file asks for that, so plan cannot tell whether it is safe.`,
      'Use a field where there is one. Otherwise review the patch by hand, and try it on a cluster that does not matter.',
    ),
  );
}

function* lostRecord({ before, after }: Change['sides']): Iterable<Found> {
  if (after.record || !(after.stored ?? before.stored)) return;
  yield warn(
    'unchecked',
    ['record'],
    `The cluster file in ConfigMap/${names.record(after.view)} is missing or cannot be read, so plan cannot tell what was patched.`,
    'Render again with this release of cdk8s-cratedb, and leave that ConfigMap as it is.',
  );
}

/** `known` is what the other rules have found. What one of them says all about is not warned of again. */
export function unknownFindings(change: Change, known: readonly Found[]): Found[] {
  const told = known.flatMap(({ about = [] }) => about.map((place) => (place.includes(' ') ? place : `${place} `)));
  const isTold = (place: string): boolean => told.some((start) => place.startsWith(start));
  return [
    ...lostRecord(change.sides),
    ...fieldFindings(change),
    ...patchFindings(newDepartures(change).filter((leaf) => !isTold(placeOf(leaf)))),
    ...otherFindings(change, isTold),
  ];
}
