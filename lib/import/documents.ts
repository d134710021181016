/**
 * Reads saved objects as kubectl does, because they were written for kubectl. Cluster files have a stricter reader.
 * No message quotes the text, since a chart's output holds its Secrets.
 */
import { isCollection, isScalar, parseAllDocuments, visit, type Document, type ScalarTag } from 'yaml';
import { decodeUtf8 } from '../base/text';
import { syntaxMessage, whyNotYaml, withLineFeeds } from '../base/yaml/mistakes';

const scalar = (type: string, test: RegExp, resolve: (text: string) => unknown): ScalarTag => ({
  tag: `tag:yaml.org,2002:${type}`,
  default: true,
  test,
  resolve,
});

/** What kubectl keeps of YAML 1.1. Dates and numbers with colons are text to it. */
const KUBECTL_SCALARS = [
  scalar('bool', /^(y|Y|yes|Yes|YES|on|On|ON)$/, () => true),
  scalar('bool', /^(n|N|no|No|NO|off|Off|OFF)$/, () => false),
  scalar('int', /^[-+]?(0b[01_]+|0o[0-7_]+|0x[\da-fA-F_]+|0[0-7_]+|[1-9][\d_]*)$/, (text) => {
    const digits = text.replace(/[-+_]/g, '').replace(/^0(?=\d)/, '0o');
    return Number(digits) * (text.startsWith('-') ? -1 : 1);
  }),
];

/** Far above what a chart repeats, and far below what would exhaust memory. */
const MOST_ALIASES = 10_000;

/** JSON objects may follow each other with no separator, as `jq` prints them. Undefined for any other text. */
function jsonStream(text: string): unknown[] | undefined {
  if (!text.trimStart().startsWith('{')) return undefined;
  const separated = text.replace(/"(?:[^"\\]|\\.)*"|\}\s*\{/g, (token) => (token.startsWith('}') ? '},{' : token));
  try {
    return JSON.parse(`[${separated}]`) as unknown[];
  } catch {
    return undefined;
  }
}

/** A quoted text, a comment or a bracket. A quote within a word is a mere character. */
const FLOW_TOKEN = /(?<![^\s,:[{])(?:'(?:[^']|'')*'|"(?:[^"\\]|\\[^])*")|(?<=\s)#.*|[[\]{}]/g;

/** The quoted text, or the list or map in brackets, that `text` begins with. */
function flowValue(text: string): string | undefined {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(FLOW_TOKEN)) {
    depth += Number(/^[[{]/.test(token)) - Number(/^[\]}]/.test(token));
    if (depth === 0) return /^['"]/.test(text) && index > 0 ? undefined : text.slice(0, index + token.length);
  }
  return undefined;
}

/**
 * YAML wants every line of a value in quotes or brackets indented past its key, and kubectl does not. That indentation
 * means nothing, so it is added to the value at which the document's first error is. Undefined if that is not the cause.
 */
function reindented(text: string, document: Document): string | undefined {
  let start = -1;
  visit(document, {
    Node: (_, node) => {
      const isFlow = isCollection(node) ? node.flow : isScalar(node) && node.type?.startsWith('QUOTE');
      if (!isFlow) return undefined;
      if (node.range![0] < document.errors[0]!.pos[0]) start = Math.max(start, node.range![0]);
      return visit.SKIP;
    },
  });
  const value = start < 0 ? undefined : flowValue(text.slice(start));
  if (!value || /^(---|\.\.\.)(\s|$)/m.test(value)) return undefined;
  const margin = ' '.repeat(start - text.lastIndexOf('\n', start));
  const indented = value.replace(/\n[ \t]*/g, `\n${margin}`);
  return indented === value ? undefined : text.slice(0, start) + indented + text.slice(start + value.length);
}

const parsed = (text: string): Document.Parsed[] =>
  parseAllDocuments(text, {
    schema: 'core',
    customTags: (tags) => [...KUBECTL_SCALARS, ...tags],
    merge: true,
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'error',
  });

function yamlStream(text: string, name: string): unknown[] {
  const documents = parsed(text);
  const lineAt = (offset: number): number => text.slice(0, offset).split('\n').length;
  const invalid = (line: number, what: string): Error =>
    new Error(`${name}:${line}: ${what} Or save the objects again with kubectl get -o yaml.`);
  const broken = documents.find(({ errors }) => errors.length > 0);
  if (broken) {
    const mended = reindented(text, broken);
    if (mended) return yamlStream(mended, name);
    const { code, pos } = broken.errors[0]!;
    const line = lineAt(pos[0]);
    // A ConfigMap elsewhere in the file may well hold a template or a code fence.
    const cause = whyNotYaml(text.split('\n')[line - 1]!);
    throw invalid(line, cause?.message ?? syntaxMessage(code));
  }
  return documents.map((document): unknown => {
    try {
      return document.toJS({ maxAliasCount: MOST_ALIASES });
    } catch {
      throw invalid(
        lineAt(document.range[0]),
        'this document has an alias without an anchor, or too many aliases. Write its values out.',
      );
    }
  });
}

/** Of a key that is given twice, the last value counts. `name` is the file's name in errors. */
export function readDocuments(bytes: Buffer, name: string): unknown[] {
  const text = withLineFeeds(decodeUtf8(bytes, name));
  return jsonStream(text) ?? yamlStream(text, name);
}
