/** Reads YAML that people wrote, within limits, and remembers the line of each value. No message quotes the text: it may be a secret. */
import { Composer, isAlias, isMap, isScalar, isSeq, Lexer, LineCounter, Parser } from 'yaml';
import type { CST, Document, ParsedNode, Scalar, YAMLMap } from 'yaml';
import type { Path } from '../problem';
import { mistakeInKey, mistakeInUnquoted, syntaxMessage, withLineFeeds } from './mistakes';

export const LIMITS = { bytes: 2 * 1024 * 1024, nesting: 64, aliasedValues: 200_000, aliasedText: 16 * 1024 * 1024 };

export interface Fault {
  readonly line: number;
  readonly path: Path;
  readonly message: string;
}

/** How `{{ x }}` reads. */
export const COLLECTION_AS_KEY = 'has a map or a list where a field name belongs. If it is text, quote it.';

/** A fault after which nothing more of the text is read. */
export class Unreadable extends Error {
  constructor(
    readonly line: number,
    message: string,
  ) {
    super(message);
  }
}

export interface YamlDocument {
  /** Undefined if the syntax is broken. */
  readonly value: unknown;
  readonly faults: readonly Fault[];
  /** The line of a value, or of the nearest one around it that exists. */
  lineOf(path: Path): number;
  /** Whether a key has nothing after it. Its value is null, as if that had been written. */
  isBlank(path: Path): boolean;
}

const TOO_DEEP = `is nested more than ${LIMITS.nesting} levels deep, or an alias contains itself. Flatten it.`;

/** Kubernetes' own objects, in which a number stays a number however it is spelled. */
const FRAGMENTS: readonly Path[number][] = ['podTemplate', 'tolerations', 'extraObjects', 'patch'];
const isFragment = (path: Path): boolean => FRAGMENTS.some((field) => path.includes(field));

/** Turns the nodes of one document into plain values. */
class Values {
  readonly faults: Fault[] = [];
  readonly offsets = new WeakMap<object, Map<string | number, number>>();
  /** The paths of the keys with nothing after them, as JSON. */
  readonly blanks = new Set<string>();
  private readonly anchors = new Map<string, ParsedNode>();
  private readonly targets = new Map<ParsedNode, ParsedNode | undefined>();
  private aliases = 0;

  constructor(
    private readonly lineAt: (offset: number) => number,
    /** What aliases have added so far, in the whole file. */
    private readonly aliased: { values: number; text: number },
  ) {}

  private fault(node: ParsedNode, path: Path, message: string): undefined {
    if (this.aliases === 0) this.faults.push({ line: this.lineAt(node.range[0]), path, message });
    return undefined;
  }

  read(node: ParsedNode | null, path: Path): unknown {
    if (!node) return null;
    if (path.length + this.aliases > LIMITS.nesting) throw new Unreadable(this.lineAt(node.range[0]), TOO_DEEP);
    if (this.aliases > 0) this.count(node);
    else if (node.anchor) this.anchors.set(node.anchor, node);
    if (isScalar(node)) return this.scalar(node, path);
    if (isMap(node)) return this.map(node, path);
    if (isSeq(node)) {
      const list = node.items.map((item, i) => this.read(item, [...path, i]));
      this.offsets.set(list, new Map(node.items.map((item, i) => [i, item.range[0]])));
      return list;
    }
    if (!this.targets.has(node)) this.targets.set(node, this.anchors.get(node.source));
    const target = this.targets.get(node);
    if (!target)
      return this.fault(node, path, 'starts with "*", but no anchor above has that name. If it is text, quote it.');
    this.aliases++;
    const value = this.read(target, path);
    this.aliases--;
    return value;
  }

  private count(node: ParsedNode): void {
    this.aliased.text += isScalar(node) ? node.range[1] - node.range[0] : 0;
    if (++this.aliased.values > LIMITS.aliasedValues || this.aliased.text > LIMITS.aliasedText) {
      throw new Unreadable(
        this.lineAt(node.range[0]),
        `is repeated by aliases past the limit of ${LIMITS.aliasedValues} values or ${LIMITS.aliasedText >> 20} MiB. Use fewer, or split the file.`,
      );
    }
  }

  private scalar(node: Scalar.Parsed, path: Path): unknown {
    const { value, source } = node;
    const mistake = node.type === 'PLAIN' && mistakeInUnquoted(source);
    if (mistake) this.fault(node, path, mistake);
    if (typeof value !== 'number') return value;
    if (/^[-+]?0\d+$/.test(source))
      this.fault(node, path, 'starts with 0, so it may be octal or decimal. Drop the 0, start with 0o, or quote it.');
    // As a number, the version 5.10 would be 5.1, and a long id would lose digits.
    return String(value) === source || isFragment(path) ? value : source;
  }

  private map(node: YAMLMap.Parsed, path: Path): Record<string, unknown> {
    const entries = new Map<string, unknown>();
    const offsets = new Map<string | number, number>();
    const merged: object[] = [];
    for (const { key, value } of node.items) {
      const name = isScalar(key) ? key.source : isAlias(key) ? this.read(key, path) : undefined;
      if (typeof name !== 'string') {
        this.fault(key, path, COLLECTION_AS_KEY);
      } else if (name === '<<' && isScalar(key) && key.type === 'PLAIN') {
        for (const source of [this.read(value, path)].flat()) {
          if (typeof source === 'object' && source !== null) merged.push(source);
          else this.fault(key, path, 'merges something that is not a map. Write <<: *anchor.');
        }
      } else if (offsets.has(name)) {
        const first = this.lineAt(offsets.get(name)!);
        this.fault(
          key,
          [...path, name],
          `is given twice, first on line ${first}. Keep one${path.length === 0 ? ', or put --- between clusters' : ' of them'}.`,
        );
      } else if (mistakeInKey(name)) {
        this.fault(key, [...path, name], mistakeInKey(name)!);
      } else if (name === '__proto__') {
        this.fault(key, [...path, name], 'cannot be used as a name. Choose another.');
      } else {
        offsets.set(name, key.range[0]);
        if (!value || (isScalar(value) && value.value === null && value.source === ''))
          this.blanks.add(JSON.stringify([...path, name]));
        entries.set(name, this.read(value, [...path, name]));
      }
    }
    for (const source of merged) {
      for (const [name, value] of Object.entries(source).filter(([each]) => !entries.has(each))) {
        entries.set(name, value);
        offsets.set(name, this.offsets.get(source)?.get(name) ?? node.range[0]);
      }
    }
    const map = Object.fromEntries(entries);
    this.offsets.set(map, offsets);
    return map;
  }
}

/** The parser, stopped as soon as the nesting passes the limit. */
function* tokens(text: string, lines: LineCounter): Iterable<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(withLineFeeds(text))) {
    yield* parser.next(lexeme);
    if (parser.stack.length > LIMITS.nesting + 2) throw new Unreadable(lines.linePos(parser.offset).line, TOO_DEEP);
  }
  yield* parser.end();
}

export function* readYaml(text: string): Iterable<YamlDocument> {
  const lines = new LineCounter();
  const lineAt = (offset: number): number => lines.linePos(offset).line;
  const aliased = { values: 0, text: 0 };
  const composer = new Composer({ uniqueKeys: false, schema: 'core', resolveKnownTags: false });
  for (const document of composer.compose(tokens(text, lines)) as Iterable<Document.Parsed>) {
    const start = document.contents?.range[0] ?? 0;
    // Later syntax errors mostly follow from the first.
    const broken = document.errors[0] ?? document.warnings.find(({ code }) => code === 'TAG_RESOLVE_FAILED');
    if (broken) {
      const line = lineAt(broken.pos[0]);
      const faults = [{ line, path: [], message: syntaxMessage(broken.code) }];
      yield { value: undefined, faults, lineOf: () => line, isBlank: () => false };
      continue;
    }
    const values = new Values(lineAt, aliased);
    const value = values.read(document.contents, []);
    const lineOf = (path: Path): number => {
      let [here, offset] = [value, start];
      for (const key of path) {
        offset = values.offsets.get(here as object)?.get(key) ?? offset;
        here = (here as Record<string | number, unknown> | null | undefined)?.[key];
      }
      return lineAt(offset);
    };
    yield { value, faults: values.faults, lineOf, isBlank: (path) => values.blanks.has(JSON.stringify(path)) };
  }
}
