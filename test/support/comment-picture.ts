/** Draws the Markdown of a plan as a pull request shows it, with its details folded. */
const WIDTH = 760;
const COLUMNS = 100;

const escaped = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const styled = (text: string) =>
  escaped(text)
    .replace(/\*\*(.+?)\*\*/g, '<tspan font-weight="bold" fill="#cf222e">$1</tspan>')
    .replace(/`(.+?)`/g, '<tspan font-family="monospace" font-size="13">$1</tspan>');
const wrapped = (text: string) => text.match(new RegExp(`\\S.{0,${COLUMNS - 1}}(?= |$)`, 'g')) ?? [];

export function commentPicture(markdown: string) {
  const parts: string[] = [];
  let y = 12;
  const write = (text: string, x: number, height: number, attributes = '') =>
    parts.push(`<text x="${x}" y="${(y += height)}"${attributes}>${styled(text)}</text>`);

  for (const line of markdown.replace(/<details><summary>(.*?)<[^]*?<\/details>/g, '▸ $1').split('\n')) {
    const [, mark = '', text = ''] = /^(#+|>|-|) ?(.*)/.exec(line)!;
    const top = y;
    if (!text) y += 8;
    else if (mark.startsWith('#')) write(text, 20, 26, ` font-size="${26 - 3 * mark.length}" font-weight="bold"`);
    else for (const row of wrapped(text)) write(row, mark ? 38 : 20, 21);
    if (mark === '>') parts.push(`<path d="M22 ${top + 6}V${y + 6}" stroke="#d1d9e0" stroke-width="4"/>`);
    if (mark === '-') parts.push(`<circle cx="26" cy="${top + 16}" r="2.5"/>`);
  }
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${y + 12}" font-family="Helvetica, Arial, sans-serif" font-size="14" fill="#1f2328">
<rect x="0.5" y="0.5" width="${WIDTH - 1}" height="${y + 11}" rx="6" fill="#fff" stroke="#d1d9e0"/>
${parts.join('\n')}
</svg>
`;
}
