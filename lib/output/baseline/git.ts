/** What the baseline asks of Git. Each question is one process, however many files it is about. */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { isWithin, realPath, repositoryOf } from '../../base/files';

/** Git cannot say what a folder held. `plan` then fails, and a writer judges against the folder itself. */
export class NotInGit extends Error {}

/** A file of a commit, or with the mode of a link or a submodule, one of those. */
export interface Entry {
  readonly mode: string;
  readonly id: string;
  readonly path: string;
}

/** The path and each folder above it, from the root down. */
const lineage = (path: string): string[] => (dirname(path) === path ? [path] : [...lineage(dirname(path)), path]);

/** What git-crypt and Git LFS store in place of a file. */
const FILTERED = /^(.GITCRYPT|version https:\/\/git-lfs)/;

const USUAL_BRANCHES = ['main', 'master'];

/** The commit at which the work in hand left the default branch, or else why there is none. */
export type MergeBase = { readonly commit?: string; readonly doubt?: string };

export class Repository {
  private constructor(readonly top: string) {}

  /** The repository that a folder is in, which need not exist. */
  static around(folder: string): Repository | undefined {
    const top = repositoryOf(folder);
    return top === undefined ? undefined : new Repository(top);
  }

  /** Git's output, or undefined if it says no, which it does with exit code 1. */
  private run(args: readonly string[], input?: string): Buffer | undefined {
    // A hook has these set for the repository that runs it, and relative to another folder.
    const { GIT_DIR: _dir, GIT_WORK_TREE: _tree, GIT_INDEX_FILE: _index, ...env } = process.env;
    const { status, stdout, stderr, error } = spawnSync('git', args, {
      cwd: this.top,
      env,
      input,
      maxBuffer: Infinity,
    });
    if (status === 0) return stdout;
    if (status === 1) return undefined;
    const reason = stderr?.toString().split('\n')[0] || error?.message;
    throw new NotInGit(`git could not read the repository ${this.top}: ${reason}.`);
  }

  private line(...args: string[]): string | undefined {
    return this.run(args)?.toString().trim();
  }

  private records(args: readonly string[]): string[] {
    return this.run(args)?.toString().split('\0').slice(0, -1) ?? [];
  }

  /** A folder from the top of the repository: as it was given, with its links, and then with those followed. */
  pathsOf(folder: string): [given: string, real: string] {
    const given = resolve(folder);
    const entrance = lineage(given).find((path) => isWithin(this.top, realPath(path)))!;
    const fromTop = (path: string): string => relative(this.top, path).replaceAll(sep, '/');
    return [fromTop(join(realPath(entrance), relative(entrance, given))), fromTop(realPath(given))];
  }

  commitOf(ref: string): string | undefined {
    return this.line('rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`);
  }

  /** A remote's branch comes before the local one, since it is the one that a controller applies. */
  private defaultBranch(): string | undefined {
    const refs = this.line('for-each-ref', '--format=%(refname) %(symref)', 'refs/remotes/', 'refs/heads/')!;
    const branches = [...refs.matchAll(/^(refs\/(?:remotes\/([^/]+)|heads)\/(\S+)) ?(\S*)$/gm)].map(
      ([, ref, remote, name, target]) => ({ ref: target || ref!, remote, name: name! }),
    );
    const places = new Set(['origin', ...branches.flatMap(({ remote }) => remote ?? []), undefined]);
    const first = (names: readonly (string | undefined)[]): string | undefined =>
      [...places]
        .flatMap((place) => names.map((name) => branches.find((each) => each.remote === place && each.name === name)))
        .find(Boolean)?.ref;
    const names = [...new Set(branches.map(({ name }) => name))];
    return (
      first(['HEAD', ...USUAL_BRANCHES]) ??
      first(names.length === 1 ? names : [this.line('config', 'init.defaultBranch')])
    );
  }

  /** Without a merge base, the commit is HEAD. Before the first commit there is neither a commit nor a doubt. */
  mergeBase(): MergeBase {
    const [branch, head] = [this.defaultBranch(), this.commitOf('HEAD')];
    if (!head) return { commit: branch && this.commitOf(branch) };
    // During a merge, the files already have what it brings.
    const merging = this.commitOf('MERGE_HEAD');
    const commit = branch && this.line('merge-base', branch, head, ...(merging ? [merging] : []));
    // A shallow clone of one branch takes that branch for the default.
    const isSure = commit && (commit !== head || USUAL_BRANCHES.some((name) => branch.endsWith(`/${name}`)));
    if (isSure) return { commit };
    if (this.line('rev-parse', '--is-shallow-repository') === 'true') {
      const remedy = 'Fetch the whole history (git fetch --unshallow, or fetch-depth: 0 in GitHub Actions).';
      return { commit: head, doubt: `this is a shallow clone, with no merge base with the default branch. ${remedy}` };
    }
    if (commit) return { commit };
    const remedy = 'Name the branch that is deployed with "git remote set-head origin BRANCH", or give --against.';
    const reason = branch
      ? `HEAD and ${branch.replace(/^refs\/\w+\//, '')} share no history.`
      : 'there is no origin/HEAD, main or master.';
    return { commit: head, doubt: `${reason} ${remedy}` };
  }

  /** The first of these paths that Git ignores. */
  ignored(paths: readonly string[]): string | undefined {
    return this.run(['check-ignore', '-z', '--stdin'], paths.join('\0'))?.toString().split('\0')[0];
  }

  hasUncommitted(paths: readonly string[]): boolean {
    const literal = paths.map((path) => `:(literal)${path || '.'}`);
    return Boolean(this.line('--no-optional-locks', 'status', '--porcelain', '--untracked-files', '--', ...literal));
  }

  /** All that is in a tree or a commit, with its folders. */
  list(tree: string): Entry[] {
    return this.records(['ls-tree', '-r', '-t', '-z', tree]).map((line) => {
      const tab = line.indexOf('\t');
      const [mode, , id] = line.slice(0, tab).split(' ');
      return { mode: mode!, id: id!, path: line.slice(tab + 1) };
    });
  }

  /** The paths of a commit's YAML files that have all of these words. */
  manifestsWith(commit: string, words: readonly string[]): Set<string> {
    const patterns = words.flatMap((word) => ['-e', word]);
    const found = this.records([
      'grep',
      '-lzF',
      '--no-color',
      '--all-match',
      ...patterns,
      commit,
      '--',
      '*.yaml',
      '*.yml',
    ]);
    return new Set(found.map((each) => each.slice(commit.length + 1)));
  }

  /** What a path of a commit leads to. Its type is `tree`, `blob`, `symlink` for a link out of the commit, or another word. */
  follow(commit: string, path: string): { readonly type: string; readonly id?: string } {
    const answer = this.run(['cat-file', '--batch-check', '--follow-symlinks'], `${commit}:${path}\n`)!.toString();
    const [, id, type = answer.split(' ')[0]!] = /^(\w+) (\w+) \d+\n$/.exec(answer) ?? [];
    return { type, id };
  }

  /** The files of a commit that are no longer in the working tree. Those that a sparse checkout leaves out are not. */
  deletedSince(commit: string): Entry[] {
    const fields = this.records(['diff-index', '-z', '--diff-filter=D', '--ignore-submodules', commit, '--']);
    return fields.flatMap((field, i) => {
      const [[mode, , id], path] = [field.slice(1).split(' '), fields[i + 1]!];
      return i % 2 === 0 && !existsSync(join(this.top, path)) ? { mode: mode!, id: id!, path } : [];
    });
  }

  contents(entries: readonly Entry[]): Buffer[] {
    if (entries.length === 0) return [];
    const output = this.run(['cat-file', '--batch'], entries.map(({ id }) => `${id}\n`).join(''))!;
    let end = -1;
    return entries.map(({ id, path }) => {
      const start = output.indexOf('\n', end + 1) + 1;
      const size = /^\w+ blob (\d+)\n$/.exec(output.toString('latin1', end + 1, start))?.[1];
      if (!size) throw new Error(`git does not have ${path} of the baseline. Fetch it again.`);
      const bytes = output.subarray(start, (end = start + Number(size)));
      const isFiltered = FILTERED.test(bytes.toString('latin1', 0, 32));
      return isFiltered ? this.run(['cat-file', '--filters', `--path=${path}`, id])! : bytes;
    });
  }

  /** From `commit` backwards, the commits that changed one of these files. */
  changesTo(commit: string, paths: readonly string[]): string[] {
    const literal = paths.map((path) => `:(literal)${path}`);
    return this.records(['log', '-z', '--first-parent', '--format=%H', commit, '--', ...literal]);
  }

  /** The text of the first of these files that a commit has. */
  firstOf(commit: string, paths: readonly string[]): string {
    const path = paths.find((each) => this.follow(commit, each).type === 'blob');
    return path ? this.line('show', `${commit}:${path}`)! : '';
  }

  /** Whether a file under these paths had this text in the commit, or in any before it. */
  everHeld(commit: string, paths: readonly string[], text: string): boolean {
    const literal = paths.map((path) => `:(literal)${path || '.'}`);
    return Boolean(this.line('log', '-1', '--format=%H', `-S${text}`, commit, '--', ...literal));
  }

  /** Writes the tracked files of a folder that are missing, as they were last staged or committed. It overwrites none. */
  restore(path: string): void {
    const missing = this.records(['ls-files', '-z', '--deleted', '--', `:(literal)${path || '.'}`]);
    if (missing.length > 0) this.run(['checkout-index', '--quiet', '-z', '--stdin'], missing.join('\0'));
  }
}
