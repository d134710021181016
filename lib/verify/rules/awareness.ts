/** CrateDB puts no shard on a node that lacks one of the attributes that allocation is aware of. */
import { AWARENESS } from '../../../sidecar/shared/allocation';
import { error, warning, type Problem } from '../../base/problem';
import { hasZone } from '../../manifests/nodes/crate-yml';
import type { Cluster, Group } from '../../spec/cluster';

function hasAttribute(cluster: Cluster, group: Group, attribute: string): boolean {
  if (attribute === 'zone') return hasZone(cluster, group);
  return ['node_name', 'host'].includes(attribute) || Object.hasOwn(group.settings, `node.attr.${attribute}`);
}

export function* awarenessRules(cluster: Cluster): Iterable<Problem> {
  // The elected master places the shards, and a runtime setting overrides its crate.yml.
  const masters = cluster.groups.find((group) => group.masterEligible)!;
  const shared = cluster.runtimeSettings[AWARENESS];
  const value = shared ?? masters.settings[AWARENESS];
  if (!value) return;
  const path = [...(shared ? ['spec', 'cluster'] : masters.path), 'settings', AWARENESS];
  const groups = cluster.groups.filter((group) => group.data);
  for (const attribute of String(value).match(/\$\{[^}]*\}|[^\s,"[\]]+/g) ?? []) {
    const lacking = attribute.startsWith('$') ? [] : groups.filter((group) => !hasAttribute(cluster, group, attribute));
    const remedy =
      attribute === 'zone'
        ? 'Remove this setting, and give each data group a zone or set cluster.zoneAwareness to true.'
        : `Set node.attr.${attribute} in the settings of each data group.`;
    const names = lacking.map(({ name }) => `"${name}"`).join(', ');
    if (lacking.length === groups.length)
      yield error(
        path,
        `names ${attribute}, and no data node has node.attr.${attribute}, so CrateDB would place no shard. ${remedy}`,
      );
    else if (lacking.length > 0)
      yield warning(
        path,
        `names ${attribute}, and the nodes of ${names} lack node.attr.${attribute}, so they get no shard. ${remedy}`,
      );
  }
}
