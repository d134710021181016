/** Passwords, connection Secrets and the clients of the NetworkPolicy. lib/manifests checks the Secrets' names. */
import { error, shown, toKeep, warning, type Path, type Problem } from '../../base/problem';
import type { Cluster, Peer } from '../cluster';
import { guessExposure } from '../resolve/network-policy';
import type { Spec } from '../schema';

type User = NonNullable<Spec['users']>[number];

function* passwordRules(path: Path, { generate, rotate, ...others }: NonNullable<User['password']>): Iterable<Problem> {
  const sources = [...Object.keys(others), ...(generate ? ['generate'] : [])];
  if (sources.length === 0)
    yield error(path, 'has no source. Add generate: true, secretKeyRef, externalSecret or sealedSecret.');
  else if (sources.length > 1) yield error(path, `has ${sources.join(' and ')}. Keep one source.`);
  else if (rotate && !generate)
    yield error(
      [...path, 'rotate'],
      `makes another password only with generate: true. Remove it, and change the password in its ${sources[0]}.`,
    );
}

function* userRules({ users = [] }: Spec): Iterable<Problem> {
  for (const [i, { name, password, connectionSecret }] of users.entries()) {
    if (password) yield* passwordRules(['spec', 'users', i, 'password'], password);
    else if (connectionSecret)
      yield error(
        ['spec', 'users', i, 'connectionSecret'],
        `needs a password, and ${shown(name)} has none. Add password: {generate: true}.`,
      );
  }
}

function* peerRules(path: Path, peers: readonly Peer[] = []): Iterable<Problem> {
  for (const [i, { cidr, namespace, podLabels }] of peers.entries())
    if (cidr && (namespace ?? podLabels))
      yield error([...path, i, 'cidr'], 'is set beside namespace or podLabels. Give it an entry of its own.');
}

function* policyRules({ networkPolicy }: Spec, cluster: Cluster): Iterable<Problem> {
  if (typeof networkPolicy !== 'object') return;
  const at = (...path: Path): Path => ['spec', 'networkPolicy', ...path];
  for (const field of ['clients', 'exposureFrom'] as const) yield* peerRules(at(field), networkPolicy[field]);
  const { exposureFrom } = networkPolicy;
  for (const [i, { cidr }] of networkPolicy.clients.entries())
    if (cidr?.endsWith('/0'))
      yield error(
        at('clients', i, 'cidr'),
        'admits everybody, and so the list would keep nobody out. Narrow it, or write networkPolicy: true.',
      );
  const { peers, doubt, tooWide } = guessExposure(cluster);
  if (!exposureFrom && tooWide) {
    const guessed = `[${peers.map(({ cidr }) => `{cidr: '${cidr}'}`).join(', ')}]`;
    yield error(
      at('exposureFrom'),
      `is required, because ${tooWide.why}. ${tooWide.remedy} Earlier releases admitted all such addresses, and so every pod under most network plugins. ${toKeep(at('exposureFrom'), guessed)}`,
    );
  }
  if (!exposureFrom && doubt) yield warning(at('exposureFrom'), `is not set, so ${doubt}`);
  if (exposureFrom?.length === 0 && cluster.exposure.mode !== 'clusterip')
    yield warning(at('exposureFrom'), 'is empty, so nothing gets in through the exposure. Add an entry, or remove it.');
  for (const { path, connection } of cluster.logins) {
    const isListed = cluster.admitted?.clients.some(
      ({ cidr, namespace }) => cidr ?? namespace === connection?.namespace,
    );
    if (connection && !connection.host && !isListed)
      yield warning(
        [...path, 'connectionSecret'],
        `is for the namespace ${connection.namespace}, whose pods are not under networkPolicy.clients, and so cannot connect. Add them there.`,
      );
  }
}

export function* applicationRules(spec: Spec, cluster: Cluster): Iterable<Problem> {
  yield* userRules(spec);
  yield* policyRules(spec, cluster);
  yield* peerRules(['spec', 'sidecar', 'callers'], spec.sidecar?.callers);
}
