/** Secrets that end up in Git, or in the hands of another login. */
import type { SecretKey } from '../../../sidecar/shared/contract';
import type { ClusterView } from '../../kube/reader';
import { newly, refuse, warn, type Change, type Found } from '../change';
import { written } from '../values';
import { containersOf, isOurs, listAt, newlyInFolder, podOf, type Folder } from './folder';
import { credentialSource, storeFields, storeSecrets } from './readers';
import { administratorSecrets } from './users';

const SECRET_NAME =
  /(passw(or)?d|passphrase|secret|token|(api|access|private|account|secret)[._-]?key|[._-](pass|pwd))$/i;

/** A login in a URL, a secret in its query, or a private key. */
const SECRET_VALUE = /\/\/[^\s/@:]+:[^\s/@]+@|[?&;](sig|password|token)=|-----BEGIN [A-Z ]*PRIVATE KEY/;

/** Each text that the file chose, with the name that it goes by. */
function* texts({ cluster, all }: Folder): Iterable<readonly [name: string, value: unknown]> {
  for (const pod of all.flatMap((object) => podOf(object) ?? [])) {
    for (const container of containersOf(pod))
      // The keystore that cert-manager writes has a fixed password of ours, since its Secret holds the key anyway.
      for (const { name, value } of listAt(container, 'env'))
        if (!String(name).startsWith('KEYSTORE_')) yield [String(name), value];
    for (const container of containersOf(pod))
      for (const word of [...listAt<unknown>(container, 'command'), ...listAt<unknown>(container, 'args')])
        yield [`an argument of ${container.name} `, word];
  }
  // An annotation with "secret" in its name is often the name of a Secret, so there only the value counts.
  for (const { metadata } of all.flatMap((object) => [object, podOf(object) ?? {}]))
    for (const [name, value] of Object.entries(metadata?.annotations ?? {}))
      yield [`the annotation ${name}${/secret/i.test(name) ? ' ' : ''}`, value];
  for (const { data } of all.filter((object) => object.kind === 'ConfigMap' && !isOurs(object)))
    yield* Object.entries(data ?? {});
  for (const store of [cluster.config?.backup?.store, cluster.config?.restore?.store])
    yield* Object.entries(storeFields(store));
}

function* leaks(folder: Folder): Iterable<Found> {
  for (const [name, value] of texts(folder)) {
    if (typeof value !== 'string' || /^(|true|false|\/.*|\$\(\w+\))$/.test(value)) continue;
    if (SECRET_NAME.test(name) || SECRET_VALUE.test(value))
      yield warn(
        'secret-in-git',
        [name],
        `The value of ${name.trim()} looks like a secret, and is plain text in Git and in the manifests.`,
        'Keep it in a Secret, and refer to that with secretKeyRef. If it has been pushed, replace it.',
      );
  }
}

/** An ExternalSecret copies its value from a store, where two of them can read one entry. */
function originOf(cluster: ClusterView, secret: SecretKey): string {
  return cluster.objects.has(`ExternalSecret/${secret.name}`)
    ? written(credentialSource(cluster, { ...secret, generated: false }))
    : `${secret.name}, key ${secret.key}`;
}

/** Its login reads every table and every password hash, and can delete the backups. */
const STORE = "the backups' store";

function* shared(cluster: ClusterView): Iterable<Found> {
  const { config } = cluster;
  if (!config) return;
  const logins: (readonly [who: string, secret: SecretKey | undefined])[] = [
    ['the system user', config.systemPassword],
    ["the sidecar's token", config.sql.via === 'sidecar' ? config.sql.token : undefined],
    ...storeSecrets(config.backup?.store).map((secret) => [STORE, secret] as const),
    ...config.principals.map(({ name, password }) => [`the user ${name}`, password] as const),
  ];
  const owners = new Map<string, string>();
  const secrets = administratorSecrets(cluster);
  const powerful = new Set(
    logins.flatMap(([who, secret]) =>
      secret && (who === STORE || secrets.has(secret.name)) ? originOf(cluster, secret) : [],
    ),
  );
  for (const [who, secret] of logins) {
    if (!secret) continue;
    const place = originOf(cluster, secret);
    const owner = owners.get(place);
    if (owner && owner !== who) {
      const reason = `Both ${owner} and ${who} take their secret from ${place}, so whoever has one can act as the other.`;
      yield (powerful.has(place) ? refuse : warn)(
        'secret-shared',
        [owner, who],
        reason,
        'Give each a Secret or a key of its own.',
      );
    } else {
      owners.set(place, who);
    }
  }
}

export const secretRules = (change: Change): Found[] => [...newlyInFolder(change, leaks), ...newly(change, shared)];
