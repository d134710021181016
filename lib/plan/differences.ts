/**
 * Every difference between two renders of a cluster. All leaves of all objects are compared. A leaf is left out only
 * where a field of the cluster file says the same, so one that nobody foresaw still shows, in Kubernetes' words.
 */
import { leaves, same } from '../base/json';
import { isExtra, isRuntime, names } from '../kube/names';
import type { KubeObject } from '../kube/object';
import type { ClusterView, GroupView } from '../kube/reader';
import { groupTitle, type Change } from './change';
import { CLUSTER_FIELDS, RUNNING_FIELDS } from './fields/cluster';
import { DRILL_FIELDS, RUNNING_DRILL_FIELDS } from './fields/drill';
import { GROUP_FIELDS, POD_FIELDS, SHARED_FIELDS } from './fields/group';
import type { Fields } from './fields/reading';
import { ROLLOUT_FIELDS } from './fields/rollout';
import { objectLeaves, repatched, type ObjectLeaf } from './objects';
import type { Difference } from './types';
import { HIDDEN, written } from './values';

/** Hashes of other leaves, and the warnings, which a plan lists by themselves. */
const BOOKKEEPING =
  /^StatefulSet\/.*\/(template|inputs|rollout)-hash$|config\.json\.rollout(\.marks|\.skips|$)|^Job\/\S+ metadata\.name$|config\.json\.revision$|^Job\/.*\[task\]\.args$|cloud\.crate\.io\/(warnings|patches)$/;

/** Leaves that are worked out from fields, each with those fields. */
const CONSEQUENCES: readonly (readonly [leaves: RegExp, fields: RegExp])[] = [
  [
    /^Role\/crate-rollout-\S+ rules|data\.CRATE_(DATA_|INITIAL_)|config\.json\.(groups|sql\.pods)|^PrometheusRule\/.*\.(expr|summary)$/,
    /^(group .*|the masters), (replicas|drain|growTo)$/,
  ],
  [
    /^Role\/(\S+\/)?crate-tasks-\S+ rules/,
    /^(user |backups\.|restoreSnapshot\.|secrets\.|sidecar\.enabled)|, (replicas|growTo)$/,
  ],
  [/^Role\/crate-rollout-\S+ rules/, /^(backups\.|secrets\.|sidecar\.enabled)/],
  [/data\.CRATE_APPROVED_LINE$/, /^version$/],
  [/^Role\/crate-drill-\S+ rules|config\.json\.drill\.store\./, /^backups\./],
  [/^CronJob\/crate-drill-.*\[drill-node\]\.image$/, /^(version|imageRegistry)$/],
  [/config\.json\.sql\.|^NetworkPolicy\/\S+ spec\.ingress\[\d\]$/, /^(sidecar\.enabled|domain|ssl)$/],
  [/\[(crate-control|task)\]\.command$/, /resources\.limits\.memory$/],
  [/^(Cron)?Job\/.*(\[task\]\.image|\[(runtime|\/opt\/crate-control)\])$/, /^sidecar\.(image|nodeImage)$/],
  [/^PrometheusRule\/.*(TaskFailed\]\.expr$|LifecycleWaiting\])/, /^lifecycle of /],
  [/cloud\.crate\.io\/access$/, /^(exposure|allowedCIDRs|externalDNS)$/],
];

/** `name` says whether the value is a secret. One that is shows only as changed. */
function difference(field: string, a: unknown, b: unknown, name: string): Difference {
  const [before, after] = [a, b].map((value) => (value === undefined ? undefined : written(value, name)));
  if (before !== after) return { field, before, after };
  const isPlain = !before?.includes(HIDDEN) && typeof a !== typeof b;
  return isPlain ? { field, before: JSON.stringify(a), after: JSON.stringify(b) } : { field };
}

/** These name a Secret, or hold the word "generated". */
const nameOf = (field: string): string =>
  /^secrets\.|^user .*, (password|connectionSecret)[.\w]*$|\.secretName$|imagePullSecrets$/.test(field)
    ? ''
    : field.replace(/.*, /, '');

const fieldDifferences = (a: Fields, b: Fields, prefix = ''): Difference[] =>
  [...Object.keys(a), ...Object.keys(b).filter((field) => !Object.hasOwn(a, field))]
    .filter((field) => !same(a[field], b[field]))
    .map((field) => difference(prefix + field, a[field], b[field], nameOf(field)));

/** A leaf's subject and its path there, so that the same edit to several objects becomes one line. */
function located({ before, after }: Change, { object, path }: ObjectLeaf): readonly [subject: string, path: string] {
  const inPod = /^spec\.(?:jobTemplate\.spec\.)?template\.(.*)/s.exec(path)?.[1];
  const group = after.groups.find(({ statefulSet }) => object === `StatefulSet/${statefulSet}`);
  if (inPod && group) return [groupTitle(group), `podTemplate.${inPod}`];
  const known = after.objects.get(object);
  if (known && isExtra(known)) return [`extra object ${object}`, path];
  if (inPod && /^(Cron)?Job\/crate-(converge|rollout|backup|lifecycle)-/.test(object))
    return ['', `tasks.podTemplate.${inPod}`];
  if (inPod && object === `CronJob/${names.drill(after)}`) return ['', `backups.drill.podTemplate.${inPod}`];
  const isClientService = [before, after].every(({ service }) => object === `Service/${service?.metadata.name}`);
  return isClientService &&
    path.startsWith('metadata.annotations.') &&
    !after.groups.some((each) => changesToo(each, path))
    ? ['', path.replace('metadata', 'service')]
    : [object, path];

  function changesToo({ statefulSet }: GroupView, at: string): boolean {
    const [old, next] = [before, after].map(
      ({ objects }) => objects.get(`StatefulSet/${statefulSet}`)?.metadata.annotations,
    );
    const key = at.slice('metadata.annotations.'.length);
    return old?.[key] !== next?.[key];
  }
}

const isSecretLeaf = ({ object, path }: ObjectLeaf): boolean =>
  (/^(Sealed)?Secret\//.test(object) && /^(data|stringData|spec\.encryptedData)|last-applied/.test(path)) ||
  (object.startsWith('File/') && path.startsWith('secretGenerator'));

/** The name that a leaf's value goes by: its variable's, or its key. */
const leafName = (path: string): string => /\[([^\]]+)\]\.value$/.exec(path)?.[1] ?? path.replace(/.*\./s, '');

function leafDifference(field: string, leaf: ObjectLeaf): Difference {
  const [a, b] = [leaf.before, leaf.after].map((value) => (value !== undefined && isSecretLeaf(leaf) ? HIDDEN : value));
  return difference(field, a, b, leafName(leaf.path));
}

function leafDifferences(change: Change, all: readonly ObjectLeaf[]): Difference[] {
  const isCode = ([kind, name = '']: string[]): boolean =>
    kind === 'ConfigMap' && (isRuntime(change.after, name) || name === names.dashboard(change.after));
  const merged = new Map<string, { subjects: Set<string>; found: Difference }>();
  for (const leaf of all) {
    if (isCode(leaf.object.split('/')) && leaf.path.startsWith('data')) continue;
    const [subject, path] = located(change, leaf);
    const found = leafDifference(path, leaf);
    const key = JSON.stringify(found);
    merged.set(key, { found, subjects: (merged.get(key)?.subjects ?? new Set<string>()).add(subject) });
  }
  return [...merged.values()].map(({ subjects, found }) => {
    const subject = subjects.size > 3 ? `${subjects.size} objects` : [...subjects].filter(Boolean).join(' and ');
    return subject ? { ...found, field: `${subject}, ${found.field}` } : found;
  });
}

/** The objects of other tools and those of `spec.extraObjects`. */
const others = ({ objects }: ClusterView, neighbours: ReadonlyMap<string, KubeObject>): Map<string, KubeObject> =>
  new Map([...neighbours, ...[...objects].filter(([, object]) => isExtra(object))]);

/** What the renderer puts on every extra object. */
const OUR_MARKS =
  /^metadata\.(labels\.(cloud\.crate\.io\/|app\.kubernetes\.io\/managed-by$)|annotations\.kustomize\.toolkit\.fluxcd\.io\/substitute$|namespace$)/;

/** An object that comes or goes is one difference, which has all its values. */
function wholeDifference(id: string, object: KubeObject, side: 'before' | 'after'): Difference {
  const values = leaves(undefined, object)
    .filter(
      ({ path }) => !/^(apiVersion|kind|metadata\.name)$/.test(path) && !(isExtra(object) && OUR_MARKS.test(path)),
    )
    .map((leaf) => `${leaf.path}: ${leafDifference(leaf.path, { ...leaf, object: id }).after}`);
  return { field: isExtra(object) ? `extra object ${id}` : id, [side]: `{${values.join(', ')}}` };
}

/** No field of the file says what is in these objects, so they are shown in Kubernetes' words. */
export function neighbourDifferences(change: Change): Difference[] {
  const { neighbours } = change;
  const [before, after] = [others(change.before, neighbours.before), others(change.after, neighbours.after)];
  const changed = [...after].flatMap(([object, next]) =>
    leaves(before.get(object) ?? next, next).map((leaf) => ({ ...leaf, object })),
  );
  return [
    ...leafDifferences(change, changed),
    ...[...after].flatMap(([id, object]) => (before.has(id) ? [] : wholeDifference(id, object, 'after'))),
    ...[...before].flatMap(([id, object]) => (after.has(id) ? [] : wholeDifference(id, object, 'before'))),
  ];
}

/** Whether it is plain from what the file leaves out, such as a switch that is off. */
const isUnset = ({ after }: Difference): boolean => after === 'false';

/** The fields of a group that is added. */
const newGroup = (group: GroupView, cluster: ClusterView): Difference[] =>
  GROUP_FIELDS.flatMap(({ read }) => fieldDifferences({}, read(group, cluster), `${groupTitle(group)}, `)).filter(
    (found) =>
      !isUnset(found) &&
      !/, (env\.(POD_|CRATE_|LANG)|(disk\.)?(labels|annotations)\.\S*(kubernetes|crate|argoproj|fluxcd)\.io\/|adopt\.)/.test(
        found.field,
      ),
  );

export function differencesOf(change: Change): Difference[] {
  const { before, after, kept } = change;
  let left = objectLeaves(before, after)
    .map((leaf) => ({ leaf, where: `${leaf.object} ${leaf.path}` }))
    .filter(({ where }) => !BOOKKEEPING.test(where));
  // A patch can change what a field usually stands for, so nothing in such an object is taken as said.
  const patched = repatched(before, after);
  const cover = (found: Difference[], covers: RegExp | undefined, object?: string): Difference[] => {
    if (covers && found.length > 0)
      left = left.filter(
        ({ leaf, where }) => (object && leaf.object !== object) || patched.includes(leaf.object) || !covers.test(where),
      );
    return found;
  };

  const running = before.suspended || after.suspended ? [] : [...RUNNING_FIELDS, RUNNING_DRILL_FIELDS];
  const readings = [...CLUSTER_FIELDS, ...ROLLOUT_FIELDS, DRILL_FIELDS, ...running];
  const fields = readings.flatMap(({ read, covers }) => cover(fieldDifferences(read(before), read(after)), covers));
  const perGroup = (table: typeof GROUP_FIELDS): Difference[][] =>
    kept.map(([old, next]) => {
      const object = `StatefulSet/${next.statefulSet}`;
      if (same(before.objects.get(object), after.objects.get(object))) return [];
      const isTemplateSame = same(old.template, next.template);
      return table
        .filter((reading) => !(isTemplateSame && POD_FIELDS.has(reading)))
        .flatMap(({ read, covers }) => cover(fieldDifferences(read(old, before), read(next, after)), covers, object));
    });
  const [own, shared] = [perGroup(GROUP_FIELDS), perGroup(SHARED_FIELDS)];
  const isInAll = (found: Difference): boolean => shared.every((each) => each.some((other) => same(other, found)));
  for (const found of shared[0]?.filter(isInAll) ?? [])
    if (!fields.some((other) => same(other, found))) fields.push(found);
  for (const [i, [, next]] of kept.entries()) {
    const found = [...own[i]!, ...shared[i]!.filter((each) => !isInAll(each))];
    fields.push(...found.map((each) => ({ ...each, field: `${groupTitle(next)}, ${each.field}` })));
  }
  fields.push(
    ...after.groups
      .filter((group) => !kept.some(([, next]) => next === group))
      .flatMap((group) => newGroup(group, after)),
  );
  const isRegrouped = before.groups.length !== kept.length;
  for (const [i, [covers, causes]] of CONSEQUENCES.entries())
    cover(
      fields.filter(({ field }) => causes.test(field)).concat(isRegrouped && i < 2 ? [{ field: 'nodes' }] : []),
      covers,
    );
  return [
    ...fields,
    ...leafDifferences(
      change,
      left.map(({ leaf }) => leaf),
    ),
    ...neighbourDifferences(change),
  ];
}
