/** What a task reads from a node's pod, and the TLS between it and that pod's sidecar, whose key derives from the token. */
import { createHmac } from 'node:crypto';

/** The annotation of a node's pod that holds its crate.yml. */
export const CRATE_YML = 'cloud.crate.io/crate-yml';

/** On a pod whose sidecar speaks TLS. The pods of releases before 0.3.0 lack it. */
export const CONTROL_TLS = 'cloud.crate.io/control-tls';

/**
 * With ECDHE, a recording stays unreadable to whoever learns the token later. TLS 1.3 would let a server answer with a
 * certificate in place of the key, and would let a mere listener test guesses of the token.
 */
export const PSK_SUITE = {
  ciphers: 'ECDHE-PSK-CHACHA20-POLY1305',
  minVersion: 'TLSv1.2',
  maxVersion: 'TLSv1.2',
} as const;

export const keyOf = (token: string | Buffer): Buffer => createHmac('sha256', token).update('crate-control').digest();
