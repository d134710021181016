import { formatPath } from '../../lib/base/problem';
import { renderCluster } from '../../lib/render';
import { RECOMMENDED_VERSION } from '../../lib/spec/version';

/** A cluster file named `db` in `data`. `spec.cluster` gets a version unless it has one. */
export const file = (spec: any = {}, metadata: any = {}) => ({
  apiVersion: 'cloud.crate.io/v1',
  kind: 'CrateDB',
  metadata: { name: 'db', namespace: 'data', ...metadata },
  spec: { ...spec, cluster: { version: RECOMMENDED_VERSION, ...spec.cluster } },
});

/** Problems of one severity, each as `field: message`. */
export function problems(severity: 'error' | 'warning', spec: any, metadata?: any) {
  const found = renderCluster(file(spec, metadata)).problems.filter((problem) => problem.severity === severity);
  return found.map(({ path, message }) => `${formatPath(path)}: ${message}`);
}

/** The objects of a valid spec. */
export function render(spec: any = {}, metadata?: any): any[] {
  const { cluster, objects } = renderCluster(file(spec, metadata));
  if (!cluster) throw new Error(problems('error', spec, metadata).join('\n'));
  return [...objects];
}

export const find = (objects: any[], kind: string, name?: string) =>
  objects.find((object) => object.kind === kind && (!name || object.metadata.name === name));

export const ids = (objects: any[]) => objects.map((object) => `${object.kind}/${object.metadata.name}`);

/** The objects apart from the record of the cluster file, which also changes with a mere spelling. */
export const butRecord = (objects: readonly any[]) =>
  objects.filter(({ metadata }) => !metadata.name.startsWith('crate-file-'));
