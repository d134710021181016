/** The review of what is about to be written to a folder, for `render -o`, `renderApp` and `app.synth()`. */
import { realPath } from '../base/files';
import type { ClusterView } from '../kube/reader';
import { plan, planOfFiles } from '../plan';
import { hasPublicPlaintext } from '../plan/rules/plaintext';
import type { Plan } from '../plan/types';
import { titleOf } from '../plan/view';
import { baselineOf, type Baseline } from './baseline';
import { NotInGit, Repository } from './baseline/git';
import { deployFolders, type Trees } from './guard';
import { comparisonOf } from './sides';
import type { DiskTree, Tree } from './tree';

export interface ReviewOptions {
  /** The ids of refused changes to let through. */
  readonly accept?: readonly string[];
  /** A folder or a Git ref to judge against, in place of the merge base. */
  readonly against?: string;
}

interface WithDeploy extends ReviewOptions {
  /** The deploy folder as it is and will be, if it is written too. */
  readonly deploy?: Trees<DiskTree>;
}

export interface Review {
  readonly plan: Plan;
  /** Whether the baseline was the folder itself. */
  readonly isSelf?: boolean;
  /** What to say about the baseline. */
  readonly notes: readonly string[];
}

export const notReviewed = (reason: string): string => `warning: nothing was reviewed, since ${reason}`;

/**
 * What is refused even if nothing tells whether a cluster is new. The next render would take this one for agreed, and so
 * never ask.
 */
function refusedAlone({ clusters }: Plan): Plan {
  const refused = clusters.flatMap((cluster) => {
    const findings = cluster.findings
      .filter(({ rule, verdict }) => rule === 'public-plaintext' && verdict === 'refused')
      .map((each) => ({ ...each, remedy: `${each.remedy} Then keep its id, since there is no earlier render.` }));
    return findings.length > 0 ? { ...cluster, findings } : [];
  });
  return { refused: refused.length > 0, clusters: refused };
}

/** The review of a cluster that goes to a stream. Most need no plan, which would take longer than their render. */
export function reviewAlone(cluster: ClusterView, accept?: readonly string[]): Plan {
  return refusedAlone(plan([], hasPublicPlaintext(cluster) ? cluster.objects.values() : [], { accept }));
}

/** The cdk8s CLI names the folder that it has emptied for the app. */
export function isEmptiedByCdk8s(folder: string): boolean {
  const outdir = process.env.CDK8S_OUTDIR;
  return Boolean(outdir) && realPath(outdir!) === realPath(folder);
}

/** Puts back what Git has of a folder that the cdk8s CLI has emptied, so that a refusal does not remove every cluster. */
export function undoEmptying(folder: string): void {
  const repository = isEmptiedByCdk8s(folder) ? Repository.around(folder) : undefined;
  try {
    repository?.restore(repository.pathsOf(folder)[1]);
  } catch (cause) {
    // The review tells of this.
    if (!(cause instanceof NotInGit)) throw cause;
  }
}

function planOf(baseline: Baseline, next: Tree, accept: readonly string[] = [], deploy?: readonly Trees[]): Plan {
  const { files, options } = comparisonOf(baseline, next, accept, deploy);
  return planOfFiles(files, options);
}

/** A folder that was never merged is a draft, unless someone has applied it by hand. Only they can know. */
function draftNotes(disk: DiskTree, next: Tree): string[] {
  return planOf({ tree: disk, isSelf: true }, next).clusters.flatMap((cluster) => {
    const rules = new Set(cluster.findings.filter(({ verdict }) => verdict === 'refused').map(({ rule }) => rule));
    return rules.size > 0 && cluster.action !== 'create'
      ? `note: the default branch has no ${disk.folder}, so ${titleOf(cluster)} is a draft. If you have applied it already, do not apply this change (${[...rules].join(', ')}).`
      : [];
  });
}

/** `disk` is the folder as it is, and `next` as it will be. Without `isLasting`, an empty folder does not mean that all is new. */
export function review(disk: DiskTree, next: Tree, { accept, against, deploy }: WithDeploy, isLasting = true): Review {
  const baseline = baselineOf(disk, next, against);
  const { tree, git, isSelf, doubt, outside } = baseline;
  const planned = (): Plan => planOf(baseline, next, accept, deployFolders(baseline, disk.folder, deploy));
  const notes = (baseline.notes ?? []).map((note) => `note: ${note}`);
  if (doubt && !outside)
    notes.push(`warning: ${doubt} Until then, the baseline is ${git ? 'HEAD' : 'the folder itself'}.`);
  const isEmptied = !isLasting || isEmptiedByCdk8s(disk.folder);
  if (isSelf && disk.names.size === 0 && next.names.size > 0 && (isEmptied || outside === 'ignored')) {
    const reason = `${disk.folder} holds no earlier render, and is not in Git. ${isEmptied ? 'Commit' : 'Keep or commit'} it, so that the next change is.`;
    return { plan: refusedAlone(planned()), notes: [...notes, notReviewed(reason)] };
  }
  if (git && tree.names.size === 0 && disk.names.size > 0) notes.push(...draftNotes(disk, next));
  return { plan: planned(), isSelf, notes };
}
