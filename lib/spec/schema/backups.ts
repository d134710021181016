import { Invalid, shown } from '../../base/problem';
import { parseCron, parseTimeZone } from '../cron';
import { relation } from './access';
import { drill } from './drill';
import {
  choice,
  either,
  flag,
  ignored,
  line,
  list,
  matching,
  numeric,
  object,
  optional,
  parseText,
  required,
  scalar,
  type Parsed,
} from './fields';
import { configMapKeyRef, objectName, secret, secretKeyRef, size, textOrSecret } from './kubernetes';

export const cron = scalar({ type: 'string' }, parseCron);
export const timeZone = scalar({ type: 'string' }, parseTimeZone);

/** Stores differ in the names that they allow, but none allows these characters. */
const providerName = either(
  matching(/^(?!.*[,#])[!-~]+$/, 'a name in plain ASCII, without spaces, "," or "#"'),
  secret,
);

const authority = object('CertificateAuthority', {
  secretKeyRef: optional(secretKeyRef, 'A Secret that holds the certificates, as PEM.'),
  configMapKeyRef: optional(configMapKeyRef, 'A ConfigMap that holds them, as an alternative.'),
});

const ca = optional(
  authority,
  "The private authority that signed the store's certificate. It needs CrateDB 6.3.7 or 6.4.2, and a change restarts the nodes. Default: public authorities only.",
);

const count = numeric('integer', 1, 10_000);

const keepByAge = object('KeepByAge', {
  hourly: optional(count, 'For how many hours to keep the last backup of each hour.'),
  daily: optional(count, 'For how many days, in UTC, to keep the last backup of each day.'),
  weekly: optional(count, 'For how many weeks to keep the last backup of each week.'),
  monthly: optional(count, 'For how many months to keep the last backup of each month.'),
});

const schedule = {
  cron: optional(cron, 'When to back up. Default: `0 2 * * *`.'),
  timeZone: optional(timeZone, 'The time zone of `cron`, such as `Europe/Vienna`. Default: `Etc/UTC`.'),
  keep: optional(
    either(count, keepByAge),
    'Which scheduled backups to keep: by age, or that many of the newest that hold tables. Default: 24 hourly and 14 daily, and at least the newest 14.',
  ),
  basePath: optional(
    matching(/^(?!.*(^|\/)\.\.(\/|$))[^\n]*$/, 'a folder without ".."'),
    'The folder in the store. Give each cluster its own. Default: `<namespace>/<name>`, after `<environment>/` if there is one.',
  ),
};

const s3 = {
  accessKeyId: optional(textOrSecret, "The access key's id. Default: the pods' own AWS identity."),
  secretAccessKey: optional(secret, 'The access key.'),
  region: optional(providerName, "The bucket's region."),
  endpointUrl: optional(textOrSecret, 'The URL of a store other than AWS.'),
  ca,
};

const stores = object('Backups', {
  aws: optional(
    object('S3Backups', { bucket: required(providerName, 'The bucket, which must exist.'), ...s3, ...schedule }),
    'Back up to S3 or a compatible store.',
  ),
  azure_blob: optional(
    object('AzureBackups', {
      accountName: required(providerName, 'The storage account.'),
      accountKey: required(secret, "The account's key."),
      container: required(providerName, 'The container, which must exist.'),
      endpointUrl: optional(textOrSecret, "The blob endpoint. Default: Azure's public cloud."),
      ca,
      region: optional(ignored, 'Has no effect: the account decides the region.'),
      ...schedule,
    }),
    'Back up to Azure Blob Storage.',
  ),
  gcs: optional(
    object('GcsBackups', {
      bucket: required(providerName, 'The bucket, which must exist.'),
      projectId: required(textOrSecret, "`project_id` of the service account's key file."),
      clientId: required(textOrSecret, '`client_id` of that file.'),
      clientEmail: required(textOrSecret, '`client_email` of that file.'),
      privateKeyId: required(textOrSecret, '`private_key_id` of that file.'),
      privateKey: required(secret, '`private_key` of that file.'),
      endpointUrl: optional(textOrSecret, "The endpoint. Default: Google's."),
      ca,
      ...schedule,
    }),
    'Back up to Google Cloud Storage.',
  ),
  volume: optional(
    object('VolumeBackups', {
      claimName: optional(
        objectName,
        'A ReadWriteMany claim that every node mounts. Adding it restarts the nodes. Default, with `size`: `crate-backups-<name>`.',
      ),
      size: optional(size, 'Renders the claim with this size, and never prunes it. Default: you provide the claim.'),
      storageClass: optional(
        objectName,
        "The class of that claim, which has to offer ReadWriteMany. It cannot change later. Default: Kubernetes' default class.",
      ),
      ...schedule,
    }),
    'Back up to a shared volume.',
  ),
  ifLost: optional(
    choice('wait', 'restore'),
    "What a blank cluster does when the store holds another cluster's backups: wait for a commit that says what to do, or restore the latest. Default: `wait`.",
  ),
  skipBlobTables: optional(
    flag,
    'Says that blob tables, which CrateDB leaves out of every snapshot, are meant to have no backup. Default: a backup that leaves one out fails.',
  ),
  drill: optional(drill, 'Proves on a schedule that the newest backup can be restored, on a throw-away node.'),
});

/** What `backups: false` is parsed to. It has no store, like `backups: {}`, and is told from that by its identity. */
export const NO_BACKUPS: Parsed<typeof stores> = {};

export const backups = either(
  scalar({ type: 'boolean', enum: [false] }, (value) => {
    if (value === false || value === 'false') return NO_BACKUPS;
    throw new Invalid(`${shown(value)} names no store. Write one, such as aws or volume, or false for no backups.`);
  }),
  stores,
);

const partitionValue = scalar({ type: ['string', 'integer'] }, (value) => {
  if (typeof value === 'number' && !Number.isSafeInteger(value))
    throw new Invalid(`${shown(value)} may have lost digits. Put it in quotes.`);
  // The official operator pastes the value into SQL, so its users write text in single quotes.
  return typeof value === 'number'
    ? String(value)
    : parseText(value).replace(/^'(.*)'$/s, (_, inner: string) => inner.replace(/''/g, "'"));
});

const partition = object('RestorePartition', {
  table_ident: required(relation, 'The table, as `schema.table`.'),
  columns: required(
    list(
      object('PartitionColumn', {
        name: required(line, 'A partition column.'),
        value: required(partitionValue, 'Its value.'),
      }),
    ),
    'The value of each partition column.',
  ),
});

export const restoreSnapshot = object('RestoreSnapshot', {
  snapshot: required(line, "The snapshot's name, or `latest` for the newest whole backup that holds the tables."),
  type: optional(
    choice('all', 'tables', 'metadata', 'partitions', 'sections'),
    'What to restore. Default: the one of `tables`, `partitions` and `sections` that is given. With none, a lost cluster gets everything from its own store, and a clone or a live cluster no users or settings.',
  ),
  tables: optional(list(relation), 'The tables of `type: tables`, as `schema.table`.'),
  sections: optional(
    list(choice('tables', 'views', 'users', 'privileges', 'analyzers', 'udfs')),
    'The sections of `type: sections`.',
  ),
  partitions: optional(list(partition), 'The partitions of `type: partitions`.'),
  backupProvider: optional(
    choice('aws', 'azure_blob', 'gcs', 'volume'),
    "The kind of store. Fields left out here come from the same entry of `backups`. Default: that entry's kind, else `aws`.",
  ),
  basePath: optional(textOrSecret, 'The folder in the store.'),
  bucket: optional(providerName, 'The S3 or GCS bucket.'),
  ...s3,
  accountName: optional(providerName, 'The Azure storage account.'),
  accountKey: optional(secret, "That account's key."),
  container: optional(providerName, 'The Azure container.'),
  claimName: optional(
    objectName,
    "A claim that holds another cluster's backups. The nodes mount it read-only, so adding or removing it restarts them.",
  ),
});

export type RestoreSpec = Parsed<typeof restoreSnapshot>;
export type AuthoritySpec = Parsed<typeof authority>;
