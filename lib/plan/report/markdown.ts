/** A plan as a comment on a pull request. What the environments of a cluster share is said once. */
import type { ClusterPlan, Finding, Plan, SqlChange } from '../types';
import { titleOf } from '../view';
import {
  backupLines,
  conclusion,
  detailLines,
  howToAccept,
  newWarnings,
  oneLine,
  restartLines,
  VERDICTS,
} from './words';

/** GitHub takes a comment of 65,536 characters. This many bytes leave room for a workflow's own lines. */
const MAX_BYTES = 60_000;
const NOTE_BYTES = 200;

/** In the order in which they stand in a section, and get their room in the comment. */
const KINDS = ['refusal', 'finding', 'warning', 'change', 'sql', 'detail'] as const;

/** Markup is escaped. A mention or an issue number would link even so, and gets a joiner that does not show. */
export const escaped = (text: string): string =>
  oneLine(text)
    .replace(/[\\`*_[\]<>|~&$!]|:(?=\S)|(?<=www)\./g, '\\$&')
    .replace(/[@#]/g, '$&&#8288;');

const code = (text: string): string => `\`${text}\``;

/** One thing to say, of each of these clusters. */
interface Point {
  readonly kind: (typeof KINDS)[number];
  /** The Markdown. For a finding it is the same whatever the id. */
  readonly text: string;
  readonly of: { readonly cluster: ClusterPlan; readonly finding?: Finding }[];
}

function sqlBlock({ source, removed, statements }: SqlChange): string {
  const sql = statements.map((each) => `${each.sql.split('\n').map(oneLine).join('\n')};`).join('\n');
  const fence = '`'.repeat((sql.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3));
  const title = removed ? `Removed from ${source}` : `${source}, from line ${statements[0]?.line}`;
  return `\n${escaped(title)}:\n\n${fence}sql\n${sql}\n${fence}`;
}

function pointsOf(cluster: ClusterPlan): Point[] {
  const { findings, changes, sql = [] } = cluster;
  const point = (kind: Point['kind'], text: string, finding?: Finding): Point => ({
    kind,
    text,
    of: [{ cluster, finding }],
  });
  const items = (kind: Point['kind'], lines: string[]): Point[] =>
    lines.map((line) => point(kind, `- ${escaped(line)}`));
  return [
    ...findings.map((each) =>
      point(each.verdict === 'refused' ? 'refusal' : 'finding', `${each.verdict} ${each.reason} ${each.remedy}`, each),
    ),
    ...newWarnings(cluster).map((line) => point('warning', `> **Warning from render**: ${escaped(line)}\n`)),
    ...items('change', [...changes, ...restartLines(cluster), ...backupLines(cluster)]),
    ...sql.map((each) => point('sql', sqlBlock(each))),
    ...items('detail', detailLines(cluster)),
  ];
}

/** Each environment has an id of its own for the same change. */
function written({ text, of }: Point): string {
  const { finding } = of[0]!;
  if (!finding) return text;
  const { verdict, reason, remedy } = finding;
  const isOne = of.every((each) => each.finding!.id === finding.id);
  const ids = isOne
    ? code(finding.id)
    : of.map((each) => `${code(each.finding!.id)} in ${escaped(titleOf(each.cluster))}`).join(', ');
  const accept = howToAccept(isOne ? finding : { ...finding, id: '<its id>' }, code);
  const paragraphs = [
    `**${VERDICTS[verdict]}** ${ids}: ${escaped(reason)}`,
    ...(verdict === 'accepted' ? [] : [escaped(remedy)]),
    ...(verdict === 'refused' ? [accept] : []),
  ];
  return `${paragraphs.map((each) => `> ${each}`).join('\n>\n')}\n`;
}

interface Section {
  readonly title: string;
  readonly points: Point[];
  readonly shown: { readonly kind: Point['kind']; readonly text: string }[];
}

/** A section for each set of a cluster's environments that have something in common: refused ones first, then by size. */
function sectionsOf({ clusters }: Plan): Section[] {
  const points = new Map<string, Point>();
  for (const cluster of clusters)
    for (const point of pointsOf(cluster)) {
      let key = `${cluster.name} ${cluster.action} ${cluster.environment ? '' : cluster.namespace} ${point.text}`;
      // One cluster may say the same thing twice, under two ids.
      while (points.get(key)?.of.at(-1)?.cluster === cluster) key += '\n';
      if (points.has(key)) points.get(key)!.of.push(...point.of);
      else points.set(key, point);
    }
  const sections = new Map<string, Section>();
  for (const point of points.values()) {
    const names = point.of.map(({ cluster }) => escaped(titleOf(cluster))).join(', ');
    const title = `### ${names}: ${point.of[0]!.cluster.action}\n`;
    if (!sections.has(title)) sections.set(title, { title, points: [], shown: [] });
    sections.get(title)!.points.push(point);
  }
  const refuses = (section: Section): number => Number(section.points.some(({ kind }) => kind === 'refusal'));
  const size = (section: Section): number => section.points[0]!.of.length;
  return [...sections.values()].sort((a, b) => refuses(b) - refuses(a) || size(b) - size(a));
}

const FOLD = ['\n<details><summary>Objects</summary>\n', '\n</details>'] as const;

function linesOf({ title, shown }: Section): string[] {
  const open = shown.filter(({ kind }) => kind !== 'detail').map(({ text }) => text);
  const folded = shown.filter(({ kind }) => kind === 'detail').map(({ text }) => text);
  return shown.length === 0 ? [] : ['', title, ...open, ...(folded.length > 0 ? [FOLD[0], ...folded, FOLD[1]] : [])];
}

/** What does not fit is left out by kind, so that a long list of changes never pushes a refusal out. */
export function asMarkdown(result: Plan): string[] {
  const sections = sectionsOf(result);
  const head = ['## CrateDB plan', '', conclusion(result)];
  let [room, missing] = [MAX_BYTES - NOTE_BYTES - head.join('\n').length, 0];
  for (const kind of KINDS)
    for (const { title, points, shown } of sections)
      for (const text of points.filter((each) => each.kind === kind).map(written)) {
        const size = Buffer.byteLength(`${text}\n${shown.length > 0 ? '' : `\n${title}\n${FOLD.join('\n')}\n`}`);
        if (size > room) missing++;
        else {
          room -= size;
          shown.push({ kind, text });
        }
      }
  const note = `**${missing} more line(s) do not fit in a comment.** \`plan --format text\` prints them all.`;
  return [...head, ...(missing > 0 ? ['', note] : []), ...sections.flatMap(linesOf)];
}
