/** Tells apart clusters of the same name in different environments. */
import type { ClusterView } from '../kube/reader';
import { storeFolder } from '../render/fleet';
import { BACKUP_MOUNT } from '../spec/cluster';
import type { Found } from './change';
import { titleOf, type Instance } from './view';

/** One cluster, before and after. At least one side has objects of ours. */
export interface Pair {
  readonly old?: Instance;
  readonly next?: Instance;
  /** Whether it goes while several of its name appear, in other environments. */
  readonly isReplaced?: boolean;
}

const exists = (instance: Instance | undefined): instance is Instance => (instance?.own.length ?? 0) > 0;

/** A cluster that leaves one environment, while one of its name appears in one other, is taken to have moved. */
export function pairsOf(before: ReadonlyMap<string, Instance>, after: ReadonlyMap<string, Instance>): Pair[] {
  const pairs: Pair[] = [];
  const unmatched = new Map<string, Record<'gone' | 'fresh', Pair[]>>();
  for (const title of new Set([...before.keys(), ...after.keys()])) {
    const [old, next] = [before.get(title), after.get(title)];
    if (exists(old) && exists(next)) pairs.push({ old, next });
    else if (exists(old) || exists(next)) {
      const key = titleOf({ ...(old ?? next)!, environment: undefined });
      if (!unmatched.has(key)) unmatched.set(key, { gone: [], fresh: [] });
      unmatched.get(key)![exists(old) ? 'gone' : 'fresh'].push({ old, next });
    }
  }
  for (const { gone, fresh } of unmatched.values()) {
    if (gone.length === 1 && fresh.length === 1) pairs.push({ old: gone[0]!.old, next: fresh[0]!.next });
    else pairs.push(...gone.map((pair) => ({ ...pair, isReplaced: fresh.length > 0 })), ...fresh);
  }
  return pairs;
}

/** The side that names a pair: the later one, unless the cluster is gone. */
export const subjectOf = ({ old, next }: Pair): Instance => (exists(next) ? next : old!);

/** The folder that a running cluster writes to, in a store that other Kubernetes clusters can reach. */
export function backupFolderOf({ config, namespace, suspended }: ClusterView): string | undefined {
  const store = config?.backup?.store;
  return store && store.type !== 'fs' && !suspended ? storeFolder(store, namespace) : undefined;
}

const pathOf = ({ config }: ClusterView): unknown => {
  const { base_path: path, location } = config?.backup?.store.options ?? {};
  return typeof location === 'string' ? location.slice(BACKUP_MOUNT.length + 1) : path;
};

export function* environmentChange({ old, next }: Pair, before: ClusterView, after: ClusterView): Iterable<Found> {
  if (!exists(old) || !exists(next)) return;
  const [rule, facts] = ['environment-changed', [old.declared ?? '']] as const;
  const [from, to] = [pathOf(before), pathOf(after)];
  if (old.declared !== next.declared && typeof from === 'string' && typeof to === 'string' && from !== to) {
    yield {
      rule,
      refuses: true,
      facts: [...facts, from, to],
      reason: `With its environment, the cluster's backups move from ${from} to ${to}, so it would no longer find its snapshots.`,
      remedy: `Write basePath: ${from} under spec.backups, in this environment's file only.`,
    };
  }
  if (old.environment === next.environment) return;
  const [was, now] = [old.environment, next.environment ?? 'no environment'];
  const repoint = 'point its Application or Kustomization at the new folder.';
  yield was
    ? {
        rule,
        refuses: true,
        facts,
        reason: `The cluster goes from ${was} to ${now}. If that is another Kubernetes cluster, it starts empty there.`,
        remedy: `To replace one environment by another, add the new one in a change of its own. If only the name changes, accept this, and ${repoint}`,
      }
    : {
        rule,
        refuses: false,
        facts,
        reason: `The cluster is now that of the environment ${now}, and render gives it a folder under that name.`,
        remedy: `With this change, ${repoint}`,
      };
}

/** `others` are the titles of the clusters in other environments that write to the same folder. */
export const sharedBackups = (folder: string, others: readonly string[], isNew: boolean): Found => ({
  rule: 'backups-shared',
  refuses: isNew,
  facts: [folder],
  reason: `Its backups go to the same folder of the store as those of ${others.join(', ')}, and two writers corrupt it.`,
  remedy: 'Give this cluster its own basePath, or metadata.environment, unless the snapshots there are its own.',
});
