/** Rules that need the names and labels, which the spec does not know. */
import { TOPOLOGY } from '../../sidecar/shared/contract';
import { error, type Problem } from '../base/problem';
import { names } from '../kube/names';
import { fixedLabels } from '../manifests/nodes/pod';
import { scheduleNames } from '../manifests/tasks/schedules';
import type { Cluster, Group } from '../spec/cluster';

/** Kubernetes appends 11 characters to the names of these, for a label of at most 63. */
const MAX_WORKLOAD_NAME = 52;

const OWN_VARIABLES: Readonly<Record<string, string>> = {
  CRATE_HEAP_SIZE: 'Use resources.heap.',
  CRATE_JAVA_OPTS: 'Use javaOptions.',
  CRATE_ZONE: 'Use zone.',
  ...Object.fromEntries(
    [
      'POD_NAME',
      'POD_IP',
      'CRATE_POD_HOST',
      'CRATE_NODE_NAME',
      'CRATE_ALLOW_MMAP',
      'CRATE_DISABLE_GC_LOGGING',
      'KEYSTORE_PASSWORD',
      'KEYSTORE_KEY_PASSWORD',
      ...Object.values(TOPOLOGY),
    ].map((name) => [name, 'Remove it.']),
  ),
};

function* nameLength(cluster: Cluster): Iterable<Problem> {
  const workloads = [
    names.task(cluster, cluster.lifecycle ? 'lifecycle' : 'converge'),
    ...cluster.groups.map((group) => names.statefulSet(cluster, group)),
  ];
  const longest = workloads.reduce((a, b) => (b.length > a.length ? b : a));
  const excess = longest.length - MAX_WORKLOAD_NAME;
  if (excess > 0) {
    yield error(
      ['metadata', 'name'],
      `makes "${longest}", and Kubernetes runs no pods for a name of over ${MAX_WORKLOAD_NAME} characters. Shorten the cluster's or the group's name by ${excess}.`,
    );
  }
}

function* groupChecks(cluster: Cluster, group: Group): Iterable<Problem> {
  for (const [label, value] of Object.entries(fixedLabels(cluster, group))) {
    if ((group.labels[label] ?? value) !== value)
      yield error(
        [...group.path, 'labels', label],
        `is "${value}" on these pods, and selectors rest on it. Remove it.`,
      );
  }
  for (const name of Object.keys(group.env)) {
    if (Object.hasOwn(OWN_VARIABLES, name))
      yield error([...group.path, 'env', name], `is set by cdk8s-cratedb. ${OWN_VARIABLES[name]}`);
  }
}

export const checkNames = (cluster: Cluster): Problem[] => [
  ...nameLength(cluster),
  ...scheduleNames(cluster),
  ...cluster.groups.flatMap((group) => [...groupChecks(cluster, group)]),
];
