/** The Kustomization and its GitRepository, as plain objects. */
import * as z from 'zod/mini';
import type { KustomizationProps } from '../../imports/kustomize.toolkit.fluxcd.io';
import { error, SpecError } from '../base/problem';
import { object, type KubeObject } from '../kube/object';
import { choice, flag, matching, object as fields } from '../spec/schema/fields';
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

/** A Git repository that Flux does not have yet. */
export interface FluxRepository {
  /** Its address, over HTTP or SSH. */
  readonly url: string;
  /** The branch to follow. Default: `main`. */
  readonly branch?: string;
  /** A Secret with its credentials, in the Kustomization's namespace. SSH needs one. Default: none. */
  readonly secretName?: string;
}

/** A source that Flux already has. */
export interface FluxSourceRef {
  /** Default: `GitRepository`. */
  readonly kind?: 'GitRepository' | 'OCIRepository' | 'Bucket';
  /** The source's name. */
  readonly name: string;
  /** Default: the Kustomization's namespace. */
  readonly namespace?: string;
}

/** Props of FluxKustomization. */
export interface FluxKustomizationProps {
  /** The object's name, namespace, labels and annotations. */
  readonly metadata?: GitOpsMetadata;
  /** One cluster's folder, from the top of the source, such as `rendered/data/events`. */
  readonly path: string;
  /** The source. Default: the GitRepository `flux-system`, which `flux bootstrap` makes. */
  readonly sourceRef?: FluxSourceRef;
  /** Renders a GitRepository of the Kustomization's name, in place of `sourceRef`. */
  readonly repository?: FluxRepository;
  /** How often drift is corrected. Default: `10m`. */
  readonly interval?: string;
  /** How long one wait for health lasts. A new commit waits as long, so a short one lets a fix in sooner. Default: `2m`. */
  readonly timeout?: string;
  /** The ServiceAccount to apply as. Default: the controller's. */
  readonly serviceAccountName?: string;
  /** Makes deleting the Kustomization stop the database. Claims and Secrets stay either way. Default: false. */
  readonly cascade?: boolean;
}

interface GitRepositoryProps {
  spec: { url: string; ref: { branch: string }; interval: string; secretRef?: { name: string } };
}

export const FLUX_NAMESPACE = 'flux-system';

export const isSsh = (url: string): boolean => !/^https?:/.test(url);

function read(subject: string, input: Named<FluxKustomizationProps>): Named<FluxKustomizationProps> {
  const duration = z.optional(matching(/^([1-9]\d*[hms])+$/, 'a duration such as 90s, 10m or 1h'));
  const sourceRef = fields('FluxSourceRef', {
    kind: z.optional(choice('GitRepository', 'OCIRepository', 'Bucket')),
    name: objectName,
    namespace: z.optional(dnsLabel),
  });
  const repository = fields('FluxRepository', {
    url: repoUrlField(),
    branch: z.optional(revisionField()),
    secretName: z.optional(objectName),
  });
  const shape = {
    metadata: metadataField(),
    path: pathField(),
    sourceRef: z.optional(sourceRef),
    repository: z.optional(repository),
    interval: duration,
    timeout: duration,
    serviceAccountName: z.optional(objectName),
    cascade: z.optional(flag),
  };
  const props = checked(subject, shape, input);
  if (props.repository && props.sourceRef)
    throw new SpecError(subject, [error(['repository'], 'is a second source beside sourceRef. Keep one of them.')]);
  if (props.repository && isSsh(props.repository.url) && !props.repository.secretName)
    throw new SpecError(subject, [
      error(['repository', 'secretName'], 'is required for an SSH address. Name the Secret with the deploy key.'),
    ]);
  return props;
}

function gitRepository(metadata: KubeObject['metadata'], { url, branch, secretName }: FluxRepository): KubeObject {
  return object<GitRepositoryProps>('source.toolkit.fluxcd.io/v1', 'GitRepository', metadata, {
    spec: {
      // Flux does not read git's short form, user@host:path.
      url: url.replace(/^([\w.-]+@[\w.-]+):\/?/, 'ssh://$1/'),
      ref: { branch: branch ?? 'main' },
      interval: '1m',
      secretRef: secretName ? { name: secretName } : undefined,
    },
  });
}

export function kustomization(subject: string, input: Named<FluxKustomizationProps>): KubeObject[] {
  const props = read(subject, input);
  const metadata = { namespace: FLUX_NAMESPACE, ...props.metadata };
  const source = props.sourceRef ?? { name: props.repository ? metadata.name : 'flux-system' };
  return [
    ...(props.repository ? [gitRepository(metadata, props.repository)] : []),
    object<KustomizationProps>('kustomize.toolkit.fluxcd.io/v1', 'Kustomization', metadata, {
      spec: {
        sourceRef: { kind: 'GitRepository', ...source },
        path: props.path,
        interval: props.interval ?? '10m',
        retryInterval: '30s',
        timeout: props.timeout ?? '2m',
        wait: true,
        prune: true,
        // Flux's own default would stop the database when this object is renamed, or moved out of its parent's folder.
        deletionPolicy: props.cascade ? 'Delete' : 'Orphan',
        serviceAccountName: props.serviceAccountName,
      },
    }),
  ];
}
