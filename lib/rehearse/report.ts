/** A rehearsal as text, as Markdown for a pull request, or as JSON. */
import { withoutSecrets } from '../base/secrets';
import { someOf } from '../base/text';
import type { PlanFormat } from '../plan/format';
import { escaped } from '../plan/report/markdown';
import { oneLine } from '../plan/report/words';
import type { Finding, Forecast, Rehearsal, Result } from './types';

const LEVELS = { error: 'Error', warning: 'Warning', untried: 'Not tried' } as const;

/** It shares a comment with the plan. */
const MAX_BYTES = 20_000;
const LONGEST_LINE = 1000;

/** The kinds of lines, in the order in which they stand and get their room. */
const KINDS = ['error', 'warning', 'fact', 'untried'] as const;

interface Line {
  readonly kind: (typeof KINDS)[number];
  readonly text: string;
}

function shardWords({ limit, first, most, days }: Forecast): string {
  const growth =
    days !== undefined
      ? `, which is reached after about ${days} day(s) of rows`
      : most === undefined
        ? ', which lasts for more than ten years'
        : most > first
          ? `, and ${most} once the rules drop partitions`
          : '';
  return `shards: ${first} of a limit of ${limit}${growth}`;
}

const findingWords = ({ source, line, message }: Finding): string => `${source}${line ? `:${line}` : ''}: ${message}`;

function linesOf({ version, ran, effects, shards, findings }: Result, server: string | undefined): Line[] {
  const facts = [
    ...(ran.length > 0 ? [`ran ${ran.join(', ')}`] : []),
    ...effects,
    ...(shards ? [shardWords(shards)] : []),
  ];
  const mismatch = `the cluster file names CrateDB ${version}, but this ran on ${server}, which may behave differently.`;
  const lines: Line[] = [
    ...(server === version ? [] : [{ kind: 'warning', text: mismatch } as const]),
    ...findings.map((each) => ({ kind: each.level, text: findingWords(each) })),
    ...facts.map((text) => ({ kind: 'fact', text }) as const),
  ];
  return KINDS.flatMap((kind) => lines.filter((line) => line.kind === kind));
}

function conclusion({ results, server }: Rehearsal): string {
  if (results.length === 0) return 'Nothing to rehearse: no SQL, rule, user, setting or version changes.';
  const lines = results.flatMap((result) => linesOf(result, server));
  const count = (kind: Line['kind']): number => lines.filter((line) => line.kind === kind).length;
  const clusters = results.flatMap((result) => result.clusters).length;
  return `${clusters} cluster(s) rehearsed on CrateDB ${server}: ${count('error')} error(s), ${count('warning')} warning(s), ${count('untried')} not tried.`;
}

function asText(rehearsal: Rehearsal): string[] {
  const section = (result: Result): string[] => [
    oneLine(`${result.clusters.join(', ')}:`),
    ...linesOf(result, rehearsal.server).map(
      ({ kind, text }) => `  ${kind === 'fact' ? '' : `${LEVELS[kind]}: `}${oneLine(text)}`,
    ),
    '',
  ];
  return [...rehearsal.results.flatMap(section), conclusion(rehearsal)];
}

/** What does not fit is left out by kind, so that a long list of tables never pushes an error out. */
function asMarkdown(rehearsal: Rehearsal): string[] {
  const sections = rehearsal.results.map((result) => ({
    title: `\n### ${escaped(someOf(result.clusters, 10))}\n`,
    lines: linesOf(result, rehearsal.server),
    shown: [] as string[],
  }));
  let [room, missing] = [MAX_BYTES, 0];
  for (const kind of KINDS)
    for (const { title, lines, shown } of sections)
      for (const { text } of lines.filter((line) => line.kind === kind)) {
        const item = `- ${kind === 'fact' ? '' : `**${LEVELS[kind]}** `}${escaped(text.slice(0, LONGEST_LINE))}`;
        const added = shown.length > 0 ? [item] : [title, item];
        const size = Buffer.byteLength(`${added.join('\n')}\n`);
        if (size > room) missing++;
        else {
          room -= size;
          shown.push(...added);
        }
      }
  const note = `**${missing} more line(s) do not fit in a comment.** \`rehearse --format text\` prints them all.`;
  const head = ['## CrateDB rehearsal', '', escaped(conclusion(rehearsal)), ...(missing > 0 ? ['', note] : [])];
  return [...head, ...sections.flatMap(({ shown }) => shown)];
}

/** CrateDB's words may quote the statement or the setting. */
const hidden = (result: Result): Result => ({
  ...result,
  effects: result.effects.map(withoutSecrets),
  findings: result.findings.map((each) => ({ ...each, message: withoutSecrets(each.message) })),
});

export function formatRehearsal(given: Rehearsal, format: PlanFormat): string {
  const rehearsal = { ...given, results: given.results.map(hidden) };
  if (format === 'json') return `${JSON.stringify(rehearsal, null, 2)}\n`;
  return `${(format === 'markdown' ? asMarkdown : asText)(rehearsal).join('\n')}\n`;
}
