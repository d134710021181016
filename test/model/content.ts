/** What a database or a snapshot holds, as a sorted list of paths: `notes`, `notes/7` and `events/2024-01-01/8`. */
export type Content = readonly string[];

export const union = (...all: Content[]): Content => [...new Set(all.flat())].sort();

/** Each entry of `taken` takes away only one, so that a doubled row is left over. */
export function minus(all: Content, taken: Content): Content {
  const left = [...taken];
  return all.filter((path) => !left.includes(path) || !left.splice(left.indexOf(path), 1));
}

/** A table with its rows, or the rows of a partition. */
export const under = (content: Content, prefix: string): Content =>
  content.filter((path) => path === prefix || path.startsWith(`${prefix}/`));

export const rowsOf = (content: Content): Content => content.filter((path) => path.includes('/'));

export const tableOf = (path: string) => path.split('/')[0]!;

export const dayOf = (row: string) => row.split('/')[1]!;

export const idOf = (row: string) => Number(row.split('/').at(-1));

/** Nothing if the two are the same. */
export function difference(expected: Content, found: Content) {
  const [missing, extra] = [minus(expected, found), minus(found, expected)];
  const parts = [missing.length > 0 && `lacks ${missing.join(' ')}`, extra.length > 0 && `also has ${extra.join(' ')}`];
  return parts.filter(Boolean).join(', and ') || undefined;
}
