/** The objects that hand rendered clusters to Argo CD or Flux. Mistakes in the props are thrown together, as a SpecError. */
import type { ApiObject } from 'cdk8s';
import { Construct } from 'constructs';
import { addObjects } from '../constructs/objects';
import { Props } from '../constructs/props';
import { nameFromId } from '../constructs/scope';
import type { KubeObject } from '../kube/object';
import { guardObjects } from '../manifests/guard';
import { application, applicationSet, type ArgoCdApplicationProps, type ArgoCdApplicationSetProps } from './argo-cd';
import type { GitOpsMetadata, Named } from './fields';
import { kustomization, type FluxKustomizationProps } from './flux';

/** Adds the objects that `render` makes of the props. The function gives them. */
function objectsOf<T extends { readonly metadata?: GitOpsMetadata }>(
  scope: Construct,
  props: T,
  render: (subject: string, props: Named<T>) => KubeObject | readonly KubeObject[],
): () => ApiObject[] {
  return new Props<T>(scope, props).use((given) => {
    const metadata = { ...given.metadata, name: given.metadata?.name ?? nameFromId(scope) };
    return addObjects(scope, [render(scope.node.path, { ...given, metadata })].flat());
  });
}

/** An Argo CD Application for one cluster. If its folder is renamed, or it is deleted, the database keeps running. */
export class ArgoCdApplication extends Construct {
  readonly #objects: () => ApiObject[];

  constructor(scope: Construct, id: string, props: ArgoCdApplicationProps) {
    super(scope, id);
    this.#objects = objectsOf(this, props, application);
  }

  /** The Application, for `addJsonPatch`. */
  get apiObject(): ApiObject {
    return this.#objects().at(-1)!;
  }
}

/**
 * An Argo CD ApplicationSet with one Application, `<set>.<namespace>.<name>`, for each cluster in a rendered folder.
 * A cluster whose folder goes loses its Application and keeps running.
 */
export class ArgoCdApplicationSet extends Construct {
  readonly #objects: () => ApiObject[];

  constructor(scope: Construct, id: string, props: ArgoCdApplicationSetProps) {
    super(scope, id);
    this.#objects = objectsOf(this, props, applicationSet);
  }

  /** The ApplicationSet, for `addJsonPatch`. */
  get apiObject(): ApiObject {
    return this.#objects().at(-1)!;
  }
}

/** A Flux Kustomization for one cluster. If its folder is renamed, or it is deleted, the database keeps running. */
export class FluxKustomization extends Construct {
  readonly #objects: () => ApiObject[];

  constructor(scope: Construct, id: string, props: FluxKustomizationProps) {
    super(scope, id);
    this.#objects = objectsOf(this, props, kustomization);
  }

  /** The Kustomization, for `addJsonPatch`. */
  get apiObject(): ApiObject {
    return this.#objects().at(-1)!;
  }

  /** The GitRepository, if `repository` was given. */
  get gitRepository(): ApiObject | undefined {
    return this.#objects().at(-2);
  }
}

/**
 * An admission policy that refuses to delete the claims of any CrateDB cluster, or a namespace that holds one, until they
 * are annotated. It needs Kubernetes 1.30 and is cluster-wide, so give it a chart of its own, which `renderApp` writes to `deploy/`.
 */
export class CrateDbGuard extends Construct {
  /** The policies and their bindings, for `addJsonPatch`. */
  readonly apiObjects: readonly ApiObject[];

  constructor(scope: Construct, id: string) {
    super(scope, id);
    this.apiObjects = addObjects(this, guardObjects());
  }
}
