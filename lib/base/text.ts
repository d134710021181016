/** Text from a file, and for a terminal. */

const NAMED: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** A value from the database must not move the cursor or break a row. */
export const printable = (text: string): string =>
  text.replace(/\p{Cc}/gu, (code) => NAMED[code] ?? `\\x${code.charCodeAt(0).toString(16).padStart(2, '0')}`);

/** Aligned columns. The first row is the heading. */
export function columns(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(printable));
  const widths = (cells[0] ?? []).map((_, i) => cells.reduce((most, row) => Math.max(most, row[i]!.length), 0));
  const line = (row: string[]): string => row.map((cell, i) => cell.padEnd(widths[i]!)).join('  ');
  return cells.map((row) => line(row).trimEnd()).join('\n');
}

/** The first few names, and how many more there are. */
export const someOf = (names: readonly string[], most = 5): string =>
  names.slice(0, most).join(', ') + (names.length > most ? ` and ${names.length - most} more` : '');

/** A character as `U+00A0`, since it may be invisible or look like another. */
export const codePointOf = (character: string): string =>
  `U+${character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`;

/** The text of a file, without its byte order mark. `name` is the file's name in the error. */
export function decodeUtf8(bytes: Buffer, name: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${name} is not UTF-8 text. Save it as UTF-8.`);
  }
}
