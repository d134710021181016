/** The command lines that messages print for a person to run. */
import { shellWord } from '../../sidecar/shared/text';
import { ALLOW_DELETE } from './names';

/** The annotation is what the guard asks for, and does no harm without one. */
export function deleteClaims(namespace: string, claims: readonly string[]): string {
  const [kubectl, subject] = [`kubectl -n ${namespace}`, `pvc ${claims.join(' ')}`];
  return `${kubectl} annotate --overwrite ${subject} ${ALLOW_DELETE}=true && ${kubectl} delete ${subject}`;
}

/** A command of kubectl or of ours, up to its namespace. */
const SCOPED = /\b(kubectl|cdk8s-cratedb [a-z-]+ [a-z0-9-]+) -n [a-z0-9-]+/g;

/** Gives each command in a text the context. Without it, one would act on the namesake in the current Kubernetes cluster. */
export const inContext = (text: string, context: string | undefined): string =>
  context ? text.replace(SCOPED, (command) => `${command} --context ${shellWord(context)}`) : text;
