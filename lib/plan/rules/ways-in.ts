/** Ways into the database, or from its pods into the host, that the cluster did not have. */
import { specOf } from '../../kube/access';
import { CONTAINERS, isExtra, names, nodeSelector } from '../../kube/names';
import type { KubeObject, PodTemplate } from '../../kube/object';
import { crateContainerOf, type ClusterView, type GroupView } from '../../kube/reader';
import { differ, newly, warn, type Change, type Found } from '../change';
import { settingValues } from '../objects';
import { written } from '../values';
import { ingressOf, opens } from './policies';
import { drillTemplateOf, taskTemplateOf, valueAt } from './readers';

const SIDECAR_RULE = { user: 'crate', address: '127.0.0.1', protocol: 'http', method: 'trust' };

function* logins(group: GroupView): Iterable<Found> {
  const settings = settingValues(group);
  const rules = new Map<string, Record<string, string>>();
  for (const [name, value] of Object.entries(settings)) {
    const [, order, field] = /^auth\.host_based\.config\.([^.]+)\.(.+)/.exec(name) ?? [];
    if (order && field) rules.set(order, { ...rules.get(order), [field]: value });
  }
  if (settings['auth.host_based.enabled'] !== 'true')
    yield warn(
      'trust-added',
      [],
      'Host-based authentication is off, so anybody can log in as the superuser.',
      'Remove that patch.',
    );
  for (const [order, rule] of rules) {
    const { method = 'trust', user, address, protocol, ssl } = rule;
    const remedy = `Remove auth.host_based.config.${order}, or narrow it with a user and an address.`;
    if (method.toLowerCase() === 'trust' && protocol !== 'transport' && differ(rule, SIDECAR_RULE)) {
      const reason = `Rule ${order} lets ${address ?? 'any address'} log in as ${user ?? 'any user, the superuser included,'} with no password.`;
      yield warn('trust-added', [rule], reason, remedy);
    } else if (method === 'password' && ssl !== 'on' && rules.get('99')?.ssl === 'on') {
      yield warn(
        'tls-off',
        [rule],
        `Rule ${order} accepts passwords in plaintext from ${address ?? 'any address'}.`,
        `Add ssl: on to auth.host_based.config.${order}.`,
      );
    }
  }
  const issuer = settings['auth.host_based.jwt.iss'];
  if (issuer) {
    const reason = `Whoever gets a token from ${issuer} can log in as the user that it names.`;
    yield warn(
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
    yield warn('port-opened', [agent], reason, 'Remove that option when you are done, and keep the NetworkPolicy.');
  }
}

function* host(pods: string, { spec }: PodTemplate): Iterable<Found> {
  const containers = [...(spec?.initContainers ?? []), ...(spec?.containers ?? [])];
  const contexts = [spec?.securityContext, ...containers.map((each) => each.securityContext)];
  const rights = {
    "share the host's network, where no NetworkPolicy applies and any process there is trusted as the superuser":
      spec?.hostNetwork,
    'open a port on the host': containers.some(({ ports }) => ports?.some(({ hostPort }) => hostPort)),
    "share the host's processes or memory": valueAt(spec, 'hostPID') ?? valueAt(spec, 'hostIPC'),
    'mount a folder of the host': spec?.volumes?.some(({ hostPath }) => hostPath),
    'run a privileged container': containers.some(
      ({ securityContext: own }) => own?.privileged ?? own?.capabilities?.add,
    ),
    'run as root':
      contexts.some((context) => context?.runAsUser === 0) &&
      !containers.some(({ securityContext: own }) => own?.privileged),
  };
  for (const [right] of Object.entries(rights).filter(([, isGiven]) => isGiven))
    yield warn(
      'host-access',
      [pods, right],
      `The ${pods} ${right}.`,
      'Remove that, unless the pods cannot work without it.',
    );
}

/** Whether no rule of a policy lets others than the nodes themselves reach the port that has no login. */
function keepsTransportClosed(cluster: ClusterView, policy: KubeObject): boolean {
  const nodes = [{ podSelector: { matchLabels: nodeSelector(cluster) } }];
  return ingressOf(policy).every((rule) => !opens(rule, 'transport') || !differ(rule.from, nodes));
}

const guardsTransport = (cluster: ClusterView, policy: KubeObject): boolean =>
  !differ(valueAt(policy, 'spec.podSelector'), { matchLabels: nodeSelector(cluster) }) &&
  keepsTransportClosed(cluster, policy);

/** Policies add up, so one of the user's own that selects the nodes can open what ours closes. */
function* otherPolicies(cluster: ClusterView): Iterable<Found> {
  for (const policy of cluster.objects.values()) {
    const { name, namespace } = policy.metadata;
    if (policy.kind !== 'NetworkPolicy' || !isExtra(policy) || namespace !== cluster.namespace) continue;
    const wanted = Object.entries(valueAt(policy, 'spec.podSelector.matchLabels') ?? {});
    const selectsNodes = cluster.groups.some(({ template }) =>
      wanted.every(([label, value]) => template.metadata?.labels?.[label] === value),
    );
    if (selectsNodes && !keepsTransportClosed(cluster, policy))
      yield warn(
        'port-opened',
        [name],
        `The NetworkPolicy ${name} lets others than the nodes reach port 4300, which has no login.`,
        'List the ports that it is meant for, or use networkPolicy.clients.',
      );
  }
}

function* ways(cluster: ClusterView, neighbours: ReadonlyMap<string, KubeObject>): Iterable<Found> {
  for (const group of cluster.groups) {
    yield* logins(group);
    yield* host('node pods', group.template);
    for (const { name } of group.template.spec?.containers?.filter(
      (each) => each.name !== CONTAINERS.crate && each.ports,
    ) ?? []) {
      const reason = `The container ${name} listens in the node pods, where a request to 127.0.0.1 is trusted as the superuser.`;
      yield warn(
        'port-opened',
        [name],
        reason,
        "Make sure that it passes no outside request on to CrateDB's HTTP port.",
      );
    }
  }
  yield* host('task pods', taskTemplateOf(cluster) ?? {});
  yield* host('drill pods', drillTemplateOf(cluster));
  for (const { name, jwt } of cluster.config?.principals ?? [])
    if (jwt)
      yield warn(
        'jwt-issuer-added',
        [name, jwt],
        `Whoever gets a token for ${jwt.username} from ${jwt.iss} can log in as ${name}.`,
        'Check who controls that issuer.',
      );

  const policy = cluster.objects.get(`NetworkPolicy/${names.policy(cluster)}`);
  if (!policy || !guardsTransport(cluster, policy)) {
    yield warn(
      'network-policy-removed',
      [],
      'Any pod can now reach port 4300, which has no login.',
      `${policy ? 'Undo the patch of the NetworkPolicy' : 'Remove networkPolicy: false'}, or guard that port with a policy of your own.`,
    );
  }
  yield* otherPolicies(cluster);
  for (const service of [...cluster.objects.values(), ...neighbours.values()].filter(
    ({ kind }) => kind === 'Service',
  )) {
    const selectsNodes = Object.entries(valueAt(service, 'spec.selector') ?? {}).some(
      ([label, value]) => nodeSelector(cluster)[label] === value,
    );
    const addresses = valueAt(service, 'spec.externalIPs');
    const isOpen = service !== cluster.service && /^(LoadBalancer|NodePort)$/.test(specOf(service).type ?? '');
    if (!selectsNodes || !(isOpen || addresses)) continue;
    const how = addresses ? `at ${written(addresses)}` : `as a ${specOf(service).type}`;
    yield warn(
      'port-opened',
      [service.metadata.name, how],
      `The Service ${service.metadata.name} opens the nodes ${how}, outside cluster.allowedCIDRs.`,
      'Use cluster.exposure in its place.',
    );
  }
}

export const wayInRules = (change: Change): Iterable<Found> =>
  newly(change, (cluster) => ways(cluster, change.neighbours[cluster === change.before ? 'before' : 'after']));
