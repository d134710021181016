/** Decides which file each object of a cdk8s app goes to. */
import { join, relative, sep } from 'node:path';
import { Names, type Chart } from 'cdk8s';
import { clusterOf } from '../../kube/names';
import type { KubeObject } from '../../kube/object';
import { isOfGuard } from '../../manifests/guard';
import { folderOf, type Place } from '../../output/environments';
import { environmentOf } from '../../spec/environment';
import { AppError, mistake, type Synthesized } from './charts';

/** The objects that tell Argo CD or Flux what to apply. Someone else has to apply those. */
const CONTROLLER_KINDS =
  /^(argoproj\.io\/\w+ (Application|ApplicationSet|AppProject)|\w+\.toolkit\.fluxcd\.io\/\w+ (Kustomization|GitRepository))$/;

export interface Placed extends Place {
  readonly objects: readonly KubeObject[];
  /** False for a chart without a cluster. */
  readonly isCluster: boolean;
}

function ownerOf(object: KubeObject): Place | undefined {
  const owner = clusterOf(object);
  return owner && { ...owner, environment: environmentOf(object.metadata) };
}

/** A chart without a cluster belongs to an environment by the label of its objects. */
export const environmentIn = (objects: readonly KubeObject[]): string | undefined =>
  objects.map(({ metadata }) => environmentOf(metadata)).find(Boolean);

const clustersIn = (objects: readonly KubeObject[]): Place[] => [
  ...new Map(
    objects
      .flatMap((object) => (object.kind === 'StatefulSet' && ownerOf(object)) || [])
      .map((place) => [keyOf(place), place]),
  ).values(),
];

export const keyOf = ({ environment, namespace, name }: Place): string =>
  `${environment ? `${environment}/` : ''}${namespace}/${name}`;

export const configuresController = (objects: readonly KubeObject[]): boolean =>
  objects.some(({ apiVersion, kind }) => CONTROLLER_KINDS.test(`${apiVersion} ${kind}`)) &&
  clustersIn(objects).length === 0;

/** A guard beside other objects stays with them, since moving those out of their folder would prune them. */
export const isForDeploy = (objects: readonly KubeObject[]): boolean =>
  configuresController(objects) || objects.every(isOfGuard);

export const isFolderName = (text: string): boolean => /^\w[\w.-]*$/.test(text);

function ownPlace(chart: Chart, objects: readonly KubeObject[]): Place {
  const namespace = chart.namespace ?? objects.find(({ metadata }) => metadata.namespace)?.metadata.namespace;
  return {
    environment: environmentIn(objects),
    namespace: namespace ?? 'default',
    name: Names.toDnsLabel(chart, { includeHash: false }),
  };
}

/** With several clusters in a chart, no choice for another object would last: adding a cluster would move it, and prune it. */
function split({ chart, objects }: Synthesized, clusters: readonly Place[]): Placed[] {
  const groups = new Map(
    clusters.map((place) => [keyOf(place), { ...place, isCluster: true, objects: [] as KubeObject[] }]),
  );
  for (const object of objects) {
    const owner = ownerOf(object);
    const group = owner && groups.get(keyOf(owner));
    if (!group) {
      const message = `has several clusters, so it is not clear which folder ${object.kind}/${object.metadata.name} belongs in. Give each cluster a chart of its own.`;
      throw new AppError([mistake(chart.node.path, message)]);
    }
    group.objects.push(object);
  }
  return [...groups.values()];
}

/** A chart goes to the folder of its cluster, along with all else in it. One without a cluster gets a folder of its own. */
export function placesOf(synthesized: Synthesized): Placed[] {
  const { chart, objects } = synthesized;
  const clusters = clustersIn(objects);
  const places =
    clusters.length > 1
      ? split(synthesized, clusters)
      : [{ ...(clusters[0] ?? ownPlace(chart, objects)), isCluster: clusters.length > 0, objects }];
  const unfit = places.find(
    ({ environment = 'none', namespace, name }) => ![environment, namespace, name].every(isFolderName),
  );
  if (unfit) {
    const message = `would go to the folder ${JSON.stringify(keyOf(unfit))}, which is no <namespace>/<name>. Correct its namespace or its id.`;
    throw new AppError([mistake(chart.node.path, message)]);
  }
  return places;
}

interface Sources {
  readonly path?: string;
  readonly source?: Sources & { readonly directory?: { readonly recurse?: boolean } };
  readonly sources?: readonly Sources['source'][];
  readonly generators?: readonly { readonly git?: { readonly directories?: readonly Sources[] } }[];
}

/** Whether one of these objects has Argo CD or Flux apply a folder. Their paths start at the top of the repository. */
export function isApplied(controllers: readonly KubeObject[], folder: string, place: Place): boolean {
  const { namespace, name } = place;
  const top = relative('.', join(folder, folderOf(folder, place), '..', '..'));
  const leadsTo = (path: string | undefined, ...inner: string[]): boolean =>
    `/${path}`.replace(/\/$/, '').endsWith(`/${join(top, ...inner).replaceAll(sep, '/')}`);
  const covers = (path: string | undefined, recursive = false): boolean =>
    leadsTo(path, namespace, name) || (recursive && (leadsTo(path, namespace) || leadsTo(path)));
  return controllers.some(({ spec }) => {
    const { path, source, sources = [source], generators = [] } = (spec ?? {}) as Sources;
    const patterns = generators.flatMap(({ git }) => git?.directories ?? []);
    return (
      covers(path, true) ||
      sources.some((each) => covers(each?.path, each?.directory?.recurse)) ||
      patterns.some((each) => covers(each.path) || leadsTo(each.path, '*', '*') || leadsTo(each.path, namespace, '*'))
    );
  });
}
