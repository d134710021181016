/** Collects the charts of a cdk8s app into the folders that the writer takes. */
import { basename, dirname, join, normalize, resolve } from 'node:path';
import { Chart, type App } from 'cdk8s';
import type { IConstruct } from 'constructs';
import { formatProblem, isError } from '../../base/problem';
import { loadDocuments } from '../../base/yaml/load';
import { APP_HEADER, isRendered } from '../../kube/marks';
import type { KubeObject } from '../../kube/object';
import { ClusterFolder, type LayoutOptions } from '../../output/clusters';
import { entriesOf, folderOf, isYamlFile, type Place } from '../../output/environments';
import { outputFile, type Folder, type OutputFile } from '../../output/folder';
import { MANIFESTS } from '../../output/split';
import { Fleet } from '../../render/fleet';
import { remember } from '../../render/record';
import { ENVIRONMENT_LABEL } from '../../spec/environment';
import { claimOf, type Claim } from '../claims';
import { below } from '../scope';
import { AppError, mistake, synthesize, type Synthesized } from './charts';
import {
  configuresController,
  environmentIn,
  isApplied,
  isFolderName,
  isForDeploy,
  keyOf,
  placesOf,
  type Placed,
} from './layout';

export interface Destinations extends LayoutOptions {
  readonly output: string;
  readonly deploy: string;
  readonly folders: Readonly<Record<string, readonly IConstruct[]>>;
}

const idOf = ({ kind, metadata }: KubeObject): string => `${kind}/${metadata.name}`;

function claimsIn(chart: Chart): Map<IConstruct, Claim> {
  const claims = new Map<IConstruct, Claim>();
  for (const construct of chart.node.findAll()) {
    const claim = claimOf(construct);
    if (claim && Chart.of(construct) === chart) claims.set(construct, claim);
  }
  return claims;
}

/** One folder of clusters. Each environment in it stands for one Kubernetes cluster, so nothing may be in that twice. */
class Clusters {
  /** The chart that has each place, and each object. */
  private readonly owners = new Map<string, Chart>();
  /** The places of the charts without a cluster. */
  readonly others = new Map<Chart, Place>();

  constructor(
    readonly output: ClusterFolder,
    private readonly fleet: Fleet,
  ) {}

  private take(what: string, chart: Chart): void {
    const other = this.owners.get(what);
    if (other) {
      const message = `${what} is in ${this.output.path} twice: ${other === chart ? 'this chart has both' : `the chart ${other.node.path} has it too`}. Rename one, or, if they go to different Kubernetes clusters, give each its own metadata.environment, or a folder with the option "folders".`;
      throw new AppError([mistake(chart.node.path, message)]);
    }
    this.owners.set(what, chart);
  }

  add(chart: Chart, { objects, isCluster, ...place }: Placed): void {
    if (isCluster) this.take(`the cluster ${keyOf(place)}`, chart);
    else this.others.set(chart, place);
    for (const { apiVersion, kind, metadata } of objects) {
      const group = apiVersion.includes('/') ? `.${apiVersion.split('/')[0]}` : '';
      const id = [place.environment, metadata.namespace, metadata.name].filter(Boolean).join('/');
      if (metadata.name) this.take(`${kind}${group} ${id}`, chart);
    }
    // A chart that is named after a cluster of its namespace joins that cluster's folder.
    this.output.add(place, objects);
  }

  /** A construct knows only the clusters of its own chart. Those of the whole folder must not share a route either. */
  checkRoutes(claims: ReadonlyMap<IConstruct, Claim>): void {
    for (const [construct, claim] of claims) {
      const clashes = this.fleet.add(claim.cluster, claim.objects).filter(isError);
      const lines = below(['spec'], clashes).map((clash) => mistake(construct.node.path, formatProblem(clash)));
      if (lines.length > 0) throw new AppError(lines);
    }
  }
}

/** The render.ts of release 0.1.0 wrote each chart without a cluster to `<id>.yaml` here, with no header. */
function deployFolder(path: string, files: readonly OutputFile[], withoutCluster: readonly Synthesized[]): Folder {
  const adopts = (file: string, text: string): boolean => {
    const charts = withoutCluster.filter(({ chart }) => `${chart.node.id}.yaml` === basename(file));
    if (charts.length === 0 || !text.startsWith('apiVersion: ')) return false;
    const ids = new Set(charts.flatMap(({ objects }) => objects.map(idOf)));
    try {
      return (loadDocuments(text) as (KubeObject | null)[]).some((object) => object?.metadata && ids.has(idOf(object)));
    } catch {
      return false;
    }
  };
  return {
    path,
    files,
    holdsClusters: false,
    candidates: () =>
      entriesOf(path)
        .flatMap((entry) => [entry, ...entriesOf(entry)])
        .filter(isYamlFile),
    // Further down, only a file with an environment's label is ours: someone may have copied the others there.
    owns: (file, stored) =>
      resolve(dirname(file)) === resolve(path)
        ? isRendered(stored) || adopts(file, stored.toString())
        : isRendered(stored) && basename(file) !== MANIFESTS && stored.includes(ENVIRONMENT_LABEL),
  };
}

/** Each environment has a folder of its own, so that one `kubectl apply` never sends two to the same Kubernetes cluster. */
function deployFile({ chart, objects }: Synthesized): OutputFile {
  const environment = environmentIn(objects) ?? '';
  const name = `${chart.node.path.replaceAll('/', '-')}.yaml`;
  return outputFile(isFolderName(environment) ? join(environment, name) : name, APP_HEADER, objects);
}

/** Why a construct cannot be listed for a folder, if it cannot. */
function listingFault(app: App, scope: IConstruct, earlier: string | undefined): string | undefined {
  if (scope.node.root !== app) return 'belongs to another app. Remove it from the list.';
  if (earlier !== undefined) return `also for ${earlier}. Make a chart for each folder.`;
  const isInChart = !Chart.isChart(scope) && (scope as IConstruct).node.scopes.some((each) => Chart.isChart(each));
  return isInChart ? 'is inside a chart, which goes to one folder as a whole. List the chart.' : undefined;
}

/** The folder of each listed construct. */
function assignments(app: App, { folders }: Destinations): Map<IConstruct, string> {
  const assigned = new Map<IConstruct, string>();
  for (const [folder, scopes] of Object.entries(folders)) {
    for (const scope of scopes) {
      const fault = listingFault(app, scope, assigned.get(scope));
      if (fault) throw new AppError([mistake(scope.node.path, `is listed for ${folder}, but ${fault}`)]);
      assigned.set(scope, folder);
    }
  }
  return assigned;
}

export function foldersOf(app: App, destinations: Destinations): { folders: Folder[]; warnings: string[] } {
  const { output, deploy } = destinations;
  const assigned = assignments(app, destinations);
  const paths = [output, ...Object.keys(destinations.folders)].filter((path) => resolve(path) !== resolve(deploy));
  const fleet = new Fleet();
  const clustersAt = (path: string): Clusters =>
    new Clusters(new ClusterFolder(path, APP_HEADER, destinations), paths.length > 1 ? fleet.elsewhere(path) : fleet);
  const clusters = new Map(paths.map((path) => [resolve(path), clustersAt(normalize(path))]));
  const [deployed, withoutCluster]: [Synthesized[], Synthesized[]] = [[], []];

  for (const each of synthesize(app)) {
    const { chart, objects } = each;
    if (objects.length === 0) continue;
    const listed = chart.node.scopes.findLast((scope) => assigned.has(scope));
    const folder = clusters.get(resolve(listed ? assigned.get(listed)! : output));
    const places = placesOf(each);
    const hasCluster = places.some(({ isCluster }) => isCluster);
    if (!hasCluster) withoutCluster.push(each);
    if (folder && !isForDeploy(objects)) {
      for (const placed of places) folder.add(chart, placed);
      const claims = claimsIn(chart);
      folder.checkRoutes(claims);
      for (const { rebuilt } of claims.values()) remember(objects, rebuilt);
    } else if (!hasCluster) deployed.push(each);
    else
      throw new AppError([
        mistake(chart.node.path, `has a cluster, and ${deploy} is not checked by plan. Choose another folder.`),
      ]);
  }

  const controllers = deployed.flatMap(({ objects }) => objects);
  const warnings = [...clusters.values()].flatMap(({ output: { path }, others }) =>
    [...others]
      .filter(([, place]) => configuresController(controllers) && !isApplied(controllers, path, place))
      .map(
        ([chart, place]) =>
          `${chart.node.path}: warning: goes to ${join(path, folderOf(path, place))}, which nothing in ${deploy} applies. Add an Application or a Kustomization for that folder, or move the objects into a cluster's chart.`,
      ),
  );
  const files = deployed.map(deployFile);
  return {
    folders: [
      ...[...clusters.values()].map((each) => each.output.folder()),
      deployFolder(deploy, files, withoutCluster),
    ],
    warnings,
  };
}
