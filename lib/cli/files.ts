import { closeSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: 'does not exist. Check the path.',
  ENOTDIR: 'is, or lies under, a file where a folder is needed. Check the path.',
  EEXIST: 'is a file where a folder is needed. Check the path.',
  EISDIR: 'is a folder where a file is needed. Check the path.',
  EACCES: 'may not be accessed. Check its permissions.',
  ENOSPC: 'cannot be written: the disk is full. Make room and run again.',
};

/** An error as one line for the user. */
export function explained(cause: unknown): string {
  const { code = '', path = 'the output', message = String(cause) } = cause as Partial<NodeJS.ErrnoException>;
  return REASONS[code] ? `${path} ${REASONS[code]}` : message;
}

/** The YAML and JSON files at or under a path, sorted. Hidden ones, node_modules and what `skip` names are left out. */
export function filesUnder(path: string, skip: (folder: string) => boolean = () => false): string[] {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const inner = join(path, entry.name);
      if (entry.isDirectory()) return skip(inner) ? [] : filesUnder(inner, skip);
      return /\.(ya?ml|json)$/i.test(entry.name) ? inner : [];
    });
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
