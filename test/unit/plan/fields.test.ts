import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatPlan, plan } from '../../../lib';
import { renderCluster } from '../../../lib/render';
import { jsonSchema, type JsonSchema } from '../../../lib/spec/json-schema';
import { BASES, valuesOf } from '../../support/field-values';
import { find, ids, render } from '../../support/render';
import { SEED } from '../../support/specs';

/** These only say where a value is kept, so the field that holds one is a single field. */
const REFERENCES = ['SecretValue', 'SecretKeyRef', 'ConfigMapKeyRef', 'PullSecret'];

function fieldsOf(schema: JsonSchema, path: string[] = []): [string, JsonSchema][] {
  const { title = '', properties } = schema.items ?? schema;
  if (!properties || REFERENCES.includes(title)) return [[path.join('.'), schema]];
  return Object.entries(properties).flatMap(([name, field]) => fieldsOf(field, [...path, name]));
}

const FIELDS = new Map(fieldsOf(jsonSchema()));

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

/** These reach no object, or make another cluster. */
const NOT_COMPARED = /^(apiVersion|kind|metadata\.(name|namespace)|spec\.migrations\.path)$/;

const COMPARED = [...FIELDS].filter(
  ([path, { description = '' }]) => !NOT_COMPARED.test(path) && !description.startsWith('Has no effect'),
);

/** What the plan calls a field, if not by its own name. */
const SHOWN_AS: Record<string, string> = { settings: 'setting', extraObjects: 'extra object' };

/** Renders of one file that differ in this field alone. */
function variants(path: string, base: any) {
  // Two numbers give two values of each kind. They are seeded, and the first is the smaller.
  const [numbers] = fc.sample(fc.tuple(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 5, max: 9 })), {
    seed: SEED + path.length,
    numRuns: 1,
  });
  const renders = valuesOf(path, FIELDS.get(path)!, numbers!)
    .map((value) => rendered(base, path, value))
    .filter((objects) => objects !== undefined);
  return renders
    .slice(1)
    .map((after, i) => [renders[i]!, after] as const)
    .filter(([before, after]) => !isDeepStrictEqual(before, after));
}

function findChanges(path: string) {
  for (const base of BASES.filter((each) => holderOf(each, path))) {
    const found = variants(path, base);
    if (found.length > 0) return found;
  }
  return [];
}

const known = new Map<string, ReturnType<typeof findChanges>>();

/** Both tests ask for these, and neither changes them. */
function changesOf(path: string) {
  if (!known.has(path)) known.set(path, findChanges(path));
  return known.get(path)!;
}

describe('a change to any field is in the plan by its name, and explains all that follows from it', () => {
  test.for(COMPARED)('%s', ([path]) => {
    const [changes, key] = [changesOf(path), path.split('.').at(-1)!];
    expect(changes.length).toBeGreaterThan(0);
    for (const [before, after] of changes) {
      const result = plan(before, after);
      const text = formatPlan(result);
      const fields = result.clusters.flatMap(({ differences = [] }) => differences.map(({ field }) => field));
      // The name of a list's item is in the subject of its fields.
      if (!/\.(name|table|patches\.kind)$/.test(path))
        expect(JSON.stringify(result.clusters.map(({ differences }) => differences))).toContain(SHOWN_AS[key] ?? key);
      expect(text).not.toMatch(/: (.+) → \1$|undefined|\[object|newer renderer/m);
      if (/podTemplate|patches|extraObjects/.test(path)) continue;
      expect(fields.filter((field) => /^[A-Z]\w+\//.test(field))).toEqual([]);
      expect(text).not.toContain('No field of the cluster file asks for that');
    }
  });
});

type Place = [holder: any, key: string];

const leavesOf = (holder: any): Place[] =>
  Object.keys(holder).flatMap((key): Place[] =>
    typeof holder[key] === 'object' && holder[key] !== null ? leavesOf(holder[key]) : [[holder, key]],
  );

/** Gives a leaf another value, or removes it. In the tasks' configuration, a leaf is one of the JSON. */
function tamper(object: any, pick: number, remove: boolean): string {
  const places = leavesOf(object);
  const config = object.data?.['config.json'] && JSON.parse(object.data['config.json']);
  const all = config ? [...places.filter(([, key]) => key !== 'config.json'), ...leavesOf(config)] : places;
  const [holder, key] = all[pick % all.length]!;
  const value = holder[key];
  // The reader needs these to make sense of an object at all.
  if (
    remove &&
    !Array.isArray(holder) &&
    holder !== object.metadata &&
    /^(metadata|spec)/.test(pathTo(object, holder)) &&
    !/^(name|storage|mountPath)$/.test(key)
  )
    delete holder[key];
  else holder[key] = typeof value === 'string' ? `${value}0` : typeof value === 'number' ? value + 1 : !value;
  if (config) object.data['config.json'] = `${JSON.stringify(config, null, 2)}\n`;
  return `${object.kind}/${object.metadata.name} ${pathTo(object, holder)}${key}`;
}

function pathTo(root: any, holder: any): string {
  if (root === holder || typeof root !== 'object' || root === null) return '';
  const key = Object.keys(root).find((each) => root[each] === holder || pathTo(root[each], holder));
  return key === undefined ? '' : `${key}.${pathTo(root[key], holder)}`;
}

test('a change to any leaf of any object is shown, whatever field changes with it', () => {
  const paths = COMPARED.map(([path]) => path).filter((path) => path !== 'metadata.environment');
  const lines = (before: any, after: any) =>
    plan(before, after).clusters.flatMap(({ changes, warnings }) => [...changes, JSON.stringify(warnings)]);
  fc.assert(
    fc.property(fc.constantFrom(...paths), fc.nat(), fc.nat(), fc.nat(), fc.boolean(), (path, i, j, pick, remove) => {
      const changes = changesOf(path);
      const [before, after] = changes[i % changes.length]!;
      const tampered = JSON.parse(JSON.stringify(after));
      const where = tamper(tampered[j % tampered.length], pick, remove);
      const honest = lines(before, after);
      expect(
        lines(before, tampered).filter((line) => !honest.includes(line)),
        `${path} with ${where}`,
      ).not.toEqual([]);
    }),
    { seed: SEED, numRuns: 150, endOnFailure: true },
  );
});

test('a change to any label of an object that a field adds is shown, also one that takes it from its cluster', () => {
  const [before, after] = [render({ rollout: 'rolling' }), render()];
  const honest = plan(before, after).clusters[0]!.changes;
  const added = after.filter(({ kind, metadata }) => !find(before, kind, metadata.name));
  expect(ids(added)).toContain('ConfigMap/crate-runtime-db.rollout');
  for (const object of added)
    for (const [key, value] of Object.entries<string>(object.metadata.labels)) {
      const metadata = { ...object.metadata, labels: { ...object.metadata.labels, [key]: `${value}0` } };
      const { changes } = plan(before, after.with(after.indexOf(object), { ...object, metadata })).clusters[0]!;
      expect(
        changes.filter((line) => !honest.includes(line)),
        `${ids([object]).join()} ${key}`,
      ).not.toEqual([]);
    }
});
