/** The cluster's pods, as Kubernetes reports them, beside what their StatefulSets ask for. */
import type { GroupConfig, SecretKey, SqlRoute } from '../../shared/contract';
import { LINE_STATEMENT, ROLLOUT_ANNOTATIONS } from '../../shared/rollout/contract';
import { StepError, Waiting } from '../../shared/step-error';
import { startsEligible } from '../../shared/votes';
import type { Context } from '../runtime/context';
import type { Stored } from '../runtime/kube';

interface Container {
  readonly name: string;
  readonly command?: readonly string[];
  readonly env?: readonly { readonly valueFrom?: { readonly secretKeyRef?: SecretKey } }[];
  readonly resources?: { readonly requests?: object };
}

interface PodSpec {
  readonly containers: readonly Container[];
  readonly initContainers?: readonly Container[];
  readonly tolerations?: readonly object[];
  readonly [field: string]: unknown;
}

interface ContainerStatus {
  readonly state?: { readonly waiting?: { readonly reason?: string }; readonly terminated?: { exitCode: number } };
}

interface Pod {
  readonly metadata: { readonly uid: string; readonly creationTimestamp: string; readonly deletionTimestamp?: string };
  readonly spec: PodSpec;
  readonly status: {
    readonly startTime?: string;
    readonly conditions?: readonly { type: string; status: string; lastTransitionTime: string }[];
    readonly containerStatuses?: readonly ContainerStatus[];
    readonly initContainerStatuses?: readonly ContainerStatus[];
  };
}

interface StatefulSet {
  readonly metadata: { readonly generation: number };
  readonly spec: { replicas: number; updateStrategy: { type: string }; template: { spec: PodSpec } };
  readonly status: { replicas: number; observedGeneration?: number; updateRevision?: string };
}

/**
 * `failing` is a container that crashes or cannot be created. `starting` has never been ready, and `unready` has.
 * `misplaced` waits for a host, and asks for another kind of host than the present template does.
 */
type Phase = 'absent' | 'stopping' | 'unplaced' | 'misplaced' | 'failing' | 'starting' | 'unready' | 'ready';

export interface Member {
  readonly pod: string;
  readonly node: string;
  readonly statefulSet: string;
  readonly held: boolean;
  readonly masterEligible: boolean;
  /** Whether the present pod is master-eligible. It differs from its group while the votes move. */
  readonly votes: boolean;
  readonly phase: Phase;
  /** Whether it exists, and is not of the present template. */
  readonly outdated: boolean;
  /** Whether it exists, and was made for the way in which this commit's tasks send SQL. */
  readonly reachable: boolean;
  readonly uid?: string;
  readonly revision?: string;
  readonly created?: number;
  /** The release line that it starts, if the pod exists and says. */
  readonly line?: string;
}

/** No node becomes ready and unready again this soon after its pod's start. */
const FIRST_REPORT_MS = 3000;
const AT_ONCE = 10;

/** Kubernetes adds tolerations to a pod, so it is enough that the pod has those of the template. */
function isPlacedAlike(pod: PodSpec, template: PodSpec): boolean {
  const demands = ({ containers, initContainers = [], ...spec }: PodSpec): string =>
    JSON.stringify([
      ...[...initContainers, ...containers].map(({ resources }) => resources?.requests),
      ...['nodeSelector', 'affinity', 'topologySpreadConstraints', 'priorityClassName'].map((field) => spec[field]),
      ...['schedulerName', 'runtimeClassName', 'schedulingGates'].map((field) => spec[field]),
      (spec.volumes as { persistentVolumeClaim?: object; name: string }[] | undefined)?.find(
        ({ name }) => name === 'backups',
      ),
    ]);
  const tolerated = JSON.stringify(pod.tolerations ?? []);
  return (
    demands(pod) === demands(template) &&
    (template.tolerations ?? []).every((toleration) => tolerated.includes(JSON.stringify(toleration)))
  );
}

function phaseOf({ metadata, spec, status }: Pod, template?: PodSpec): Phase {
  if (metadata.deletionTimestamp) return 'stopping';
  const ready = status.conditions?.find(({ type }) => type === 'Ready');
  if (ready?.status === 'True') return 'ready';
  if (!spec.nodeName) return !template || isPlacedAlike(spec, template) ? 'unplaced' : 'misplaced';
  const fails = ({ state }: ContainerStatus): boolean =>
    Boolean(state?.terminated?.exitCode) || /Err|BackOff|Invalid/.test(state?.waiting?.reason ?? '');
  if ([...(status.initContainerStatuses ?? []), ...(status.containerStatuses ?? [])].some(fails)) return 'failing';
  const wasReady = Date.parse(ready?.lastTransitionTime ?? '') - Date.parse(status.startTime ?? '') > FIRST_REPORT_MS;
  return wasReady ? 'unready' : 'starting';
}

/** A commit can add the sidecar, give it another token, or switch on TLS. A pod from before has none of that. */
function serves(route: SqlRoute, spec: PodSpec): boolean {
  // The readiness probe or the sidecar of a pod has its address, with the scheme.
  if (route.via === 'exec') return JSON.stringify(spec).includes(route.url);
  return (spec.initContainers ?? [])
    .flatMap(({ env = [] }) => env.map(({ valueFrom }) => valueFrom?.secretKeyRef))
    .some((secret) => secret?.name === route.token.name && secret.key === route.token.key);
}

const readPod = ({ kube }: Context, name: string): Promise<(Stored & Pod) | undefined> =>
  kube.get<Pod>('Pod', name).catch((cause: unknown) => {
    if (cause instanceof StepError && cause.reason.code === 'object-missing') return undefined;
    throw cause;
  });

/** Which pod has this name now, and whether it is ready. */
export async function glanceAt(context: Context, name: string): Promise<{ uid?: string; ready: boolean }> {
  const pod = await readPod(context, name);
  return { uid: pod?.metadata.uid, ready: pod !== undefined && phaseOf(pod) === 'ready' };
}

/** Throws Waiting unless the StatefulSet is of the same commit as the configuration, and its controller has seen it. */
export async function appliedSet(
  { kube, config }: Context,
  { statefulSet }: GroupConfig,
): Promise<Stored & StatefulSet> {
  const set = await kube.get<StatefulSet>('StatefulSet', statefulSet);
  const { metadata, spec, status } = set;
  if (
    metadata.annotations?.[ROLLOUT_ANNOTATIONS.mark] !== config.rollout?.marks[statefulSet] ||
    spec.updateStrategy.type !== 'OnDelete' ||
    status.observedGeneration !== metadata.generation
  )
    throw new Waiting({ code: 'rollout-unapplied', statefulSet });
  return set;
}

function memberOf(
  route: SqlRoute,
  group: GroupConfig,
  set: Stored & StatefulSet,
  ordinal: number,
  pod?: Stored & Pod,
): Member {
  const revision = pod?.metadata.labels?.['controller-revision-hash'];
  const script = pod?.spec.containers.find(({ name }) => name === 'crate')?.command?.join('\n');
  const masterEligible = set.metadata.annotations?.[ROLLOUT_ANNOTATIONS.masterEligible] === 'true';
  return {
    pod: `${group.statefulSet}-${ordinal}`,
    node: group.nodePrefix + ordinal,
    statefulSet: group.statefulSet,
    held: set.metadata.annotations?.[ROLLOUT_ANNOTATIONS.hold] === 'true',
    masterEligible,
    votes: startsEligible(pod?.metadata.annotations) ?? masterEligible,
    phase: pod ? phaseOf(pod, set.spec.template.spec) : 'absent',
    outdated: pod !== undefined && revision !== set.status.updateRevision,
    reachable: pod !== undefined && serves(route, pod.spec),
    uid: pod?.metadata.uid,
    revision,
    created: pod && Date.parse(pod.metadata.creationTimestamp),
    line: LINE_STATEMENT.exec(script ?? '')?.[1],
  };
}

export interface Survey {
  /** In the order of the groups, and within each from the highest ordinal. */
  readonly members: readonly Member[];
  /** A StatefulSet that still has pods from before a scale-down. */
  readonly shrinking?: string;
}

export async function survey(context: Context): Promise<Survey> {
  const members: Member[] = [];
  let shrinking: string | undefined;
  for (const group of context.config.groups) {
    const set = await appliedSet(context, group);
    if (set.status.replicas > group.replicas) shrinking = group.statefulSet;
    const ordinals = Array.from({ length: group.replicas }, (_, i) => group.replicas - 1 - i);
    const read = async (ordinal: number): Promise<Member> =>
      memberOf(context.config.sql, group, set, ordinal, await readPod(context, `${group.statefulSet}-${ordinal}`));
    while (ordinals.length > 0) members.push(...(await Promise.all(ordinals.splice(0, AT_ONCE).map(read))));
  }
  return { members, shrinking };
}
