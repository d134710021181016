/** Merges a cluster file into its base, and remembers which of the two each value came from. */
import { isMap } from '../base/json';
import { error, formatPath, type Path, type Problem } from '../base/problem';
import { jsonSchema, type JsonSchema } from '../spec/json-schema';
import { parse } from '../spec/parse';
import { relation } from '../spec/schema/access';

type Fields = Record<string, unknown>;

interface NamedList {
  /** What tells an entry from the others. */
  readonly nameOf: (entry: Fields) => unknown;
  /** A field that no entry can do without. A null there removes the inherited entry, and `[]` removes them all. */
  readonly essence?: string;
}

/** `readings`, `doc.readings` and `doc."readings"` are one table. */
const tableOf = ({ table }: Fields): string | undefined => parse(relation, table).value?.join('.');

/** The lists whose entries merge by name. */
export const MERGED_BY_NAME: ReadonlyMap<string, NamedList> = new Map<string, NamedList>([
  ['spec.nodes.data', { nameOf: ({ name }) => name ?? 'hot' }],
  ['spec.users', { nameOf: ({ name }) => name }],
  ['spec.roles', { nameOf: ({ name }) => name }],
  ['spec.schedules', { nameOf: ({ name }) => name, essence: 'sql' }],
  ['spec.lifecycle', { nameOf: tableOf, essence: 'steps' }],
]);

/** CrateDB's settings, in which `a.b: 1` and `a: {b: 1}` are the same. */
const SETTINGS = /^spec\.(cluster|nodes\.(master|data\[\d+\]))\.settings$/;

/** Where a value is written. */
export interface Origin {
  readonly side: 'base' | 'child';
  readonly path: Path;
}

/** A value of one of the two files, with its path there. */
interface Written {
  readonly value: unknown;
  readonly path: Path;
}

/** An inherited value that a null has removed. */
export interface Removal {
  /** Its path in the merged file. */
  readonly path: Path;
  /** The path of the null in the child. */
  readonly written: Path;
  readonly value: unknown;
}

function fieldsOf({ value, path }: Written, dotted: boolean): [string, Written][] {
  return Object.entries(value as Fields).flatMap(([key, item]): [string, Written][] => {
    const field = { value: item, path: [...path, key] };
    if (dotted && isMap(item)) return fieldsOf(field, true).map(([rest, leaf]) => [`${key}.${rest}`, leaf]);
    return item === undefined ? [] : [[key, field]];
  });
}

/**
 * Whether the base has a value of the wrong shape where the child has a map or a list to merge into it. The child would
 * otherwise replace it, and whatever the base meant to say there would be lost without a word.
 */
function isMalformed(base: unknown, child: unknown, at: Path): boolean {
  const isFit = isMap(child) ? isMap(base) : !Array.isArray(child) || Array.isArray(base);
  if (base == null || isFit) return false;
  const field = at.reduce<JsonSchema | undefined>(
    (outer, key) => (typeof key === 'number' ? outer?.items : outer?.properties?.[key]),
    jsonSchema(),
  );
  return field?.type === (isMap(child) ? 'object' : 'array');
}

export class Merge {
  readonly content: Fields;
  readonly removals: Removal[] = [];
  /** Their paths are the child's. */
  readonly problems: Problem[] = [];
  private readonly origins = new WeakMap<object, Map<string | number, Origin>>();

  constructor(base: Fields, child: Fields) {
    this.content = this.maps({ value: base, path: [] }, { value: child, path: [] }, []);
  }

  /** A map that both files have counts as the child's, since that is where a missing field would be added. */
  originOf(path: Path): Origin {
    let [here, origin, depth]: [unknown, Origin, number] = [this.content, { side: 'child', path: [] }, 0];
    for (const key of path) {
      const inner = this.origins.get(here as object)?.get(key);
      if (!inner) break;
      [here, origin, depth] = [(here as Record<string | number, unknown>)[key], inner, depth + 1];
    }
    return { side: origin.side, path: [...origin.path, ...path.slice(depth)] };
  }

  private values(base: Written | undefined, child: Written, at: Path): unknown {
    if (isMap(base?.value) && isMap(child.value)) return this.maps(base, child, at);
    const isNamed = Array.isArray(base?.value) && Array.isArray(child.value) && MERGED_BY_NAME.has(formatPath(at));
    return isNamed ? this.byName(base, child, at) : child.value;
  }

  /** A null that removes nothing stays, and means what it does in any file: a default, or a deletion in a patch. */
  private maps(base: Written, child: Written, at: Path): Fields {
    const dotted = SETTINGS.test(formatPath(at));
    const inherited = new Map(fieldsOf(base, dotted));
    const merged = new Map([...inherited].map(([key, { value }]) => [key, value]));
    const origins = new Map<string, Origin>([...inherited].map(([key, { path }]) => [key, { side: 'base', path }]));
    for (const [key, own] of fieldsOf(child, dotted)) {
      // It stays, for the schema to report at its own line.
      if (isMalformed(inherited.get(key)?.value, own.value, [...at, key])) continue;
      if (origins.get(key)?.side === 'child')
        this.problems.push(error(own.path, 'is set twice, dotted and nested. Remove one.'));
      origins.set(key, { side: 'child', path: own.path });
      const isUnder = (name: string): boolean => name === key || (dotted && name.startsWith(`${key}.`));
      const removed =
        own.value === null ? [...inherited].filter(([name, { value }]) => isUnder(name) && value !== null) : [];
      if (removed.length === 0) merged.set(key, this.values(inherited.get(key), own, [...at, key]));
      for (const [name, { value }] of removed) {
        merged.delete(name);
        this.removals.push({ path: [...at, name], written: own.path, value });
      }
    }
    const map = Object.fromEntries(merged);
    this.origins.set(map, origins);
    return map;
  }

  /** The base's entries keep their order, which decides the master-eligible group. New ones follow. */
  private byName(base: Written, child: Written, at: Path): unknown[] {
    const [inherited, own] = [base.value as unknown[], child.value as unknown[]];
    const { nameOf: nameOfMap, essence } = MERGED_BY_NAME.get(formatPath(at))!;
    if (own.length === 0 && essence) return [];
    if (own.length === 0 && inherited.length > 0) {
      const message = "is empty, but this list is merged by name, so the base's entries would stay.";
      this.problems.push(error(child.path, `${message} Write null to remove them all, or remove the key.`));
    }
    const nameOf = (entry: unknown): unknown => (isMap(entry) ? (nameOfMap(entry) ?? undefined) : undefined);
    const list = [...inherited];
    const removed = new Set<number>();
    const origins = new Map<number, Origin>(inherited.map((_, i) => [i, { side: 'base', path: [...base.path, i] }]));
    const unmatched = new Map(inherited.map((entry, i) => [nameOf(entry), i]));
    unmatched.delete(undefined);
    for (const [i, value] of own.entries()) {
      // A name that the child gives twice is added again, for the rules to report.
      const index = unmatched.get(nameOf(value)) ?? list.length;
      unmatched.delete(nameOf(value));
      const path = [...child.path, i];
      if (essence && isMap(value) && value[essence] === null) {
        const written = [...path, essence];
        if (index < inherited.length) {
          removed.add(index);
          this.removals.push({ path: [...at, index], written, value: inherited[index] });
        } else this.problems.push(error(written, 'is null, but the base has no such entry to remove. Check its name.'));
        continue;
      }
      list[index] = this.values({ value: inherited[index], path: [...base.path, index] }, { value, path }, [
        ...at,
        index,
      ]);
      origins.set(index, { side: 'child', path });
    }
    const kept = [...list.keys()].filter((index) => !removed.has(index));
    const merged = kept.map((index) => list[index]);
    this.origins.set(merged, new Map(kept.map((index, i) => [i, origins.get(index)!])));
    return merged;
  }
}
