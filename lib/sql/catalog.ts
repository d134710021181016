/** Tracks the tables and views that a series of statements leaves, from their text alone. */
import type { SqlStatement } from '../../sidecar/shared/migrations';
import { classify, type Verdict } from './classify';
import { alteredSettings, tableDefinition, type TableDefinition } from './tables';
import { Words } from './words';

export interface Relation extends TableDefinition {
  /** The statement that made it, or else the name that it had first. It stays the same under any name. */
  readonly origin: SqlStatement | string;
  /** Absent if no statement has made it. It may exist all the same, since applications make tables too. */
  readonly kind?: 'table' | 'view';
  /** The names in a view's query. */
  readonly reads?: readonly string[];
}

/** A name that stands for something else after a statement, or for nothing. */
export interface Move {
  /** As `schema.table`. Neither part can hold a dot. */
  readonly name: string;
  readonly before?: Relation;
  readonly after?: Relation;
}

const SWAP = /^ALTER CLUSTER SWAP TABLE\b/;
const VIEW = /^CREATE( OR REPLACE)? VIEW\b/;
const DROP_VIEW = /^DROP VIEW( IF EXISTS)?\b/;
const ALTER = /^ALTER TABLE( ONLY)?\b/;

export const nameAt = (path: readonly string[]): string => path.join('.');

export class Catalog {
  /** A name that is known to be free has no value. */
  readonly #names: Map<string, Relation | undefined>;

  constructor(earlier?: Catalog) {
    this.#names = new Map(earlier ? earlier.#names : []);
  }

  static of(files: readonly { readonly statements: readonly SqlStatement[] }[] = []): Catalog {
    const catalog = new Catalog();
    for (const { statements } of files) for (const statement of statements) catalog.apply(statement);
    return catalog;
  }

  /** Undefined only if a statement has freed the name. */
  get(name: string): Relation | undefined {
    return this.#names.has(name) ? this.#names.get(name) : { origin: name };
  }

  /** All that a statement has made or changed, and that is still there. */
  get relations(): [name: string, relation: Relation][] {
    return [...this.#names].filter((entry): entry is [string, Relation] => entry[1] !== undefined);
  }

  /** These names, and all that are read through those which are views. */
  behind(names: readonly string[]): string[] {
    const found = new Set(names);
    for (const name of found) for (const read of this.get(name)?.reads ?? []) found.add(read);
    return [...found];
  }

  /** Takes the statement to succeed. */
  apply(statement: SqlStatement, known?: Verdict): Move[] {
    if (!/^(CREATE|ALTER|DROP)\b/i.test(statement.sql)) return [];
    const verdict = known ?? classify(statement.sql);
    const moves = verdict.refusal ? [] : this.#movesOf(statement, verdict);
    for (const { name, after } of moves) this.#names.set(name, after);
    return moves.filter(({ before, after }) => before?.origin !== after?.origin);
  }

  #movesOf(origin: SqlStatement, { creates, frees = [], takes }: Verdict): Move[] {
    const words = new Words(origin.sql);
    const { outer } = words;
    const nameAfter = (start: RegExp): string => nameAt(words.relationAt(start.exec(outer)![0].split(' ').length));
    const move = (name: string, after?: Relation): Move => ({ name, before: this.get(name), after });
    /** A name that no statement has used was free, or this one would fail. */
    const take = (name: string, after?: Relation): Move => ({ name, before: this.#names.get(name), after });

    if (creates) {
      const made = take(nameAt(creates), { origin, kind: 'table', ...tableDefinition(words) });
      return made.before && outer.startsWith('CREATE TABLE IF NOT EXISTS ') ? [] : [made];
    }
    if (takes && frees[0]) return [move(nameAt(frees[0])), take(nameAt(takes), this.get(nameAt(frees[0])))];
    if (SWAP.test(outer)) {
      const [source, target] = [nameAfter(SWAP), nameAt(words.relationAt(words.find(/(?<= )TO /) + 1))];
      const isDropped = words.hasSetting('drop_source', /^(?!false$)/i);
      return [move(source, isDropped ? undefined : this.get(target)), move(target, this.get(source))];
    }
    if (VIEW.test(outer)) return [take(nameAfter(VIEW), { origin, kind: 'view', reads: words.sources().map(nameAt) })];
    if (DROP_VIEW.test(outer)) {
      const commas = words.outerAt.filter((at) => words.tokens[at]!.text === ',');
      return [nameAfter(DROP_VIEW), ...commas.map((at) => nameAt(words.relationAt(at + 1)))].map((name) => move(name));
    }
    if (ALTER.test(outer)) {
      const table = this.get(nameAfter(ALTER));
      // After a change of its columns, nothing more is said about them.
      const columns = / (DROP|RENAME) /.test(outer) && { columns: undefined, partitionedBy: undefined };
      return [move(nameAfter(ALTER), table && { ...table, ...columns, settings: alteredSettings(table, words) })];
    }
    const inSchema = (schema: string): string[] =>
      [...this.#names.keys()].filter((name) => name.startsWith(`${schema}.`));
    return frees.flatMap((path) => (path.length > 1 ? nameAt(path) : inSchema(path[0]!))).map((name) => move(name));
  }
}
