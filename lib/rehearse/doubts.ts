/** Decides whether a failure would also happen on the real cluster, or only because the rehearsal lacks its rows or tables. */
import { distance } from '../base/nearest';
import { classify } from '../sql/classify';
import { nameOf, Words } from '../sql/words';
import type { Catalog, Column, Relation } from './catalog';
import { MADE_UP } from './rows';
import { namesIn } from './statements';

/** Errors that another value in a row would not cause. */
const OF_A_VALUE =
  /DuplicateKey|Cannot cast value|too long|out of range|overflow|by zero|domain|Illegal \w+ character|more than 1 row|it wrote \d+ of|Polyglot|ScriptException/i;
/** No made-up value is NULL, but these give NULL for some values. */
const GIVES_NULL =
  /\b(try_cast|case|if|nullif|left|right|full|lag|lead|nth_value|(regexp|array|stddev)\w*|variance|filter)\b|\[|\w.*\(\s*select\b/is;
/** Without groups, these give NULL if no row matches. */
const AGGREGATE = /^(?!.*\bgroup\s+by\b).*\b(sum|min|max|avg|mean|arbitrary|percentile|\w+_(agg|by))\s*\(/is;
/** What an assertion gives when it is sound and does not hold. */
const UNTRUE = /^it returned (\[\[(false|null)]]|\w+ rows)$/;

/** With its line, which counts from the statement's first, and its words. */
export const SYNTAX_ERROR = /^\w+Exception\[line (\d+):\d+: (.*)\]$/s;

const ON_OTHER_ROWS = 'That may differ on the real rows.';

/** The part of a statement that reads rows. */
function queryOf(sql: string): string {
  const { source, writes, expects } = classify(sql);
  if (source && source.kind !== 'update') return sql.slice(source.spans[0], source.spans[1]);
  return (writes || expects === true) && !new Words(sql).outer.startsWith('INSERT ') ? sql : '';
}

const LITERAL = /^(- )?('|\d+( \. \d+)?|NULL|TRUE|FALSE)( AS \S+)?$/;

/** For each column that an UPDATE sets or an INSERT lists, whether it gets a literal. */
function assignmentsIn(sql: string): Map<string | undefined, boolean> {
  const words = new Words(sql);
  const [, head, list] = /^(UPDATE .*? SET )(.*?)( WHERE .*)?$/.exec(words.outer) ?? [];
  if (head && list) {
    let at = head.split(' ').length - 1;
    return new Map(
      list.split(' , ').map((each) => {
        const column = nameOf(words.tokens[words.outerAt[at]!]);
        at += each.split(' ').length + 1;
        return [column, LITERAL.test(each.replace(/^\S+ = /, ''))];
      }),
    );
  }
  const [from, to] = classify(sql).source?.spans ?? [];
  const { tokens } = new Words(sql.slice(0, from ?? 0));
  const columns = tokens.flatMap((token, i) => (/^[(,]$/.test(tokens[i - 1]?.text ?? '') ? [nameOf(token)] : []));
  const query = new Words(sql.slice(from, to).replace(/^\((.*)\)$/s, '$1')).outer;
  const items = (/^SELECT (?!.* UNION )(?:DISTINCT )?(.*?) FROM /.exec(query)?.[1] ?? '').split(' , ');
  return new Map(columns.map((column, i) => [column, items.length === columns.length && LITERAL.test(items[i]!)]));
}

/** Whether an error that came while rows were read would come with any other rows too. */
function failsOnEveryRow(sql: string, query: string, detail: string): boolean {
  const assigned = assignmentsIn(sql);
  const check = /CHECK ?\((.*)\) for values/s.exec(detail)?.[1];
  if (check) return [...check.matchAll(/"([^"]+)"/g)].every(([, column]) => assigned.get(column));
  if (/must not be null/i.test(detail)) {
    const column = /"(\w+)" must not/.exec(detail)?.[1];
    const isFixed = column !== undefined && assigned.size > 0 && assigned.get(column) !== false;
    return isFixed || !(GIVES_NULL.test(query) || AGGREGATE.test(query));
  }
  const value = /Cannot cast value `(.*?)`|'(.*?)' is too long/s.exec(detail)?.slice(1).join('');
  if (value !== undefined) return sql.includes(`'${value}'`);
  if (detail.includes('by zero')) return /[/%]\s*0(?![\d.])/.test(sql);
  return !OF_A_VALUE.test(detail) && (!MADE_UP.test(detail) || MADE_UP.test(sql));
}

/** The tables of which CrateDB says that it knows none. Where it lacks a whole schema, it names only that. */
function missingIn(sql: string, detail: string): string[] {
  const [, kind, name] = /(Relation|Schema) '(.+?)' unknown/.exec(detail) ?? [];
  const bare = name?.replaceAll('"', '') ?? '';
  if (kind === 'Relation') return [['doc', ...bare.split('.')].slice(-2).join('.')];
  return kind ? [...namesIn(sql)].filter((each) => each.startsWith(`${bare}.`)) : [];
}

/** Whether a write can add this column to one of the tables. */
function mayBeAdded(name: string, tables: readonly Relation[], declared: readonly Column[]): boolean {
  const parent = declared.findLast((each) => name.startsWith(`${each.name}['`));
  return parent
    ? parent.type.startsWith('object') && parent.details.policy !== 'strict'
    : tables.some(({ isDynamic }) => isDynamic);
}

/** Whether it is an UPDATE that gives every row the same values. */
export function setsConstants(sql: string): boolean {
  const words = new Words(sql);
  if (!words.outer.startsWith('UPDATE ')) return false;
  const list = words.tokens.slice(words.find(/(?<=^UPDATE .*[^.] )SET /) + 1, words.find(/(?<= )WHERE /));
  return list.every((token, i) => {
    const [before = ',', after] = [list[i - 1]?.text, list[i + 1]?.text];
    const isTarget = before === ',' && (after === '=' || after === '[');
    return !nameOf(token) || isTarget || /^(null|true|false|\d\w*)$/i.test(token.text);
  });
}

export const isPlainInsert = (sql: string): boolean => /^INSERT (?!.* ON CONFLICT )/.test(new Words(sql).outer);

/** Each follows "it has passed here, but". */
export const RISKS = {
  rows: 'a real row can still fail it: by a key, a check, a NULL, a cast or a division.',
  key: 'it fails if a real row has one of these keys.',
  assertion: 'the real rows decide whether the assertion holds.',
  column: 'it fails if an application has added that column, since the policy there is dynamic.',
} as const;

type Risk = keyof typeof RISKS;

export class Doubts {
  /** Set if the real cluster has tables that no migration creates, of any name. */
  hasOtherTables = false;
  /** What the merged commit names, or a statement that was left out. The real cluster may have it. */
  private readonly named = new Set<string>();
  private readonly existed = new Map<string, Relation>();
  /** The tables and views whose real rows are not those of the rehearsal. */
  private readonly live = new Set<string>();

  name(names: Iterable<string>): void {
    for (const name of names) this.named.add(name);
  }

  /** Call it with all that an application can have written to by now. */
  inUse({ relations }: Catalog): void {
    for (const [name, relation] of relations) {
      this.live.add(name);
      if (!this.existed.has(name)) this.existed.set(name, relation);
    }
  }

  /** Follows rows into the tables that a statement copies them to, and a table to its new name. */
  sent(sql: string): void {
    if (!this.readsLive(sql)) return;
    const words = new Words(sql);
    for (const [i, { text }] of words.tokens.entries())
      if (/^(into|update|view|table|to|exists)$/i.test(text)) this.live.add(words.relationAt(i + 1).join('.'));
    this.live.add(classify(sql).takes?.join('.') ?? '');
  }

  /** A statement that did not run leaves its tables unknown, and their rows too. */
  skipped(sql: string): void {
    const { writes, expects } = classify(sql);
    if (expects !== true) this.name(namesIn(sql));
    if (writes) this.live.add(writes.join('.'));
  }

  /** Whether the real cluster may have this table, although the rehearsal does not. */
  mayExist(name: string): boolean {
    return !this.existed.has(name) && (this.hasOtherTables || this.named.has(name));
  }

  /** Why the statement may work on the real cluster, although CrateDB has said `detail` here. */
  about(sql: string, detail: string, now: Catalog): string | undefined {
    if (SYNTAX_ERROR.test(detail)) return undefined;
    const missing = missingIn(sql, detail);
    if (missing.length > 0)
      return missing.every((name) => this.mayExist(name))
        ? `No migration that ran here creates ${missing.join(' or ')}.`
        : undefined;
    const column = /Column (.+?) unknown|does not contain the key `(.+?)`/.exec(detail);
    if (column) return this.aboutColumn(sql, column[1], now);
    if (detail.includes('PartitionUnknown')) return this.readsLive(sql) ? ON_OTHER_ROWS : undefined;
    const query = queryOf(sql);
    const isDuplicate = /DuplicateKey|^it wrote \d+ of/.test(detail);
    if (!this.readsLive(query))
      return isDuplicate && MADE_UP.test(sql) && this.readsLive(sql) ? ON_OTHER_ROWS : undefined;
    if (detail.startsWith('it returned ')) return UNTRUE.test(detail) ? ON_OTHER_ROWS : undefined;
    return failsOnEveryRow(sql, query, detail) ? undefined : ON_OTHER_ROWS;
  }

  /** What can still fail the statement on the real cluster, although it has passed here. */
  risk(sql: string): Risk | undefined {
    const { source, writes, expects } = classify(sql);
    const words = new Words(sql);
    if (expects === true) return this.readsLive(sql) ? 'assertion' : undefined;
    if (/^ALTER TABLE .* ADD /.test(words.outer)) return this.addsToDynamic(words) ? 'column' : undefined;
    if (source && !setsConstants(sql) && this.readsLive(queryOf(sql))) return 'rows';
    const mayHaveKey = this.existed.get(writes?.join('.') ?? '')?.columns.some(({ isNullable }) => !isNullable);
    return mayHaveKey && isPlainInsert(sql) ? 'key' : undefined;
  }

  private addsToDynamic(words: Words): boolean {
    const table = this.existed.get(words.relationAt(words.find(/(?<=^ALTER TABLE (ONLY )?)(?!ONLY )/)).join('.'));
    return words.outerAt.some((at) => {
      const [add, ...rest] = words.tokens.slice(at);
      if (!table || !/^add$/i.test(add!.text)) return false;
      const [root, ...keys] = /^column$/i.test(rest[0]?.text ?? '') ? rest.slice(1) : rest;
      let name = nameOf(root) ?? '';
      for (let i = 0; keys[i]?.text === '[' && keys[i + 1]?.kind === 'string'; i += 3) name += `[${keys[i + 1]!.text}]`;
      return mayBeAdded(name, [table], table.columns);
    });
  }

  /** An application adds columns to a dynamic table or object just by writing them. */
  private aboutColumn(sql: string, given: string | undefined, now: Catalog): string | undefined {
    const doubt = 'An application may have added that column, since the policy there is dynamic.';
    if (given === undefined) return doubt;
    const name = given.replaceAll('"', '').replace(/^[^[]*\./, '');
    const tables = [...namesIn(sql)].flatMap((each) => (this.live.has(each) && now.relations.get(each)) || []);
    const declared = tables
      .flatMap((table) => [table, this.existed.get(table.name) ?? table])
      .flatMap((t) => t.columns);
    // One that has gone, or a slip for one that is there.
    if (declared.some((each) => distance(each.name, name) <= (name.replace(/.*\['|'\]/g, '').length > 4 ? 2 : 0)))
      return undefined;
    return mayBeAdded(name, tables, declared) ? doubt : undefined;
  }

  private readsLive(sql: string): boolean {
    return [...namesIn(sql)].some((name) => this.live.has(name) || name.startsWith('sys.'));
  }
}
