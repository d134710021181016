/** Takes out of a value whatever looks like a secret, by its name or by its form. */
import { isMap } from './json';

export const HIDDEN = '(hidden)';

const SECRET_WORD =
  /passw|passphrase|secret|token|credential|(^|[._-]|api|access|private|account)key$|(^|[._-])(pass|pwd|auth|sig)$/i;

/** Fields of Kubernetes that refer to a secret, and hold none. */
const REFERENCES = new Set(['key', 'secretName', 'secretKey']);

export const isSecretName = (name: string): boolean => !REFERENCES.has(name) && SECRET_WORD.test(name);

/** Hides the value of each `name=value` whose name is a secret's, also inside another value, as in a URL's query. */
function withoutAssignments(text: string): string {
  const [assignment, value] = [/(?<![\w.-])([\w.-]+)["']?[ \t]*[=:][ \t]*/g, /"[^"]*"|'[^']*'|[^\s&;]+/y];
  let [shown, done] = ['', 0];
  for (let found; (found = assignment.exec(text));) {
    value.lastIndex = assignment.lastIndex;
    if (!isSecretName(found[1]!) || !value.test(text)) continue;
    shown += text.slice(done, assignment.lastIndex) + HIDDEN;
    done = assignment.lastIndex = value.lastIndex;
  }
  return shown + text.slice(done);
}

export const withoutSecrets = (text: string): string =>
  withoutAssignments(
    text.replace(/(?<=\/\/)[^\s/@]+(?=@)/g, HIDDEN).replace(/-----BEGIN [A-Z ]*PRIVATE KEY-----[^]*/, HIDDEN),
  );

/** A copy of a JSON value without its secrets. `name` is the key, the variable or the flag that holds it. */
export function redacted(value: unknown, name = ''): unknown {
  if (typeof value === 'string')
    return isSecretName(name) && !/^\$\{\w+\}$/.test(value) ? HIDDEN : withoutSecrets(value);
  if (Array.isArray(value)) {
    const flagBefore = (i: number): string => /^--?([\w-]+)$/.exec(String(value[i - 1]))?.[1]?.toUpperCase() ?? name;
    return value.map((item, i) => redacted(item, flagBefore(i)));
  }
  if (!isMap(value)) return value;
  const nameOf = (key: string): string => (key === 'value' && typeof value.name === 'string' ? value.name : key);
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, redacted(item, nameOf(key))]));
}

/** Whether `shown` has a part hidden, and is otherwise the same as `whole`. */
export function hides(shown: unknown, whole: unknown): boolean {
  const [first = '', ...parts] = JSON.stringify(shown ?? null).split(HIDDEN);
  const [text, last] = [JSON.stringify(whole ?? null), parts.pop()];
  if (last === undefined || !text.startsWith(first)) return false;
  let at = first.length;
  for (const part of parts) {
    at = text.indexOf(part, at);
    if (at < 0) return false;
    at += part.length;
  }
  return text.slice(at).endsWith(last);
}
