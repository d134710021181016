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

export const formatProblem = ({ path, message }: Problem): string =>
  path.length > 0 ? `${formatPath(path)}: ${message}` : message;

/** Every mistake in a cluster's description, thrown at once. */
export class SpecError extends Error {
  /** What has the mistakes: the path of a construct. */
  readonly subject: string;
  /** The mistakes, as data. */
  readonly problems: readonly Problem[];

  constructor(subject: string, problems: readonly Problem[]) {
    super([`${subject} is not valid:`, ...problems.map((p) => `  ${formatProblem(p)}`)].join('\n'));
    this.name = 'SpecError';
    this.subject = subject;
    this.problems = problems;
  }

  /** A line for each mistake, as the CLI prints it, with the construct's path in place of a file and a line. */
  get lines(): string[] {
    return this.problems.map((problem) => `${this.subject}: ${problem.severity}: ${formatProblem(problem)}`);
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

/** The sentence that gives the line with which a file keeps a default of an earlier release. `value` is YAML. */
export const toKeep = (path: Path, value: string): string =>
  `To keep that, write "${path.at(-1)}: ${value}" under ${formatPath(path.slice(0, -1))}.`;

export const EXIT = { badInput: 1, refused: 2 };
