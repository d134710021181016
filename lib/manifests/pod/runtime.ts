/** Our code as it travels in ConfigMaps: the server in one, and the tasks' in parts. scripts/runtime.ts builds them. */
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isLive, type TaskName } from '../../../sidecar/shared/tasks';
import { names } from '../../kube/names';
import { when, type Volume } from '../../kube/object';
import { tasksOf, type Cluster } from '../../spec/cluster';
import { hasOurKeystore } from '../../spec/resolve/tls';

export const BUNDLE_FILE = 'crate-control.js';

/** The part with `ws`, through which the tasks reach nodes that have no sidecar. */
const EXEC = 'exec';

/** The step of converge that writes the nodes' keystore. */
const CERTIFICATE = 'certificate';

/** The step of converge for `autoGrow`. */
const GROWTH = 'growth';

export interface Parts {
  readonly files: Readonly<Record<string, readonly string[]>>;
  /** The parts that each task loads. */
  readonly needs: Readonly<Record<TaskName | typeof EXEC | typeof CERTIFICATE | typeof GROWTH, readonly string[]>>;
}

const texts = new Map<string, string>();

function read(file: string): string {
  if (!texts.has(file)) texts.set(file, readFileSync(join(dirname(require.resolve('#sidecar')), file), 'utf8'));
  return texts.get(file)!;
}

const parts = (): Parts => JSON.parse(read('parts.json')) as Parts;

/** The data of each ConfigMap, by its name. Names are stable and no checksum covers them, so new code restarts no database. */
export function runtimeData(cluster: Cluster): [name: string, data: Record<string, string>][] {
  const data = (files: readonly string[]): Record<string, string> =>
    Object.fromEntries(files.map((file) => [file, read(file)]));
  // The pods of a held group may be from before a switch to `sidecar.image`, and still mount the server.
  if (!cluster.runtime.bundled)
    return cluster.groups.some((group) => group.hold) ? [[names.runtime(cluster), data([BUNDLE_FILE])]] : [];
  const { files, needs } = parts();
  const loaded = [
    ...tasksOf(cluster),
    ...when(!cluster.sidecar, EXEC),
    ...when(hasOurKeystore(cluster), CERTIFICATE),
    ...when(
      cluster.groups.some(({ disk }) => disk.autoGrow),
      GROWTH,
    ),
  ];
  const used = new Set(loaded.flatMap((name) => needs[name]));
  return [
    [names.runtime(cluster), data([BUNDLE_FILE])],
    ...[...used].map((part): [string, Record<string, string>] => [
      names.runtimePart(cluster, part),
      data(files[part]!),
    ]),
  ];
}

export const serverVolumes = (cluster: Cluster): Volume[] =>
  when(cluster.runtime.bundled, { name: 'runtime', configMap: { name: names.runtime(cluster) } });

/** The server's file starts the task. */
export function taskVolumes(cluster: Cluster, task: TaskName): Volume[] {
  if (!cluster.runtime.bundled) return [];
  const needed = parts().needs[task].map((part) => names.runtimePart(cluster, part));
  const sources = [
    ...[names.runtime(cluster), ...needed].map((name) => ({ configMap: { name } })),
    // A Job outlives a commit that switches the sidecar, TLS or `autoGrow` on or off, and follows it.
    ...[...when(isLive(task), EXEC), ...(task === 'converge' ? [CERTIFICATE, GROWTH] : [])].map((part) => ({
      configMap: { name: names.runtimePart(cluster, part), optional: true },
    })),
  ];
  return [{ name: 'runtime', projected: { sources } }];
}
