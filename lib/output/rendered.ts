/** Reads folders of rendered manifests: those of `render -o`, and those of `cdk8s synth`. */
import { readFileSync } from 'node:fs';
import { loadDocuments } from '../base/yaml/load';
import { toYaml } from '../base/yaml/write';
import { MANAGER } from '../kube/names';
import type { KubeObject } from '../kube/object';
import { objectsOf } from '../kube/reader';
import { rebuildFrom } from '../render/record';

/** Git on Windows may have checked a file out with CRLF. */
export const sameText = (stored: Buffer, bytes: Buffer): boolean =>
  stored.equals(bytes) ||
  (stored.includes('\r\n') && stored.toString().replaceAll('\r\n', '\n') === bytes.toString().replaceAll('\r\n', '\n'));

/**
 * A file as it was before Git marked its conflicts, which is their first side. No line of a render looks like a marker,
 * since all of a user's text is quoted or indented.
 */
export function withoutConflicts(bytes: Buffer): Buffer {
  if (!bytes.includes('<<<<<<< ')) return bytes;
  let isKept = true;
  const lines = bytes.toString().split(/(?<=\n)/);
  const kept = lines.filter((line) => {
    const marker = /^(<{7}|\|{7}|={7}|>{7})(\s|$)/.exec(line)?.[1];
    if (marker) isKept = /[<>]/.test(marker);
    return isKept && !marker;
  });
  return Buffer.from(kept.join(''));
}

function parsed(file: string, text: string): unknown[] {
  try {
    return loadDocuments(text);
  } catch {
    // The parser's own message quotes the text, which may be a Secret.
    throw new Error(`${file} is not valid YAML. If it has a merge conflict, render again.`);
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
    let objects = known?.get(text);
    if (!objects) {
      objects = text.includes(MANAGER) && text.includes('managed-by') ? parsed(file, text) : [];
      known?.set(text, objects);
    }
    for (const object of objects as ({ items?: unknown } | null)[])
      yield* Array.isArray(object?.items) ? object.items : [object];
  }
}

/** Whether a document is one of our ConfigMaps, as render writes them. */
const isConfigMap = (text: string, name: 'crate-file' | 'crate-tasks'): boolean =>
  text.startsWith('---\napiVersion: v1\nkind: ConfigMap\n') && text.includes(`\n  name: ${name}-`);

/**
 * Adds to `known` the documents that a cluster's record renders to. A plan renders the record anyway, and writing an
 * object takes a tenth of the time of parsing it. So a document is parsed only if it differs from that by a byte.
 */
export function expectRendered(contents: readonly string[], known: Map<string, unknown[]>): void {
  let expected: readonly KubeObject[];
  try {
    const documents = contents.flatMap(documentsOf);
    const records = documents.filter((text) => isConfigMap(text, 'crate-file'));
    // The record leaves the SQL out, and the tasks' configuration has it.
    const hasSql = records.some((text) => /migrations|schedules/.test(text));
    const texts = [...records, ...documents.filter((text) => hasSql && isConfigMap(text, 'crate-tasks'))];
    expected = rebuildFrom(objectsOf(texts.flatMap((text) => [...objectsIn('', text, known)])))?.patched ?? [];
  } catch {
    // Reading the files tells what is wrong with them.
    return;
  }
  for (const object of expected) {
    const text = `---\n${toYaml(object)}`;
    if (!known.has(text)) known.set(text, [object]);
  }
}

/** The ids in an `.accept`. */
export const idsIn = (bytes: Buffer): string[] =>
  bytes
    .toString()
    .replace(/#.*|^[<|>]{7} .*/gm, '')
    .match(/[\w-]+(\/[\w-]+)*/g) ?? [];
