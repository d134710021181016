/** Checks a value against Kubernetes' schema, and runs the API server's further rules on each part of it. */
import { parseQuantity } from '../../../sidecar/shared/quantity';
import { isMap } from '../../base/json';
import { nearest } from '../../base/nearest';
import { error, isError, shown, warning, type Path } from '../../base/problem';
import type { KubeObject } from '../../kube/object';
import { startsWith, under, type Finding, type Findings } from '../finding';
import type { TypeRules } from './common';
import { containerRules } from './containers';
import { FORMATS } from './formats';
import { objectRules } from './objects';
import { placementRules } from './placement';
import { podRules } from './pod';
import { fieldsOf, homeOf, intendedField, type Field } from './schema';
import { KUBERNETES_VERSION } from './schema.generated';

const RULES: TypeRules = { ...containerRules, ...placementRules, ...podRules, ...objectRules };

/** Choices that came after the schema's release: the tolerations of 1.35 can compare numbers. */
const NEWER_CHOICES: Readonly<Record<string, readonly string[]>> = { 'Toleration.operator': ['Gt', 'Lt'] };

const kindOf = (value: unknown): string =>
  typeof value === 'object'
    ? shown(value)
    : ({ string: 'text', boolean: 'a switch' }[typeof value as string] ?? 'a number');

const isInteger = (value: unknown, bits: number): boolean =>
  Number.isInteger(value) && (value as number) >= -(2 ** (bits - 1)) && (value as number) < 2 ** (bits - 1);

/** What is wrong with a single value. Text in the wrong place is not quoted, since it may be a secret. */
function scalarFault(value: unknown, type: string): string | undefined {
  const unquote = typeof value === 'string' ? ', without quotes' : '';
  switch (type) {
    case 'any':
      return undefined;
    case 'boolean':
      return typeof value === 'boolean' ? undefined : `is ${kindOf(value)}. Write true or false${unquote}.`;
    case 'int32':
    case 'int64':
      if (isInteger(value, type === 'int32' ? 32 : 64)) return undefined;
      return `is ${typeof value === 'number' ? value : kindOf(value)}. Write a whole number${unquote || ' that is in range'}.`;
    case 'IntOrString':
      return typeof value === 'string' || isInteger(value, 32) ? undefined : 'must be a whole number or a name.';
    case 'Quantity':
      if (!Number.isNaN(parseQuantity(value))) return undefined;
      return `${shown(value)} is not an amount that Kubernetes reads. Write one such as 2, 500m, 512Mi or 2Gi.`;
  }
  if (typeof value !== 'string') {
    const remedy = typeof value === 'object' ? 'Write a single value.' : 'Put it in quotes.';
    return `must be text, but reads as ${kindOf(value)}. ${remedy}`;
  }
  const choices = type.slice(1, -1).split('|');
  if (type === 'string' || value === '' || choices.includes(value)) return undefined;
  const guess = nearest(value, choices);
  return `${shown(value)} is not one of the choices. Write ${guess ? `${guess}, or another` : 'one'} of: ${choices.join(', ')}.`;
}

/** What the API server takes a field for when it is left out. */
function zero(type: string): unknown {
  const fields = fieldsOf(type);
  if (fields) return Object.fromEntries([...fields].flatMap(([k, f]) => (f.required ? [[k, zero(f.type)]] : [])));
  if (type.startsWith('[')) return [];
  if (type.startsWith('{')) return {};
  return type.startsWith('int') ? 0 : '';
}

const isBlank = (value: unknown): boolean =>
  value === undefined || value === null || value === '' || (Array.isArray(value) && value.length === 0);

function unknownField(path: Path, around: readonly string[], name: string): Finding {
  const type = around.at(-1)!;
  if (name.startsWith('$'))
    return error(path, 'is a directive in a list that a patch replaces as a whole, so it has no use. Remove it.');
  const guess = intendedField(type, name);
  const home = homeOf(around, name);
  const start = `is not a field of Kubernetes' ${type}.`;
  if (guess) return error(path, `${start} Did you mean "${guess}"?`);
  if (home) return error(path, `${start} It belongs ${home}.`);
  return warning(
    path,
    `is not a field of ${type} in Kubernetes ${KUBERNETES_VERSION}. It is kept, since it may be newer. Check that your API server knows it.`,
  );
}

function missingField(type: string, name: string): Finding {
  if (name === 'containers')
    return error(
      [name],
      'leaves the pod with no container. Do not delete it. To stop the cluster, set spec.suspended.',
    );
  return { ...error([name], `is missing, and Kubernetes' ${type} needs it. Add ${name}.`), missing: true };
}

class Walk {
  readonly findings: Finding[] = [];
  /** Where a value was left out of the copy. A rule that trips over the gap would only report the mistake again. */
  readonly gaps: Path[] = [];
  private readonly around: string[] = [];

  private gap(path: Path, message: string): undefined {
    this.findings.push(error(path, message));
    this.gaps.push(path);
    return undefined;
  }

  /** A copy of the value that has the type, or undefined if the value is of another. */
  value(value: unknown, type: string, path: Path): unknown {
    const fields = fieldsOf(type);
    const inner = type.slice(1, -1);
    if (type.startsWith('[')) {
      if (!Array.isArray(value))
        return this.gap(path, `must be a list, but is ${kindOf(value)}. Start each entry with "- ".`);
      return value.map((item, i) => this.value(item ?? blank(inner), inner, [...path, i]) ?? zero(inner));
    }
    if (!fields && !type.startsWith('{')) {
      const fault = scalarFault(value, type);
      return fault ? this.gap(path, fault) : value;
    }
    if (!isMap(value)) return this.gap(path, `must be a map, but is ${kindOf(value)}. Write "name: value" lines.`);
    if (fields) return this.struct(value, type, fields, path);
    const entries = Object.entries(value).filter(([, item]) => item !== null && item !== undefined);
    const copies = entries.map(([key, item]) => [key, this.value(item, inner, [...path, key])] as const);
    return Object.fromEntries(copies.filter(([, item]) => item !== undefined));
  }

  private struct(value: Record<string, unknown>, type: string, fields: ReadonlyMap<string, Field>, path: Path): object {
    const copy: Record<string, unknown> = {};
    this.around.push(type);
    for (const [name, item] of Object.entries(value)) {
      const [at, field, id] = [[...path, name], fields.get(name), `${type}.${name}`];
      if (item === null || item === undefined) continue;
      if (!field) {
        copy[name] = item;
        this.findings.push(unknownField(at, this.around, name));
        this.gaps.push(at, ...[intendedField(type, name) ?? []].flat().map((meant) => [...path, meant]));
      } else if (NEWER_CHOICES[id]?.includes(item as string)) {
        this.findings.push(
          warning(at, `needs a Kubernetes newer than ${KUBERNETES_VERSION}. Check that yours has it.`),
        );
        this.gaps.push(path);
      } else {
        copy[name] = this.value(item, field.type, at);
        if (!isBlank(copy[name])) this.add(at, FORMATS[id]?.(copy[name] as never));
      }
    }
    this.around.pop();
    for (const [name, field] of fields) {
      if (!field.required || !isBlank(copy[name])) continue;
      this.add(path, [missingField(type, name)]);
      this.gaps.push([...path, name]);
      copy[name] = zero(field.type);
    }
    this.add(path, RULES[type]?.(copy as never));
    return copy;
  }

  /** Adds the findings of a rule, but for those about a gap or about the map that has it. */
  add(prefix: Path, findings: Findings | undefined): void {
    if (!findings) return;
    const isAtGap = (path: Path): boolean =>
      this.gaps.some((gap) => startsWith(path, gap) || (gap.length === path.length + 1 && startsWith(gap, path)));
    this.findings.push(...under(prefix, findings).filter(({ path }) => !isAtGap(path)));
  }
}

/** What the API server reads a null in a list as. */
const blank = (type: string): unknown => (fieldsOf(type) ? {} : zero(type));

/**
 * What the API server would say of an object of a built-in kind, and then what `more` says.
 * Each rule sees a copy without the values of a wrong type, so one run reports every mistake and no rule has to doubt a type.
 */
export function checkObject(object: KubeObject, more: (sound: KubeObject) => Findings): Finding[] {
  const walk = new Walk();
  const sound = walk.value(object, object.kind, []) as KubeObject;
  // An object that only has warnings will be applied, so nothing about it may be held back.
  if (!walk.findings.some(isError)) return [...walk.findings, ...more(sound)];
  walk.add([], more(sound));
  return walk.findings;
}

/** The same for the metadata of a custom resource, whose other fields are not in the schema. */
export function checkMetadata(metadata: unknown): Finding[] {
  const walk = new Walk();
  walk.value(metadata, 'ObjectMeta', ['metadata']);
  return walk.findings;
}
