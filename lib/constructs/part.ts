import { reviewAtSynthesis } from './app/synth';
import type { Construct } from 'constructs';
import type { Problem } from '../base/problem';
import type { KubeObject } from '../kube/object';
import type { CrateDbMetadata } from '../spec/props.generated';
import { Props } from './props';

/** What every part takes. */
export interface CrateDbPartProps {
  /** The cluster that the part belongs to. The name defaults to the construct's id, and the namespace to the chart's. */
  readonly metadata?: Partial<CrateDbMetadata>;
}

/**
 * What a part is built from. A part that stands alone works this out from its props. A part of a larger construct is
 * handed it instead, so that nothing is checked, rendered or warned of twice.
 */
export class RenderedPart<Cluster> {
  constructor(
    readonly cluster: Cluster,
    readonly objects: readonly KubeObject[],
    /** With paths from the top of a cluster file. */
    readonly warnings: readonly Problem[] = [],
  ) {}
}

/** Builds a part from its props, or from the RenderedPart that it was handed. The returned function gives the result of `build`. */
export function builder<Given, Cluster, Built>(
  part: Construct,
  props: object,
  alone: (part: Construct, props: Given) => RenderedPart<Cluster>,
  build: (rendered: RenderedPart<Cluster>) => Built,
): () => Built {
  reviewAtSynthesis(part);
  if (!(props instanceof RenderedPart)) return new Props<Given>(part, props).use((given) => build(alone(part, given)));
  const built = build(props);
  return () => built;
}
