/** Compares RBAC permissions before and after. Some of them give as much access as CrateDB's superuser has. */
import { LIVE_TASKS } from '../../../sidecar/shared/tasks';
import { valueAt } from '../../base/json';
import { isRuntime, names } from '../../kube/names';
import type { KubeObject } from '../../kube/object';
import { hasSetting, type ClusterView } from '../../kube/reader';
import { byName, refuse, type Change, type Found } from '../change';
import {
  isOurs,
  listAt,
  namespaceOf,
  newlyInFolder,
  podOf,
  referencesIn,
  secretMadeBy,
  titleOf,
  type Folder,
  type Reference,
} from './folder';
import { storeSecrets, type Fields } from './readers';
import { administratorSecrets } from './users';

/** One rule of a role, as a binding gives it to one subject in the cluster's namespace. */
interface Right {
  /** Such as `ServiceAccount data/backup` or `Group system:authenticated`. */
  readonly subject: string;
  readonly binding: KubeObject;
  readonly rule: Fields;
}

/** Kubernetes' own ClusterRoles that can read every Secret and exec into every pod. */
const BUILT_IN = /^(cluster-admin|admin|edit)$/;

const EVERYTHING = { apiGroups: ['*'], resources: ['*'], verbs: ['*'] };

export const accountOf = ({ namespace }: ClusterView, name = 'default'): string =>
  `ServiceAccount ${namespace}/${name}`;

export function rightsIn({ cluster, local }: Folder): Right[] {
  const roles = new Map(local.map((object) => [titleOf(object), object]));
  return local
    .filter(({ kind }) => kind.endsWith('RoleBinding'))
    .flatMap((binding) => {
      const { kind, name } = (binding.roleRef ?? {}) as Partial<Record<string, string>>;
      const role = roles.get(`${kind} ${name}`);
      const rules = kind === 'ClusterRole' && BUILT_IN.test(name ?? '') ? [EVERYTHING] : listAt(role, 'rules');
      return listAt<Partial<Record<string, string>>>(binding, 'subjects').flatMap((who) => {
        const place = who.kind === 'ServiceAccount' ? `${who.namespace ?? namespaceOf(cluster, binding)}/` : '';
        return rules.map((rule) => ({ subject: `${who.kind} ${place}${who.name}`, binding, rule }));
      });
    });
}

/** Any of these verbs, on any of these resources, each written `<API group>/<resource>`. */
interface Request {
  readonly verbs: readonly string[];
  readonly resources: readonly string[];
  /** Which objects count, where a rule names some. */
  readonly isTarget: (name: string) => boolean;
}

export function allows(rule: Fields, { verbs, resources, isTarget }: Request): boolean {
  const has = (field: string, ...wanted: string[]): boolean =>
    listAt<string>(rule, field).some((each) => each === '*' || wanted.includes(each));
  const covers = ([group = '', resource, sub]: string[]): boolean =>
    has('apiGroups', group) && (sub ? has('resources', `${resource}/${sub}`, `*/${sub}`) : has('resources', resource!));
  const objects = listAt<string>(rule, 'resourceNames').map(String);
  return (
    has('verbs', ...verbs) &&
    resources.some((each) => covers(each.split('/'))) &&
    (objects.length === 0 || objects.some(isTarget))
  );
}

const WRITE = 'create update patch delete deletecollection';

const WORKLOADS = `/pods /pods/ephemeralcontainers /persistentvolumeclaims /persistentvolumes /namespaces batch/jobs
  batch/cronjobs apps/deployments apps/daemonsets apps/replicasets apps/statefulsets apps/statefulsets/scale
  networking.k8s.io/networkpolicies`;

const IDENTITIES =
  '/users /groups /serviceaccounts rbac.authorization.k8s.io/roles rbac.authorization.k8s.io/clusterroles';

const READS_BACKUPS = 'log in to the store, whose backups hold every table and password hash';

/** Where port 4300 asks for a certificate, the nodes' key and that of their authority are its login. */
function keySecrets(cluster: ClusterView): string[] {
  if (!hasSetting(cluster, 'ssl.transport.mode', 'on')) return [];
  const mounted = cluster.groups.map(({ template }) => byName(template.spec?.volumes).keystore?.secret?.secretName);
  return [cluster.config?.certificate?.source, ...mounted].filter((name) => name !== undefined);
}

/** A pod that names only certificates gets no key. */
const isPublic = (keys: Reference['keys']): boolean =>
  keys.length > 0 && keys.every((key) => String(key).endsWith('.crt'));

/** The requests that are as good as an administrator's login, each with what it lets its holder do. */
function powersOver(cluster: ClusterView, secrets: ReadonlySet<string>): (Request & { power: string })[] {
  const isInput = (name: string): boolean =>
    isRuntime(cluster, name) || name === names.tasks(cluster) || name === names.topology(cluster);
  const parts = [cluster.name, ...cluster.groups.map(({ statefulSet }) => statefulSet)];
  const isOwn = (name: string): boolean =>
    name === cluster.namespace || parts.some((part) => `-${name}-`.includes(`-${part}-`));
  const ofStore = storeSecrets(cluster.config?.backup?.store).map(({ name }) => name);
  const keys = keySecrets(cluster);
  const table = [
    [
      `get list watch ${WRITE}`,
      '/secrets',
      (name: string) => secrets.has(name),
      "read or replace an administrator's password",
    ],
    [
      `get list watch ${WRITE}`,
      '/secrets',
      (name: string) => keys.includes(name),
      'get a key with which to act as a node',
    ],
    [
      'get create',
      '/pods/exec /pods/attach /pods/portforward',
      isOwn,
      "enter the nodes' pods, where the superuser needs no password",
    ],
    [WRITE, '/configmaps', isInput, "change the tasks' code or input"],
    [WRITE, WORKLOADS, isOwn, "start, change or delete what runs in the cluster's namespace"],
    ['create', '/serviceaccounts/token', isOwn, 'act as the tasks'],
    ['bind escalate impersonate', IDENTITIES, () => true, 'take the rights of others'],
    ['get list watch', '/secrets', (name: string) => ofStore.includes(name), READS_BACKUPS],
  ] as const;
  return table.map(([verbs, resources, isTarget, power]) => ({
    verbs: verbs.split(' '),
    resources: resources.split(/\s+/),
    isTarget,
    power,
  }));
}

/** Our tasks are the one administrator that is meant, and only over objects that their Roles name. */
function* administrators(folder: Folder): Iterable<Found> {
  const { cluster, local } = folder;
  const secrets = administratorSecrets(cluster);
  const tasks = new Set([
    ...LIVE_TASKS.map((task) => accountOf(cluster, names.account(cluster, task))),
    ...local
      .filter((each) => isOurs(each) && each.kind === 'Job')
      .map((job) => accountOf(cluster, podOf(job)?.spec?.serviceAccountName)),
  ]);
  const drill = accountOf(cluster, names.account(cluster, 'drill'));
  const powers = powersOver(cluster, secrets);
  const powerful = new Set<string>();
  for (const { subject, binding, rule } of rightsIn(folder)) {
    const power = powers.find((request) => allows(rule, request))?.power;
    if (power) powerful.add(subject);
    const isMeant = tasks.has(subject) || (power === READS_BACKUPS && subject === drill);
    if (!power || (isMeant && listAt(rule, 'resourceNames').length > 0)) continue;
    yield refuse(
      'admin-gained',
      [subject, power],
      `Through the ${titleOf(binding)}, the ${subject} can ${power}.`,
      'Bind a Role that has only the verbs and the resourceNames that it needs.',
    );
  }
  const disks = cluster.groups.flatMap(({ claims, statefulSet }) =>
    claims.map(({ metadata }) => `${metadata.name}-${statefulSet}`),
  );
  const keys = keySecrets(cluster);
  const isPowerful = ({ kind, name, keys: read }: Reference): boolean =>
    kind === 'Secret'
      ? secrets.has(name) || (keys.includes(name) && !isPublic(read))
      : kind !== 'ConfigMap' && disks.includes(name.replace(/-\d+$/, ''));
  for (const object of local.filter((each) => !isOurs(each))) {
    const spec = podOf(object)?.spec;
    const account = accountOf(cluster, spec?.serviceAccountName);
    // A PushSecret copies a Secret out, and an ExternalSecret can overwrite one of ours.
    const overwritten = cluster.objects.get(`Secret/${secretMadeBy(object)}`);
    const others = [
      valueAt(object, 'spec.selector.secret'),
      overwritten && isOurs(overwritten) && overwritten.metadata,
    ];
    const read = referencesIn([spec, { secret: others }]);
    const means = [
      ...read.filter(isPowerful).map(({ kind, name }) => `the ${kind} ${name}`),
      ...(spec && powerful.has(account) ? [`the ${account}`] : []),
    ];
    if (means.length > 0)
      yield refuse(
        'admin-gained',
        [titleOf(object), means],
        `The ${titleOf(object)} gets ${[...new Set(means)].join(' and ')}, and with that it is an administrator of the database.`,
        'Give it an account of its own, and a user with only the grants that it needs.',
      );
  }
}

export const rightsRules = (change: Change): Found[] => newlyInFolder(change, administrators);
