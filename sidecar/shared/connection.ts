/**
 * The keys that every filled connection Secret has, if only with an empty value, since a pod that asks for a missing key
 * does not start. `ca.crt` is not among them.
 */
export const CONNECTION_KEYS = [
  'host',
  'port',
  'http-port',
  'username',
  'password',
  'sslmode',
  'ca-file',
  'uri',
  'jdbc-uri',
  'sqlalchemy-uri',
  'http-url',
] as const;

export type ConnectionKey = (typeof CONNECTION_KEYS)[number];

/** The variable under which the constructs and the manual give a key to a container. */
export const variableOf = (key: ConnectionKey): string => `CRATE_${key.toUpperCase().replace('-', '_')}`;
