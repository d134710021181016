/** What becomes of a statement on its way to the one node of a rehearsal, and which are never sent. */
import { classify } from '../sql/classify';
import { nameOf, Words } from '../sql/words';

/** Why the statement must not be sent. `render` refuses most of these, but a pull request can edit what it wrote. */
export function whyUnsent(sql: string): string | undefined {
  const { refusal } = classify(sql);
  if (refusal) return `It ${refusal}`;
  const { outer, tokens } = new Words(sql);
  const isWithFiles = /^(CREATE|ALTER) (BLOB TABLE|ANALYZER) /.test(outer);
  const option = tokens.find((token, i) => nameOf(token)?.endsWith('_path') && tokens[i + 1]?.text === '=');
  return isWithFiles && option ? `Its ${nameOf(option)} names a file of the cluster's nodes.` : undefined;
}

/** Every table or view that the statement may name, as `schema.name`. Its columns and keywords are among them too. */
export function namesIn(sql: string): Set<string> {
  const words = new Words(sql);
  const starts = words.tokens.flatMap((token, i) => (nameOf(token) && words.tokens[i - 1]?.text !== '.' ? i : []));
  return new Set(starts.map((i) => words.relationAt(i).join('.')));
}

const PIN = /^routing\.allocation\.(require|include|exclude)\.(.+)$/;
const KEPT_PIN = /^rehearsed_(require|include|exclude)_(.+)$/;

/** Values with which one node can hold all shards of a table, and take its writes. */
const ON_ONE_NODE: Readonly<Record<string, string>> = {
  'routing.allocation.total_shards_per_node': '-1',
  'write.wait_for_active_shards': '1',
};

export interface Pin {
  readonly kind: 'require' | 'include' | 'exclude';
  readonly attribute: string;
  readonly values: string;
}

/** The allocation filters that a table was given, from the `exclude` that it has in their place. */
export const pinsIn = (excluded: Readonly<Record<string, string>>): Pin[] =>
  Object.entries(excluded).flatMap(([name, values]) => {
    const [, kind, attribute] = KEPT_PIN.exec(name) ?? [];
    return kind && attribute && values ? { kind: kind as Pin['kind'], attribute, values } : [];
  });

/** Where `INTO n SHARDS` belongs in a CREATE TABLE that lacks it, and what has to come before it. */
function shardsClause({ outer, outerAt, tokens }: Words): { at: number; words: string } | undefined {
  const [head] = /^CREATE TABLE (IF NOT EXISTS )?\S+( \. \S+)* \( \)/.exec(outer) ?? [];
  if (!head || / INTO /.test(outer.slice(head.length))) return undefined;
  const [clustered] = /^.* CLUSTERED BY \( \)/.exec(outer) ?? [];
  const last = tokens[outerAt[(clustered ?? head).split(' ').length - 1]!]!;
  return { at: last.at + 1, words: clustered ? 'INTO' : 'CLUSTERED INTO' };
}

/**
 * A table gets the number of shards that it would have on the real nodes. A filter, which would leave its shards with no
 * node, becomes the exclusion of an attribute that no node has. So it follows the table, and can be read back.
 */
export function forOneNode(sql: string, dataNodes: number): string {
  const words = new Words(sql);
  if (!/^(CREATE|ALTER) (BLOB )?TABLE /.test(words.outer) || / AS /.test(words.outer.replace(/^ALTER .*/, '')))
    return sql;
  const edits: { at: number; length: number; text: string }[] = [];
  for (const [i, token] of words.tokens.entries()) {
    const name = token.kind === 'name' ? nameOf(token)! : '';
    const [, kind, attribute] = PIN.exec(name) ?? [];
    const [sign, value] = [words.tokens[i + 1], words.tokens[i + 2]];
    if (kind) {
      const text = `"routing.allocation.exclude.rehearsed_${kind}_${attribute!.replaceAll('"', '""')}"`;
      edits.push({ at: token.at, length: token.text.length, text });
    } else if (Object.hasOwn(ON_ONE_NODE, name) && sign?.text === '=' && /^'?(\d+|all)'?$/i.test(value?.text ?? ''))
      edits.push({ at: value!.at, length: value!.text.length, text: ON_ONE_NODE[name]! });
  }
  const clause = dataNodes > 2 ? shardsClause(words) : undefined;
  if (clause) edits.push({ at: clause.at, length: 0, text: ` ${clause.words} ${2 * dataNodes} SHARDS` });
  return edits
    .sort((a, b) => b.at - a.at)
    .reduce((text, edit) => text.slice(0, edit.at) + edit.text + text.slice(edit.at + edit.length), sql);
}
