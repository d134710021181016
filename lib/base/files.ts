import { closeSync, existsSync, lstatSync, openSync, readdirSync, readSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep, isAbsolute } from 'node:path';

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'does not exist. Check the path.',
  ENOTDIR: 'is, or lies under, a file where a folder is needed. Check the path.',
  EEXIST: 'is a file where a folder is needed. Check the path.',
  EISDIR: 'is a folder where a file is needed. Check the path.',
  EACCES: 'may not be accessed. Check its permissions.',
  EPERM: 'may not be changed. Check its owner and permissions.',
  EROFS: 'is on a read-only file system. Choose another folder.',
  ELOOP: 'is a symbolic link that leads back to itself. Mend or remove it.',
  ENOSPC: 'cannot be written: the disk is full. Make room and run again.',
};

/** An error as one line for the user. */
export function explained(cause: unknown): string {
  const { code = '', path = 'the output', message = String(cause) } = cause as Partial<NodeJS.ErrnoException>;
  return REASONS[code] ? `${path} ${REASONS[code]}` : message;
}

export const isManifestName = (name: string): boolean => /\.(ya?ml|json)$/i.test(name);

/** Whether a link of this name could stand for a manifest, or for a namespace's or a cluster's folder. */
export const mayHoldClusters = (path: string): boolean => isManifestName(path) || !basename(path).includes('.');

export function isWithin(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}

/** The absolute path with every symbolic link followed. The file need not exist yet. */
export function realPath(path: string): string {
  if (statSync(path, { throwIfNoEntry: false })) return realpathSync.native(path);
  if (lstatSync(path, { throwIfNoEntry: false }))
    throw new Error(`${path} is a symbolic link to nothing. Create what it points to, or remove it.`);
  return join(realPath(dirname(resolve(path))), basename(path));
}

/** The top of the Git repository that a path really lies in, if there is one. The path need not exist. */
export function repositoryOf(path: string): string | undefined {
  let folder = realPath(path);
  while (!existsSync(join(folder, '.git'))) {
    if (dirname(folder) === folder) return undefined;
    folder = dirname(folder);
  }
  return folder;
}

/** Throws if `path` leads out of the repository that `start` is in, where no review would see a change to it. */
export function checkInRepository(path: string, start: string): void {
  const top = repositoryOf(start);
  if (top !== undefined && !isWithin(top, realPath(path)))
    throw new Error(
      `${path} leads out of the Git repository, so no commit would record it. Move it into the repository.`,
    );
}

/** Whether a walk passes over a file or a folder of this name. */
export const isSkipped = (name: string): boolean => name.startsWith('.') || name === 'node_modules';

interface Walk {
  /** Whether to leave out a folder, given its real path. */
  readonly skip?: (folder: string) => boolean;
  /** Called for each symbolic link, before it is followed. */
  readonly onLink?: (link: string) => void;
  /** Which files to list, by name. Default: YAML and JSON. */
  readonly isWanted?: (name: string) => boolean;
}

/**
 * The files at or under a path, sorted, without hidden ones and node_modules. Symbolic links are followed,
 * and a file that several paths lead to is listed once.
 */
export function filesUnder(top: string, { skip, onLink, isWanted = isManifestName }: Walk = {}): string[] {
  if (!statSync(top).isDirectory()) return [top];
  const seen = new Set<string>();
  const isFirstVisit = (real: string): boolean => seen.size < seen.add(real).size;
  const walk = (folder: string, realFolder: string): string[] =>
    readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => !isSkipped(name))
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .flatMap((entry) => {
        const path = join(folder, entry.name);
        if (entry.isSymbolicLink()) onLink?.(path);
        const target = entry.isSymbolicLink() ? statSync(path, { throwIfNoEntry: false }) : entry;
        const real = target && entry.isSymbolicLink() ? realPath(path) : join(realFolder, entry.name);
        if (target?.isDirectory()) return isFirstVisit(real) && !skip?.(real) ? walk(path, real) : [];
        return isWanted(entry.name) && isFirstVisit(real) ? path : [];
      });
  seen.add(realPath(top));
  return walk(top, realPath(top));
}

let buffer = Buffer.alloc(0);

/** At most `limit` bytes of a file, or of standard input for `-`. They are valid until the next call. */
export function readUpTo(path: string, limit: number): Buffer {
  if (buffer.length < limit) buffer = Buffer.allocUnsafe(limit);
  const descriptor = path === '-' ? 0 : openSync(path, 'r');
  try {
    let length = 0;
    for (let count = 1; count > 0 && length < limit; length += count)
      count = readSync(descriptor, buffer, length, limit - length, null);
    return buffer.subarray(0, length);
  } finally {
    if (path !== '-') closeSync(descriptor);
  }
}

/** The folder of the running copy of the package. */
export const packageRoot = (): string => join(require.resolve('#sidecar'), '../../..');
