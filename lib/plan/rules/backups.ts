/** Changes that leave fewer snapshots to go back to, and restores that meet existing data. */
import { posix } from 'node:path';
import { readCron, runsPerDay } from '../../../sidecar/shared/cron';
import { valueAt } from '../../base/json';
import { names } from '../../kube/names';
import { crateContainerOf, type ClusterView, type GroupView } from '../../kube/reader';
import { RESTORE_MOUNT } from '../../spec/cluster';
import { environmentOf, fullName } from '../../spec/environment';
import { byName, differ, differingKeys, refuse, warn, type Change, type Found } from '../change';
import { cronJobOf, providerOf, scheduleOf, secretKey, storeFields, type Fields } from './readers';
import { shortenedRetention } from './retention';

/** Where the snapshots are, as opposed to how the store is logged in to. */
export function placeOf({ config, groups }: ClusterView, store = config?.backup?.store): Fields {
  const { bucket, container, accountName, endpointUrl, basePath } = storeFields(store);
  const location = store?.options.location;
  const volume = typeof location === 'string' && location.startsWith(`${RESTORE_MOUNT}/`) ? 'restore' : 'backups';
  const claimName = byName(groups[0]?.template.spec?.volumes)[volume]?.persistentVolumeClaim?.claimName;
  const folder = typeof basePath === 'string' ? posix.join('/', basePath, '/').slice(1, -1) : basePath;
  return {
    store: store && providerOf(store),
    bucket,
    container,
    accountName,
    endpointUrl,
    basePath: folder,
    claimName,
  };
}

/** Variables, labels and annotations from which a cloud's client takes its login, and whole Secrets that may hold some. */
function cloudIdentityOf({ template }: GroupView): string[] {
  const { env = [], envFrom = [] } = crateContainerOf(template) ?? {};
  const { labels, annotations } = template.metadata ?? {};
  return [
    ...env.map(({ name }) => name).filter((name) => /^(AWS|AZURE|GOOGLE)_/.test(name)),
    ...Object.keys({ ...labels, ...annotations }).filter((key) =>
      /amazonaws\.com\/|azure\.workload|iam\.gke/.test(key),
    ),
    ...(envFrom.some(({ secretRef }) => secretRef) ? ['envFrom'] : []),
  ];
}

/** What the nodes need to get into the store. Another Secret with the same keys may be an ordinary rotation. */
function loginOf({ config, groups }: ClusterView): Fields {
  const identities = groups.flatMap((group) => cloudIdentityOf(group).map((name) => [name, true] as const));
  const { region, ...fields } = storeFields(config?.backup?.store);
  const keys = Object.entries(fields).map(
    ([field, value]) => [field, valueAt(value, 'secretKeyRef.key') ?? true] as const,
  );
  const needsAccount = !fields.accessKeyId && config?.backup?.store.type === 's3';
  const account = groups[0]?.template.spec?.serviceAccountName;
  return {
    ...Object.fromEntries([...keys, ...identities]),
    // On OpenShift the nodes have an account of ours, which is no cloud's identity.
    serviceAccountName: needsAccount && !account?.startsWith('crate-nodes-') && account,
    region,
    ca: 'store-ca' in byName(groups[0]?.template.spec?.volumes),
  };
}

/** All that a backup logs in with. No render shows whether a new value is right, or a new Secret exists. */
const credentialsOf = ({ config }: ClusterView): Fields => ({
  ...storeFields(config?.backup?.store),
  basePath: undefined,
  location: undefined,
  "the sidecar's token":
    config?.sql.via === 'sidecar' && !config.sql.token.generated ? secretKey(config.sql.token) : undefined,
});

export const startsEachMinute = (cron: string): boolean => readCron(cron)?.minutes.length === 60;

export const CRON_ORDER = 'Check the order of the schedule: minute, hour, day, month, weekday.';

function* backups({ before, after }: Change): Iterable<Found> {
  const [old, next] = [before.config?.backup, after.config?.backup];
  const [from, to] = [before, after].map((cluster) => scheduleOf(cronJobOf(cluster, 'backup')));
  if (!old) return;
  if (!next || ((from ?? before.suspended) && !to && !after.suspended)) {
    yield refuse(
      'backups-removed',
      [],
      'No more backups are taken. The snapshots in the store stay.',
      'Keep spec.backups, unless something else backs this cluster up.',
    );
    return;
  }
  const moved = differingKeys(placeOf(before), placeOf(after));
  if (moved.length > 0) {
    yield refuse(
      'backups-moved',
      [placeOf(after)],
      `Backups go to another place (${moved.join(', ')}). It has no snapshot of this cluster until the next run, and the old backups and archives are no longer found or pruned.`,
      'Put the old place back. If the move is meant, accept it, take a backup after the merge, and keep the old place for as long as you need its snapshots.',
    );
  }
  const [login, newLogin] = [loginOf(before), loginOf(after)];
  // A plain value that moves into a Secret is an improvement, so `true` may become any key.
  const dropped = differingKeys(login, newLogin).filter(
    (field) => login[field] && !(login[field] === true && newLogin[field]),
  );
  if (moved.length === 0 && dropped.length > 0) {
    yield refuse(
      'store-access',
      dropped,
      `The nodes may no longer reach the backup store, since this changes or removes ${dropped.join(', ')}.`,
      'If the store admits the nodes without that, accept this, and take a backup right after the merge.',
    );
  }
  const credentials = credentialsOf(after);
  const renewed = differingKeys(credentialsOf(before), credentials).filter((field) => credentials[field]);
  if (moved.length === 0 && dropped.length === 0 && renewed.length > 0)
    yield warn(
      'store-access',
      renewed.map((field) => [field, credentials[field]]),
      `Backups now depend on another value or Secret for ${renewed.join(', ')}. If that is wrong or missing, they all fail.`,
      'Take a backup right after the merge.',
    );
  const pace = from && to ? runsPerDay(to) / runsPerDay(from) : 1;
  // A suspended cluster has no CronJob, so the schedule of the other side stands in.
  const cron = from ?? to ?? '@daily';
  const less =
    moved.length === 0 && shortenedRetention({ keep: old.keep, cron }, { keep: next.keep, cron: to ?? cron });
  if (less) {
    const [was, now] = less.map((days) => (days < 2 ? `${Math.round(days * 24)} hours` : `${Math.round(days)} days`));
    yield refuse(
      'backups-shortened',
      [next.keep, to],
      `Backups that now reach ${was} back would reach only ${now}, and the next run deletes the rest.`,
      differ(old.keep, next.keep)
        ? 'Put keep back, or accept this.'
        : `Keep by age, as in keep: {hourly: 24, daily: ${Math.ceil(less[0])}}, or accept this.`,
    );
  } else if (to && pace < 0.25 && runsPerDay(to) < 0.5) {
    const reason = `Backups run only about every ${Math.round(1 / runsPerDay(to))} days, and a restore would lose that much.`;
    yield (runsPerDay(to) < 1 / 32 ? refuse : warn)('fewer-backups', [to], reason, CRON_ORDER);
  } else if (to && from !== to && startsEachMinute(to)) {
    const reason = 'A backup starts every minute and replaces the one that is running, so most may never finish.';
    yield warn('fewer-backups', [to], reason, CRON_ORDER);
  }
}

/** Whether the file asks for the snapshot's users in so many words. */
function hasUsers({ config }: ClusterView): boolean {
  const { request, implied } = config?.restore ?? {};
  if (!request || implied) return false;
  return /^(all|metadata)$/.test(request.type) || request.sections.some((each) => /^(users|privileges)$/.test(each));
}

function* restore({ before, after }: Change): Iterable<Found> {
  const request = after.config?.restore?.request;
  if (!request || !differ(before.config?.restore?.request, request)) return;
  yield (hasUsers(after) ? refuse : warn)(
    'restore-into-live',
    [request],
    `The snapshot ${request.snapshot} is restored into a cluster that has been rendered before. If that is blank, this recovers it. Otherwise it fails for a table that is there${hasUsers(after) ? ', and replaces all users' : ''}.`,
    'To bring back a table or a partition of a live cluster, use the restore command.',
  );
}

const identityOf = ({ namespace, name, objects }: ClusterView): Parameters<typeof fullName>[0] => ({
  namespace,
  name,
  labels: objects.get(`ConfigMap/${names.tasks({ name })}`)?.metadata.labels ?? {},
});

const defaultPath = (cluster: ClusterView): string => fullName(identityOf(cluster));

/** For a new cluster. In one that exists, `restore-into-live` says the same. */
function* clone({ before, after }: Change): Iterable<Found> {
  const { store, request } = after.config?.restore ?? {};
  // Any other cluster with backups of its own is most likely a successor, which needs those users.
  const isCopy = !after.config?.backup || environmentOf(identityOf(after));
  if (before.groups.length > 0 || !request || !isCopy) return;
  const { basePath } = placeOf(after, store);
  if (!hasUsers(after) || [defaultPath(after), placeOf(after).basePath].includes(basePath)) return;
  yield warn(
    'logins-restored',
    [request],
    "The new cluster restores another cluster's users. Those that were made by SQL stay, with their passwords and privileges.",
    'For a copy without them, give restoreSnapshot no type and no sections.',
  );
}

function* stores({ before, after }: Change): Iterable<Found> {
  const { backup, restore: source } = after.config ?? {};
  const place = placeOf(after);
  // A cluster that is rebuilt after a loss reads from its own path, and goes on writing there.
  const isOwn = place.basePath === defaultPath(after) || !differ(place, placeOf(before));
  if (backup && source && !differ(place, placeOf(after, source.store)) && !isOwn) {
    yield refuse(
      'store-shared',
      [place],
      `The cluster restores from ${String(place.basePath)} and also backs up there. If another cluster still owns that path, its backups and those of this one overlap there, and neither can be recovered with "latest".`,
      'Give basePath under restoreSnapshot only. If this cluster replaces the other one, accept this.',
    );
  }
}

export const storeRules = (change: Change): Found[] => [...stores(change), ...clone(change)];

export const backupRules = (change: Change): Found[] => [...backups(change), ...restore(change)];
