export type Path = readonly (string | number)[];

/** One thing to say about a cluster's description. */
export interface Problem {
  /** An error stops the render; a warning does not. */
  readonly severity: 'error' | 'warning';
  /** The field, from the top of a cluster file: `['spec', 'cluster', 'version']`. */
  readonly path: Path;
  /** What was found, why it matters and what to do. It never holds a secret. */
  readonly message: string;
}

export const error = (path: Path, message: string): Problem => ({ severity: 'error', path, message });
export const warning = (path: Path, message: string): Problem => ({ severity: 'warning', path, message });
export const isError = (problem: Problem): boolean => problem.severity === 'error';

export function formatPath(path: Path): string {
  const step = (key: string | number): string =>
    typeof key === 'number' ? `[${key}]` : /^\w+$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
  return path.map(step).join('').replace(/^\./, '');
}

/** Every mistake in a cluster's description, thrown at once. */
export class SpecError extends Error {
  /** The mistakes, as data. */
  readonly problems: readonly Problem[];

  constructor(subject: string, problems: readonly Problem[]) {
    super([`${subject} is not valid:`, ...problems.map((p) => `  ${formatPath(p.path)}: ${p.message}`)].join('\n'));
    this.name = 'SpecError';
    this.problems = problems;
  }
}

/** Thrown by the parser of one value, with the message for the user. */
export class Invalid extends Error {}

/** A value as a message quotes it. */
export function shown(value: unknown): string {
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'object' && value !== null) return 'a map';
  if (typeof value !== 'string') return String(value);
  return JSON.stringify(value.length > 80 ? `${value.slice(0, 80)}…` : value);
}
