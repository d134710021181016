/** Writes YAML that reads the same under 1.1 and 1.2. A general library takes several times as long as all the rest of a render. */

/** Starts with a letter or a slash, so it is no number, date or indicator. */
const PLAIN = /^[A-Za-z/][\w./-]*(:[\w./-]+)?$/;
/** `e3` is a number to some readers of YAML 1.1. */
const RESERVED = /^(y|n|yes|no|on|off|true|false|null|e[-+]?\d+)$/i;
/** What a reader takes for a line break, or refuses. JSON leaves these as they are. */
const UNPRINTABLE = /[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g;
/** What a literal block cannot carry, or would lose to an editor that trims lines. */
const NOT_LITERAL = /^\s|[ \t]$|[ \t]\n|\n\n$|(?![\n\t])[\p{Cc}\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]/u;

/** Text of this length is encoded once, and shared by the clusters that have it: the sidecar's code is in each. */
const SHARED_LENGTH = 16_384;
let shared = { text: '', indent: '', bytes: Buffer.alloc(0) };

function inline(text: string): string {
  if (PLAIN.test(text) && !RESERVED.test(text)) return text;
  return JSON.stringify(text).replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** The same few hundred field names make up most of every document. */
const keys = new Map<string, string>();

function keyText(key: string): string {
  let text = keys.get(key);
  if (text === undefined) keys.set(key, (text = `${inline(key)}:`));
  return text;
}

function scalar(text: string, indent: string): string {
  if (!text.includes('\n') || NOT_LITERAL.test(text)) return `${inline(text)}\n`;
  const body = text.replace(/\n(?=[^\n])/g, `\n${indent}`);
  return text.endsWith('\n') ? `|\n${indent}${body}` : `|-\n${indent}${body}\n`;
}

/** JSON writes 1e+21, which YAML 1.1 reads as text. */
const number = (value: number): string => String(value).replace(/^(-?\d+)e/, '$1.0e');

class Writer {
  private readonly chunks: Buffer[] = [];
  text = '';

  /** `opening` goes before the first line of a collection, and `space` before a value that fits on the current line. */
  write(value: unknown, indent: string, opening: string, space: string): void {
    if (typeof value === 'string') return this.string(value, indent || '  ', space);
    if (typeof value !== 'object' || value === null) {
      this.text += `${space}${typeof value === 'number' ? number(value) : value === true || value === false ? value : 'null'}\n`;
      return;
    }
    const inner = `${indent}  `;
    let before = opening;
    let empty = true;
    if (Array.isArray(value)) {
      for (const item of value) {
        this.text += `${before}- `;
        this.write(item, inner, '', '');
        before = indent;
        empty = false;
      }
    } else {
      const nested = `\n${inner}`;
      for (const key of Object.keys(value)) {
        const item = (value as Record<string, unknown>)[key];
        if (item === undefined) continue;
        this.text += before + keyText(key);
        this.write(item, inner, nested, ' ');
        before = indent;
        empty = false;
      }
    }
    if (empty) this.text += `${space}${Array.isArray(value) ? '[]' : '{}'}\n`;
  }

  private string(text: string, indent: string, space: string): void {
    this.text += space;
    if (text.length < SHARED_LENGTH) {
      this.text += scalar(text, indent);
      return;
    }
    if (shared.text !== text || shared.indent !== indent)
      shared = { text, indent, bytes: Buffer.from(scalar(text, indent)) };
    this.flush().push(shared.bytes);
  }

  toString(): string {
    return this.chunks.join('') + this.text;
  }

  flush(): Buffer[] {
    this.chunks.push(Buffer.from(this.text));
    this.text = '';
    return this.chunks;
  }
}

/** A stream of documents, in pieces that are to be written one after the other. */
export function toYamlStream(values: readonly unknown[]): Buffer[] {
  const writer = new Writer();
  for (const value of values) {
    writer.text += '---\n';
    writer.write(value, '', '', '');
  }
  return writer.flush();
}

/** One document, without `---`. */
export function toYaml(value: unknown): string {
  const writer = new Writer();
  writer.write(value, '', '', '');
  return writer.toString();
}
