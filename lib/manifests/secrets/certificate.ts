/** Where the certificate comes from: converge, cert-manager, or a keystore of the user's own. */
import type { CertificateProps } from '../../../imports/cert-manager.io';
import { ISSUED_KEYSTORE_PASSWORD, STORE_KEYS, type CertificateConfig } from '../../../sidecar/shared/certificate';
import type { SecretKey } from '../../../sidecar/shared/contract';
import { filledMetadata, metadata, names, serviceHost } from '../../kube/names';
import { object, when, type KubeObject } from '../../kube/object';
import type { Cluster } from '../../spec/cluster';
import { hasOurKeystore } from '../../spec/resolve/tls';
import { allow, boundRole } from '../pod/account';
import { emptySecret } from './credentials';

/** Where the certificate is issued to, with the `ca.crt` for clients. */
export const keystoreSecret = (cluster: Cluster): SecretKey =>
  cluster.ssl?.keystore?.secretKeyRef ?? {
    name: cluster.ssl?.generate ? names.tlsPart(cluster, 'nodes') : names.tls(cluster),
    key: STORE_KEYS.keystore,
  };

const MAX_COMMON_NAME = 64;

/** As the API server would store it. */
const canonicalHours = (hours: string | undefined): string | undefined => hours && `${hours}0m0s`;

/** The host names in the certificate. Those of the user's own keystore are not known. */
export function certifiedNames(cluster: Cluster): readonly string[] {
  const { ssl, exposure, namespace, logins } = cluster;
  const service = names.service(cluster);
  const inside = [service, `${service}.${namespace}`, `${service}.${namespace}.svc`, serviceHost(cluster, service)];
  const outside = when(exposure.externalDNS, exposure.externalDNS!);
  if (ssl?.generate)
    return [...new Set([...inside, ...outside, ...logins.flatMap(({ connection }) => connection?.host ?? [])])].sort();
  if (!ssl?.certManager) return [];
  if (ssl.certManager.dnsNames?.length) return ssl.certManager.dnsNames;
  // A public issuer refuses names inside the cluster, so they are the default only where there is no public one.
  return outside.length > 0 ? outside : inside;
}

export function certificateConfig(cluster: Cluster): CertificateConfig | undefined {
  if (!hasOurKeystore(cluster)) return undefined;
  const hosts = certifiedNames(cluster);
  return cluster.ssl?.generate
    ? { kind: 'generated', source: names.tlsPart(cluster, 'authority'), nodes: names.tlsPart(cluster, 'nodes'), hosts }
    : { kind: 'issued', source: names.tls(cluster), nodes: names.tlsPart(cluster, 'copy'), hosts };
}

/** The Secrets that converge writes, and its right to. */
function filledSecrets(cluster: Cluster): KubeObject[] {
  const config = certificateConfig(cluster);
  if (!config) return [];
  const { kind, source, nodes } = config;
  const written = [...when(kind === 'generated', source), nodes];
  const rules = [
    ...allow(['get', 'patch'], 'secrets', written),
    ...allow(['get'], 'secrets', when(kind === 'issued', source)),
  ];
  return [
    ...written.map((name) => emptySecret(filledMetadata(cluster, name))),
    ...boundRole(cluster, metadata(cluster, names.tls(cluster)), rules, [names.tasks(cluster)]),
  ];
}

function requests(cluster: Cluster): KubeObject[] {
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

export const certificates = (cluster: Cluster): KubeObject[] => [...filledSecrets(cluster), ...requests(cluster)];
