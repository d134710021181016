/**
 * cert-manager with `nodeToNode`. Its issuer may sign for others too, who must not join, so the nodes trust only their
 * own certificates. A renewed one therefore reaches them in steps: it is trusted, it is served, and the earlier one goes.
 */
import type { X509Certificate } from 'node:crypto';
import { STORE_KEYS, type CertificateConfig } from '../../shared/certificate';
import { log } from '../../shared/log';
import type { Reason } from '../../shared/reasons';
import { Waiting } from '../../shared/step-error';
import type { Context } from '../runtime/context';
import { certificatesIn, identityIn, textOf, validity, valuesOf, write, writtenAt } from './secrets';
import { nameOfIssuer, stores } from './x509';

/** The key of the nodes' Secret that lists the certificates they trust. */
const PEERS = 'peers.crt';

/** The kubelet refreshes a mounted Secret within a minute and a half, and CrateDB looks at it every 10 s. */
const NOTICE = 180_000;

export async function updateIssued(context: Context, config: CertificateConfig): Promise<Reason[]> {
  const { kube, clock } = context;
  // This one first, so that a run which has read an outdated certificate cannot write it.
  const secret = await kube.get('Secret', config.nodes);
  const issued = identityIn(await kube.get('Secret', config.source), 'tls');
  if (!issued) throw new Waiting({ code: 'secret-missing', name: config.source, key: 'tls.crt' });
  const now = clock.now();
  const isIssued = ({ raw }: X509Certificate): boolean => raw.equals(issued.certificate.raw);

  const found = secret.data?.[STORE_KEYS.keystore] ? identityIn(secret, 'tls') : undefined;
  const trusted = certificatesIn(secret, PEERS);
  const isKnown = trusted.some(isIssued) && now - writtenAt(secret) >= NOTICE;
  const served = found && !isKnown && Date.parse(found.certificate.validTo) > now + NOTICE ? found : issued;
  const earlier = isKnown && found && isIssued(found.certificate) ? [] : trusted.filter((each) => !isIssued(each));
  const peers = [issued.certificate, ...earlier];

  const values = { ...valuesOf('tls', served), [PEERS]: peers.join('') };
  if (!found || Object.entries(values).some(([key, value]) => value !== textOf(secret, key))) {
    const truststore = peers.flatMap((peer) => [peer, nameOfIssuer(peer, now)]);
    await write(context, config.nodes, secret, { ...values, ...stores(served, truststore) });
    log.info(`Brought the Secret ${config.nodes} a step closer to ${config.source}.`);
  }
  if (!isIssued(served.certificate)) throw new Waiting({ code: 'certificate-announced' });
  const hosts = config.hosts.filter((host) => !served.certificate.checkHost(host));
  if (hosts.length > 0) throw new Waiting({ code: 'certificate-pending', name: config.source, hosts });
  return [validity(served)];
}
