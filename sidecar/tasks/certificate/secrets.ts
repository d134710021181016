/** Keys and certificates as Secrets hold them. */
import { createPrivateKey, X509Certificate } from 'node:crypto';
import type { Reason } from '../../shared/reasons';
import type { Context } from '../runtime/context';
import type { Stored } from '../runtime/kube';
import type { Identity } from './x509';

const WRITTEN_AT = 'cloud.crate.io/written-at';

export const textOf = ({ data }: Stored, key: string): string => Buffer.from(data?.[key] ?? '', 'base64').toString();

/** In milliseconds, or 0 if it never was. */
export const writtenAt = ({ metadata }: Stored): number => Date.parse(metadata.annotations?.[WRITTEN_AT] ?? '') || 0;

function readable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export const certificatesIn = (secret: Stored, key: string): X509Certificate[] =>
  textOf(secret, key)
    .split(/(?=-----BEGIN )/)
    .flatMap((pem) => readable(() => new X509Certificate(pem)) ?? []);

export function identityIn(secret: Stored, stem: 'ca' | 'tls'): Identity | undefined {
  const key = readable(() => createPrivateKey(textOf(secret, `${stem}.key`)));
  const [certificate, ...intermediates] = certificatesIn(secret, `${stem}.crt`);
  return key && certificate?.checkPrivateKey(key) ? { key, certificate, intermediates } : undefined;
}

export const valuesOf = (
  stem: 'ca' | 'tls',
  { key, certificate, intermediates = [] }: Identity,
): Record<string, string> => ({
  [`${stem}.key`]: String(key.export({ type: 'pkcs8', format: 'pem' })),
  [`${stem}.crt`]: [certificate, ...intermediates].join(''),
});

/** It fails if the Secret has changed since it was `read`. */
export function write(
  { kube, clock }: Context,
  name: string,
  read: Stored,
  values: Readonly<Record<string, string | Buffer>>,
): Promise<void> {
  const annotations = { [WRITTEN_AT]: new Date(clock.now()).toJSON() };
  return kube.patch('Secret', name, {
    metadata: { resourceVersion: read.metadata.resourceVersion, annotations },
    data: Object.fromEntries(
      Object.entries(values).map(([key, value]) => [key, Buffer.from(value).toString('base64')]),
    ),
  });
}

export const validity = ({ certificate }: Identity): Reason => ({
  code: 'certificate-valid',
  until: new Date(certificate.validTo).toJSON(),
});
