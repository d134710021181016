import { error, warning, type Path, type Problem } from '../../base/problem';
import type { Cluster, Group } from '../cluster';
import type { Spec } from '../schema';
import type { Settings } from '../schema/settings';
import { doubtAbout, ownedSetting } from '../settings';

/** A variable in a value that one of the groups does not define. CrateDB would refuse to start on it. */
function unknownVariable(name: string, groups: readonly Group[]): string | undefined {
  for (const { settings, env } of groups) {
    for (const [whole, variable = ''] of String(settings[name] ?? '').matchAll(/\$\{([^:}]*)[^}]*\}?/g)) {
      if (!Object.hasOwn(env, variable)) return whole;
    }
  }
  return undefined;
}

/** CrateDB takes a host-based rule without a method as "trust". */
function lacksMethod(name: string, groups: readonly Group[]): boolean {
  const rule = /^auth\.host_based\.config\.[^.]+/.exec(name)?.[0];
  return rule !== undefined && groups.some((group) => !group.settings[`${rule}.method`]);
}

function* check(cluster: Cluster, at: Path, settings: Settings, groups: readonly Group[]): Iterable<Problem> {
  for (const [name, value] of Object.entries(settings)) {
    const path = [...at, 'settings', name];
    const owned = ownedSetting(name);
    const variable = unknownVariable(name, groups);
    const doubt = doubtAbout(name, cluster.version);
    if (owned) yield error(path, `is set by cdk8s-cratedb: ${owned}`);
    else if (name.startsWith('force.'))
      yield error(path, `would override any other value of ${name.slice(6)}, unchecked. Leave out "force.".`);
    else if (name === 'path.repo' && cluster.backupClaim)
      yield error(path, 'is set by backups.volume. Remove one of them.');
    else if (name === 'path.repo' && cluster.restoreClaim)
      yield error(path, 'is set by restoreSnapshot.claimName. Remove one of them.');
    else if (name.endsWith('awareness.attributes') && cluster.zoneAwareness)
      yield error(path, 'is set by zone awareness. Remove it, or set spec.cluster.zoneAwareness to false.');
    else if (variable)
      yield error(
        path,
        `holds ${variable}, which CrateDB reads as a variable. Define it under env in each group, or remove it.`,
      );
    else if (/(password|secret_key)$/.test(name) && !/^\$\{\w+\}$/.test(String(value)))
      yield error(path, 'would put a secret in Git. Take it from a Secret under env, and write ${NAME} here.');
    else if (lacksMethod(name, groups))
      yield error(path, 'belongs to a rule with no method, which lets clients in without a password. Add its method.');
    else if (doubt)
      yield warning(
        path,
        `is not a documented setting of CrateDB ${cluster.version}, and an unknown one stops the node. ${doubt}`,
      );
  }
}

export function* settingRules(spec: Spec, cluster: Cluster): Iterable<Problem> {
  yield* check(cluster, ['spec', 'cluster'], spec.cluster.settings ?? {}, cluster.groups);
  const given = [spec.nodes?.master ?? [], spec.nodes?.data ?? []].flat();
  for (const [i, group] of cluster.groups.entries())
    yield* check(cluster, group.path, given[i]?.settings ?? {}, [group]);
}
