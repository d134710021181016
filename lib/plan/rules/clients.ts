/** Changes after which a client that worked before, at the same address, may not. */
import { valueAt } from '../../base/json';
import { isExtra, LABELS, names } from '../../kube/names';
import type { KubeObject } from '../../kube/object';
import { hasSetting, type ClusterView, type GroupView, type Service } from '../../kube/reader';
import { byName, differ, differingKeys, warn, type Change, type Found } from '../change';
import { written } from '../values';
import { firstOf, secretKey, type Fields } from './readers';

const PROTOCOLS = ['http', 'postgres'] as const;

const routeOf = (
  cluster: ClusterView,
  protocol: (typeof PROTOCOLS)[number],
  ...kinds: string[]
): KubeObject | undefined =>
  kinds.map((kind) => cluster.objects.get(`${kind}/${names.route(cluster, protocol)}`)).find(Boolean);

const perProtocol = (read: (protocol: (typeof PROTOCOLS)[number]) => Fields): Fields => ({
  ...read('http'),
  ...read('postgres'),
});

/** A suspended cluster has no client Service, but its headless one has the same ports. */
function portFields(cluster: ClusterView): Fields {
  const services = [cluster.service, ...cluster.objects.values()].filter(
    (each) => each?.kind === 'Service' && !isExtra(each),
  ) as Service[];
  const ports = services
    .map(({ spec }) => byName(spec?.ports as { name: string; port: number }[]))
    .find((each) => each.http ?? each.psql);
  return { 'ports.http': ports?.http?.port, 'ports.postgres': ports?.psql?.port };
}

/** Where Traefik or a Gateway takes clients in. */
const routeFields = (cluster: ClusterView): Fields =>
  perProtocol((protocol) => {
    const traefik = routeOf(cluster, protocol, 'IngressRouteTCP');
    const gateway = routeOf(cluster, protocol, 'TCPRoute', 'TLSRoute');
    return {
      [`traefik.entryPoints.${protocol}`]: (valueAt(traefik, 'spec.entryPoints') as string[] | undefined)?.join(', '),
      'traefik.ingressClass':
        traefik && (traefik.metadata.annotations?.['kubernetes.io/ingress.class'] ?? 'the default'),
      'gateway.name': valueAt(gateway, 'spec.parentRefs.0.name'),
      'gateway.namespace': gateway && (valueAt(gateway, 'spec.parentRefs.0.namespace') ?? cluster.namespace),
      [`gateway.${protocol}.listener`]: valueAt(gateway, 'spec.parentRefs.0.sectionName'),
      [`gateway.${protocol}.kind`]: gateway?.kind,
    };
  });

/** What decides the certificate that clients see, apart from a keystore of the user's own. */
function certificateFields(cluster: ClusterView): Fields {
  const [tls, certificate] = [
    valueAt(firstOf(cluster, 'IngressRouteTCP'), 'spec.tls'),
    firstOf(cluster, 'Certificate'),
  ];
  return {
    'traefik.terminateTls.secretName': valueAt(tls, 'secretName'),
    'traefik.terminateTls.certResolver': valueAt(tls, 'certResolver'),
    'ssl.certManager.issuerRef': valueAt(certificate, 'spec.issuerRef'),
  };
}

export function keystoreOf({ template }: GroupView): ReturnType<typeof secretKey> {
  const secret = byName(template.spec?.volumes).keystore?.secret;
  return secret && secretKey({ name: secret.secretName, key: secret.items?.[0]?.key });
}

/** Who makes the certificate. A suspended cluster has its Certificate and its tasks' ConfigMap too. */
export const certificateSource = (cluster: ClusterView): 'generate' | 'certManager' | 'keystore' =>
  cluster.config?.certificate?.kind === 'generated'
    ? 'generate'
    : cluster.objects.has(`Certificate/${names.tls(cluster)}`)
      ? 'certManager'
      : 'keystore';

export const hasTls = (cluster: ClusterView): boolean =>
  cluster.access.terminatesTls || hasSetting(cluster, 'ssl.http.enabled', 'true');

export const insistsOnTls = (cluster: ClusterView): boolean =>
  hasSetting(cluster, 'auth.host_based.config.99.ssl', 'on');

const moved = (a: Fields, b: Fields, fields = differingKeys(a, b)): string[] =>
  fields.map((field) => `${field} from ${written(a[field] ?? 'nothing')} to ${written(b[field] ?? 'nothing')}`);

/** Without the label that leaves dedicated masters out. It comes and goes with them, and every data node has it. */
function selectorOf({ service }: ClusterView): object | undefined {
  const selector = valueAt(service, 'spec.selector') as Record<string, string> | undefined;
  return (
    selector &&
    Object.fromEntries(Object.entries(selector).filter(([key, value]) => key !== LABELS.data || value !== 'true'))
  );
}

function* addresses({ before, after }: Change): Iterable<Found> {
  const isRouted = before.access.mode === after.access.mode && before.service && after.service;
  const [old = {}, next = {}] = [before, after].map((cluster): Fields => ({
    ...portFields(cluster),
    ...(isRouted && { ...routeFields(cluster), "the Service's selector": selectorOf(cluster) }),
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
    'Check that the new one is served and who can reach it, and move the clients as this merges.',
  );
}

const identityOf = (cluster: ClusterView, routed: boolean): Fields => ({
  ...(routed && certificateFields(cluster)),
  'ssl.generate': certificateSource(cluster) === 'generate' || undefined,
  'ssl.keystore':
    certificateSource(cluster) === 'keystore' ? cluster.groups.map(keystoreOf)[0]?.secretKeyRef : undefined,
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
  const [oldNames = [], newNames] = [before, after].map(
    (cluster) =>
      cluster.config?.certificate?.hosts ??
      (valueAt(firstOf(cluster, 'Certificate'), 'spec.dnsNames') as string[] | undefined),
  );
  const dropped = oldNames.filter((name) => newNames && !newNames.includes(name));
  if (!differ(old, next) && dropped.length === 0) return;
  const what = [...differingKeys(old, next), ...dropped.map((name) => `no longer for ${name}`)];
  yield warn(
    'certificate-changed',
    [next, dropped],
    `Clients get another certificate or keystore (${what.join(', ')}). Those that do not trust it are cut off.`,
    certificateSource(after) === 'generate' && certificateSource(before) !== 'generate'
      ? `Its authority is made at the merge. Give clients the ca.crt of the Secret ${names.tlsPart(after, 'nodes')} then, or of their connection Secret.`
      : 'Have clients trust the new certificate first, and check that its Secret exists.',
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
