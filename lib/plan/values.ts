/** Writes values for a reader. A plan goes into a pull request, so whatever looks like a secret stays out. */
import { isMap, onlyIn } from '../base/json';
import { HIDDEN, redacted } from '../base/secrets';
import type { Difference } from './types';

/** The start script, the stop hook or the readiness check, as the renderer writes them. */
export const isOwnScript = (command: unknown): boolean =>
  Array.isArray(command) && command.length === 3 && /\.es_temp_file|state not recovered/.test(String(command[2]));

/** In the flow style of YAML. */
export function inFlow(value: unknown): string {
  if (typeof value === 'string') return /^(|none|\s.*|.*\s)$|\n/s.test(value) ? JSON.stringify(value) : value;
  if (isOwnScript(value)) return "the renderer's script";
  if (Array.isArray(value)) return `[${value.map(inFlow).join(', ')}]`;
  if (!isMap(value)) return String(value);
  const fields = Object.entries(value).filter(([, item]) => item !== undefined);
  return `{${fields.map(([key, item]) => `${key}: ${inFlow(item)}`).join(', ')}}`;
}

/** `name` is the key or the variable that holds the value. */
export const written = (value: unknown, name = ''): string => inFlow(redacted(value, name));

/** In characters, of both together. */
const LONG_LISTS = 300;

/** Two long lists, without the items that both have. */
function shortened(a: unknown, b: unknown): [unknown, unknown] {
  if (!Array.isArray(a) || !Array.isArray(b) || JSON.stringify([a, b]).length < LONG_LISTS) return [a, b];
  const [old, next] = [onlyIn(a, b).map((i): unknown => a[i]), onlyIn(b, a).map((i): unknown => b[i])];
  if (old.length + next.length === 0 || old.length === a.length) return [a, b];
  return [
    [`${a.length - old.length} unchanged`, ...old],
    [`${b.length - next.length} unchanged`, ...next],
  ];
}

/** For values that have no secrets any more. A change that was all in a secret has neither value. */
export function difference(field: string, a: unknown, b: unknown, write = inFlow): Difference {
  const [before, after] = shortened(a, b).map((value) => (value === undefined ? undefined : write(value)));
  if (before !== after)
    return { field, ...(before !== undefined && { before }), ...(after !== undefined && { after }) };
  const isPlain = !before?.includes(HIDDEN) && typeof a !== typeof b;
  return isPlain ? { field, before: JSON.stringify(a), after: JSON.stringify(b) } : { field };
}
