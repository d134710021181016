/**
 * Unknown is not harmless. It warns of whatever is done to our objects past the fields of the cluster file, and of any
 * other object that can act on them, unless that is on a short list of harmless things.
 */
import { same } from '../../base/json';
import { hides } from '../../base/secrets';
import { names } from '../../kube/names';
import { warn, type Change, type Found } from '../change';
import { objectsInWords, placeOf, shortPath, shownValues, type ObjectDiff } from '../objects';
import { drift, isHash } from '../side';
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

function isHarmless(diff: ObjectDiff): boolean {
  const path = shortPath(diff);
  if (diff.before === undefined && HARMLESS_TO_ADD.test(path)) return true;
  return isHash(diff) || HARMLESS_VALUES.some(([where, value]) => where.test(path) && value.test(String(diff.after)));
}

const LABEL = 'metadata.labels.';

/** The drift from the cluster file that the earlier render did not have. */
function newDepartures({ sides: { before, after } }: Change): ObjectDiff[] {
  const found = after.drift.filter((diff) => !isHarmless(diff));
  if (found.length === 0) return [];
  const isNewCluster = before.view.objects.size === 0;
  const earlier = before.record || isNewCluster ? before.drift : drift(after.record!.plain, before.objects);
  // An item may have moved within its list. What waits for a cluster to resume has its secrets hidden.
  const place = (diff: ObjectDiff): string => placeOf(diff).replace(/\[\d+\]/g, '');
  const alike = (a: unknown, b: unknown): boolean => same(a, b) || hides(a, b) || hides(b, a);
  const known = new Map<string, ObjectDiff[]>(earlier.map((diff) => [place(diff), []]));
  for (const diff of earlier) known.get(place(diff))!.push(diff);
  // A Chart's labels are on all objects, and so on each new one.
  const common = before.stored?.metadata.labels ?? {};
  const isCommon = ({ path, before: ours, after: value }: ObjectDiff): boolean =>
    ours === undefined && path.startsWith(LABEL) && common[path.slice(LABEL.length)] === value;
  return found.filter(
    (diff) =>
      !isCommon(diff) &&
      !known.get(place(diff))?.some((old) => alike(old.before, diff.before) && alike(old.after, diff.after)),
  );
}

const MAX_LISTED = 5;
const MAX_VALUE = 100;

function inWords(diff: ObjectDiff): string {
  if (!diff.path) return diff.after ? 'is added' : 'is left out';
  const value = inFlow(shownValues(diff)[1]);
  if (diff.after === undefined) return `loses ${shortPath(diff)}`;
  return `gets ${shortPath(diff)}: ${value.length > MAX_VALUE ? `${value.slice(0, MAX_VALUE)}…` : value}`;
}

/** One warning for all objects that are changed in the same way. */
function patchFindings(found: readonly ObjectDiff[]): Found[] {
  const byObject = new Map<string, Set<string>>();
  for (const diff of found)
    byObject.set(diff.object, (byObject.get(diff.object) ?? new Set<string>()).add(inWords(diff)));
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
    ...patchFindings(newDepartures(change).filter((diff) => !isTold(placeOf(diff)))),
    ...otherFindings(change, isTold),
  ];
}
