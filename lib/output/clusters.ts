/** A folder of clusters, in either layout: one file for each cluster, or one for each object. */
import { accessSync, constants, existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { readUpTo } from '../base/files';
import { isRendered, isPart, PART_HEADER } from '../kube/marks';
import { clusterOf, names } from '../kube/names';
import type { KubeObject } from '../kube/object';
import { entriesOf, folderOf, storedClusters, type Place } from './environments';
import { outputFile, type Folder, type OutputFile } from './folder';
import { objectsIn, withoutConflicts } from './rendered';
import { ATTRIBUTES, MANIFESTS, partsOf } from './split';

export interface LayoutOptions {
  /** Whether each object gets a file. Left out, the folder stays as it is. */
  readonly split?: boolean;
}

const isPartFile = (path: string): boolean => isPart(withoutConflicts(readUpTo(path, 1024)));

function isMarkedSplit(folder: string): boolean {
  const attributes = join(folder, ATTRIBUTES.name);
  return existsSync(attributes) && isPartFile(attributes);
}

/** Whether a folder is split. Its `.gitattributes` says so, or else its first cluster. */
function isSplit(path: string): boolean {
  if (isMarkedSplit(path)) return true;
  for (const files of storedClusters(path)) {
    if (files.some(isPartFile)) return true;
    if (files.some((file) => basename(file) === MANIFESTS)) return false;
  }
  return false;
}

/** Whether a file holds the very cluster that its path names. */
function holdsOwnCluster(path: string, text: string): boolean {
  return [...objectsIn(path, text)].some((object) => {
    const { namespace, name } = clusterOf(object) ?? {};
    return name === basename(dirname(path)) && namespace === basename(dirname(dirname(path)));
  });
}

/** Whether cdk8s wrote this text, as under 0.1.0. It starts a file with no `---`. */
const isClusterOfApp = (path: string, text: string): boolean =>
  text.startsWith('apiVersion: ') && holdsOwnCluster(path, text);

const isClusterFolder = (folder: string): boolean =>
  [MANIFESTS, `configmap-${names.tasks({ name: basename(folder) })}.yaml`]
    .map((name) => join(folder, name))
    .some((file) => existsSync(file) && holdsOwnCluster(file, withoutConflicts(readFileSync(file)).toString()));

function isReadable(folder: string): boolean {
  try {
    accessSync(folder, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

/** A render into the folder of a cluster or a namespace would be a second copy, which is applied along with the first. */
function checkNotNested(path: string): void {
  const folder = resolve(path);
  const above = folder.split(sep).map((_, i, steps) => steps.slice(0, i + 1).join(sep) || sep);
  const cluster = [...above, ...above.filter(isReadable).flatMap(entriesOf)].find(isClusterFolder);
  if (!cluster) return;
  const top = relative('.', join(cluster, '../..')) || '.';
  throw new Error(
    `${path} is within the rendered folder ${top}, which has the cluster ${basename(dirname(cluster))}/${basename(cluster)} there. Render into ${top} itself, or into another folder.`,
  );
}

const owns = (path: string, stored: Buffer): boolean =>
  basename(path) === MANIFESTS ? isRendered(stored) || isClusterOfApp(path, stored.toString()) : isPart(stored);

export class ClusterFolder {
  private readonly split: boolean;
  private readonly files = new Map<string, OutputFile>();

  constructor(
    readonly path: string,
    private readonly header: Buffer,
    { split }: LayoutOptions,
  ) {
    checkNotNested(path);
    this.split = split ?? isSplit(path);
  }

  /** Objects for a place that has some already are put after those. */
  add(place: Place, objects: readonly KubeObject[]): void {
    const folder = folderOf(this.path, place);
    const isNew = !existsSync(join(this.path, folder));
    const put = (name: string, header: Buffer, content: readonly KubeObject[]): void => {
      const [file, earlier] = [outputFile(name, header, content), this.files.get(name)];
      const chunks = earlier ? [...earlier.chunks, ...file.chunks.slice(1)] : file.chunks;
      this.files.set(name, { name, chunks, objects: isNew ? [...(earlier?.objects ?? []), ...content] : undefined });
    };
    if (!this.split) return put(join(folder, MANIFESTS), this.header, objects);
    const isTaken = (name: string): boolean => this.files.has(join(folder, name));
    for (const [name, object] of partsOf(objects, place.namespace, isTaken))
      put(join(folder, name), PART_HEADER, [object]);
  }

  folder(): Folder {
    const { path } = this;
    const attributes = join(path, ATTRIBUTES.name);
    // A .gitattributes of the user's own is left to them.
    const isTheirs = existsSync(attributes) && !isMarkedSplit(path);
    // One environment's folder may be rendered alone, and is then covered by the file above it.
    const isMarked =
      this.split && !isTheirs && !isMarkedSplit(join(path, '..')) && (this.files.size > 0 || existsSync(attributes));
    const mark = { name: ATTRIBUTES.name, chunks: [PART_HEADER, Buffer.from(ATTRIBUTES.text)] };
    return {
      path,
      files: [...(isMarked ? [mark] : []), ...this.files.values()],
      holdsClusters: true,
      candidates: () => [...[...storedClusters(path)].flat(), ...(existsSync(attributes) ? [attributes] : [])],
      owns,
    };
  }
}
