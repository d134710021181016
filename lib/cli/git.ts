/** Finds what a rendered folder held at the commit that a change starts from. */
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';

const DEFAULT_BRANCHES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master'];
const DEEPEN =
  'Fetch the whole history (git fetch --unshallow, or fetch-depth: 0 in GitHub Actions), or give --against.';

export class GitFolder {
  private readonly cwd: string;
  /** The folder from `cwd`. It may be gone, along with the last cluster. */
  private readonly path: string;

  constructor(private readonly folder: string) {
    let cwd = resolve(folder);
    while (!existsSync(cwd)) cwd = dirname(cwd);
    this.cwd = cwd;
    this.path = `./${relative(cwd, folder).replaceAll(sep, '/')}`;
  }

  /** Git's output, or undefined if it fails. */
  private git(args: readonly string[], options: { cwd?: string; env?: NodeJS.ProcessEnv } = {}): string | undefined {
    const { status, stdout, error } = spawnSync('git', args, {
      cwd: this.cwd,
      encoding: 'utf8',
      maxBuffer: Infinity,
      ...options,
    });
    if (error) throw new Error('git could not be run. Install it, or give --against a folder.');
    return status === 0 ? stdout.trim() : undefined;
  }

  commitOf(ref: string): string | undefined {
    return this.git(['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]);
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
    if (this.git(['rev-parse', '--git-dir']) === undefined)
      throw new Error(`${this.folder} is not in a Git repository that git can read. Give --against a folder.`);
    if (this.git(['check-ignore', '--quiet', this.path]) !== undefined)
      throw new Error(`Git ignores ${this.folder}, so no commit has it. Commit it, or give --against a folder.`);
    const commit = ref === undefined ? this.mergeBase() : this.commitOf(ref);
    if (!commit)
      throw new Error(`--against ${ref} is neither a folder nor a commit here. Check it, or fetch it first.`);
    if (ref !== 'HEAD' && commit === this.commitOf('HEAD') && !this.git(['status', '--porcelain', '--', this.path])) {
      throw new Error(
        `${ref ?? 'the merge base'} is HEAD itself, and ${this.folder} has no uncommitted change. Render first, or give --against HEAD~1 for the last commit.`,
      );
    }
    return commit;
  }

  /** Writes the folder as of a commit under `scratch`, without touching the index. Undefined if the commit lacks it. */
  extract(commit: string, scratch: string): string | undefined {
    const tree = this.git(['rev-parse', '--verify', '--quiet', `${commit}:${this.path}`]);
    if (!tree) return undefined;
    const target = join(scratch, 'base');
    mkdirSync(target);
    const env = {
      ...process.env,
      GIT_DIR: this.git(['rev-parse', '--absolute-git-dir']),
      GIT_WORK_TREE: target,
      GIT_INDEX_FILE: join(scratch, 'index'),
    };
    const args = ['-c', 'core.sparseCheckout=false', 'read-tree', '--reset', '-u', tree];
    if (this.git(args, { cwd: target, env }) === undefined)
      throw new Error(
        `git could not read ${this.folder} at ${commit}. Check that it is a folder there, and the free disk space.`,
      );
    return target;
  }
}
