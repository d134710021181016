/** Writes values for a reader. A plan goes into a pull request, so whatever looks like a secret stays out. */
import { isMap } from '../base/json';

export const HIDDEN = '(hidden)';

const SECRET_WORD =
  /passw|passphrase|secret|token|credential|(^|[._-]|api|access|private|account)key$|(^|[._-])(pass|pwd|auth|sig)$/i;

/** Fields of Kubernetes that refer to a secret, and hold none. */
const REFERENCES = new Set(['key', 'secretName', 'secretKey']);

export const isSecretName = (name: string): boolean => !REFERENCES.has(name) && SECRET_WORD.test(name);

/** Hides the value of each `name=value` whose name is a secret's, also inside another value, as in a URL's query. */
function withoutAssignments(text: string): string {
  const [assignment, value] = [/(?<![\w.-])([\w.-]+)["']? ?[=:] ?/g, /"[^"]*"|[^\s&;]+/y];
  let [shown, done] = ['', 0];
  for (let found; (found = assignment.exec(text));) {
    value.lastIndex = assignment.lastIndex;
    if (!isSecretName(found[1]!) || !value.test(text)) continue;
    shown += text.slice(done, assignment.lastIndex) + HIDDEN;
    done = assignment.lastIndex = value.lastIndex;
  }
  return shown + text.slice(done);
}

const withoutSecrets = (text: string): string =>
  withoutAssignments(
    text.replace(/(?<=\/\/)[^\s/@]+(?=@)/g, HIDDEN).replace(/-----BEGIN [A-Z ]*PRIVATE KEY-----[^]*/, HIDDEN),
  );

/** The start script, the stop hook or the readiness check, as the renderer writes them. */
export const isOwnScript = (command: unknown): boolean =>
  Array.isArray(command) && command.length === 3 && /\.es_temp_file|state not recovered/.test(String(command[2]));

/** In the flow style of YAML. `name` is the key or the variable that holds the value. */
export function written(value: unknown, name = ''): string {
  if (typeof value === 'string') {
    if (isSecretName(name) && !/^\$\{\w+\}$/.test(value)) return HIDDEN;
    const text = withoutSecrets(value);
    return /^(|none|\s.*|.*\s)$|\n/s.test(text) ? JSON.stringify(text) : text;
  }
  if (isOwnScript(value)) return "the renderer's script";
  if (Array.isArray(value)) {
    const flagBefore = (i: number): string => /^--?([\w-]+)$/.exec(String(value[i - 1]))?.[1]?.toUpperCase() ?? name;
    return `[${value.map((item, i) => written(item, flagBefore(i))).join(', ')}]`;
  }
  if (!isMap(value)) return String(value);
  const nameOf = (key: string): string => (key === 'value' && typeof value.name === 'string' ? value.name : key);
  const fields = Object.entries(value).filter(([, item]) => item !== undefined);
  return `{${fields.map(([key, item]) => `${key}: ${written(item, nameOf(key))}`).join(', ')}}`;
}
