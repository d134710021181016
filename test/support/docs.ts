import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './process';

export const docPage = (page: string) => readFileSync(join(ROOT, 'docs', page), 'utf8');

/** The code block that follows `<!-- id -->` on a page of the manual, so that tests follow it to the letter. */
export function docBlock(page: string, id: string) {
  const match = new RegExp(`<!-- ${id} -->\\n+( *)\`\`\`\\w*\\n([^]*?)\\1\`\`\``).exec(docPage(page));
  if (!match) throw new Error(`docs/${page} has no block "${id}"`);
  return match[2]!.replace(new RegExp(`^${match[1]}`, 'gm'), '');
}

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
