/** Collects what is known of a live cluster. Everything else in status is a pure function of this. */
import { CLUSTER_ID_KEY, type TaskConfig } from '../../sidecar/shared/contract';
import { DRILL_RECORDS, type DrillRecord } from '../../sidecar/shared/drill';
import { LABELS, MANAGER, names } from '../kube/names';
import {
  containerStatus,
  isReady,
  jobOfCommit,
  mountedClaims,
  named,
  newest,
  ofKind,
  ordinalOf,
  setNameOf,
  taskConfigOf,
  type Claim,
  type ConfigMap,
  type EndpointSlice,
  type Event,
  type Job,
  type Pod,
  type StatefulSet,
  type Stored,
} from '../kube/reader';
import { askDatabase, type Answers, type NodeFacts } from './database';
import { labelledObjects, type LogReader, type Reader, type Target } from './reader';
import { readRecords, readRollout, recordIn, type Records, type Report, type Rollout } from './records';

export interface Observation extends Target, Answers {
  readonly now: number;
  readonly statefulSets: readonly StatefulSet[];
  readonly pods: readonly Pod[];
  readonly taskPods: readonly Pod[];
  readonly claims: readonly Claim[];
  readonly events: readonly Event[];
  /** Those of the cluster's Services. */
  readonly endpoints: NonNullable<EndpointSlice['endpoints']>;
  readonly config?: TaskConfig;
  /** The converge Job of the current configuration. */
  readonly job?: Job;
  /** Set if its rollouts are supervised. */
  readonly rollout?: Rollout;
  readonly bootstrapped: boolean;
  readonly records: Records;
  /** Set if the cluster has restore drills. */
  readonly drills?: Drills;
  /** For each pod that is not ready: its log, of the last run if that ended. */
  readonly logs: ReadonlyMap<string, string>;
}

export interface Drills {
  readonly last?: DrillRecord;
  readonly passed?: DrillRecord;
  /** The pod of the newest drill, while it exists. */
  readonly pod?: Pod;
  readonly hasJob: boolean;
  /** When the CronJob last made a Job. */
  readonly scheduled?: string;
}

/** `objects` are the cluster's pods and Jobs, among others. */
async function observeDrills(
  reader: Reader,
  target: Target,
  objects: readonly Stored[],
  state: ConfigMap | undefined,
): Promise<Drills> {
  const own = objects.filter(({ metadata }) => metadata.labels?.[LABELS.component] === 'drill');
  // Whoever may not read CronJobs still gets the rest.
  const cronJobs = await reader.get('cronjobs', names.drill(target)).catch(() => []);
  const status = named(cronJobs, 'CronJob', names.drill(target))?.status as { lastScheduleTime?: string } | undefined;
  const hasJob = ofKind(own, 'Job').some((job) => !job.status?.conditions?.length);
  return {
    last: recordIn<DrillRecord>(state, DRILL_RECORDS.last),
    passed: recordIn<DrillRecord>(state, DRILL_RECORDS.passed),
    pod: newest(ofKind(own, 'Pod')),
    hasJob,
    scheduled: status?.lastScheduleTime,
  };
}

async function logsOf(reader: LogReader, pods: readonly Pod[]): Promise<Map<string, string>> {
  const entries = pods
    .filter((pod) => !isReady(pod) && containerStatus(pod))
    .map(async (pod): Promise<[string, string]> => {
      const { name } = pod.metadata;
      return [name, await reader.logs(name, containerStatus(pod)?.state?.waiting ? 'previous' : 'current')];
    });
  return new Map(await Promise.all(entries));
}

/** A claim of the user's own has none of our labels. It matters only while a pod may be waiting for it. */
async function foreignClaims(
  reader: Reader,
  sets: readonly StatefulSet[],
  pods: readonly Pod[],
  ours: readonly Claim[],
): Promise<Claim[]> {
  const missing = new Set(mountedClaims(sets).filter((name) => !ours.some(({ metadata }) => metadata.name === name)));
  if (missing.size === 0 || pods.every(isReady)) return [];
  const found = await reader.get('persistentvolumeclaims', ...missing).catch(() => []);
  return ofKind(found, 'PersistentVolumeClaim');
}

/** An event stays for an hour, so it can be about an earlier pod or claim of the same name. */
const isOfPredecessor = ({ involvedObject: { kind, name, uid } }: Event, objects: readonly Stored[]): boolean =>
  objects.some((each) => each.kind === kind && each.metadata.name === name && each.metadata.uid !== uid);

export async function observe(reader: LogReader, target: Target): Promise<Observation> {
  const [objects, maps, events, slices] = await Promise.all([
    labelledObjects(reader, target),
    reader.get('configmaps', names.tasks(target), names.state(target)),
    reader.get('events', '--field-selector=type=Warning').catch(() => []),
    reader.get('endpointslices', '-l', `${LABELS.name}=${target.name}`).catch(() => []),
  ]);
  const ofComponent = (component: string): Stored[] =>
    objects.filter(({ metadata }) => metadata.labels?.[LABELS.component] === component);
  const [nodes, tasks] = [ofComponent('cratedb'), ofComponent('task')];
  const state = named(maps, 'ConfigMap', names.state(target));
  const config = taskConfigOf(maps, target.name);
  const pods = ofKind(nodes, 'Pod');
  const jobOf = (task: string): Job | undefined => jobOfCommit(ofKind(tasks, 'Job'), task, config?.revision);
  const statefulSets = ofKind(nodes, 'StatefulSet').filter(
    (set) => set.metadata.labels?.[LABELS.managedBy] === MANAGER,
  );
  const claims = ofKind([...nodes, ...ofComponent('backups')], 'PersistentVolumeClaim');
  const [logs, answers, foreign, drills] = await Promise.all([
    logsOf(reader, pods),
    askDatabase(reader, pods),
    foreignClaims(reader, statefulSets, pods, claims),
    config?.drill && observeDrills(reader, target, objects, state),
  ]);
  return {
    ...target,
    ...answers,
    now: Date.now(),
    statefulSets,
    pods,
    taskPods: ofKind(tasks, 'Pod'),
    claims: [...claims, ...foreign],
    events: ofKind(events, 'Event').filter((event) => !isOfPredecessor(event, [...objects, ...foreign])),
    endpoints: ofKind(slices, 'EndpointSlice').flatMap(({ endpoints }) => endpoints ?? []),
    config,
    job: jobOf('converge'),
    rollout: config?.rollout && readRollout(config, jobOf('rollout'), state),
    bootstrapped: Boolean(state?.data?.[CLUSTER_ID_KEY]),
    records: readRecords(state),
    drills,
    logs,
  };
}

/** The last converge, unless it ran for an earlier commit. */
export const currentConverge = ({ records: { converge }, config }: Observation): Report | undefined =>
  converge?.revision === config?.revision ? converge : undefined;

export function nodeNameOf({ config }: Observation, pod: Pod): string {
  const group = config?.groups.find(({ statefulSet }) => statefulSet === setNameOf(pod));
  return group ? `${group.nodePrefix}${ordinalOf(pod)}` : pod.metadata.name;
}

/** What CrateDB says of a pod's node, if that is in the cluster. */
export const nodeOf = (seen: Observation, pod: Pod): NodeFacts | undefined =>
  typeof seen.database === 'string'
    ? undefined
    : seen.database.nodes.find(({ name }) => name === nodeNameOf(seen, pod));
