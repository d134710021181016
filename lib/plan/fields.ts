/** The fields in which two cluster files differ. */
import { checksumOf } from '../../sidecar/shared/checksum';
import type { TaskConfig } from '../../sidecar/shared/contract';
import type { SqlStatement } from '../../sidecar/shared/migrations';
import { isMap, keyed, own, same } from '../base/json';
import { HIDDEN } from '../base/secrets';
import { jsonSchema, type JsonSchema } from '../spec/json-schema';
import { statementOf } from '../sql/script';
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

/** Where a field is in the file. */
interface Place {
  readonly path: string;
  /** The path in the schema, as `spec.users.password`. It has neither the names of items nor the keys of free maps. */
  readonly key: string;
  /** Set in a section that comes or goes, whose fields have no default on the side that lacks it. */
  readonly isWhole: boolean;
}

export interface ChangedField extends Place {
  readonly before?: unknown;
  readonly after?: unknown;
  readonly shown: Difference;
}

function* inList(
  items: JsonSchema,
  a: Map<string, unknown>,
  b: Map<string, unknown>,
  at: Place,
): Iterable<ChangedField> {
  const unnamed = (item: unknown): unknown => item && { ...(item as Fields), name: undefined, table: undefined };
  for (const name of new Set([...a.keys(), ...b.keys()])) {
    const item = { ...at, path: `${at.path}[${name}]`, isWhole: !a.has(name) || !b.has(name) };
    yield* changed(items, unnamed(a.get(name)), unnamed(b.get(name)), item);
  }
  const [old, next] = [[...a.keys()].filter((name) => b.has(name)), [...b.keys()].filter((name) => a.has(name))];
  if (!same(old, next)) yield { ...at, shown: difference(`${fieldOf(at.path)} (order)`, old, next, inWords) };
}

function* changed(schema: JsonSchema, a: unknown, b: unknown, at: Place): Iterable<ChangedField> {
  if (same(a, b)) return;
  const { path, key, isWhole } = at;
  const field = fieldOf(path);
  if (PATCHES.test(path)) return yield { ...at, shown: { field } };
  const { title = '', properties, required = [], items } = schema.anyOf?.at(-1) ?? schema;
  const [old, next] = [a ?? {}, b ?? {}];
  const [oldItems, newItems] = [a, b].map((list) => items && byName(list ?? [], items));
  let found: ChangedField[] = [];
  if (oldItems && newItems) found = [...inList(items!, oldItems, newItems, at)];
  else if (isMap(old) && isMap(next) && !REFERENCES.test(title)) {
    const inner = (name: string): Place => ({
      path: `${path}.${name}`,
      key: properties ? `${key}.${name}` : key,
      isWhole: isWhole || (required.length > 0 && !(a && b)),
    });
    found = [...new Set([...Object.keys(old), ...Object.keys(next)])].flatMap((name) => [
      ...changed(own(properties ?? {}, name) ?? {}, own(old, name), own(next, name), inner(name)),
    ]);
  }
  if (found.length > 0) return yield* found;
  if (path.endsWith('.encryptedData')) return yield { ...at, shown: { field } };
  const usual = isWhole || defaultOf(schema) === String(a ?? b) ? undefined : defaultOf(schema);
  const [before, after] = [a ?? usual, b ?? usual];
  yield { ...at, before, after, shown: difference(field, before, after, inWords) };
}

/** A file that names no group has one, with all the defaults. */
function withGroup(spec: unknown): Fields {
  const { nodes } = spec as { nodes?: Fields };
  return { ...(spec as Fields), nodes: { data: [{}], ...nodes } };
}

export function changedFields(before: Fields, after: Fields): ChangedField[] {
  const { metadata, spec } = jsonSchema().properties!;
  const top = (path: string): Place => ({ path, key: path, isWhole: false });
  return [
    ...changed(metadata!, before.metadata, after.metadata, top('metadata')),
    ...changed(spec!, withGroup(before.spec), withGroup(after.spec), top('spec')),
  ];
}

export const fieldDifferences = (before: Fields, after: Fields): Difference[] =>
  changedFields(before, after).map(({ shown }) => shown);

interface Script {
  readonly statements: readonly SqlStatement[];
}

/** The record leaves the SQL out. */
const sqlFields = ({ migrations, schedules = [] }: Partial<TaskConfig> = {}): Map<string, Script> =>
  new Map<string, Script>([
    ...(migrations?.files ?? []).map((file) => [`migrations.files.${file.name}`, file] as const),
    ...schedules.map(({ name, statements }) => [`schedule ${name}, sql`, { statements }] as const),
  ]);

const outline = (script: Script | undefined): string | undefined =>
  script && `${script.statements.length} statement(s)`;

/** An earlier release may have told the tasks less about the very same SQL. */
const reread = (script: Script | undefined): Script | undefined =>
  script && { ...script, statements: script.statements.map((each) => statementOf(each)) };

export function sqlDifferences(before: TaskConfig | undefined, after: TaskConfig | undefined): Difference[] {
  const [old, next] = [sqlFields(before), sqlFields(after)];
  return [...new Set([...old.keys(), ...next.keys()])].flatMap((field) => {
    const [from, to] = [old.get(field), next.get(field)];
    if (same(from, to) || same(reread(from), to)) return [];
    const isLayout = same(from?.statements.map(checksumOf), to?.statements.map(checksumOf)) && same(reread(to), to);
    return difference(isLayout ? `${field} (spacing and comments)` : field, outline(from), outline(to));
  });
}
