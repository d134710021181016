/** The reason codes of the nodes' certificate, and their sentences. */
import { list, type Words } from '../text';

export type CertificateReason =
  | { code: 'certificate-valid'; until: string }
  /** The certificate is still that of an earlier authority. The present one takes over at `from`. */
  | { code: 'authority-replaced'; secret: string; from: string }
  | { code: 'authority-unreadable'; secret: string }
  | { code: 'certificate-announced' }
  /** `name` is that of the Certificate. */
  | { code: 'certificate-pending'; name: string; hosts: readonly string[] };

export const CERTIFICATE_WORDS: Words<CertificateReason> = {
  'certificate-valid': ({ until }) => `the certificate is valid until ${until}`,
  'authority-replaced': ({ secret, from }) =>
    `the Secret ${secret} holds another authority, which signs the certificate from ${from}. By then, clients must have read ca.crt again. To keep the earlier authority, restore that Secret.`,
  'authority-unreadable': ({ secret }) =>
    `the Secret ${secret} does not hold the ca.key and ca.crt that converge made. Restore it, or delete it and apply the manifests again for a new authority.`,
  'certificate-announced': () => 'the nodes get three minutes to trust the renewed certificate, before they serve it',
  'certificate-pending': ({ name, hosts }) =>
    `cert-manager has issued no certificate for ${list(hosts)} yet. The events of the Certificate ${name} say why.`,
};
