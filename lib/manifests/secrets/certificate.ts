/** The keystore: the user's own, or one that cert-manager issues. */
import type { CertificateProps } from '../../../imports/cert-manager.io';
import type { SecretKey } from '../../../sidecar/shared/contract';
import { metadata, names, serviceHost } from '../../kube/names';
import { object, when, type EnvVar, type KubeObject, type Volume } from '../../kube/object';
import type { Cluster } from '../../spec/cluster';
import { KEYSTORE_FILE } from '../nodes/crate-yml';
import { secretEnv } from '../pod/containers';

/** PKCS12 demands a password, but this one guards nothing: the same Secret holds the key as plain PEM. */
export const ISSUED_KEYSTORE_PASSWORD = 'not-a-secret';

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

export const keystoreSecret = (cluster: Cluster): SecretKey =>
  cluster.ssl?.keystore?.secretKeyRef ?? { name: names.tls(cluster), key: 'keystore.p12' };

export function keystoreVolumes(cluster: Cluster): Volume[] {
  const { name, key } = keystoreSecret(cluster);
  return when(cluster.ssl, { name: 'keystore', secret: { secretName: name, items: [{ key, path: KEYSTORE_FILE }] } });
}

const MAX_COMMON_NAME = 64;

/** As the API server would store it. */
const canonicalHours = (hours: string | undefined): string | undefined => hours && `${hours}0m0s`;

/** The host names that cert-manager is asked to put in the certificate. */
export function certifiedNames(cluster: Cluster): readonly string[] {
  const { ssl, exposure, namespace } = cluster;
  if (ssl?.certManager?.dnsNames?.length) return ssl.certManager.dnsNames;
  // A public issuer refuses names inside the cluster, so they are the default only where there is no public one.
  if (exposure.externalDNS) return [exposure.externalDNS];
  const service = names.service(cluster);
  return [service, `${service}.${namespace}`, `${service}.${namespace}.svc`, serviceHost(cluster, service)];
}

export function certificates(cluster: Cluster): KubeObject[] {
  const { certManager, nodeToNode } = cluster.ssl ?? {};
  if (!certManager) return [];
  const service = names.service(cluster);
  const dnsNames = certifiedNames(cluster);
  // A public issuer takes a common name only from among the host names. Nodes refuse a peer that has none.
  const commonName = dnsNames.find((name) => name.length <= MAX_COMMON_NAME) ?? (nodeToNode ? service : undefined);
  return [
    object<CertificateProps>('cert-manager.io/v1', 'Certificate', metadata(cluster, names.tls(cluster)), {
      spec: {
        secretName: names.tls(cluster),
        issuerRef: { kind: 'Issuer', group: 'cert-manager.io', ...certManager.issuerRef },
        dnsNames,
        commonName,
        // A self-signed certificate's subject is also its issuer, and Java refuses an empty one.
        subject: commonName ? undefined : { organizations: ['CrateDB'] },
        duration: canonicalHours(certManager.duration),
        renewBefore: canonicalHours(certManager.renewBefore),
        usages: ['digital signature', 'key encipherment', 'server auth', ...when(nodeToNode, 'client auth')],
        // The default profile is RC2, which current Java refuses.
        keystores: { pkcs12: { create: true, profile: 'Modern2023', password: ISSUED_KEYSTORE_PASSWORD } },
      },
    }),
  ];
}
