/** Fills in the defaults. The descriptions in the schema state them. */
import { PORTS } from '../../../sidecar/shared/contract';
import type { Cluster } from '../cluster';
import { UTC } from '../cron';
import { fullName } from '../environment';
import { PACKAGE_VERSION } from '../package.generated';
import { MiB } from '../quantity';
import type { ClusterFile, Spec } from '../schema';
import { NO_BACKUPS } from '../schema/backups';
import { abandonment } from '../schema/drained';
import type { ResourcesSpec } from '../schema/kubernetes';
import { isRuntimeSetting } from '../settings';
import { resolveStop } from '../stop';
import { releaseOf } from '../version';
import { resolveAwareness } from './awareness';
import { exposureMode, resolveExposed } from './exposure';
import { resolveGroups } from './groups';
import { resolveIdentity } from './identity';
import { CRATE_IMAGE, NODE_IMAGE } from './images';
import { resolveLifecycle } from './lifecycle';
import { resolveMigrations, resolveSchedules } from './migrations';
import { placed, resolveAdmitted } from './network-policy';
import { resolveLogins, resolvePrincipals } from './principals';
import { resolveRollout } from './rollout';
import { resolveAuthorities, resolveBackup, resolveClaims, resolveRestore } from './stores';

export const DEFAULT_DOMAIN = 'cluster.local';

function resolveRuntime({ image, nodeImage = NODE_IMAGE }: NonNullable<Spec['sidecar']>): Cluster['runtime'] {
  if (!image) return { image: nodeImage, bundled: true };
  if (/:[^/]+$/.test(image)) return { image, bundled: false };
  return { image: `${image}:${PACKAGE_VERSION}`, bundled: false, followsRelease: true };
}

/** Defaults for a small container, which give way to whatever the user set. */
function smallResources({ requests, limits }: ResourcesSpec, memory: number): ResourcesSpec {
  return {
    requests: {
      cpu: Math.min(25, limits?.cpu ?? Infinity),
      memory: Math.min(memory, limits?.memory ?? Infinity),
      ...requests,
    },
    limits: { memory: Math.max(2 * memory, requests?.memory ?? 0), ...limits },
  };
}

const secretNames = (secrets: readonly (string | { name: string })[] = []): string[] => [
  ...new Set(secrets.map((secret) => (typeof secret === 'string' ? secret : secret.name))),
];

export function resolve(file: ClusterFile): Cluster {
  const { metadata, spec } = file;
  const { cluster: options, tasks = {}, sidecar = {}, ports = {} } = spec;
  const groups = resolveGroups(spec);
  const dataGroups = groups.filter((group) => group.data);
  // The commit with a proof may be the one that removes the masters. Their pods are ready until the applier prunes them.
  const mayHaveMasters = dataGroups.length < groups.length || spec.drained !== undefined;
  const exposed = resolveExposed(resolveIdentity(metadata), spec, mayHaveMasters);
  const { name, namespace } = exposed;
  const issuer = options.jwt?.issuer ?? spec.grandCentral?.jwkUrl;
  const runtimeSettings = Object.entries(options.settings ?? {}).filter(([setting]) => isRuntimeSetting(setting));
  const rest: Omit<Cluster, Exclude<keyof typeof exposed, 'ports'>> = {
    suspended: spec.suspended === true || dataGroups.every((group) => group.replicas === 0),
    rollout: resolveRollout(spec),
    accept: spec.accept ?? [],
    drained: typeof spec.drained === 'object' ? abandonment(spec.drained.abandon) : spec.drained,
    createNamespace: spec.createNamespace ?? false,
    networkPolicy: spec.networkPolicy !== false,
    admitted: resolveAdmitted(spec, exposed),
    clusterName: options.name ?? name,
    version: releaseOf(options.version),
    image: `${options.imageRegistry ?? CRATE_IMAGE}:${options.version}`,
    pullSecrets: secretNames(options.imagePullSecrets),
    domain: options.domain ?? DEFAULT_DOMAIN,
    memoryMapping: options.memoryMapping ?? 'auto',
    ...resolveStop(options, exposureMode(options) === 'loadbalancer'),
    scc: spec.platform === 'openshift' ? (spec.openshift?.scc ?? 'nonroot-v2') : undefined,
    ...resolveAwareness(options, groups),
    ports: { ...exposed.ports, metrics: ports.prometheus ?? PORTS.metrics },
    groups,
    ssl: options.ssl,
    jwt: issuer ? { issuer, audience: options.jwt?.audience ?? name } : undefined,
    runtimeSettings: Object.fromEntries(runtimeSettings.map(([setting, value]) => [setting, [value].flat().join(',')])),
    runtime: resolveRuntime(sidecar),
    sidecar:
      sidecar.enabled === false
        ? undefined
        : {
            resources: smallResources(sidecar.resources ?? {}, 48 * MiB),
            callers: placed(sidecar.callers ?? [], exposed),
          },
    tasks: {
      cron: tasks.periodic === false ? undefined : (tasks.cron ?? '*/15 * * * *'),
      timeZone: tasks.timeZone ?? UTC,
      resources: smallResources(tasks.resources ?? {}, 64 * MiB),
      pullSecrets: secretNames(tasks.imagePullSecrets ?? options.imagePullSecrets),
      nodeSelector: tasks.nodeSelector,
      tolerations: tasks.tolerations,
      podTemplate: tasks.podTemplate,
    },
    secrets: spec.secrets ?? {},
    principals: resolvePrincipals(file),
    logins: resolveLogins(spec, namespace),
    backup: resolveBackup(spec, fullName(exposed)),
    needsNoBackups: spec.backups === NO_BACKUPS || undefined,
    ...resolveClaims(spec, name),
    storeAuthorities: resolveAuthorities(spec),
    restore: resolveRestore(spec, fullName(exposed), name),
    migrations: resolveMigrations(spec),
    schedules: resolveSchedules(spec),
    lifecycle: resolveLifecycle(spec),
    monitoring: spec.monitoring,
    extraObjects: spec.extraObjects ?? [],
    patches: spec.patches ?? [],
  };
  return { ...exposed, ...rest };
}
