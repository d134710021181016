/**
 * The defaults that have changed since 0.2.0. A stored cluster that relied on one is not changed unawares: the render
 * stops, and gives the line that keeps things as they are. Once that line is written, or the new default is accepted and
 * rendered, the cluster relies on nothing, and so the rule is silent for good.
 */
import type { Connection } from '../../../sidecar/shared/contract';
import { same, valueAt } from '../../base/json';
import { formatPath, isError, toKeep, type Path, type Problem } from '../../base/problem';
import { balancerOfService } from '../../kube/access';
import { names } from '../../kube/names';
import type { ClusterView } from '../../kube/reader';
import { everyAddress, hasAnnotatedSources } from '../../spec/balancer';
import { PRIVATE_IPV4 } from '../../spec/cidr';
import { refuse, type Change, type Found } from '../change';
import { principalsOf } from '../privileges';
import type { Side } from '../side';
import type { Finding } from '../types';
import { hasTls } from './clients';
import { folderOf, listAt } from './folder';
import { including, isEveryone, type Peer, type Port } from './policies';
import { admitted, metricsPortOf } from './reach';

interface OldDefault {
  /** The field below `spec`. */
  readonly field: Path;
  /** Whether the stored cluster behaves by the old default, and the new render would not. */
  readonly isLost: (change: Change) => boolean;
  /** How the cluster is today, and what it would become. */
  readonly reason: (change: Change) => string;
  /** The value that keeps it, as YAML. */
  readonly kept: (change: Change) => string;
  /** What else to know, and what is better than keeping it. */
  readonly advice: (change: Change) => string;
}

export const hasOpenBalancer = ({ access, service }: ClusterView): boolean =>
  access.mode === 'loadbalancer' &&
  access.allowedCIDRs.length === 0 &&
  !hasAnnotatedSources(balancerOfService(service));

/** Whether our own policy admitted whom `isWide` looks for to a port that stays, and no policy will. */
function narrows(change: Change, portOf: (cluster: ClusterView) => Port, isWide: (peers: Peer[]) => boolean): boolean {
  const { before, after } = change;
  const own = before.objects.get(`NetworkPolicy/${names.policy(before)}`);
  if (!own || !isWide(admitted({ cluster: before, all: [own], local: [own] }, portOf(before)))) return false;
  const next = admitted(folderOf(change, 'after'), portOf(after));
  return next.length > 0 && !isWide(next);
}

/** Kubernetes would restart all data groups at once, which the next render would refuse. */
function holds({ restarts, sides }: Change): string {
  const groups = listAt(sides.after.record?.file, 'spec.nodes.data');
  const [, ...others] = [...groups.keys()].filter((i) =>
    restarts.some(({ group }) => group === (groups[i]!.name ?? 'hot')),
  );
  const lines = others.map((i) => `write "hold: true" under spec.nodes.data[${i}], and `);
  return lines.length > 0 ? `Since the nodes restart, then also ${lines.join('')}remove one hold per commit. ` : '';
}

const OLD_DEFAULTS: readonly OldDefault[] = [
  {
    field: ['cluster', 'allowedCIDRs'],
    isLost: ({ before, after }) =>
      hasOpenBalancer(before) && after.access.mode === 'loadbalancer' && same(after.access.allowedCIDRs, PRIVATE_IPV4),
    reason: ({ before }) =>
      `The load balancer admits every address${hasTls(before) ? '' : ', without TLS'}. By default it now admits only private ranges, which would cut off all other clients.`,
    kept: ({ before }) => `['${everyAddress(balancerOfService(before.service)).join("', '")}']`,
    advice: () => "Better, list your clients' ranges there.",
  },
  {
    field: ['monitoring', 'namespace'],
    isLost: (change) => narrows(change, metricsPortOf, (peers) => peers.some(isEveryone)),
    reason: () =>
      "Every namespace can read the metrics. By default only the cluster's own now can, which would cut off a Prometheus elsewhere.",
    kept: () => "'*'",
    advice: () => "Better, name Prometheus' namespace there.",
  },
  {
    field: ['sidecar', 'callers'],
    isLost: (change) =>
      narrows(
        change,
        () => 'control',
        (peers) =>
          peers.some(isEveryone) || including(peers, change.after.namespace)({ podSelector: {} }) !== undefined,
      ),
    reason: () =>
      "Every pod of the namespace can reach /exec on port 5050. By default only the cluster's tasks now can, which would cut off any program of yours that calls it.",
    kept: () => '[{}]',
    advice: () => 'Better, list those programs there by their podLabels, or write [] if there are none.',
  },
  {
    field: ['rollout'],
    isLost: ({ before, after }) =>
      before.groups.length > 0 && before.rollout === 'rolling' && after.rollout === 'supervised',
    reason: () =>
      'Kubernetes restarts the nodes. By default a task now does, and whoever applies the manifests needs the right to evict pods in order to grant it.',
    kept: () => 'rolling',
    advice: (change) =>
      `${holds(change)}Better, write supervised there, which restarts all groups safely in one commit.`,
  },
];

/** One for each user with a connection Secret. */
const unverifiedUris = ({ sides }: Change): OldDefault[] =>
  listAt(sides.after.record?.file, 'spec.users').map(({ name }, i): OldDefault => {
    const tlsIn = (cluster: ClusterView): Connection['tls'] => principalsOf(cluster).get(String(name))?.connection?.tls;
    return {
      field: ['users', i, 'connectionSecret', 'caFile'],
      isLost: ({ before, after }) => !sides.before.record && Boolean(tlsIn(before) && tlsIn(after)?.caFile),
      reason: ({ after }) =>
        `The URIs in the connection Secret of ${String(name)} do not verify the server. By default they now do, which would cut off a pod that has no ${tlsIn(after)?.caFile}.`,
      kept: () => 'none',
      advice: () => "Better, mount that Secret's ca.crt in the application's pods, and write its path there.",
    };
  });

/** 0.1.0 and 0.2.0 recorded no file. In one that has patches, those may be what made the cluster so. */
function isStated({ record }: Side, field: Path, orPatched = false): boolean {
  const value = valueAt(record?.file.spec, field);
  // For an allow-list, `[]` has always meant the default.
  const isSet = value !== undefined && !(field.at(-1) === 'allowedCIDRs' && same(value, []));
  return isSet || (orPatched && valueAt(record?.file.spec, ['patches']) !== undefined);
}

export function* oldDefaultRules(change: Change): Iterable<Found> {
  const { before, after } = change.sides;
  for (const { field, isLost, reason, kept, advice } of [...OLD_DEFAULTS, ...unverifiedUris(change)])
    if (!isStated(after, field) && !isStated(before, field, true) && isLost(change))
      yield refuse(
        'old-default',
        field,
        reason(change),
        `${toKeep(['spec', ...field], kept(change))} ${advice(change)} To take the new default, accept this.`,
      );
}

/** The refusals that a cluster file can meet although it has not changed. */
export const UPGRADE_RULES: readonly Finding['rule'][] = [
  'old-default',
  'public-plaintext',
  'groups-restart',
  'stale-sidecar',
];

/** Fields that had a default and are now required, with a value that stands in. The error for each gives its line. */
const NOW_REQUIRED: readonly (readonly [field: RegExp, value: unknown])[] = [
  [/^spec\.users\[\d+\]\.grants$/, [{ privileges: ['ALL'] }]],
  [/^spec\.networkPolicy\.exposureFrom$/, [{ cidr: '0.0.0.0/0' }]],
];

function withValue(within: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const item = withValue(valueAt(within, [key]), rest, value);
  return Array.isArray(within) ? within.with(Number(key), item) : { ...(within as object), [key]: item };
}

/**
 * A file with those fields filled in, and without the empty keys that once counted as left out, if those are all its faults.
 * It is rendered only to be reviewed, so that its errors do not hide the refusals above until the next attempt.
 */
export function withOldDefaults(file: object, problems: readonly Problem[]): object | undefined {
  let filled = file;
  for (const { path } of problems.filter(isError)) {
    const [, value] = NOW_REQUIRED.find(([field]) => field.test(formatPath(path))) ?? [];
    if (!value && valueAt(file, path) !== null) return undefined;
    filled = withValue(filled, path, value) as object;
  }
  return filled;
}
