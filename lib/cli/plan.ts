import { existsSync, statSync } from 'node:fs';
import { Command } from 'commander';
import { isWithin, realPath } from '../base/files';
import { baselineOf, type Baseline } from '../output/baseline';
import { EXIT, printPlan, tell } from '../output/report';
import { comparisonOf } from '../output/sides';
import { DiskTree } from '../output/tree';
import { planOfFiles, reviewedPlan } from '../plan';
import type { PlanFormat } from '../plan/format';
import { liveReviewer } from '../plan/live';
import type { Plan } from '../plan/types';
import { contextsFor } from './contexts';
import { kubectlReader } from './kubectl';
import { acceptOption, againstOption, formatOption } from './options';

interface Options {
  readonly against?: string;
  readonly format: PlanFormat;
  readonly accept?: readonly string[];
  readonly live?: boolean;
  readonly context?: readonly string[];
}

async function compare(
  baseline: Baseline,
  disk: DiskTree,
  { accept = [], live, context = [] }: Options,
): Promise<Plan> {
  const { files, options, hasClusters } = comparisonOf(baseline, disk, accept);
  const result = live
    ? await reviewedPlan(files, options, (environments) => {
        const contextOf = contextsFor(environments, context);
        return liveReviewer(({ namespace, environment }) => kubectlReader(namespace, contextOf(environment)));
      })
    : planOfFiles(files, options);
  if (!hasClusters() && (disk.names.size > 0 || !existsSync(disk.folder)))
    throw new Error(`${disk.folder} holds no rendered cluster. Give the folder that render or cdk8s synth wrote.`);
  return result;
}

/** A check that compares a commit with itself would pass whatever that commit holds. */
function checkNotItself({ git }: Baseline, disk: DiskTree, against: string | undefined): void {
  if (!git?.commit || against === 'HEAD' || git.commit !== git.repository.commitOf('HEAD')) return;
  const targets = disk.links.filter((link) => existsSync(link)).map(realPath);
  const inside = targets.filter((path) => isWithin(git.repository.top, path));
  if (git.repository.hasUncommitted([...git.repository.pathsOf(disk.folder), ...inside])) return;
  throw new Error(
    `${against ?? 'the merge base'} is HEAD itself, and ${disk.folder} has no uncommitted change. Render first, or give --against HEAD~1 for the last commit.`,
  );
}

async function show(folder: string, options: Options): Promise<void> {
  const { against, format, live, context } = options;
  if (context && !live) throw new Error('--context has no effect without --live.');
  if (statSync(folder, { throwIfNoEntry: false })?.isFile()) throw new Error(`${folder} is a file. Give its folder.`);
  const disk = new DiskTree(folder);
  const baseline = baselineOf(disk, disk, against);
  const { git, tree, doubt, isSelf } = baseline;
  if (doubt)
    throw new Error(isSelf ? `${doubt} Without Git, plan needs --against and an earlier copy of the folder.` : doubt);
  checkNotItself(baseline, disk, against);
  const notes = (baseline.notes ?? []).map((note) => `note: ${note}`);
  if (git && tree.names.size === 0) {
    const reason = git.commit ? `${git.commit.slice(0, 12)} has no ${folder}` : 'this repository has no commit yet';
    notes.unshift(`warning: ${reason}, so every cluster counts as new.`);
  }
  const plan = await compare(baseline, disk, options);
  tell({ lines: notes, exitCode: plan.refused ? EXIT.refused : 0 });
  printPlan({ plan, notes }, format);
}

export const planCommand = (): Command =>
  new Command('plan')
    .description('say what merging rendered manifests will do; exits 2 if a change is refused')
    .argument('<dir>', 'the folder that render or cdk8s synth wrote')
    .addOption(againstOption())
    .addOption(formatOption('how to print it').default('text'))
    .addOption(acceptOption())
    .option('--live', 'also ask the running clusters, through kubectl, what Git cannot know')
    .option(
      '--context <[environment=]name>',
      'the kubectl context for --live; repeat it for each environment',
      (value: string, earlier: string[] | undefined) => [...(earlier ?? []), value],
    )
    .action(show);
