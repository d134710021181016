import { isMap } from '../../base/json';
import { Invalid, shown } from '../../base/problem';
import { isBooleanSetting, isIntegerSetting } from '../settings';
import { parseText, scalar } from './fields';

export type Settings = Readonly<Record<string, string | readonly string[]>>;

/** The value as CrateDB parses it. On `yes` or `20000.0`, a node would not start, or SET GLOBAL would fail. */
function typed(name: string, value: string): string {
  if (value.includes('${')) return value;
  if (isBooleanSetting(name)) {
    if (/^(true|false)$/i.test(value)) return value.toLowerCase();
    throw new Invalid(`${name} is ${shown(value)}. Write true or false.`);
  }
  if (!isIntegerSetting(name)) return value;
  // In much of the world, 20.000 is twenty thousand.
  const whole = /^([-+]?\d+)(\.00?)?$/.exec(value)?.[1];
  if (whole === undefined) throw new Invalid(`${name} is ${shown(value)}. Write a whole number, with digits only.`);
  return whole;
}

function parseValue(name: string, value: unknown): string {
  if (typeof value === 'boolean' || Number.isFinite(value)) return typed(name, String(value));
  if (typeof value === 'string' && value !== '') return typed(name, parseText(value));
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
