/**
 * Judges the settings that a file gives to CrateDB. One passes in silence only if it is known to be harmless, or if its
 * value is within the bounds below. Any other is a warning, so a setting that nobody thought of cannot slip through.
 */
import { HIDDEN, isSecretName } from '../../base/secrets';
import { hash } from '../../kube/object';
import type { ClusterView } from '../../kube/reader';
import { JOBS_LOG_FILTER } from '../../manifests/nodes/crate-yml';
import { doubtAbout, ownedSetting } from '../../spec/settings';
import { groupTitle, newly, refuse, warn, type Change, type Found } from '../change';
import { settingValues } from '../objects';
import { drainsMore, smallestDisk } from './amounts';

/** No value that `render` lets through can do harm. Only free text and true-or-false settings belong here. */
const HARMLESS =
  /^node\.attr\.|^(udc\.enabled|cluster\.graceful_stop\.force|network\.tcp\.(keep_alive|no_delay|reuse_address)|http\.compression|transport\.compress)$/;

/** Other rules judge these. */
const JUDGED_ELSEWHERE = /^(http\.cors\.|path\.repo$)|awareness\.attributes$/;

/** The path and the password that the renderer gives it. */
export const OUR_TRUSTSTORE = /^(\/var\/lib\/crate\/ssl\/truststore|\$\{KEYSTORE_PASSWORD\})$/;

const UNITS: Readonly<Record<string, number>> = {
  ...{ nanos: 1e-9, micros: 1e-6, ms: 1e-3, s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 },
  ...{ b: 1, kb: 2 ** 10, mb: 2 ** 20, gb: 2 ** 30, tb: 2 ** 40, '%': 0.01 },
};

/** In seconds, in bytes or as a share of one. `bare` is what a number without a unit is worth. NaN for other text. */
function amount(value: string, bare = 1): number {
  const [, number, unit] = /^(-?[\d.]+) ?([a-z%]*)$/.exec(value.toLowerCase()) ?? [];
  return Number(number) * (unit ? (UNITS[unit] ?? NaN) : bare);
}

type IsSafe = (value: string, cluster: ClusterView, name: string) => boolean;

const never: IsSafe = () => false;
const is =
  (...safe: string[]): IsSafe =>
  (value) =>
    safe.includes(value.toLowerCase());
const atLeast =
  (least: string): IsSafe =>
  (value) =>
    amount(value) >= amount(least);
const between =
  (least: string, most: string): IsSafe =>
  (value) =>
    amount(value) >= amount(least) && amount(value) <= amount(most);
const isAmount: IsSafe = (value) => !Number.isNaN(amount(value));
/** Zero, or a negative number, means that there is no limit. */
const offOrAtLeast =
  (least: string, bare?: number): IsSafe =>
  (value) =>
    amount(value) <= 0 || amount(value, bare) >= amount(least);

const isShare = (value: string): boolean => value.endsWith('%') || amount(value) <= 1;
const shareBetween =
  (least: number, most: number, otherwise: IsSafe): IsSafe =>
  (value, cluster, name) =>
    isShare(value) ? amount(value) >= least && amount(value) <= most : otherwise(value, cluster, name);

/** As a size, a watermark is the space that has to stay free. */
const leavesHalfTheDisk: IsSafe = (value, cluster) => amount(value) < smallestDisk(cluster) / 2;

/** Forced awareness keeps a share of the copies for each value, so each needs a node that is not being drained. */
const hasNodesForEach: IsSafe = (values, { groups }, name) => {
  const attribute = `node.attr.${name.split('.').at(-2)}`;
  const staying = groups.filter(({ data, replicas, drain }) => data && replicas > drain);
  return values.split(',').every((value) => staying.some((group) => settingValues(group)[attribute] === value.trim()));
};

const REJECTED = 'If CrateDB rejects that, converge fails, or a node that has it in crate.yml does not start.';

const BOUNDS: readonly (readonly [setting: RegExp, isSafe: IsSafe, otherwise: string])[] = [
  [
    /^stats\.enabled$/,
    is('true'),
    'Tasks, status and Ctrl-C no longer see a statement that is running, so a restore or a backup can overlap it. The metrics of queries stop.',
  ],
  [
    /^stats\.breaker\./,
    shareBetween(0, 0.2, between('0', '1gb')),
    'The log of statements could take the heap that queries need.',
  ],
  [
    /^cluster\.info\.update\.interval$/,
    between('10s', '5m'),
    'A disk could fill up before its watermarks take effect.',
  ],
  [/^indices\.query\.bool\.max_clause_count$/, atLeast('1024'), 'Queries with long lists would fail.'],
  [/^indices\.recovery\.max_concurrent_file_chunks$/, between('1', '5'), REJECTED],
  [/^indices\.recovery\.retry_delay/, between('0', '1m'), 'A recovery that is broken off would wait that long.'],
  [/^cluster\.graceful_stop\.min_availability$/, is('full', 'primaries', 'none'), REJECTED],
  [/^cluster\.routing\.rebalance\.enable$/, is('all', 'primaries', 'replicas', 'none'), REJECTED],
  [/allocation\.allow_rebalance$/, is('always', 'indices_primaries_active', 'indices_all_active'), REJECTED],
  [/^legacy\./, is('true', 'false'), REJECTED],
  [
    /^(stats\.(?!.*filter$)|udc\.(?!url$)|monitor\.jvm\.gc\.collector\.|replication\.logical\.|network\.tcp\.|cluster\.graceful_stop\.|cluster\.routing\.allocation\.(balance\.|cluster_concurrent_rebalance))/,
    isAmount,
    REJECTED,
  ],
  // `expressions` judges this one.
  [/^stats\.jobs_log_filter$/, () => true, ''],
  [
    /allocation\.enable$/,
    is('all'),
    'Lost copies of shards are no longer rebuilt, and restarts and drains wait for them.',
  ],
  [
    /allocation\.(exclude|include|require)\./,
    never,
    'Shards move off the nodes that it rules out, or stay unassigned.',
  ],
  [/disk\.threshold_enabled$/, is('true'), 'Nothing keeps a disk from filling up.'],
  [
    /disk\.watermark\./,
    shareBetween(0.6, 0.98, leavesHalfTheDisk),
    'A percentage is the space in use, and a size is the space left. Too early a mark makes tables read-only, and too late a one lets a disk fill up.',
  ],
  [/awareness\.force\./, hasNodesForEach, 'Copies for a zone that has no node, or only drained ones, stay unassigned.'],
  [/^node\.sql\.read_only$|^cluster\.blocks\./, is('false'), 'Writes are refused, those of the tasks included.'],
  [/shards_per_node$/, offOrAtLeast('500'), 'New tables and partitions, and lost copies, may find no node with room.'],
  [/_recoveries$/, atLeast('1'), 'No shard would recover.'],
  [/^indices\.recovery\.max_bytes_per_sec$/, offOrAtLeast('5mb'), 'A restarted node would take very long to catch up.'],
  [
    /^indices\.breaker\..*limit$/,
    shareBetween(0.2, 0.95, atLeast('64mb')),
    'Too low a limit fails ordinary queries, and too high a one lets a query take a node down.',
  ],
  [/^indices\.breaker\.policy$/, is('current', 'top_consumer'), REJECTED],
  [/^memory\.allocation\.type$/, is('on-heap', 'off-heap'), REJECTED],
  [/^transport\.ping_schedule$/, isAmount, REJECTED],
  [/^ssl\.resource_poll_interval$/, between('1s', '1h'), 'A renewed certificate may not be loaded in time.'],
  [/^memory\.operation_limit$/, offOrAtLeast('16mb'), 'Ordinary queries would fail.'],
  [/timeout$/, offOrAtLeast('2s', 0.001), 'A number without a unit is milliseconds. Ordinary work would be cancelled.'],
  [/^http\.max_content_length$/, atLeast('5mb'), 'Bulk requests would be refused.'],
  [/^statement_max_length$/, atLeast('65536'), 'Long statements would be refused.'],
  [/queue_size$/, offOrAtLeast('25'), 'Requests would be rejected under load.'],
  [/^processors$|^overload_protection\.|^thread_pool\..*\.size$/, atLeast('1'), 'No request would be worked on.'],
  [
    /^logger\./,
    is('warn', 'info', 'debug', 'error'),
    'Tracing floods the log and can print statements, and without a log nobody sees a failure.',
  ],
  [
    /jobs_log_persistent_filter$/,
    (value) => !/^(true|1 ?= ?1)$/i.test(value),
    'Every statement goes to the log, with its values.',
  ],
  [/^psql\.enabled$/, is('true'), 'PostgreSQL clients are cut off.'],
  [/^fdw\.allow_local$/, is('false'), 'Whoever may create a foreign table can then connect as the superuser.'],
  [
    /^lang\.js\.enabled$/,
    is('true'),
    'Functions in JavaScript stop working, and with them any column that they generate.',
  ],
  [/^bootstrap\.memory_lock$/, is('false'), 'A pod may not lock memory, and a node that cannot does not start.'],
  [
    /^auth\..*\.method$/,
    is('password', 'trust'),
    'Clients that this rule matches may no longer get in with a password.',
  ],
  // The rules on logins judge what these let in.
  [/^auth\.host_based\.config\./, () => true, ''],
];

/** Out of bounds, these stop all work by a slip of the unit, or make a superuser. */
const REFUSED =
  /disk\.watermark\.|^indices\.breaker\.|^memory\.operation_limit$|timeout$|^processors$|\.size$|^fdw\.allow_local$/;

const UNKNOWN = 'plan cannot tell what that does to a running cluster.';

const allSettings = ({ groups, config }: ClusterView): [name: string, value: string][] =>
  [config?.settings ?? {}, ...groups.map(settingValues)].flatMap((each) => Object.entries(each));

const boundOf = (name: string): (typeof BOUNDS)[number] | undefined => BOUNDS.find(([setting]) => setting.test(name));

function* settings(cluster: ClusterView): Iterable<Found> {
  const { config } = cluster;
  for (const [name, value] of allSettings(cluster)) {
    if (HARMLESS.test(name) || JUDGED_ELSEWHERE.test(name) || ownedSetting(name)) continue;
    if (config?.certificate && name.startsWith('ssl.truststore_') && OUR_TRUSTSTORE.test(value)) continue;
    const [, isSafe = never, effect] = boundOf(name) ?? [];
    // Render has warned of a setting that CrateDB does not document.
    if (isSafe(value, cluster, name) || (!effect && config && doubtAbout(name, config.version))) continue;
    const reason = `${name} is set to ${isSecretName(name) ? HIDDEN : value}. ${effect ?? UNKNOWN}`;
    const remedy = "Check the value and its unit in CrateDB's reference, and remove it once it has served its purpose.";
    const endsBackups = name === 'node.sql.read_only' && config?.backup;
    yield effect
      ? (REFUSED.test(name) || endsBackups ? refuse : warn)('risky-setting', [name, value], reason, remedy)
      : warn('unchecked', [name, value], reason, remedy);
  }
}

/** SET GLOBAL checks an expression before it takes effect. In crate.yml, nothing does until the node has stopped. */
function* expressions({ groups }: ClusterView): Iterable<Found> {
  for (const [name, value] of groups.flatMap((group) => Object.entries(settingValues(group))))
    if (/^stats\..*filter$/.test(name) && value !== JOBS_LOG_FILTER && !/^(true|false)$/i.test(value))
      yield warn(
        'unchecked',
        [name, value],
        `${name} becomes ${value} in crate.yml. plan cannot check that SQL, and a node does not start if it is wrong.`,
        'Set it under cluster.settings, with no variable. CrateDB then checks it first, and no node restarts.',
      );
}

const ALLOCATION = 'cluster.routing.allocation.enable';

/** It makes no difference which came first, the setting or the restart. */
function* strandedReplicas({ after, restarts }: Change): Iterable<Found> {
  const value = after.config?.settings[ALLOCATION] ?? 'all';
  const groups = after.groups.filter(({ data, name }) => data && restarts.some(({ group }) => group === name));
  if (groups.length > 0 && value.toLowerCase() !== 'all')
    yield refuse(
      'risky-setting',
      [ALLOCATION, value, groups.map(({ template }) => hash(template))],
      `Nodes restart while ${ALLOCATION} is ${value}, so their replicas do not start again. Those shards are left with one copy, and the restart cannot go on safely.`,
      'Remove that setting. The sidecar pauses the allocation by itself while a node is away.',
    );
}

/** Out of bounds, these keep a shard from moving, or from arriving in any useful time. */
const HINDERS_MOVES =
  /allocation\.(enable$|(exclude|include|require)\.|total_shards_per_node$)|_recoveries$|recovery\.max_bytes_per_sec$/;

/** A setting is judged when it comes. A later drain depends on it anew. */
function* hinderedDrain(change: Change): Iterable<Found> {
  const { after } = change;
  if (!drainsMore(change)) return;
  for (const [name, value] of allSettings(after)) {
    const [, isSafe] = boundOf(name) ?? [];
    if (!HINDERS_MOVES.test(name) || ownedSetting(name) || isSafe?.(value, after, name)) continue;
    yield (name === ALLOCATION ? refuse : warn)(
      'risky-setting',
      [name, value, after.groups.map(({ drain }) => drain)],
      `Nodes are drained while ${name} is ${value}. That can keep their shards from moving, and the drain would not end.`,
      'Remove that setting, or check that it lets the shards reach the nodes that stay.',
    );
  }
}

export function* settingRules(change: Change): Iterable<Found> {
  yield* hinderedDrain(change);
  yield* newly(change, settings);
  yield* newly(change, expressions);
  yield* strandedReplicas(change);
  for (const [old, next] of change.kept) {
    const [from, to] = [settingValues(old), settingValues(next)];
    for (const name of Object.keys(from).filter(
      (each) => /^node\.attr\.(?!zone$)/.test(each) && from[each] !== to[each],
    ))
      yield warn(
        'risky-setting',
        [old.name, name, to[name]],
        `The nodes of ${groupTitle(old)} no longer have ${name}: ${from[name]}. Shards of a table that requires it move away, or stay unassigned.`,
        'First change the routing.allocation settings of the cluster and its tables.',
      );
  }
}
