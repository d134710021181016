/** Finds what a rendered folder held at the commit that a change starts from. */
import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { existsSync, mkdirSync, readlinkSync } from 'node:fs';
import { dirname, join, posix, relative, resolve, sep } from 'node:path';
import { filesUnder, isManifestName, isWithin, mayHoldClusters, realPath } from '../base/files';
import { ACCEPT_FILE } from '../plan';

const DEFAULT_BRANCHES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master'];
const DEEPEN =
  'Fetch the whole history (git fetch --unshallow, or fetch-depth: 0 in GitHub Actions), or give --against.';

const [LINK, SUBMODULE] = ['120000', '160000'];

/** The path and each folder above it, from the root down. */
const lineage = (path: string): string[] => (dirname(path) === path ? [path] : [...lineage(dirname(path)), path]);

const notInGit = (path: string): Error =>
  new Error(
    `${path} leads out of the repository, so Git cannot say what it held. Make it a relative link or a plain folder inside the repository, or give --against a folder.`,
  );

export class GitFolder {
  /** The folder may be gone, along with the last cluster. Git then runs in the nearest one above it. */
  private readonly cwd: string;

  constructor(private readonly folder: string) {
    this.cwd = lineage(resolve(folder)).findLast((path) => existsSync(path))!;
  }

  /** Git's output, or undefined if it fails. */
  private git(args: readonly string[], options: Omit<SpawnSyncOptions, 'encoding'> = {}): string | undefined {
    const { status, stdout, error } = spawnSync('git', args, {
      cwd: this.cwd,
      encoding: 'utf8',
      maxBuffer: Infinity,
      ...options,
    });
    if (error) throw new Error('git could not be run. Install it, or give --against a folder.');
    return status === 0 ? stdout.trim() : undefined;
  }

  private top(): string {
    const top = this.git(['rev-parse', '--show-toplevel']);
    if (top === undefined)
      throw new Error(`${this.folder} is not in a Git repository that git can read. Give --against a folder.`);
    return realPath(top);
  }

  /** Where the folder's content is in the working tree: the folder itself, and what its symbolic links lead to. */
  private places(): string[] {
    const links: string[] = [];
    if (existsSync(this.folder)) filesUnder(this.folder, { onLink: (link) => links.push(link) });
    const followed = links.filter((link) => mayHoldClusters(link) && existsSync(link));
    const top = this.top();
    const outside = followed.find((link) => !isWithin(top, realPath(link)));
    if (outside) throw notInGit(outside);
    return [this.folder, ...followed].map(realPath);
  }

  /** The folder from the top of the repository: as it was given, with its links, and then with those followed. */
  private names(): string[] {
    const [top, given] = [this.top(), resolve(this.folder)];
    const entrance = lineage(given).find((path) => isWithin(top, realPath(path)))!;
    return [join(realPath(entrance), relative(entrance, given)), realPath(given)].map((path) =>
      relative(top, path).replaceAll(sep, '/'),
    );
  }

  commitOf(ref: string): string | undefined {
    return this.git(['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]);
  }

  /** From `commit` backwards, at each commit that changed one of these files of the folder: the first that existed. */
  *history(commit: string, names: readonly string[]): Iterable<string> {
    const top = this.names()[1]!;
    const paths = names.map((name) => posix.join(top, name));
    const literal = paths.map((path) => `:(top,literal)${path}`);
    const commits = this.git(['log', '--first-parent', '--format=%H', commit, '--', ...literal]);
    for (const each of commits?.split('\n').filter(Boolean) ?? [])
      yield (
        paths.reduce<string | undefined>((text, path) => text ?? this.git(['show', `${each}:${path}`]), undefined) ?? ''
      );
  }

  /** Whether this is a repository in which nothing has been committed or fetched yet. */
  isUnborn(): boolean {
    return this.git(['rev-list', '--all', '--max-count=1']) === '';
  }

  private mergeBase(): string {
    const shallow = this.git(['rev-parse', '--is-shallow-repository']) === 'true';
    const branch = DEFAULT_BRANCHES.find((name) => this.commitOf(name));
    const base = branch && this.git(['merge-base', 'HEAD', branch]);
    // A shallow clone of one branch takes that branch for the default.
    if (shallow && (!base || base === this.commitOf('HEAD')))
      throw new Error(`this is a shallow clone, with no merge base with the default branch. ${DEEPEN}`);
    if (!branch)
      throw new Error(`none of ${DEFAULT_BRANCHES.join(', ')} exists. Name the default branch with --against.`);
    if (!base) throw new Error(`HEAD and ${branch} share no history. Say what to compare with, with --against.`);
    return base;
  }

  /** The commit to compare with: `ref`, or else the merge base with the default branch. */
  base(ref: string | undefined): string {
    const places = this.places();
    const ignored = this.git(['check-ignore', '--', ...places])?.split('\n')[0];
    if (ignored !== undefined)
      throw new Error(
        `Git ignores ${relative('.', ignored) || '.'}, so no commit has it. Commit it, or give --against a folder.`,
      );
    const commit = ref === undefined ? this.mergeBase() : this.commitOf(ref);
    if (!commit)
      throw new Error(`--against ${ref} is neither a folder nor a commit here. Check it, or fetch it first.`);
    if (
      ref !== 'HEAD' &&
      commit === this.commitOf('HEAD') &&
      !this.git(['status', '--porcelain', '--', ...places, ...this.names().map((name) => `:/${name}`)])
    ) {
      throw new Error(
        `${ref ?? 'the merge base'} is HEAD itself, and ${this.folder} has no uncommitted change. Render first, or give --against HEAD~1 for the last commit.`,
      );
    }
    return commit;
  }

  /** Writes the folder as of a commit under `scratch`, without touching the index. Undefined if the commit lacks it. */
  extract(commit: string, scratch: string): string | undefined {
    const root = join(realPath(scratch), 'base');
    const names = this.names();
    const tree = this.git(['ls-tree', '-r', '-z', '--full-tree', commit]);
    if (tree === undefined)
      throw new Error(`git could not read ${commit}. Fetch it again, or give --against a folder.`);
    const entries = tree
      .split('\0')
      .map((line) => ({ line, mode: line.slice(0, 6), path: line.slice(line.indexOf('\t') + 1) }))
      .filter(
        ({ mode, path }) =>
          mode === LINK || mode === SUBMODULE || isManifestName(path) || posix.basename(path) === ACCEPT_FILE,
      );
    const contains = (outer: string, inner: string): boolean => outer === '' || `${inner}/`.startsWith(`${outer}/`);
    const own = entries.filter(({ path }) => names.some((name) => contains(name, path) || contains(path, name)));
    const submodule = own.find(({ mode }) => mode === SUBMODULE);
    if (submodule) {
      throw new Error(
        `${submodule.path} is a Git submodule, whose files this repository does not hold. Run plan on it by itself, or give --against a folder.`,
      );
    }

    // A link may lead anywhere in the repository, so with one, all its manifests and links are checked out.
    const wanted = own.some(({ mode }) => mode === LINK) ? entries : own;
    mkdirSync(root);
    const env = {
      ...process.env,
      GIT_DIR: this.git(['rev-parse', '--absolute-git-dir']),
      GIT_WORK_TREE: root,
      GIT_INDEX_FILE: join(scratch, 'index'),
    };
    const run = (args: readonly string[], input?: string): boolean =>
      this.git(['-c', 'core.sparseCheckout=false', ...args], { cwd: root, env, input }) !== undefined;
    const listing = wanted.map(({ line }) => `${line}\0`).join('');
    if (!run(['update-index', '-z', '--index-info'], listing) || !run(['checkout-index', '--all']))
      throw new Error(`git could not read ${this.folder} at ${commit}. Check the free disk space.`);

    const stayInside = (link: string): void => {
      const target = existsSync(link) ? realPath(link) : resolve(realPath(dirname(link)), readlinkSync(link));
      if (mayHoldClusters(link) && !isWithin(root, target))
        throw notInGit(`${relative(root, link)} at ${commit.slice(0, 12)}`);
    };
    for (const { path } of own.filter(({ mode }) => mode === LINK)) stayInside(join(root, path));
    const base = names.map((name) => join(root, name)).find((path) => existsSync(path));
    if (base) filesUnder(base, { onLink: stayInside });
    return base;
  }
}
