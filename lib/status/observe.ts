/** Collects what is known of a live cluster. Everything else in status is a pure function of this. */
import { CLUSTER_ID_KEY, RECORDS, TASK_CONFIG_KEY, type TaskConfig, type TaskRecord } from '../../sidecar/contract';
import { LABELS, MANAGER, names } from '../manifests/names';
import type { KubeObject } from '../manifests/object';
import { crateStatus, isReady, type Claim, type Event, type Job, type Pod, type StatefulSet } from './live';
import type { LogReader, Target } from './reader';

export interface NodeFacts {
  readonly name: string;
  readonly version: string | null;
  readonly master: boolean;
  readonly used: number | null;
  readonly size: number | null;
  readonly shards: number;
}

export interface Database {
  readonly nodes: readonly NodeFacts[];
  /** The tables that are not green. */
  readonly unhealthy: readonly { table: string; health: string }[];
}

export interface Observation extends Target {
  readonly statefulSets: readonly StatefulSet[];
  readonly pods: readonly Pod[];
  readonly taskPods: readonly Pod[];
  readonly claims: readonly Claim[];
  readonly events: readonly Event[];
  readonly config?: TaskConfig;
  /** The converge Job of the current configuration. */
  readonly job?: Job;
  readonly bootstrapped: boolean;
  readonly records: Readonly<Partial<Record<'converge' | 'backup' | 'goodBackup', TaskRecord>>>;
  /** For each pod that is not ready: its log, of the last run if that ended. */
  readonly logs: ReadonlyMap<string, string>;
  /** What CrateDB says, or why it could not be asked. */
  readonly database: Database | string;
}

async function askDatabase(reader: LogReader, pods: readonly Pod[]): Promise<Database | string> {
  const pod = pods.find(isReady)?.metadata.name;
  if (!pod) return 'no node is ready';
  try {
    const [nodes, unhealthy] = await Promise.all([
      reader.sql<NodeFacts>(
        pod,
        `SELECT n.name, n.version['number'] AS version, n.id = (SELECT master_node FROM sys.cluster) AS master,
           n.fs['total']['used'] AS used, n.fs['total']['size'] AS size, coalesce(a.shards, 0) AS shards
         FROM sys.nodes n LEFT JOIN (SELECT node_id, count(*) AS shards FROM sys.allocations GROUP BY 1) a ON a.node_id = n.id`,
      ),
      reader.sql<Database['unhealthy'][number]>(
        pod,
        `SELECT DISTINCT table_schema || '.' || table_name AS "table", health FROM sys.health WHERE severity > 1 ORDER BY 1`,
      ),
    ]);
    return { nodes, unhealthy };
  } catch (cause) {
    return (cause as Error).message;
  }
}

async function logsOf(reader: LogReader, pods: readonly Pod[]): Promise<Map<string, string>> {
  const entries = pods
    .filter((pod) => !isReady(pod) && crateStatus(pod))
    .map(async (pod): Promise<[string, string]> => {
      const { name } = pod.metadata;
      return [name, await reader.logs(name, crateStatus(pod)?.state?.waiting ? 'previous' : 'current')];
    });
  return new Map(await Promise.all(entries));
}

export async function observe(reader: LogReader, target: Target): Promise<Observation> {
  const [objects, maps, events] = await Promise.all([
    reader.get('statefulsets,pods,jobs,persistentvolumeclaims', '-l', `${LABELS.name}=${target.name}`),
    reader.get<KubeObject & { data?: Record<string, string> }>('configmaps', names.tasks(target), names.state(target)),
    reader.get<Event>('events', '--field-selector=type=Warning').catch(() => []),
  ]);
  const ofKind = <T>(kind: string, component: string): T[] =>
    objects.filter((each) => each.kind === kind && each.metadata.labels?.[LABELS.component] === component) as T[];
  const [tasks, state] = [names.tasks(target), names.state(target)].map((name) =>
    maps.find((map) => map.metadata.name === name),
  );
  const json = <T>(text: string | undefined): T | undefined => (text ? (JSON.parse(text) as T) : undefined);
  const record = (annotation: string): TaskRecord | undefined => json(state?.metadata.annotations?.[annotation]);
  const config = json<TaskConfig>(tasks?.data?.[TASK_CONFIG_KEY]);
  const pods = ofKind<Pod>('Pod', 'cratedb');
  const jobs = ofKind<Job>('Job', 'task').filter((job) =>
    job.spec.template.spec.containers.some(({ args }) => config && args?.includes(config.revision)),
  );
  const [logs, database] = await Promise.all([logsOf(reader, pods), askDatabase(reader, pods)]);
  return {
    ...target,
    statefulSets: ofKind<StatefulSet>('StatefulSet', 'cratedb').filter(
      (set) => set.metadata.labels?.[LABELS.managedBy] === MANAGER,
    ),
    pods,
    taskPods: ofKind<Pod>('Pod', 'task'),
    claims: ofKind<Claim>('PersistentVolumeClaim', 'cratedb'),
    events,
    config,
    job: jobs.sort((a, b) => a.metadata.creationTimestamp.localeCompare(b.metadata.creationTimestamp)).at(-1),
    bootstrapped: Boolean(state?.data?.[CLUSTER_ID_KEY]),
    records: {
      converge: record(RECORDS.converge),
      backup: record(RECORDS.backup),
      goodBackup: record(RECORDS.goodBackup),
    },
    logs,
    database,
  };
}
