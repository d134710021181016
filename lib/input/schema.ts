/** The JSON Schema for editors. It differs from that of a whole cluster, since a file may be only a part of one. */
import { formatPath, type Path } from '../base/problem';
import { jsonSchema, type JsonSchema } from '../spec/json-schema';
import { MERGED_BY_NAME } from './merge';

const EXTENDS = {
  type: 'string',
  description: "The base: a file whose fields this one inherits, as a path from this file's folder.",
};

const mapValues = <T>(
  properties: JsonSchema['properties'] = {},
  change: (field: JsonSchema, key: string) => T,
): Record<string, T> => Object.fromEntries(Object.entries(properties).map(([key, field]) => [key, change(field, key)]));

/** A field that may be given in part, or as null. The entries of a list that is replaced are always whole. */
function partial({ required: _, ...field }: JsonSchema, path: Path): object {
  const { type, anyOf, properties, items, additionalProperties: values } = field;
  return {
    ...field,
    type: type && [type, 'null'].flat(),
    enum: field.enum && [...field.enum, null],
    anyOf: anyOf?.map((each) => partial(each, path)),
    properties: properties && mapValues(properties, (inner, key) => partial(inner, [...path, key])),
    items: items && MERGED_BY_NAME.has(formatPath(path)) ? partial(items, [...path, 0]) : items,
    additionalProperties: values && partial(values, [...path, '*']),
  };
}

/** What `partial` leaves out: the fields that a whole cluster needs. */
function needs({ required, properties, items, anyOf }: JsonSchema): object {
  if (anyOf) return { anyOf: anyOf.map((each) => ({ type: each.type && [each.type, 'null'].flat(), ...needs(each) })) };
  const inner = Object.entries(mapValues(properties, needs)).filter(([, each]) => JSON.stringify(each) !== '{}');
  return {
    required: required?.length ? required : undefined,
    properties: inner.length > 0 ? Object.fromEntries(inner) : undefined,
    items: items?.properties && needs(items),
  };
}

/** A file counts as whole when it extends nothing and has a name. So a base without a name may leave anything out. */
export function editorSchema(): object {
  const whole = jsonSchema();
  return {
    ...partial(whole, []),
    properties: { extends: EXTENDS, ...mapValues(whole.properties, (field, key) => partial(field, [key])) },
    if: {
      anyOf: [
        { required: ['extends'] },
        { not: { required: ['metadata'], properties: { metadata: { required: ['name'] } } } },
      ],
    },
    else: needs(whole),
  };
}
