/** The objects that hand rendered clusters to Argo CD or Flux. Mistakes in the props are thrown together, as a SpecError. */
import type { ApiObject } from 'cdk8s';
import { Construct } from 'constructs';
import { addObjects } from '../constructs/scope';
import { application, applicationSet, type ArgoCdApplicationProps, type ArgoCdApplicationSetProps } from './argo-cd';
import type { GitOpsMetadata, Named } from './fields';
import { kustomization, type FluxKustomizationProps } from './flux';

const named = <Props extends { readonly metadata?: GitOpsMetadata }>(id: string, props: Props): Named<Props> => ({
  ...props,
  metadata: { ...props.metadata, name: props.metadata?.name ?? id },
});

/** An Argo CD Application for one cluster. If its folder is renamed, or it is deleted, the database keeps running. */
export class ArgoCdApplication extends Construct {
  /** The Application, for `addJsonPatch`. */
  readonly apiObject: ApiObject;

  constructor(scope: Construct, id: string, props: ArgoCdApplicationProps) {
    super(scope, id);
    this.apiObject = addObjects(this, [application(this.node.path, named(id, props))])[0]!;
  }
}

/**
 * An Argo CD ApplicationSet with one Application, `<set>.<namespace>.<name>`, for each cluster in a rendered folder.
 * A cluster whose folder goes loses its Application and keeps running.
 */
export class ArgoCdApplicationSet extends Construct {
  /** The ApplicationSet, for `addJsonPatch`. */
  readonly apiObject: ApiObject;

  constructor(scope: Construct, id: string, props: ArgoCdApplicationSetProps) {
    super(scope, id);
    this.apiObject = addObjects(this, [applicationSet(this.node.path, named(id, props))])[0]!;
  }
}

/** A Flux Kustomization for one cluster. If its folder is renamed, or it is deleted, the database keeps running. */
export class FluxKustomization extends Construct {
  /** The Kustomization, for `addJsonPatch`. */
  readonly apiObject: ApiObject;
  /** The GitRepository, if `repository` was given. */
  readonly gitRepository?: ApiObject;

  constructor(scope: Construct, id: string, props: FluxKustomizationProps) {
    super(scope, id);
    const objects = addObjects(this, kustomization(this.node.path, named(id, props)));
    this.apiObject = objects.at(-1)!;
    this.gitRepository = objects.at(-2);
  }
}
