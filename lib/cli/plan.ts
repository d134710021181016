import { existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command, Option } from 'commander';
import { realPath } from '../base/files';
import { acceptedIn } from '../output/rendered';
import { EXIT } from '../output/report';
import { sidesOf } from '../output/sides';
import { planOfFiles, reviewedPlan } from '../plan';
import { formatPlan, PLAN_FORMATS, type PlanFormat } from '../plan/format';
import { liveReviewer } from '../plan/live';
import type { Plan, PlanOptions } from '../plan/types';
import { contextsFor } from './contexts';
import { GitFolder } from './git';
import { versionBeforeHold } from './holds';
import { kubectlReader } from './kubectl';
import { acceptOption } from './options';

interface Options {
  readonly against?: string;
  readonly format: PlanFormat;
  readonly accept?: readonly string[];
  readonly live?: boolean;
  readonly context?: readonly string[];
}

/** What the rendered folder is compared with. Only Git knows what came before that. */
interface Base extends Pick<PlanOptions, 'versionBeforeHold'> {
  readonly folder: string | undefined;
  /** Whether the user gave the folder, as opposed to Git. */
  readonly isCopy?: boolean;
}

async function compare(base: Base, after: string, { accept = [], live, context = [] }: Options): Promise<Plan> {
  const { folder: before, isCopy, ...history } = base;
  const files = sidesOf(before, after, isCopy);
  const options = {
    ...history,
    accept: [...accept, ...acceptedIn(after, files.environments)],
    acceptedBefore: before ? acceptedIn(before, files.environments) : [],
  };
  const result = live
    ? await reviewedPlan(files, options, (environments) => {
        const contextOf = contextsFor(environments, context);
        return liveReviewer(({ namespace, environment }) => kubectlReader(namespace, contextOf(environment)));
      })
    : planOfFiles(files, options);
  if (files.isForeign())
    throw new Error(`${after} holds no rendered cluster. Give the folder that render or cdk8s synth wrote.`);
  return result;
}

function baseOf(folder: string, against: string | undefined, scratch: string): Base {
  const git = new GitFolder(folder);
  if (against !== undefined && existsSync(against)) {
    if (realPath(against) === realPath(folder))
      throw new Error(`--against ${against} is the same folder. Give another.`);
    if (/^[\w-]+$/.test(against) && existsSync('.git') && git.commitOf(against))
      throw new Error(`--against ${against} is both a folder and a Git ref. Write ./${against} or ${against}~0.`);
    return { folder: against, isCopy: true };
  }
  if (against === undefined && git.isUnborn()) {
    console.error('warning: this repository has no commit yet, so every cluster counts as new.');
    return { folder: undefined };
  }
  const commit = git.base(against);
  const base = git.extract(commit, scratch);
  if (!base) console.error(`warning: ${commit.slice(0, 12)} has no ${folder}, so every cluster counts as new.`);
  return { folder: base, versionBeforeHold: versionBeforeHold(git, commit) };
}

async function show(folder: string, options: Options): Promise<void> {
  const { against, format, live, context } = options;
  if (context && !live) throw new Error('--context has no effect without --live.');
  if (statSync(folder, { throwIfNoEntry: false })?.isFile()) throw new Error(`${folder} is a file. Give its folder.`);
  const scratch = mkdtempSync(join(tmpdir(), 'cdk8s-cratedb-'));
  try {
    const result = await compare(baseOf(folder, against, scratch), folder, options);
    process.stdout.write(formatPlan(result, format));
    if (result.refused) process.exitCode = EXIT.refused;
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

export const planCommand = (): Command =>
  new Command('plan')
    .description('say what merging rendered manifests will do; exits 2 if a change is refused')
    .argument('<dir>', 'the folder that render or cdk8s synth wrote')
    .option('--against <ref|dir>', 'what to compare with (default: the merge base with the default branch)')
    .addOption(new Option('--format <name>', 'how to print it').choices(PLAN_FORMATS).default('text'))
    .addOption(acceptOption())
    .option('--live', 'also ask the running clusters, through kubectl, what Git cannot know')
    .option(
      '--context <[environment=]name>',
      'the kubectl context for --live; repeat it for each environment',
      (value: string, earlier: string[] | undefined) => [...(earlier ?? []), value],
    )
    .action(show);
