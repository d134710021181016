import type { RestoreRequest, Store } from '../../../sidecar/contract';
import type { Cluster } from '../cluster';
import { error, type Path, type Problem } from '../problem';
import { backupProviders, PROVIDERS, restoreProvider } from '../resolve/stores';
import type { Spec } from '../schema';
import type { RestoreSpec } from '../schema/backups';

const RESTORE = ['spec', 'cluster', 'restoreSnapshot'];

function* keyPair(path: Path, { options }: Store): Iterable<Problem> {
  if (!options.access_key !== !options.secret_key)
    yield error(
      path,
      "has only one of accessKeyId and secretAccessKey. Give both, or neither for the pods' own identity.",
    );
}

function* requestRules(request: RestoreRequest): Iterable<Problem> {
  for (const type of ['tables', 'partitions', 'sections'] as const) {
    const listed = request[type].length > 0;
    if (request.type === type && !listed)
      yield error([...RESTORE, type], `is required with type: ${type}. List at least one.`);
    if (request.type !== type && listed)
      yield error([...RESTORE, type], `would be ignored with type: ${request.type}. Remove it, or change the type.`);
  }
  for (const [i, { columns }] of request.partitions.entries()) {
    if (columns.length === 0)
      yield error([...RESTORE, 'partitions', i, 'columns'], 'is empty. Give the value of each partition column.');
  }
}

function* sourceRules(spec: Spec, restore: RestoreSpec, store: Store): Iterable<Problem> {
  const provider = restoreProvider(spec, restore);
  const { options, needs } = PROVIDERS[provider];
  if (needs.length === 0 && !spec.backups?.[provider])
    yield error(
      [...RESTORE, 'backupProvider'],
      `${provider} takes its access from spec.backups.${provider}. Add that.`,
    );
  for (const field of needs) {
    if (!store.options[options[field]!])
      yield error(
        [...RESTORE, field],
        `is required to restore from ${provider}. Add it here, or under spec.backups.${provider}.`,
      );
  }
  for (const field of Object.keys(restore)) {
    const foreign = !(field in options) && Object.values(PROVIDERS).some((other) => field in other.options);
    if (foreign) yield error([...RESTORE, field], `does not apply to ${provider}. Remove it, or set backupProvider.`);
  }
  yield* keyPair(RESTORE, store);
}

export function* backupRules(spec: Spec, { backup, restore }: Cluster): Iterable<Problem> {
  const providers = backupProviders(spec);
  if (providers.length > 1) yield error(['spec', 'backups'], `has ${providers.join(' and ')}. Keep one store.`);
  if (backup) yield* keyPair(['spec', 'backups', 'aws'], backup.store);
  if (!restore || !spec.cluster.restoreSnapshot) return;
  yield* requestRules(restore.request);
  yield* sourceRules(spec, spec.cluster.restoreSnapshot, restore.store);
}
