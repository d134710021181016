import { asMarkdown } from './report/markdown';
import {
  backupLines,
  conclusion,
  detailLines,
  howToAccept,
  newWarnings,
  oneLine,
  restartLines,
  VERDICTS,
} from './report/words';
import { sqlLines } from './statements';
import type { ClusterPlan, Finding, Plan } from './types';
import { titleOf } from './view';

export const PLAN_FORMATS = ['text', 'markdown', 'json'] as const;

/** Text for a terminal, Markdown for a pull request, JSON for tools. */
export type PlanFormat = (typeof PLAN_FORMATS)[number];

export function findingText(finding: Finding): string[] {
  const { verdict, id, reason, remedy } = finding;
  return [
    `${VERDICTS[verdict]} [${id}]: ${reason}`,
    ...(verdict === 'accepted' ? [] : [`  ${remedy}`]),
    ...(verdict === 'refused' ? [`  ${howToAccept(finding, String)}`] : []),
  ].map(oneLine);
}

function asText(result: Plan): string[] {
  const cluster = (each: ClusterPlan): string[] => [
    oneLine(`${titleOf(each)}: ${each.action}`),
    ...[
      ...[
        ...each.changes,
        ...sqlLines(each.sql ?? []),
        ...restartLines(each),
        ...backupLines(each),
        ...detailLines(each),
      ].map(oneLine),
      ...each.findings.flatMap(findingText),
      ...newWarnings(each).map((line) => oneLine(`Warning from render: ${line}`)),
    ].map((line) => `  ${line}`),
    '',
  ];
  return [...result.clusters.flatMap(cluster), conclusion(result)];
}

/** A plan as the `plan` command prints it. */
export function formatPlan(result: Plan, format: PlanFormat = 'text'): string {
  if (format === 'json') return `${JSON.stringify(result, null, 2)}\n`;
  return `${(format === 'markdown' ? asMarkdown : asText)(result).join('\n')}\n`;
}
