/** Puts what the writer did into words and an exit code. */
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { EXIT } from '../base/problem';
import { findingText, formatPlan, type PlanFormat } from '../plan/format';
import type { ClusterPlan, Plan } from '../plan/types';
import { titleOf } from '../plan/view';
import type { Outcome } from '.';
import { folderOf } from './environments';
import type { Review } from './review';
import { MANIFESTS } from './split';

export interface Report {
  readonly lines: readonly string[];
  readonly exitCode: number;
}

export const findingLines = ({ clusters }: Plan, nameOf: (cluster: ClusterPlan) => string = titleOf): string[] =>
  clusters.flatMap((each) => each.findings.map((finding) => `${nameOf(each)}: ${findingText(finding).join('\n')}`));

function staleLines({ differences }: Outcome, source: string): string[] {
  const words = { missing: 'is missing', outdated: 'is out of date', 'left-over': `has no ${source}` };
  return differences.map(({ folder, path, state }) => {
    const isOneObject = state === 'left-over' && folder.holdsClusters && basename(path) !== MANIFESTS;
    return `error: ${path} ${isOneObject ? 'is no longer rendered' : words[state]}.`;
  });
}

/** Outside Git, a folder does not show whether it was ever applied, and before that, any change is safe. */
function draftAdvice({ reviews }: Outcome): string {
  const refused = [...reviews].flatMap(([{ path }, { plan, isSelf }]) =>
    plan.clusters
      .filter(
        ({ namespace, action, findings }) =>
          isSelf && namespace && action !== 'create' && findings.some(({ verdict }) => verdict === 'refused'),
      )
      .map((each) => join(path, folderOf(path, each))),
  );
  const which = refused.length === 1 && existsSync(refused[0]!) ? refused[0] : "a cluster's rendered folder";
  return refused.length > 0 ? ` If ${which} has never been applied, delete it and render again.` : '';
}

/** `source` is what describes a cluster, for the message about a file that nothing describes any more. */
export function reportOf(outcome: Outcome, source = 'cluster file'): Report {
  const { result, reviews } = outcome;
  const lines = [...reviews].flatMap(([{ path }, { plan, notes }]) => [
    ...notes,
    // Two folders may each hold a cluster of the same name.
    ...findingLines(plan, reviews.size > 1 ? (each): string => join(path, folderOf(path, each)) : titleOf),
  ]);
  if (result === 'refused')
    return { lines: [...lines, `Nothing was written.${draftAdvice(outcome)}`], exitCode: EXIT.refused };
  if (result !== 'stale') return { lines, exitCode: 0 };
  const next = [...reviews.values()].some(({ plan }) => plan.refused)
    ? 'A render would be refused too. Undo or accept what is refused, and then render again.'
    : 'Run the same command without --check.';
  return { lines: [...staleLines(outcome, source), ...lines, next], exitCode: EXIT.badInput };
}

/** A comment has to say what its plan was not compared with, since few readers open the log. */
export function printPlan({ plan, notes }: Review, format: PlanFormat): void {
  const lines = notes.map((note) => note.replace(/[`\p{Cc}]/gu, ' ')).join('\n');
  process.stdout.write(
    formatPlan(plan, format) + (format === 'markdown' && lines ? `\n\`\`\`text\n${lines}\n\`\`\`\n` : ''),
  );
}

/** Prints the plan of each folder, if one was asked for. */
export function printPlans({ reviews }: Outcome, format: PlanFormat | undefined): void {
  if (format) for (const review of reviews.values()) printPlan(review, format);
}

export function tell({ lines, exitCode }: Report): void {
  if (lines.length > 0) process.stderr.write(`${lines.join('\n')}\n`);
  if (exitCode) process.exitCode = exitCode;
}
