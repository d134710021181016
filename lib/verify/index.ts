/** Judges a cluster's objects as they will be applied. The rules that compare two renders are in lib/plan. */
import { isDeepStrictEqual } from 'node:util';
import type { k8s } from 'cdk8s-plus-28';
import { valueAt } from '../base/json';
import { formatPath, type Problem } from '../base/problem';
import { names } from '../kube/names';
import type { KubeObject, PodTemplate, Wire } from '../kube/object';
import type { Cluster } from '../spec/cluster';
import { DRILL_PATH } from '../spec/rules/drill';
import { KINDS } from './api/schema.generated';
import { checkMetadata, checkObject } from './api/shape';
import { mayBeLarge, sizeLimits } from './api/size';
import { under, type Finding, type Findings } from './finding';
import { groupOf, isDrill, isTask, locate, TEMPLATES } from './locate';
import { awarenessRules } from './rules/awareness';
import { drillPodRules } from './rules/drill';
import { nodeRules } from './rules/node';
import { repeatedEntries } from './rules/repeats';
import { taskRules } from './rules/task';

function ownRules(cluster: Cluster, object: KubeObject): Findings {
  const group = groupOf(cluster, object);
  if (group) return nodeRules(cluster, group, object as Wire<k8s.KubeStatefulSetProps>);
  if (!isTask(object)) return [];
  const path = TEMPLATES[object.kind]!;
  const rules = isDrill(cluster, object) ? drillPodRules : taskRules;
  return under(path, rules(cluster, valueAt(object, path) as PodTemplate));
}

function judge(cluster: Cluster | undefined, object: KubeObject): Finding[] {
  const findings =
    KINDS[object.kind] === object.apiVersion
      ? checkObject(object, (sound) => (cluster ? ownRules(cluster, sound) : []))
      : checkMetadata(object.metadata);
  return [...findings, ...sizeLimits(object)];
}

/** Whether an object holds anything that the schema of a cluster file has not checked already. */
function needsJudging(cluster: Cluster, object: KubeObject): boolean {
  const { tasks } = cluster;
  if (isDrill(cluster, object)) return Boolean(cluster.backup?.drill?.podTemplate ?? tasks.tolerations);
  if (isTask(object)) return Boolean(tasks.podTemplate ?? tasks.tolerations);
  if (object.kind === 'ConfigMap' && object.metadata.name === names.tasks(cluster))
    return mayBeLarge(object.data, cluster.annotations);
  const group = groupOf(cluster, object);
  if (!group) return false;
  const { podTemplate, annotations, settings, env, javaOptions } = group;
  return Boolean(podTemplate) || mayBeLarge(annotations, settings, env, javaOptions);
}

/** The Job and the CronJobs share one pod template, and a mistake in it is one mistake. */
const once = (problems: readonly Problem[]): Problem[] => [
  ...new Map(problems.map((problem) => [`${formatPath(problem.path)} ${problem.message}`, problem])).values(),
];

const idOf = ({ kind, metadata }: KubeObject): string => `${kind}/${metadata?.name}`;

/**
 * What a change to one rendered object brought, as by `addJsonPatch`. A path starts with the object, as `Job/name`.
 * An object of a part that stands alone has no cluster.
 */
export function patchProblems(
  cluster: Cluster | undefined,
  object: KubeObject,
  original: KubeObject | undefined,
): Problem[] {
  if (isDeepStrictEqual(object, original)) return [];
  const known = new Set((original ? judge(cluster, original) : []).map(({ message }) => message));
  return judge(cluster, { ...object, metadata: object.metadata ?? {} })
    .filter(({ message }) => !known.has(message))
    .map(({ severity, path, message }) => ({ severity, path: [idOf(object), ...path], message }));
}

/**
 * What the API server would reject in a cluster's objects, and what would harm the cluster. Each problem has the path
 * of the user's field in the cluster file.
 */
export function verify(cluster: Cluster, objects: readonly KubeObject[]): Problem[] {
  const problems = objects
    .filter((object) => needsJudging(cluster, object))
    .flatMap((object) => judge(cluster, object).map((finding) => locate(cluster, object, finding)));
  const owners = [
    ...cluster.groups,
    { path: ['spec', 'tasks'], podTemplate: cluster.tasks.podTemplate },
    { path: DRILL_PATH, podTemplate: cluster.backup?.drill?.podTemplate },
  ];
  const repeats = owners.flatMap(({ path, podTemplate }) => [
    ...repeatedEntries(podTemplate, [...path, 'podTemplate']),
  ]);
  return once([...problems, ...repeats, ...awarenessRules(cluster)]);
}
