/** What the constructs share: reading props in a chart, and adding objects to it. */
import { ApiObject, Chart } from 'cdk8s';
import type { Construct } from 'constructs';
import { renderCluster } from '../manifests';
import { Fleet } from '../manifests/fleet';
import type { KubeObject } from '../manifests/object';
import type { Cluster } from '../spec/cluster';
import { error, formatPath, isError, shown, SpecError, type Path, type Problem } from '../spec/problem';
import type { CrateDbMetadata } from '../spec/props.generated';

const fleets = new WeakMap<Construct, Fleet>();

/** Text that cdk8s writes in a way that Kubernetes reads as something else: a number, or other white space. */
const GARBLED = /^[-+]?0[oOXB][\da-fA-F_]+$|^[\n ]*\t[^]*\n|^[ \t\n]*\n[ \t\n]*$/;

function* garbled(value: unknown, path: Path): Iterable<Problem> {
  if (typeof value === 'string' && GARBLED.test(value)) {
    yield error(
      path,
      `cdk8s would not write ${shown(value)} as text. Change it, or render with the cdk8s-cratedb CLI.`,
    );
  }
  if (typeof value !== 'object' || value === null) return;
  for (const [key, item] of Object.entries(value)) {
    if (key === 'constructor' || key === '<<')
      yield error([...path, key], 'is a key that cdk8s cannot write. Rename it, or render with the cdk8s-cratedb CLI.');
    yield* garbled(key, [...path, key]);
    yield* garbled(item, [...path, Array.isArray(value) ? Number(key) : key]);
  }
}

/** Props are the spec of a cluster file, beside its metadata. */
const inProps = (problem: Problem): Problem => ({
  ...problem,
  path: problem.path[0] === 'spec' ? problem.path.slice(1) : problem.path,
});

function refuse(scope: Construct, problems: readonly Problem[]): void {
  if (problems.some(isError)) throw new SpecError(scope.node.path, problems.filter(isError).map(inProps));
}

export interface Described {
  readonly cluster: Cluster;
  readonly objects: readonly KubeObject[];
  readonly warnings: readonly string[];
}

/** Validates props. The name defaults to the construct's id, and the namespace to the chart's. */
export function describe(scope: Construct, metadata: Partial<CrateDbMetadata> = {}, spec: object): Described {
  const file = {
    metadata: {
      ...metadata,
      name: metadata.name ?? scope.node.id,
      namespace: metadata.namespace ?? Chart.of(scope).namespace,
    },
    spec,
  };
  const { cluster, objects, problems } = renderCluster(file);
  refuse(scope, [...problems, ...garbled(file, [])]);
  const warnings = problems.map(inProps).map((problem) => `${formatPath(problem.path)}: ${problem.message}`);
  return { cluster: cluster!, objects, warnings };
}

/** Refuses objects and routes that another cluster of the app has. */
export function claim(scope: Construct, cluster: Cluster, objects: readonly KubeObject[]): void {
  const fleet = fleets.get(scope.node.root) ?? new Fleet();
  fleets.set(scope.node.root, fleet);
  refuse(scope, fleet.add(cluster, objects));
}

/** Plain ApiObjects, because the typed classes drop JSON patches to fields that they do not know. */
export const addObjects = (scope: Construct, objects: readonly KubeObject[]): ApiObject[] =>
  objects.map((object) => new ApiObject(scope, `${object.kind}-${object.metadata.name}`, object));
