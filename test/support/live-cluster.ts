/** A settled cluster as kubectl and CrateDB would show it, for tests of `status` to inject faults into. */
import { status } from '../../lib/status';
import type { LogReader } from '../../lib/status/reader';
import { find, render } from './render';

const GiB = 1024 ** 3;

export function liveCluster(spec: any = {}, identity?: any) {
  const rendered = structuredClone(render(spec, identity));
  const sets = rendered.filter(({ kind }) => kind === 'StatefulSet');
  const { name = 'db', namespace = 'data' } = identity ?? {};
  const config = JSON.parse(find(rendered, 'ConfigMap', `crate-tasks-${name}`).data['config.json']);
  const jobs = rendered.filter(({ kind }) => kind === 'Job');
  for (const job of jobs) job.status = { conditions: [{ type: 'Complete', status: 'True' }] };
  const [pods, claims, nodes]: [any[], any[], any[]] = [[], [], []];
  for (const set of sets) {
    const { template, replicas, volumeClaimTemplates } = set.spec;
    const { nodePrefix } = config.groups.find((group: any) => group.statefulSet === set.metadata.name);
    set.status = { updateRevision: 'new' };
    for (let ordinal = 0; ordinal < replicas; ordinal++) {
      const name = `${set.metadata.name}-${ordinal}`;
      const labels = { ...template.metadata.labels, 'controller-revision-hash': 'new' };
      const running = {
        conditions: [{ type: 'Ready', status: 'True' }],
        containerStatuses: [{ name: 'crate', state: { running: {} } }],
      };
      pods.push({
        kind: 'Pod',
        metadata: { name, labels, annotations: template.metadata.annotations },
        spec: template.spec,
        status: running,
      });
      for (const { metadata, spec: asked } of volumeClaimTemplates)
        claims.push({
          kind: 'PersistentVolumeClaim',
          metadata: { name: `${metadata.name}-${name}`, labels },
          spec: structuredClone(asked),
          status: { phase: 'Bound', capacity: { ...asked.resources.requests } },
        });
      nodes.push({
        id: `id-of-${name}`,
        name: `${nodePrefix}${ordinal}`,
        version: config.version,
        shards: 4,
        disks: volumeClaimTemplates.map(() => ({ size: 32 * GiB, available: 16 * GiB })),
        paths: volumeClaimTemplates.map(({ metadata }: any) => `/data/${metadata.name}/nodes/0`),
      });
    }
  }
  const logs: Record<string, string> = {};
  const database = {
    limits: { threshold_enabled: true, watermark: { low: '85%', high: '90%', flood_stage: '95%' } },
    blobTables: [] as string[],
    tables: [] as string[],
    roles: [] as string[],
    unhealthy: [] as object[],
    redPartitions: [] as object[],
    holders: [] as { table: string; nodes: string }[],
    shardCount: { open: 12, perNode: 1000 },
    failedChecks: [] as object[],
  };
  const rowsOf = (stmt: string): any[] => {
    if (stmt.includes('sys.roles')) return database.roles.map((name) => ({ name }));
    if (stmt.includes('sys.jobs')) return [];
    if (stmt.includes('sys.checks')) return database.failedChecks;
    if (stmt.includes('max_shards_per_node')) return [database.shardCount];
    if (stmt.includes('table_partitions')) return database.redPartitions;
    if (stmt.includes('sys.nodes')) return nodes;
    if (stmt.includes('string_agg')) return database.holders;
    return stmt.includes('sys.health')
      ? database.unhealthy
      : [{ limits: database.limits, blobTables: database.blobTables, tables: database.tables }];
  };
  const reader: LogReader = {
    get: async (kinds) =>
      kinds === 'configmaps' || kinds.startsWith('statefulsets') ? [...rendered, ...pods, ...claims] : [],
    sql: () => async (stmt) => rowsOf(stmt),
    logs: async (pod) => logs[pod] ?? '',
  };

  return {
    rendered,
    reader,
    config,
    /** The converge Job. */
    job: jobs[0],
    pods,
    claims,
    nodes,
    database,
    /** Takes a pod's node out of the cluster. With `state`, its container is no longer running. */
    breakPod(index: number, log: string, state: object = { state: { running: {} } }) {
      pods[index].status = { conditions: [], containerStatuses: [{ name: 'crate', ...state }] };
      logs[pods[index].metadata.name] = log;
    },
    outdate: (index: number) => void (pods[index].metadata.labels['controller-revision-hash'] = 'old'),
    record(task: string, record: object) {
      find(rendered, 'ConfigMap', `crate-state-${name}`).metadata.annotations[`cloud.crate.io/last-${task}`] =
        JSON.stringify({
          revision: config.revision,
          at: '2026-01-02T03:04:05.000Z',
          ...record,
        });
    },
    status: () => status(reader, { namespace, name }),
  };
}

export const CRASHED = {
  state: { waiting: { reason: 'CrashLoopBackOff' } },
  lastState: { terminated: { exitCode: 1 } },
};
