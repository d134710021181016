/** Changes after which a client that worked before, at the same address, may not. */
import { hasSetting, type ClusterView } from '../../kube/reader';
import { differ, differingKeys, warn, type Change, type Found } from '../change';
import { certificateFields, portFields, routeFields } from '../fields/cluster';
import { keystoreOf } from '../fields/group';
import { firstOf, valueAt, type Fields } from '../fields/reading';
import { written } from '../values';

export const hasTls = (cluster: ClusterView): boolean =>
  cluster.access.terminatesTls || hasSetting(cluster, 'ssl.http.enabled', 'true');

export const insistsOnTls = (cluster: ClusterView): boolean =>
  hasSetting(cluster, 'auth.host_based.config.99.ssl', 'on');

const moved = (a: Fields, b: Fields, fields = differingKeys(a, b)): string[] =>
  fields.map((field) => `${field} from ${written(a[field] ?? 'nothing')} to ${written(b[field] ?? 'nothing')}`);

function* addresses({ before, after }: Change): Iterable<Found> {
  const isRouted = before.access.mode === after.access.mode && before.service && after.service;
  const [old = {}, next = {}] = [before, after].map((cluster): Fields => ({
    ...portFields(cluster),
    ...(isRouted && { ...routeFields(cluster), "the Service's selector": valueAt(cluster.service, 'spec.selector') }),
  }));
  const changes = moved(
    old,
    next,
    differingKeys(old, next).filter((field) => old[field] !== undefined),
  );
  if (changes.length === 0) return;
  yield warn(
    'address-lost',
    changes,
    `This changes ${changes.join(', ')}, and clients that connect as before are cut off.`,
    'Check that the new one is served, and move the clients as this merges.',
  );
}

const identityOf = (cluster: ClusterView, routed: boolean): Fields => ({
  ...(routed && certificateFields(cluster)),
  'ssl.keystore': cluster.groups.map(keystoreOf)[0]?.secretKeyRef,
  'ssl.keystorePassword': cluster.groups[0]?.template.spec?.containers?.flatMap(({ env = [] }) =>
    env.filter(({ name }) => name.startsWith('KEYSTORE_')).map(({ valueFrom }) => valueFrom?.secretKeyRef),
  ),
});

function* tls({ before, after }: Change): Iterable<Found> {
  if (
    hasTls(after) &&
    (!hasTls(before) || (insistsOnTls(after) && !insistsOnTls(before) && !before.access.terminatesTls))
  ) {
    const who = hasTls(before)
      ? 'PostgreSQL clients'
      : insistsOnTls(after) || after.access.terminatesTls
        ? 'Clients'
        : 'HTTP clients';
    yield warn(
      'tls-required',
      [who],
      `TLS is now required. ${who} that connect in plaintext are cut off.`,
      'Switch HTTP clients to https as this merges. PostgreSQL clients can move first, with sslmode=prefer or ssl.allowPlaintext.',
    );
  }
  if (!hasTls(before) || !hasTls(after)) return;
  const [old, next] = [before, after].map((cluster) => identityOf(cluster, !before.suspended && !after.suspended));
  const [oldNames = [], names] = [before, after].map(
    (cluster) => valueAt(firstOf(cluster, 'Certificate'), 'spec.dnsNames') as string[] | undefined,
  );
  const dropped = oldNames.filter((name) => names && !names.includes(name));
  if (!differ(old, next) && dropped.length === 0) return;
  const what = [...differingKeys(old, next), ...dropped.map((name) => `no longer for ${name}`)];
  yield warn(
    'certificate-changed',
    [next, dropped],
    `Clients get another certificate or keystore (${what.join(', ')}). Those that do not trust it are cut off.`,
    'Have clients trust the new certificate first, and check that its Secret exists.',
  );
}

function* tokens({ before, after }: Change): Iterable<Found> {
  const [old, next] = [before, after].map(({ groups }) => groups[0]?.settings['auth.host_based.jwt.iss']);
  if (old && old !== next)
    yield warn(
      'login-lost',
      [old],
      `Tokens from ${old} stop working, and their clients are cut off.`,
      'Move those clients first.',
    );
}

export const clientRules = (change: Change): Found[] => [...addresses(change), ...tls(change), ...tokens(change)];
