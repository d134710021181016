/** What follows from `cluster.ssl` for converge. */
import type { Cluster } from '../cluster';

/** Whoever brings a keystore or a truststore has chosen whom to trust. */
export const hasOurTruststore = ({ ssl, groups }: Cluster): boolean =>
  Boolean(ssl?.nodeToNode && !ssl.keystore) &&
  !groups.some(({ settings }) => Object.hasOwn(settings, 'ssl.truststore_filepath'));

/** Whether converge writes the keystore that the nodes mount. */
export const hasOurKeystore = (cluster: Cluster): boolean =>
  Boolean(cluster.ssl?.generate) || hasOurTruststore(cluster);
