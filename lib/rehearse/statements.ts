/** Rewrites statements so that they run on a rehearsal's single node, and skips those that cannot. */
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

/** The name and the arguments of the function that the statement creates, as it writes them. */
export function signatureIn(sql: string): string | undefined {
  const words = new Words(sql);
  const [from, to] = words.span(words.find(/(?<=^CREATE (OR REPLACE )?FUNCTION )/), words.find(/(?<=\) )RETURNS /));
  return sql.slice(from, to) || undefined;
}

const PIN = /^routing\.allocation\.(require|include|exclude)\.(.+)$/;
const KEPT_PIN = /^rehearsed_(require|include|exclude)_(.+)$/;

/** Values with which one node can hold all shards of a table, and take its writes. */
const ON_ONE_NODE: Readonly<Record<string, string>> = {
  'routing.allocation.total_shards_per_node': '-1',
  'write.wait_for_active_shards': '1',
};

export interface AllocationFilter {
  readonly kind: 'require' | 'include' | 'exclude';
  readonly attribute: string;
  readonly values: string;
}

/** The allocation filters that a table was given, from the `exclude` that it has in their place. */
export const allocationFiltersIn = (excluded: Readonly<Record<string, string>>): AllocationFilter[] =>
  Object.entries(excluded).flatMap(([name, values]) => {
    const [, kind, attribute] = KEPT_PIN.exec(name) ?? [];
    return kind && attribute && values ? { kind: kind as AllocationFilter['kind'], attribute, values } : [];
  });

/** The attribute that keeps a table's real number of shards, in the same way. */
export const KEPT_SHARDS = 'rehearsed_shards';

/** The number of shards that a table gets by default on the real nodes. */
export interface Shards {
  readonly count: number;
  /** Whether any statement depends on it. Otherwise one shard does as well, and takes much less time to create. */
  readonly matters: boolean;
}

interface Edit {
  readonly at: number;
  readonly length: number;
  readonly text: string;
}

/** For a CREATE TABLE that does not say how many shards it wants. */
function shardEdits({ outer, outerAt, tokens }: Words, { count, matters }: Shards): Edit[] {
  const [head] = /^CREATE TABLE (IF NOT EXISTS )?\S+( \. \S+)* \( \)/.exec(outer) ?? [];
  const isCopy = /^like$/i.test(tokens[tokens.findIndex(({ text }) => text === '(') + 1]?.text ?? '');
  if (!head || isCopy || / INTO /.test(outer.slice(head.length))) return [];
  const after = (words: string, text: string): Edit => {
    const token = tokens[outerAt[words.split(' ').length - 1]!]!;
    return { at: token.at + token.text.length, length: 0, text };
  };
  const [clustered] = /^.* CLUSTERED BY \( \)/.exec(outer) ?? [];
  const into = after(clustered ?? head, ` ${clustered ? '' : 'CLUSTERED '}INTO ${matters ? count : 1} SHARDS`);
  const [options] = /^.* WITH \(/.exec(outer) ?? [];
  const kept = `"routing.allocation.exclude.${KEPT_SHARDS}" = '${count}'`;
  return matters ? [into] : [into, options ? after(options, `${kept}, `) : after(outer, ` WITH (${kept})`)];
}

/**
 * A filter, which would leave a table's shards with no node, becomes the exclusion of an attribute that no node has. So
 * it follows the table, and can be read back.
 */
export function forOneNode(sql: string, shards: Shards): string {
  const words = new Words(sql);
  if (!/^(CREATE|ALTER) (BLOB )?TABLE /.test(words.outer) || / AS /.test(words.outer.replace(/^ALTER .*/, '')))
    return sql;
  const edits = shardEdits(words, shards);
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
  return edits
    .sort((a, b) => a.at - b.at)
    .reduceRight((text, edit) => text.slice(0, edit.at) + edit.text + text.slice(edit.at + edit.length), sql);
}
