/** What an application's container needs in order to log in as one user. */
import { posix } from 'node:path';
import type * as kplus from 'cdk8s-plus-28';
import type { Construct } from 'constructs';
import { CONNECTION_KEYS, variableOf } from '../../sidecar/shared/connection';
import { error, shown, SpecError, type Path } from '../base/problem';
import { hash } from '../kube/object';
import { defaultCaFile } from '../manifests/secrets/connections';
import type { User } from '../spec/props.generated';
import { secretReference } from './secret-reference';

/** A user's connection Secret, as `CrateDb.user` gives it. */
export interface CrateDbUser {
  /** The name that the user logs in with. */
  readonly name: string;
  /** The name of the connection Secret. */
  readonly secretName: string;
  /** The Secret's namespace. Only pods of that namespace can read it. */
  readonly namespace: string;
  /** The Secret, for a volume. With TLS it may also hold `ca.crt`. */
  readonly secret: kplus.ISecret;
  /**
   * For a container's `envVariables`: `CRATE_HOST`, `CRATE_PORT` (of PostgreSQL), `CRATE_HTTP_PORT`, `CRATE_USERNAME`,
   * `CRATE_PASSWORD`, `CRATE_SSLMODE`, `CRATE_CA_FILE`, `CRATE_URI`, `CRATE_JDBC_URI`, `CRATE_SQLALCHEMY_URI` and
   * `CRATE_HTTP_URL`, each from its key of the Secret.
   */
  readonly env: Record<string, kplus.EnvValue>;
  /** For a container's `volumeMounts`. With TLS, it puts `ca.crt` where the URIs look for it. */
  readonly volumeMounts: kplus.VolumeMount[];
}

export function userOf(scope: Construct, users: readonly User[], name: string, home: string): CrateDbUser {
  const mistake = (path: Path, message: string): SpecError => new SpecError(scope.node.path, [error(path, message)]);
  const index = users.findIndex((user) => user.name === name);
  if (index < 0) {
    const known = users.map((user) => user.name).join(', ');
    throw mistake(['users'], `has no user ${shown(name)}. Add it${known && `, or ask for one of: ${known}`}.`);
  }
  const { connectionSecret } = users[index]!;
  if (!connectionSecret)
    throw mistake(
      ['users', index, 'connectionSecret'],
      `is required for user(${shown(name)}). Add it, with a name and the application's namespace.`,
    );
  const { name: secretName, namespace = home, caFile = defaultCaFile(secretName) } = connectionSecret;
  const reference = secretReference(scope, `Connection-${index}`, { name: secretName, key: 'password' });
  return {
    name,
    secretName,
    namespace,
    get secret(): kplus.ISecret {
      return reference.secret;
    },
    get volumeMounts(): kplus.VolumeMount[] {
      if (caFile === 'none') return [];
      const { Volume } = require('cdk8s-plus-28') as typeof kplus;
      const id = `Authority-${index}`;
      // Optional, since a cluster without TLS has no such key. The variables hold the pod until the Secret is filled.
      const options = {
        name: `cratedb-ca-${hash(secretName)}`,
        items: { 'ca.crt': { path: 'ca.crt' } },
        optional: true,
      };
      const volume =
        (scope.node.tryFindChild(id) as kplus.Volume | undefined) ??
        Volume.fromSecret(scope, id, reference.secret, options);
      return [{ volume, path: posix.dirname(caFile), readOnly: true }];
    },
    get env(): CrateDbUser['env'] {
      const { EnvValue } = require('cdk8s-plus-28') as typeof kplus;
      const { secret } = reference;
      return Object.fromEntries(
        CONNECTION_KEYS.map((key) => [variableOf(key), EnvValue.fromSecretValue({ secret, key })]),
      );
    },
  };
}
