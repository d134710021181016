import { Construct } from 'constructs';
import { error, shown, type Path, type Problem } from '../base/problem';

/** Text that cdk8s writes in a way that Kubernetes reads as something else: a number, or other white space. */
const GARBLED = /^[-+]?0[oOXB][\da-fA-F_]+$|^[\n ]*\t[^]*\n|^[ \t\n]*\n[ \t\n]*$/;

/** Finds what is valid in a cluster file, but would not survive `app.synth()`. */
export function* unwritable(value: unknown, path: Path = []): Iterable<Problem> {
  if (typeof value === 'string' && GARBLED.test(value)) {
    yield error(
      path,
      `cdk8s would not write ${shown(value)} as text. Change it, or render with the cdk8s-cratedb CLI.`,
    );
  }
  if (typeof value !== 'object' || value === null || Construct.isConstruct(value)) return;
  for (const [key, item] of Object.entries(value)) {
    if (key === 'constructor' || key === '<<')
      yield error([...path, key], 'is a key that cdk8s cannot write. Rename it, or render with the cdk8s-cratedb CLI.');
    yield* unwritable(key, [...path, key]);
    yield* unwritable(item, [...path, Array.isArray(value) ? Number(key) : key]);
  }
}
