/** Reads what else is in a cluster's folder, `<namespace>/<name>/`, or above it, so that plan can show it. */
import { basename, dirname, sep } from 'node:path';
import { isMap } from '../base/json';
import { loadDocuments } from '../base/yaml/load';
import { clusterOf, MANAGER } from '../kube/names';
import { hash, type KubeObject } from '../kube/object';
import { objectsOf } from '../kube/reader';
import { Neighbour } from '../plan/view';
import { documentsOf } from './rendered';
import { MANIFESTS } from './split';

/** The folder of a cluster within a rendered folder: `<environment>/<cluster>`, where `cluster` is `<namespace>/<name>`. */
export interface ClusterLocation {
  readonly environment: string;
  readonly cluster: string;
}

/** Whether a file has the name of one that every cluster's folder has, in one layout or the other. */
const isClusterFile = (path: string): boolean =>
  basename(path) === MANIFESTS || basename(path).startsWith('configmap-crate-tasks-');

/**
 * Tells in whose folder a file is, by its path within the rendered folder. A deep path may be that of an environment or
 * of a subfolder that the user has added to a cluster, so `names`, which are those of all files, decide.
 */
export function clusterLocations(names: Iterable<string>): (name: string) => ClusterLocation | undefined {
  const folders = new Set([...names].filter(isClusterFile).map((name) => dirname(name)));
  const namespaces = new Set([...folders].map((folder) => dirname(folder)));
  return (name) => {
    const steps = name.split(sep).slice(0, -1);
    if (steps.length < 2) return undefined;
    const last = steps.findIndex((_, i) => i > 0 && folders.has(steps.slice(0, i + 1).join(sep)));
    if (last < 0 && namespaces.has(dirname(name))) return undefined;
    const start = Math.max(last - 1, 0);
    return { environment: steps.slice(0, start).join('/'), cluster: steps.slice(start, start + 2).join('/') };
  };
}

/** A document that is no named object, such as a kustomization or a template, goes by the name of its file. */
function documentObjects(text: string, name: string): KubeObject[] {
  const file = { apiVersion: '', kind: 'File', metadata: { name: basename(name) } };
  try {
    return loadDocuments(text).flatMap((document) => {
      const objects = objectsOf([document]).filter(({ metadata }) => metadata.name);
      return objects.length > 0 || !isMap(document) ? objects : [{ ...document, ...file }];
    });
  } catch {
    return [{ ...file, checksum: hash(text) }];
  }
}

function* othersIn(name: string, content: string): Iterable<KubeObject> {
  for (const text of documentsOf(content)) {
    // The header of a rendered file is a comment and nothing else.
    if (/^#.*\n$/.test(text)) continue;
    if (text.includes(`managed-by: ${MANAGER}`) && text.includes('part-of: cratedb')) continue;
    yield* documentObjects(text, name).filter((object) => !clusterOf(object));
  }
}

export const neighboursIn = ({ cluster }: ClusterLocation, name: string, content: string): Neighbour[] =>
  Array.from(othersIn(name, content), (object) => new Neighbour(cluster, object));

/**
 * Gives a cluster the objects of its namespace from `files`, which are in no cluster's folder, if they are in a folder above
 * its own. One that names no namespace goes to every cluster below it. A kustomization gets a note instead.
 */
export function neighboursAbove(
  files: readonly string[],
  read: (name: string) => Buffer,
): (home: ClusterLocation) => Neighbour[] {
  const found = files.flatMap((name) =>
    [...othersIn(name, read(name).toString())]
      .filter(({ kind }) => kind !== 'File')
      .map((object) => ({ steps: name.split(sep).slice(0, -1), object })),
  );
  return ({ environment, cluster }) => {
    const path = `${environment}/${cluster}`.split('/').filter(Boolean);
    const namespace = path.at(-2);
    return found
      .filter(({ steps }) => steps.every((step, i) => step === path[i]))
      .filter(
        ({ object }) =>
          (object.metadata[object.kind === 'Namespace' ? 'name' : 'namespace'] ?? namespace) === namespace,
      )
      .map(({ object }) => new Neighbour(cluster, object));
  };
}

/** The objects of a file that has just been rendered, as they would be read from it. */
export const neighboursAmong = (home: ClusterLocation | undefined, objects: readonly KubeObject[]): unknown[] =>
  objects.map((object) => (home && !clusterOf(object) ? new Neighbour(home.cluster, object) : object));
