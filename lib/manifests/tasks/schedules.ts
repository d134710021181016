/** Checks that the names of `spec.schedules` make valid names for CronJobs. */
import { error, type Problem } from '../../base/problem';
import { names } from '../../kube/names';
import type { Cluster } from '../../spec/cluster';

/** Kubernetes appends 11 characters for the name of each Job. */
const MAX_NAME = 52;

export function* scheduleNames(cluster: Cluster): Iterable<Problem> {
  for (const [i, { name }] of cluster.schedules.entries()) {
    const full = names.schedule(cluster, name);
    if (full.length > MAX_NAME)
      yield error(
        ['spec', 'schedules', i, 'name'],
        `makes "${full}", and Kubernetes takes no CronJob with a name of over ${MAX_NAME} characters. Shorten it by ${full.length - MAX_NAME}.`,
      );
  }
}
