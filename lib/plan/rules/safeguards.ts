/** What keeps a cluster up or watched goes. */
import { runsPerDay } from '../../../sidecar/shared/cron';
import { CONTAINERS, names, NEVER_PRUNE, ZONE_LABEL } from '../../kube/names';
import { crateContainerOf, type ClusterView, type GroupView } from '../../kube/reader';
import { byName, differ, warn, type Change, type Found } from '../change';
import { settingValues } from '../objects';
import { isOwnScript } from '../values';
import { monitoringNamespaceOf } from './policies';
import { cronJobOf, firstOf, valueAt } from './readers';

function backupAlertHours(cluster: ClusterView): number | undefined {
  const rules = valueAt(firstOf(cluster, 'PrometheusRule'), 'spec.groups.0.rules') ?? [];
  const overdue = (rules as { alert?: string; expr: string }[]).find(({ alert }) => alert?.endsWith('BackupOverdue'));
  return Number(/\[(\d+)h\]/.exec(overdue?.expr ?? '')?.[1]) || undefined;
}

const SAFE_TO_EVICT = 'cluster-autoscaler.kubernetes.io/safe-to-evict';

/** Each safeguard, by what happens without it. One that is undefined does not apply, as while suspended. */
type Safeguards = Readonly<Record<string, boolean | undefined>>;

function ofGroup({ objects }: ClusterView, group: GroupView): Safeguards {
  const { command, args, lifecycle, readinessProbe: ready, livenessProbe } = crateContainerOf(group.template) ?? {};
  const { metadata, spec } = group.template;
  const placement = [spec?.affinity?.podAntiAffinity, spec?.topologySpreadConstraints, spec?.nodeSelector];
  const atOnce =
    valueAt(objects.get(`StatefulSet/${group.statefulSet}`), 'spec.updateStrategy.rollingUpdate.maxUnavailable') ?? 1;
  return {
    'The sidecar goes, so a restart no longer waits for shards to recover':
      CONTAINERS.sidecar in byName(group.template.spec?.initContainers),
    "The start script is replaced, and with it the check of the node's data path": isOwnScript(command) && !args,
    'The stop hook is replaced, so a node may stop while it has the last copy of a shard': isOwnScript(
      lifecycle?.preStop?.exec?.command,
    ),
    'The readiness check is replaced, so a restart may not wait for shards to recover':
      ready?.httpGet?.path === '/ready' || isOwnScript(ready?.exec?.command),
    'A liveness probe can now kill a node that is busy or recovering': !livenessProbe,
    'Several nodes may restart at once': atOnce === 1,
    'Nothing keeps the nodes on different hosts any more': JSON.stringify(placement).includes('kubernetes.io/hostname'),
    'Nothing spreads the nodes over zones any more': JSON.stringify(placement).includes(ZONE_LABEL),
    'The Cluster Autoscaler may now evict nodes to save hosts': metadata?.annotations?.[SAFE_TO_EVICT] !== 'true',
    'The containers may now gain privileges or make any system call':
      !/"allowPrivilegeEscalation":true|"Unconfined"/.test(
        JSON.stringify([spec?.securityContext, spec?.containers?.map(({ securityContext }) => securityContext)]),
      ),
  };
}

function ofCluster(cluster: ClusterView): Safeguards {
  const running = (isThere: unknown): boolean | undefined => (cluster.suspended ? undefined : Boolean(isThere));
  const state = [...cluster.objects].filter(([id]) => /^(Secret|Namespace)\/|^ConfigMap\/crate-state-/.test(id));
  const converge = cronJobOf(cluster, 'converge');
  return {
    'Evictions may take several nodes at once':
      valueAt(cluster.objects.get(`PodDisruptionBudget/${names.policy(cluster)}`), 'spec.maxUnavailable') === 1,
    'The periodic converge goes, so a rotated password waits for the next commit': running(
      converge && !valueAt(converge, 'spec.suspend'),
    ),
    'The converge runs less than hourly, so a rotated password or a lost Secret waits that long':
      converge && runsPerDay(String(valueAt(converge, 'spec.schedule'))) >= 24,
    'The alerts go': running(firstOf(cluster, 'PrometheusRule')),
    'The PodMonitor goes, so Prometheus may stop reading the metrics': firstOf(cluster, 'PodMonitor') !== undefined,
    ...Object.fromEntries(
      state.map(([id, { metadata }]) => [
        `${id} can now be pruned`,
        Object.entries(NEVER_PRUNE).every(([key, value]) => metadata.annotations?.[key]?.includes(value)),
      ]),
    ),
  };
}

const lost = (old: Safeguards, next: Safeguards): Found[] =>
  Object.keys(old)
    .filter((effect) => old[effect] && next[effect] === false)
    .map((effect) =>
      warn('safeguard-removed', [effect], `${effect}.`, 'Undo that, unless something else takes its place.'),
    );

/** Prometheus picks these objects by their labels, and the NetworkPolicy admits it by its namespace. */
function* monitoring({ before, after }: Change): Iterable<Found> {
  const [old, next] = [before, after].map(monitoringNamespaceOf);
  const labels = ['PodMonitor', 'PrometheusRule'].flatMap((kind) => {
    const [from, to] = [before, after].map((cluster) => firstOf(cluster, kind)?.metadata.labels);
    // A label that all objects had was the cluster's own, and not meant for Prometheus.
    const common = before.objects.get(`ConfigMap/${names.tasks(before)}`)?.metadata.labels ?? {};
    return Object.keys((to && from) ?? {}).filter((key) => from?.[key] !== to?.[key] && !(key in common));
  });
  const isMoved = old && differ(old, next) && after.objects.has(`NetworkPolicy/${names.policy(after)}`);
  const what = [...(isMoved ? [`the namespace ${old}`] : []), ...new Set(labels.map((key) => `the label ${key}`))];
  if (what.length > 0)
    yield warn(
      'safeguard-removed',
      what,
      `Prometheus may no longer reach or select the cluster, since ${what.join(' and ')} goes from monitoring.`,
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

const seedOf = (group: GroupView): string | undefined => settingValues(group)['discovery.seed_hosts']?.split('.')[0];

const domainOf = (group: GroupView): string | undefined =>
  settingValues(group)['discovery.seed_hosts']?.split('.svc.')[1];

export function* safeguardRules(change: Change): Iterable<Found> {
  const { before, after, kept } = change;
  yield* lost(ofCluster(before), ofCluster(after));
  yield* monitoring(change);
  for (const [old, next] of kept) {
    yield* lost(ofGroup(before, old), ofGroup(after, next));
    if (seedOf(old) !== seedOf(next) && old.running > 0 && next.running > 0) {
      const reason = `The Service ${seedOf(old)} goes at once, while nodes that have not restarted yet still find the others through it.`;
      const remedy = 'Keep service.discoveryName, or make this change while the cluster is suspended.';
      yield warn('safeguard-removed', ['discovery', seedOf(next)], reason, remedy);
    }
    if (domainOf(old) !== domainOf(next)) {
      const reason = `The nodes look for each other under ${domainOf(next)}, and no longer under ${domainOf(old)}. Unless Kubernetes serves that domain, a restarted node cannot join.`;
      yield warn(
        'risky-setting',
        ['domain', domainOf(next)],
        reason,
        "Keep cluster.domain, unless Kubernetes' own domain has changed.",
      );
    }
  }
}
