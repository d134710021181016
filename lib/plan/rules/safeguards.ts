/** Changes that remove a disruption budget, the sidecar, an alert or the like. */
import { longestGapHours, runsPerDay } from '../../../sidecar/shared/cron';
import type { Migration } from '../../../sidecar/shared/migrations';
import { valueAt } from '../../base/json';
import { ALLOW_DELETE, CONTAINERS, names, ZONE_LABEL } from '../../kube/names';
import type { ClusterView, GroupView } from '../../kube/reader';
import { SAFE_TO_EVICT } from '../../manifests/pod/containers';
import { renewalGapHours } from '../../spec/resolve/tls';
import { byName, refuse, warn, type Change, type Found } from '../change';
import { settingValues } from '../objects';
import { selects } from './folder';
import { cronJobOf, firstOf, scheduleOf } from './readers';
import { keepsRunning, seedOf } from './running';

function backupAlertHours(cluster: ClusterView): number | undefined {
  const rules = valueAt(firstOf(cluster, 'PrometheusRule'), 'spec.groups.0.rules') ?? [];
  const overdue = (rules as { alert?: string; expr: string }[]).find(({ alert }) => alert?.endsWith('BackupOverdue'));
  return Number(/\[(\d+)h\]/.exec(overdue?.expr ?? '')?.[1]) || undefined;
}

/** These can stop the cluster or cost its data, and are refused. */
const MANY_RESTARTED = 'Several nodes may restart at once';
const MANY_EVICTED = 'Evictions may take several nodes at once';
const UNPACED =
  'With neither the sidecar nor a supervised rollout, a restart waits for no shard, and can take all of its copies down';
const NOT_RENEWED = "Converge no longer runs in time to renew the nodes' certificate, which then expires";
const UNGUARDED = `The guard lets a claim or the namespace be deleted, since the manifests give it ${ALLOW_DELETE}`;
const VITAL = [MANY_RESTARTED, MANY_EVICTED, UNPACED, NOT_RENEWED, UNGUARDED];

/** Each safeguard, by what happens without it. One that is undefined does not apply, as while suspended. */
type Safeguards = Readonly<Record<string, boolean | undefined>>;

function ofGroup({ objects, rollout }: ClusterView, group: GroupView): Safeguards {
  const { metadata, spec } = group.template;
  const placement = [spec?.affinity?.podAntiAffinity, spec?.topologySpreadConstraints, spec?.nodeSelector];
  const atOnce =
    valueAt(objects.get(`StatefulSet/${group.statefulSet}`), 'spec.updateStrategy.rollingUpdate.maxUnavailable') ?? 1;
  const hasSidecar = CONTAINERS.sidecar in byName(spec?.initContainers);
  return {
    'The sidecar goes, so a restart no longer waits for shards to recover': hasSidecar,
    [UNPACED]: hasSidecar || rollout === 'supervised',
    [MANY_RESTARTED]: atOnce === 1,
    'Nothing keeps the nodes on different hosts any more': JSON.stringify(placement).includes('kubernetes.io/hostname'),
    'Nothing spreads the nodes over zones any more': JSON.stringify(placement).includes(ZONE_LABEL),
    'The Cluster Autoscaler may now evict nodes to save hosts': metadata?.annotations?.[SAFE_TO_EVICT] !== 'true',
  };
}

const createsBlobTable = ({ statements }: Migration): boolean =>
  statements.some(({ sql }) => /^CREATE\s+BLOB\s/i.test(sql));

function isRenewed(cluster: ClusterView): boolean {
  const cron = scheduleOf(cronJobOf(cluster, 'converge'));
  const issued = firstOf(cluster, 'Certificate')?.spec as Parameters<typeof renewalGapHours>[0];
  return !cluster.config?.certificate || (cron !== undefined && longestGapHours(cron) <= renewalGapHours(issued));
}

function ofCluster(cluster: ClusterView): Safeguards {
  const running = (isThere: unknown): boolean | undefined => (cluster.suspended ? undefined : Boolean(isThere));
  const budget = cluster.objects.get(`PodDisruptionBudget/${names.policy(cluster)}`);
  const [converge, lifecycle] = [cronJobOf(cluster, 'converge'), cronJobOf(cluster, 'lifecycle')];
  const { backup, migrations } = cluster.config ?? {};
  return {
    [MANY_EVICTED]:
      Number(valueAt(budget, 'spec.maxUnavailable')) <= 1 &&
      cluster.groups.every(({ template }) => selects(valueAt(budget, 'spec.selector'), template.metadata?.labels)),
    [UNGUARDED]: [...cluster.objects.values()]
      .filter(({ kind }) => kind === 'Namespace' || kind === 'PersistentVolumeClaim')
      .map(({ metadata }) => metadata.annotations)
      .concat(cluster.groups.flatMap(({ claims }) => claims.map(({ metadata }) => metadata.annotations)))
      .every((annotations) => annotations?.[ALLOW_DELETE] !== 'true'),
    [NOT_RENEWED]: running(isRenewed(cluster)),
    'The periodic converge goes, so a rotated password waits for the next commit': running(
      converge && !valueAt(converge, 'spec.suspend'),
    ),
    'The converge runs less than hourly, so a rotated password or a lost Secret waits that long':
      converge && runsPerDay(String(valueAt(converge, 'spec.schedule'))) >= 24,
    'The lifecycle rules run less than weekly, so old partitions can fill the disks':
      lifecycle && runsPerDay(String(valueAt(lifecycle, 'spec.schedule'))) * 8 > 1,
    'A blob table is in no snapshot, so each backup fails until backups.skipBlobTables is set':
      backup && (backup.skipBlobTables ?? !migrations?.files.some(createsBlobTable)),
    'The alerts go': running(firstOf(cluster, 'PrometheusRule')),
    'The PodMonitor goes, so Prometheus may stop reading the metrics': firstOf(cluster, 'PodMonitor') !== undefined,
  };
}

const lost = (old: Safeguards, next: Safeguards): Found[] =>
  Object.keys(old)
    .filter((effect) => old[effect] && next[effect] === false)
    .map((effect) =>
      (VITAL.includes(effect) ? refuse : warn)(
        'safeguard-removed',
        [effect],
        `${effect}.`,
        'Undo that, unless something else takes its place.',
      ),
    );

/** Prometheus picks these objects by their labels. */
function* monitoring({ before, after }: Change): Iterable<Found> {
  const labels = ['PodMonitor', 'PrometheusRule'].flatMap((kind) => {
    const [from, to] = [before, after].map((cluster) => firstOf(cluster, kind)?.metadata.labels);
    // A label that all objects had was the cluster's own, and not meant for Prometheus.
    const common = before.objects.get(`ConfigMap/${names.tasks(before)}`)?.metadata.labels ?? {};
    return Object.keys((to && from) ?? {}).filter((key) => from?.[key] !== to?.[key] && !(key in common));
  });
  const what = [...new Set(labels.map((key) => `the label ${key}`))];
  if (what.length > 0)
    yield warn(
      'safeguard-removed',
      what,
      `Prometheus may no longer select the cluster, since ${what.join(' and ')} goes from monitoring.`,
      "Check Prometheus' namespace and selectors.",
    );
  const [hours = Infinity, newHours = 0] = [before, after].map(backupAlertHours);
  if (newHours > 4 * hours && newHours > 72)
    yield warn(
      'safeguard-removed',
      [newHours],
      `Backups could be missing for ${newHours} hours, up from ${hours}, before an alert fires.`,
      'Keep monitoring.backupMaxAgeHours a little above the time between two backups.',
    );
}

const domainOf = (group: GroupView): string | undefined =>
  settingValues(group)['discovery.seed_hosts']?.split('.svc.')[1];

export function* safeguardRules(change: Change): Iterable<Found> {
  const { before, after, kept } = change;
  yield* lost(ofCluster(before), ofCluster(after));
  yield* monitoring(change);
  for (const [old, next] of kept) {
    yield* lost(ofGroup(before, old), ofGroup(after, next));
    if (seedOf(old) !== seedOf(next) && keepsRunning(change)) {
      const reason = `The Service ${seedOf(old)} goes at once, while nodes that have not restarted yet still find the others through it.`;
      const remedy = 'Keep service.discoveryName, or make this change while the cluster is suspended.';
      yield warn('safeguard-removed', ['discovery', seedOf(next)], reason, remedy);
    }
    if (domainOf(old) !== domainOf(next)) {
      const reason = `The nodes look for each other under ${domainOf(next)}, and no longer under ${domainOf(old)}. Unless Kubernetes serves that domain, a restarted node cannot join, and no task reaches the nodes.`;
      yield refuse(
        'risky-setting',
        ['domain', domainOf(next)],
        reason,
        "Keep cluster.domain, unless Kubernetes' own domain has changed.",
      );
    }
  }
}
