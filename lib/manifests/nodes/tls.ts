/**
 * How a node reads its certificate, and whom it then trusts on port 4300.
 *
 * CrateDB checks no name there. It admits any certificate that leads to one in its own key's chain, or in its truststore.
 * It connects to any that leads to its own or to one in its truststore and, with no truststore, to a public authority.
 * So a truststore must never hold an authority that signs for others too.
 */
import { ISSUED_KEYSTORE_PASSWORD, STORE_KEYS } from '../../../sidecar/shared/certificate';
import { when, type EnvVar, type Volume } from '../../kube/object';
import type { Cluster } from '../../spec/cluster';
import { hasOurTruststore } from '../../spec/resolve/tls';
import type { Settings } from '../../spec/schema/settings';
import { secretEnv } from '../pod/containers';
import { certificateConfig, keystoreSecret } from '../secrets/certificate';

export const KEYSTORE_DIR = '/var/lib/crate/ssl';

export function keystorePasswordEnv({ ssl }: Cluster): EnvVar[] {
  if (!ssl) return [];
  const sources = {
    KEYSTORE_PASSWORD: ssl.keystorePassword,
    KEYSTORE_KEY_PASSWORD: ssl.keystoreKeyPassword ?? ssl.keystorePassword,
  };
  return Object.entries(sources).map(([name, source]) =>
    source ? secretEnv(name, source.secretKeyRef) : { name, value: ISSUED_KEYSTORE_PASSWORD },
  );
}

/** A pod waits until the Secret has these keys. */
export function keystoreVolumes(cluster: Cluster): Volume[] {
  const { name, key } = keystoreSecret(cluster);
  const items = [
    { key, path: 'keystore' },
    ...when(hasOurTruststore(cluster), { key: STORE_KEYS.truststore, path: 'truststore' }),
  ];
  return when(cluster.ssl, {
    name: 'keystore',
    secret: { secretName: certificateConfig(cluster)?.nodes ?? name, items },
  });
}

export function tlsSettings(cluster: Cluster): Settings {
  const { ssl } = cluster;
  if (!ssl) return {};
  return {
    'ssl.http.enabled': 'true',
    'ssl.psql.enabled': 'true',
    ...(ssl.nodeToNode && { 'ssl.transport.mode': 'on' }),
    // Peers, and the clients of a new name, should not wait the usual five minutes for a new certificate.
    ...((ssl.nodeToNode || ssl.generate) && { 'ssl.resource_poll_interval': '10s' }),
    'ssl.keystore_filepath': `${KEYSTORE_DIR}/keystore`,
    'ssl.keystore_password': '${KEYSTORE_PASSWORD}',
    'ssl.keystore_key_password': '${KEYSTORE_KEY_PASSWORD}',
    ...(hasOurTruststore(cluster) && {
      'ssl.truststore_filepath': `${KEYSTORE_DIR}/truststore`,
      'ssl.truststore_password': '${KEYSTORE_PASSWORD}',
    }),
  };
}
