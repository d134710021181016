/** Finds constructs that would share an object, a listener or a host name in one Kubernetes cluster. */
import { Chart, YamlOutputType, type App } from 'cdk8s';
import type { Construct } from 'constructs';
import { error, isError, warning, type Problem } from '../base/problem';
import type { KubeObject } from '../kube/object';
import { Fleet } from '../render/fleet';
import type { Rebuilt } from '../render/record';
import type { Exposed } from '../spec/cluster';

/** What a CrateDb, or a CrateDbExposure that stands alone, takes in the Kubernetes cluster that it goes to. */
export interface Claim {
  readonly cluster: Exposed & { readonly suspended?: boolean };
  readonly objects: readonly KubeObject[];
  readonly rebuilt?: Rebuilt;
}

interface Neighbours {
  readonly fleet: Fleet;
  /** The path of the first construct with each `namespace/name`. */
  readonly paths: Map<string, string>;
}

const claims = new WeakMap<Construct, Claim>();
const neighbours = new WeakMap<Construct, Neighbours>();

/** For a writer, which knows which charts go to one folder and can add their claims to a Fleet of its own. */
export const claimOf = (construct: Construct): Claim | undefined => claims.get(construct);

/** Adds a claim to those made under `area`. `twin` is the path of an earlier construct of the same name and namespace. */
function add(area: Construct, scope: Construct, { cluster, objects }: Claim): { clashes: Problem[]; twin?: string } {
  const { fleet, paths } = neighbours.get(area) ?? { fleet: new Fleet(), paths: new Map<string, string>() };
  neighbours.set(area, { fleet, paths });
  const id = `${cluster.namespace}/${cluster.name}`;
  const twin = paths.get(id);
  paths.set(id, twin ?? scope.node.path);
  return { clashes: fleet.add(cluster, objects), twin };
}

/** With these, cdk8s writes the objects of all charts into one file, or over each other. */
const MERGES_CHARTS: readonly unknown[] = [YamlOutputType.FILE_PER_APP, YamlOutputType.FILE_PER_RESOURCE];

/**
 * A clash within a chart is an error. Charts may go to different Kubernetes clusters, so a clash with a chart beside
 * this one is a warning, and the same name and namespace there are taken to be the same database somewhere else.
 */
export function claim(scope: Construct, taken: Claim): Problem[] {
  claims.set(scope, taken);
  const chart = Chart.of(scope);
  const merged = MERGES_CHARTS.includes((scope.node.root as App).yamlOutputType);
  const { clashes, twin } = add(merged ? scope.node.root : chart, scope, taken);
  if (twin && clashes.some(isError)) {
    const [place, remedy] = merged
      ? ["this App's yamlOutputType puts all charts together", 'write a file or a folder for each chart']
      : ['both are in one chart', 'give each a chart of its own'];
    const id = `${taken.cluster.namespace}/${taken.cluster.name}`;
    const message = `${id} is also described by ${twin}, and ${place}. Rename one, or ${remedy} if they go to different Kubernetes clusters.`;
    return [error(['metadata', 'name'], message)];
  }
  if (merged || clashes.some(isError) || !chart.node.scope) return clashes;
  const beside = add(chart.node.scope, scope, taken);
  const possible = beside.twin ? [] : beside.clashes.filter(isError);
  return [
    ...clashes,
    ...possible.map(({ path, message }) =>
      warning(path, `${message} This matters only if both charts go to one Kubernetes cluster.`),
    ),
  ];
}
