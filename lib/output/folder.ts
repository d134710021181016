/** Lists the files that a rendered folder should hold, and compares them with those on disk. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { realPath } from '../base/files';
import { toYamlStream } from '../base/yaml/write';
import type { KubeObject } from '../kube/object';
import { sameText, withoutConflicts } from './rendered';

export interface OutputFile {
  /** Its path inside the folder. */
  readonly name: string;
  /** Its text. The first piece is the header, by which a later render knows it. */
  readonly chunks: readonly Buffer[];
  /** Kept for a new cluster, so that its review need not parse the text. */
  readonly objects?: readonly KubeObject[];
}

export interface Folder {
  readonly path: string;
  readonly files: readonly OutputFile[];
  /** False for the folder of the objects that configure Argo CD or Flux. */
  readonly holdsClusters: boolean;
  /** The files that an earlier render may have written here. */
  candidates(): string[];
  /** Whether it did write this one. */
  owns(this: void, path: string, stored: Buffer): boolean;
}

/** A file that has to be written or removed. */
export type Difference = { readonly folder: Folder; readonly path: string } & (
  | { readonly state: 'missing' | 'outdated'; readonly file: OutputFile }
  | { readonly state: 'left-over'; readonly file?: undefined }
);

export const outputFile = (name: string, header: Buffer, objects: readonly KubeObject[]): OutputFile => ({
  name,
  chunks: [header, ...toYamlStream(objects)],
});

export const contentOf = ({ chunks }: OutputFile): Buffer => Buffer.concat(chunks);

/** Files are told apart by their real paths. Otherwise a second name for a folder would make its clusters look removed. */
export function* differences(folders: readonly Folder[]): Generator<Difference, void> {
  const seen = new Map<string, string>();
  for (const folder of folders) {
    for (const file of folder.files) {
      const path = join(folder.path, file.name);
      const real = realPath(path);
      if (seen.has(real))
        throw new Error(`${seen.get(real)} and ${path} are the same file. Give each a folder of its own.`);
      seen.set(real, path);
      const stored = existsSync(path) ? readFileSync(path) : undefined;
      if (stored && sameText(stored, contentOf(file))) continue;
      if (stored && !folder.owns(path, withoutConflicts(stored)))
        throw new Error(`${path} was not written by render, so it is left alone. Move it, or choose another folder.`);
      yield { folder, path, file, state: stored ? 'outdated' : 'missing' };
    }
  }
  for (const folder of folders) {
    for (const path of folder.candidates()) {
      const real = realPath(path);
      if (!seen.has(real) && folder.owns(path, withoutConflicts(readFileSync(path))))
        yield { folder, path, state: 'left-over' };
      seen.set(real, path);
    }
  }
}
