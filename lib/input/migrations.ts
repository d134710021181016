/** Reads the folder that `migrations.path` names, so that the rest of the renderer needs no disk. */
import { isSql, looksLikeMigration } from '../sql/names';
import { readdirSync, statSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { checkInRepository, explained, filesUnder, isSkipped, readUpTo } from '../base/files';
import { decodeUtf8 } from '../base/text';
import { isMap } from '../base/json';
import { error, formatPath, type Problem } from '../base/problem';
import { MAX_SQL_BYTES, TOO_MUCH_SQL } from '../sql/script';
import type { Entry, Located } from '.';

const PATH = ['spec', 'migrations', 'path'];

/** Comments are not rendered, so the files may be larger than what fits in the ConfigMap. */
const MAX_READ = 2 * MAX_SQL_BYTES;

/** A migration's notes, its configuration for Flyway, or an editor's copy of it. */
const isCompanion = (name: string, stems: ReadonlySet<string>): boolean =>
  Array.from(name.matchAll(/\.(?!\d)/g)).some(({ index }) => stems.has(name.slice(0, index)));

/** Flyway would run what is in there, and release 0.2.0 passed over some of it, so only a person can tell what is meant. */
function checkSubfolder(path: string, folder: string): void {
  const [file] = filesUnder(path, { isWanted: looksLikeMigration });
  if (file)
    throw new Error(
      `${dirname(file)} holds SQL files. Move them up into ${folder} to run them, or start that folder's name with a dot to leave them out.`,
    );
}

/**
 * The text of each SQL file by its name. Other files are left alone, but one that looks like a migration is listed, to be refused.
 * All have to be in the repository of the folder `home`.
 */
export function readFolder(folder: string, home = '.'): Record<string, string> {
  checkInRepository(folder, home);
  const found = statSync(folder, { throwIfNoEntry: false });
  if (!found?.isDirectory())
    throw new Error(`${folder} ${found ? 'is not a folder' : 'does not exist'}. Name the folder of the SQL files.`);
  const files: [string, string][] = [];
  let room = MAX_READ;
  const names = readdirSync(folder)
    .filter((name) => !isSkipped(name))
    .sort();
  const stems = new Set(names.filter(isSql).map((name) => parse(name).name));
  for (const name of names) {
    const path = join(folder, name);
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) checkSubfolder(path, folder);
    else if (isSql(name)) {
      if (!statSync(path).isFile()) throw new Error(`${path} is not a plain file. Remove it.`);
      checkInRepository(path, home);
      const bytes = readUpTo(path, room + 1);
      if ((room -= bytes.length) < 0) throw new Error(`${folder} ${TOO_MUCH_SQL}`);
      // The Finder stores an accent as a character of its own, and Git commits it joined to its letter.
      files.push([name.normalize(), decodeUtf8(bytes, path)]);
    } else if (looksLikeMigration(name) && !isCompanion(name, stems)) files.push([name, '']);
  }
  return Object.fromEntries(files);
}

/** The path, if the migrations of a spec are still to be read. Anything else there is for the schema to judge. */
export function folderIn(spec: unknown): string | undefined {
  const { path, files } = isMap(spec) && isMap(spec.migrations) ? spec.migrations : ({} as Record<string, unknown>);
  return typeof path === 'string' && path !== '' && files == null ? path : undefined;
}

/** A spec that has a path, with these files in its place. */
export function withFiles<Spec extends object>(spec: Spec, files: Record<string, string>): Spec {
  const { path: _, ...rest } = (spec as { migrations: Record<string, unknown> }).migrations;
  return { ...spec, migrations: { ...rest, files } };
}

/** `resolved` gives the folder from the file that names it, which may be a base. */
export function withMigrations(entry: Entry, home: string, resolved: (file: string, path: string) => string): Entry {
  const { cluster, locate } = entry;
  const path = folderIn(cluster?.spec);
  if (!cluster || path === undefined) return entry;
  try {
    const folder = resolved(locate(error(PATH, '')).file!, path);
    const inFile = (problem: Problem): Located => {
      if (formatPath(problem.path.slice(0, 3)) !== 'spec.migrations.files') return locate(problem);
      const [, line = 1, message = `this file ${problem.message}`] = /^line (\d+): (.*)/s.exec(problem.message) ?? [];
      return { ...problem, file: join(folder, String(problem.path[3])), line: Number(line), path: [], message };
    };
    const spec = withFiles(cluster.spec as object, readFolder(folder, home));
    return { ...entry, cluster: { ...cluster, spec }, locate: inFile };
  } catch (cause) {
    const { migrations: _, ...spec } = cluster.spec as Record<string, unknown>;
    const problems = [...entry.problems, locate(error(PATH, explained(cause)))];
    return { ...entry, cluster: { ...cluster, spec }, problems };
  }
}
