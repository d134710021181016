/** Reads folders of rendered manifests: those of `render -o`, and those of `cdk8s synth`. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadDocuments } from '../base/yaml/load';
import { readBack } from '../base/yaml/read-back';
import { MANAGER } from '../kube/names';
import { ACCEPT_FILE } from '../plan';

/** Git on Windows may have checked a file out with CRLF. */
export const sameText = (stored: Buffer, bytes: Buffer): boolean =>
  stored.equals(bytes) ||
  (stored.includes('\r\n') && stored.toString().replaceAll('\r\n', '\n') === bytes.toString().replaceAll('\r\n', '\n'));

function parsed(file: string, text: string): unknown[] {
  const value = text.startsWith('---\n') ? readBack(text.slice('---\n'.length)) : undefined;
  if (value !== undefined) return [value];
  try {
    return loadDocuments(text);
  } catch {
    // The parser's own message quotes the text, which may be a Secret.
    throw new Error(`${file} is not valid YAML. If it has a merge conflict, take either side and render again.`);
  }
}

/** The text of each document, with its `---`. */
export function documentsOf(content: string): string[] {
  const starts = [0];
  for (let at = content.indexOf('\n---'); at >= 0; at = content.indexOf('\n---', at + 1))
    if (/\s/.test(content.charAt(at + 4))) starts.push(at + 1);
  return starts.map((start, i) => content.slice(start, starts[i + 1]));
}

/**
 * The objects in a file that may be ours. Other documents are not even parsed: they may be templates.
 * `known` keeps what each document held, since most of them are the same before and after a change.
 */
export function* objectsIn(
  file: string,
  content = readFileSync(file, 'utf8'),
  known?: Map<string, unknown[]>,
): Iterable<unknown> {
  for (const text of documentsOf(content)) {
    if (!text.includes(MANAGER) || !text.includes('managed-by')) continue;
    const objects = known?.get(text) ?? parsed(file, text);
    known?.set(text, objects);
    for (const object of objects as ({ items?: unknown } | null)[])
      yield* Array.isArray(object?.items) ? object.items : [object];
  }
}

function idsIn(folder: string): string[] {
  const file = join(folder, ACCEPT_FILE);
  const text = existsSync(file) ? readFileSync(file, 'utf8').replace(/#.*/g, '') : '';
  return text.match(/[\w-]+(\/[\w-]+)*/g) ?? [];
}

/** The ids in a rendered folder's `.accept`, and those in each environment's, which hold for that one alone. */
export const acceptedIn = (folder: string, environments: Iterable<string>): string[] => [
  ...idsIn(folder),
  ...[...new Set(environments)]
    .filter(Boolean)
    .flatMap((environment) => idsIn(join(folder, environment)).map((id) => `${environment}/${id}`)),
];
