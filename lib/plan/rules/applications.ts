/** Warns when a change gives an application another password or another connection Secret. */
import type { Principal } from '../../../sidecar/shared/contract';
import { same, valueAt } from '../../base/json';
import type { ClusterView } from '../../kube/reader';
import { differ, newly, refuse, warn, type Change, type Found } from '../change';
import { heldBy, principalsOf } from '../privileges';
import { passwordSource } from './readers';
import { isAdministrator } from './users';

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
  const address = ({ connection: each }: Principal): unknown => [
    each?.host,
    each?.ports,
    each?.tls?.caFile ?? Boolean(each?.tls),
  ];
  if (!from) return;
  if (old.connection?.tls?.caFile && next.connection?.tls && !next.connection.tls.caFile)
    yield refuse(
      'tls-off',
      ['verify', to],
      `The URIs in the connection Secret ${to} no longer verify the server, so whoever poses as it gets the password of ${next.name}.`,
      "Give connectionSecret a caFile, and a host that is in the nodes' certificate.",
    );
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
    const caFile = next.connection?.tls?.caFile;
    const mount =
      caFile && caFile !== old.connection?.tls?.caFile ? `Mount its ca.crt at ${caFile} in those pods. ` : '';
    yield warn('connection-changed', [from, address(next)], reason, `${mount}${REREAD}`);
  }
}

/** A new user with its connection Secret is everyday work. It is news that a login which exists gets more holders. */
function* exported(cluster: ClusterView, existing: ReadonlyMap<string, Principal>): Iterable<Found> {
  const principals = principalsOf(cluster);
  for (const { name, connection } of principals.values()) {
    if (!connection || connection.namespace === cluster.namespace) continue;
    const isAdmin = isAdministrator(heldBy(principals, name));
    if (!isAdmin && !existing.has(name)) continue;
    yield (isAdmin ? refuse : warn)(
      'secret-exported',
      [connection.namespace, name],
      `The login of ${name}${isAdmin ? ', an administrator,' : ''} goes to the namespace ${connection.namespace}, where whoever can read Secrets or start pods gets it.`,
      'Check who has that access, that the namespace exists, and that Argo CD or Flux may apply to it.',
    );
  }
}

export function* applicationRules(change: Change): Iterable<Found> {
  const [existing, users] = [principalsOf(change.before), principalsOf(change.after)];
  for (const old of existing.values()) {
    const next = users.get(old.name);
    if (next) yield* [...password(change, old, next), ...connection(old, next)];
  }
  yield* newly(change, (cluster) => exported(cluster, existing));
}
