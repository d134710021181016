import { isError, SpecError, type Problem } from '../base/problem';
import type { KubeObject } from '../kube/object';
import { checkConnections } from '../manifests/secrets/connections';
import { readCluster } from '../spec';
import type { Cluster } from '../spec/cluster';
import { verify } from '../verify';
import { checkNames } from './checks';
import { extraObjects } from './extra';
import { clusterObjects } from './objects';
import { patchedObjects } from './patches';
import { recordedFile, recordObject, unpatched, type Rebuilt } from './record';
import { withWarnings } from './warnings';

/** Our objects after the user's patches, and the user's own beside them. */
function customized(
  cluster: Cluster,
  ours: KubeObject[],
  record: KubeObject,
): { objects: KubeObject[]; problems: Problem[] } {
  if (cluster.patches.length === 0 && cluster.extraObjects.length === 0) return { objects: ours, problems: [] };
  const possible = cluster.suspended ? clusterObjects({ ...cluster, suspended: false }, record) : ours;
  const [patched, extra] = [patchedObjects(cluster, ours, possible), extraObjects(cluster, possible)];
  // kubectl applies in order, and nothing can go into a namespace before that exists.
  const first = extra.objects.filter(({ kind }) => kind === 'Namespace');
  return {
    objects: [...first, ...patched.objects, ...extra.objects.filter((each) => !first.includes(each))],
    problems: [...patched.problems, ...extra.problems],
  };
}

export interface Rendering {
  /** Absent exactly when a problem is an error. */
  readonly cluster?: Cluster;
  readonly objects: readonly KubeObject[];
  readonly problems: readonly Problem[];
  /** What its record gives, where that is known without rendering it. */
  readonly rebuilt?: Rebuilt;
}

/** From the content of a cluster file to its objects: the one path behind the CLI and the constructs. */
export function renderCluster(input: unknown): Rendering {
  const { file, cluster, problems: found } = readCluster(input);
  const problems = cluster ? [...found, ...checkNames(cluster), ...checkConnections(cluster)] : found;
  if (!cluster || problems.some(isError)) return { objects: [], problems };
  try {
    const recorded = recordedFile(file!, input);
    const record = recordObject(cluster, recorded);
    const ours = clusterObjects(cluster, record);
    const { objects, problems: custom } = customized(cluster, ours, record);
    const all = [...problems, ...verify(cluster, ours), ...custom];
    return all.some(isError)
      ? { objects: [], problems: all }
      : {
          cluster,
          objects: withWarnings(cluster, objects, all),
          problems: all,
          rebuilt: unpatched(cluster, recorded, record, ours),
        };
  } catch (cause) {
    if (!(cause instanceof SpecError)) throw cause;
    return { objects: [], problems: [...problems, ...cause.problems] };
  }
}
