import type * as z from 'zod/mini';
import { isMap, valueAt } from '../base/json';
import { nearest } from '../base/nearest';
import { error, type Path, type Problem } from '../base/problem';
import { placeOf } from './misplaced';
import type { Field } from './schema/fields';

/** Names the kind of a value only. Text where a map belongs may be a password where a reference belongs. */
function kindOf(value: unknown): string {
  if (value === null) return 'empty';
  if (Array.isArray(value)) return 'a list';
  return isMap(value) ? 'a map' : 'a single value';
}

function wrongShape(expected: string, value: unknown, key: unknown): string {
  if (value === undefined || (value === null && expected !== 'array')) return 'is required. Add it.';
  if (value === null && key === 'allowedCIDRs') return 'is empty. List the ranges that may connect, or remove the key.';
  if (expected === 'array')
    return `must be a list, but is ${kindOf(value)}. Start each entry with "- ", or write [] for none.`;
  const remedy =
    key === 'password'
      ? 'A secret never goes in this file: write {secretKeyRef: {name: …, key: …}}, or {generate: true}.'
      : /(password|key|keystore|token)$/i.test(String(key))
        ? 'A secret never goes in this file: write {secretKeyRef: {name: …, key: …}}.'
        : 'Write "field: value" lines under it.';
  return `must be a map, but is ${kindOf(value)}. ${remedy}`;
}

function unknownField(path: Path, known: readonly string[]): string {
  const place = placeOf(path, known);
  if (place) return `is not a field. ${place}`;
  const guess = nearest(String(path.at(-1)), known);
  return `is not a field. ${guess ? `Did you mean "${guess}"?` : `Remove it, or use one of: ${known.join(', ')}.`}`;
}

function explain(issue: z.core.$ZodIssue, parent: Path, input: unknown): Problem[] {
  const path = [...parent, ...(issue.path as Path)];
  const value = valueAt(input, path);
  switch (issue.code) {
    case 'invalid_union':
      return (issue.errors[isMap(value) ? 1 : 0] ?? []).flatMap((inner) => explain(inner, path, input));
    case 'invalid_key':
      return issue.issues.flatMap((inner) => explain(inner, path, input));
    case 'invalid_type':
      return [error(path, wrongShape(issue.expected, value, path.at(-1)))];
    default: {
      const known = (issue as z.core.$ZodIssueCustom).params?.known as string[] | undefined;
      return [error(path, known ? unknownField(path, known) : issue.message)];
    }
  }
}

/** The input in normal form, or every way in which it departs from the schema. */
export function parse<T>(schema: Field<T>, input: unknown): { value?: T; problems: Problem[] } {
  const result = schema.safeParse(input);
  return result.success
    ? { value: result.data, problems: [] }
    : { problems: result.error.issues.flatMap((issue) => explain(issue, [], input)) };
}
