/** Finds in Git which version the pods of a held group still run. */
import { posix } from 'node:path';
import { groupView, named, objectsOf } from '../../kube/reader';
import type { PlanOptions } from '../../plan/types';
import { objectsIn } from '../rendered';
import { MANIFESTS, statefulSetFile } from '../split';
import type { Repository } from './git';

/** It is the version in the last commit before `commit` in which the group was not held. `tops` are the folder's paths. */
export const versionBeforeHold =
  (git: Repository, commit: string, tops: readonly string[]): PlanOptions['versionBeforeHold'] =>
  (namespace, cluster, statefulSet, environment) => {
    // Since that commit, the folder may have been split, or have moved into its environment's.
    const folders = tops.flatMap((top) => [top, ...(environment ? [posix.join(top, environment)] : [])].reverse());
    const files = folders.flatMap((folder) =>
      [MANIFESTS, statefulSetFile(statefulSet)].map((file) => posix.join(folder, namespace, cluster, file)),
    );
    try {
      for (const text of git.history(commit, files)) {
        const set = named(objectsOf([...objectsIn(files[0]!, text)]), 'StatefulSet', statefulSet);
        const group = set && groupView(set);
        if (!group?.held) return group?.version;
      }
    } catch {
      // An old commit with a merge conflict in it must not fail today's plan.
    }
    return undefined;
  };
