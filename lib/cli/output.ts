/** The folder of `render -o`. A cluster is one file, which is written aside and then renamed into place. */
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { readUpTo } from './files';
import { HEADER, isRendered, sameText } from './rendered';

const FILE = 'manifests.yaml';
/** Its files have no extension, so nothing applies those that a killed run leaves. The next run removes them. */
const STAGING = '.cdk8s-cratedb-staging-';

function foldersIn(path: string): string[] {
  if (!fs.existsSync(path)) return [];
  const entries = fs.readdirSync(path, { withFileTypes: true });
  return entries.filter((entry) => entry.isDirectory()).map(({ name }) => join(path, name));
}

function removeIfEmpty(folder: string): void {
  if (fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
}

export class Output {
  /** Files that differ from the render or are missing. */
  readonly outdated: { readonly path: string; readonly existed: boolean }[] = [];
  private readonly seen = new Set<string>();
  private readonly staging: string;
  /** The topmost folder that staging had to create. */
  private created?: string;

  constructor(
    private readonly folder: string,
    private readonly writing: boolean,
  ) {
    this.staging = join(folder, `${STAGING}${process.pid}`);
  }

  /** Compares a cluster with what the folder holds, and writes it aside if that differs. */
  offer(namespace: string, name: string, chunks: readonly Buffer[]): 'same' | 'changed' | 'new' {
    const path = join(this.folder, namespace, name, FILE);
    const bytes = Buffer.concat([HEADER, ...chunks]);
    const stored = fs.existsSync(path) ? readUpTo(path, 2 * bytes.length) : undefined;
    this.seen.add(path);
    if (stored && sameText(stored, bytes)) return 'same';
    if (stored && !isRendered(stored))
      throw new Error(`${path} was not written by render, so it is left alone. Move it, or choose another folder.`);
    if (this.writing) {
      if (this.outdated.length === 0) this.created = fs.mkdirSync(this.staging, { recursive: true });
      fs.writeFileSync(join(this.staging, String(this.outdated.length)), bytes);
    }
    this.outdated.push({ path, existed: stored !== undefined });
    return stored ? 'changed' : 'new';
  }

  /** Our files of clusters that were not offered. */
  leftOver(): string[] {
    return foldersIn(this.folder)
      .flatMap(foldersIn)
      .map((folder) => join(folder, FILE))
      .filter((path) => !this.seen.has(path) && fs.existsSync(path) && isRendered(readUpTo(path, HEADER.length)));
  }

  commit(removed: readonly string[]): void {
    // Folders first: they are what can still fail on a full disk.
    for (const { path, existed } of this.outdated) if (!existed) fs.mkdirSync(dirname(path), { recursive: true });
    this.created = undefined;
    for (const [i, { path }] of this.outdated.entries()) fs.renameSync(join(this.staging, String(i)), path);
    for (const path of removed) {
      fs.unlinkSync(path);
      removeIfEmpty(dirname(path));
      removeIfEmpty(dirname(dirname(path)));
    }
    for (const folder of foldersIn(this.folder).filter((path) => path.startsWith(join(this.folder, STAGING))))
      fs.rmSync(folder, { recursive: true, force: true });
  }

  /** Leaves the folder as it was, unless committed. */
  close(): void {
    if (this.created) fs.rmSync(this.created, { recursive: true, force: true });
    else if (fs.existsSync(this.staging)) fs.rmSync(this.staging, { recursive: true });
  }
}
