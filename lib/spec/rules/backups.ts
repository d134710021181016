import type { RestoreRequest, Store } from '../../../sidecar/shared/contract';
import { compareVersions, lineOf } from '../../../sidecar/shared/version';
import { error, type Path, type Problem } from '../../base/problem';
import type { Cluster } from '../cluster';
import { hasFirstOpenDal, lacksGcsLogin, newestOf, OPENDAL_VERSION } from '../releases';
import { backupProviders, givenAuthorities, PROVIDERS, restoreProvider } from '../resolve/stores';
import type { Spec } from '../schema';
import type { RestoreSpec } from '../schema/backups';
import { drillRules } from './drill';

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
  if (restore.claimName && provider !== 'volume')
    yield error([...RESTORE, 'claimName'], `does not apply to ${provider}. Remove it, or set backupProvider.`);
  else if (needs.length === 0 && !spec.backups?.[provider] && !restore.claimName)
    yield error(
      [...RESTORE, 'backupProvider'],
      `${provider} takes its access from spec.backups.${provider}. Add that${provider === 'volume' ? ', or claimName here' : ''}.`,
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

function* authorityRules(
  spec: Spec,
  { version, backup, restore, groups, storeAuthorities }: Cluster,
): Iterable<Problem> {
  for (const { path, env } of storeAuthorities.length > 0 ? groups : []) {
    if (env.SSL_CERT_DIR)
      yield error([...path, 'env', 'SSL_CERT_DIR'], "is set by the store's ca. Remove one of them.");
  }
  for (const [path, ca] of givenAuthorities(spec)) {
    const { store } = (path[1] === 'backups' ? backup : restore) ?? {};
    if (Object.keys(ca).length !== 1) yield error(path, 'needs one source. Give it secretKeyRef or configMapKeyRef.');
    if (store?.type === 'gcs' && !lacksGcsLogin(version))
      yield error(
        path,
        `cannot work on CrateDB ${version}, and the releases that take it cannot log in to gcs. Remove it, or back up to a volume, S3 or Azure.`,
      );
    else if (compareVersions(version, OPENDAL_VERSION) < 0)
      yield error(
        path,
        `needs CrateDB 6.3.7 or 6.4.2, not ${version}. Upgrade, or mount a Java trust store with podTemplate and name it in javaOptions.`,
      );
    else if (hasFirstOpenDal(version))
      yield error(
        path,
        `cannot work on CrateDB ${version}, which trusts only a built-in list of public authorities. Set cluster.version to ${newestOf(lineOf(version))}.`,
      );
    else if (store?.type === 's3' && !store.options.region)
      yield error(
        [...path.slice(0, -1), 'region'],
        'is required with ca, because CrateDB asks for the region without that authority. Write us-east-1 if the store has no regions.',
      );
  }
}

function* volumeRules({ backups }: Spec): Iterable<Problem> {
  const path = ['spec', 'backups', 'volume'];
  if (!backups?.volume || backups.volume.size) return;
  if (!backups.volume.claimName)
    yield error([...path, 'claimName'], 'is required. Add it, or add size to have the claim rendered.');
  if (backups.volume.storageClass)
    yield error([...path, 'storageClass'], 'is for a claim that is rendered. Add size, or remove it.');
}

function* keepRules(spec: Spec, { backup }: Cluster): Iterable<Problem> {
  const [provider] = backupProviders(spec);
  if (provider && typeof backup?.keep === 'object' && Object.keys(backup.keep).length === 0)
    yield error(
      ['spec', 'backups', provider, 'keep'],
      'is empty, which would keep only the newest backup. Give hourly, daily, weekly or monthly, or remove it.',
    );
  for (const field of provider ? [] : (['ifLost', 'skipBlobTables'] as const))
    if (spec.backups?.[field] !== undefined)
      yield error(['spec', 'backups', field], 'needs a store. Add aws, azure_blob, gcs or volume beside it.');
}

export function* backupRules(spec: Spec, cluster: Cluster): Iterable<Problem> {
  const { backup, restore } = cluster;
  yield* authorityRules(spec, cluster);
  yield* volumeRules(spec);
  yield* keepRules(spec, cluster);
  yield* drillRules(spec, cluster);
  const providers = backupProviders(spec);
  if (providers.length > 1) yield error(['spec', 'backups'], `has ${providers.join(' and ')}. Keep one store.`);
  if (backup) yield* keyPair(['spec', 'backups', 'aws'], backup.store);
  if (!restore || !spec.cluster.restoreSnapshot) return;
  yield* requestRules(restore.request);
  yield* sourceRules(spec, spec.cluster.restoreSnapshot, restore.store);
}
