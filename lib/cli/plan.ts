import { Command } from 'commander';
import { EXIT } from '../base/problem';
import type { Baseline } from '../output/baseline';
import { deployFolders } from '../output/guard';
import { printPlan, tell } from '../output/report';
import { comparisonOf } from '../output/sides';
import type { DiskTree } from '../output/tree';
import { planOfFiles, reviewedPlan } from '../plan';
import type { PlanFormat } from '../plan/format';
import { liveReviewer } from '../plan/live';
import type { Plan } from '../plan/types';
import { checkHasClusters, openFolder } from './baseline';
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
  const { files, options, hasClusters } = comparisonOf(baseline, disk, accept, deployFolders(baseline, disk.folder));
  const result = live
    ? await reviewedPlan(files, options, (environments) => {
        const contextOf = contextsFor(environments, context);
        return liveReviewer(({ namespace, environment }) => kubectlReader(namespace, contextOf(environment)));
      })
    : planOfFiles(files, options);
  checkHasClusters(disk, hasClusters());
  return result;
}

async function show(folder: string, options: Options): Promise<void> {
  const { against, format, live, context } = options;
  if (context && !live) throw new Error('--context has no effect without --live.');
  const { disk, baseline, notes } = openFolder(folder, against);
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
