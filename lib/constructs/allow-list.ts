import type { ApiObject } from 'cdk8s';
import { Construct } from 'constructs';
import { formatProblem, warning, type Problem } from '../base/problem';
import { allowList } from '../manifests/exposure/traefik';
import type { Identity } from '../spec/cluster';
import { resolveExposed } from '../spec/resolve/exposure';
import { resolveIdentity } from '../spec/resolve/identity';
import { exposedRules } from '../spec/rules/exposure';
import { metadata } from '../spec/schema';
import { allowedCIDRs } from '../spec/schema/exposure';
import { object } from '../spec/schema/fields';
import type { Input } from './input';
import { addObjects } from './objects';
import { builder, RenderedPart, type CrateDbPartProps } from './part';
import { below, located, parsed, report } from './scope';

/** Props of CrateDbAllowList. */
export interface CrateDbAllowListProps extends CrateDbPartProps {
  /** The addresses that may connect. */
  readonly allowedCIDRs: readonly string[];
}

const schema = object('CrateDbAllowListProps', { metadata, allowedCIDRs });

export const isOfAllowList = ({ path }: Problem): boolean => path[2] === 'allowedCIDRs';

const EMPTY = warning(
  ['spec', 'cluster', 'allowedCIDRs'],
  'is empty, so there is no middleware and nothing is kept out. List your ranges.',
);

function alone(scope: Construct, props: CrateDbAllowListProps): RenderedPart<Identity> {
  const given = parsed(scope, schema, located(scope, { metadata: props.metadata, allowedCIDRs: props.allowedCIDRs }));
  const spec = { cluster: { exposure: 'traefik', allowedCIDRs: given.allowedCIDRs } } as const;
  const cluster = resolveExposed(resolveIdentity(given.metadata), spec, false);
  const ranges = cluster.exposure.allowedCIDRs;
  const problems = ranges.length > 0 ? [...exposedRules(spec, cluster)].filter(isOfAllowList) : [EMPTY];
  report(scope, cluster, below(['spec', 'cluster'], problems));
  return new RenderedPart(cluster, allowList(cluster, ranges), problems);
}

/** The Traefik MiddlewareTCP that admits only the given ranges. An empty list renders nothing. */
export class CrateDbAllowList extends Construct {
  readonly #built: () => Pick<CrateDbAllowList, 'apiObjects' | 'warnings'>;

  constructor(scope: Construct, id: string, props: Input<CrateDbAllowListProps>);
  /** @internal */
  constructor(scope: Construct, id: string, rendered: RenderedPart<Identity>);
  constructor(scope: Construct, id: string, props: object) {
    super(scope, id);
    this.#built = builder(this, props, alone, ({ objects, warnings }) => ({
      apiObjects: addObjects(this, objects),
      warnings: below(['spec', 'cluster'], warnings).map(formatProblem),
    }));
  }

  /** The name for a route to refer to, unless the list is empty. */
  get middlewareName(): string | undefined {
    return this.apiObjects[0]?.name;
  }

  /** The rendered objects. */
  get apiObjects(): readonly ApiObject[] {
    return this.#built().apiObjects;
  }

  /** What the CLI would warn of in these props. */
  get warnings(): readonly string[] {
    return this.#built().warnings;
  }
}
