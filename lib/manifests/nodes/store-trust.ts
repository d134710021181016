/** Lets the nodes trust a snapshot store whose certificate comes from a private authority. */
import type { k8s } from 'cdk8s-plus-28';
import { when, type EnvVar, type Volume, type Wire } from '../../kube/object';
import type { Cluster } from '../../spec/cluster';
import { literalEnv } from '../pod/containers';

const VOLUME = 'store-ca';
const TRUST_DIR = '/var/lib/crate/store-ca';

/** The public authorities, as the official image and Debian keep them. */
const SYSTEM_DIRS = ['/etc/pki/tls/certs', '/etc/ssl/certs'];

const isNeeded = ({ storeAuthorities }: Cluster): boolean => storeAuthorities.length > 0;

/** OpenDAL, which CrateDB reaches stores with, ignores the JVM's trust store and reads these folders. */
export const storeTrustEnv = (cluster: Cluster): EnvVar[] =>
  when(isNeeded(cluster), literalEnv('SSL_CERT_DIR', [TRUST_DIR, ...SYSTEM_DIRS].join(':')));

export const storeTrustMounts = (cluster: Cluster): Wire<k8s.VolumeMount>[] =>
  when(isNeeded(cluster), { name: VOLUME, mountPath: TRUST_DIR, readOnly: true });

export function storeTrustVolumes(cluster: Cluster): Volume[] {
  const sources = cluster.storeAuthorities.map(({ secretKeyRef, configMapKeyRef }, i) => {
    const { name, key } = (secretKeyRef ?? configMapKeyRef)!;
    return { [secretKeyRef ? 'secret' : 'configMap']: { name, items: [{ key, path: `ca-${i}.pem` }] } };
  });
  return when(isNeeded(cluster), { name: VOLUME, projected: { sources } });
}
