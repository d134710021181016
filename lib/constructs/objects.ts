import {
  ApiObject,
  ImplicitTokenResolver,
  LazyResolver,
  NumberStringUnionResolver,
  type App,
  type JsonPatch,
} from 'cdk8s';
import type { Construct } from 'constructs';
import { placedName } from '../kube/names';
import type { KubeObject } from '../kube/object';
import { judgeAtSynthesis } from './patches';

export const idOf = (object: KubeObject): string => `${object.kind}-${placedName(object).replace('/', ':')}`;

/** The resolvers that every App has. They change nothing in plain data. */
const STOCK_RESOLVERS: readonly unknown[] = [LazyResolver, ImplicitTokenResolver, NumberStringUnionResolver];

/** A copy without the fields that are null, which cdk8s leaves out. */
function copied(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value ?? undefined;
  if (Array.isArray(value)) return value.map(copied);
  const copy: Record<string, unknown> = {};
  for (const [key, item] of Object.entries(value)) if (item != null) copy[key] = copied(item);
  return copy;
}

/** An untyped ApiObject, because the typed classes drop JSON patches to fields that they do not know. */
class RenderedObject extends ApiObject {
  private patched = false;

  /** cdk8s keeps this very map, and reads it again at synthesis. */
  constructor(
    scope: Construct,
    private readonly rendered: KubeObject,
  ) {
    super(scope, idOf(rendered), rendered);
  }

  /** Takes on a later render of the same object. JSON patches and added metadata stay. */
  revise(next: KubeObject): void {
    const { annotations = {} } = next.metadata;
    for (const [key, value] of Object.entries(annotations))
      if (value !== this.rendered.metadata.annotations?.[key]) this.metadata.addAnnotation(key, value);
    // cdk8s cannot remove an annotation, but leaves out one that has no value.
    for (const key of Object.keys(this.rendered.metadata.annotations ?? {}))
      if (!Object.hasOwn(annotations, key)) this.metadata.addAnnotation(key, undefined as never);
    Object.assign(this.rendered, next);
  }

  override addJsonPatch(...ops: JsonPatch[]): void {
    super.addJsonPatch(...ops);
    this.patched = true;
    judgeAtSynthesis(this, this.rendered);
  }

  /** The builders give plain data with sorted keys. cdk8s would resolve and sort each value again, to no effect. */
  override toJson(): unknown {
    const { resolvers } = this.node.root as App;
    if (this.patched || !resolvers.every(({ constructor }) => STOCK_RESOLVERS.includes(constructor)))
      return super.toJson();
    const { apiVersion, kind, metadata: _, ...body } = this.rendered;
    return { apiVersion, kind, metadata: this.metadata.toJson(), ...(copied(body) as object) };
  }
}

export const addObject = (scope: Construct, object: KubeObject): ApiObject => new RenderedObject(scope, { ...object });

export const reviseObject = (target: ApiObject, next: KubeObject): void => (target as RenderedObject).revise(next);

export const addObjects = (scope: Construct, objects: readonly KubeObject[]): ApiObject[] =>
  objects.map((object) => addObject(scope, object));
