import { hash, when } from '../../kube/object';
import type { Cluster } from '../../spec/cluster';
import { seriesOf } from './series';

interface Panel {
  readonly title: string;
  readonly expr: string;
  /** The label that tells its lines apart. */
  readonly by?: string;
  /** Grafana's field options. */
  readonly field?: object;
}

const GRID_WIDTH = 24;
const STAT_HEIGHT = 4;
const GRAPH = { w: 8, h: 8 };

const SHARE = { unit: 'percentunit', min: 0, max: 1 };
const TIME = { unit: 's', noValue: 'None' };
const HEALTH = {
  mappings: [
    {
      type: 'value',
      options: {
        1: { text: 'Green', color: 'green' },
        2: { text: 'Yellow', color: 'yellow' },
        3: { text: 'Red', color: 'red' },
      },
    },
  ],
};

function stats(cluster: Cluster): Panel[] {
  const series = seriesOf(cluster);
  return [
    { title: 'Health', expr: `max(${series('cluster_health')})`, field: HEALTH },
    { title: 'Nodes', expr: `max(${series('cluster_nodes')})` },
    { title: 'Unassigned shards', expr: `max(${series('cluster_shards', 'state="unassigned"')})` },
    ...when(cluster.backup, {
      title: 'Age of the last good backup',
      expr: `max(${series('last_snapshot_age_seconds')})`,
      field: TIME,
    }),
    ...when(
      cluster.backup?.drill,
      { title: 'Age of the last proven restore', expr: `max(${series('last_drill_age_seconds')})`, field: TIME },
      { title: 'Duration of that restore', expr: `max(${series('last_drill_duration_seconds')})`, field: TIME },
    ),
  ];
}

function graphs(cluster: Cluster): Panel[] {
  const series = seriesOf(cluster);
  const rate = (by: string, metric: string): string => `sum by (${by}) (rate(${series(metric)}[$__rate_interval]))`;
  const [ofNode, ofType] = [{ by: 'pod' }, { by: 'type' }];
  return [
    { title: 'Queries', ...ofType, expr: rate('type', 'queries_total'), field: { unit: 'ops' } },
    {
      title: 'Mean query time',
      ...ofType,
      expr: `${rate('type', 'query_seconds_total')} / (${rate('type', 'queries_total')} > 0)`,
      field: { unit: 's' },
    },
    { title: 'Failed queries', ...ofType, expr: rate('type', 'failed_queries_total'), field: { unit: 'ops' } },
    { title: 'Heap used', ...ofNode, expr: `${series('heap_used_bytes')} / ${series('heap_max_bytes')}`, field: SHARE },
    {
      title: 'Disk used',
      ...ofNode,
      expr: `max by (pod) (1 - ${series('disk_available_bytes')} / ${series('disk_size_bytes')})`,
      field: SHARE,
    },
    { title: 'Shards', by: 'state', expr: `max by (state) (${series('cluster_shards')})` },
    {
      title: 'Shards against the limit',
      expr: `max(${series('open_shards')} / (${series('shard_limit')} > 0))`,
      field: SHARE,
    },
    {
      title: 'Tables without a replica',
      expr: `max(${series('unreplicated_tables')})`,
      field: { min: 0, decimals: 0 },
    },
    { title: 'Connections', by: 'protocol', expr: `sum by (protocol) (${series('connections')})` },
    { title: 'Rejected tasks', ...ofNode, expr: rate('pod', 'rejected_tasks_total'), field: { unit: 'ops' } },
    { title: 'Node has a master', ...ofNode, expr: series('has_master'), field: { min: 0, max: 1, decimals: 0 } },
  ];
}

function panel(type: 'stat' | 'timeseries', { title, expr, by, field }: Panel, gridPos: object): object {
  return {
    type,
    title,
    gridPos,
    datasource: { type: 'prometheus', uid: '${datasource}' },
    // A stat asks for the present: over a range it would show the last value of a cluster that has gone.
    targets: [{ refId: 'A', expr, instant: type === 'stat', legendFormat: by ? `{{${by}}}` : title }],
    fieldConfig: { defaults: { color: { mode: 'palette-classic' }, ...field } },
  };
}

export function dashboard(cluster: Cluster): object {
  const top = stats(cluster);
  const w = GRID_WIDTH / top.length;
  const columns = GRID_WIDTH / GRAPH.w;
  const panels = [
    ...top.map((each, i) => panel('stat', each, { x: i * w, y: 0, w, h: STAT_HEIGHT })),
    ...graphs(cluster).map((each, i) =>
      panel('timeseries', each, {
        x: (i % columns) * GRAPH.w,
        y: STAT_HEIGHT + Math.floor(i / columns) * GRAPH.h,
        ...GRAPH,
      }),
    ),
  ];
  return {
    uid: `cratedb-${hash([cluster.namespace, cluster.name])}`,
    title: `CrateDB ${cluster.namespace}/${cluster.name}`,
    tags: ['cratedb'],
    schemaVersion: 39,
    time: { from: 'now-6h', to: 'now' },
    refresh: '1m',
    templating: { list: [{ type: 'datasource', name: 'datasource', label: 'Data source', query: 'prometheus' }] },
    panels: panels.map((each, i) => ({ id: i + 1, ...each })),
  };
}
