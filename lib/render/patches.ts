/** Merges `spec.patches` into the rendered objects, and has lib/verify judge what comes of it. */
import { OWNER_LABELS } from '../../sidecar/shared/contract';
import { valueAt, isMap, same, child } from '../base/json';
import { nearest } from '../base/nearest';
import { error, formatPath, shown, type Path, type Problem } from '../base/problem';
import { ANNOTATIONS, isRuntime, LABELS, names, placedName } from '../kube/names';
import { hash, normalized, object as assembled, type KubeObject } from '../kube/object';
import { BadPatch, MERGE_KEYS, strategicMerge, type MergeKeys } from '../kube/strategic-merge';
import { canonicalContainers } from '../manifests/pod/patch';
import { jobName, jobStem } from '../manifests/tasks/jobs';
import type { Cluster } from '../spec/cluster';
import type { PatchSpec } from '../spec/schema/objects';
import { patchProblems } from '../verify';
import { TEMPLATES } from '../verify/locate';
import { repeatedEntries } from '../verify/rules/repeats';
import { secretValues } from './values';

type Fixed = readonly [path: Path, why: string];

const OWN_LABELS = [...Object.values(LABELS), ...Object.values(OWNER_LABELS)];

/** What a patch must leave as it is. */
function fixedIn(cluster: Cluster, { kind, metadata }: KubeObject): Fixed[] {
  const identity: Path[] = [['apiVersion'], ['kind'], ['metadata', 'name'], ['metadata', 'namespace']];
  const fixed: Fixed[] = [
    ...identity.map((path): Fixed => [path, 'which would make it another object. Use extraObjects for that']),
    ...OWN_LABELS.map((label): Fixed => [
      ['metadata', 'labels', label],
      'by which plan and status find it. Remove that',
    ]),
  ];
  if (kind === 'StatefulSet')
    fixed.push([['spec', 'replicas'], "from which the quorum and the drain follow. Use the group's replicas"]);
  if (kind === 'ConfigMap' && [names.tasks(cluster), names.state(cluster)].includes(metadata.name))
    fixed.push([['data'], 'which belongs to the tasks. Remove that']);
  if (kind === 'ConfigMap' && metadata.name === names.record(cluster))
    fixed.push([['data'], 'which records the cluster file. Remove that']);
  if (kind === 'ConfigMap' && isRuntime(cluster, metadata.name))
    fixed.push([['data'], 'which is the code of the sidecar and the tasks. Remove that, or use sidecar.image']);
  return fixed;
}

/** As in kubectl, the lists of a custom resource are replaced. */
const keysOf = ({ kind }: KubeObject): MergeKeys =>
  Object.hasOwn(TEMPLATES, kind) ? MERGE_KEYS : new Map(kind === 'Service' ? [['ports', 'port']] : []);

/** The Job's own name ends in a hash, which changes with the file. */
const targetName = ({ kind, metadata }: KubeObject): string =>
  kind === 'Job' ? jobStem(metadata.name) : metadata.name;

const matches = ({ kind, name }: PatchSpec, object: KubeObject): boolean =>
  object.kind === kind && (name === undefined || name === targetName(object));

function unmatched(at: Path, { kind, name }: PatchSpec, objects: readonly KubeObject[]): Problem {
  const ofKind = objects.filter((each) => each.kind === kind).map((each) => targetName(each));
  const kinds = [...new Set(objects.map((each) => each.kind))].sort();
  const [field, value, choices] = ofKind.length > 0 ? ['name', name!, [...new Set(ofKind)]] : ['kind', kind, kinds];
  const guess = nearest(value, choices);
  return error(
    [...at, field],
    `${shown(value)} matches no ${field === 'name' ? kind : 'object'} of this cluster. Write ${guess ? `${guess}, or another` : 'one'} of: ${choices.join(', ')}.`,
  );
}

function withCanonicalAmounts(value: unknown): unknown {
  if (!isMap(value)) return value;
  const fields = Object.entries(value).map(([key, item]) => [
    key,
    key === 'containers' || key === 'initContainers' ? canonicalContainers(item) : withCanonicalAmounts(item),
  ]);
  return Object.fromEntries(fields);
}

function merged(cluster: Cluster, object: KubeObject, { patch }: PatchSpec): KubeObject {
  const result = strategicMerge(object, patch, [], keysOf(object));
  for (const [path, why] of fixedIn(cluster, object)) {
    if (!same(valueAt(object, path), valueAt(result, path)))
      throw new BadPatch(
        within(path, patch),
        `changes ${formatPath(path)} of the ${object.kind} ${placedName(object)}, ${why}.`,
      );
  }
  if (!isMap(child(result.metadata, 'annotations') ?? {}))
    throw new BadPatch(['metadata', 'annotations'], 'must be a map. Write "name: value" lines.');
  const { apiVersion, kind, metadata, ...body } = withCanonicalAmounts(result) as KubeObject;
  return assembled(apiVersion, kind, metadata, body);
}

/** As much of a path as the patch has. It ends at a list, whose entries have other places once they are merged. */
function within(path: Path, patch: unknown): Path {
  const [key, ...rest] = path;
  return typeof key === 'string' && child(patch, key) !== undefined ? [key, ...within(rest, child(patch, key))] : [];
}

/** Brings the hashes of a patched object in line with what they stand for. */
function rehashed(object: KubeObject): KubeObject {
  const { kind, metadata, spec } = object;
  const annotations = {
    ...metadata.annotations,
    ...(kind === 'StatefulSet' && { [ANNOTATIONS.template]: hash(child(spec, 'template') ?? {}) }),
  };
  const name = kind === 'Job' ? jobName(jobStem(metadata.name), normalized(spec ?? {})) : metadata.name;
  return { ...object, metadata: normalized({ ...metadata, name, annotations }) as KubeObject['metadata'] };
}

/** `possible` also has the objects that a suspended cluster leaves out, so that suspending never fails on a patch. */
export function patchedObjects(
  cluster: Cluster,
  ours: readonly KubeObject[],
  possible: readonly KubeObject[],
): { objects: KubeObject[]; problems: Problem[] } {
  const all = cluster.patches.map((each, i) => ({ ...each, at: ['spec', 'patches', i] }));
  const problems = all.flatMap((each) => [
    ...(possible.some((object) => matches(each, object)) ? [] : [unmatched(each.at, each, possible)]),
    ...(each.kind === 'Secret' ? secretValues([...each.at, 'patch'], each.patch) : []),
    ...(Object.hasOwn(TEMPLATES, each.kind) ? repeatedEntries(each.patch, [...each.at, 'patch']) : []),
  ]);
  const objects = ours.map((original) => {
    const own = all.filter((each) => matches(each, original));
    if (own.length === 0) return original;
    let object = original;
    for (const each of own) {
      try {
        object = merged(cluster, object, each);
      } catch (cause) {
        if (!(cause instanceof BadPatch)) throw cause;
        problems.push(error([...each.at, 'patch', ...cause.path], cause.message));
      }
    }
    // Only the final object is judged, since one patch may complete another. The closest one gets the blame.
    for (const { severity, path, message } of patchProblems(cluster, object, original)) {
      const inner = path.slice(1);
      const blamed = own.reduce((a, b) => (within(inner, b.patch).length >= within(inner, a.patch).length ? b : a));
      const place = within(inner, blamed.patch);
      const where = `in the ${object.kind} ${targetName(object)}, ${formatPath(inner) || 'the whole'}: `;
      const words = place.length === inner.length ? message : where + message;
      problems.push({ severity, path: [...blamed.at, 'patch', ...place], message: words });
    }
    return rehashed(object);
  });
  return { objects, problems: [...new Map(problems.map((each) => [JSON.stringify(each), each])).values()] };
}
