/** Finds changes that allow a login without a password, or give a pod access to its Kubernetes node. */
import { valueAt } from '../../base/json';
import type { PodTemplate } from '../../kube/object';
import { crateContainerOf, type ClusterView, type GroupView } from '../../kube/reader';
import { differ, newly, refuse, warn, type Change, type Found } from '../change';
import { settingValues } from '../objects';
import { heldBy, principalsOf } from '../privileges';
import { containersOf } from './folder';
import { drillTemplateOf, taskTemplateOf } from './readers';
import { isAdministrator } from './users';

const SIDECAR_RULE = { user: 'crate', address: '127.0.0.1', protocol: 'http', method: 'trust' };

function* logins(group: GroupView): Iterable<Found> {
  const settings = settingValues(group);
  const rules = new Map<string, Record<string, string>>();
  for (const [name, value] of Object.entries(settings)) {
    const [, order, field] = /^auth\.host_based\.config\.([^.]+)\.(.+)/.exec(name) ?? [];
    if (order && field) rules.set(order, { ...rules.get(order), [field]: value });
  }
  if (settings['auth.host_based.enabled'] !== 'true')
    yield refuse(
      'trust-added',
      [],
      'Host-based authentication is off, so anybody can log in as the superuser.',
      'Remove that patch.',
    );
  for (const [order, rule] of rules) {
    const { method = 'trust', user, address, protocol, ssl } = rule;
    const remedy = `Remove auth.host_based.config.${order}, or narrow it with a user and an address.`;
    // A variable may stand for trust.
    if (/^trust$|\$\{/i.test(method) && protocol !== 'transport' && differ(rule, SIDECAR_RULE)) {
      const reason = `Rule ${order} lets ${address ?? 'any address'} log in as ${user ?? 'any user, the superuser included,'} with no password.`;
      yield refuse('trust-added', [rule], reason, remedy);
    } else if (method === 'password' && ssl !== 'on' && rules.get('99')?.ssl === 'on') {
      yield refuse(
        'tls-off',
        [rule],
        `Rule ${order} accepts passwords in plaintext from ${address ?? 'any address'}.`,
        `Add ssl: on to auth.host_based.config.${order}.`,
      );
    }
  }
  const issuer = settings['auth.host_based.jwt.iss'];
  if (issuer) {
    const reason = `Whoever gets a token from ${issuer} can log in as any user that it names.`;
    yield refuse(
      'jwt-issuer-added',
      [issuer, settings['auth.host_based.jwt.aud']],
      reason,
      'Check who controls that issuer, and who can choose the username claim.',
    );
  }
  if (settings['http.cors.enabled'] === 'true' && settings['http.cors.allow-origin'] === '*')
    yield warn(
      'port-opened',
      ['cors'],
      "Any web page can send requests to the cluster from a visitor's browser.",
      'Name your origin in http.cors.allow-origin.',
    );
  const options =
    crateContainerOf(group.template)
      ?.env?.map(({ value }) => value)
      .join(' ') ?? '';
  const agent = /jdwp|jmxremote\.port/.exec(options)?.[0];
  if (agent) {
    const reason = `The JVM opens a port for ${agent === 'jdwp' ? 'a debugger' : 'JMX'}, through which code can run with no database login.`;
    yield refuse('port-opened', [agent], reason, 'Remove that option when you are done, and keep the NetworkPolicy.');
  }
}

const MESH = /^(sidecar\.istio\.io|linkerd\.io|consul\.hashicorp\.com)\/(connect-)?inject$|^istio\.io\/dataplane-mode$/;

function* meshes({ metadata }: PodTemplate): Iterable<Found> {
  for (const [key, value] of Object.entries({ ...metadata?.labels, ...metadata?.annotations }))
    if (MESH.test(key) && /^(true|y|yes|on|enabled|ingress|ambient)$/i.test(value))
      yield refuse(
        'trust-added',
        [key, value],
        `With ${key}: ${value}, the nodes join a service mesh. A proxy that passes requests on from 127.0.0.1 has them trusted as the superuser, and it stops before the node does.`,
        'Keep the nodes out of the mesh, and use cluster.ssl and networkPolicy.clients.',
      );
}

const HOST_NETWORK =
  "share the host's network, where no NetworkPolicy applies and any process there is trusted as the superuser";

export const AS_ROOT = 'run as root';

/** What pods may do on their hosts, each as the end of a sentence. */
export function hostRightsOf({ spec }: PodTemplate): string[] {
  const containers = containersOf({ spec });
  const contexts = [spec?.securityContext, ...containers.map((each) => each.securityContext)];
  const rights = {
    [HOST_NETWORK]: spec?.hostNetwork,
    "share the host's processes or memory": valueAt(spec, 'hostPID') ?? valueAt(spec, 'hostIPC'),
    'mount a folder of the host': spec?.volumes?.some(({ hostPath }) => hostPath),
    'run a privileged container': containers.some(
      ({ securityContext: own }) => own?.privileged ?? own?.capabilities?.add,
    ),
    [AS_ROOT]:
      contexts.some((context) => context?.runAsUser === 0) &&
      !containers.some(({ securityContext: own }) => own?.privileged),
  };
  return Object.entries(rights).flatMap(([right, isGiven]) => (isGiven ? right : []));
}

function* host(pods: string, template: PodTemplate): Iterable<Found> {
  for (const right of hostRightsOf(template))
    yield (pods === 'node pods' && right === HOST_NETWORK ? refuse : warn)(
      'host-access',
      [pods, right],
      `The ${pods} ${right}.`,
      'Remove that, unless the pods cannot work without it.',
    );
}

function* ways(cluster: ClusterView): Iterable<Found> {
  for (const group of cluster.groups) {
    yield* logins(group);
    yield* meshes(group.template);
    yield* host('node pods', group.template);
  }
  yield* host('task pods', taskTemplateOf(cluster) ?? {});
  yield* host('drill pods', drillTemplateOf(cluster));
  const principals = principalsOf(cluster);
  for (const { name, jwt } of principals.values())
    if (jwt)
      yield (isAdministrator(heldBy(principals, name)) ? refuse : warn)(
        'jwt-issuer-added',
        [name, jwt],
        `Whoever gets a token for ${jwt.username} from ${jwt.iss} can log in as ${name}.`,
        'Check who controls that issuer.',
      );
}

export const loginRules = (change: Change): Found[] => newly(change, ways);
