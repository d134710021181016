import type { PrometheusRuleSpecGroupsRules } from '../../../imports/monitoring.coreos.com';
import { EXPIRY_WARNING_DAYS } from '../../../sidecar/shared/certificate';
import { longestGapHours } from '../../../sidecar/shared/cron';
import { NEAR_SHARD_LIMIT } from '../../../sidecar/shared/shard-limit';
import { isLive } from '../../../sidecar/shared/tasks';
import type { Wire } from '../../kube/object';
import { tasksOf, type Cluster } from '../../spec/cluster';
import { nearCapExpression } from './disk-cap';
import { CLUSTER_LABEL, seriesOf } from './series';

type Alert = readonly [name: string, severity: 'warning' | 'critical', lasting: string, expr: string, summary: string];

/** For the backup itself to finish. */
const BACKUP_SLACK_HOURS = 6;

function backupAlerts(cluster: Cluster): Alert[] {
  if (!cluster.backup) return [];
  const hours =
    cluster.monitoring?.backupMaxAgeHours ?? Math.ceil(longestGapHours(cluster.backup.cron)) + BACKUP_SLACK_HOURS;
  const started = seriesOf(cluster)('last_snapshot_timestamp_seconds');
  // The ranges bridge a change of master, and a store that cannot be read.
  return [
    [
      'RestoreNeeded',
      'critical',
      '5m',
      `max(${seriesOf(cluster)('held')}) == 1`,
      "The cluster is blank, and its store holds another cluster's backups or cannot be read. Set cluster.restoreSnapshot to restore them, or another basePath to start afresh. cdk8s-cratedb status says what was found.",
    ],
    [
      'BackupOverdue',
      'critical',
      '10m',
      `time() - max(max_over_time(${started}[${hours}h]) > 0) > ${hours} * 3600`,
      `The last good backup is more than ${hours} hours old.`,
    ],
    [
      'BackupMissing',
      'critical',
      `${hours}h`,
      `(max(max_over_time(${started}[15m])) or vector(0)) == 0`,
      `No good backup has been found for ${hours} hours.`,
    ],
  ];
}

function drillAlerts(cluster: Cluster): Alert[] {
  const drill = cluster.backup?.drill;
  if (!drill) return [];
  const series = seriesOf(cluster);
  const limit = Math.ceil(drill.config.timeoutMinutes / 60);
  // A drill waits for the one before it. One more hour allows for the pod's start, and for daylight saving time.
  const hours = Math.max(Math.ceil(longestGapHours(drill.cron)), limit) + limit + 1;
  const passed = `max(max_over_time(${series('last_drill_timestamp_seconds')}[1h]) > 0)`;
  return [
    [
      'DrillFailed',
      'critical',
      '5m',
      `max(${series('drill_failed')}) == 1`,
      'The last restore drill has failed. cdk8s-cratedb status says why.',
    ],
    [
      'DrillOverdue',
      'warning',
      '10m',
      `time() - ${passed} > ${hours} * 3600`,
      `The last proven restore is more than ${hours} hours old.`,
    ],
    [
      'DrillMissing',
      'warning',
      `${hours}h`,
      `(${passed} or vector(0)) == 0`,
      `No restore drill has passed yet, after ${hours} hours.`,
    ],
  ];
}

/** These rest on what the tasks themselves report, since a Job never ends while an injected proxy keeps it running. */
function taskAlerts(cluster: Cluster): Alert[] {
  const series = seriesOf(cluster);
  // The flag of a failed task stays when that task is removed. The rollout's flag is added below.
  const tasks = tasksOf(cluster).filter((task) => isLive(task) && task !== 'rollout');
  const failed = series('task_failed', `task=${tasks.length > 1 ? '~' : ''}"${tasks.join('|')}"`);
  const supervised = cluster.rollout.mode === 'supervised';
  // Each pass is replaced by the next, so one that can never go on does not fail.
  const lifecycleWaiting: Alert = [
    'LifecycleWaiting',
    'warning',
    '24h',
    `max(${series('task_waiting', 'task="lifecycle"')}) == 1`,
    'No lifecycle pass has finished for 24 hours. cdk8s-cratedb status says what it waits for.',
  ];
  return [
    [
      'TaskFailed',
      'warning',
      '5m',
      `max by (task) (${failed}${supervised ? ` or ${series('task_failed', 'task="rollout"')}` : ''}) == 1`,
      'The {{ $labels.task }} task has failed. cdk8s-cratedb status says why.',
    ],
    [
      'ConvergeWaiting',
      'warning',
      '6h',
      `max(${series('task_waiting', 'task="converge"')}) == 1`,
      'Converge has been waiting for 6 hours. cdk8s-cratedb status says for what.',
    ],
    ...(cluster.lifecycle ? [lifecycleWaiting] : []),
  ];
}

/** The task stops this clock while it waits for its window. A task that has died does not. */
function rolloutAlerts(cluster: Cluster): Alert[] {
  if (cluster.rollout.mode !== 'supervised') return [];
  const moved = seriesOf(cluster)('rollout_progress_timestamp_seconds');
  const summary = 'The rollout has replaced no pod for an hour. cdk8s-cratedb status says why.';
  return [['RolloutStalled', 'warning', '5m', `time() - max(${moved}) > 3600`, summary]];
}

/** A short-lived certificate is late only when half of the time for its renewal has gone. That time is a third of its life by default. */
function certificateAlerts(cluster: Cluster): Alert[] {
  if (!cluster.ssl) return [];
  const [start, end] = ['start', 'expiry'].map((name) => seriesOf(cluster)(`certificate_${name}_timestamp_seconds`));
  const hours = Math.min(
    EXPIRY_WARNING_DAYS * 24,
    parseInt(cluster.ssl.certManager?.renewBefore ?? '') / 2 || Infinity,
  );
  return [
    [
      'CertificateExpiring',
      'warning',
      '10m',
      `min(0 < ${end} - time() < clamp_max((${end} - ${start}) / 6, ${hours} * 3600))`,
      'A node serves a certificate that has not been renewed, and expires in {{ $value | humanizeDuration }}.',
    ],
    [
      'CertificateExpired',
      'critical',
      '1m',
      `min(${end}) <= time()`,
      'A node serves an expired certificate, so clients that verify it cannot connect.',
    ],
  ];
}

function transportAlerts(cluster: Cluster): Alert[] {
  if (cluster.ssl?.nodeToNode) return [];
  const summary =
    'Any pod can join the cluster as a node, because no NetworkPolicy guards port 4300. Have one enforced, or set cluster.ssl.nodeToNode.';
  return [['TransportOpen', 'critical', '5m', `max(${seriesOf(cluster)('transport_open')}) == 1`, summary]];
}

function growthAlerts(cluster: Cluster): Alert[] {
  const expr = nearCapExpression(cluster);
  const summary =
    'A disk of {{ $labels.pod }} will soon need more than autoGrow.upTo allows. Raise that, or add nodes.';
  return expr ? [['DiskNearCap', 'warning', '15m', expr, summary]] : [];
}

function alerts(cluster: Cluster): Alert[] {
  const series = seriesOf(cluster);
  const nodes = cluster.groups.reduce((sum, group) => sum + group.replicas, 0);
  const diskUsed = `max by (pod) (1 - ${series('disk_available_bytes')} / ${series('disk_size_bytes')})`;
  return [
    [
      'Unavailable',
      'critical',
      '5m',
      `(max(${series('has_master')}) or vector(0)) == 0`,
      'No node has a master, or none can be scraped.',
    ],
    [
      'NodeMissing',
      'warning',
      '15m',
      `sum(${series('has_master')}) < ${nodes}`,
      `Only {{ $value }} of ${nodes} nodes are in the cluster.`,
    ],
    ['HealthRed', 'critical', '5m', `max(${series('cluster_health')}) == 3`, 'Some data cannot be read or written.'],
    [
      'ShardsUnassigned',
      'warning',
      '30m',
      `max(${series('cluster_shards', 'state="unassigned"')}) > 0`,
      '{{ $value }} copies of shards have no node.',
    ],
    [
      'ShardLimit',
      'warning',
      '15m',
      // Only the master reports these. The range bridges a change of master, and a reading that took too long.
      `max(last_over_time(${series('open_shards')}[5m]) / (last_over_time(${series('shard_limit')}[5m]) > 0)) >= ${NEAR_SHARD_LIMIT}`,
      'The cluster has {{ $value | humanizePercentage }} of the shards that it may have. At the limit, an insert that needs a new partition fails.',
    ],
    [
      'HeapHigh',
      'warning',
      '15m',
      `max by (pod) (${series('heap_used_bytes')} / ${series('heap_max_bytes')}) > 0.9`,
      'The heap of {{ $labels.pod }} stays above 90%.',
    ],
    // Each is five points short of a default watermark: the low one, and the flood stage.
    ['DiskFilling', 'warning', '15m', `${diskUsed} > 0.8`, 'A disk of {{ $labels.pod }} is over 80% full.'],
    [
      'DiskFull',
      'critical',
      '5m',
      `${diskUsed} > 0.9`,
      'A disk of {{ $labels.pod }} is over 90% full. At 95% its tables turn read-only.',
    ],
    [
      'Overloaded',
      'warning',
      '10m',
      `sum by (pod) (rate(${series('rejected_tasks_total')}[5m])) > 0`,
      '{{ $labels.pod }} turns reads or writes away.',
    ],
    ...growthAlerts(cluster),
    ...certificateAlerts(cluster),
    ...transportAlerts(cluster),
    ...taskAlerts(cluster),
    ...rolloutAlerts(cluster),
    ...backupAlerts(cluster),
    ...drillAlerts(cluster),
  ];
}

export const alertRules = (cluster: Cluster): Wire<PrometheusRuleSpecGroupsRules>[] =>
  alerts(cluster).map(([name, severity, lasting, expr, summary]) => ({
    alert: `CrateDB${name}`,
    expr,
    for: lasting,
    labels: { severity, namespace: cluster.namespace, [CLUSTER_LABEL]: cluster.name },
    annotations: { summary },
  }));
