import { isDeepStrictEqual } from 'node:util';
import type { KeepByAge, Store } from '../../../sidecar/shared/contract';
import type { Path } from '../../base/problem';
import { BACKUP_MOUNT, RESTORE_MOUNT, type Cluster } from '../cluster';
import { UTC } from '../cron';
import type { Spec } from '../schema';
import type { AuthoritySpec, RestoreSpec } from '../schema/backups';
import type { SecretSpec } from '../schema/kubernetes';
import { resolveDrill } from './drill';

export type Provider = NonNullable<RestoreSpec['backupProvider']>;

/** For each kind of store: CrateDB's type, and its option for each field of the spec. */
export const PROVIDERS: Record<Provider, { type: Store['type']; options: Record<string, string>; needs: string[] }> = {
  aws: {
    type: 's3',
    options: {
      bucket: 'bucket',
      accessKeyId: 'access_key',
      secretAccessKey: 'secret_key',
      region: 'region',
      endpointUrl: 'endpoint',
      basePath: 'base_path',
    },
    needs: ['bucket'],
  },
  azure_blob: {
    type: 'azure',
    options: {
      accountName: 'account',
      accountKey: 'key',
      container: 'container',
      endpointUrl: 'endpoint',
      basePath: 'base_path',
    },
    needs: ['accountName', 'accountKey', 'container'],
  },
  gcs: {
    type: 'gcs',
    options: {
      bucket: 'bucket',
      projectId: 'project_id',
      clientId: 'client_id',
      clientEmail: 'client_email',
      privateKeyId: 'private_key_id',
      privateKey: 'private_key',
      endpointUrl: 'endpoint',
      basePath: 'base_path',
    },
    needs: [],
  },
  volume: { type: 'fs', options: { basePath: 'location' }, needs: [] },
};

export const backupProviders = (spec: Spec): Provider[] =>
  Object.keys(spec.backups ?? {}).filter((key): key is Provider => key in PROVIDERS);

export const restoreProvider = (spec: Spec, restore: RestoreSpec): Provider =>
  restore.backupProvider ??
  (restore.claimName ? 'volume' : restore.accountName ? 'azure_blob' : (backupProviders(spec)[0] ?? 'aws'));

function storeOf(provider: Provider, fields: Readonly<Record<string, unknown>>, mount: string = BACKUP_MOUNT): Store {
  const { type, options } = PROVIDERS[provider];
  const given = Object.entries(options).flatMap(([field, option]): (readonly [string, Store['options'][string]])[] => {
    const value = fields[field] as string | SecretSpec | undefined;
    if (typeof value === 'object') return [[option, value.secretKeyRef] as const];
    if (option === 'location') return [[option, `${mount}/${value}`] as const];
    return value ? [[option, value] as const] : [];
  });
  return { type, options: Object.fromEntries(given) };
}

/** The newest 14 stay too, so that neither a rare nor a frequent schedule leaves fewer than `keep: 14` would. */
export const DEFAULT_KEEP: KeepByAge = { last: 14, hourly: 24, daily: 14 };

/** The options that say where a store is, as opposed to how to log in to it. */
const placeOf = ({ type, options }: Store): unknown[] => [
  type,
  ...['bucket', 'account', 'container', 'endpoint', 'base_path', 'location'].map((option) => options[option]),
];

export function resolveBackup(spec: Spec, basePath: string): Cluster['backup'] {
  const [provider] = backupProviders(spec);
  const fields = provider && spec.backups?.[provider];
  if (!fields) return undefined;
  const { drill, ifLost, skipBlobTables } = spec.backups ?? {};
  const timeZone = fields.timeZone ?? UTC;
  return {
    store: storeOf(provider, { basePath, ...fields }),
    cron: fields.cron ?? '0 2 * * *',
    timeZone,
    keep: fields.keep ?? DEFAULT_KEEP,
    ifLost: ifLost === 'restore' ? ifLost : undefined,
    skipBlobTables: skipBlobTables || undefined,
    drill:
      drill && resolveDrill(spec, drill, storeOf(provider, { basePath, ...fields, ...drill.credentials }), timeZone),
  };
}

export function resolveClaims(
  { backups, cluster }: Spec,
  name: string,
): Pick<Cluster, 'backupClaim' | 'backupVolume' | 'restoreClaim'> {
  const { claimName, size, storageClass } = backups?.volume ?? {};
  const backupClaim = claimName ?? (size ? `crate-backups-${name}` : undefined);
  const source = cluster.restoreSnapshot?.claimName;
  return {
    backupClaim,
    backupVolume: size ? { size, storageClass } : undefined,
    restoreClaim: source === backupClaim ? undefined : source,
  };
}

export function resolveRestore(spec: Spec, basePath: string, name: string): Cluster['restore'] {
  const restore = spec.cluster.restoreSnapshot;
  if (!restore) return undefined;
  const provider = restoreProvider(spec, restore);
  const { snapshot, tables = [], sections = [], partitions = [] } = restore;
  const mount = resolveClaims(spec, name).restoreClaim ? RESTORE_MOUNT : BACKUP_MOUNT;
  const store = storeOf(provider, { basePath, ...spec.backups?.[provider], ...restore }, mount);
  const backup = resolveBackup(spec, basePath);
  const type = restore.type ?? (['tables', 'partitions', 'sections'] as const).find((each) => restore[each]?.length);
  return {
    store,
    implied: type ? undefined : true,
    own: (backup && isDeepStrictEqual(placeOf(store), placeOf(backup.store))) || undefined,
    request: {
      snapshot,
      type: type ?? 'all',
      tables,
      sections,
      partitions: partitions.map(({ table_ident: table, columns }) => ({ table, columns })),
    },
  };
}

/** Each `ca` in the file, with its path. */
export function givenAuthorities({ backups, cluster }: Spec): (readonly [Path, AuthoritySpec])[] {
  const all = [
    ...(['aws', 'azure_blob', 'gcs'] as const).map(
      (each) => [['spec', 'backups', each, 'ca'], backups?.[each]?.ca] as const,
    ),
    [['spec', 'cluster', 'restoreSnapshot', 'ca'], cluster.restoreSnapshot?.ca] as const,
  ];
  return all.flatMap(([path, ca]) => (ca ? [[path, ca] as const] : []));
}

/** One authority for both stores is mounted once, so that removing the restore restarts nothing. */
export const resolveAuthorities = (spec: Spec): AuthoritySpec[] =>
  givenAuthorities(spec)
    .map(([, ca]) => ca)
    .filter((ca, i, all) => i === 0 || !isDeepStrictEqual(ca, all[0]));
