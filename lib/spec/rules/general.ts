import { PORTS } from '../../../sidecar/shared/contract';
import { error, warning, type Problem } from '../../base/problem';
import type { Cluster } from '../cluster';
import type { Spec } from '../schema';
import { longestPause, SHUTDOWN_SECONDS } from '../stop';
import { RECREATE_KEYS, without } from '../sync-keys';
import { requestsWithinLimits } from './nodes';
import { openShiftRules } from './openshift';
import { versionRules } from './versions';

/** Fields of the official operator that render nothing here. */
function* operatorOnly(spec: Spec): Iterable<Problem> {
  const hosted = Object.keys(spec.grandCentral ?? {}).filter((field) => field !== 'jwkUrl');
  if (hosted.length > 0)
    yield warning(
      ['spec', 'grandCentral'],
      `belongs to the official operator's hosted service, and is not rendered. Remove ${hosted.join(', ')}; only jwkUrl applies.`,
    );
  if (spec.cluster.license)
    yield warning(['spec', 'cluster', 'license'], 'is not rendered: CrateDB needs no licence key. Remove it.');
  if (spec.ports?.jmx)
    yield warning(
      ['spec', 'ports', 'jmx'],
      'is not rendered: JMX is off, and the sidecar serves the metrics. Remove it.',
    );
  if (spec.ports?.exporter)
    yield warning(
      ['spec', 'ports', 'exporter'],
      'is not rendered: the sidecar serves the metrics on ports.prometheus. Remove it.',
    );
  if (spec.backups?.azure_blob?.region)
    yield warning(
      ['spec', 'backups', 'azure_blob', 'region'],
      'is not rendered: the storage account decides the region. Remove it.',
    );
}

function* portRules({ ports }: Cluster): Iterable<Problem> {
  if (ports.metrics !== PORTS.metrics && Object.values<number>(PORTS).includes(ports.metrics)) {
    yield error(['spec', 'ports', 'prometheus'], `${ports.metrics} is taken in the pod. Choose another port.`);
  }
}

function* stopRules({ stopGracePeriodSeconds: grace, stopPauseSeconds: pause }: Cluster): Iterable<Problem> {
  if (pause <= longestPause(grace)) return;
  yield error(
    ['spec', 'cluster', 'stopPauseSeconds'],
    `${pause} leaves too little of the ${grace} s grace period to wait until a node can stop safely. Write ${longestPause(grace)}, or set stopGracePeriodSeconds to ${2 * pause + SHUTDOWN_SECONDS}.`,
  );
}

function* syncKeyRules(cluster: Cluster): Iterable<Problem> {
  for (const field of ['labels', 'annotations'] as const) {
    const kept = without(RECREATE_KEYS, cluster[field]);
    for (const [key, value] of Object.entries(cluster[field])) {
      if (kept[key] === value) continue;
      yield warning(
        ['metadata', field, key],
        `could have Argo CD or Flux replace or disown every object of the cluster, so it is ${kept[key] ? `cut to ${kept[key]}. Write that` : 'left out. Remove it'}.`,
      );
    }
  }
}

export function* generalRules(spec: Spec, cluster: Cluster): Iterable<Problem> {
  yield* operatorOnly(spec);
  yield* portRules(cluster);
  yield* requestsWithinLimits(['spec', 'tasks', 'resources'], cluster.tasks.resources);
  yield* requestsWithinLimits(['spec', 'sidecar', 'resources'], cluster.sidecar?.resources ?? {});
  yield* versionRules(spec, cluster);
  yield* openShiftRules(spec, cluster);
  yield* stopRules(cluster);
  yield* syncKeyRules(cluster);
  if (spec.sidecar?.image && spec.sidecar.nodeImage)
    yield error(['spec', 'sidecar', 'nodeImage'], 'has no use beside image. Keep one of them.');
  if (cluster.sidecar) return;
  yield warning(
    ['spec', 'sidecar', 'enabled'],
    'is false: a restart no longer waits for shards to recover, a stop is not held for the last copy or the quorum, there are no metrics, and tasks get pods/exec. Remove it to have them back.',
  );
  if (cluster.monitoring)
    yield error(
      ['spec', 'monitoring'],
      'needs the sidecar, which serves the metrics. Remove it, or enable the sidecar.',
    );
}
