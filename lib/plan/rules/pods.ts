/**
 * Judges what a file puts into the pods through javaOptions, env and images. These can say anything, so an
 * option passes in silence only if it is known to be harmless. unknown.ts does the same for a podTemplate.
 */
import { CONTAINERS } from '../../kube/names';
import type { Container, EnvVar, PodTemplate } from '../../kube/object';
import { crateContainerOf, imageOf, type ClusterView, type GroupView } from '../../kube/reader';
import { STATE_VARIABLES } from '../../manifests/nodes/crate-container';
import { byName, differ, groupTitle, newly, newlyInGroups, warn, type Change, type Found } from '../change';
import { written } from '../values';
import { containersOf } from './folder';
import { taskTemplateOf } from './readers';

/** The user's options are quoted, and come after the renderer's own. The renderer doubles each dollar sign for the kubelet. */
const javaOptionsOf = ({ template }: GroupView): string | undefined =>
  / ('.*)/.exec(byName(crateContainerOf(template)?.env).CRATE_JAVA_OPTS?.value ?? '')?.[1]?.replaceAll('$$', '$');

/** Properties, logging and the tuning of the default collector. The JVM does not start with an option that it lacks. */
const KNOWN_OPTION =
  /^-(D(?!es\.|crate\.|java\.(security|io\.tmpdir)|javax\.net\.(debug|ssl\.trustStore))|Xlog|Xss|agentlib:jdwp|XX:[+-]?(G1\w+|UseG1GC|MaxGCPauseMillis|InitiatingHeapOccupancyPercent|(Parallel|Conc)GCThreads|ParallelRefProcEnabled|UseStringDeduplication|AlwaysPreTouch|HeapDumpOnOutOfMemoryError|HeapDumpPath|ErrorFile|ExitOnOutOfMemoryError|ActiveProcessorCount|TieredStopAtLevel|NativeMemoryTracking|OmitStackTraceInFastThrow|VMOptionsFile)(=|$))/;

/** CrateDB's launcher, the JVM, Node or the system's libraries read these. */
const POWERFUL_VARIABLE =
  /^(_?(JDK_)?JAVA_\w+|NODE_(OPTIONS|TLS_\w+)|KUBERNETES_\w+|LD_\w+|PATH|CLASSPATH|CRATE_(HOME|CLASSPATH|INITIAL_\w+|DATA_\w+)|(HTTPS?|ALL)_PROXY)$/i;

const isFromState = ({ name, valueFrom }: EnvVar): boolean =>
  STATE_VARIABLES.includes(name) && Boolean(valueFrom?.configMapKeyRef?.name?.startsWith('crate-state-'));

type Part = readonly [path: string, value: unknown, effect?: string];

const OWN_CONTAINERS: readonly string[] = Object.values(CONTAINERS);

/** An image is known only by its name. The data rules judge the tag of CrateDB's. */
function doubtAboutImage(container: Container): string | undefined {
  const { repository, tag = 'latest', digest } = imageOf(container);
  if (container.name === CONTAINERS.crate)
    return /crate/i.test(repository) ? undefined : 'By its name, that is no image of CrateDB.';
  if (!digest && /^(latest|lts|current|slim|alpine|main|nightly)/.test(tag))
    return 'That tag moves, so any restart can bring other code.';
  const needsNode = container.volumeMounts?.some(({ name }) => name === 'runtime');
  return needsNode && (!/node/i.test(repository) || parseInt(tag) < 20)
    ? 'By its name, that is no image of Node 20 or later.'
    : undefined;
}

function* partsOfPod(template: PodTemplate): Iterable<Part> {
  for (const container of containersOf(template).filter(({ name }) => OWN_CONTAINERS.includes(name))) {
    const { name, env = [] } = container;
    for (const variable of env.filter((each) => POWERFUL_VARIABLE.test(each.name) && !isFromState(each)))
      yield [`the variable ${variable.name}`, variable.value ?? 'from another object'];
    const doubt = doubtAboutImage(container);
    if (doubt) yield [`containers[${name}].image`, container.image, doubt];
  }
}

function* partsOfNode(group: GroupView): Iterable<Part> {
  yield* partsOfPod(group.template);
  for (const [, option = ''] of javaOptionsOf(group)?.matchAll(/'([^']+)'/g) ?? [])
    if (!KNOWN_OPTION.test(option))
      yield ['the JVM option', option, 'A JVM does not start with an option that it lacks, or with two collectors.'];
}

const found = (pods: string, [path, value, effect]: Part): Found =>
  warn(
    'unchecked',
    [pods, path, value],
    `The pods of ${pods} get ${path} ${written(value).slice(0, 200)}. ${effect ?? 'plan cannot tell whether they still start and stop safely with that.'}`,
    'Try it on a cluster that does not matter first.',
  );

const nodeParts = (group: GroupView): Found[] =>
  Array.from(partsOfNode(group), (part) => found(groupTitle(group), part));

function taskParts(cluster: ClusterView): Found[] {
  const tasks = taskTemplateOf(cluster);
  return tasks ? Array.from(partsOfPod(tasks), (part) => found('the tasks', part)) : [];
}

/** Whom the node runs as. A pod on OpenShift that names no user gets one assigned, and could not start before. */
function identityOf({ template }: GroupView): Record<string, unknown> {
  const { runAsUser, fsGroup } = { ...template.spec?.securityContext, ...crateContainerOf(template)?.securityContext };
  const account = template.spec?.serviceAccountName;
  return { runAsUser, fsGroup, serviceAccountName: account?.startsWith('crate-nodes-') ? undefined : account };
}

function* pulls(pods: string, old: PodTemplate, next: PodTemplate): Iterable<Found> {
  const secrets = old.spec?.imagePullSecrets?.map(({ name }) => name) ?? [];
  const [from, to] = [old, next].map((template) => containersOf(template).map((each) => imageOf(each).repository));
  if (secrets.length > 0 && !next.spec?.imagePullSecrets?.length && !differ(from, to))
    yield warn(
      'identity-changed',
      [pods, secrets],
      `The pods of ${pods} lose the pull secret ${secrets.join(', ')}, and may not get their images.`,
      'Keep imagePullSecrets, unless their registries need no login.',
    );
}

export function* podRules(change: Change): Iterable<Found> {
  yield* newlyInGroups(change, nodeParts);
  yield* newly(change, taskParts);
  for (const [old, next] of change.kept.filter(([a, b]) => differ(a.template, b.template))) {
    const [from, to] = [identityOf(old), identityOf(next)];
    for (const field of Object.keys(from).filter((each) => from[each] !== undefined && from[each] !== to[each])) {
      const effect =
        field === 'serviceAccountName'
          ? 'lose their rights to the backup store'
          : 'not be allowed to open their own files';
      yield warn(
        'identity-changed',
        [old.name, field, to[field]],
        `The ${field} of ${groupTitle(old)} changes from ${written(from[field])} to ${to[field] === undefined ? 'none' : written(to[field])}, so its nodes may ${effect}.`,
        'Keep it, or give the new one the same access first.',
      );
    }
    yield* pulls(groupTitle(old), old.template, next.template);
  }
  const [tasks, newTasks] = [change.before, change.after].map(taskTemplateOf);
  if (tasks && newTasks) yield* pulls('the tasks', tasks, newTasks);
}
