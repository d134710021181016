/** What the product knows about CrateDB's settings. */
import { compareVersions } from '../../sidecar/shared/version';
import { nearest } from '../base/nearest';
import {
  BOOLEAN_SETTINGS,
  INTEGER_SETTINGS,
  RUNTIME_SETTINGS,
  SETTING_VERSIONS,
  STATIC_SETTINGS,
} from './setting-names';

function anyOf(names: readonly string[]): RegExp {
  const pattern = (name: string): string =>
    name.replaceAll('.', '\\.').replace(/\*+/g, (stars) => (stars === '*' ? '[^.]+' : '.+'));
  return new RegExp(`^(${names.map(pattern).join('|')})$`);
}

const DOCUMENTED = [...RUNTIME_SETTINGS, ...STATIC_SETTINGS];
const runtime = anyOf(RUNTIME_SETTINGS);
const documented = anyOf(DOCUMENTED);
const booleans = anyOf(BOOLEAN_SETTINGS);
const integers = anyOf(INTEGER_SETTINGS);

export const isBooleanSetting = (name: string): boolean => booleans.test(name);
export const isIntegerSetting = (name: string): boolean => integers.test(name);
export const isRuntimeSetting = (name: string): boolean => runtime.test(name);

/** Why `version` may not know this setting, if it may not. */
export function doubtAbout(name: string, version: string): string | undefined {
  const { from, before } = SETTING_VERSIONS[name] ?? {};
  if (from && compareVersions(version, from) < 0) return `It came with ${from}.`;
  if (before && compareVersions(version, before) >= 0) return `It went with ${before}.`;
  if (documented.test(name)) return undefined;
  const guess = nearest(name, DOCUMENTED);
  return guess ? `Did you mean "${guess}"?` : 'Check its spelling.';
}

const OWNED: readonly (readonly [RegExp, string])[] = [
  [
    /^(discovery\.|cluster\.initial_master_nodes$)/,
    'the nodes find each other through their headless Service. Remove it.',
  ],
  [
    /^(path\.(data|logs|conf|home)|blobs\.path)$/,
    'paths follow the disks. Use resources.disk, or adopt for existing disks.',
  ],
  [/^cluster\.name$/, 'use spec.cluster.name.'],
  [/^node\.(name|master|data|attr\.node_name)$/, 'names and roles follow the groups under spec.nodes. Remove it.'],
  [/^node\.attr\.zone$/, "use the group's zone."],
  [/^node\.store\.allow_mmap$/, 'use spec.cluster.memoryMapping.'],
  [
    /^(network|http|psql|transport)\.(tcp\.)?(bind_|publish_)?(host|port)$/,
    'the nodes listen on fixed ports. Use spec.ports for the Service.',
  ],
  [/^gateway\.(expected|recover_after)_(data_)?nodes$/, 'it follows the number of replicas. Remove it.'],
  [/^auth\.host_based\.jwt\./, 'use spec.cluster.jwt.'],
  [
    /^auth\.(trust\.|host_based\.(enabled$|config\.(0|0-\w+|97|98|99)\.))/,
    'the trust rule lets in the sidecar and nobody else. Number your own rules from 10 to 89.',
  ],
  [/^ssl\.(keystore_|http\.|psql\.|transport\.)/, 'use spec.cluster.ssl.'],
  [
    /^(monitor\.fs\.health\.|cluster\.fault_detection\.(follower|leader)_check\.interval$)/,
    'a stopping node leaves the cluster through this check, which must run every second. Remove it.',
  ],
  [/^cluster\.routing\.allocation\.exclude\._name$/, "use the group's drain."],
];

/** What to do instead, for a setting that the product sets itself. */
export const ownedSetting = (name: string): string | undefined => OWNED.find(([pattern]) => pattern.test(name))?.[1];
