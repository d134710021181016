/** The Application and the ApplicationSet, as plain objects. */
import * as z from 'zod/mini';
import type { ApplicationProps, ApplicationSetProps, ApplicationSpec } from '../../imports/argoproj.io';
import { error, SpecError } from '../base/problem';
import { object, when, type KubeObject, type Wire } from '../kube/object';
import { flag, matching } from '../spec/schema/fields';
import { dnsLabel, objectName } from '../spec/schema/kubernetes';
import {
  checked,
  metadataField,
  pathField,
  repoUrlField,
  revisionField,
  type GitOpsMetadata,
  type Named,
} from './fields';

/** What an Application and an ApplicationSet both take. */
export interface ArgoCdOptions {
  /** The object's name, namespace, labels and annotations. */
  readonly metadata?: GitOpsMetadata;
  /** The Git repository. Credentials for it belong in Argo CD. */
  readonly repoUrl: string;
  /** The branch, tag or commit to follow. Default: `HEAD`, the default branch. */
  readonly revision?: string;
  /** The AppProject. Default: `default`. */
  readonly project?: string;
  /** The API server to deploy to, as Argo CD has it registered. Default: the cluster that Argo CD runs in. */
  readonly server?: string;
  /** The Kubernetes cluster to deploy to, by the name that Argo CD has it registered under, in place of `server`. */
  readonly clusterName?: string;
  /** Applies on the server instead of the client. Default: false. */
  readonly serverSideApply?: boolean;
}

/** Props of ArgoCdApplication. */
export interface ArgoCdApplicationProps extends ArgoCdOptions {
  /** One cluster's folder, from the top of the repository, such as `rendered/data/events`. */
  readonly path: string;
  /** The database's namespace. */
  readonly targetNamespace: string;
  /** A config management plugin that renders the cluster file in `path`. Default: none; `path` holds manifests. */
  readonly plugin?: string;
  /** Makes deleting the Application stop the database. Claims and Secrets stay either way. Default: false. */
  readonly cascade?: boolean;
}

/** Props of ArgoCdApplicationSet. */
export interface ArgoCdApplicationSetProps extends ArgoCdOptions {
  /** The folder that `render -o` writes, or one environment's in it, from the top of the repository. Default: `rendered`. */
  readonly path?: string;
}

/** A binding with the one field that it spells differently from the wire. */
type Spelled<T> = T extends object ? { [K in keyof T as K extends 'repoUrl' ? 'repoURL' : K]: Spelled<T[K]> } : T;
type SpelledSet = Omit<ApplicationSetProps['spec'], 'generators' | 'template'> & {
  generators: Spelled<ApplicationSetProps['spec']['generators'][number]>[];
  template: ApplicationSetProps['spec']['template'] & { spec: Spelled<ApplicationSpec> };
};

const API_VERSION = 'argoproj.io/v1alpha1';
const CASCADE = 'resources-finalizer.argocd.argoproj.io';
export const ARGO_CD_NAMESPACE = 'argocd';

const optionFields = (): Record<keyof ArgoCdOptions, z.ZodMiniType> => ({
  metadata: metadataField(),
  repoUrl: repoUrlField(),
  revision: z.optional(revisionField()),
  project: z.optional(objectName),
  server: z.optional(
    matching(/^https:\/\/[\w.:/[\]-]+$/, 'an address such as https://kubernetes.default.svc', { secret: true }),
  ),
  clusterName: z.optional(matching(/^[^\s{}]+$/, 'a name without spaces or braces, such as prod')),
  serverSideApply: z.optional(flag),
});

function destination(subject: string, { server, clusterName }: ArgoCdOptions): { server: string } | { name: string } {
  if (server && clusterName)
    throw new SpecError(subject, [error(['clusterName'], 'is a second destination beside server. Keep one of them.')]);
  return clusterName ? { name: clusterName } : { server: server ?? 'https://kubernetes.default.svc' };
}

/** Pruning closes old routes and Jobs. Without `allowEmpty`, a folder that has lost its manifests prunes nothing. */
function applicationSpec(subject: string, props: ArgoCdApplicationProps): Wire<Spelled<ApplicationSpec>> {
  return {
    project: props.project ?? 'default',
    source: {
      repoURL: props.repoUrl,
      targetRevision: props.revision ?? 'HEAD',
      path: props.path,
      plugin: props.plugin ? { name: props.plugin } : undefined,
    },
    destination: { ...destination(subject, props), namespace: props.targetNamespace },
    // External Secrets 2.3 to 2.6 fill this in, and earlier ones refuse it, so no manifest suits them all.
    ignoreDifferences: [
      {
        group: 'external-secrets.io',
        kind: 'ExternalSecret',
        jqPathExpressions: ['.spec.data[]?.remoteRef.nullBytePolicy | select(. == "Ignore")'],
      },
    ],
    syncPolicy: {
      automated: { prune: true, selfHeal: true },
      // Self-heal begins while a deleted namespace is still terminating, and never starts again once its tries are used
      // up. So it tries for about ten minutes, and creates the namespace, which that partial sync would leave out.
      retry: { limit: 22, backoff: { maxDuration: '30s' } },
      syncOptions: ['CreateNamespace=true', ...when(props.serverSideApply, 'ServerSideApply=true')],
    },
  };
}

export function application(subject: string, input: Named<ArgoCdApplicationProps>): KubeObject {
  const fields = {
    path: pathField(),
    targetNamespace: dnsLabel,
    plugin: z.optional(objectName),
    cascade: z.optional(flag),
  };
  const props = checked(subject, { ...optionFields(), ...fields }, input);
  const metadata = { namespace: ARGO_CD_NAMESPACE, ...props.metadata, finalizers: when(props.cascade, CASCADE) };
  return object<{ spec: Spelled<ApplicationProps['spec']> }>(API_VERSION, 'Application', metadata, {
    spec: applicationSpec(subject, props),
  });
}

export function applicationSet(subject: string, input: Named<ArgoCdApplicationSetProps>): KubeObject {
  const props = checked(subject, { ...optionFields(), path: z.optional(pathField()) }, input);
  const metadata = { namespace: ARGO_CD_NAMESPACE, ...props.metadata };
  const targetNamespace = '{{ .path.path | dir | base }}';
  const git = {
    repoURL: props.repoUrl,
    revision: props.revision ?? 'HEAD',
    directories: [{ path: `${props.path ?? 'rendered'}/*/*` }],
  };
  return object<{ spec: SpelledSet }>(API_VERSION, 'ApplicationSet', metadata, {
    spec: {
      goTemplate: true,
      goTemplateOptions: ['missingkey=error'],
      generators: [{ git }],
      // Argo CD's own default would stop every database whose folder is gone.
      syncPolicy: { preserveResourcesOnDeletion: true },
      template: {
        // No part can hold a dot, so a-b/c and a/b-c stay two Applications.
        metadata: { name: `${metadata.name}.${targetNamespace}.{{ .path.basename }}` },
        spec: applicationSpec(subject, { ...props, path: '{{ .path.path }}', targetNamespace }),
      },
    },
  });
}
