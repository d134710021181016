/** `ssl.generate`: an authority that signs for this cluster alone, and the nodes' certificate. */
import { DAY } from '../../shared/time';
import { STORE_KEYS, type CertificateConfig } from '../../shared/certificate';
import { log } from '../../shared/log';
import type { Reason } from '../../shared/reasons';
import { Failed } from '../../shared/step-error';
import type { Context } from '../runtime/context';
import { certificatesIn, identityIn, textOf, validity, valuesOf, write, writtenAt } from './secrets';
import { authorityName, hostsOf, issueAuthority, issueForNodes, newKey, stores, type Identity } from './x509';

/** How long nodes and applications get to read their Secrets, between two steps of a change of authority. */
const NOTICE = DAY;

/** In the last third of its life, or not yet in its first, as after a run on a host with a wrong clock. */
function isDue({ certificate }: Identity, now: number): boolean {
  const [start, end] = [Date.parse(certificate.validFrom), Date.parse(certificate.validTo)];
  return now < start || end - now < (end - start) / 3;
}

/** A renewal keeps the key. So a client with an earlier copy of `ca.crt` has until the end of that copy, which is years away. */
async function currentAuthority(context: Context, name: string): Promise<Identity> {
  const [secret, now] = [await context.kube.get('Secret', name), context.clock.now()];
  const found = identityIn(secret, 'ca');
  const isEmpty = !secret.data?.['ca.key'] && !secret.data?.['ca.crt'];
  if (!isEmpty && !(found && found.certificate.subject === `CN=${authorityName(found.key)}`))
    throw new Failed({ code: 'authority-unreadable', secret: name });
  if (found && !isDue(found, now)) return found;
  const authority = issueAuthority(found?.key ?? newKey(), now);
  await write(context, name, secret, valuesOf('ca', authority));
  log.info(`${found ? 'Renewed the' : 'Made an'} authority in the Secret ${name}.`);
  return authority;
}

/**
 * Nodes and applications read their Secrets at different times. So another authority, as after the loss of its Secret, takes
 * over in three steps, each after NOTICE: it is trusted beside the earlier one, it signs, and the earlier one goes.
 */
export async function updateGenerated(context: Context, config: CertificateConfig): Promise<Reason[]> {
  // This one first, so that a run which has read an outdated authority cannot write it.
  const secret = await context.kube.get('Secret', config.nodes);
  const authority = await currentAuthority(context, config.source);
  const now = context.clock.now();
  const { subject } = authority.certificate;
  const isSigned = ({ certificate }: Identity): boolean => certificate.issuer === subject;

  const found = secret.data?.[STORE_KEYS.keystore] ? identityIn(secret, 'tls') : undefined;
  const trusted = certificatesIn(secret, 'ca.crt');
  const earlier = trusted.filter((each) => each.subject !== subject);
  const isKnown = earlier.length < trusted.length && now - writtenAt(secret) >= NOTICE;
  const serves =
    found &&
    !isDue(found, now) &&
    hostsOf(found.certificate).join() === config.hosts.join() &&
    (isSigned(found) || !isKnown);
  const identity = serves ? found : issueForNodes(authority.key, config.hosts, now);
  const authorities = [authority.certificate, ...(found && isSigned(found) && isKnown ? [] : earlier)];

  const isChanged = !serves || authorities.join('') !== textOf(secret, 'ca.crt');
  if (isChanged) {
    const values = { ...valuesOf('tls', identity), 'ca.crt': authorities.join(''), ...stores(identity, authorities) };
    await write(context, config.nodes, secret, values);
    log.info(`Wrote ${serves ? 'the authorities' : 'a new certificate'} to the Secret ${config.nodes}.`);
  }
  if (isSigned(identity)) return [validity(identity)];
  const from = new Date((isChanged ? now : writtenAt(secret)) + NOTICE).toJSON();
  return [validity(identity), { code: 'authority-replaced', secret: config.source, from }];
}
