import { Invalid } from '../../base/problem';
import { parseCron, parseTimeZone } from '../cron';
import { relation } from './access';
import { fragment, list, numeric, object, optional, parseText, scalar, type Parsed } from './fields';
import { amounts, objectName, secret, size, textOrSecret } from './kubernetes';

const query = scalar({ type: 'string' }, (value) => {
  const text = parseText(value).trim();
  if (text === '') throw new Invalid('is empty. Write a query that returns true, such as SELECT count(*) > 0 FROM t.');
  return text;
});

const resources = object('DrillResources', {
  requests: optional(amounts, 'What the scheduler reserves. Default: the limits, else `500m` and `2Gi`.'),
  limits: optional(amounts, 'What the node may use at most. Default: the requested memory, and no CPU limit.'),
  heap: optional(size, 'The JVM heap. Default: half of the memory limit, up to 30Gi.'),
  disk: optional(
    object('DrillDisk', {
      size: optional(
        size,
        "It has to hold one copy of the restored tables. Default: all the data nodes' disks together, by their `size` or `growTo`.",
      ),
      storageClass: optional(objectName, "The storage class. Default: Kubernetes' default class."),
    }),
    'The disk, which is created for each drill and deleted after it.',
  ),
});

const credentials = object('DrillCredentials', {
  accessKeyId: optional(textOrSecret, "For S3: the access key's id."),
  secretAccessKey: optional(secret, 'For S3: the access key.'),
  accountKey: optional(secret, "For Azure: the account's key."),
  clientId: optional(textOrSecret, "For GCS: `client_id` of the service account's key file."),
  clientEmail: optional(textOrSecret, 'For GCS: `client_email` of that file.'),
  privateKeyId: optional(textOrSecret, 'For GCS: `private_key_id` of that file.'),
  privateKey: optional(secret, 'For GCS: `private_key` of that file.'),
});

export const drill = object('Drill', {
  cron: optional(scalar({ type: 'string' }, parseCron), 'When to run a drill. Default: `0 5 * * 0`, each Sunday.'),
  timeZone: optional(
    scalar({ type: 'string' }, parseTimeZone),
    'The time zone of `cron`. Default: that of the backups.',
  ),
  queries: optional(
    list(query),
    'Queries on the restored data. Each has to return one row with the one value `true`. Default: none.',
  ),
  tables: optional(list(relation), 'The tables to restore, as `schema.table`. Default: all.'),
  resources: optional(resources, 'CPU, memory, heap and disk of the throw-away node.'),
  timeoutMinutes: optional(numeric('integer', 1, 10_080), 'A drill that takes longer fails. Default: 360.'),
  credentials: optional(
    credentials,
    'Another login to the store, which need only read. GCS requires it. Default: that of the backups.',
  ),
  podTemplate: optional(fragment, "Merged into the drill's pod template last, as a strategic merge patch."),
});

export type DrillSpec = Parsed<typeof drill>;
