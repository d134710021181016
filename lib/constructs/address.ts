/** How an application reaches a cluster. It needs few fields, so it can be known while a Lazy elsewhere is not. */
import type { Construct } from 'constructs';
import * as z from 'zod/mini';
import { names, serviceHost } from '../kube/names';
import { credential } from '../manifests/secrets/credentials';
import type { Exposed, Secured } from '../spec/cluster';
import { DEFAULT_DOMAIN } from '../spec/resolve';
import { resolveExposed } from '../spec/resolve/exposure';
import { resolveIdentity } from '../spec/resolve/identity';
import { metadata, ports } from '../spec/schema';
import { secretSource } from '../spec/schema/access';
import { exposureFields } from '../spec/schema/exposure';
import { flag, fragment, object } from '../spec/schema/fields';
import { objectName } from '../spec/schema/kubernetes';
import type { Selection } from './input';
import { parsed } from './scope';
import { secretReference, type SecretReference } from './secret-reference';

export interface Address {
  readonly name: string;
  readonly namespace: string;
  readonly serviceName: string;
  readonly host: string;
  readonly httpPort: number;
  readonly postgresPort: number;
  readonly httpUrl: string;
  readonly systemPassword: SecretReference;
  readonly token?: SecretReference;
}

/** Of `ssl` and `sidecar`, only their presence counts. */
type Addressed = Exposed & Secured & { readonly domain: string; readonly ssl?: object; readonly sidecar?: object };

export function addressOf(scope: Construct, cluster: Addressed): Address {
  const serviceName = names.service(cluster);
  const host = serviceHost(cluster, serviceName);
  return {
    name: cluster.name,
    namespace: cluster.namespace,
    serviceName,
    host,
    httpPort: cluster.ports.http,
    postgresPort: cluster.ports.postgres,
    httpUrl: `${cluster.ssl ? 'https' : 'http'}://${host}:${cluster.ports.http}`,
    systemPassword: secretReference(scope, 'SystemPassword', credential(cluster, 'systemPassword')),
    token: cluster.sidecar && secretReference(scope, 'Token', credential(cluster, 'token')),
  };
}

/** The props that decide the address. The schema below describes the same fields. */
export const ADDRESS_FIELDS: Selection = {
  metadata: { name: true, namespace: true },
  cluster: { domain: true, service: { name: true }, ssl: {} },
  ports: { http: true, postgres: true },
  secrets: { token: true, systemPassword: true },
  sidecar: { enabled: true },
};

const schema = object('Address', {
  metadata,
  cluster: object('Cluster', {
    domain: z.optional(objectName),
    service: exposureFields.service,
    ssl: z.optional(fragment),
  }),
  ports: z.optional(ports),
  secrets: z.optional(object('Secrets', { token: z.optional(secretSource), systemPassword: z.optional(secretSource) })),
  sidecar: z.optional(object('Sidecar', { enabled: z.optional(flag) })),
});

/** The address from ADDRESS_FIELDS alone. */
export function addressFromProps(scope: Construct, props: object): Address {
  const given = parsed(scope, schema, props);
  return addressOf(scope, {
    ...resolveExposed(resolveIdentity(given.metadata), given, false),
    domain: given.cluster.domain ?? DEFAULT_DOMAIN,
    ssl: given.cluster.ssl,
    secrets: given.secrets ?? {},
    sidecar: given.sidecar?.enabled === false ? undefined : {},
  });
}
