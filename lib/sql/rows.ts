/** Tells how many rows a statement has to write, or which part of it can be counted to find out. */
import type { SqlStatement } from '../../sidecar/shared/migrations';
import { nameOf, Words } from './words';

type Rows = Pick<SqlStatement, 'expects' | 'source'>;

/** The length of a list of VALUES, with or without brackets around it. Undefined for any other query. */
function listed(query: Words): number | undefined {
  const { outer, tokens } = query;
  if (outer !== '( )') return /^VALUES((?: \( \)(?: ,)?)+)$/.exec(outer)?.[1]?.split(',').length;
  return listed(part(query, 1, tokens.length - 1));
}

const part = ({ tokens }: Words, from: number, to: number): Words => new Words(tokens.slice(from, to));

export function insertedRows(words: Words): Rows {
  const { tokens, outer } = words;
  let start = words.find(/(?<=^INSERT INTO \S+(?: \. \S+)* )[^.]/);
  const end = words.find(/(?<= )ON CONFLICT (\( \) )?DO /);
  let columns: string[] | undefined;
  if (tokens[start]?.text === '(' && !/^(select|values|with|\()$/i.test(tokens[start + 1]?.text ?? '')) {
    const close = words.outerAt.find((at) => at > start) ?? end;
    columns = tokens.slice(start, close).flatMap((token) => nameOf(token) ?? []);
    start = close + 1;
  }
  const [expects, spans] = [listed(part(words, start, end)), words.span(start, end)];
  if (!outer.endsWith(' DO NOTHING')) return expects ? { expects } : { source: { spans } };
  // CrateDB reports the error of a single row by itself.
  return expects === 1 ? {} : { source: { spans, kind: 'keep', columns } };
}

export function updatedRows(words: Words): Rows {
  const table = words.span(1, words.find(/(?<=^UPDATE .*[^.] )SET /));
  return { source: { spans: [...table, ...words.span(words.find(/(?<= )WHERE /))], kind: 'update' } };
}

export function copiedRows(words: Words): Rows {
  const kind = words.outer.startsWith('CREATE TABLE IF NOT EXISTS ') ? 'create' : undefined;
  return { source: { spans: words.span(words.find(/(?<= )AS /) + 1), kind } };
}
