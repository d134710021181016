/** What applications notice: another password, another connection Secret, or a NetworkPolicy that no longer admits them. */
import type { Principal } from '../../../sidecar/shared/contract';
import { same } from '../../base/json';
import type { ClusterView } from '../../kube/reader';
import { differ, newly, warn, type Change, type Found } from '../change';
import { principalsOf } from '../privileges';
import { outside } from './access';
import { admittedOf, peersInWords, type Peer } from './policies';
import { passwordSource, valueAt } from './readers';

const REREAD = 'Restart those pods once converge has run, unless they read the mounted Secret for each new connection.';

const secretOf = ({ connection }: Principal): string | undefined =>
  connection && `${connection.namespace}/${connection.name}`;

const sealedValue = ({ objects }: ClusterView, { password }: Principal): unknown =>
  valueAt(objects.get(`SealedSecret/${password?.name}`), 'spec.encryptedData');

function* password({ before, after }: Change, old: Principal, next: Principal): Iterable<Found> {
  if (!old.password || !next.password) return;
  const rotate = next.generate?.rotate;
  const isRotated = rotate !== undefined && rotate !== old.generate?.rotate;
  const isSameSource = same(passwordSource(before, old), passwordSource(after, next));
  const isReplaced = !isSameSource || differ(sealedValue(before, old), sealedValue(after, next));
  const secret = secretOf(old) && secretOf(next);
  // The rules on users tell of a password that moves to another Secret.
  if (!isRotated && !(isReplaced && (secret ?? same(old.password, next.password)))) return;
  const what = `The user ${next.name} ${isRotated ? 'gets' : 'may get'} another password, and the old one then opens no new connection.`;
  yield warn(
    'password-rotated',
    [next.name, rotate, passwordSource(after, next)],
    secret ? `${what} The Secret ${secret} follows, but running pods must read it again.` : what,
    secret ? REREAD : `Have its clients read the Secret ${next.password.name} again once converge has run.`,
  );
}

function* connection(old: Principal, next: Principal): Iterable<Found> {
  const [from, to] = [secretOf(old), secretOf(next)];
  const address = ({ connection: each }: Principal): unknown => [each?.host, each?.ports, Boolean(each?.tls)];
  if (!from) return;
  if (from !== to) {
    const reason = `The connection Secret ${from} of ${old.name} goes, so pods that read it cannot start. Its password stays valid.`;
    yield warn(
      'connection-changed',
      [from],
      reason,
      'Move those pods first. To end their access, change the password too.',
    );
  } else if (differ(address(old), address(next))) {
    const reason = `The connection Secret ${from} gets another address or TLS mode, and running pods must read it again.`;
    yield warn('connection-changed', [from, address(next)], reason, REREAD);
  }
}

function* exported({ config, namespace: home }: ClusterView): Iterable<Found> {
  const users = config?.principals ?? [];
  for (const namespace of new Set(users.flatMap((user) => user.connection?.namespace ?? []))) {
    if (namespace === home) continue;
    const names = users.filter((user) => user.connection?.namespace === namespace).map(({ name }) => name);
    yield warn(
      'secret-exported',
      [namespace],
      `The login of ${names.join(' and ')} goes to the namespace ${namespace}, where whoever can read Secrets or start pods gets it.`,
      'Check who has that access, that the namespace exists, and that Argo CD or Flux may apply to it.',
    );
  }
}

/** Whether `wide` admits all that `narrow` does. */
function includes(wide: Peer, narrow: Peer): boolean {
  if (same(wide, narrow)) return true;
  if (wide.ipBlock && narrow.ipBlock)
    return !wide.ipBlock.except && outside([narrow.ipBlock.cidr], [wide.ipBlock.cidr]).length === 0;
  if (!wide.namespaceSelector || narrow.ipBlock) return false;
  return (['namespaceSelector', 'podSelector'] as const).every((field) => {
    const { matchLabels = {}, matchExpressions } = wide[field] ?? {};
    return (
      !matchExpressions &&
      Object.entries(matchLabels).every(([key, value]) => narrow[field]?.matchLabels?.[key] === value)
    );
  });
}

const isEveryone = ({ ipBlock, namespaceSelector, podSelector }: Peer): boolean =>
  ipBlock ? ipBlock.cidr.endsWith('/0') : same(namespaceSelector, {}) && same(podSelector ?? {}, {});

function* clients({ before, after }: Change): Iterable<Found> {
  if (before.groups.length === 0) return;
  const [old, next] = [before, after].map(admittedOf);
  const [from = [], to = []] = [old, next].map((each) => each && [...each.clients, ...each.exposure]);
  if (old && !from.some(isEveryone) && (!next || to.some(isEveryone))) {
    const reason = 'Only the listed clients could reach the SQL ports, and now every pod can.';
    yield warn(
      'allow-list-removed',
      ['clients'],
      reason,
      'Keep networkPolicy.clients, and an exposure with known sources.',
    );
  }
  if (!next) return;
  // Other rules tell of a change to the exposure itself.
  const judged = same(before.access, after.access) ? from : (old?.clients ?? []);
  const lost = judged.filter((peer) => !to.some((other) => includes(other, peer)));
  if (old && lost.length === 0) return;
  yield warn(
    'address-lost',
    ['clients', old ? lost : to],
    old
      ? `The SQL ports no longer admit ${peersInWords(lost)}, and clients there are cut off.`
      : `The SQL ports now admit ${to.length > 0 ? `only ${peersInWords(to)}` : 'nobody'}, and all other clients are cut off.`,
    'List every client under networkPolicy.clients first.',
  );
}

export function* applicationRules(change: Change): Iterable<Found> {
  const users = principalsOf(change.after);
  for (const old of principalsOf(change.before).values()) {
    const next = users.get(old.name);
    if (next) yield* [...password(change, old, next), ...connection(old, next)];
  }
  yield* newly(change, exported);
  yield* clients(change);
}
