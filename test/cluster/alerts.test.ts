import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { attempt, scratch, until } from '../support/process';
import { find, render } from '../support/render';
import { database, labGroup } from './support/database';
import { CRATEDB, onPath, suite } from './support/lab';

const { spec } = find(
  render({
    rollout: 'supervised',
    nodes: { data: [{ resources: { disk: { autoGrow: { upTo: '100Gi' } } } }] },
    cluster: { ssl: { generate: true } },
    backups: { volume: { claimName: 'backups' } },
    monitoring: { alerts: true, backupMaxAgeHours: 2 },
  }),
  'PrometheusRule',
);
const rules: any[] = spec.groups[0].rules;

const PODS = [0, 1, 2].map((ordinal) => `crate-data-hot-db-${ordinal}`);
const P0 = PODS[0]!;

/** A sample a minute, for eight hours. */
const steady = (value: number) => `${value}x480`;

/** The series of a healthy node. A backup begins every minute. */
const HEALTHY = {
  has_master: steady(1),
  cluster_health: steady(1),
  'cluster_shards state="unassigned"': steady(0),
  open_shards: steady(2399),
  shard_limit: steady(3000),
  heap_used_bytes: steady(89),
  heap_max_bytes: steady(100),
  'disk_available_bytes disk="0"': steady(21),
  'disk_size_bytes disk="0"': steady(100),
  'rejected_tasks_total pool="write"': steady(7),
  last_snapshot_timestamp_seconds: '60+60x480',
  'task_failed task="converge"': steady(0),
  'task_failed task="backup"': steady(0),
  'task_waiting task="converge"': steady(0),
};

function series(cratedb: string, pod: string, metrics: Record<string, string>) {
  return Object.entries(metrics).map(([key, values]) => {
    const [name, ...labels] = key.split(' ');
    return {
      series: `cratedb_${name}{${[`namespace="data",cratedb="${cratedb}",pod="${pod}"`, ...labels].join()}}`,
      values,
    };
  });
}

interface Case {
  what: string;
  /** What differs on the first node, and on all three. */
  one?: Record<string, string>;
  all?: Record<string, string>;
  minute: number;
  /** Each alert that fires then, with its summary. No other may. */
  fires: Record<string, string>;
}

const NO_MASTER = { Unavailable: 'No node has a master, or none can be scraped.' };
const FILLING = { DiskFilling: `A disk of ${P0} is over 80% full.` };
const NEAR_CAP = {
  DiskNearCap: `A disk of ${P0} will soon need more than autoGrow.upTo allows. Raise that, or add nodes.`,
};
/** In gibibytes. */
const disk = (used: number, size: number) => ({
  'disk_available_bytes disk="0"': steady((size - used) * 2 ** 30),
  'disk_size_bytes disk="0"': steady(size * 2 ** 30),
});
const OVERDUE = { BackupOverdue: 'The last good backup is more than 2 hours old.' };
const MISSING = { BackupMissing: 'No good backup has been found for 2 hours.' };
const shardLimit = (share: string) => ({
  ShardLimit: `The cluster has ${share} of the shards that it may have. At the limit, an insert that needs a new partition fails.`,
});
const snapshots = (values: string) => ({ last_snapshot_timestamp_seconds: values });
/** One that begins and ends at these hours. */
const certificate = (start: number, end: number) => ({
  certificate_start_timestamp_seconds: steady(start * 3600),
  certificate_expiry_timestamp_seconds: steady(end * 3600),
});
const expiring = (left: string) => ({
  CertificateExpiring: `A node serves a certificate that has not been renewed, and expires in ${left}.`,
});

const CASES: Case[] = [
  { what: 'a healthy cluster', minute: 200, fires: {} },
  {
    what: 'a node that restarts',
    one: { has_master: '1x10 stale _x8 1x200' },
    all: { cluster_health: '1x10 2x10 1x200', 'cluster_shards state="unassigned"': '0x10 4x10 0x200' },
    minute: 19,
    fires: {},
  },
  { what: 'no master', all: { has_master: steady(0) }, minute: 6, fires: NO_MASTER },
  {
    what: 'a blank cluster that is held back',
    all: { held: steady(1) },
    minute: 6,
    fires: {
      RestoreNeeded:
        "The cluster is blank, and its store holds another cluster's backups or cannot be read. Set cluster.restoreSnapshot to restore them, or another basePath to start afresh. cdk8s-cratedb status says what was found.",
    },
  },
  {
    what: 'a policy that is not enforced',
    all: { transport_open: steady(1) },
    minute: 6,
    fires: {
      TransportOpen:
        'Any pod can join the cluster as a node, because no NetworkPolicy guards port 4300. Have one enforced, or set cluster.ssl.nodeToNode.',
    },
  },
  { what: 'no scrape', all: { has_master: '1 stale' }, minute: 20, fires: NO_MASTER },
  {
    what: 'a node that stays away',
    one: { has_master: '1 stale' },
    minute: 20,
    fires: { NodeMissing: 'Only 2 of 3 nodes are in the cluster.' },
  },
  {
    what: 'red health',
    all: { cluster_health: steady(3) },
    minute: 6,
    fires: { HealthRed: 'Some data cannot be read or written.' },
  },
  {
    what: 'unassigned shards',
    all: { 'cluster_shards state="unassigned"': steady(4) },
    minute: 31,
    fires: { ShardsUnassigned: '4 copies of shards have no node.' },
  },
  { what: '80% of the shard limit', all: { open_shards: steady(2400) }, minute: 16, fires: shardLimit('80%') },
  { what: 'a limit that falls for a restart', all: { shard_limit: '3000x10 2000x10 3000x200' }, minute: 21, fires: {} },
  { what: 'one that stays down', all: { shard_limit: steady(2000) }, minute: 16, fires: shardLimit('120%') },
  { what: 'one with no data node', all: { shard_limit: steady(0) }, minute: 16, fires: {} },
  {
    what: 'too many shards, through a change of master',
    one: { open_shards: '2700x8 stale' },
    all: { open_shards: '_x11 2700x200' },
    minute: 16,
    fires: shardLimit('90%'),
  },
  {
    what: 'a full heap',
    one: { heap_used_bytes: steady(91) },
    minute: 16,
    fires: { HeapHigh: `The heap of ${P0} stays above 90%.` },
  },
  { what: 'a disk at 81%', one: { 'disk_available_bytes disk="0"': steady(19) }, minute: 16, fires: FILLING },
  {
    what: 'a second disk at 91%',
    one: { 'disk_available_bytes disk="1"': steady(9), 'disk_size_bytes disk="1"': steady(100) },
    minute: 16,
    fires: { ...FILLING, DiskFull: `A disk of ${P0} is over 90% full. At 95% its tables turn read-only.` },
  },
  { what: 'a disk that holds 67Gi, with a cap of 100Gi', one: disk(67, 90), minute: 16, fires: {} },
  { what: 'one that holds 69Gi', one: disk(69, 90), minute: 16, fires: NEAR_CAP },
  { what: 'one that is larger than the cap, and half empty', one: disk(100, 200), minute: 16, fires: {} },
  {
    what: 'rejected writes',
    one: { 'rejected_tasks_total pool="write"': '0+5x240' },
    minute: 15,
    fires: { Overloaded: `${P0} turns reads or writes away.` },
  },
  { what: 'a certificate with three weeks left', all: certificate(-8000, 505), minute: 60, fires: {} },
  { what: 'one with 13 days left', one: certificate(-8000, 313), minute: 60, fires: expiring('13d 0h 0m 0s') },
  { what: 'one for a day, before its renewal', all: certificate(-15, 9), minute: 60, fires: {} },
  { what: 'one for a day, after it was due', all: certificate(-20, 4), minute: 60, fires: expiring('3h 0m 0s') },
  {
    what: 'an expired one',
    one: certificate(-23, 1),
    minute: 65,
    fires: { CertificateExpired: 'A node serves an expired certificate, so clients that verify it cannot connect.' },
  },
  ...['converge', 'rollout', 'backup'].map((task) => ({
    what: `a failed ${task}`,
    all: { [`task_failed task="${task}"`]: steady(1) },
    minute: 6,
    fires: { TaskFailed: `The ${task} task has failed. cdk8s-cratedb status says why.` },
  })),
  {
    what: 'a long rollout that moves',
    all: { rollout_progress_timestamp_seconds: '0+60x480' },
    minute: 200,
    fires: {},
  },
  {
    what: 'a rollout that waits for its window',
    all: { 'task_waiting task="rollout"': steady(1) },
    minute: 400,
    fires: {},
  },
  {
    what: 'a stalled rollout',
    all: { rollout_progress_timestamp_seconds: steady(60) },
    minute: 70,
    fires: { RolloutStalled: 'The rollout has replaced no pod for an hour. cdk8s-cratedb status says why.' },
  },
  { what: 'a drain of five hours', all: { 'task_waiting task="converge"': '1x300 0x180' }, minute: 365, fires: {} },
  {
    what: 'a Secret that nobody creates',
    all: { 'task_waiting task="converge"': steady(1) },
    minute: 365,
    fires: { ConvergeWaiting: 'Converge has been waiting for 6 hours. cdk8s-cratedb status says for what.' },
  },
  { what: 'backups that stopped', all: snapshots(steady(60)), minute: 135, fires: OVERDUE },
  { what: 'a new cluster before its first backup', all: snapshots(steady(0)), minute: 115, fires: {} },
  { what: 'backups that never worked', all: snapshots(steady(0)), minute: 125, fires: MISSING },
  { what: 'a store that went away', all: snapshots('60x60 0x180'), minute: 140, fires: OVERDUE },
  { what: 'a store that stays away', all: snapshots('60x60 0x180'), minute: 230, fires: MISSING },
];

suite('the alert rules under promtool', { promtool: onPath('promtool') }, () => {
  test.each(CASES)('$what', async ({ one, all, minute, fires }) => {
    const input = [
      ...PODS.flatMap((pod) => series('db', pod, { ...HEALTHY, ...all, ...(pod === P0 && one) })),
      // Another cluster must neither raise an alert nor hide one.
      ...series('other', 'q0', { ...HEALTHY, cluster_health: steady(3), heap_used_bytes: steady(99) }),
    ];
    const expectations = rules.map(({ alert, labels }) => {
      const summary = fires[alert.replace('CrateDB', '')];
      const pod = summary?.includes(P0) && { pod: P0 };
      const task = summary?.match(/(\w+) task has failed/)?.[1];
      const alerts = summary ? [{ exp_labels: { ...labels, ...pod, task }, exp_annotations: { summary } }] : [];
      return { eval_time: `${minute}m`, alertname: alert, exp_alerts: alerts };
    });
    const cwd = scratch();
    const tests = [{ interval: '1m', input_series: input, alert_rule_test: expectations }];
    writeFileSync(join(cwd, 'rules.json'), JSON.stringify(spec));
    writeFileSync(join(cwd, 'test.json'), JSON.stringify({ rule_files: ['rules.json'], tests }));
    const { code, stdout, stderr } = await attempt('promtool', ['test', 'rules', 'test.json'], { cwd });
    expect(code, stdout + stderr).toBe(0);
  });

  test('every alert has a case', () => {
    expect(new Set(CASES.flatMap(({ fires }) => Object.keys(fires).map((name) => `CrateDB${name}`)))).toEqual(
      new Set(rules.map(({ alert }) => alert)),
    );
  });
});

suite('a task that cannot succeed', CRATEDB, () => {
  const db = database('alerts', { nodes: { data: [labGroup({ replicas: 1 })] }, monitoring: { namespace: '*' } });
  const failed = (value: number) =>
    until(
      `the metric to be ${value}`,
      async () => {
        const { podIP } = (await db.get('pod', 'crate-data-hot-db-0')).status;
        const metrics = await (await fetch(`http://${podIP}:7071/metrics`)).text();
        return metrics.includes(`cratedb_task_failed{task="converge"} ${value}`);
      },
      180,
    );

  test('reaches the metric that its alert reads, until a run succeeds', async () => {
    await db.deploy();
    await failed(0);
    db.spec.cluster.settings = { 'stats.jobs_log_size': -7 };
    await db.commit();
    await failed(1);
    delete db.spec.cluster.settings;
    await db.deploy();
    await failed(0);
  });
});
