import type { ApiObject } from 'cdk8s';
import { Construct } from 'constructs';
import { formatProblem } from '../base/problem';
import { credential, secretObjects } from '../manifests/secrets/credentials';
import type { Secured } from '../spec/cluster';
import { parse } from '../spec/parse';
import type { SecretSource } from '../spec/props.generated';
import { resolveIdentity } from '../spec/resolve/identity';
import { secretRules } from '../spec/rules/access';
import { metadata as metadataField } from '../spec/schema';
import { secretSource } from '../spec/schema/access';
import { object } from '../spec/schema/fields';
import type { Input } from './input';
import { addObjects } from './objects';
import { builder, RenderedPart, type CrateDbPartProps } from './part';
import { below, located, refuse, report } from './scope';
import { secretReference, type SecretReference } from './secret-reference';
import { unwritable } from './writable';

/** Props of CrateDbSidecarSecret: at most one source of the token. */
export interface CrateDbSidecarSecretProps extends CrateDbPartProps, SecretSource {}

const schema = object('CrateDbSidecarSecretProps', { metadata: metadataField, token: secretSource });

/** Where these props are in a cluster file. */
const PLACE = ['spec', 'secrets', 'token'];

function alone(scope: Construct, props: CrateDbSidecarSecretProps): RenderedPart<Secured> {
  const { metadata, ...token } = located(scope, props);
  const { value, problems: mistakes } = parse(schema, { metadata, token });
  refuse(scope, below(PLACE, [...mistakes, ...unwritable({ metadata, token })]));
  const cluster = { ...resolveIdentity(value!.metadata), secrets: { token: value!.token } };
  const problems = [...secretRules(cluster)];
  report(scope, cluster, below(PLACE, problems));
  return new RenderedPart(cluster, secretObjects(cluster, 'token'), problems);
}

/** The Secret that holds the sidecar's token. With no source it is empty, for a cluster's own Job or you to fill. */
export class CrateDbSidecarSecret extends Construct {
  readonly #built: () => Pick<CrateDbSidecarSecret, 'token' | 'apiObjects' | 'warnings'>;

  constructor(scope: Construct, id: string, props?: Input<CrateDbSidecarSecretProps>);
  /** @internal */
  constructor(scope: Construct, id: string, rendered: RenderedPart<Secured>);
  constructor(scope: Construct, id: string, props: object = {}) {
    super(scope, id);
    this.#built = builder(this, props, alone, ({ cluster, objects, warnings }) => ({
      token: secretReference(this, 'Token', credential(cluster, 'token')),
      apiObjects: addObjects(this, objects),
      warnings: below(PLACE, warnings).map(formatProblem),
    }));
  }

  /** Where the token is. */
  get token(): SecretReference {
    return this.#built().token;
  }

  /** The rendered objects. There are none if the source is a `secretKeyRef`. */
  get apiObjects(): readonly ApiObject[] {
    return this.#built().apiObjects;
  }

  /** What the CLI would warn of in these props. */
  get warnings(): readonly string[] {
    return this.#built().warnings;
  }
}
