/** Text for a terminal. */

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
