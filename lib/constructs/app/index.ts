/** `render -o` for a cdk8s app. */
import { parseArgs } from 'node:util';
import type { App } from 'cdk8s';
import type { IConstruct } from 'constructs';
import { explained } from '../../base/files';
import { EXIT, SpecError } from '../../base/problem';
import { writeFolders, type WriteOptions } from '../../output';
import { printPlans, reportOf, tell, type Report } from '../../output/report';
import { isEmptiedByCdk8s, undoEmptying } from '../../output/review';
import { PLAN_FORMATS } from '../../plan/format';
import { collectingWarnings } from '../warnings';
import { AppError } from './charts';
import { foldersOf } from './folders';
import { synthReviewed } from './synth';

/** Where `renderApp` writes, and with which flags. */
export interface RenderAppOptions {
  /** The folder for the charts that `folders` does not list. Default: `rendered`. */
  readonly output?: string;
  /**
   * Further folders, one for each Kubernetes cluster, with the charts that go there. A construct stands for all charts
   * in it. To remove a folder's last chart, keep the folder here with an empty list.
   */
  readonly folders?: Readonly<Record<string, readonly IConstruct[]>>;
  /** The folder for the charts of Argo CD's and Flux's own objects, such as an Application. Default: `deploy`. */
  readonly deploy?: string;
  /** Gives each object a file of its own, or with false, each cluster one file. Default: a folder stays as it is, and a new one is not split. */
  readonly split?: boolean;
  /** `--check`, `--accept <id>`, `--against <ref|dir>`, `--format <name>`, `--split` and `--no-split`, which mean what they do for the CLI. Default: the arguments of this process. */
  readonly args?: readonly string[];
}

/** An app, with where its charts go. A module that exports `app`, and perhaps `folders`, is one. */
export interface AppToRender extends Pick<RenderAppOptions, 'folders'> {
  /** The app whose charts are written. */
  readonly app: App;
}

const OUTPUT = 'rendered';

const FLAGS = {
  check: { type: 'boolean' },
  accept: { type: 'string', multiple: true },
  against: { type: 'string' },
  format: { type: 'string' },
  split: { type: 'boolean' },
  'no-split': { type: 'boolean' },
} as const;

function flagsOf(args: readonly string[]): WriteOptions & { split?: boolean } {
  try {
    const { 'no-split': isWhole, format: name, ...flags } = parseArgs({ args: [...args], options: FLAGS }).values;
    const format = PLAN_FORMATS.find((each) => each === name);
    if (name !== format) throw new Error(`There is no format '${name}'`);
    return { ...flags, format, ...(isWhole && { split: false }) };
  } catch (cause) {
    const known = `The options are --check, --accept <id>, --against <ref|dir>, --format <${PLAN_FORMATS.join('|')}>, --split and --no-split.`;
    throw new Error(`${explained(cause).split('. ')[0]}. ${known}`, { cause });
  }
}

function write(app: App, { output = OUTPUT, deploy = 'deploy', folders = {}, split, args }: RenderAppOptions): Report {
  const flags = flagsOf(args ?? process.argv.slice(2));
  const paths = [output, deploy, ...Object.keys(folders)];
  paths.forEach(undoEmptying);
  const found = foldersOf(app, { output, deploy, folders, split, ...flags });
  const outcome = writeFolders(found.folders, flags);
  const { lines, exitCode } = reportOf(outcome, 'chart');
  printPlans(outcome, flags.format);
  // The cdk8s CLI expects the charts in a folder of its own, for its validation plugins and for --stdout.
  const isExpected = isEmptiedByCdk8s(app.outdir) && !paths.some(isEmptiedByCdk8s);
  if (isExpected && exitCode === 0) synthReviewed(app);
  // A plan covers only the guard in the deploy folder, and what is in it was most likely applied by hand.
  const removed = outcome.differences
    .filter(({ folder, state }) => outcome.result === 'written' && !folder.holdsClusters && state === 'left-over')
    .map(({ path }) => `warning: ${path} is removed, since its chart is gone or now goes to another folder.`);
  return { lines: [...found.warnings, ...removed, ...lines], exitCode };
}

/** The words for a mistake. Anything else, such as a TypeError, is a bug whose stack trace is needed, and is thrown on. */
function linesOf(cause: unknown): readonly string[] {
  if (cause instanceof AppError) return cause.lines;
  if (cause instanceof SpecError) return cause.lines;
  if (cause instanceof Error && cause.name === 'Error') return [`error: ${explained(cause)}`];
  throw cause;
}

/**
 * Writes an app in place of `app.synth()`, as `cdk8s-cratedb render -o` writes cluster files: each cluster to
 * `<output>/<namespace>/<name>/`, or below `<output>/<environment>/` if it has one, and nothing at all if `plan` refuses the change. It prints what the CLI
 * prints, and sets and returns the CLI's exit code: 0, 1 for a mistake or a stale folder, or 2 for a refused change.
 *
 * Give it a function that builds the app, and the mistakes and warnings of constructors are printed that way too.
 */
export function renderApp(source: App | (() => App | AppToRender), options: RenderAppOptions = {}): number {
  const warnings: string[] = [];
  let report: Report;
  try {
    report = collectingWarnings(warnings, () => {
      const built = typeof source === 'function' ? source() : source;
      return 'node' in built ? write(built, options) : write(built.app, { folders: built.folders, ...options });
    });
  } catch (cause) {
    undoEmptying(options.output ?? OUTPUT);
    report = { lines: linesOf(cause), exitCode: EXIT.badInput };
  }
  tell({ ...report, lines: [...warnings, ...report.lines] });
  return report.exitCode;
}
