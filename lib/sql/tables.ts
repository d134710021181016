/** Reads columns and settings from CREATE TABLE and ALTER TABLE. */
import type { Token } from '../../sidecar/shared/sql-tokens';
import { contentOf, nameOf, type Words } from './words';

export type Settings = Readonly<Record<string, string>>;

export interface TableDefinition {
  /** The names and keywords in each column's definition. Absent, as is `partitionedBy`, where the words do not tell. */
  readonly columns?: ReadonlyMap<string, readonly string[]>;
  readonly partitionedBy?: readonly string[];
  /** By partition, which is its clause without spaces. Those of the table itself are under the empty text. */
  readonly settings?: ReadonlyMap<string, Settings>;
}

/** The items of the list whose opening bracket the pattern finds. */
function listAt(words: Words, opening: RegExp): Token[][] {
  const start = words.find(opening);
  const items: Token[][] = [[]];
  let depth = 0;
  for (const token of words.tokens.slice(start + 1, words.outerAt.find((at) => at > start) ?? 0)) {
    depth += Number(/^[([{]$/.test(token.text)) - Number(/^[)\]}]$/.test(token.text));
    if (depth === 0 && token.text === ',') items.push([]);
    else items.at(-1)!.push(token);
  }
  return items.filter((item) => item.length > 0);
}

const namesAt = (words: Words, opening: RegExp): string[] =>
  listAt(words, opening).map(([first]) => nameOf(first) ?? '');

const settingsAt = (words: Words, opening: RegExp): Settings =>
  Object.fromEntries(
    listAt(words, opening).map(([key, , ...value]) => [nameOf(key) ?? '', value.map(contentOf).join('')]),
  );

export function tableDefinition(words: Words): TableDefinition {
  const elements = listAt(words, /\(/);
  if (/ AS /.test(words.outer) || /^like$/i.test(elements[0]?.[0]?.text ?? '')) return {};
  const columns = elements.filter(([first]) => !/^(primary|index|constraint|check)$/i.test(first!.text));
  return {
    columns: new Map(
      columns.map(([first, ...rest]) => [nameOf(first) ?? '', rest.flatMap((each) => nameOf(each) ?? [])]),
    ),
    partitionedBy: namesAt(words, /(?<= PARTITIONED BY )\(/),
    settings: new Map([['', settingsAt(words, /(?<= WITH )\(/)]]),
  };
}

/** A partition starts from its table's settings. Without ONLY, a change of those holds for the partitions too. */
export function alteredSettings({ settings }: TableDefinition, words: Words): ReadonlyMap<string, Settings> {
  const [given, reset] = [settingsAt(words, /(?<= SET )\(/), namesAt(words, /(?<= RESET )\(/)];
  const altered = (old: Settings = {}): Settings =>
    Object.fromEntries(Object.entries({ ...old, ...given }).filter(([key]) => !reset.includes(key)));
  const partition = listAt(words, /(?<= PARTITION )\(/)
    .map((item) => item.map(({ text }) => text).join(''))
    .join(',');
  const next = new Map(settings);
  const isOne = partition !== '' || words.outer.startsWith('ALTER TABLE ONLY ');
  for (const key of isOne ? [partition] : ['', ...next.keys()])
    next.set(key, altered(settings?.get(key) ?? settings?.get('')));
  return next;
}
