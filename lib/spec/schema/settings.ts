import { isMap } from '../../base/json';
import { Invalid, shown } from '../../base/problem';
import { parseText, scalar } from './fields';

export type Settings = Readonly<Record<string, string | readonly string[]>>;

function parseValue(name: string, value: unknown): string {
  if (typeof value === 'boolean' || Number.isFinite(value)) return String(value);
  if (typeof value === 'string' && value !== '') return parseText(value);
  throw new Invalid(
    `${name} is ${value === null || value === '' ? 'empty' : shown(value)}. Give it text, a number, true or false, or remove it.`,
  );
}

function flatten(value: unknown, name: string): [string, string | string[]][] {
  if (isMap(value)) return Object.entries(value).flatMap(([key, item]) => flatten(item, name ? `${name}.${key}` : key));
  if (!/^[a-z][\w-]*(\.[\w-]+)*$/.test(name)) {
    throw new Invalid(
      `${shown(name)} is not the name of a setting. Write names such as stats.jobs_log_size, without -C.`,
    );
  }
  return [[name, Array.isArray(value) ? value.map((item) => parseValue(name, item)) : parseValue(name, value)]];
}

/** CrateDB settings, dotted or nested as in crate.yml. The result is dotted and sorted. */
export const settings = scalar({ type: 'object' }, (value): Settings => {
  if (!isMap(value)) throw new Invalid(`must be a map, but is ${shown(value)}. Write "name: value" lines.`);
  const entries = flatten(value, '').sort(([a], [b]) => (a < b ? -1 : 1));
  const twice = entries.find(([name], i) => name === entries[i - 1]?.[0]);
  if (twice) throw new Invalid(`${twice[0]} is set twice, dotted and nested. Remove one.`);
  return Object.fromEntries(entries);
});
