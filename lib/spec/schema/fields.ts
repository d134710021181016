/** The building blocks of the schema. Each gives a parser, its messages and its JSON Schema. */
import { isMap } from '../../base/json';
import * as z from 'zod/mini';
import { nearest } from '../../base/nearest';
import { Invalid, shown } from '../../base/problem';
import { codePointOf } from '../../base/text';

export type Field<T> = z.ZodMiniType<T>;
export type Parsed<F extends z.ZodMiniType> = z.output<F>;

/** The JSON Schema keywords of each field. */
export const keywords = z.registry<Record<string, unknown>>();

function described<F extends z.ZodMiniType>(field: F, json: Record<string, unknown>): F {
  keywords.add(field, json);
  return field;
}

/** A single value. `parse` returns its normal form, or throws Invalid. */
export function scalar<T>(json: Record<string, unknown>, parse: (value: unknown) => T): Field<T> {
  const transform = z.transform((value: unknown, context): T => {
    try {
      if (value === undefined) throw new Invalid('is required. Add it.');
      return parse(value);
    } catch (cause) {
      if (!(cause instanceof Invalid)) throw cause;
      context.issues.push({ code: 'custom', message: cause.message, input: value });
      return z.NEVER;
    }
  });
  return described(z.pipe(z.unknown(), transform), json);
}

export const required = <F extends z.ZodMiniType>(field: F, description: string): z.ZodMiniReadonly<F> =>
  described(z.readonly(field), { description, readOnly: undefined });

export const optional = <F extends z.ZodMiniType>(field: F, description: string): z.ZodMiniOptional<F> =>
  described(z.optional(field), { description });

/** A key with nothing after it is a key left out. An allow-list is the exception, since it was meant to keep someone out. */
function withoutBlanks(value: unknown): unknown {
  if (!isMap(value) || Object.values(value).every((item) => item != null)) return value;
  return Object.fromEntries(
    Object.entries(value).filter(([key, item]) => (key === 'allowedCIDRs' ? item !== undefined : item != null)),
  );
}

/** A map with fixed keys. `title` names its TypeScript interface. */
export function object<S extends z.core.$ZodLooseShape>(
  title: string,
  shape: S,
): Field<Readonly<z.output<z.ZodMiniObject<S>>>> {
  const known = Object.keys(shape);
  const needed = known.filter((key) => !(shape[key] instanceof z.ZodMiniOptional));
  const unknownKey = z.custom(() => false, { params: { known } });
  const fields = described(z.catchall(z.object(shape), unknownKey), {
    title,
    required: needed,
    additionalProperties: false,
  });
  return z.pipe(z.transform(withoutBlanks), fields) as unknown as Field<Readonly<z.output<z.ZodMiniObject<S>>>>;
}

export const list = <T>(item: Field<T>): Field<readonly T[]> => z.array(item);

export const map = <T>(key: Field<string>, value: Field<T>): Field<Readonly<Record<string, T>>> => z.record(key, value);

/** A single value, or else a map. */
export const either = <A, B>(value: Field<A>, fields: Field<B>): Field<A | B> => z.union([value, fields]);

/** Control characters and line separators, which YAML readers disagree on. Newline and tab are fine. */
const UNSAFE = /(?![\n\t])[\p{Cc}\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]/u;

export function parseText(value: unknown): string {
  if (typeof value !== 'string') {
    throw new Invalid(
      `must be text, but reads as ${shown(value)}.${typeof value === 'object' ? ' Write a single value.' : ' Put it in quotes.'}`,
    );
  }
  const unsafe = UNSAFE.exec(value)?.[0];
  if (unsafe)
    throw new Invalid(`holds the invisible character ${codePointOf(unsafe)}, which would not survive YAML. Remove it.`);
  return value;
}

export const text = scalar({ type: 'string' }, parseText);

/** Text of one form. `expected` completes "Write …". Text that may be `secret` is not quoted back. */
export function matching(
  pattern: RegExp,
  expected: string,
  { secret = false, normal }: { secret?: boolean; normal?: (found: string) => string } = {},
): Field<string> {
  return scalar({ type: 'string', pattern: pattern.source }, (value) => {
    const found = parseText(value);
    if (pattern.test(found)) return normal?.(found) ?? found;
    if (secret) throw new Invalid(`is not valid. Write ${expected}.`);
    if (/^<.*>$|^\$\{.*\}$|\{\{.*\}\}/.test(found))
      throw new Invalid(`${shown(found)} looks like a placeholder. Replace it with ${expected}.`);
    throw new Invalid(`${shown(found)} is not valid here. Write ${expected}.`);
  });
}

export const line = matching(/^[^\n]+$/, 'one line of text');

export function choice<const T extends string>(...values: T[]): Field<T> {
  return scalar({ type: 'string', enum: values }, (value) => {
    const typed = typeof value === 'string' ? value.toLowerCase() : '';
    const found = values.find((candidate) => candidate.toLowerCase() === typed);
    if (found) return found;
    const guess = typed && nearest(typed, values);
    throw new Invalid(
      `${shown(value)} is not one of the choices. Write ${guess ? `${guess}, or another` : 'one'} of: ${values.join(', ')}.`,
    );
  });
}

export const flag = scalar({ type: 'boolean' }, (value) => {
  if (value === true || value === 'true') return true;
  if (value === false || value === 'false') return false;
  throw new Invalid(`${shown(value)} is not a switch. Write true or false.`);
});

export function numeric(type: 'integer' | 'number', minimum: number, maximum: number): Field<number> {
  return scalar({ type, minimum, maximum }, (value) => {
    const found = typeof value === 'string' && /^\d*\.?\d+$/.test(value) ? Number(value) : value;
    if (
      typeof found === 'number' &&
      found >= minimum &&
      found <= maximum &&
      (type === 'number' || Number.isInteger(found))
    )
      return found;
    throw new Invalid(
      `${shown(value)} is not allowed. Write a ${type === 'integer' ? 'whole ' : ''}number from ${minimum} to ${maximum}.`,
    );
  });
}

function checkFragment(value: unknown): void {
  if (typeof value === 'string') parseText(value);
  else if (typeof value === 'number' && !Number.isFinite(value))
    throw new Invalid(`holds ${value}, which JSON cannot carry. Put it in quotes.`);
  else if (typeof value === 'object' && value !== null) Object.entries(value).flat().forEach(checkFragment);
}

/** A piece of a Kubernetes object, which passes through as written. */
export const fragment = scalar({ type: 'object' }, (value): Readonly<Record<string, unknown>> => {
  if (!isMap(value)) throw new Invalid(`must be a map, but is ${shown(value)}. Check the indentation.`);
  checkFragment(value);
  return value;
});

export const IGNORED = Symbol('ignored');

/** A field of the official operator that has no effect here. The rules warn of it. Its value may be a licence key. */
export const ignored = scalar({}, (value) => (value ? IGNORED : undefined));
