/** Refuses the removal or the weakening of the admission policy against deletion. */
import { same } from '../base/json';
import { GUARD } from '../kube/names';
import type { KubeObject } from '../kube/object';
import { guardObjects, isOfGuard } from '../manifests/guard';
import type { Case } from './acceptance';
import { refuse } from './change';
import type { ClusterPlan } from './types';

const idOf = ({ kind, metadata }: KubeObject): string => `${kind}/${metadata.name}`;
const idsOf = (objects: readonly KubeObject[]): string[] => [...new Set(objects.map(idOf))].sort();

/**
 * Nothing here can tell what an expression lets through. So every edit counts as a weakening, unless it leads to what
 * this release writes. An object may be there several times, once for each Kubernetes cluster.
 */
export function guardChanges(
  before: Iterable<unknown>,
  after: Iterable<unknown>,
): (Omit<ClusterPlan, 'findings'> & Case)[] {
  const [old, next] = [[...before].filter(isOfGuard), [...after].filter(isOfGuard)];
  if (old.length === 0) return [];
  const copies = (objects: readonly KubeObject[], id: string): KubeObject[] =>
    objects.filter((each) => idOf(each) === id);
  const alike = (objects: readonly KubeObject[], object: KubeObject): number =>
    copies(objects, idOf(object)).filter(({ spec }) => same(spec, object.spec)).length;
  const edited = next.filter(
    (each) =>
      copies(old, idOf(each)).length > 0 && alike(guardObjects(), each) === 0 && alike(next, each) > alike(old, each),
  );
  const [removed, changed] = [
    idsOf(old).filter((id) => copies(next, id).length < copies(old, id).length),
    idsOf(edited),
  ];
  if (removed.length + changed.length === 0) return [];
  const isGone = next.length === 0;
  const found = refuse(
    'guard-removed',
    [removed, edited.map(({ spec }) => spec)],
    isGone
      ? "The guard is removed. Without it, kubectl delete destroys a database's claims or its namespace with no question."
      : `The guard may be weakened, since ${[...removed, ...changed].join(', ')} no longer stands as it did. kubectl delete could then destroy a database's claims or its namespace.`,
    'Undo that. To delete one claim or namespace, annotate it as the refusal says.',
  );
  return [
    {
      namespace: '',
      name: GUARD,
      action: isGone ? 'remove' : 'update',
      changes: [],
      restarts: [],
      objects: { added: [], changed, removed },
      found: [found],
      accept: [],
      acceptedBefore: [],
    },
  ];
}
