/** One side of a change: the manifests of a rendered folder, whether they are on disk, in Git or still to be written. */
import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { filesUnder, isManifestName, realPath } from '../base/files';
import type { KubeObject } from '../kube/object';
import { contentOf, type OutputFile } from './folder';
import { sameText } from './rendered';

export interface Tree {
  /** The paths of its YAML and JSON files, from the top of the folder. */
  readonly names: ReadonlySet<string>;
  /** The content of one of those, or of an `.accept`. A file that does not exist is empty. */
  read(name: string): Buffer;
  /** Whether a file has this content. Git can tell without reading it. */
  holds?(name: string, bytes: Buffer): boolean;
  /** Announces the files that will be read, so that Git can send them all at once. */
  prefetch?(names: readonly string[]): void;
  /** The objects of a file that has just been rendered, which need no parsing. */
  objectsOf?(name: string): readonly KubeObject[] | undefined;
}

export const NOTHING = Buffer.alloc(0);

export const holds = (tree: Tree, name: string, bytes: Buffer): boolean =>
  tree.holds?.(name, bytes) ?? sameText(tree.read(name), bytes);

export class DiskTree implements Tree {
  readonly names: ReadonlySet<string>;
  /** The same files, from the working directory. */
  readonly paths: readonly string[];
  /** The symbolic links that were met. */
  readonly links: string[] = [];

  constructor(readonly folder: string) {
    this.paths = existsSync(folder) ? filesUnder(folder, { onLink: (link) => this.links.push(link) }) : [];
    this.names = new Set(this.paths.map((file) => relative(folder, file)));
  }

  read(name: string): Buffer {
    const path = join(this.folder, name);
    return this.names.has(name) || existsSync(path) ? readFileSync(path) : NOTHING;
  }
}

/** What a folder will hold once these files are written, and those at the `removed` paths are gone. */
export function proposed(disk: DiskTree, files: readonly OutputFile[], removed: readonly string[]): Tree {
  // With links, a file may be on disk under another name.
  const identity = (name: string): string => (disk.links.length > 0 ? realPath(join(disk.folder, name)) : name);
  const written = new Map(files.filter(({ name }) => isManifestName(name)).map((file) => [file.name, file]));
  const replaced = new Set([...written.keys(), ...removed.map((path) => relative(disk.folder, path))].map(identity));
  return {
    names: new Set([...written.keys(), ...[...disk.names].filter((name) => !replaced.has(identity(name)))]),
    read: (name) => (written.has(name) ? contentOf(written.get(name)!) : disk.read(name)),
    objectsOf: (name) => written.get(name)?.objects,
  };
}
