/** Which keystores converge writes for `cluster.ssl`, and how much time it has to renew a certificate. */
import { CERTIFICATE_DAYS } from '../../../sidecar/shared/certificate';
import type { Cluster } from '../cluster';

/** Whoever brings a keystore or a truststore has chosen whom to trust. */
export const hasOurTruststore = ({ ssl, groups }: Cluster): boolean =>
  Boolean(ssl?.nodeToNode && !ssl.keystore) &&
  !groups.some(({ settings }) => Object.hasOwn(settings, 'ssl.truststore_filepath'));

/** Whether converge writes the keystore that the nodes mount. */
export const hasOurKeystore = (cluster: Cluster): boolean =>
  Boolean(cluster.ssl?.generate) || hasOurTruststore(cluster);

/** cert-manager's default. */
const ISSUED_HOURS = 2160;

/**
 * How far apart the runs of converge may be. It brings a renewed certificate to the nodes, and should have three tries
 * before the earlier one expires. `issued` is absent for a generated certificate.
 */
export function renewalGapHours(issued: { duration?: string; renewBefore?: string } | undefined): number {
  const { duration = `${issued ? ISSUED_HOURS : CERTIFICATE_DAYS * 24}h`, renewBefore } = issued ?? {};
  return (renewBefore ? parseInt(renewBefore) : parseInt(duration) / 3) / 3;
}
