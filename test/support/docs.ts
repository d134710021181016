import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { ROOT } from './process';

export const docPage = (page: string) => readFileSync(join(ROOT, 'docs', page), 'utf8');

const BLOCK = /(?:<!-- ([\w-]+) -->\n+)?^( *)```(\w*)\n([^]*?)^\2```/gm;

/** A page's code blocks, also those in lists. The id is that of a comment before the block. */
export const blocksOf = (markdown: string) =>
  [...markdown.matchAll(BLOCK)].map(([, id, indent, language, text]) => ({
    id,
    language: language!,
    text: text!.replace(new RegExp(`^${indent}`, 'gm'), ''),
  }));

/** The code block that follows `<!-- id -->` on a page of the manual, so that tests follow it to the letter. */
export function docBlock(page: string, id: string) {
  const found = blocksOf(docPage(page)).filter((block) => block.id === id);
  if (found.length !== 1) throw new Error(`docs/${page} has ${found.length} blocks "${id}"`);
  return found[0]!.text;
}

/** The Markdown files of the manual, in a clone or an installed package. */
export const pagesIn = (root: string) =>
  [
    ...readdirSync(root),
    ...readdirSync(join(root, 'docs'), { recursive: true, encoding: 'utf8' }).map((name) => `docs/${name}`),
  ].filter((path) => path.endsWith('.md'));

const proseOf = (path: string) => readFileSync(path, 'utf8').replace(BLOCK, '');

/** Whether `target`, such as `docs/plan.md#read-a-plan`, exists. Headings get their anchors as on GitHub. */
export function leadsSomewhere(root: string, target: string) {
  const [file, anchor] = target.split('#') as [string, string?];
  if (!existsSync(join(root, file))) return false;
  if (anchor === undefined) return true;
  return (proseOf(join(root, file)).match(/(?<=^#+ ).*/gm) ?? []).some(
    (title) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-') === anchor,
  );
}

/** The targets of a page's links and pictures, from the root. Those on the web are left out. */
export const linksOf = (root: string, page: string) =>
  [...proseOf(join(root, page)).matchAll(/\]\((?!https:)([^)#]*)(#[^)]*)?\)/g)].map(
    ([, file, anchor = '']) => (file ? posix.join(posix.dirname(page), file) : page) + anchor,
  );

/** The rows of the table that follows `<!-- id -->`, without its head. */
export function docTable(page: string, id: string) {
  const table = new RegExp(`<!-- ${id} -->\\n+((\\|.*\\n)+)`).exec(docPage(page))?.[1];
  if (!table) throw new Error(`docs/${page} has no table "${id}"`);
  const rows = table.trimEnd().split('\n').slice(2);
  return rows.map((row) =>
    row
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
}
