/** psql and curl on the lab's outside hosts. Each gives the name of the cluster that answered, or nothing. */
import type { Database } from './database';
import { fromClient } from './lab';
import { basic } from './sql';

const STATEMENT = 'SELECT name FROM sys.cluster';

export interface Way {
  address: string;
  /** With these, the client insists on TLS with a certificate for this host. */
  host?: string;
  ca?: string;
}

export async function psqlFrom(client: number, db: Database, { address, host, ca }: Way) {
  const tls = host ? { PGHOST: host, PGSSLMODE: 'verify-full', PGSSLROOTCERT: ca } : { PGSSLMODE: 'disable' };
  const env = {
    PGHOSTADDR: address,
    PGUSER: 'system',
    PGPASSWORD: await db.password(),
    // Unlike curl's, this limit covers the check of the password, which is slow on a busy machine.
    PGCONNECT_TIMEOUT: '8',
    ...tls,
  };
  return (await fromClient(client, 'psql', ['-wqAt', '-c', STATEMENT], { env })).stdout.trim();
}

export async function curlFrom(client: number, db: Database, { address, host, ca }: Way) {
  const target = host
    ? ['--cacert', ca!, '--resolve', `${host}:4200:${address}`, `https://${host}:4200/_sql`]
    : [`http://${address}:4200/_sql`];
  const input = `Authorization: ${basic('system', await db.password()).authorization}`;
  const { stdout } = await fromClient(
    client,
    'curl',
    ['-sf', '--connect-timeout', '3', '-H', '@-', '-d', JSON.stringify({ stmt: STATEMENT }), ...target],
    { input },
  );
  return stdout ? JSON.parse(stdout).rows[0][0] : '';
}

/** The outside hosts that get in, by protocol. */
export async function admitted(db: Database, way: Way) {
  const those = async (ask: typeof psqlFrom) =>
    (
      await Promise.all([1, 2, 3].map(async (client) => ((await ask(client, db, way)) === db.name ? [client] : [])))
    ).flat();
  const [psql, http] = await Promise.all([those(psqlFrom), those(curlFrom)]);
  return { psql, http };
}
