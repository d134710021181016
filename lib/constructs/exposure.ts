import type { ApiObject } from 'cdk8s';
import { Construct } from 'constructs';
import * as z from 'zod/mini';
import { error, formatProblem, type Problem } from '../base/problem';
import { ANNOTATIONS, names } from '../kube/names';
import { exposureObjects } from '../manifests/exposure';
import type { Exposed } from '../spec/cluster';
import { jsonSchema } from '../spec/json-schema';
import type { ClusterOptions, CrateDbSpec, Ports } from '../spec/props.generated';
import { resolveExposed, type ExposureSpec } from '../spec/resolve/exposure';
import { resolveIdentity } from '../spec/resolve/identity';
import { exposedRules } from '../spec/rules/exposure';
import { metadata, platform, ports } from '../spec/schema';
import { exposureFields } from '../spec/schema/exposure';
import { flag, line, list, object } from '../spec/schema/fields';
import { CrateDbAllowList, isOfAllowList } from './allow-list';
import { claim } from './claims';
import type { Input } from './input';
import { addObject } from './objects';
import { builder, RenderedPart, type CrateDbPartProps } from './part';
import { below, located, parsed, refuse, report } from './scope';

/** The fields of a cluster file that decide its exposure. */
export interface CrateDbExposureProps
  extends
    CrateDbPartProps,
    Pick<CrateDbSpec, 'accept' | 'platform'>,
    Pick<ClusterOptions, 'allowedCIDRs' | 'exposure' | 'externalDNS' | 'gateway' | 'service' | 'traefik'> {
  /** Whether the nodes serve TLS, so that routes can go by SNI and public addresses may connect. Default: false. */
  readonly tls?: boolean;
  /** Whether the cluster has dedicated masters, which the Service then leaves out. Default: false. */
  readonly dedicatedMasters?: boolean;
  /** The Service's ports. */
  readonly ports?: Pick<Ports, 'http' | 'postgres'>;
}

const { ssl: _, ...options } = exposureFields;

const fields = {
  metadata,
  platform: z.optional(platform),
  ports: z.optional(ports),
  accept: z.optional(list(line)),
  tls: z.optional(flag),
  dedicatedMasters: z.optional(flag),
  ...options,
};
const schema = object('CrateDbExposureProps', fields);

/** Where these props are in a cluster file. */
const PLACE = ['spec', 'cluster'];

export const isOfExposure = ({ path: [, section, field] }: Problem): boolean =>
  section === 'cluster' && Object.hasOwn(options, field ?? '');

/** TypeScript lets a whole `spec.cluster` be passed as props. Its other fields are no mistake, and have no effect. */
const isOtherOption = (key: string): boolean =>
  !Object.hasOwn(fields, key) && key in jsonSchema().properties!.spec!.properties!.cluster!.properties!;

const MAX_SERVICE_NAME = 63;

function* nameLength(cluster: Exposed): Iterable<Problem> {
  const excess = names.service(cluster).length - MAX_SERVICE_NAME;
  if (excess > 0)
    yield error(
      ['metadata', 'name'],
      `makes a Service name of over ${MAX_SERVICE_NAME} characters. Shorten it by ${excess}.`,
    );
}

/** `plan` reads these from the nodes of a whole cluster. Here the Service has to tell it. */
function withMarks(cluster: Exposed, { accept = [], tls }: Pick<CrateDbExposureProps, 'accept' | 'tls'>): Exposed {
  const { exposure } = cluster;
  const annotations = {
    ...exposure.service.annotations,
    ...(accept.length > 0 && { [ANNOTATIONS.accept]: accept.join(' ') }),
    ...(tls && !exposure.routes.some(({ host }) => host) && { [ANNOTATIONS.tls]: 'true' }),
  };
  return { ...cluster, exposure: { ...exposure, service: { ...exposure.service, annotations } } };
}

function alone(scope: Construct, props: CrateDbExposureProps): RenderedPart<Exposed> {
  const own = Object.entries(located(scope, props)).filter(([key]) => !isOtherOption(key));
  const given = parsed(scope, schema, Object.fromEntries(own));
  const spec: ExposureSpec = {
    platform: given.platform,
    ports: given.ports,
    cluster: { ...given, ssl: given.tls || undefined },
  };
  const cluster = resolveExposed(resolveIdentity(given.metadata), spec, given.dedicatedMasters ?? false);
  const found = [...nameLength(cluster), ...exposedRules(spec, cluster)];
  refuse(scope, below(PLACE, found));
  const objects = exposureObjects(withMarks(cluster, given));
  const problems = [...found, ...claim(scope, { cluster, objects })];
  report(scope, cluster, below(PLACE, problems));
  return new RenderedPart(cluster, objects, problems);
}

type Built = Pick<CrateDbExposure, 'service' | 'allowList' | 'apiObjects' | 'warnings'>;

function build(scope: Construct, { cluster, objects, warnings }: RenderedPart<Exposed>): Built {
  let allowList: CrateDbAllowList | undefined;
  const apiObjects = objects.flatMap((each) => {
    if (each.kind !== 'MiddlewareTCP' || each.metadata.name !== names.allowList(cluster)) return addObject(scope, each);
    allowList = new CrateDbAllowList(
      scope,
      'AllowList',
      new RenderedPart(cluster, [each], warnings.filter(isOfAllowList)),
    );
    return allowList.apiObjects;
  });
  const service = apiObjects.find(({ kind }) => kind === 'Service')!;
  return { service, allowList, apiObjects, warnings: below(PLACE, warnings).map(formatProblem) };
}

/** The client Service of a cluster, with its Traefik or Gateway API routes and its allow-list. */
export class CrateDbExposure extends Construct {
  readonly #built: () => Built;

  constructor(scope: Construct, id: string, props?: Input<CrateDbExposureProps>);
  /** @internal */
  constructor(scope: Construct, id: string, rendered: RenderedPart<Exposed>);
  constructor(scope: Construct, id: string, props: object = {}) {
    super(scope, id);
    this.#built = builder(this, props, alone, (share) => build(this, share));
  }

  /** The client Service. */
  get service(): ApiObject {
    return this.#built().service;
  }

  /** The name of the client Service. */
  get serviceName(): string {
    return this.service.name;
  }

  /** The Traefik middleware, with `exposure: 'traefik'` and `allowedCIDRs`. A load balancer has its ranges in the Service. */
  get allowList(): CrateDbAllowList | undefined {
    return this.#built().allowList;
  }

  /** The rendered objects, those of the allow-list included. */
  get apiObjects(): readonly ApiObject[] {
    return this.#built().apiObjects;
  }

  /** What the CLI would warn of in these props. */
  get warnings(): readonly string[] {
    return this.#built().warnings;
  }
}
