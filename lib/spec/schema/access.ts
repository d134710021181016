import { Invalid, shown } from '../../base/problem';
import {
  choice,
  flag,
  line,
  list,
  matching,
  object,
  optional,
  parseText,
  required,
  scalar,
  type Parsed,
} from './fields';
import { dnsLabel, hostName, objectName, secretKeyRef } from './kubernetes';

/** A table or view as a schema and a name. Names are exact, so quotes around a part add nothing. */
export const relation = scalar({ type: 'string' }, (value): readonly string[] => {
  const parts = parseText(value)
    .split('.')
    .map((part) => part.replace(/^"(.+)"$/, '$1').replace(/""/g, '"'));
  if (parts.length > 2 || parts.includes(''))
    throw new Invalid(`${shown(value)} is not a table name. Write schema.table, such as doc.events.`);
  return parts.length === 1 ? ['doc', ...parts] : parts;
});

/** The nodes fetch the issuer's keys from it, so over plain HTTP anybody on the way could sign tokens. */
export const issuer = matching(/^https:\/\/[^\s@]+$/, 'an https URL with no user or password in it', { secret: true });

const grant = object('Grant', {
  privileges: required(
    list(choice('DQL', 'DML', 'DDL', 'AL', 'ALL')),
    'What is allowed. With no schema, table or view, it holds for the whole cluster.',
  ),
  schema: optional(line, 'Limits the grant to this schema, named exactly.'),
  table: optional(relation, 'Limits the grant to this table, as `schema.table`.'),
  view: optional(relation, 'Limits the grant to this view, as `schema.view`.'),
});

const sources = {
  secretKeyRef: optional(secretKeyRef, 'A Secret that you provide.'),
  externalSecret: optional(
    object('ExternalSecretSource', {
      secretStoreRef: required(
        object('SecretStoreRef', {
          name: required(objectName, "The store's name."),
          kind: optional(choice('SecretStore', 'ClusterSecretStore'), 'Default: `SecretStore`.'),
        }),
        'The store that holds the value.',
      ),
      remoteRef: required(
        object('RemoteRef', {
          key: required(line, 'The entry in the store.'),
          property: optional(line, 'A property of that entry.'),
          version: optional(line, 'A version of that entry.'),
        }),
        'Where the value is in the store.',
      ),
    }),
    'Renders an ExternalSecret that fetches the value.',
  ),
  sealedSecret: optional(
    object('SealedSecretSource', {
      encryptedData: required(
        matching(/^[A-Za-z0-9+/]{100,}={0,2}$/, 'the output of kubeseal --raw', { secret: true }),
        "The output of `kubeseal --raw` for this Secret's name and namespace.",
      ),
    }),
    'Renders a SealedSecret that holds the value. It replaces a generated value, and its Secret stays when the SealedSecret is removed.',
  ),
};

export const secretSource = object('SecretSource', sources);

const password = object('UserPassword', {
  ...sources,
  generate: optional(
    flag,
    'Has converge make a random password, once, in the cluster. If its Secret is lost, converge makes a new one. Default: false.',
  ),
  rotate: optional(
    line,
    'Any text, such as a date. With `generate`, each change of it makes another password, also a change back to an earlier text. Removing it changes nothing.',
  ),
});

const connectionSecret = object('ConnectionSecret', {
  name: required(objectName, "The Secret's name. In another namespace it has to start with `crate-`."),
  namespace: optional(dnsLabel, "The application's namespace, which must exist. Default: the cluster's."),
  host: optional(
    hostName,
    "The host name that the Secret gives, such as one that is in the certificate. Default: the client Service's full name.",
  ),
  caFile: optional(
    matching(/^(none|(\/[\w.-]+)+\/ca\.crt)$/, 'a path that ends in /ca.crt, or none'),
    "Where the application mounts this Secret's `ca.crt`, with which the URIs verify the server. With `none` they only encrypt. Default: `/etc/cratedb/<name>/ca.crt`, and `none` for a keystore of your own.",
  ),
});

const memberships = optional(list(line), 'Roles whose privileges it inherits.');

export const user = object('User', {
  name: required(
    matching(/^[^:\n]+$/, 'a name without ":", which HTTP logins cannot carry'),
    'The exact name to log in with.',
  ),
  password: optional(password, 'Where the password comes from. A changed Secret takes effect at the next converge.'),
  connectionSecret: optional(
    connectionSecret,
    'Renders a Secret for an application, and has converge keep the address and the login of this user in it.',
  ),
  jwt: optional(
    object('UserJwt', {
      issuer: required(issuer, "The token's `iss`, which is also the URL of its keys."),
      username: optional(line, "The token's `username` claim. Default: the user's name."),
      audience: optional(line, "The token's `aud`. Default: `metadata.name`."),
    }),
    'Lets this user log in over HTTP with a token.',
  ),
  grants: optional(
    list(grant),
    'Privileges, which every user has to state. `[]` means none, and `[{privileges: [ALL]}]` makes an administrator.',
  ),
  roles: memberships,
});

export const role = object('Role', {
  name: required(line, 'The exact name of the role.'),
  grants: optional(list(grant), 'Privileges. Default: none.'),
  roles: memberships,
});

export const clusterJwt = object('ClusterJwt', {
  issuer: required(
    issuer,
    "The token's `iss`, which is also the URL of its keys. Its `username` claim names the database user.",
  ),
  audience: optional(line, "The token's `aud`. Default: `metadata.name`."),
});

export type GrantSpec = Parsed<typeof grant>;
export type SecretSourceSpec = Parsed<typeof secretSource>;
export type ConnectionSpec = Parsed<typeof connectionSecret>;
