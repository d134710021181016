/** Carries render's warnings to plan, which reads only objects. */
import { formatPath, type Problem } from '../base/problem';
import { ANNOTATIONS, isExtra, names } from '../kube/names';
import { normalized, type KubeObject } from '../kube/object';

/** Kubernetes limits the size of an object's annotations. */
const MAX_WARNINGS = 100;

/** They go on the tasks' ConfigMap, which every cluster has and no pod's template depends on. */
export function withWarnings(
  cluster: { name: string },
  objects: KubeObject[],
  problems: readonly Problem[],
): KubeObject[] {
  if (problems.length === 0) return objects;
  const lines = problems
    .slice(0, MAX_WARNINGS)
    .map(({ path, message }) => `${formatPath(path)}: ${message}`.replaceAll('\n', ' '));
  return objects.map((object) => {
    const { kind, metadata } = object;
    if (kind !== 'ConfigMap' || metadata.name !== names.tasks(cluster) || isExtra(object)) return object;
    const annotations = { ...metadata.annotations, [ANNOTATIONS.warnings]: `${lines.join('\n')}\n` };
    return { ...object, metadata: { ...metadata, annotations: normalized(annotations) as typeof annotations } };
  });
}
