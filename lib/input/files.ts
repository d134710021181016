/** Reads cluster files from disk, and follows their `extends`. */
import { statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { checkInRepository, explained, readUpTo, realPath } from '../base/files';
import { error, formatPath, isError, shown } from '../base/problem';
import { decodeUtf8 } from '../base/text';
import { LIMITS } from '../base/yaml/read';
import { isOutput } from '../kube/marks';
import { readEntries, type Entry, type Located } from '.';
import { inherit, type ClusterEntry } from './inherit';
import { withMigrations } from './migrations';

export const STDIN = '-';
const MAX_BASES = 16;

/** The text of a file, or undefined if it is rendered output. */
export function textOf(file: string): string | undefined {
  const bytes = readUpTo(file, LIMITS.bytes + 1);
  if (isOutput(bytes)) return undefined;
  if (bytes.length > LIMITS.bytes)
    throw new Error(`${file} is larger than the limit of ${LIMITS.bytes >> 20} MiB. Split it into several files.`);
  return decodeUtf8(bytes, file);
}

const nameOf = (file: string): string => (file === STDIN ? '<stdin>' : file);

/**
 * The problems of one entry of `file`, as lines. One file may hold many clusters, and a warning is often read in a log,
 * far from the file. So it names its cluster. An error in a base names the file that inherits it.
 */
export function linesOf(file: string, problems: readonly Located[], cluster?: string): string[] {
  const isInherited = (problem: Located): boolean => (problem.file ?? file) !== file;
  return problems
    .toSorted((a, b) => Number(isInherited(b)) - Number(isInherited(a)) || a.line - b.line)
    .map((problem) => {
      const { line, severity, path, message } = problem;
      const place = `${nameOf(problem.file ?? file)}:${line}`;
      const verb = /\.sql$/i.test(problem.file ?? '') ? 'Read' : 'Inherited';
      const text = [place, severity, severity === 'warning' && cluster, formatPath(path), message].filter(Boolean);
      return text.join(': ') + (isInherited(problem) && isError(problem) ? ` (${verb} by ${nameOf(file)}.)` : '');
    });
}

/** A path that a file gives. It starts from where the file really is, whatever link led to it. */
function pathFrom(file: string, target: string, example: string): string {
  if (isAbsolute(target) || /^[a-z][\w+.-]*:|^~|\\/i.test(target))
    throw new Error(`must be a path from this file's folder, with "/" between its parts, such as ${example}.`);
  const onDisk = file !== STDIN && statSync(file).isFile();
  const real = resolve(onDisk ? dirname(realPath(file)) : '.', target);
  const asGiven = join(dirname(file), target);
  return resolve(asGiven) === real ? asGiven : relative('.', real) || '.';
}

/** The folder whose repository a rendered file's paths must stay in. A pipe has only the working directory. */
const homeOf = (file: string): string =>
  file !== STDIN && statSync(file, { throwIfNoEntry: false })?.isFile() ? dirname(file) : '.';

/** The file that `extends` names. */
function basePath(file: string, target: unknown, home: string): string {
  if (typeof target !== 'string' || !/^[^\p{Cc}]+$/u.test(target))
    throw new Error('must be the path of one file, such as ../base/events.yaml. A base can extend another.');
  const path = pathFrom(file, target, '../base/events.yaml');
  const found = statSync(path, { throwIfNoEntry: false });
  if (found) checkInRepository(path, home);
  else throw new Error(`the base ${path} does not exist. Write ${shown(target)} as a path from this file's folder.`);
  if (!found.isFile()) throw new Error(`${path} is not a file. Name the base's own file.`);
  return path;
}

export class ClusterFiles {
  /** The entries of each file that is extended, by its real path. */
  private readonly bases = new Map<string, Entry[]>();

  /** Whether a file that was read so far extends this one. */
  isBase(file: string): boolean {
    return this.bases.size > 0 && file !== STDIN && statSync(file).isFile() && this.bases.has(realPath(file));
  }

  /** The entries of a file, each merged with its bases, and with its migrations read. */
  *entries(file: string, text: string): Iterable<Entry> {
    for (const entry of readEntries(text, file))
      yield withMigrations(this.resolved(entry, [file]), homeOf(file), (from, path) => pathFrom(from, path, 'sql'));
  }

  private baseEntries(path: string): Entry[] {
    const real = realPath(path);
    if (!this.bases.has(real)) {
      const text = textOf(path);
      if (text === undefined) throw new Error(`${path} is rendered output. Name the cluster file instead.`);
      this.bases.set(real, [...readEntries(text, path)]);
    }
    return this.bases.get(real)!;
  }

  /** `chain` leads from the file that is rendered to the one that has `target`. */
  private baseOf(target: unknown, chain: readonly string[]): Entry {
    const path = basePath(chain.at(-1)!, target, homeOf(chain[0]!));
    const entries = this.baseEntries(path);
    const route = [...chain, path].map(nameOf).join(' → ');
    if (chain.some((file) => this.isBase(file) && realPath(file) === realPath(path)))
      throw new Error(`makes a cycle: ${route}. Remove extends from the file that is meant as the base.`);
    if (chain.length > MAX_BASES) throw new Error(`makes a chain of more than ${MAX_BASES} bases. Merge some of them.`);
    const broken = entries.find(({ cluster, problems }) => !cluster && problems.some(isError));
    if (broken) return broken;
    if (entries.length !== 1 || !entries[0]!.cluster) {
      const found = entries.length > 1 ? `${entries.length} documents` : 'no cluster';
      throw new Error(`the base ${path} holds ${found}. A base is one cluster file, or a part of one.`);
    }
    return this.resolved(entries[0]!, [...chain, path]);
  }

  private resolved(entry: Entry, chain: readonly string[]): Entry {
    if (!entry.cluster || !('extends' in entry.cluster)) return entry;
    let problems: readonly Located[];
    try {
      const base = this.baseOf(entry.cluster.extends, chain);
      if (base.cluster) return inherit(base as ClusterEntry, entry as ClusterEntry);
      problems = base.problems;
    } catch (cause) {
      problems = [entry.locate(error(['extends'], explained(cause)))];
    }
    return { problems: [...problems, ...entry.problems], locate: entry.locate };
  }
}
