/** The tokens of one statement, without spaces and comments, and the few questions that are asked of them. */
import { isBlank, tokensOf, type Token } from '../../sidecar/shared/sql-tokens';

const DEFAULT_SCHEMA = 'doc';

/** A name as CrateDB stores it. */
export function nameOf(token: Token | undefined): string | undefined {
  if (token?.kind === 'word') return token.text.toLowerCase();
  return token?.kind === 'name' ? token.text.slice(1, -1).replaceAll('""', '"') : undefined;
}

/** Without its quotes. Escapes stay as written. */
export const contentOf = ({ text }: Token): string => text.replace(/^(e?'|\$\w*\$)|('|\$\w*\$)$/gi, '');

export class Words {
  readonly tokens: readonly Token[];
  /** What stands outside all brackets, in upper case with one space between. A string is `'`, and a quoted name `"`. */
  readonly outer: string;
  /** For each word of `outer`, the index of its token. */
  readonly outerAt: readonly number[];

  constructor(sql: string | readonly Token[]) {
    this.tokens = typeof sql === 'string' ? [...tokensOf(sql)].filter((token) => !isBlank(token)) : sql;
    const outer: string[] = [];
    const outerAt: number[] = [];
    let depth = 0;
    for (const [i, { kind, text }] of this.tokens.entries()) {
      if (text === ')') depth--;
      if (depth <= 0) outer.push(kind === 'string' ? "'" : kind === 'name' ? '"' : text.toUpperCase());
      if (depth <= 0) outerAt.push(i);
      if (text === '(') depth++;
    }
    this.outer = outer.join(' ');
    this.outerAt = outerAt;
  }

  /** The index of the token at which the pattern first matches `outer`, or else the number of tokens. */
  find(pattern: RegExp): number {
    const at = this.outer.search(pattern);
    return (at < 0 ? undefined : this.outerAt[this.outer.slice(0, at).split(' ').length - 1]) ?? this.tokens.length;
  }

  /** The offsets in the text of the tokens from one index up to another. */
  span(from: number, to = this.tokens.length): number[] {
    const [first, last] = [this.tokens[from], this.tokens[to - 1]];
    return first && last && from < to ? [first.at, last.at + last.text.length] : [0, 0];
  }

  /** The schema and the name that start at this token. A catalog before them is left out. */
  relationAt(index: number): string[] {
    const parts = [nameOf(this.tokens[index]) ?? ''];
    for (let at = index; this.tokens[at + 1]?.text === '.'; at += 2) parts.push(nameOf(this.tokens[at + 2]) ?? '');
    return [DEFAULT_SCHEMA, ...parts].slice(-2);
  }

  /** Every name that stands before a dot, and so may be a schema. */
  schemas(): string[] {
    return this.tokens.flatMap((token, i) => (this.tokens[i + 1]?.text === '.' ? (nameOf(token) ?? []) : []));
  }

  /** The relations in each FROM clause, as far as can be told without a parser. */
  sources(): string[][] {
    const local = this.tokens.flatMap((token, i) => (this.is(i + 1, 'AS') && this.is(i + 2, '(') ? nameOf(token) : []));
    const found: string[][] = [];
    /** For each open bracket, the clause that it is in. The FROM of `extract` follows no SELECT. */
    const clauses = [''];
    for (const [i, token] of this.tokens.entries()) {
      const word = token.text.toUpperCase();
      const top = clauses.length - 1;
      if (word === '(') clauses.push(clauses[top] === 'FROM' && !nameOf(this.tokens[i - 1]) ? 'FROM' : '');
      else if (word === ')' && top > 0) clauses.pop();
      else if (/^(SELECT|WHERE|GROUP|ORDER|CONFLICT|VALUES)$/.test(word)) clauses[top] = word;
      else if (word === 'FROM' && clauses[top] === 'SELECT' && !this.is(i - 1, 'DISTINCT')) clauses[top] = word;
      if (clauses.at(-1) !== 'FROM' || !/^(FROM|JOIN|,|\()$/.test(word)) continue;
      const name = nameOf(this.tokens[i + 1]);
      const isFunctionOrLocal = this.is(i + 2, '(') || (!this.is(i + 2, '.') && local.includes(name));
      if (name && !isFunctionOrLocal && !/^(select|values|with)$/.test(name)) found.push(this.relationAt(i + 1));
    }
    return found;
  }

  /** Whether a setting whose name ends so gets such a value. A value that is no plain literal counts as empty. */
  hasSetting(name: string, value: RegExp): boolean {
    return this.tokens.some((token, i) => {
      const given = this.tokens[i + 2];
      if (!nameOf(token)?.endsWith(name) || !this.is(i + 1, '=') || !given) return false;
      return value.test(this.is(i + 3, ',') || this.is(i + 3, ')') ? contentOf(given) : '');
    });
  }

  private is(index: number, word: string): boolean {
    return this.tokens[index]?.text.toUpperCase() === word;
  }
}
