/** Turns the charts of a cdk8s app into plain objects, as `app.synth()` does, in time that grows only with their number. */
import { ApiObject, Chart, DependencyGraph, type App } from 'cdk8s';
import { clusterOf } from '../../kube/names';
import type { KubeObject } from '../../kube/object';
import { isOfGuard } from '../../manifests/guard';

/** What is wrong with an app, a line for each mistake. */
export class AppError extends Error {
  constructor(readonly lines: readonly string[]) {
    super(lines.join('\n'));
  }
}

export const mistake = (path: string, message: string): string => `${path || 'the app'}: error: ${message}`;

export interface Synthesized {
  readonly chart: Chart;
  readonly objects: readonly KubeObject[];
}

/** `chart.toJson()` would give the same, but it validates the whole app again for every chart. */
function objectsOf(chart: Chart, ordered: boolean): KubeObject[] {
  if (chart.toJson !== Chart.prototype.toJson) return chart.toJson() as KubeObject[];
  const constructs = ordered ? new DependencyGraph(chart.node).topology() : chart.node.findAll();
  return constructs.flatMap((each) =>
    ApiObject.isApiObject(each) && (each as ApiObject).chart === chart
      ? ((each as ApiObject).toJson() as KubeObject)
      : [],
  );
}

/** cdk8s gives every object its chart's namespace, even the guard and the Namespace of `createNamespace`, which cannot be in one. */
const unplaced = (object: KubeObject): KubeObject =>
  (object.kind === 'Namespace' && clusterOf(object)) || isOfGuard(object)
    ? { ...object, metadata: { ...object.metadata, namespace: undefined } }
    : object;

export function* synthesize(app: App): Iterable<Synthesized> {
  const invalid = app.node.findAll().flatMap(({ node }) => node.validate().map((text) => mistake(node.path, text)));
  if (invalid.length > 0) throw new AppError(invalid);

  // A construct with Lazy props adds its objects during validation, so the tree is walked again.
  const constructs = app.node.findAll();
  const charts = constructs.filter((each): each is Chart => Chart.isChart(each));
  const ordered = constructs.some(({ node }) => node.dependencies.length > 0);
  // This makes cdk8s turn the dependencies between constructs into ones between their objects, throughout the app.
  if (ordered) charts[0]?.toJson();
  for (const chart of charts) yield { chart, objects: objectsOf(chart, ordered).map(unplaced) };
}
