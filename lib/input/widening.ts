/**
 * A default is often wider than what a base has written: without `ssl` there is no TLS. So a null may not
 * remove such a field, or a map around it, while the field has an effect. A wider value that is written out is allowed.
 */
import { valueAt, isMap } from '../base/json';
import { error, formatPath, type Path, type Problem } from '../base/problem';
import { annotatedRanges, isPrivate, type Balancer } from '../spec/balancer';
import type { Removal } from './merge';

/** What decides whether a removal opens anything. Neither file has been validated yet. */
interface Context {
  /** The removed value, and its path. */
  readonly value: unknown;
  readonly path: Path;
  readonly merged: unknown;
  /** The exposure with the base alone, and after the merge. */
  readonly was: string;
  readonly mode: string;
}

interface Guard {
  /** The field below `spec`, with dots between all its steps. */
  readonly field: RegExp;
  readonly widens?: (context: Context) => boolean;
  readonly effect: string;
  readonly remedy?: string;
}

const GATEKEEPERS: readonly unknown[] = ['NetworkPolicy', 'Service', 'MiddlewareTCP', 'IngressRouteTCP'];

const isOn = ({ value }: Context): boolean => String(value) === 'true';
const parentStays = ({ merged, path }: Context): boolean => isMap(valueAt(merged, path.slice(0, -1)));

function exposureOf(file: unknown): string {
  const [exposure, type] = [['exposure'], ['service', 'type']].map((path) =>
    valueAt(file, ['spec', 'cluster', ...path]),
  );
  if (typeof exposure === 'string') return exposure.toLowerCase();
  return typeof type === 'string' ? type.toLowerCase() : 'loadbalancer';
}

function balancerWith(annotations: unknown): Balancer {
  const entries = Object.entries(isMap(annotations) ? annotations : {}).map(([key, value]) => [key, String(value)]);
  // With a class, the annotations of both of AWS's controllers count.
  return {
    platform: 'generic',
    loadBalancerClass: '',
    annotations: Object.fromEntries(entries) as Balancer['annotations'],
  };
}

function shieldsBalancer({ value, path, merged, mode }: Context): boolean {
  const removed = balancerWith({ [path.at(-1)!]: value });
  const left = balancerWith(valueAt(merged, path.slice(0, -1)));
  const ranges = valueAt(merged, ['spec', 'cluster', 'allowedCIDRs']);
  const hasRanges = annotatedRanges(left).length > 0 || (Array.isArray(ranges) && ranges.length > 0);
  return (
    mode === 'loadbalancer' &&
    ((isPrivate(removed) && !isPrivate(left)) || (annotatedRanges(removed).length > 0 && !hasRanges))
  );
}

const GUARDS: readonly Guard[] = [
  {
    field: /^spec\.cluster\.allowedCIDRs$/,
    widens: ({ mode }) => mode !== 'clusterip',
    effect: 'more addresses could connect',
    remedy: "List this environment's ranges",
  },
  {
    field: /^spec\.cluster\.(exposure|service\.type)$/,
    widens: ({ was, mode }) => mode === 'loadbalancer' && was !== mode,
    effect: 'the cluster would get a load balancer',
    remedy: 'Write the exposure that you want',
  },
  {
    field: /^(spec\.cluster\.service|metadata)\.annotations\./,
    widens: shieldsBalancer,
    effect: 'the load balancer would be open to more addresses',
  },
  {
    field: /^spec\.cluster\.service\.loadBalancerClass$/,
    widens: ({ mode }) => mode === 'loadbalancer',
    effect: "the cloud's own load balancer would serve, which may be public",
  },
  {
    field: /^spec\.cluster\.(traefik\.(entryPoints\.\w+|ingressClass)|gateway\.(namespace|\w+\.listener))$/,
    widens: ({ mode, path }) => mode === path[2],
    effect: 'the routes would move to a default listener, which may be public',
  },
  {
    field: /^spec\.cluster\.ssl$/,
    widens: ({ merged, mode }) =>
      mode !== 'traefik' || !valueAt(merged, ['spec', 'cluster', 'traefik', 'terminateTls']),
    effect: 'clients would connect without TLS',
  },
  {
    field: /^spec\.cluster\.traefik\.terminateTls$/,
    widens: ({ merged, mode }) => mode === 'traefik' && !valueAt(merged, ['spec', 'cluster', 'ssl']),
    effect: 'clients would connect without TLS',
  },
  {
    field: /^spec\.cluster\.ssl\.nodeToNode$/,
    widens: isOn,
    effect: 'a node could join without a certificate',
    remedy: 'Write false if you mean that',
  },
  {
    field: /^spec\.networkPolicy\.clients$/,
    effect: 'every pod could reach the SQL ports',
    remedy: "List this environment's clients",
  },
  {
    field: /^spec\.networkPolicy\.exposureFrom$/,
    widens: (context) => context.mode !== 'clusterip' && parentStays(context),
    effect: 'the NetworkPolicy would admit all that the exposure may send',
  },
  {
    field: /^spec\.(extraObjects|patches)$/,
    widens: ({ value }) => [value].flat().some((entry) => GATEKEEPERS.includes(valueAt(entry, ['kind']))),
    effect: 'one of its entries may be what keeps clients out',
    remedy: 'Write [] if you mean that',
  },
  {
    field: /^spec\.openshift\.scc$/,
    widens: ({ value, merged }) => value === 'restricted-v2' && valueAt(merged, ['spec', 'platform']) === 'openshift',
    effect: 'the nodes would run under a wider constraint',
  },
  {
    field: /^spec\.(cluster|nodes\.(master|data\.\d+))\.settings\.(auth\.|ssl\.|node\.sql\.read_only$)/,
    widens: ({ merged, path }) => isMap(valueAt(merged, path.slice(0, path.indexOf('settings')))),
    effect: 'CrateDB may let clients do more',
  },
];

/** A value and everything in its maps. What is in a list goes with the list, and so opens nothing by itself. */
function* within(value: unknown, path: Path): Iterable<readonly [unknown, Path]> {
  if (value === null || (Array.isArray(value) && value.length === 0 && path.at(-1) === 'allowedCIDRs')) return;
  yield [value, path];
  if (isMap(value)) for (const [key, item] of Object.entries(value)) yield* within(item, [...path, key]);
}

/** An error at each null of the child that would widen access. */
export function widenings(removals: readonly Removal[], base: unknown, merged: unknown): Problem[] {
  const modes = { was: exposureOf(base), mode: exposureOf(merged) };
  return removals.flatMap((removal) => {
    for (const [value, path] of within(removal.value, removal.path)) {
      const guard = GUARDS.find(
        ({ field, widens }) => field.test(path.join('.')) && (widens?.({ value, path, merged, ...modes }) ?? true),
      );
      if (!guard) continue;
      const what = path.length > removal.path.length ? `the base's ${formatPath(path)}` : "the base's value";
      const remedy = guard.remedy ?? 'Give it another value';
      return error(
        removal.written,
        `null cannot remove ${what}, because ${guard.effect}. ${remedy}, or move the field from the base to the files that need it.`,
      );
    }
    return [];
  });
}
