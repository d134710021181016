/** The crate.yml of a group. It is part of the pod template, so any change here restarts every cluster. */
import { AWARENESS } from '../../../sidecar/shared/allocation';
import { CLUSTER_HEALTH } from '../../../sidecar/shared/cluster-state';
import { PORTS, TOPOLOGY } from '../../../sidecar/shared/contract';
import { SQL_USER } from '../../../sidecar/shared/migrations';
import { SESSION_TAG } from '../../../sidecar/shared/sql';
import { names, serviceHost } from '../../kube/names';
import { when } from '../../kube/object';
import { BACKUP_MOUNT, ordinals, RESTORE_MOUNT, type Cluster, type Group } from '../../spec/cluster';
import type { Settings } from '../../spec/schema/settings';
import { tlsSettings } from './tls';

export const diskMount = (disk: number): string => `/data/data${disk}`;

const onDisks = (group: Group, folder: string): string[] =>
  ordinals(group.disk.count).map((disk) => (folder === '.' ? diskMount(disk) : `${diskMount(disk)}/${folder}`));

export const dataPaths = (group: Group): string[] => onDisks(group, group.adopt?.dataPath ?? '.');

/** CrateDB on the pod's loopback, where `crate` is trusted. */
export const localUrl = ({ ssl }: Cluster): string => `${ssl ? 'https' : 'http'}://127.0.0.1:${PORTS.http}`;

/** Whether the group's nodes are sure to have a zone. Other data nodes have one if their pod has the label. */
export const hasZone = (cluster: Cluster, group: Group): boolean =>
  group.zone !== undefined || (cluster.zoneAwareness && group.data);

function identity(cluster: Cluster, group: Group): Settings {
  return {
    'cluster.name': cluster.clusterName,
    'node.name': '${CRATE_NODE_NAME}',
    'node.master': String(group.masterEligible),
    'node.data': String(group.data),
    'node.attr.node_name': group.name,
    // CrateDB drops a setting whose variable is empty.
    ...(group.data && { 'node.attr.host': '${CRATE_POD_HOST}', 'node.attr.zone': '${CRATE_ZONE}' }),
    ...(group.zone && { 'node.attr.zone': group.zone }),
    ...(cluster.zoneAwareness && { [AWARENESS]: 'zone' }),
  };
}

function storage(cluster: Cluster, group: Group): Settings {
  const repositories = [...when(cluster.backupClaim, BACKUP_MOUNT), ...when(cluster.restoreClaim, RESTORE_MOUNT)];
  return {
    'path.data': dataPaths(group).join(','),
    // CrateDB takes this as one folder, commas and all. It is where the official operator's blobs are.
    'blobs.path': onDisks(group, group.adopt?.blobsPath ?? 'blobs').join(','),
    // The stop hook leaves the cluster through this check, and cannot wait its usual two minutes.
    'monitor.fs.health.refresh_interval': '1s',
    'path.logs': '/tmp/logs',
    ...(repositories.length > 0 && { 'path.repo': repositories.join(',') }),
    'node.store.allow_mmap':
      cluster.memoryMapping === 'auto' ? '${CRATE_ALLOW_MMAP}' : String(cluster.memoryMapping !== 'disabled'),
  };
}

function network(cluster: Cluster): Settings {
  return {
    // The image's `_site_` finds no address on 100.64.0.0/10 or IPv6 pod networks.
    'network.host': '0.0.0.0',
    'network.publish_host': '${POD_IP}',
    'http.port': String(PORTS.http),
    'psql.port': String(PORTS.postgres),
    'transport.port': String(PORTS.transport),
    'discovery.seed_hosts': serviceHost(cluster, names.discovery(cluster)),
    'cluster.initial_master_nodes': `\${${TOPOLOGY.initialMasters}:}`,
    'gateway.expected_data_nodes': `\${${TOPOLOGY.dataNodes}}`,
    'gateway.recover_after_data_nodes': `\${${TOPOLOGY.dataMajority}}`,
  };
}

/**
 * A cluster-wide issuer can name any user, and CrateDB has no rule that rejects. But it matches a rule's method in any
 * case, and knows it only in lower case. So these match a token, and then refuse it. They sort before a file's own rules.
 */
const withoutTokens = (users: readonly string[]): Record<string, object> =>
  Object.fromEntries(users.map((user) => [`0-${user}`, { user, protocol: 'http', method: 'JWT' }]));

function authentication({ ssl, jwt }: Cluster): Settings {
  const tlsOnly = ssl && !ssl.allowPlaintext && { ssl: 'on' };
  const rules = {
    // Not `_local_`, which also matches every IPv6 address that ends in ::1.
    0: { user: 'crate', address: '127.0.0.1', protocol: 'http', method: 'trust' },
    ...(jwt && withoutTokens(['crate', 'system', SQL_USER])),
    97: ssl?.nodeToNode ? { protocol: 'transport', method: 'cert', ssl: 'on' } : {},
    // Always there, so that the first user with a token restarts nothing.
    98: { protocol: 'http', method: 'jwt', ...tlsOnly },
    99: { method: 'password', ...tlsOnly },
  };
  const lines = Object.entries(rules).flatMap(([order, rule]) =>
    Object.entries<string>(rule as Record<string, string>).map(
      ([field, value]) => [`auth.host_based.config.${order}.${field}`, value] as const,
    ),
  );
  return {
    'auth.host_based.enabled': 'true',
    ...Object.fromEntries(lines),
    ...(jwt && { 'auth.host_based.jwt.iss': jwt.issuer, 'auth.host_based.jwt.aud': jwt.audience }),
  };
}

/**
 * Keeps our polling out of `sys.jobs_log`: what `crate` reads from the system tables with success, unless a person sent it
 * through `sql`. Any SET GLOBAL overrides it, and RESET brings it back. A node that cannot parse it does not start, so it
 * uses only what CrateDB 5.7 has. CASE stops at the first match, as OR does not, so no application's text is searched.
 */
export const JOBS_LOG_FILTER = [
  "CASE WHEN username <> 'crate' THEN true",
  `WHEN stmt = '${CLUSTER_HEALTH}' THEN false`,
  `WHEN error IS NOT NULL OR stmt LIKE '%${SESSION_TAG}%' THEN true`,
  "ELSE stmt NOT LIKE 'SELECT %sys.%' AND stmt NOT LIKE 'SELECT %information_schema.%' END",
].join(' ');

/** One `name: value` line a setting, with the value as JSON. */
export function crateYml(cluster: Cluster, group: Group): string {
  const settings: Settings = {
    'udc.enabled': 'false',
    'stats.jobs_log_filter': JOBS_LOG_FILTER,
    ...identity(cluster, group),
    ...storage(cluster, group),
    ...network(cluster),
    ...authentication(cluster),
    ...tlsSettings(cluster),
    ...group.settings,
  };
  return Object.keys(settings)
    .sort()
    .map((name) => `${name}: ${JSON.stringify(settings[name])}\n`)
    .join('');
}
