/** Turns the value types of cdk8s and cdk8s-plus into the plain data of a cluster file. */
import { SizeRoundingBehavior, type Size } from 'cdk8s';
import type * as kplus from 'cdk8s-plus-28';
import { Construct } from 'constructs';
import type { Path } from '../base/problem';
import type { SecretKeyRef, SecretSource, SecretValue, UserPassword } from '../spec/props.generated';
import { formatSize } from '../spec/quantity';

/** What a field takes besides its plain value, by the field's name. */
interface OtherForms {
  size: Size;
  growTo: Size;
  upTo: Size;
  heap: Size;
  memory: Size;
  cpu: kplus.Cpu;
  cpus: kplus.Cpu;
}

type KeysAre<T, Other> = [keyof T, keyof Other] extends [keyof Other, keyof T] ? true : never;
type FromSecret<T> = true extends
  KeysAre<T, SecretValue> | KeysAre<T, UserPassword> | KeysAre<T, SecretSource> | KeysAre<T, SecretKeyRef>
  ? kplus.SecretValue
  : never;

/**
 * Props as a construct takes them. A size may also be a `Size`, a CPU amount a `Cpu`, and a reference to a Secret a
 * cdk8s-plus `SecretValue`.
 * Use it to declare a piece of props, as in `const group: Input<DataGroup> = …`.
 */
export type Input<T> = T extends readonly (infer Item)[]
  ? readonly Input<Item>[]
  : T extends object
    ? { readonly [K in keyof T]: Input<T[K]> | (K extends keyof OtherForms ? OtherForms[K] : never) } | FromSecret<T>
    : T;

/** The fields to keep of a map. `true` keeps all that is under a field. */
export type Selection = true | { readonly [field: string]: Selection };

/** A `Lazy`, or what cdk8s calls an implicit token. */
export type LazyValue = { produce(): unknown } | { resolve(): unknown };

export type OnLate = (late: LazyValue, path: Path, selection: Selection) => unknown;

type Fields = Readonly<Record<string, unknown>>;

const isLate = (value: Fields): value is Fields & LazyValue =>
  typeof value.produce === 'function' || typeof value.resolve === 'function';

const isSize = (value: object): value is Size => 'toKibibytes' in value;

const isSecret = (value: unknown): value is kplus.ISecret =>
  Construct.isConstruct(value) && (value as kplus.ISecret).kind === 'Secret';

/** Classes are known by their fields, so that those of any copy of cdk8s or cdk8s-plus work, and none is loaded. */
function unwrapped(value: Fields, field: unknown): unknown {
  if (isSize(value)) return formatSize(Math.round(value.toKibibytes({ rounding: SizeRoundingBehavior.NONE }) * 1024));
  if (isSecret(value)) return { name: value.name };
  if (Object.getPrototypeOf(value) !== Object.prototype) {
    // A Cpu has an amount. A Quantity or an IntOrString has a value.
    const wrapped = value.amount ?? value.value;
    if (Object.keys(value).length === 1 && ['string', 'number'].includes(typeof wrapped)) return wrapped;
  }
  if (!('secret' in value && 'key' in value && isSecret(value.secret))) return value;
  const secretKeyRef = { name: value.secret.name, key: value.key };
  return field === 'secretKeyRef' ? secretKeyRef : { secretKeyRef };
}

/** A copy of props as plain data. What it does not know stays as it is, for the schema to judge. */
export function plain(value: unknown, onLate: OnLate, path: Path = [], selection: Selection = true): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item, i) => plain(item, onLate, [...path, i]));
  const fields = value as Fields;
  if (isLate(fields)) return onLate(fields, path, selection);
  const inner = unwrapped(fields, path.at(-1));
  if (inner !== value) return plain(inner, onLate, path, selection);
  if (Object.prototype.toString.call(value) !== '[object Object]' || Construct.isConstruct(value)) return value;
  return Object.fromEntries(
    Object.entries(fields).flatMap(([key, item]) => {
      const kept = selection === true || selection[key];
      return kept ? [[key, plain(item, onLate, [...path, key], kept)]] : [];
    }),
  );
}
