/** Fills the Secret from which an application learns how to connect. */
import type { ConnectionKey } from '../../shared/connection';
import { OWNER_LABELS, type Connection } from '../../shared/contract';
import { log } from '../../shared/log';
import { PATIENT_TRIES, StepError } from '../../shared/step-error';
import type { Context } from '../runtime/context';

/** The database of a PostgreSQL address is the session's default schema. */
const SCHEMA = 'doc';

/** Leaves only the characters that mean nothing in any part of a URI, or to a shell. */
const escaped = (text: string): string =>
  encodeURIComponent(text).replace(/[!'()*]/g, (each) => `%${each.charCodeAt(0).toString(16).toUpperCase()}`);

/** The keys and their values. `http-url` has no login in it, since many HTTP clients refuse such a URL. */
export function connectionValues(
  { host, ports, tls }: Pick<Connection, 'host' | 'ports' | 'tls'>,
  username: string,
  password: string,
): Record<ConnectionKey, string> {
  const [user, secret] = [escaped(username), escaped(password)];
  const caFile = tls?.caFile ?? '';
  const sslmode = caFile ? 'verify-full' : tls ? 'require' : 'disable';
  const address = `${host}:${ports.postgres}/${SCHEMA}?sslmode=${sslmode}${caFile && `&sslrootcert=${caFile}`}`;
  // The dialect takes no database, and its older releases know no sslmode.
  const options = tls ? `?sslmode=${sslmode}${caFile && `&ca_cert=${caFile}`}` : '';
  return {
    host,
    port: String(ports.postgres),
    'http-port': String(ports.http),
    username,
    password,
    sslmode,
    'ca-file': caFile,
    uri: `postgresql://${user}:${secret}@${address}`,
    'jdbc-uri': `jdbc:postgresql://${address}&user=${user}&password=${secret}`,
    'sqlalchemy-uri': `crate://${user}:${secret}@${host}:${ports.http}/${options}`,
    'http-url': `${tls ? 'https' : 'http'}://${host}:${ports.http}`,
  };
}

/** Says which Secret of which user it was, since the API's own words do not. */
const explained =
  (user: string, secret: string) =>
  (cause: unknown): never => {
    if (!(cause instanceof StepError)) throw cause;
    const detail = cause.reason.code === 'api-refused' ? cause.reason.detail : 'it does not exist';
    throw new StepError({ code: 'connection-unwritable', name: user, secret, detail }, cause.tries);
  };

/** Whether the Secret has been filled. Release 0.2.0 did so without a record of it, and with fewer keys. */
export async function fillingOf(
  { kube }: Context,
  { namespace, name }: Connection,
  user: string,
): Promise<'empty' | 'unrecorded' | 'filled'> {
  const { data } = await kube.get('Secret', name, namespace).catch(explained(user, `${namespace}/${name}`));
  return !data?.uri ? 'empty' : data['http-port'] ? 'filled' : 'unrecorded';
}

/** Call it with the password that CrateDB has just accepted. An unchanged Secret is not written. */
export async function publishConnection(
  { kube }: Context,
  connection: Connection,
  user: string,
  password: string,
): Promise<void> {
  const { namespace, name, owner, tls } = connection;
  const secret = `${namespace}/${name}`;
  const { metadata, data } = await kube.get('Secret', name, namespace).catch(explained(user, secret));
  const { labels = {}, resourceVersion } = metadata;
  if (labels[OWNER_LABELS.name] !== owner.name || labels[OWNER_LABELS.namespace] !== owner.namespace)
    throw new StepError({ code: 'connection-foreign', name: user, secret }, PATIENT_TRIES);

  const source = tls && (await kube.get('Secret', tls.ca.name)).data;
  // A public issuer gives none.
  const authority = tls && source?.[tls.ca.key];
  // A self-signed certificate is its own authority, so a client and a node would disagree during each renewal.
  const canVerify = authority && authority !== source?.['tls.crt'];
  const offered = canVerify ? connection : { ...connection, tls: tls && { ca: tls.ca } };
  const values = Object.entries(connectionValues(offered, user, password));
  const wanted = {
    ...Object.fromEntries(values.map(([key, value]) => [key, Buffer.from(value).toString('base64')])),
    // Null removes the key.
    'ca.crt': authority || null,
  };
  if (Object.entries(wanted).every(([key, value]) => (data?.[key] ?? null) === value)) return;
  await kube
    .patch('Secret', name, { metadata: { resourceVersion }, data: wanted }, namespace)
    .catch(explained(user, secret));
  log.info(`Wrote the connection Secret ${secret}.`);
}
