/** Finds changes that would let a controller prune, replace or scale the objects that hold the cluster's data. */
import { valueAt } from '../../base/json';
import { LABELS, NEVER_PRUNE } from '../../kube/names';
import type { KubeObject } from '../../kube/object';
import type { ClusterView } from '../../kube/reader';
import { RECREATE_KEYS, without } from '../../spec/sync-keys';
import { groupTitle, refuse, type Change, type Found } from '../change';
import { about, folderOf, isOurs, listAt, newlyInFolder, titleOf, type Folder } from './folder';

const FLUX = 'kustomize.toolkit.fluxcd.io';

function marksOf({ metadata }: KubeObject): Record<string, string> {
  const marks: Record<string, string> = {};
  for (const entries of [metadata.labels, metadata.annotations])
    for (const [key, value] of Object.entries(entries ?? {})) marks[key] = String(value);
  return marks;
}

/** Each way in which an object is kept, by what happens without it. */
function protectionsOf(object: KubeObject): Record<string, boolean> {
  const marks = marksOf(object);
  const options = marks['argocd.argoproj.io/sync-options']?.split(/ *, */) ?? [];
  return {
    'Argo CD may prune it': options.includes('Prune=false'),
    'Argo CD may delete it with its Application': options.includes('Delete=false'),
    'Flux may prune it': marks[`${FLUX}/prune`] === NEVER_PRUNE[`${FLUX}/prune`],
    'Flux may empty it at each sync':
      marks[`${FLUX}/ssa`] === 'IfNotPresent' || !isOurs(object) || 'sealedsecrets.bitnami.com/managed' in marks,
    'kubectl may prune it': !(LABELS.prune in marks),
  };
}

/** Whether it stays in Kubernetes when it leaves Git. */
export const outlivesGit = (object: KubeObject): boolean =>
  protectionsOf(object)['Argo CD may prune it']! && protectionsOf(object)['Flux may prune it']!;

const holdsData = (cluster: ClusterView, { kind, metadata }: KubeObject): boolean =>
  kind.startsWith('PersistentVolume') || (kind === 'Namespace' && metadata.name === cluster.namespace);

function* pruning(before: Folder, after: Folder): Iterable<Found> {
  const now = new Map(after.local.map((object) => [titleOf(object), object]));
  for (const old of before.local) {
    const next = now.get(titleOf(old));
    const isData = holdsData(before.cluster, old);
    if (!next && isData && !outlivesGit(old))
      yield refuse(
        'safeguard-removed',
        [titleOf(old)],
        `The ${titleOf(old)} leaves the folder, and would be pruned with all that it holds.`,
        'First keep Argo CD and Flux from pruning it, in a change of its own.',
      );
    // Git renders the Secrets and the state ConfigMap empty, so they could not be made again.
    if (!next || !(isData || (isOurs(old) && /^(Secret|ConfigMap)$/.test(old.kind) && !old.data))) continue;
    const [had, has] = [protectionsOf(old), protectionsOf(next)];
    const lost = Object.keys(had).filter((effect) => had[effect] && !has[effect]);
    // A connection Secret is meant to be pruned, and converge fills it again.
    if (lost.length > 0 && (isData || LABELS.partOf in marksOf(old)))
      yield refuse(
        'safeguard-removed',
        [titleOf(old), lost],
        `The ${titleOf(old)} is no longer protected: ${lost.join('; ')}.`,
        'Keep its annotations. To add a sync option, repeat those that it has.',
      );
  }
}

/** A Job is meant to be made again. */
function* replacing({ cluster, local }: Folder): Iterable<Found> {
  for (const object of local.filter((each) => (isOurs(each) ? each.kind !== 'Job' : holdsData(cluster, each)))) {
    const marks = marksOf(object);
    const kept = without(RECREATE_KEYS, marks);
    const causes = [
      ...Object.keys(marks)
        .filter((key) => kept[key] !== marks[key])
        .sort(),
      ...(listAt(object, 'metadata.ownerReferences').length > 0 ? ['ownerReferences'] : []),
    ];
    if (causes.length > 0)
      yield refuse(
        'object-replaced',
        [titleOf(object), causes.map((key) => marks[key] ?? key)],
        `With ${causes.join(' and ')}, a controller may delete or overwrite the ${titleOf(object)} at any sync.`,
        'Remove that. The objects apply in any order, with no hook and no force.',
      );
  }
}

function* statefulSets({ cluster, local }: Folder): Iterable<Found> {
  for (const group of cluster.groups) {
    const set = cluster.objects.get(`StatefulSet/${group.statefulSet}`);
    const policy = valueAt(set, 'spec.persistentVolumeClaimRetentionPolicy');
    if (Object.values(policy ?? {}).includes('Delete'))
      yield refuse(
        'claims-deleted',
        [group.name, policy],
        `Kubernetes would delete the disks of ${groupTitle(group)} when its pods go, as when the cluster is suspended or pruned.`,
        'Remove the patch of persistentVolumeClaimRetentionPolicy.',
      );
    // Kubernetes' own autoscaler and KEDA name their target alike.
    for (const scaler of local.filter((each) => valueAt(each, 'spec.scaleTargetRef.name') === group.statefulSet))
      yield about(
        scaler,
        refuse(
          'autoscaled',
          [group.name, titleOf(scaler), scaler.spec],
          `The ${titleOf(scaler)} may take nodes from ${groupTitle(group)} with no drain, and with no regard for the quorum.`,
          "Remove it, and scale with the group's replicas and drain.",
        ),
      );
  }
}

export const controllerRules = (change: Change): Found[] => [
  ...pruning(folderOf(change, 'before'), folderOf(change, 'after')),
  ...newlyInFolder(change, (folder) => [...replacing(folder), ...statefulSets(folder)]),
];
