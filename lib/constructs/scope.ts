/** Reads a construct's name and namespace from the App, and words its problems with the paths of its props. */
import { warn } from './warnings';
import { Chart } from 'cdk8s';
import type { Construct } from 'constructs';
import { formatProblem, isError, SpecError, type Problem } from '../base/problem';
import type { Identity } from '../spec/cluster';
import { parse } from '../spec/parse';
import type { CrateDbMetadata } from '../spec/props.generated';
import type { Field } from '../spec/schema/fields';
import { unwritable } from './writable';

/** The id as a Kubernetes name. Unlike the names that cdk8s makes, it does not change when the construct moves. */
export function nameFromId({ node: { id } }: Construct): string {
  const name = id
    .toLowerCase()
    .replace(/[^a-z0-9-]+/g, '-')
    .replace(/^-+|-+$/g, '');
  return name || id;
}

/** The props with their name and namespace filled in, from the construct's id and from its chart. */
export function located<T extends { readonly metadata?: Partial<CrateDbMetadata> }>(
  scope: Construct,
  props: T,
): T & { readonly metadata: CrateDbMetadata } {
  const { metadata } = props;
  const name = metadata?.name ?? nameFromId(scope);
  return { ...props, metadata: { ...metadata, name, namespace: metadata?.namespace ?? Chart.of(scope).namespace } };
}

/** The rules name fields from the top of a cluster file. Props begin further down, so these steps are left out. */
export const below = (steps: readonly string[], problems: Iterable<Problem>): Problem[] =>
  [...problems].map((problem) => ({
    ...problem,
    path: steps.reduce((path, step) => (path[0] === step ? path.slice(1) : path), problem.path),
  }));

/** Throws the errors among the problems, all at once. */
export function refuse(scope: Construct, problems: readonly Problem[]): void {
  if (problems.some(isError)) throw new SpecError(scope.node.path, problems.filter(isError));
}

/** The props of a part in normal form. */
export function parsed<T>(scope: Construct, schema: Field<T>, props: object): T {
  const { value, problems } = parse(schema, props);
  refuse(scope, [...problems, ...unwritable(props)]);
  return value!;
}

/** Throws the errors among the problems. Otherwise it emits the warnings, and returns them. */
export function report(
  scope: Construct,
  { namespace, name }: Pick<Identity, 'namespace' | 'name'>,
  problems: readonly Problem[],
): string[] {
  refuse(scope, problems);
  const warnings = problems.map(formatProblem);
  for (const warning of warnings) warn(scope.node.path, `${namespace}/${name}: ${warning}`);
  return warnings;
}
