/** Finds what there is to rehearse in two renders. It needs no database, and none of the tasks' code. */
import type { Principal } from '../../sidecar/shared/contract';
import { same } from '../base/json';
import { clusterView, type ClusterView } from '../kube/reader';
import type { Sides } from '../plan';
import { pairsOf } from '../plan/environments';
import { byCluster, titleOf, type Instance } from '../plan/view';
import type { Change, Script } from './types';

const SQL_SETTINGS = /^(lang\.js\.|legacy\.|statement_max_length$|node\.sql\.|indices\.query\.)/;

/** A password or a connection Secret changes nothing that CrateDB could refuse. */
const withoutSecrets = ({ name, kind, jwt, privileges, roles }: Principal): Principal => ({
  name,
  kind: kind === 'role' ? kind : 'user',
  jwt,
  privileges,
  roles,
});

function scriptOf({ config, groups }: ClusterView): Script | undefined {
  if (!config) return undefined;
  const { version, settings, migrations, lifecycle, principals, schedules = [], drill, backup, restore } = config;
  if (!/^\d+\.\d+\.\d+[\w.-]*$/.test(version))
    throw new Error('The manifests name no version of CrateDB. Render them again.');
  const data = groups.filter((group) => group.data);
  return {
    version,
    settings,
    migrations,
    lifecycle,
    principals: principals.map(withoutSecrets),
    schedules,
    queries: drill?.queries ?? [],
    groups: data.map(({ name, replicas, drain, settings: { 'node.attr.zone': zone } }) => ({
      name,
      nodes: replicas - drain,
      zone: /^"([^$"]+)"$/.exec(zone ?? '')?.[1],
    })),
    hasBackups: backup !== undefined,
    isRestored: restore !== undefined,
    nodeSettings: [...new Set(data.flatMap((group) => Object.keys(group.settings)))].filter((name) =>
      SQL_SETTINGS.test(name),
    ),
  };
}

const isEmpty = ({ migrations, lifecycle = [], principals, schedules, queries, settings }: Script): boolean =>
  [migrations?.files ?? [], lifecycle, principals, schedules, queries, Object.keys(settings)].flat().length === 0;

/** The groups, the backups and crate.yml matter only to tables. */
const essence = (script: Script): Script =>
  script.migrations ? script : { ...script, groups: [], hasBackups: false, isRestored: false, nodeSettings: [] };

const viewOf = ({ namespace, name, own }: Instance): ClusterView => clusterView(namespace, name, own);

/**
 * A change for each cluster whose SQL, rules, users, settings, version or size differ between the sides. With `all`, the
 * objects of the whole folder, every other cluster gets one too, which changes nothing.
 */
export function changesIn({ before, after }: Sides, all?: Iterable<unknown>): Change[] {
  const pairs = [
    ...Array.from(byCluster(all ?? []).values(), (each) => ({ old: each, next: each })),
    ...pairsOf(byCluster(before), byCluster(after)),
  ].flatMap(({ old, next }) => (next ? { title: titleOf(next), from: old && viewOf(old), to: viewOf(next) } : []));
  // One cluster's acceptance holds for all that share the file.
  const acceptsEdit = pairs.some(({ from, to }) =>
    to.accept.some((id) => id.startsWith('migration-changed-') && !from?.accept.includes(id)),
  );
  const changes = new Map<string, Change>();
  for (const { title, from, to } of pairs) {
    const [old, next] = [from && scriptOf(from), scriptOf(to)];
    if (next && (all || !(isEmpty(next) || (old && same(essence(old), essence(next))))))
      changes.set(title, { clusters: [title], before: old, after: next, acceptsEdit });
  }
  return [...changes.keys()].sort().map((title) => changes.get(title)!);
}

/** Joins the changes that are the same but for their clusters. */
export function joined(changes: readonly Change[]): Change[] {
  const distinct = new Map<string, Change>();
  for (const change of changes) {
    const { before, after, acceptsEdit, clusters } = change;
    const key = JSON.stringify([before && essence(before), essence(after), acceptsEdit]);
    distinct.set(key, { ...change, clusters: [...(distinct.get(key)?.clusters ?? []), ...clusters] });
  }
  return [...distinct.values()];
}
