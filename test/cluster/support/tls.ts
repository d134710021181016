import { once } from 'node:events';
import { connect, type ConnectionOptions } from 'node:tls';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { run, scratch } from '../../support/process';

const KEYSTORE_PASSWORD = 'p@ss "w0rd" $x';

/** As cert-manager makes them. */
const NEW_KEY = ['-newkey', 'rsa:2048', '-nodes', '-days', '2'];

/** A certificate authority for one suite: a root, or an intermediate below the one whose certificate is in `parent`. */
export async function authority(parent?: string) {
  const cwd = scratch();
  const openssl = (...args: string[]) => run('openssl', args, { cwd });
  const read = (name: string) => readFileSync(join(cwd, name));
  const name = parent
    ? ['/CN=lab-intermediate', '-CA', parent, '-CAkey', parent.replace(/crt$/, 'key')]
    : ['/CN=lab-ca'];
  await openssl('req', '-x509', ...NEW_KEY, '-subj', ...name, '-keyout', 'ca.key', '-out', 'ca.crt');
  return {
    file: join(cwd, 'ca.crt'),
    /** A new key and certificate, as PEM and as a PKCS12 keystore. */
    async issue(host: string, password = KEYSTORE_PASSWORD) {
      const extensions = [
        `subjectAltName=DNS:${host}`,
        'basicConstraints=CA:FALSE',
        'extendedKeyUsage=serverAuth,clientAuth',
      ].flatMap((each) => ['-addext', each]);
      await openssl(
        'req',
        '-x509',
        ...NEW_KEY,
        '-CA',
        'ca.crt',
        '-CAkey',
        'ca.key',
        '-subj',
        `/CN=${host}`,
        ...extensions,
        '-keyout',
        'tls.key',
        '-out',
        'tls.crt',
      );
      writeFileSync(join(cwd, 'password'), password);
      await openssl(
        'pkcs12',
        '-export',
        '-in',
        'tls.crt',
        '-inkey',
        'tls.key',
        '-certfile',
        'ca.crt',
        '-passout',
        'file:password',
        '-out',
        'keystore.p12',
      );
      const chain = Buffer.concat([read('tls.crt'), ...(parent ? [read('ca.crt')] : [])]);
      return { 'tls.crt': chain, 'tls.key': read('tls.key'), 'keystore.p12': read('keystore.p12'), password };
    },
  };
}

/** The serial number of the certificate that a pod serves. */
export async function servedBy({ status }: any, options: ConnectionOptions) {
  const socket = connect({ host: status.podIP, port: 4200, ...options });
  await once(socket, 'secureConnect');
  const { serialNumber } = socket.getPeerCertificate();
  socket.destroySoon();
  return serialNumber;
}
