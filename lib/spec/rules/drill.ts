import { manual } from '../../base/manual';
import { isDeepStrictEqual } from 'node:util';
import { compareVersions } from '../../../sidecar/shared/version';
import { error, warning, type Problem } from '../../base/problem';
import type { Cluster, Drill } from '../cluster';
import { formatSize } from '../quantity';
import { backupProviders, type Provider } from '../resolve/stores';
import type { Spec } from '../schema';
import type { DrillSpec } from '../schema/drill';
import { heapError, requestsWithinLimits } from './nodes';

export const DRILL_PATH = ['spec', 'backups', 'drill'] as const;

/** The fields that make up a login to each kind of store. */
export const LOGIN_FIELDS: Readonly<Record<Provider, readonly string[]>> = {
  aws: ['accessKeyId', 'secretAccessKey'],
  azure_blob: ['accountKey'],
  gcs: ['clientId', 'clientEmail', 'privateKeyId', 'privateKey'],
  volume: [],
};

function* credentialRules(spec: Spec, { credentials }: DrillSpec, provider: Provider): Iterable<Problem> {
  const path = [...DRILL_PATH, 'credentials'];
  const needed = LOGIN_FIELDS[provider];
  const given = Object.keys(credentials ?? {});
  const { gcs } = spec.backups ?? {};
  if (gcs && given.length === 0)
    yield error(
      path,
      `is required with gcs, which CrateDB cannot open read-only. Give ${needed.join(', ')} of a service account that cannot change the backups; see ${manual('reference/tasks.md#drills')}.`,
    );
  for (const field of given.filter((each) => !needed.includes(each)))
    yield error([...path, field], `does not apply to ${provider}. Remove it.`);
  const missing = needed.filter((field) => !given.includes(field));
  if (missing.length > 0 && missing.length < needed.length) yield error(path, `lacks ${missing.join(', ')}. Add that.`);
  for (const field of ['clientEmail', 'privateKey'] as const) {
    if (gcs && isDeepStrictEqual(gcs[field], credentials?.[field]))
      yield error([...path, field], 'is that of the backups, which can delete them. Use another service account.');
  }
}

function* resourceRules({ resources, heap }: Drill): Iterable<Problem> {
  const path = [...DRILL_PATH, 'resources'];
  yield* requestsWithinLimits(path, resources);
  const unusable = heapError(path, heap, resources);
  if (unusable) yield unusable;
}

export function* drillRules(spec: Spec, { backup, groups, version, patches }: Cluster): Iterable<Problem> {
  const given = spec.backups?.drill;
  const [provider] = backupProviders(spec);
  if (!given) return;
  if (!provider || !backup?.drill) {
    yield error(DRILL_PATH, 'has no backups to restore. Name a store beside it, such as aws or volume.');
    return;
  }
  if (compareVersions(version, '5.9.0') < 0)
    yield error(DRILL_PATH, `needs CrateDB 5.9, not ${version}, which cannot list the tables of a snapshot. Upgrade.`);
  yield* credentialRules(spec, given, provider);
  yield* resourceRules(backup.drill);
  const canOutgrow = groups.some(({ data, disk }) => data && (disk.autoGrow?.upTo ?? 0) > (disk.growTo ?? disk.size));
  if (canOutgrow && !given.resources?.disk?.size)
    yield warning(
      DRILL_PATH,
      `gets a disk of ${formatSize(backup.drill.disk.size)}, which does not follow autoGrow, so drills will fail when the tables outgrow it. Set resources.disk.size to what one copy of them will need.`,
    );
  const mayHaveIdentity = given.podTemplate ?? patches.some(({ kind }) => kind === 'ServiceAccount');
  if (provider === 'aws' && !backup.drill.config.store.options.access_key && !mayHaveIdentity)
    yield warning(
      DRILL_PATH,
      `has no keys to the store, and its pod does not share the nodes' service account. Unless the hosts' role can read the bucket, add credentials, or give it an identity: see ${manual('reference/tasks.md#drills')}.`,
    );
}
