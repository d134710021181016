/** A rendered folder as a commit has it. */
import { createHash } from 'node:crypto';
import { normalize, posix } from 'node:path';
import { isManifestName, isSkipped, mayHoldClusters } from '../../base/files';
import { ACCEPT_FILE } from '../../plan';
import { NOTHING, type Tree } from '../tree';
import { NotInGit, type Entry, type Repository } from './git';

const [LINK, SUBMODULE, FOLDER] = ['120000', '160000', '040000'];

export const leadsOut = (path: string): NotInGit =>
  new NotInGit(
    `${path} leads out of the repository, so Git cannot say what it held. Make it a relative link or a plain folder inside the repository.`,
  );

const isVisible = (name: string): boolean => !name.split('/').some((step) => step !== ACCEPT_FILE && isSkipped(step));

/** Whether a review reads the file at this path within a rendered folder. */
export const isReviewed = (name: string): boolean =>
  isVisible(name) && (isManifestName(name) || posix.basename(name) === ACCEPT_FILE);

export const isPlainFile = ({ mode }: Entry): boolean => mode.startsWith('100');

/** The files under a path of a commit, by their paths from there. As on disk, links are followed, and lead to no file twice. */
export function filesAt(git: Repository, commit: string, top: string): Map<string, Entry> {
  const [files, seen] = [new Map<string, Entry>(), new Set<string>()];
  const visit = (name: string): void => {
    const path = posix.join(top, name).replace(/^\.$/, '');
    const { type, id } = git.follow(commit, path);
    if (type === 'symlink') throw leadsOut(`${path} at ${commit.slice(0, 12)}`);
    if (!id || seen.has(id)) return;
    seen.add(id);
    if (type === 'blob' && isReviewed(name)) files.set(name, { mode: LINK, id, path });
    const entries = type === 'tree' ? git.list(id).filter((entry) => isVisible(entry.path)) : [];
    const links: string[] = [];
    const known = entries.filter((entry) => entry.mode === FOLDER && seen.has(entry.id));
    for (const entry of entries.filter((each) => !known.some((folder) => each.path.startsWith(`${folder.path}/`)))) {
      const inner = posix.join(name, entry.path);
      if (entry.mode === SUBMODULE)
        throw new NotInGit(`${posix.join(top, inner)} is a Git submodule, whose files this repository does not hold.`);
      if (entry.mode === LINK) links.push(inner);
      else seen.add(entry.id);
      if (isPlainFile(entry) && isReviewed(inner)) files.set(inner, { ...entry, path: posix.join(top, inner) });
    }
    for (const link of links) if (mayHoldClusters(link) || isReviewed(link)) visit(link);
  };
  visit('');
  return files;
}

/** The id that Git gives a file with this content, in a repository whose ids look like `like`. */
const idOf = (bytes: Buffer, like: string): string =>
  createHash(like.length === 40 ? 'sha1' : 'sha256')
    .update(`blob ${bytes.length}\0`)
    .update(bytes)
    .digest('hex');

export class CommitTree implements Tree {
  readonly names: ReadonlySet<string>;
  private readonly files: ReadonlyMap<string, Entry>;
  private readonly contents = new Map<string, Buffer>();

  constructor(
    private readonly git: Repository,
    files: ReadonlyMap<string, Entry>,
  ) {
    this.files = new Map([...files].map(([name, entry]) => [normalize(name), entry]));
    this.names = new Set([...this.files.keys()].filter(isManifestName));
  }

  holds(name: string, bytes: Buffer): boolean {
    const { id } = this.files.get(name)!;
    return idOf(bytes, id) === id;
  }

  prefetch(names: readonly string[]): void {
    const missing = names.filter((name) => this.files.has(name) && !this.contents.has(name));
    for (const [i, bytes] of this.git.contents(missing.map((name) => this.files.get(name)!)).entries())
      this.contents.set(missing[i]!, bytes);
  }

  read(name: string): Buffer {
    if (!this.contents.has(name)) this.prefetch([name]);
    return this.contents.get(name) ?? NOTHING;
  }
}
