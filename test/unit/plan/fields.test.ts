import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatPlan, plan } from '../../../lib';
import { declaredFields, EFFECTS } from '../../../lib/plan/fields/effects';
import { renderCluster } from '../../../lib/render';
import { jsonSchema, type JsonSchema } from '../../../lib/spec/json-schema';
import { BASES, valuesOf } from '../../support/field-values';
import { SEED } from '../../support/specs';

/** These only say where a value is kept, so the field that holds one is a single field. */
const REFERENCES = ['SecretValue', 'SecretKeyRef', 'PullSecret'];

function fieldsOf(schema: JsonSchema, path: string[] = []): [string, JsonSchema][] {
  const { title = '', properties } = schema.items ?? schema;
  if (!properties || REFERENCES.includes(title)) return [[path.join('.'), schema]];
  return Object.entries(properties).flatMap(([name, field]) => fieldsOf(field, [...path, name]));
}

const FIELDS = new Map(fieldsOf(jsonSchema()));

test('every field of the schema declares what a change to it does, and nothing else does', () => {
  expect(
    declaredFields()
      .map(([path]) => path)
      .sort(),
  ).toEqual([...FIELDS.keys()].sort());
});

/** The map that holds a field, with the first item of each list on the way. */
const holderOf = (file: any, path: string) =>
  path
    .split('.')
    .slice(0, -1)
    .reduce((value, key) => [value?.[key]].flat()[0], file);

function rendered(base: any, path: string, value: unknown) {
  const file = JSON.parse(JSON.stringify(base));
  holderOf(file, path)[path.split('.').at(-1)!] = value;
  const { cluster, objects } = renderCluster(file);
  return cluster && objects;
}

function effectOf(result: ReturnType<typeof plan>) {
  if (result.refused) return 'refused';
  if (result.clusters.some(({ findings }) => findings.length > 0)) return 'warns';
  return result.clusters.some(({ restarts }) => restarts.length > 0) ? 'restarts' : 'harmless';
}

/** The objects without render's warnings, which a field with no effect may still cause. */
const applied = (objects: unknown) =>
  JSON.stringify(objects, (key, value) => (/\/(warnings|inputs-hash)$/.test(key) ? undefined : value));

describe('a change to any field is in the plan, and does what the field declares', () => {
  test.for(declaredFields())('%s', ([path, { effect, shownAs }]) => {
    const seen = new Set<number>();
    const bases = BASES.filter((base) => holderOf(base, path));
    // Two numbers give two values of each kind. They are seeded, and the first is the smaller.
    const [numbers] = fc.sample(fc.tuple(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 5, max: 9 })), {
      seed: SEED + path.length,
      numRuns: 1,
    });
    const values = valuesOf(path, FIELDS.get(path)!, numbers!);
    for (const base of bases) {
      const renders = values.map((value) => rendered(base, path, value)).filter((objects) => objects !== undefined);
      for (const [i, before] of renders.entries()) {
        for (const after of [renders[i - 1], renders[i + 1]]) {
          if (!after || applied(before) === applied(after)) continue;
          const result = plan(before, after);
          const said = result.clusters.flatMap(({ action, changes }) => [action, ...changes]).join('\n');
          expect(said).toMatch(new RegExp(shownAs || path.split('.').at(-1)!));
          expect(formatPlan(result)).not.toMatch(/: (.+) → \1$|undefined|\[object|newer renderer/m);
          seen.add(EFFECTS.indexOf(effectOf(result)));
        }
      }
      if (seen.has(EFFECTS.indexOf(effect))) break;
    }
    expect(EFFECTS[Math.max(...seen)]).toBe(shownAs === false ? undefined : effect);
  });
});
