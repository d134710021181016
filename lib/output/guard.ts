/** Finds the guard for a plan. It is usually in `deploy/`, outside the rendered folder. */
import { join, posix, relative, sep } from 'node:path';
import { realPath } from '../base/files';
import { loadDocuments } from '../base/yaml/load';
import { GUARD } from '../kube/names';
import type { Baseline } from './baseline';
import { CommitTree, filesAt } from './baseline/commit-tree';
import { NotInGit, type Repository } from './baseline/git';
import { documentsOf, withoutConflicts } from './rendered';
import { DiskTree, type Tree } from './tree';

/** A folder on both sides of a change. */
export interface Trees<Before extends Tree = Tree> {
  readonly before: Before;
  readonly after: Tree;
}

/** Where `deploy/` can be: beside a rendered folder, or beside the one above if this is an environment's. */
export function deployPaths(repository: Repository, folder: string): string[] {
  const [, real] = repository.pathsOf(folder);
  return ['..', '../..']
    .map((up) => posix.join(real, up, 'deploy'))
    .filter((path) => !path.startsWith('../') && !`${real}/`.startsWith(`${path}/`));
}

/** `written` is the deploy folder that the same render writes. Outside Git, only that has an earlier state. */
export function deployFolders({ git }: Baseline, folder: string, written?: Trees<DiskTree>): Trees[] {
  if (!git) return written ? [written] : [];
  const { repository, commit } = git;
  if (!commit) return [];
  const compared = (path: string, after?: Tree): Trees[] => {
    try {
      const before = new CommitTree(repository, filesAt(repository, commit, path));
      return before.names.size > 0 ? [{ before, after: after ?? new DiskTree(join(repository.top, path)) }] : [];
    } catch (cause) {
      // A submodule, or a link that leads out, is reviewed in another repository.
      if (cause instanceof NotInGit) return [];
      throw cause;
    }
  };
  if (!written) return deployPaths(repository, folder).flatMap((path) => compared(path));
  const path = relative(repository.top, realPath(written.before.folder)).replaceAll(sep, '/');
  return path.startsWith('../') ? [written] : compared(path, written.after);
}

/** A document that does not parse cannot be applied, and so counts as gone. */
function parsed(text: string): unknown[] {
  try {
    return loadDocuments(text).flatMap((each) => (each as { items?: unknown } | null)?.items ?? each);
  } catch {
    return [];
  }
}

/** The objects of these files that mention the guard. */
export function guardIn(tree: Tree, names: readonly string[] = [...tree.names]): unknown[] {
  tree.prefetch?.(names);
  return names.flatMap((name) => {
    const bytes = tree.read(name);
    const documents = bytes.includes(GUARD) ? documentsOf(withoutConflicts(bytes).toString()) : [];
    return documents.filter((text) => text.includes(GUARD)).flatMap(parsed);
  });
}
