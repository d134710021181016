/** Makes a cluster's certificates (RFC 5280), and the PKCS12 files that CrateDB reads them from (RFC 7292). */
import { DAY, HOUR } from '../../shared/time';
import {
  createHash,
  createPublicKey,
  generateKeyPairSync,
  randomBytes,
  sign,
  X509Certificate,
  type KeyObject,
} from 'node:crypto';
import { CERTIFICATE_DAYS, ISSUED_KEYSTORE_PASSWORD, STORE_KEYS } from '../../shared/certificate';
import { bits, explicit, integer, membersOf, octets, oid, sequence, set, tagged, time, TRUE, utf8 } from './der';

export interface Identity {
  readonly key: KeyObject;
  readonly certificate: X509Certificate;
  readonly intermediates?: readonly X509Certificate[];
}

const AUTHORITY_DAYS = 3650;
/** A certificate begins this much in the past, for a host whose clock is behind. */
const CLOCK_SKEW = HOUR;

const OIDS = {
  ecdsaWithSha256: '1.2.840.10045.4.3.2',
  commonName: '2.5.4.3',
  subjectKeyId: '2.5.29.14',
  keyUsage: '2.5.29.15',
  subjectAltName: '2.5.29.17',
  basicConstraints: '2.5.29.19',
  authorityKeyId: '2.5.29.35',
  extendedKeyUsage: '2.5.29.37',
  anyUsage: '2.5.29.37.0',
  serverAuth: '1.3.6.1.5.5.7.3.1',
  clientAuth: '1.3.6.1.5.5.7.3.2',
  data: '1.2.840.113549.1.7.1',
  localKeyId: '1.2.840.113549.1.9.21',
  x509Certificate: '1.2.840.113549.1.9.22.1',
  shroudedKeyBag: '1.2.840.113549.1.12.10.1.2',
  certBag: '1.2.840.113549.1.12.10.1.3',
  /** Java trusts a certificate in a keystore only if it has this attribute. */
  trustedUsage: '2.16.840.1.113894.746875.1.1',
} as const;

const id = (name: keyof typeof OIDS): Buffer => oid(OIDS[name]);

/** CrateDB takes a common name for a user's name, and no user's can hold a colon. */
const NODE_NAME = 'cratedb:node';

export const newKey = (): KeyObject => generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey;

const publicInfo = (key: KeyObject): Buffer => createPublicKey(key).export({ type: 'spki', format: 'der' });
const keyId = (key: KeyObject): Buffer => createHash('sha256').update(publicInfo(key)).digest().subarray(0, 20);

/** It follows from the key, so a renewed authority is the same one to every client, and a replaced one is not. */
export const authorityName = (key: KeyObject): string => `CrateDB authority ${keyId(key).toString('hex', 0, 8)}`;

const distinguished = (name: string): Buffer => sequence(set(sequence(id('commonName'), utf8(name))));
const extension = (name: keyof typeof OIDS, value: Buffer): Buffer => sequence(id(name), octets(value));
const critical = (name: keyof typeof OIDS, value: Buffer): Buffer => sequence(id(name), TRUE, octets(value));

interface Request {
  readonly key: KeyObject;
  readonly subject: Buffer;
  readonly days: number;
  readonly extensions: readonly Buffer[];
}

function issue(signer: KeyObject, now: number, { key, subject, days, extensions }: Request): Identity {
  const algorithm = sequence(id('ecdsaWithSha256'));
  const keyIds = [
    extension('subjectKeyId', octets(keyId(key))),
    extension('authorityKeyId', sequence(tagged(0x80, keyId(signer)))),
  ];
  const body = sequence(
    explicit(0, integer(Buffer.of(2))),
    integer(Buffer.of(1), randomBytes(15)),
    algorithm,
    distinguished(authorityName(signer)),
    sequence(time(now - CLOCK_SKEW), time(now + days * DAY)),
    subject,
    publicInfo(key),
    explicit(3, sequence(...extensions, ...keyIds)),
  );
  return { key, certificate: new X509Certificate(sequence(body, algorithm, bits(sign('sha256', body, signer)))) };
}

export const issueAuthority = (key: KeyObject, now: number): Identity =>
  issue(key, now, {
    key,
    subject: distinguished(authorityName(key)),
    days: AUTHORITY_DAYS,
    extensions: [
      // It can sign no further authority.
      critical('basicConstraints', sequence(TRUE, integer(Buffer.of(0)))),
      // keyCertSign and cRLSign.
      critical('keyUsage', bits(Buffer.of(0b0000_0110), 1)),
    ],
  });

export const hostsOf = ({ subjectAltName = '' }: X509Certificate): string[] =>
  subjectAltName.split(', ').map((name) => name.replace(/^DNS:/, ''));

/** With a new key. The nodes are both servers and, to each other, clients. */
export const issueForNodes = (authority: KeyObject, hosts: readonly string[], now: number): Identity =>
  issue(authority, now, {
    key: newKey(),
    subject: distinguished(NODE_NAME),
    days: CERTIFICATE_DAYS,
    extensions: [
      critical('basicConstraints', sequence()),
      // digitalSignature.
      critical('keyUsage', bits(Buffer.of(0b1000_0000), 7)),
      extension('extendedKeyUsage', sequence(id('serverAuth'), id('clientAuth'))),
      extension('subjectAltName', sequence(...hosts.map((host) => tagged(0x82, Buffer.from(host))))),
    ],
  });

/**
 * A node shows its certificate to a peer only if the peer's truststore has an entry with the issuer's name. This is such
 * an entry. Nobody has its key, so it admits none of the issuer's other certificates.
 */
export function nameOfIssuer({ raw }: X509Certificate, now: number): X509Certificate {
  // The signature's algorithm and the issuer are the first two sequences in a certificate's body.
  const [, subject] = membersOf(membersOf(raw)[0]!).filter(([tag]) => tag === 0x30);
  const key = newKey();
  return issue(key, now, { key, subject: subject!, days: AUTHORITY_DAYS, extensions: [] }).certificate;
}

const attribute = (name: keyof typeof OIDS, value: Buffer): Buffer => set(sequence(id(name), set(value)));
const data = (content: Buffer): Buffer => sequence(id('data'), explicit(0, octets(content)));

const certificateBag = ({ raw }: X509Certificate, ...attributes: readonly Buffer[]): Buffer =>
  sequence(id('certBag'), explicit(0, sequence(id('x509Certificate'), explicit(0, octets(raw)))), ...attributes);

/** It has no MAC, which a public password would make pointless. */
const pkcs12 = (bags: readonly Buffer[]): Buffer =>
  sequence(integer(Buffer.of(3)), data(sequence(data(sequence(...bags)))));

/** The keystore and the truststore, by their keys in a Secret. CrateDB trusts the key's whole chain, so no root goes into that. */
export function stores(
  { key, certificate, intermediates = [] }: Identity,
  trusted: readonly X509Certificate[],
): Record<string, Buffer> {
  const pair = attribute('localKeyId', octets(keyId(key)));
  const shrouded = key.export({
    type: 'pkcs8',
    format: 'der',
    cipher: 'aes-256-cbc',
    passphrase: ISSUED_KEYSTORE_PASSWORD,
  });
  const chain = intermediates.filter(({ subject, issuer }) => subject !== issuer);
  return {
    [STORE_KEYS.keystore]: pkcs12([
      sequence(id('shroudedKeyBag'), explicit(0, shrouded), pair),
      certificateBag(certificate, pair),
      ...chain.map((each) => certificateBag(each)),
    ]),
    [STORE_KEYS.truststore]: pkcs12(
      trusted.map((each) => certificateBag(each, attribute('trustedUsage', id('anyUsage')))),
    ),
  };
}
