import type { BackupConfig, GroupConfig, Principal, SqlRoute, TaskConfig } from '../../../sidecar/shared/contract';
import { longestGapHours } from '../../../sidecar/shared/cron';
import type { RollUp } from '../../../sidecar/shared/lifecycle/contract';
import type { Schedule } from '../../../sidecar/shared/migrations';
import { claimNames, names, nodePrefix, podNames, serviceHost } from '../../kube/names';
import { hash, type KubeObject } from '../../kube/object';
import type { Cluster, Group } from '../../spec/cluster';
import { formatSize } from '../../spec/quantity';
import { copiedBy } from '../../spec/resolve/lifecycle';
import { localUrl } from '../nodes/crate-yml';
import { certificateConfig } from '../secrets/certificate';
import { connectionOf } from '../secrets/connections';
import { credential, userCredential } from '../secrets/credentials';
import { rolloutConfig } from './rollout';

function sqlRoute(cluster: Cluster): SqlRoute {
  if (cluster.sidecar)
    return { via: 'sidecar', host: serviceHost(cluster, names.control(cluster)), token: credential(cluster, 'token') };
  return {
    via: 'exec',
    pods: cluster.groups.flatMap((group) => podNames(cluster, group)),
    url: `${localUrl(cluster)}/_sql`,
  };
}

function autoGrowConfig(cluster: Cluster, group: Group): GroupConfig['autoGrow'] {
  const [{ autoGrow }, { cron }] = [group.disk, cluster.tasks];
  if (!autoGrow || !cron) return undefined;
  const everyMinutes = Math.round(longestGapHours(cron) * 60);
  return { upTo: formatSize(autoGrow.upTo), claims: claimNames(cluster, group), everyMinutes };
}

function groupConfig(cluster: Cluster, group: Group): GroupConfig {
  return {
    statefulSet: names.statefulSet(cluster, group),
    nodePrefix: nodePrefix(group),
    data: group.data,
    replicas: group.replicas,
    drain: group.drain,
    grow: group.disk.growTo ? { size: formatSize(group.disk.growTo), claims: claimNames(cluster, group) } : undefined,
    autoGrow: autoGrowConfig(cluster, group),
  };
}

/** The users and roles, with the Secrets that are rendered for them. */
function principals(cluster: Cluster): Principal[] {
  const logins = new Map(cluster.logins.map((login) => [login.user, login]));
  return cluster.principals.map((principal) => {
    const login = logins.get(principal.name);
    if (!login) return principal;
    const { generated, ...password } = userCredential(cluster, login);
    const generate = generated ? { rotate: login.rotate } : undefined;
    return { ...principal, password, generate, connection: connectionOf(cluster, login) };
  });
}

function backupConfig({ backup }: Cluster): BackupConfig | undefined {
  if (!backup) return undefined;
  const { store, keep, ifLost, skipBlobTables } = backup;
  return { store, keep, ifLost, skipBlobTables };
}

function scheduleConfig({ lifecycle }: Cluster, { name, statements }: Schedule): Schedule & RollUp {
  const drops = lifecycle?.rules.some(({ steps }) => steps.some(({ drop }) => drop));
  const reads = drops ? [...new Set(statements.flatMap(copiedBy))].sort() : [];
  return { name, statements, reads: reads.length > 0 ? reads : undefined };
}

/** What the tasks should make true. It refers to Secrets, and holds none. */
export function taskConfig(cluster: Cluster, statefulSets: readonly KubeObject[]): TaskConfig {
  const config = {
    version: cluster.version,
    stateConfigMap: names.state(cluster),
    sql: sqlRoute(cluster),
    systemPassword: credential(cluster, 'systemPassword'),
    certificate: certificateConfig(cluster),
    groups: cluster.groups.map((group) => groupConfig(cluster, group)),
    principals: principals(cluster),
    settings: cluster.runtimeSettings,
    awareness: cluster.awareness,
    backup: backupConfig(cluster),
    drill: cluster.backup?.drill?.config,
    migrations: cluster.migrations,
    schedules:
      cluster.schedules.length > 0 ? cluster.schedules.map((schedule) => scheduleConfig(cluster, schedule)) : undefined,
    restore: cluster.restore,
    rollout: rolloutConfig(cluster, statefulSets),
    lifecycle: cluster.lifecycle?.rules,
  };
  return { revision: hash(config), ...config };
}
