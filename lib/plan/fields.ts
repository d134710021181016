/** The fields in which two cluster files differ. */
import type { TaskConfig } from '../../sidecar/shared/contract';
import { isMap, keyed, own, same } from '../base/json';
import { HIDDEN } from '../base/secrets';
import { hash } from '../kube/object';
import { jsonSchema, type JsonSchema } from '../spec/json-schema';
import type { Difference } from './types';
import { difference, inFlow } from './values';

type Fields = Readonly<Record<string, unknown>>;

/** These only say where a value is kept, so the field that holds one is a single field. */
const REFERENCES = /^(SecretValue|SecretKeyRef|ConfigMapKeyRef)$/;

/** What these do is shown on the objects. */
const PATCHES = /(^|\.)(podTemplate|patches)$/;

/** A path begins with its subject, as the findings name it. */
const SUBJECTS: readonly (readonly [RegExp, string])[] = [
  [/^spec\.(cluster\.(?!name$))?/, ''],
  [/^nodes\.data\[(.+?)\]\.(resources\.)?/, 'group $1, '],
  [/^nodes\.master\.(resources\.)?/, 'the masters, '],
  [/^(user|role|schedule)s\[(.+)\]\.(?=[\w.]+$)/s, '$1 $2, '],
  [/^lifecycle\[(.+)\]\./s, 'lifecycle of table $1, '],
  [/^((group \S+|the masters), )?settings\./, '$1setting '],
];

const fieldOf = (path: string): string => SUBJECTS.reduce((text, [from, to]) => text.replace(from, to), path);

/** The default that a field's description states, if that is one value. */
const defaultOf = ({ description = '' }: JsonSchema): string | undefined =>
  /Default: (?:`([^`]+)`|(\d+|true|false))\.$/.exec(description)?.slice(1).find(Boolean);

/** A list of plain values has no brackets. */
function inWords(value: unknown): string {
  const isPlainList = Array.isArray(value) && value.length > 0 && !value.some(isMap);
  const text = isPlainList ? value.map(inFlow).join(', ') : inFlow(value);
  return text.replace(/(?<=encryptedData: )[\w+/=]+/g, HIDDEN);
}

/** The items of a list by what names them, if something does. A group's name has a default. */
function byName(items: unknown, { properties }: JsonSchema): Map<string, unknown> | undefined {
  const key = ['name', 'table'].find((each) => properties?.[each] && !properties.privileges);
  if (!key || !Array.isArray(items)) return undefined;
  const name = defaultOf(properties![key]!);
  return keyed(
    items.map((item: Fields) => ({ ...item, [key]: item[key] ?? name })),
    key,
  );
}

function* inList(
  items: JsonSchema,
  a: Map<string, unknown>,
  b: Map<string, unknown>,
  path: string,
): Iterable<Difference> {
  const unnamed = (item: unknown): unknown => item && { ...(item as Fields), name: undefined, table: undefined };
  for (const name of new Set([...a.keys(), ...b.keys()]))
    yield* changed(items, unnamed(a.get(name)), unnamed(b.get(name)), `${path}[${name}]`, !a.has(name) || !b.has(name));
  const [old, next] = [[...a.keys()].filter((name) => b.has(name)), [...b.keys()].filter((name) => a.has(name))];
  if (!same(old, next)) yield difference(`${fieldOf(path)} (order)`, old, next, inWords);
}

/** `isWhole` is for a section that comes or goes, whose fields have no default on the side that lacks it. */
function* changed(schema: JsonSchema, a: unknown, b: unknown, path: string, isWhole: boolean): Iterable<Difference> {
  if (same(a, b)) return;
  if (PATCHES.test(path)) return yield { field: fieldOf(path) };
  const { title = '', properties, required = [], items } = schema.anyOf?.at(-1) ?? schema;
  const [old, next] = [a ?? {}, b ?? {}];
  const [oldItems, newItems] = [a, b].map((list) => items && byName(list ?? [], items));
  let found: Difference[] = [];
  if (oldItems && newItems) found = [...inList(items!, oldItems, newItems, path)];
  else if (isMap(old) && isMap(next) && !REFERENCES.test(title)) {
    const isInnerWhole = isWhole || (required.length > 0 && !(a && b));
    found = [...new Set([...Object.keys(old), ...Object.keys(next)])].flatMap((key) => [
      ...changed(own(properties ?? {}, key) ?? {}, own(old, key), own(next, key), `${path}.${key}`, isInnerWhole),
    ]);
  }
  if (found.length > 0) return yield* found;
  if (path.endsWith('.encryptedData')) return yield { field: fieldOf(path) };
  const usual = isWhole || defaultOf(schema) === String(a ?? b) ? undefined : defaultOf(schema);
  yield difference(fieldOf(path), a ?? usual, b ?? usual, inWords);
}

/** A file that names no group has one, with all the defaults. */
function withGroup(spec: unknown): Fields {
  const { nodes } = spec as { nodes?: Fields };
  return { ...(spec as Fields), nodes: { data: [{}], ...nodes } };
}

export function fieldDifferences(before: Fields, after: Fields): Difference[] {
  const { metadata, spec } = jsonSchema().properties!;
  return [
    ...changed(metadata!, before.metadata, after.metadata, 'metadata', false),
    ...changed(spec!, withGroup(before.spec), withGroup(after.spec), 'spec', false),
  ];
}

/** The record leaves the SQL out. A checksum stands for all that the tasks are told about the statements. */
function sqlFields({ migrations, schedules = [] }: Partial<TaskConfig> = {}): Map<string, string> {
  const outline = (script: { statements: readonly unknown[] }): string =>
    `${script.statements.length} statement(s), ${hash(script).slice(0, 6)}`;
  return new Map([
    ...(migrations?.files ?? []).map((file) => [`migrations.files.${file.name}`, outline(file)] as const),
    ...schedules.map(({ name, statements }) => [`schedule ${name}, sql`, outline({ statements })] as const),
  ]);
}

export function sqlDifferences(before: TaskConfig | undefined, after: TaskConfig | undefined): Difference[] {
  const [old, next] = [sqlFields(before), sqlFields(after)];
  return [...new Set([...old.keys(), ...next.keys()])]
    .filter((field) => old.get(field) !== next.get(field))
    .map((field) => difference(field, old.get(field), next.get(field)));
}
