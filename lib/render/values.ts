import { valueAt } from '../base/json';
import { error, type Path, type Problem } from '../base/problem';

/** kubectl keeps a copy of the whole object in this annotation. */
const VALUES: readonly Path[] = [
  ['data'],
  ['stringData'],
  ['metadata', 'annotations', 'kubectl.kubernetes.io/last-applied-configuration'],
];

const isFilled = (value: unknown): boolean => Object.keys(value ?? {}).length > 0;

/** Refuses the values in a Secret, or in a patch of one. No message quotes them. */
export const secretValues = (at: Path, fields: unknown): Problem[] =>
  VALUES.filter((path) => isFilled(valueAt(fields, path))).map((path) =>
    error(
      [...at, ...path],
      'would put a secret in Git. Remove it, and use an ExternalSecret or a SealedSecret, or create the Secret outside Git.',
    ),
  );
