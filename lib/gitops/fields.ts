/** What the props of the GitOps objects share. */
import { SpecError } from '../base/problem';
import { parse } from '../spec/parse';
import { matching, object, type Field } from '../spec/schema/fields';
import { annotations, dnsLabel, labels } from '../spec/schema/kubernetes';
import * as z from 'zod/mini';

/** The metadata of the object that tells Argo CD or Flux what to apply. */
export interface GitOpsMetadata {
  /** Up to 63 lower-case letters, digits and hyphens. Default: the construct's id in lower case. */
  readonly name?: string;
  /** Where the controller looks, whatever the chart's namespace. Default: `argocd`, or `flux-system`. */
  readonly namespace?: string;
  /** Labels of the object itself. They do not reach the database's objects. */
  readonly labels?: Readonly<Record<string, string>>;
  /** Annotations of the object itself, such as those for notifications. */
  readonly annotations?: Readonly<Record<string, string>>;
}

/** Props whose name has been filled in. */
export type Named<Props> = Props & { readonly metadata: GitOpsMetadata & { readonly name: string } };

export const metadataField = (): Field<GitOpsMetadata> =>
  object('GitOpsMetadata', {
    name: dnsLabel,
    namespace: z.optional(dnsLabel),
    labels: z.optional(labels),
    annotations: z.optional(annotations),
  });

/** No user in an HTTP address, where it is often a token, and no password anywhere. An ApplicationSet would expand braces. */
export const repoUrlField = (): Field<string> =>
  matching(
    /^(https?:\/\/[\w.:[\]-]+\/|ssh:\/\/([\w.-]+@)?[\w.:[\]-]+\/|[\w.-]+@[\w.-]+:)[\w.~%+/-]+$/,
    'an address without credentials, such as https://git.example.com/team/databases.git or git@git.example.com:team/databases.git',
    { secret: true },
  );

export const revisionField = (): Field<string> =>
  matching(/^(?!.*\.\.)\w([\w./-]*\w)?$/, 'a name of letters, digits and inner ".", "_", "-" or "/", such as main');

export const pathField = (): Field<string> =>
  matching(
    /^(?!(.*\/)?\.\.(\/|$))[^/\\*?[\]{}\n]+(\/[^/\\*?[\]{}\n]+)*$/,
    'a folder from the top of the repository, such as rendered/data/events, with no "..", wildcard, brace or outer slash',
  );

/** The props in normal form. Mistakes are thrown together. */
export function checked<Props>(subject: string, shape: Record<keyof Props, z.ZodMiniType>, props: Props): Props {
  const { value, problems } = parse(object('Props', shape), props);
  if (!value) throw new SpecError(subject, problems);
  return value as Props;
}
