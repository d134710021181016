import { parse } from 'yaml';

const LINE = /write "(\w+: [^"]*)" under (spec(?:\.\w+|\[\d+\])*)/g;

/** The ids with which to accept that public addresses connect without TLS. */
export const plaintextIds = (printed: string) => printed.match(/(?<=add )public-plaintext-[\w-]+/g) ?? [];

/** A refusal names its cluster, and goes on in indented lines. An error names a file, which is taken to be this one. */
const messagesFor = ({ metadata: { namespace, name } }: any, printed: string) =>
  printed
    .split(/\n(?=\S)/)
    .filter((message) => new RegExp(`^\\S*(${namespace}/${name}: Refused|: error:)`).test(message));

/** Writes into a cluster file, word for word, the lines that a refused render has printed to keep it as it is. */
export function addPrintedLines(file: any, printed: string) {
  const text = messagesFor(file, printed).join('\n');
  for (const [, line, under] of text.matchAll(LINE)) {
    const parent = under!.match(/\w+/g)!.reduce((map, key) => (map[key] ??= {}), file);
    Object.assign(parent, parse(line!));
  }
  for (const id of plaintextIds(text)) (file.spec.accept ??= []).push(id);
}
