/** Finds in Git what the two sides of a change do not show of a cluster's past. `tops` are the rendered folder's paths. */
import { posix } from 'node:path';
import { names } from '../../kube/names';
import type { KubeObject } from '../../kube/object';
import { groupView, named, objectsOf } from '../../kube/reader';
import type { PlanOptions } from '../../plan/types';
import { objectsIn } from '../rendered';
import { configMapFile, MANIFESTS, statefulSetFile } from '../split';
import type { Repository } from './git';

/** Since an earlier commit, the folder may have moved into its environment's. */
const homesOf = (tops: readonly string[], namespace: string, cluster: string, environment?: string): string[] =>
  tops
    .flatMap((top) => [...(environment ? [posix.join(top, environment)] : []), top])
    .map((folder) => posix.join(folder, namespace, cluster));

/** The files that may have held an object, whether or not the folder was split. */
const filesOf = (homes: readonly string[], part: string): string[] =>
  homes.flatMap((home) => [posix.join(home, MANIFESTS), posix.join(home, part)]);

/** Undefined for an old commit with a merge conflict in it, which must not fail today's plan. */
function objectsAt(git: Repository, commit: string, files: readonly string[]): KubeObject[] | undefined {
  try {
    return objectsOf([...objectsIn(files[0]!, git.firstOf(commit, files))]);
  } catch {
    return undefined;
  }
}

/** It is the version in the last commit before `commit` in which the group was not held. */
export const versionBeforeHold =
  (git: Repository, commit: string, tops: readonly string[]): PlanOptions['versionBeforeHold'] =>
  (namespace, cluster, statefulSet, environment) => {
    const files = filesOf(homesOf(tops, namespace, cluster, environment), statefulSetFile(statefulSet));
    try {
      for (const each of git.changesTo(commit, files)) {
        const set = named(objectsAt(git, each, files) ?? [], 'StatefulSet', statefulSet);
        const group = set && groupView(set);
        if (!group?.held) return group?.version;
      }
    } catch {
      // Nor must one that Git cannot read, or that was edited by hand.
    }
    return undefined;
  };

export const earlierTasks = (git: Repository, commit: string, tops: readonly string[]): PlanOptions['earlierTasks'] =>
  function* (namespace, name, environment) {
    const homes = homesOf(tops, namespace, name, environment);
    const [tasks, record] = [names.tasks, names.record].map((of) => filesOf(homes, configMapFile(of({ name }))));
    for (const each of git.changesTo(commit, tasks!))
      yield [tasks!, record!].flatMap((files) => objectsAt(git, each, files) ?? []);
  };
