/** What the renderer and the code in the cluster share of the nodes' certificate. */

/** The alert and `status` warn this long before it expires. */
export const EXPIRY_WARNING_DAYS = 14;

/** How long a generated certificate lasts. */
export const CERTIFICATE_DAYS = 365;

/** A keystore demands a password, but this one guards nothing: the same Secret holds the key as plain PEM. */
export const ISSUED_KEYSTORE_PASSWORD = 'not-a-secret';

/** The keys of a Secret that the nodes mount. cert-manager calls its keystore the same. */
export const STORE_KEYS = { keystore: 'keystore.p12', truststore: 'truststore.p12' } as const;

/** Set if converge writes the nodes' keystore. */
export interface CertificateConfig {
  readonly kind: 'generated' | 'issued';
  /** The Secret with the generated authority, or the one that cert-manager writes. No pod mounts it. */
  readonly source: string;
  /** The Secret that the nodes mount. */
  readonly nodes: string;
  readonly hosts: readonly string[];
}
