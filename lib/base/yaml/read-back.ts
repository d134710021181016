/**
 * Reads back a document that write.ts wrote, several times as fast as a general parser can.
 *
 * It does not have to know YAML, and is never trusted: its result counts only if writing that gives the very same text.
 * Since any parser reads what write.ts writes as the value that was written, any parser would give this result too.
 */
import { toYaml } from './write';

const QUOTED_KEY = /"(?:[^"\\]|\\.)*":/y;
const WORDS = new Map<string, unknown>([
  ['true', true],
  ['false', false],
  ['null', null],
]);

function indentOf(line: string): number {
  let column = 0;
  while (line[column] === ' ') column++;
  return column;
}

/** Where the colon after the key at `column` is, or -1 if there is no key. Text without quotes has no spaces. */
function colonOf(line: string, column: number): number {
  if (line[column] === '"') {
    QUOTED_KEY.lastIndex = column;
    return QUOTED_KEY.test(line) ? QUOTED_KEY.lastIndex - 1 : -1;
  }
  const space = line.indexOf(' ', column);
  const last = (space < 0 ? line.length : space) - 1;
  return line[last] === ':' ? last : -1;
}

const isJson = (text: string): boolean => '"[{-0123456789'.includes(text[0]!);
const inline = (text: string): unknown =>
  isJson(text) ? JSON.parse(text) : text.length <= 5 && WORDS.has(text) ? WORDS.get(text) : text;

class Reader {
  private next = 0;

  constructor(private readonly lines: readonly string[]) {}

  private goesOnAt(column: number): boolean {
    return this.next < this.lines.length && indentOf(this.lines[this.next]!) === column;
  }

  /** The value that starts at this column of the next line. */
  value(column: number): unknown {
    const line = this.lines[this.next]!;
    if (line.startsWith('- ', column)) {
      const list: unknown[] = [];
      do list.push(this.value(column + 2));
      while (this.goesOnAt(column));
      return list;
    }
    this.next++;
    if (colonOf(line, column) < 0) return this.scalar(line.slice(column), column);
    const map: Record<string, unknown> = {};
    this.entry(map, line, column);
    while (this.goesOnAt(column)) this.entry(map, this.lines[this.next++]!, column);
    return map;
  }

  private entry(map: Record<string, unknown>, line: string, column: number): void {
    const colon = colonOf(line, column);
    const key = String(inline(line.slice(column, colon)));
    map[key] = colon === line.length - 1 ? this.value(column + 2) : this.scalar(line.slice(colon + 2), column + 2);
  }

  private scalar(text: string, indent: number): unknown {
    if (text !== '|' && text !== '|-') return inline(text);
    const body: string[] = [];
    for (let line; (line = this.lines[this.next]) !== undefined && (!line || indentOf(line) >= indent); this.next++)
      body.push(line.slice(indent));
    return body.join('\n') + (text === '|' ? '\n' : '');
  }
}

/** The value of a document without its `---`, or undefined if write.ts would not have written it just so. */
export function readBack(text: string): unknown {
  try {
    const value = new Reader(text.slice(0, -1).split('\n')).value(0);
    return toYaml(value) === text ? value : undefined;
  } catch {
    return undefined;
  }
}
