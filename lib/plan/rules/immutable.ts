/** What Kubernetes would refuse to change, and what ties a node to its data. */
import { parseQuantity } from '../../../sidecar/shared/quantity';
import { valueAt } from '../../base/json';
import { isExtra } from '../../kube/names';
import type { GroupView } from '../../kube/reader';
import { parseSize } from '../../spec/quantity';
import { differ, groupTitle, refuse, type Change, type Found } from '../change';
import { replacement } from './votes';

/** Claim templates have a rule of their own. */
const IMMUTABLE: Readonly<Record<string, readonly string[]>> = {
  StatefulSet: ['spec.selector', 'spec.serviceName', 'spec.podManagementPolicy'],
  Job: ['spec.template', 'spec.selector', 'spec.completions', 'spec.completionMode', 'spec.podFailurePolicy'],
  Deployment: ['spec.selector'],
  Service: ['spec.clusterIP'],
  RoleBinding: ['roleRef'],
  Secret: ['type'],
};

const sizeOf = ({ claims }: GroupView): string => claims[0]?.spec.resources.requests.storage ?? 'none';
const classOf = ({ claims }: GroupView): string => claims[0]?.spec.storageClassName ?? 'the default class';

function diskChange(old: GroupView, next: GroupView): readonly [what: string, remedy: string] {
  const replace = replacement(old, 'with the disks you want');
  const more = `For more room set disk.growTo; otherwise ${replace}.`;
  if (old.claims.length !== next.claims.length)
    return [`disk.count, ${old.claims.length} → ${next.claims.length},`, `Keep ${old.claims.length}. ${more}`];
  if (classOf(old) !== classOf(next))
    return [`disk.storageClass, ${classOf(old)} → ${classOf(next)},`, `Keep ${classOf(old)}. ${more}`];
  if (sizeOf(old) === sizeOf(next)) return ['claim template', `Undo that change, or ${replace}.`];
  return [
    `disk.size, ${sizeOf(old)} → ${sizeOf(next)},`,
    parseQuantity(sizeOf(next)) > parseQuantity(sizeOf(old))
      ? `Write disk: {size: ${sizeOf(old)}, growTo: ${sizeOf(next)}}.`
      : `Disks cannot shrink, and growTo only raises them. Keep ${sizeOf(old)}, or ${replace}.`,
  ];
}

function* disks(old: GroupView, next: GroupView): Iterable<Found> {
  if (differ(old.claims, next.claims)) {
    const [what, remedy] = diskChange(old, next);
    const reason = `The ${what} of ${groupTitle(old)} cannot change: Kubernetes refuses to update claim templates.`;
    yield refuse('disk-changed', [old.name, old.claims, next.claims], reason, remedy);
  } else if (old.growTo && parseSize(next.upTo ?? next.growTo ?? sizeOf(next)) < parseSize(old.growTo)) {
    // With autoGrow, a later node's claim catches up with the others, as far as `upTo`.
    yield refuse(
      'grow-to-lowered',
      [old.name, old.growTo, next.growTo],
      `disk.growTo of ${groupTitle(old)} goes from ${old.growTo} to ${next.growTo ?? 'nothing'}. Disks cannot shrink, and later nodes would get smaller ones than the rest.`,
      `Keep growTo: ${old.growTo}. If the claims never grew, accept this.`,
    );
  }
}

function* identity({ settings: a, ...old }: GroupView, next: GroupView): Iterable<Found> {
  const b = next.settings;
  if (a['cluster.name'] !== b['cluster.name']) {
    yield refuse(
      'cluster-name',
      [a['cluster.name'], b['cluster.name']],
      `cluster.name changes from ${a['cluster.name']} to ${b['cluster.name']}, and a restarted node could not join the others.`,
      `Write cluster.name: ${a['cluster.name']}.`,
    );
  }
  const path = ['path.data', 'blobs.path'].find((name) => a[name] !== b[name]);
  if (path && old.claims.length === next.claims.length) {
    yield refuse(
      'data-path',
      [old.name, a['path.data'], b['path.data'], a['blobs.path'], b['blobs.path']],
      `${path} of ${groupTitle(next)} changes from ${a[path]} to ${b[path]}, where the nodes would not find their data.`,
      'Restore adopt.dataPath and adopt.blobsPath. If the old path was wrong and no node ever started on it, accept this.',
    );
  }
}

function* fields({ before, after }: Change): Iterable<Found> {
  for (const [id, old] of before.objects) {
    const next = after.objects.get(id);
    const path = next && IMMUTABLE[old.kind]?.find((each) => differ(valueAt(old, each), valueAt(next, each)));
    if (!path) continue;
    const remove = `kubectl -n ${old.metadata.namespace ?? before.namespace} delete ${old.kind}/${old.metadata.name}${old.kind === 'StatefulSet' ? ' --cascade=orphan' : ''}`;
    yield refuse(
      'immutable-field',
      [id, valueAt(old, path), valueAt(next, path)],
      `${path} of ${id} changes, and Kubernetes refuses that.`,
      old.kind === 'Job'
        ? isExtra(old)
          ? 'Give the Job a new name.'
          : 'Make the change through spec.tasks or spec.patches, not a JSON patch, so that the Job gets a new name.'
        : `Undo the change. If it is needed, accept this and run "${remove}" as it merges.`,
    );
  }
}

/** The claim of `backups.volume.size`, and those among the extra objects. */
function* claims({ before, after }: Change): Iterable<Found> {
  const size = 'spec.resources.requests.storage';
  for (const [id, old] of before.objects) {
    const next = after.objects.get(id);
    if (!next || old.kind !== 'PersistentVolumeClaim') continue;
    const path =
      ['spec.storageClassName', 'spec.accessModes'].find((each) => differ(valueAt(old, each), valueAt(next, each))) ??
      (parseQuantity(valueAt(next, size)) < parseQuantity(valueAt(old, size)) ? size : undefined);
    if (!path) continue;
    yield refuse(
      'disk-changed',
      [id, valueAt(old, path), valueAt(next, path)],
      `Kubernetes refuses to ${path === size ? 'shrink' : `change ${path} of`} ${id}.`,
      'Undo that, or give the claim another name. The old claim then stays, with what it holds.',
    );
  }
}

export function* immutableRules(change: Change): Iterable<Found> {
  for (const [old, next] of change.kept) {
    yield* disks(old, next);
    yield* identity(old, next);
  }
  yield* fields(change);
  yield* claims(change);
}
