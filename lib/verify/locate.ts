/** From a place in a rendered object to the field of the cluster file that is behind it. */
import { valueAt, child } from '../base/json';
import type { Path, Problem } from '../base/problem';
import { LABELS, names } from '../kube/names';
import type { KubeObject } from '../kube/object';
import { MERGE_KEYS } from '../kube/strategic-merge';
import type { Cluster, Group } from '../spec/cluster';
import { DRILL_PATH } from '../spec/rules/drill';
import { startsWith, type Finding } from './finding';

/** Where each kind of workload has its pod template. */
export const TEMPLATES: Readonly<Record<string, Path>> = {
  StatefulSet: ['spec', 'template'],
  Job: ['spec', 'template'],
  CronJob: ['spec', 'jobTemplate', 'spec', 'template'],
};

export const groupOf = (cluster: Cluster, { kind, metadata }: KubeObject): Group | undefined =>
  kind === 'StatefulSet'
    ? cluster.groups.find(
        (group) =>
          names.statefulSet(cluster, group) === metadata.name || group.name === metadata.labels?.[LABELS.group],
      )
    : undefined;

export const isTask = ({ kind }: KubeObject): boolean => kind === 'Job' || kind === 'CronJob';

export const isDrill = (cluster: Cluster, { kind, metadata }: KubeObject): boolean =>
  kind === 'CronJob' && metadata.name === names.drill(cluster);

/** As much of a path into the merged template as the patch has. A merged list has its entries in other places. */
function inPatch(path: Path, merged: unknown, patch: unknown): Path {
  const found: (string | number)[] = [];
  for (const [i, step] of path.entries()) {
    const key = MERGE_KEYS.get(String(path[i - 1]));
    merged = child(merged, step);
    const isSame = (item: unknown): boolean => child(item, key!) === child(merged, key!);
    const own = key && Array.isArray(patch) ? patch.findLastIndex(isSame) : step;
    patch = child(patch, own);
    if (patch === undefined) break;
    found.push(own);
  }
  return found;
}

export function locate(cluster: Cluster, object: KubeObject, finding: Finding): Problem {
  const { severity, message, path, also = [] } = finding;
  const at = (field: Path): Problem => ({ severity, path: field, message });
  const template = TEMPLATES[object.kind];
  const group = groupOf(cluster, object);
  if (startsWith(path, ['metadata', 'annotations'])) return at(path);
  if (!template) return at(object.metadata.name === names.tasks(cluster) ? ['spec', 'users'] : ['metadata']);
  const drill = isDrill(cluster, object) ? cluster.backup?.drill : undefined;
  const owner = group?.path ?? (drill ? DRILL_PATH : ['spec', 'tasks']);
  const { podTemplate } = group ?? drill ?? cluster.tasks;
  const inner = [path, ...also].filter((each) => startsWith(each, template)).map((each) => each.slice(template.length));
  const [first = []] = inner;
  if (!group && startsWith(first, ['spec', 'tolerations']) && !child(podTemplate?.spec, 'tolerations'))
    return at(['spec', 'tasks', ...first.slice(1)]);
  if (!podTemplate) return at(owner);
  const merged = valueAt(object, template);
  const candidates = inner.map((each) => ({ whole: each, own: inPatch(each, merged, podTemplate) }));
  // A field that the user wrote is better than one that the patch only comes near.
  const best =
    candidates.find(({ whole, own }) => own.length === whole.length) ??
    candidates.toSorted((a, b) => b.own.length - a.own.length)[0];
  // A field that is missing from a map that the user wrote is named all the same.
  const missing = best && best.whole.length === best.own.length + 1 && finding.missing;
  return at([...owner, 'podTemplate', ...(best?.own ?? []), ...(missing ? best.whole.slice(-1) : [])]);
}
